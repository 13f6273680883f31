"""One-inch counters, each printed beside its back: fold on the broken line, glue, and cut."""

from collections.abc import Callable, Sequence
from itertools import count

from mechforge.core.location import Body
from mechforge.sheets import silhouettes
from mechforge.sheets.options import COUNTER_SIZE, Job
from mechforge.sheets.outlines import silhouette
from mechforge.sheets.page import Box, Ink, Page
from mechforge.sheets.page_parts import check_line, masthead, sheet
from mechforge.sheets.text_metrics import LABEL

Face = Callable[[Page, Box], None]
"""A function that draws one side of a counter."""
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
    "V": silhouettes.VTOL,
}
# For each other kind, polygons of `x,y` points in a square of side 10.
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
}


def symbol(page: Page, box: Box, code: str, ink: Ink = "solid") -> None:
    """Our sign for the kind of unit."""
    if code.startswith("M"):
        silhouette(page, box, Body.BIPED, ink)
        return
    figure = _SILHOUETTES.get(code) or _SILHOUETTES.get(code[:1])
    if figure and code not in _SYMBOLS:
        silhouettes.draw_silhouette(page, box, figure, ink)
        return
    side = min(box.w, box.h)
    square = box.centered(side, side)
    for shape in _SYMBOLS.get(code) or _SYMBOLS.get(code[:1], _SYMBOLS["B"]):
        points = (map(float, pair.split(",")) for pair in shape.split())
        page.polygon([(square.x + x * side / 10, square.y + y * side / 10) for x, y in points], ink)


def back_symbol(page: Page, box: Box, code: str) -> None:
    """The sign on a counter's back, which does not tell battle armor from other infantry."""
    symbol(page, box, code if code in _SYMBOLS else code[:1])


def facing(page: Page, box: Box, code: str) -> Box:
    """An arrowhead on the front edge, if the unit has a facing. Gives the room below it."""
    middle = box.center[0]
    if code != "GC" and not code.startswith(("B", "C", "I", "T")):
        page.polygon(
            [(middle, box.y + 0.9), (middle + 2.2, box.y + 2.5), (middle - 2.2, box.y + 2.5)], "solid"
        )
    return box.inset(1.3, 1.1).cut_top(1.8)[1]


def unidentified(code: str, label: str) -> Face:
    """A back that tells no more than the kind of unit."""

    def draw(page: Page, box: Box) -> None:
        page.rect(box, "wash")
        caption, room = facing(page, box, code).cut_bottom(6)
        back_symbol(page, room.inset(0, 1.4), code)
        page.text(caption, f"{KINDS.get(code[:1], '')} {label}".upper(), LABEL, "center")

    return draw


def counter_pages(pieces: Sequence[tuple[Face, Face]], game: str, job: Job) -> list[Page]:
    """Pages of counters, each given as its front and its back."""
    pages = []
    waiting = list(pieces)
    for number in count(1):
        page, room = sheet(job, "page")
        how = "Cut along the solid lines, fold on the broken one, and glue the halves back to back."
        room = masthead(page, room, "Counters", game + (f", page {number}" if number > 1 else ""), how)
        foot, room = room.cut_bottom(4)
        check_line(page, foot)
        down = int((room.h - 2) // COUNTER_SIZE)
        grid = (
            room.cut_top(2)[1]
            .cut_top(down * COUNTER_SIZE)[0]
            .centered(3 * 2 * COUNTER_SIZE + 2 * 8, down * COUNTER_SIZE)
        )
        places = [cell for row in grid.rows(down) for cell in row.columns(3, 8)]
        for (front, back), place in zip(waiting, places, strict=False):
            left, right = place.columns(2)
            page.rect(place, "frame")
            page.divider(right, "fold")
            front(page, left)
            back(page, right)
        del waiting[: len(places)]
        pages.append(page)
        if not waiting:
            break
    pages[0].bookmarks.append(("Counters",))
    return pages
