"""An item as a designer writes it: `Medium Laser (rear) x2`, `Cargo (2.5 tons)`, `2 Clan LRM 15`."""

import re
from decimal import Decimal

from mechforge.core.rounding import tons
from mechforge.formats.design_file import ItemFile
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment, Tech, unknown_equipment
from mechforge.units.mech import Slot

EMPTY = "Empty"
_MARKS = {"r": "rear", "t": "turret", "omnipod": "pod", "armoured": "armored"}
BRACKET = re.compile(r"\s*\(([^()]*)\)")
_TONS = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) ?(?:t|tons?)")
_COUNT_AFTER = re.compile(r"(.+?)\s+[x\u00d7*] ?([1-9]\d?)", re.I)
_COUNT_BEFORE = re.compile(r"([1-9]\d?) ?[x\u00d7]?\s+(.+)", re.I)


def read_item(stated: ItemFile, tech: Tech, catalogue: Catalogue, *, in_pod: bool) -> tuple[Slot | None, int]:
    """The slot that an item fills, or None for an empty one, and how many times."""
    first, bar, second = stated.item.partition("|")
    marks: set[str] = set()
    size: list[Decimal] = [] if stated.tons is None else [stated.tons]

    def take_marks(bracket: re.Match[str]) -> str:
        words = [_MARKS.get(word, word) for word in re.split(r"\s*,\s*", bracket[1].strip().lower())]
        weights = [Decimal(found[1]) for word in words if (found := _TONS.fullmatch(word))]
        known = {"rear", "turret", "pod", "fixed", "armored"}.intersection(words)
        if len(known) + len(weights) < len(words):
            return bracket[0]
        marks.update(known)
        size.extend(weights)
        return ""

    item, count = _counted_item(BRACKET.sub(take_marks, first).strip(), tech, catalogue)
    if item is None:
        return None, count * stated.count
    if item.is_ammunition and size and item.mass_kg == 1000:
        # `LRM 10 ammo (2 tons)` is two bins, and `MG ammo (0.5 tons)` a half one.
        half = catalogue.find(f"{item.name} (half ton)", tech) if size[0] == Decimal("0.5") else None
        whole = size[0] % 1 == 0 and 1 <= size[0] <= 12
        item, count = (
            (item, count * int(size[0])) if whole else (half or unknown_equipment(first.strip()), count)
        )
    removable = (
        in_pod and item.category not in ("system", "structure", "armor") and "fixed-only" not in item.flags
    )
    pod = "pod" in marks or (removable and "fixed" not in marks if stated.pod is None else stated.pod)
    slot = Slot(
        item,
        stated.rear or "rear" in marks,
        stated.turret or "turret" in marks,
        pod,
        stated.armored or "armored" in marks,
        (int(size[0] * 1000) if size and size[0] else 1000) if item.mass_kg == "sized" else 0,
    )
    if bar:
        partner, more = read_item(stated.model_copy(update={"item": second}), tech, catalogue, in_pod=in_pod)
        return slot._replace(partner=partner), more
    return slot, min(99, count * stated.count)


def _counted_item(text: str, tech: Tech, catalogue: Catalogue) -> tuple[Equipment | None, int]:
    count = 1
    if not catalogue.find(text, tech):
        if after := _COUNT_AFTER.fullmatch(text):
            text, count = after[1], int(after[2])
        elif before := _COUNT_BEFORE.fullmatch(text):
            text, count = before[2], int(before[1])
    if text.lower().strip("-") in ("", "empty"):
        return None, count
    found = catalogue.find(text, tech) or catalogue.find(text.removesuffix("s"), tech)
    return found or unknown_equipment(text), count


def write_item(slot: Slot | None, tech: Tech, catalogue: Catalogue) -> str:
    if slot is None:
        return EMPTY
    marks = [mark for mark in ("rear", "turret", "pod", "armored") if getattr(slot, mark)]
    marks += [tons(slot.size_kg)] if slot.size_kg else []
    text = catalogue.name_of(slot.item, tech) + "".join(f" ({mark})" for mark in marks)
    return f"{text} | {write_item(slot.partner, tech, catalogue)}" if slot.partner else text
