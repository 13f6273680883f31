"""Geometry of a hex map: distance, lines, facings and arcs. `units/hexmap.py` says how hexes are numbered.

Inside, a hex's place is often its `slant`: its column, and its row counted along the south-east diagonal.
Differences of slants are the same all over the map, so what depends only on them is worked out once.
"""

from functools import cache, lru_cache
from math import atan2, degrees, sqrt

from mechforge.units.hexmap import FACINGS, Hex, hex_name, neighbours

__all__ = [
    "FACINGS",
    "Hex",
    "bearing",
    "distance",
    "facings_toward",
    "hex_name",
    "in_arc",
    "line",
    "neighbour",
    "neighbours",
    "off_facing",
    "ring",
    "slant_line",
    "turns_between",
    "within",
]

Step = tuple[Hex, ...]
"""A hex that a line crosses, or the two whose shared side it runs along."""

_SLANTS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
# Across, a unit is half a hex's side; down, it is half a hex's height. So corners are on whole numbers.
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


def _slant(start: Hex, end: Hex) -> tuple[int, int]:
    """How far `end` is from `start`, across and down. The diagonal drops a row for every two columns."""
    return end[0] - start[0], end[1] - start[1] - (end[0] + 1) // 2 + (start[0] + 1) // 2


def _shifted(start: Hex, across: int, down: int) -> Hex:
    """The hex at that slant from `start`."""
    column = start[0] + across
    return column, start[1] + down + (column + 1) // 2 - (start[0] + 1) // 2


def neighbour(at: Hex, facing: int, hexes: int = 1) -> Hex:
    """The hex that many steps straight ahead. `facing` may be any whole number."""
    across, down = _SLANTS[facing % 6]
    return _shifted(at, across * hexes, down * hexes)


def distance(start: Hex, end: Hex) -> int:
    """The fewest steps from one hex to another. The bots call it so often that `_slant` is written out."""
    column, row = start
    far_column, far_row = end
    across = far_column - column
    down = far_row - row - (far_column + 1) // 2 + (column + 1) // 2
    if across < 0:
        across = -across
        down = -down
    if down >= 0:
        return across + down
    return across if across > -down else -down


@lru_cache(maxsize=1 << 13)
def ring(center: Hex, radius: int) -> tuple[Hex, ...]:
    """The hexes at exactly that distance, clockwise from the north. Some may be off the map."""
    column, row = center
    parity = column % 2
    return tuple([(column - parity + across, row + down) for across, down in _first_ring(parity, radius)])


@cache
def _first_ring(column: int, radius: int) -> tuple[Hex, ...]:
    """The ring round row 0 of column 0 or 1. Every other ring is a copy of one of these."""
    center = column, 0
    sides = [(neighbour(center, facing, radius), facing + 2) for facing in range(6)]
    return tuple([neighbour(corner, way, n) for corner, way in sides for n in range(radius)]) or (center,)


@lru_cache(maxsize=1 << 12)
def within(center: Hex, radius: int) -> tuple[Hex, ...]:
    """The hexes at that distance or less, nearest first. Some may be off the map."""
    return tuple([at for each in range(radius + 1) for at in ring(center, each)])


def trace_line(start: Hex, end: Hex) -> tuple[Step, ...]:
    """What lies between two hexes' centers, in order and without those two.

    Of a pair, the hex on the left hand comes first, and one may be off the map. A hex touched only at a
    corner is not on the line. A line can cross more hexes than its length in hexes.
    """
    return tuple(
        [
            _shared(tuple([_shifted(start, *slant) for slant in step]))
            for step in slant_line(*_slant(start, end))
        ]
    )


line = lru_cache(maxsize=1 << 16)(trace_line)
"""The same, cached. A caller that caches its own answers saves memory by calling `trace_line`."""


@lru_cache(maxsize=1 << 14)
def _shared(step: Step) -> Step:
    """The one copy of a step that all cached lines share, which saves memory."""
    return step


@cache
def slant_line(across: int, down: int) -> tuple[Step, ...]:
    """The steps of a line, as slants from its start.

    Each hex near the line is measured, in whole numbers, `aside` from it and `along` it. The line crosses
    the hex if it passes nearer than the hex's corners `reach`.
    """
    length = max(abs(across), abs(down), abs(across + down))
    x = 3 * across
    y = 2 * down + across
    reach = max(x * corner_y - y * corner_x for corner_x, corner_y in _CORNERS)
    along_sides = sum(x * corner_y - y * corner_x == reach for corner_x, corner_y in _CORNERS) == 2
    # Each step along the line falls among four hexes, and the line can cross no others.
    near = {
        (across * n // length + i, down * n // length + j)
        for n in range(1, length)
        for i in (0, 1)
        for j in (0, 1)
    }
    steps: dict[int, list[tuple[int, Hex]]] = {}
    for slant in near:
        hex_x = 3 * slant[0]
        hex_y = 2 * slant[1] + slant[0]
        aside = x * hex_y - y * hex_x
        along = x * hex_x + 3 * y * hex_y
        if not 0 < along < x * x + 3 * y * y:
            continue
        # At full reach a line touches a corner, unless it is parallel to a side and so runs along it.
        if abs(aside) < reach or (along_sides and abs(aside) == reach):
            steps.setdefault(along, []).append((aside, slant))
    return tuple(tuple(slant for _, slant in sorted(steps[along])) for along in sorted(steps))


def bearing(start: Hex, end: Hex) -> float:
    """Degrees clockwise from north, exact at every multiple of 30. A hex's bearing from itself is 0."""
    return _bearing(*_slant(start, end))


@cache
def _bearing(across: int, down: int) -> float:
    return round(degrees(atan2(sqrt(3) * across, -(2 * down + across))), 6) % 360


def off_facing(at: Hex, facing: int, target: Hex) -> float:
    """Degrees from straight ahead, over -180 and up to 180; the right hand is positive. Its own hex is 0."""
    return 180 - (180 - _bearing(*_slant(at, target)) + 60 * facing) % 360 if at != target else 0


def in_arc(at: Hex, facing: int, target: Hex, each_side: float) -> bool:
    """Whether a hex's center is within that many degrees of straight ahead, the edge included."""
    return abs(off_facing(at, facing, target)) <= each_side


def facings_toward(start: Hex, end: Hex) -> tuple[int, ...]:
    """The hexside by which a line to `end` leaves `start`; or the two, left first, at a corner."""
    facing, past = divmod(_bearing(*_slant(start, end)) + 30, 60)
    return (int(facing) % 6,) if past else (int(facing - 1) % 6, int(facing) % 6)


def turns_between(facing: int, other: int) -> int:
    """Hexsides to turn, the shorter way."""
    return (0, 1, 2, 3, 2, 1)[(facing - other) % 6]
