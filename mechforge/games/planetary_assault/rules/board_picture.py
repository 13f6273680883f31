"""The battle board as a scene to draw."""

from functools import cache
from math import ceil, sqrt

from mechforge.engine.scene import Area, Figure, Point, Scene
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import BOXES, MAIN_BOX, OFF, Board, Field, Piece, box_name
from mechforge.units.counter import Counter

BOX = 9.0
"""The width of a box, in the scene's units."""
_BUILDING_COLOURS = {arms.CITY: "#f0c75e", arms.BASE: "#b9b2a6", arms.FORTRESS: "#7d7770"}


def box_center(box: int) -> Point:
    row, column = divmod(box, 5)
    return (column + 0.5) * BOX, (row + 0.5) * BOX


def square(center: Point, half: float) -> tuple[Point, ...]:
    """The corners of a square whose sides are `half` from its center."""
    x, y = center
    return (x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)


def described(counter: Counter) -> str:
    """A counter's name with its code and ratings: MP, Attack, Defense and Toughness."""
    if arms.arm_of(counter) in arms.NONCOMBATANTS:
        return counter.name
    quality = "" if counter.quality == "regular" else f" {counter.quality}"
    ratings = f"{counter.mp}/{counter.attack}/{counter.defense}/{counter.toughness}"
    return f"{counter.name}, {counter.code} {ratings}{quality}"


def building(arm: str, center: Point, half: float, about: str) -> Area:
    """The square that stands for a city, base or fortress. `about` describes it."""
    return Area(arm, square(center, half), about=about, colour=_BUILDING_COLOURS[arm])


@cache
def _boxes(field: Field) -> tuple[Area, ...]:
    """The empty board: each box in its terrain, with its name along one edge."""
    areas = []
    for box in BOXES:
        x, y = box_center(box)
        terrain = field.terrain(box)
        name = box_name(box)
        if box in MAIN_BOX:
            name += " main"
        areas.append(Area(terrain, square((x, y), BOX / 2 - 0.08), about=f"{name}: {terrain}"))
        areas.append(Area("number", ((x, y - BOX / 2 + 0.55),), 0.8, name))
    return tuple(areas)


def board_picture(board: Board) -> Scene:
    """The battle board as it stands."""
    areas = list(_boxes(board.field))
    for shelter in board.shelters:
        areas.append(building(shelter.arm, box_center(shelter.box), BOX * 0.38, shelter.counter.name))
    figures = [_figure(board, piece) for piece in board.pieces]
    figures.sort(key=lambda figure: figure.tag[0])  # By the side's letter.
    caption = f"The battle board: {board.field}. Ratings are MP/Attack/Defense/Toughness."
    return Scene(5 * BOX, 5 * BOX, tuple(areas), tuple(figures), (), caption, 0)


def _figure(board: Board, piece: Piece) -> Figure:
    """A piece's counter. One that is off the board is listed but not drawn."""
    at = None
    radius = 1.0
    if piece.box != OFF and piece.arm != arms.CITY:
        at, radius = _place_in_stack(board, piece)
    states = []
    if piece.damaged:
        states.append("damaged")
    if not piece.supplied:
        states.append("out of supply")
    if piece.charging:
        states.append("charging")
    degrees = None if piece.facing is None else 90.0 * piece.facing
    status = piece.fate or ", ".join(states)
    return Figure(piece.tag, described(piece.counter), at, degrees, radius, (), status, bool(piece.fate))


def _place_in_stack(board: Board, piece: Piece) -> tuple[Point, float]:
    """The center and radius of a piece's counter. The pieces in a box are laid out in a square grid."""
    stack = board.inside[piece.box]
    columns = ceil(sqrt(len(stack)))
    rows = ceil(len(stack) / columns)
    row, column = divmod(stack.index(piece), columns)
    step = 0.8 * BOX / columns
    x, y = box_center(piece.box)
    x += step * (column - (columns - 1) / 2)
    y += step * (row - (rows - 1) / 2)
    return (x, y), min(1.9, 0.36 * step)
