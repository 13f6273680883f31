"""The blocks that `record.xml` can place on a 'Mech's record sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.library.editions import MODERN
from mechforge.sheets import page_parts, pips
from mechforge.sheets.flow import Density, Flow, ruled_lines
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock
from mechforge.sheets.options import Job
from mechforge.sheets.outlines import REAR_FIGURE, Figure, armor_figure, structure_figure
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, entry, heading
from mechforge.sheets.record import heat, lists, reference, slots
from mechforge.sheets.record.crew import draw_crew
from mechforge.sheets.record.data import RecordData
from mechforge.sheets.record.diagrams import Layer, draw_diagram
from mechforge.sheets.record.readout import Readout

MOST_EXTRA_PIPS = 1000
"""More than this many get a line to write on instead."""
_EXTRA_PIP = 2.2
_BELOW_BLANK_WEAPONS = 88
"""The millimetres that a blank sheet's weapon list leaves for the ammunition and tables below it."""


class ExtraPips(NamedTuple):
    """Pips for which their own block has no room. `lost` of them are crossed off."""

    title: str
    tag: str
    total: int
    lost: int


@dataclass(frozen=True, slots=True)
class RecordSubject:
    """What a record sheet's blocks draw from. The diagrams add to `extra_pips`, by tag, as they are drawn."""

    readout: Readout
    job: Job
    extra_pips: dict[str, ExtraPips] = field(default_factory=dict)


def _title(page: Page, box: Box, subject: RecordSubject) -> None:
    page_parts.unit_title(page, box, subject.readout.chassis, subject.readout.model, largest=22)


def _badges(page: Page, box: Box, subject: RecordSubject) -> None:
    page_parts.draw_badges(page, box, subject.readout.badges)


def _badges_width(subject: RecordSubject) -> float:
    return page_parts.badges_width(subject.readout.badges)


def _movement(page: Page, box: Box, subject: RecordSubject) -> None:
    page_parts.draw_tiles(page, box, subject.readout.movement_tiles)


def _movement_width(subject: RecordSubject) -> float:
    return page_parts.tiles_width(subject.readout.movement_tiles)


def _battle_value(page: Page, box: Box, subject: RecordSubject) -> None:
    page_parts.draw_tiles(page, box, subject.readout.value_tiles)


def _battle_value_width(subject: RecordSubject) -> float:
    return page_parts.tiles_width(subject.readout.value_tiles)


def _armor(page: Page, box: Box, subject: RecordSubject) -> str | None:
    readout = subject.readout
    top, room = box.cut_top(HEADING_HEIGHT, 0.2)
    heading(page, top, "Armor", readout.armor_type)
    figure = armor_figure(readout.body, readout.hands)
    return _diagram(page, room, figure, readout.armor, subject, largest_pip=2.6)


def _structure(page: Page, box: Box, subject: RecordSubject) -> str | None:
    readout = subject.readout
    top, room = box.cut_top(HEADING_HEIGHT)
    heading(page, top, "Structure", readout.structure_type)
    return _diagram(page, room, structure_figure(readout.body), readout.structure, subject, largest_pip=2.2)


def _rear_armor(page: Page, box: Box, subject: RecordSubject) -> str | None:
    top, room = box.cut_top(HEADING_HEIGHT)
    heading(page, top, "Rear armor")
    return _diagram(page, room.inset(0, 1), REAR_FIGURE, subject.readout.rear, subject, largest_pip=2.2)


def _diagram(
    page: Page, box: Box, figure: Figure, layer: Layer, subject: RecordSubject, largest_pip: float
) -> str | None:
    crowded = draw_diagram(page, box, figure, layer, largest_pip)
    layer_name = "rear armor" if layer.name == "rear" else layer.name
    for location in crowded:
        tag = layer.tag(location)
        title = f"* {location.label.capitalize()} {layer_name}"
        subject.extra_pips[tag] = ExtraPips(title, tag, layer.points[location], layer.lost.get(location, 0))
    return _no_room_for(listed(location.label for location in crowded), subject) if crowded else None


def _no_room_for(what: str, subject: RecordSubject) -> str:
    owner = f"{subject.readout.chassis} {subject.readout.model}".strip() or "a blank sheet"
    return f"has no room for the pips of the {what} of {owner}, so only the block `extra-pips` shows them"


def _critical_slots(page: Page, box: Box, subject: RecordSubject) -> None:
    readout = subject.readout
    slots.draw_slots(page, box, readout.body, readout.slots, readout.systems, subject.job.ruleset)


def _heat(page: Page, box: Box, subject: RecordSubject) -> str | None:
    sinks = subject.readout.sinks
    if heat.draw_heat(page, box, sinks, subject.job.ruleset):
        return None
    subject.extra_pips["heat sink"] = ExtraPips("Heat sinks", "heat sink", sinks.total, sinks.lost)
    return _no_room_for("heat sinks", subject)


def _crew(flow: Flow, subject: RecordSubject, density: Density) -> None:
    draw_crew(flow, subject.readout, subject.job)


def _weapons(flow: Flow, subject: RecordSubject, density: Density) -> None:
    readout = subject.readout
    empty_rows = 0
    if readout.blank:
        empty_rows = max(6, int((flow.room.h - _BELOW_BLANK_WEAPONS) // lists.EMPTY_ROW_HEIGHT))
    lists.draw_weapons(flow, readout.lines, readout.physical, density, subject.job.ruleset, empty_rows)


def _notes(flow: Flow, subject: RecordSubject, density: Density) -> None:
    for note in subject.readout.notes:
        flow.skip(0.6)
        flow.paragraph(note)


def _ammunition(flow: Flow, subject: RecordSubject, density: Density) -> None:
    if subject.readout.blank:
        lists.draw_empty_tallies(flow, rows=4)
    lists.draw_tallies(flow, "Ammunition", subject.readout.bins, density, subject.job.ruleset)


def _shields(flow: Flow, subject: RecordSubject, density: Density) -> None:
    title = "Shields and modular armor"
    lists.draw_tallies(flow, title, subject.readout.shields, density, subject.job.ruleset)


def _extra_pips(flow: Flow, subject: RecordSubject, density: Density) -> None:
    draw_extra_pips(flow, subject.extra_pips.values())


def draw_extra_pips(flow: Flow, extras: Iterable[ExtraPips]) -> None:
    """Each set of pips under a heading of its own."""
    for title, tag, total, lost in extras:
        flow.section(title, f"{total:,}", keep=3)
        if total > MOST_EXTRA_PIPS:
            line = flow.take(8)
            entry(flow.page, line, "Left")
            continue
        per_line = 5 * pips.fives_across(flow.room.w, _EXTRA_PIP)
        for drawn in range(0, total, per_line):
            line = flow.take(2.7)
            count = min(per_line, total - drawn)
            crossed_off = max(0, drawn + count - (total - lost))
            pips.pip_line(flow.page, line, count, tag, _EXTRA_PIP, spent=crossed_off)


def _hit_location(flow: Flow, subject: RecordSubject, density: Density) -> None:
    reference.draw_dice_tables(flow, subject.readout.body, subject.readout.racks, subject.job.ruleset)


# The last four blocks only fill spare room, and a sheet that has run on to a second page has none.


def _to_hit_modifiers(flow: Flow, subject: RecordSubject, density: Density) -> None:
    if len(flow.pages) == 1:
        reference.draw_attack_modifiers(flow, book_of_1985=subject.job.edition != MODERN)


def _punch_and_kick(flow: Flow, subject: RecordSubject, density: Density) -> None:
    if len(flow.pages) == 1:
        reference.draw_physical_table(flow, subject.readout.body, subject.job.ruleset)


def _turn_log(flow: Flow, subject: RecordSubject, density: Density) -> None:
    if len(flow.pages) == 1:
        reference.draw_turn_log(flow)


RECORD_LAYOUT: LayoutKind[RecordSubject] = LayoutKind(
    file="record.xml",
    variable="record",
    data_type=RecordData,
    blocks={
        "title": Block(_title, least_width=15, least_height=3),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "movement": Block(_movement, least_height=11, fitted_width=_movement_width),
        "battle-value": Block(_battle_value, least_height=11, fitted_width=_battle_value_width),
        "armor": Block(_armor, least_width=88, least_height=84),
        "structure": Block(_structure, least_width=56, least_height=52),
        "rear-armor": Block(_rear_armor, least_width=31, least_height=45),
        "critical-slots": Block(_critical_slots, least_width=183, least_height=slots.HEIGHT),
        "heat": Block(_heat, least_width=160, least_height=heat.HEIGHT),
        "crew": ListBlock(_crew, least_width=85),
        "weapons": ListBlock(_weapons, least_width=85),
        "notes": ListBlock(_notes, least_width=30),
        "ammunition": ListBlock(_ammunition, least_width=85),
        "shields": ListBlock(_shields, least_width=85),
        "extra-pips": ListBlock(_extra_pips, least_width=60),
        "hit-location": ListBlock(_hit_location, least_width=88),
        "to-hit-modifiers": ListBlock(_to_hit_modifiers, least_width=88),
        "punch-and-kick": ListBlock(_punch_and_kick, least_width=88),
        "turn-log": ListBlock(_turn_log, least_width=88),
        "ruled-lines": ListBlock(ruled_lines, least_width=20),
    },
)
