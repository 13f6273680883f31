"""The 1985 book's training sheet: armor, equipment and heat sinks, with no structure, slots or heat scale."""

from dataclasses import replace
from functools import partial

from mechforge.core.location import Body, Location
from mechforge.library.editions import BOOK
from mechforge.sheets import pips
from mechforge.sheets.flow import DENSITIES, Column, Flow, Frames, Grid
from mechforge.sheets.options import Job
from mechforge.sheets.outlines import REAR_FIGURE, armor_figure
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, entry, heading, masthead, sheet
from mechforge.sheets.plans import Plan, UnitInForce
from mechforge.sheets.record import lists, reference
from mechforge.sheets.record.blocks import ExtraPips, draw_extra_pips
from mechforge.sheets.record.data import blank_record_data, record_data
from mechforge.sheets.record.diagrams import draw_diagram
from mechforge.sheets.record.readout import Readout, blank_readout, readout_of
from mechforge.sheets.record.sheet import later_frames, plan_each_mech
from mechforge.sheets.text_metrics import Style, tallied
from mechforge.units.force import Roster
from mechforge.units.mech import Mech

_REMINDERS = {
    "Heat this turn": (
        ("Walking", "1"),
        ("Running", "2"),
        ("Jumping, each hex", "1, at least 3"),
        ("Standing up", "1"),
    ),
    "Base to-hit number": (("Short range", "4"), ("Medium range", "6"), ("Long range", "8")),
}


def plan_roster(roster: Roster, job: Job) -> Plan:
    """Only the 1985 book has training rules, so these sheets are its, whatever edition was chosen."""
    return plan_each_mech(training_sheet, roster, replace(job, edition=BOOK))


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(blank_training_sheet, body, replace(job, edition=BOOK))])


def training_sheet(mech_in_force: UnitInForce, job: Job) -> list[Page]:
    readout = readout_of(mech_in_force, job)
    pages = _draw(readout, mech_in_force.unit.mech, job)
    pages[0].data = record_data(mech_in_force, readout, job)
    pages[0].subjects.append(mech_in_force.unit)
    return pages


def blank_training_sheet(body: Body, job: Job) -> list[Page]:
    readout = blank_readout(body)
    pages = _draw(readout, None, job)
    pages[0].data = blank_record_data(readout)
    return pages


def _titled_page(readout: Readout, job: Job) -> tuple[Page, Box]:
    """A page with its masthead and footer, and the room between them."""
    page, room = sheet(job, "training", footer=readout.footer)
    tiles = [*readout.movement_tiles, *readout.value_tiles]
    below = masthead(page, room, readout.chassis, readout.model, readout.facts, tiles, readout.badges)
    if readout.blank:
        beside_tiles = room._replace(w=room.w - 78, h=13.3)
        name, facts = beside_tiles.cut_top(7.5)
        entry(page, name, "'Mech")
        for cell, label in zip(facts.split([0, 0, 24], 3), ("Tech base", "Engine", "Year"), strict=True):
            entry(page, cell, label)
    return page, below


def _draw(readout: Readout, mech: Mech | None, job: Job) -> list[Page]:
    page, room = _titled_page(readout, job)
    upper, lower = room.cut_top(room.h * 0.53, 3)
    side, front = upper.cut_right(56, 4)
    back, side_column = side.cut_bottom(52, 2)
    extra_pips: list[ExtraPips] = []
    for box, title, figure, layer in (
        (front, "Armor", armor_figure(readout.body, readout.hands), readout.armor),
        (back, "Rear armor", REAR_FIGURE, readout.rear),
    ):
        top, rest = box.cut_top(HEADING_HEIGHT, 1)
        heading(page, top, title, "Training sheet" if layer is readout.armor else "")
        for place in draw_diagram(page, rest, figure, layer, 3.2 if layer is readout.armor else 2.8):
            starred = f"* {place.label} {layer.name}"
            extra_pips.append(
                ExtraPips(starred, layer.tag(place), layer.points[place], layer.lost.get(place, 0))
            )
    extra_pips += _side_column(page, side_column, readout, job)

    left, right = lower.cut_left(max(92, lower.w / 2 - 2), 4)
    flow = Flow(_frames(page, left, right, readout, job))
    density = DENSITIES[0 if len(readout.lines) + len(readout.bins) < 16 else 2]
    lists.draw_weapons(flow, readout.lines, "", density, job.ruleset, 10 if readout.blank else 0)
    if readout.blank:
        lists.draw_empty_tallies(flow, 3)
    lists.draw_tallies(flow, "Ammunition", readout.bins, density, job.ruleset)
    draw_extra_pips(flow, extra_pips)
    flow.notes("Remarks", readout.notes)
    if job.options.reference:
        reference.draw_dice_tables(flow, readout.body, {} if readout.blank else readout.racks, job.ruleset)
    if flow.room.x == left.x and flow.page is page:
        reference.draw_turn_log(flow)
        flow.next_frame()
    _equipment(flow, readout.body, mech)
    if job.options.reference:
        reference.draw_attack_modifiers(flow, book_of_1985=True, training=True)
    flow.fill_with_lines()
    return flow.pages


def _frames(page: Page, left: Box, right: Box, readout: Readout, job: Job) -> Frames:
    """The two lower columns of the first page, and then those of later pages."""
    yield page, left
    yield page, right
    for later, frame in later_frames(readout, job, first_page=2):
        later.spilled = page.spilled
        yield later, frame


def _side_column(page: Page, box: Box, readout: Readout, job: Job) -> list[ExtraPips]:
    """Draw the warrior, the heat sinks and reminders, and give any pips that did not fit."""
    flow = Flow(iter([(page, box)]), gap=1.5)
    pilot = readout.pilot
    sinks = readout.sinks
    if job.options.pilots != "none":
        flow.section("Warrior")
        entry(page, flow.take(6), "Name", pilot.name if pilot else "")
        gunnery, piloting = flow.take(6).columns(2, 3)
        entry(page, gunnery, "Gunnery", pilot.gunnery if pilot else "", 11)
        entry(page, piloting, "Piloting", pilot.piloting if pilot else "", 11)
    flow.section("Heat sinks", "" if readout.blank else str(sinks.total))
    size = 4.6 if sinks.total <= 20 else 3.2
    fits = sinks.total <= 45
    if fits:
        marks = flow.take(pips.height_of(sinks.total, box.w, size) + 1)
        pips.pip_line(page, marks, sinks.total, "heat sink", size, square=True, spent=sinks.lost)
    for title, rows in _REMINDERS.items():
        if job.options.reference and flow.room.h >= 6 + 3.4 * len(rows):
            flow.section(title)
            for what, value in rows:
                row = flow.take(3.4)
                words, figure = row.inset(0.6).columns(2)
                page.text(words, what, Style(7.5))
                page.text(figure, value, Style(7.5, "bold"), "right")
                page.underline(row)
    return [] if fits else [ExtraPips("Heat sinks", "heat sink", sinks.total, sinks.lost)]


def _equipment(flow: Flow, body: Body, mech: Mech | None) -> None:
    """Draw the table of what each location carries, which is lost with it."""
    flow.section("Equipment by location", keep=14)
    grid = Grid(
        flow, (Column("Location", 22, "left", bold=True), Column("Carries", 0, "left")), 8, 4.6 if mech else 7
    )
    for location in body.locations:
        grid.row((location.label.capitalize(), _carried(mech, location) if mech else ""))
    flow.on_break = None


def _carried(mech: Mech, location: Location) -> str:
    here = [mount for mount in mech.mounts if mount.location == location]
    sinks_in_engine = mech.frame.heat_sinks - mech.slotted_sinks if location == Location.CENTER_TORSO else 0
    names = [f"{mount.item.name} (rear)" if mount.rear else mount.item.name for mount in here]
    return tallied(names + ["Heat Sink in the engine"] * sinks_in_engine)
