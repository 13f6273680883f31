"""The briefing of a BattleTech scenario's kit: its set-up, victory conditions, forces and map."""

from collections.abc import Iterator

from mechforge.core.text import counted
from mechforge.engine.hex_scene import hex_area, hex_scene, spot
from mechforge.engine.scene import Figure, Scene
from mechforge.games.battletech.rules.opening import KILLS_PER_IMPROVEMENT, Start, zone
from mechforge.games.battletech.rules.setup import Setup
from mechforge.playtest.kit import Briefing, PrintedGame, Section, SheetChoice
from mechforge.playtest.kit_parts import (
    WIND_ROLL,
    hex_overview,
    hex_playing_map,
    side_section,
    with_home_edges,
)
from mechforge.units.hexmap import FACINGS, hex_name


def briefing(game: PrintedGame) -> Briefing:
    setup: Setup = game.setup
    board = setup.maps[0]
    edges = [start.edge for start in setup.starts]
    return Briefing(
        rolled=(f"the map is {board.name}",) if setup != game.contest.setup else (),
        set_up=tuple(_steps(setup)),
        victory=tuple(_victory(setup)),
        sides=(_side(game, 0), _side(game, 1)),
        sheet=SheetChoice(
            "training" if setup.options.level == "training" else "record",
            skills_are_rolled=setup.options.variable_skills,
        ),
        stand_in_backs="prone",
        overview=hex_overview(board.name, with_home_edges(_starting_scene(game), edges)),
        maps=(hex_playing_map(board.name, with_home_edges(hex_scene(board), edges)),),
    )


def _has_unplaced(setup: Setup, side: int) -> bool:
    """Whether the side has a 'Mech whose starting hex its player chooses."""
    return len(setup.starts[side].posts) < len(setup.forces[side].fighters)


def _steps(setup: Setup) -> Iterator[str]:
    attacker, defender = setup.starts
    yield f"Lay out the map. Side A's home edge is the {attacker.edge}, and side B's the {defender.edge}."
    if setup.options.fire:
        yield WIND_ROLL
    if setup.options.variable_skills:
        tables = setup.tables
        skills = zip(tables.gunnery_by_die, tables.piloting_by_die, strict=True)
        rolls = ", ".join(f"{die} gives {each[0]}/{each[1]}" for die, each in enumerate(skills, 1))
        yield f"Roll 1D6 for each warrior's Gunnery and Piloting: {rolls}."
    if any(each.kills >= KILLS_PER_IMPROVEMENT for force in setup.forces for each in force.fighters):
        yield f"For every {KILLS_PER_IMPROVEMENT} kills, lower a warrior's Gunnery or Piloting by 1."
    if attacker.posts or defender.posts:
        yield "Put each 'Mech that has a starting hex in it."
    if _has_unplaced(setup, 0) or _has_unplaced(setup, 1):
        yield (
            "Take turns to place a 'Mech in a free hex of your own zone, with any facing. Side B begins. "
            "No 'Mech starts in water of Depth 2 or more."
        )


def _victory(setup: Setup) -> Iterator[str]:
    gone = "been destroyed or has withdrawn" if setup.options.forced_withdrawal else "been destroyed"
    yield f"A side wins when every enemy 'Mech has {gone}."
    limit = setup.options.turn_limit or setup.tables.turn_limit
    yield f"It is a draw if both sides fall together, if no 'Mech can move or attack, or after turn {limit}."


def _side(game: PrintedGame, side: int) -> Section:
    setup: Setup = game.setup
    start = setup.starts[side]
    lineup = game.contest.sides[side]
    rows = []
    for number, (entrant, fighter) in enumerate(zip(lineup.units, setup.forces[side].fighters, strict=True)):
        skills = "rolled" if setup.options.variable_skills else f"{fighter.gunnery}/{fighter.piloting}"
        warrior = lineup.behind[number][0].pilot.name
        kills = fighter.kills or ""
        rows.append(
            (entrant.tag, entrant.name, warrior, skills, kills, _start(start, number), entrant.points)
        )
    words = f"Home edge: {start.edge}."
    if _has_unplaced(setup, side):
        words += f" Its zone is the first {counted(start.depth, 'row')} of hexes along that edge."
    columns = ("ID", "'Mech", "Warrior", "Gunnery/Piloting", "Kills", "Starts", "BV")
    return side_section(side, [words], columns, rows)


def _start(start: Start, number: int) -> str:
    if number >= len(start.posts):
        return "in the zone"
    at, facing = start.posts[number]
    return f"{hex_name(at)}, facing {FACINGS[facing]}"


def _starting_scene(game: PrintedGame) -> Scene:
    """The map with the starting zones, and the 'Mechs that the scenario places."""
    setup: Setup = game.setup
    board = setup.maps[0]
    zones = []
    figures = []
    for side, start in enumerate(setup.starts):
        if _has_unplaced(setup, side):
            zones += [hex_area(board, at, "zone") for at in zone(board, start)]
        for entrant, (at, facing) in zip(game.contest.sides[side].units, start.posts, strict=False):
            point, radius = spot(board, at)
            figures.append(Figure(entrant.tag, entrant.name, point, 60 * facing, radius, (), "", out=False))
    return hex_scene(board, figures, zones)
