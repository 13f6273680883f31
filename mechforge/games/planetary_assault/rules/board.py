"""The battle board: its boxes and terrain, the pieces on it, and where each may move.

A box is `5 * row + column`. Side 0 has row 0 for its home edge, and side 1 row 4. Facing 0 is towards row 4,
and the others follow clockwise.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.tables import Tables
from mechforge.units.counter import Counter

BOXES = range(25)
OFF = -1
"""The box of a piece that is not on the board, and the one past the home edge."""
FACINGS = ("north", "east", "south", "west")
MAIN_BOX = (7, 17)
RESERVE = ((0, 1, 2, 3, 4), (20, 21, 22, 23, 24))
FRONT_LINE = ((5, 6, 7, 8, 9), (15, 16, 17, 18, 19))
SHADED = frozenset({6, 7, 8, 11, 12, 13, 16, 17, 18})
RANGE = 3
_OUTLYING = {"woods": "plains", "mountains": "woods"}


def box_toward(box: int, facing: int, distance: int = 1) -> int:
    row, column = divmod(box, 5)
    north, east = ((1, 0), (0, 1), (-1, 0), (0, -1))[facing]
    row, column = row + north * distance, column + east * distance
    return 5 * row + column if 0 <= row < 5 and 0 <= column < 5 else OFF


LINES = tuple(
    {
        other: (facing, distance)
        for distance in range(1, RANGE + 1)
        for facing in range(4)
        if (other := box_toward(box, facing, distance)) != OFF
    }
    for box in BOXES
)
"""For each box, the direction and distance of those in a straight line within artillery range."""
ADJACENT = tuple(tuple(other for other, (_, far) in LINES[box].items() if far == 1) for box in BOXES)


def box_name(box: int) -> str:
    return f"{'abcde'[box % 5]}{box // 5 + 1}"


class Field(NamedTuple):
    """The terrain of the nine shaded boxes, and of the sixteen around them."""

    shaded: str
    outlying: str

    @classmethod
    def of(cls, terrain: str, shore: str = "") -> "Field":
        """The Battle Board Terrain Table. `shore` is `island` or `lake`, if the hex is one."""
        if shore == "island":
            return cls(terrain, "water")
        if shore == "lake":
            return cls("water", terrain)
        return cls(terrain, _OUTLYING.get(terrain, terrain))

    def terrain(self, box: int) -> str:
        return self.shaded if box in SHADED else self.outlying

    def holds(self, arm: str) -> bool:
        return arms.can_stand(arm, self.shaded) or arms.can_stand(arm, self.outlying)

    def __str__(self) -> str:
        return self.shaded if self.shaded == self.outlying else f"{self.shaded} amid {self.outlying}"


@dataclass(slots=True, eq=False)
class Piece:
    """A unit in one battle. `fate` is `destroyed` or `fled` once it has left. `number` is the board's.

    `hidden` is whether it came face-down, and `dropped` whether it comes by a combat drop. `dropping` is a
    DropShip that made one here. `mark` is the piece that a WarShip overhead may still bombard.
    """

    side: int
    tag: str
    counter: Counter
    supplied: bool = True
    damaged: bool = False
    hidden: bool = False
    charging: bool = False
    dropped: bool = False
    dropping: bool = False
    number: int = 0
    box: int = OFF
    mark: int | None = None
    fate: str = ""
    damage: int = 0
    taken: int = 0
    kills: int = 0
    arm: str = field(init=False)
    fights: bool = field(init=False)
    facing: int | None = field(init=False)
    toughness: int = field(init=False)
    mp: int = field(init=False)
    skill: int = field(init=False)

    def __post_init__(self) -> None:
        self.arm = arm = arms.arm_of(self.counter)
        self.fights = arm not in arms.NONCOMBATANTS
        self.facing = None if arm in arms.WITHOUT_FACING else 2 * self.side
        self.toughness = self.counter.toughness - 2 * self.charging
        self.mp = 0 if self.charging or arm in arms.SETTLEMENTS else self.counter.mp
        self.skill = self.counter.skill_modifier


class Board:
    """A battle in progress. `attacker` is the side that acts first.

    `standing` holds each side's pieces that are on the board, but for cities, which only give cover.
    `near` counts, for each side and box, that side's fighting units in the adjacent boxes.
    """

    def __init__(self, ground: Field, tables: Tables, pieces: Iterable[Piece], attacker: int = 0) -> None:
        self.field, self.tables, self.attacker = ground, tables, attacker
        self.pieces = list(pieces)
        for number, piece in enumerate(self.pieces):
            piece.number = number
        self.going = [tables.terrain[ground.terrain(box)] for box in BOXES]
        self.standing: tuple[list[Piece], list[Piece]] = ([], [])
        self.inside: list[list[Piece]] = [[] for _ in BOXES]
        self.near = ([0] * 25, [0] * 25)
        self.held = [0, 0]
        self.shelters: list[Piece] = []
        self.overhead: list[Piece] = []
        self.round = 0
        self.may_retreat = False
        self._costs: dict[str, tuple[int, ...]] = {}

    def put(self, piece: Piece, box: int) -> None:
        """Place a piece, move it, or with OFF remove it."""
        side = piece.side
        if piece.arm in arms.SETTLEMENTS:
            self.shelters = [each for each in self.shelters if each is not piece] + [piece] * (box != OFF)
        if piece.arm != arms.CITY:
            if piece.box == OFF:
                self.standing[side].append(piece)
            else:
                self.inside[piece.box].remove(piece)
                self._count(piece, piece.box, -1)
            if box == OFF:
                self.standing[side].remove(piece)
            else:
                self.inside[box].append(piece)
                self._count(piece, box, 1)
        piece.box = box

    def _count(self, piece: Piece, box: int, change: int) -> None:
        if self.inside[box]:
            self.held[piece.side] |= 1 << box
        else:
            self.held[piece.side] &= ~(1 << box)
        if piece.fights:
            near = self.near[piece.side]
            for other in ADJACENT[box]:
                near[other] += change

    def remove(self, piece: Piece, fate: str) -> None:
        if piece.box != OFF:
            self.put(piece, OFF)
        piece.fate = fate

    def fighting(self, side: int) -> bool:
        return any(piece.fights for piece in self.standing[side])

    def cover(self, piece: Piece, box: int) -> int:
        """The to-hit modifier that the piece has, or would have, in a box."""
        shelters = [each.arm for each in self.shelters if each.box == box and each.side == piece.side]
        return cover_for(piece.arm, self.going[box].cover, shelters, self.tables)

    def reach(self, piece: Piece) -> Mapping[int, int]:
        """The boxes that one move can end in, its own and OFF among them, with the MP left for turning."""
        if not piece.mp:
            return {}
        if (costs := self._costs.get(piece.arm)) is None:
            costs = self._costs[piece.arm] = tuple(self._cost(piece.arm, box) for box in BOXES)
        return _reach(costs, piece.box, piece.mp, self.held[1 - piece.side], piece.side)

    def _cost(self, arm: str, box: int) -> int:
        if arm in arms.AIR:
            return 0
        if not arms.can_stand(arm, self.field.terrain(box)):
            return _PROHIBITED
        return self.going[box].vehicle_mp if arm in arms.WHEELED else self.going[box].mp


def cover_for(arm: str, terrain: int, shelters: Iterable[str], tables: Tables) -> int:
    """Only the highest modifier applies. A building shelters units, and not itself."""
    if arm in arms.AIR:
        return 0
    if arm not in arms.SETTLEMENTS:
        for building in shelters:
            terrain = max(terrain, tables.shelter[building])
    return 2 * terrain if arm in arms.FOOT else terrain


_PROHIBITED = -1


@lru_cache(maxsize=1 << 14)
def _reach(costs: tuple[int, ...], start: int, mp: int, enemies: int, side: int) -> dict[int, int]:
    """`enemies` has a bit for each box that they hold. Air units' costs are all 0."""
    if not any(costs):
        return {box: mp for box in BOXES if not enemies >> box & 1} | {OFF: 0}
    left: dict[int, int] = {}
    frontier = [(0, start)]
    while frontier:
        spent, box = heappop(frontier)
        if box in left:
            continue
        left[box] = max(0, mp - spent)
        for other in ADJACENT[box]:
            cost = costs[other]
            if cost != _PROHIBITED and not enemies >> other & 1 and (spent + cost <= mp or box == start):
                heappush(frontier, (spent + cost, other))
    if any(left.get(box) for box in RESERVE[side]):
        left[OFF] = 0
    return left
