"""Planetary Assault's record, by which the registry finds its rules, bots and scenarios."""

from mechforge.engine.random_bot import RandomBot
from mechforge.games.planetary_assault.scenario import forces, random_scenario
from mechforge.games.planetary_assault.scenario.between_scales import JoinedBot, JoinedSetup
from mechforge.games.planetary_assault.scenario.findings import findings
from mechforge.games.planetary_assault.scenario.kit import supplies
from mechforge.games.planetary_assault.scenario.model import NAME, PlanetaryAssaultScenario
from mechforge.games.planetary_assault.scenario.printed_briefing import briefing
from mechforge.games.planetary_assault.scenario.reference import reference
from mechforge.games.planetary_assault.scenario.staging import stage
from mechforge.playtest.registry import Game

GAME = Game(
    name=NAME,
    setup_type=JoinedSetup,
    scenario_model=PlanetaryAssaultScenario,
    bots={"tactical": JoinedBot, "random": RandomBot},
    stage=stage,
    briefing=briefing,
    points_name="points",
    points=forces.points,
    squad=3 * forces.COMPANY,
    squad_step=forces.COMPANY,
    suits=forces.suits,
    scale=forces.SUITED_SIZE,
    findings=findings,
    scenario_types=random_scenario.TYPES,
    roll_scenario=random_scenario.roll_scenario,
    is_essential=forces.is_essential,
    supplies=supplies,
    reference=reference,
)
