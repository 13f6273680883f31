"""`mechforge rate`: what designs are worth in play."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mechforge.app.destinations import keeping_inputs
from mechforge.app.requests import RATING_GAMES, RATING_OPPONENTS
from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import (
    allow_illegal_option,
    edition_option,
    format_option,
    jobs_option,
    with_workspace,
)
from mechforge.cli.playtest import (
    INTERRUPTED,
    check_report,
    game_option,
    report_option,
    scheduler_option,
    seed_option,
    write_report,
)
from mechforge.cli.playtest_output import footnotes
from mechforge.core.text import counted
from mechforge.playtest.registry import DEFAULT_GAME, find_game

if TYPE_CHECKING:
    from mechforge.app.rate import MatchUp, Rating

PLOT_WIDTH = 31


@click.command("rate")
@click.argument("inputs", nargs=-1, required=True, metavar="DESIGN...")
@game_option
@click.option("--against", multiple=True, metavar="INPUT", help="Opponents of your own choosing. Repeat it.")
@click.option(
    "--opponents",
    type=click.IntRange(1, 100),
    default=RATING_OPPONENTS,
    metavar="N",
    help=f"How many from the library.  [default: {RATING_OPPONENTS}]",
)
@click.option(
    "--games",
    type=click.IntRange(2, 100_000),
    default=RATING_GAMES,
    metavar="N",
    help=f"Games against each size of each opponent's squad.  [default: {RATING_GAMES}]",
)
@seed_option
@report_option
@jobs_option
@scheduler_option
@format_option("table", "json")
@allow_illegal_option
@edition_option
@with_workspace
@keeping_inputs()
def command(
    workspace: Workspace, game: str | None, report: Path | None, output_format: str, **others: Any
) -> None:
    """Find the point value at which a design would break even, beside its printed one.

    Several designs, or a roster, give a ranked table. It measures how our bot plays, not how you would.
    """
    from mechforge.app.rate import RateRequest, rate, report_page

    check_report(report)
    request = RateRequest(game=game or DEFAULT_GAME, keep_going=True, **others)
    rated = rate(workspace, request, console.feedback())
    if rated.interrupted:
        console.notice(f"Stopped after {counted(len(rated.ratings), 'design')} of {rated.designs}.")
    with console.making_way_for(report):
        if output_format == "json":
            console.write_rows((rating.as_json() for rating in rated.ratings), "json")
        elif rated.ratings:
            _show(rated.ratings)
    if rated.ratings and report:
        write_report(report, report_page(rated))
    if rated.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)
    if rated.failed or not rated.ratings:
        raise click.exceptions.Exit(1)


def _show(ratings: "Sequence[Rating]") -> None:
    from mechforge.app.rate import CAVEAT

    game, first = find_game(ratings[0].game), ratings[0]
    played = counted(sum(rating.games for rating in ratings), "game")
    opposition = counted(len(first.match_ups), "opponent")
    console.say(f"{played} of {game.title} against {opposition}, seed {first.seed}", bold=True)
    console.say()
    widest = max(abs(end / rating.points - 1) for rating in ratings for end in rating.interval)
    rows = [
        (
            rank,
            each.name,
            f"{each.points:,}",
            f"{each.rating:,.1f}",
            _range(each.interval),
            f"{each.rating / each.points - 1:+.0%}",
            each.verdict,
            _plot(each, max(widest, 0.1)),
        )
        for rank, each in enumerate(ratings, 1)
    ]
    headings = (
        "",
        "Design",
        f"Printed {game.points_name}",
        "Breaks even",
        "95% interval",
        "Gap",
        "",
        "printed".center(PLOT_WIDTH),
    )
    console.table(headings, rows, right=(0, 2, 3, 5))
    for each in ratings:
        console.say()
        console.say(each.name, bold=True)
        console.say(f"  Best against:  {_match_ups(each.best)}")
        if each.worst:
            console.say(f"  Worst against: {_match_ups(each.worst)}")
    ignored = sorted({name for each in ratings for name in each.ignored})
    console.say()
    footnotes(ignored, dict.fromkeys(note for each in ratings for note in each.notes))
    console.say(CAVEAT, bold=True)


def _range(interval: tuple[float, float]) -> str:
    return f"{interval[0]:,.1f} to {interval[1]:,.1f}"


def _match_ups(match_ups: "Sequence[MatchUp]") -> str:
    return ", ".join(f"{each.opponent} (worth {each.rating:,.0f})" for each in match_ups)


def _plot(rating: "Rating", widest: float) -> str:
    """The interval as a share of the printed points, which stand in the middle."""
    middle = PLOT_WIDTH // 2

    def column(points: float) -> int:
        return middle + round((points / rating.points - 1) / widest * middle)

    low, high = map(column, rating.interval)
    marks = ["-" if low <= number <= high else " " for number in range(PLOT_WIDTH)]
    marks[middle] = "|"
    marks[column(rating.rating)] = "o"
    return "".join(marks)
