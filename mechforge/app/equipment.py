"""Equipment: the catalogue, or the items in it that match some words."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.app.requests import SILENT, Feedback
from mechforge.app.workspace import Workspace
from mechforge.core.rounding import figure
from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Equipment, Tech

_VARIES = "varies"
"""Stands for a figure that the catalogue gives as a formula."""
_NOT_MOUNTED = ("system", "structure", "armor")


@dataclass(frozen=True)
class EquipmentRequest:
    """An item must match every word. With none, the whole catalogue is listed."""

    words: tuple[str, ...] = ()


class Item(NamedTuple):
    """One item's line. A figure that the item lacks is None."""

    name: str
    tech: str
    category: str
    tons: str
    slots: int | str
    heat: int | None
    damage: str | None
    ranges: str | None
    shots: int | None
    bv: str
    level: str
    year: int | None
    id: str


@dataclass(frozen=True)
class FoundEquipment:
    """The items that match. If there are none, `remedy` says what to try."""

    items: list[Item]
    remedy: str = ""


def equipment(workspace: Workspace, request: EquipmentRequest, feedback: Feedback = SILENT) -> FoundEquipment:
    """The items whose description holds every word, and any that the words name as a design would."""
    workspace.refresh(feedback)
    catalogue = workspace.ruleset.catalogue
    phrase = " ".join(request.words)
    named = [catalogue.find(phrase, tech) for tech in Tech] if request.words else []
    items = [
        _line(item)
        for item in catalogue
        if item.category not in _NOT_MOUNTED and (item in named or _matches(item, request.words))
    ]
    return FoundEquipment(items, "" if items else catalogue.remedy_for(phrase))


def _matches(item: Equipment, words: tuple[str, ...]) -> bool:
    description = match_key(f"{item.tech or ''} {item.name} {item.category} {item.level.label}")
    return all(match_key(word) in description for word in words)


def _line(item: Equipment) -> Item:
    damage = _VARIES if isinstance(item.damage, str) else "/".join(map(str, item.damage))
    if item.rack and "lbx" not in item.flags:
        damage = f"{damage} x {item.rack}"
    ranges = None
    if any(item.ranges):
        ranges = "/".join(str(hexes or "-") for hexes in (item.min_range, *item.ranges))
    return Item(
        name=item.name,
        tech=item.tech.prefix if item.tech else "both",
        category=item.category,
        tons=_VARIES if isinstance(item.mass_kg, str) else figure(item.mass_kg / 1000),
        slots=_VARIES if isinstance(item.slots, str) else item.slots,
        heat=item.heat or None,
        damage=damage or None,
        ranges=ranges,
        shots=item.shots or None,
        bv=_VARIES if isinstance(item.bv, str) else figure(item.bv),
        level=item.level.label,
        year=item.year or None,
        id=item.id,
    )
