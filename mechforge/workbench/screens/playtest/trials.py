"""Choosing a play-test or a rating, starting it, and showing how it goes."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from mechforge.app.play_choices import (
    MOST_GAMES,
    MOST_OPPONENTS,
    PlayChoices,
    Players,
    SetUp,
    load_players,
    set_up,
)
from mechforge.app.playtest import PlaytestRequest
from mechforge.app.rate import RateRequest
from mechforge.app.requests import RequestError
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.jobs import Job
from mechforge.workbench.mending import editors_for
from mechforge.workbench.pages import Answer, address, fragment, page
from mechforge.workbench.work.playing import play, rate_designs

router = APIRouter(prefix="/playtest")


class Viewing(PlayChoices):
    """The choices, and the id of the job to show, if one has been started."""

    job: str = ""


@router.get("")
def screen(bench: TheBench) -> HTMLResponse:
    return page(bench, "playtest/page.html")


@router.get("/view")
def view(bench: TheBench, viewing: Annotated[Viewing, Query()]) -> Answer:
    """What there is to choose; and the job, or if there is none, what would be played."""
    players, ready = _set_up(bench, viewing)
    job = next((each for each in _trials(bench) if each.id == viewing.job), None)
    # The job may end at any moment, and the page must not be drawn half for each state.
    is_running = bool(job and job.is_running)
    values = {
        "choices": viewing,
        "players": players,
        "ready": ready,
        "editors": editors_for(bench, job.findings if job else ready.findings),
        "job": job,
        "is_running": is_running,
        "most_games": MOST_GAMES,
        "most_opponents": MOST_OPPONENTS,
    }
    regions = {name: fragment(bench, f"playtest/{name}.html", **values) for name in ("options", "outcome")}
    return {
        "regions": regions | earlier(bench, viewing.job),
        "titles": players.titles,
        "mode": viewing.chosen_mode,
        "running": viewing.job if is_running else "",
    }


@router.get("/earlier")
def earlier(bench: TheBench, job: str = "") -> dict[str, str]:
    """The region that lists this visit's tests, with `job` marked, and the folder's game logs."""
    with bench.working():
        logs = [own for own in bench.holdings.listing().files if own.kind == "game log"]
    return {"earlier": fragment(bench, "playtest/earlier.html", trials=_trials(bench), shown=job, logs=logs)}


@router.post("/start")
def start(bench: TheBench, choices: PlayChoices) -> Answer:
    _, ready = _set_up(bench, choices)
    if has_errors(ready.findings) and ready.request is None:
        raise InputError(*ready.findings)
    if ready.request is None:
        raise RequestError("choose what is to be played first")
    job = bench.start_job(
        ready.title,
        rate_designs if isinstance(ready.request, RateRequest) else play,
        ready.request,
        address=address("/playtest", **choices.model_dump(exclude_defaults=True)),
        edition=choices.edition if ready.editions else None,
        allow_illegal=choices.allow_illegal,
    )
    return {"job": job.id}


@router.get("/standings")
def standings(bench: TheBench, job: str) -> Answer:
    """The live charts of a play-test that is running."""
    known = bench.jobs.find(job)
    if not (isinstance(known.request, PlaytestRequest) and known.so_far):
        return {"html": ""}
    return {"html": fragment(bench, "playtest/standings.html", standings=known.so_far)}


def _trials(bench: Bench) -> list[Job]:
    """The play-tests and ratings, the latest first."""
    return [
        job for job in reversed(bench.jobs.all()) if isinstance(job.request, PlaytestRequest | RateRequest)
    ]


def _set_up(bench: Bench, choices: PlayChoices) -> tuple[Players, SetUp]:
    with bench.working() as shared:
        workspace = shared.with_choices(edition=choices.edition, allow_illegal=choices.allow_illegal)
        players = load_players(workspace, choices, bench.input_of)
    with bench.fenced():
        return players, set_up(players, choices, workspace.settings)
