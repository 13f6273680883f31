"""`mechforge convert`."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mechforge.app.destinations import is_device, keeping_inputs, write_output
from mechforge.app.requests import FILE_FORMATS, OUTPUT_FOLDER, STANDARD_OUTPUT
from mechforge.app.workspace import Input, Workspace
from mechforge.cli import console
from mechforge.cli.force_output import show_at_scale, show_workings
from mechforge.cli.options import (
    allow_illegal_option,
    force_option,
    format_option,
    jobs_option,
    official_option,
    with_standard_input,
    with_workspace,
)
from mechforge.core.text import counted
from mechforge.forces.registry import COUNTER_RATINGS, SCALES, ScaleOptions
from mechforge.forces.tables import marked_name

if TYPE_CHECKING:
    from mechforge.app.convert import ConvertedDesigns, ConvertedForces
    from mechforge.app.design_results import Result
    from mechforge.app.export import ExportRequest

TARGETS = (*SCALES, *FILE_FORMATS)


@click.command("convert")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, callback=with_standard_input)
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
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A folder, a file, or - to print it.  [default: output; figures are printed]",
)
@click.option(
    "--by",
    type=click.Choice(COUNTER_RATINGS, case_sensitive=False),
    default=COUNTER_RATINGS[0],
    help="Rate Planetary Assault counters by weight class, as the book does, or by their 'Mechs' stats."
    "  [default: class]",
)
@click.option("--large-scale", is_flag=True, help="One Planetary Assault counter for each battalion.")
@allow_illegal_option
@force_option
@format_option("table", "json", "csv")
@jobs_option
@official_option
@with_workspace
def command(
    workspace: Workspace,
    inputs: tuple[Input, ...],
    target: str,
    output: Path | None,
    force: bool,
    output_format: str,
    **chosen: Any,
) -> None:
    """Convert designs or a roster to a game's figures, or to another file format.

    Designs are written as yaml, mtf or blk, one file each. Rosters are written as yaml, csv or mul.
    """
    options = ScaleOptions(**chosen)
    if target in FILE_FORMATS:
        from mechforge.app.export import ExportRequest

        request = ExportRequest(inputs, target, output or OUTPUT_FOLDER, overwrite=force, options=options)
        _export(workspace, request, output_format)
        return
    if output is None or output == STANDARD_OUTPUT:
        _show_figures(workspace, inputs, target, options, output_format)
    else:
        _save_figures(workspace, inputs, target, options, output_format, output, force)


@keeping_inputs()
def _save_figures(
    workspace: Workspace,
    inputs: tuple[Input, ...],
    target: str,
    options: ScaleOptions,
    output_format: str,
    output: Path,
    overwrite: bool,
) -> None:
    """Write to a file what would be printed. Without `--format`, the file's ending gives the format."""
    if output_format == "table":
        output_format = {".csv": "csv", ".json": "json"}.get(output.suffix.lower(), "table")
    ending = ".txt" if output_format == "table" else f".{output_format}"
    if not is_device(output) and output.suffix.lower() != ending:
        raise click.UsageError(
            "figures go into one file, so -o needs a .csv, .json or .txt name that suits --format"
        )
    shown = io.StringIO()
    failure = None
    with redirect_stdout(shown):
        try:
            _show_figures(workspace, inputs, target, options, output_format)
        except SystemExit as stop:  # Some designs were passed over. The others' figures are still saved.
            failure = stop
    write_output(output, shown.getvalue(), "document" if ending == ".txt" else "data", overwrite=overwrite)
    console.say(str(output))
    if failure:
        raise failure


def _show_figures(
    workspace: Workspace, inputs: tuple[Input, ...], target: str, options: ScaleOptions, output_format: str
) -> None:
    from mechforge.app.convert import ConvertedForces, ConvertRequest, convert

    feedback = console.batch_feedback(output_format)
    converted = convert(workspace, ConvertRequest(inputs, target, options), feedback)
    if isinstance(converted, ConvertedForces):
        _show_forces(converted, output_format)
        return
    illegal = 0

    def results() -> "Iterator[Result]":
        nonlocal illegal
        for result in converted.results:
            if result.refused_as_illegal:
                illegal += 1
            yield result

    if output_format == "table":
        passed_over = _show_designs(converted._replace(results=results()))
    else:
        passed_over = console.write_results(results(), output_format, converted.columns)
    _exit_if_passed_over(passed_over, illegal)


def _exit_if_passed_over(designs: int, illegal: int) -> None:
    if not designs:
        return
    message = f"{counted(designs, 'design')} passed over."
    if illegal:
        message += " --allow-illegal takes illegal ones."
    console.notice(message)
    raise SystemExit(1)


def _show_forces(converted: "ConvertedForces", output_format: str) -> None:
    for force in converted.forces:
        console.report(force.diagnostics)
        if force.at_scale and output_format == "table":
            show_at_scale(force.at_scale)
    if output_format != "table":
        console.write_rows(converted.rows(), output_format, converted.columns)
    if converted.failed:
        raise SystemExit(1)


def _show_designs(converted: "ConvertedDesigns") -> int:
    """Show a line for each design. Returns how many were passed over."""
    results = list(converted.results)
    findings = [found for result in results for found in result.diagnostics]
    console.report(found for found in findings if found.code != "spare-tonnage")
    done = [result for result in results if result.done]
    show_workings((result.row["name"], result.working) for result in done if result.working)
    rows = [result.row for result in done]
    if rows:
        lines = [(marked_name(row), *converted.scale.line(row)) for row in rows]
        console.table(("Name", *converted.scale.headings), lines)
    if footnotes := _footnotes(rows):
        console.say("\n".join(["", *footnotes]))
    return len(results) - len(done)


def _footnotes(rows: list[dict[str, Any]]) -> list[str]:
    """What each conversion left out, then each note once, with the designs that it is about."""
    lines = []
    names_by_note: dict[str, list[str]] = {}
    for row in rows:
        if row["ignored"]:
            lines.append(f"{row['name']}: no rule for {', '.join(row['ignored'])}")
        for note in row["notes"]:
            names_by_note.setdefault(note, []).append(row["name"])
    for note, names in names_by_note.items():
        about = "Note" if len(names) == len(rows) else ", ".join(names)
        lines.append(f"{about}: {note}")
    return lines


def _export(workspace: Workspace, request: "ExportRequest", output_format: str) -> None:
    from mechforge.app.export import COLUMNS, export

    exported = export(workspace, request, console.feedback())
    if output_format == "table" or exported.as_forces or request.output == STANDARD_OUTPUT:
        console.report(exported.diagnostics)
    if request.output == STANDARD_OUTPUT:
        console.write([exported.text])
    elif output_format == "table":
        for row in exported.rows:
            if row["file"]:
                console.say(row["file"])
    else:
        console.write_rows(exported.rows, output_format, COLUMNS)
    _exit_if_passed_over(exported.passed_over, exported.illegal)
    if exported.failed:
        raise SystemExit(1)
