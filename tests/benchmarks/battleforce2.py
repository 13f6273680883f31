"""BattleForce 2's bots and speed: `python -m tests.benchmarks.battleforce2 --help`."""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import click

from mechforge.core.workers import Workers
from mechforge.forces.loading import load_force
from mechforge.library.batch import batch_of
from mechforge.library.settings import Settings
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import stage
from mechforge.playtest.trials import run_trials
from mechforge.units.force import Formation, Roster, Unit
from tests.benchmarks import playtest as timing
from tests.benchmarks.playtest import line

GAME = "battleforce2"
BUNDLED = Path(__file__).parents[2] / "designs/mechs"
MOST_MECHS = 720


def legal_units(source):
    checked = (each for found in batch_of([source], Settings()).run(lambda d, _: d, jobs=1) for each in found)
    return [Unit(each.mech.name, each.mech) for each in checked if each.mech and each.valid]


def roster_of(units):
    return Roster("Company", Formation("Company", units=tuple(units), rank=1))


def elements_of(units):
    """Each unit's element, by its name. They are converted a company at a time, as a side has a limit."""
    elements = {}
    for first in range(0, len(units), 12):
        force, _ = stage(roster_of(units[first : first + 12]), line(4), GAME, None, None).setup.forces
        for posting in force.postings:
            elements |= {each.element.name: each.element for each in posting.unit.elements}
    return elements


def long_against_short(source, count):
    """Contests at equal points, between companies of the 'Mechs with the longest and the shortest reach."""
    dice = Random(2)
    units = legal_units(source)
    units = dice.sample(units, min(len(units), MOST_MECHS))
    elements = elements_of(units)

    def reach(unit):
        element = elements[unit.name]
        return element.long / (element.pointblank + element.medium)

    usual = [unit for unit in units if elements[unit.name].medium and 3 <= elements[unit.name].mp <= 6]
    usual.sort(key=lambda unit: (reach(unit), unit.name))
    third = len(usual) // 3
    contests = []
    while len(contests) < count:
        sides = dice.choices(usual[-third:], k=12), dice.choices(usual[:third], k=12)
        long_points, short_points = (sum(elements[unit.name].points for unit in side) for side in sides)
        if long_points == short_points:
            contests.append(stage(*map(roster_of, sides), GAME, None, None))
    return contests


def without_long_range(contest):
    """The same contest, in which the first side's elements do no damage at long range."""
    force, enemy = contest.setup.forces
    postings = []
    for posting in force.postings:
        elements = [replace(each, element=replace(each.element, long=0)) for each in posting.unit.elements]
        postings.append(replace(posting, unit=replace(posting.unit, elements=tuple(elements))))
    forces = (replace(force, postings=tuple(postings)), enemy)
    return replace(contest, setup=replace(contest.setup, forces=forces))


@click.group()
def main():
    pass


@main.command()
@click.option("--companies", default=12)
@click.option("--games", default=16, help="For each company.")
def yardsticks(companies, games):
    """Mirror matches between companies drawn from the bundled 'Mechs."""
    names = sorted(path.stem for path in BUNDLED.glob("*.yaml"))
    forces = [load_force(Random(seed).sample(names, 12), Settings(), jobs=1) for seed in range(companies)]
    for bot in "camper", "rusher", "random":
        rates = [
            playtest(force, force, game=GAME, games=games, seed=seed, jobs=1, bots=("tactical", bot)).win_rate
            for seed, force in enumerate(forces)
        ]
        print(f"against the {bot} bot: {fmean(rates):.0%} of {companies * games}", flush=True)


@main.command()
@click.argument("source", default=str(BUNDLED))
@click.option("--pairings", default=40)
@click.option("--games", default=10, help="For each pairing.")
def ranges(source, pairings, games):
    """How long-ranged companies of a folder's or archive's 'Mechs fare against short-ranged ones."""

    def report(label, contests, bots):
        rates = [
            run_trials(contest, Workers(), games=games, seed=seed, bots=bots).win_rate
            for seed, contest in enumerate(contests)
        ]
        print(f"{label}: long range wins {fmean(rates):.0%} of {pairings * games}", flush=True)

    contests = long_against_short(source, pairings)
    for long_bot in "tactical", "camper", "rusher":
        report(f"{long_bot} against tactical", contests, (long_bot, "tactical"))
    report("rusher against rusher", contests, ("rusher", "rusher"))
    report("with no long-range damage", map(without_long_range, contests), ("tactical", "tactical"))


@main.command()
def speed():
    """Games a CPU-second, for three sizes of force."""
    for label, count, games in ("company", 12, 200), ("battalion", 36, 20), ("regiment", 108, 4):
        timing.speed(label, line(count), line(count), games, game=GAME)


if __name__ == "__main__":
    main()
