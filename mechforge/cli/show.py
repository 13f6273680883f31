"""`mechforge show`."""

from typing import TYPE_CHECKING

import click

from mechforge.cli import console
from mechforge.cli.options import format_option, rules_options, with_settings
from mechforge.formats.detect import is_roster
from mechforge.formats.results import json_array
from mechforge.library.settings import Settings

if TYPE_CHECKING:
    from mechforge.app.readout import Readout

MOST_SIDE_BY_SIDE = 4


@click.command("show")
@click.argument("inputs", metavar="DESIGN [DESIGN...]", nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Show the working of the Battle Values and the cost.")
@rules_options
@format_option("table", "json")
@with_settings
def command(inputs: tuple[str, ...], explain: bool, output_format: str, settings: Settings) -> None:
    """A design's readout, two or more side by side, or a roster's summary."""
    if any(map(is_roster, inputs)):
        from mechforge.cli.convert_force import show_roster
        from mechforge.core.diagnostic import has_errors
        from mechforge.forces.loading import load_force

        roster = load_force(inputs, settings)
        show_roster(roster, settings, output_format, explain)
        raise SystemExit(int(has_errors(roster.diagnostics)))

    from mechforge.app.readout import readout
    from mechforge.library.batch import designs_of

    readouts = [
        readout(checked, settings, explain) for given in inputs for checked in designs_of(given, settings)
    ]
    if output_format == "json":
        console.write(json_array(each.row for each in readouts))
    else:
        shown = [each for each in readouts if each.sections]
        for start in range(0, len(shown), MOST_SIDE_BY_SIDE):
            _print(shown[start : start + MOST_SIDE_BY_SIDE])
        for each in readouts:
            for title, work in each.workings.items():
                console.say(f"{each.checked.name}: {title}", bold=True)
                console.explain(work)
                console.say()
            console.report(each.checked.diagnostics, err=False)
    raise SystemExit(int(not all(each.checked.valid for each in readouts)))


def _print(readouts: "list[Readout]") -> None:
    """A column for each design. Beside a pair, a mark shows the lines that differ."""
    lines: list[tuple[str, ...]] = []
    for title in readouts[0].sections:
        sections = [each.sections[title] for each in readouts]
        if not any(sections):
            continue
        lines.append((title.upper(), *[""] * len(readouts)))
        for label in dict.fromkeys(label for section in sections for label in section):
            cells = [section.get(label, ["-"]) for section in sections]
            mark = "*" if len(readouts) > 1 and any(cell != cells[0] for cell in cells) else " "
            for number in range(max(map(len, cells))):
                lines.append(
                    (
                        f"{mark} {label}" * (not number),
                        *(cell[number] if number < len(cell) else "" for cell in cells),
                    )
                )
        lines.append(("",) * (len(readouts) + 1))
    console.table(("", *(each.checked.name for each in readouts)), lines)
    for each in readouts:
        for note in each.notes:
            console.say(f"{each.checked.name if len(readouts) > 1 else 'Note'}: {note}")
    console.say("* differs\n" if len(readouts) > 1 else "")
