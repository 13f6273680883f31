"""`mechforge print`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from mechforge.cli.console import progress, report, say
from mechforge.cli.options import Command, allow_illegal_option, jobs_option, paper_option, with_settings
from mechforge.core.diagnostic import has_errors
from mechforge.core.location import Body
from mechforge.core.text import counted, file_name
from mechforge.formats.detect import recognise
from mechforge.library.settings import Settings
from mechforge.sheets.options import FORMATS, MARGINS, Job, PrintOptions
from mechforge.sheets.registry import SHEETS

if TYPE_CHECKING:
    from mechforge.sheets.printing import Printed
    from mechforge.units.force import Roster


def _choice(flag: str, choices: tuple[str, ...], help: str) -> Callable[[Command], Command]:
    """The first is the default."""
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(flag, type=kind, default=choices[0], show_default=True, help=help)


@click.command("print")
@click.argument("inputs", nargs=-1, metavar="INPUT...")
@_choice("--sheet", tuple(SHEETS), "What to print.")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="The file, or a folder for it.  [default: output/NAME SHEET.pdf]",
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
@click.option("--blank", is_flag=True, help="Print a sheet to fill in by hand, with no INPUT.")
@_choice("--body", ("biped", "quad", "tripod"), "Of a blank record or training sheet.")
@click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own templates, to override the bundled ones.",
)
@_choice("--engine", ("auto", "weasyprint", "browser"), "What makes the PDF.")
@allow_illegal_option
@jobs_option
@with_settings
def command(
    inputs: tuple[str, ...],
    sheet: str,
    output: Path | None,
    output_format: str | None,
    blank: bool,
    body: str,
    jobs: int | None,
    settings: Settings,
    **chosen: Any,
) -> None:
    """Print record sheets, cards or counters for designs or a roster, as one file in formation order.

    A scenario prints its briefing and map; with --sheet, a file of those sheets for each side. A hex map or
    .board file prints as a map.
    """
    if blank == bool(inputs):
        raise click.UsageError("--blank takes no INPUT." if blank else "Give an INPUT, or --blank.")
    ending = {".htm": "html"}.get(output.suffix.lower(), output.suffix.lower()[1:]) if output else ""
    is_folder = output is None or output.is_dir() or not output.suffix
    output_format = output_format or (ending if ending in FORMATS else "pdf")
    if output and not is_folder and ending != output_format:
        if ending not in FORMATS:
            raise click.UsageError(
                f"The name of a {output_format.upper()} file must end in .{output_format}."
            )
        output = output.with_suffix(f".{output_format}")
    try:
        options = PrintOptions(**chosen)
    except ValueError as error:
        raise click.UsageError(str(error)) from None

    from mechforge.sheets.printing import print_blank, print_roster

    def target(name: str, kind: str = sheet) -> Path:
        if output and not is_folder:
            return output
        return (output or Path("output")) / f"{file_name(f'{name} {kind}')}.{output_format}"

    def print_force(roster: "Roster", path: Path) -> bool:
        """Whether the force had a fault."""
        report(roster.diagnostics)
        _announce(
            print_roster(
                roster,
                sheet,
                path,
                settings.ruleset,
                options,
                output_format=output_format,
                jobs=jobs,
                progress=progress,
            )
        )
        return has_errors(roster.diagnostics)

    kind = recognise(inputs[0]) if len(inputs) == 1 else None
    faulty = False
    if blank:
        path = target("blank")
        _announce(
            print_blank(sheet, path, settings.ruleset, options, body=Body(body), output_format=output_format)
        )
    elif kind is None:
        from mechforge.forces.loading import load_force

        roster = load_force(inputs, settings, jobs)
        faulty = print_force(roster, target(roster.name))
    elif kind == "map":
        from mechforge.app.scenario_sheet import print_map
        from mechforge.playtest.maps import load_map

        board = load_map(inputs[0])
        job = Job(options, settings.ruleset, board.name)
        _announce(print_map(board, target(board.name, kind), job, output_format))
    else:
        from mechforge.app.scenario_sheet import print_scenario
        from mechforge.playtest.scenarios import gather, stage
        from mechforge.playtest.staging import ROLES

        a, b, scenario = gather(inputs, None, None, settings, jobs, progress)
        contest = stage(a, b, scenario=scenario, ruleset=settings.ruleset)
        if click.get_current_context().get_parameter_source("sheet") is ParameterSource.DEFAULT:
            report(contest.diagnostics)
            job = Job(options, settings.ruleset, contest.title)
            _announce(print_scenario(contest, target(contest.title, kind), job, output_format))
        else:
            path = target(contest.title)
            for role, roster in zip(ROLES, (a, b), strict=True):
                faulty |= print_force(roster, path.with_stem(f"{path.stem} {role}"))
    if faulty:
        raise SystemExit(1)


def _announce(printed: "Printed") -> None:
    report(printed.diagnostics)
    for path in printed.paths:
        say(f"{path}" + (f" ({counted(printed.pages, 'page')})" if len(printed.paths) == 1 else ""))
