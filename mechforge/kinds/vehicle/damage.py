"""The boxes on which a vehicle's saved damage is marked, and where a .mul file keeps each."""

from collections import Counter
from collections.abc import Iterator, Mapping

from mechforge.kinds.vehicle.frame import Location, VehicleFrame
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import Track, item_tracks

ENGINE = "engine"
SENSORS = "sensors"
CRUISING_MP = "cruising MP"
DRIVING_MODIFIER = "driving modifier"
FLIGHT_STABILIZER = "flight stabilizer"
SENSOR_BOXES = 4
MOST_DRIVING_MODIFIER = 1 + 2 + 3
"""Minor, moderate and heavy motive damage each count once."""
_FACINGS = ("0", "1", "2", "3", "4", "5")


def armor_track(location: Location) -> str:
    return f"{location} armor"


def structure_track(location: Location) -> str:
    return f"{location} structure"


def stabilizer_track(location: Location) -> str:
    return FLIGHT_STABILIZER if location == Location.ROTOR else f"{location} stabilizer"


def lock_track(turret: Location) -> str:
    return f"{turret} locked"


def crew_tracks(vtol: bool) -> tuple[str, str]:
    """The one who steers, and the other member of the crew whom a critical hit can wound."""
    return ("pilot", "co-pilot") if vtol else ("driver", "commander")


def _mul_index(location: str, frame: VehicleFrame) -> int | None:
    """MegaMek numbers the body 0, and the other locations in the order of a .blk file's armor."""
    locations = (Location.BODY, *frame.locations)
    return locations.index(location) if location in locations else None


def location_tracks(
    frame: VehicleFrame, armor: Mapping[Location, int], structures: Mapping[Location, int]
) -> Iterator[Track]:
    """Each location's armor, structure and stabilizer."""
    for location, structure in structures.items():
        index = _mul_index(location, frame)
        # A VTOL that loses its rotor crashes, and may survive that.
        vital = location != Location.ROTOR
        yield Track(armor_track(location), armor[location], "armor", mul_location=index)
        track = Track(structure_track(location), structure, "structure", vital, mul_location=index)
        yield track if vital else track._replace(impairs="movement")
        stabilizer = _box(stabilizer_track(location), "stabilizer", "isHit", "true")
        yield stabilizer._replace(mul_location=index)


def system_tracks(frame: VehicleFrame) -> Iterator[Track]:
    """Critical hits and motive damage."""
    steering, other = crew_tracks(frame.motive.id == "vtol")
    yield _box(steering, "tcriticals", "driver", "hit")
    yield _box(other, "tcriticals", "commander", "hit")._replace(impairs="aim")
    yield _box(ENGINE, "tcriticals", "engine", "hit")._replace(impairs="engine")
    yield Track(SENSORS, SENSOR_BOXES, "hits", mul_attribute=("tcriticals", "sensors"), impairs="aim")
    yield Track(
        CRUISING_MP,
        frame.cruise_mp,
        "hits",
        mul_attribute=("motive", "damage"),
        mul_older=("movement", "speed"),
        impairs="movement",
    )
    yield Track(DRIVING_MODIFIER, MOST_DRIVING_MODIFIER, "hits", mul_attribute=("motive", "penalty"))
    for turret in frame.turret_locations:
        if turret == Location.FRONT_TURRET:
            yield Track(lock_track(turret), 1, "hits")  # A .mul has a place for only the first turret's lock.
        else:
            yield _box(lock_track(turret), "turretlock", "direction", *_FACINGS)


def _box(name: str, tag: str, attribute: str, *words: str) -> Track:
    """A single box, which is marked if the attribute is one of these words."""
    return Track(name, 1, "hits", mul_attribute=(tag, attribute), mul_words=words)


def mount_tracks(frame: VehicleFrame, stated_slots: Mapping[Fitting, int]) -> Iterator[Track]:
    """The shots of each bin, and a box for each other item.

    MegaMek gives each a slot in its location. One whose stated slot is 0 is numbered in turn.
    """
    names = item_tracks(list(stated_slots))
    slots: Counter[str] = Counter()
    for mount, stated_slot in stated_slots.items():
        slots[mount.location] += 1
        is_a_bin = mount.item.is_ammunition
        yield Track(
            names[mount],
            mount.shots if is_a_bin else 1,
            "shots" if is_a_bin else "hits",
            mul_location=_mul_index(mount.location, frame),
            mul_slot=stated_slot or slots[mount.location],
            item=mount.item,
            weapons=(mount,) if mount.item.is_weapon else (),
        )
