"""The course of a ground vehicle, of infantry or of a ProtoMech."""

from math import dist

from mechforge.engine.tabletop import Point, length, step, toward
from mechforge.games.alpha_strike.bot.course import Course, Place
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.physical_attacks import makes_anti_mech_attacks
from mechforge.games.alpha_strike.rules.route import is_paved, route
from mechforge.games.alpha_strike.rules.terrain import BASE, HEIGHT, TOUCH, Feature, Spot
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

ROOM_TO_ENTER = 3
"""A unit enters the table where at least this many inches ahead of it are open."""
_ON_THE_GROUND: tuple[Mode, ...] = ("ground", "sprint")


class OverlandCourse(Course):
    """A course that heeds the terrain barred to a unit, and uses roads."""

    def __init__(self, unit: Unit, goal: Goal, detours: Detours) -> None:
        super().__init__(unit, goal, detours)
        self._along_the_way: dict[tuple[Mode, Point], tuple[Point, ...]] = {}  # Paths, by mode and end.
        self._inches_left: dict[Point, float] = {}  # From each of those ends to the goal.

    def _starting_point(self) -> Point:
        """Where the unit is, or the nearest place along its edge at which it can come on to the table."""
        start = super()._starting_point()
        if self.unit.entered:
            return start
        x, y = start
        inward = 180 * self.unit.side
        for offset in range(0, int(self.terrain.width), 2):
            for at in ((x + offset, y), (x - offset, y)):
                ahead = step(at, inward, ROOM_TO_ENTER)
                if (
                    self.terrain.holds(ahead)
                    and not route(self.terrain, (at, ahead), self.unit.mobility).fault
                ):
                    return at
        return start

    def arrival(self, mode: Mode, path: tuple[Point, ...]) -> Spot:
        if mode == "standstill":
            return self.unit.spot
        return on_the_ground(self.terrain, self.unit.mobility, path[-1])

    def path(self, mode: Mode, at: Point) -> tuple[Point, ...]:
        return self._along_the_way.get((mode, at)) or super().path(mode, at)

    def _inches_by_the_detour(self, at: Point) -> float:
        """The inches from a place to the goal, which are known exactly for a place along the way."""
        if at in self._inches_left:
            return self._inches_left[at]
        return super()._inches_by_the_detour(at)

    def can_shelter_in(self, feature: Feature) -> bool:
        """Only a 'Mech has cover in water or behind a low hill, and woods serve only those that may enter."""
        if feature.kind == "woods":
            return self.unit.mobility.woods is not None
        return feature.top - feature.floor >= HEIGHT

    def own_places(self, enemies: list[EnemyView]) -> list[Place]:
        """The places that a detour or a road leads to, and those for an anti-'Mech attack."""
        return self._places_along_the_way() + self._places_in_contact(enemies)

    def _places_along_the_way(self) -> list[Place]:
        """The ends of the moves that follow a detour round all its turns, or gain by keeping to a road."""
        bonus = self.unit.mobility.road_bonus
        on_a_road = bonus and is_paved(self.terrain, (self.start, toward(self.start, self.way[0], BASE)))
        if not self.is_a_detour and not on_a_road:
            return []
        for mode in _ON_THE_GROUND:
            if not self._allowance(mode):
                continue
            path = self._follow_the_way(self._allowance(mode) + bonus)
            if bonus and not is_paved(self.terrain, path):
                path = self._follow_the_way(self._allowance(mode))
            self._along_the_way[mode, path[-1]] = path
            self._inches_left[path[-1]] = length([self.start, *self.way]) - length(path)
        return [(mode, at, 0) for mode, at in self._along_the_way]

    def _follow_the_way(self, move: float) -> tuple[Point, ...]:
        """The path toward the goal, through each turning point, for as far as so much Move goes."""
        path = [self.start]
        for point in self.way:
            here = path[-1]
            inches = self._reach(here, point, move)
            if inches > 0:
                path.append(self.terrain.clamped(toward(here, point, inches)))
            if inches < dist(here, point) - TOUCH:
                break
            move -= route(self.terrain, (here, point), self.unit.mobility).cost
        return tuple(path)

    def _places_in_contact(self, enemies: list[EnemyView]) -> list[Place]:
        """The places touching each enemy that has moved: the nearest, and the one straight behind it."""
        unit = self.unit
        places: list[Place] = []
        if not makes_anti_mech_attacks(unit):
            return places
        for enemy in enemies:
            if not enemy.back or enemy.unit.airborne:
                continue
            for at in (toward(enemy.at, self.start, BASE), step(enemy.at, enemy.unit.facing + 180, BASE)):
                inches = dist(self.start, at)
                if inches <= unit.move:
                    places.append(("ground", self.terrain.clamped(at), 0))
                if inches <= unit.jump:
                    places.append(("jump", self.terrain.clamped(at), 0))
        return places
