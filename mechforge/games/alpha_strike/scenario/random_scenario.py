"""Rolling up an Alpha Strike scenario."""

from mechforge.engine.dice import pick
from mechforge.games.alpha_strike.rules.objectives import SCORED_OBJECTIVES
from mechforge.games.alpha_strike.scenario.model import NAME
from mechforge.playtest.scenario_order import ScenarioOrder

TYPES = (*SCORED_OBJECTIVES, "pickup", "cripple")
BUDGETS = (150, 200, 250, 300, 350)
"""A side's Point Value, if none is asked for."""


def roll_scenario(order: ScenarioOrder) -> str:
    """A scenario file: even forces, one of the six objectives, and terrain laid out by the book's rules."""
    # These are slow to load, and a play-test does not need them.
    from mechforge.formats.yaml_writer import write_yaml
    from mechforge.playtest.matchup import roll_matchup
    from mechforge.playtest.rolled_forces import sides_yaml

    objective = order.type or pick(order.chance, SCORED_OBJECTIVES)
    budget = order.points or pick(order.chance, BUDGETS)
    name = f"{objective.capitalize()}, {budget} PV"
    matchup = roll_matchup(order)
    head = {
        "format": 1,
        "name": name,
        "description": f"Rolled from seed {order.seed}. {matchup.story}",
        "game": NAME,
        "edition": order.edition,
    }
    rules = {"objective": objective, "layout": "standard", "options": {"forced_withdrawal": False}}
    return f"{write_yaml(head, rules)}\n{sides_yaml(order, matchup, budget, 'pv')}"
