"""Which kind of course each unit takes over one table."""

from mechforge.games.alpha_strike.bot.course import Course
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.flying import VtolCourse, WigeCourse, useful_height
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.bot.overland import OverlandCourse
from mechforge.games.alpha_strike.bot.ways_round import WaysRound
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.terrain import Terrain
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.games.alpha_strike.rules.unit_tables import WALKING, Mobility


class Navigator:
    """A table's detours for each way of moving. Each is worked out when first needed."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._walking = Detours(terrain)
        self._others: dict[Mobility, WaysRound] = {}

    def course(self, battle: Battle, unit: Unit, goal: Goal, hunted: Unit | None) -> Course:
        """A unit's course toward its goal, by its own way of moving."""
        mobility = unit.mobility
        if mobility is WALKING:
            return Course(unit, goal, self._walking)
        if mobility not in self._others:
            self._others[mobility] = WaysRound(self.terrain, mobility)
        detours = self._others[mobility]
        if mobility.flight == "free":
            return VtolCourse(battle, unit, goal, detours, useful_height(battle, unit, hunted))
        if mobility.flight == "low":
            return WigeCourse(battle, unit, goal, detours)
        return OverlandCourse(unit, goal, detours)
