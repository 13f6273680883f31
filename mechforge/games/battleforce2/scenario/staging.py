"""Two rosters and a scenario become a BattleForce 2 set-up."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import listed
from mechforge.engine.dice import ScriptedDice
from mechforge.engine.table import Table
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battleforce2.rules.command_lists import TABLES, printed_lists
from mechforge.games.battleforce2.rules.deployment import narrow_edges
from mechforge.games.battleforce2.rules.force import Emplacement, Force
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.options import SWITCHES, Environment
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.special.environment import harshness
from mechforge.games.battleforce2.rules.tables import NAMES, read_tables
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.games.battleforce2.scenario.conditions import LIGHT, command_list, hexes_in, options_of
from mechforge.games.battleforce2.scenario.model import BattleForceScenario
from mechforge.games.battleforce2.scenario.mustering import muster
from mechforge.games.battleforce2.scenario.posting import faults_in_play, posted
from mechforge.playtest.contest import BAD_SCENARIO, Contest
from mechforge.playtest.maps import describe_maps, load_maps
from mechforge.playtest.scenarios import ROLES
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster
from mechforge.units.hexmap import Hex, HexMap, opposite

NAME = "battleforce2"
_AIMS = {
    "stand-up fight": "the last side on the map wins",
    "hide and seek": "the defender hides behind minefields, and the last side on the map wins",
    "hold the line": "the defender may not leave, and wins by destroying as many units as it began with",
    "extraction": "the attacker wins by carrying its secret target off its home edge",
    "break through": "the attacker must cross the map and leave by its home edge",
    "the chase": "the attacker must cross the map and leave by its home edge, pursued from turn 2",
    "general": "a side wins by destroying the enemy, or claiming two objectives and the enemy headquarters",
}


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: BattleForceScenario, file: YamlFile
) -> Contest:
    teams = []
    for letter, role, roster in zip("AB", ROLES, rosters, strict=True):
        at = file.place(role, "force") if file.file else Place(roster.source)
        teams.append(muster(letter, roster, ruleset, at, scenario.options.aerospace is not False))
    on_the_ground = sum(
        each.unit.elements[0].element.kind not in AEROSPACE for team in teams for each in team.postings
    )
    maps = load_maps(scenario.map, file, NAME, MISSIONS[scenario.type].layout(max(1, on_the_ground)))

    found: list[Diagnostic] = []
    forces, lines = [], []
    for letter, role, roster, team in zip("AB", ROLES, rosters, teams, strict=True):
        side = getattr(scenario, role)
        postings, own_lines = posted(team.postings, side, file, role, found)
        commands = command_list(side.commands, roster.organisation, ruleset, file, role, found)
        mines = hexes_in(side.mines, maps[0], file, (role, "mines"), found)
        guns = tuple(Emplacement(each.hex, _values(each.damage)) for each in side.emplacements)
        forces.append(
            Force(
                roster.name, letter, postings, commands, team.clan, side.minefields, mines, side.hidden, guns
            )
        )
        lines.append(own_lines)
    options = options_of(scenario, forces, maps, file, found)
    home = _home(scenario, forces, maps[0], file, found)
    setup = Setup((forces[0], forces[1]), read_tables(ruleset), maps, scenario.type, options, home)
    if faults := found or _faults(setup, lines, file):
        raise InputError(*sorted(faults, key=lambda each: each.line or 0))

    a, b = teams
    return Contest(
        NAME,
        setup,
        (a.lineup, b.lineup),
        terms=tuple(_terms(setup, ruleset)),
        ignored=tuple(sorted({*a.ignored, *b.ignored, *_unplayed(setup)})),
        notes=tuple(dict.fromkeys((*a.notes, *b.notes, *_notes(setup, ruleset)))),
        diagnostics=tuple(dict.fromkeys((*a.warnings, *b.warnings))),
    )


def _values(damage: str) -> tuple[int, int, int]:
    pointblank, medium, long = map(int, damage.split("/"))
    return pointblank, medium, long


def _home(
    scenario: BattleForceScenario, forces: list[Force], board: HexMap, file: YamlFile, found: list[Diagnostic]
) -> str:
    """The attacker's home edge. Where hexes are given, it is not left to the players."""
    first, second = scenario.attacker.edge, scenario.defender.edge
    if first and second and second != opposite(first):
        message = f"home edges are opposite, and these are {first} and {second}"
        found.append(
            BAD_SCENARIO(message, file.place("defender", "edge"), f"write {opposite(first)}, or remove it")
        )
    fixed = [
        (role, key)
        for role, force in zip(ROLES, forces, strict=True)
        for key, there in (
            ("units", any(each.at for each in force.postings)),
            ("mines", force.mines),
            ("emplacements", force.emplacements),
        )
        if there
    ]
    if fixed and scenario.swap_sides:
        message = "the scenario fixes hexes for a side, so the forces cannot change ends"
        found.append(BAD_SCENARIO(message, file.place(*fixed[0], key=True), "add `swap_sides: false`"))
    return first or (opposite(second) if second else narrow_edges(board)[0] if fixed else "")


def _faults(setup: Setup, lines: list[dict[int, int]], file: YamlFile) -> list[Diagnostic]:
    """Those on the first map that has any."""
    for board in (
        setup.maps if any(lines) or any(each.emplacements for each in setup.forces) else setup.maps[:1]
    ):
        battle, taken = replace(setup, maps=(board,)).battle(Table(ScriptedDice(()))), set[Hex]()
        found = [
            each
            for side, role in enumerate(ROLES)
            for each in faults_in_play(battle, side, lines[side], file, role, taken)
        ]
        if (units := len(battle.fielded(0)) + len(battle.fielded(1))) > len(board.hexes):
            message = f"a map of {board.width} by {board.height} has no room for {units} units"
            found.append(BAD_SCENARIO(message, file.place("map"), "use a larger map"))
        if found:
            return found
    return []


def _unplayed(setup: Setup) -> Iterator[str]:
    present = {here for board in setup.maps for here in board.hexes}
    yield from (name for board in setup.maps for name in board.ignored)
    if not setup.options.buildings and any(here.building for here in present):
        yield "buildings"
    for member in (
        member for force in setup.forces for each in force.postings for member in each.unit.elements
    ):
        if "tag" in member.element.specials and not setup.options.artillery:
            yield "tag (without the artillery rules)"


def _weather(weather: Environment) -> Iterator[str]:
    if weather.celsius != Environment().celsius:
        yield f"{weather.celsius} degrees Celsius"
    if weather.gravity != 1:
        yield f"{weather.gravity:g} G"
    if weather.vacuum:
        yield "vacuum"
    if weather.darkness:
        yield LIGHT[weather.darkness]
    if weather.ice or weather.iced:
        yield "ice"


def _terms(setup: Setup, ruleset: Ruleset) -> Iterator[str]:
    options = setup.options
    decider = " Victory Points pick the winner." * options.victory_by_points
    yield f"Scenario: {setup.mission}; {_AIMS[setup.mission]}.{decider}"
    yield describe_maps(setup.maps)
    if setup.home:
        yield f"The attacker's home edge is the {setup.home}, and the defender's the {opposite(setup.home)}."
    names = {
        commands: name.title().replace("Comstar", "ComStar")
        for name, commands in printed_lists(ruleset).items()
    }
    first, second = (names.get(force.commands, "; ".join(force.commands) or "none") for force in setup.forces)
    yield f"Command lists: {first} for A, and {second} for B."
    special = listed(words for rule, words in SWITCHES.items() if getattr(options, rule))
    yield f"Special-case rules: {special or 'none'}."
    if weather := listed(_weather(options.environment)):
        yield f"Conditions: {weather}."


def _notes(setup: Setup, ruleset: Ruleset) -> Iterator[str]:
    options = setup.options
    house = [f"the limit of {setup.tables.figures['turn_limit']} turns"] * (not options.turn_limit)
    house += ["aerospace firing arcs", "the directions in which bombs scatter"] * options.aerospace
    if house:
        yield f"house values: {'; '.join(house)}"
    yield from (
        f"your own {name} table is in use" for name in (*NAMES, *TABLES) if ruleset.table(name).overlaid
    )
    kinds = {
        member.element.kind
        for force in setup.forces
        for each in force.postings
        for member in each.unit.elements
    }
    if "infantry" in kinds and harshness(options.environment):
        yield "at this temperature, infantry takes no part unless it has a building or a carrier to start in"
    if options.clan_honor and not any(force.clan for force in setup.forces):
        yield "Clan honor binds neither side, as neither roster has `organisation: clan`"
    if (
        options.hidden_units
        and not MISSIONS[setup.mission].hidden(1, 2)
        and not any(force.hidden or any(each.hidden for each in force.postings) for force in setup.forces)
    ):
        yield "no unit is hidden: give a side `hidden:` and a number"
