"""Saving the file that an editor holds, without ever replacing a version that the player has not seen."""

import difflib
from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel

from mechforge.app import trash
from mechforge.app.folder import NO_FILE, OpenFile
from mechforge.workbench.bench import TheBench
from mechforge.workbench.pages import Answer, fragment

router = APIRouter(prefix="/files")

MOST_LINES_COMPARED = 3000


class Saving(BaseModel):
    """`version` is the one on disk that the text is to replace.

    With `keep_replaced`, that one goes to the trash: it is somebody else's work, and not the text's origin.
    """

    path: str
    text: str
    version: str = NO_FILE
    keep_replaced: bool = False


@router.get("/version")
def version(bench: TheBench, path: str) -> Answer:
    return {"version": bench.folder.version_of(path)}


@router.post("/save")
def save(bench: TheBench, saving: Saving) -> Answer:
    """Answers with the file as `saved`, or else with the `conflict`."""
    folder = bench.folder
    with bench.working():
        if folder.version_of(saving.path) != saving.version:
            return compare(bench, saving)
        if saving.keep_replaced and saving.version != NO_FILE:
            trash.delete(folder, saving.path, keep_in_place=True)
        saved = folder.save(saving.path, saving.text)
    bench.workspace.look_again()
    return {"saved": saved._asdict()}


@router.post("/save-copy")
def save_copy(bench: TheBench, saving: Saving) -> Answer:
    with bench.working():
        bench.folder.editable_file(saving.path)
        saved = bench.folder.create(f"{Path(saving.path).stem} copy", saving.text, beside=saving.path)
    return {"saved": saved._asdict()}


@router.post("/compare")
def compare(bench: TheBench, saving: Saving) -> Answer:
    """The file as it is on disk now, and how the editor's text differs from it."""
    with bench.working():
        on_disk = OpenFile(saving.path, "", NO_FILE)
        if bench.folder.has(saving.path):
            on_disk = bench.folder.open(saving.path)
    theirs = on_disk.text.splitlines()
    mine = saving.text.splitlines()
    differences = []
    if max(len(theirs), len(mine)) <= MOST_LINES_COMPARED:
        # The first two lines name the files.
        differences = list(difflib.unified_diff(theirs, mine, n=1, lineterm=""))[2:]
    html = fragment(bench, "shared/conflict.html", on_disk=on_disk, differences=differences)
    return {"conflict": html, "on_disk": on_disk._asdict()}
