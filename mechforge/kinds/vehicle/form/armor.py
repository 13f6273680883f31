"""Spreading a weight of armor, or the most that a vehicle can carry, over its locations."""

from collections.abc import Mapping
from fractions import Fraction

from mechforge.kinds.vehicle.frame import Location, VehicleFrame
from mechforge.kinds.vehicle.vehicle import MOST_ROTOR_ARMOR, most_armor


def spread_armor(
    frame: VehicleFrame, stated: Mapping[Location, int], mass_kg: int | None
) -> dict[Location, int]:
    """The points of every location, from a weight of armor or, with None, the most that it can carry.

    The locations that are not `stated` share what is left. A rotor is filled first. Then a point at a time
    goes to the location that is furthest below its share, and to its twin on the other side.
    """
    points = {location: stated.get(location, 0) for location in frame.locations}
    point_kg = {each: 1000 / Fraction(frame.armor_type_of(each).points_per_ton) for each in frame.locations}
    left = most_armor(frame.tons) - sum(points.values())
    left_kg = None if mass_kg is None else mass_kg - sum(points[each] * point_kg[each] for each in points)

    def can_take_a_point(group: list[Location]) -> bool:
        if group == [Location.ROTOR] and points[Location.ROTOR] >= MOST_ROTOR_ARMOR:
            return False
        return len(group) <= left and (left_kg is None or sum(point_kg[each] for each in group) <= left_kg)

    def cover(group: list[Location]) -> float:
        return -1 if group == [Location.ROTOR] else points[group[0]] / _share(group[0])

    twins: dict[str, list[Location]] = {}
    for location in frame.locations:
        if location not in stated:
            twins.setdefault(location.replace("left", "right"), []).append(location)
    singles = [[location] for group in twins.values() for location in group]
    # Twins go first, to keep the two sides alike. A last odd point may then go to one side.
    for groups in (list(twins.values()), singles):
        while groups := [group for group in groups if can_take_a_point(group)]:
            for location in min(groups, key=cover):
                points[location] += 1
                left -= 1
                if left_kg is not None:
                    left_kg -= point_kg[location]
    return points


def _share(location: Location) -> int:
    """A location's part of the armor. These house values are close to the Manticore's."""
    if location == Location.REAR:
        return 3
    return 4 if location.is_side else 5
