"""The heat scale, with each effect as a band beneath the boxes where it holds."""

from collections.abc import Mapping
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets import pips
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, heading
from mechforge.sheets.text_metrics import FAINT, LABEL, STRONG, Style, signed

HOTTEST = 30
_BOX = 5.0
_BAND = 2.9
"""The heights of the scale's boxes and of each band of effects."""
_SINK = 2.3
_WORDS_WIDTH = 74
"""What is kept beside the heading for the words about the heat sinks."""


class HeatScale(NamedTuple):
    """The name of a table of heat's effects, and the title of each effect in it."""

    table: str
    effects: Mapping[str, str]

    @property
    def height(self) -> float:
        return HEADING_HEIGHT + 0.4 + _BOX + len(self.effects) * _BAND


MECH_SCALE = HeatScale(
    "heat_scale",
    {"move": "Movement", "fire": "Weapon attacks", "shutdown": "Shutdown", "ammo": "Ammunition explosion"},
)
HEIGHT = MECH_SCALE.height


class Sinks(NamedTuple):
    """A unit's heat sinks: how many it has, how many are destroyed, and a line about them."""

    total: int
    lost: int
    words: str


def draw_heat(page: Page, box: Box, sinks: Sinks, ruleset: Ruleset, kind: HeatScale = MECH_SCALE) -> bool:
    """Draw the heat scale, and say whether the heat sinks' pips fitted beside its heading."""
    top, room = box.cut_top(HEADING_HEIGHT, 0.4)
    beside = heading(page, top, "Heat")
    fives = divide_up(sinks.total, 5)
    pips_width = fives * (pips.five_wide(_SINK) + pips.BETWEEN_FIVES) - pips.BETWEEN_FIVES
    marks, words = beside.cut_right(min(beside.w - _WORDS_WIDTH, pips_width), 2)
    page.text(words, sinks.words, Style(7.5))
    size = next(
        (size for size in (_SINK, 2.0, 1.8) if pips.lines_needed(sinks.total, marks.w, size) == 1), None
    )
    if size:
        pips.pip_line(page, marks, sinks.total, "heat sink", size, spent=sinks.lost)

    scale, bands = room.cut_top(_BOX)
    cells = scale.split([0] * (HOTTEST + 1) + [9])
    page.rect(scale, "field")
    for heat, cell in enumerate(cells):
        if heat:
            page.divider(cell, "rule" if heat % 5 == 0 or heat > HOTTEST else "frame")
        if heat <= HOTTEST:
            page.text(cell, heat, Style(8, "black" if heat % 5 == 0 else "regular"), "center")
    page.text(bands.rows(len(kind.effects))[0].cut_right(9)[0], "overflow", FAINT, "right")
    table = ruleset.table(kind.table)
    for (effect, title), band in zip(kind.effects.items(), bands.rows(len(kind.effects)), strict=True):
        steps = sorted(
            (row.whole("heat"), row.whole("value"))
            for row in table
            if row.choice("effect", *kind.effects) == effect and 0 < row.whole("heat") <= HOTTEST
        )
        ends = [heat for heat, _ in steps[1:]] + [HOTTEST + 1]
        for (start, value), end in zip(steps, ends, strict=False):
            span = Box(cells[start].x, band.y, cells[end].x - cells[start].x, band.h)
            page.rect(span, "wash")
            page.divider(span._replace(y=band.y + 0.2, h=band.h - 0.4), "heavy")
            page.text(span.cut_left(0.9)[1], _wording(effect, value), STRONG)
        page.underline(band._replace(w=cells[-1].x - band.x))
        page.text(band._replace(w=cells[steps[0][0]].x - band.x - 1) if steps else band, title.upper(), LABEL)
    return size is not None


def _wording(effect: str, value: int) -> str:
    """What one step of an effect says. No 2D6 roll is over 12, so such a shutdown is certain."""
    if effect == "move":
        return f"{signed(-value)} MP"
    if effect == "fire":
        return f"{signed(value)} to hit"
    return "off" if value > 12 else f"avoid on {value}+"
