"""The force screen's pages, and what they ask for without changing a force."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel

from mechforge.app.downloads import force_download
from mechforge.app.force_editor.at_scale import SCALE_TITLES
from mechforge.app.force_editor.files import any_force, bundled_force_names, holds_a_design, listed_force
from mechforge.app.force_editor.offers import CHOICES, Wanted, faction_names, offered_units
from mechforge.app.force_editor.outline import read_force
from mechforge.core.diagnostic import InputError
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.download_routes import as_an_answer
from mechforge.workbench.pages import Answer, address, fragment, page
from mechforge.workbench.screens.force.address import View
from mechforge.workbench.screens.force.regions import force_regions

router = APIRouter()


class Viewing(BaseModel):
    """A force that is shown as it is."""

    input: str
    view: View = View()


class Exporting(BaseModel):
    """A force's `input`, with its unsaved `text` if it is being edited."""

    input: str
    text: str | None = None
    format: str


@router.get("")
def screen(bench: TheBench, file: str = "", input: str = "") -> Response:
    given = file or input
    with bench.working() as workspace:
        if not given:
            own = [each.path for each in bench.holdings.listing().files if each.kind == "roster"]
            return page(bench, "force/list.html", own=own, bundled=bundled_force_names())
        if not _is_editable(bench, given):
            roster = any_force(workspace, bench.input_of(given))
            is_own = bench.folder.has(given.partition("#")[0])
            values = {"given": given, "name": roster.name, "is_own": is_own, "scales": SCALE_TITLES}
            return page(bench, "force/as_it_is.html", **values)
        if not file:
            return RedirectResponse(address("/force", file=given))
        opened = bench.folder.open(file)
        if holds_a_design(opened):
            return RedirectResponse(address("/lab", file=file))
        return page(bench, "force/editor.html", file=opened, scales=SCALE_TITLES, choices=CHOICES)


def _is_editable(bench: Bench, path: str) -> bool:
    try:
        bench.folder.editable_file(path)
    except InputError:
        return False
    return bench.folder.has(path)


@router.get("/summary")
def summary(bench: TheBench, input: str) -> Answer:
    """A force's line in the list. Each is asked for by itself, so that the list appears at once."""
    with bench.working() as workspace:
        listed = listed_force(workspace, bench.input_of(input))
    return {"html": fragment(bench, "force/summary.html", force=listed)}


@router.post("/view")
def view(bench: TheBench, viewing: Viewing) -> Answer:
    with bench.working() as workspace:
        roster = any_force(workspace, bench.input_of(viewing.input))
        return {"regions": force_regions(bench, workspace, roster, viewing.view, editable=False)}


@router.get("/units")
def units(bench: TheBench, wanted: Annotated[Wanted, Depends()]) -> Answer:
    with bench.working() as workspace:
        offered = offered_units(bench.browser, workspace, wanted)
    return {"html": fragment(bench, "force/offered.html", offered=offered, wanted=wanted)}


@router.get("/factions")
def factions(bench: TheBench) -> Answer:
    with bench.working() as workspace:
        return {"html": fragment(bench, "force/factions.html", names=faction_names(workspace))}


@router.post("/export")
def export(bench: TheBench, exporting: Exporting) -> Answer:
    with bench.working() as workspace:
        if exporting.text is None:
            roster = any_force(workspace, bench.input_of(exporting.input))
        else:
            roster = read_force(workspace, bench.unsaved(exporting.input, exporting.text))
        made = force_download(workspace, roster, exporting.format, Path(roster.source).parent)
    return as_an_answer(bench, made)
