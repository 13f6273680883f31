"""A hex map, and what stands on it, in the terms of a Scene."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import cos, pi, sin, sqrt

from mechforge.engine.scene import Area, Figure, Mark, Point, Scene
from mechforge.units.hexmap import Hex, HexMap, Terrain, hex_name

SIDE = 2.0
"""The length of a hex's side in a Scene. A figure alone in its hex looks right with a radius of half this."""
HEIGHT = SIDE * sqrt(3)
_BUILDINGS = ("", "Lt", "Md", "Hv", "Hd")
# Where trees and stones stand in a hex, from its center, in lengths of a side.
_TREES = ((-0.5, -0.05), (0.5, -0.1), (0.0, 0.15), (-0.2, -0.22), (0.2, -0.22))
_STONES = ((-0.55, 0.0), (-0.2, 0.3), (0.3, 0.25), (0.55, -0.1), (0.05, -0.05), (-0.25, -0.3), (0.3, -0.35))


def center(board: HexMap, at: Hex) -> Point:
    column, row = at
    return (
        round(SIDE * (1.5 * column - 0.5), 2),
        round(HEIGHT * (board.height - row + 0.5 + 0.5 * (column % 2)), 2),
    )


def _on_circle(middle: Point, radius: float, count: int, first: float) -> tuple[Point, ...]:
    """Points clockwise on a circle. `first` is in turns from the north."""
    angles = [2 * pi * (first + n / count) for n in range(count)]
    return tuple(
        (round(middle[0] + radius * sin(a), 2), round(middle[1] + radius * cos(a), 2)) for a in angles
    )


def corners(board: HexMap, at: Hex, size: float = 1) -> tuple[Point, ...]:
    """Clockwise, so that the side of a facing runs from the corner of that number to the next."""
    return _on_circle(center(board, at), SIDE * size, 6, -1 / 12)


def spot(board: HexMap, at: Hex, place: int = 0, of: int = 1) -> tuple[Point, float]:
    """The point and radius for one of several figures in a hex, counting from 0."""
    if of == 1:
        return center(board, at), SIDE / 2
    return _on_circle(center(board, at), SIDE * 0.45, of, -0.25)[place], SIDE * (0.36 if of < 4 else 0.28)


def hex_area(board: HexMap, at: Hex, kind: str, label: str = "", about: str = "") -> Area:
    """Something that fills a hex, such as `fire`, `smoke`, `mines`, `objective` or `zone`."""
    return Area(kind, corners(board, at, 0.85), label=label, about=about)


def hex_mark(board: HexMap, kind: str, hexes: Iterable[Hex], radius: float = 0, label: str = "") -> Mark:
    """A `path`, `jump`, `hit` or `miss` through hexes, or a `blast` or `token` in one."""
    return Mark(kind, tuple([center(board, at) for at in hexes]), radius, label)


def hex_scene(
    board: HexMap,
    figures: Iterable[Figure] = (),
    over: Iterable[Area] = (),
    marks: Iterable[Mark] = (),
    score: str = "",
) -> Scene:
    """The map with `over` drawn on it."""
    width = SIDE * (1.5 * board.width + 0.5)
    depth = round(HEIGHT * (board.height + 0.5), 2)
    return Scene(width, depth, _areas(board) + tuple(over), tuple(figures), tuple(marks), score, grid=0)


@lru_cache(maxsize=8)
def _areas(board: HexMap) -> tuple[Area, ...]:
    layers = (_ground, _slopes, _roads, _cover, _labels)
    return tuple(
        area for layer in layers for at, here in board.terrain.items() for area in layer(board, at, here)
    )


def _ground(board: HexMap, at: Hex, here: Terrain) -> Iterator[Area]:
    if here.water is not None:
        kind = ("shallows", "water", "deep water")[min(here.water, 2)]
    elif here.pavement:
        kind = "pavement"
    elif here.level > 0:
        kind = f"level {min(here.level, 5)}"
    else:
        kind = "hollow" if here.level < 0 else "clear"
    yield Area(kind, corners(board, at), about=f"{hex_name(at)}: {', '.join(here.words)}")


def _slopes(board: HexMap, at: Hex, here: Terrain) -> Iterator[Area]:
    """A line along each hexside where the ground falls away, thicker for a greater drop."""
    for facing, other in board.adjacent[at]:
        if (drop := here.level - board[other].level) > 0:
            points = corners(board, at)
            yield Area("slope", (points[facing], points[(facing + 1) % 6]), 0.1 * min(drop, 3))


def _roads(board: HexMap, at: Hex, here: Terrain) -> Iterator[Area]:
    if here.road:
        middle = center(board, at)
        sides = _on_circle(middle, HEIGHT / 2, 6, 0)
        ends = [sides[facing] for facing in range(6) if here.road_leads(facing)] or [middle]
        points = tuple(point for end in ends for point in (end, middle))
        yield Area("bridge" if here.bridge else "road", points, 0.6)


def _cover(board: HexMap, at: Hex, here: Terrain) -> Iterator[Area]:
    """Stones, trees and buildings."""
    x, y = center(board, at)

    def scattered(kind: str, places: Iterable[Point], radius: float) -> Iterator[Area]:
        return (Area(kind, ((round(x + i * SIDE, 2), round(y + j * SIDE, 2)),), radius) for i, j in places)

    if here.rough or here.rubble:
        yield from scattered("rubble" if here.rubble else "rough", _STONES, 0.17)
    if here.woods:
        heavy = here.woods > 1
        yield from scattered("heavy woods" if heavy else "light woods", _TREES[: 5 if heavy else 3], 0.58)
    if here.building:
        label = f"{_BUILDINGS[here.building]}{here.height}"
        yield Area("building", _on_circle((x, y), SIDE * 0.66, 4, 1 / 8), label=label)


def _labels(board: HexMap, at: Hex, here: Terrain) -> Iterator[Area]:
    """A hex's number, its level and the depth of its water."""
    x, y = center(board, at)
    yield Area("number", ((x, round(y + 0.38 * HEIGHT, 2)),), 0.58, hex_name(at))
    words = []
    if here.level:
        words.append(f"L{here.level}")
    if here.water is not None:
        words.append(f"D{here.water}")
    if words:
        yield Area("text", ((x, round(y - 0.37 * HEIGHT, 2)),), 0.68, " ".join(words))
