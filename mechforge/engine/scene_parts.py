"""Measuring a Scene's areas, and making the scenes and markings that a printed map needs."""

from collections.abc import Iterable, Iterator
from math import sqrt

from mechforge.engine.drawing import INKS, SIDES
from mechforge.engine.scene import Area, Point, Scene, Window

SQUARE_IN_A_HEX = sqrt(3) - 1
"""The side of the largest square that fits in a hex, as a share of the hex's width across its flats."""
_WIDEST_LETTER = 0.7
"""As a share of a label's size."""
_EDGE_LETTERS_APART = 7


def bounds(area: Area) -> Window:
    """A rectangle that holds the area."""
    xs, ys = zip(*area.points, strict=True)
    across = up = area.radius
    if area.kind in INKS:
        across = area.radius * _WIDEST_LETTER * len(area.label) / 2
    return Window(min(xs) - across, min(ys) - up, max(xs) + across, max(ys) + up)


def extent(areas: Iterable[Area]) -> Window:
    """A rectangle that holds all of the areas."""
    wests, souths, easts, norths = zip(*map(bounds, areas), strict=True)
    return Window(min(wests), min(souths), max(easts), max(norths))


def scene_of(areas: Iterable[Area]) -> Scene:
    """A scene of just these areas, moved so that they fill it."""
    areas = tuple(areas)
    whole = extent(areas)
    moved = (
        area._replace(points=tuple((x - whole.west, y - whole.south) for x, y in area.points))
        for area in areas
    )
    return Scene(whole.width, whole.depth, tuple(moved), (), grid=0)


def rectangle(window: Window) -> tuple[Point, ...]:
    west, south, east, north = window
    return (west, south), (east, south), (east, north), (west, north)


def label(at: Point, size: float, words: str, colour: str = "") -> Area:
    return Area("text", (at,), size, words, colour=colour)


def home_edge(scene: Scene, edge: str, letter: str) -> Iterator[Area]:
    """A line just outside one of the scene's edges, with the letter of the side whose home it is."""

    def beside(along: float, out: float) -> Point:
        """The point that is a share of the way `along` the edge, and so many units `out` from it."""
        return {
            "south": (along * scene.width, -out),
            "north": (along * scene.width, scene.depth + out),
            "west": (-out, along * scene.depth),
            "east": (scene.width + out, along * scene.depth),
        }[edge]

    ink = SIDES[letter]
    yield Area(f"side {letter}'s home edge", (beside(0, 0.12), beside(1, 0.12)), 0.18, colour=ink)
    length = scene.width if edge in ("south", "north") else scene.depth
    count = max(1, round(length / _EDGE_LETTERS_APART))
    for number in range(count):
        yield label(beside((number + 0.5) / count, 0.55), 0.75, letter, ink)
