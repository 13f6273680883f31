"""The tables and boxes of a fighter's record sheet: hits, critical hits, modifiers, bombs and a log."""

from collections.abc import Mapping

from mechforge.core.rounding import divide_up
from mechforge.kinds.fighter.attacks import BRACKETS
from mechforge.kinds.fighter.design import Fighter
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Flow
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, heading, tick_boxes
from mechforge.sheets.record.heat import HeatScale
from mechforge.sheets.record.reference import PITCH, ROLLS, draw_table
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, MINUS, SMALL, Style, dotted_lines

HEAT_SCALE = HeatScale(
    "fighter_heat_scale",
    {
        "random": "Random move",
        "fire": "Weapon attacks",
        "shutdown": "Shutdown",
        "ammo": "Ammunition explosion",
        "pilot": "Pilot takes a hit",
    },
)
TURNS = 15
_FIRST_COLUMN = 20
_DIRECTIONS = {"nose": "From the nose", "side": "From a side", "aft": "From aft", "above": "Above, below"}
# What each system's boxes say, and what those figures apply to.
_EFFECTS = {
    "avionics": (("+1", "+2", "+5"), "control rolls"),
    "fire control": (("+2", "+4", "Out"), "attacks"),
    "sensors": (("+1", "+2", "+5"), "attacks"),
    "engine": ((f"{MINUS}2", f"{MINUS}4", "Out"), "Safe Thrust"),
    "landing gear": (("+5",), "landing"),
    "life support": (("+2",), "control rolls"),
}
_OTHER_CRITICALS = (
    "Weapon: one in that location is lost",
    "Control: make a control roll",
    "Pilot: one hit",
    "Heat sink or bomb: one is lost",
    "Fuel: explodes on 10+",
)


def draw_criticals(page: Page, box: Box, fighter: Fighter, marked: Mapping[str, int]) -> None:
    """Boxes for each system's hits, in two columns, and a key to the hits that have no boxes."""
    top, room = box.cut_top(HEADING_HEIGHT, 0.4)
    heading(page, top, "Critical hits", "roll 8+ after a hit over the threshold, on integrity, or with a 12")
    others = [*_OTHER_CRITICALS, *([] if fighter.conventional else ["Engine: also 2 heat a turn"])]
    lines = dotted_lines(others, FAINT, room.w)
    key, room = room.cut_bottom(len(lines) * FAINT.pitch, 0.5)
    for line, place in zip(lines, key.rows(len(lines)), strict=True):
        page.text(place, line, FAINT)
    cells = [cell for column in room.columns(2, 3) for cell in column.rows(3, 0.6)]
    for (system, (labels, applies_to)), cell in zip(_EFFECTS.items(), cells, strict=True):
        boxes, words = cell.cut_right(21, 1)
        name, effect = words.rows(2)
        page.text(name, system.capitalize(), Style(7.5, "bold"))
        page.text(effect, f"to {applies_to}", FAINT)
        boxes = boxes.centered(boxes.w, min(boxes.h, 4.8))._replace(w=7 * len(labels))
        tick_boxes(page, boxes, labels, marked.get(system, 0), Style(7.5))


def draw_hit_table(page: Page, box: Box, ruleset: Ruleset) -> None:
    """A row for each direction of attack. Each cell has the facing, and what a critical hit strikes."""
    top, room = box.cut_top(HEADING_HEIGHT)
    note = "facing, and what a critical hit strikes · “wing” is the near one, or from above or below, on 1D6"
    heading(page, top, "Hit location", f"{note}: 1{DASH}3 right, 4{DASH}6 left")
    header, room = room.cut_top(PITCH)
    page.rect(header, "wash")
    name, rest = header.cut_left(_FIRST_COLUMN)
    page.text(name.inset(0.6), "2D6", LABEL)
    for roll, cell in zip(ROLLS, rest.columns(len(ROLLS)), strict=True):
        page.text(cell, roll, Style(7, "black"), "center")
        page.divider(Box(cell.x, room.y, 0, room.h))
    table = ruleset.table("fighter_hits")
    for (direction, title), row in zip(_DIRECTIONS.items(), room.rows(len(_DIRECTIONS)), strict=True):
        name, rest = row.cut_left(_FIRST_COLUMN)
        page.text(name.inset(0.6), title, Style(7.5, "bold"))
        for roll, cell in zip(ROLLS, rest.columns(len(ROLLS)), strict=True):
            facing, _, system = table[roll][direction].partition("/")
            upper, lower = cell.inset(0.3, 0.2).rows(2)
            page.text(upper, facing.capitalize(), Style(7, "bold"), "center")
            page.text(lower, system, SMALL, "center")
        page.underline(row)


def draw_flight_log(page: Page, box: Box, fuel: str) -> None:
    """A grid for each turn's thrust, velocity, altitude and fuel."""
    top, room = box.cut_top(HEADING_HEIGHT)
    heading(page, top, "Flight log", fuel)
    header, room = room.cut_top(PITCH)
    page.rect(header, "wash")
    name, rest = header.cut_left(_FIRST_COLUMN)
    page.text(name.inset(0.6), "TURN", LABEL)
    for turn, cell in enumerate(rest.columns(TURNS), 1):
        page.text(cell, turn, Style(7, "black"), "center")
        page.divider(Box(cell.x, room.y, 0, room.h))
    titles = ("Thrust spent", "Velocity", "Altitude", "Fuel left")
    for title, row in zip(titles, room.rows(len(titles)), strict=True):
        page.text(row._replace(w=_FIRST_COLUMN).inset(0.6), title, Style(7))
        page.underline(row)


def _has_room(flow: Flow, height: float) -> bool:
    return len(flow.pages) == 1 and flow.room.h >= 3 + HEADING_HEIGHT + height


def _draw_words(flow: Flow, lines: list[str]) -> None:
    flow.skip(0.4)
    for line in lines:
        flow.page.text(flow.take(PITCH).inset(0.6), line, Style(7))


def draw_attack_modifiers(flow: Flow) -> None:
    """Draw the modifiers of an attack on another fighter, if there is room."""
    others = ("From the nose +1", "From the side +2", "Over Safe Thrust +2", "Out of control +2")
    lines = dotted_lines([*others, "Each pilot hit +1"], Style(7), flow.room.w - 1.2)
    if not _has_room(flow, (3 + len(lines)) * PITCH):
        return
    flow.section("Air-to-air attacks", "gunnery skill, plus these")
    hexes = [f"{first}{DASH}{last}" for first, last in BRACKETS.values()]
    header = ["Range", *(name.capitalize() for name in BRACKETS)]
    draw_table(flow, header, [["Hexes", *hexes], ["Modifier", "+0", "+2", "+4", "+6"]], _FIRST_COLUMN)
    _draw_words(flow, lines)


def draw_control_modifiers(flow: Flow, fighter: Fighter) -> None:
    """Draw the modifiers of this fighter's control rolls, if there is room."""
    modifiers = [
        "In an atmosphere +1",
        "Over Safe Thrust +1",
        "Each pilot hit +1",
        "In an atmosphere, each point of velocity over twice Safe Thrust +1",
    ]
    if fighter.cockpit == "small":
        modifiers.append("Small cockpit +1")
    if fighter.has("modular-armor"):
        modifiers.append("Modular armor +1")
    lines = dotted_lines(modifiers, Style(7), flow.room.w - 1.2)
    if _has_room(flow, len(lines) * PITCH):
        flow.section("Control rolls", "piloting skill, plus these", keep=0)
        _draw_words(flow, lines)


def draw_bombs(flow: Flow, fighter: Fighter) -> None:
    """A box in which to write each bomb that it carries."""
    count = min(20, fighter.bomb_load)
    if not count:
        return
    flow.section(
        "Bombs", f"up to {count}; every 5, or part of 5, cost 1 Safe Thrust", keep=5 * divide_up(count, 10)
    )
    for first in range(0, count, 10):
        fives = flow.take(5).inset(0, 0.3).columns(2, 2)
        cells = [cell for five in fives for cell in five.columns(5)]
        for cell in cells[: count - first]:
            flow.page.rect(cell, "field")
