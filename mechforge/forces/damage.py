"""A unit's damage at each scale: what its roster marks there, or else what carries from the other scales."""

import collections
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from mechforge.convert.damage.cards import marks_on_card
from mechforge.convert.damage.elements import marks_on_element
from mechforge.convert.damage.mechs import mech_condition
from mechforge.convert.damage.tracks import tracks_condition
from mechforge.core.rounding import nearest
from mechforge.core.text import listed
from mechforge.units.built import BuiltDesign
from mechforge.units.card import Card
from mechforge.units.combat_element import CombatElement
from mechforge.units.counter import Counter
from mechforge.units.element import Element
from mechforge.units.force import SavedDamage, Unit
from mechforge.units.marks import ALL, CardMarks, Condition, ElementMarks, share
from mechforge.units.mech import Mech

FATAL_WOUNDS = 6
DAMAGED_COUNTER = Fraction(3, 4)
"""A counter that is worth less than this share of its points is damaged."""
HOUSE_RULE = "saved damage is carried between scales, and valued, by house rule"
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


def is_damaged(unit: Unit) -> bool:
    """Whether it has any saved damage at all, or is destroyed."""
    return unit.damage is not None or condition_of(unit) != WHOLE


def has_spent_ammunition(unit: Unit) -> bool:
    if not (unit.design and unit.damage):
        return False
    bins = (track.name for track in unit.design.tracks if track.holds == "shots")
    return bool(unit.damage.shots_left) or any(name in unit.damage.marked for name in bins)


def state_of(unit: Unit) -> str:
    """`destroyed`, `damaged`, or nothing for a unit that is whole."""
    if is_destroyed(unit):
        return "destroyed"
    return "damaged" if is_damaged(unit) else ""


def damage_notes(units: Iterable[Unit]) -> list[str]:
    """The note that damage rests on a house rule, and one that names the destroyed, if any are."""
    damaged = [unit for unit in units if is_damaged(unit)]
    notes = [HOUSE_RULE] if damaged else []
    if wrecks := collections.Counter(unit.name for unit in damaged if is_destroyed(unit)):
        names = (name if count == 1 else f"{name} x{count}" for name, count in wrecks.items())
        notes.append(f"destroyed in an earlier game: {listed(names)}")
    return notes


def damaged_value(value: int, unit: Unit) -> int:
    """What is left of a unit's Battle Value or Point Value. Only a destroyed unit is worth nothing."""
    worth = condition_of(unit).worth
    return max(min(1, value), nearest(value * worth)) if worth else 0


def damaged_points(points: float, units: Sequence[Unit]) -> float:
    """What is left of the BattleForce 2 points of these units' element, to the nearest half."""
    worth = Fraction(sum(condition_of(unit).worth for unit in units), len(units))
    if worth == 1:
        return points
    halves = max(1, nearest(2 * Fraction(points) * worth)) if worth else 0
    return halves / 2 if halves % 2 else halves // 2


def counter_with_damage(counter: Counter, units: Sequence[Unit], points: Sequence[float]) -> Counter:
    """A counter with the state of the units that make it. Each counts for its BattleForce 2 `points`."""
    conditions = [condition_of(unit) for unit in units]
    if counter.units:
        weights = [Fraction(each) for each in points]
        worth = sum(weight * each.worth for weight, each in zip(weights, conditions, strict=True))
        strength = Fraction(worth, sum(weights))
    else:
        strength = 1 - conditions[0].overall  # It was typed in, and has only its `percent_lost`.
    percent = max(1, nearest(100 * strength)) if strength else 0
    return replace(counter, strength=percent, damaged=strength < DAMAGED_COUNTER)


def combat_element_with_damage(element: CombatElement, units: Sequence[Unit]) -> CombatElement:
    """A Combat Element that has lost the share of its Armor that its cards have lost of their points."""
    if all(map(is_destroyed, units)):
        return replace(element, armor_lost=element.armor)
    if element.members:
        lost = share(sum(each.lost for each in element.members), sum(each.bulk for each in element.members))
    else:
        lost = condition_of(units[0]).overall
    return replace(element, armor_lost=min(nearest(element.armor * lost), element.armor - 1))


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
