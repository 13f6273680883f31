"""`mechforge library`: add, remove, list and search."""

import re
from pathlib import Path
from typing import Any

import click

from mechforge.cli import console
from mechforge.cli.options import format_option, jobs_option, with_settings
from mechforge.core.text import counted
from mechforge.library.settings import Settings

_COLUMNS = ("source", "name", "tons", "year", "tech", "role", "bv", "pv", "points", "valid")
_ROLES = ("ambusher", "brawler", "juggernaut", "missile-boat", "scout", "skirmisher", "sniper", "striker")


class _Span(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """`55`, `40-55`, `40-` or `-55`. A year alone means up to that year."""

    name = "range"

    def __init__(self, alone_is_most: bool = False) -> None:
        self.alone_is_most = alone_is_most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> range:
        found = re.fullmatch(r"(\d{0,9}) ?(-|\.\.|\u2013|) ?(\d{0,9})", str(value).replace(",", "").strip())
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            self.fail(f"{value!r} is not a number or a range such as 40-55, 40- or -55", param, ctx)
        least, most = int(found[1] or 0), int(found[3] or 10**9)
        if not found[2]:
            least, most = 0 if self.alone_is_most else least, least
        if least > most:
            self.fail(f"{value!r} runs backward: write {most}-{least}", param, ctx)
        return range(least, most + 1)


@click.group("library")
def command() -> None:
    """The folders and archives in which designs are found by name."""


@command.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@jobs_option
def add(paths: tuple[Path, ...], jobs: int | None) -> None:
    """Remember a folder or .zip of designs, or MegaMek's name_changes.txt, and index it."""
    from mechforge.library.saved import add_library

    for path in paths:
        shelf = add_library(path, jobs, console.progress)
        illegal = sum(not entry.valid for entry in shelf.entries)
        found = [counted(len(shelf.entries) + len(shelf.based), "design")]
        found += [f"{illegal:,} of them illegal"] * bool(illegal)
        found += [f"{counted(len(shelf.unread), 'file')} that gave no design"] * bool(shelf.unread)
        found += ["MegaMek's list of renames"] * bool(shelf.renames)
        console.say(f"Added {shelf.path}: {'; '.join(found)}")
        if illegal or shelf.unread:
            console.notice("`mechforge validate` on that path says what is wrong with each.")


@command.command()
@click.argument("path", type=click.Path(path_type=Path))
def remove(path: Path) -> None:
    """Forget a folder or archive. Its files are not touched."""
    from mechforge.library.saved import remove_library

    console.say(f"Removed {remove_library(path)}")


@command.command("list")
@format_option("table", "json", "csv")
@jobs_option
@with_settings
def list_libraries(settings: Settings, output_format: str, jobs: int | None) -> None:
    """The libraries, in the order in which they are searched."""
    from mechforge.formats.results import csv_lines, json_array
    from mechforge.library.index import Library

    rows = [
        {
            "path": str(shelf.path),
            "designs": len(shelf.entries),
            "illegal": sum(not entry.valid for entry in shelf.entries),
            "unread": len(shelf.unread) + len(shelf.based),
            "missing": not shelf.path.exists(),
        }
        for shelf in Library(settings, jobs, console.progress).shelves
    ]
    if output_format != "table":
        console.write(json_array(rows) if output_format == "json" else csv_lines(rows, list(rows[0])))
        return
    cells = ([*list(row.values())[:-1], "missing" if row["missing"] else ""] for row in rows)
    console.table(("Library", "Designs", "Illegal", "Unread files", ""), cells, right=(1, 2, 3))


@command.command()
@click.argument("words", nargs=-1)
@click.option("--tons", type=_Span(), help="As in 55, 40-55, 80- or -35.")
@click.option(
    "--year", "years", type=_Span(alone_is_most=True), help="Introduced by this year, or in a range."
)
@click.option("--tech", type=click.Choice(("inner-sphere", "is", "clan", "mixed"), case_sensitive=False))
@click.option(
    "--role", "roles", multiple=True, metavar="ROLE", help=f"One of {', '.join(_ROLES)}. May repeat."
)
@click.option("--bv", type=_Span(), help="Battle Value.")
@click.option("--pv", type=_Span(), help="Alpha Strike Point Value.")
@click.option(
    "--sort", type=click.Choice(("name", "tons", "year", "bv", "pv")), default="name", show_default=True
)
@format_option("table", "json", "csv")
@jobs_option
@with_settings
def search(settings: Settings, sort: str, output_format: str, jobs: int | None, **wanted: Any) -> None:
    """The designs whose names hold all the WORDS, and that pass every filter."""
    from mechforge.core.text import match_key
    from mechforge.formats.results import csv_lines, json_array
    from mechforge.library.entry import Filter
    from mechforge.library.index import Library

    for role in wanted["roles"]:
        if match_key(role) not in map(match_key, _ROLES):
            raise click.BadParameter(f"{role!r} is not one of {', '.join(_ROLES)}", param_hint="--role")
    wanted["tech"] = "inner-sphere" if wanted["tech"] == "is" else wanted["tech"]
    entries = list(filter(Filter(**wanted).passes, Library(settings, jobs, console.progress).entries))
    if sort != "name":
        entries.sort(key=lambda entry: getattr(entry, sort) or 0)
    rows = [entry.as_json() for entry in entries]
    if output_format != "table":
        console.write(json_array(rows) if output_format == "json" else csv_lines(rows, _COLUMNS))
        return
    if rows:
        cells = ([*(row[key] for key in _COLUMNS[1:-2]), "" if row["valid"] else "illegal"] for row in rows)
        console.table(("Design", "Tons", "Year", "Tech", "Role", "BV", "PV", ""), cells, right=(1, 5, 6))
    console.notice(f"{counted(len(rows), 'design')} found.")
