"""The room that an OmniMech's base chassis leaves for pods."""

from typing import NamedTuple

from mechforge.construction.mass import ARMORED_SLOT_KG
from mechforge.core.location import Location
from mechforge.units.mech import Mech


class PodSpace(NamedTuple):
    """The weight and slots that are in pods or are free. `used_kg` is what the pods now weigh."""

    mass_kg: int
    used_kg: int
    slots: dict[Location, int]
    fixed_heat_sinks: int


def pod_space(mech: Mech) -> PodSpace | None:
    """An OmniMech's pod space, or None for any other 'Mech."""
    frame = mech.frame
    if not frame.omni:
        return None
    pods = [mount for mount in (*mech.mounts, *mech.slotless) if mount.pod]
    used_kg = sum(mount.mass_kg for mount in pods if mount.item.category != "heat-sink")
    used_kg += sum(len(mount.positions) * ARMORED_SLOT_KG for mount in pods if mount.armored)

    # The heat sinks that come with the engine weigh nothing, wherever they are.
    pod_sinks = _pod_sinks(mech)
    weighed_sinks = frame.heat_sinks - frame.engine.free_sinks
    if weighed_sinks > 0:
        used_kg += mech.masses_kg["heat sinks"] * min(pod_sinks, weighed_sinks) // weighed_sinks

    slots = {
        location: sum(1 for slot in filled if slot is None or slot.pod)
        for location, filled in mech.slots.items()
    }
    return PodSpace(used_kg + mech.spare_kg, used_kg, slots, frame.heat_sinks - pod_sinks)


def _pod_sinks(mech: Mech) -> int:
    """The heat sinks in pods: those so marked in slots, and those in the engine beyond the base's own."""
    frame = mech.frame
    in_slots = sum(mount.item.sink_count for mount in mech.all("heat-sink") if mount.pod)
    if frame.base_heat_sinks is None:
        return in_slots
    in_engine = frame.heat_sinks - mech.slotted_sinks
    return in_slots + max(0, in_engine - frame.base_heat_sinks)
