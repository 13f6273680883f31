"""BattleForce 2: a battalion's record sheet, and its unit and command counters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from mechforge.core.location import Body
from mechforge.core.rounding import figure
from mechforge.forces import scales
from mechforge.forces.elements import elements_in
from mechforge.forces.scaled import Part as Piece
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets import pips
from mechforge.sheets.counters import Face, counter_pages, facing, symbol, unidentified
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.glossary import element_specials
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.page_parts import Tile, entry, tick_boxes
from mechforge.sheets.plans import Part, Plan, titles_of
from mechforge.sheets.text_metrics import (
    DASH,
    FAINT,
    LABEL,
    MINUS,
    SMALLEST,
    Style,
    dotted,
    signed,
    width_of,
    wrap,
)
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.element import Element
from mechforge.units.force import Roster, Unit

_HEAD_HEIGHT = 7.6
_TITLES_HEIGHT = 3.0
_ELEMENT_HEIGHT = 7.7
_NAME_HEIGHT = 3.7
_WIDTHS = (0, 7.5, 6, 6, 6, 5, 7, 25.5)
_TITLES = ("Element", "MP", "PB+0", "M+2", "L+4", "Wt", "Skill", "Armor, structure")
_PIP = 2.3
_ENLARGED = 1.3
"""A force that fits one column at this scale is drawn at it."""
_COLUMN_HEIGHT = 225
"""What a column holds on either paper, in millimetres."""
_KEY = (
    "MP movement points",
    "J can jump",
    "PB, M, L damage at point-blank, medium and long range, with the to-hit modifier",
    "Wt light, medium, heavy or assault",
    "Skill to-hit modifier",
    "OV overheat value",
    "1, 2, 3, S heat, up to shutdown",
    "Cmd the units that it commands",
)
_MOTIVE_TYPES = {"t": "tracked", "w": "wheeled", "h": "hover", "v": "VTOL", "n": "naval", "s": "submarine"}
"""By the letter after a vehicle's movement points."""
_KINDS_WITH_HEAT = ("mech", "fighter")
_WEIGHED_KINDS = ("mech", "vehicle", "fighter")
"""The kinds of element whose weight class is part of their unit's designation."""
CRITICAL_HITS = (
    (f"2{DASH}7", "None", ""),
    ("8", "Arm or turret", "+1 to hit"),
    ("9", "Leg or track", f"{MINUS}1 MP"),
    ("10", "Weapon", f"{MINUS}1 damage"),
    ("11", "Engine", "+1 heat; third destroys"),
    ("12", "Head or crew", "destroyed"),
)


def plan_roster(roster: Roster, job: Job) -> Plan:
    """A record sheet for each battalion, and then the counters of them all."""
    force = scales.battleforce_units(roster, job.ruleset)
    titles = titles_of(roster)
    named = [_with_titles(part, titles) for part in force.parts]
    battalions = [list(units) for _, units in groupby(named, lambda unit: unit.battalion)]
    parts: list[Part] = []
    for units in battalions:
        if len(battalions) == 1:
            title = job.force
            notes = list(force.notes)
        else:
            title = _shared_formation(units) or job.force
            own_notes = _notes_of(units)
            notes = [note for note in force.notes if note in own_notes]
        parts.append(partial(battalion_sheet, title, units, notes, job))
    if parts:
        commands = command_list(roster.organisation == "clan", job.ruleset)
        parts.append(partial(unit_counters, force.pieces, commands, job))
    return Plan(parts, force.diagnostics)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(blank_battalion_sheet, job)])


def _with_titles(part: Piece[BattleForceUnit], titles: Mapping[Unit, str]) -> BattleForceUnit:
    """The unit with its elements renamed, so that two of one design can be told apart."""
    named = []
    for member, units in elements_in(part):
        named.append(member if len(units) > 1 else replace(member, name=titles[units[0]]))
    return replace(part.piece, elements=tuple(named))


def _notes_of(units: Sequence[BattleForceUnit]) -> set[str]:
    """The conversion's notes on these units and on their elements."""
    notes: set[str] = set()
    for unit in units:
        notes.update(unit.notes)
        for member in unit.elements:
            notes.update(member.element.notes)
    return notes


def _shared_formation(units: Sequence[BattleForceUnit]) -> str:
    """The name of the smallest formation that holds all of the units, or nothing."""
    levels = zip(*(unit.path for unit in units), strict=False)
    shared = [names[0] for names in levels if len(set(names)) == 1]
    return shared[-1] if shared else ""


def battalion_sheet(
    title: str, units: Sequence[BattleForceUnit], notes: Sequence[str], job: Job
) -> list[Page]:
    """The record sheet of one battalion: a block for each unit, and then tables and notes."""
    members = [member for unit in units for member in unit.elements]
    points = figure(sum(unit.points for unit in units))
    label = "Points" if job.options.pilots == "named" else "Base points"
    tiles = [Tile("Units", len(units)), Tile("Elements", len(members)), Tile(label, points)]
    facts = dotted(
        "BattleForce 2 record sheet", "* marks a command unit", "circles are armor, squares structure"
    )
    enlarged = _ENLARGED * sum(_height(len(unit.elements)) + 1.5 for unit in units) <= _COLUMN_HEIGHT
    scale = _ENLARGED if enlarged else 1
    columns = (0, 62) if enlarged else (0, 0)
    key = _key([member.element for member in members], job.ruleset)
    flow = Flow(pages_of(job, "battleforce2", title, "", facts, tiles, columns=columns, key=key))
    for unit in units:
        block = flow.page.inlay(flow.room.w / scale, 1000)
        inside = Flow(iter([(block, Box(0, 0, block.width, block.height))]))
        _unit(inside, unit, job)
        flow.skip(1.5 * scale**3)
        place = flow.take(inside.room.y * scale)
        flow.page.place(block, place.x, place.y, scale)
        flow.page.subjects.append(unit)
        flow.page.bookmarks.append((*unit.path, f"{unit.id} {unit.name}"))
    if len(flow.pages) == 1 and flow.room.x < flow.page.width / 3:
        flow.fill_with_lines("Battle notes")
        flow.next_frame()
    ignored = dict.fromkeys(item for member in members for item in member.element.ignored)
    remarks = [*(f"{unit.id}: {note}" for unit in units for note in unit.notes if note not in notes), *notes]
    if ignored:
        remarks.append(f"No rule at this scale: {', '.join(ignored)}")
    if job.options.reference:
        _reference(flow, units, job, keep=8 + 3.5 * len(remarks) * 2)
    flow.notes("House values and notes", remarks)
    return flow.pages


def _key(elements: Sequence[Element], ruleset: Ruleset) -> list[str]:
    """What the column heads mean, and each motive letter and special that these elements have."""
    motives = {element.motive for element in elements}
    specials = element_specials((special for element in elements for special in element.specials), ruleset)
    return [
        *_KEY,
        *(f"{letter} {word}" for letter, word in _MOTIVE_TYPES.items() if letter in motives),
        *(f"{row['code']}: {row['name']}" for row in specials),
    ]


def _reference(flow: Flow, units: Sequence[BattleForceUnit], job: Job, keep: float) -> None:
    """As many of the reference tables as fit, leaving `keep` millimetres for the notes."""
    if len(units) > 1 and flow.room.h - keep >= 8 + 4.4 * len(units):
        _chain_of_command(flow, units)
    if flow.room.h - keep >= 38:
        flow.section("Critical hits")
        columns = (Column("2D6", 8, bold=True), Column("Hit", 20, "left"), Column("Effect", 0, "left"))
        grid = Grid(flow, columns, 7.5, 4.2)
        for row in CRITICAL_HITS:
            grid.row(row)
    specials = (special for unit in units for member in unit.elements for special in member.element.specials)
    explained = [
        f"{row['name']} ({row['code']}): {row['meaning']}" for row in element_specials(specials, job.ruleset)
    ]
    if flow.room.h - keep >= 8 + 9 * len(explained):
        flow.notes("Special abilities", explained)


def _marked_name(unit: BattleForceUnit) -> str:
    """The unit's name, with a star if it is a command unit."""
    return f"{unit.name}*" if unit.commands else unit.name


def _movement(mp: int, jumps: bool) -> str:
    return f"{mp}J" if jumps else str(mp)


def _height(elements: int) -> float:
    """The height of the block of a unit with this many elements."""
    return _HEAD_HEIGHT + _TITLES_HEIGHT + elements * _ELEMENT_HEIGHT


def _unit(flow: Flow, unit: BattleForceUnit, job: Job) -> None:
    """The block of one unit."""
    chip, top, under = _unit_head(flow)
    page = flow.page
    page.rect(chip, "solid", 1.4)
    page.text(chip.inset(0.6), unit.id, Style(11, "black", "paper"), "center")
    speed, name = top.cut_right(12, 1)
    page.text(name, _marked_name(unit), Style(9.5, "black"))
    page.phrase(speed, ("MP", LABEL), (_movement(unit.mp, unit.jump), Style(9.5, "black")), align="right")
    points = f"{figure(unit.points)} {'point' if unit.points == 1 else 'points'}"
    has_weight = any(member.element.kind in _WEIGHED_KINDS for member in unit.elements)
    links = dotted(
        f"{unit.weight_class.capitalize()}, {points}" if has_weight else points,
        unit.superior and f"under {unit.superior}",
        f"Cmd: {', '.join(unit.subordinates)}" if unit.subordinates else "",
    )
    page.text(under, links, Style(7))
    _column_titles(flow)
    for number, member in enumerate(unit.elements):
        element = member.element
        lines = sum(pips.lines_needed(n, _WIDTHS[-1], _PIP) for n in (element.armor, element.structure))
        height = _ELEMENT_HEIGHT + (min(lines, 6) - 2) * (_PIP + 0.45)
        if _name_needs_a_line(member, flow.room.w):
            flow.need(_NAME_HEIGHT + height)
            name = flow.take(_NAME_HEIGHT).inset(0.6).cut_top(0.3)[1]
            flow.page.text(name, member.name, Style(8, "bold"))
            member = replace(member, name="")
        box = flow.take(height)
        _element(flow.page, box, member, f"{unit.id}.{number}", job)


def _name_needs_a_line(member: FieldedElement, width: float) -> bool:
    """Whether a name is too long for its cell in a row of this width, even in the smallest type."""
    cell = width - sum(_WIDTHS)
    smallest = Style(SMALLEST, "bold")
    if member.element.kind in _KINDS_WITH_HEAT:
        return width_of(member.name, smallest) > cell - 0.6
    # With no heat scale it may take two lines, beside the box that marks it destroyed.
    return len(wrap(member.name, smallest, cell - 4)) > 2


def _unit_head(flow: Flow) -> tuple[Box, Box, Box]:
    """Draws what a blank block shares with a filled one. Gives the places of the ID and two lines of text."""
    box = flow.take(_HEAD_HEIGHT)
    page = flow.page
    chip, rest = box.cut_left(13, 1.5)
    lost, rest = rest.cut_right(13.5, 1)
    caption, mark = lost.inset(0, 0.4).cut_top(2.8)
    page.text(caption, "DESTROYED", LABEL._replace(tracking=0), "center")
    page.pips.append(Pip(*mark.center, 3.2, "unit destroyed", square=True))
    page.line("rule", (chip.x + 1.4, box.y), (box.right, box.y))
    return chip, *rest.inset(0, 0.2).cut_top(4.2)


def _column_titles(flow: Flow) -> None:
    box = flow.take(_TITLES_HEIGHT)
    flow.page.rect(box, "wash")
    for at, (title, cell) in enumerate(zip(_TITLES, box.split(_WIDTHS), strict=True)):
        if at in (0, len(_TITLES) - 1):
            flow.page.text(cell.inset(0.6), title, LABEL._replace(tracking=0))
        else:
            flow.page.text(cell, title, LABEL._replace(tracking=0), "center")


def _element(page: Page, box: Box, member: FieldedElement | None, tag: str, job: Job) -> None:
    """The row of one element, or a blank row. `tag` names its pips."""
    page.underline(box, "frame")
    upper, lower = box._replace(h=_ELEMENT_HEIGHT).inset(0, 0.25).cut_top(3.7)
    name, *cells, _ = upper.split(_WIDTHS)
    words, overheat, *heat, _ = lower.split(_WIDTHS)
    mark, words = words.cut_left(3.6, 0.4)
    page.pips.append(Pip(*mark.center, 2.6, "element destroyed", square=True))
    marks = box.split(_WIDTHS)[-1].inset(0, 0.7)
    if member is None:
        for cell in (name, *cells):
            page.underline(cell.inset(0.5))
        counts = (10, 10)
        tracks_heat = True
        value = ""
    else:
        element = member.element
        skill = signed(member.skill_modifier) if job.options.pilots != "blank" else ""
        damage = (points or DASH for points in (element.pointblank, element.medium, element.long))
        weight = element.weight_class[0].upper() if element.kind in _WEIGHED_KINDS else DASH
        values = (_movement(element.mp, element.jump) + element.motive, *damage, weight, skill)
        for at, (shown, cell) in enumerate(zip(values, cells, strict=True)):
            page.text(cell, shown, Style(9, "black" if 1 <= at <= 3 else "regular"), "center")
        if not skill:
            page.underline(cells[-1].inset(0.6))
        marked = dotted("" if member.legal else "ILLEGAL", ", ".join(element.specials), member.pilot)
        counts = (element.armor, element.structure)
        tracks_heat = element.kind in _KINDS_WITH_HEAT
        name = name.cut_left(0.6)[1]
        if not tracks_heat and width_of(member.name, Style(7, "bold")) > name.w:
            # The name takes both lines, and the specials take the place of the heat scale.
            name = Box(words.x, upper.y, words.w, upper.h + lower.h).inset(0, 0.15)
            words = Box(overheat.x, lower.y, marks.x - overheat.x, lower.h).inset(1.5)
        page.text(name, member.name, Style(8, "bold"))
        page.text(words, marked, Style(7))
        value = str(element.overheat or DASH)
    if tracks_heat:
        page.phrase(
            overheat, ("OV", FAINT), (value, Style(8, "bold")), align="center" if value else "left", gap=0.5
        )
        tick_boxes(page, Box(heat[0].x + 0.8, lower.y + 0.3, 16.4, 2.9), ("1", "2", "3", "S"))
    heights = [pips.height_of(count, marks.w, _PIP) for count in counts]
    rows = marks.cut_top(marks.h * heights[0] / sum(heights))
    for count, row, kind in zip(counts, rows, ("armor", "structure"), strict=True):
        if sum(heights) <= marks.h + 0.01:
            pips.pip_line(page, row, count, f"{kind} {tag}", _PIP, square=kind == "structure")
        else:
            entry(page, row, f"{kind} {count}")


def _chain_of_command(flow: Flow, units: Sequence[BattleForceUnit]) -> None:
    """The units as a tree, each under the one that commands it."""
    by_id = {unit.id: unit for unit in units}
    flow.section("Chain of command")

    def branch(unit: BattleForceUnit, depth: int, stem: float) -> None:
        box = flow.take(4.4).cut_left(0.6 + 6 * depth)[1]
        flow.page.phrase(box, (unit.id, Style(8, "black")), (_marked_name(unit), Style(8)))
        if depth:
            flow.page.line("rule", (box.x - 4, stem), (box.x - 4, box.center[1]), (box.x - 1, box.center[1]))
        for below in filter(None, map(by_id.get, unit.subordinates)):
            branch(below, depth + 1, box.bottom - 0.4)

    for unit in units:
        if unit.superior not in by_id:
            branch(unit, 0, 0)


def blank_battalion_sheet(job: Job) -> list[Page]:
    tiles = [Tile("Units"), Tile("Elements"), Tile("Points")]
    facts = "Mark command units with *, and list the units under each beside Cmd."
    flow = Flow(
        pages_of(job, "battleforce2", "BattleForce 2", "record sheet", facts, tiles, columns=(0, 0), key=_KEY)
    )
    for _ in range(10):
        flow.skip(1.5)
        flow.need(_height(4))
        chip, top, under = _unit_head(flow)
        flow.page.rect(chip, "field", 1.4)
        entry(flow.page, top, "Name")
        entry(flow.page, under._replace(h=2.8), "Cmd")
        _column_titles(flow)
        for _ in range(4):
            _element(flow.page, flow.take(_ELEMENT_HEIGHT), None, "", job)
    return flow.pages


def command_list(clan: bool, ruleset: Ruleset) -> list[tuple[int, str]]:
    """The number and name of each command counter of the book's basic list.

    Those are 1 to 10 for the Inner Sphere, and 11 to 20 for the Clans.
    """
    names = ruleset.table("command_counters")
    return [(number, names[number]["command"]) for number in (range(11, 21) if clan else range(1, 11))]


def unit_counters(
    units: Sequence[BattleForceUnit], commands: Sequence[tuple[int, str]], job: Job
) -> list[Page]:
    """Pages of unit and command counters. None shows which units command, which the rules keep secret."""
    pieces = [(_unit_face(unit), unidentified(unit.code, "unit")) for unit in units]
    pieces += [(_command_face(number, name), _command_back) for number, name in commands]
    return counter_pages(pieces, "BattleForce 2", job)


def _unit_face(unit: BattleForceUnit) -> Face:
    def draw(page: Page, box: Box) -> None:
        foot, room = facing(page, box, unit.code).cut_bottom(5)
        symbol(page, room.inset(0, 0.6), unit.code)
        code, number = foot.columns(2)
        page.text(code, unit.code, Style(13, "black"))
        page.text(number, unit.number, Style(13, "black"), "right")

    return draw


def _command_face(number: int, name: str) -> Face:
    def draw(page: Page, box: Box) -> None:
        caption, room = box.inset(1.5, 2).cut_bottom(7)
        page.text(room, number, Style(30, "black"), "center")
        page.text(caption, name, Style(8, "bold"), "center")

    return draw


def _command_back(page: Page, box: Box) -> None:
    page.rect(box, "wash")
    x, y = box.center
    for drop in (-7, -3):
        chevron = [(0, 0), (6, 3.4), (6, 5.8), (0, 2.4), (-6, 5.8), (-6, 3.4)]
        page.polygon([(x + across, y + drop + down) for across, down in chevron], "solid")
    page.text(box.inset(1.3, 1.1).cut_bottom(6)[0], "COMMAND", LABEL, "center")
