"""Replays: of any game of a play-test, and of a game log in the folder."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from mechforge.app.requests import RequestError, check_range
from mechforge.core.files import write_file
from mechforge.workbench.bench import TheBench
from mechforge.workbench.pages import Answer, fragment, page
from mechforge.workbench.work.playing import OneGame, Tested, Watchable, replay_game, replay_log

router = APIRouter(prefix="/playtest")


class GameWanted(BaseModel):
    """Game `number` of a play-test's job. Where several games were played, `of` is the name of one."""

    job: str
    of: str = ""
    number: int = 1


class LogWanted(BaseModel):
    file: str


class Keeping(BaseModel):
    """The job of a replay."""

    job: str


@router.post("/replay")
def start_replay(bench: TheBench, wanted: GameWanted) -> Answer:
    """The job that makes the replay, which may have been started before."""
    tested = bench.jobs.find(wanted.job).result
    if not (isinstance(tested, Tested) and tested.rematches):
        raise RequestError("this result has no games to replay")
    rematch = next((each for each in tested.rematches if each.contest.game == wanted.of), tested.rematches[0])
    check_range("the game's number", wanted.number, 1, rematch.games)
    game = OneGame(wanted.job, rematch, wanted.number)
    for job in bench.jobs.all():
        if job.request == game and job.state in ("running", "done"):
            return {"job": job.id}
    return {"job": bench.start_job(f"Playing game {wanted.number} again", replay_game, game).id}


@router.get("/log")
def stored_game(bench: TheBench, file: str) -> HTMLResponse:
    return page(bench, "playtest/log.html", file=file, name=bench.folder.locate(file).stem)


@router.post("/log")
def start_stored_game(bench: TheBench, wanted: LogWanted) -> Answer:
    return {"job": bench.start_job("Reading the game", replay_log, bench.folder.locate(wanted.file)).id}


@router.get("/replay")
def finished_replay(bench: TheBench, job: str) -> Answer:
    known = bench.jobs.find(job)
    if not isinstance(known.result, Watchable):
        raise RequestError("the replay was stopped before it was ready")
    return {"html": fragment(bench, "playtest/replay.html", job=known)}


@router.post("/keep")
def keep_game(bench: TheBench, keeping: Keeping) -> Answer:
    """Save a replay's log in the folder, under a name that no file has."""
    known = bench.jobs.find(keeping.job)
    if not (isinstance(known.result, Watchable) and known.result.log):
        raise RequestError("this replay has no game log to keep")
    log = known.folder / known.result.log
    with bench.working():
        path = bench.folder.free_path(log.stem, log.suffix)
        write_file(bench.folder.own_file(path), log.read_bytes())
    return {"path": path}
