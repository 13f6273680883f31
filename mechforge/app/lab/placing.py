"""Finding a sensible place for an item that a player adds without choosing one."""

from collections.abc import Sequence

from mechforge.app.lab.slots import is_slot_by_slot
from mechforge.construction import anatomy
from mechforge.construction.draft import Draft
from mechforge.construction.mounts import SERVES
from mechforge.core.location import CT, HD, INWARD, SIDE_TORSOS, Location
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mech import Mount


def room_in(draft: Draft, location: Location) -> int:
    """A location's free slots, with those of the items that MechForge can place elsewhere."""
    slots = draft.layout.stated.get(location) or draft.mech.slots[location]
    return list(slots).count(None)


def best_location(draft: Draft, item: Equipment, size: int) -> Location | None:
    """Beside what it serves if there is room, or else wherever it is usual. None leaves it to the layout."""
    if is_slot_by_slot(item) or not size:
        return None
    body = draft.frame.body
    allowed = anatomy.allowed_locations(item, draft.frame) or body.locations
    beside = tuple(mount.location for mount in draft.mech.mounts if _goes_with(item, mount))
    outer = (body.arms, SIDE_TORSOS) if item.is_weapon else (SIDE_TORSOS, body.arms)
    for tier in (beside, *outer, (CT,), body.legs, (HD,)):
        with_room = [each for each in tier if each in allowed and room_in(draft, each) >= size]
        if with_room:
            # Of two that are alike, the right one gets it first.
            return _roomiest(draft, with_room[::-1])
    return _roomiest(draft, allowed)


def _roomiest(draft: Draft, locations: Sequence[Location]) -> Location:
    return max(locations, key=lambda each: room_in(draft, each))


def _goes_with(item: Equipment, mount: Mount) -> bool:
    """Ammunition goes with its weapon, an add-on with one that it can serve, and CASE with what explodes."""
    if item.is_ammunition:
        return mount.item.ammo == item.ammo
    if "case" in item.flags or "case-ii" in item.flags:
        return mount.item.explosive
    can_serve = any(serves(mount.item.flags) for flag, serves in SERVES.items() if flag in item.flags)
    return can_serve and mount.addon is None


def overflow(draft: Draft, item: Equipment, size: int, location: Location) -> tuple[Location, int] | None:
    """Where the rest of a weapon goes, and how many slots, if it is too large and may be split."""
    room = room_in(draft, location)
    inward = INWARD.get(location)
    if "splittable" not in item.flags or inward is None or not 0 < room < size:
        return None
    is_open = not {location, inward} & draft.design.pinned.keys()
    return (inward, size - room) if is_open and room_in(draft, inward) >= size - room else None
