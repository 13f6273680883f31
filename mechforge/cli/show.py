"""`mechforge show`."""

from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.force_output import show_summary, show_workings
from mechforge.cli.options import format_option, rules_options, with_workspace

if TYPE_CHECKING:
    from mechforge.app.readout import Readout

MOST_SIDE_BY_SIDE = 4


@click.command("show")
@click.argument("inputs", metavar="DESIGN [DESIGN...]", nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Show the working of the Battle Values and the cost.")
@rules_options
@format_option("table", "json")
@with_workspace
def command(inputs: tuple[str, ...], explain: bool, output_format: str, workspace: Workspace) -> None:
    """A design's readout, two or more side by side, or a roster's summary."""
    from mechforge.app.show import ShownDesigns, ShowRequest, show

    shown = show(workspace, ShowRequest(inputs, explain), console.feedback())
    if not isinstance(shown, ShownDesigns):
        console.report(shown.roster.diagnostics)
    if output_format == "json":
        console.write_rows(shown.rows(), "json")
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
        console.report(each.checked.diagnostics, err=False)


def _show_side_by_side(readouts: "list[Readout]") -> None:
    """A column for each design. Beside two or more, a mark shows the lines that differ."""
    several = len(readouts) > 1
    empty_cells = [""] * len(readouts)
    lines: list[tuple[str, ...]] = []
    for title in readouts[0].sections:
        sections = [each.sections[title] for each in readouts]
        if not any(sections):
            continue
        lines.append((title.upper(), *empty_cells))
        for label in dict.fromkeys(label for section in sections for label in section):
            cells = [section.get(label, ["-"]) for section in sections]
            mark = "*" if any(cell != cells[0] for cell in cells) else " "
            lines += zip_longest([f"{mark} {label}"], *cells, fillvalue="")
        lines.append(("", *empty_cells))
    console.table(("", *(each.checked.name for each in readouts)), lines)
    for each in readouts:
        for note in each.notes:
            console.say(f"{each.checked.name if several else 'Note'}: {note}")
    console.say("* differs\n" if several else "")
