"""Two bots with one idea each, against which the tactical bot is measured.

They differ from it only in where their ground units move. Like it, they run for the edge or fetch the target
when the scenario can be won in no other way.
"""

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.chart import reach_chart
from mechforge.games.battleforce2.bot.goals import HASTE, Goal, Planner, for_the_scenario
from mechforge.games.battleforce2.bot.tactical import TacticalBot
from mechforge.games.battleforce2.bot.valuation import fire_after_closing, ground_enemies, is_armed
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.to_hit import terrain_modifier
from mechforge.games.battleforce2.rules.unit import Unit

ROOTED = 100.0
"""A `Goal.pull` that no fire, given or taken, outweighs."""
RECKLESS = 0.1
"""A `Goal.caution` that does little more than choose between hexes that are equally near."""


class _CampingPlanner(Planner):
    def goal(self, view: View, unit: Unit) -> Goal:
        """The nearest of the hexes with the best cover in reach, which is soon the unit's own."""
        if goal := for_the_scenario(view, unit):
            return goal
        ground = view.ground
        chart = reach_chart(ground, unit.movement_type)
        in_reach = chart.reach(chart.grid.numbers[unit.at], 0 if unit.hidden else unit.mp, unit.jumps)
        closed = view.taken(view.side, unit).union(ground.burning, view.notes.mines) - {unit.at}
        hexes = sorted({chart.grid.hexes[number] for number in in_reach} - closed)
        safe = [at for at in hexes if at not in ground.burning] or hexes
        best = max(safe, key=lambda at: (terrain_modifier(ground, unit, at), -distance(at, unit.at)))
        return Goal(best, ROOTED, moving=True)


class _RushingPlanner(Planner):
    def goal(self, view: View, unit: Unit) -> Goal:
        """The hex of the enemy that it can hurt most in this turn, or else of the nearest."""
        enemies = ground_enemies(view)
        if for_the_scenario(view, unit) or not enemies or not is_armed(unit):
            return super().goal(view, unit)

        def appeal(enemy: Unit) -> tuple[float, int]:
            return fire_after_closing(view, unit, enemy, unit.mp), -distance(unit.at, enemy.at)

        return Goal(max(enemies, key=appeal).at, HASTE, RECKLESS, moving=True)


class Camper(TacticalBot):
    """A player whose units take the best cover within reach, and stay there."""

    planner_type = _CampingPlanner


class Rusher(TacticalBot):
    """A player whose units close as fast as they can, and fight at pointblank range."""

    planner_type = _RushingPlanner
