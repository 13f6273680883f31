"""The battle board: its boxes and terrain, the pieces on it, and where each may move.

The boxes are numbered `5 * row + column`. Side 0 has row 0 for its home edge, and side 1 has row 4.
Facing 0 is north, towards row 4, and the others follow clockwise. See "The Battle Board" in the rulebook.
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
OPPOSITE = (2, 3, 0, 1)
"""The reverse of each facing."""

# Each side's deployment zone: its main box, its back row and its second row.
MAIN_BOX = (7, 17)
RESERVE = ((0, 1, 2, 3, 4), (20, 21, 22, 23, 24))
FRONT_LINE = ((5, 6, 7, 8, 9), (15, 16, 17, 18, 19))
SHADED = frozenset({6, 7, 8, 11, 12, 13, 16, 17, 18})
"""The nine boxes in the middle, which have the hex's own terrain."""
RANGE = 3
"""How many boxes away a ranged unit, such as artillery, can attack."""
CHARGING_TOUGHNESS = -2
"""What recharging its drive does to a ship's Toughness."""
_OUTLYING = {"woods": "plains", "mountains": "woods"}
"""The terrain of the outer boxes, where it differs from that of the shaded ones."""
_PROHIBITED = -1
"""The movement cost of a box that a unit cannot enter."""


def box_toward(box: int, facing: int, distance: int = 1) -> int:
    """The box that lies `distance` boxes away in a direction, or OFF if that is past the edge."""
    row, column = divmod(box, 5)
    north, east = ((1, 0), (0, 1), (-1, 0), (0, -1))[facing]
    row += north * distance
    column += east * distance
    if 0 <= row < 5 and 0 <= column < 5:
        return 5 * row + column
    return OFF


def _lines_from(box: int) -> dict[int, tuple[int, int]]:
    lines = {}
    for distance in range(1, RANGE + 1):
        for facing in range(len(FACINGS)):
            other = box_toward(box, facing, distance)
            if other != OFF:
                lines[other] = (facing, distance)
    return lines


LINES = tuple(_lines_from(box) for box in BOXES)
"""For each box, the direction and distance of those in a straight line within artillery range."""
ADJACENT = tuple(tuple(other for other, (_, distance) in lines.items() if distance == 1) for lines in LINES)
"""For each box, those that share a side with it."""


def box_name(box: int) -> str:
    """A box's name as on a chessboard, from `a1` to `e5`."""
    return f"{'abcde'[box % 5]}{box // 5 + 1}"


class Field(NamedTuple):
    """The terrain of the nine shaded boxes, and of the sixteen around them."""

    shaded: str
    outlying: str

    @classmethod
    def of(cls, terrain: str, shore: str = "") -> "Field":
        """The board for a hex, by the Battle Board Terrain Table. `shore` may be `island` or `lake`."""
        if shore == "island":
            return cls(terrain, "water")
        if shore == "lake":
            return cls("water", terrain)
        return cls(terrain, _OUTLYING.get(terrain, terrain))

    def terrain(self, box: int) -> str:
        return self.shaded if box in SHADED else self.outlying

    def holds(self, arm: str) -> bool:
        """Whether any box has a terrain that this arm can enter."""
        return arms.can_stand(arm, self.shaded) or arms.can_stand(arm, self.outlying)

    def __str__(self) -> str:
        return self.shaded if self.shaded == self.outlying else f"{self.shaded} amid {self.outlying}"


@dataclass(slots=True, eq=False)
class Piece:
    """A unit as it takes part in one battle. `tag` is its short name in the log, such as `A3`."""

    side: int
    tag: str
    counter: Counter
    supplied: bool = True
    damaged: bool = False
    hidden: bool = False  # It came to the battle face-down.
    charging: bool = False  # It is a ship that is recharging its jump drive.
    dropped: bool = False  # It arrives by a combat drop.
    dropping: bool = False  # It is a DropShip that made a combat drop here.
    number: int = 0  # Its index in the board's `pieces`.
    box: int = OFF
    bombard_target: int | None = None  # For a WarShip overhead, the piece that it may still fire at.
    fate: str = ""  # Why it left the board, such as `destroyed` or `fled`.

    # Its statistics: the steps of damage that it dealt and took, and the units that it destroyed.
    damage: int = 0
    taken: int = 0
    kills: int = 0

    # These follow from the counter and the state above.
    arm: str = field(init=False)
    fights: bool = field(init=False)
    facing: int | None = field(init=False)
    toughness: int = field(init=False)
    mp: int = field(init=False)
    skill: int = field(init=False)

    def __post_init__(self) -> None:
        self.arm = arms.arm_of(self.counter)
        self.fights = self.arm not in arms.NONCOMBATANTS
        # A unit starts facing the enemy's edge: north for side 0, and south for side 1.
        self.facing = None if self.arm in arms.WITHOUT_FACING else 2 * self.side
        self.toughness = self.counter.toughness
        if self.charging:
            self.toughness += CHARGING_TOUGHNESS
        self.mp = 0 if self.charging or self.arm in arms.SETTLEMENTS else self.counter.mp
        self.skill = self.counter.skill_modifier


class Board:
    """A battle in progress. `attacker` is the side that acts first."""

    def __init__(self, ground: Field, tables: Tables, pieces: Iterable[Piece], attacker: int = 0) -> None:
        self.field = ground
        self.tables = tables
        self.attacker = attacker
        self.pieces = list(pieces)
        for number, piece in enumerate(self.pieces):
            piece.number = number
        self.round = 0
        self.effects = [tables.terrain[ground.terrain(box)] for box in BOXES]
        """The effects of each box's terrain."""
        self.standing: tuple[list[Piece], list[Piece]] = ([], [])
        """Each side's pieces that are on the board, apart from cities, which only give cover."""
        self.inside: list[list[Piece]] = [[] for _ in BOXES]
        """The pieces in each box."""
        self.near = ([0] * len(BOXES), [0] * len(BOXES))
        """For each side and box, how many of that side's fighting units are in the adjacent boxes."""
        self.held = [0, 0]
        """For each side, a number that has one bit set for each box that the side occupies."""
        self.shelters: list[Piece] = []
        """The cities, bases and fortresses on the board."""
        self.overhead: list[Piece] = []
        """The WarShips in orbit that will bombard."""
        self.may_retreat = False
        """Whether the battle is part of an invasion, in which units that flee can fight another day."""
        self._costs: dict[str, tuple[int, ...]] = {}

    def put(self, piece: Piece, box: int) -> None:
        """Place a piece, move it, or with OFF remove it."""
        side = piece.side
        if piece.arm in arms.SETTLEMENTS:
            self.shelters = [each for each in self.shelters if each is not piece]
            if box != OFF:
                self.shelters.append(piece)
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
        """Update `held` and `near` after a piece has entered a box (`change` is 1) or left it (-1)."""
        if self.inside[box]:
            self.held[piece.side] |= 1 << box
        else:
            self.held[piece.side] &= ~(1 << box)
        if piece.fights:
            near = self.near[piece.side]
            for other in ADJACENT[box]:
                near[other] += change

    def remove(self, piece: Piece, fate: str) -> None:
        """Take a piece out of the battle, and note why."""
        if piece.box != OFF:
            self.put(piece, OFF)
        piece.fate = fate

    def fighting(self, side: int) -> bool:
        """Whether a side still has a unit on the board that can fight."""
        return any(piece.fights for piece in self.standing[side])

    def cover(self, piece: Piece, box: int) -> int:
        """The to-hit modifier that the piece has, or would have, in a box."""
        shelters = [each.arm for each in self.shelters if each.box == box and each.side == piece.side]
        return cover_for(piece.arm, self.effects[box].cover, shelters, self.tables)

    def reach(self, piece: Piece) -> Mapping[int, int]:
        """The boxes that one move can end in, each with the MP that would be left for turning.

        They include the piece's own box, and OFF if it can leave by its home edge.
        """
        if not piece.mp:
            return {}
        costs = self._costs.get(piece.arm)
        if costs is None:
            costs = tuple(self._cost(piece.arm, box) for box in BOXES)
            self._costs[piece.arm] = costs
        return _reach(costs, piece.box, piece.mp, self.held[1 - piece.side], piece.side)

    def _cost(self, arm: str, box: int) -> int:
        """The MP that it costs this arm to enter a box."""
        if arm in arms.AIR:
            return 0
        if not arms.can_stand(arm, self.field.terrain(box)):
            return _PROHIBITED
        return self.effects[box].vehicle_mp if arm in arms.WHEELED else self.effects[box].mp


def cover_for(arm: str, terrain_cover: int, shelters: Iterable[str], tables: Tables) -> int:
    """The to-hit modifier that protects a unit, from its terrain and the friendly buildings around it.

    Only the highest modifier applies, and it is doubled for infantry and battle armor. A building
    shelters other units but not itself, and a flying unit has no cover.
    """
    if arm in arms.AIR:
        return 0
    cover = terrain_cover
    if arm not in arms.SETTLEMENTS:
        for building in shelters:
            cover = max(cover, tables.shelter[building])
    return 2 * cover if arm in arms.FOOT else cover


@lru_cache(maxsize=1 << 14)
def _reach(costs: tuple[int, ...], start: int, mp: int, enemy_boxes: int, side: int) -> dict[int, int]:
    """The MP left in each box that a unit can reach. `enemy_boxes` has a bit for each enemy-held box."""
    flies = not any(costs)
    if flies:
        return {box: mp for box in BOXES if not enemy_boxes & (1 << box)} | {OFF: 0}
    mp_left: dict[int, int] = {}
    frontier = [(0, start)]
    while frontier:
        spent, box = heappop(frontier)
        if box in mp_left:
            continue
        mp_left[box] = max(0, mp - spent)
        for other in ADJACENT[box]:
            cost = costs[other]
            if cost == _PROHIBITED or enemy_boxes & (1 << other):
                continue
            # A unit can always move one box, whatever that costs.
            if spent + cost <= mp or box == start:
                heappush(frontier, (spent + cost, other))
    # Leaving the board takes 1 MP from the home row.
    if any(mp_left.get(box) for box in RESERVE[side]):
        mp_left[OFF] = 0
    return mp_left
