"""`mechforge convert`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from mechforge.app.conversions import wants_forces
from mechforge.app.lines import TABLES
from mechforge.app.results import Result, columns, converted
from mechforge.cli import console
from mechforge.cli.batches import each_result, stream
from mechforge.cli.convert_force import convert_force, force_options
from mechforge.cli.options import (
    allow_illegal_option,
    force_option,
    format_option,
    jobs_option,
    with_settings,
)
from mechforge.core.diagnostic import InputError
from mechforge.core.files import write_file
from mechforge.core.text import counted, file_name
from mechforge.formats.results import csv_lines, json_array
from mechforge.library.batch import Batch, batch_of
from mechforge.library.settings import Settings

TARGETS = ("alpha-strike", "battleforce2", "planetary-assault", "acs", "yaml", "mtf", "csv", "mul")


@click.command("convert")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(TARGETS, case_sensitive=False),
    help="A game's scale, or a file format.",
)
@click.option("--explain", is_flag=True, help="Show the working of each number.")
@click.option("--hexes", is_flag=True, help="Give Alpha Strike distances in hexes, not inches.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Where files are written.  [default: output]"
)
@force_options
@allow_illegal_option
@force_option
@format_option("table", "json", "csv")
@jobs_option
@with_settings
def command(inputs: tuple[str, ...], target: str, settings: Settings, **options: Any) -> None:
    """Convert designs or a roster to a game's figures, or to another file format.

    Designs are written as yaml or mtf, one file each. Rosters are written as yaml, csv or mul.
    """
    if wants_forces(inputs, target):
        raise SystemExit(convert_force(inputs, settings, target=target, **options))
    batch = batch_of(inputs, settings)
    if target in ("yaml", "mtf"):
        failed = _write(
            batch,
            target,
            options["output"] or Path("output"),
            options["force"],
            options["output_format"],
            options["jobs"],
        )
    else:
        if options["output"]:
            raise click.UsageError("-o is for file formats; save figures with `--format csv > FILE`")
        failed = _figures(
            batch, target, options["output_format"], options["explain"], options["hexes"], options["jobs"]
        )
    if failed:
        console.notice(
            f"{counted(failed, 'design')} passed over."
            + " --allow-illegal takes illegal ones." * (not settings.allow_illegal)
        )
        raise SystemExit(1)


def _figures(
    batch: Batch, scale: str, output_format: str, explain: bool, hexes: bool, jobs: int | None
) -> int:
    work = partial(converted, scale=scale, hexes=hexes, explain=explain)
    results = each_result(batch, work, jobs, streaming=output_format != "table")
    if output_format != "table":
        return stream(results, output_format, columns(scale))
    every = list(results)
    console.report(found for result in every for found in result.diagnostics if found.code != "spare-tonnage")
    done = [result for result in every if result.done]
    for result in done:
        if result.working:
            console.say(str(result.row["name"]), bold=True)
            console.explain(result.working)
            console.say()
    if done:
        headings, line = TABLES[scale]
        rows = [(f"{r.row['name']}{'' if r.row['legal'] else ' (ILLEGAL)'}", *line(r.row)) for r in done]
        console.table(("Name", *headings), rows)
        _footnotes(done)
    return len(every) - len(done)


def _footnotes(results: list[Result]) -> None:
    """What each conversion left out, then each note once, with the designs that it is about."""
    about: dict[str, list[str]] = {}
    lines = []
    for row in (dict[str, Any](result.row) for result in results):
        if row["ignored"]:
            lines.append(f"{row['name']}: no rule for {', '.join(row['ignored'])}")
        for note in row["notes"]:
            about.setdefault(note, []).append(row["name"])
    lines += [
        f"{'Note' if len(names) == len(results) else ', '.join(names)}: {note}"
        for note, names in about.items()
    ]
    for line in ["", *lines] if lines else ():
        console.say(line)


def _write(batch: Batch, form: str, folder: Path, force: bool, output_format: str, jobs: int | None) -> int:
    from mechforge.library.export import export

    taken: set[str] = set()
    rows, found = [], []
    for checked, text, diagnostics in each_result(batch, partial(export, form=form), jobs, streaming=False):
        path = None
        if text is not None:
            path = folder / f"{_unused(file_name(checked.name), taken)}.{form}"
            try:
                write_file(path, text, overwrite=force)
            except InputError as error:
                path, diagnostics = None, (*error.diagnostics, *diagnostics)
        found += [each for each in diagnostics if each.code != "spare-tonnage"]
        said = [each.as_json() for each in diagnostics]
        rows.append(
            {
                "source": checked.source,
                "name": checked.name or None,
                "file": path and str(path),
                "diagnostics": said,
            }
        )
    if output_format == "table":
        console.report(found)
        for row in rows:
            if row["file"]:
                console.say(str(row["file"]))
    else:
        console.write(
            json_array(rows)
            if output_format == "json"
            else csv_lines(rows, ("source", "name", "file", "diagnostics"))
        )
    return sum(row["file"] is None for row in rows)


def _unused(stem: str, taken: set[str]) -> str:
    """Two designs of one name get two files, also where file names ignore case."""
    name, number = stem, 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} ({number})"
    taken.add(name.casefold())
    return name
