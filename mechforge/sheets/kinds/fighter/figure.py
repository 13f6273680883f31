"""A fighter's diagram, seen from above with its nose at the top: four plates of armor around its structure.

Its points are in millimetres from its own top left corner. It is stretched a little to fill a taller box.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from mechforge.kinds.fighter.design import AFT, INTEGRITY, LEFT_WING, NOSE, RIGHT_WING, Fighter
from mechforge.sheets import pips
from mechforge.sheets.page import Align, Box, Page, Pip, Point, points_of
from mechforge.sheets.text_metrics import LABEL, Style

WIDTH = 102
HEIGHT = 106
_PIP_SIZES = (2.6, 2.5, 2.4, 2.3, 2.2, 2.1, 2.0, 1.9, 1.8, 1.7)
_MOST_STRETCH = 1.22
_FROM_THE_EDGE = 0.8
_BETWEEN_ROWS = 0.35


class Plate(NamedTuple):
    """An outline, which holds pips between `top` and `bottom`. They are centred on the height `middle`."""

    outline: Sequence[Point]
    top: float
    bottom: float
    middle: float

    def stretched(self, by: float) -> "Plate":
        return Plate(_stretched(self.outline, by), self.top * by, self.bottom * by, self.middle * by)


class Callout(NamedTuple):
    """Where a facing's figures are written, and the line from there to its plate."""

    box: Box
    align: Align
    line: Sequence[Point]


def _mirrored(points: Sequence[Point]) -> list[Point]:
    return [(WIDTH - x, y) for x, y in points]


def _stretched(points: Sequence[Point], by: float) -> list[Point]:
    return [(x, y * by) for x, y in points]


def _symmetric(left_half: str) -> list[Point]:
    """A whole outline, from its left half going down."""
    half = points_of(left_half)
    return [*half, *reversed(_mirrored(half))]


_WING = points_of("34.4,39 29,53 4.6,77 3.6,91.5 16,91.5 34.4,88")
_PLATES = {
    NOSE: Plate(_symmetric("50.4,0.3 47,5 42.6,13 37.4,20.5 35.2,26 35.2,54"), 19.5, 54, 38),
    LEFT_WING: Plate(_WING, 50, 90, 78),
    RIGHT_WING: Plate(_mirrored(_WING), 50, 90, 78),
    AFT: Plate(_symmetric("35.2,70 35.2,94 37.4,99"), 70, 99, 84),
}
_STRUCTURE = Plate(_symmetric("35.2,54.8 35.2,69.2"), 60, 69.2, 64.5)
_CALLOUTS = {
    NOSE: Callout(Box(68, 3, 26, 9), "left", points_of("94,12.4 68,12.4 61.2,15.6")),
    LEFT_WING: Callout(Box(0.5, 41, 24, 9), "left", points_of("0.5,50.4 27,50.4 29.6,51.4")),
    RIGHT_WING: Callout(Box(77.5, 41, 24, 9), "right", _mirrored(points_of("0.5,50.4 27,50.4 29.6,51.4"))),
    AFT: Callout(Box(73, 96, 24, 9), "left", points_of("97,105.4 71.5,105.4 65.6,96.8")),
}
_CANOPY = _symmetric("50,6.6 48,10.4 47.2,15.6 48.6,18.2")
# The parts that hold no pips, on the left side. The right side mirrors them.
_TRIM = (
    points_of("39.6,99.6 49.4,99.6 48.2,105.4 40.8,105.4"),  # An exhaust.
    points_of("1.6,73 2.9,68 4,73 4,76.8 3,94 0.6,96.5 0.6,78"),  # The wing's tip.
    points_of("17,92.1 33.6,88.9 33.6,92.6 18,94.8"),  # A flap.
    points_of("27.6,53.4 8,72.7 8.2,70.3 26.4,52.6"),  # A slat.
    points_of("36.2,21.4 27,29.6 26.4,33.4 34.4,31.4 34.4,26"),  # A foreplane.
)


def pip_tag(facing: str) -> str:
    """What marks a facing's pips. It is also the name of its track of saved damage."""
    return f"{facing} armor"


def draw_figure(page: Page, box: Box, fighter: Fighter, marked: Mapping[str, int]) -> list[str]:
    """Draw the figure in the middle of the box, and give the tracks whose pips did not fit their plates."""
    stretch = min(_MOST_STRETCH, max(1, box.h / HEIGHT))
    piece = page.inlay(WIDTH, HEIGHT * stretch)
    for trim in _TRIM:
        piece.polygon(_stretched(trim, stretch), "joint")
        piece.polygon(_stretched(_mirrored(trim), stretch), "joint")
    plates = {facing: plate.stretched(stretch) for facing, plate in _PLATES.items()}
    largest = {facing: _largest_pip(plates[facing], points) for facing, points in fighter.armor.items()}
    size = min(filter(None, largest.values()), default=_PIP_SIZES[0])
    crowded = []
    for facing, points in fighter.armor.items():
        tag = pip_tag(facing)
        lost = marked.get(tag, 0)
        fits = largest[facing] is not None
        piece.polygon(plates[facing].outline, "plate", tag)
        _draw_callout(piece, facing, _figure(points, lost, fits), fighter.threshold(facing), stretch)
        if fits:
            _draw_pips(piece, plates[facing], points, lost, size, tag)
        else:
            crowded.append(tag)
    piece.polygon(_stretched(_CANOPY, stretch), "tint")
    if not _draw_structure(piece, fighter.structural_integrity, marked.get(INTEGRITY, 0), stretch):
        crowded.append(INTEGRITY)
    place = box.centered(piece.width, piece.height)
    page.place(piece, place.x, place.y)
    return crowded


def _figure(points: int, lost: int, fits: bool) -> str:
    """A number of points, with what is left of them, and a star if their pips are listed elsewhere."""
    shown = f"{points - lost}/{points}" if lost else str(points)
    return shown if fits else f"{shown}*"


def _draw_callout(piece: Page, facing: str, points: str, threshold: int, stretch: float) -> None:
    box, align, line = _CALLOUTS[facing]
    upper, lower = box._replace(y=box.bottom * stretch - box.h).cut_top(5.2)
    number = Style(8 if "/" in points else 12, "black")
    piece.phrase(upper, (facing.upper(), LABEL), (points, number), align=align)
    piece.phrase(lower, ("THRESHOLD", LABEL), (threshold, Style(9, "bold")), align=align)
    piece.line("frame", *_stretched(line, stretch))


def _draw_structure(piece: Page, points: int, lost: int, stretch: float) -> bool:
    """Draw the structural integrity, and say whether its squares fitted."""
    plate = _STRUCTURE.stretched(stretch)
    size = _largest_pip(plate, points)
    piece.polygon(plate.outline, "shaded", INTEGRITY)
    label = Box(36, plate.top - 4.6, 30, 4.6)
    figure = _figure(points, lost, fits=size is not None)
    piece.phrase(label, ("INTEGRITY", LABEL), (figure, Style(10, "black")), align="center")
    if size:
        _draw_pips(piece, plate, points, lost, size, INTEGRITY)
    return size is not None


def _span(outline: Sequence[Point], y: float) -> tuple[float, float]:
    """The left and right edges of an outline at one height."""
    crossings = [
        ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*outline, outline[0]])
        if min(ay, by) <= y < max(ay, by)
    ]
    return min(crossings, default=0), max(crossings, default=0)


def _rows(plate: Plate, size: float) -> list[tuple[Box, int]]:
    """Each row of a plate that can hold pips of this size, with how many, from its middle outwards."""
    rows = []
    pitch = size + _BETWEEN_ROWS
    for number in range(int((plate.bottom - plate.top - 2 * _FROM_THE_EDGE + _BETWEEN_ROWS) / pitch)):
        top = plate.top + _FROM_THE_EDGE + number * pitch
        lefts, rights = zip(
            _span(plate.outline, top - 0.3), _span(plate.outline, top + size + 0.3), strict=True
        )
        row = Box(max(lefts), top, min(rights) - max(lefts), size).inset(_FROM_THE_EDGE)
        if fives := max(0, pips.fives_across(row.w, size)):
            rows.append((row, 5 * fives))
    return sorted(rows, key=lambda row: abs(row[0].center[1] - plate.middle))


def _largest_pip(plate: Plate, points: int) -> float | None:
    """The largest size at which a plate holds this many pips, if it can at all."""
    return next((size for size in _PIP_SIZES if sum(room for _, room in _rows(plate, size)) >= points), None)


def _draw_pips(piece: Page, plate: Plate, points: int, lost: int, size: float, tag: str) -> None:
    """Pips in fives, on the rows nearest the plate's middle. On a wing they line up along its root."""
    rows: list[tuple[Box, int]] = []
    for nearest in _rows(plate, size):
        if sum(room for _, room in rows) < points:
            rows.append(nearest)
    drawn = 0
    for row, room in sorted(rows, key=lambda row: row[0].y):
        count = min(room, points - drawn)
        offsets = [at * (size + pips.GAP) + at // 5 * (pips.BETWEEN_FIVES - pips.GAP) for at in range(count)]
        x, y = row.center
        if row.right < WIDTH / 2:
            places = [row.right - size / 2 - offset for offset in offsets]
        elif row.x > WIDTH / 2:
            places = [row.x + size / 2 + offset for offset in offsets]
        else:
            places = [x - offsets[-1] / 2 + offset for offset in offsets]
        for number, across in enumerate(places, drawn):
            piece.pips.append(Pip(across, y, size, tag, tag == INTEGRITY, spent=number >= points - lost))
        drawn += count
