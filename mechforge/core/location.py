"""The hit locations of a 'Mech, and the bodies made of them."""

from enum import StrEnum
from functools import lru_cache

from mechforge.core.text import match_key


class Location(StrEnum):
    """A hit location. `code` is its usual abbreviation and `capacity` its critical slots."""

    code: str
    label: str
    capacity: int

    def __new__(cls, key: str, code: str = "") -> "Location":
        member = str.__new__(cls, key)
        member._value_ = key
        member.code = code
        member.label = key.replace("_", " ")
        member.capacity = 12 if key.endswith(("torso", "arm")) else 6
        return member

    HEAD = "head", "HD"
    CENTER_TORSO = "center_torso", "CT"
    LEFT_TORSO = "left_torso", "LT"
    RIGHT_TORSO = "right_torso", "RT"
    LEFT_ARM = "left_arm", "LA"
    RIGHT_ARM = "right_arm", "RA"
    LEFT_LEG = "left_leg", "LL"
    RIGHT_LEG = "right_leg", "RL"
    CENTER_LEG = "center_leg", "CL"
    FRONT_LEFT_LEG = "front_left_leg", "FLL"
    FRONT_RIGHT_LEG = "front_right_leg", "FRL"
    REAR_LEFT_LEG = "rear_left_leg", "RLL"
    REAR_RIGHT_LEG = "rear_right_leg", "RRL"


HD, CT, LT, RT, LA, RA, LL, RL, CL, FLL, FRL, RLL, RRL = list(Location)
SIDE_TORSOS = (LT, RT)
TORSOS = (CT, LT, RT)
ARMS = (LA, RA)
LEGS = frozenset({LL, RL, CL, FLL, FRL, RLL, RRL})

INWARD = {LT: CT, RT: CT, CL: CT, LA: LT, LL: LT, FLL: LT, RLL: LT, RA: RT, RL: RT, FRL: RT, RRL: RT}
"""The next location toward the center: where damage transfers, and where a weapon may be split to."""

ON_A_QUAD = {LA: FLL, RA: FRL, LL: RLL, RL: RRL}
"""The leg that stands for each limb in files that give a quad a biped's locations."""


def adjoin(first: Location, second: Location) -> bool:
    """Whether an item may be split between two locations. Artillery may span all three torsos."""
    return (
        INWARD.get(first) == second
        or INWARD.get(second) == first
        or (first != second and {first, second} <= set(TORSOS))
    )


class Body(StrEnum):
    """A body plan."""

    BIPED = "biped"
    QUAD = "quad"
    TRIPOD = "tripod"
    LAM = "lam"
    QUADVEE = "quadvee"

    @property
    def four_legged(self) -> bool:
        return self in ("quad", "quadvee")

    @property
    def locations(self) -> tuple[Location, ...]:
        if self.four_legged:
            return (HD, CT, LT, RT, FLL, FRL, RLL, RRL)
        biped = (HD, CT, LT, RT, LA, RA, LL, RL)
        return (*biped, CL) if self == "tripod" else biped

    @property
    def legs(self) -> tuple[Location, ...]:
        return tuple(location for location in self.locations if location in LEGS)

    @property
    def arms(self) -> tuple[Location, ...]:
        return () if self.four_legged else ARMS


_SPELLINGS = {
    match_key(name): location for location in Location for name in (location.value, location.code)
} | {
    "centretorso": CT,
    "centreleg": CL,
    "leftfrontleg": FLL,
    "rightfrontleg": FRL,
    "leftrearleg": RLL,
    "rightrearleg": RRL,
}


@lru_cache(maxsize=256)
def find_location(name: str) -> Location | None:
    """The location that a name or abbreviation means, whatever its case and spacing."""
    return _SPELLINGS.get(match_key(name))
