"""The Abstract Combat System's counters: one for each Formation, and markers."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from mechforge.sheets.acs.formations import PrintedFormation
from mechforge.sheets.counters.markers import marker_pieces
from mechforge.sheets.counters.owners import shortened
from mechforge.sheets.counters.pages import Piece, counter_pages
from mechforge.sheets.counters.symbols import note_damage, symbol
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import LABEL, Style

if TYPE_CHECKING:
    from mechforge.playtest.kit import Marker

_SYMBOLS = {
    "V": "G",
    "CI": "I",
    "BA": "IB",
    "PM": "protomech",
    "AS": "F",
    "DS": "D",
    "LA": "D",
    "JS": "J",
    "WS": "W",
    "SS": "S",
}
"""By an Element's type. 'Mechs and mixed troops have a 'Mech."""
_MARKERS: "tuple[Marker, ...]" = ("fortified", "fortified", "airborne", "airborne")


def formation_counters(formations: Sequence[PrintedFormation], job: Job) -> list[Page]:
    pieces = [
        Piece(partial(_front, formation), partial(_back, formation.tag))
        for formation in formations
        if not formation.elements or not all(each.element.destroyed for each in formation.elements)
    ]
    return counter_pages([*pieces, *marker_pieces(_MARKERS)], "Abstract Combat System", job)


def _front(formation: PrintedFormation, page: Page, box: Box) -> None:
    """The face for a Formation that the enemy has scouted. A spare has a line for its name."""
    top, name = box.inset(1.3, 0.4).cut_top(2.6)[1].cut_top(10.8, 0.4)
    if not formation.elements:
        page.text(top, formation.tag, Style(16, "black"), "center")
        page.underline(name._replace(h=name.h - 1), "frame")
        return
    elements = [each.element for each in formation.elements]
    commonest, _ = Counter(element.type for element in elements).most_common(1)[0]
    sign, tag = top.cut_left(10, 0.5)
    symbol(page, sign, _SYMBOLS.get(commonest, "M"))
    page.text(tag, formation.tag, Style(16, "black"), "right")
    style = Style(7, "bold")
    page.text(name, shortened(formation.name, style, name), style, "center")
    if any(element.armor_lost for element in elements):
        left = sum(element.armor_left for element in elements)
        note_damage(page, box, f"{100 * left // sum(element.armor for element in elements)}%", "damaged")


def _back(tag: str, page: Page, box: Box) -> None:
    """The face for a Formation of which the enemy knows only where it is."""
    page.rect(box, "wash")
    caption, room = box.inset(1.3, 1).cut_bottom(4.6)
    page.text(room, tag, Style(22, "black"), "center")
    page.text(caption, "UNSCOUTED", LABEL, "center")
