"""A unit's damage at each scale: what its roster marks there, or else what carries from the other scales."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from mechforge.convert.damage.cards import marks_on_card
from mechforge.convert.damage.elements import marks_on_element
from mechforge.convert.damage.mechs import mech_condition
from mechforge.convert.damage.tracks import tracks_condition
from mechforge.core.rounding import nearest
from mechforge.units.built import BuiltDesign
from mechforge.units.card import Card
from mechforge.units.element import Element
from mechforge.units.force import SavedDamage, Unit
from mechforge.units.marks import ALL, CardMarks, Condition, ElementMarks
from mechforge.units.mech import Mech

FATAL_WOUNDS = 6
WHOLE = Condition()
_WRECK = Condition(armor=ALL, structure=ALL, overall=ALL, movement=ALL, firepower=ALL, destroyed=True)


def sheet_condition(design: BuiltDesign | None, damage: SavedDamage | None) -> Condition:
    """The condition of a design whose record sheet has this damage."""
    if not (design and damage):
        return WHOLE
    if isinstance(design, Mech):
        return mech_condition(design, damage)
    return tracks_condition(design.tracks, damage.marked)


def condition_of(unit: Unit) -> Condition:
    """How badly a unit is hurt. One whose warrior is dead counts as destroyed."""
    condition = unit.condition or sheet_condition(unit.design, unit.damage)
    return _WRECK if condition.destroyed or unit.pilot.hits >= FATAL_WOUNDS else condition


def is_destroyed(unit: Unit) -> bool:
    return condition_of(unit).destroyed


def card_marks(unit: Unit, card: Card) -> CardMarks:
    """What is marked on a unit's Alpha Strike card. It is false for a unit that is whole."""
    condition = condition_of(unit)
    if unit.card_marks is not None:
        return replace(unit.card_marks, destroyed=condition.destroyed)
    return CardMarks() if condition == WHOLE else marks_on_card(card, condition)


def element_marks(units: Sequence[Unit], element: Element) -> ElementMarks:
    """What is marked on the BattleForce 2 element that these units make. It is false if they are whole."""
    condition = mean_condition(units)
    for unit in units:
        if unit.element_marks is not None:
            return replace(unit.element_marks, destroyed=condition.destroyed)
    return ElementMarks() if condition == WHOLE else marks_on_element(element, condition)


def mean_condition(units: Sequence[Unit]) -> Condition:
    """The condition of a group, such as a Point of ProtoMechs. It is destroyed when all of them are."""
    conditions = [condition_of(unit) for unit in units]
    if len(conditions) == 1:
        return conditions[0]

    def mean(field: str) -> Fraction:
        return Fraction(sum(getattr(each, field) for each in conditions), len(conditions))

    return Condition(
        armor=mean("armor"),
        structure=mean("structure"),
        overall=mean("overall"),
        pooled=any(each.pooled for each in conditions),
        movement=mean("movement"),
        firepower=mean("firepower"),
        to_hit=nearest(mean("to_hit")),
        destroyed=all(each.destroyed for each in conditions),
    )
