"""`mechforge validate`."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from mechforge.app.workspace import Input, Workspace
from mechforge.cli import console
from mechforge.cli.options import (
    format_option,
    jobs_option,
    official_option,
    rules_options,
    with_standard_input,
    with_workspace,
)
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.text import counted

if TYPE_CHECKING:
    from mechforge.app.design_results import Result

_HEADINGS = ("Design", "Verdict", "Level", "Tons", "Spare tons", "Free slots", "BV2", "BV1", "C-bills", "PV")


@click.command("validate")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, callback=with_standard_input)
@rules_options
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@format_option("table", "json", "csv")
@jobs_option
@official_option
@with_workspace
def command(workspace: Workspace, inputs: tuple[Input, ...], watch: bool, output_format: str) -> None:
    """Report every fault of every design, roster, scenario or map, with Battle Values and cost."""
    from mechforge.app.validate import COLUMNS, ValidateRequest, changes, validate

    request = ValidateRequest(inputs)

    def check() -> int:
        """Returns how many are illegal or unreadable."""
        verdicts = validate(workspace, request, console.batch_feedback(output_format))
        if output_format == "table":
            return _show(verdicts)
        return console.write_results(verdicts, output_format, COLUMNS)

    if not watch:
        if check():
            raise SystemExit(1)
        return
    with suppress(KeyboardInterrupt):
        for _ in changes(workspace, request):
            if output_format == "table":
                click.clear()
            try:
                check()
            except InputError as error:  # An overlay has been saved with a mistake in it.
                console.report(error.diagnostics)
            console.notice("\nWatching for changes. Ctrl-C stops.")


def _show(verdicts: "Iterable[Result]") -> int:
    """Show the faults, then a line for each verdict. Returns how many are illegal or unreadable."""
    lines = []
    battles: list[Result] = []
    found: dict[Diagnostic, None] = {}
    notes: dict[str, None] = {}
    failed = 0
    for verdict in verdicts:
        found |= dict.fromkeys(verdict.diagnostics)
        if verdict.row["kind"] in ("scenario", "map"):
            battles.append(verdict)
            continue
        if not verdict.done:
            failed += 1
        notes |= dict.fromkeys(verdict.row["notes"] or ())
        lines.append(_line(verdict))
    console.report(found, err=False)
    # Only a roster has a Point Value, so that last column is left out when there is none.
    width = len(_HEADINGS) if any(line[-1] for line in lines) else len(_HEADINGS) - 1
    if lines or not battles:
        console.table(_HEADINGS[:width], [line[:width] for line in lines], right=range(3, width))
    for note in notes:
        console.say(f"Note: {note}")
    if len(lines) > 1:
        console.say(f"\n{counted(len(lines), 'design')}: {len(lines) - failed:,} legal, {failed:,} not.")
    if battles:
        if lines:
            console.say()
        console.table(("Scenario or map", "Verdict", "It is"), map(_battle_line, battles))
    return failed + sum(not verdict.done for verdict in battles)


def _battle_line(verdict: "Result") -> tuple[object, ...]:
    row = verdict.row
    about = " ".join(row["notes"]) or f"a {row['kind']}"
    return (row["name"] or row["source"], "valid" if verdict.done else "INVALID", about)


def _line(verdict: "Result") -> tuple[object, ...]:
    row = verdict.row
    if verdict.done:
        state = "legal"
    elif row["name"] and row["name"] != row["source"]:
        state = "ILLEGAL"
    else:
        state = "UNREADABLE"
    spare = "" if row["spare_tons"] is None else f"{row['spare_tons']:g}"
    values = ["" if row[key] is None else f"{row[key]:,}" for key in ("bv2", "bv1", "cost", "pv")]
    return (row["name"] or row["source"], state, row["level"], row["tons"], spare, row["free_slots"], *values)
