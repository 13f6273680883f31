"""Terrain laid out by chance, within the book's rules on what each player may place and where."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import dist
from random import Random

from mechforge.engine.dice import pick
from mechforge.engine.tabletop import Disc, Point, Shape, gap_between, hull, rectangle, rounded, step
from mechforge.games.alpha_strike.rules.terrain import BASE, Piece
from mechforge.games.alpha_strike.rules.tokens import spread

CENTER_BAND = 6
REACH = 24
JOINING = 4
"""Trees this near each other make a woods template between them."""
LANE = 1.5
"""The room left between terrain choices, so that a base can pass."""
TRIES = 60
SMALL_BUILDING, LARGE_BUILDING = (1.6, 1.6), (4.25, 3)

Choice = Callable[[Point, Random], list[Piece]]


def _between(chance: Random, low: float, high: float) -> float:
    return round(low + (high - low) * chance.random(), 2)


def _template(at: Point, chance: Random, narrowest: tuple[int, int], longest: tuple[int, int]) -> Shape:
    """4" to 6" across, or narrow and long."""
    if chance.random() < 0.7:
        return Disc(at, _between(chance, 2, 3))
    return rectangle(at, _between(chance, *longest), _between(chance, *narrowest), _between(chance, 0, 180))


def _woods(at: Point, chance: Random) -> list[Piece]:
    return [Piece("woods", _template(at, chance, (2, 4), (8, 10)), 2)]


def _hill(at: Point, chance: Random) -> list[Piece]:
    return [Piece("hill", _template(at, chance, (2, 4), (8, 10)), 1 + (chance.random() < 0.5))]


def _water(at: Point, chance: Random) -> list[Piece]:
    return [Piece("water", _template(at, chance, (2, 3), (8, 12)))]


def _rough(at: Point, chance: Random) -> list[Piece]:
    return [Piece("rough", Disc(at, _between(chance, 2, 3)))]


def _tree(at: Point, _chance: Random) -> list[Piece]:
    return [Piece("tree", Disc(at, 1), 2)]


def _small_building(at: Point, chance: Random) -> list[Piece]:
    return [Piece("building", rectangle(at, *SMALL_BUILDING), 1 + int(3 * chance.random()), "medium")]


def _large_building(at: Point, chance: Random) -> list[Piece]:
    shape = rectangle(at, *LARGE_BUILDING, 90 * (chance.random() < 0.5))
    return [Piece("building", shape, 1 + int(3 * chance.random()), "heavy")]


def _two(single: Choice, apart: float) -> Choice:
    return lambda at, chance: [
        *single(step(at, 270, apart / 2), chance),
        *single(step(at, 90, apart / 2), chance),
    ]


def _grove(at: Point, chance: Random) -> list[Piece]:
    turned = _between(chance, 0, 120)
    trees = [_tree(rounded(step(at, turned + corner, 3.2)), chance)[0] for corner in (0, 120, 240)]
    return trees + woods_between(trees)


_BUILDINGS = (_large_building, _two(_small_building, 3.2))
_CHOICES = (*[_woods] * 4, *[_hill] * 3, _water, _rough, _two(_tree, 8.5), *_BUILDINGS)


def woods_between(pieces: Sequence[Piece], joining: float = JOINING) -> list[Piece]:
    """The templates that trees make: a line between two that are near, and the area among three or more."""
    trees = [piece for piece in pieces if piece.kind == "tree"]
    groups = [[tree] for tree in trees]
    for first, second in combinations(trees, 2):
        if gap_between(first.shape, second.shape) <= joining:
            joined = [group for group in groups if first in group or second in group]
            groups = [group for group in groups if group not in joined] + [[t for g in joined for t in g]]
    return [
        Piece(
            "woods",
            hull(
                rounded(step(t.shape.center, heading, t.shape.radius))
                for t in group
                for heading in range(0, 360, 60)
            ),
            min(tree.height for tree in group),
        )
        for group in groups
        if len(group) > 1
    ]


class _Board:
    def __init__(self, width: float, depth: float, chance: Random, avoid: list[Shape]) -> None:
        self.width, self.depth, self.chance, self.avoid = width, depth, chance, avoid
        self.pieces: list[Piece] = []

    def place(self, choice: Choice, where: Callable[[], Point], room: float = LANE) -> None:
        """A choice for which no room is found stays in the box."""
        for _ in range(TRIES):
            pieces = choice(where(), self.chance)
            if all(self._fits(piece.shape, room) for piece in pieces):
                self.pieces += pieces
                self.avoid += [piece.shape for piece in pieces]
                return

    def _fits(self, shape: Shape, room: float) -> bool:
        west, south, east, north = shape.bounds
        if west < 0 or south < 0 or east > self.width or north > self.depth:
            return False
        center, reach = shape.center, shape.radius + room
        near = [other for other in self.avoid if dist(center, other.center) < reach + other.radius]
        return all(gap_between(shape, other) >= room for other in near)

    def in_band(self, low: float, high: float) -> Callable[[], Point]:
        """Anywhere across the table, between two distances north of its center line."""
        middle = self.depth / 2
        return lambda: (
            _between(self.chance, 0, self.width),
            _between(self.chance, middle + low, middle + high),
        )

    def near_the_center(self) -> Point:
        inches = REACH * self.chance.random() ** 0.5
        return rounded(step((self.width / 2, self.depth / 2), _between(self.chance, 0, 360), inches))


def _standard(board: _Board, targets: bool) -> None:
    """Eight choices a player: two by the center line, four in the far half and two in the near."""
    south, center, north = (-REACH, -CENTER_BAND), (-CENTER_BAND, CENTER_BAND), (CENTER_BAND, REACH)
    for turn in range(8):
        for own, far in ((south, north), (north, south)):
            band = center if turn < 2 else far if turn < 6 else own
            choices = _BUILDINGS if targets and 1 <= turn < 6 else _CHOICES
            board.place(pick(board.chance, choices), board.in_band(*band))


def _groves(board: _Board, _targets: bool) -> None:
    """Meet and Greet: each player has a triangle of three trees, and one more tree."""
    for choice in (_grove, _grove, _tree, _tree):
        board.place(choice, board.near_the_center, JOINING + 0.01)


def _town(board: _Board, _targets: bool) -> None:
    """Clash of Steel: each player has three trees, three small buildings and three large."""
    for choice in (_large_building, _small_building, _tree):
        for _ in range(6):
            board.place(choice, board.near_the_center)
    board.pieces += woods_between(board.pieces)


LAYOUTS = {"standard": _standard, "groves": _groves, "town": _town}


def lay_out(
    layout: str,
    width: float,
    depth: float,
    fixed: tuple[Piece, ...],
    chance: Random,
    starts: Sequence[Point] = (),
    *,
    targets: bool = False,
) -> tuple[Piece, ...]:
    """The fixed pieces and the layout's, clear of `starts`. `targets` asks for buildings to hold tokens."""
    if layout not in LAYOUTS:
        return fixed
    for _ in range(TRIES):
        board = _Board(
            width, depth, chance, [piece.shape for piece in fixed] + [Disc(at, BASE) for at in starts]
        )
        LAYOUTS[layout](board, targets)
        pieces = (*fixed, *board.pieces)
        sites = [piece.shape.center for piece in pieces if piece.kind == "building"]
        if not targets or all(spread([at for at in sites if abs(at[1] - y) >= 21], 3) for y in (0, depth)):
            break
    return pieces
