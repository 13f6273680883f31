"""Building a vehicle from its design, without judging whether it is legal."""

from mechforge.core.rounding import divide_up
from mechforge.kinds.checking import link_addons, link_arrays
from mechforge.kinds.vehicle.design import Entry, VehicleDesign
from mechforge.kinds.vehicle.features import frame_features
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.gear import check_table
from mechforge.kinds.vehicle.mass import free_sinks, heat_to_sink, masses_kg, weigh_mounts
from mechforge.kinds.vehicle.slots import slots_used
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.ruleset import Ruleset


def build_vehicle(design: VehicleDesign, ruleset: Ruleset, rules: str | None = None) -> Vehicle:
    """Mount, link and weigh a design's items, and work out all that follows from its choices."""
    check_table(ruleset)
    frame = design.frame
    mounts = [_mount(entry) for entry in design.equipment]
    link_addons(mounts)
    link_arrays(mounts)
    weigh_mounts(mounts, frame, ruleset)
    # Its heat sinks are single, and there are just enough.
    heat_sinks = max(free_sinks(frame), heat_to_sink(mounts, frame))
    masses = masses_kg(design, mounts, heat_sinks, ruleset)
    levels = [feature.level for feature in frame_features(frame, "sponsons" in masses)]
    return Vehicle(
        identity=design.identity,
        tech=frame.tech,
        mixed=frame.mixed,
        omni=frame.omni,
        level=max(levels + [mount.item.level for mount in mounts]),
        motion=frame.motive.name,
        mounts=tuple(mounts),
        frame=frame,
        armor={location: design.armor.get(location, 0) for location in frame.locations},
        structure=dict.fromkeys(frame.locations, divide_up(frame.tons, 10)),
        bays=tuple(design.bays),
        heat_sinks=heat_sinks,
        masses_kg=masses,
        slots_used=slots_used(design, mounts, ruleset),
        rules=rules,
    )


def _mount(entry: Entry) -> VehicleMount:
    return VehicleMount(
        item=entry.item,
        location=entry.location,
        rear=entry.location == Location.REAR,
        turret=entry.location.is_turret,
        pod=entry.pod,
        shots=entry.item.shots,
        place=entry.place,
        sponson=entry.sponson,
        size=entry.size,
        slot=entry.slot,
    )
