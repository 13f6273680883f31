"""Whether a vehicle is still the unit that was imported."""

from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.vehicle import Vehicle
from mechforge.units.provenance import checksum_of


def checksum(vehicle: Vehicle | VehicleDesign) -> str:
    """A short text that changes with the vehicle's name, chassis, armor or load, but not with their order."""
    frame = vehicle.frame
    parts: list[object] = [
        vehicle.identity.name,
        frame.motive.id,
        frame.tons,
        frame.cruise_mp,
        frame.tech.value,
    ]
    parts += [frame.engine and frame.engine.id, frame.omni, frame.trailer, frame.controls, frame.extra_seats]
    parts.append(frame.fixed_sponson_kg)
    for location in frame.locations:
        parts += [frame.armor_type_of(location).id, vehicle.armor.get(location, 0)]
        parts.append(frame.fixed_turret_kg.get(location, 0))
    items = vehicle.mounts if isinstance(vehicle, Vehicle) else vehicle.equipment
    load = [f"{each.item.id} {each.location} {each.sponson} {each.pod} {each.size:.3f}" for each in items]
    load += [f"{bay.holds} {bay.mass_kg} {bay.doors} {bay.pod}" for bay in vehicle.bays]
    return checksum_of(parts + sorted(load))
