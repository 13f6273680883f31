"""The lists of equipment in a design's file, to change item by item."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from mechforge.app.lab.change import Change
from mechforge.app.lab.slots import Row, is_slot_by_slot
from mechforge.app.requests import RequestError
from mechforge.core.diagnostic import NOWHERE
from mechforge.core.location import Location
from mechforge.formats.design_keys import counted_list
from mechforge.formats.design_yaml import can_be_in_a_pod
from mechforge.formats.item_text import write_item
from mechforge.formats.yaml_writer import inline
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import Entry
from mechforge.units.mech import Position, Slot

Split = tuple[tuple[Location, int, int | None], ...]


class Loadout:
    """What the configuration that is shown, or else the whole design, lists for each location.

    `lists` has an entry for each item, with those for `anywhere` under None. `pinned` has the slots of each
    location that is written out under `slots`. `write` puts whatever has changed into the file's data.
    """

    def __init__(self, change: Change) -> None:
        self.change = change
        self.form = form = change.form
        design = change.draft.design
        self.lists: dict[Location | None, list[Entry]] = {
            each: [] for each in (*change.draft.mech.slots, None)
        }
        for entry in design.equipment:
            if form.is_own(entry.place) and not self._is_the_myomer(entry):
                self.lists[entry.location].append(entry)
        self.pinned = {
            location: list(pinned.slots)
            for location, pinned in design.pinned.items()
            if all(map(form.is_own, pinned.places))
        }
        self._lists_before = {location: list(entries) for location, entries in self.lists.items()}
        self._pinned_before = {location: list(slots) for location, slots in self.pinned.items()}

    @staticmethod
    def _is_the_myomer(entry: Entry) -> bool:
        """It has a key of its own, though the reader lists it with the equipment."""
        return bool(entry.slot and entry.slot.item.category == "myomer" and entry.location is None)

    def add(self, slot: Slot, location: Location | None, size: int, split: Split = ()) -> None:
        """Add an item of `size` slots, after any that are like it."""
        if location in self.change.draft.design.pinned:
            assert location
            self._pin(slot, location, size)
            return
        entries = self.lists[location]
        alike = [number for number, each in enumerate(entries) if (each.slot, each.split) == (slot, split)]
        entry = entries[alike[-1]] if alike else Entry(slot, location, NOWHERE, split=split)
        # An add-on serves the weapon before it, so those are never gathered together.
        has_addons = any(each.slot and each.slot.item.category == "enhancement" for each in (*entries, entry))
        place = alike[-1] + 1 if alike and not has_addons else len(entries)
        entries[place:place] = [entry] * (size if is_slot_by_slot(slot.item) and location else 1)

    def _pin(self, slot: Slot, location: Location, size: int) -> None:
        if location not in self.pinned:
            raise RequestError(f"the base writes out every slot of the {location.label}, so it takes no pods")
        slots = self.pinned[location]
        for _ in range(size):
            if None in slots:
                slots[slots.index(None)] = slot
            else:
                slots.append(slot)

    def take(self, row: Row) -> None:
        """Take out what a row shows. One that MechForge placed, and that no list has, needs no taking."""
        self._unpin(row.positions)
        entry = row.entry
        if entry is None or (is_slot_by_slot(row.item) and entry.location != row.location):
            return
        entries = self.lists[entry.location]
        for _ in range(row.size if is_slot_by_slot(row.item) and row.location else 1):
            if entry not in entries:
                entry = next((each for each in entries if each.slot == row.slot), None)
            if entry:
                entries.remove(entry)

    def _unpin(self, positions: list[Position]) -> None:
        for location, number in positions:
            if number < len(self.pinned.get(location, ())):
                self.pinned[location][number] = None

    def replace(self, row: Row, slot: Slot, split: Split) -> None:
        """Mount a row's item in another way, in the same place in its list."""
        if row.entry:
            entries = self.lists[row.entry.location]
            entries[self.number_of(row)] = Entry(slot, row.entry.location, NOWHERE, split=split)
        for location, number in row.positions:
            if number < len(self.pinned.get(location, ())):
                self.pinned[location][number] = slot

    def number_of(self, row: Row) -> int:
        """Where a row's item stands in its list. The items of `Medium Laser x2` share one entry."""
        assert row.entry
        numbers = [number for number, each in enumerate(self.lists[row.entry.location]) if each is row.entry]
        slots = self.change.draft.mech.slots
        twins = [
            mount
            for mount in self.change.draft.mech.mounts
            if slots[mount.positions[0][0]][mount.positions[0][1]] is row.slot
        ]
        return numbers[twins.index(row.mount) % len(numbers)] if row.mount in twins else numbers[0]

    def drop(self, is_unwanted: Callable[[Equipment], bool], most: int | None = None) -> None:
        """Take out the items that pass a test: all of them, or the last so many."""
        found = [
            (entries, entry)
            for entries in self.lists.values()
            for entry in entries
            if entry.slot and is_unwanted(entry.slot.item)
        ]
        for entries, entry in found[::-1][:most]:
            entries.remove(entry)
        left = None if most is None else max(0, most - len(found))
        mounts = [mount for mount in self.change.draft.mech.mounts if is_unwanted(mount.item)]
        for mount in [each for each in reversed(mounts) if each.location in self.pinned][:left]:
            self._unpin(mount.positions)
        for slots in self.pinned.values() if most is None else ():
            slots[:] = [None if slot and is_unwanted(slot.item) else slot for slot in slots]

    def write(self) -> None:
        change = self.change
        for location, entries in self.lists.items():
            if entries != self._lists_before[location]:
                # A variant must say that a location is empty, or it would have its base's equipment.
                is_needed = entries or (self.form.has_a_base and not self.form.configuration)
                change.set_for(
                    change.layer, "equipment", location, self._items(location) if is_needed else None
                )
        for location, slots in self.pinned.items():
            if slots != self._pinned_before[location]:
                while slots and slots[-1] is None:
                    slots.pop()
                change.set_for(change.layer, "slots", location, counted_list(map(self._text, slots)))

    def _items(self, location: Location | None) -> Any:
        """A location's list for the file. An item that has not changed stays as it was typed."""
        typed = self.change.get_for(self.change.layer, "equipment", location)
        items = []
        for entry, repeats in groupby(self.lists[location]):
            count = len(list(repeats))
            path = self.form.key_at(entry.place)
            is_unchanged = len(path) == 3 and self._lists_before[location].count(entry) == count
            if is_unchanged and isinstance(typed, list):
                items.append(typed[int(path[2])])
            else:
                items += counted_list([self.as_written(entry, bool(self.form.configuration))] * count)
        return inline(items)

    def as_written(self, entry: Entry, in_a_configuration: bool) -> str | dict[str, Any]:
        """An item as a file states it. In a configuration, it is in a pod unless it says otherwise."""
        slot = entry.slot
        mark = ""
        if slot and in_a_configuration and can_be_in_a_pod(slot.item):
            mark = "" if slot.pod else " (fixed)"
            slot = slot._replace(pod=False)
        text = self._text(slot) + mark
        if not entry.split:
            return text
        return {"item": text, "split": {location.value: slots for location, slots, _ in entry.split}}

    def _text(self, slot: Slot | None) -> str:
        return write_item(slot, self.change.draft.frame.tech, self.change.draft.catalogue)
