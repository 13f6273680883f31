"""`mechforge playtest`: many games between two forces."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mechforge.app.destinations import check_ending, check_output, keeping_inputs, write_output
from mechforge.app.requests import ALL_GAMES, PLAYTEST_GAMES, STANDARD_OUTPUT
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import (
    Command,
    allow_illegal_option,
    edition_option,
    force_option,
    format_option,
    jobs_option,
    official_option,
    with_standard_input,
    with_workspace,
)
from mechforge.cli.playtest_output import show_comparison, show_result
from mechforge.core.text import counted, listed
from mechforge.playtest.registry import BOTS, DEFAULT_GAME, GAMES, game_name

MOST_GAMES = 10_000_000
INTERRUPTED = 130
OUTPUT = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


def _game(_context: click.Context, _parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and not game_name(typed):
        raise click.BadParameter(f"this version cannot play `{typed}`; it plays {listed(GAMES)}")
    return typed and game_name(typed)


def _game_or_all(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed and typed.strip().lower() == ALL_GAMES:
        return ALL_GAMES
    return _game(context, parameter, typed)


def _margin(_context: click.Context, _parameter: click.Parameter, typed: str | None) -> float | None:
    if typed is None:
        return None
    found = re.fullmatch(r"(?:±|\+/?-)?\s*(\d*[.,]?\d+)\s*(%?)", typed.strip())
    number = float(found[1].replace(",", ".")) if found else 0
    margin = number / 100 if found and (found[2] or number >= 1) else number
    if not 0.001 <= margin <= 0.25:
        raise click.BadParameter("write a margin from 0.1% to 25%, such as 2%")
    return margin


game_option = click.option("--game", callback=_game, metavar="GAME", help=f"{listed(GAMES, 'or')}.")
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**63),
    default=1,
    metavar="S",
    help="The same seed gives the same games.  [default: 1]",
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
report_option = click.option("--report", type=OUTPUT, metavar="FILE.html", help="Write a page with charts.")


def _bot_option(side: str) -> Callable[[Command], Command]:
    choice = click.Choice(BOTS, case_sensitive=False)
    return click.option(f"--bot-{side}", type=choice, default=BOTS[0], help=f"Who plays side {side.upper()}.")


@click.command("playtest")
@click.argument("inputs", nargs=-1, required=True, metavar="A B | SCENARIO", callback=with_standard_input)
@click.option(
    "--game",
    callback=_game_or_all,
    metavar="GAME",
    help=f"{listed(GAMES, 'or')}; or all, for every game that suits the forces.  [default: {DEFAULT_GAME}]",
)
@click.option("--scenario", metavar="SCENARIO", help="Play A and B on this scenario's table, by its rules.")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help=f"How many to play; with --until, the most.  [default: {PLAYTEST_GAMES}]",
)
@click.option(
    "--until", callback=_margin, metavar="2%", help="Play until the interval is within this either way."
)
@seed_option
@_bot_option("a")
@_bot_option("b")
@report_option
@click.option("--log", type=OUTPUT, metavar="FILE.jsonl", help="Save one game, for `mechforge replay`.")
@click.option(
    "--survivors",
    type=click.Path(allow_dash=True, path_type=Path),
    metavar="FOLDER",
    help="Save each force as a roster, with its damage from one game.",
)
@force_option
@click.option("--log-game", type=click.IntRange(1), metavar="N", help="Which game to save.  [default: 1]")
@jobs_option
@scheduler_option
@format_option("table", "json")
@allow_illegal_option
@official_option
@edition_option
@with_workspace
@keeping_inputs()
def command(
    workspace: Workspace,
    games: int | None,
    until: float | None,
    bot_a: str,
    bot_b: str,
    report: Path | None,
    output_format: str,
    **others: Any,
) -> None:
    """Play two forces against each other many times, and report who wins.

    A and B are designs or rosters. A SCENARIO, which is a file or a bundled name such as "Meet and Greet",
    can stand for both. Ctrl-C reports the games played so far.
    """
    from mechforge.app.playtest import Playtest, PlaytestRequest, playtest, report_page
    from mechforge.core.pool import deaf_to_interrupts

    check_report(report)
    if report == others["log"] == STANDARD_OUTPUT:
        raise click.UsageError("standard output cannot hold both --log and --report: give one a file")
    if games is None:
        games = MOST_GAMES if until else PLAYTEST_GAMES
    request = PlaytestRequest(games=games, until=until, bots=(bot_a, bot_b), **others)
    result = playtest(workspace, request, console.feedback())
    with deaf_to_interrupts():
        if isinstance(result, Playtest) and result.interrupted:
            console.notice(f"Stopped after {counted(result.games, 'game')}.")
            if not result.games:
                raise click.exceptions.Exit(INTERRUPTED)
        with console.making_way_for(report, others["log"]):
            if output_format == "json":
                console.write([json.dumps(result.as_json()), "\n"])
            elif isinstance(result, Playtest):
                show_result(result)
            else:
                show_comparison(result)
        if report:
            write_report(report, report_page(result))
    if result.interrupted:
        if not isinstance(result, Playtest):
            console.notice("Stopped early.")
        raise click.exceptions.Exit(INTERRUPTED)


def check_report(path: Path | None) -> None:
    """Refuse a `--report` before the games are played, and not after."""
    check_ending("--report", path, ".html", ".htm")
    if path:
        check_output(path, "document")


def write_report(path: Path, page: str) -> None:
    write_output(path, page, "document")
    if path != STANDARD_OUTPUT:
        console.notice(f"Wrote {path}")
