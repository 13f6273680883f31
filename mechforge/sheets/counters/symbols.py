"""The signs on counters: one for each kind of unit or marker, and the arrowhead that shows a facing."""

from collections import Counter
from collections.abc import Iterable

from mechforge.core.location import Body
from mechforge.sheets import silhouettes
from mechforge.sheets.outlines import silhouette
from mechforge.sheets.page import Box, Ink, Page, points_of
from mechforge.sheets.text_metrics import Style
from mechforge.units.battleforce_unit import BattleForceUnit

KINDS = {
    "A": "Artillery",
    "B": "Base",
    "C": "City",
    "D": "DropShip",
    "F": "Fighter",
    "G": "Vehicle",
    "H": "Headquarters",
    "I": "Infantry",
    "J": "JumpShip",
    "M": "'Mech",
    "N": "Naval",
    "O": "Objective",
    "S": "Station",
    "T": "Fortress",
    "V": "VTOL",
    "W": "WarShip",
}
"""The kind of unit, by the first letter of its designation."""

_SILHOUETTES = {
    "F": silhouettes.AEROSPACE_FIGHTER,
    "G": silhouettes.TRACKED,
    "I": silhouettes.INFANTRY,
    "IB": silhouettes.BATTLE_ARMOR,
    "N": silhouettes.NAVAL,
    "NS": silhouettes.SUBMARINE,
    "V": silhouettes.VTOL,
    "protomech": silhouettes.PROTOMECH,
    "conventional": silhouettes.CONVENTIONAL_FIGHTER,
}
# For each other kind, and for markers, polygons of `x,y` points in a square of side 10.
_SYMBOLS = {
    "GC": [
        "0,2.6 6.4,2.6 6.4,7 0,7",
        "6.8,3.8 8.8,3.8 10,5.6 10,7 6.8,7",
        "1,7.4 3,7.4 3,8.8 1,8.8",
        "7,7.4 9,7.4 9,8.8 7,8.8",
    ],
    "A": [
        "1,6.6 9,6.6 10,7.8 8.6,9.2 1.4,9.2 0,7.8",
        "1.6,4.4 4.8,4.4 5.8,6.2 1.2,6.2",
        "4.4,4 9,0.6 9.6,1.4 5.2,4.7",
    ],
    "D": ["3.6,0.4 6.4,0.4 8.4,2.6 9,5.4 8,8 9.6,10 8.2,10 6.6,8.4 3.4,8.4 1.8,10 0.4,10 2,8 1,5.4 1.6,2.6"],
    "J": ["0,1.4 1,1.4 1,4.5 7,4.5 8,3.4 10,5 8,6.6 7,5.5 1,5.5 1,8.6 0,8.6"],
    "W": ["0,3.2 2,3.2 2.6,4 7,3.6 10,5 7,6.4 2.6,6 2,6.8 0,6.8"],
    "S": ["3,0.6 7,0.6 9.6,5 7,9.4 3,9.4 0.4,5"],
    "C": ["0,9 0,4 2.4,4 2.4,6 3.4,6 3.4,0.8 6.2,0.8 6.2,5 7.2,5 7.2,3 10,3 10,9"],
    "T": ["0,9 0.8,2.6 2.4,2.6 2.4,4 4.2,4 4.2,2.6 5.8,2.6 5.8,4 7.6,4 7.6,2.6 9.2,2.6 10,9"],
    "B": ["0,9 0,6 2,4 8,4 10,6 10,9", "4.7,0.6 7.4,1.5 5.3,2.4 5.3,3.6 4.7,3.6"],
    "flag": ["1.6,0 2.4,0 2.4,10 1.6,10", "2.8,0.4 9.4,2.9 2.8,5.4"],
    "waves": [
        "0,3 2,1 4,3 6,1 8,3 10,1 10,2.6 8,4.6 6,2.6 4,4.6 2,2.6 0,4.6",
        "0,7.4 2,5.4 4,7.4 6,5.4 8,7.4 10,5.4 10,7 8,9 6,7 4,9 2,7 0,9",
    ],
    "mine": [
        "5,0 5.9,2.8 8.5,1.5 7.2,4.1 10,5 7.2,5.9 8.5,8.5 5.9,7.2 5,10 4.1,7.2 1.5,8.5 2.8,5.9 0,5 2.8,4.1 "
        "1.5,1.5 4.1,2.8"
    ],
    "rubble": ["0,9 0.6,6.4 3,5.8 4,9", "4.5,9 3.8,4 5.4,2.4 6,4.6 7.2,4 7.4,9", "7.9,9 8,6.6 9.4,7 10,9"],
    "retreat": ["3.4,0.4 6.6,0.4 6.6,5 9.4,5 5,9.8 0.6,5 3.4,5"],
    "flame": ["5,0 6.2,3 7.6,2.2 9,6.4 8,8.8 6.2,10 3.8,10 2,8.8 1,6.2 2.4,3.4 3.4,4.8"],
    "cloud": ["1,8 0,6.4 0.8,4.8 2.4,4.4 3.2,2.6 5,2 6.8,2.8 7.4,4.2 9.2,4.6 10,6.4 9,8"],
    "tree": ["5,0 7.6,4 6.4,4 9,8 5.7,8 5.7,10 4.3,10 4.3,8 1,8 3.6,4 2.4,4"],
    "crate": ["0.6,0.6 8.2,0.6 0.6,8.2", "9.4,1.8 9.4,9.4 1.8,9.4"],
}


def sign_of(code: str, units: Iterable[BattleForceUnit]) -> str:
    """The symbol for a counter of these units. ProtoMechs and conventional fighters have their own."""
    varieties = Counter(member.element.variety for unit in units for member in unit.elements)
    commonest = max(varieties, key=varieties.__getitem__, default="")
    return commonest or code


def symbol(page: Page, box: Box, code: str, ink: Ink = "solid") -> None:
    """Our sign for a designation, or the one of this name."""
    side = min(box.w, box.h)
    square = box.centered(side, side)
    if code.startswith("M"):
        silhouette(page, square, Body.BIPED, ink)
        return
    figure = _SILHOUETTES.get(code) or _SILHOUETTES.get(code[:1])
    if figure and code not in _SYMBOLS:
        silhouettes.draw_silhouette(page, box, figure, ink)
        return
    for shape in _SYMBOLS.get(code) or _SYMBOLS.get(code[:1], _SYMBOLS["B"]):
        points = points_of(shape)
        page.polygon([(square.x + x * side / 10, square.y + y * side / 10) for x, y in points], ink)


def facing(page: Page, box: Box, code: str) -> Box:
    """An arrowhead on the front edge, if the unit has a facing. Gives the room below it."""
    middle = box.center[0]
    if code != "GC" and not code.startswith(("B", "C", "I", "T")):
        page.polygon(
            [(middle, box.y + 0.9), (middle + 2.2, box.y + 2.5), (middle - 2.2, box.y + 2.5)], "solid"
        )
    return box.inset(1.3, 0.2).cut_top(2.9)[1]


def note_damage(page: Page, box: Box, left: str, right: str) -> None:
    """Words about saved damage in a face's top corners, to either side of the arrowhead."""
    first, _, second = box.inset(0.9, 0.6).cut_top(2.4)[0].split([0, 4.6, 0])
    page.text(first, left, Style(6, "bold"))
    page.text(second, right, Style(6, "bold"), "right")
