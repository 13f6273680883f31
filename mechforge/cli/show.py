"""`mechforge show`."""

import shutil
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from mechforge.app.side_by_side import side_by_side
from mechforge.app.text_table import WIDTH, wrapped
from mechforge.app.workspace import Input, Workspace
from mechforge.cli import console
from mechforge.cli.force_output import show_summary, show_workings
from mechforge.cli.options import (
    format_option,
    official_option,
    rules_options,
    with_standard_input,
    with_workspace,
)

if TYPE_CHECKING:
    from mechforge.app.readout import Readout

MOST_SIDE_BY_SIDE = 4
_LABEL_WIDTH = 29
_NARROWEST_COLUMN = 23


@click.command("show")
@click.argument("inputs", metavar="DESIGN [DESIGN...]", nargs=-1, required=True, callback=with_standard_input)
@click.option("--explain", is_flag=True, help="Show the working of the Battle Values and the cost.")
@rules_options
@format_option("table", "json", "tro")
@official_option
@with_workspace
def command(inputs: tuple[Input, ...], explain: bool, output_format: str, workspace: Workspace) -> None:
    """A design's readout, two or more side by side, or a roster's summary.

    `--format tro` gives a Technical Readout, as plain text to paste into a forum.
    """
    from mechforge.app.show import ShownDesigns, ShowRequest, show, technical_readouts

    if explain and output_format == "tro":
        raise click.UsageError("a Technical Readout has no working: leave out --explain or --format tro")
    shown = show(workspace, ShowRequest(inputs, explain), console.feedback())
    if not isinstance(shown, ShownDesigns):
        console.report(shown.roster.diagnostics)
    if output_format == "json":
        console.write_rows(shown.rows(), "json")
    elif output_format == "tro":
        console.say("\n\n".join(technical_readouts(shown, console.feedback())).rstrip())
    elif isinstance(shown, ShownDesigns):
        _show_readouts(shown.readouts)
    else:
        show_summary(shown)
    if shown.failed:
        raise SystemExit(1)


def _show_readouts(readouts: "list[Readout]") -> None:
    readable = [each for each in readouts if each.sections]
    for start in range(0, len(readable), MOST_SIDE_BY_SIDE):
        _show_side_by_side(readable[start : start + MOST_SIDE_BY_SIDE])
    for each in readouts:
        show_workings((f"{each.checked.name}: {title}", work) for title, work in each.workings.items())
    console.report((found for each in readouts for found in each.checked.diagnostics), err=False)


def _show_side_by_side(readouts: "list[Readout]") -> None:
    """A column for each design. Beside two or more, a mark shows the lines that differ."""
    several = len(readouts) > 1
    page_width = max(WIDTH, shutil.get_terminal_size().columns)
    column_width = max(_NARROWEST_COLUMN, (page_width - _LABEL_WIDTH) // len(readouts) - 2)

    def fitted(texts: list[str], hang: int = 2) -> list[str]:
        return [line for text in texts for line in wrapped(text, column_width, hang)]

    empty_cells = [""] * len(readouts)
    names = [fitted([each.checked.name]) for each in readouts]
    heading, *lines = zip_longest([""], *names, fillvalue="")
    for title, compared in side_by_side([each.sections for each in readouts]).items():
        lines.append((title.upper(), *empty_cells))
        hang = 7 if title == "slots" else 2  # A slot's name wraps clear of the slots' numbers.
        for line in compared:
            label = f"{'*' if line.differs else ' '} {line.label}"
            lines += zip_longest([label], *(fitted(cell, hang) for cell in line.cells), fillvalue="")
        lines.append(("", *empty_cells))
    console.table(heading, lines)
    if several:
        console.say("* differs\n")
    for each in readouts:
        if several:
            console.say(each.checked.name, bold=True)
        for table in filter(None, each.tables):
            console.say("\n".join(table) + "\n")
        for note in each.notes:
            console.say("\n".join(wrapped(f"Note: {note}", page_width)))
        console.say()
