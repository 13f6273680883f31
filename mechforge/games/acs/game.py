"""The Abstract Combat System's record, by which the registry finds its rules, bots and scenarios."""

from mechforge.engine.random_bot import RandomBot
from mechforge.games.acs.bot.tactical import TacticalBot
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.scenario import forces, random_scenario
from mechforge.games.acs.scenario.findings import findings
from mechforge.games.acs.scenario.kit import supplies
from mechforge.games.acs.scenario.model import NAME, AcsScenario
from mechforge.games.acs.scenario.printed_briefing import briefing
from mechforge.games.acs.scenario.reference import reference
from mechforge.games.acs.scenario.staging import stage
from mechforge.playtest.registry import Game

GAME = Game(
    name=NAME,
    setup_type=Setup,
    scenario_model=AcsScenario,
    bots={"tactical": TacticalBot, "random": RandomBot},
    stage=stage,
    briefing=briefing,
    reference=reference,
    points_name="PV",
    points=forces.points,
    squad=36,  # A battalion.
    squad_step=4,
    suits=forces.suits,
    scale=forces.SUITED_SIZE,
    findings=findings,
    scenario_types=random_scenario.TYPES,
    roll_scenario=random_scenario.roll_scenario,
    supplies=supplies,
)
