"""What a page or a script is told when a route cannot do as it was asked.

A fault in a player's input is an ordinary answer, with the status 200, since a browser logs any other as an
error of the page's own.
"""

from collections.abc import Iterable

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException

from mechforge.app.requests import RequestError
from mechforge.app.served_workspace import IndexNeeded
from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.fence import OUTSIDE
from mechforge.core.files import SYSTEM_ERROR, system_fault
from mechforge.workbench.bench import Bench
from mechforge.workbench.pages import findings_html, fragment, page
from mechforge.workbench.refusals import BAD_REQUEST, as_findings

OUR_FAULT = Code("workbench-fault", "The workbench met a fault in MechForge itself.")


def answer_problems(app: FastAPI, bench: Bench) -> None:
    """Have the app answer each kind of exception."""

    def problem(request: Request, findings: Iterable[Diagnostic], status: int = 200) -> Response:
        if _is_from_a_script(request):
            return JSONResponse({"problem": findings_html(bench, findings)}, status)
        return HTMLResponse(fragment(bench, "shared/problem.html", found=list(findings)), status)

    @app.exception_handler(InputError)
    @app.exception_handler(RequestError)
    def refused(request: Request, error: InputError | RequestError) -> Response:
        findings = as_findings(error)
        is_forbidden = any(found.code == OUTSIDE.name for found in findings)
        return problem(request, findings, 403 if is_forbidden else 200)

    @app.exception_handler(OSError)
    def refused_by_the_system(request: Request, error: OSError) -> Response:
        return problem(request, system_fault(SYSTEM_ERROR, "go on", error.filename, error).diagnostics)

    @app.exception_handler(RequestValidationError)
    def badly_filled_in(request: Request, error: RequestValidationError) -> Response:
        findings = [BAD_REQUEST(f"`{fault['loc'][-1]}`: {fault['msg']}") for fault in error.errors()]
        return problem(request, findings)

    @app.exception_handler(HTTPException)
    def not_here(request: Request, error: HTTPException) -> Response:
        return problem(request, [BAD_REQUEST("the workbench has no such page")], error.status_code)

    @app.exception_handler(IndexNeeded)
    def waiting_for_the_library(request: Request, _error: IndexNeeded) -> Response:
        try:
            job = bench.indexing()
        except InputError as error:
            return refused(request, error)
        if _is_from_a_script(request):
            return JSONResponse({"waiting": job.id})
        return page(bench, "shared/waiting.html", job=job)

    @app.exception_handler(Exception)
    def our_own_fault(request: Request, error: Exception) -> Response:
        message = f"MechForge met a fault of its own: {type(error).__name__}: {error}"
        remedy = "your work is kept; the terminal has the details to report"
        return problem(request, [OUR_FAULT(message, help=remedy)], 500)


def _is_from_a_script(request: Request) -> bool:
    return request.headers.get("Accept") == "application/json"
