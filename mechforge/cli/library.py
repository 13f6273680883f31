"""`mechforge library`: add, remove, list and search."""

import re
from pathlib import Path
from typing import Any

import click

from mechforge.app.requests import SEARCH_ROLES
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import format_option, jobs_option, official_option, with_workspace
from mechforge.core.text import counted
from mechforge.kinds.registry import KINDS

_COLUMNS = ("source", "name", "tons", "year", "tech", "role", "bv", "pv", "points", "valid", "kind")
_SHOWN = ("name", "kind", "tons", "year", "tech", "role", "bv", "pv")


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
    """Remember and index a folder or .zip of designs, name_changes.txt, or a Master Unit List reply."""
    from mechforge.app import library

    for path in paths:
        added = library.add(path, jobs, console.feedback())
        found = [counted(added.designs, "design")]
        if added.illegal:
            found.append(f"{added.illegal:,} of them illegal")
        if added.unread:
            found.append(f"{counted(added.unread, 'file')} that gave no design")
        if added.has_renames:
            found.append("MegaMek's list of renames")
        if added.unit_lists:
            found.append(f"{counted(added.unit_lists, 'file')} of official figures, for --official")
        console.say(f"Added {added.path}: {'; '.join(found)}")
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
        (each.path, each.designs, each.illegal, each.unread, "missing" if each.missing else "")
        for each in libraries
    ]
    console.table(("Library", "Designs", "Illegal", "Unread files", ""), lines, right=(1, 2, 3))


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
@click.option("--tech", type=click.Choice(("inner-sphere", "is", "clan", "mixed"), case_sensitive=False))
@click.option(
    "--role", "roles", multiple=True, metavar="ROLE", help=f"One of {', '.join(SEARCH_ROLES)}. May repeat."
)
@click.option("--bv", type=_Span(), help="Battle Value.")
@click.option("--pv", type=_Span(), help="Alpha Strike Point Value.")
@click.option(
    "--sort", type=click.Choice(("name", "tons", "year", "bv", "pv")), default="name", show_default=True
)
@format_option("table", "json", "csv")
@jobs_option
@official_option
@with_workspace
def search(workspace: Workspace, tech: str | None, sort: str, output_format: str, **filters: Any) -> None:
    """The designs whose names hold all the WORDS, and that pass every filter."""
    from mechforge.app import library

    wanted = library.Filter(tech="inner-sphere" if tech == "is" else tech, **filters)
    entries = library.search(workspace, library.SearchRequest(wanted, sort), console.feedback())
    rows = [entry.as_json() for entry in entries]
    if output_format != "table":
        console.write_rows(rows, output_format, _COLUMNS)
        return
    if rows:
        lines = [[*(row[key] for key in _SHOWN), "" if row["valid"] else "illegal"] for row in rows]
        console.table(
            ("Design", "Kind", "Tons", "Year", "Tech", "Role", "BV", "PV", ""), lines, right=(2, 6, 7)
        )
    console.notice(f"{counted(len(rows), 'design')} found.")
