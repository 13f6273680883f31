"""The start screen's routes: the folder's files and trash, dropped files, the libraries and the edition."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from mechforge.app import library, trash
from mechforge.app.holdings import MOST_FILES
from mechforge.app.requests import NO_EDITION
from mechforge.app.settings import SettingsRequest, settings
from mechforge.app.start.arrivals import ENDINGS, name_to_keep, take_in
from mechforge.app.start.libraries import has_a_library, libraries_in_use, typed_path
from mechforge.app.start.overview import overview
from mechforge.core.diagnostic import InputError
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.guards import UPLOAD_ADDRESS
from mechforge.workbench.pages import Answer, fragment, page

router = APIRouter()

SECONDS_OF_CHECKING = 0.08
"""Files are checked in short turns, so that the list fills as it goes and an editor is not kept waiting."""


class Naming(BaseModel):
    """The path of a file or library, or the key of a file in the trash."""

    path: str = ""
    key: str = ""


class UsualEdition(BaseModel):
    edition: str


@router.get("/")
def screen(bench: TheBench) -> HTMLResponse:
    """It has no need of the libraries, and so does not wait for them."""
    with bench.working() as workspace:
        files = overview(workspace, bench.holdings, seconds=0)
        is_without_library = not has_a_library(workspace)
    values = {"files": files, "most_files": MOST_FILES, "is_without_library": is_without_library}
    return page(bench, "start/page.html", endings=ENDINGS, edition=_usual_edition(), **values)


def _usual_edition() -> str:
    """Damaged settings have none. The list of libraries names their fault."""
    try:
        return settings(SettingsRequest()).edition or NO_EDITION
    except InputError:
        return NO_EDITION


@router.post("/start/edition")
def save_edition(bench: TheBench, usual: UsualEdition) -> Answer:
    with bench.working():
        settings(SettingsRequest(usual.edition))
    return {}


@router.get("/start/files")
def files(bench: TheBench) -> Answer:
    """The lists, with some more verdicts than the last time, if any are still `unchecked`."""
    with bench.working() as workspace:
        files = overview(workspace, bench.holdings, SECONDS_OF_CHECKING)
        deleted = trash.deleted_files(bench.folder)
    regions = {
        "own-files": fragment(bench, "start/files.html", files=files, most_files=MOST_FILES),
        "trash": fragment(bench, "start/trash.html", deleted=deleted, trash=trash.TRASH),
    }
    return {"regions": regions, "unchecked": files.unchecked}


@router.get("/start/jobs")
def jobs(bench: TheBench, job: str = "") -> Answer:
    """Those that are running, but for the `job` that the page is following already."""
    others = [each for each in bench.jobs.running() if each.id != job]
    return {"regions": {"running": fragment(bench, "start/jobs.html", jobs=others)}}


@router.post("/start/delete")
def delete(bench: TheBench, naming: Naming) -> Answer:
    with bench.working():
        return {"key": trash.delete(bench.folder, naming.path).key}


@router.post("/start/restore")
def restore(bench: TheBench, naming: Naming) -> Answer:
    with bench.working():
        return {"path": trash.restore(bench.folder, naming.key)}


@router.get(UPLOAD_ADDRESS)
def may_upload(name: str, size: int) -> Answer:
    """A browser shows no answer that comes while it is still sending, so it asks before it sends."""
    return {"name": name_to_keep(name, size)}


@router.post(UPLOAD_ADDRESS)
async def upload(bench: TheBench, request: Request, name: str) -> Answer:
    """The request's body is the file."""
    name = name_to_keep(name, int(request.headers.get("Content-Length", 0)))
    with TemporaryDirectory(dir=bench.jobs.scratch()) as waiting_room:
        arrived = Path(waiting_room, name)
        with arrived.open("wb") as file:
            async for piece in request.stream():
                file.write(piece)
        return await run_in_threadpool(_take_in, bench, arrived)


def _take_in(bench: Bench, arrived: Path) -> Answer:
    name = arrived.name
    with bench.working() as workspace:
        arrival = take_in(workspace, bench.folder, arrived)
    job = bench.add_library(bench.folder.locate(arrival.paths[0])).id if arrival.is_a_library else ""
    return {"html": fragment(bench, "start/arrival.html", name=name, arrival=arrival), "job": job}


@router.get("/start/libraries")
def libraries(bench: TheBench) -> Answer:
    with bench.working() as workspace:
        in_use = libraries_in_use(workspace)
    html = fragment(bench, "start/libraries.html", libraries=in_use)
    return {"regions": {"library-list": html}, "has_any": bool(in_use.own)}


@router.post("/start/libraries/add")
def add_library(bench: TheBench, naming: Naming) -> Answer:
    return {"job": bench.add_library(typed_path(naming.path, bench.folder.root)).id}


@router.get("/start/libraries/added")
def added_library(bench: TheBench, job: str) -> Answer:
    """What the job that added a library has found."""
    done = bench.jobs.find(job)
    if not isinstance(done.result, library.Added):
        return {"html": ""}
    return {"html": fragment(bench, "start/added.html", added=done.result, found=done.findings)}


@router.post("/start/libraries/remove")
def remove_library(bench: TheBench, naming: Naming) -> Answer:
    with bench.working():
        library.remove(Path(naming.path))
        bench.workspace.look_again()
    return {}
