"""What a design is worth in play: the points of opposition against which it wins half its games.

A squad of copies of the design meets squads of one opponent, larger or smaller, until wins have turned to
losses. A curve through those results gives the size, and so the points, of an even fight.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import exp, log
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.workers import Workers
from mechforge.kinds.registry import MECH
from mechforge.library.editions import UNCHOSEN, EditionChoice
from mechforge.library.index import Library
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import DEFAULT_GAME, Game, find_game
from mechforge.playtest.scenarios import stage
from mechforge.playtest.statistics import Estimate, Sample, Z, break_even
from mechforge.playtest.trials import run_trials
from mechforge.rulesets.ruleset import Ruleset, load_ruleset
from mechforge.units.force import Formation, Roster, Unit

MOST_SQUADS = 6
"""The largest opposing squad is this many times the design's."""
CLEAR = 0.1
"""The search for an even fight stops when one win rate is this far above a half, and one this far below."""
FAIR = 0.05
"""A rating within this share of the printed value is fair."""
SHOWN = 3
"""How many of the best match-ups are shown, and of the worst."""
CAVEAT = "This measures how our bot plays the design, which is not how you or your opponents would."
NOT_RATED = Code("not-rated", "A design cannot be rated: it, or every opponent, has no points in the game.")


class Rung(NamedTuple):
    """The design's games against one size of squad."""

    opponents: int
    games: int
    win_rate: float


class MatchUp(NamedTuple):
    """The design's worth against one opponent. Unless `bracketed`, no squad made an even fight."""

    opponent: str
    opponent_points: float
    rating: float
    interval: tuple[float, float]
    bracketed: bool
    rungs: tuple[Rung, ...]


@dataclass(frozen=True)
class Rating:
    """What a design is worth. `rating` is the point value at which it breaks even.

    `match_ups` run from the design's best to its worst.
    """

    name: str
    game: str
    seed: int
    points: float
    rating: float
    interval: tuple[float, float]
    match_ups: tuple[MatchUp, ...]
    ignored: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def games(self) -> int:
        return sum(rung.games for match_up in self.match_ups for rung in match_up.rungs)

    @property
    def best(self) -> tuple[MatchUp, ...]:
        return self.match_ups[: min(SHOWN, (len(self.match_ups) + 1) // 2)]

    @property
    def worst(self) -> tuple[MatchUp, ...]:
        return self.match_ups[::-1][: min(SHOWN, len(self.match_ups) // 2)]

    @property
    def verdict(self) -> str:
        """`fair`, `a bargain` or `overpriced`. A gap counts only if it is over FAIR, and more than luck."""
        low, high = self.interval
        if abs(self.rating / self.points - 1) <= FAIR:
            return "fair"
        if low > self.points:
            return "a bargain"
        if high < self.points:
            return "overpriced"
        return "fair"

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "game": self.game,
            "seed": self.seed,
            "games": self.games,
            "points": self.points,
            "rating": self.rating,
            "interval": list(self.interval),
            "verdict": self.verdict,
            "match_ups": [
                each._asdict() | {"interval": list(each.interval), "rungs": [r._asdict() for r in each.rungs]}
                for each in self.match_ups
            ],
            "ignored": list(self.ignored),
            "notes": [CAVEAT, *self.notes],
        }


def spread_of(library: Library, count: int) -> list[Unit]:
    """Legal, armed 'Mechs at even steps through the library, from the weak to the strong."""
    entries = sorted((e for e in library.entries_of(MECH) if e.valid and e.pv), key=lambda e: (e.pv, e.name))
    places = sorted({(2 * step + 1) * len(entries) // (2 * count) for step in range(count)})
    chosen = [library.load(entries[place].name).mech for place in places if entries]
    return [Unit(mech.name, mech) for mech in chosen if mech]


def rate(
    design: Unit,
    opponents: Sequence[Unit],
    *,
    game: str = DEFAULT_GAME,
    games: int = 20,
    seed: int = 1,
    workers: Workers | None = None,
    ruleset: Ruleset | None = None,
    edition: EditionChoice = UNCHOSEN,
    progress: Callable[[int], None] | None = None,
) -> Rating:
    """Rate a design, playing `games` games against each size of squad. `progress` counts opponents."""
    rules = find_game(game)
    ruleset = ruleset or load_ruleset()
    points = rules.points(design, ruleset)
    priced = [(unit, price) for unit in opponents if (price := rules.points(unit, ruleset))]
    if not points or not priced:
        who = "no opponent has any" if points else f"{design.name} has no"
        remedy = "name legal designs, or give --allow-illegal"
        raise InputError(NOT_RATED(f"{who} {rules.points_name} in {rules.title}", design.place, remedy))

    ladders = []
    ignored: set[str] = set()
    notes: dict[str, None] = {}
    for number, (opponent, price) in enumerate(priced):

        def play(count: int, opponent: Unit = opponent, number: int = number) -> float:
            contest = _contest(rules, design, opponent, count, ruleset, edition)
            ignored.update(contest.ignored)
            notes.update(dict.fromkeys(contest.notes))
            own_seed = (seed * 1000 + number) * 1000 + count
            return run_trials(contest, workers or Workers(), games=games, seed=own_seed).win_rate

        rates = _climb(play, round(rules.squad * points / price), MOST_SQUADS * rules.squad)
        ladders.append(tuple(Rung(count, games, rate) for count, rate in sorted(rates.items())))
        if progress:
            progress(1)

    overall, each = break_even(
        [
            [Sample(log(r.opponents * price / rules.squad), r.win_rate * r.games, r.games) for r in rungs]
            for rungs, (_, price) in zip(ladders, priced, strict=True)
        ]
    )
    match_ups = [
        MatchUp(unit.name, price, *_in_points(estimate), _brackets([r.win_rate for r in rungs], 0), rungs)
        for (unit, price), estimate, rungs in zip(priced, each, ladders, strict=True)
    ]
    for match_up in match_ups:
        if not match_up.bracketed:
            note = f"no squad of {match_up.opponent} made an even fight, so that figure is a rough guess"
            notes[note] = None
    match_ups.sort(key=lambda match_up: -match_up.rating)
    rating, interval = _in_points(overall)
    return Rating(
        name=design.name,
        game=rules.name,
        seed=seed,
        points=points,
        rating=rating,
        interval=interval,
        match_ups=tuple(match_ups),
        ignored=tuple(sorted(ignored)),
        notes=tuple(notes),
    )


def _contest(
    rules: Game, design: Unit, opponent: Unit, count: int, ruleset: Ruleset, edition: EditionChoice
) -> Contest:
    def squad(unit: Unit, size: int) -> Roster:
        return Roster(
            unit.name, Formation(unit.name, units=tuple(replace(unit) for _ in range(size)), rank=1)
        )

    return stage(
        squad(design, rules.squad), squad(opponent, count), rules.name, ruleset=ruleset, edition=edition
    )


def _climb(play: Callable[[int], float], first: int, most: int) -> dict[int, float]:
    """Win rates by size of squad, from a first guess outward until they lie clearly either side of a half."""
    count = min(max(first, 1), most)
    rates = {count: play(count)}
    while not _brackets(list(rates.values()), CLEAR):
        smallest = min(rates)
        largest = max(rates)
        if min(rates.values()) > 0.5 - CLEAR and largest < most:
            count = min(most, largest + max(1, round(largest / 5)))
        elif max(rates.values()) < 0.5 + CLEAR and smallest > 1:
            count = smallest - max(1, round(smallest / 6))
        else:
            break
        rates[count] = play(count)
    return rates


def _brackets(rates: list[float], margin: float) -> bool:
    """Whether the win rates lie on both sides of a half, by at least the margin."""
    return min(rates) <= 0.5 - margin and max(rates) >= 0.5 + margin


def _in_points(estimate: Estimate) -> tuple[float, tuple[float, float]]:
    """An estimate of the logarithm of a point value, as points with their 95% interval."""
    middle, low, high = (
        round(exp(min(20, estimate.value + Z * estimate.error * way)), 1) for way in (0, -1, 1)
    )
    return middle, (low, high)
