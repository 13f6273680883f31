"""A 'Mech's record sheet. `templates/sheets/record.xml` says where its blocks go."""

from collections.abc import Callable
from functools import partial

from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.sheets.flow import Frames, pages_of
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import sheet
from mechforge.sheets.plans import Part, Plan, UnitInForce, units_in_force
from mechforge.sheets.record.blocks import RECORD_LAYOUT, RecordSubject
from mechforge.sheets.record.data import RecordData, blank_record_data, record_data
from mechforge.sheets.record.readout import Readout, blank_readout, readout_of
from mechforge.units.force import Roster


def plan_each_mech(draw: Callable[[UnitInForce, Job], list[Page]], roster: Roster, job: Job) -> Plan:
    """A part for each unit that has a 'Mech design, drawn by `draw`."""
    entries = [entry for entry in units_in_force(roster, job) if entry.unit.mech]
    parts: list[Part] = [partial(_bookmarked, draw, entry, job) for entry in entries]
    return Plan(parts, tuple(scales.mechs(roster).reasons.values()))


def _bookmarked(draw: Callable[[UnitInForce, Job], list[Page]], entry: UnitInForce, job: Job) -> list[Page]:
    pages = draw(entry, job)
    pages[0].bookmarks.append((*entry.path, entry.title))
    return pages


def record_sheet(entry: UnitInForce, job: Job) -> list[Page]:
    """One page, and more only if the lists do not fit it at their tightest."""
    readout = readout_of(entry, job)
    pages = _draw(readout, record_data(entry, readout, job), job)
    pages[0].subjects.append(entry.unit)
    return pages


def blank_record_sheet(body: Body, job: Job) -> list[Page]:
    readout = blank_readout(body)
    return _draw(readout, blank_record_data(readout), job)


def _draw(readout: Readout, data: RecordData, job: Job) -> list[Page]:
    page, room = sheet(job, "record", footer=readout.footer)
    page.data = data
    later_pages = draw_layout(
        RECORD_LAYOUT,
        page,
        room,
        data=data,
        subject=RecordSubject(readout, job),
        options=job.options,
        later_frames=partial(later_frames, readout, job),
    )
    return [page, *later_pages]


def later_frames(readout: Readout, job: Job, first_page: int) -> Frames:
    """The two columns of each page on to which a sheet's lists run."""
    title = readout.chassis
    return pages_of(job, "page", title, readout.model, "Continued", columns=(0, 0), first=first_page)
