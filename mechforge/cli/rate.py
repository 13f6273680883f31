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
    with_standard_input,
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
from mechforge.core.text import counted, listed
from mechforge.playtest.registry import DEFAULT_GAME, find_game

if TYPE_CHECKING:
    from mechforge.app.rate import MatchUp, Rating

PLOT_WIDTH = 31
PLOT_REACH = (0.1, 1.0)
"""The least and the most that the plot shows on each side of the printed points, as a share of them."""


@click.command("rate")
@click.argument("inputs", nargs=-1, required=True, metavar="DESIGN...", callback=with_standard_input)
@game_option
@click.option(
    "--against",
    multiple=True,
    metavar="INPUT",
    callback=with_standard_input,
    help="Opponents of your own choosing. Repeat it.",
)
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
    help=f"The most games between each pair of squads.  [default: {RATING_GAMES}]",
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

    first = ratings[0]
    game = find_game(first.game)
    played = counted(sum(rating.games for rating in ratings), "game")
    editions = listed(dict.fromkeys(rating.edition for rating in ratings))
    opposition = counted(len(first.match_ups), "opponent")
    console.say(f"{played} of {game.title} ({editions}) against {opposition}, seed {first.seed}", bold=True)
    console.say()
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
    reach = _plot_reach(ratings)
    rows = [_row(rank, rating, reach) for rank, rating in enumerate(ratings, 1)]
    console.table(headings, rows, right=(0, 2, 3, 5))
    for rating in ratings:
        _show_details(rating)
    ignored = sorted({name for each in ratings for name in each.ignored})
    no_effect = sorted({name for each in ratings for name in each.no_effect})
    console.say()
    footnotes(ignored, dict.fromkeys(note for each in ratings for note in each.notes), no_effect=no_effect)
    console.say(CAVEAT, bold=True)


def _row(rank: int, rating: "Rating", reach: float) -> tuple[object, ...]:
    worth = rating.worth
    if worth is None:
        return ("", rating.name, f"{rating.points:,}", "no rating", "", "", rating.verdict, "")
    return (
        rank,
        rating.name,
        f"{rating.points:,}",
        f"{worth.points:,.1f}",
        f"{worth.low:,.1f} to {worth.high:,.1f}",
        f"{rating.gap:+z.0%}",
        rating.verdict,
        _plot([points / rating.points - 1 for points in worth], reach),
    )


def _show_details(rating: "Rating") -> None:
    console.say()
    console.say(f"{rating.name}: {rating.verdict}", bold=True)
    console.say(f"  {rating.reason}")
    if rating.best:
        console.say(f"  Best against:  {_match_ups(rating.best)}")
        console.say(f"  Worst against: {_match_ups(rating.worst)}")


def _match_ups(match_ups: "Sequence[MatchUp]") -> str:
    return ", ".join(f"{each.opponent} (worth {each.worth.points:,.0f})" for each in match_ups if each.worth)


def _plot_reach(ratings: "Sequence[Rating]") -> float:
    """How far the plot goes on each side of the printed points: to the furthest interval, within limits."""
    least, most = PLOT_REACH
    gaps = [abs(points / rating.points - 1) for rating in ratings for points in rating.worth or ()]
    return min(most, max([least, *gaps]))


def _plot(gaps: Sequence[float], reach: float) -> str:
    """The gaps of a rating and of its interval's ends, drawn about the printed points.

    An arrow at the right edge stands for whatever lies beyond it.
    """
    middle = PLOT_WIDTH // 2
    rating, low, high = (middle + round(min(gap, reach) / reach * middle) for gap in gaps)
    marks = ["-" if low <= column <= high else " " for column in range(PLOT_WIDTH)]
    marks[middle] = "|"
    marks[rating] = "o"
    if max(gaps) > reach:
        marks[-1] = ">"
    return "".join(marks)
