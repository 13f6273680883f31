"""Equipment's names and reminders as a sheet gives them."""

import re

from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.sheets.text_metrics import MINUS, Style, width_of


def shortened(name: str, style: Style, width: float, ruleset: Ruleset) -> str:
    """The name with no more abbreviations than it needs to fit."""
    for row in ruleset.table("abbreviations"):
        if width_of(name, style) <= width:
            break
        name = name.replace(row.key, row["short"])
    return name


def bin_name(item: Equipment) -> str:
    """Ammunition's name without the word Ammo, as in `LRM 20 (Artemis IV-capable)`."""
    return item.name.replace(" Ammo", "") + ("" if item.basis == "published" else "†")


def _note_row(item: Equipment, ruleset: Ruleset) -> Row | None:
    rows = ruleset.table("equipment_notes").rows
    return next((rows[key] for key in (item.id, *item.flags) if key in rows), None)


def reminder(item: Equipment, ruleset: Ruleset) -> str:
    """A few words on what the item does in play, from the table `equipment_notes`."""
    row = _note_row(item, ruleset)
    return re.sub(r"-(?=\d)", MINUS, row["note"]) if row else ""


def boxes_of(item: Equipment, ruleset: Ruleset) -> int:
    """The points of a shield or of modular armor."""
    row = _note_row(item, ruleset)
    return row.whole("points") if row else 0
