"""The changes to a force by which a scenario is evened, in the order in which they are tried."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from mechforge.core.text import counted
from mechforge.playtest.staging import ROLES
from mechforge.units.force import Unit

GREEN = 5
ELITE = 2
"""No warrior's gunnery is made worse than a green one's, or better than an elite one's."""


class Action(Enum):
    """What can be done to a unit. Each value is its words in a summary."""

    LEAVE_OUT = "leaves out {units}"
    COPY = "gains {units}"
    WORSEN = "has skills {levels} worse for {units}"
    IMPROVE = "has skills {levels} better for {units}"


class Change(NamedTuple):
    """One thing done to one unit. Side 0 is the attacker."""

    action: Action
    side: int
    unit: Unit


Changes = tuple[Change, ...]


def leaving_out(side: int, units: Sequence[Unit]) -> list[Change]:
    """A side's units in the order in which they are left out. Commanders stay.

    They go from the end of the list, so that the other lances stay whole. But counters of one type thin
    out before the last of any type goes, so that the force keeps its mix of arms.
    """
    seen: Counter[str] = Counter()
    repeats = {}
    for unit in units:
        repeats[unit] = seen[unit.name] if unit.counter else 0
        seen[unit.name] += 1
    order = sorted(units, key=lambda unit: repeats[unit])
    return [Change(Action.LEAVE_OUT, side, unit) for unit in reversed(order) if not unit.commander]


def reinforcing(side: int, units: Sequence[Unit]) -> list[Change]:
    """A copy of every second unit, which makes a side half as large again."""
    return [Change(Action.COPY, side, unit) for unit in units[1::2]]


def retraining(favorite: int, sides: Sequence[Sequence[Unit]]) -> list[Change]:
    """One level of skill at a time: worse for each of the favorite's units, then better for the other's."""
    underdog = 1 - favorite
    changes = []
    for levels in range(1, GREEN - ELITE + 1):
        for unit in reversed(sides[favorite]):
            if unit.pilot.gunnery + levels <= GREEN:
                changes.append(Change(Action.WORSEN, favorite, unit))
        for unit in sides[underdog]:
            if unit.pilot.gunnery - levels >= ELITE:
                changes.append(Change(Action.IMPROVE, underdog, unit))
    return changes


def summary(changes: Changes) -> list[str]:
    """The changes in words, such as `The attacker leaves out Wasp WSP-1A (2).`"""
    names: dict[tuple[int, Action, int], Counter[str]] = {}
    for change, times in Counter(changes).items():
        names.setdefault((change.side, change.action, times), Counter())[_label(change.unit)] += 1
    sentences = []
    for (side, action, times), counts in names.items():
        units = ", ".join(name if count == 1 else f"{name} ({count})" for name, count in counts.items())
        words = action.value.format(units=units, levels=counted(times, "level"))
        sentences.append(f"The {ROLES[side]} {words}.")
    return sentences


def _label(unit: Unit) -> str:
    """A unit's name. A typical Combat Element goes by its type, since each regiment has a 1st Battalion."""
    like: str = unit.entry.get("combat_element", {}).get("like", "")
    return like or unit.name
