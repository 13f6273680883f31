"""A BattleTech scenario's map, starting places and options, checked against its forces."""

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.text import counted
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battletech.rules.opening import Start, inward
from mechforge.games.battletech.rules.options import PHYSICAL, Options
from mechforge.games.battletech.scenario.model import BattleTechScenario, BattleTechSide
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.scenarios import ROLES
from mechforge.units.hexmap import FACINGS, Hex, HexMap, hex_name, opposite

LANCE = 4
_EXPERT_ONLY = ("physical_attacks", "clearing_woods", "fire", "clubs")


def sheets_for(units: int) -> tuple[int, int]:
    """The box's two mapsheets, end to end so that the sides start out of range; wider for more 'Mechs."""
    return 1 if units <= 2 * LANCE else 2 if units <= 6 * LANCE else 3, 2


def options_of(scenario: BattleTechScenario, file: YamlFile) -> Options:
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
        scenario.level,
        physical if scenario.level == "expert" else (),
        given.clearing_woods,
        given.fire,
        given.clubs,
        given.variable_skills,
        given.turn_limit or 0,
    )


def starts_of(
    scenario: BattleTechScenario, file: YamlFile, board: HexMap, counts: list[int]
) -> tuple[Start, Start]:
    sides = scenario.attacker, scenario.defender
    first = sides[0].edge or opposite(sides[1].edge or "north")
    edges = first, sides[1].edge or opposite(first)
    faults, taken = [], set[Hex]()
    if edges[0] == edges[1]:
        message = f"both sides start at the {first} edge"
        faults.append(BAD_SCENARIO(message, file.place("defender", "edge"), "give one of them another"))
    if sum(counts) > len(board.hexes):
        message = f"a map of {board.width} by {board.height} has no room for {sum(counts)} 'Mechs"
        faults.append(BAD_SCENARIO(message, file.place("map"), "use a larger map"))
    for role, side, count in zip(ROLES, sides, counts, strict=True):
        most = max(counts) if scenario.swap_sides else count
        faults += _post_faults(role, side, most, board, file, taken)
        if len(side.kills) > count:
            message = f"there are kills for {len(side.kills)} warriors, and the {role} has {count}"
            faults.append(BAD_SCENARIO(message, file.place(role, "kills"), "list one number for each 'Mech"))
    if faults:
        raise InputError(*faults)
    depth = 1 if max(counts) <= LANCE else 2
    a, b = (
        Start(
            edge,
            side.depth or depth,
            tuple((at.hex, FACINGS.index(at.facing) if at.facing else inward(edge)) for at in side.positions),
        )
        for edge, side in zip(edges, sides, strict=True)
    )
    return a, b


def _post_faults(
    role: str, side: BattleTechSide, most: int, board: HexMap, file: YamlFile, taken: set[Hex]
) -> list[Diagnostic]:
    faults = []
    if len(side.positions) > most:
        mechs = counted(most, "'Mech")
        message = f"the {role} has {len(side.positions)} positions for {mechs}"
        faults.append(BAD_SCENARIO(message, file.place(role, "positions"), "remove the spare ones"))
    for number, post in enumerate(side.positions):
        at, name = file.place(role, "positions", number), hex_name(post.hex)
        if post.hex not in board:
            message = f"hex {name} is off a map of {board.width} by {board.height}"
            faults.append(BAD_SCENARIO(message, at, "correct it: the column comes first, then the row"))
        elif post.hex in taken:
            faults.append(
                BAD_SCENARIO(f"two 'Mechs start in hex {name}", at, "move one: a hex holds one 'Mech")
            )
        taken.add(post.hex)
    return faults
