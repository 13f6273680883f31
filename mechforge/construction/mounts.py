"""Reading mounted items from filled critical slots.

A file may say only what is in each slot. This module works out where one item ends and the next begins, which
pieces make up a split weapon, and which weapon each add-on (such as Artemis) serves.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from mechforge.construction.sizes import Sizes
from mechforge.core.location import CT, HD, INWARD, TORSOS, Location
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mech import Mount, Position, Slot, jump_jet_kg
from mechforge.units.mounted import Mounted

M = TypeVar("M", bound=Mounted)
Grid = Mapping[Location, Sequence[Slot | None]]
# The slots of these categories are only counted. They make no mounted item.
_COUNTED = frozenset({"system", "structure", "armor"})
_FEWEST_GUNS_IN_ARRAY = 2
_MOST_GUNS_IN_ARRAY = 4

SERVES: dict[str, Callable[[Mapping[str, str]], bool]] = {
    # The flag of each add-on, and the test of a weapon's flags that it can serve.
    "artemis": lambda flags: "artemis-capable" in flags,
    "apollo": lambda flags: "mrm" in flags,
    "capacitor": lambda flags: "capacitor-bv" in flags,
    "insulator": lambda flags: "laser" in flags,
    "pulse-module": lambda flags: "laser" in flags and "pulse" not in flags,
}


@dataclass(slots=True, eq=False, repr=False)
class SlotContents:
    """Everything that a 'Mech's critical slots hold."""

    mounts: list[Mount] = field(default_factory=list)
    slotless: list[Mount] = field(default_factory=list)
    """The items that fill no slot. They count as in the center torso, and have no positions."""
    counts: dict[Location, dict[str, int]] = field(default_factory=dict)
    """In each location, the slots filled by each fixed system and each kind of structure and armor."""
    armored_systems: list[str] = field(default_factory=list)
    """The item's id for each of those slots that has component armor."""
    armored_slots: dict[Position, Equipment] = field(default_factory=dict)
    """Every slot that has component armor, with what fills it."""
    idle_addons: list[Mount] = field(default_factory=list)
    """The add-ons that have no weapon to serve."""
    shared_slots: list[Position] = field(default_factory=list)
    """The slots that hold two items, as only a superheavy's may."""


def is_one_per_mech(item: Equipment) -> bool:
    """Whether all of an item's slots on a 'Mech make one item, wherever they lie."""
    return "spread" in item.flags or "masc" in item.flags or "targeting-computer" in item.flags


def read_slots(grid: Grid, sizes: Sizes) -> SlotContents:
    """The items that fill these slots, each weighed and linked to its add-on."""
    contents = SlotContents()
    one_per_mech: dict[str, Mount] = {}
    pieces: list[Mount] = []
    for location, slots in grid.items():
        counts: dict[str, int] = {}
        contents.counts[location] = counts
        # The items begun in this location that still lack slots, by id, size and facing.
        unfinished: dict[tuple[str, int, bool], Mount] = {}
        for index, slot in enumerate(slots):
            # This runs once for a filled slot, and again for the second item of a shared one.
            while slot is not None:
                item = slot.item
                if slot.armored:
                    contents.armored_slots[location, index] = item
                if item.category in _COUNTED:
                    counts[item.id] = counts.get(item.id, 0) + 1
                    if slot.armored:
                        contents.armored_systems.append(item.id)
                elif item.id in one_per_mech:
                    one_per_mech[item.id].positions.append((location, index))
                else:
                    key = (item.id, slot.size_kg, slot.rear)
                    mount = unfinished.pop(key, None)
                    if mount is None:
                        mount = Mount(
                            item, location, [], slot.rear, slot.turret, slot.pod, slot.armored, slot.size_kg
                        )
                        contents.mounts.append(mount)
                    mount.positions.append((location, index))
                    if is_one_per_mech(item):
                        one_per_mech[item.id] = mount
                    elif item.slots != 1 and len(mount.positions) < sizes.slots(item, slot.size_kg):
                        unfinished[key] = mount
                slot = slot.partner
                if slot is not None:
                    contents.shared_slots.append((location, index))
        pieces += unfinished.values()
    if pieces:
        _join_pieces(contents.mounts, pieces, sizes)
    _link_addons_and_arrays(contents)
    _weigh(contents.mounts, sizes)
    return contents


def slotless_mounts(slots: Iterable[Slot | None], sizes: Sizes) -> list[Mount]:
    """A weighed mount for each of these items that takes no slot."""
    mounts = [Mount(slot.item, CT, [], pod=slot.pod) for slot in slots if slot and slot.item.slots == 0]
    _weigh(mounts, sizes)
    return mounts


def _distance_from_center(piece: Mount) -> int:
    """0 for the center torso and the head, 1 for a side torso, and 2 for a limb."""
    if piece.location not in INWARD:
        return 0
    return 1 if piece.location in TORSOS else 2


def _join_pieces(mounts: list[Mount], pieces: list[Mount], sizes: Sizes) -> None:
    """Join the pieces of each split weapon into one mount, which lies where its innermost piece does."""
    pieces.sort(key=_distance_from_center)
    # Exact fits go first: with two split weapons on one 'Mech, each piece must find its own other part.
    for exact_only in (True, False):
        for inner in list(pieces):
            needed = sizes.slots(inner.item, inner.size_kg)
            if inner not in pieces:
                continue  # It has been joined to another piece.
            for outer in list(pieces):
                if outer is inner or outer.item is not inner.item:
                    continue
                together = len(inner.positions) + len(outer.positions)
                fits = together == needed if exact_only else together <= needed
                if fits and INWARD.get(outer.location) in inner.locations:
                    inner.positions += outer.positions
                    mounts.remove(outer)
                    pieces.remove(outer)


def _link_addons_and_arrays(contents: SlotContents) -> None:
    """Give each add-on to its weapon, and each machine gun array its guns."""
    linked_guns: list[Mount] = []
    for mount in contents.mounts:
        if mount.item.category == "enhancement":
            weapon = _weapon_served_by(mount, contents.mounts)
            if weapon:
                weapon.addon = mount
            else:
                contents.idle_addons.append(mount)
        elif "mg-array" in mount.item.flags:
            mount.guns = guns_of_array(mount, contents.mounts, linked_guns)
            linked_guns += mount.guns


def _weapon_served_by(addon: Mount, mounts: list[Mount]) -> Mount | None:
    """The weapon that an add-on serves: one in its location that can take it and has no add-on yet.

    Of several, it is the last that is listed before the add-on, or else the first.
    """
    can_serve = next((test for flag, test in SERVES.items() if flag in addon.item.flags), None)
    if can_serve is None:
        return None
    _, addon_index = addon.positions[0]
    first = None
    last_before = None
    for weapon in mounts:
        if weapon.addon is not None or not can_serve(weapon.item.flags):
            continue
        for location, index in weapon.positions:
            if location == addon.location:
                first = first or weapon
                if index < addon_index:
                    last_before = weapon
    return last_before or first


def guns_of_array(array: M, mounts: Sequence[M], linked_guns: Sequence[M]) -> tuple[M, ...]:
    """The machine guns that an array links: up to four of its kind, in its location, that are still free."""
    guns = [
        gun
        for gun in mounts
        if "machine-gun" in gun.item.flags
        and gun.location == array.location
        and gun.item.ammo == array.item.ammo
        and gun not in linked_guns
    ]
    # Leave enough guns for each later array in this location.
    later = mounts[mounts.index(array) + 1 :]
    later_arrays = sum(other.item is array.item and other.location == array.location for other in later)
    available = len(guns) - _FEWEST_GUNS_IN_ARRAY * later_arrays
    count = min(_MOST_GUNS_IN_ARRAY, max(_FEWEST_GUNS_IN_ARRAY, available))
    return tuple(guns[:count])


def _weigh(mounts: list[Mount], sizes: Sizes) -> None:
    """Set the weight of each mount, and the damage of each physical weapon."""
    # These weigh a share of other items, so they are weighed last.
    weighed_last = []
    for mount in mounts:
        item = mount.item
        if isinstance(item.mass_kg, int):
            mount.mass_kg = item.mass_kg
        elif item.mass_kg in ("turret", "dumper", "targeting-computer"):
            weighed_last.append(mount)
        else:
            mount.mass_kg = sizes.mass_kg(item, mount.size_kg)
            if sizes.frame.donors and "jump-jet" in item.flags:
                own_kg = jump_jet_kg(sizes.frame.tons_for_jet(mount.location))
                mount.mass_kg = mount.mass_kg * own_kg // jump_jet_kg(sizes.frame.tons)
        if item.category == "physical":
            mount.damage = sizes.damage(item)
    if weighed_last:
        sizes.size_targeting_computer(mount.item for mount in mounts)
    for mount in weighed_last:
        load_kg = sum(load.mass_kg for load in carried_by(mount, mounts))
        mount.mass_kg = sizes.mass_kg(mount.item, load_kg)


def carried_by(carrier: Mount, mounts: Sequence[Mount]) -> list[Mount]:
    """The items in a turret, or the cargo in a dumper."""
    if carrier.item.mass_kg == "dumper":
        cargo = [mount for mount in mounts if mount.item.id in ("cargo", "liquid-storage")]
        return [mount for mount in cargo if mount.location == carrier.location]
    in_turrets = [mount for mount in mounts if mount.turret and mount is not carrier]
    if carrier.item.id == "head-turret":
        return [mount for mount in in_turrets if mount.location == HD]
    if carrier.item.id == "shoulder-turret":
        return [mount for mount in in_turrets if mount.location == carrier.location]
    return in_turrets
