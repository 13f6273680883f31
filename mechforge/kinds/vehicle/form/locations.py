"""Which locations the keys of a vehicle's YAML design stand for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.formats.design_file import DescribedFile
from mechforge.formats.design_layers import Layer
from mechforge.formats.design_yaml import BAD_LOCATION
from mechforge.kinds.vehicle.frame import Location, find_location

SIDES = "sides"
"""The key that stands for each side: the right and the left, or all four of a superheavy's."""


class Named(NamedTuple):
    """A location, the key that stands for it, and the place of that key."""

    location: Location
    name: str
    at: Place


def locations_named(
    layer: Layer[DescribedFile],
    key: str,
    names: Iterable[str],
    locations: Sequence[Location],
    faults: list[Diagnostic],
) -> Iterator[Named]:
    """What the `names` under one key of a layer stand for, given the `locations` that the vehicle has.

    The sides that `sides` stands for come first. A location that the vehicle lacks is given too, for the
    caller to refuse. A name that is no location adds to `faults`.
    """
    seen = set()
    for name in sorted(names, key=lambda name: not is_sides(name)):
        at = layer.place(key, name, key=True)
        location = find_location(name)
        if is_sides(name):
            yield from (Named(side, name, at) for side in locations if side.is_side)
        elif location is None:
            known = [SIDES, *(each.key for each in (*locations, Location.TURRET))]
            remedy = did_you_mean(name, known, f"write {listed(dict.fromkeys(known), 'or')}")
            faults.append(BAD_LOCATION(f"`{name}` is not a location of a vehicle", at, remedy))
        else:
            location = _as_this_vehicle_has_it(location, locations, layer.inherited)
            if location in seen:
                faults.append(BAD_LOCATION(f"the {location.label} is given twice", at, "keep one"))
            seen.add(location)
            yield Named(location, name, at)


def is_sides(name: str) -> bool:
    return match_key(name) in (SIDES, "side")


def _as_this_vehicle_has_it(location: Location, locations: Sequence[Location], inherited: bool) -> Location:
    """A single turret becomes the rear one when a second is added, and the other way about."""
    if location == Location.TURRET and Location.REAR_TURRET in locations:
        return Location.REAR_TURRET
    if location == Location.REAR_TURRET and Location.TURRET in locations and inherited:
        return Location.TURRET
    return location


def lacking(named: Named, locations: Sequence[Location]) -> Diagnostic:
    """The error for a location that this vehicle does not have."""
    location = named.location
    message = f"this vehicle has no {location.label}"
    if location == Location.BODY:
        return BAD_LOCATION("the body has no armor", named.at, "delete this")
    if location.is_turret and Location.TURRET in locations:
        remedy = "a single turret is called `turret`; for two, name both, or write `turrets: 2`"
    elif location.is_turret:
        remedy = "delete this, or change `turrets`"
    else:
        remedy = f"write {listed((each.key for each in locations), 'or')}"
    return BAD_LOCATION(message, named.at, remedy)


def turrets_among(names: Iterable[str]) -> int:
    """How many turrets these keys name. It takes a front turret and another to make two."""
    turrets = {location for location in map(find_location, names) if location and location.is_turret}
    if Location.FRONT_TURRET in turrets and len(turrets) > 1:
        return 2
    return 1 if turrets else 0
