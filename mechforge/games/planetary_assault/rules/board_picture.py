"""The battle board as a scene to draw."""

from functools import cache
from math import ceil, sqrt

from mechforge.engine.scene import Area, Figure, Point, Scene
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import BOXES, MAIN_BOX, OFF, Board, Field, Piece, box_name
from mechforge.units.counter import Counter

BOX = 9.0
_BUILDINGS = {arms.CITY: "#f0c75e", arms.BASE: "#b9b2a6", arms.FORTRESS: "#7d7770"}


def box_center(box: int) -> Point:
    return (box % 5 + 0.5) * BOX, (box // 5 + 0.5) * BOX


def square(center: Point, half: float) -> tuple[Point, ...]:
    x, y = center
    return (x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)


def described(counter: Counter) -> str:
    """A counter's name with its code and ratings: MP, Attack, Defense and Toughness."""
    if arms.arm_of(counter) in arms.NONCOMBATANTS:
        return counter.name
    quality = f" {counter.quality}" * (counter.quality != "regular")
    ratings = f"{counter.mp}/{counter.attack}/{counter.defense}/{counter.toughness}"
    return f"{counter.name}, {counter.code} {ratings}{quality}"


def building(arm: str, center: Point, half: float, about: str) -> Area:
    return Area(arm, square(center, half), about=about, colour=_BUILDINGS[arm])


@cache
def _boxes(field: Field) -> tuple[Area, ...]:
    areas = []
    for box in BOXES:
        (x, y), terrain = box_center(box), field.terrain(box)
        name = box_name(box) + " main" * (box in MAIN_BOX)
        areas.append(Area(terrain, square((x, y), BOX / 2 - 0.08), about=f"{name}: {terrain}"))
        areas.append(Area("number", ((x, y - BOX / 2 + 0.55),), 0.8, name))
    return tuple(areas)


def board_picture(board: Board) -> Scene:
    shelters = [building(p.arm, box_center(p.box), BOX * 0.38, p.counter.name) for p in board.shelters]
    figures = sorted((_figure(board, piece) for piece in board.pieces), key=lambda figure: figure.tag[0])
    score = f"The battle board: {board.field}. Ratings are MP/Attack/Defense/Toughness."
    return Scene(5 * BOX, 5 * BOX, (*_boxes(board.field), *shelters), tuple(figures), (), score, 0)


def _figure(board: Board, piece: Piece) -> Figure:
    at, radius = None, 1.0
    if piece.box != OFF and piece.arm != arms.CITY:
        stack = board.inside[piece.box]
        across = ceil(sqrt(len(stack)))
        row, column = divmod(stack.index(piece), across)
        (x, y), step = box_center(piece.box), 0.8 * BOX / across
        at = (x + step * (column - (across - 1) / 2), y + step * (row - (ceil(len(stack) / across) - 1) / 2))
        radius = min(1.9, 0.36 * step)
    states = (
        ["damaged"] * piece.damaged + ["out of supply"] * (not piece.supplied) + ["charging"] * piece.charging
    )
    facing = None if piece.facing is None else 90.0 * piece.facing
    status = piece.fate or ", ".join(states)
    return Figure(piece.tag, described(piece.counter), at, facing, radius, (), status, bool(piece.fate))
