"""Adding, moving, remounting and removing a design's equipment."""

from decimal import Decimal, InvalidOperation

from mechforge.app.lab.change import Change
from mechforge.app.lab.field_edits import displace_actuators, set_field
from mechforge.app.lab.loadout import Loadout
from mechforge.app.lab.placing import best_location, overflow
from mechforge.app.lab.quirk_edits import take_quirks_along
from mechforge.app.lab.slots import Origin, Row, is_counted, is_slot_by_slot, item_rows, removable_rows
from mechforge.app.requests import RequestError, check_choice
from mechforge.construction import anatomy
from mechforge.construction.describe import is_own_heat_sink
from mechforge.construction.layout import is_jet, is_sink_or_jet
from mechforge.core.location import Location, adjoin
from mechforge.formats.design_yaml import can_be_in_a_pod
from mechforge.units.mech import Mount, Slot

MARKS = ("rear", "turret", "pod", "armored", "partner")
"""A `partner` is a second of the item in the same slot, as a superheavy may have."""
_FIRST_SIZE_KG = 1000
"""That of a new item which is bought by the ton."""
_LARGEST_TONS = 200


def find_row(change: Change, address: str, item_id: str) -> Row:
    """Raises RequestError if that item is no longer there, as after a double click."""
    for row in item_rows(change.form):
        if (row.address, row.item.id) == (address, item_id):
            if row.origin == Origin.FIXED:
                raise RequestError(f"{row.name} is fixed in the base chassis; choose Base to change it")
            return row
    raise RequestError("that item is no longer there")


def add_item(change: Change, name: str, location: Location | None) -> None:
    """Add an item by its name, to a location or else to a sensible one."""
    draft = change.draft
    item = draft.catalogue.find(name, draft.frame.tech)
    if item is None or is_counted(item) or item.category == "system":
        raise RequestError(f"`{name}` is not an item that can be added")
    size_kg = _FIRST_SIZE_KG if item.mass_kg == "sized" else 0
    is_a_base = change.get(change.top, "configurations") and not change.form.configuration
    in_a_pod = draft.frame.omni and can_be_in_a_pod(item) and not is_a_base
    size = draft.sizes.slots(item, size_kg)
    if location is None or is_slot_by_slot(item) or not size:
        location = best_location(draft, item, size)
    loadout = Loadout(change)
    _put(loadout, Slot(item, pod=in_a_pod, size_kg=size_kg), location, size)
    loadout.write()
    change.said = f"{item.name} is added" + (f" to the {location.label}." if location else ".")


def _put(loadout: Loadout, slot: Slot, location: Location | None, size: int) -> None:
    change = loadout.change
    rest = overflow(change.draft, slot.item, size, location) if location else None
    loadout.add(slot, location, size, ((*rest, None),) if rest else ())
    if location:
        displace_actuators(change, location, slot.item)
    change.item = (location, slot.item.id)


def move_item(change: Change, row: Row, location: Location) -> None:
    if not row.can_move or row.slot is None:
        raise RequestError(f"{row.name} takes no slot, so it has no place to change")
    size = len(row.positions)
    if row.origin == Origin.LISTED and row.location == location and size == row.size:
        change.item = (location, row.item.id)
        return
    loadout = Loadout(change)
    loadout.take(row)
    _put(loadout, row.slot, location, size)
    loadout.write()
    take_quirks_along(change, _mounts_of([row]), location)
    change.said = f"{row.name} is moved to the {location.label}."


def remove_item(change: Change, row: Row) -> None:
    """A heat sink or jump jet is also counted off. Endo steel and the like go back to being placed freely."""
    item = row.item
    loadout = Loadout(change)
    if is_slot_by_slot(item) and not is_counted(item):
        loadout.drop(lambda each: each is item)
    else:
        loadout.take(row)
    loadout.write()
    if is_jet(item):
        set_field(change, "jump", str(sum(is_jet(mount.item) for mount in change.draft.mech.mounts) - 1))
    elif is_sink_or_jet(item):
        set_field(change, "heat_sinks", str(max(0, change.draft.frame.heat_sinks - item.sink_count)))
    take_quirks_along(change, _mounts_of([row]), None)
    change.said = f"{row.name} is removed."


def remove_all(change: Change) -> None:
    """Strip a design to its chassis, or a configuration to its base. Heat sinks and jump jets stay."""
    rows = removable_rows(change.form)
    items = {row.item for row in rows}
    loadout = Loadout(change)
    loadout.drop(lambda item: item in items)
    loadout.write()
    take_quirks_along(change, _mounts_of(rows), None)
    change.said = "All the equipment is removed. Undo brings it back."


def _mounts_of(rows: list[Row]) -> list[Mount]:
    return [row.mount for row in rows if row.mount]


def shift_item(change: Change, row: Row, step: int) -> None:
    """Swap an item with the one before or after it in its location's list."""
    if row.entry is None or row.origin != Origin.LISTED:
        raise RequestError(f"{row.name} has no place in a list")
    loadout = Loadout(change)
    entries = loadout.lists[row.entry.location]
    number = loadout.number_of(row)
    other = number + step
    while 0 <= other < len(entries) and entries[other].slot == row.slot:
        other += step
    if 0 <= other < len(entries):
        entries.insert(other, entries.pop(number))
    loadout.write()
    change.item = (row.location, row.item.id)


def mount_item(change: Change, row: Row, how: str, value: str) -> None:
    """Set one of the MARKS, or the `tons` of an item that is bought by the ton."""
    check_choice("the mounting", how, (*MARKS, "tons"))
    assert row.slot
    if is_slot_by_slot(row.item):
        raise RequestError(f"{row.name} is placed slot by slot, and has only one way of mounting")
    if how == "tons":
        slot = row.slot._replace(size_kg=_kilograms(value))
    elif how == "partner":
        alone = row.slot._replace(partner=None)
        slot = alone._replace(partner=alone) if value == "true" else alone
    else:
        slot = row.slot._replace(**{how: value == "true"})  # type: ignore[arg-type]
    loadout = Loadout(change)
    if row.entry is None and row.origin == Origin.AUTOMATIC:
        loadout.add(slot, row.location, row.size)
    else:
        loadout.replace(row, slot, row.entry.split if row.entry else ())
    loadout.write()


def _kilograms(tons: str) -> int:
    try:
        if 0 < Decimal(tons) <= _LARGEST_TONS:
            return int(Decimal(tons) * 1000)
    except InvalidOperation:
        pass
    raise RequestError(f"give its size as a number of tons, up to {_LARGEST_TONS}")


def split_item(change: Change, row: Row, other: Location, slots: int) -> None:
    """Put some of a weapon's slots in an adjoining location. With none, that location has no part of it."""
    entry = row.entry
    if entry is None or entry.slot is None or entry.location is None or not adjoin(entry.location, other):
        raise RequestError(f"{row.name} cannot be split to the {other.label}")
    pieces = tuple(piece for piece in entry.split if piece[0] != other)
    size = change.draft.sizes.slots(row.item)
    if not 0 <= slots < size - sum(taken for _, taken, _ in pieces):
        raise RequestError(f"at least one of its {size} slots must stay in the {entry.location.label}")
    loadout = Loadout(change)
    loadout.replace(row, entry.slot, (*pieces, (other, slots, None)) if slots else pieces)
    loadout.write()
    change.item = (entry.location, row.item.id)


def drop_surplus(change: Change) -> None:
    """Take out the heat sinks and jump jets that a design lists beyond the number that it now counts.

    A heat sink of another kind, such as a prototype among single ones, is the player's own choice, and stays.
    """
    draft = change.draft
    needed = max(0, draft.frame.heat_sinks - anatomy.sinks_in_engine(draft.frame, draft.rules))
    jets = sum(is_jet(mount.item) for mount in draft.mech.mounts)
    loadout = Loadout(change)
    loadout.drop(lambda item: is_own_heat_sink(item, draft.frame), max(0, draft.mech.slotted_sinks - needed))
    loadout.drop(is_jet, max(0, jets - draft.design.jump_mp))
    loadout.write()
