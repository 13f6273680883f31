"""Whether one unit can attack another, and on what number."""

from typing import NamedTuple

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, off_facing
from mechforge.games.battleforce2.rules.command_lists import EVASIVE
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
from mechforge.units.hexmap import Hex

RANGE_MODIFIER = 2
"""For each band past pointblank."""
EVASION_MODIFIER = 2
INDIRECT_MODIFIER = 1
BRIDGE_LIMIT = 2
"""The heaviest weight class that a bridge bears."""
_BASE_BY_MP = (4, 4, 4, 5, 5, 6, 6, 7, 7, 7, 8)


class _Chances(dict[int, float]):
    def __missing__(self, number: int) -> float:
        self[number] = ODDS[min(12, max(3, number))]
        return self[number]


CHANCE = _Chances()
"""The chance to hit on a target number."""


def hits(roll: int, number: int) -> bool:
    """A 12 always hits, and a 2 always misses."""
    return roll == 12 or (roll != 2 and roll >= number)


def band_at(hexes: int) -> int:
    """Of a range up to LONG_RANGE."""
    return POINTBLANK if not hexes else MEDIUM if hexes <= MEDIUM_RANGE else LONG


def base_number_for_mp(mp: int) -> int:
    return _BASE_BY_MP[mp] if mp < 10 else 8


def base_number(unit: Unit, member: Member) -> int:
    """The base to-hit number against an element, with its jump and battle armor modifiers."""
    armored = member.kind == "battle armor"
    if member.shut_down or unit.hooked_up or (member.kind in AEROSPACE and unit.position != "air"):
        return int(armored)
    return base_number_for_mp(member.mp) + member.jumps + armored


def breaks_bridges(unit: Unit) -> bool:
    return unit.weight > BRIDGE_LIMIT and unit.kind not in INFANTRY and not unit.vtol


def in_water(ground: Ground, unit: Unit, at: Hex | None = None) -> bool:
    """In a bridge's hex, a unit that is too heavy for it is wading."""
    if at is None:
        if unit.where != "map" or unit.position == "air":
            return False
        at = unit.at
    return ground.kind[at] == "water" and not unit.vtol and (at not in ground.bridges or breaks_bridges(unit))


def terrain_modifier(ground: Ground, unit: Unit, at: Hex | None = None) -> int:
    """What its hex, or another, adds to attacks against a unit."""
    if unit.vtol or unit.position == "air" or (at is None and unit.where != "map"):
        return 0
    place = at or unit.at
    if at is None and unit.position == "roof" and place not in ground.smoke:
        return 0
    wet = ground.kind[place] == "water" and in_water(ground, unit, place)
    return ground.cover[place] + wet * ground.types["water"].to_hit


def own_modifier(field: Field, unit: Unit) -> int:
    """What a unit's commands and footing add to its attacks."""
    return unit.command_modifier + in_water(field.ground, unit)


class Line(NamedTuple):
    """What holds for all of one unit's shots at another. `modifier` has all but the range and the elements.

    The elements in `linked` take their range modifier from `linked_band`.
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
    """A submerged unit fights others that are, and ships and 'Mechs in its own hex."""
    if unit.position == other.position:
        return True
    above = other if unit.position == "submerged" else unit
    return unit.at == other.at and above.movement_type.motives <= {"mech", *AFLOAT}


def line_of_fire(field: Field, unit: Unit, target: Unit, terrain: bool = True) -> Line | None:
    """None if no element could attack, whatever its values and arc. Indirect fire also needs a spotter."""
    if unit.position == "air" and "sph" in unit.has:
        return None
    if "support" in (unit.where, target.where):
        if (unit.where, unit.end, unit.box) != (target.where, target.end, target.box):
            return None
        return Line(MEDIUM, _modifier(field, unit, target, False), 0, True, False)
    if target.where != "map" or (hexes := distance(unit.at, target.at)) > LONG_RANGE:
        return None
    if target.position == "inside":
        return None
    if "submerged" in (unit.position, target.position) and not _meet_under_water(unit, target):
        return None

    band = band_at(hexes)
    if unit.position != "air":
        if target.position == "air":
            band = max(band, MEDIUM)
        elif unit.kind == "dropship" and hexes == 1:
            band = POINTBLANK
    angle, direct = off_facing(unit.at, unit.facing, target.at), sees(field.ground, unit, target)
    line = Line(band, _modifier(field, unit, target, terrain), angle, direct, from_behind(unit.at, target))
    if direct and field.networks[unit.side] and (shared := shared_range(field, unit, target)):
        nearest = max(band_at(shared[0]), target.position == "air")
        return line._replace(linked=shared[1], linked_band=min(band, nearest))
    return line


def _modifier(field: Field, unit: Unit, target: Unit, terrain: bool) -> int:
    modifier = (
        unit.command_modifier
        + field.options.environment.darkness
        + EVASION_MODIFIER * (EVASIVE in target.active_commands)
    )
    if terrain:
        modifier += in_water(field.ground, unit) + terrain_modifier(field.ground, target)
    return modifier


def spotted(field: Field, line: Line, unit: Unit, spotter: Member) -> Line:
    """A line with the modifiers of indirect fire, and of the unit and element that spot for it."""
    return line._replace(
        modifier=line.modifier + INDIRECT_MODIFIER + own_modifier(field, unit) + spotter.modifier
    )
