"""Entering the damage of a game in a roster. The units that result are for writing, and not for play."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any, TypeVar

from mechforge.convert.damage.cards import marks_that_fit
from mechforge.forces.damage import card_marks, condition_of, is_destroyed
from mechforge.forces.elements import elements_of
from mechforge.forces.figures import card_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.aftermath import Aftermath, SharesLost, SheetAfter
from mechforge.units.force import Formation, SavedDamage, Unit
from mechforge.units.marks import CardMarks, ElementMarks

Marks = TypeVar("Marks", CardMarks, ElementMarks)
_MARKS = ("card_marked", "boxes_marked", "percent_lost")


def with_units(formation: Formation, changed: Mapping[Unit, Unit]) -> Formation:
    """The formation, with some of its units replaced by others."""
    return replace(
        formation,
        units=tuple(changed.get(unit, unit) for unit in formation.units),
        formations=tuple(with_units(each, changed) for each in formation.formations),
    )


def units_after(units: Sequence[Unit], aftermath: Aftermath, ruleset: Ruleset) -> dict[Unit, Unit]:
    """What each of a piece's units has become. One that was already destroyed stays as it was."""
    if isinstance(aftermath, SharesLost):
        shares = aftermath.shares * len(units) if len(aftermath.shares) == 1 else aftermath.shares
        hurt = [(unit, lost) for unit, lost in zip(units, shares, strict=True) if lost]
        return {unit: _after_losing(unit, lost) for unit, lost in hurt if not is_destroyed(unit)}

    living = [unit for unit in units if not is_destroyed(unit)]
    if isinstance(aftermath, SheetAfter):
        return {unit: _with_sheet(unit, aftermath) for unit in living}
    if isinstance(aftermath, ElementMarks):
        ((member, _),) = elements_of(Formation("", units=tuple(units)), ruleset, clan=False)
        if _are_alike(member.marks, aftermath):
            return {}
        return {unit: _with_marks(unit, "boxes_marked", aftermath) for unit in living}

    (unit,) = units
    card = card_of(unit, ruleset)
    assert card
    # The box set's rules give any card a 'Mech's hits, for which the card may have no place.
    marks = marks_that_fit(card, aftermath)
    return (
        {} if _are_alike(card_marks(unit, card), marks) else {unit: _with_marks(unit, "card_marked", marks)}
    )


def _are_alike(before: Marks, after: Marks) -> bool:
    """Whether a piece came through as it was. Its roster's entry is then kept, and no rounding creeps in."""
    same_hits = sorted(before.criticals) == sorted(after.criticals)
    return same_hits and replace(before, criticals=()) == replace(after, criticals=())


def _without_marks(unit: Unit) -> dict[str, Any]:
    """A unit's entry without its earlier marks. The game began with them, so its result has them all."""
    return {key: value for key, value in unit.entry.items() if key not in _MARKS}


def _with_sheet(unit: Unit, sheet: SheetAfter) -> Unit:
    entry = _without_marks(unit) | {"hits": sheet.wounds or None, "percent_lost": 100 if sheet.sank else None}
    damage = None if sheet.damage == SavedDamage() else sheet.damage
    return replace(unit, entry=entry, damage=damage, condition=None)


def _with_marks(unit: Unit, key: str, marks: CardMarks | ElementMarks) -> Unit:
    block = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in asdict(marks).items()
        if value
    }
    seed = unit.entry.get("boxes_marked", {}).get("seed")
    if block and seed and key == "boxes_marked":
        block["seed"] = seed
    return replace(unit, entry=_without_marks(unit) | {key: block or None})


def _after_losing(unit: Unit, lost: Fraction) -> Unit:
    """The unit when it has lost this share of all that it had left."""
    left = (1 - condition_of(unit).overall) * (1 - lost)
    percent = round(float(100 * (1 - left)), 2)
    if left:
        percent = max(1.0, min(percent, 99.99))  # A roster takes no less, and 100 would destroy it.
    return replace(
        unit, entry={**unit.entry, "percent_lost": int(percent) if percent.is_integer() else percent}
    )
