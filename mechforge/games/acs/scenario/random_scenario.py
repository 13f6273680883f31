"""Rolling up an Abstract Combat System scenario from the typical Elements. The method is our own."""

from random import Random
from typing import Any

from mechforge.convert.acs import stock_element
from mechforge.core.diagnostic import InputError
from mechforge.engine.dice import pick
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.games.acs.scenario.model import NAME
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.matchup import Party, roll_matchup
from mechforge.playtest.scenario_order import ScenarioOrder
from mechforge.rulesets.ruleset import Ruleset

TYPES = ("invasion", "siege", "battle")
USUAL_POINTS = 1500
FEWEST_POINTS = 200
MOST_POINTS = 20_000
_WEIGHTS = ("Light", "Medium", "Medium", "Heavy", "Heavy", "Assault")
_MECHS = tuple(f"{weight} 'Mech battalion" for weight in _WEIGHTS)
_CLAN_MECHS = tuple(f"{weight} Clan Trinary" for weight in _WEIGHTS)
_SUPPORT = ("Armor battalion", "Armor battalion", "Artillery battalion", "Foot infantry battalion")
_SKILLS = {"green": 5, "regular": 4, "veteran": 3, "elite": 2}
_EXPERIENCE = ("green", "regular", "regular", "regular", "veteran", "veteran", "elite")
_STORIES = {
    "invasion": "The attacker comes in from a jump point to take the world's capital and industry.",
    "siege": "The attacker has landed, and a smaller garrison holds the walls of the capital.",
    "battle": "Two armies of a size meet in the field.",
}
_GARRISON_PERCENT = {"invasion": 90, "siege": 80, "battle": 100}


def _army(name: str, party: Party, points: int, chance: Random, ruleset: Ruleset) -> dict[str, Any]:
    """Regiments of three Elements, every third of them conventional, to as near the points as they come.

    A Clan has Clusters of Trinaries in their place, all of 'Mechs.
    """
    element, formation = ("Trinary", "Cluster") if party.is_clan else ("Battalion", "Regiment")
    mechs = _CLAN_MECHS if party.is_clan else _MECHS
    regiments: list[dict[str, Any]] = []
    while not regiments or len(regiments[-1]["units"]) == 3:
        number = len(regiments) + 1
        experience = pick(chance, _EXPERIENCE)
        conventional = number % 3 == 0 and not party.is_clan
        stock = _SUPPORT if conventional else mechs
        kind = "Support" if conventional else "'Mech"
        prices = {like: stock_element(like, ruleset, _SKILLS[experience]).pv for like in stock}
        units: list[Any] = []
        for place in range(1, 4):
            like = pick(chance, stock)
            # With points for only one more, take whichever comes nearest to them.
            if points < 2 * min(prices[each] for each in stock if "infantry" not in each):
                like = min(prices, key=lambda each: abs(prices[each] - points))
            if (regiments or units) and 2 * points < prices[like]:
                break
            points -= prices[like]
            units.append(inline({"name": f"{element} {place}", "combat_element": like}))
        regiments.append({"name": f"{kind} {formation} {number}", "experience": experience, "units": units})
    return party.roster_heading(name) | {"formations": [each for each in regiments if each["units"]]}


def _world(kind: str, chance: Random) -> dict[str, Any]:
    """A fortified capital in the middle hex. A siege has higher walls; an invasion also has an industry."""
    industry_hex = pick(chance, range(2, 20))
    level = pick(chance, (3, 4) if kind == "siege" else (1, 2))
    walls = inline({"hex": 1, "type": "standard", "level": level, "weapons": (level + 1) // 2})
    facilities = [inline({"hex": 1, "type": "minor capital"})]
    if kind == "invasion":
        facilities.append(inline({"hex": industry_hex, "type": "minor industry"}))
    return {"fortifications": [walls], "facilities": facilities}


def roll_scenario(order: ScenarioOrder) -> str:
    """A scenario file: two armies, and for an invasion or a siege, what the defender holds."""
    chance = order.chance
    ruleset = order.settings.ruleset
    points = order.points or USUAL_POINTS
    if not FEWEST_POINTS <= points <= MOST_POINTS:
        remedy = f"give --points from {FEWEST_POINTS} to {MOST_POINTS:,}; a regiment is about 400"
        raise InputError(BAD_SCENARIO(f"an army cannot be rolled up for {points:,} PV", help=remedy))
    kind = order.type or pick(chance, TYPES)
    matchup = roll_matchup(order, of_designs=False)
    story = f"{_STORIES[kind]} {matchup.story}"
    head = {"format": 1, "name": f"{kind.title()} {order.seed}", "description": story, "game": NAME}
    terms: dict[str, Any] = {"swap_sides": kind == "battle", "approach": kind == "invasion"}
    if kind != "battle":
        terms["objective"] = "take the facilities"
        terms["world"] = _world(kind, chance)
    attacker = _army("Invaders", matchup.attacker, points, chance, ruleset)
    garrison_points = points * _GARRISON_PERCENT[kind] // 100
    defender = _army("Garrison", matchup.defender, garrison_points, chance, ruleset)
    return write_yaml(head, terms, {"attacker": {"force": attacker}}, {"defender": {"force": defender}})
