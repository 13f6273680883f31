"""What each item and each part of a vehicle weighs, and the heat sinks that it needs."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from mechforge.construction.mass import ITEM_HEADINGS, needs_power
from mechforge.construction.sizes import Host, engine_weights, is_aimed, item_kg, unknown_formula
from mechforge.core.rounding import divide_up, half_ton_up
from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.frame import VehicleFrame
from mechforge.kinds.vehicle.gear import is_mech_gear
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.ruleset import Ruleset

_STEALTH_HEAT = 10
_SEAT_KG = 500


def tenth_of(mass_kg: int) -> int:
    """A tenth of a weight, rounded up to a half ton."""
    return half_ton_up(divide_up(mass_kg, 10))


def engine_kg(frame: VehicleFrame, ruleset: Ruleset) -> int:
    """A 'Mech's engine of the same rating, and half as much again to shield a reactor.

    A hovercraft's engine is at least a fifth of its weight.
    """
    engine = frame.engine
    if engine is None:
        return 0
    standard_kg = engine_weights(ruleset).get(frame.rating, 0)
    mass_kg = max(engine.least_kg, half_ton_up(divide_up(standard_kg * engine.numerator, engine.denominator)))
    if engine.reactor:
        mass_kg = half_ton_up(3 * mass_kg // 2)
    if frame.motive.id == "hover":
        mass_kg = max(mass_kg, half_ton_up(frame.tons * 200))
    return mass_kg


def weigh_mounts(mounts: Sequence[VehicleMount], frame: VehicleFrame, ruleset: Ruleset) -> None:
    """Set the weight of each mount."""
    by_formula = []
    for mount in mounts:
        if isinstance(mount.item.mass_kg, int):
            mount.mass_kg = mount.item.mass_kg
        else:
            by_formula.append(mount)
    if not by_formula:
        return
    direct_fire_kg = sum(mount.mass_kg for mount in mounts if is_aimed(mount.item))
    host = Host(frame.tons, engine_kg(frame, ruleset), direct_fire_kg)
    # A dumper weighs a share of its cargo, so it is weighed last.
    for mount in sorted(by_formula, key=lambda mount: mount.item.mass_kg == "dumper"):
        mount.mass_kg = _by_formula(mount, mounts, host)


def _by_formula(mount: VehicleMount, mounts: Sequence[VehicleMount], host: Host) -> int:
    item = mount.item
    size_kg = int(mount.size * 1000)
    match item.mass_kg:
        case "share" if "percent" in item.flags:
            return half_ton_up(host.tons * 10 * int(item.flags["percent"]))
        case "mash":  # The unit weighs 3.5 tons with one operating theater, and each further one a ton.
            return 2500 + size_kg
        case "drone-control":
            return 2000 + size_kg // 2
        case "dumper":
            cargo = (each for each in mounts if each.item.id in ("cargo", "liquid-storage"))
            size_kg = sum(each.mass_kg for each in cargo if each.location == mount.location)
    mass_kg = item_kg(item, host, size_kg)
    # Gear that only a 'Mech can size weighs nothing here, and a rule refuses it.
    if mass_kg is None and not is_mech_gear(item):
        raise unknown_formula(item, str(item.mass_kg))
    return mass_kg or 0


def heat_to_sink(mounts: Sequence[VehicleMount], frame: VehicleFrame) -> int:
    """The heat that a vehicle must shed every turn. Moving, and firing ammunition, make none."""
    heat = _STEALTH_HEAT if frame.stealth_armor else 0
    for mount in mounts:
        item = mount.item
        if "capacitor" in item.flags:
            heat += 5
        elif needs_power(item):
            insulated = mount.addon is not None and "insulator" in mount.addon.item.flags
            heat += max(1, item.heat - 1) if insulated else item.heat
        elif "vehicle-heat" in item.flags:
            heat += int(item.flags["vehicle-heat"])
        elif item.id == "spot-welder" and not frame.reactor:
            heat += 2
    return heat


def free_sinks(frame: VehicleFrame) -> int:
    """The heat sinks that come with the engine, and weigh nothing."""
    return frame.engine.free_sinks if frame.engine else 0


def amplified_kg(mounts: Sequence[VehicleMount], frame: VehicleFrame) -> int:
    """The weight of the items that draw power through amplifiers. With a reactor, none do."""
    if frame.reactor:
        return 0
    return sum(mount.mass_kg for mount in mounts if needs_power(mount.item) or mount.item.id == "spot-welder")


def turret_kg(load: Iterable[VehicleMount]) -> int:
    """What a turret or a pair of sponsons must weigh: a tenth of all that it holds but ammunition."""
    return tenth_of(sum(mount.mass_kg for mount in load if not mount.item.is_ammunition))


def armor_points_in(mass_kg: int, frame: VehicleFrame) -> int:
    """The armor points in a weight of the vehicle's kind of armor."""
    return int(mass_kg * frame.armor_type.points_per_ton / 1000)


def placed_armor_kg(design: VehicleDesign | Vehicle) -> int:
    """The weight of the armor points, rounded up to a half ton."""
    frame = design.frame
    if frame.patchwork:
        tons = sum(
            design.armor.get(location, 0) / Fraction(frame.armor_type_of(location).points_per_ton)
            for location in frame.locations
        )
        placed_kg = ceil(tons * 1000)
    else:
        points = sum(design.armor.get(location, 0) for location in frame.locations)
        placed_kg = ceil(points * 1000 / frame.armor_type.points_per_ton)
    return half_ton_up(placed_kg)


def unplaced_armor_kg(vehicle: Vehicle) -> int:
    """The weight of armor that was bought beyond what its points need."""
    return vehicle.masses_kg["armor"] - placed_armor_kg(vehicle)


def masses_kg(
    design: VehicleDesign, mounts: Sequence[VehicleMount], heat_sinks: int, ruleset: Ruleset
) -> dict[str, int]:
    """The weight of each part, in the order of a technical readout.

    Parts that not every vehicle has are left out when they weigh nothing. A turret's key is its location.
    """
    frame = design.frame
    whole_kg = frame.tons * 1000
    doubled = frame.superheavy and frame.motive.id not in ("naval", "submarine")
    masses = {
        "structure": tenth_of(2 * whole_kg if doubled else whole_kg),
        "engine": engine_kg(frame, ruleset),
        "controls": half_ton_up(whole_kg // 20) if frame.controls else 0,
    }
    if frame.motive.lift_cost:
        masses[lift_gear_name(frame)] = tenth_of(whole_kg)
    masses["heat sinks"] = (heat_sinks - free_sinks(frame)) * 1000
    # Armor that is bought weighs its full amount, even if some of it is not placed.
    masses["armor"] = max(placed_armor_kg(design), half_ton_up(design.armor_kg or 0))

    optional = {"power amplifiers": tenth_of(amplified_kg(mounts, frame))}
    for turret in frame.turret_locations:
        load = (mount for mount in mounts if mount.location == turret)
        optional[turret.value] = frame.fixed_turret_kg.get(turret) or turret_kg(load)
    optional["sponsons"] = frame.fixed_sponson_kg or turret_kg(mount for mount in mounts if mount.sponson)
    optional |= dict.fromkeys(("jump jets", "weapons", "ammunition", "equipment"), 0)
    for mount in mounts:
        item = mount.item
        heading = "jump jets" if "jump-jet" in item.flags else ITEM_HEADINGS.get(item.category, "equipment")
        optional[heading] += mount.mass_kg
    optional["troop space"] = sum(bay.mass_kg for bay in design.bays if bay.holds == "troops")
    optional["cargo bays"] = sum(bay.mass_kg for bay in design.bays if bay.holds == "cargo")
    optional["extra seats"] = frame.extra_seats * _SEAT_KG
    return masses | {name: mass for name, mass in optional.items() if mass}


def lift_gear_name(frame: VehicleFrame) -> str:
    """The key in a vehicle's `masses_kg` of the gear that lifts it or takes it under water."""
    return {"vtol": "rotor", "submarine": "dive gear"}.get(frame.motive.id, "lift gear")
