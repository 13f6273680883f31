"""The scripts, styles and typeface, which a browser keeps so that a page opens at once."""

import mimetypes
import zlib
from functools import cache

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from font_source_sans_pro import font_directory
from starlette.responses import Response
from starlette.types import Scope

from mechforge.core.files import bundled

FOLDER = bundled("templates") / "workbench" / "static"


class _KeptFiles(StaticFiles):
    """Files that a browser may keep for a day without asking again."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "max-age=86400"
        return response


@cache
def static_address() -> str:
    """Where the scripts and styles are. It changes with them, so that no old one outlasts an upgrade."""
    contents = b"".join(path.read_bytes() for path in sorted(FOLDER.rglob("*.*")))
    return f"/static/{zlib.crc32(contents):x}"


@cache
def scripts_in(*folders: str) -> list[str]:
    """The addresses of these folders' scripts. A page names them all, so that they are fetched at once."""
    paths = (path for folder in folders for path in sorted((FOLDER / "scripts" / folder).glob("*.js")))
    return [f"{static_address()}/{path.relative_to(FOLDER).as_posix()}" for path in paths]


def serve_static_files(app: FastAPI) -> None:
    # Windows takes these from its registry, where they may be wrong, and a browser then refuses the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount(static_address(), _KeptFiles(directory=FOLDER))
    app.mount("/fonts", _KeptFiles(directory=font_directory))
