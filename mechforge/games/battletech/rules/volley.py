"""What a 'Mech declares when it fires. Logs store these by the order of their fields."""

from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.games.battletech.rules.arcs import Stance
from mechforge.units.hexmap import Hex

HEAT = "heat"
"""The purpose of a flamer's shot that heats its target, and does no damage."""


class Shot(NamedTuple):
    """One weapon's fire: at a `target` 'Mech, or `at` a woods hex for a `purpose` from `fire`.

    `weapon` is the weapon's number among the 'Mech's parts, and `mode` the number of its firing mode. `aim`
    is the location of an aimed shot. An `indirect` shot names its `spotter`, or else follows a Narc beacon.
    """

    weapon: int
    mode: int = 0
    target: int | None = None
    aim: Location | None = None
    at: Hex | None = None
    purpose: str = ""
    indirect: bool = False
    spotter: int | None = None


class Volley(NamedTuple):
    """All of one 'Mech's fire in a turn. It may `unjam` its rotary autocannons instead of firing.

    It has a `stance` only where twists are declared with fire. With none, the 'Mech stays as it stands.
    """

    unit: int
    shots: tuple[Shot, ...] = ()
    unjam: bool = False
    stance: Stance | None = None
