"""The routes that change the text of a roster that is open."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException

from mechforge.app.force_editor.changes import Change, change_force
from mechforge.app.force_editor.filling import Filled, FillRequest
from mechforge.app.force_editor.outline import read_force
from mechforge.core.diagnostic import InputError
from mechforge.workbench.bench import TheBench
from mechforge.workbench.editing import Editing, edited
from mechforge.workbench.pages import Answer, fragment
from mechforge.workbench.screens.force.address import View
from mechforge.workbench.screens.force.regions import force_regions, unreadable_regions
from mechforge.workbench.work.filling import fill

router = APIRouter()


class ForceEditing(Editing):
    edit: Change | None = None
    view: View = View()


class Filling(Editing):
    """The fields of a FillRequest."""

    budget: int
    measure: str = "pv"
    units: int | None = None
    kind: str | None = None
    tech: str | None = None
    skill: int | None = None
    seed: int | None = None


@router.post("/edit")
def edit(bench: TheBench, editing: ForceEditing) -> Answer:
    change = editing.edit
    with bench.working() as workspace:
        file = bench.unsaved(editing.path, editing.text)
        if change is None:
            try:
                roster = read_force(workspace, file)
            except InputError as error:
                return edited(file.text, unreadable_regions(bench, file.path, list(error.diagnostics)))
            return edited(file.text, force_regions(bench, workspace, roster, editing.view, editable=True))

        if change.names_a_design:
            change = replace(change, value=bench.input_of(change.value))
        changed = change_force(workspace, file, change)
        view = _view_after(change)
        regions = force_regions(
            bench, workspace, changed.roster, editing.view.model_copy(update=view), editable=True
        )
    return edited(changed.text, regions, changed.said, **view)


def _view_after(change: Change) -> dict[str, str]:
    """What is open, and the formation to add to, are known by their places, which a change may shift."""
    if change.action in ("set", "limit", "add", "repair"):
        return {}
    return {"opened": ""} if change.unit else {"opened": "", "more": "", "to": ""}


@router.post("/fill")
def start_filling(bench: TheBench, filling: Filling) -> Answer:
    file = bench.unsaved(filling.path, filling.text)
    request = FillRequest(file, **filling.model_dump(exclude={"path", "text"}))
    return {"job": bench.start_job("Filling a force", fill, request).id}


@router.get("/filled")
def filled(bench: TheBench, job: str) -> Answer:
    """The text that a finished job has made, and its report as HTML."""
    done = bench.jobs.find(job)
    if not isinstance(done.result, Filled):
        raise HTTPException(404)
    html = fragment(bench, "force/filled.html", filled=done.result, found=done.findings)
    return {"text": done.result.text, "said": done.result.said, "html": html}
