"""BattleForce 2's record, by which the registry finds its rules, bots and scenarios."""

from mechforge.engine.random_bot import RandomBot
from mechforge.games.battleforce2.bot.tactical import TacticalBot
from mechforge.games.battleforce2.bot.yardsticks import Camper, Rusher
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.scenario import forces, random_scenario
from mechforge.games.battleforce2.scenario.findings import findings
from mechforge.games.battleforce2.scenario.kit import supplies
from mechforge.games.battleforce2.scenario.model import NAME, BattleForceScenario
from mechforge.games.battleforce2.scenario.printed_briefing import briefing
from mechforge.games.battleforce2.scenario.reference import reference
from mechforge.games.battleforce2.scenario.staging import stage
from mechforge.playtest.registry import Game

GAME = Game(
    name=NAME,
    setup_type=Setup,
    scenario_model=BattleForceScenario,
    bots={"tactical": TacticalBot, "random": RandomBot, "camper": Camper, "rusher": Rusher},
    stage=stage,
    briefing=briefing,
    points_name="points",
    points=forces.points,
    squad=8,
    suits=forces.suits,
    scale=forces.SUITED_SIZE,
    findings=findings,
    scenario_types=random_scenario.TYPES,
    roll_scenario=random_scenario.roll_scenario,
    supplies=supplies,
    reference=reference,
)
