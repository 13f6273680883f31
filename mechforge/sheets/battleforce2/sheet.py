"""BattleForce 2's record sheet: a block for each unit of a battalion, and then tables and notes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from mechforge.core.location import Body
from mechforge.core.rounding import figure
from mechforge.forces import scales
from mechforge.forces.damage import damage_notes, damaged_points
from mechforge.forces.elements import elements_in
from mechforge.forces.scaled import Part as Piece
from mechforge.playtest.reference import runs
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.battleforce2.blocks import draw_blank_unit, draw_unit, marked_name, tag_of
from mechforge.sheets.battleforce2.counters import commands_of, force_counters
from mechforge.sheets.battleforce2.house_notes import gather_house_values
from mechforge.sheets.counters.owners import side_words
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.glossary import element_specials
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile
from mechforge.sheets.parents import shared_path
from mechforge.sheets.plans import Part, Plan, tags_of, titles_of
from mechforge.sheets.text_metrics import LABEL, MINUS, Style, dotted, one_line, width_of
from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.element import Element
from mechforge.units.force import Roster, Unit

_BETWEEN_UNITS = 1.5
_BLANK_UNITS = 10
_ANY_HEIGHT = 1000
_ENLARGED = 1.3
"""A force that fits one column at this scale is drawn at it."""
_ENLARGED_WIDTH = 116
_COLUMN_HEIGHT = 218
"""What that column holds on either paper with the widest margins, in millimetres."""
_KEY = (
    "MP movement points",
    "J can jump",
    "PB, M, L damage at point-blank, medium and long range, with the to-hit modifier",
    "Wt light, medium, heavy or assault",
    "Skill to-hit modifier",
    "OV overheat value",
    "1, 2, 3, S heat, up to shutdown",
    "Cmd the units that it commands",
    f"Critical hits: A arm or T turret +1 to hit, L leg or M motive {MINUS}1 MP, W weapon {MINUS}1 damage, "
    "E engine +1 heat, and a third destroys",
)
_MOTIVE_TYPES = {"t": "tracked", "w": "wheeled", "h": "hover", "v": "VTOL", "n": "naval", "s": "submarine"}
"""By the letter after a vehicle's movement points."""
_CRITICAL_HITS = {
    "none": ("None", ""),
    "arm": ("A arm, T turret", "+1 to hit"),
    "leg": ("L leg, M motive", f"{MINUS}1 MP"),
    "weapon": ("W weapon", f"{MINUS}1 damage"),
    "engine": ("E engine", "+1 heat; third destroys"),
    "head": ("Head or crew", "destroyed"),
}
"""The name and effect of each result in the table `battleforce2_critical_hits`."""


def plan_roster(roster: Roster, job: Job) -> Plan:
    """A record sheet for each battalion, and then the counters of them all."""
    force = scales.battleforce_units(roster, job.ruleset)
    playing = tags_of(roster, job)
    pieces = [piece for piece in force.parts if not job.side or piece.units[0] in playing]
    battalions = [list(own) for _, own in groupby(pieces, lambda piece: piece.piece.battalion)]
    titles = titles_of(roster)
    parts: list[Part] = []
    for own in battalions:
        units = [_with_titles(piece, titles) for piece in own]
        if len(battalions) == 1:
            title = job.force
            notes = list(force.notes)
        else:
            title = (job.force, *shared_path(unit.path for unit in units))[-1] or job.force
            own_notes = _notes_of(units)
            notes = [note for note in force.notes if note in own_notes]
        notes += damage_notes(unit for piece in own for unit in piece.units)
        parts.append(partial(battalion_sheet, title, units, _tiles(own, job), notes, job))
    if parts:
        parts.append(
            partial(force_counters, [piece.piece for piece in pieces], commands_of(roster, job), job)
        )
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


def _tiles(pieces: Sequence[Piece[BattleForceUnit]], job: Job) -> list[Tile]:
    """A battalion's totals, and what it is still worth if it has saved damage."""
    elements = [each for piece in pieces for each in elements_in(piece)]
    label = "Points" if job.options.pilots == "named" else "Base points"
    points = sum(member.points for member, _ in elements)
    tiles = [Tile("Units", len(pieces)), Tile("Elements", len(elements)), Tile(label, figure(points))]
    if any(member.marks for member, _ in elements):
        left = sum(damaged_points(member.points, units) for member, units in elements)
        tiles.append(Tile("Damaged", figure(left)))
    return tiles


def battalion_sheet(
    title: str, units: Sequence[BattleForceUnit], tiles: Sequence[Tile], notes: Sequence[str], job: Job
) -> list[Page]:
    members = [member for unit in units for member in unit.elements]
    facts = dotted(
        "BattleForce 2 record sheet", "* marks a command unit", "circles are armor, squares structure"
    )
    enlarged = _fits_enlarged(units, job)
    scale = _ENLARGED if enlarged else 1
    columns = (0, 62) if enlarged else (0, 0)
    key = _key([member.element for member in members], job.ruleset)
    flow = Flow(pages_of(job, "battleforce2", title, side_words(job), facts, tiles, columns=columns, key=key))
    for unit in units:
        _place_unit(flow, unit, scale, job)
    if len(flow.pages) == 1 and flow.room.x < flow.page.width / 3:
        flow.fill_with_lines("Battle notes")
        flow.next_frame()
    ignored = dict.fromkeys(item for member in members for item in member.element.ignored)
    remarks = [
        f"{tag_of(unit.id, job)}: {note}" for unit in units for note in unit.notes if note not in notes
    ]
    remarks += gather_house_values(notes)
    if ignored:
        remarks.append(f"No rule at this scale: {', '.join(ignored)}")
    if job.options.reference:
        _reference(flow, units, job, keep=8 + 3.5 * len(remarks) * 2)
    flow.notes("House values and notes", remarks)
    return flow.pages


def _drawn_apart(block: Page, unit: BattleForceUnit, job: Job) -> float:
    """Draws a unit on a piece of its own, so that it is never split between columns. Gives its height."""
    inside = Flow(iter([(block, Box(0, 0, block.width, block.height))]))
    draw_unit(inside, unit, job)
    return inside.room.y


def _fits_enlarged(units: Sequence[BattleForceUnit], job: Job) -> bool:
    height = 0.0
    for unit in units:
        trial = Page(_ENLARGED_WIDTH / _ENLARGED, _ANY_HEIGHT)
        height += _drawn_apart(trial, unit, job) * _ENLARGED + _gap(_ENLARGED)
        if height > _COLUMN_HEIGHT:
            return False
    return True


def _gap(scale: float) -> float:
    """The space between units, which is generous on an enlarged sheet."""
    return _BETWEEN_UNITS * scale**3


def _place_unit(flow: Flow, unit: BattleForceUnit, scale: float, job: Job) -> None:
    block = flow.page.inlay(flow.room.w / scale, _ANY_HEIGHT)
    height = _drawn_apart(block, unit, job)
    flow.skip(_gap(scale))
    place = flow.take(height * scale)
    flow.page.place(block, place.x, place.y, scale)
    flow.page.subjects.append(unit)
    flow.page.bookmarks.append((*unit.path, f"{tag_of(unit.id, job)} {unit.name}"))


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
    # A kit must have the chain of command, even if that takes another page.
    if len(units) > 1 and (job.in_a_kit or flow.room.h - keep >= 8 + 4.4 * len(units)):
        _chain_of_command(flow, units, job)
    table = job.ruleset.table("battleforce2_critical_hits")
    critical_hits = runs({roll: table[roll].choice("effect", *_CRITICAL_HITS) for roll in range(2, 13)})
    if flow.room.h - keep >= 12.8 + 4.2 * len(critical_hits):
        flow.section("Critical hits")
        columns = (Column("2D6", 8, bold=True), Column("Hit", 21, "left"), Column("Effect", 0, "left"))
        grid = Grid(flow, columns, 7.5, 4.2)
        for rolls, effect in critical_hits:
            grid.row((rolls, *_CRITICAL_HITS[effect]))
    specials = (special for unit in units for member in unit.elements for special in member.element.specials)
    explained = [
        f"{row['name']} ({row['code']}): {row['meaning']}" for row in element_specials(specials, job.ruleset)
    ]
    if flow.room.h - keep >= 8 + 9 * len(explained):
        flow.notes("Special abilities", explained)


def _chain_of_command(flow: Flow, units: Sequence[BattleForceUnit], job: Job) -> None:
    """The units as a tree, each under the one that commands it."""
    by_id = {unit.id: unit for unit in units}
    flow.section("Chain of command", keep=4.4 * len(units))

    def branch(unit: BattleForceUnit, depth: int, stem: float) -> None:
        box = flow.take(4.4).cut_left(0.6 + 6 * depth)[1]
        rest = flow.page.phrase(box, (tag_of(unit.id, job), Style(8, "black")), (marked_name(unit), Style(8)))
        parent = one_line(unit.path[-1]) if unit.commands and unit.path else ""
        if width_of(parent, LABEL) <= rest.w:
            flow.page.text(rest, parent, LABEL)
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
    for _ in range(_BLANK_UNITS):
        flow.skip(_BETWEEN_UNITS)
        draw_blank_unit(flow)
    return flow.pages
