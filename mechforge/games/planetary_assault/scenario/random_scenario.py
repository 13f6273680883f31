"""Rolling up a scenario: its type, a planet, and two legal forces."""

from dataclasses import replace
from typing import Any

from mechforge.core.diagnostic import InputError
from mechforge.engine.dice import pick
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.games.planetary_assault.bot.placement import new_site
from mechforge.games.planetary_assault.rules.generator import generate
from mechforge.games.planetary_assault.rules.globe import hex_name
from mechforge.games.planetary_assault.rules.planet import Planet, surface_of
from mechforge.games.planetary_assault.rules.purchase import scenario_type
from mechforge.games.planetary_assault.rules.tables import LANDS, read_tables
from mechforge.games.planetary_assault.rules.terms import (
    ASSAULT,
    BATTLE,
    EXTRACTION,
    INVASIONS,
    LAST_STAND,
    RAID,
    USUAL_POINTS,
)
from mechforge.games.planetary_assault.scenario.force_builder import for_role, roster_entry
from mechforge.games.planetary_assault.scenario.model import MOST_POINTS, NAME
from mechforge.games.planetary_assault.scenario.planets import planet_entry
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.matchup import CLAN, INNER_SPHERE, roll_matchup
from mechforge.playtest.scenario_order import ScenarioOrder
from mechforge.playtest.staging import ROLES

TYPES = (*INVASIONS, BATTLE)
BATTLE_POINTS = 60
CLAN_CHANCE = 0.3
"""How often the attacker is a Clan."""
_STORIES = {
    ASSAULT: ("Assault on {}", "An invasion fleet has reached {}. It must take and hold every city."),
    RAID: (
        "Raid on {}",
        "Raiders jump in to destroy one base on {}, and mean to be gone before it can be saved.",
    ),
    EXTRACTION: (
        "Extraction from {}",
        "Something of great value is hidden on {}, at one of three guarded sites.",
    ),
    LAST_STAND: (
        "Last Stand on {}",
        "The garrison of {} is outnumbered two to one, and must hold until relieved.",
    ),
    BATTLE: ("A battle on {}", "Two forces meet in one hex of {}."),
}


def roll_scenario(order: ScenarioOrder) -> str:
    """A scenario file: a planet generated from the seed, and two forces bought for it."""
    ruleset = order.settings.ruleset
    chance = order.chance
    kind = order.type or scenario_type(pick(chance, range(1, 7)), read_tables(ruleset).house)
    points = order.points or (BATTLE_POINTS if kind == BATTLE else USUAL_POINTS)
    if points > MOST_POINTS:
        remedy = "give fewer, and add `scale: large` to its `options` if each counter is to be a battalion"
        raise InputError(BAD_SCENARIO(f"a scenario has at most {MOST_POINTS:,} points", help=remedy))
    planet = generate(order.seed)
    liked = CLAN if chance.random() < CLAN_CHANCE else INNER_SPHERE
    matchup = roll_matchup(order, attacker=liked, of_designs=False)
    names = ("Clan Invaders" if matchup.attacker.is_clan else "Invaders", f"{planet.name} Garrison")
    sides: dict[str, dict[str, Any]] = {}
    for role, name, party in zip(ROLES, names, matchup, strict=True):
        purchase = replace(
            for_role(kind, role, points, party.is_clan), year=party.year, faction=party.faction
        )
        sides[role] = {"force": roster_entry(party.faction or name, purchase, ruleset, chance)}
    title, story = (text.format(planet.name) for text in _STORIES[kind])
    head: dict[str, Any] = {
        "format": 1,
        "name": title,
        "description": f"{story} {matchup.story}",
        "game": NAME,
        "type": kind,
    }
    if kind == BATTLE:
        return write_yaml(
            head | {"terrain": pick(chance, LANDS)}, *({role: side} for role, side in sides.items())
        )
    sides["defender"]["positions"] = _positions(sides["defender"]["force"]["units"], planet, order)
    parts = ({role: side} for role, side in sides.items())
    return write_yaml(head | {"points": points}, {"planet": planet_entry(planet)}, *parts)


def _positions(lines: list[dict[str, Any]], planet: Planet, order: ScenarioOrder) -> list[Any]:
    """Cities, or a raid's bases, are put on the map, so that they print with it."""
    surface = surface_of(planet)
    sites: list[int] = []
    positions = []
    for line in lines:
        for _ in range(line.get("count", 1) if line["counter"] in ("City", "Base") else 0):
            sites.append(new_site(surface, sorted(surface.land.difference(sites)), sites, order.chance))
            positions.append(inline({"unit": line.get("name", line["counter"]), "at": hex_name(sites[-1])}))
    return positions
