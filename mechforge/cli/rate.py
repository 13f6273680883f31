"""`mechforge rate`: what designs are worth in play."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from mechforge.cli import console
from mechforge.cli.options import allow_illegal_option, format_option, jobs_option, with_settings
from mechforge.cli.playtest import (
    INTERRUPTED,
    check_outputs,
    game_option,
    report_option,
    scheduler_option,
    seed_option,
    show_warnings,
)
from mechforge.cli.playtest_output import footnotes
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.core.files import write_file
from mechforge.core.text import counted
from mechforge.formats.results import json_array
from mechforge.library.settings import Settings
from mechforge.playtest.registry import GAMES, find_game

if TYPE_CHECKING:
    from mechforge.playtest.rating import MatchUp, Rating
    from mechforge.units.force import Roster, Unit

PLOT_WIDTH = 31


@click.command("rate")
@click.argument("inputs", nargs=-1, required=True, metavar="DESIGN...")
@game_option
@click.option("--against", multiple=True, metavar="INPUT", help="Opponents of your own choosing. Repeat it.")
@click.option(
    "--opponents",
    type=click.IntRange(1, 100),
    default=8,
    metavar="N",
    help="How many from the library.  [default: 8]",
)
@click.option(
    "--games",
    type=click.IntRange(2, 100_000),
    default=20,
    metavar="N",
    help="Games against each size of each opponent's squad.  [default: 20]",
)
@seed_option
@report_option
@jobs_option
@scheduler_option
@format_option("table", "json")
@allow_illegal_option
@with_settings
def command(settings: Settings, inputs: tuple[str, ...], **given: Any) -> None:
    """Find the point value at which a design would break even, beside its printed one.

    Several designs, or a roster, give a ranked table. It measures how our bot plays, not how you would.
    """
    from mechforge.core.workers import workers
    from mechforge.forces.loading import load_force
    from mechforge.library.index import Library
    from mechforge.playtest.rating import rate, spread_of
    from mechforge.playtest.scenarios import check_usable

    check_outputs(report=(given["report"], ".html", ".htm"))
    game, jobs = given["game"] or GAMES[0], given["jobs"]
    library = Library(settings, jobs, console.progress)
    roster = load_force(inputs, settings, jobs, library)
    status = 0
    try:
        check_usable(roster)
        show_warnings(roster)
    except InputError as error:
        console.report(error.diagnostics)
        status = int(has_errors(error.diagnostics))
    if given["against"]:
        check_usable(chosen := load_force(given["against"], settings, jobs, library))
        show_warnings(chosen)
        opponents = _distinct(chosen)
    else:
        opponents = spread_of(library, given["opponents"])
    designs = _distinct(roster)

    ratings = []
    with workers(jobs, given["scheduler"]) as pool:
        try:
            with console.progress("Rating", len(designs) * len(opponents)) as advance:
                for design in designs:
                    shared = {"game": game, "games": given["games"], "seed": given["seed"], "workers": pool}
                    try:
                        ratings.append(
                            rate(design, opponents, ruleset=settings.ruleset, progress=advance, **shared)
                        )
                    except InputError as error:
                        console.report(error.diagnostics)
                        status = 1
        except KeyboardInterrupt:
            console.notice(f"Stopped after {counted(len(ratings), 'design')} of {len(designs)}.")
            status = INTERRUPTED
    ratings.sort(key=lambda rating: -rating.rating / rating.points)

    if given["output_format"] == "json":
        console.write(json_array(rating.as_json() for rating in ratings))
    elif ratings:
        _show(ratings)
    if ratings and given["report"]:
        from mechforge.playtest.pages import rating_page

        write_file(given["report"], rating_page(ratings))
        console.notice(f"Wrote {given['report']}")
    if status or not ratings:
        raise click.exceptions.Exit(status or 1)


def _distinct(roster: "Roster") -> "list[Unit]":
    """Copies of one design with like warriors count once."""
    found: dict[object, Unit] = {}
    for unit in roster.units:
        pilot = unit.pilot
        skills = (pilot.gunnery, pilot.piloting, pilot.skill, pilot.abilities)
        found.setdefault((unit.name, unit.source, unit.card, skills), unit)
    return list(found.values())


def _show(ratings: "Sequence[Rating]") -> None:
    from mechforge.playtest.rating import CAVEAT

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
    low, high, at = (
        middle + round((v / rating.points - 1) / widest * middle) for v in (*rating.interval, rating.rating)
    )
    return "".join(
        "o" if n == at else "|" if n == middle else "-" if low <= n <= high else " "
        for n in range(PLOT_WIDTH)
    )
