"""The crew on a record sheet: names, skills, and boxes for the hits that each has taken."""

from collections.abc import Sequence

from mechforge.sheets.flow import Flow
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import entry, tick_boxes
from mechforge.sheets.record.readout import Readout
from mechforge.sheets.record.reference import FIGURES_WIDTH
from mechforge.sheets.text_metrics import LABEL, Style
from mechforge.units.force import Pilot

CONSCIOUSNESS = ("3", "5", "7", "10", "11", "Dead")
"""The 2D6 roll that a warrior needs to stay conscious after each hit."""
_NAME_HEIGHT = 6
_ROW_HEIGHT = 4.6


def draw_crew(flow: Flow, readout: Readout, job: Job) -> None:
    draw_seats(flow, readout.crew, readout.pilot, job)


def draw_seats(flow: Flow, seats: Sequence[str], pilot: Pilot | None, job: Job) -> None:
    """A row for each seat. With `--pilots none`, only the boxes for their hits remain."""
    alone = len(seats) == 1
    with_names = job.options.pilots != "none"
    flow.section(seats[0] if alone else "Crew", "roll the number in the box to stay awake")
    if alone and with_names:
        _lone_warrior(flow, pilot)
        return
    for seat, role in enumerate(seats):
        # A roster names one pilot, who takes the first seat. The skills are the whole crew's.
        seated = pilot if seat == 0 else None
        row = flow.take(_ROW_HEIGHT)
        boxes, rest = row.cut_right(33 if with_names else FIGURES_WIDTH, 1.5)
        _hit_boxes(flow.page, boxes, seated, Style(7 if alone else 6))
        if with_names:
            name, gunnery, piloting = rest.split([0, 7, 7], 1)
            entry(flow.page, name, role, seated.name if seated else "")
            entry(flow.page, gunnery, "G", pilot.gunnery if pilot else "")
            entry(flow.page, piloting, "P", pilot.piloting if pilot else "")
        else:
            flow.page.text(rest, "HITS TAKEN" if alone else f"{role.upper()} HITS TAKEN", LABEL)


def _lone_warrior(flow: Flow, pilot: Pilot | None) -> None:
    name, gunnery, piloting = flow.take(_NAME_HEIGHT).split([0, 18, 18], 2)
    entry(flow.page, name, "Name", pilot.name if pilot else "")
    entry(flow.page, gunnery, "Gunnery", pilot.gunnery if pilot else "", size=11)
    entry(flow.page, piloting, "Piloting", pilot.piloting if pilot else "", size=11)
    boxes, label = flow.take(_ROW_HEIGHT).cut_right(FIGURES_WIDTH)
    flow.page.text(label, "HITS TAKEN", LABEL)
    _hit_boxes(flow.page, boxes, pilot, Style(7))


def _hit_boxes(page: Page, box: Box, pilot: Pilot | None, style: Style) -> None:
    tick_boxes(page, box.inset(0, 0.3), CONSCIOUSNESS, ticked=pilot.hits if pilot else 0, style=style)
