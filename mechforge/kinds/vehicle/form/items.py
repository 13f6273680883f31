"""A vehicle's item as a designer writes it. It is a 'Mech's item text, with sponsons and sizes."""

import re
from decimal import Decimal
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.core.rounding import figure
from mechforge.core.text import match_key
from mechforge.formats.design_file import ItemFile
from mechforge.formats.file_model import BAD_VALUE
from mechforge.formats.item_text import BRACKET, read_item
from mechforge.kinds.vehicle.design import Entry
from mechforge.kinds.vehicle.form.keys import VehicleItemFile
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.gear import JUMP_JET, SIZE_UNITS, SPONSONS, usual_location, vehicle_catalogue
from mechforge.kinds.vehicle.vehicle import VehicleMount
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Slot

_SIZE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,3})?) ?(?:theat(?:er|re)|drone)s?")
_TONS = re.compile(r"\([^()]*[0-9] ?t(?:ons?)?\b", re.IGNORECASE)
# What a player may list as an item, though it has a key of its own.
_KEYS_FOR_WORDS = {
    "troop_space": ("troop", "infantrycompartment", "infantrybay"),
    "cargo_bays": ("cargobay",),
}


class Listed(NamedTuple):
    """One line of a location's list: an item, how many, and whether it is marked as `(fixed)`."""

    entry: Entry
    number: int
    marked_fixed: bool


def read_vehicle_item(
    stated: VehicleItemFile,
    location: Location | None,
    at: Place,
    tech: Tech,
    ruleset: Ruleset,
    faults: list[Diagnostic],
) -> Listed | None:
    """What a line of a list means, if anything. An item with no `location` goes to its usual one."""
    words: list[str] = []

    def take_own_marks(bracket: re.Match[str]) -> str:
        inside = [word.strip() for word in bracket[1].split(",")]
        words.extend(word.lower() for word in inside)
        left = [word for word in inside if not _is_own_mark(word.lower())]
        return f" ({', '.join(left)})" if left else ""

    text = BRACKET.sub(take_own_marks, stated.item)
    catalogue = vehicle_catalogue(ruleset)
    plain = ItemFile.model_construct(item=text, count=stated.count, pod=stated.pod, tons=stated.tons)
    slot, number = read_item(plain, tech, catalogue, in_pod=False)
    if slot is None:
        return None
    item = catalogue[JUMP_JET] if slot.item.id == "jump-jet" else slot.item
    location = location or usual_location(item, ruleset)
    sizes = [Decimal(found[1]) for word in words if (found := _SIZE.fullmatch(word))]
    size = sizes[0] if sizes else stated.size
    in_tons = stated.tons is not None or bool(_TONS.search(text))
    if fault := _misplaced_mark(slot, location) or _wrong_size(item, size, in_tons) or _not_an_item(item):
        faults.append(BAD_VALUE(fault[0], at, fault[1]))
        return None
    sponson = stated.sponson or "sponson" in words or "st" in words
    size = Decimal(slot.size_kg) / 1000 or size or Decimal(1)
    entry = Entry(item, location, at, slot.pod, sponson, size)
    return Listed(entry, number, marked_fixed="fixed" in words or stated.pod is False)


def _is_own_mark(word: str) -> bool:
    return word in ("sponson", "st") or bool(_SIZE.fullmatch(word))


def _misplaced_mark(slot: Slot, location: Location) -> tuple[str, str] | None:
    """The message and remedy for a mark that means something only on a 'Mech."""
    if slot.rear and location != Location.REAR:
        return "on a vehicle, an item faces the way that its location does", "list it under `rear`"
    if slot.turret and not location.is_turret:
        return "a vehicle's turret is a location", "list the item under `turret`"
    if slot.armored:
        return "only a 'Mech has armored components", "remove the mark"
    if slot.partner:
        return "a vehicle's items do not share slots", "put a comma in place of the `|`"
    return None


def _wrong_size(item: Equipment, size: Decimal | None, in_tons: bool) -> tuple[str, str] | None:
    """The message and remedy for a size that the item cannot have."""
    if item.category == "unknown":
        return None
    unit = SIZE_UNITS.get(str(item.mass_kg), "")
    counts = unit not in ("", "ton")
    wrong_tons = in_tons and unit != "ton" and not item.is_ammunition
    if not wrong_tons and (size is None or (counts and size > 0)):
        return None
    remedy = f"write it as `{item.name} (2 {unit}s)`" if unit else "remove the size, and write `x2` for two"
    return f"{item.name} cannot have that size", remedy


def _not_an_item(item: Equipment) -> tuple[str, str] | None:
    """The message and remedy for something that a design states in another way."""
    if item.id == SPONSONS:
        return "sponsons are not listed as an item", "write `(sponson)` after each item that is in one"
    if item.category == "armor":
        return f"{item.name} is not listed as an item", "give it under `armor_type`"
    for key, words in _KEYS_FOR_WORDS.items():
        if item.category == "unknown" and match_key(item.name).startswith(words):
            return f"`{item.name}` is not listed as an item", f"give its tons under a key, as in `{key}: 3`"
    return None


def write_vehicle_item(mount: VehicleMount, tech: Tech, ruleset: Ruleset) -> str:
    """The text that reads back as this item."""
    marks = [mark for mark in ("sponson", "pod") if getattr(mount, mark)]
    if unit := SIZE_UNITS.get(str(mount.item.mass_kg)):
        marks.append(f"{figure(float(mount.size))} {unit}{'' if mount.size == 1 else 's'}")
    return vehicle_catalogue(ruleset).name_of(mount.item, tech) + "".join(f" ({mark})" for mark in marks)
