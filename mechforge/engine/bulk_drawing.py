"""A very large map's ground as layers of plain lines, which are quick to write as SVG or PDF.

A renderer spends time and memory on every element, and most of all on text. So all that has one paint is one
layer, a disc is a dot of a round pen, and labels are written with pen strokes and not with a font.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mechforge.engine.drawing import INKS, OPACITY, colour, label_of
from mechforge.engine.scene import Area, Point, Scene

MOST_LABELS_IN_TYPE = 1_200
"""A map with more is drawn in bulk. On one page its hex numbers are then about 3 points high, or less."""

Line = Sequence[Point]

_COVER = ("rough", "rubble", "light woods", "heavy woods", "building")
"""What may share a hex, from the lowest to the highest."""

_STROKES = {
    "0": "00 06 46 40 00",
    "1": "15 26 20",
    "2": "06 46 43 01 00 40",
    "3": "06 46 23 42 40 00",
    "4": "30 36 02 42",
    "5": "46 06 04 43 40 00",
    "6": "36 04 00 40 43 03",
    "7": "06 46 10",
    "8": "06 46 44 02 00 40 42 04 06",
    "9": "10 42 46 06 03 43",
    "-": "13 33",
    " ": "",
    "D": "00 06 26 44 42 20 00",
    "H": "06 00 03 43 46 40",
    "L": "06 00 40",
    "M": "00 06 23 46 40",
    "d": "46 40 00 04 44",
    "t": "04 34 14 16 10 30",
    "v": "04 20 44",
}
"""The characters of a hex's labels. Each is one line on a grid, from 0 to 4 across and 0 to 6 up."""
_LETTERS = {
    character: [(int(point[0]), int(point[1])) for point in points.split()]
    for character, points in _STROKES.items()
}
_LETTER_PITCH = 6
_GRID_STEPS_IN_TYPE_SIZE = 10
_EDGE_BRIGHTNESS = 0.73
_EDGE_WIDTH = 0.05


class Layer(NamedTuple):
    """Lines of one pen. With a `fill` they are the outlines of shapes. They can be read once."""

    lines: Iterable[Line]
    pen: str
    pen_width: float
    fill: str = ""


class _Paint(NamedTuple):
    kind: str
    colour: str
    radius: float
    is_disc: bool


def is_very_large(scene: Scene) -> bool:
    return not scene.grid and sum(bool(area.label) for area in scene.areas) > MOST_LABELS_IN_TYPE


def split(scene: Scene) -> tuple[Scene, Scene]:
    """The ground that can be drawn in bulk, and the rest, which is drawn over it in the usual way."""
    ground = []
    rest = []
    for area in scene.areas:
        if area.kind in OPACITY or area.kind == "border" or not set(area.label) <= _LETTERS.keys():
            rest.append(area)
        else:
            ground.append(area)
    return scene._replace(areas=tuple(ground)), scene._replace(areas=tuple(rest))


def layers_of(ground: Iterable[Area]) -> Iterator[Layer]:
    """The layers, from the lowest to the highest."""
    shapes: dict[_Paint, list[Area]] = defaultdict(list)
    labelled: dict[tuple[float, str], list[Area]] = defaultdict(list)
    for area in ground:
        if area.kind not in INKS:
            shapes[_Paint(area.kind, colour(area), area.radius, len(area.points) == 1)].append(area)
        if area.label:
            _, size, ink = label_of(area)
            labelled[size, ink].append(area)

    for paint in sorted(shapes, key=lambda paint: _COVER.index(paint.kind) if paint.kind in _COVER else -1):
        yield from _shapes(paint, shapes[paint])
    for (size, ink), areas in labelled.items():
        step = size / _GRID_STEPS_IN_TYPE_SIZE
        yield Layer(_lettering(areas, step), ink, 0.8 * step)


def _shapes(paint: _Paint, areas: list[Area]) -> Iterator[Layer]:
    edge = "#" + bytes(round(part * _EDGE_BRIGHTNESS) for part in bytes.fromhex(paint.colour[1:])).hex()
    outlines = (area.points for area in areas)
    if paint.is_disc:
        yield Layer(map(_dot, areas), edge, 2 * paint.radius + _EDGE_WIDTH)
        yield Layer(map(_dot, areas), paint.colour, 2 * paint.radius - _EDGE_WIDTH)
    elif paint.radius:
        yield Layer(outlines, paint.colour, paint.radius)
    else:
        yield Layer(outlines, edge, _EDGE_WIDTH, fill=paint.colour)


def _dot(area: Area) -> Line:
    """Some renderers draw nothing for a line of no length."""
    x, y = area.points[0]
    return (x, y), (x + 0.01, y)


def _lettering(areas: list[Area], step: float) -> Iterator[Line]:
    """A line for each character of each label, which is centered on its place."""
    for area in areas:
        (x, y), _, _ = label_of(area)
        left = x - step * (_LETTER_PITCH * len(area.label) / 2 - 1)
        foot = y - 3 * step
        for character in area.label:
            if points := _LETTERS[character]:
                yield [(left + across * step, foot + up * step) for across, up in points]
            left += _LETTER_PITCH * step
