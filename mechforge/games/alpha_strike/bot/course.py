"""One unit's way to its goal: how far along it a place is, and the path that a move takes."""

from dataclasses import replace
from math import dist

from mechforge.engine.tabletop import Point, length, toward
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE, Move
from mechforge.games.alpha_strike.rules.route import reach
from mechforge.games.alpha_strike.rules.terrain import Feature, Spot
from mechforge.games.alpha_strike.rules.to_hit import SHORT
from mechforge.games.alpha_strike.rules.unit import Mode, Unit
from mechforge.units.pilot_abilities import Ability

LONG_WAY_ROUND = 1.1
"""A detour that is this many times as long as the straight line is round more than a small obstacle."""

Place = tuple[Mode, Point, int]
"""A mode of movement, a point to move to, and the cover expected there."""


class Course:
    """A 'Mech's way from `start` to its goal. `way` has any turning points, and then the goal.

    Each other way of moving has a kind of course that extends this one.
    """

    def __init__(self, unit: Unit, goal: Goal, detours: Detours) -> None:
        self.unit = unit
        self.goal = goal
        self.detours = detours
        self.terrain = detours.terrain
        self.start = self._starting_point()
        self.way = detours.way(self.start, goal.place)
        self.is_a_detour = len(self.way) > 1
        self._beyond_first_turn = length(self.way) if self.is_a_detour else 0
        if self.is_a_detour and goal.push and self._is_a_long_way_round():
            # There is no range to keep from an enemy behind a wall.
            self.goal = replace(goal, within=SHORT, push=0)
        # The first inch of the way, east and north.
        x, y = self.start
        inches = dist(self.start, self.way[0])
        self._ahead = ((self.way[0][0] - x) / inches, (self.way[0][1] - y) / inches) if inches else (0, 1)

    def _is_a_long_way_round(self) -> bool:
        return length([self.start, *self.way]) > LONG_WAY_ROUND * dist(self.start, self.goal.place)

    def straight(self, turn: tuple[float, float], inches: float) -> Point:
        """The point on the table that far off, after a turn (its cosine and sine) from the way ahead."""
        x, y = self.start
        east, north = self._ahead
        along, across = turn
        at = (x + inches * (east * along + north * across), y + inches * (north * along - east * across))
        return at if self.terrain.holds(at) else self.terrain.clamped(at)

    def _starting_point(self) -> Point:
        """Where the unit is. One with a prize to reach comes on to the table straight across from it."""
        x, y = self.unit.spot.at
        if not self.unit.entered and self.goal.prize and not self.goal.is_edge:
            x, _ = self.terrain.clamped(self.goal.place)
        return (x, y)

    def can_shelter_in(self, feature: Feature) -> bool:
        """Whether a piece of terrain is worth a look for its cover."""
        return True

    def own_places(self, enemies: list[EnemyView]) -> list[Place]:
        """The places that are worth a look only for this kind of course. A 'Mech's has none."""
        return []

    def move(self, mode: Mode, path: tuple[Point, ...], facing: float) -> Move:
        """The move that follows a path."""
        return Move(self.unit.number, mode, path, facing)

    def arrival(self, mode: Mode, path: tuple[Point, ...]) -> Spot:
        """Where that move would leave the unit."""
        return self.unit.spot if mode == "standstill" else self.terrain.spot(path[-1])

    def progress(self, at: Point, mode: Mode) -> float:
        """What a place is worth toward the goal: the prize if it has arrived, or a cost for the way to go."""
        goal = self.goal
        if self.is_a_detour:
            inches = self._inches_by_the_detour(at)
        else:
            inches = abs(at[1] - goal.place[1]) if goal.is_edge else dist(at, goal.place)
        if inches > goal.within:
            return goal.pull * (goal.within - inches)
        return 0 if goal.must_act and mode == "sprint" else goal.prize - goal.push * (goal.within - inches)

    def _inches_by_the_detour(self, at: Point) -> float:
        """The inches from a place to the goal, leaving out the first turning point if it is past that."""
        first_turn, next_point = self.way[:2]
        if self.detours.is_open(at, next_point):
            return dist(at, next_point) + self._beyond_first_turn - dist(first_turn, next_point)
        return dist(at, first_turn) + self._beyond_first_turn

    def path(self, mode: Mode, at: Point) -> tuple[Point, ...]:
        """The path straight to a point, or as far toward it as the unit's Move goes.

        A path that passes through the first turning point of a detour turns there.
        """
        start = self.start
        if mode == "standstill":
            return (start,)
        on_table = self.terrain.clamped
        if mode == "jump" or dist(start, at) <= MINIMUM_MOVE:
            return (start, on_table(at))
        inches = max(self._reach(start, at, self._allowance(mode)), MINIMUM_MOVE)
        if self._passes_the_turn(at):
            turn, next_point, *_ = self.way
            to_turn = dist(start, turn)
            if inches > to_turn + 0.2:
                after_turn = self._reach(turn, next_point, inches - to_turn)
                return (start, turn, on_table(toward(turn, next_point, after_turn)))
        return (start, on_table(toward(start, at, inches)))

    def likely_end(self, mode: Mode, at: Point) -> Point:
        """Where a move toward a point is expected to end: there, unless it turns a corner on the way."""
        return self.path(mode, at)[-1] if self._passes_the_turn(at) else at

    def _passes_the_turn(self, at: Point) -> bool:
        """Whether the straight line to a point goes through the first turning point of a detour."""
        if not self.is_a_detour:
            return False
        turn = self.way[0]
        to_turn = dist(self.start, turn)
        return dist(self.start, at) > to_turn and dist(toward(self.start, at, to_turn), turn) < 0.1

    def _allowance(self, mode: Mode) -> float:
        """The Move that the unit has to spend on its path."""
        return self.unit.allowance(mode)

    def _reach(self, start: Point, end: Point, move: float) -> float:
        """The inches toward `end` that so much Move covers. Falling short, it keeps a margin for rounding."""
        apart = dist(start, end)
        # A line is barred by a wall that the base would brush, so only the part within this move is tried.
        farthest = end if apart <= move else toward(start, end, move)
        inches = reach(
            self.terrain, start, farthest, move, self.unit.mobility, ace=Ability.ACE in self.unit.abilities
        )
        gets_there = inches > apart - 1e-6
        return inches if gets_there else inches - 0.05
