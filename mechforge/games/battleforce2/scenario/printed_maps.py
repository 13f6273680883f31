"""BattleForce 2's maps for a scenario's kit: the battlefield, and the support map behind each home edge."""

from collections.abc import Iterator

from mechforge.engine.hex_scene import center, hex_area, hex_scene, spot
from mechforge.engine.scene import Area, Figure, Scene, Window
from mechforge.engine.scene_parts import label, rectangle, scene_of
from mechforge.games.battleforce2.rules.ground import fresh_ground
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.special.support import LAST_BOX, SPACES_PER_BOX
from mechforge.playtest.kit import Overview, PlayingMap
from mechforge.playtest.kit_parts import hex_overview, hex_playing_map, with_home_edges
from mechforge.units.hexmap import opposite

_SPACE = 3.0
"""The side of a space of the support map, in the scene's units."""
_COUNTER = 2.75


def overview(setup: Setup) -> Overview:
    """The map as play begins, with the units that the scenario places in the open."""
    board = setup.maps[0]
    scene = _battlefield(setup)
    fires = [hex_area(board, at, "fire", "fire") for at in setup.options.burning]
    scene = scene._replace(areas=(*scene.areas, *fires), figures=tuple(_figures(setup)))
    return hex_overview(board.name, scene)


def playing_maps(setup: Setup) -> Iterator[PlayingMap]:
    yield hex_playing_map(setup.maps[0].name, _battlefield(setup))
    if setup.options.support_map:
        for letter in "AB":
            yield PlayingMap(f"Support map behind side {letter}", scene_of(_support_map(letter)), _COUNTER)


def _battlefield(setup: Setup) -> Scene:
    """The map with its ice and buildings, and with the home edges if the scenario sets them."""
    board = setup.maps[0]
    options = setup.options
    ground = fresh_ground(board, setup.tables.terrain, options.buildings, options.environment)
    ice = [hex_area(board, at, "ice")._replace(colour="#e4f3fa") for at in sorted(ground.ice)]
    scene = hex_scene(board, over=ice)
    # A hex has the name of its row in this game's terrain table, and not its building's class and height.
    areas = [area._replace(label="") if area.kind == "building" else area for area in scene.areas]
    if options.buildings:
        built_on = [at for at, here in board.terrain.items() if here.building]
        areas += [label(center(board, at), 0.5, ground.kind[at]) for at in built_on]
    else:
        areas = [area for area in areas if area.kind != "building"]
    scene = scene._replace(areas=tuple(areas))
    return with_home_edges(scene, (setup.home, opposite(setup.home))) if setup.home else scene


def _figures(setup: Setup) -> Iterator[Figure]:
    for force in setup.forces:
        for posting in force.postings:
            if posting.at and not posting.hidden:
                tag = f"{force.letter}-{posting.unit.id}"
                point, radius = spot(setup.maps[0], posting.at)
                yield Figure(tag, posting.unit.name, point, None, 1.3 * radius, (), "", out=False)


def _support_map(letter: str) -> Iterator[Area]:
    """A track that winds away from the home edge. Each row of five spaces ends in a box."""
    for space in range(1, LAST_BOX * SPACES_PER_BOX + 1):
        row, step = divmod(space - 1, SPACES_PER_BOX)
        column = SPACES_PER_BOX - 1 - step if row % 2 else step
        west = column * _SPACE
        north = -row * _SPACE
        x = west + _SPACE / 2
        is_a_box = space % SPACES_PER_BOX == 0
        yield Area(
            "pavement" if is_a_box else "clear", rectangle(Window(west, north - _SPACE, west + _SPACE, north))
        )
        yield Area("number", ((x, north - 0.4),), 0.4, f"space {space}")
        if is_a_box:
            yield label((x, north - _SPACE / 2), 0.6, f"Box {row + 1}")
        elif space == 1:
            yield label((x, north - _SPACE / 2), 0.3, f"next to {letter}'s edge")
