"""The blocks that `battle-armor.xml` can place in one squad's part of a record sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from mechforge.kinds.battle_armor.design import Squad
from mechforge.sheets import page_parts, strips
from mechforge.sheets.flow import Density, Flow
from mechforge.sheets.kinds.battle_armor import figure, inventory, troopers
from mechforge.sheets.kinds.battle_armor.data import SquadData
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.record.lists import draw_tally_rows
from mechforge.units.force import Unit


@dataclass(frozen=True, slots=True)
class SquadSubject:
    """What the blocks draw from."""

    unit: Unit
    squad: Squad
    data: SquadData
    job: Job

    @property
    def marked(self) -> Mapping[str, int]:
        """Its saved damage."""
        return self.unit.damage.marked if self.unit.damage else {}


def _title(page: Page, box: Box, subject: SquadSubject) -> None:
    strips.numbered_title(page, box, subject.data.number, subject.data.chassis, subject.data.model)


def _badges(page: Page, box: Box, subject: SquadSubject) -> None:
    page_parts.draw_badges(page, box, subject.data.badges)


def _badges_width(subject: SquadSubject) -> float:
    return page_parts.badges_width(subject.data.badges)


def _suit(page: Page, box: Box, subject: SquadSubject) -> None:
    figure.draw_suit(page, box, subject.squad)


def _troopers(page: Page, box: Box, subject: SquadSubject) -> None:
    troopers.draw_troopers(page, box, subject.squad, subject.data.number, subject.marked)


def _crew(flow: Flow, subject: SquadSubject, density: Density) -> None:
    if subject.job.options.pilots == "none":
        return
    data = subject.data
    leader, gunnery, anti_mech = flow.take(4.6).split([0, 17, 20], 1.5)
    page_parts.entry(flow.page, leader, "Leader", data.leader, size=8)
    page_parts.entry(flow.page, gunnery, "Gunnery", "" if data.gunnery is None else data.gunnery)
    page_parts.entry(flow.page, anti_mech, "Anti-'Mech", "" if data.anti_mech is None else data.anti_mech)


def _weapons(flow: Flow, subject: SquadSubject, density: Density) -> None:
    strips.draw_weapons(flow, inventory.weapon_lines(subject.squad), density, subject.job.ruleset)


def _ammunition(flow: Flow, subject: SquadSubject, density: Density) -> None:
    if tallies := inventory.tallies_of(subject.squad, subject.data.number, subject.marked):
        draw_tally_rows(flow, tallies, density, subject.job.ruleset)


def _notes(flow: Flow, subject: SquadSubject, density: Density) -> None:
    for note in subject.data.notes:
        flow.skip(0.4)
        flow.paragraph(note)


SQUAD_LAYOUT: LayoutKind[SquadSubject] = LayoutKind(
    file="battle-armor.xml",
    variable="squad",
    data_type=SquadData,
    blocks={
        "title": Block(_title, least_width=25, least_height=3.5),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "suit": Block(_suit, least_width=12, least_height=14),
        "troopers": Block(_troopers, least_width=troopers.WIDTH, least_height=troopers.HEIGHT),
        "crew": ListBlock(_crew, least_width=66),
        "weapons": ListBlock(_weapons, least_width=66),
        "ammunition": ListBlock(_ammunition, least_width=66),
        "notes": ListBlock(_notes, least_width=30),
    },
)
