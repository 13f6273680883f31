"""BattleTech's place among the games: rosters and a scenario become its set-up."""

from math import log
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import listed
from mechforge.engine.random_bot import RandomBot
from mechforge.forces.figures import base_battle_value
from mechforge.forces.scaled import LEFT_OUT, illegal_notes
from mechforge.forces.scales import mechs
from mechforge.forces.totals import battle_values, networks, skilled_bv
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.rules import unit as in_play
from mechforge.games.battletech.rules.from_design import outfit, prior_damage_of
from mechforge.games.battletech.rules.machine import Combatant, Force, Machine
from mechforge.games.battletech.rules.options import LEVEL_TITLES, PHYSICAL
from mechforge.games.battletech.rules.setup import Setup
from mechforge.games.battletech.rules.tables import NAMES, read_tables
from mechforge.games.battletech.scenario.findings import Battery, batteries, findings
from mechforge.games.battletech.scenario.model import BattleTechScenario
from mechforge.games.battletech.scenario.setup import options_of, sheets_for, starts_of
from mechforge.playtest.contest import (
    EMPTY_SIDE,
    FORCE_TOO_LARGE,
    Contest,
    Entrant,
    Game,
    Lineup,
    ScenarioOrder,
)
from mechforge.playtest.maps import MIXED, describe_maps, load_maps
from mechforge.playtest.scenarios import ROLES
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit
from mechforge.units.hexmap import HexMap

MOST_UNITS = 48
SUITED_UNITS = 6
_TYPES = {"duel": (1, 1500), "lance": (4, 5500), "company": (12, 16000)}
"""Each type of rolled scenario's 'Mechs and usual Battle Value, for a side."""


class Team(NamedTuple):
    force: Force
    lineup: Lineup
    batteries: tuple[tuple[Battery, ...], ...]
    ignored: set[str]
    notes: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: BattleTechScenario, file: YamlFile
) -> Contest:
    places = [file.place(role, "force") for role in ROLES]
    a = _team("A", rosters[0], scenario.attacker.kills, ruleset, places[0])
    b = _team("B", rosters[1], scenario.defender.kills, ruleset, places[1])
    options, counts = options_of(scenario, file), [len(a.force.fighters), len(b.force.fighters)]
    maps = load_maps(scenario.map, file, "battletech", sheets_for(sum(counts)))
    setup = Setup(
        (a.force, b.force), maps, starts_of(scenario, file, maps[0], counts), options, read_tables(ruleset)
    )
    ignored = a.ignored | b.ignored | {name for board in maps for name in _unplayed(board)}
    return Contest(
        GAME.name,
        setup,
        (a.lineup, b.lineup),
        terms=_terms(setup),
        ignored=tuple(sorted(ignored)),
        notes=tuple(dict.fromkeys((*a.notes, *b.notes, *_notes(setup, ruleset)))),
        diagnostics=tuple(dict.fromkeys((*a.warnings, *b.warnings))),
        details=(a.batteries, b.batteries),
    )


def _team(letter: str, roster: Roster, kills: list[int], ruleset: Ruleset, in_scenario: Place) -> Team:
    scaled, at = mechs(roster), in_scenario if in_scenario.file else Place(roster.source)
    if len(scaled.pieces) > MOST_UNITS:
        message = f"side {letter}, {roster.name}, has {len(scaled.pieces):,} 'Mechs; the most is {MOST_UNITS}"
        raise InputError(FORCE_TOO_LARGE(message, at, "play-test a part of it, or at a larger scale"))
    linked = {unit: number for number, network in enumerate(networks(roster), 1) for unit in network}
    machines: dict[Machine, int] = {}
    fighters: dict[Unit, Combatant] = {}
    own, ignored, left_out, warnings = [], set[str](), list(scaled.left_out), list(scaled.diagnostics)
    for unit in scaled.pieces:
        assert unit.mech
        machine, unplayed = outfit(unit.mech, ruleset)
        pilot, scars = unit.pilot, prior_damage_of(unit.damage, machine) if unit.damage else None
        earlier = kills[len(fighters)] if len(fighters) < len(kills) else 0
        fighter = Combatant(
            0, unit.name, pilot.gunnery, pilot.piloting, pilot.hits, earlier, linked.get(unit, 0), scars
        )
        if fate := in_play.Unit(0, 0, "", fighter, machine, read_tables(ruleset), False).fate:
            message = f"`{unit.name}` is left out: by its saved damage it is out of action ({fate})"
            warnings.append(LEFT_OUT(message, unit.place, "repair it in the roster"))
            left_out.append(unit)
            continue
        fighters[unit] = fighter._replace(machine=machines.setdefault(machine, len(machines)))
        own.append(batteries(unit.mech))
        ignored |= unplayed | {f"pilot ability: {ability}" for ability in pilot.abilities}
    if not fighters:
        message = f"side {letter}, {roster.name}, has no 'Mech design that can fight"
        raise InputError(*warnings, EMPTY_SIDE(message, at, "give it at least one legal design"))
    values = battle_values(roster, ruleset)
    entrants = tuple(
        Entrant(f"{letter}{n}", unit.name, values[unit].total) for n, unit in enumerate(fighters, 1)
    )
    notes = illegal_notes(fighters)
    if any(unit.damage or unit.pilot.hits for unit in fighters):
        notes += ("'Mechs start with their saved damage and wounds; Battle Values are those of whole ones",)
    return Team(
        Force(roster.name, letter, tuple(machines), tuple(fighters.values())),
        Lineup(roster.name, entrants, tuple(unit.name for unit in left_out)),
        tuple(own),
        ignored,
        notes,
        tuple(warnings),
    )


def _unplayed(board: HexMap) -> set[str]:
    return {*board.ignored, *("buildings" for terrain in board.hexes if terrain.building)}


def _terms(setup: Setup) -> tuple[str, ...]:
    options = setup.options
    rules = {
        "clearing woods": options.clearing_woods,
        "fire": options.fire,
        "clubs": options.clubs,
        "variable skills": options.variable_skills,
    }
    level = LEVEL_TITLES[options.level]
    if options.level == "expert" and options.physical != PHYSICAL:
        level += f"; physical attacks: {listed(options.physical) or 'none'}"
    first, second = ("as placed" if start.posts else f"at the {start.edge} edge" for start in setup.starts)
    return (
        f"Rules: {level}.",
        describe_maps(setup.maps),
        f"The attacker starts {first}, and the defender {second}. The last side with a 'Mech wins.",
        f"Optional rules: {listed(rule for rule, used in rules.items() if used) or 'none'}.",
    )


def _notes(setup: Setup, ruleset: Ruleset) -> list[str]:
    house = ["the cost of rough ground and of water depths 0 and 3", "+4 to hit a target that moves 10 hexes"]
    if any(terrain.road for board in setup.maps for terrain in board.hexes):
        house.append("roads and bridges as clear ground")
    if not setup.options.turn_limit:
        house.append(f"the limit of {setup.tables.turn_limit} turns")
    overlaid = [f"your own {name} table is in use" for name in NAMES if ruleset.table(name).overlaid]
    return [f"house values: {'; '.join(house)}", *overlaid]


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    value = base_battle_value(unit)
    return skilled_bv(value, unit.pilot.gunnery, unit.pilot.piloting, ruleset) if value else None


def suits(a: Roster, b: Roster) -> bool:
    return all(0 < sum(bool(unit.mech) for unit in side.units) <= SUITED_UNITS for side in (a, b))


def roll_scenario(order: ScenarioOrder) -> str:
    """Even forces on a generated map."""
    from mechforge.formats.yaml_writer import inline, write_yaml
    from mechforge.playtest.rolled_forces import sides_yaml

    chance = order.chance.random
    wanted = order.points or _TYPES["lance"][1]
    kind = order.type or min(_TYPES, key=lambda kind: abs(log(_TYPES[kind][1] / wanted)))
    count, usual = _TYPES[kind]
    budget = order.points or usual
    head = {
        "format": 1,
        "name": f"{kind.capitalize()}, {budget:,} BV",
        "description": f"Rolled from seed {order.seed}.",
        "game": GAME.name,
    }
    ground = {"generate": MIXED[int(len(MIXED) * chance())], "seed": int(10_000 * chance())}
    optional = dict.fromkeys(("clearing_woods", "fire", "clubs", "variable_skills"), False)
    rules = {"level": "expert", "map": inline(ground), "options": optional}
    return f"{write_yaml(head, rules)}\n{sides_yaml(order, budget, 'bv', count)}"


GAME = Game(
    name="battletech",
    title="BattleTech",
    points_name="BV",
    squad=2,
    setup_type=Setup,
    scenario_model=BattleTechScenario,
    bots={"tactical": TacticalBot, "random": RandomBot},
    stage=stage,
    points=points,
    suits=suits,
    scale=f"1 to {SUITED_UNITS} 'Mech designs a side",
    findings=findings,
    scenario_types=tuple(_TYPES),
    roll_scenario=roll_scenario,
)
