"""A 'Mech's record sheet. `templates/sheets/record.xml` says where its blocks go."""

from collections.abc import Callable
from functools import partial

from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.forces.figures import cost_of
from mechforge.forces.totals import battle_values
from mechforge.sheets.flow import Frames, pages_of
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import sheet
from mechforge.sheets.plans import Part, Plan, formations_above, titles_of
from mechforge.sheets.record.blocks import RECORD_LAYOUT, RecordSubject
from mechforge.sheets.record.data import RecordData, blank_record_data, record_data
from mechforge.sheets.record.readout import MechInForce, Readout, blank_readout, readout_of
from mechforge.units.force import Roster


def plan_roster(roster: Roster, job: Job) -> Plan:
    return plan_each_mech(record_sheet, roster, job)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(blank_record_sheet, body, job)])


def plan_each_mech(draw: Callable[[MechInForce, Job], list[Page]], roster: Roster, job: Job) -> Plan:
    """A part for each unit that has a 'Mech design, drawn by `draw`."""
    force = scales.mechs(roster)
    values = battle_values(roster, job.ruleset)
    titles = titles_of(roster)
    paths = formations_above(roster)
    parts: list[Part] = []
    for unit in force.pieces:
        base_bv, _, bv = values.get(unit, (0, 0, 0))
        cost = cost_of(unit) if job.options.cost else 0
        entry = MechInForce(unit, titles[unit], paths[unit], base_bv=base_bv, bv=bv, cost=cost)
        parts.append(partial(_bookmarked, draw, entry, job))
    return Plan(parts, tuple(force.reasons.values()))


def _bookmarked(draw: Callable[[MechInForce, Job], list[Page]], entry: MechInForce, job: Job) -> list[Page]:
    pages = draw(entry, job)
    pages[0].bookmarks.append((*entry.path, entry.title))
    return pages


def record_sheet(entry: MechInForce, job: Job) -> list[Page]:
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
