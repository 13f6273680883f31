"""The way round terrain that is barred to a vehicle, to infantry or to a ProtoMech."""

from collections.abc import Iterator
from math import dist, hypot

from mechforge.engine.tabletop import Point, Polygon, bearing, rounded, step
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.rules.route import route
from mechforge.games.alpha_strike.rules.terrain import RADIUS, TOUCH, Feature, Terrain
from mechforge.games.alpha_strike.rules.unit_tables import Mobility

ALONG_A_ROAD = 3
"""The inches between the turning points on a road, which may be the only way over water or through woods."""


class WaysRound(Detours):
    """The detours of one way of moving."""

    def __init__(self, terrain: Terrain, mobility: Mobility) -> None:
        super().__init__(terrain)
        self.mobility = mobility
        self._roads = [feature for feature in terrain.features if feature.kind == "road"]
        self._sheer = self.obstacles  # The walls that stop even a 'Mech.
        self.obstacles = {feature for feature in terrain.features if self._may_bar(feature)}
        self._terraces = {feature for feature in self.obstacles if _has_a_step_up(terrain, feature)}

    def _may_bar(self, feature: Feature) -> bool:
        mobility = self.mobility
        if mobility.flight == "free":
            return False
        if feature.solid:
            return feature.top > mobility.steepest
        if feature.kind in ("woods", "tree"):
            return mobility.woods is None
        if feature.kind == "water":
            return mobility.water == "no"
        return feature.kind != "road" and mobility.rough is None

    def _goes_straight(self, start: Point, end: Point) -> bool:
        return self.is_open(start, end)

    def is_open(self, start: Point, end: Point) -> bool:
        """Whether the unit can follow a line to its end, or as far as the obstacle that its end is in."""
        return all(not obstacle.shape.gap(end) for obstacle in self._barring(start, end))

    def _joined(self, start: Point, end: Point, last: bool) -> bool:
        if last:
            return self.is_open(start, end)
        if (start, end) not in self._open:
            self._open[start, end] = not any(self._barring(start, end))
        return self._open[start, end]

    def _barring(self, start: Point, end: Point) -> Iterator[Feature]:
        """The obstacles that stop the unit on a line."""
        x, y = start
        east = end[0] - x
        north = end[1] - y
        inches = hypot(east, north)
        for feature in self.terrain.near(x, y, *end):
            # The cross product is the feature's distance from the line, times the line's length.
            off_the_line = abs((feature.x - x) * north - (feature.y - y) * east)
            if feature not in self.obstacles or off_the_line >= (feature.radius + RADIUS) * inches:
                continue
            is_crossed = feature.shape.span(x, y, east, north) is not None
            if feature in self._sheer:
                if is_crossed or self._brushes(feature, start, end):
                    yield feature
            elif is_crossed and not self._has_a_way_over(feature, start, end):
                yield feature

    def _brushes(self, wall: Feature, start: Point, end: Point) -> bool:
        """Whether a base on a line would run into a wall that its middle misses."""
        return wall.shape.gap_to_line(start, end) < RADIUS - TOUCH

    def _has_a_way_over(self, obstacle: Feature, start: Point, end: Point) -> bool:
        """Whether a line crosses an obstacle by a road, or climbs it by steps that are gentle enough."""
        might_have = obstacle in self._terraces if obstacle.solid else bool(self._roads)
        return might_have and not route(self.terrain, (start, end), self.mobility).fault

    def _turning_points(self) -> list[Point]:
        """The points round every obstacle, and along every road."""
        if self._corners is None:
            along_roads = [at for road in self._roads for at in _points_along(road) if self.terrain.holds(at)]
            self._corners = super()._turning_points() + along_roads
        return self._corners


def _has_a_step_up(terrain: Terrain, solid: Feature) -> bool:
    """Whether a lower hill or building lies so near a solid that it might be climbed from there."""
    return solid.solid and any(
        other.solid
        and other.top < solid.top
        and dist((other.x, other.y), (solid.x, solid.y)) < other.radius + solid.radius
        for other in terrain.features
    )


def _points_along(road: Feature) -> list[Point]:
    """Points down the middle of a road, which runs the way of its longest edge."""
    if not isinstance(road.shape, Polygon):
        return [road.shape.center]
    heading = bearing(*max(road.shape.edges, key=lambda edge: dist(*edge)))
    each_way = int(road.radius / ALONG_A_ROAD) + 1
    return [
        rounded(step(road.shape.center, heading, ALONG_A_ROAD * n)) for n in range(-each_way, each_way + 1)
    ]
