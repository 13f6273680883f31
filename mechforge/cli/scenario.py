"""`mechforge scenario`: roll up or balance a scenario, as a file to edit, print and play-test."""

from pathlib import Path
from typing import Any

import click

from mechforge.app.requests import BALANCE_GAMES, BALANCE_GAMES_RANGE, FORCE_LIMITS, STANDARD_OUTPUT
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import edition_option, era_option, jobs_option, with_workspace
from mechforge.cli.playtest import OUTPUT, game_option


@click.command("scenario")
@click.argument("source", required=False, metavar="[SCENARIO]")
@game_option
@click.option(
    "--type", "kind", metavar="TYPE", help="One of the game's kinds of scenario.  [default: rolled]"
)
@click.option(
    "--points", type=click.IntRange(1, 1_000_000), metavar="N", help="Each side's budget.  [default: rolled]"
)
@click.option(
    "--faction",
    "factions",
    multiple=True,
    metavar="FACTION",
    help="The attacker's, such as FS or Davion; given again, the defender's. Or any.  [default: any]",
)
@click.option(
    "--year",
    "in_year",
    type=click.IntRange(*FORCE_LIMITS["year"]),
    metavar="YEAR",
    help="The year of both forces.  [default: rolled]",
)
@era_option
@click.option("--salvage", is_flag=True, help="Let each faction field what it captures from its enemies.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63),
    metavar="S",
    help="The same seed gives the same one.  [default: any]",
)
@click.option("--balance", is_flag=True, help="Adjust the forces by play until they are near even.")
@click.option(
    "--games",
    type=click.IntRange(*BALANCE_GAMES_RANGE),
    metavar="N",
    help=f"With --balance, the most games for each try.  [default: {BALANCE_GAMES}]",
)
@click.option("--output", "-o", type=OUTPUT, metavar="FILE.yaml", help="[default: standard output]")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@jobs_option
@edition_option
@with_workspace
def command(
    workspace: Workspace, output: Path | None, force: bool, in_year: int | None, **others: Any
) -> None:
    """Roll up a scenario: its type, map and forces, from the designs in the library.

    Edit the file as you please, then `mechforge print` it or `mechforge playtest` it. With --balance, you may
    instead name a SCENARIO that you already have.
    """
    from mechforge.app.scenario import ScenarioRequest, scenario

    if output == STANDARD_OUTPUT:
        output = None
    request = ScenarioRequest(output=output, overwrite=force, year=in_year, **others)
    made = scenario(workspace, request, console.feedback())
    if output is None:
        console.say(made.text.rstrip())
    else:
        contest = made.contest
        console.say(f"{output}: {contest.title}, seed {made.seed}", bold=True)
        for letter, side in zip("AB", contest.sides, strict=True):
            console.say(f"{letter}: {side.name}, {side.points:,} points")
        console.say("\n".join((*contest.terms, *made.changes)))
    if made.odds is None:
        console.notice("Rolled forces are often far from even. Add --balance to adjust them by play.")
