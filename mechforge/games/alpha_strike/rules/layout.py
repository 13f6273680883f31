"""Terrain laid out by chance, within the book's rules on what each player may place and where.

Sizes are in inches. The pieces are those of "Terrain Types".
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from math import dist
from random import Random
from typing import Any

from mechforge.engine.dice import pick
from mechforge.engine.tabletop import Disc, Point, Shape, gap_between, hull, rectangle, rounded, step
from mechforge.games.alpha_strike.rules.terrain import BASE, Piece
from mechforge.games.alpha_strike.rules.tokens import TOKENS, spread

CENTER_BAND = 6
"""The central band of the table lies within this distance of the center line."""
REACH = 24
"""No piece is centered farther than this from the center line or, in the book's scenarios, the center."""
JOINING = 4
"""Trees this near each other make a woods template between them."""
LANE = 1.5
"""The room left between terrain choices, so that a base can pass."""
TRIES = 60
"""How often a piece, or a whole layout, is tried before it is given up."""
SMALL_BUILDING = (1.6, 1.6)
LARGE_BUILDING = (4.25, 3)
TREE_HEIGHT = 2
ROUND_SHARE = 0.7
"""The share of templates that are round. The rest are long and narrow."""

RandomState = tuple[Any, ...]
Choice = Callable[[Point, Random], list[Piece]]
"""One terrain choice: a function that makes its pieces at a point."""


def _between(chance: Random, low: float, high: float) -> float:
    return round(low + (high - low) * chance.random(), 2)


def _template(at: Point, chance: Random, widths: tuple[int, int], lengths: tuple[int, int]) -> Shape:
    """A template's shape: a circle 4" to 6" across, or a strip with a width and length in these ranges."""
    if chance.random() < ROUND_SHARE:
        return Disc(at, _between(chance, 2, 3))
    length = _between(chance, *lengths)
    width = _between(chance, *widths)
    turned = _between(chance, 0, 180)
    return rectangle(at, length, width, turned)


def _woods(at: Point, chance: Random) -> list[Piece]:
    return [Piece("woods", _template(at, chance, widths=(2, 4), lengths=(8, 10)), TREE_HEIGHT)]


def _hill(at: Point, chance: Random) -> list[Piece]:
    shape = _template(at, chance, widths=(2, 4), lengths=(8, 10))
    height = 2 if chance.random() < 0.5 else 1
    return [Piece("hill", shape, height)]


def _water(at: Point, chance: Random) -> list[Piece]:
    return [Piece("water", _template(at, chance, widths=(2, 3), lengths=(8, 12)))]


def _rough(at: Point, chance: Random) -> list[Piece]:
    return [Piece("rough", Disc(at, _between(chance, 2, 3)))]


def _tree(at: Point, _chance: Random) -> list[Piece]:
    return [Piece("tree", Disc(at, 1), TREE_HEIGHT)]


def _building_height(chance: Random) -> int:
    """A height of 1, 2 or 3 inches."""
    return 1 + int(3 * chance.random())


def _small_building(at: Point, chance: Random) -> list[Piece]:
    return [Piece("building", rectangle(at, *SMALL_BUILDING), _building_height(chance), "medium")]


def _large_building(at: Point, chance: Random) -> list[Piece]:
    turned = 90 if chance.random() < 0.5 else 0
    return [Piece("building", rectangle(at, *LARGE_BUILDING, turned), _building_height(chance), "heavy")]


def _two(single: Choice, apart: float) -> Choice:
    """A choice of two like pieces, side by side, with their centers so far `apart`."""

    def pair(at: Point, chance: Random) -> list[Piece]:
        west = step(at, 270, apart / 2)
        east = step(at, 90, apart / 2)
        return single(west, chance) + single(east, chance)

    return pair


def _grove(at: Point, chance: Random) -> list[Piece]:
    """Three trees in a triangle, near enough to make a woods template between them."""
    turned = _between(chance, 0, 120)
    trees = [_tree(rounded(step(at, turned + corner, 3.2)), chance)[0] for corner in (0, 120, 240)]
    return trees + woods_between(trees)


_BUILDINGS = (_large_building, _two(_small_building, apart=3.2))
# Woods and hills are listed several times, so that they are picked more often.
_CHOICES = (*[_woods] * 4, *[_hill] * 3, _water, _rough, _two(_tree, apart=8.5), *_BUILDINGS)


def woods_between(pieces: Sequence[Piece], joining: float = JOINING) -> list[Piece]:
    """The woods templates that trees make: a line between two that are near, or the area among more.

    See "Woods, Template".
    """
    trees = [piece for piece in pieces if piece.kind == "tree"]
    groups = [[tree] for tree in trees]
    for first, second in combinations(trees, 2):
        if gap_between(first.shape, second.shape) <= joining:
            joined = [group for group in groups if first in group or second in group]
            groups = [group for group in groups if group not in joined]
            groups.append([tree for group in joined for tree in group])
    return [_woods_around(group) for group in groups if len(group) > 1]


def _woods_around(trees: list[Piece]) -> Piece:
    """The template that encloses some trees. It is as tall as the shortest."""
    rims = [
        rounded(step(tree.shape.center, heading, tree.shape.radius))
        for tree in trees
        for heading in range(0, 360, 60)
    ]
    return Piece("woods", hull(rims), min(tree.height for tree in trees))


class _Board:
    """A table that is being laid out. New pieces keep clear of the shapes in `avoid`."""

    def __init__(self, width: float, depth: float, chance: Random, avoid: list[Shape]) -> None:
        self.width = width
        self.depth = depth
        self.chance = chance
        self.avoid = avoid
        self.pieces: list[Piece] = []

    def place(self, choice: Choice, where: Callable[[], Point], room: float = LANE) -> None:
        """Put a choice at the first point from `where` at which it fits. If none does, leave it out."""
        for _ in range(TRIES):
            pieces = choice(where(), self.chance)
            if all(self._fits(piece.shape, room) for piece in pieces):
                self.pieces += pieces
                self.avoid += [piece.shape for piece in pieces]
                return

    def _fits(self, shape: Shape, room: float) -> bool:
        """Whether a shape is wholly on the table, with `room` between it and all the others."""
        west, south, east, north = shape.bounds
        if west < 0 or south < 0 or east > self.width or north > self.depth:
            return False
        center = shape.center
        reach = shape.radius + room
        near = [other for other in self.avoid if dist(center, other.center) < reach + other.radius]
        return all(gap_between(shape, other) >= room for other in near)

    def in_band(self, low: float, high: float) -> Callable[[], Point]:
        """A source of random points across the table, between two distances north of its center line."""
        middle = self.depth / 2
        return lambda: (
            _between(self.chance, 0, self.width),
            _between(self.chance, middle + low, middle + high),
        )

    def near_the_center(self) -> Point:
        """A random point near the table's center. The square root spreads such points evenly."""
        inches = REACH * self.chance.random() ** 0.5
        return rounded(step((self.width / 2, self.depth / 2), _between(self.chance, 0, 360), inches))


def _standard(board: _Board, targets: bool) -> None:
    """Lay out eight choices for each player: two by the center line, four in the far half, two in the near.

    With `targets`, each player's second to sixth choices are buildings.
    """
    south = (-REACH, -CENTER_BAND)
    center = (-CENTER_BAND, CENTER_BAND)
    north = (CENTER_BAND, REACH)
    bands_of_south_player = [center] * 2 + [north] * 4 + [south] * 2
    bands_of_north_player = [center] * 2 + [south] * 4 + [north] * 2
    for turn, bands in enumerate(zip(bands_of_south_player, bands_of_north_player, strict=True)):
        choices = _BUILDINGS if targets and 1 <= turn <= 5 else _CHOICES
        for band in bands:
            board.place(pick(board.chance, choices), board.in_band(*band))


def _groves(board: _Board, _targets: bool) -> None:
    """Lay out "Meet and Greet": each player has a triangle of three trees, and one more tree."""
    for choice in (_grove, _grove, _tree, _tree):
        board.place(choice, board.near_the_center, room=JOINING + 0.01)  # Just too far apart to join.


def _town(board: _Board, _targets: bool) -> None:
    """Lay out "Clash of Steel": each player has three trees, three small buildings and three large."""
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
    pieces, state = _laid_out(layout, (width, depth), fixed, chance.getstate(), tuple(starts), targets)
    chance.setstate(state)
    return pieces


@lru_cache(maxsize=1)
def _laid_out(
    layout: str,
    size: tuple[float, float],
    fixed: tuple[Piece, ...],
    state: RandomState,
    starts: tuple[Point, ...],
    targets: bool,
) -> tuple[tuple[Piece, ...], RandomState]:
    """The pieces, and the state in which they leave the random numbers. A pair of games asks for the same."""
    width, depth = size
    chance = Random(0)
    chance.setstate(state)
    for _ in range(TRIES):
        avoid = [piece.shape for piece in fixed] + [Disc(at, BASE) for at in starts]
        board = _Board(width, depth, chance, avoid)
        LAYOUTS[layout](board, targets)
        pieces = (*fixed, *board.pieces)
        if not targets or all(_has_targets(pieces, home) for home in (0, depth)):
            break
    return pieces, chance.getstate()


def _has_targets(pieces: Sequence[Piece], home: float) -> bool:
    """Whether the side whose edge is at y = `home` has buildings for all its Find the Target tokens."""
    count, least_distance = TOKENS["find the target"]
    buildings = [piece.shape.center for piece in pieces if piece.kind == "building"]
    far_enough = [(x, y) for x, y in buildings if abs(y - home) >= least_distance]
    return bool(spread(far_enough, count))
