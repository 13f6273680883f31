"""Line of sight, firing arcs, attack direction and the reach of ECM (electronic countermeasures).

Rulebook: "Line of Sight", "Firing Arcs", "Attack Direction".
"""

from mechforge.engine.hexes import distance, line, off_facing
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.ground import WOODS, Ground
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, INFANTRY, VEHICLES, Member, Unit
from mechforge.units.hexmap import Hex

MEDIUM_RANGE = 4
LONG_RANGE = 8
"""The ranges are in hexes. Pointblank range is the same hex."""
ARCS = {"mech": 150, "fighter": 60, "dropship": 60, **dict.fromkeys(VEHICLES, 90)}
"""Firing arcs, in degrees to each side of straight ahead. The aerospace arc is a house value."""
ALL_ROUND = 180
"""The arc of every other kind of element."""
REAR_ANGLE = 150
"""A shot from further than this off the target's facing crosses its rear hexside."""
LEFT = 1
RIGHT = 2
"""A DropShip's two attacks, as the bits of `Member.attacks_used`."""


def height(ground: Ground, unit: Unit, at: Hex | None = None) -> int:
    """The level from which a unit sees and is seen, where it is or in another hex."""
    if at is None:
        at = unit.at
        if unit.position in ("roof", "inside"):
            return ground.level[at] + 1
    if unit.vtol and ground.kind[at] in WOODS:
        return ground.level[at] + 1  # It flies above the trees.
    return ground.level[at]


def sees(ground: Ground, unit: Unit, other: Unit) -> bool:
    """Whether two units have a line of sight.

    Only terrain higher than both ends blocks it, and none does for aircraft or for a VTOL flying high.
    """
    if unit.position in ("air", "high") or other.position in ("air", "high"):
        return True
    return ground.clear_between(unit.at, other.at, max(height(ground, unit), height(ground, other)))


def sees_hex(ground: Ground, unit: Unit, at: Hex) -> bool:
    """Whether a unit has a line of sight to the ground in a hex."""
    if unit.position in ("air", "high"):
        return True
    return ground.clear_between(unit.at, at, max(height(ground, unit), ground.level[at]))


def available_attack(member: Member, angle: float, used: int) -> int:
    """The attack that an element would spend on a target `angle` degrees off its facing, or 0 if it has none.

    The result and `used` are bits, as in `Member.attacks_used`. A spheroid DropShip has one attack to each
    side, and an aerodyne has two ahead.
    """
    if member.kind != "dropship":
        in_arc = abs(angle) <= ARCS.get(member.kind, ALL_ROUND)
        return BOTH_ATTACKS if in_arc and not used else 0
    if "sph" not in member.has:
        in_arc_attacks = [LEFT, RIGHT] if abs(angle) <= ARCS["dropship"] else []
    elif angle in (0, 180):
        in_arc_attacks = [LEFT, RIGHT]
    else:
        in_arc_attacks = [RIGHT] if angle > 0 else [LEFT]
    return next((attack for attack in in_arc_attacks if not attack & used), 0)


def from_behind(at: Hex, target: Unit) -> bool:
    """Whether a shot crosses the target's rear hexside. At a corner the target picks the front."""
    return abs(off_facing(target.at, target.facing, at)) > REAR_ANGLE


def has_a_rear(member: Member) -> bool:
    """Whether an element takes extra damage from behind."""
    return member.kind == "mech" or member.kind in VEHICLES


def is_infantry(unit: Unit) -> bool:
    """Whether all that is left of a unit is infantry or battle armor."""
    return all(member.kind in INFANTRY for member in unit.alive)


def jammed(field: Field, side: int, start: Hex, end: Hex) -> bool:
    """Whether an enemy's ECM is in or beside either hex, or any on the line between them."""
    jammers = [unit.at for unit in field.on_map(1 - side) if "ecm" in unit.has]
    if not jammers:
        return False
    hexes = (start, end, *(at for step in line(start, end) for at in step))
    return any(distance(jammer, at) <= 1 for jammer in jammers for at in hexes)
