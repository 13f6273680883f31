"""A ProtoMech's table of hit locations, with a box for each critical hit."""

from collections.abc import Mapping

from mechforge.kinds.protomech.design import CRITICAL_BOXES, ProtoMech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, MINUS, SMALL, Style

WIDTH = 56
HEIGHT = 34
_ROLL_WIDTH = 11.2
_NAME_WIDTH = 10.4
_ROW_HEIGHT = 4.4


def draw_hits(page: Page, box: Box, proto: ProtoMech, marked: Mapping[str, int], ruleset: Ruleset) -> None:
    """A row for each location that a roll can hit on this body, and one for the rolls that miss."""
    column = "quad_rolls" if proto.body == "quad" else "rolls"
    rows = [row for row in ruleset.table("protomech_hits") if row[column]]
    header, room = box.cut_top(3)
    roll, name, effects = header.split([_ROLL_WIDTH, _NAME_WIDTH, 0])
    page.rect(header, "wash")
    page.text(roll, "2D6", LABEL, "center")
    page.text(name, "HITS", LABEL)
    page.text(effects, "CRITICAL HITS, IN TURN", LABEL)

    hitting = {number for row in rows for number in row[column].split()}
    missing = [str(number) for number in range(2, 13) if str(number) not in hitting]
    room = room._replace(h=min(room.h, (len(rows) + 1) * _ROW_HEIGHT * 1.2))
    *lines, last = room.rows(len(rows) + 1)
    for row, line in zip(rows, lines, strict=True):
        rest = _roll_and_name(page, line, row[column].split(), row.key.capitalize())
        if row.key not in proto.structure:
            page.text(rest, "It has none", FAINT)
        elif row.key in CRITICAL_BOXES:
            _critical_boxes(page, rest.inset(0, 0.35), row, marked.get(f"{row.key} criticals", 0))
        else:
            page.text(rest, "No critical hits", FAINT)
    page.text(_roll_and_name(page, last, missing, "Near miss"), "No damage", FAINT)


def _roll_and_name(page: Page, line: Box, rolls: list[str], location: str) -> Box:
    """Draw the start of a row, and give the room that is left."""
    roll, name, rest = line.split([_ROLL_WIDTH, _NAME_WIDTH, 0])
    page.text(roll, _as_spans(rolls), Style(6.5, "black"), "center")
    page.text(name, location, Style(6.5))
    page.underline(line)
    return rest


def _as_spans(rolls: list[str]) -> str:
    """Rolls that follow one another are written as a span."""
    spans: list[list[str]] = []
    for roll in rolls:
        if spans and roll.isdecimal() and spans[-1][-1] == str(int(roll) - 1):
            spans[-1][1:] = [roll]
        else:
            spans.append([roll])
    return ", ".join(map(DASH.join, spans))


def _critical_boxes(page: Page, box: Box, row: Row, taken: int) -> None:
    """A box for each critical hit. Those that also wound the warrior are shaded."""
    count = CRITICAL_BOXES[row.key]
    effects = row["effects"].replace("-", MINUS).split("|")
    width = (box.w - 2 * 0.5) / 3
    # The last box takes the rest of the row, since its effect may be long.
    for number, cell in enumerate(box.split([*[width] * (count - 1), 0], 0.5)):
        wounds = number >= count - row.whole("wounds")
        page.rect(cell, "joint" if wounds else "field")
        text = effects[number] if number < len(effects) else ""
        page.text(cell.inset(0.3), text, SMALL, "center")
        if number < taken:
            page.cross(cell.inset(0.4, 0.4), "heavy")
