"""Planetary Assault's force sheet."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.forces.damage import damage_notes
from mechforge.forces.scaled import Part as Piece
from mechforge.sheets.counters.owners import side_words
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.options import Job, PrintedSide
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.page_parts import Tile
from mechforge.sheets.parents import parents_line, parents_of, path_text
from mechforge.sheets.planetary_assault.battle_board import battle_board
from mechforge.sheets.planetary_assault.counters import Listed, force_counters, ratings_of
from mechforge.sheets.plans import Part, Plan, formations_above, tags_of
from mechforge.sheets.text_metrics import DASH, FAINT, MINUS, Style, dotted, signed, tallied
from mechforge.units.battleforce_unit import FieldedElement
from mechforge.units.counter import Counter
from mechforge.units.force import Roster

_COLUMNS = (
    Column("ID", 12, bold=True),
    Column("Unit", 0, "left", bold=True),
    Column("Type", 0, "left"),
    Column("Quality", 17),
    Column("MP", 8, bold=True),
    Column("Attack", 10, bold=True),
    Column("Defense", 11, bold=True),
    Column("Toughness", 14, bold=True),
    Column("Transport", 14),
    Column("Points", 9.5),
    Column("Damaged", 12),
    Column("Lost", 8),
)
MODIFIERS = (
    ("Attacker is Green, Veteran, Elite", f"+1, {MINUS}1, {MINUS}2", ""),
    ("Attacker's Attack Rating", "", "+ rating"),
    ("Attacker is damaged", "+2", f"{MINUS}2"),
    ("Attacker is out of supply", "+2", f"{MINUS}2"),
    ("Each other enemy beside the attacker", "+1", f"{MINUS}1"),
    ("Attack on the flank", f"{MINUS}1", "+2"),
    ("Attack on the rear", f"{MINUS}2", "+4"),
    ("Target is damaged", f"{MINUS}2", "+2"),
    ("Target is out of supply", f"{MINUS}1", "+1"),
    ("Each other friend beside the target", f"{MINUS}1", "+1"),
    ("Target is in woods (doubled for infantry)", "+2", ""),
    ("'Mechs attack in arctic, in desert", "", f"+1, {MINUS}1"),
)
TERRAIN = (
    ("Woods", "Woods", "Plains"),
    ("Mountains", "Mountains", "Woods"),
    ("Island", "Its land", "Water"),
    ("Lake", "Water", "Its land"),
    ("Any other", "The same", "The same"),
)
_KEY = ("MP movement points", "Att, Def, Tgh on a counter: Attack, Defense, Toughness")
_TECH_CODES = {
    "IS": "Inner Sphere standard",
    "IU": "Inner Sphere upgraded",
    "C1": "Clan front-line",
    "C2": "Clan second-line",
}
_REFERENCE_HEIGHT = 65
_ROW_HEIGHT = 7
_PARENTS_HEIGHT = 4.4
_BLANK_ROWS = 20


def plan_roster(roster: Roster, job: Job) -> Plan:
    force = scales.counters(roster, job.ruleset, job.options.by, job.options.large_scale)
    listed = _in_the_scenario(roster, job.side, job) if job.side else _as_converted(force.parts, roster)
    if not listed:
        return Plan([], force.diagnostics)
    notes = [note for each in listed for note in each.counter.notes] if job.side else list(force.notes)
    notes = [*dict.fromkeys(notes), *damage_notes(roster.units)]
    parts: list[Part] = [partial(force_sheet, listed, notes, job), partial(force_counters, listed, job)]
    # Two sides fight on one board, which comes with the attacker's sheets.
    if job.options.reference and (not job.side or job.side.letter == "A"):
        parts.append(partial(battle_board, job))
    return Plan(parts, force.diagnostics)


def _as_converted(pieces: Sequence[Piece[Counter]], roster: Roster) -> list[Listed]:
    above = formations_above(roster)
    return [
        Listed(each.piece, each.piece.id, parents_of(each.piece.name, (above[unit] for unit in each.units)))
        for each in pieces
    ]


def _in_the_scenario(roster: Roster, side: PrintedSide, job: Job) -> list[Listed]:
    """The very counters that are play-tested, with their tags."""
    above = formations_above(roster)
    paths: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for unit, tag in tags_of(roster, job).items():
        paths[tag].append(above[unit])
    listed = []
    for number, counter in enumerate(side.supplies.counters, 1):
        tag = f"{side.letter}{number}"
        listed.append(Listed(counter, tag, parents_of(counter.name, paths[tag])))
    return listed


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(force_sheet, (), (), job), partial(battle_board, job)])


def force_sheet(force: Sequence[Listed], notes: Sequence[str], job: Job) -> list[Page]:
    """The list of a force's counters with their ratings, or a blank list if there are none."""
    counters = [each.counter for each in force]
    tiles = [
        Tile("Units", len(counters) or ""),
        Tile("Points", f"{sum(counter.points for counter in counters):,}" if counters else ""),
    ]
    used = {counter.tech for counter in counters}
    key = [*_KEY, *(f"{code} {words} technology" for code, words in _TECH_CODES.items() if code in used)]
    if any(counter.strength < 100 for counter in counters):
        tiles.append(Tile("Damaged", f"{sum(counter.damaged_points for counter in counters):,}"))
        key.append("% the strength that saved damage has left; one marked damaged starts each battle so")
    title = job.force or "Planetary Assault"
    facts = "Planetary Assault force sheet"
    flow = Flow(pages_of(job, "planetary-assault", title, side_words(job), facts, tiles, key=key))
    flow.page.bookmarks.append((dotted("Force sheet", side_words(job)),))
    grid = Grid(flow, _COLUMNS, 9, _ROW_HEIGHT)
    _counter_rows(grid, force, job)
    if not counters:
        _blank_rows(grid)
    flow.on_break = None
    if any(counter.ranged for counter in counters):
        flow.skip(1)
        flow.paragraph("* Attacks units that are not adjacent.", FAINT)
    _members(flow, [each for each in force if each.counter.units])
    own = [f"{each.tag}: {note}" for each in force for note in each.counter.notes if note not in notes]
    flow.notes("House values and notes", [*notes, *own])
    if job.options.reference:
        _reference(flow)
    flow.fill_with_lines("Campaign log")
    return flow.pages


def _counter_rows(grid: Grid, force: Sequence[Listed], job: Job) -> None:
    """A row for each counter, under a line that names its parent formations. A new page repeats that line."""
    flow = grid.flow
    heading: tuple[str, ...] = ()
    for each in force:
        page = flow.page
        # There must be room for a heading and a row that wraps, so that no heading is left alone.
        flow.need(_PARENTS_HEIGHT + 2 * _ROW_HEIGHT)
        if each.parents != heading or (heading and flow.page is not page):
            heading = each.parents
            strip = flow.take(_PARENTS_HEIGHT)
            flow.page.rect(strip, "wash")
            line = strip.inset(0.6)
            style = Style(8, "bold")
            flow.page.text(line, parents_line(heading, style, line.w) or job.force, style)
        _counter_row(grid, each, job)


def _counter_row(grid: Grid, listed: Listed, job: Job) -> None:
    counter = listed.counter
    quality = f"{counter.quality.capitalize()} {signed(counter.skill_modifier)}"
    cells = grid.row(
        (
            listed.tag,
            counter.name if counter.strength == 100 else f"{counter.name} ({counter.strength}%)",
            counter.unit_type,
            "" if job.options.pilots == "blank" and counter.units else quality,
            *ratings_of(counter),
            counter.transport or DASH,
            counter.points,
        )
    )
    _status_boxes(grid.flow.page, cells, damaged=counter.damaged, lost=counter.destroyed)
    grid.flow.page.subjects.append(counter)


def _blank_rows(grid: Grid) -> None:
    for _ in range(_BLANK_ROWS):
        cells = grid.row([])
        _status_boxes(grid.flow.page, cells)
        for cell in cells[1:]:
            grid.flow.page.divider(cell._replace(x=cell.x - 0.4))


def _reference(flow: Flow) -> None:
    """The tables of combat modifiers and of terrain, side by side."""
    combat, terrain = flow.beside(_REFERENCE_HEIGHT, (0, 66))
    combat.section("Combat modifiers")
    grid = Grid(
        combat, (Column("Condition", 0, "left"), Column("To-hit number", 24), Column("Damage roll", 24))
    )
    for row in MODIFIERS:
        grid.row(row)
    terrain.section("An attack")
    for step in (
        "1. Roll 2D6 against the target's Defense to hit.",
        "2. Roll 2D6 against its Toughness to damage it.",
        "Twice its Toughness, or a second damage, destroys it. A 2 always fails and a 12 always succeeds.",
    ):
        terrain.skip(0.6)
        terrain.paragraph(step, Style(8))
    terrain.section("Battle board terrain")
    grid = Grid(
        terrain, (Column("Hex", 0, "left"), Column("Shaded", 0, "left"), Column("Outlying", 0, "left"))
    )
    for row in TERRAIN:
        grid.row(row)


def _status_boxes(page: Page, cells: Sequence[Box], *, damaged: bool = False, lost: bool = False) -> None:
    """The boxes to tick when a unit is damaged and when it is lost."""
    for cell, ticked in zip(cells[-2:], (damaged, lost), strict=True):
        page.pips.append(Pip(*cell.center, 3.6, "status", square=True, spent=ticked))


def _members(flow: Flow, force: Sequence[Listed]) -> None:
    """The order of battle: which units make up each counter."""
    if not force:
        return
    flow.section("Order of battle", keep=14)
    columns = (Column("ID", 12, bold=True), Column("Formation", 56, "left"), Column("Members", 0, "left"))
    grid = Grid(flow, columns)
    for each in force:
        for at, unit in enumerate(each.counter.units):
            # The nearest parent tells one company's Command Lance from another's.
            formation = path_text([*unit.path[-1:], unit.name])
            grid.row(("" if at else each.tag, formation, tallied(map(_with_state, unit.elements))))


def _with_state(member: FieldedElement) -> str:
    if member.marks.destroyed:
        return f"{member.name} (destroyed)"
    return f"{member.name} (damaged)" if member.marks else member.name
