"""The way round terrain too steep to climb."""

from heapq import heappop, heappush
from math import dist

from mechforge.engine.tabletop import Disc, Point, step, toward
from mechforge.games.alpha_strike.rules.terrain import RADIUS, STEEPEST, Feature, Terrain

CLEARANCE = RADIUS + 0.6
"""How far a turning point is from its obstacle: room for a unit's base, and a little more."""


class Detours:
    """The turning points beside a table's obstacles, and which of them have an open line between them."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.obstacles = {
            feature
            for feature in terrain.features
            if feature.solid and feature.top - feature.floor > STEEPEST
        }
        self._corners: list[Point] | None = None
        self._open: dict[tuple[Point, Point], bool] = {}

    def way(self, start: Point, end: Point) -> list[Point]:
        """The turning points of the shortest way from `start`, and then `end`.

        It is just `end` if nothing is in the way, if either point is in an obstacle, or if there is no way.
        """
        if self._goes_straight(start, end):
            return [end]
        # An A* search. Each entry is the least that a whole way could be, the inches so far, and the path.
        queue: list[tuple[float, float, list[Point]]] = [(0, 0, [start])]
        reached = set()
        while queue:
            _, inches, path = heappop(queue)
            here = path[-1]
            if here in reached:
                continue
            if len(path) > 1 and not self._joined(path[-2], here, last=here == end):
                continue
            if here == end:
                return path[1:]
            reached.add(here)
            for there in (*self._turning_points(), end):
                if there not in reached:
                    farther = inches + dist(here, there)
                    heappush(queue, (farther + dist(there, end), farther, [*path, there]))
        return [end]

    def _goes_straight(self, start: Point, end: Point) -> bool:
        """Whether nothing is between two points, or one of them is in the obstacle that is."""
        blocking = self._blocking(start, end, room=0)
        return not blocking or any(not each.shape.gap(point) for each in blocking for point in (start, end))

    def is_open(self, start: Point, end: Point) -> bool:
        """Whether the straight line between two points crosses no obstacle."""
        return not self._blocking(start, end, 0)

    def _joined(self, start: Point, end: Point, last: bool) -> bool:
        """Whether one leg of a way is open. Every leg but the `last` needs room for a unit's base."""
        if (start, end) not in self._open:
            self._open[start, end] = not self._blocking(start, end, 0 if last else RADIUS - 0.02)
        return self._open[start, end]

    def _blocking(self, start: Point, end: Point, room: float) -> list[Feature]:
        """The obstacles that a line crosses, or passes within `room` inches of."""
        near = self.obstacles and self.obstacles.intersection(self.terrain.near(*start, *end))
        if not near:
            return []
        if room:
            return [feature for feature in near if feature.shape.gap_to_line(start, end) < room]
        east = end[0] - start[0]
        north = end[1] - start[1]
        return [feature for feature in near if feature.shape.span(*start, east, north)]

    def _turning_points(self) -> list[Point]:
        """The points round every obstacle that are on the table, worked out when first needed."""
        if self._corners is None:
            points = []
            for feature in self.terrain.features:
                if feature in self.obstacles:
                    points += _points_round(feature)
            self._corners = [(round(x, 2), round(y, 2)) for x, y in points if self.terrain.holds((x, y))]
        return self._corners


def _points_round(obstacle: Feature) -> list[Point]:
    """The turning points round one obstacle: eight round a disc, or one outside each corner."""
    shape = obstacle.shape
    if isinstance(shape, Disc):
        # An octagon clears a circle if its corners are 1.09 times as far out.
        return [step(shape.center, heading, 1.09 * shape.radius + CLEARANCE) for heading in range(0, 360, 45)]
    points = []
    next_edges = (*shape.edges[1:], shape.edges[0])
    for (before, corner), (_, after) in zip(shape.edges, next_edges, strict=True):
        # Carry both edges an inch past the corner. Straight outward is midway between them.
        first_x, first_y = toward(corner, before, -1)
        second_x, second_y = toward(corner, after, -1)
        outward = ((first_x + second_x) / 2, (first_y + second_y) / 2)
        points.append(toward(corner, outward, CLEARANCE))
    return points
