"""The strip of troopers, with all that depends on their number, and the strip of range modifiers.

Both have the same columns as the cluster hits table at the foot of the page, so a player can read down.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby

from mechforge.kinds.infantry.checks import MOST_TROOPERS
from mechforge.kinds.infantry.design import Platoon, crew_of
from mechforge.sheets.page import Box, Page, Point, points_of
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, SMALL, Style, signed

LABEL_WIDTH = 17.0
LEAST_WIDTH = LABEL_WIDTH + MOST_TROOPERS * 5.2
LEAST_HEIGHT = 15.5
RANGES_HEIGHT = 6.0
_DAMAGE_HEIGHT = 3.7
_BAND_HEIGHT = 2.8
_LONGEST_RANGE = 21
# The to-hit modifier of each anti-'Mech attack, by the least number of troopers that gets it.
_LEG_ATTACK = {22: 0, 16: 2, 10: 5, 5: 7}
_SWARM = {22: 2, 16: 5}

# A trooper with a rifle across the chest, as outlines in a box of 1 by 1.
_HELMET = "0.50,0 0.61,0.02 0.66,0.08 0.66,0.13 0.60,0.19 0.40,0.19 0.34,0.13 0.34,0.08 0.39,0.02"
_BODY = (
    "0.40,0.20 0.60,0.20 0.78,0.25 0.88,0.45 0.72,0.53 0.70,0.60 0.76,0.94 0.84,1 0.58,1 0.50,0.68 "
    "0.42,1 0.16,1 0.24,0.94 0.30,0.60 0.28,0.55 0.12,0.49 0.22,0.25"
)
_RIFLE = (
    "0.02,0.53 0.36,0.39 0.70,0.29 1,0.19 1,0.22 0.72,0.35 0.52,0.42 0.54,0.49 0.46,0.50 0.42,0.46 0.08,0.60"
)
_TROOPER_SHAPE = 0.55
"""A trooper's width, as a share of the height."""
_FIGURE_SHARE = 0.62
"""The most that a figure takes of its box's width."""


def columns_of(row: Box) -> tuple[Box, list[Box]]:
    """A row's label, and its cell for each strength from 30 troopers down to 1."""
    label, rest = row.cut_left(LABEL_WIDTH)
    return label.cut_left(0.6)[1], rest.columns(MOST_TROOPERS)


def draw_troopers(page: Page, box: Box, platoon: Platoon, left: int) -> None:
    """A box for each trooper, crossed if fewer are `left`, and under it what that many can do."""
    bands = _bands(platoon)
    lower, boxes = box.cut_bottom(_DAMAGE_HEIGHT + _BAND_HEIGHT * len(bands))
    damage, lower = lower.cut_top(_DAMAGE_HEIGHT)
    # An illegal platoon may have more troopers than there are columns.
    strengths = range(min(platoon.troopers, MOST_TROOPERS), 0, -1)

    for strength, cell in zip(strengths, _cells(page, boxes, "Troopers", len(strengths)), strict=True):
        _trooper(page, cell, strength, lost=strength > left)
    for strength, cell in zip(strengths, _cells(page, damage, "Damage", len(strengths)), strict=True):
        page.rect(cell, "wash")
        page.rect(cell, "frame")
        page.text(cell, platoon.damage_of(strength), Style(8.5, "black"), "center")
    for title, text_for in bands.items():
        row, lower = lower.cut_top(_BAND_HEIGHT)
        _spans(page, _cells(page, row, title, len(strengths)), [text_for(each) for each in strengths])


def _cells(page: Page, row: Box, title: str, count: int) -> list[Box]:
    """Label a row, and give its cells from the platoon's full strength down."""
    label, cells = columns_of(row)
    page.text(label, title.upper(), LABEL)
    if count < len(cells):
        page.underline(row._replace(w=cells[-count].x - row.x))
    return cells[-count:]


def _trooper(page: Page, cell: Box, number: int, *, lost: bool) -> None:
    """The number stands in the top left corner, beside the figure's head."""
    page.rect(cell, "frame")
    room = cell.inset(0.3, 0.35)
    page.text(room.cut_top(2.3)[0], number, Style(6, "bold"))
    height = min(room.h, room.w * _FIGURE_SHARE / _TROOPER_SHAPE)
    width = height * _TROOPER_SHAPE
    figure = Box(room.right - width, room.bottom - height, width, height)
    page.polygon(_outline(_HELMET, figure), "joint")
    page.polygon(_outline(_BODY, figure), "joint")
    page.polygon(_outline(_RIFLE, figure), "solid")
    if lost:
        page.cross(cell.inset(0.4, 0.4), "heavy")


def _outline(points: str, box: Box) -> list[Point]:
    """An outline that is given in a box of 1 by 1, stretched to fill this box."""
    return [(box.x + x * box.w, box.y + y * box.h) for x, y in points_of(points)]


def _bands(platoon: Platoon) -> dict[str, Callable[[int], str]]:
    """The rows under the damage, each with what it says at a strength."""
    if platoon.field_guns:
        crews = list(accumulate(map(crew_of, platoon.field_guns)))
        return {"Guns crewed": lambda troopers: str(sum(crew <= troopers for crew in crews) or DASH)}
    if platoon.attacks_mechs:
        return {
            "Leg attack": lambda troopers: _attack_modifier(_LEG_ATTACK, troopers),
            "Swarm": lambda troopers: _attack_modifier(_SWARM, troopers),
        }
    return {}


def _attack_modifier(table: dict[int, int], troopers: int) -> str:
    return next((signed(modifier) for least, modifier in table.items() if troopers >= least), DASH)


def _spans(page: Page, cells: Sequence[Box], texts: Sequence[str]) -> None:
    """Neighbouring cells that say the same are drawn as one."""
    for text, run in groupby(zip(texts, cells, strict=True), lambda pair: pair[0]):
        joined = [cell for _, cell in run]
        span = joined[0]._replace(w=joined[-1].right - joined[0].x)
        page.rect(span, "frame")
        page.text(span, text, FAINT if text == DASH else Style(6.5, "bold"), "center")


def draw_ranges(page: Page, box: Box, modifiers: Sequence[int]) -> None:
    """The to-hit modifier at each range that the troopers' weapons reach."""
    shown = modifiers[: _LONGEST_RANGE + 1]
    hexes, to_hit = box.cut_top(box.h * 0.45)
    label, cells = columns_of(hexes)
    page.text(label, "RANGE", LABEL)
    for distance, cell in enumerate(cells[: len(shown)]):
        page.text(cell, distance, SMALL, "center")
    label, cells = columns_of(to_hit)
    page.text(label, "TO HIT", LABEL)
    for modifier, cell in zip(shown, cells, strict=False):
        page.rect(cell, "frame")
        page.text(cell, signed(modifier), Style(7.5, "bold"), "center")
