"""`mechforge print`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from mechforge.app.requests import STANDARD_OUTPUT
from mechforge.app.workspace import Input, Workspace
from mechforge.cli import console
from mechforge.cli.options import (
    Command,
    allow_illegal_option,
    edition_option,
    jobs_option,
    official_option,
    paper_option,
    with_standard_input,
    with_workspace,
)
from mechforge.core.text import counted
from mechforge.playtest.registry import DEFAULT_GAME, GAMES
from mechforge.sheets.options import FORMATS, MARGINS, PrintOptions
from mechforge.sheets.registry import MECH_BODIES, OTHER_BODIES, SHEET_CHOICES


def _choice(flag: str, choices: tuple[str, ...], help: str) -> Callable[[Command], Command]:
    """The first is the default."""
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(flag, type=kind, default=choices[0], show_default=True, help=help)


@click.command("print")
@click.argument("inputs", nargs=-1, metavar="INPUT...", callback=with_standard_input)
@_choice("--sheet", SHEET_CHOICES, "What to print. `tracker` is a page for a phone.")
@click.option(
    "--game",
    type=click.Choice(GAMES, case_sensitive=False),
    help=f"Whose reference page a force prints, with --sheet reference.  [default: {DEFAULT_GAME}]",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="The file, a folder for it, or - for standard output.  [default: output/NAME SHEET.pdf]",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="[default: by the file's ending, or pdf]",
)
@paper_option
@click.option(
    "--margin",
    type=click.FloatRange(*MARGINS),
    default=6.35,
    show_default=True,
    metavar="MM",
    help="Cards keep their own margins.",
)
@_choice("--pilots", ("named", "blank", "none"), "Unless named, every value is the base value.")
@click.option("--summary", is_flag=True, help="Begin with the roster page.")
@click.option(
    "--reference/--no-reference",
    default=True,
    help="Dice tables, the specials page and the battle board.  [default: with]",
)
@click.option("--quirks", is_flag=True, help="List quirks on record sheets.")
@click.option("--cost", is_flag=True, help="Give the cost in C-bills.")
@_choice("--cards", ("8", "9", "large"), "Cards to a page; `large` is four in large print.")
@click.option("--hexes", is_flag=True, help="Give cards' distances in hexes.")
@click.option("--extreme", is_flag=True, help="Give cards' damage at Extreme range.")
@click.option("--page-breaks", is_flag=True, help="Start each lance's cards on a new page.")
@_choice("--by", ("class", "stats"), "How Planetary Assault counters are rated.")
@click.option("--large-scale", is_flag=True, help="Make each Planetary Assault counter a battalion.")
@click.option(
    "--playing-size/--no-playing-size",
    default=None,
    help="Maps on pages to be joined, with hexes that fit the counters.  [default: for a scenario]",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63),
    default=1,
    metavar="S",
    help="A scenario prints the first game that `playtest` plays with this seed.  [default: 1]",
)
@click.option("--blank", is_flag=True, help="Print a sheet to fill in by hand, with no INPUT.")
@_choice("--body", (*MECH_BODIES, *OTHER_BODIES), "Of a blank record sheet, or a 'Mech's training sheet.")
@click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own templates, to override the bundled ones.",
)
@_choice("--engine", ("auto", "weasyprint", "browser"), "What makes the PDF.")
@allow_illegal_option
@jobs_option
@official_option
@edition_option
@with_workspace
def command(
    inputs: tuple[Input, ...],
    sheet: str,
    game: str | None,
    output: Path | None,
    output_format: str | None,
    blank: bool,
    body: str,
    seed: int,
    workspace: Workspace,
    **chosen: Any,
) -> None:
    """Print record sheets, cards or counters for designs or a roster, as one file in formation order.

    A scenario prints a kit for both sides: its briefing, reference page, sheets, counters and maps. With
    --sheet, it prints a file of those sheets for each side. A hex map or .board file prints as a map.
    """
    if not inputs and not blank:
        raise click.UsageError("Give an INPUT, or --blank.")
    try:
        options = PrintOptions(**chosen)
    except ValueError as error:
        raise click.UsageError(str(error)) from None

    from mechforge.app.print import PrintRequest, print_inputs

    sheet_was_named = click.get_current_context().get_parameter_source("sheet") is not ParameterSource.DEFAULT
    request = PrintRequest(
        inputs,
        output,
        sheet=sheet if sheet_was_named else None,
        game=game,
        options=options,
        output_format=output_format,
        blank=blank,
        body=body,
        seed=seed,
    )
    printout = print_inputs(workspace, request, console.feedback())
    console.report(printout.diagnostics)
    for document in printout.documents:
        if document.path == STANDARD_OUTPUT:
            continue
        if len(document.paths) == 1:
            console.say(f"{document.path} ({counted(document.pages, 'page')})")
        else:
            console.say("\n".join(map(str, document.paths)))
    if printout.failed:
        raise SystemExit(1)
