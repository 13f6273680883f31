"""The planetary map: a twenty-faced globe of 252 hexes, its ten orbit zones, and its flat net.

A hex is a number. Its name is its row, from A at the North Pole to P at the South, and its place in that row
from the west. On the net a point is (x in half hexes, row); a hex on a cut edge has several.
"""

import re
from functools import cache
from itertools import accumulate

EDGE = 5
"""Hexes along an edge of a face: a house value, for 1,500 km hexes on a world of Terra's size."""
ROW_NAMES = "ABCDEFGHIJKLMNOP"
ROW_LENGTHS = tuple(max(1, 5 * min(row, EDGE, 3 * EDGE - row)) for row in range(3 * EDGE + 1))
ROW_STARTS = (0, *accumulate(ROW_LENGTHS))
HEXES = range(ROW_STARTS[-1])
ZONES = range(10)
STEPS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""From a point of the net to the six around it, clockwise from the east."""

NetPoint = tuple[int, int]
Triangle = frozenset[NetPoint]


def diamond(zone: int) -> tuple[NetPoint, ...]:
    """The corners of the two faces beneath an orbit zone, clockwise from the north."""
    x, top = EDGE * (zone + 1), EDGE * (zone % 2)
    return (x, top), (x + EDGE, top + EDGE), (x, top + 2 * EDGE), (x - EDGE, top + EDGE)


def _points(zone: int) -> list[NetPoint]:
    middle, top = diamond(zone)[0]
    widths = ((top + down, min(down, 2 * EDGE - down)) for down in range(2 * EDGE + 1))
    return [(x, row) for row, half in widths for x in range(middle - half, middle + half + 1, 2)]


def _hex_at(x: int, row: int) -> int:
    if EDGE <= row <= 2 * EDGE:
        place = (x - row + EDGE) // 2
    else:
        width = min(row, 3 * EDGE - row)
        face, across = divmod(x - (EDGE if row < EDGE else 2 * EDGE) + width, 2 * EDGE)
        place = face * width + across // 2
    return ROW_STARTS[row] + place % ROW_LENGTHS[row]


def around(point: NetPoint) -> list[NetPoint]:
    return [(point[0] + x, point[1] + row) for x, row in STEPS]


def _triangles() -> set[Triangle]:
    found = set()
    for zone in ZONES:
        points = set(_points(zone))
        for point in points:
            ring = around(point)
            found |= {t for n in (0, 1) if (t := frozenset({point, ring[n], ring[n + 1]})) <= points}
    return found


NET = {point: _hex_at(*point) for zone in ZONES for point in _points(zone)}
TRIANGLES = _triangles()
"""The small triangles of the net, each between the centres of three hexes."""
BENEATH = tuple(tuple(sorted({NET[point] for point in _points(zone)})) for zone in ZONES)
"""Each zone's hexes. One on a border is beneath every zone that shares it."""
ZONES_OVER = tuple(tuple(zone for zone in ZONES if at in BENEATH[zone]) for at in HEXES)


def _rings() -> tuple[tuple[int, ...], ...]:
    links: list[dict[int, set[int]]] = [{} for _ in HEXES]
    for triangle in TRIANGLES:
        corners = {NET[point] for point in triangle}
        for at in corners:
            for other in corners - {at}:
                links[at].setdefault(other, set()).update(corners - {at, other})
    rings = []
    for beside in links:
        ring = [min(beside)]
        while onward := beside[ring[-1]].difference(ring):
            ring.append(min(onward))
        rings.append(tuple(ring))
    return tuple(rings)


NEIGHBOURS = _rings()
"""Each hex's six neighbours in order round it, or five at the globe's twelve corners."""


def row_of(at: int) -> int:
    return next(row for row, start in enumerate(ROW_STARTS[1:]) if at < start)


def hex_name(at: int) -> str:
    row = row_of(at)
    return f"{ROW_NAMES[row]}{at - ROW_STARTS[row] + 1}"


def hex_named(name: str) -> int | None:
    found = re.fullmatch(r"([A-P])[ -]?0?([1-9][0-9]?)", name.strip().upper())
    if found and int(found[2]) <= ROW_LENGTHS[row := ROW_NAMES.index(found[1])]:
        return ROW_STARTS[row] + int(found[2]) - 1
    return None


@cache
def distances(start: int) -> tuple[int, ...]:
    """How many hexes each is from this one, by air."""
    far, queue = {start: 0}, [start]
    for at in queue:
        for other in NEIGHBOURS[at]:
            if other not in far:
                far[other] = far[at] + 1
                queue.append(other)
    return tuple(far[at] for at in HEXES)
