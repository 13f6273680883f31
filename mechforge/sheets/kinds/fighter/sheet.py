"""A fighter's page, and any on to which its lists run."""

from collections.abc import Sequence
from functools import partial

from mechforge.kinds.fighter.design import Fighter
from mechforge.sheets.flow import Frames, pages_of
from mechforge.sheets.kinds.fighter.blocks import FIGHTER_LAYOUT, FighterSubject
from mechforge.sheets.kinds.fighter.data import FighterData, fighter_data
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import sheet
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.text_metrics import dotted


def share_pages(entries: Sequence[UnitInForce], _job: Job) -> list[Sequence[UnitInForce]]:
    """Each fighter has a page to itself."""
    return [[entry] for entry in entries]


def draw(entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    """One page, and more only if the lists do not fit it at their tightest."""
    (entry,) = entries
    fighter = entry.unit.design
    assert isinstance(fighter, Fighter)
    data = fighter_data(entry, fighter, job)
    page, room = sheet(job, "page", footer=dotted(job.force, *entry.path))
    page.subjects.append(entry.unit)
    page.data = data
    later_pages = draw_layout(
        FIGHTER_LAYOUT,
        page,
        room,
        data=data,
        subject=FighterSubject(entry.unit, fighter, data, job),
        options=job.options,
        later_frames=partial(_later_frames, data, job),
    )
    return [page, *later_pages]


def _later_frames(data: FighterData, job: Job, first_page: int) -> Frames:
    return pages_of(job, "page", data.chassis, data.model, "Continued", columns=(0, 0), first=first_page)
