"""A roster as a Planetary Assault force: its counters, their points, and the sizes that the game takes."""

from collections.abc import Sequence
from dataclasses import replace

from mechforge.forces.arms import is_whole
from mechforge.forces.organisation import LANCE, LARGEST_LANCE, organise
from mechforge.forces.scaled import Part
from mechforge.forces.scales import counters
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.terms import Force
from mechforge.playtest.contest import Entrant, Lineup
from mechforge.playtest.staging import SideLimits
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.counter import Counter
from mechforge.units.force import Formation, Roster, Unit

LIMITS = SideLimits(
    most=500,
    pieces="counters",
    needs="counter that can fight here",
    if_empty="give it legal designs or typed-in counters",
    if_too_large="set `options.scale` to `large`, or play a part of it",
)
COMPANY = 12
BINARY = 10
SUITED_SIZE = "a company or Binary a side, or more"
_ESSENTIAL = arms.SETTLEMENTS | arms.SPACECRAFT | {arms.DROPSHIP, arms.CONVOY}


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    """What a company of twelve copies of a unit costs, or None if they make no counter."""
    company = Formation(unit.name, units=tuple(replace(unit) for _ in range(COMPANY)), rank=1)
    made = counters(regrouped(Roster(unit.name, company)), ruleset).pieces
    return made[0].points if made and arms.arm_of(made[0]) else None


def is_essential(unit: Unit) -> bool:
    """Whether a unit is part of what an invasion is about, or of what carries and supplies it."""
    return unit.counter is not None and arms.arm_of(unit.counter) in _ESSENTIAL


def suits(a: Roster, b: Roster) -> bool:
    """Whether both forces are of a size for the game. A typed-in counter counts as a company."""
    sizes = [sum(COMPANY if is_whole(unit) else 1 for unit in roster.units) for roster in (a, b)]
    return all(BINARY <= size <= COMPANY * LIMITS.most for size in sizes)


def regrouped(roster: Roster) -> Roster:
    """A bare list of 'Mechs, such as `rate` fields, in lances and companies."""
    if roster.top.rank != LANCE or len(roster.top.units) <= LARGEST_LANCE:
        return roster
    return replace(roster, top=organise(replace(roster.top, rank=0), roster.organisation))


def lineup_of(force: Force, left_out: Sequence[str], parts: Sequence[Part[Counter]]) -> Lineup:
    entrants = (
        Entrant(f"{force.letter}{number + 1}", _label(counter, number in force.relief), counter.points)
        for number, counter in enumerate(force.counters)
    )
    return Lineup(force.name, tuple(entrants), tuple(left_out), tuple(part.units for part in parts))


def _label(counter: Counter, in_relief_force: bool) -> str:
    """A counter's name, and whatever tells it from others of that name."""
    words = [counter.name]
    if arms.arm_of(counter) == arms.CITY and counter.name != counter.unit_type:
        words.append("city")
    if counter.quality != "regular":
        words.append(counter.quality)
    if in_relief_force:
        words.append("relief")
    return ", ".join(words)
