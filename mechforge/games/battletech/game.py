"""BattleTech's record, by which the registry finds its rules, bots and scenarios."""

from mechforge.engine.random_bot import RandomBot
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.bot.yardsticks import CamperBot, RusherBot
from mechforge.games.battletech.rules.setup import Setup
from mechforge.games.battletech.scenario import forces, random_scenario
from mechforge.games.battletech.scenario.findings import findings
from mechforge.games.battletech.scenario.kit import supplies
from mechforge.games.battletech.scenario.model import NAME, BattleTechScenario
from mechforge.games.battletech.scenario.printed_briefing import briefing
from mechforge.games.battletech.scenario.reference import reference
from mechforge.games.battletech.scenario.staging import stage
from mechforge.playtest.registry import Game

GAME = Game(
    name=NAME,
    setup_type=Setup,
    scenario_model=BattleTechScenario,
    bots={"tactical": TacticalBot, "random": RandomBot, "camper": CamperBot, "rusher": RusherBot},
    stage=stage,
    briefing=briefing,
    supplies=supplies,
    reference=reference,
    points_name="BV",
    points=forces.points,
    squad=2,
    suits=forces.suits,
    scale=forces.SUITED_SIZE,
    findings=findings,
    scenario_types=random_scenario.TYPES,
    roll_scenario=random_scenario.roll_scenario,
)
