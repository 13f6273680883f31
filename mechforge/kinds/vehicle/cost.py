"""A vehicle's price in C-bills, as the Master Unit List gives it: with ammunition, and without quirks."""

from decimal import Decimal

from mechforge.construction.sizes import unknown_formula
from mechforge.convert.cost import CLAN_CASE_COST, engine_cost, item_cost
from mechforge.core.rounding import half_ton_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.vehicle.gear import is_mech_gear
from mechforge.kinds.vehicle.mass import amplified_kg, lift_gear_name, tenth_of
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount

# The items that are no weapons, but count toward the price of the turret that holds them.
_PRICED_AS_TURRET_WEAPONS = frozenset({"ams", "tag", "capacitor", "b-pod", "is-m-pod"})


def cost(vehicle: Vehicle, work: Working = UNRECORDED) -> int:
    """A vehicle's price: the sum of its parts, times a factor for its weight and type."""
    work.section("Cost")
    total = _chassis(vehicle, work) + _items(vehicle, work)
    factor = 1 + vehicle.tons / vehicle.frame.motive.cost_divisor
    if vehicle.omni:
        factor *= Decimal("1.25")
    for chassis_factor in {mount.item.flags["cost-factor"] for mount in vehicle.all("cost-factor")}:
        factor *= Decimal(chassis_factor)
    return work("Cost", nearest(total * factor), "{} x {} for its weight and type", total, factor)


def _chassis(vehicle: Vehicle, work: Working) -> Decimal:
    """The price of everything but the mounted items."""
    frame = vehicle.frame
    masses = vehicle.masses_kg

    def by_weight(part: str, mass_kg: int, per_ton: int) -> Decimal:
        if not mass_kg:
            return Decimal(0)
        tons = Decimal(mass_kg) / 1000
        return work(part, tons * per_ton, "{} tons x {}", tons, per_ton)

    total = by_weight("Structure", masses["structure"], 10_000)
    total += by_weight("Controls", masses["controls"], 10_000)
    if frame.engine:
        total += engine_cost(frame.engine, frame.rating, frame.tons, work)
    lift_gear = lift_gear_name(frame)
    total += by_weight(lift_gear.capitalize(), masses.get(lift_gear, 0), frame.motive.lift_cost)
    total += by_weight("Heat sinks", masses["heat sinks"], 2_000)
    # The Master Unit List prices amplifiers by the weight of the weapons, and not by their own.
    total += by_weight("Power amplifiers", half_ton_up(amplified_kg(vehicle.mounts, frame)), 20_000)
    in_turrets = [mount for mount in vehicle.mounts if mount.turret and _is_priced_as_weapon(mount)]
    total += by_weight("Turrets", tenth_of(sum(mount.mass_kg for mount in in_turrets)), 5_000)
    total += by_weight("Sponsons", masses.get("sponsons", 0), 4_000)
    if frame.patchwork:
        total += work("Armor", _patchwork(vehicle), "each location's points at the price of its kind")
    else:
        total += by_weight("Armor", masses["armor"], frame.armor_type.cost)
    if doors := sum(bay.doors for bay in vehicle.bays):
        total += work("Cargo bays", 1_000 * doors, "{} doors x 1,000", doors)
    if frame.extra_seats:
        total += work("Extra seats", 100 * frame.extra_seats, "{} x 100", frame.extra_seats)
    return total


def _is_priced_as_weapon(mount: VehicleMount) -> bool:
    item = mount.item
    return item.is_weapon or not _PRICED_AS_TURRET_WEAPONS.isdisjoint((item.id, *item.flags))


def _patchwork(vehicle: Vehicle) -> Decimal:
    total = Decimal(0)
    for location, points in vehicle.armor.items():
        kind = vehicle.frame.armor_type_of(location)
        total += points * kind.cost / kind.points_per_ton
    return total


def _items(vehicle: Vehicle, work: Working) -> int:
    """The price of the mounted items, and of the CASE that is built into a Clan chassis."""
    total = sum(work(mount.item.name, _item(mount, vehicle)) for mount in vehicle.mounts)
    if vehicle.frame.clan:
        with_explosives = {mount.location for mount in vehicle.mounts if mount.item.explosive}
        locations = max(0, len(with_explosives) - len(vehicle.all("case")))
        total += work("Clan CASE", CLAN_CASE_COST * locations, "{} locations x 50,000", locations)
    return total


def _item(mount: VehicleMount, vehicle: Vehicle) -> int:
    """One item's price. The equipment tables give either a number or the name of a formula."""
    item = mount.item
    if item.cost == "by-weight" and "per-ton" in item.flags:
        return int(item.flags["per-ton"]) * mount.mass_kg // 1000
    if item.cost == "dune-buggy":
        return 10 * mount.mass_kg**2 // 1000**2
    price = item_cost(mount, vehicle.tons, vehicle.frame.rating)
    if price is None and not is_mech_gear(item):
        raise unknown_formula(item, str(item.cost))
    return price or 0
