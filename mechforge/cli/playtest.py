"""`mechforge playtest`: many games between two forces."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mechforge.cli import console
from mechforge.cli.options import Command, allow_illegal_option, format_option, jobs_option, with_settings
from mechforge.cli.playtest_output import show_comparison, show_result
from mechforge.core.files import write_file
from mechforge.core.text import counted, listed
from mechforge.library.settings import Settings
from mechforge.playtest.registry import BOTS, GAMES, game_name

if TYPE_CHECKING:
    from mechforge.playtest.comparison import Comparison
    from mechforge.playtest.result import Playtest
    from mechforge.units.force import Roster

ALL = "all"
USUAL_GAMES = 400
MOST_GAMES = 10_000_000
INTERRUPTED = 130
OUTPUT = click.Path(dir_okay=False, path_type=Path)


def _game(_context: click.Context, _parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and not game_name(typed):
        raise click.BadParameter(f"this version cannot play `{typed}`; it plays {listed(GAMES)}")
    return typed and game_name(typed)


def _game_or_all(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    return ALL if typed and typed.strip().lower() == ALL else _game(context, parameter, typed)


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
@click.argument("inputs", nargs=-1, required=True, metavar="A B | SCENARIO")
@click.option(
    "--game",
    callback=_game_or_all,
    metavar="GAME",
    help=f"{listed(GAMES, 'or')}; or all, for every game that suits the forces.  [default: {GAMES[0]}]",
)
@click.option("--scenario", metavar="SCENARIO", help="Play A and B on this scenario's table, by its rules.")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help=f"How many to play; with --until, the most.  [default: {USUAL_GAMES}]",
)
@click.option(
    "--until", callback=_margin, metavar="2%", help="Play until the interval is within this either way."
)
@seed_option
@_bot_option("a")
@_bot_option("b")
@report_option
@click.option("--log", type=OUTPUT, metavar="FILE.jsonl", help="Save one game, for `mechforge replay`.")
@click.option("--log-game", type=click.IntRange(1), metavar="N", help="Which game to save.  [default: 1]")
@jobs_option
@scheduler_option
@format_option("table", "json")
@allow_illegal_option
@with_settings
def command(settings: Settings, inputs: tuple[str, ...], **given: Any) -> None:
    """Play two forces against each other many times, and report who wins.

    A and B are designs or rosters. A SCENARIO, which is a file or a bundled name such as "Meet and Greet",
    can stand for both. Ctrl-C reports the games played so far.
    """
    from mechforge.core.pool import deaf_to_interrupts
    from mechforge.core.workers import workers
    from mechforge.playtest.scenarios import gather, stage
    from mechforge.playtest.statistics import games_expected
    from mechforge.playtest.trials import Interrupted, run_trials

    if len(inputs) > 2:
        raise click.UsageError("give two forces or one scenario; put quotes around a name that has spaces")
    until, seed, bots = given["until"], given["seed"], (given["bot_a"], given["bot_b"])
    games = given["games"] or (MOST_GAMES if until else USUAL_GAMES)
    if given["log_game"] and (not given["log"] or given["log_game"] > games):
        raise click.UsageError(f"--log-game needs --log, and a number from 1 to {games:,}")
    check_outputs(report=(given["report"], ".html", ".htm"), log=(given["log"], ".jsonl", ".json", ".log"))
    # An even contest needs the most games to reach a margin.
    if given["game"] == ALL:
        _across(inputs, settings, given, games)
        return
    a, b, scenario = gather(
        inputs, given["scenario"], given["game"], settings, given["jobs"], console.progress
    )
    show_warnings(a, b)
    contest = stage(a, b, given["game"], scenario, settings.ruleset)
    console.report(contest.diagnostics)
    if given["log"]:
        from mechforge.playtest.replays import record

        write_file(given["log"], record(contest, seed, bots, given["log_game"] or 1))
        console.notice(f"Saved game {given['log_game'] or 1} as {given['log']}")

    with workers(given["jobs"], given["scheduler"]) as pool:
        try:
            with console.progress("Playing", games_expected(games, until)) as advance:
                result = run_trials(
                    contest, pool, games=games, seed=seed, bots=bots, until=until, progress=advance
                )
        except Interrupted as stop:
            result = stop.result
            console.notice(f"Stopped after {counted(result.games, 'game')}.")
        if result.games:
            with deaf_to_interrupts():
                _deliver(result, given["output_format"], given["report"])
    if result.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _across(inputs: tuple[str, ...], settings: Settings, given: dict[str, Any], games: int) -> None:
    from mechforge.core.workers import workers
    from mechforge.playtest.comparison import compare, stage_all
    from mechforge.playtest.scenarios import gather

    if len(inputs) != 2 or given["scenario"] or given["log"]:
        raise click.UsageError("--game all takes two forces; a scenario or a --log belongs to one game")
    a, b, _ = gather(inputs, None, None, settings, given["jobs"], console.progress)
    show_warnings(a, b)
    staged = stage_all(a, b, settings.ruleset)
    console.report(dict.fromkeys(found for contest in staged[0] for found in contest.diagnostics))
    with workers(given["jobs"], given["scheduler"]) as pool:
        comparison = compare(
            staged,
            pool,
            games=games,
            seed=given["seed"],
            bots=(given["bot_a"], given["bot_b"]),
            until=given["until"],
            progress=console.progress,
        )
    _deliver(comparison, given["output_format"], given["report"])
    if comparison.interrupted:
        console.notice("Stopped early.")
        raise click.exceptions.Exit(INTERRUPTED)


def check_outputs(**outputs: tuple[Any, ...]) -> None:
    """Each is a path and the endings it may have, so that a slip cannot write over a design or roster."""
    for option, (path, *suffixes) in outputs.items():
        if path and path.suffix.lower() not in suffixes:
            raise click.UsageError(f"--{option} needs a file name that ends in {suffixes[0]}, not `{path}`")


def show_warnings(*rosters: "Roster") -> None:
    found = dict.fromkeys(each for roster in rosters for each in roster.diagnostics)
    console.report(each for each in found if each.severity != "error")


def _deliver(result: "Playtest | Comparison", output_format: str, report: Path | None) -> None:
    from mechforge.playtest.result import Playtest

    if output_format == "json":
        console.write([json.dumps(result.as_json()), "\n"])
    elif isinstance(result, Playtest):
        show_result(result)
    else:
        show_comparison(result)
    if report:
        from mechforge.playtest.pages import comparison_page, report_page

        write_file(report, report_page(result) if isinstance(result, Playtest) else comparison_page(result))
        console.notice(f"Wrote {report}")
