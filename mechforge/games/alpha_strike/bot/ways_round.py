"""The way round terrain that is barred to a vehicle, to infantry or to a ProtoMech."""

from math import dist, inf

from mechforge.engine.tabletop import Point, Polygon, bearing, rounded, step, toward
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.route import reach
from mechforge.games.alpha_strike.rules.terrain import Feature, Terrain
from mechforge.games.alpha_strike.rules.unit_tables import Mobility

ALONG_A_ROAD = 3
"""The inches between the turning points on a road, which may be the only way over water or through woods."""
JUST_PAST = 0.05


class WaysRound(Detours):
    """The detours of one way of moving. The rules say which lines are open to it."""

    def __init__(self, terrain: Terrain, mobility: Mobility) -> None:
        super().__init__(terrain)
        self.mobility = mobility
        self.obstacles = {feature for feature in terrain.features if self._may_bar(feature)}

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
        return self._joined(start, end, last=True)

    def is_open(self, start: Point, end: Point) -> bool:
        """Whether the unit can follow a line to its end, or as far as the obstacle that its end is in."""
        inches = self._inches_open(start, end)
        if inches > dist(start, end) - JUST_PAST:
            return True
        stopped_by = toward(start, end, inches + JUST_PAST)
        at_the_end = self.obstacles.intersection(self.terrain.near(*end, *end))
        return any(not each.shape.gap(end) and not each.shape.gap(stopped_by) for each in at_the_end)

    def _joined(self, start: Point, end: Point, last: bool) -> bool:
        if last:
            return self.is_open(start, end)
        if (start, end) not in self._open:
            self._open[start, end] = self._inches_open(start, end) > dist(start, end) - JUST_PAST
        return self._open[start, end]

    def _inches_open(self, start: Point, end: Point) -> float:
        if self.obstacles.isdisjoint(self.terrain.near(*start, *end)):
            return dist(start, end)
        return reach(self.terrain, start, end, inf, self.mobility)

    def _turning_points(self) -> list[Point]:
        """The points round every obstacle and along every road that the unit can stand on."""
        if self._corners is None:
            points = super()._turning_points()
            for feature in self.terrain.features:
                if feature.kind == "road":
                    points += _points_along(feature)
            self._corners = [
                at
                for at in points
                if self.terrain.holds(at) and not on_the_ground(self.terrain, self.mobility, at).fault
            ]
        return self._corners


def _points_along(road: Feature) -> list[Point]:
    """Points down the middle of a road, which runs the way of its longest edge."""
    if not isinstance(road.shape, Polygon):
        return [road.shape.center]
    heading = bearing(*max(road.shape.edges, key=lambda edge: dist(*edge)))
    each_way = int(road.radius / ALONG_A_ROAD) + 1
    return [
        rounded(step(road.shape.center, heading, ALONG_A_ROAD * n)) for n in range(-each_way, each_way + 1)
    ]
