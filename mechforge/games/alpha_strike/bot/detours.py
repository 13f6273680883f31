"""The way round terrain too steep to climb."""

from heapq import heappop, heappush
from math import dist

from mechforge.engine.tabletop import Disc, Point, step, toward
from mechforge.games.alpha_strike.rules.terrain import RADIUS, STEEPEST, Feature, Terrain

CLEARANCE = RADIUS + 0.6


class Detours:
    """A map of the turning points beside each obstacle, joined where the way between is open."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.obstacles = {
            each for each in terrain.features if each.solid and each.top - each.floor > STEEPEST
        }
        self._corners: list[Point] | None = None
        self._open: dict[tuple[Point, Point], bool] = {}

    def way(self, start: Point, end: Point) -> list[Point]:
        """The turning points from start to end, ending with `end`; only that if there is no way round."""
        blocking = self._blocking(start, end, 0)
        if not blocking or any(not each.shape.gap(point) for each in blocking for point in (start, end)):
            return [end]
        queue: list[tuple[float, float, list[Point]]] = [(0, 0, [start])]
        reached = set()
        while queue:
            _, inches, path = heappop(queue)
            here = path[-1]
            if here in reached or (len(path) > 1 and not self._joined(path[-2], here, here == end)):
                continue
            if here == end:
                return path[1:]
            reached.add(here)
            for there in (*self._turning_points(), end):
                if there not in reached:
                    farther = inches + dist(here, there)
                    heappush(queue, (farther + dist(there, end), farther, [*path, there]))
        return [end]

    def is_open(self, start: Point, end: Point) -> bool:
        return not self._blocking(start, end, 0)

    def _joined(self, start: Point, end: Point, last: bool) -> bool:
        if (start, end) not in self._open:
            self._open[start, end] = not self._blocking(start, end, 0 if last else RADIUS - 0.02)
        return self._open[start, end]

    def _blocking(self, start: Point, end: Point, room: float) -> list[Feature]:
        near = self.obstacles.intersection(self.terrain.near(*start, *end))
        if room:
            return [each for each in near if each.shape.gap_to_line(start, end) < room]
        return [each for each in near if each.shape.span(*start, end[0] - start[0], end[1] - start[1])]

    def _turning_points(self) -> list[Point]:
        if self._corners is None:
            points = []
            for shape in (each.shape for each in self.terrain.features if each in self.obstacles):
                if isinstance(shape, Disc):
                    points += [step(shape.center, 45 * n, 1.09 * shape.radius + CLEARANCE) for n in range(8)]
                    continue
                for (before, corner), (_, after) in zip(
                    shape.edges, (*shape.edges[1:], shape.edges[0]), strict=True
                ):
                    (ax, ay), (bx, by) = toward(corner, before, -1), toward(corner, after, -1)
                    points.append(toward(corner, ((ax + bx) / 2, (ay + by) / 2), CLEARANCE))
            self._corners = [(round(x, 2), round(y, 2)) for x, y in points if self.terrain.holds((x, y))]
        return self._corners
