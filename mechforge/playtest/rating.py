"""What a design is worth in play: the points of opposition against which it wins half its games.

Copies of the design meet copies of each opponent, at better or worse odds, until wins have turned to losses.
A curve through those results gives the odds, and so the points, of an even fight.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import exp, hypot, log
from statistics import geometric_mean
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import listed
from mechforge.core.workers import Workers
from mechforge.kinds.registry import MECH
from mechforge.library.editions import UNCHOSEN, EditionChoice
from mechforge.library.index import Library
from mechforge.playtest.contest import Contest
from mechforge.playtest.ladder import Ladder, Squads, climb, squads_for
from mechforge.playtest.rating_result import MatchUp, Rating, Ratio, Rung, Showing, Worth
from mechforge.playtest.registry import DEFAULT_GAME, find_game, rulebook_of
from mechforge.playtest.scenarios import stage
from mechforge.playtest.statistics import Estimate, Sample, Z, break_even, margin_of_mean
from mechforge.rulesets.ruleset import Ruleset, load_ruleset
from mechforge.units.force import Formation, Roster, Unit

USUAL_SPREAD = 0.15
"""The standard deviation of the logarithm of a design's worth, from one opponent to another.

It is fitted (see docs/figures.md), and is used only where a single match-up cannot show the design's own.
"""
NOT_RATED = Code("not-rated", "A design cannot be rated: it, or every opponent, has no points in the game.")


class _Opponent(NamedTuple):
    """An opponent with its printed points, and the design's games against it."""

    name: str
    points: float
    ladder: Ladder


def spread_of(library: Library, count: int) -> list[Unit]:
    """Legal 'Mechs at even steps through the library, from the weak to the strong."""
    entries = sorted((e for e in library.entries_of(MECH) if e.valid and e.pv), key=lambda e: (e.pv, e.name))
    places = sorted({(2 * step + 1) * len(entries) // (2 * count) for step in range(count)})
    chosen = [library.load(entries[place].name).mech for place in places if entries]
    return [Unit(mech.name, mech) for mech in chosen if mech]


def rate(
    design: Unit,
    opponents: Sequence[Unit],
    *,
    games: int,
    game: str = DEFAULT_GAME,
    seed: int = 1,
    workers: Workers | None = None,
    ruleset: Ruleset | None = None,
    edition: EditionChoice = UNCHOSEN,
    progress: Callable[[int], None] = lambda _games: None,
) -> Rating:
    """Rate a design, playing up to `games` games between each pair of squads.

    Raises InputError if the design, or every opponent, has no points in the game.
    """
    rules = find_game(game)
    ruleset = ruleset or load_ruleset()
    points = rules.points(design, ruleset)
    prices = {unit: price for unit in opponents if (price := rules.points(unit, ruleset))}
    if not points or not prices:
        who = "no opponent has any" if points else f"{design.name} has no"
        remedy = "name legal designs, or give --allow-illegal"
        raise InputError(NOT_RATED(f"{who} {rules.points_name} in {rules.title}", design.place, remedy))

    def contest_of(opponent: Unit, squads: Squads) -> Contest:
        sides = _squad(design, squads.copies), _squad(opponent, squads.opponents)
        return stage(*sides, rules.name, ruleset=ruleset, edition=edition)

    met = []
    for number, (unit, price) in enumerate(prices.items()):
        ladder = Ladder(
            squads_for(rules),
            partial(contest_of, unit),
            even_odds=points / price,
            games=games,
            seed=seed * 1000 + number,
        )
        met.append(_Opponent(unit.name, price, ladder))
    climb([opponent.ladder for opponent in met], workers or Workers(), progress)

    bracketed = [opponent for opponent in met if opponent.ladder.is_bracketed]
    unbracketed = [opponent for opponent in met if not opponent.ladder.is_bracketed]
    worth, match_ups = _fitted(bracketed)
    match_ups += [_match_up(opponent, None) for opponent in unbracketed]

    contests = [contest for opponent in met for contest in opponent.ladder.contests.values()]
    notes = [note for contest in contests for note in contest.notes]
    notes += [
        f"{unit.name} has no {rules.points_name}, and was not played"
        for unit in opponents
        if unit not in prices
    ]
    notes += [_why_unbracketed(design, opponent) for opponent in unbracketed]
    if len(bracketed) == 1:
        notes.append(
            f"the rating of {design.name} rests on one opponent, so its interval assumes that others "
            f"would differ by the usual {USUAL_SPREAD:.0%}, a fitted value"
        )
    return Rating(
        name=design.name,
        game=rules.name,
        edition=listed(sorted({rulebook_of(contest) for contest in contests})),
        seed=seed,
        points=points,
        worth=worth,
        showing=_showing(points, bracketed),
        match_ups=tuple(match_ups),
        ignored=tuple(sorted({name for contest in contests for name in contest.ignored})),
        no_effect=tuple(sorted({name for contest in contests for name in contest.no_effect})),
        notes=tuple(dict.fromkeys(notes)),
    )


def _squad(unit: Unit, size: int) -> Roster:
    copies = tuple(replace(unit) for _ in range(size))
    return Roster(unit.name, Formation(unit.name, units=copies, rank=1))


def _fitted(bracketed: Sequence[_Opponent]) -> tuple[Worth | None, list[MatchUp]]:
    """The design's worth over all these opponents, and its match-ups from the best to the worst."""
    if not bracketed:
        return None, []
    mean, estimates = break_even([_samples(opponent) for opponent in bracketed])
    ranked = sorted(zip(bracketed, estimates, strict=True), key=lambda pair: -pair[1].value)
    match_ups = [_match_up(opponent, _in_points(each, Z * each.error)) for opponent, each in ranked]
    margin = _margin([each.value for each in estimates], dice_error=mean.error)
    return _in_points(mean, margin), match_ups


def _margin(logarithms: Sequence[float], dice_error: float = 0) -> float:
    """Half the width of the 95% interval for the mean of a figure that was measured against each opponent."""
    if len(logarithms) == 1:
        return Z * hypot(dice_error, USUAL_SPREAD)
    return margin_of_mean(logarithms, least_error=dice_error)


def _samples(opponent: _Opponent) -> list[Sample]:
    """The results in and beside the bracket, by the logarithm of the points that each copy faced.

    Rungs further off were only passed through, and say little of where the fight is even.
    """
    ladder = opponent.ladder
    won, lost = ladder.bracket()
    return [
        Sample(log(ladder.odds(rung) * opponent.points), tally.score, tally.games)
        for rung, tally in sorted(ladder.tallies.items())
        if won - 1 <= rung <= lost + 1
    ]


def _in_points(estimate: Estimate, margin: float) -> Worth:
    """An estimate of the logarithm of a point value, and its margin either way, as points."""
    logarithms = (estimate.value, estimate.value - margin, estimate.value + margin)
    return Worth(*(round(exp(each), 1) for each in logarithms))


def _match_up(opponent: _Opponent, worth: Worth | None) -> MatchUp:
    ladder = opponent.ladder
    rungs = tuple(
        Rung(*ladder.squads[rung], tally.games, tally.score / tally.games)
        for rung, tally in sorted(ladder.tallies.items())
    )
    return MatchUp(opponent.name, opponent.points, worth, rungs)


def _why_unbracketed(design: Unit, opponent: _Opponent) -> str:
    ladder = opponent.ladder
    won, _ = ladder.bracket()
    if won not in ladder.tallies:
        squads = ladder.squads[0]
        record = "won no more games than it lost"
    else:
        squads = ladder.squads[-1]
        record = "lost no more games than it won"
    odds = f"{squads.copies} against {squads.opponents}"
    return f"{design.name} has no rating against {opponent.name}: even with {odds}, it {record}"


def _showing(points: float, bracketed: Sequence[_Opponent]) -> Showing | None:
    """The design's firepower and toughness over all the match-ups in which both sides lost units."""
    found = [ratios for opponent in bracketed if (ratios := _ratios_against(points, opponent))]
    if not found:
        return None
    firepowers, toughnesses = zip(*found, strict=True)
    return Showing(_mean_ratio(firepowers), _mean_ratio(toughnesses))


def _mean_ratio(ratios: Sequence[float]) -> Ratio:
    mean = geometric_mean(ratios)
    margin = _margin([log(ratio) for ratio in ratios])
    return Ratio(round(mean, 2), is_clear=abs(log(mean)) > margin)


def _ratios_against(points: float, opponent: _Opponent) -> tuple[float, float] | None:
    """The design's firepower and toughness at the rungs that bracket one match-up."""
    ladder = opponent.ladder
    won, lost = ladder.bracket()
    # Each list has the design's total, and then the opponent's.
    points_fielded = [0.0, 0.0]
    points_lost = [0.0, 0.0]
    dealt = [0, 0]
    taken = [0, 0]
    for rung in range(won, lost + 1):
        contest = ladder.contests[rung]
        tally = ladder.tallies[rung]
        squads = ladder.squads[rung]
        prices = (squads.copies * points, squads.opponents * opponent.points)
        for side, _, _, totals in tally.by_unit(contest):
            # At the larger scales, one of the game's units is made of several copies.
            price = prices[side] / len(contest.sides[side].units)
            points_fielded[side] += price * tally.games
            points_lost[side] += price * totals.fates.total()
            dealt[side] += totals.damage
            taken[side] += totals.taken
    if not all((*points_lost, *dealt, *taken)):
        return None
    firepower = (dealt[0] / points_fielded[0]) / (dealt[1] / points_fielded[1])
    toughness = (taken[0] / points_lost[0]) / (taken[1] / points_lost[1])
    return firepower, toughness
