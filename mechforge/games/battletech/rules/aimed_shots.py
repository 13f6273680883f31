"""Shots that are aimed at one location of their target. Rulebook: Aimed Shots."""

from mechforge.core.location import HD, LEGS, Location
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.to_hit import Aim, Terms
from mechforge.games.battletech.rules.unit import Unit

AT_THE_HEAD = 3
"""The modifier for aiming at the head. It takes the place of any bonus against an immobile target."""
BY_COMPUTER = 4
"""Aiming with a targeting computer is +3 in place of its -1, which the weapon's own figures include."""
AIMED_ROLLS = range(6, 9)


def can_be_aimed_at(target: Unit) -> bool:
    """Whether a 'Mech is still enough to be aimed at without a targeting computer."""
    return target.is_immobile_target if target.edition.weapons.aims_at_any_immobile else target.shutdown


def computer_can_aim(unit: Unit) -> bool:
    """Whether a 'Mech has a working targeting computer that can aim at a location."""
    return unit.edition.weapons.computer_aims and "computer" in unit.condition.working


def aiming_terms(
    unit: Unit, weapon: Weapon, mode: Mode, target: Unit, aim: Aim, location: Location
) -> Terms | str:
    """What aiming at a location adds to a shot's target number, or why it cannot be done."""
    traits = weapon.part.traits
    if mode.rack or mode.artillery or "missile" in traits:
        return "missiles, artillery, clusters and bursts of several shots cannot be aimed"
    if location not in target.structure or (aim.covered and location in LEGS):
        return "that location cannot be seen"
    if can_be_aimed_at(target):
        at_the_head = AT_THE_HEAD - unit.edition.weapons.immobile_modifier
        return (("aimed at the head", at_the_head if location == HD else 0),)
    if not computer_can_aim(unit) or "direct-fire" not in traits:
        return "the target is not still enough to be aimed at"
    if "pulse" in traits or location == HD:
        return "a targeting computer cannot aim a pulse laser, nor aim at the head"
    return (("aimed by computer", BY_COMPUTER),)


def aimed_rolls(unit: Unit, location: Location) -> range:
    """The rolls on which a hit that was aimed at that location lands there."""
    return unit.edition.weapons.head_aim_rolls if location == HD else AIMED_ROLLS


def lands_as_aimed(table: Table, unit: Unit, location: Location) -> bool:
    """Roll whether an aimed hit lands where it was aimed."""
    return table.roll() in aimed_rolls(unit, location)
