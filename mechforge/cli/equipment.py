"""`mechforge equipment`."""

import click

from mechforge.cli import console
from mechforge.cli.options import format_option, with_settings
from mechforge.core.rounding import figure
from mechforge.core.text import match_key
from mechforge.formats.results import csv_lines, json_array
from mechforge.library.settings import Settings
from mechforge.rulesets.equipment import Equipment, Tech

_KEYS = (
    "name",
    "tech",
    "category",
    "tons",
    "slots",
    "heat",
    "damage",
    "ranges",
    "shots",
    "bv",
    "level",
    "year",
    "id",
)


@click.command("equipment")
@click.argument("words", nargs=-1)
@format_option("table", "json", "csv")
@with_settings
def command(words: tuple[str, ...], output_format: str, settings: Settings) -> None:
    """List the catalogue, or the items that match every WORD, such as `clan laser`."""
    catalogue = settings.ruleset.catalogue
    meant = [catalogue.find(" ".join(words), tech) for tech in Tech] if words else []
    rows = [
        _row(item)
        for item in catalogue
        if item.category not in ("system", "structure", "armor")
        if item in meant
        or all(
            match_key(word) in match_key(f"{item.tech or ''} {item.name} {item.category} {item.level.label}")
            for word in words
        )
    ]
    if output_format != "table":
        console.write(json_array(rows) if output_format == "json" else csv_lines(rows, _KEYS))
    elif rows:
        headings = (
            "Name",
            "Tech",
            "Kind",
            "Tons",
            "Slots",
            "Heat",
            "Damage",
            "Min/S/M/L",
            "Shots",
            "BV",
            "Level",
            "Year",
        )
        console.table(headings, [[row[key] for key in _KEYS[:-1]] for row in rows], right=(3, 4, 5, 6, 8, 9))
    else:
        console.notice(f"Nothing matches; {catalogue.remedy_for(' '.join(words))}")


def _row(item: Equipment) -> dict[str, object]:
    damage = "varies" if isinstance(item.damage, str) else "/".join(map(str, item.damage))
    figures = (
        item.name,
        item.tech.prefix if item.tech else "both",
        item.category,
        "varies" if isinstance(item.mass_kg, str) else figure(item.mass_kg / 1000),
        "varies" if isinstance(item.slots, str) else item.slots,
        item.heat or None,
        f"{damage} x {item.rack}" if item.rack and "lbx" not in item.flags else damage or None,
        "/".join(str(hexes or "-") for hexes in (item.min_range, *item.ranges)) if any(item.ranges) else None,
        item.shots or None,
        "varies" if isinstance(item.bv, str) else figure(item.bv),
        item.level.label,
        item.year or None,
        item.id,
    )
    return dict(zip(_KEYS, figures, strict=True))
