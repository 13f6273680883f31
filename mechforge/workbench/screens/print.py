"""The routes of the print screen. Its choices are the parameters of its address."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, NamedTuple

from fastapi import APIRouter, Cookie, HTTPException, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from mechforge.app.print import PrintRequest, load_subject
from mechforge.app.print_choices import Offer, PrintChoices, offer_for, request_for
from mechforge.app.print_preview import Preview, preview
from mechforge.app.requests import RequestError
from mechforge.app.sides import has_illegal_designs
from mechforge.app.templates import template_folders
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.job_routes import OWN_PAGES_POLICY
from mechforge.workbench.mending import editors_for
from mechforge.workbench.pages import Answer, address, fragment, page
from mechforge.workbench.work.printing import print_files

if TYPE_CHECKING:
    from mechforge.app.print import Subject

router = APIRouter(prefix="/print")

FIRST_PAGES_SHOWN = 4
MOST_PAGES_SHOWN = 40

RememberedPaper = Annotated[str, Cookie(alias="mechforge-paper")]
"""A cookie holds it, since a browser's other stores are not shared between ports."""


class Viewing(PrintChoices):
    """The choices, and how many `pages` to show."""

    pages: int = Field(FIRST_PAGES_SHOWN, ge=1, le=MOST_PAGES_SHOWN)


class Chosen(NamedTuple):
    """What is to be printed, ready to be drawn. `findings` are those of reading it."""

    workspace: Workspace
    subject: "Subject"
    offer: Offer
    request: PrintRequest
    findings: list[Diagnostic]


@router.get("")
def screen(bench: TheBench) -> HTMLResponse:
    return page(bench, "print/page.html")


@router.get("/view")
def view(bench: TheBench, viewing: Annotated[Viewing, Query()], remembered: RememberedPaper = "") -> Answer:
    """The options that apply, and a preview."""
    choices = _with_paper(viewing, remembered)
    offer = None
    shown = Preview()
    try:
        if choices.input or choices.blank:
            chosen = _load(bench, choices)
            offer = chosen.offer
            shown = _preview(bench, chosen, viewing.pages)
    except InputError as error:
        shown.diagnostics += error.diagnostics
    values = {
        "choices": choices,
        "offer": offer,
        "preview": shown,
        "editors": editors_for(bench, shown.diagnostics),
        "template_folders": template_folders(bench.folder.root),
        "may_allow_illegal": has_errors(shown.diagnostics) and _has_illegal_designs(bench, choices.input),
        "phone_address": address("/print/phone", **_parameters(choices)),
        "more_pages": min(2 * viewing.pages + FIRST_PAGES_SHOWN, MOST_PAGES_SHOWN),
    }
    return {
        "regions": {
            region: fragment(bench, f"print/{region}.html", **values)
            for region in ("options", "download", "preview")
        },
        "titles": {"input": offer.name} if offer else {},
        "is_blank": choices.blank and not choices.input,
    }


@router.get("/phone")
def phone_page(bench: TheBench, choices: Annotated[PrintChoices, Query()]) -> HTMLResponse:
    """The preview of the page for a phone. Of a scenario it is side A's."""
    shown = _preview(bench, _load(bench, _with_paper(choices, "")), 0)
    if not shown.phone_pages:
        raise HTTPException(404)
    return HTMLResponse(shown.phone_pages[0], headers={"Content-Security-Policy": OWN_PAGES_POLICY})


@router.post("/start")
def start(bench: TheBench, asked: PrintChoices, remembered: RememberedPaper = "") -> Answer:
    if not (asked.input or asked.blank):
        raise RequestError("choose what is to be printed first")
    choices = _with_paper(asked, remembered)
    chosen = _load(bench, choices)
    job = bench.start_job(
        f"Printing {chosen.offer.name}",
        print_files,
        chosen.request,
        address=address("/print", **_parameters(choices)),
        edition=chosen.workspace.settings.edition,
        allow_illegal=choices.allow_illegal,
    )
    return {"job": job.id}


@router.get("/made")
def made(bench: TheBench, job: str) -> Answer:
    """The files of a job that has ended. Of one that the workbench no longer has, it says so."""
    known = bench.jobs.get(job)
    if known and not isinstance(known.request, PrintRequest):
        known = None
    is_running = bool(known and known.is_running)
    html = "" if is_running else fragment(bench, "print/made.html", job=known)
    return {"is_running": is_running, "html": html}


def _with_paper(choices: PrintChoices, remembered: str) -> PrintChoices:
    """The paper is the address's, or else the last that was chosen, or else the command's."""
    paper = choices.paper or remembered or os.environ.get("MECHFORGE_PAPER", "").lower() or "letter"
    return choices.model_copy(update={"paper": paper})


def _parameters(choices: PrintChoices) -> dict[str, object]:
    return choices.model_dump(exclude_defaults=True, exclude={"pages"})


def _load(bench: Bench, choices: PrintChoices) -> Chosen:
    findings: list[Diagnostic] = []
    with bench.working() as shared:
        workspace = shared.with_choices(edition=choices.edition, allow_illegal=choices.allow_illegal)
        inputs = (bench.input_of(choices.input),) if choices.input else ()
        subject = load_subject(workspace, inputs, findings) if inputs else None
    offer = offer_for(subject, choices)
    if not offer.editions:
        workspace = workspace.with_choices(edition=None, allow_illegal=choices.allow_illegal)
    templates = bench.folder.locate(choices.templates) if choices.templates else None
    return Chosen(workspace, subject, offer, request_for(inputs, offer, choices, templates), findings)


def _has_illegal_designs(bench: Bench, given: str) -> bool:
    with bench.working() as workspace, suppress(InputError):
        return has_illegal_designs(workspace, bench.input_of(given))
    return False


def _preview(bench: Bench, chosen: Chosen, pages: int) -> Preview:
    with bench.fenced():
        shown = preview(chosen.workspace, chosen.subject, chosen.request, pages)
    shown.diagnostics[:0] = chosen.findings
    return shown
