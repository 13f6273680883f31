"""`mechforge scenario`: roll up a scenario, as a file to edit, print and play-test."""

from pathlib import Path

import click

from mechforge.cli import console
from mechforge.cli.options import with_settings
from mechforge.cli.playtest import OUTPUT, check_outputs, game_option
from mechforge.core.files import write_file
from mechforge.library.settings import Settings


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
@with_settings
def command(
    settings: Settings,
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
    from secrets import randbelow

    from mechforge.playtest.random_scenario import games_that_roll, roll_scenario

    check_outputs(output=(output, ".yaml", ".yml"))
    if game is None:
        raise click.UsageError(f"give --game: {games_that_roll()}")
    seed = randbelow(1_000_000) if seed is None else seed
    try:
        text, contest = roll_scenario(game, settings, type=kind, points=points, seed=seed)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    console.report(contest.diagnostics)
    if output is None:
        console.say(text.rstrip())
        return
    write_file(output, text, overwrite=force)
    console.say(f"{output}: {contest.title}, seed {seed}", bold=True)
    for letter, side in zip("AB", contest.sides, strict=True):
        console.say(f"{letter}: {side.name}, {side.points:,} points")
    console.say("\n".join(contest.terms))
