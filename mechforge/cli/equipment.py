"""`mechforge equipment`."""

import click

from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import format_option, with_workspace

_HEADINGS = {
    "name": "Name",
    "tech": "Tech",
    "category": "Kind",
    "tons": "Tons",
    "slots": "Slots",
    "heat": "Heat",
    "damage": "Damage",
    "ranges": "Min/S/M/L",
    "shots": "Shots",
    "bv": "BV",
    "level": "Level",
    "year": "Year",
}
_BIN_HEADINGS = {key: title for key, title in _HEADINGS.items() if key not in ("category", "slots", "heat")}
_BIN_HEADINGS["fired_by"] = "Fired by"
_FIGURES = ("tons", "slots", "heat", "damage", "shots", "bv")


@click.command("equipment")
@click.argument("words", nargs=-1)
@format_option("table", "json", "csv")
@with_workspace
def command(workspace: Workspace, words: tuple[str, ...], output_format: str) -> None:
    """List the catalogue, or the items that match every WORD, such as `clan laser`, `SSRM` or `inferno`."""
    from mechforge.app.equipment import EquipmentRequest, Item, equipment

    found = equipment(workspace, EquipmentRequest(words))
    rows = [item._asdict() for item in found.items]
    if output_format != "table":
        console.write_rows(rows, output_format, Item._fields)
    elif rows:
        only_bins = all(item.category == "ammunition" for item in found.items)
        headings = _BIN_HEADINGS if only_bins else _HEADINGS
        if only_bins and not any(item.damage or item.ranges for item in found.items):
            headings = {key: title for key, title in headings.items() if key not in ("damage", "ranges")}
        if any(item.mounts_on for item in found.items):
            headings = headings | {"mounts_on": "Only on"}
        lines = [[row[key] for key in headings] for row in rows]
        right = tuple(column for column, key in enumerate(headings) if key in _FIGURES)
        console.table(list(headings.values()), lines, right=right)
        for note in found.notes:
            console.notice(note)
    else:
        console.notice(f"Nothing matches; {found.remedy}")
