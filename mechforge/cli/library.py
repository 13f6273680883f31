"""`mechforge library`: add, remove, list, factions and search."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mechforge.app.requests import SEARCH_ORDERS, SEARCH_ROLES
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.group import Group
from mechforge.cli.options import (
    era_option,
    format_option,
    jobs_option,
    official_option,
    rating_option,
    salvage_option,
    with_workspace,
)
from mechforge.core.text import counted
from mechforge.kinds.registry import KINDS

if TYPE_CHECKING:
    from mechforge.app.library import Listed

_COLUMNS = ("source", "name", "tons", "year", "tech", "role", "bv", "pv", "points", "valid", "kind")
_SHOWN = {
    "name": "Design",
    "kind": "Kind",
    "tons": "Tons",
    "year": "Year",
    "tech": "Tech",
    "role": "Role",
    "bv": "BV",
    "pv": "PV",
}
"""The heading of each key that the table shows."""
_OF_A_FACTION = {"rarity": "Rarity", "share": "Share %"}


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


@click.group("library", cls=Group)
def command() -> None:
    """The folders and archives in which designs are found by name."""


@command.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@jobs_option
def add(paths: tuple[Path, ...], jobs: int | None) -> None:
    """Remember and index MegaMek's folder, a folder or .zip of designs, or a Master Unit List reply."""
    from mechforge.app import library

    for path in paths:
        added = library.add(path, jobs, console.feedback())
        console.say(f"Added {added.path}: {'; '.join(added.in_words())}")
        if added.illegal or added.unread:
            console.notice("`mechforge validate` on that path says what is wrong with each.")


@command.command()
@click.argument("path", type=click.Path(path_type=Path))
def remove(path: Path) -> None:
    """Forget a folder or archive. Its files are not touched."""
    from mechforge.app import library

    console.say(f"Removed {library.remove(path)}")


@command.command("list")
@format_option("table", "json", "csv")
@jobs_option
@with_workspace
def list_libraries(workspace: Workspace, output_format: str) -> None:
    """The libraries, in the order in which they are searched."""
    from mechforge.app import library

    libraries = library.list_libraries(workspace, console.feedback())
    if output_format != "table":
        console.write_rows((each._asdict() for each in libraries), output_format, library.Listed._fields)
        return
    lines = [
        (each.path, each.designs, each.illegal, each.unread, _besides_designs(each)) for each in libraries
    ]
    console.table(("Library", "Designs", "Illegal", "Unread files", ""), lines, right=(1, 2, 3))


def _besides_designs(library: "Listed") -> str:
    return "missing" if library.missing else ", ".join(library.besides_designs())


@command.command()
@click.argument("words", nargs=-1)
@click.option("--year", "in_year", type=click.IntRange(0), metavar="YEAR", help="Only those that exist then.")
@format_option("table", "json", "csv")
@jobs_option
@with_workspace
def factions(workspace: Workspace, words: tuple[str, ...], in_year: int | None, output_format: str) -> None:
    """The factions that --faction takes, or those whose names hold all the WORDS."""
    from mechforge.app.factions import KnownFaction, known_factions

    found = known_factions(workspace, words, in_year, console.feedback())
    if output_format != "table":
        console.write_rows((each._asdict() for each in found), output_format, KnownFaction._fields)
        return
    if found:
        console.table(("Key", "Faction", "Years", "Ratings"), found)
    console.notice(f"{counted(len(found), 'faction')} found.")


@command.command()
@click.argument("words", nargs=-1)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(tuple(KINDS), case_sensitive=False),
    help="May repeat.",
)
@click.option("--tons", type=_Span(), help="As in 55, 40-55, 80- or -35.")
@click.option(
    "--year", "years", type=_Span(alone_is_most=True), help="Introduced by this year, or in a range."
)
@era_option
@click.option(
    "--faction", metavar="FACTION", help="Only what it fields: a key or a name, such as FS or Davion."
)
@rating_option
@salvage_option
@click.option("--tech", type=click.Choice(("inner-sphere", "is", "clan", "mixed"), case_sensitive=False))
@click.option(
    "--role", "roles", multiple=True, metavar="ROLE", help=f"One of {', '.join(SEARCH_ROLES)}. May repeat."
)
@click.option("--bv", type=_Span(), help="Battle Value.")
@click.option("--pv", type=_Span(), help="Alpha Strike Point Value.")
@click.option("--sort", type=click.Choice(SEARCH_ORDERS), default="name", show_default=True)
@format_option("table", "json", "csv")
@jobs_option
@official_option
@with_workspace
def search(workspace: Workspace, tech: str | None, sort: str, output_format: str, **filters: Any) -> None:
    """The designs whose names hold all the WORDS, and that pass every filter."""
    from mechforge.app import library

    whose = {name: filters.pop(name) for name in ("faction", "era", "rating", "salvage")}
    wanted = library.Filter(tech="inner-sphere" if tech == "is" else tech, **filters)
    request = library.SearchRequest(wanted, sort, **whose)
    rows = [found.as_json() for found in library.search(workspace, request, console.feedback())]
    shown = _SHOWN | _OF_A_FACTION if request.faction else _SHOWN
    if output_format != "table":
        columns = (*_COLUMNS, *_OF_A_FACTION) if request.faction else _COLUMNS
        console.write_rows(rows, output_format, columns)
        return
    if rows:
        lines = [[*(row[key] for key in shown), "" if row["valid"] else "illegal"] for row in rows]
        console.table((*shown.values(), ""), lines, right=(2, 6, 7, 9))
    console.notice(f"{counted(len(rows), 'design')} found.")
