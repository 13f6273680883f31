"""A page of platoons: its masthead, a strip for each platoon, and the tables that they share."""

from collections.abc import Sequence

from mechforge.core.text import counted
from mechforge.kinds.infantry.design import Platoon
from mechforge.sheets import strips
from mechforge.sheets.flow import Flow
from mechforge.sheets.kinds.infantry import tables
from mechforge.sheets.kinds.infantry.blocks import INFANTRY_LAYOUT, PlatoonSubject
from mechforge.sheets.kinds.infantry.data import platoon_data
from mechforge.sheets.kinds.infantry.lists import gun_lines, tallies_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import MASTHEAD_HEIGHT, Tile, draw_key, sheet
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.text_metrics import BODY, wrap

_ABOVE_THE_LISTS = 35.8
"""What the bundled layout gives to a platoon's heading, its troopers and its ranges."""
_LEAST_LISTS = 9.5
_BETWEEN_STRIPS = 1.5
_MOST_SPARE = 6.0
"""What a strip may take of the room that is left over."""
_KEY_HEIGHT = 5.5


def share_pages(entries: Sequence[UnitInForce], job: Job) -> list[Sequence[UnitInForce]]:
    """As many platoons to a page as fit, usually four."""
    _, room = sheet(job, "page")
    full = room.h - MASTHEAD_HEIGHT - 2 - _KEY_HEIGHT - _tables_height(job)
    heights = {entry.unit: _height(_subject(entry, job), room) + _BETWEEN_STRIPS for entry in entries}
    return strips.fill_pages(entries, lambda together: sum(heights[each.unit] for each in together) <= full)


def draw(entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    """One page, and more only if a platoon's lists do not fit its strip at their tightest."""
    subjects = [_subject(entry, job) for entry in entries]
    platoons = [subject.platoon for subject in subjects]
    troopers = Tile("Troopers", sum(platoon.troopers for platoon in platoons))
    holds = f"{counted(len(entries), 'platoon')} of conventional infantry"
    page, room = strips.begin_page(entries, job, holds, troopers)
    page.data = [subject.data for subject in subjects]
    room = draw_key(page, room, _key(platoons, job))

    heights = [_height(subject, room) for subject in subjects]
    spare = (room.h - _tables_height(job) - sum(heights)) / len(subjects) - _BETWEEN_STRIPS
    pages = [page]
    for subject, height in zip(subjects, heights, strict=True):
        strip, room = room.cut_top(height + min(spare, _MOST_SPARE), _BETWEEN_STRIPS)
        data = subject.data
        strips.draw_strip(INFANTRY_LAYOUT, pages, strip, subject, data, (data.chassis, data.model), job)
    flow = Flow(iter([(page, room)]), tables.GAP)
    if job.options.reference:
        tables.draw_tables(flow, job.ruleset)
    flow.fill_with_lines()
    return pages


def _subject(entry: UnitInForce, job: Job) -> PlatoonSubject:
    platoon = entry.unit.design
    assert isinstance(platoon, Platoon)
    return PlatoonSubject(entry.unit, platoon, platoon_data(entry, platoon, job), job)


def _tables_height(job: Job) -> float:
    return tables.HEIGHT if job.options.reference else 0


def _height(subject: PlatoonSubject, room: Box) -> float:
    """The height that a platoon's strip needs. Its lists stand in two columns."""
    notes = len(wrap(" ".join(subject.data.notes), BODY, room.w / 2 - 2)) * (BODY.pitch + 0.1) + 0.5
    guns = gun_lines(subject.platoon, subject.job.ruleset)
    if guns:
        left = 3 * (len(subject.platoon.trooper_weapons) + 1) + notes
        right = 3.5 + 3 * len(guns) + 6 * len(tallies_of(subject.platoon, {}))
        lists = max(left, right)
    else:
        lists = notes
    return _ABOVE_THE_LISTS + min(max(_LEAST_LISTS, lists), room.h / 3)


def _key(platoons: Sequence[Platoon], job: Job) -> list[str]:
    """How to read the sheet, and what the codes in its lists of field guns mean."""
    entries = ["Cross off troopers from the left"]
    if any(platoon.attacks_mechs for platoon in platoons):
        entries.append("A leg or swarm attack adds its figure to the Anti-'Mech skill")
    if any(platoon.has("range-in-mapsheets") for platoon in platoons):
        entries.append("Artillery's range is in mapsheets")
    lines = [line for platoon in platoons for line in gun_lines(platoon, job.ruleset)]
    return entries + strips.weapon_key(lines, platoons)
