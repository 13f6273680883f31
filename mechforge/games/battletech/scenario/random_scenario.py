"""Rolling up a BattleTech scenario."""

from math import log
from typing import NamedTuple

from mechforge.engine.dice import pick
from mechforge.games.battletech.scenario.model import NAME
from mechforge.playtest.maps import MIXED
from mechforge.playtest.scenario_order import ScenarioOrder


class _Size(NamedTuple):
    """One side of a rolled scenario."""

    mechs: int
    usual_battle_value: int


_SIZES = {"duel": _Size(1, 1500), "lance": _Size(4, 5500), "company": _Size(12, 16000)}
TYPES = tuple(_SIZES)
_MAP_SEEDS = range(10_000)


def _nearest_type(points: int | None) -> str:
    """The type whose usual Battle Value is nearest in proportion. With no points, it is a lance."""
    if not points:
        return "lance"
    return min(TYPES, key=lambda kind: abs(log(_SIZES[kind].usual_battle_value / points)))


def roll_scenario(order: ScenarioOrder) -> str:
    """A scenario file: even forces on a generated map."""
    # These are slow to load, and a play-test does not need them.
    from mechforge.formats.yaml_writer import inline, write_yaml
    from mechforge.playtest.matchup import roll_matchup
    from mechforge.playtest.rolled_forces import sides_yaml

    kind = order.type or _nearest_type(order.points)
    size = _SIZES[kind]
    budget = order.points or size.usual_battle_value
    matchup = roll_matchup(order)
    head = {
        "format": 1,
        "name": f"{kind.capitalize()}, {budget:,} BV",
        "description": f"Rolled from seed {order.seed}. {matchup.story}",
        "game": NAME,
        "edition": order.edition,
    }
    ground = {"generate": pick(order.chance, MIXED), "seed": pick(order.chance, _MAP_SEEDS)}
    optional = dict.fromkeys(("clearing_woods", "fire", "clubs", "variable_skills"), False)
    rules = {"level": "expert", "map": inline(ground), "options": optional}
    return f"{write_yaml(head, rules)}\n{sides_yaml(order, matchup, budget, 'bv', size.mechs)}"
