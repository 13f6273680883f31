"""`mechforge build`."""

import json
from pathlib import Path
from typing import Any

import click

from mechforge.app import BUILD_GAMES
from mechforge.cli import console
from mechforge.cli.options import (
    allow_illegal_option,
    format_option,
    jobs_option,
    paper_option,
    rules_options,
    with_settings,
)
from mechforge.cli.playtest import seed_option
from mechforge.core.text import counted
from mechforge.library.settings import Settings


@click.command("build")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    show_default=True,
    help="The folder to write to.",
)
@click.option(
    "--games",
    type=click.IntRange(0, 1_000_000),
    default=BUILD_GAMES,
    metavar="N",
    help=f"How many to play of each game; 0 plays none.  [default: {BUILD_GAMES}]",
)
@seed_option
@paper_option
@rules_options
@allow_illegal_option
@format_option("table", "json")
@jobs_option
@with_settings
def command(
    inputs: tuple[str, ...], folder: Path, settings: Settings, output_format: str, **options: Any
) -> None:
    """Validate, convert, print and play-test a force, and write an index.html that links it all.

    All the inputs make one force. With none, it builds the bundled Anvil Company.
    """
    from mechforge.app.build import build
    from mechforge.playtest.registry import find_game

    built = build(inputs, folder, settings, progress=console.progress, **options)
    console.report(found for found in built.diagnostics if found.severity != "note")
    if output_format == "json":
        console.write([json.dumps(built.as_json()), "\n"])
    else:
        verdict = "every design is legal" if built.valid else "there are faults"
        console.say(f"{built.roster.name}: {counted(len(built.roster.units), 'unit')}; {verdict}.", bold=True)
        lines = [
            ("Converted", f"{each.title}: {each.table.total.partition('. ')[0]}")
            for each in built.figures
            if each.table.total and each.table.lines
        ]
        lines += [("Printed", f"{each.file} ({counted(each.pages, 'page')})") for each in built.sheets]
        for _, result in built.played:
            game, (low, high) = find_game(result.contest.game), result.interval
            against = f"{counted(result.games, 'game')} against {result.contest.sides[1].name}"
            lines.append(
                ("Played", f"{game.title}: won {result.win_rate:.0%} ({low:.0%} to {high:.0%}) of {against}")
            )
        console.table((), lines)
        console.say(f"Open {built.files[0]}", bold=True)
    if not built.valid:
        raise SystemExit(1)
