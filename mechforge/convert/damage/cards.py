"""Damage on an Alpha Strike card."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from mechforge.core.rounding import divide_up, nearest
from mechforge.units.card import MOVE_LOST_TO_MP_HIT, Card, halved, slowed
from mechforge.units.marks import ALL, CARD_CRITICALS, CardCritical, CardMarks, Condition, MotiveHit, share

BOXES_OF_A_CRITICAL = 4
BOXES_OF_A_MOTIVE_HIT = 2
TO_HIT_OF_FIRE_CONTROL = 2
FATAL_ENGINE_HITS = 2

_INFANTRY = ("BA", "CI")
_VEHICLES = ("CV", "SV")
_WITH_MP_HITS = ("BM", "IM", "PM")
_WITH_HEAT = ("BM", "IM", "AF")


def takes_motive_hits(card: Card) -> bool:
    return card.type in _VEHICLES and card.mode != "a"


def criticals_of(card: Card) -> tuple[CardCritical, ...]:
    """The critical hits that can be marked on this type of card."""
    if card.type in _INFANTRY:
        return ()
    if card.type == "PM":
        return ("fire control", "mp", "weapon")
    if card.type in _WITH_MP_HITS:
        return CARD_CRITICALS
    return ("engine", "fire control", "weapon")


def has_heat_scale(card: Card) -> bool:
    return card.type in _WITH_HEAT


def marks_that_fit(card: Card, marks: CardMarks) -> CardMarks:
    """The marks, without any hits or heat for which this type of card has no place."""
    return replace(
        marks,
        criticals=tuple(hit for hit in marks.criticals if hit in criticals_of(card)),
        motive=marks.motive if takes_motive_hits(card) else (),
        heat=marks.heat if has_heat_scale(card) else 0,
    )


def is_fatal(card: Card, marks: CardMarks) -> bool:
    """Whether these marks destroy the unit."""
    engine_is_gone = marks.criticals.count("engine") >= FATAL_ENGINE_HITS
    return marks.destroyed or marks.structure >= card.structure or engine_is_gone


def card_condition(card: Card, marks: CardMarks) -> Condition:
    """The condition of a unit whose card has these marks."""
    move_left = _move_after(card, marks.criticals.count("mp"), marks.motive)
    return replace(
        Condition.of_boxes((marks.armor, marks.structure), (card.armor, card.structure)),
        movement=share(card.ground_move - move_left, card.ground_move),
        firepower=share(marks.criticals.count("weapon"), _best_damage(card)),
        to_hit=TO_HIT_OF_FIRE_CONTROL * marks.criticals.count("fire control"),
        engine_hits=marks.criticals.count("engine"),
        heat=marks.heat,
        destroyed=is_fatal(card, marks),
    )


def marks_on_card(card: Card, condition: Condition) -> CardMarks:
    """The marks that show a unit's condition on its card."""
    armor, structure = condition.boxes_lost(card.armor, card.structure)
    if condition.destroyed:
        return CardMarks(armor, structure, destroyed=True)
    hits: dict[CardCritical, int] = {
        "engine": min(condition.engine_hits, FATAL_ENGINE_HITS - 1),
        "fire control": divide_up(condition.to_hit, TO_HIT_OF_FIRE_CONTROL),
        "mp": _mp_hits(card, condition.movement),
        "weapon": nearest(_best_damage(card) * condition.firepower),
    }
    criticals = [hit for hit in criticals_of(card) for _ in range(min(hits[hit], BOXES_OF_A_CRITICAL))]
    motive = _motive_hits(card, condition.movement) if takes_motive_hits(card) else ()
    heat = condition.heat if has_heat_scale(card) else 0
    return CardMarks(armor, structure, tuple(criticals), motive, heat)


def _best_damage(card: Card) -> int:
    """How many Weapon hits leave the card with no damage at any range."""
    return max(1, *(value.points for value in card.damage))


def _move_after(card: Card, mp_hits: int, motive: Sequence[MotiveHit]) -> int:
    move = halved(card.ground_move, MOVE_LOST_TO_MP_HIT, mp_hits)
    for hit in motive:
        move = slowed(move, hit, MOVE_LOST_TO_MP_HIT)
    return move


def _misfit(card: Card, move_left: int, lost: Fraction) -> tuple[bool, Fraction]:
    """How poorly a Move shows the share that is `lost`. To stop a unit that can still move is worst."""
    stopped_wrongly = move_left == 0 and lost < ALL
    return stopped_wrongly, abs(card.ground_move * (1 - lost) - move_left)


def _mp_hits(card: Card, lost: Fraction) -> int:
    """The fewest MP hits that leave the card nearest to the Move that the unit has left."""
    choices = range(BOXES_OF_A_CRITICAL + 1)
    return min(choices, key=lambda hits: _misfit(card, _move_after(card, hits, ()), lost))


def _motive_hits(card: Card, lost: Fraction) -> tuple[MotiveHit, ...]:
    """The same for a vehicle's motive hits."""
    if lost == ALL:
        return ("stopped",)
    slowing: list[MotiveHit] = ["slowed"]
    halving: list[MotiveHit] = ["halved"]
    counts = product(range(BOXES_OF_A_MOTIVE_HIT + 1), repeat=2)
    choices = [tuple(slowing * slows + halving * halves) for halves, slows in counts]
    choices.sort(key=len)
    return min(choices, key=lambda hits: _misfit(card, _move_after(card, 0, hits), lost))
