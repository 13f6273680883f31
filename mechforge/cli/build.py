"""`mechforge build`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mechforge.app.requests import BUILD_GAMES
from mechforge.app.workspace import Input, Workspace
from mechforge.cli import console
from mechforge.cli.options import (
    allow_illegal_option,
    edition_option,
    format_option,
    jobs_option,
    official_option,
    paper_option,
    rules_options,
    with_standard_input,
    with_workspace,
)
from mechforge.cli.playtest import seed_option
from mechforge.core.text import counted
from mechforge.playtest.registry import TITLES

if TYPE_CHECKING:
    from mechforge.app.built import Built


@click.command("build")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, callback=with_standard_input)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(path_type=Path),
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
@official_option
@edition_option
@with_workspace
def command(
    workspace: Workspace,
    inputs: tuple[Input, ...],
    folder: Path,
    games: int,
    seed: int,
    paper: str,
    output_format: str,
) -> None:
    """Validate, convert, print and play-test a force, and write an index.html that links it all.

    All the inputs make one force. With none, it builds the bundled Anvil Company.
    """
    from mechforge.app.build import BuildRequest, build

    request = BuildRequest(inputs, folder, games=games, seed=seed, paper=paper)
    built = build(workspace, request, console.feedback())
    _report(built)
    if output_format == "json":
        console.write([json.dumps(built.as_json()), "\n"])
    else:
        _show(built)
    if not built.valid:
        raise SystemExit(1)


def _report(built: "Built") -> None:
    """Every error, and each unit's chief warning. The page has the rest."""
    faults = [found for found in built.diagnostics if found.severity != "note"]
    chief = {line.chief for line in built.folded}
    shown = [found for found in faults if found.severity == "error" or found in chief]
    console.report(shown)
    if more := len(faults) - len(shown):
        console.notice(f"{built.files[0]} has {counted(more, 'more warning')} about the same units.")


def _show(built: "Built") -> None:
    verdict = "every design is legal" if built.valid else "there are faults"
    console.say(f"{built.roster.name}: {counted(len(built.roster.units), 'unit')}; {verdict}.", bold=True)
    lines = []
    for title, _, table in built.figures:
        if table.total and table.lines:
            first_sentence = table.total.partition(". ")[0]
            lines.append(("Converted", f"{title}: {first_sentence}"))
    for sheets in built.sheets:
        lines.append(("Printed", f"{sheets.file} ({counted(sheets.pages, 'page')})"))
    if built.tracker:
        lines.append(("Printed", f"{built.tracker} (for a phone)"))
    for _, result in built.played:
        low, high = result.interval
        won = f"won {result.win_rate:.0%} ({low:.0%} to {high:.0%})"
        against = f"{counted(result.games, 'game')} against {result.contest.sides[1].name}"
        line = f"{TITLES[result.contest.game]}: {won} of {against}"
        if result.contest.left_out:
            line += f", leaving out {counted(len(result.contest.left_out), 'unit')}"
        lines.append(("Played", f"{line} [{result.rulebook}]"))
    for game, reason in built.not_played.items():
        lines.append(("Not played", f"{TITLES[game]}: {reason}"))
    console.table((), lines)
    console.say(f"Open {built.files[0]}", bold=True)
