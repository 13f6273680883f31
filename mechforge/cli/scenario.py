"""`mechforge scenario`: roll up a scenario, as a file to edit, print and play-test."""

from pathlib import Path

import click

from mechforge.app.requests import STANDARD_OUTPUT
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import edition_option, with_workspace
from mechforge.cli.playtest import OUTPUT, game_option


@click.command("scenario")
@game_option
@click.option(
    "--type", "kind", metavar="TYPE", help="One of the game's kinds of scenario.  [default: rolled]"
)
@click.option(
    "--points", type=click.IntRange(1, 1_000_000), metavar="N", help="Each side's budget.  [default: rolled]"
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63),
    metavar="S",
    help="The same seed gives the same one.  [default: any]",
)
@click.option("--output", "-o", type=OUTPUT, metavar="FILE.yaml", help="[default: standard output]")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@edition_option
@with_workspace
def command(
    workspace: Workspace,
    game: str | None,
    kind: str | None,
    points: int | None,
    seed: int | None,
    output: Path | None,
    force: bool,
) -> None:
    """Roll up a scenario: its type, map and forces, from the designs in the library.

    Edit the file as you please, then `mechforge print` it or `mechforge playtest` it.
    """
    from mechforge.app.scenario import ScenarioRequest, scenario

    if output == STANDARD_OUTPUT:
        output = None
    request = ScenarioRequest(game, kind=kind, points=points, seed=seed, output=output, overwrite=force)
    rolled = scenario(workspace, request, console.feedback())
    if output is None:
        console.say(rolled.text.rstrip())
        return
    contest = rolled.contest
    console.say(f"{output}: {contest.title}, seed {rolled.seed}", bold=True)
    for letter, side in zip("AB", contest.sides, strict=True):
        console.say(f"{letter}: {side.name}, {side.points:,} points")
    console.say("\n".join(contest.terms))
