"""Planetary Assault: the force sheet, two-sided counters and the battle board."""

from collections.abc import Sequence
from functools import partial

from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.sheets.counters import Face, back_symbol, counter_pages, facing, symbol
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.page_parts import Tile, sheet
from mechforge.sheets.plans import Part, Plan
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, MINUS, Style, dotted, signed, tallied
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
_SUPPLY_MARKERS = 5
_BLANK_ROWS = 20


def plan_roster(roster: Roster, job: Job) -> Plan:
    force = scales.counters(roster, job.ruleset, job.options.by, job.options.large_scale)
    if not force.pieces:
        return Plan([], force.diagnostics)
    parts: list[Part] = [
        partial(force_sheet, force.pieces, force.notes, job),
        partial(two_sided_counters, force.pieces, job),
    ]
    if job.options.reference:
        parts.append(partial(battle_board, job))
    return Plan(parts, force.diagnostics)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(force_sheet, (), (), job), partial(battle_board, job)])


def force_sheet(counters: Sequence[Counter], notes: Sequence[str], job: Job) -> list[Page]:
    """The list of a force's counters with their ratings, or a blank list if there are none."""
    tiles = [
        Tile("Units", len(counters) or ""),
        Tile("Points", f"{sum(counter.points for counter in counters):,}" if counters else ""),
    ]
    title = job.force or "Planetary Assault"
    used = {counter.tech for counter in counters}
    key = [*_KEY, *(f"{code} {words} technology" for code, words in _TECH_CODES.items() if code in used)]
    flow = Flow(
        pages_of(job, "planetary-assault", title, "", "Planetary Assault force sheet", tiles, key=key)
    )
    flow.page.bookmarks.append(("Force sheet",))
    grid = Grid(flow, _COLUMNS, 9, 7)
    for counter in counters:
        quality = f"{counter.quality.capitalize()} {signed(counter.skill_modifier)}"
        ratings = (counter.mp, _attack(counter), counter.defense, counter.toughness)
        cells = grid.row(
            (
                counter.id,
                counter.name,
                counter.unit_type,
                "" if job.options.pilots == "blank" and counter.units else quality,
                *(ratings if counter.toughness else (counter.mp, DASH, DASH, DASH)),
                counter.transport or DASH,
                counter.points,
            )
        )
        _status_boxes(flow.page, cells)
        flow.page.subjects.append(counter)
    if not counters:
        _blank_rows(grid)
    flow.on_break = None
    if any(counter.ranged for counter in counters):
        flow.skip(1)
        flow.paragraph("* Attacks units that are not adjacent.", FAINT)
    _members(flow, [counter for counter in counters if counter.units])
    own = [f"{counter.id}: {note}" for counter in counters for note in counter.notes if note not in notes]
    flow.notes("House values and notes", [*notes, *own])
    if job.options.reference:
        _reference(flow)
    flow.fill_with_lines("Campaign log")
    return flow.pages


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


def _attack(counter: Counter) -> str:
    """The Attack Rating, with a star if the unit can attack at a distance."""
    return f"{counter.attack}*" if counter.ranged else str(counter.attack)


def _status_boxes(page: Page, cells: Sequence[Box]) -> None:
    """The boxes to tick when a unit is damaged and when it is lost."""
    page.pips += [Pip(*cell.center, 3.6, "status", square=True) for cell in cells[-2:]]


def _members(flow: Flow, counters: Sequence[Counter]) -> None:
    """The order of battle: which units make up each counter."""
    if not counters:
        return
    flow.section("Order of battle", keep=14)
    grid = Grid(
        flow, (Column("ID", 12, bold=True), Column("Formation", 42, "left"), Column("Members", 0, "left"))
    )
    for counter in counters:
        for at, unit in enumerate(counter.units):
            grid.row(("" if at else counter.id, unit.name, tallied(member.name for member in unit.elements)))


def two_sided_counters(counters: Sequence[Counter], job: Job) -> list[Page]:
    """Pages of the force's counters, and a few markers for units that are out of supply."""
    pieces = [(_front(counter), _back(counter)) for counter in counters]
    pieces += [(_unsupplied, _unsupplied)] * _SUPPLY_MARKERS
    return counter_pages(pieces, "Planetary Assault", job)


def _unsupplied(page: Page, box: Box) -> None:
    """The face of an out-of-supply marker."""
    caption, room = box.inset(1.3, 1.1).cut_bottom(6)
    crate = room.centered(10, 10)
    page.rect(crate, "plate", 1.5)
    page.line("heavy", (crate.x - 1.5, crate.y - 1.5), (crate.right + 1.5, crate.bottom + 1.5))
    page.text(caption, "OUT OF SUPPLY", LABEL, "center")


def _front(counter: Counter) -> Face:
    """The front of a counter, which has its ratings."""

    def draw(page: Page, box: Box) -> None:
        ratings, room = facing(page, box, counter.code).cut_bottom(7.2, 0.2)
        sign, words = room.cut_left(10.5, 0.5)
        symbol(page, sign.inset(0, 0.4), counter.code)
        code, rest = words.cut_top(6)
        page.text(code, counter.id, Style(13, "black"), "right")
        quality = counter.quality.capitalize() if counter.toughness else ""
        for text, line in zip(
            (quality, dotted(counter.tech, counter.transport and f"holds {counter.transport}")),
            rest.rows(2),
            strict=True,
        ):
            page.text(line, text, Style(6.5), "right")
        values = (counter.mp, _attack(counter), counter.defense, counter.toughness)
        page.line("rule", (ratings.x, ratings.y), (ratings.right, ratings.y))
        for label, value, cell in zip(("MP", "Att", "Def", "Tgh"), values, ratings.columns(4), strict=True):
            caption, figure = cell.inset(0, 0.3).cut_top(2.5)
            page.text(caption, label, FAINT, "center")
            page.text(
                figure, value if counter.toughness or label == "MP" else DASH, Style(11, "black"), "center"
            )

    return draw


def _back(counter: Counter) -> Face:
    """The back of a counter, which must not give its unit away.

    A counter lies face down when it is unscouted on the map, and when it is damaged in battle.
    """

    def draw(page: Page, box: Box) -> None:
        page.rect(box, "wash")
        caption, room = facing(page, box, counter.code).cut_bottom(6)
        back_symbol(page, room.inset(0, 1.4), counter.code)
        page.text(caption, "UNSCOUTED OR DAMAGED", LABEL, "center")

    return draw


def battle_board(job: Job) -> list[Page]:
    """The battle board: five boxes by five, of which the middle nine are the hex's own terrain."""
    page, room = sheet(job, "page", landscape=True)
    page.bookmarks.append(("Battle board",))
    top, room = room.cut_top(8, 1)
    rest = page.phrase(top, ("Battle board", Style(18, "black")), ("Planetary Assault", Style(14)), gap=2)
    page.text(
        rest,
        "The shaded boxes have the hex's own terrain, and the others its outlying terrain.",
        Style(8),
        "right",
    )
    for row, strip in enumerate(room.rows(5)):
        for column, cell in enumerate(strip.columns(5)):
            if 1 <= row <= 3 and 1 <= column <= 3:
                page.rect(cell, "wash")
            page.rect(cell, "rule")
            main = column == 2 and row in (1, 3)
            label = "Main box" if main else {0: "Reserve", 1: "Front line", 2: ""}[min(row, 4 - row)]
            line = cell.inset(2, 1.5).cut_bottom(4)[0] if row > 2 else cell.inset(2, 1.5).cut_top(4)[0]
            page.text(line, label.upper(), Style(9, "black" if main else "bold", "muted", 0.06), "center")
            if main:
                page.rect(cell.inset(1.2, 1.2), "heavy", 3)
        if row in (1, 2):
            page.underline(strip, "heavy")
    page.rect(room.inset(0.1, 0.1), "heavy")
    return [page]
