"""The places that a unit can be, numbered in one run: the globe's hexes, the orbit zones, the System Diagram.

The diagram's layout is a house design. It has three columns of hexes, with the planet in the middle, the
zenith and nadir jump points at the ends, and a pirate point beside the way to the zenith. See "Planetary
Orbit" and "Deep Space Movement" in the rulebook.
"""

from functools import cache

from mechforge.games.planetary_assault.rules.globe import HEXES, NEIGHBOURS, ZONES, hex_name
from mechforge.games.planetary_assault.rules.tables import HouseValues

ORBIT = range(len(HEXES), len(HEXES) + len(ZONES))
"""The places of the ten orbit zones."""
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
    """Whether a place is a hex of the planetary map, and not somewhere in space."""
    return place < ORBIT.start


def zones_apart(place: int, other: int) -> int:
    """The distance between two orbit zones, by the shorter way round the planet."""
    gap = abs(place - other)
    return min(gap, len(ZONES) - gap)


class System:
    """The System Diagram, and the names and neighbours of all places."""

    def __init__(self, house: HouseValues) -> None:
        top = 2 * house.jump_point_hexes
        self.coordinates = {
            PLANET: (0, 0),
            ZENITH: (0, top),
            NADIR: (0, -top),
            PIRATE_POINT: (1, 2 * house.pirate_point_hexes - 1),
        }
        """Each hex's column, from -1 to 1, and its height above the planet in half hexes."""
        named = set(self.coordinates.values())
        for height in range(top, -top - 1, -1):
            # The outer columns are half a hex out of step with the middle one.
            columns = (-1, 1) if height % 2 else (0,)
            for column in columns:
                if (column, height) not in named:
                    self.coordinates[PLANET + len(self.coordinates)] = (column, height)
        self.jump_targets = {
            ZENITH: house.jump_point_target,
            NADIR: house.jump_point_target,
            PIRATE_POINT: house.pirate_point_target,
        }
        """The roll that a ship needs to arrive at each jump point."""

    def distance(self, place: int, other: int) -> int:
        """The distance between two hexes of the diagram."""
        column, height = self.coordinates[place]
        other_column, other_height = self.coordinates[other]
        across = abs(column - other_column)
        up = abs(height - other_height)
        # Each step across also covers half a hex of height.
        return across + max(0, up - across) // 2

    def neighbours(self, place: int) -> tuple[int, ...]:
        """The places next to one, on the same map."""
        if on_surface(place):
            return NEIGHBOURS[place]
        if place in ORBIT:
            return tuple(other for other in ORBIT if zones_apart(place, other) == 1)
        return tuple(other for other in self.coordinates if self.distance(place, other) == 1)

    def nearest_jump_point(self, place: int) -> int:
        """The zenith or the nadir, whichever is nearer."""
        return min((ZENITH, NADIR), key=lambda point: self.distance(place, point))

    def name(self, place: int) -> str:
        """Any place's name, as the log gives it."""
        if on_surface(place):
            return f"hex {hex_name(place)}"
        if place in ORBIT:
            return f"orbit zone {place - ORBIT.start + 1}"
        toward = "zenith" if self.coordinates[place][1] > 0 else "nadir"
        return NAMED.get(place) or f"space {self.distance(place, PLANET)} out toward the {toward}"


system_of = cache(System)
