"""A ProtoMech's diagram. Each plate has circles for its armor, and under them squares for its structure.

The figure has one size, and its points are in millimetres from its own top left corner.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.kinds.protomech.design import (
    CODES,
    HEAD,
    LEFT_ARM,
    LEGS,
    MAIN_GUN,
    RIGHT_ARM,
    TORSO,
    ProtoMech,
)
from mechforge.sheets.page import Box, Page, Pip, Point, points_of
from mechforge.sheets.text_metrics import LABEL, Style

WIDTH = 56
HEIGHT = 35.5
_PIP = 1.9
_PITCH = 2.05
_WIDEST_PITCH = 2.5
_BETWEEN_FIVES = 0.9
_STANCE = 27.4
"""Twice the distance between the middles of the legs."""
_LABEL_HEIGHT = 2.5
_NUMBER = Style(6.5, "black")


class Plate(NamedTuple):
    """A location's outline, and the box within it that holds its label and rows of `across` pips."""

    outline: Sequence[Point]
    room: Box
    across: int = 5

    @property
    def rows(self) -> int:
        return int((self.room.h - _LABEL_HEIGHT) / _PITCH + 1e-6)


def _mirrored(points: Sequence[Point]) -> list[Point]:
    return [(WIDTH - x, y) for x, y in points]


def _symmetric(left_half: str) -> list[Point]:
    """A whole outline, from its left half going down."""
    half = points_of(left_half)
    return [*half, *reversed(_mirrored(half))]


_ARM = points_of("5,10.6 13.4,10.6 14.6,11.8 14.6,21 13.2,22.6 3.6,22.6 2,21 2,13.2")
_GUN = points_of("39.6,0.6 49.8,0.6 51.2,1.8 51.2,8.8 50.2,9.8 38.6,9.8 38.6,1.6")
_PLATES = {
    HEAD: Plate(_symmetric("23.2,0.7 20.4,0.1 21.6,2.8 21.6,8.9 22.5,9.8"), Box(22.5, 0.85, 11, 8.7)),
    TORSO: Plate(_symmetric("17.6,10.1 15.4,11.8 15.4,21.8 16.6,23.3"), Box(17, 10.3, 22, 12.8), across=10),
    LEGS: Plate(
        _symmetric("17.2,23.6 15.4,25.8 15.6,32.8 13,35.4 26.6,35.4 26.8,28 27.6,26.6"),
        Box(17, 23.8, 22, 10.75),
        10,
    ),
    LEFT_ARM: Plate(_ARM, Box(3, 11, 10.6, 11)),
    RIGHT_ARM: Plate(_mirrored(_ARM), Box(WIDTH - 13.6, 11, 10.6, 11)),
    MAIN_GUN: Plate(_GUN, Box(39.4, 0.8, 11, 8.7)),
}
_CLAW = points_of("4.6,22.6 11.8,22.6 12.6,25 11.4,28 10.2,25.4 8.2,28.6 6.2,25.4 5,28 3.8,25")
_SHOULDER = points_of("14.6,13 15.4,13 15.4,17 14.6,17")
_FORELEG = points_of("15.4,13 9.5,15 5.5,24 7,33 4.4,35.4 10.8,35.4 10,24.5 15.4,19.5")
_WING = points_of("17,10.4 1,0.6 3,6 7.5,7 9,9.8")
_BARREL = points_of("51.2,3.6 55.8,3.6 55.8,6.2 51.2,6.2")


def _rows_needed(proto: ProtoMech, location: str) -> int:
    across = _PLATES[location].across
    return divide_up(proto.armor[location], across) + divide_up(proto.structure[location], across)


def is_crowded(proto: ProtoMech, location: str) -> bool:
    """Whether a location has more points than its plate has room for."""
    return _rows_needed(proto, location) > _PLATES[location].rows


def pip_tag(number: int, location: str, layer: str) -> str:
    """What marks a location's pips as those of one ProtoMech on the page."""
    return f"{number}: {location} {layer}"


def draw_figure(page: Page, box: Box, proto: ProtoMech, number: int, marked: Mapping[str, int]) -> None:
    """Draw the figure in the middle of the box. `marked` is its saved damage."""
    piece = page.inlay(WIDTH, HEIGHT)
    for trim in _trim(proto):
        piece.polygon(trim, "joint")
    for location in proto.structure:
        _draw_plate(piece, proto, location, number, marked)
    place = box.centered(WIDTH, HEIGHT)
    page.place(piece, place.x, place.y)


def _trim(proto: ProtoMech) -> Iterator[Sequence[Point]]:
    """The parts that hold no pips."""
    for part in [_FORELEG] if proto.body == "quad" else [_CLAW, _SHOULDER]:
        yield from (part, _mirrored(part))
    if proto.glider:
        yield _WING
    if MAIN_GUN in proto.structure:
        yield _BARREL
    elif proto.glider:
        yield _mirrored(_WING)


def _draw_plate(piece: Page, proto: ProtoMech, location: str, number: int, marked: Mapping[str, int]) -> None:
    plate = _PLATES[location]
    piece.polygon(plate.outline, "plate", pip_tag(number, location, "armor"))
    label, room = plate.room.cut_top(_LABEL_HEIGHT)
    crowded = is_crowded(proto, location)
    name = location.upper() if plate.across > 5 else CODES[location]
    points = f"{proto.armor[location]}*" if crowded else proto.armor[location]
    piece.phrase(label, (name, LABEL), (points, _NUMBER), align="center", gap=0.6)
    if crowded:
        return
    needed = _rows_needed(proto, location)
    rows = iter(room.centered(room.w, min(room.h, needed * _WIDEST_PITCH)).rows(needed))
    for layer, total in (("armor", proto.armor[location]), ("structure", proto.structure[location])):
        left = total - marked.get(f"{location} {layer}", 0)
        tag = pip_tag(number, location, layer)
        for first in range(0, total, plate.across):
            count = min(plate.across, total - first)
            centers = (_on_both_legs if location == LEGS else _centers)(next(rows), count)
            for place, (x, y) in enumerate(centers, first):
                piece.pips.append(Pip(x, y, _PIP, tag, square=layer == "structure", spent=place >= left))


def _on_both_legs(row: Box, count: int) -> list[Point]:
    """The legs are one location, so each takes half of a row."""
    left, right = row.centered(_STANCE, row.h).columns(2)
    return _centers(left, divide_up(count, 2)) + _centers(right, count // 2)


def _centers(row: Box, count: int) -> list[Point]:
    """The centres of some pips, in fives, in the middle of a row."""
    offsets = [place * _PITCH + place // 5 * _BETWEEN_FIVES for place in range(count)]
    x, y = row.center
    return [(x - offsets[-1] / 2 + offset, y) for offset in offsets]
