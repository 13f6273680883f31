"""The courses of VTOLs and WiGEs: how high to fly, and when to land."""

from math import dist

from mechforge.engine.tabletop import Point, length, toward
from mechforge.games.alpha_strike.bot.carrying import wants_off
from mechforge.games.alpha_strike.bot.course import Course
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.bot.overland import OverlandCourse
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.footing import AIRBORNE, flight_cost, lowest_flight, on_the_ground
from mechforge.games.alpha_strike.rules.movement import Move, destination
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.terrain import Feature, Spot
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

CRUISING_HEIGHT = 3
"""A VTOL at this height clears the usual woods, hills and roofs, and is beyond a 'Mech's reach."""
HIGHEST = 8
"""It climbs no higher than this for a line of sight."""
LANDING_PRIZE = 4.0
"""What it is worth to land where passengers want to get off."""
COST_OF_LANDING = 1.5
"""What a WiGE loses by landing for no reason: it is easier to hit, and must pay to take off again."""
MOST_SHORTENINGS = 4


def _lands_troops(battle: Battle, unit: Unit, at: Point, goal: Goal) -> bool:
    """Whether a transport could land at a point, and has a passenger that would get off there."""
    if not any(wants_off(battle, passenger, unit, at, goal) for passenger in unit.passengers):
        return False
    spot = on_the_ground(battle.terrain, unit.mobility, at)
    return not spot.fault and spot.roof is None


def useful_height(battle: Battle, unit: Unit, target: Unit | None) -> int:
    """The height for a VTOL's move: its cruising height, or the least above that with a view of its target.

    It spends at most half its Move on climbing. One that must land, or has nothing to fire, stays low.
    """
    level = max(unit.spot.level, AIRBORNE)
    if unit.passengers or not any(unit.damage):
        return level
    highest = max(level, unit.spot.level + unit.move // (2 * max(1, unit.mobility.climb)))
    lowest = min(max(level, CRUISING_HEIGHT), highest)
    if target and target.entered:
        for height in range(lowest, min(highest, HIGHEST) + 1):
            if not sight(battle.terrain, Spot(unit.spot.at, height), target.spot).blocked:
                return height
    return lowest


class VtolCourse(Course):
    """A straight flight at `height`, or higher where it must be. It lands only to set infantry down."""

    def __init__(self, battle: Battle, unit: Unit, goal: Goal, detours: Detours, height: int) -> None:
        super().__init__(unit, goal, detours)
        self.battle = battle
        self.height = height

    def can_shelter_in(self, feature: Feature) -> bool:
        return feature.solid and feature.top > self.height

    def _lands(self, mode: Mode, at: Point) -> bool:
        return mode != "sprint" and _lands_troops(self.battle, self.unit, at, self.goal)

    def progress(self, at: Point, mode: Mode) -> float:
        worth = super().progress(at, mode)
        return worth + LANDING_PRIZE if self._lands(mode, at) else worth

    def move(self, mode: Mode, path: tuple[Point, ...], facing: float) -> Move:
        at = path[-1]
        if mode == "jump":
            height = None
        elif self._lands(mode, at):
            height = self.terrain.level(at)
        else:
            height = max(self.height, lowest_flight(self.terrain, path))
        return Move(self.unit.number, mode, path, facing, height=height)

    def arrival(self, mode: Mode, path: tuple[Point, ...]) -> Spot:
        return destination(self.battle, self.unit, self.move(mode, path, self.unit.facing))

    def path(self, mode: Mode, at: Point) -> tuple[Point, ...]:
        """The path straight to a point, cut short by what it costs to climb and to come down."""
        if mode in ("standstill", "jump"):
            return super().path(mode, at)
        unit = self.unit
        path = (self.start, self.terrain.clamped(at))
        for _ in range(MOST_SHORTENINGS):
            cost = flight_cost(self.terrain, unit.mobility, path, unit.spot, self.arrival(mode, path))
            too_much = cost - unit.allowance(mode)
            if too_much <= 0:
                break
            inches = max(1.1, length(path) - too_much - 0.05)
            path = (self.start, self.terrain.clamped(toward(self.start, at, inches)))
        return path


class WigeCourse(OverlandCourse):
    """The course of a WiGE, which keeps moving so as to stay in the air, unless it has infantry to land."""

    def __init__(self, battle: Battle, unit: Unit, goal: Goal, detours: Detours) -> None:
        super().__init__(unit, goal, detours)
        self.battle = battle
        self.figures = battle.tables.units.figures

    def progress(self, at: Point, mode: Mode) -> float:
        worth = super().progress(at, mode)
        if dist(self.start, at) >= self.figures.least_flight:
            return worth
        if mode != "sprint" and _lands_troops(self.battle, self.unit, at, self.goal):
            return worth + LANDING_PRIZE
        return worth - COST_OF_LANDING

    def arrival(self, mode: Mode, path: tuple[Point, ...]) -> Spot:
        return destination(self.battle, self.unit, self.move(mode, path, self.unit.facing))

    def _allowance(self, mode: Mode) -> float:
        inches = self.unit.allowance(mode)
        return inches if self.unit.airborne else max(0, inches - self.figures.takeoff_cost)
