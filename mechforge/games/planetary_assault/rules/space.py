"""Every place that a unit can be, as one number: the globe's hexes, the orbit zones, then the System Diagram.

The diagram is a house design: three columns of hexes, with the planet in the middle, the zenith and nadir at
the ends, and a pirate point beside the way to the zenith.
"""

from functools import cache

from mechforge.games.planetary_assault.rules.globe import HEXES, NEIGHBOURS, ZONES, hex_name
from mechforge.games.planetary_assault.rules.tables import Figures

ORBIT = range(len(HEXES), len(HEXES) + len(ZONES))
PLANET = ORBIT.stop
"""The hex of the System Diagram that holds the planet."""
ZENITH, NADIR, PIRATE_POINT = PLANET + 1, PLANET + 2, PLANET + 3
NAMED = {
    PLANET: "the planet's hex",
    ZENITH: "the zenith",
    NADIR: "the nadir",
    PIRATE_POINT: "the pirate point",
}


def on_surface(place: int) -> bool:
    return place < ORBIT.start


def zones_apart(place: int, other: int) -> int:
    gap = abs(place - other)
    return min(gap, len(ZONES) - gap)


class System:
    """`spots` has each hex's column, from -1 to 1, and its height above the planet in half hexes."""

    def __init__(self, house: Figures) -> None:
        out = 2 * house.jump_point_hexes
        named = [(0, 0), (0, out), (0, -out), (1, 2 * house.pirate_point_hexes - 1)]
        every = [(x, y) for y in range(out, -out - 1, -1) for x in (-1, 0, 1) if (x + y) % 2 == 0]
        self.spots = dict(enumerate(dict.fromkeys(named + every), PLANET))
        self.targets = dict.fromkeys((ZENITH, NADIR), house.jump_point_target)
        self.targets[PIRATE_POINT] = house.pirate_point_target

    def distance(self, place: int, other: int) -> int:
        across, up = (abs(a - b) for a, b in zip(self.spots[place], self.spots[other], strict=True))
        return across + max(0, up - across) // 2

    def neighbours(self, place: int) -> tuple[int, ...]:
        """The places next to one, on the same map."""
        if on_surface(place):
            return NEIGHBOURS[place]
        if place in ORBIT:
            return tuple(other for other in ORBIT if zones_apart(place, other) == 1)
        return tuple(other for other in self.spots if self.distance(place, other) == 1)

    def nearest_jump_point(self, place: int) -> int:
        return min((ZENITH, NADIR), key=lambda point: self.distance(place, point))

    def name(self, place: int) -> str:
        if on_surface(place):
            return f"hex {hex_name(place)}"
        if place in ORBIT:
            return f"orbit zone {place - ORBIT.start + 1}"
        toward = "zenith" if self.spots[place][1] > 0 else "nadir"
        return NAMED.get(place) or f"space {self.distance(place, PLANET)} out toward the {toward}"


system_of = cache(System)
