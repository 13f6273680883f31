"""The blocks that `infantry.xml` can place in one platoon's part of a record sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from mechforge.kinds.infantry.design import Platoon
from mechforge.sheets import page_parts, strips
from mechforge.sheets.flow import Density, Flow
from mechforge.sheets.kinds.infantry import lists, strength
from mechforge.sheets.kinds.infantry.data import PlatoonData
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.units.force import Unit


@dataclass(frozen=True, slots=True)
class PlatoonSubject:
    """What the blocks draw from."""

    unit: Unit
    platoon: Platoon
    data: PlatoonData
    job: Job

    @property
    def marked(self) -> Mapping[str, int]:
        """Its saved damage."""
        return self.unit.damage.marked if self.unit.damage else {}


def _title(page: Page, box: Box, subject: PlatoonSubject) -> None:
    page_parts.unit_title(page, box, subject.data.chassis, subject.data.model, largest=13)


def _badges(page: Page, box: Box, subject: PlatoonSubject) -> None:
    page_parts.draw_badges(page, box, subject.data.badges)


def _badges_width(subject: PlatoonSubject) -> float:
    return page_parts.badges_width(subject.data.badges)


def _troopers(page: Page, box: Box, subject: PlatoonSubject) -> None:
    strength.draw_troopers(page, box, subject.platoon, subject.data.troopers_left)


def _ranges(page: Page, box: Box, subject: PlatoonSubject) -> None:
    strength.draw_ranges(page, box, subject.data.range_modifiers)


def _outfit(flow: Flow, subject: PlatoonSubject, density: Density) -> None:
    lists.draw_outfit(flow, subject.platoon, density)


def _field_guns(flow: Flow, subject: PlatoonSubject, density: Density) -> None:
    ruleset = subject.job.ruleset
    tight = density._replace(pitch=min(density.pitch, 3.7))
    strips.draw_weapons(flow, lists.gun_lines(subject.platoon, ruleset), tight, ruleset, where="Crew")


def _ammunition(flow: Flow, subject: PlatoonSubject, density: Density) -> None:
    lists.draw_ammunition(flow, subject.platoon, subject.marked, density, subject.job.ruleset)


def _notes(flow: Flow, subject: PlatoonSubject, density: Density) -> None:
    flow.skip(0.4)
    flow.paragraph(" ".join(subject.data.notes))


INFANTRY_LAYOUT: LayoutKind[PlatoonSubject] = LayoutKind(
    file="infantry.xml",
    variable="platoon",
    data_type=PlatoonData,
    blocks={
        "title": Block(_title, least_width=25, least_height=3.5),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "troopers": Block(_troopers, least_width=strength.LEAST_WIDTH, least_height=strength.LEAST_HEIGHT),
        "ranges": Block(_ranges, least_width=strength.LEAST_WIDTH, least_height=strength.RANGES_HEIGHT),
        "outfit": ListBlock(_outfit, least_width=80),
        "field-guns": ListBlock(_field_guns, least_width=80),
        "ammunition": ListBlock(_ammunition, least_width=80),
        "notes": ListBlock(_notes, least_width=30),
    },
)
