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


@click.command("equipment")
@click.argument("words", nargs=-1)
@format_option("table", "json", "csv")
@with_workspace
def command(workspace: Workspace, words: tuple[str, ...], output_format: str) -> None:
    """List the catalogue, or the items that match every WORD, such as `clan laser`."""
    from mechforge.app.equipment import EquipmentRequest, Item, equipment

    found = equipment(workspace, EquipmentRequest(words))
    rows = [item._asdict() for item in found.items]
    if output_format != "table":
        console.write_rows(rows, output_format, Item._fields)
    elif rows:
        lines = [[row[key] for key in _HEADINGS] for row in rows]
        console.table(list(_HEADINGS.values()), lines, right=(3, 4, 5, 6, 8, 9))
    else:
        console.notice(f"Nothing matches; {found.remedy}")
