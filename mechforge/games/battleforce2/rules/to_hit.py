"""Whether one unit can attack another, and on what number.

Rulebook: "Base To-Hit Number", "Modified To-Hit Number", "To-Hit Roll".
"""

from dataclasses import dataclass, replace

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, off_facing
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.ground import AFLOAT, Ground
from mechforge.games.battleforce2.rules.network import shared_range
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE, from_behind, sees
from mechforge.games.battleforce2.rules.unit import (
    AEROSPACE,
    INFANTRY,
    LONG,
    MEDIUM,
    POINTBLANK,
    Member,
    Unit,
)
from mechforge.units.command_lists import EVASIVE
from mechforge.units.hexmap import Hex

RANGE_MODIFIER = 2
"""The modifier for each range band past pointblank."""
EVASION_MODIFIER = 2
INDIRECT_MODIFIER = 1
WADING_MODIFIER = 1
"""For an attacker that stands in water."""
JUMPER_MODIFIER = 1
BATTLE_ARMOR_MODIFIER = 1
"""These two raise a target's base to-hit number."""
BRIDGE_LIMIT = 2
"""The heaviest weight class that a bridge bears."""
_BASE_BY_MP = (4, 4, 4, 5, 5, 6, 6, 7, 7, 7, 8)
"""The base to-hit number against a target with 0 MP, 1 MP, and so on up to 10 or more."""


class _Chances(dict[int, float]):
    """A cache of the chance to hit, by target number."""

    def __missing__(self, number: int) -> float:
        # A 2 always misses and a 12 always hits.
        self[number] = ODDS[min(12, max(3, number))]
        return self[number]


CHANCE = _Chances()
"""The chance to hit on a target number."""


def hits(roll: int, number: int) -> bool:
    """Whether a 2D6 roll hits. A 12 always does, and a 2 never does."""
    return roll == 12 or (roll != 2 and roll >= number)


def band_at(hexes: int) -> int:
    """The range band at a distance of up to LONG_RANGE."""
    if hexes == 0:
        return POINTBLANK
    return MEDIUM if hexes <= MEDIUM_RANGE else LONG


def base_number_for_mp(mp: int) -> int:
    return _BASE_BY_MP[mp] if mp < len(_BASE_BY_MP) else _BASE_BY_MP[-1]


def base_number(unit: Unit, member: Member) -> int:
    """The base to-hit number against an element, with +1 if it jumps and +1 for battle armor.

    An immobile element has a base of 0: one that is shut down, hooked up to coolant, or a grounded craft.
    """
    number = BATTLE_ARMOR_MODIFIER if member.kind == "battle armor" else 0
    if member.shut_down or unit.hooked_up or (member.kind in AEROSPACE and unit.position != "air"):
        return number
    if member.jumps:
        number += JUMPER_MODIFIER
    return number + base_number_for_mp(member.mp)


def breaks_bridges(unit: Unit) -> bool:
    """Whether a unit is too heavy for a bridge."""
    return unit.weight > BRIDGE_LIMIT and unit.kind not in INFANTRY and not unit.vtol


def in_water(ground: Ground, unit: Unit, at: Hex | None = None) -> bool:
    """Whether a unit is in water, where it is or in another hex.

    In a bridge's hex, a unit that is too heavy for the bridge is wading.
    """
    if at is None:
        if unit.where != "map" or unit.position == "air":
            return False
        at = unit.at
    return ground.kind[at] == "water" and not unit.vtol and (at not in ground.bridges or breaks_bridges(unit))


def terrain_modifier(ground: Ground, unit: Unit, at: Hex | None = None) -> int:
    """What terrain adds to attacks against a unit, where it is or in another hex."""
    if unit.vtol or unit.position == "air":
        return 0
    if at is None:
        at = unit.at
        if unit.where != "map" or (unit.position == "roof" and at not in ground.smoke):
            return 0
    if ground.kind[at] == "water" and in_water(ground, unit, at):
        return ground.cover[at] + ground.types["water"].to_hit
    return ground.cover[at]


def own_modifier(field: Field, unit: Unit) -> int:
    """What a unit's commands add to its attacks, with +1 if it stands in water."""
    return unit.command_modifier + (WADING_MODIFIER if in_water(field.ground, unit) else 0)


@dataclass(slots=True)
class Line:
    """A line of fire: what is the same for all of one unit's shots at another.

    `modifier` has every to-hit modifier but those for range and for single elements. `angle` is how many
    degrees the target is off the attacker's facing. `direct` is whether there is a line of sight, and `rear`
    whether the shots strike from behind. The elements in `linked` are in a C3 network, and take their range
    modifier from `linked_band`.
    """

    band: int
    modifier: int
    angle: float
    direct: bool
    rear: bool
    linked: tuple[int, ...] = ()
    linked_band: int = LONG

    def number_for(self, member: Member) -> int:
        """An attacker's target number, less the target's base number."""
        band = self.linked_band if member.number in self.linked else self.band
        return self.modifier + RANGE_MODIFIER * band + member.skill + member.heat + member.arm_hits


def _meet_under_water(unit: Unit, other: Unit) -> bool:
    """Whether two units can fight when one is submerged.

    It fights other submerged units, and ships and 'Mechs in its own hex.
    """
    if unit.position == other.position:
        return True
    above = other if unit.position == "submerged" else unit
    return unit.at == other.at and above.movement_type.motives <= {"mech", *AFLOAT}


def within_reach(unit: Unit, target: Unit) -> bool:
    """Whether there is a line of fire from one unit to another, with or without a line of sight."""
    if unit.position == "air" and "sph" in unit.has:
        return False
    if unit.where == "support" or target.where == "support":
        # On the support map, units fight only within one box.
        return (unit.where, unit.end, unit.box) == (target.where, target.end, target.box)
    if target.where != "map" or target.position == "inside" or distance(unit.at, target.at) > LONG_RANGE:
        return False
    return "submerged" not in (unit.position, target.position) or _meet_under_water(unit, target)


def line_of_fire(field: Field, unit: Unit, target: Unit, terrain: bool = True) -> Line | None:
    """The line of fire from one unit to another, or None if no element could ever attack along it.

    Each element still needs a Damage Value and an arc, and a line that is not `direct` needs a spotter.
    `terrain` is whether the terrain modifiers count.
    """
    if not within_reach(unit, target):
        return None
    if unit.where == "support":
        # Fights on the support map are always at medium range.
        return Line(MEDIUM, _modifier(field, unit, target, terrain=False), angle=0, direct=True, rear=False)

    hexes = distance(unit.at, target.at)
    band = band_at(hexes)
    if unit.position != "air":
        if target.position == "air":
            band = max(band, MEDIUM)
        elif unit.kind == "dropship" and hexes == 1:
            band = POINTBLANK
    line = Line(
        band=band,
        modifier=_modifier(field, unit, target, terrain),
        angle=off_facing(unit.at, unit.facing, target.at),
        direct=sees(field.ground, unit, target),
        rear=from_behind(unit.at, target),
    )
    if line.direct and field.networks[unit.side]:
        return _with_c3(field, unit, target, line)
    return line


def _with_c3(field: Field, unit: Unit, target: Unit, line: Line) -> Line:
    """A line with the range that the unit's C3 network gives it, if it is in one."""
    shared = shared_range(field, unit, target)
    if shared is None:
        return line
    hexes, elements = shared
    nearest_band = band_at(hexes)
    if target.airborne:
        nearest_band = max(nearest_band, MEDIUM)
    return replace(line, linked=elements, linked_band=min(line.band, nearest_band))


def _modifier(field: Field, unit: Unit, target: Unit, terrain: bool) -> int:
    """The modifiers for commands, darkness and terrain."""
    modifier = unit.command_modifier + field.options.environment.darkness
    if EVASIVE in target.active_commands:
        modifier += EVASION_MODIFIER
    if terrain:
        modifier += terrain_modifier(field.ground, target)
        if in_water(field.ground, unit):
            modifier += WADING_MODIFIER
    return modifier


def spotted(field: Field, line: Line, unit: Unit, spotter: Member) -> Line:
    """A line with the modifiers of indirect fire, and of the unit and element that spot for it."""
    return replace(
        line, modifier=line.modifier + INDIRECT_MODIFIER + own_modifier(field, unit) + spotter.modifier
    )
