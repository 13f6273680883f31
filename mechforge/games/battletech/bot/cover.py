"""What a map fixes about cover, worked out once for each map."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import bearing, distance, neighbours
from mechforge.games.battletech.rules.ground import Ground, Sight
from mechforge.units.hexmap import Hex


class Offset(NamedTuple):
    """Where one hex lies from another."""

    hexes: int
    bearing: float
    hexside: int  # The facing that points most nearly at it.


class _Offsets(dict[tuple[int, int, int], Offset]):
    """The offset of each shift across a map: from an even or odd column, by so many columns and rows."""

    def __missing__(self, shift: tuple[int, int, int]) -> Offset:
        parity, columns, rows = shift
        start = (parity, 0)
        end = (parity + columns, rows)
        degrees = bearing(start, end)
        self[shift] = Offset(distance(start, end), degrees, round(degrees / 60) % 6)
        return self[shift]


OFFSETS = _Offsets()


def offset(start: Hex, end: Hex) -> Offset:
    return OFFSETS[start[0] & 1, end[0] - start[0], end[1] - start[1]]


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
