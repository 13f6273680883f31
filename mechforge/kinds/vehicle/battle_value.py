"""A vehicle's Battle Value 2, for a crew with Gunnery 4 and Driving 5.

Unlike a 'Mech's, it has no gyro, no engine factor, no penalty for what explodes and no heat budget.
"""

from decimal import Decimal

from mechforge.convert.battle_value_sums import (
    DEFENSIVE_AMMUNITION,
    Facing,
    ammunition_value,
    items_value,
    listed_value,
    movement_modifier,
    rate_weapons,
    speed_factor,
    weapons_in_full,
)
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.gear import is_mech_gear
from mechforge.kinds.vehicle.vehicle import MODULAR_ARMOR_POINTS, Vehicle, VehicleMount
from mechforge.rulesets.equipment import BLUE_SHIELD

_MAST_MOUNT_BONUS = 10


def battle_value(vehicle: Vehicle, work: Working = UNRECORDED) -> int:
    """A vehicle's Battle Value 2: its defensive rating plus its offensive rating."""
    total = _defensive_rating(vehicle, work) + _offensive_rating(vehicle, work)
    work.section("Battle Value 2")
    work("Defense + offense", total)
    if vehicle.has("drone-operating-system"):
        total = work("Drone", total * Decimal("0.95"), "x 0.95")
    return work("Battle Value", nearest(total), "rounded")


def item_value(mount: VehicleMount) -> Decimal:
    """An item's own Battle Value. A 'Mech's hatchet or the like has none on a vehicle."""
    if isinstance(mount.item.bv, str) and is_mech_gear(mount.item):
        return Decimal(0)
    return listed_value(mount)


def best_flank_mp(vehicle: Vehicle) -> int:
    """Flank MP with any booster at work. Modular armor does not lower it here."""
    cruise_mp = vehicle.unhindered_mp
    return 2 * cruise_mp if vehicle.has("booster") else divide_up(3 * cruise_mp, 2)


def _of_class(vehicle: Vehicle, bv_class: str) -> list[VehicleMount]:
    return [mount for mount in vehicle.mounts if mount.item.bv_class == bv_class]


def _defensive_rating(vehicle: Vehicle, work: Working) -> Decimal:
    """Armor, structure and defensive equipment, times factors for its type and its movement."""
    work.section("Defensive rating")
    blue_shield_bonus = Decimal("0.2") if vehicle.has(BLUE_SHIELD) else Decimal(0)
    armor = _weighted_armor(vehicle, blue_shield_bonus)
    total = work("Armor", armor * Decimal("2.5"), "{} points, weighted by type, x 2.5", armor)
    per_point = Decimal("1.5") * (1 + blue_shield_bonus)
    structure = vehicle.total_structure
    total += work("Structure", structure * per_point, "{} points x {}", structure, per_point)
    total += items_value(_of_class(vehicle, "defensive"), work, item_value)
    total += ammunition_value(vehicle.all("ams"), vehicle.all("ammunition"), work, item_value)
    if vehicle.has("mast-mount"):
        for mount in vehicle.mounts_in(Location.ROTOR):
            if mount.item.flags.keys() & {"ecm", "probe"}:
                total += work(mount.label, _MAST_MOUNT_BONUS, "for being on a mast mount")

    motive = vehicle.frame.motive
    bonus = sum(Decimal(mount.item.flags["type-bonus"]) for mount in vehicle.all("type-bonus"))
    how = "{} for {} movement + {} for its chassis"
    type_factor = work(
        "Type factor", motive.bv_factor + bonus, how, motive.bv_factor, motive.adjective, bonus
    )
    modifier = _target_modifier(vehicle)
    factor = Decimal(10 + modifier) / 10
    how = "{} x {} x {} for a target modifier of +{}"
    return work("Defensive rating", total * type_factor * factor, how, total, type_factor, factor, modifier)


def _weighted_armor(vehicle: Vehicle, blue_shield_bonus: Decimal) -> Decimal:
    """The armor points, each multiplied by the factor of its kind of armor."""
    points = dict(vehicle.armor)
    for mount in vehicle.all("modular-armor"):
        points[mount.location] = points.get(mount.location, 0) + MODULAR_ARMOR_POINTS
    total = Decimal(0)
    for location, here in points.items():
        total += here * (vehicle.frame.armor_type_of(location).bv_factor + blue_shield_bonus)
    return total


def _target_modifier(vehicle: Vehicle) -> int:
    """The highest to-hit modifier that the vehicle can give an attacker, by moving and by stealth."""
    flank_mp = best_flank_mp(vehicle)
    if not flank_mp:
        return 0
    modifier = movement_modifier(flank_mp)
    if vehicle.frame.motive.flies:
        modifier += 1
    if vehicle.jump_mp:
        modifier = max(modifier, movement_modifier(vehicle.jump_mp) + 1)
    if vehicle.frame.stealth_armor:
        modifier += 2
    return modifier


def _facing(mount: VehicleMount) -> Facing:
    if mount.location == Location.FRONT:
        return "front"
    return "rear" if mount.location == Location.REAR else "any"


def _offensive_rating(vehicle: Vehicle, work: Working) -> Decimal:
    """Weapons, ammunition, offensive equipment and half its tonnage, times a factor for speed."""
    work.section("Offensive rating")
    weapons = _of_class(vehicle, "weapon")
    total = weapons_in_full(rate_weapons(vehicle, weapons, _facing, item_value), work)
    attacking = [mount for mount in weapons if mount.item.ammo not in DEFENSIVE_AMMUNITION]
    total += ammunition_value(attacking, vehicle.all("ammunition"), work, item_value)
    total += items_value(_of_class(vehicle, "offensive"), work, item_value)
    total += work("Mass", Decimal(vehicle.tons) / 2, "{} tons / 2", vehicle.tons)
    # A trailer is towed, so it counts as having 1 MP.
    speed = max(1, best_flank_mp(vehicle) + divide_up(vehicle.jump_mp, 2))
    factor = speed_factor(speed)
    return work("Offensive rating", total * factor, "{} x {} for a speed of {}", total, factor, speed)
