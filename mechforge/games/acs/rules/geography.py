"""The combat map and the approach map, as one network of named places.

A hex of the combat map is `H1` (the middle) to `H19`, ring by ring and clockwise from the north. The
approach map has the central zone `C`, and sectors of the inner, middle, outer and peripheral zones, such
as `I1`, `M12`, `O3` and `P4`. Costs are in halves of a Movement Point (MP).

See "Ground Combat" and "The Planetary Approach Map".
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from mechforge.engine import hexes
from mechforge.games.acs.rules.tables import Zone

CENTRAL = "C"
MIDDLE_HEX = "H1"
AWAY = "away"
"""The last step of a path that leaves the combat map."""
MOST_RINGS = 5
Path = tuple[str, ...]
Routes = dict[str, tuple[int, Path]]
"""For each place, the cost of going there and the path."""


def on_ground(place: str) -> bool:
    return place[:1] == "H"


def in_space(place: str) -> bool:
    return place != "" and place[0] != "H"


def zone_of(place: str) -> str:
    """The letter of a sector's zone. It is empty for a Formation that is off both maps."""
    return place[:1]


def in_inner_zone(place: str) -> bool:
    return place[:1] == "I"


def near_planet(place: str) -> bool:
    """Whether a place is in the inner or the central zone."""
    return place[:1] in ("I", CENTRAL)


def place_name(place: str) -> str:
    """A place as players say it, such as `hex 4` or `sector M2`."""
    if on_ground(place):
        return f"hex {place[1:]}"
    return "the central zone" if place == CENTRAL else f"sector {place}"


def bearing(zone: Zone, number: int) -> Fraction:
    """The direction of a sector's middle, as a fraction of a circle clockwise from the north."""
    return Fraction((number - zone.north) % zone.sectors, zone.sectors)


class Geography:
    """The places of both maps. `steps[a][b]` is the cost of going from `a` to its neighbour `b`."""

    def __init__(self, rings: int, zones: tuple[Zone, ...], hex_mp: int) -> None:
        self.rings = rings
        self.zones = zones
        cells = [cell for radius in range(rings + 1) for cell in hexes.ring((0, 0), radius)]
        self.cells = {f"H{number}": cell for number, cell in enumerate(cells, 1)}
        self.hexes = tuple(self.cells)
        self.edge = self.hexes[-6 * rings :]  # The outermost ring.
        self.sectors = {
            zone.letter: tuple(f"{zone.letter}{n}" for n in range(1, zone.sectors + 1)) for zone in zones
        }
        self.space = (CENTRAL, *(sector for ring in self.sectors.values() for sector in ring))
        self.steps: dict[str, dict[str, int]] = {place: {} for place in self.space}
        for start in self.hexes:
            self.steps[start] = {end: 2 * hex_mp for end in self.hexes if self.apart(start, end) == 1}
        self._join_sectors()

    def _join_sectors(self) -> None:
        """Join each sector to those beside it in its zone, and to those that it touches in the next."""

        def join(first: str, second: str, cost: int) -> None:
            self.steps[first][second] = self.steps[second][first] = cost

        for sector in self.sectors["I"]:
            join(CENTRAL, sector, self.zones[0].inward)
        for zone in self.zones:
            ring = self.sectors[zone.letter]
            for first, second in pairwise((*ring, ring[0])):
                join(first, second, zone.within)
        for inner, outer in pairwise(self.zones):
            # Two sectors touch if their middles are nearer than half the width of each.
            reach = Fraction(1, 2 * inner.sectors) + Fraction(1, 2 * outer.sectors)
            for inner_number, first in enumerate(self.sectors[inner.letter], 1):
                for outer_number, second in enumerate(self.sectors[outer.letter], 1):
                    gap = abs(bearing(inner, inner_number) - bearing(outer, outer_number))
                    if min(gap, 1 - gap) < reach:
                        join(first, second, outer.inward)

    def apart(self, start: str, end: str) -> int:
        """The distance between two hexes."""
        return hexes.distance(self.cells[start], self.cells[end])

    def cost(self, start: str, path: Sequence[str]) -> int | None:
        """The cost of a path in half MP, or None if a step is not to a place next to the last."""
        total = 0
        for place in path:
            if place not in self.steps[start]:
                return None
            total += self.steps[start][place]
            start = place
        return total

    def routes(self, start: str, halts: frozenset[str] = frozenset()) -> Routes:
        """The cheapest path to each place, nearest first. It may end at one of `halts`, but not pass it."""
        return _routes(self, start, halts)


@lru_cache(maxsize=4096)
def _routes(geography: Geography, start: str, halts: frozenset[str]) -> Routes:
    """Dijkstra's search for the cheapest paths."""
    found: Routes = {}
    queue: list[tuple[int, Path, str]] = [(0, (), start)]
    while queue:
        cost, path, place = heappop(queue)
        if place in found:
            continue
        found[place] = cost, path
        if place not in halts or not path:
            for onward, step in geography.steps[place].items():
                if onward not in found:
                    heappush(queue, (cost + step, (*path, onward), onward))
    return found


@lru_cache(maxsize=8)
def geography_of(rings: int, zones: tuple[Zone, ...], hex_mp: int) -> Geography:
    """The maps of this shape. Games share them, and so share the routes that have been found."""
    return Geography(rings, zones, hex_mp)
