"""A BattleTech scenario's entries as a set-up: its map, starting places and options, each checked."""

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.text import counted
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battletech.rules.machine import Force
from mechforge.games.battletech.rules.opening import Start, inward
from mechforge.games.battletech.rules.options import PHYSICAL, Options
from mechforge.games.battletech.rules.setup import Setup
from mechforge.games.battletech.rules.tables import Tables
from mechforge.games.battletech.scenario.model import NAME, BattleTechScenario, BattleTechSide
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.maps import load_maps
from mechforge.playtest.staging import ROLES
from mechforge.units.hexmap import FACINGS, Hex, HexMap, hex_name, opposite

LANCE = 4
_EXPERT_ONLY = ("physical_attacks", "clearing_woods", "fire", "clubs")


def build_setup(
    forces: tuple[Force, Force], scenario: BattleTechScenario, file: YamlFile, tables: Tables
) -> Setup:
    """The set-up. Raises InputError if the options, the map or the starting places cannot be played."""
    options = _options(scenario, file)
    counts = [len(force.fighters) for force in forces]
    maps = load_maps(scenario.map, file, NAME, _sheets_for(sum(counts)))
    starts = _starts(scenario, file, maps[0], counts)
    return Setup(forces=forces, maps=maps, starts=starts, options=options, tables=tables)


def _sheets_for(mechs: int) -> tuple[int, int]:
    """Mapsheets across and down. The box's two lie end to end, so that the sides start out of range."""
    if mechs <= 2 * LANCE:
        return 1, 2
    if mechs <= 6 * LANCE:
        return 2, 2
    return 3, 2


def _options(scenario: BattleTechScenario, file: YamlFile) -> Options:
    """The level and the optional rules. Those of the expert level are refused at any other."""
    given = scenario.options
    faults = [
        BAD_SCENARIO(
            f"`{key}` is a rule of Expert BattleLance, and the level is {scenario.level}",
            file.place("options", key),
            "remove it, or write `level: expert`",
        )
        for key in _EXPERT_ONLY
        if scenario.level != "expert" and key in given.model_fields_set and getattr(given, key)
    ]
    if faults:
        raise InputError(*faults)
    physical = tuple(attack for attack in PHYSICAL if attack in given.physical_attacks)
    return Options(
        level=scenario.level,
        physical=physical if scenario.level == "expert" else (),
        clearing_woods=given.clearing_woods,
        fire=given.fire,
        clubs=given.clubs,
        variable_skills=given.variable_skills,
        forced_withdrawal=given.forced_withdrawal,
        turn_limit=given.turn_limit or 0,
        edition=scenario.edition or "book",
    )


def _starts(
    scenario: BattleTechScenario, file: YamlFile, board: HexMap, counts: list[int]
) -> tuple[Start, Start]:
    """Where each side starts. One that names no edge faces the other; the defender is usually north."""
    sides = (scenario.attacker, scenario.defender)
    first = scenario.attacker.edge or opposite(scenario.defender.edge or "north")
    edges = (first, scenario.defender.edge or opposite(first))
    faults = []
    taken: set[Hex] = set()
    if edges[0] == edges[1]:
        message = f"both sides start at the {first} edge"
        faults.append(BAD_SCENARIO(message, file.place("defender", "edge"), "give one of them another"))
    if sum(counts) > len(board.hexes):
        message = f"a map of {board.width} by {board.height} has no room for {sum(counts)} 'Mechs"
        faults.append(BAD_SCENARIO(message, file.place("map"), "use a larger map"))
    for role, side, count in zip(ROLES, sides, counts, strict=True):
        most = max(counts) if scenario.swap_sides else count
        faults += _position_faults(role, side, most, board, file, taken)
        if len(side.kills) > count:
            message = f"there are kills for {len(side.kills)} warriors, and the {role} has {count}"
            faults.append(BAD_SCENARIO(message, file.place(role, "kills"), "list one number for each 'Mech"))
    if faults:
        raise InputError(*faults)
    usual_depth = 1 if max(counts) <= LANCE else 2
    return _start(sides[0], edges[0], usual_depth), _start(sides[1], edges[1], usual_depth)


def _start(side: BattleTechSide, edge: str, usual_depth: int) -> Start:
    """A 'Mech that is given a hex and no facing looks away from its edge."""
    positions = tuple(
        (position.hex, FACINGS.index(position.facing) if position.facing else inward(edge))
        for position in side.positions
    )
    return Start(edge, side.depth or usual_depth, positions)


def _position_faults(
    role: str, side: BattleTechSide, most: int, board: HexMap, file: YamlFile, taken: set[Hex]
) -> list[Diagnostic]:
    """Positions that are spare, off the map or shared. Each of the side's hexes is added to `taken`."""
    faults = []
    if len(side.positions) > most:
        mechs = counted(most, "'Mech")
        message = f"the {role} has {len(side.positions)} positions for {mechs}"
        faults.append(BAD_SCENARIO(message, file.place(role, "positions"), "remove the spare ones"))
    for number, position in enumerate(side.positions):
        at = file.place(role, "positions", number)
        name = hex_name(position.hex)
        if position.hex not in board:
            message = f"hex {name} is off a map of {board.width} by {board.height}"
            faults.append(BAD_SCENARIO(message, at, "correct it: the column comes first, then the row"))
        elif position.hex in taken:
            faults.append(
                BAD_SCENARIO(f"two 'Mechs start in hex {name}", at, "move one: a hex holds one 'Mech")
            )
        taken.add(position.hex)
    return faults
