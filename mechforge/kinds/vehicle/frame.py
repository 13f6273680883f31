"""A vehicle's chassis: its locations, and the choices that make it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from mechforge.core.rounding import divide_up
from mechforge.core.text import match_key
from mechforge.kinds.vehicle.motives import Motive
from mechforge.rulesets.components import Armor, Engine
from mechforge.rulesets.equipment import Tech

LOWEST_RATING = 10


class Location(StrEnum):
    """A part of a vehicle. The body has no armor. Only a superheavy has four sides."""

    BODY = "body"
    FRONT = "front"
    RIGHT = "right"
    LEFT = "left"
    FRONT_RIGHT = "front right"
    FRONT_LEFT = "front left"
    REAR_RIGHT = "rear right"
    REAR_LEFT = "rear left"
    REAR = "rear"
    ROTOR = "rotor"
    TURRET = "turret"
    REAR_TURRET = "rear turret"
    FRONT_TURRET = "front turret"

    @property
    def key(self) -> str:
        """Its key in a YAML file and in a design's `places`, such as `front_turret`."""
        return self.value.replace(" ", "_")

    @property
    def megamek_code(self) -> str:
        """MegaMek's abbreviation for it, such as `TU`."""
        return _CODES[self]

    @property
    def is_turret(self) -> bool:
        return self.endswith("turret")

    @property
    def is_side(self) -> bool:
        return self.endswith(("right", "left"))

    @property
    def label(self) -> str:
        """Its name in a sentence, such as `right side`."""
        return f"{self.value} side" if self.is_side else self.value


_CODES = {
    Location.BODY: "BD",
    Location.FRONT: "FR",
    Location.RIGHT: "RS",
    Location.LEFT: "LS",
    Location.FRONT_RIGHT: "FRRS",
    Location.FRONT_LEFT: "FRLS",
    Location.REAR_RIGHT: "RRRS",
    Location.REAR_LEFT: "RRLS",
    Location.REAR: "RR",
    Location.ROTOR: "RO",
    Location.REAR_TURRET: "TU",
    Location.TURRET: "TU",
    Location.FRONT_TURRET: "FT",
}
_SPELLINGS = {
    match_key(name): location
    for location, code in _CODES.items()
    for name in (location, location.label, code)
} | {"chinturret": Location.TURRET, "back": Location.REAR}


def find_location(name: str) -> Location | None:
    """The location that a name or MegaMek's abbreviation means, whatever its case and spacing."""
    return _SPELLINGS.get(match_key(name))


_USUAL_HULL = (Location.FRONT, Location.RIGHT, Location.LEFT, Location.REAR)
_SUPERHEAVY_HULL = (
    Location.FRONT,
    Location.FRONT_RIGHT,
    Location.FRONT_LEFT,
    Location.REAR_RIGHT,
    Location.REAR_LEFT,
    Location.REAR,
)
TURRETS = ((), (Location.TURRET,), (Location.REAR_TURRET, Location.FRONT_TURRET))
"""The locations of no, one and two turrets."""


def hull_locations(motive: Motive, tons: int) -> tuple[Location, ...]:
    """A vehicle's armored locations but its turrets, in the order of a .blk file's armor."""
    if motive.id == "vtol":
        return (*_USUAL_HULL, Location.ROTOR)
    return _SUPERHEAVY_HULL if tons > motive.usual_tons else _USUAL_HULL


@dataclass(frozen=True, kw_only=True)
class VehicleFrame:
    """The choices that make a chassis: everything but its items, its bays and its armor points.

    `engine` is None for a trailer that has none. `turrets` is 0, 1 or 2. `armor_type` is the kind of armor
    in every location that `patchwork` does not name. `controls` is false for a trailer without controls.

    An OmniVehicle's turrets and sponsons are built for the heaviest pods that they may take. Their weights
    are in `fixed_turret_kg` and `fixed_sponson_kg`. One that is not given weighs what its load needs.
    """

    tons: int
    motive: Motive
    cruise_mp: int
    engine: Engine | None
    armor_type: Armor
    patchwork: Mapping[Location, Armor] = field(default_factory=dict)
    turrets: int = 0
    tech: Tech = Tech.INNER_SPHERE
    mixed: bool = False
    omni: bool = False
    trailer: bool = False
    controls: bool = True
    extra_seats: int = 0
    fixed_turret_kg: Mapping[Location, int] = field(default_factory=dict)
    fixed_sponson_kg: int = 0

    @property
    def legal_tonnage(self) -> bool:
        return 1 <= self.tons <= self.motive.most_tons

    @property
    def superheavy(self) -> bool:
        return self.tons > self.motive.usual_tons

    @property
    def clan(self) -> bool:
        return self.tech == Tech.CLAN

    @property
    def turret_locations(self) -> tuple[Location, ...]:
        return TURRETS[self.turrets]

    @cached_property
    def locations(self) -> tuple[Location, ...]:
        """The locations that have armor and structure, in the order of a .blk file's armor."""
        return hull_locations(self.motive, self.tons) + self.turret_locations

    @cached_property
    def rating(self) -> int:
        """The engine's rating: tonnage times cruising MP, less the suspension factor, in steps of 5."""
        if self.engine is None:
            return 0
        needed = self.tons * self.cruise_mp - self.motive.suspension_factor(self.tons)
        return max(LOWEST_RATING, 5 * divide_up(needed, 5))

    @property
    def large_engine(self) -> bool:
        return self.rating > 400

    @property
    def reactor(self) -> bool:
        """Whether it has a fusion or fission engine."""
        return self.engine is not None and self.engine.reactor

    def armor_type_of(self, location: Location) -> Armor:
        return self.patchwork.get(location, self.armor_type)

    @cached_property
    def armor_types(self) -> list[Armor]:
        """Each kind of armor that it has, once."""
        return list(dict.fromkeys(map(self.armor_type_of, self.locations)))

    @cached_property
    def stealth_armor(self) -> bool:
        """Whether the whole vehicle has stealth armor."""
        return all(kind.id == "stealth" for kind in self.armor_types)
