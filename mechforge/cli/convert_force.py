"""The part of `convert` and `show` that deals with whole forces. It imports nothing heavy until it runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mechforge.app.conversions import forces_of
from mechforge.cli import console
from mechforge.cli.options import Command
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.formats.results import csv_lines, json_array
from mechforge.library.index import Library
from mechforge.library.settings import Settings

if TYPE_CHECKING:
    from mechforge.units.force import Roster


def force_options(command: Command) -> Command:
    """`--by` and `--large-scale`, as the parameters `by` and `large`."""
    by = click.option(
        "--by",
        type=click.Choice(("class", "stats"), case_sensitive=False),
        help="Rate Planetary Assault counters by weight class, as the book does, or by their 'Mechs' stats."
        "  [default: class]",
    )
    large = click.option(
        "--large-scale", "large", is_flag=True, help="One Planetary Assault counter for each battalion."
    )
    return by(large(command))


def convert_force(
    inputs: Sequence[str],
    settings: Settings,
    *,
    target: str,
    output_format: str,
    explain: bool,
    hexes: bool,
    output: Path | None,
    force: bool,
    jobs: int | None,
    by: str | None = None,
    large: bool = False,
) -> int:
    """Returns the exit status."""
    from mechforge.cli import force_output
    from mechforge.forces.rows import COLUMNS, failure_row, rows_of, to_scale

    if (by or large) and target != "planetary-assault":
        raise click.UsageError("--by and --large-scale are for --to planetary-assault")
    forces = list(forces_of(inputs, Library(settings, jobs, console.progress), jobs))
    failed = any(has_errors(each.diagnostics) for _, each in forces)
    if target not in COLUMNS:
        return int(_write(forces, settings, target, output or Path("output"), force, output_format) or failed)
    if output:
        raise click.UsageError("-o is for file formats; save figures with `--format csv > FILE`")

    rows = []
    for given, roster in forces:
        console.report(roster.diagnostics)
        if isinstance(roster, InputError):
            rows.append(failure_row(given, roster.diagnostics, target))
            continue
        scaled = to_scale(roster, settings.ruleset, target, by=by or "class", large=large, explain=explain)
        console.report(scaled.diagnostics)
        if output_format == "table":
            force_output.print_scale(scaled, roster, settings, target, hexes=hexes, explain=explain)
        else:
            rows += rows_of(scaled, roster, settings.ruleset, target, hexes=hexes, explain=explain)
    if output_format != "table":
        console.write(json_array(rows) if output_format == "json" else csv_lines(rows, COLUMNS[target]))
    return int(failed)


def _write(
    forces: "list[tuple[str, Roster | InputError]]",
    settings: Settings,
    form: str,
    output: Path,
    force: bool,
    output_format: str,
) -> bool:
    """`output` is a folder, a roster's own file, or `-` for standard output. Returns whether any failed."""
    from mechforge.cli.force_output import format_of, roster_files, write_files

    alone = str(output) == "-" or bool(format_of(output))
    if alone and (len(forces) > 1 or form == "mtf" or format_of(output) not in ("", form)):
        raise click.UsageError(
            f"-o {output} cannot hold that: give a folder, or one roster and a .{form} file"
        )
    rows, taken, failed = [], set[str](), False
    for given, roster in forces:
        said, written = list(roster.diagnostics), []
        try:
            if not isinstance(roster, InputError):
                files, lost = roster_files(roster, settings, form, output, alone, taken)
                said += lost
                written = write_files(files, force)
        except InputError as error:
            said += error.diagnostics
        failed |= has_errors(said)
        console.report(said)
        name, found = getattr(roster, "name", None), [each.as_json() for each in said]
        row = {"source": given, "name": name, "file": None, "diagnostics": found}
        rows += [row | {"file": file} for file in written] or [row]
    if output_format == "table":
        for row in rows:
            if row["file"]:
                console.say(str(row["file"]))
    elif str(output) != "-":
        console.write(json_array(rows) if output_format == "json" else csv_lines(rows, list(rows[0])))
    return failed


def show_roster(roster: "Roster", settings: Settings, output_format: str, explain: bool) -> None:
    from mechforge.cli.force_output import print_roster

    console.report(roster.diagnostics)
    print_roster(roster, settings, output_format, explain)
