"""A scenario's special-case rules, weather and command lists."""

from collections.abc import Iterable, Iterator, Sequence

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.forces.command_lists import list_called, list_of
from mechforge.formats.map_file import Block
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battleforce2.rules.force import Force
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.options import SWITCHES, Environment, Options
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.games.battleforce2.scenario.model import BattleForceScenario
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.command_lists import COMMANDS, command_named, faults, printed_lists
from mechforge.units.force import Roster
from mechforge.units.hexmap import FACINGS, Hex, HexMap, hex_name

BAD_COMMAND_LIST = Code(
    "bad-command-list", "A BattleForce 2 command list is unknown, or breaks the rules for one."
)
LIGHT = ("day", "dusk", "night")


def hexes_in(
    blocks: Iterable[Block], board: HexMap, file: YamlFile, path: tuple[str, str], found: list[Diagnostic]
) -> tuple[Hex, ...]:
    """The blocks' hexes, each once. If any is off the map there are none, and a fault is added to `found`."""
    hexes: dict[Hex, None] = {}
    for block in dict.fromkeys(blocks):
        if off := next((end for end in block if end not in board), None):
            found.append(off_the_map(off, board, file, path))
            return ()
        hexes |= dict.fromkeys(block.hexes)
    return tuple(hexes)


def off_the_map(at: Hex, board: HexMap, file: YamlFile, path: tuple[str | int, ...]) -> Diagnostic:
    message = f"hex {hex_name(at)} is off a map of {board.width} by {board.height}"
    return BAD_SCENARIO(message, file.place(*path), "correct it: the column comes first, then the row")


def command_list(
    typed: Sequence[str],
    roster: Roster,
    ruleset: Ruleset,
    file: YamlFile,
    role: str,
    found: list[Diagnostic],
) -> tuple[str, ...]:
    """A side's commands: a printed list, or its own. One that names none has its roster's list."""
    printed = printed_lists(ruleset)
    at = file.place(role, "commands")
    if not typed:
        return printed[list_of(roster, ruleset)]
    if len(typed) == 1 and not command_named(typed[0]):
        if name := list_called(typed[0], ruleset):
            return printed[name]
        if match_key(typed[0]) not in ("none", "no", "false"):
            remedy = did_you_mean(
                typed[0], printed, f"write {listed(printed, 'or')}; `none`; or a list of ten"
            )
            found.append(BAD_COMMAND_LIST(f"there is no command list called `{typed[0]}`", at, remedy))
        return ()

    own = []
    before = len(found)
    for number, word in enumerate(typed):
        if number and (match_key(typed[number - 1]), match_key(word)) == ("hello", "hq"):
            continue  # Without quotes, YAML splits `[Hello, HQ?]` at its comma.
        if command := command_named("Hello, HQ?" if match_key(word) == "hello" else word):
            own.append(command)
        else:
            remedy = did_you_mean(word, COMMANDS, f"the commands are {'; '.join(COMMANDS)}")
            found.append(
                BAD_COMMAND_LIST(
                    f"there is no command called `{word}`", file.place(role, "commands", number), remedy
                )
            )
    if len(found) == before and sorted(own) not in map(sorted, printed.values()):
        found += [BAD_COMMAND_LIST(cause, at, remedy) for cause, remedy in faults(own)]
    return tuple(own)


def _needs(scenario: BattleForceScenario, forces: Sequence[Force]) -> Iterator[tuple[str, str]]:
    """Each rule that the set-up cannot do without, and what needs it."""
    mission = MISSIONS[scenario.type]
    given = scenario.options
    if mission.hidden(1, 2):
        yield "hidden_units", "this type of scenario"
    if mission.minefields(1, 1):
        yield "minefields", "this type of scenario"
    if given.artillery:
        yield "support_map", "artillery"
    if scenario.environment.burning:
        yield "fire", "a burning hex"
    for force in forces:
        assets = (
            ("hidden_units", force.hidden, "a hidden unit"),
            ("minefields", force.minefields or force.mines, "a minefield"),
            ("buildings", force.emplacements, "a gun emplacement"),
        )
        yield from ((rule, what) for rule, there, what in assets if there)
        for posting in force.postings:
            flies = posting.unit.elements[0].element.kind in AEROSPACE
            uses = (
                ("aerospace", flies, "an aerospace unit"),
                ("support_map", flies, "an aerospace unit"),
                ("support_map", posting.box, "a unit in a box"),
                ("hidden_units", posting.hidden, "a hidden unit"),
                ("buildings", posting.climbed, "a unit on a building"),
                ("drops", posting.drop, "a unit that drops"),
                ("minefields", posting.thunder, "a Thunder munition"),
                ("minefields", "mines" in posting.bombs, "a bomb of mines"),
                ("fire", "inferno" in posting.bombs, "an inferno bomb"),
            )
            yield from ((rule, what) for rule, there, what in uses if there)


def has_artillery(force: Force) -> bool:
    """Whether a force has artillery vehicles or field artillery. A 'Mech's launcher does not count."""
    elements = (member.element for posting in force.postings for member in posting.unit.elements)
    specials = (code for element in elements if element.kind != "mech" for code in element.specials)
    return any(code.startswith("art") for code in specials)


def options_of(
    scenario: BattleForceScenario,
    forces: Sequence[Force],
    maps: Sequence[HexMap],
    file: YamlFile,
    found: list[Diagnostic],
) -> Options:
    """The special-case rules and the weather. A rule is on if it is asked for, or if the set-up needs it."""
    given = scenario.options
    weather = scenario.environment
    needs = dict(_needs(scenario, forces))
    for rule, what in needs.items():
        if getattr(given, rule) is False:
            message = f"`{rule}` is off, and {what} needs it"
            found.append(BAD_SCENARIO(message, file.place("options", rule), "remove this line"))
    switches = {rule: bool(getattr(given, rule)) or rule in needs for rule in SWITCHES}
    if given.buildings is None and any(here.building for board in maps for here in set(board.hexes)):
        switches["buildings"] = True
    if given.artillery is None and given.support_map is not False and any(map(has_artillery, forces)):
        switches |= {"artillery": True, "support_map": True}
    iced, burning = (
        hexes_in(getattr(weather, key), maps[0], file, ("environment", key), found)
        for key in ("iced", "burning")
    )
    environment = Environment(
        celsius=weather.celsius,
        gravity=weather.gravity,
        vacuum=weather.vacuum,
        darkness=LIGHT.index(weather.light),
        ice="" if weather.ice == "none" else weather.ice,
        iced=iced,
        frozen_solid=weather.frozen_solid,
    )
    return Options(
        **switches,
        environment=environment,
        burning=burning,
        wind=FACINGS.index(weather.wind) if weather.wind else None,
        victory_by_points=given.victory_by_points,
        turn_limit=given.turn_limit or 0,
    )
