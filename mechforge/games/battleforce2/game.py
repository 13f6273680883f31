"""BattleForce 2's place among the games."""

from mechforge.engine.random_bot import RandomBot
from mechforge.forces.figures import fielded_element
from mechforge.games.battleforce2.bot.tactical import TacticalBot
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.scenario.findings import findings
from mechforge.games.battleforce2.scenario.model import BattleForceScenario
from mechforge.games.battleforce2.scenario.staging import NAME, stage
from mechforge.playtest.contest import Game, ScenarioOrder
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit

FEWEST_ELEMENTS, MOST_ELEMENTS = 4, 60


def points(unit: Unit, ruleset: Ruleset) -> float | None:
    fielded = fielded_element(unit, ruleset, clan=False)
    return fielded.points if fielded else None


def suits(a: Roster, b: Roster) -> bool:
    sizes = (sum(bool(unit.mech or unit.element) for unit in side.units) for side in (a, b))
    return all(FEWEST_ELEMENTS <= size <= MOST_ELEMENTS for size in sizes)


def roll_scenario(order: ScenarioOrder) -> str:
    from mechforge.games.battleforce2.scenario.random_scenario import rolled

    return rolled(order)


GAME = Game(
    name=NAME,
    title="BattleForce 2",
    points_name="points",
    squad=8,
    setup_type=Setup,
    scenario_model=BattleForceScenario,
    bots={"tactical": TacticalBot, "random": RandomBot},
    stage=stage,
    points=points,
    suits=suits,
    scale=f"{FEWEST_ELEMENTS} to {MOST_ELEMENTS} elements a side",
    findings=findings,
    scenario_types=tuple(MISSIONS),
    roll_scenario=roll_scenario,
)
