"""Opponents to suggest to a player who has chosen one side of a fight."""

from contextlib import suppress
from typing import NamedTuple

from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.forces.totals import Totals, totals
from mechforge.formats.detect import bundled_rosters
from mechforge.library.entry import Entry
from mechforge.units.force import Roster

MOST_SUGGESTED = 4
WIDEST_GAP = 0.35
"""A rival's Point Value is within this share of the player's, either way."""


class Rival(NamedTuple):
    """`name` is that of a unit in the library or of a bundled force, and so serves as an input."""

    name: str
    units: int
    bv: int
    pv: int


class Rivals(NamedTuple):
    """The player's `own` totals, and the `nearest` to them first."""

    own: Totals
    nearest: list[Rival]


def rivals_of(workspace: Workspace, roster: Roster) -> Rivals:
    """For a lone design, others of its kind. For a force, bundled ones."""
    own = totals(roster, workspace.ruleset)
    if not own.pv:
        return Rivals(own, [])
    design = roster.units[0].design if len(roster.units) == 1 else None
    if design:
        candidates = _one_of_each_chassis(workspace.library.entries_of(design.kind), own)
    else:
        candidates = _bundled_forces(workspace)
    near = [each for each in candidates if each.name != roster.name and _gap(each.pv, own.pv) <= WIDEST_GAP]
    return Rivals(own, sorted(near, key=lambda each: _distance(each, own))[:MOST_SUGGESTED])


def _one_of_each_chassis(entries: list[Entry], own: Totals) -> list[Rival]:
    nearest: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: _distance(entry, own)):
        if entry.valid:
            nearest.setdefault(entry.chassis, entry)
    return [Rival(entry.name, 1, entry.bv, entry.pv) for entry in nearest.values()]


def _bundled_forces(workspace: Workspace) -> list[Rival]:
    """A player's own library may replace their designs, and so change their values or make one illegal."""
    rivals = []
    for path in bundled_rosters():
        with suppress(InputError):
            roster = workspace.load_force([str(path)])
            if not has_errors(roster.diagnostics):
                its = totals(roster, workspace.ruleset)
                rivals.append(Rival(path.stem, its.units, its.bv, its.pv))
    return rivals


def _distance(other: Entry | Rival, own: Totals) -> float:
    """A near rival makes a fair fight in BattleTech and in Alpha Strike."""
    return _gap(other.bv, own.bv) + _gap(other.pv, own.pv)


def _gap(theirs: int, own: int) -> float:
    """Typed-in cards have no Battle Value to compare."""
    return abs(theirs / own - 1) if own else 0
