"""The shape of a vehicle, which decides its diagram, its boxes and its tables."""

from typing import NamedTuple

from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.motives import Motive


class Chassis(NamedTuple):
    """`locations` are those with armor. A `reactor` is a fusion or fission engine."""

    motive: Motive
    locations: tuple[Location, ...]
    reactor: bool = False
    has_ammunition: bool = True

    @property
    def vtol(self) -> bool:
        return Location.ROTOR in self.locations

    @property
    def six_sided(self) -> bool:
        """Whether it has the hull of a superheavy. A superheavy VTOL has not."""
        return Location.FRONT_LEFT in self.locations

    @property
    def sides(self) -> tuple[Location, ...]:
        """The sides that can be attacked, from front to rear, and left before right."""
        if self.six_sided:
            flanks = (Location.FRONT_LEFT, Location.FRONT_RIGHT, Location.REAR_LEFT, Location.REAR_RIGHT)
            return (Location.FRONT, *flanks, Location.REAR)
        return (Location.FRONT, Location.LEFT, Location.RIGHT, Location.REAR)

    @property
    def turrets(self) -> tuple[Location, ...]:
        """Its turrets, the front one first."""
        return tuple(location for location in reversed(self.locations) if location.is_turret)
