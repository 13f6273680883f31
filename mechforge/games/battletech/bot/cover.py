"""What a map fixes about cover, worked out once for each map."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from mechforge.engine.hexes import bearing, distance, neighbours
from mechforge.games.battletech.rules.ground import Ground, Sight
from mechforge.units.hexmap import Hex


@dataclass(frozen=True, slots=True)
class Offset:
    """Where one hex lies from another."""

    hexes: int
    bearing: float
    hexside: int  # The facing that points most nearly at it.


class _OffsetsByRows(dict[int, Offset]):
    """The offsets from an even or an odd column into another, by the rows that they go down."""

    def __init__(self, parity: int, columns: int) -> None:
        self.parity = parity
        self.columns = columns

    def __missing__(self, rows: int) -> Offset:
        start = (self.parity, 0)
        end = (self.parity + self.columns, rows)
        degrees = bearing(start, end)
        self[rows] = Offset(distance(start, end), degrees, round(degrees / 60) % 6)
        return self[rows]


class _OffsetsByColumns(dict[int, _OffsetsByRows]):
    """The offsets from an even or an odd column, by the columns that they go across."""

    def __init__(self, parity: int) -> None:
        self.parity = parity

    def __missing__(self, columns: int) -> _OffsetsByRows:
        self[columns] = _OffsetsByRows(self.parity, columns)
        return self[columns]


OFFSETS = _OffsetsByColumns(0), _OffsetsByColumns(1)
"""Every offset, as `offset` looks it up. Three numbers in turn are quicker to look up than one triple."""


def offset(start: Hex, end: Hex) -> Offset:
    column, row = start
    return OFFSETS[column & 1][end[0] - column][end[1] - row]


class Cover(dict[Hex, tuple[Sight | None, ...]]):
    """For each hex and each of its sides, how a 'Mech there would likely be seen by an enemy on that side.

    It looks only at the hex and its neighbour, and so is a quick guess at the line of sight.
    """

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def __missing__(self, at: Hex) -> tuple[Sight | None, ...]:
        ground = self.ground
        here = ground.terrain[at]
        in_the_clear = Sight(ground.hex_modifier(at), covered=bool(here.water))
        sights: list[Sight | None] = []
        for beside in neighbours(at):
            rise = ground.terrain.get(beside, here).level - here.level
            if rise > 1 or ground.submerged(at, prone=False):
                sights.append(None)
            elif rise == 1 and not ground.training:
                modifier = in_the_clear.modifier + ground.rules.partial_cover_modifier
                sights.append(Sight(modifier, covered=True))
            else:
                sights.append(in_the_clear)
        self[at] = tuple(sights)
        return self[at]

    @cached_property
    def places(self) -> set[Hex]:
        """The dry hexes that give cover on some side."""
        dry = [at for at, terrain in self.ground.terrain.items() if not terrain.water]
        return {at for at in dry if any(sight and sight.modifier > 0 for sight in self[at])}


cover_of = lru_cache(maxsize=16)(Cover)
