"""What vehicles and fighters carry by the ton: troop space, cargo bays, and items that come in any size."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from mechforge.core.diagnostic import NOWHERE, Code, Diagnostic, InputError, Place
from mechforge.formats.unit_file import MOST_ITEMS, ItemLine, Line, UnitFile
from mechforge.kinds.checking import find_item
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import BAD_NUMBER, NOT_MODELLED

UNWEIGHED = Code(
    "not-weighed",
    "A .blk file has something of a support vehicle's or a spacecraft's, such as quarters. No sum counts it.",
    "warning",
)

_SIZE_IN_NAME = re.compile(r"(.+?)(?: ?\(([0-9]{1,4}(?:\.[0-9]{1,3})?) tons?\)|:([0-9]{1,4}))", re.IGNORECASE)
_BAY_TONS = re.compile(r"[0-9]{1,4}(\.[0-9]{0,20})?|\.[0-9]{1,20}")
_SPECIAL_CARGO_BAYS = ("liquidcargobay", "insulatedcargobay", "refrigeratedcargobay", "livestockcargobay")


class Bay(NamedTuple):
    """A compartment for infantry, or a cargo bay. Only a cargo bay has `doors`."""

    holds: Literal["troops", "cargo"]
    mass_kg: int
    doors: int = 0
    pod: bool = False
    place: Place = NOWHERE


def item_and_size(line: ItemLine, catalogue: Catalogue) -> tuple[Equipment, Decimal]:
    """The item that a line names, and its size, which is 1 unless the line states another."""
    # The number in `ISMG Ammo (100)` is a part of the name: it tells a half-ton bin from a full one.
    numbered = catalogue.find_slot(f"{line.name[:200]} ({line.shots})") if line.shots else None
    item = numbered or find_item(line, catalogue)
    size = line.size
    if in_name := _SIZE_IN_NAME.fullmatch(line.name[:200]):
        bought_by_the_ton = catalogue.find_slot(in_name[1])
        if bought_by_the_ton and bought_by_the_ton.mass_kg == "sized":
            item = bought_by_the_ton
            size = size or Decimal(in_name[2] or in_name[3])
    return item, Decimal(1) if size is None else size


def read_bays(unit: UnitFile, diagnostics: list[Diagnostic]) -> list[Bay]:
    """The bays under `transporters`. A line that is not understood adds to `diagnostics`."""
    lines = unit.lines("transporters")
    if len(lines) > MOST_ITEMS:
        message = f"<transporters> has {len(lines):,} lines, and the most is {MOST_ITEMS}"
        raise InputError(BAD_NUMBER(message, unit.place_of(lines[MOST_ITEMS]), "remove some"))
    bays = (_bay(line, unit.place_of(line), diagnostics) for line in lines)
    return [bay for bay in bays if bay]


def _bay(line: Line, at: Place, diagnostics: list[Diagnostic]) -> Bay | None:
    """The bay of a line such as `troopspace:4.0` or `cargobay:8:1:omni`."""
    word, *fields = (field.strip() for field in line.text.lower().split(":"))
    if word.startswith(("battlearmorhandles", "tanktrailerhitch")):
        return None  # Every OmniVehicle has handholds, and a hitch is an item too.
    if word in _SPECIAL_CARGO_BAYS:
        message = f"`{line.text[:60]}` is read as a plain cargo bay of the same weight"
        diagnostics.append(NOT_MODELLED(message, at, "you need not change anything"))
    elif word not in ("troopspace", "cargobay"):
        message = f"`{line.text[:60]}` is no troop space or cargo bay, so no weight or value counts it"
        diagnostics.append(UNWEIGHED(message, at, "write `troopspace:TONS` or `cargobay:TONS:DOORS`"))
        return None
    if not fields or not _BAY_TONS.fullmatch(fields[0]):
        raise InputError(BAD_NUMBER(f"`{line.text[:60]}` gives no tons", at, f"write `{word}:4`, for 4 tons"))
    mass_kg = int(Decimal(fields[0]) * 1000)
    pod = fields[-1] == "omni"
    if not mass_kg:
        return None
    if word == "troopspace":
        return Bay("troops", mass_kg, 0, pod, at)
    doors = fields[1] if len(fields) > 1 else ""
    return Bay("cargo", mass_kg, int(doors) if re.fullmatch("[0-9]{1,3}", doors) else 1, pod, at)
