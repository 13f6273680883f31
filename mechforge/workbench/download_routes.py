"""Downloading a design for MegaMek, from any screen."""

import base64

from fastapi import APIRouter
from pydantic import BaseModel

from mechforge.app.downloads import Download, design_download
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.pages import Answer, fragment

router = APIRouter()


class Downloading(BaseModel):
    """A design's `input`. If it is being edited, that is its file's path, and `text` is its unsaved text."""

    input: str
    text: str | None = None


@router.post("/download")
def download(bench: TheBench, asked: Downloading) -> Answer:
    with bench.working() as workspace:
        given = bench.input_of(asked.input) if asked.text is None else bench.unsaved(asked.input, asked.text)
        return as_an_answer(bench, design_download(workspace, given))


def as_an_answer(bench: Bench, made: Download) -> Answer:
    """The file in base64, with its name, and what it could not hold as HTML."""
    html = fragment(bench, "shared/downloaded.html", made=made)
    return {"name": made.name, "data": base64.b64encode(made.data).decode(), "html": html}
