"""The record sheet: where its blocks go, and how tightly its lists are set."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial

from mechforge.core.location import CT, Body
from mechforge.forces import scales
from mechforge.forces.figures import cost_of
from mechforge.forces.totals import battle_values
from mechforge.sheets import pips
from mechforge.sheets.flow import Flow, Frames, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.outlines import REAR_FIGURE, armor_figure, structure_figure
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, entry, heading, masthead, sheet, tick_boxes
from mechforge.sheets.plans import Part, Plan, formations_above, titles_of
from mechforge.sheets.record import heat, lists, reference, slots
from mechforge.sheets.record.diagrams import draw_diagram
from mechforge.sheets.record.readout import Posting, Readout, blank_readout, readout_of
from mechforge.sheets.text_metrics import LABEL, Style
from mechforge.units.force import Roster

CONSCIOUSNESS = ("3", "5", "7", "10", "11", "Dead")
MOST_LOOSE_PIPS = 1000
Loose = tuple[str, str, int, int]
"""Pips that their diagram has no room for: a title, a tag, how many, and how many are crossed off."""


def plan_roster(roster: Roster, job: Job) -> Plan:
    return plan_each_mech(record_sheet, roster, job)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(draw_record, blank_readout(body), job)])


def plan_each_mech(draw: Callable[[Posting, Job], list[Page]], roster: Roster, job: Job) -> Plan:
    """A part for each unit that has a 'Mech design, drawn by `draw`."""
    force = scales.mechs(roster)
    values = battle_values(roster, job.ruleset)
    titles = titles_of(roster)
    paths = formations_above(roster)
    parts: list[Part] = []
    for unit in force.pieces:
        base_bv, _, bv = values.get(unit, (0, 0, 0))
        cost = cost_of(unit) if job.options.cost else 0
        posting = Posting(unit, titles[unit], paths[unit], base_bv=base_bv, bv=bv, cost=cost)
        parts.append(partial(_bookmarked, draw, posting, job))
    return Plan(parts, tuple(force.reasons.values()))


def _bookmarked(draw: Callable[[Posting, Job], list[Page]], posting: Posting, job: Job) -> list[Page]:
    pages = draw(posting, job)
    pages[0].bookmarks.append((*posting.path, posting.title))
    return pages


def record_sheet(posting: Posting, job: Job) -> list[Page]:
    pages = draw_record(readout_of(posting, job), job)
    pages[0].subjects.append(posting.unit)
    return pages


def titled_page(readout: Readout, job: Job, template: str) -> tuple[Page, Box]:
    page, room = sheet(job, template, footer=readout.footer)
    below = masthead(page, room, readout.chassis, readout.model, readout.facts, readout.tiles, readout.badges)
    if readout.blank:
        name, facts = room._replace(w=room.w - 78, h=13.3).cut_top(7.5)
        entry(page, name, "'Mech")
        for cell, label in zip(facts.split([0, 0, 24], 3), ("Tech base", "Engine", "Year"), strict=True):
            entry(page, cell, label)
    return page, below


def draw_record(readout: Readout, job: Job) -> list[Page]:
    """One page, and more only if the lists do not fit it at 7 pt."""
    page, room = titled_page(readout, job, "record")
    scale, room = room.cut_bottom(heat.HEIGHT, 1.8)
    tables, room = room.cut_bottom(slots.HEIGHT, 1.8)
    column, figures = room.cut_left(max(90, room.w - 108), 2.5)
    slots.draw_slots(page, tables, readout.body, readout.slots, readout.systems, job.ruleset)
    loose = _diagrams(page, figures, readout)
    if not heat.draw_heat(page, scale, readout.sinks, job.ruleset):
        loose.append(("Heat sinks", "heat sink", readout.sinks.total, readout.sinks.lost))

    for density in lists.DENSITIES:
        trial = copy(page)
        trial.texts, trial.shapes, trial.pips = [*page.texts], [*page.shapes], [*page.pips]
        trial.spilled = [*page.spilled]
        flow = Flow(frames(trial, column, readout, job), gap=2.5 if density[1] > 3 else 1.2)
        _column(flow, readout, loose, density, job)
        if len(flow.pages) == 1:
            break
    if job.options.reference and len(flow.pages) == 1:
        reference.draw_attack_modifiers(flow, book_of_1985=readout.book_of_1985)
        reference.draw_physical_table(flow, readout.body, job.ruleset)
        reference.draw_turn_log(flow)
    if len(flow.pages) == 1:
        flow.fill_with_lines()
    return flow.pages


def frames(page: Page, column: Box, readout: Readout, job: Job) -> Frames:
    yield page, column
    for later, frame in pages_of(
        job, "page", readout.chassis, readout.model, "Continued", columns=(0, 0), first=2
    ):
        later.spilled = page.spilled
        yield later, frame


def _diagrams(page: Page, box: Box, readout: Readout) -> list[Loose]:
    # A superheavy tripod's structure needs more of the height than its armor does.
    tall = readout.body == Body.TRIPOD and readout.structure.points[CT] > 35
    upper, lower = box.cut_top(box.h * (0.6 if tall else 0.62), 1.8)
    top, front = upper.cut_top(HEADING_HEIGHT, 0.2)
    heading(page, top, "Armor", readout.armor_type)
    inner, back = lower.cut_left(lower.w * 0.635, 1.5)
    top, inner = inner.cut_top(HEADING_HEIGHT)
    heading(page, top, "Structure", readout.structure_type)
    top, back = back.cut_top(HEADING_HEIGHT)
    heading(page, top, "Rear armor")
    loose = []
    for place, figure, layer, largest in (
        (front, armor_figure(readout.body, readout.hands), readout.armor, 2.6),
        (inner, structure_figure(readout.body), readout.structure, 2.2),
        (back.inset(0, 1), REAR_FIGURE, readout.rear, 2.2),
    ):
        for location in draw_diagram(page, place, figure, layer, largest):
            title = f"* {location.label.capitalize()} {layer.name.replace('rear', 'rear armor')}"
            loose.append((title, layer.tag(location), layer.points[location], layer.lost.get(location, 0)))
    return loose


def _column(
    flow: Flow, readout: Readout, loose: Sequence[Loose], density: tuple[float, float], job: Job
) -> None:
    draw_crew(flow, readout, job)
    empty = max(6, int((flow.room.h - 88) // 5)) if readout.blank else 0
    lists.draw_weapons(flow, readout.lines, readout.physical, density, job.ruleset, empty)
    for note in readout.notes:
        flow.skip(0.6)
        flow.paragraph(note)
    if readout.blank:
        lists.draw_empty_tallies(flow, 4)
    lists.draw_tallies(flow, "Ammunition", readout.bins, density, job.ruleset)
    lists.draw_tallies(flow, "Shields and modular armor", readout.shields, density, job.ruleset)
    draw_loose(flow, loose)
    if job.options.reference:
        reference.draw_dice_tables(flow, readout.body, readout.racks, job.ruleset)


def draw_loose(flow: Flow, loose: Sequence[Loose]) -> None:
    for title, tag, count, lost in loose:
        flow.section(title, f"{count:,}", keep=3)
        if count > MOST_LOOSE_PIPS:
            entry(flow.page, flow.take(8), "Left")
            continue
        per_line = 5 * pips.fives_across(flow.room.w, 2.2)
        for done in range(0, count, per_line):
            box, here = flow.take(2.7), min(per_line, count - done)
            pips.pip_line(flow.page, box, here, tag, 2.2, spent=max(0, done + here - (count - lost)))


def draw_crew(flow: Flow, readout: Readout, job: Job) -> None:
    """A block for each seat. With pilots left out, only the boxes for their hits remain."""
    page, pilot, alone = flow.page, readout.pilot, len(readout.crew) == 1
    manned = job.options.pilots != "none"
    flow.section(readout.crew[0] if alone else "Crew", "roll the number in the box to stay awake")
    for seat, role in enumerate(readout.crew):
        line = flow.take(6 if alone and manned else 4.6)
        if alone and manned:
            label, boxes = flow.take(4.6).cut_left(line.w - 11 * 6.3)
            page.text(label, "HITS TAKEN", LABEL)
        else:
            boxes, line = line.cut_right(33 if manned else 11 * 6.3, 1.5)
        hits = pilot.hits if pilot and not seat else 0
        tick_boxes(page, boxes.inset(0, 0.3), CONSCIOUSNESS, hits, Style(7 if alone else 6))
        if not manned:
            page.text(line, f"{'' if alone else role} hits taken".upper(), LABEL)
            continue
        name, gunnery, piloting = line.split([0, 18, 18], 2) if alone else line.split([0, 7, 7], 1)
        entry(page, name, "Name" if alone else role, pilot.name if pilot and not seat else "")
        entry(page, gunnery, "Gunnery" if alone else "G", pilot.gunnery if pilot else "", 11 if alone else 9)
        entry(
            page, piloting, "Piloting" if alone else "P", pilot.piloting if pilot else "", 11 if alone else 9
        )
