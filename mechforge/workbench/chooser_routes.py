"""The list that a chooser shows. `templates/workbench/shared/chooser.html` says how to use one."""

from typing import Annotated

from fastapi import APIRouter, Query

from mechforge.app.choosing import Sort, offer
from mechforge.workbench.bench import TheBench
from mechforge.workbench.pages import Answer, fragment

router = APIRouter()


@router.get("/chooser")
def choices(
    bench: TheBench,
    sort: Annotated[list[Sort], Query()],
    kind: Annotated[tuple[str, ...], Query()] = (),
    typed: str = "",
) -> Answer:
    with bench.working() as workspace:
        offered = offer(bench.browser, workspace, typed, sort, kind)
    return {"html": fragment(bench, "shared/choices.html", offered=offered, typed=typed, sorts=sort)}
