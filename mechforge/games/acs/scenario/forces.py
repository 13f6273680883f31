"""A roster as an army of the Abstract Combat System: its Elements, their points, and the sizes it takes."""

from dataclasses import replace

from mechforge.convert.acs import stock_element
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.rounding import divide_up
from mechforge.forces.figures import card_of
from mechforge.forces.scaled import Scaled
from mechforge.games.acs.rules.force import DROPSHIPS, FIGHTERS, GROUND, Force, arm_of
from mechforge.games.acs.rules.tables import Tables
from mechforge.playtest.contest import Entrant, Lineup
from mechforge.playtest.staging import Side, SideLimits
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.combat_element import CombatElement
from mechforge.units.force import Roster, Unit

LIMITS = SideLimits(
    most=300,
    pieces="Combat Elements",
    needs="Combat Element of ground troops",
    if_empty="give it legal designs, typed-in cards or a typed-in `combat_element`",
    if_too_large="play-test a part of it",
)
FEWEST_SUITED = 30
"""The fewest units a side for which `--game all` plays it: two Trinaries, or most of a battalion."""
SUITED_SIZE = f"{FEWEST_SUITED} or more units a side"
_FLYING = {"a", "p", "k"}
"""The movement codes on the cards of aerospace units."""


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    """A ground unit's Point Value. It is None for any other unit."""
    if unit.combat_element:
        return unit.combat_element.pv if arm_of(unit.combat_element) == GROUND else None
    card = card_of(unit, ruleset)
    if card is None or card.moves.keys() & _FLYING:
        return None
    return card.pv_at(unit.pilot.alpha_strike_skill)


def suits(a: Roster, b: Roster) -> bool:
    """Whether both forces are large enough, or both have a typed-in Combat Element."""
    if min(_size(a), _size(b)) >= FEWEST_SUITED:
        return True
    return all(any(unit.combat_element for unit in roster.units) for roster in (a, b))


def _size(roster: Roster) -> int:
    """A force's single units, with all that its typed-in Combat Elements stand for."""
    in_elements = sum(unit.combat_element.cards for unit in roster.units if unit.combat_element)
    return in_elements + sum(bool(unit.design or unit.card) for unit in roster.units)


def force_faults(side: Side, elements: tuple[CombatElement, ...]) -> list[Diagnostic]:
    ground_troops = sum(arm_of(element) == GROUND for element in elements)
    return LIMITS.empty(side, ground_troops) or LIMITS.too_large(side, len(elements))


def force_of(side: Side, elements: tuple[CombatElement, ...], tables: Tables, ruleset: Ruleset) -> Force:
    """A side's Elements as the rules know them. An army with no DropShips is lent some."""
    roster = side.roster
    without_notes = tuple(replace(element, notes=()) for element in elements)
    force = Force(roster.name, side.letter, without_notes, roster.organisation)
    if any(arm_of(element) == DROPSHIPS for element in elements):
        return force
    per_regiment = tables.organisations[roster.organisation].elements
    return replace(force, lent=_transports(elements, per_regiment, ruleset))


def _transports(
    elements: tuple[CombatElement, ...], per_regiment: int, ruleset: Ruleset
) -> tuple[CombatElement, ...]:
    """Unarmed DropShips, a squadron to a regiment. They are worth no points."""
    carried = sum(arm_of(element) in (GROUND, FIGHTERS) for element in elements)
    armed = stock_element("DropShip squadron", ruleset)
    unarmed = replace(armed, type="DS", short=0, medium=0, long=0, artillery=0, pv=0, specials=(), notes=())
    squadrons = divide_up(carried, per_regiment)
    return tuple(replace(unarmed, name=f"Transport squadron {number + 1}") for number in range(squadrons))


def lineup_of(force: Force, scaled: Scaled[CombatElement]) -> Lineup:
    """In an army of several commands, an Element's name begins with its command's."""
    several_commands = len({element.command for element in force.elements}) > 1
    entrants = []
    for number, element in enumerate(force.elements, 1):
        name = element.name
        if several_commands and element.command != force.name:
            name = f"{element.command} / {name}"
        entrants.append(Entrant(f"{force.letter}{number}", name, element.pv))
    left_out = tuple(unit.name for unit in scaled.left_out)
    return Lineup(force.name, tuple(entrants), left_out, tuple(part.units for part in scaled.parts))
