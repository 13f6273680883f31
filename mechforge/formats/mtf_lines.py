"""The lines of an MTF file of any age, sorted into keys, the weapon list and blocks of slots."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from mechforge.core.diagnostic import Place
from mechforge.core.location import Location, find_location
from mechforge.core.text import split_lines
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import unknown_equipment
from mechforge.units.design import PROSE_KEYS
from mechforge.units.mech import Slot

ARMOR_KEYS = {f"{location.code.lower()} armor": location for location in Location}
REAR_ARMOR_KEYS = {
    "rtl armor": Location.LEFT_TORSO,
    "rtr armor": Location.RIGHT_TORSO,
    "rtc armor": Location.CENTER_TORSO,
}
STRUCTURE_KEYS = frozenset(f"{location.code.lower()} structure" for location in Location)
DONOR_KEYS = ("donor", "donor type")
NO_CASE_KEY = "clancaseoptedoutlocs"
DESIGN_KEYS = frozenset(
    {
        *("version", "generator", "chassis", "clanname", "model", "mul id", "config", "techbase", "era"),
        *("source", "rules level", "role", "mass", "engine", "structure", "myomer", "lam", "motive"),
        *("cockpit", "gyro", "ejection", "heat sinks", "base chassis heat sinks", "heat sink kit"),
        *("walk mp", "jump mp", "armor", "weapons", *ARMOR_KEYS, *REAR_ARMOR_KEYS),
    }
)
_KEPT_KEYS = frozenset(
    {
        *PROSE_KEYS,
        *("quirk", "weaponquirk", "nocrit", "imagefile", "manufacturer", "primaryfactory"),
        *("systemmanufacturer", "systemmode", "systemmodel"),
    }
)
_KNOWN_KEYS = DESIGN_KEYS | _KEPT_KEYS
_MOST_KNOWN_SLOTS = 8192
_RESPELT = {"base chassie heat sinks": "base chassis heat sinks", "tech base": "techbase"}
_KEY = re.compile(r"[a-z][a-z0-9_-]*( [a-z0-9_-]+){0,3}")
_EMPTY = frozenset({"-empty-", "empty", "- empty -", "reinforced", "is reinforced", "clan reinforced"})
_MARK = re.compile(
    r"\s*(?:\((r|rear|t|omnipod|armored|split|fl|fr|rl|rr)\)|:size:(\d{1,3}(?:\.\d{1,9})?))", re.I
)
_SIZED = re.compile(r":size:|^commsgear:", re.I)
_COMMS_GEAR = re.compile(r"^commsgear:(?=\d)", re.I)  # `CommsGear:5` is the old way to give its tons.
_TONS_IN_NAME = re.compile(r"\s*\((\d{1,3}(?:\.\d{1,9})?) tons?\)$", re.I)


@dataclass(slots=True, eq=False, repr=False)
class Block:
    """One location's slots, with the line of its heading and of each slot."""

    heading: int
    slots: list[Slot | None] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    donor: dict[str, str] = field(default_factory=dict)
    """The text of a FrankenMech's `donor` and `donor type` lines."""


@dataclass(slots=True, eq=False, repr=False)
class MtfLines:
    """`values` has the last text and line of each key that builds the design; `kept` all other keys."""

    values: dict[str, tuple[str, int]] = field(default_factory=dict)
    kept: list[tuple[str, str, int]] = field(default_factory=list)
    slotless: list[tuple[Slot, int]] = field(default_factory=list)
    weapons: list[tuple[str, int]] = field(default_factory=list)
    blocks: dict[Location, Block] = field(default_factory=dict)
    repeated_blocks: list[tuple[Location, int]] = field(default_factory=list)
    clan_case: list[tuple[str, bool, int]] = field(default_factory=list)
    """Each location's code for which Clan CASE is added (True) or dropped (False), with its line."""
    structures: list[tuple[str, str, int]] = field(default_factory=list)
    """Each FrankenMech location's code, with the text of its `structure` key and its line."""
    comments: list[str] = field(default_factory=list)
    strays: list[tuple[str, int]] = field(default_factory=list)


class PlacesByLine(Mapping[str, Place]):
    """Where a file states each thing. Only the `lines` are kept, since few places are ever asked for."""

    def __init__(self, file: str, lines: dict[str, int]) -> None:
        self.file = file
        self.lines = lines

    def __getitem__(self, key: str) -> Place:
        return Place(self.file, self.lines[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)


@lru_cache(maxsize=8)
def _known_slots(_catalogue: Catalogue) -> dict[str, Slot | None]:
    """The lines that have been read as slots with this catalogue. `sort_lines` fills it."""
    return {}


def sort_lines(text: str, catalogue: Catalogue) -> MtfLines:
    found = MtfLines()
    known_slots = _known_slots(catalogue)
    block: Block | None = None
    last_key = ""
    gap = False
    names_due = 0
    for number, line in enumerate(split_lines(text.replace("\r\r\n", "\n")), 1):
        line = line.strip()
        # Most lines are slots that some file has had before.
        if block is not None and line in known_slots:
            block.slots.append(known_slots[line])
            block.lines.append(number)
            gap = False
            continue
        if not line:
            gap = True
            continue
        if line[0] == "#":
            found.comments.append(line)
            continue
        if block is not None and (":" not in line or _SIZED.search(line)):
            slot = read_slot(line[:200], catalogue)
            # Only a known name carries a block over a blank line: prose may follow the last block.
            is_known = slot is None or slot.item.category != "unknown"
            if is_known and len(line) <= 200 and len(known_slots) < _MOST_KNOWN_SLOTS:
                known_slots[line] = slot
            if is_known or not gap:
                block.slots.append(slot)
                block.lines.append(number)
                gap = False
                continue
        head, colon, value = line.partition(":")
        key = _key_of(head[:60]) if colon else ""
        value = value.strip()
        if block is not None and key in DONOR_KEYS:
            block.donor[key] = value
            continue
        block = None
        if key in DESIGN_KEYS:
            names_due = 2 if key in ("version", "generator") and "chassis" not in found.values else 0
            found.values[key] = (value, number)
        elif key == NO_CASE_KEY:
            found.clan_case += [(code.strip(), False, number) for code in value.split(",") if code.strip()]
        elif key == "nocrit" and is_clan_case(value, catalogue):
            found.clan_case.append((value.partition(":")[2].strip(), True, number))
        elif key in STRUCTURE_KEYS:
            found.structures.append((key.split()[0], value, number))
        elif key and not value and (location := find_location(key)):
            if location in found.blocks:
                found.repeated_blocks.append((location, number))
            block = found.blocks[location] = Block(number)
        elif names_due and key not in _KNOWN_KEYS:
            # Older files give the chassis and the model bare, after the version. The model may be blank.
            found.values["chassis" if names_due == 2 else "model"] = (line, number)
            names_due, key = names_due - 1, last_key
        elif key == "nocrit" and (slot := _slotless_item(value, catalogue)):
            found.slotless.append((slot, number))
        elif key in _KNOWN_KEYS or (key and (last_key not in PROSE_KEYS or head.islower())):
            found.kept.append((key, value, number))
        elif last_key == "weapons":
            found.weapons.append((line, number))
            key = last_key
        elif last_key in PROSE_KEYS:
            key, before, first_line = found.kept[-1]
            found.kept[-1] = (key, f"{before} {line}".strip(), first_line)
        else:
            found.strays.append((line, number))
        last_key, gap = key, False
    return found


def is_clan_case(value: str, catalogue: Catalogue) -> bool:
    """Whether the value of a `nocrit` key names Clan CASE."""
    slot = _slotless_item(value, catalogue)
    return slot is not None and slot.item.id == "clan-case"


def _slotless_item(value: str, catalogue: Catalogue) -> Slot | None:
    """The item that a `nocrit:NAME:LOCATION` line names, if it is one that takes no slot."""
    item = catalogue.find_slot(value.partition(":")[0][:200])
    return Slot(item) if item and item.slots == 0 else None


@lru_cache(maxsize=1024)
def _key_of(head: str) -> str:
    """The key that the text before a colon is, or nothing if it is no key."""
    key = " ".join(head.lower().replace("armour", "armor").split())
    return _RESPELT.get(key, key) if _KEY.fullmatch(key) else ""


@lru_cache(maxsize=8192)
def read_slot(line: str, catalogue: Catalogue) -> Slot | None:
    first, bar, second = line.partition("|")
    if bar:
        slot, partner = read_slot(first.strip(), catalogue), read_slot(second.strip(), catalogue)
        if slot and partner and not partner.partner:
            # One set of marks, at the end of the line, speaks for both.
            return slot._replace(
                pod=slot.pod or partner.pod, partner=partner._replace(pod=slot.pod or partner.pod)
            )
        return Slot(unknown_equipment(line)) if slot and partner else slot or partner
    line = _COMMS_GEAR.sub("CommsGear:SIZE:", line)
    marks = {(word.lower() or "size"): size for word, size in _MARK.findall(line)}
    name = " ".join(_MARK.sub("", line).split())
    if name.lower() in _EMPTY:
        return None
    if name.lower() == "ladder" and marks.get("size"):
        name = f"Ladder ({float(marks['size']):g}m)"  # Its size is its length, and each has its own row.
    item = (
        catalogue.find_slot(name)
        or catalogue.find_slot(_TONS_IN_NAME.sub("", name))
        or unknown_equipment(name)
    )
    size_kg = 0
    if item.mass_kg == "sized":
        in_name = _TONS_IN_NAME.search(name)
        size_kg = int(Decimal(marks.get("size") or (in_name[1] if in_name else 1)) * 1000) or 1000
    rear = "r" in marks or "rear" in marks
    return Slot(item, rear, "t" in marks, "omnipod" in marks, "armored" in marks, size_kg)
