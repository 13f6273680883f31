"""The planetary map: a twenty-faced globe of 252 hexes, and the ten orbit zones above it.

A hex is a number. Its name is its row, from A at the North Pole to P at the South, and its place in that row
from the west.

The net is the globe cut open and laid flat, as it is printed. A point on the net is a pair: how far east it
is in half hexes, and its row. A hex on a cut edge has several points. See "Mapsheets" in the rulebook.
"""

import re
from functools import cache
from itertools import accumulate

EDGE = 5
"""Hexes along an edge of a face: a house value, for 1,500 km hexes on a world of Terra's size."""
ROW_NAMES = "ABCDEFGHIJKLMNOP"
ROW_LENGTHS = tuple(max(1, 5 * min(row, EDGE, 3 * EDGE - row)) for row in range(3 * EDGE + 1))
"""Five faces meet at each pole, so the rows grow by five hexes each until they reach the middle band."""
ROW_STARTS = (0, *accumulate(ROW_LENGTHS))
HEXES = range(ROW_STARTS[-1])
ZONES = range(10)
STEPS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""From a point of the net to the six around it, clockwise from the east."""

NetPoint = tuple[int, int]
Triangle = frozenset[NetPoint]


def diamond(zone: int) -> tuple[NetPoint, ...]:
    """The corners of the two faces beneath an orbit zone, clockwise from the north."""
    x = EDGE * (zone + 1)
    top = EDGE * (zone % 2)  # The zones touch the North Pole and the South Pole by turns.
    return (x, top), (x + EDGE, top + EDGE), (x, top + 2 * EDGE), (x - EDGE, top + EDGE)


def _points(zone: int) -> list[NetPoint]:
    """The points of the net beneath an orbit zone, row by row."""
    middle, top = diamond(zone)[0]
    points = []
    for rows_down in range(2 * EDGE + 1):
        half_width = min(rows_down, 2 * EDGE - rows_down)
        for x in range(middle - half_width, middle + half_width + 1, 2):
            points.append((x, top + rows_down))
    return points


def _hex_at(x: int, row: int) -> int:
    """The hex at a point of the net."""
    in_middle_band = EDGE <= row <= 2 * EDGE
    if in_middle_band:
        place = (x - row + EDGE) // 2
    else:
        # Near a pole the row is cut into five faces, with gaps between them.
        face_width = min(row, 3 * EDGE - row)
        first_tip = EDGE if row < EDGE else 2 * EDGE
        face, half_hexes = divmod(x - first_tip + face_width, 2 * EDGE)
        place = face * face_width + half_hexes // 2
    return ROW_STARTS[row] + place % ROW_LENGTHS[row]


def around(point: NetPoint) -> list[NetPoint]:
    """The six points next to one, clockwise from the east. Some may lie off the net."""
    x, row = point
    return [(x + east, row + south) for east, south in STEPS]


def _triangles() -> set[Triangle]:
    """Every three adjacent points of the net that lie beneath one orbit zone."""
    found = set()
    for zone in ZONES:
        points = set(_points(zone))
        for point in points:
            ring = around(point)
            # Taking the two triangles below and to the east of each point finds every one.
            for step in (0, 1):
                triangle = frozenset({point, ring[step], ring[step + 1]})
                if triangle <= points:
                    found.add(triangle)
    return found


NET = {point: _hex_at(*point) for zone in ZONES for point in _points(zone)}
"""The hex at each point of the net."""
TRIANGLES = _triangles()
"""The small triangles of the net, each between the centres of three hexes."""
BENEATH = tuple(tuple(sorted({NET[point] for point in _points(zone)})) for zone in ZONES)
"""Each zone's hexes. One on a border is beneath every zone that shares it."""
ZONES_OVER = tuple(tuple(zone for zone in ZONES if at in BENEATH[zone]) for at in HEXES)
"""The orbit zones above each hex."""


def _rings() -> tuple[tuple[int, ...], ...]:
    """Each hex's neighbours, in order round it."""
    # For each hex and each of its neighbours, the two hexes that touch them both.
    shared: list[dict[int, set[int]]] = [{} for _ in HEXES]
    for triangle in TRIANGLES:
        corners = {NET[point] for point in triangle}
        for at in corners:
            for other in corners - {at}:
                shared[at].setdefault(other, set()).update(corners - {at, other})
    rings = []
    for beside in shared:
        ring = [min(beside)]
        while onward := beside[ring[-1]].difference(ring):
            ring.append(min(onward))
        rings.append(tuple(ring))
    return tuple(rings)


NEIGHBOURS = _rings()
"""Each hex's six neighbours in order round it, or five at the globe's twelve corners."""


def row_of(at: int) -> int:
    """The row that a hex is in, from 0 at the North Pole."""
    return next(row for row, start in enumerate(ROW_STARTS[1:]) if at < start)


def hex_name(at: int) -> str:
    """A hex's name, such as `G18`."""
    row = row_of(at)
    return f"{ROW_NAMES[row]}{at - ROW_STARTS[row] + 1}"


def hex_named(name: str) -> int | None:
    """The hex that has a name such as `G18`, `g 18` or `C-07`, or None if there is none."""
    found = re.fullmatch(r"([A-P])[ -]?0?([1-9][0-9]?)", name.strip().upper())
    if not found:
        return None
    row = ROW_NAMES.index(found[1])
    place = int(found[2])
    if place > ROW_LENGTHS[row]:
        return None
    return ROW_STARTS[row] + place - 1


@cache
def distances(start: int) -> tuple[int, ...]:
    """The distance by air from one hex to every hex."""
    distance = {start: 0}
    queue = [start]
    for at in queue:
        for other in NEIGHBOURS[at]:
            if other not in distance:
                distance[other] = distance[at] + 1
                queue.append(other)
    return tuple(distance[at] for at in HEXES)
