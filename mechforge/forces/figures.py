"""One unit's own figures: those typed in, or else its design's, worked out once however often it serves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from mechforge.convert.battleforce2_units import points_at, skill_modifier, tech_code
from mechforge.core.text import counted
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import FieldedElement
from mechforge.units.built import BuiltDesign
from mechforge.units.card import Card
from mechforge.units.element import Element
from mechforge.units.force import Unit

_remembered = lru_cache(maxsize=2048)


@_remembered
def _card(design: BuiltDesign, ruleset: Ruleset) -> Card:
    return kind_of(design).card(design, ruleset, UNRECORDED)


@_remembered
def _element(design: BuiltDesign, ruleset: Ruleset) -> Element:
    """The element of one design and no more, even if several of its kind usually make one together."""
    kind = kind_of(design)
    if kind.grouping:
        return kind.grouping.element([design], ruleset, UNRECORDED)
    return kind.element(design, ruleset, UNRECORDED)


@_remembered
def _battle_value(design: BuiltDesign) -> int:
    return kind_of(design).battle_value(design, UNRECORDED)


@_remembered
def _cost(design: BuiltDesign) -> int:
    cost = kind_of(design).cost
    return cost(design, UNRECORDED) if cost else 0


def forget_figures_beyond(designs: int) -> None:
    """Start afresh if more designs than this are remembered. An editor makes a new one at every change."""
    figures = (_card, _element, _battle_value, _cost)
    if any(figure.cache_info().currsize > designs for figure in figures):
        for figure in figures:
            figure.cache_clear()


def card_of(unit: Unit, ruleset: Ruleset) -> Card | None:
    card = unit.card or (_card(unit.design, ruleset) if unit.design else None)
    if card is None:
        return None
    role = unit.entry.get("role") or card.role
    return card if (card.name, card.role) == (unit.name, role) else replace(card, name=unit.name, role=role)


def element_of(unit: Unit, ruleset: Ruleset) -> Element | None:
    return unit.element or (_element(unit.design, ruleset) if unit.design else None)


def fielded_element(unit: Unit, ruleset: Ruleset, clan: bool) -> FieldedElement | None:
    """A typed-in element has no design to give it a tech code, so it takes its force's."""
    if (element := element_of(unit, ruleset)) is None:
        return None
    modifier = skill_modifier(unit.pilot.gunnery)
    assumed = ("C1" if "omni" in element.specials else "C2") if clan else "IS"
    tech = tech_code(unit.design) if unit.design else assumed
    points = points_at(element.points, modifier, ruleset)
    return FieldedElement(unit.name, element, modifier, points, unit.pilot.name, tech, unit.legal)


def base_battle_value(unit: Unit) -> int | None:
    """Its official Battle Value if it has taken one, or else its design's."""
    if unit.official and unit.official.battle_value:
        return unit.official.battle_value
    return _battle_value(unit.design) if unit.design else None


def cost_of(unit: Unit) -> int:
    """In C-bills. It is 0 without a design, or for a kind that we do not price."""
    return _cost(unit.design) if unit.design else 0


def cost_in_words(units: Sequence[Unit]) -> str:
    """What some units cost together, and how many of them have no price."""
    costs = [cost_of(unit) for unit in units]
    words = f"{sum(costs):,} C-bills"
    if 0 in costs:
        words += f", not counting {counted(costs.count(0), 'unit')} with no price"
    return words


def card_working(unit: Unit, ruleset: Ruleset) -> Working:
    work = Working()
    card = unit.card or (kind_of(unit.design).card(unit.design, ruleset, work) if unit.design else None)
    if card and (skill := unit.pilot.alpha_strike_skill) != 4:
        work.section("Skill")
        step = card.pv_at(3 if skill < 4 else 5) - card.pv
        work(f"PV at Skill {skill}", card.pv_at(skill), "{}, and {} for each step from 4", card.pv, step)
    return work
