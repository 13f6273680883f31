"""How a page names a unit or a formation: by where it stands, and by what it is.

A page may be out of date, as after a double click. Its change is then refused, and not made to another unit.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from mechforge.app.force_editor.outline import Group, Member, Outline
from mechforge.core.diagnostic import Code, InputError
from mechforge.units.force import Formation, Unit

MOVED_ON = Code("force-has-changed", "A change was asked for a unit or formation that is no longer there.")


@dataclass(frozen=True)
class Reference:
    """`at` counts off the formations from the top, and for a unit ends with its own number.

    `mark` stands for the units in the formation, or beside the unit. `among` counts it and those
    beside it.
    """

    at: tuple[int, ...]
    name: str
    mark: int = 0
    among: int = 0

    @property
    def place(self) -> str:
        """Where it stands, as an address gives it: `0.2`. It is empty for the whole force."""
        return ".".join(map(str, self.at))

    def as_json(self) -> dict[str, object]:
        return dict(vars(self))


def unit_reference(formation: Formation, at: tuple[int, ...], number: int) -> Reference:
    units = formation.units
    return Reference((*at, number), units[number].name, _mark(units), len(units))


def formation_reference(formation: Formation, at: tuple[int, ...], among: int) -> Reference:
    return Reference(at, formation.name, _mark(formation.all_units), among)


def find_member(outline: Outline, reference: Reference, *, exactly: bool = False) -> Member:
    """Raises InputError unless the unit has its name still, or is among as many units as it was.

    A change that would lose or move it wants it `exactly`: among the very same units.
    """
    group = _group_at(outline, reference.at[:-1])
    if group and reference.at and 0 <= reference.at[-1] < len(group.members):
        number = reference.at[-1]
        now = unit_reference(group.formation, reference.at[:-1], number)
        is_alike = now.name == reference.name or now.among == reference.among
        if now.mark == reference.mark or (is_alike and not exactly):
            return group.members[number]
    raise _moved_on(reference)


def find_group(outline: Outline, reference: Reference, *, exactly: bool = False) -> Group:
    """Raises InputError unless the formation has its name still, or its units.

    Formations that have no names of their own are renumbered when one goes. So a change that would lose or
    move one wants it `exactly`: among as many as there were.
    """
    if not reference.at:
        return outline.top
    if group := _group_at(outline, reference.at):
        assert group.parent
        now = formation_reference(group.formation, reference.at, len(group.parent.groups))
        is_the_same = now.name == reference.name or (now.mark and now.mark == reference.mark)
        if is_the_same and (now.among == reference.among or not exactly):
            return group
    raise _moved_on(reference)


def _group_at(outline: Outline, at: Sequence[int]) -> Group | None:
    group = outline.top
    for number in at:
        if not 0 <= number < len(group.groups):
            return None
        group = group.groups[number]
    return group


def _mark(units: Sequence[Unit]) -> int:
    """It is 0 for no units, and stays the same when a design is given a name of its own."""
    names = (unit.design.name if unit.design else unit.name for unit in units)
    return zlib.crc32("\n".join(names).encode("utf-8", "replace"))


def _moved_on(reference: Reference) -> InputError:
    message = f"the force has changed around `{reference.name}`, so that was not done"
    return InputError(MOVED_ON(message, help="look at it as it is now, and try again"))
