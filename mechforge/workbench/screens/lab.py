"""The 'Mech lab's routes."""

from fastapi import APIRouter
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel

from mechforge.app.folder import is_yaml
from mechforge.app.lab.catalogue import GROUPS, CatalogueRequest, group_of, offers
from mechforge.app.lab.configuration_edits import next_name
from mechforge.app.lab.editing import Edit, edit_design
from mechforge.app.lab.opening import BASE, OpenDesign, open_design
from mechforge.app.lab.starting import start_design
from mechforge.app.lab.view import LabView, view_of
from mechforge.app.pictures import record_sheet_pictures
from mechforge.app.requests import RequestError
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.editing import Editing, edited
from mechforge.workbench.pages import Answer, address, fragment, page
from mechforge.workbench.refusals import as_findings

router = APIRouter(prefix="/lab")

_ALWAYS = (
    "links",
    "title",
    "configurations",
    "tabs",
    "verdict",
    "faults",
    "chassis",
    "armor",
    "slots",
    "chosen",
    "notes",
    "yaml",
)
_OF_THE_FIGURES = ("figures", "card", "readout")
"""The regions of the page, each of which has a template of its name. These stay as they were, but dimmed,
while the design has no figures, so that the page does not jump about as YAML is typed."""


class LabAddress(BaseModel):
    """The parameters of the page's address. `side` is the tab beside the form, and `row` the chosen item."""

    configuration: str = ""
    side: str = ""
    row: str = ""
    group: str = "energy"
    find: str = ""
    everything: str = ""


class LabRequest(Editing):
    edit: Edit | None = None
    view: LabAddress = LabAddress()


class Starting(BaseModel):
    """`input` is a design to copy. Without one, it is a plain design of its `kind`, or a bare one."""

    name: str
    kind: str | None = None
    input: str = ""


@router.get("")
def lab(bench: TheBench, file: str = "") -> Response:
    if not is_yaml(file):
        with bench.working() as workspace:
            designs = bench.holdings.designs(workspace)
            original = file if file and bench.input_of(file) else ""
        return page(bench, "lab/home.html", designs=designs, original=original)
    opened = bench.folder.open(file)
    if opened.is_a_roster:
        return RedirectResponse(address("/force", file=file))
    return page(bench, "lab/page.html", file=opened, groups=GROUPS)


@router.post("/new")
@router.post("/copy")
def start(bench: TheBench, starting: Starting) -> Answer:
    with bench.working() as workspace:
        original = bench.input_of(starting.input) if starting.input else None
        path = start_design(workspace, bench.folder, starting.name, starting.kind, original)
    return {"address": address("/lab", file=path)}


@router.post("/edit")
def edit(bench: TheBench, request: LabRequest) -> Answer:
    """Make the change, if one is asked for, and show the design."""
    text = request.text
    row = request.view.row
    said = ""
    refused = {}
    with bench.working() as workspace:
        design = _opened(bench, workspace, request)
        if request.edit:
            try:
                text, design, said, new_row = edit_design(workspace, design, request.edit)
                row = row if request.edit.keeps_the_chosen_row else new_row
            except (InputError, RequestError) as error:
                if not (design.form and request.edit.part):
                    raise
                refused = dict.fromkeys(as_findings(error), request.edit.part)
        view = view_of(design, workspace.settings, row, explain=request.view.side == "values")
        view.refused = refused
    is_chosen = view.form and view.form.chosen
    shown = {"row": row if is_chosen else ""}
    # While the YAML cannot be read, the address keeps the configuration that is wanted.
    if design.checked.design or design.form:
        shown["configuration"] = design.checked.configuration
    return edited(text, _regions(bench, request.path, view), said, **shown)


@router.post("/catalogue")
def catalogue(bench: TheBench, request: LabRequest) -> Answer:
    wanted = CatalogueRequest(request.view.group, request.view.find, bool(request.view.everything))
    with bench.working() as workspace:
        form = _opened(bench, workspace, request).form
        found = offers(form.draft, wanted) if form else None
    return {"html": fragment(bench, "lab/catalogue.html", offers=found, wanted=wanted)}


@router.post("/sheet")
def sheet(bench: TheBench, request: LabRequest) -> Answer:
    with bench.working() as workspace:
        checked = _opened(bench, workspace, request).checked
        pages = record_sheet_pictures(checked, workspace.settings) if checked.design else []
    return {"html": fragment(bench, "lab/sheet.html", pages=pages, name=checked.name) if pages else ""}


def _opened(bench: Bench, workspace: Workspace, request: LabRequest) -> OpenDesign:
    return open_design(workspace, bench.unsaved(request.path, request.text), request.view.configuration)


def _regions(bench: Bench, path: str, view: LabView) -> dict[str, str]:
    checked = view.design.checked
    is_one_of_several = checked.configuration not in ("", BASE)
    values = {
        "view": view,
        "form": view.form,
        "checked": checked,
        "path": path,
        "whole_path": str(bench.folder.locate(path)),
        "input": f"{path}#{checked.configuration}" if is_one_of_several else path,
        "base": BASE,
        "next_name": next_name(each.configuration for each in view.design.configurations),
        "group_of": group_of,
    }
    names = (*_ALWAYS, *(_OF_THE_FIGURES if view.readout else ()))
    ids = {"title": "editor-title", "yaml": "yaml-findings"}
    return {ids.get(name, f"lab-{name}"): fragment(bench, f"lab/{name}.html", **values) for name in names}
