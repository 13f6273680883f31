"""BattleTech play, measured: `python -m tests.benchmarks.battletech --help`."""

import time
from collections import Counter
from itertools import combinations
from random import Random
from statistics import correlation, fmean

import click

from mechforge.forces.loading import load_force
from mechforge.games.battletech.rules.from_design import prepare_design
from mechforge.games.battletech.rules.turn import STALEMATE, TURN_LIMIT
from mechforge.games.battletech.scenario.forces import points
from mechforge.library.batch import batch_of
from mechforge.library.editions import EditionChoice
from mechforge.library.settings import Settings
from mechforge.playtest.registry import find_game
from mechforge.playtest.running import playtest
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.force import Formation, Roster, Unit

LINE = ("Warhammer WHM-6R", "Griffin GRF-1N", "Crusader CRD-3R", "Phoenix Hawk PXH-1")
FOURTEEN = (
    *LINE,
    "Locust LCT-1V",
    "Wasp WSP-1A",
    "Stinger STG-3R",
    "Shadow Hawk SHD-2H",
    "Wolverine WVR-6R",
    "Rifleman RFL-3N",
    "Thunderbolt TDR-5S",
    "Archer ARC-2R",
    "Marauder MAD-3R",
    "BattleMaster BLR-1G",
)
MIRRORS = (
    "Atlas AS7-D",
    "Hunchback HBK-4G",
    "Warhammer WHM-6R",
    "Archer ARC-2R",
    "Marauder MAD-3R",
    "Wolverine WVR-6R",
    "Phoenix Hawk PXH-1",
    "Mad Cat (Timber Wolf) Prime",
)
"""Heavy and medium, slow and jumping, short-ranged and long-ranged."""
COPIES = {"battletech": 1, "alpha-strike": 1, "battleforce2": 4}
"""BattleForce 2's smallest piece is a lance."""


def force(*names):
    return load_force(list(names), Settings(), jobs=1)


def unfinished(endings):
    return endings[TURN_LIMIT] + endings[STALEMATE]


def ranks(values):
    """Ties share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def rank_correlation(first, second):
    return correlation(ranks(first), ranks(second))


@click.group()
def main():
    """Measure BattleTech play."""


@main.command()
def speed():
    """Duels, lances and companies a CPU-second, and the bot against a random one."""
    cases = [(f"duel, {name}", [name], 60) for name in LINE] + [("lance", LINE, 20), ("company", LINE * 3, 2)]
    for label, names, games in cases:
        side, started = force(*names), time.process_time()
        result = playtest(side, side, game="battletech", games=games, jobs=1)
        rate = games / (time.process_time() - started)
        left = unfinished(result.tally.endings)
        print(f"{label}: {rate:.1f} games a CPU-second, {result.mean_turns:.1f} turns, {left} unfinished")
    side = force(LINE[0])
    result = playtest(side, side, game="battletech", games=60, jobs=1, bots=("tactical", "random"))
    print(f"duel against the random bot: {result.win_rate:.0%}")


@main.command()
@click.argument("source")
@click.option("--part", nargs=2, default=(1, 1), help="Play only this one of so many equal parts.")
@click.option("--edition", type=click.Choice(["book", "modern"]), default="book")
def designs(source, part, edition):
    """Every 'Mech of a folder or archive, legal or not, in a duel against the next in Battle Value."""
    ruleset = load_ruleset()
    batch = batch_of([source], Settings())
    batch.tasks = batch.tasks[part[0] - 1 :: part[1]]
    checked = (each for found in batch.run(lambda design, _: design, jobs=1) for each in found)
    units = [Unit(each.mech.name, each.mech) for each in checked if each.mech]
    units.sort(key=lambda unit: points(unit, ruleset) or 0)
    endings, ignored, started = Counter(), Counter(), time.process_time()
    for number in range(0, len(units), 2):
        pair = units[number], units[number + 1 if number + 1 < len(units) else number - 1]
        a, b = (Roster(unit.name, Formation(unit.name, units=(unit,), rank=1)) for unit in pair)
        try:
            result = playtest(
                a, b, game="battletech", games=1, seed=number, jobs=1, edition=EditionChoice(edition)
            )
        except Exception as error:
            endings["error"] += 1
            print(f"{a.name} against {b.name}, seed {number}: {error!r}")
            continue
        endings += result.tally.endings
        ignored.update(result.contest.ignored)
        if unfinished(result.tally.endings):
            print(f"unfinished: {a.name} against {b.name}, seed {number}")
    rate = endings.total() / (time.process_time() - started)
    print(f"{len(units):,} designs in {endings.total():,} duels, {rate:.1f} a CPU-second")
    print(f"{endings['error']} errors, {unfinished(endings)} unfinished")
    print("most often ignored:", ", ".join(f"{name} ({count})" for name, count in ignored.most_common(12)))


@main.command()
@click.option("--games", default=40, help="For each design, and a quarter as many for the lance.")
@click.option("--seed", default=1)
@click.option("--edition", default="book")
def yardsticks(games, seed, edition):
    """The tactical bot against the camper and the rusher, in mirror matches."""
    for bot in "camper", "rusher":
        rates = {}
        for name in *MIRRORS, "Tongs Lance":
            side = force(name)
            rates[name] = playtest(
                side,
                side,
                game="battletech",
                games=games if name in MIRRORS else games // 4,
                seed=seed,
                jobs=1,
                bots=("tactical", bot),
                edition=EditionChoice(edition),
            ).win_rate
        duels = fmean(rates[name] for name in MIRRORS)
        each = ", ".join(f"{name} {rate:.0%}" for name, rate in rates.items())
        print(f"against the {bot}: {duels:.0%} of {games * len(MIRRORS)} duels ({each})")


def long_range_share(mech, ruleset):
    """The share of a design's damage that comes from weapons with a range of 15 hexes or more."""
    weapons = [part.modes[0] for part in prepare_design(mech, ruleset).machine.parts if part.modes]
    damages = [(mode.damage[0] * (mode.rack or 1), mode.ranges[2]) for mode in weapons]
    return sum(damage for damage, reach in damages if reach >= 15) / max(1, sum(d for d, _ in damages))


@main.command()
@click.argument("source")
@click.option("--pairs", default=100, help="The most pairs to play.")
@click.option("--games", default=4, help="For each pair.")
def ranges(source, pairs, games):
    """Short-ranged designs of a folder or archive against long-ranged ones within 3% in Battle Value."""
    ruleset = load_ruleset()
    checked = (each for found in batch_of([source], Settings()).run(lambda d, _: d, jobs=1) for each in found)
    units = [Unit(each.mech.name, each.mech) for each in checked if each.mech and each.valid]
    Random(1).shuffle(units)
    rated = [(unit, points(unit, ruleset), long_range_share(unit.mech, ruleset)) for unit in units]
    short_ranged = [(unit, value) for unit, value, share in rated if value and share <= 0.25]
    long_ranged = [(unit, value) for unit, value, share in rated if value and share >= 0.5]
    rates = []
    for unit, value in short_ranged:
        match = next((each for each in long_ranged if abs(each[1] / value - 1) <= 0.03), None)
        if match and len(rates) < pairs:
            long_ranged.remove(match)
            a, b = (
                Roster(each.name, Formation(each.name, units=(each,), rank=1)) for each in (unit, match[0])
            )
            rates.append(playtest(a, b, game="battletech", games=games, seed=len(rates), jobs=1).win_rate)
    print(f"short range wins {fmean(rates):.1%} of {games * len(rates)} duels, in {len(rates)} pairs")


def round_robin(game, games):
    """The first's win rate in each pair of the fourteen, and how the games ended."""
    sides = {name: force(*[name] * COPIES[game]) for name in FOURTEEN}
    rates, endings = {}, Counter()
    for seed, (a, b) in enumerate(combinations(FOURTEEN, 2)):
        result = playtest(sides[a], sides[b], game=game, games=games, seed=seed, jobs=1)
        rates[a, b] = result.win_rate
        endings += result.tally.endings
    return rates, endings


def overall(rates):
    return [
        fmean(r if a == name else 1 - r for (a, b), r in rates.items() if name in (a, b)) for name in FOURTEEN
    ]


@main.command()
@click.option("--games", default=10, help="For each of the 91 pairs.")
@click.option("--against", multiple=True, default=("alpha-strike", "battleforce2"), help="Games to compare.")
def fourteen(games, against):
    """The book's fourteen 'Mechs, each against each, beside Battle Value and the other games."""
    rates, endings = round_robin("battletech", games)
    values = [points(force(name).units[0], load_ruleset()) for name in FOURTEEN]
    columns = {"battletech": overall(rates)}
    print(f"{endings.total():,} duels, {unfinished(endings)} unfinished")
    with_value = rank_correlation(values, columns["battletech"])
    print(f"rank correlation of win rate with Battle Value: {with_value:.2f}")
    clear = [pair for pair, rate in rates.items() if abs(rate - 0.5) >= 0.2]
    for game in filter(COPIES.__contains__, against):
        other = round_robin(game, games)[0]
        columns[game] = overall(other)
        same = sum((other[pair] - 0.5) * (rates[pair] - 0.5) > 0 for pair in clear)
        by_mech = rank_correlation(columns["battletech"], columns[game])
        print(
            f"{find_game(game).title}: rank correlation {by_mech:.2f} "
            f"by 'Mech and {rank_correlation([*rates.values()], [*other.values()]):.2f} by pair; "
            f"the same winner in {same} of the {len(clear)} pairs that BattleTech decides 70 to 30 or more"
        )
    print(f"{'':22}{'BV':>6}", *(f"{game:>13}" for game in columns))
    for value, name, *wins in sorted(zip(values, FOURTEEN, *columns.values(), strict=True), reverse=True):
        print(f"{name:22}{value:6}", *(f"{rate:13.0%}" for rate in wins))


if __name__ == "__main__":
    main()
