"""The course of a ground vehicle, of infantry or of a ProtoMech."""

from math import dist

from mechforge.engine.tabletop import Point, step, toward
from mechforge.games.alpha_strike.bot.course import Course, Place
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.physical_attacks import makes_anti_mech_attacks
from mechforge.games.alpha_strike.rules.route import is_paved, route
from mechforge.games.alpha_strike.rules.terrain import BASE, Spot
from mechforge.games.alpha_strike.rules.unit import Mode

ROOM_TO_ENTER = 3
"""A unit enters the table where at least this many inches ahead of it are open."""


class OverlandCourse(Course):
    """A course that heeds the terrain barred to a unit, and uses roads."""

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

    def _reach(self, start: Point, end: Point, move: float) -> float:
        bonus = self.unit.mobility.road_bonus
        if bonus and start == self.start and not self.is_a_detour:
            by_road = super()._reach(start, end, move + bonus)
            if is_paved(self.terrain, (start, toward(start, end, by_road))):
                return by_road
        return super()._reach(start, end, move)

    def own_places(self, enemies: list[EnemyView]) -> list[Place]:
        """The longer moves that a road allows, and the places from which to make an anti-'Mech attack."""
        return self._places_by_road() + self._places_in_contact(enemies)

    def _places_by_road(self) -> list[Place]:
        unit = self.unit
        places: list[Place] = []
        if unit.mobility.road_bonus and unit.move:
            for mode in ("ground", "sprint"):
                inches = unit.allowance(mode) + unit.mobility.road_bonus
                at = self.terrain.clamped(toward(self.start, self.way[0], inches))
                if is_paved(self.terrain, (self.start, at)):
                    places.append((mode, at, 0))
        return places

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
