"""The briefing of a BattleForce 2 scenario's kit: its set-up, forces and secrets."""

from collections.abc import Iterator

from mechforge.core.rounding import divide_up, figure
from mechforge.core.text import counted, listed
from mechforge.games.battleforce2.rules import missions, objectives
from mechforge.games.battleforce2.rules.deployment import PURSUIT_TURN, narrow_edges
from mechforge.games.battleforce2.rules.force import Force, Posting
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER, MISSIONS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.special.support import mapsheets
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.games.battleforce2.scenario.briefing import list_names
from mechforge.games.battleforce2.scenario.conditions import has_artillery
from mechforge.games.battleforce2.scenario.printed_maps import overview, playing_maps
from mechforge.games.battleforce2.scenario.victory_terms import victory_terms
from mechforge.playtest.kit import Briefing, PrintedGame, Section, SheetChoice
from mechforge.playtest.kit_parts import WIND_ROLL, side_section
from mechforge.units.hexmap import FACINGS, hex_name, opposite


def briefing(game: PrintedGame) -> Briefing:
    setup: Setup = game.setup
    attacker, defender = setup.forces
    return Briefing(
        rolled=(f"the map is {setup.maps[0].name}",) if setup != game.contest.setup else (),
        set_up=(*_map_steps(setup), *_preparations(setup), *_objective_steps(setup), *_deployment(setup)),
        victory=tuple(victory_terms(setup)),
        sides=(_side(game, ATTACKER), _side(game, DEFENDER)),
        secrets=(tuple(_secrets(attacker)), tuple(_secrets(defender))),
        sheet=SheetChoice("battleforce2"),
        overview=overview(setup),
        maps=tuple(playing_maps(setup)),
    )


def _order_is_fixed(setup: Setup) -> bool:
    """Whether nobody rolls: the attacker picks the edge, and the defender places units first."""
    return MISSIONS[setup.mission].is_a_run or setup.mission == missions.HIDE_AND_SEEK


def _map_steps(setup: Setup) -> Iterator[str]:
    board = setup.maps[0]
    if setup.home:
        yield (
            f"Lay out the map. Side A's home edge is the {setup.home}, and side B's the "
            f"{opposite(setup.home)}."
        )
    else:
        chooser = "Side A" if _order_is_fixed(setup) else "Both sides roll 2D6, and the higher"
        edges = f"the {listed(narrow_edges(board), 'or')}" if MISSIONS[setup.mission].is_a_run else "any"
        yield f"Lay out the map. {chooser} takes {edges} edge as its home. The enemy has the opposite one."
    if setup.options.support_map:
        across, down = mapsheets(board)
        columns = listed(f"{divide_up(sheet * board.width, across) + 1:02}" for sheet in range(across))
        rows = listed(f"{divide_up(sheet * board.height, down) + 1:02}" for sheet in range(down))
        sheets = "the map is one mapsheet"
        if across * down > 1:
            sheets = f"mapsheets begin at column {columns}, and at row {rows}"
        yield f"Lay a support map behind each home edge. For aircraft and artillery, {sheets}."


def _preparations(setup: Setup) -> Iterator[str]:
    options = setup.options
    if any(force.commands for force in setup.forces):
        yield "Each side puts its own command counters in a cup. Its record sheets give its chain of command."
    if options.fire:
        yield WIND_ROLL if options.wind is None else f"The wind blows toward the {FACINGS[options.wind]}."
    if options.burning:
        yield f"Put a fire marker in {listed(map(hex_name, options.burning))}."
    if options.artillery and any(map(has_artillery, setup.forces)):
        yield "For each of your artillery elements, write down in secret one designated target hex."
    for side, force in enumerate(setup.forces):
        if count := _minefields_to_place(setup, side):
            yield (
                f"Side {force.letter} lays {counted(count, 'minefield')}, by writing hexes down in secret."
            )


def _minefields_to_place(setup: Setup, side: int) -> int:
    force = setup.forces[side]
    return force.minefields + MISSIONS[setup.mission].minefields(side, len(force.postings))


def _objective_steps(setup: Setup) -> Iterator[str]:
    mission = MISSIONS[setup.mission]
    if mission.objectives:
        first = "the side that rolls higher on 2D6" if setup.home else "the side that chose its edge"
        yield (
            f"Take turns to place your own two objective counters face-down, beginning with {first}. They "
            f"go within {objectives.DEPTH} rows of the enemy's home edge, {objectives.SPACING} or more "
            "hexes apart."
        )
    for force, has_one in zip(setup.forces, mission.headquarters, strict=True):
        if has_one:
            yield f"Side {force.letter} puts its headquarters counter in a hex of its home edge."
    if mission.name == missions.EXTRACTION:
        yield (
            "Side A writes down in secret which holds the target: one of its objectives, or the headquarters."
        )


def _deployment(setup: Setup) -> Iterator[str]:
    if setup.mission == missions.CHASE:
        yield (
            "Side A places its units on side B's home edge. Side B's are placed there in its Movement Phase "
            f"of turn {PURSUIT_TURN}."
        )
    elif setup.mission == missions.BREAK_THROUGH:
        yield "Side B places its units anywhere on the map. Side A then places its own on side B's home edge."
    elif setup.mission == missions.HIDE_AND_SEEK:
        yield (
            "Side B hides all its units, anywhere but in the open. Side A then places its own on its home "
            "edge."
        )
    else:
        yield (
            "Both sides roll 2D6, and the higher chooses which sets up first. That side places all its units "
            "in the hexes of its home edge, and then the other does."
        )
    words = ["Place one unit to a hex, with any facing. Use the next row if the edge has no room"]
    if any(_start(force, posting) for force in setup.forces for posting in force.postings):
        words.append("A unit with a start in the tables below goes there instead")
    if setup.options.support_map:
        words.append("Aerospace and artillery units may start in any box of their own support map")
    if setup.options.concealed_units:
        words.append("Counters start face-down")
    if setup.options.hidden_units:
        words.append("A hidden unit's hex and facing are written down, and no 'Mech can hide in the open")
    yield ". ".join(words) + "."


def _side(game: PrintedGame, side: int) -> Section:
    setup: Setup = game.setup
    force = setup.forces[side]
    facts = []
    if setup.home:
        facts.append(f"Home edge: {opposite(setup.home) if side == DEFENDER else setup.home}.")
    if force.commands:
        facts.append(f"Command list: {list_names(game.ruleset).get(force.commands, 'its own')}.")
    facts.append(f"Support: {listed(_support(setup, side)) or 'none'}.")
    rows = [
        (
            _tag(force, posting),
            posting.unit.name,
            ", ".join(member.name for member in posting.unit.elements),
            _skills(posting),
            "hidden" if posting.hidden else _start(force, posting),
            figure(posting.unit.points),
        )
        for posting in force.postings
    ]
    return side_section(
        side, [" ".join(facts)], ("ID", "Unit", "Elements", "Skill", "Starts", "Points"), rows
    )


def _tag(force: Force, posting: Posting) -> str:
    return f"{force.letter}-{posting.unit.id}"


def _skills(posting: Posting) -> str:
    """The elements' skill modifiers, in order, or just one if they are all the same."""
    modifiers = [f"{member.skill_modifier:+}" for member in posting.unit.elements]
    return modifiers[0] if len(set(modifiers)) == 1 else ", ".join(modifiers)


def _support(setup: Setup, side: int) -> Iterator[str]:
    force = setup.forces[side]
    if mines := _minefields_to_place(setup, side) + len(force.mines):
        yield counted(mines, "minefield")
    if hidden := force.hidden + MISSIONS[setup.mission].hidden(side, len(force.postings)):
        yield f"{counted(min(hidden, len(force.postings)), 'unit')} of its choice hidden"
    for each in force.emplacements:
        damage = "/".join(map(str, each.damage))
        yield f"gun emplacement {force.letter}-T{hex_name(each.at)} in {hex_name(each.at)} (damage {damage})"
    for posting in force.postings:
        if posting.bombs:
            yield f"bombs on each fighter of {_tag(force, posting)} ({', '.join(posting.bombs)})"
        if posting.thunder:
            yield f"Thunder missiles in {_tag(force, posting)}"


def _start(force: Force, posting: Posting) -> str:
    """Where the scenario puts a unit. It is empty if the unit sets up as usual."""
    if posting.drop:
        return f"drops in turn {posting.drop}"
    if posting.aboard is not None:
        return f"aboard {_tag(force, force.postings[posting.aboard])}"
    words = []
    if posting.box:
        words.append(f"support box {posting.box}")
    if posting.at:
        words.append(hex_name(posting.at))
        words.append("facing inward" if posting.facing is None else f"facing {FACINGS[posting.facing]}")
    if posting.climbed:
        words.append("on or in the building")
    if posting.grounded:
        words.append("grounded")
    elif not words and posting.unit.elements[0].element.kind in AEROSPACE:
        words.append("any support box")
    return ", ".join(words)


def _secrets(force: Force) -> Iterator[str]:
    if force.mines:
        yield f"Your minefields are in {listed(map(hex_name, force.mines))}."
    for posting in force.postings:
        if posting.hidden and (start := _start(force, posting)):
            yield f"{_tag(force, posting)}, {posting.unit.name}, starts hidden: {start}."
