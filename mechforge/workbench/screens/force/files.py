"""The routes that make and add to a player's roster files. Other screens call them too."""

from fastapi import APIRouter
from pydantic import BaseModel

from mechforge.app.force_editor.files import add_to_force, copy_force, new_force, paste_force
from mechforge.core.diagnostic import Diagnostic
from mechforge.workbench.bench import Bench, TheBench
from mechforge.workbench.pages import Answer, address, findings_html

router = APIRouter()


class Making(BaseModel):
    """`input` is a force to copy or a unit to add. With no `force`, it starts one with the `name`."""

    input: str = ""
    force: str = ""
    name: str = ""


class Pasted(BaseModel):
    """A force's text in any form. Without a `name`, it keeps its own."""

    text: str
    name: str = ""


@router.post("/new")
def new(bench: TheBench, making: Making) -> Answer:
    with bench.working() as workspace:
        path = new_force(workspace, bench.folder, making.name)
    return {"address": address("/force", file=path)}


@router.post("/copy")
def copy(bench: TheBench, making: Making) -> Answer:
    with bench.working() as workspace:
        path, not_kept = copy_force(workspace, bench.folder, bench.input_of(making.input))
    return _saved(bench, path, not_kept)


@router.post("/paste")
def paste(bench: TheBench, pasted: Pasted) -> Answer:
    with bench.working() as workspace:
        path, not_kept = paste_force(workspace, bench.folder, pasted.text, pasted.name)
    return _saved(bench, path, not_kept)


def _saved(bench: Bench, path: str, not_kept: list[Diagnostic]) -> Answer:
    answer: Answer = {"address": address("/force", file=path)}
    if not_kept:
        answer["findings"] = findings_html(bench, not_kept)
    return answer


@router.post("/add")
def add(bench: TheBench, making: Making) -> Answer:
    with bench.working() as workspace:
        unit = bench.input_of(making.input)
        if making.force:
            path = making.force
            said = add_to_force(workspace, bench.folder, path, unit)
        else:
            path = new_force(workspace, bench.folder, making.name, unit)
            said = f"Added it to a new force, {path}."
    return {"address": address("/force", file=path), "said": said}
