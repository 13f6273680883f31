"""The routes of the library screen. The page and its scripts get each half from the same function."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from mechforge.app.browsing import Results
from mechforge.app.fielded_by import fielded_by
from mechforge.app.filter_choices import era_options, filter_choices
from mechforge.app.folder import is_yaml
from mechforge.app.requests import RequestError
from mechforge.app.unit_details import UnitDetails, compared, unit_details
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.pages import Answer, fragment, page
from mechforge.workbench.refusals import as_findings
from mechforge.workbench.screens.library.query import LibraryQuery

router = APIRouter(prefix="/library")

ROWS_AT_A_TIME = 60
MOST_ROWS_AT_FIRST = 300
"""A page that is opened at a unit lists the results down to that unit, unless it is further than this."""

TheQuery = Annotated[LibraryQuery, Query()]


@router.get("")
def library(bench: TheBench, query: TheQuery) -> HTMLResponse:
    with bench.working() as workspace:
        choices = filter_choices(bench.browser.catalog(workspace))
        results_html = _results(bench, workspace, query, down_to=query.compare or query.unit)
        details_html = _details(bench, workspace, query)
    return page(
        bench, "library/page.html", query=query, choices=choices, results=results_html, details=details_html
    )


@router.get("/results")
def results(bench: TheBench, query: TheQuery) -> Answer:
    with bench.working() as workspace:
        return {"html": _results(bench, workspace, query)}


@router.get("/rows")
def rows(bench: TheBench, query: TheQuery) -> Answer:
    """More rows of the results, from the one numbered `start`."""
    with bench.working() as workspace:
        found = bench.browser.search(workspace, query.search())
    end = query.start + ROWS_AT_A_TIME
    html = fragment(
        bench, "library/rows.html", query=query, found=found, units=found.units[query.start : end]
    )
    return {"html": html, "is_the_last": end >= len(found.units)}


@router.get("/details")
def details(bench: TheBench, query: TheQuery) -> Answer:
    with bench.working() as workspace:
        return {"html": _details(bench, workspace, query)}


@router.get("/forces")
def forces(bench: TheBench) -> Answer:
    """The forces to which a unit can be added."""
    with bench.working():
        files = bench.holdings.listing().files
    return {"paths": [own.path for own in files if own.kind == "roster" and own.is_yaml]}


def _results(bench: Bench, workspace: Workspace, query: LibraryQuery, down_to: str = "") -> str:
    try:
        found = bench.browser.search(workspace, query.search())
    except (InputError, RequestError) as error:
        return fragment(bench, "library/bad_filter.html", faults=as_findings(error))
    units = found.units[: _place_of(down_to, found) + ROWS_AT_A_TIME]
    return fragment(bench, "library/results.html", query=query, found=found, units=units)


def _place_of(given: str, found: Results) -> int:
    inputs = [unit.input for unit in found.units[:MOST_ROWS_AT_FIRST]]
    return inputs.index(given) if given in inputs else 0


def _details(bench: Bench, workspace: Workspace, query: LibraryQuery) -> str:
    def read(given: str) -> UnitDetails:
        return unit_details(workspace, bench.input_of(given))

    if not query.unit:
        return fragment(bench, "library/no_unit.html")
    try:
        unit = read(query.unit)
        if not query.compare:
            return _unit(bench, workspace, query, unit)
        other = read(query.compare)
        sections = compared(unit, other)
        return fragment(bench, "library/comparison.html", query=query, pair=(unit, other), sections=sections)
    except (InputError, RequestError) as error:
        faults = as_findings(error)
        at_fault = {bench.folder.path_of(fault.file) for fault in faults if fault.line}
        to_mend = query.unit if query.unit in at_fault and is_yaml(query.unit) else ""
        return fragment(bench, "library/bad_unit.html", faults=faults, to_mend=to_mend)


def _unit(bench: Bench, workspace: Workspace, query: LibraryQuery, unit: UnitDetails) -> str:
    file = query.unit.removesuffix(f"#{unit.readout.checked.configuration}")
    catalog = bench.browser.catalog(workspace)
    fielded = None
    eras = {}
    if query.view == "factions":
        fielded = fielded_by(catalog, workspace, unit.entry, query.fielded_in)
        eras = era_options(catalog.library)
    own_file = file if bench.folder.has(file) else ""
    return fragment(
        bench,
        "library/unit.html",
        query=query,
        unit=unit,
        own_file=own_file,
        can_be_edited=unit.can_be_refitted and is_yaml(own_file),
        fielded=fielded,
        eras=eras,
    )
