"""The item slots that a vehicle's parts take. They have no location."""

from collections.abc import Sequence

from mechforge.kinds.loads import Bay
from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.frame import VehicleFrame
from mechforge.kinds.vehicle.gear import fit_of
from mechforge.kinds.vehicle.vehicle import VehicleMount
from mechforge.rulesets.ruleset import Ruleset

# By the engine's id. Any other takes none.
_ENGINE_SLOTS = {"light": 1, "is-xl": 2, "clan-xl": 1, "is-xxl": 4, "clan-xxl": 2, "compact": -1}
# By the armor's id. Any other takes one.
_ARMOR_SLOTS = {
    "standard": 0,
    "is-ferro-fibrous": 2,
    "is-reactive": 2,
    "stealth": 2,
    "heavy-ferro-fibrous": 3,
    "prototype-ferro-fibrous": 3,
}


def slots_used(design: VehicleDesign, mounts: Sequence[VehicleMount], ruleset: Ruleset) -> dict[str, int]:
    """The slots that each part takes. A part that takes none is left out."""
    frame = design.frame
    used = {"engine": _engine_slots(frame), "armor": _armor_slots(frame)}
    used |= slots_of_load(mounts, design.bays, ruleset)
    used["extra seats"] = frame.extra_seats
    return {part: slots for part, slots in used.items() if slots}


def slots_of_load(mounts: Sequence[VehicleMount], bays: Sequence[Bay], ruleset: Ruleset) -> dict[str, int]:
    """The slots that some items and bays take together, by part."""
    used = {"weapons": 0, "equipment": 0}
    counted_once = set()
    for mount in mounts:
        item = mount.item
        if item.is_ammunition or item.id in counted_once:
            continue
        fit = fit_of(item, ruleset)
        used["weapons" if item.is_weapon else "equipment"] += fit.slots
        if fit.shared:
            counted_once.add(item.id)
    used["ammunition"] = len({mount.item.ammo for mount in mounts if mount.item.is_ammunition})
    used["troop space"] = 1 if any(bay.holds == "troops" for bay in bays) else 0
    used["cargo bays"] = sum(1 for bay in bays if bay.holds == "cargo")
    return used


def _engine_slots(frame: VehicleFrame) -> int:
    if frame.engine is None:
        return 0
    return _ENGINE_SLOTS.get(frame.engine.id, 0) + (1 if frame.large_engine else 0)


def _armor_slots(frame: VehicleFrame) -> int:
    """Patchwork takes a slot for each location whose armor would take any."""
    if frame.patchwork:
        return sum(1 for location in frame.locations if _ARMOR_SLOTS.get(frame.armor_type_of(location).id, 1))
    return _ARMOR_SLOTS.get(frame.armor_type.id, 1)
