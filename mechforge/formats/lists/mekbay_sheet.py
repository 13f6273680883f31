"""What MekBay's .csv and .xlsx exports have beyond any spreadsheet: formation types, cards and damage."""

from collections.abc import Collection, Mapping
from typing import Any

from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.formats.lists.formation_words import group_link, names_a_type
from mechforge.formats.roster_listing import NOT_READ, Clues, Link

_CARD_COLUMNS = {
    "tp": "type",
    "sz": "size",
    "mv": "move",
    "arm": "armor",
    "str": "structure",
    "dmgs": "short",
    "dmgm": "medium",
    "dmgl": "long",
    "ov": "overheat",
    "specials": "specials",
    "pv": "pv",
}
"""The key of a card that each column of an Alpha Strike export gives."""
COLUMNS = (
    *_CARD_COLUMNS,
    "th",
    "dmge",
    "mulid",
    "armordamage",
    "structuredamage",
    "internaldamage",
    "destroyed",
)
"""The further columns that are read, as `match_key` spells them."""
_NO_ROLE = ("none", "undetermined")
_UNMET = " (Invalid Formation)"


def is_mekbay(headings: Collection[str]) -> bool:
    """Whether a sheet is one of MekBay's, by its headings as `match_key` spells them."""
    return {"chassis", "model"} <= {*headings} and ("group" in headings or "mulid" in headings)


def with_formation(group: Link) -> Link:
    """A group such as `Alpha - Battle Lance`, parted into its name and its type."""
    # A spreadsheet program may have made a longer dash of the hyphen.
    written = group.name.replace(" \u2013 ", " - ")
    name, dash, formation = written.removesuffix(_UNMET).rpartition(" - ")
    if dash and (names_a_type(formation) or group.name.endswith(_UNMET)):
        return group_link(group.key, name, formation)
    return group


def clues_in(cells: Mapping[str, str]) -> Clues:
    """A row's Master Unit List number and card."""
    number = _whole(cells.get("mulid", ""))
    if not cells.get("sz"):
        return Clues(mul_id=number)
    card = {key: cells[column] for column, key in _CARD_COLUMNS.items() if cells.get(column)}
    if _whole(cells.get("th", "")):
        card |= {"threshold": cells["th"], "extreme": cells.get("dmge") or "0"}
    return Clues(mul_id=number, card=card)


def add_state(entry: dict[str, Any], cells: Mapping[str, str], at: Place, found: list[Diagnostic]) -> None:
    """Give a row's entry the damage that MekBay has marked, and take off a role that is none."""
    if entry.get("role", "").lower() in _NO_ROLE:
        del entry["role"]
    armor = _whole(cells.get("armordamage", ""))
    marked: dict[str, Any] = {}
    if "structuredamage" in cells:
        marked = {"armor": armor, "structure": _whole(cells["structuredamage"])}
    elif armor or _whole(cells.get("internaldamage", "")):
        message = "the unit's damage is not read, since the export does not say where it was taken"
        found.append(NOT_READ(message, at, "export the force from MekBay as .mul, which does"))
    marked["destroyed"] = cells.get("destroyed", "").lower() in ("true", "1", "yes")
    if any(marked.values()):
        entry.setdefault("card_marked", marked)


def _whole(cell: str) -> int | None:
    """A whole number, which a spreadsheet may have saved as `140.0`."""
    digits = cell.replace(",", ".").partition(".")[0]
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
