"""Rolling up a BattleForce 2 scenario: its type, forces, skills, mapsheets and buildings."""

from collections.abc import Sequence
from typing import Any

from mechforge.core.diagnostic import InputError
from mechforge.engine.dice import SeededDice
from mechforge.engine.hexes import hex_name
from mechforge.engine.map_generator import generate
from mechforge.engine.match import Match
from mechforge.engine.table import Table
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.games.battleforce2.bot.tactical import TacticalBot
from mechforge.games.battleforce2.rules.bidding import bid
from mechforge.games.battleforce2.rules.ground import kind_of
from mechforge.games.battleforce2.rules.missions import (
    GENERAL,
    HIDE_AND_SEEK,
    HOLD_THE_LINE,
    MISSIONS,
    STAND_UP,
    THE_SIX,
    Mission,
)
from mechforge.games.battleforce2.scenario.model import NAME
from mechforge.games.battleforce2.scenario.random_forces import (
    LEVELS,
    Army,
    Lance,
    bought_lances,
    experience_for,
    roll_for,
    rolled_lances,
    roster_of,
    unit_price,
)
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.maps import bundled_maps
from mechforge.playtest.matchup import CLAN, COM_GUARD, SIDE_NAMES, Matchup, Party, roll_matchup
from mechforge.playtest.scenario_order import ScenarioOrder
from mechforge.playtest.staging import ROLES
from mechforge.units.hexmap import SHEET_HEIGHT, SHEET_WIDTH, HexMap

TYPES = tuple(MISSIONS)
FEWEST_POINTS = 30
MOST_POINTS = 1500
COMPANY = 3
BATTALION = 10
"""The units in each. A battalion has a command lance."""
THEMES = ("plains", "hills", "woodland", "river", "plains", "badlands", "lakes", "woodland")
"""With the bundled maps, the stack from which mapsheets are drawn."""
_COMMAND_LISTS = {
    "CC": "liao",
    "DC": "kurita",
    "FS": "davion",
    "FWL": "marik",
    "LA": "steiner",
    "CS": "comstar",
    "WOB": "comstar",
    "CGB": "ghost bear",
    "CJF": "jade falcon",
    "CSJ": "smoke jaguar",
    "CW": "wolf",
}
"""The factions that have a command list of their own in the book, by their keys."""
_BUILDINGS = ("light building 1", "medium building 1", "heavy building 2")
_OFF_BY_DEFAULT = ("clearing_woods", "concealed_units", "fire", "morale", "victory_by_points")


def roll_scenario(order: ScenarioOrder) -> str:
    """A scenario file. With points its forces are bought, and otherwise the dice choose them."""
    if order.points is not None and not FEWEST_POINTS <= order.points <= MOST_POINTS:
        remedy = f"give --points from {FEWEST_POINTS} to {MOST_POINTS:,}; a battalion is about 400"
        raise InputError(
            BAD_SCENARIO(f"a force cannot be rolled up for {order.points:,} points", help=remedy)
        )
    table = Table(SeededDice(order.chance))
    mission = MISSIONS[order.type] if order.type else mission_for(table)
    matchup = _matchup(order, mission, table)
    armies = _armies(matchup, mission, table)
    story = f"Rolled from seed {order.seed}. {matchup.story}"
    if order.points:
        budgets = [order.points * share for share in mission.points]
        if matchup.attacker.is_clan and not matchup.defender.is_clan:
            bidders = [TacticalBot(order.chance), TacticalBot(order.chance)]
            budgets[0] = Match(bid(table, budgets[0]), table).play_out(bidders)[1]
            story += f" The Clans were bid down to {budgets[0]} points."
        forces = _bought(order, mission, armies, budgets)
    else:
        size = COMPANY if table.roll(1) <= 4 else BATTALION
        counts = _unit_counts(matchup, mission, size)
        forces = [
            rolled_lances(army, count, table, order.library)
            for army, count in zip(armies, counts, strict=True)
        ]

    head = {"format": 1, "name": f"{mission.name.title()} {order.seed}", "description": story, "game": NAME}
    options = {"clan_honor": True} if any(party.is_clan for party in matchup) else {}
    terms = {
        "type": mission.name,
        "swap_sides": mission.name in (STAND_UP, GENERAL),
        "map": mapsheets(mission, sum(map(len, forces)), table),
        "options": options | dict.fromkeys(_OFF_BY_DEFAULT, False),
    }
    sides = [
        {role: {"commands": _command_list(army.party, order), "force": roster_of(army, force)}}
        for role, army, force in zip(ROLES, armies, forces, strict=True)
    ]
    return write_yaml(head, terms, *sides)


def mission_for(table: Table) -> Mission:
    return THE_SIX[table.roll(1) - 1]


def _matchup(order: ScenarioOrder, mission: Mission, table: Table) -> Matchup:
    """Unless they are asked for, the Clans and Com Guards appear only between large sides of a size."""
    roll = table.roll(1)
    large = (order.points or MOST_POINTS) >= 200
    if mission.units == (1, 1) and large and roll >= 5:
        return roll_matchup(order, attacker=CLAN)
    if mission.units == (1, 1) and large and roll == 1:
        return roll_matchup(order, defender=COM_GUARD)
    return roll_matchup(order)


def _armies(matchup: Matchup, mission: Mission, table: Table) -> list[Army]:
    levels = [experience_for(table.roll()), experience_for(table.roll())]
    if mission.name == HOLD_THE_LINE:
        levels[0] = min(levels[0], len(LEVELS) - 2)
        levels[1] = levels[0] + 1
    return [Army(*each) for each in zip(SIDE_NAMES, matchup, levels, strict=True)]


def _command_list(party: Party, order: ScenarioOrder) -> str:
    """The list of the side's faction or of its nearest parent, or else the basic one."""
    faction = party.fielded.faction if party.fielded else None
    for each in order.library.factions.directory.lineage(faction) if faction else ():
        if each.key in _COMMAND_LISTS:
            return _COMMAND_LISTS[each.key]
    return "comstar" if party.organisation == COM_GUARD else party.organisation


def _unit_counts(matchup: Matchup, mission: Mission, size: int) -> list[int]:
    """The lances, Stars or Level IIs of each side, in a battle of a `size` of COMPANY or BATTALION."""
    is_invasion = matchup.attacker.is_clan != matchup.defender.is_clan
    if is_invasion and size == COMPANY:
        size = 5  # Five lances face two whole Stars.
    counts = []
    for party, share in zip(matchup, mission.units, strict=True):
        count = size * share
        if party.is_clan and is_invasion:
            count = count * 2 // 5  # The Clans bring half as many 'Mechs.
        elif party.organisation == COM_GUARD:
            count = round(count * 4 / 6)  # A Level II has six elements to a lance's four.
        counts.append(count)
    return counts


def _bought(
    order: ScenarioOrder, mission: Mission, armies: list[Army], budgets: list[int]
) -> list[list[Lance]]:
    """Both sides, bought for points. Those organised alike have units in the scenario's proportion."""
    ruleset = order.settings.ruleset
    affords = [budget / unit_price(army, ruleset) for army, budget in zip(armies, budgets, strict=True)]
    counts = [max(1, round(each)) for each in affords]
    if armies[0].organisation == armies[1].organisation:
        size = max(
            1, round(sum(each / share for each, share in zip(affords, mission.units, strict=True)) / 2)
        )
        counts = [size * share for share in mission.units]
    return [
        bought_lances(army, count, budget, int(order.chance.random() * 2**32), order.library)
        for army, count, budget in zip(armies, counts, budgets, strict=True)
    ]


def drawn(stack: Sequence[str], count: int, table: Table) -> list[str]:
    """Mapsheets drawn from a stack. Each is 2D6 further down it, going round again from the top."""
    found = []
    place = -1
    for _ in range(count):
        place = (place + table.roll()) % len(stack)
        found.append(stack[place])
    return found


def mapsheets(mission: Mission, units: int, table: Table) -> list[Any]:
    """A row of sheets, or several rows, as a scenario's `map` has them."""
    across, down = mission.layout(units)
    stack = [
        *(each for each in THEMES if each != "lakes" or mission.name != HIDE_AND_SEEK),
        *bundled_maps(NAME),
    ]
    sheets: list[Any] = []
    for name in drawn(stack, across * down, table):
        if name not in THEMES:
            sheets.append(inline({"sheet": name}))
            continue
        seed = table.roll(1) * 100 + table.roll(1) * 10 + table.roll(1)
        town = buildings_for(generate(name, seed, SHEET_WIDTH, SHEET_HEIGHT, NAME), table)
        sheets.append(inline({"generate": name, "seed": seed} | ({"terrain": town} if town else {})))
    return (
        sheets
        if down == 1
        else [inline(sheets[first : first + across]) for first in range(0, len(sheets), across)]
    )


def buildings_for(board: HexMap, table: Table) -> dict[str, list[str]]:
    """1D6 buildings, on clear ground beside the sheet's roads. A sheet with no road has none."""
    sites = [
        at
        for at, here in board.terrain.items()
        if kind_of(here) == "clear"
        and not here.road
        and any(board[near].road for _, near in board.adjacent[at])
    ]
    found: dict[str, list[str]] = {}
    for _ in range(min(len(sites), table.roll(1)) if sites else 0):
        at = roll_for(table, sites)
        sites.remove(at)
        found.setdefault(roll_for(table, _BUILDINGS), []).append(hex_name(at))
    return found
