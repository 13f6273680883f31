"""Alpha Strike's record, by which the registry finds its rules, bots and scenarios."""

from mechforge.engine.random_bot import RandomBot
from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.bot.yardsticks import Camper, Rusher
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.scenario import forces, random_scenario
from mechforge.games.alpha_strike.scenario.kit import supplies
from mechforge.games.alpha_strike.scenario.model import NAME, AlphaStrikeScenario
from mechforge.games.alpha_strike.scenario.printed_briefing import briefing
from mechforge.games.alpha_strike.scenario.reference import reference
from mechforge.games.alpha_strike.scenario.staging import stage
from mechforge.playtest.registry import Game

GAME = Game(
    name=NAME,
    setup_type=Setup,
    scenario_model=AlphaStrikeScenario,
    bots={"tactical": TacticalBot, "random": RandomBot, "camper": Camper, "rusher": Rusher},
    stage=stage,
    briefing=briefing,
    supplies=supplies,
    reference=reference,
    points_name="PV",
    points=forces.points,
    squad=4,
    suits=forces.suits,
    scale=forces.SUITED_SIZE,
    scenario_types=random_scenario.TYPES,
    roll_scenario=random_scenario.roll_scenario,
)
