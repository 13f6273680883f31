"""The critical slots as the lab shows them: a row for each item, system or free slot."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from mechforge.app.lab.opening import Form
from mechforge.construction import anatomy
from mechforge.construction.layout import is_sink_or_jet
from mechforge.core.diagnostic import Place
from mechforge.core.location import Location
from mechforge.formats.design_file import ACTUATORS
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import Entry
from mechforge.units.mech import Mount, Position, Slot


class Origin(StrEnum):
    """How a row came to be where it is."""

    FREE = "free"
    SYSTEM = "system"
    LISTED = "listed"
    """The design puts it there."""
    AUTOMATIC = "automatic"
    """MechForge found the place for it."""
    FIXED = "fixed"
    """It belongs to the base of the configuration that is shown."""


class Row(NamedTuple):
    """`size` slots from the one numbered `first`, counted from 0. An item that takes none has no `location`.

    `entry` is the line of the design's equipment that it comes from, if it has one. Its `name` tells an item
    of the other tech base from the design's own. It `makes_way` if MechForge may move it to make room.
    """

    location: Location | None
    first: int
    size: int
    origin: Origin
    slot: Slot | None = None
    place: Place | int = 0
    entry: Entry | None = None
    mount: Mount | None = None
    name: str = ""
    makes_way: bool = False

    @property
    def address(self) -> str:
        """What a page calls it, as in `left_arm.4`."""
        return f"{self.location or 'none'}.{self.first}"

    @property
    def item(self) -> Equipment:
        assert self.slot
        return self.slot.item

    @property
    def positions(self) -> list[Position]:
        """Its slots, with those of the other pieces of a split weapon."""
        if self.mount and not is_slot_by_slot(self.item):
            return self.mount.positions
        return [(self.location, self.first + number) for number in range(self.size) if self.location]

    @property
    def can_move(self) -> bool:
        return self.origin in (Origin.LISTED, Origin.AUTOMATIC) and self.location is not None

    @property
    def is_past_the_end(self) -> bool:
        return self.location is not None and self.first + self.size > self.location.capacity


class LocationSlots(NamedTuple):
    """One location. `actuators` is empty unless it is an arm whose actuators can be chosen."""

    location: Location
    rows: list[Row]
    free: int
    actuators: str
    is_pinned: bool


def is_counted(item: Equipment) -> bool:
    """Whether a key of the chassis says how many of an item there are, so that it is not added by itself."""
    is_implied = item.id in ("is-mechanical-jump-booster", "clan-quadvee-wheels")
    return is_sink_or_jet(item) or item.category in (*anatomy.FILLERS, "myomer") or is_implied


def is_slot_by_slot(item: Equipment) -> bool:
    """Whether each of an item's slots is placed by itself, as those of endo steel are."""
    return "spread" in item.flags or item.category in anatomy.FILLERS


def locations_of(form: Form) -> list[LocationSlots]:
    mech = form.draft.mech
    mount_at = {position: mount for mount in reversed(mech.mounts) for position in mount.positions}
    names = {count: name for name, count in ACTUATORS.items()}
    locations = []
    for location, slots in mech.slots.items():
        is_pinned = location in form.draft.design.pinned
        actuators = ""
        if location in mech.frame.body.arms and not is_pinned:
            actuators = names.get(sum(mech.count(location, each) for each in anatomy.ARM_ACTUATORS), "")
        rows = list(_rows(form, location, mount_at))
        free = slots.count(None) - max(0, len(slots) - location.capacity)
        locations.append(LocationSlots(location, rows, free, actuators, is_pinned))
    return locations


def slotless_rows(form: Form) -> list[Row]:
    """A row for each item that takes no slot."""
    entries = [entry for entry in form.draft.design.equipment if entry.slot and entry.slot.item.slots == 0]
    rows = []
    for number, entry in enumerate(entries):
        origin = Origin.LISTED if form.is_own(entry.place) else Origin.FIXED
        assert entry.slot
        rows.append(
            Row(None, number, 0, origin, entry.slot, entry.place, entry, name=_name(form, entry.slot))
        )
    return rows


def item_rows(form: Form) -> list[Row]:
    """Every row but the free slots and the systems."""
    rows = [row for each in locations_of(form) for row in each.rows] + slotless_rows(form)
    return [row for row in rows if row.origin not in (Origin.FREE, Origin.SYSTEM)]


def removable_rows(form: Form) -> list[Row]:
    """The rows of the items that the player adds one by one, less those of a configuration's base."""
    return [row for row in item_rows(form) if row.origin != Origin.FIXED and not is_counted(row.item)]


def _name(form: Form, slot: Slot) -> str:
    name = form.draft.catalogue.name_of(slot.item, form.draft.frame.tech)
    if slot.partner and slot.partner.item is slot.item:
        return f"2 x {name}"
    return f"{name} | {_name(form, slot.partner)}" if slot.partner else name


def _rows(form: Form, location: Location, mount_at: dict[Position, Mount]) -> Iterator[Row]:
    slots = form.draft.mech.slots[location]
    places = form.draft.layout.places[location]
    stated = form.draft.layout.stated.get(location, slots)

    def row_at(number: int) -> Row:
        slot = slots[number]
        if slot is None:
            return Row(location, number, 1, Origin.FREE)
        place = places[number] if number < len(places) else 0
        entry = next((each for each in form.draft.design.equipment if each.slot is slot), None)
        mount = mount_at.get((location, number))
        origin = _origin(form, location, slot, place, entry)
        makes_way = number >= len(stated) or stated[number] is None
        return Row(location, number, 1, origin, slot, place, entry, mount, _name(form, slot), makes_way)

    def what_it_is_part_of(row: Row) -> object:
        if row.slot is None:
            return row.first
        return row.item if row.origin == Origin.SYSTEM else (row.item, row.origin, row.mount, row.makes_way)

    for _, run in groupby(map(row_at, range(len(slots))), what_it_is_part_of):
        first, *rest = run
        yield first._replace(size=1 + len(rest))


def _origin(form: Form, location: Location, slot: Slot, place: Place | int, entry: Entry | None) -> Origin:
    if slot.item.category == "system":
        return Origin.SYSTEM
    pinned = form.draft.design.pinned.get(location)
    is_pinned = pinned is not None and any(each is slot for each in pinned.slots)
    if form.configuration and not (form.is_own(place) if entry or is_pinned else slot.pod):
        return Origin.FIXED
    is_listed = entry is not None and (entry.location == location or bool(entry.split))
    return Origin.LISTED if is_listed or is_pinned else Origin.AUTOMATIC
