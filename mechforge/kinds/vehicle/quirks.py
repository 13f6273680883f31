"""A vehicle's quirks, and the weapons that have them."""

from functools import partial

from mechforge.kinds.vehicle.frame import Location, find_location
from mechforge.kinds.vehicle.gear import vehicle_catalogue
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.quirks import Armament, StatedQuirks, counted_as_weapons, mounts_called, stated_quirks


def vehicle_quirks(vehicle: Vehicle, ruleset: Ruleset) -> StatedQuirks[VehicleMount]:
    """Look up each quirk that a vehicle's design states."""
    weapons = vehicle.weapons
    example = f"{weapons[0].location.key}:{weapons[0].item.name}" if weapons else ""
    meant = partial(_weapons_meant, vehicle=vehicle, ruleset=ruleset)
    return stated_quirks(vehicle, Armament("vehicle", meant, example), ruleset)


def slot_number(mount: VehicleMount, vehicle: Vehicle) -> int:
    """An item's slot as MegaMek counts it: its place in its location's list, from 0."""
    return vehicle.mounts_in(mount.location).index(mount)


def _weapons_meant(where: list[str], vehicle: Vehicle, ruleset: Ruleset) -> list[VehicleMount]:
    """The weapons that a location, a slot and a name pick out, in the same way as on a 'Mech."""
    location: Location | None = None
    slot: int | None = None
    name = ""
    for part in filter(None, where):
        if part.isdecimal() and len(part) <= 3:
            slot = int(part)
        elif stated := find_location(part):
            location = stated
        else:
            name = part
    mounts = counted_as_weapons(vehicle.mounts)
    if location:
        # The rear one of two turrets has the same code as a single turret.
        mounts = [mount for mount in mounts if mount.location.megamek_code == location.megamek_code]
    if name:
        mounts = mounts_called(name, mounts, vehicle.tech, vehicle_catalogue(ruleset))
    if location is None or slot is None:
        return mounts if name else []
    nearest = sorted(mounts, key=lambda mount: abs(slot_number(mount, vehicle) - slot))[:1]
    return [mount for mount in nearest if name or slot_number(mount, vehicle) == slot]
