"""Geometry of a table measured in inches. y runs north; a bearing is in degrees clockwise from north."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import atan2, ceil, cos, degrees, dist, hypot, radians, sin, sqrt
from operator import or_
from typing import Generic, TypeVar

Point = tuple[float, float]
Span = tuple[float, float]
"""Where a line enters and leaves a shape, as fractions of the line."""

T = TypeVar("T")


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360


def step(start: Point, heading: float, inches: float) -> Point:
    """The point that far from `start` on a bearing."""
    angle = radians(heading)
    return (start[0] + inches * sin(angle), start[1] + inches * cos(angle))


def toward(start: Point, end: Point, inches: float) -> Point:
    """The point that far from `start` on the line through `end`."""
    share = inches / (dist(start, end) or 1)
    return (start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]))


def rounded(point: Point) -> Point:
    """A point to a hundredth of an inch, which keeps logs short and the same on every machine."""
    return ((point[0] * 100 + 0.5) // 1 / 100, (point[1] * 100 + 0.5) // 1 / 100)


def turn_between(first: float, second: float) -> float:
    """The smaller angle between two bearings."""
    return abs((first - second + 180) % 360 - 180)


def length(path: Sequence[Point]) -> float:
    return dist(*path) if len(path) == 2 else sum(dist(*leg) for leg in pairwise(path))


def nearest_on_line(point: Point, start: Point, end: Point) -> Point:
    """The point between `start` and `end` that is nearest to another."""
    x, y = start
    dx = end[0] - x
    dy = end[1] - y
    share = ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy or 1)
    if share <= 0:
        return start
    if share >= 1:
        return end
    return (x + share * dx, y + share * dy)


@dataclass(frozen=True)
class Disc:
    """A circle on the table, such as a base or a tree."""

    center: Point
    radius: float

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, south, east and north."""
        x, y = self.center
        return (x - self.radius, y - self.radius, x + self.radius, y + self.radius)

    def gap(self, point: Point) -> float:
        """The distance to the shape: 0 within it."""
        gap = dist(point, self.center) - self.radius
        return gap if gap > 0 else 0.0

    def nearest(self, point: Point) -> Point:
        return toward(self.center, point, self.radius) if self.gap(point) else point

    def gap_to_line(self, start: Point, end: Point) -> float:
        return self.gap(nearest_on_line(self.center, start, end))

    def span(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        """The part of the line from (x, y) to (x + dx, y + dy) that is inside, or None if it misses."""
        cx, cy = self.center
        cx -= x
        cy -= y
        square = dx * dx + dy * dy
        aside = cx * dy - cy * dx
        inside = self.radius * self.radius * square - aside * aside
        if inside <= 0:
            return None
        middle = (cx * dx + cy * dy) / square
        half = sqrt(inside) / square
        enter = middle - half
        leave = middle + half
        if leave <= 0 or enter >= 1:
            return None
        return (enter if enter > 0 else 0.0, leave if leave < 1 else 1.0)


@dataclass(frozen=True)
class Polygon:
    """A convex polygon, with its corners anticlockwise."""

    corners: tuple[Point, ...]

    @cached_property
    def center(self) -> Point:
        xs, ys = zip(*self.corners, strict=True)
        return (sum(xs) / len(xs), sum(ys) / len(ys))

    @cached_property
    def radius(self) -> float:
        """The radius of the circle about `center` that holds it."""
        return max(dist(self.center, corner) for corner in self.corners)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.corners, strict=True)
        return (min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def edges(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(pairwise((*self.corners, self.corners[0])))

    @cached_property
    def _walls(self) -> tuple[tuple[float, float, float], ...]:
        """Each edge's outward unit normal, and its distance from the origin along that."""
        walls = []
        for (x, y), (far_x, far_y) in self.edges:
            size = hypot(far_x - x, far_y - y)
            nx = (far_y - y) / size
            ny = (x - far_x) / size
            walls.append((nx, ny, nx * x + ny * y))
        return tuple(walls)

    def gap(self, point: Point) -> float:
        return dist(point, self.nearest(point))

    def gap_to_edge(self, point: Point) -> float:
        return min(dist(point, nearest_on_line(point, *edge)) for edge in self.edges)

    def nearest(self, point: Point) -> Point:
        x, y = point
        farthest = 0.0
        edge = None
        for (nx, ny, offset), each in zip(self._walls, self.edges, strict=True):
            if (outside := nx * x + ny * y - offset) > farthest:
                farthest = outside
                edge = each
        return nearest_on_line(point, *edge) if edge else point

    def gap_to_line(self, start: Point, end: Point) -> float:
        if self.span(*start, end[0] - start[0], end[1] - start[1]):
            return 0.0
        corners = [dist(corner, nearest_on_line(corner, start, end)) for corner in self.corners]
        return min(self.gap(start), self.gap(end), *corners)

    def span(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        """The part of the line that is inside, found by cutting it at each edge in turn."""
        enter = 0.0
        leave = 1.0
        for nx, ny, offset in self._walls:
            room = offset - nx * x - ny * y
            speed = nx * dx + ny * dy
            if speed > 0:
                if room < leave * speed:
                    leave = room / speed
            elif speed < 0:
                if room < enter * speed:
                    enter = room / speed
            elif room < 0:
                return None
        return (enter, leave) if enter < leave else None


Shape = Disc | Polygon


def rectangle(center: Point, width: float, depth: float, turned: float = 0) -> Polygon:
    """A rectangle whose `width` runs east and `depth` north, before it is turned clockwise."""
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    corners = (step(step(center, turned + 90, x * width / 2), turned, y * depth / 2) for x, y in signs)
    return Polygon(tuple((round(x, 3), round(y, 3)) for x, y in corners))


def hull(points: Iterable[Point]) -> Polygon:
    """The smallest convex polygon round the points. It has under three corners if they are in a line."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in run:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-9:
                    break
                chain.pop()
            chain.append((x, y))
        corners += chain[:-1]
    return Polygon(tuple(corners))


def gap_between(first: Shape, second: Shape) -> float:
    if isinstance(first, Disc):
        return max(0.0, second.gap(first.center) - first.radius)
    return min(first.gap(second.center), *(second.gap_to_line(*edge) for edge in first.edges))


class Index(Generic[T]):
    """Finds the things whose shapes come within `margin` of the box round a line, without trying each.

    For each inch along each axis it keeps, as bits, the things that start before it and that end after it.
    """

    def __init__(self, things: Sequence[tuple[T, Shape]], width: float, depth: float, margin: float) -> None:
        self._things = [thing for thing, _ in things]
        self._found: dict[int, tuple[T, ...]] = {}
        boxes = [shape.bounds for _, shape in things]
        self._west, self._east = _masks([(box[0] - margin, box[2] + margin) for box in boxes], width)
        self._south, self._north = _masks([(box[1] - margin, box[3] + margin) for box in boxes], depth)

    def near(self, x: float, y: float, far_x: float, far_y: float) -> tuple[T, ...]:
        """Both ends must be on the table, or less than an inch off it."""
        if x > far_x:
            x, far_x = far_x, x
        if y > far_y:
            y, far_y = far_y, y
        bits = self._west[int(far_x)] & self._east[int(x)] & self._south[int(far_y)] & self._north[int(y)]
        found = self._found.get(bits)
        if found is None:
            found = self._found[bits] = self._things_of(bits)
        return found

    def _things_of(self, bits: int) -> tuple[T, ...]:
        """The things whose bits are set, in their order."""
        things = []
        while bits:
            lowest = bits & -bits
            things.append(self._things[lowest.bit_length() - 1])
            bits ^= lowest
        return tuple(things)


def _masks(extents: list[tuple[float, float]], inches: float) -> tuple[list[int], list[int]]:
    """For each inch of one axis, as bits: the things that have started by it, and those not ended."""
    last = ceil(inches) + 1
    started = [0] * (last + 1)
    unfinished = [0] * (last + 1)
    for number, (low, high) in enumerate(extents):
        started[min(max(int(low), 0), last)] |= 1 << number
        unfinished[min(max(int(high), 0), last)] |= 1 << number
    started = list(accumulate(started, or_))
    unfinished = list(accumulate(reversed(unfinished), or_))[::-1]
    return started, unfinished
