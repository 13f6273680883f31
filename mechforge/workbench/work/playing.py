"""The jobs that play-test, rate, and make a replay."""

import json
import time
from pathlib import Path
from typing import NamedTuple

from mechforge.app import playtest, rate
from mechforge.app.destinations import write_output
from mechforge.app.replay import ReplayRequest, replay
from mechforge.app.standings import Rematch, rematch_of, rules_of, save_game, standing_of
from mechforge.core.pool import deaf_to_interrupts
from mechforge.core.text import counted, file_name
from mechforge.workbench.job_process import SECONDS_BETWEEN_NEWS, Worker


class Tested(NamedTuple):
    """What a play-test or rating found, with the names of its `report` and its `figures` as JSON.

    It has neither file if there is no result to give. `headline` is the result in a line.
    """

    headline: str
    was_stopped: bool
    report: str = ""
    figures: str = ""
    rematches: tuple[Rematch, ...] = ()


class OneGame(NamedTuple):
    """Game `number` of the play-test whose job has the id `test`."""

    test: str
    rematch: Rematch
    number: int


class Watchable(NamedTuple):
    """The names of a replay's page, and of its log if that was made too."""

    page: str
    log: str = ""


def play(worker: Worker, request: playtest.PlaytestRequest) -> Tested:
    """Its result so far is a Standing for each game that has begun."""
    results_so_far: dict[str, playtest.Playtest] = {}
    began: dict[str, float] = {}
    last_watched = time.monotonic()
    last_shown = 0.0

    def watch(so_far: playtest.Playtest) -> None:
        nonlocal last_watched, last_shown
        game = so_far.contest.game
        began.setdefault(game, last_watched)
        now = last_watched = time.monotonic()
        results_so_far[game] = so_far
        if now - last_shown > SECONDS_BETWEEN_NEWS:
            worker.show_so_far(
                [standing_of(each, request.games, now - began[name]) for name, each in results_so_far.items()]
            )
            last_shown = now

    result = playtest.playtest(worker.workspace, request, worker.feedback, watch)
    with deaf_to_interrupts():
        results = (result,) if isinstance(result, playtest.Playtest) else result.results
        if not results[0].games:
            return Tested("Stopped before a game had ended", was_stopped=True)
        name = f"{results[0].contest.title} play-test"
        report, figures = _write(worker, name, playtest.report_page(result), result.as_json())
        rematches = tuple(map(rematch_of, results))
        return Tested(_headline(results), result.interrupted, report, figures, rematches)


def _headline(results: tuple[playtest.Playtest, ...]) -> str:
    return " ".join(
        f"{rules_of(each)}: A scores {each.win_rate:.0%}"
        f" ({each.interval[0]:.0%} to {each.interval[1]:.0%}) in {counted(each.games, 'game')}."
        for each in results
    )


def rate_designs(worker: Worker, request: rate.RateRequest) -> Tested:
    rated = rate.rate(worker.workspace, request, worker.feedback)
    with deaf_to_interrupts():
        if not rated.ratings:
            why = "Stopped before a design had been rated" if rated.interrupted else "Nothing could be rated"
            return Tested(why, rated.interrupted)
        first = rated.ratings[0]
        if rated.designs == 1:
            name = f"{first.name} rating"
            headline = f"{first.edition}: {first.verdict}."
        else:
            name = "Ratings"
            headline = f"{first.edition}: {len(rated.ratings)} of {rated.designs} designs rated."
        figures = [each.as_json() for each in rated.ratings]
        return Tested(headline, rated.interrupted, *_write(worker, name, rate.report_page(rated), figures))


def _write(worker: Worker, name: str, report: str, figures: object) -> tuple[str, str]:
    stem = file_name(name)
    write_output(worker.folder / f"{stem}.html", report, "document")
    write_output(worker.folder / f"{stem}.json", json.dumps(figures) + "\n", "data")
    return f"{stem}.html", f"{stem}.json"


def replay_game(worker: Worker, game: OneGame) -> Watchable:
    log = save_game(game.rematch, game.number, worker.folder)
    return replay_log(worker, log)._replace(log=log.name)


def replay_log(worker: Worker, log: Path) -> Watchable:
    """A log that has no map says so on its own page."""
    page = worker.folder / f"{file_name(log.stem)}.html"
    replay(ReplayRequest(log, page))
    return Watchable(page.name)
