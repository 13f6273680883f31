"""A BattleForce 2 scenario's entries as a set-up, with every fault found before any game starts."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.engine.dice import ScriptedDice
from mechforge.engine.table import Table
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battleforce2.rules.deployment import narrow_edges
from mechforge.games.battleforce2.rules.force import Emplacement, Force
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.tables import read_tables
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.games.battleforce2.scenario.conditions import command_list, hexes_in, options_of
from mechforge.games.battleforce2.scenario.forces import Team
from mechforge.games.battleforce2.scenario.model import NAME, BattleForceScenario
from mechforge.games.battleforce2.scenario.unit_entries import apply_entries, faults_in_play
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.maps import load_maps
from mechforge.playtest.staging import ROLES
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.hexmap import Hex, HexMap, opposite


def build_setup(
    teams: tuple[Team, Team], scenario: BattleForceScenario, file: YamlFile, ruleset: Ruleset
) -> Setup:
    """The set-up. Raises InputError with the scenario's faults, in the order of their lines."""
    postings = [posting for team in teams for posting in team.postings]
    ground_units = sum(posting.unit.elements[0].element.kind not in AEROSPACE for posting in postings)
    maps = load_maps(scenario.map, file, NAME, MISSIONS[scenario.type].layout(max(1, ground_units)))

    found: list[Diagnostic] = []
    forces = []
    entry_numbers = []
    for team in teams:
        letter, role, roster, _ = team.side
        entry = getattr(scenario, role)
        placed, numbers = apply_entries(team.postings, entry, file, role, found)
        entry_numbers.append(numbers)
        force = Force(
            name=roster.name,
            letter=letter,
            postings=placed,
            commands=command_list(entry.commands, roster, ruleset, file, role, found),
            clan=roster.organisation == "clan",
            minefields=entry.minefields,
            mines=hexes_in(entry.mines, maps[0], file, (role, "mines"), found),
            hidden=entry.hidden,
            emplacements=tuple(
                Emplacement(gun.hex, _damage_values(gun.damage)) for gun in entry.emplacements
            ),
        )
        forces.append(force)

    setup = Setup(
        forces=(forces[0], forces[1]),
        tables=read_tables(ruleset),
        maps=maps,
        mission=scenario.type,
        options=options_of(scenario, forces, maps, file, found),
        home=_home(scenario, forces, maps[0], file, found),
    )
    if faults := found or _faults_on_the_map(setup, entry_numbers, file):
        raise InputError(*sorted(faults, key=lambda fault: fault.line or 0))
    return setup


def _damage_values(damage: str) -> tuple[int, int, int]:
    pointblank, medium, long = map(int, damage.split("/"))
    return pointblank, medium, long


def _home(
    scenario: BattleForceScenario, forces: list[Force], board: HexMap, file: YamlFile, found: list[Diagnostic]
) -> str:
    """The attacker's home edge. Where hexes are given, it is not left to the players."""
    first = scenario.attacker.edge
    second = scenario.defender.edge
    if first and second and second != opposite(first):
        message = f"home edges are opposite, and these are {first} and {second}"
        found.append(
            BAD_SCENARIO(message, file.place("defender", "edge"), f"write {opposite(first)}, or remove it")
        )
    fixed = list(_keys_that_fix_hexes(forces))
    if fixed and scenario.swap_sides:
        message = "the scenario fixes hexes for a side, so the forces cannot change ends"
        found.append(BAD_SCENARIO(message, file.place(*fixed[0], key=True), "add `swap_sides: false`"))
    if first:
        return first
    if second:
        return opposite(second)
    return narrow_edges(board)[0] if fixed else ""


def _keys_that_fix_hexes(forces: list[Force]) -> Iterator[tuple[str, str]]:
    for role, force in zip(ROLES, forces, strict=True):
        if any(posting.at for posting in force.postings):
            yield role, "units"
        if force.mines:
            yield role, "mines"
        if force.emplacements:
            yield role, "emplacements"


def _faults_on_the_map(setup: Setup, entry_numbers: list[dict[int, int]], file: YamlFile) -> list[Diagnostic]:
    """What the rules refuse, on the first map where they refuse anything."""
    depends_on_terrain = any(entry_numbers) or any(force.emplacements for force in setup.forces)
    for board in setup.maps if depends_on_terrain else setup.maps[:1]:
        battle = replace(setup, maps=(board,)).battle(Table(ScriptedDice(())))
        taken: set[Hex] = set()
        found: list[Diagnostic] = []
        for side, role in enumerate(ROLES):
            found += faults_in_play(battle, side, entry_numbers[side], file, role, taken)
        units = len(battle.fielded(0)) + len(battle.fielded(1))
        if units > len(board.hexes):
            message = f"a map of {board.width} by {board.height} has no room for {units} units"
            found.append(BAD_SCENARIO(message, file.place("map"), "use a larger map"))
        if found:
            return found
    return []
