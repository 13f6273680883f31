"""A squad's troopers: a plate for each, with the suit's armor and a box for whoever is inside."""

from collections.abc import Mapping

from mechforge.kinds.battle_armor.design import MOST_TROOPERS, Squad, armor_track, trooper_track
from mechforge.sheets import pips
from mechforge.sheets.page import Box, Page
from mechforge.sheets.text_metrics import Style

WIDTH = 70
HEIGHT = 20
_TALLEST_PLATE = 6.2
_BETWEEN_PLATES = 0.6
_PIP_SIZES = (3.2, 3.0, 2.8, 2.6, 2.4, 2.2, 2.0, 1.8, 1.6, 1.4)
_PIP_MARGIN = 0.8


def pip_tag(squad_number: int, track: str) -> str:
    return f"{squad_number}: {track}"


def draw_troopers(page: Page, box: Box, squad: Squad, squad_number: int, marked: Mapping[str, int]) -> None:
    """One plate under another, with saved damage crossed off."""
    rows = min(squad.troopers, MOST_TROOPERS)
    height = min(box.h, rows * (_TALLEST_PLATE + _BETWEEN_PLATES) - _BETWEEN_PLATES)
    for trooper, row in enumerate(box._replace(h=height).rows(rows, _BETWEEN_PLATES), 1):
        dead = bool(marked.get(trooper_track(trooper)))
        lost = squad.armor if dead else marked.get(armor_track(trooper), 0)
        tab, plate = row.cut_left(4.6)
        page.polygon(_tab_corners(tab), "solid")
        page.text(tab, trooper, Style(8, "black", "paper"), "center")
        page.rect(plate, "field")

        seat, room = plate.cut_left(5.4)
        page.rect(seat.inset(0.15, 0.15), "tint")
        room = room.inset(1.2)
        size = _pip_size(squad.armor, room)
        body = seat.centered(3.2, seat.h)
        tag = pip_tag(squad_number, trooper_track(trooper))
        pips.pip_line(page, body, 1, tag, min(3.2, seat.h - _PIP_MARGIN), square=True, spent=int(dead))
        pips.pip_line(page, room, squad.armor, pip_tag(squad_number, armor_track(trooper)), size, spent=lost)


def _tab_corners(tab: Box) -> list[tuple[float, float]]:
    """A box with its top left corner cut off."""
    return [
        (tab.x, tab.y + 1),
        (tab.x + 1, tab.y),
        (tab.right, tab.y),
        (tab.right, tab.bottom),
        (tab.x, tab.bottom),
    ]


def _pip_size(armor: int, room: Box) -> float:
    """The largest size at which all the armor fits on one line."""
    fitting = (
        size
        for size in _PIP_SIZES
        if size <= room.h - _PIP_MARGIN and pips.lines_needed(armor, room.w, size) == 1
    )
    return next(fitting, _PIP_SIZES[-1])
