"""Line of sight, firing arcs, attack direction and the reach of ECM."""

from mechforge.engine.hexes import distance, line, off_facing
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.ground import WOODS, Ground
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, INFANTRY, VEHICLES, Member, Unit
from mechforge.units.hexmap import Hex

MEDIUM_RANGE, LONG_RANGE = 4, 8
ARCS = {"mech": 150, "fighter": 60, "dropship": 60, **dict.fromkeys(VEHICLES, 90)}
"""Degrees to each side of straight ahead. The others fire all round. The aerospace arc is a house value."""
REAR_ANGLE = 150
LEFT, RIGHT = 1, 2


def height(ground: Ground, unit: Unit, at: Hex | None = None) -> int:
    """The level from which a unit sees and is seen, where it is or in another hex."""
    if at is None:
        at = unit.at
        if unit.position in ("roof", "inside"):
            return ground.level[at] + 1
    return ground.level[at] + (unit.vtol and ground.kind[at] in WOODS)


def sees(ground: Ground, unit: Unit, other: Unit) -> bool:
    """Only terrain higher than both ends blocks sight, and none does for aircraft or a VTOL flying high."""
    if unit.position in ("air", "high") or other.position in ("air", "high"):
        return True
    return ground.clear_between(unit.at, other.at, max(height(ground, unit), height(ground, other)))


def sees_hex(ground: Ground, unit: Unit, at: Hex) -> bool:
    if unit.position in ("air", "high"):
        return True
    return ground.clear_between(unit.at, at, max(height(ground, unit), ground.level[at]))


def available_attack(member: Member, angle: float, used: int) -> int:
    """The attack that an element would spend on a target that far off its facing, or 0 if it has none.

    A spheroid DropShip has one attack to each side, and an aerodyne two ahead.
    """
    if member.kind != "dropship":
        return 0 if used or abs(angle) > ARCS.get(member.kind, 180) else BOTH_ATTACKS
    if "sph" in member.has:
        covering = (LEFT | RIGHT) if angle in (0, 180) else RIGHT if angle > 0 else LEFT
    else:
        covering = (LEFT | RIGHT) * (abs(angle) <= ARCS["dropship"])
    free = covering & ~used
    return free & -free


def from_behind(at: Hex, target: Unit) -> bool:
    """Whether a shot crosses the target's rear hexside. At a corner the target picks the front."""
    return abs(off_facing(target.at, target.facing, at)) > REAR_ANGLE


def has_a_rear(member: Member) -> bool:
    return member.kind == "mech" or member.kind in VEHICLES


def is_infantry(unit: Unit) -> bool:
    return all(member.kind in INFANTRY for member in unit.alive)


def jammed(field: Field, side: int, start: Hex, end: Hex) -> bool:
    """Whether an enemy's ECM is in or beside either hex, or any on the line between them."""
    jammers = [unit.at for unit in field.on_map(1 - side) if "ecm" in unit.has]
    if not jammers:
        return False
    hexes = (start, end, *(at for step in line(start, end) for at in step))
    return any(distance(jammer, at) <= 1 for jammer in jammers for at in hexes)
