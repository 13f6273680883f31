"""A hex map and its terrain. What the terrain does is each game's business.

Hexes are flat-topped and numbered as on a printed mapsheet: `0101` is the north-west corner, the column comes
first, and even columns sit half a hex lower.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

Hex = tuple[int, int]
"""Column and row, each from 1."""

FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
"""A facing is an index into these."""
EDGES = ("north", "east", "south", "west")
BUILDINGS = ("", "light", "medium", "heavy", "hardened")
# The size of one printed mapsheet, in hexes.
SHEET_WIDTH = 16
SHEET_HEIGHT = 17
SCALES = ("battletech", "battleforce2")
"""The games whose hexes are 30 and 90 meters across."""


def opposite(edge: str) -> str:
    """The edge of the map that faces this one."""
    return EDGES[(EDGES.index(edge) + 2) % 4]


def hex_name(at: Hex) -> str:
    """A hex's printed number, such as `0507`, or `105007` once the column or row is past 99."""
    return f"{at[0]:02}{at[1]:02}" if max(at) < 100 else f"{at[0]:03}{at[1]:03}"


@lru_cache(maxsize=1 << 15)
def neighbours(at: Hex) -> tuple[Hex, ...]:
    """The six hexes round one, by facing. Some may be off the map."""
    column, row = at
    upper = row - column % 2  # The row of the neighbours to the north-east and north-west.
    return (
        (column, row - 1),
        (column + 1, upper),
        (column + 1, upper + 1),
        (column, row + 1),
        (column - 1, upper + 1),
        (column - 1, upper),
    )


class Terrain(NamedTuple):
    """What is in one hex.

    `woods` is 1 for light and 2 for heavy. `water` is its depth below `level`, which may be 0, or None on dry
    land. `exits` has bit `1 << facing` set for each hexside that the road crosses; a bridge is also a road.
    `building` is an index into BUILDINGS, and `height` is the building's, in levels.
    """

    level: int = 0
    woods: int = 0
    water: int | None = None
    rough: bool = False
    rubble: bool = False
    pavement: bool = False
    road: bool = False
    exits: int = 0
    bridge: bool = False
    building: int = 0
    height: int = 0

    def having(self, **changes: Any) -> "Terrain":
        """A copy of this terrain with some of its fields changed."""
        return self._replace(**changes)

    def road_leads(self, facing: int) -> bool:
        """Whether a road leaves the hex in this direction."""
        return bool(self.exits >> facing & 1)

    @property
    def words(self) -> tuple[str, ...]:
        """The terrain in the words of a map file, leaving out the road's exits."""
        words = []
        if self.level:
            words.append(f"level {self.level}" if self.level > 0 else f"sublevel {-self.level}")
        if self.woods:
            words.append("heavy woods" if self.woods > 1 else "light woods")
        if self.water is not None:
            words.append(f"water {self.water}")
        if self.rough:
            words.append("rough")
        if self.rubble:
            words.append("rubble")
        if self.pavement:
            words.append("pavement")
        if self.road:
            words.append("bridge" if self.bridge else "road")
        if self.building:
            words.append(f"{BUILDINGS[self.building]} building {self.height}")
        return tuple(words) or ("clear",)


CLEAR = Terrain()


@dataclass(frozen=True)
class HexMap:
    """A rectangular map of hexes.

    `hexes` holds their terrain, row by row. `ignored` names what the map's file had that none of our games
    plays. A map is cheap to hash and stays one object in a worker process, so it can be the key of a cache.
    """

    name: str
    width: int
    height: int
    hexes: tuple[Terrain, ...]
    ignored: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 1 or len(self.hexes) != self.width * self.height:
            raise ValueError("a map needs one terrain for each of its hexes")

    @classmethod
    def of(
        cls, width: int, height: int, terrain: Mapping[Hex, Terrain] | None = None, name: str = ""
    ) -> "HexMap":
        """A map that is clear except for the hexes given."""
        return cls(name, width, height, (CLEAR,) * (width * height)).changed(terrain or {})

    def changed(self, terrain: Mapping[Hex, Terrain]) -> "HexMap":
        """A copy of the map with new terrain in some hexes."""
        hexes = tuple([terrain.get(at, old) for at, old in self.terrain.items()])
        return HexMap(self.name, self.width, self.height, hexes, self.ignored)

    @cached_property
    def terrain(self) -> Mapping[Hex, Terrain]:
        """Every hex, row by row. In a hot loop this is quicker than `map[at]` and `at in map`."""
        places = [(column, row) for row in range(1, self.height + 1) for column in range(1, self.width + 1)]
        return dict(zip(places, self.hexes, strict=True))

    @cached_property
    def adjacent(self) -> Mapping[Hex, tuple[tuple[int, Hex], ...]]:
        """Each hex's neighbours on the map, with the facing that leads to each."""
        terrain = self.terrain
        return {at: tuple([way for way in enumerate(neighbours(at)) if way[1] in terrain]) for at in terrain}

    def __getitem__(self, at: Hex) -> Terrain:
        return self.terrain[at]

    def __contains__(self, at: Hex) -> bool:
        return at in self.terrain

    def from_edge(self, at: Hex, edge: str) -> int:
        """How many rows or columns lie between a hex and one of EDGES."""
        column, row = at
        return (row - 1, self.width - column, self.height - row, column - 1)[EDGES.index(edge)]

    def edge(self, edge: str, depth: int = 1) -> tuple[Hex, ...]:
        """The hexes in the first `depth` rows or columns along an edge."""
        return tuple([at for at in self.terrain if self.from_edge(at, edge) < depth])

    @cached_property
    def _hash(self) -> int:
        return hash((self.width, self.hexes))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, self.width, self.height, self.hexes, self.ignored)


@lru_cache(maxsize=64)
def _unpickled(*fields: Any) -> HexMap:
    """The map that a worker process receives. The cache makes equal maps one object."""
    return HexMap(*fields)
