"""`mechforge replay`: one saved game, in words or as a page."""

from pathlib import Path

import click

from mechforge.app.requests import STANDARD_OUTPUT
from mechforge.cli import console


@click.command("replay")
@click.argument("log", type=click.Path(path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="A .html page that steps through the battle on its map, a .txt file, or - to print it.",
)
@click.option(
    "--check",
    is_flag=True,
    help="Play the game again through today's rules, and name the first line that they do not repeat.",
)
def command(log: Path, output: Path | None, check: bool) -> None:
    """Show a saved game, with every roll and modifier. `playtest --log` saves one."""
    from mechforge.app.replay import ReplayRequest, can_write, replay

    if output and not can_write(output):
        raise click.UsageError(f"--output needs a file name that ends in .html or .txt, not `{output}`")
    replayed = replay(ReplayRequest(log, output, check))
    console.report(replayed.diagnostics)
    if check:
        console.say(f"Today's rules repeat every line of {log}.", err=output == STANDARD_OUTPUT)
    if output and output != STANDARD_OUTPUT:
        console.notice(f"Wrote {output}")
    if not (check or output):
        console.say("\n".join(replayed.lines))
