"""The web application: every screen's routes, the scripts and styles, and the guard before them."""

from importlib import import_module

from fastapi import Depends, FastAPI, Request

from mechforge.workbench import chooser_routes, download_routes, file_routes, job_routes
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.guards import Guard
from mechforge.workbench.menu import SCREENS
from mechforge.workbench.pages import Answer
from mechforge.workbench.problems import answer_problems
from mechforge.workbench.static_files import serve_static_files


def make_app(bench: Bench) -> FastAPI:
    """The application that serves one workbench."""
    app = FastAPI(openapi_url=None, dependencies=[Depends(_look_again_for_a_page)])
    app.state.bench = bench
    app.add_middleware(Guard, identity=bench.identity)
    answer_problems(app, bench)
    app.get("/pulse")(_pulse)
    app.include_router(chooser_routes.router)
    app.include_router(download_routes.router)
    app.include_router(file_routes.router)
    app.include_router(job_routes.router)
    for screen in SCREENS:
        app.include_router(import_module(f"mechforge.workbench.screens.{screen.name}").router)
    serve_static_files(app)
    return app


async def _look_again_for_a_page(request: Request, bench: TheBench) -> None:
    """A page that is opened or reloaded shows the libraries' files as they are now."""
    if "text/html" in request.headers.get("Accept", ""):
        bench.workspace.look_again()


async def _pulse() -> Answer:
    """Each page asks for this every few seconds, to learn whether the server has stopped."""
    return {}
