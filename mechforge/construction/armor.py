"""Armor: how much a location can carry, how bought points are spread, and what they weigh.

1985 rulebook, "Add Armor" and "Allocate Armor".
"""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from mechforge.core.location import HD, LEGS, SIDE_TORSOS, TORSOS, Location
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design
from mechforge.units.mech import Frame

Points = dict[Location, int]
REAR_SHARE = Fraction(1, 4)
"""The share of a torso's armor that we put on its rear. A house value, near what published designs carry."""


def _structure_column(location: Location) -> str:
    """The column of the internal structure table that gives a location's points."""
    if location in LEGS:
        return "leg"
    if location in SIDE_TORSOS:
        return "side_torso"
    if location.endswith("arm"):
        return "arm"
    return location


def _structure_rows(ruleset: Ruleset) -> dict[int, Points]:
    by_tons = {}
    for row in ruleset.table("structure_points"):
        tons = row.whole("tons")
        by_tons[tons] = {location: row.whole(_structure_column(location)) for location in Location}
    return by_tons


def legal_tonnages(ruleset: Ruleset) -> Mapping[int, Points]:
    """Each tonnage that a 'Mech may have, with its internal structure points by location."""
    return ruleset.parsed(_structure_rows)


def structure_points(frame: Frame, ruleset: Ruleset) -> Points:
    """The internal structure points of each location. A FrankenMech's go by its donors' tonnages.

    An illegal tonnage takes the nearest row of the table, so that the other checks can still run. 1985
    rulebook, "Allocate Tonnage For Internal Structure".
    """
    rows = legal_tonnages(ruleset)
    points = {}
    for location in frame.body.locations:
        tons = frame.donors[location].tons if frame.donors else frame.tons
        row = rows.get(tons) or rows[min(rows, key=lambda legal: abs(legal - tons))]
        points[location] = row[location]
    return points


def most_armor(location: Location, structure: Mapping[Location, int]) -> int:
    """The most armor that a location can carry, front and rear together: twice its internal structure.

    The head carries three times its structure, which is 9 points, or 12 on a superheavy.
    """
    points_per_structure = 3 if location == HD else 2
    return structure[location] * points_per_structure


def unrounded_kg(frame: Frame, front: Mapping[Location, int], rear: Mapping[Location, int]) -> int:
    """The weight of the armor points, rounded up to a kilogram and not yet to a half ton."""
    if frame.armor_type:
        points = sum(front.values()) + sum(rear.values())
        return ceil(points * 1000 / frame.armor_type.points_per_ton)
    return ceil(_exact_kg(frame, front, rear))


def _exact_kg(frame: Frame, front: Mapping[Location, int], rear: Mapping[Location, int]) -> Fraction:
    """The weight of the armor points, each location at the weight of its own kind of armor."""
    total = Fraction(0)
    for location in front:
        points = front[location] + rear.get(location, 0)
        total += points * _point_kg(frame, location)
    return total


def _point_kg(frame: Frame, location: Location) -> Fraction:
    """The weight of one point of a location's armor."""
    return 1000 / Fraction(frame.armor_types[location].points_per_ton)


def points_in(mass_kg: int, frame: Frame) -> int:
    """How many armor points a weight buys. Patchwork is taken to be of the center torso's kind."""
    return floor(mass_kg / _point_kg(frame, Location.CENTER_TORSO))


def allocate(design: Design, structure: Points) -> tuple[Points, Points]:
    """The front and the rear armor points of each location.

    A location that the design states gets what it states. The others are filled up if the design asks for
    the maximum, or share what is left of the weight that it buys.
    """
    frame = design.frame
    front = {location: design.armor.get(location, 0) for location in structure}
    rear = {location: design.rear_armor.get(location, 0) for location in TORSOS}
    if not design.most_armor and design.armor_kg is None:
        return front, rear

    unstated = [location for location in structure if location not in design.armor]
    if design.armor_kg is None:
        totals = {location: most_armor(location, structure) for location in unstated}
    else:
        left_kg = design.armor_kg - _exact_kg(frame, front, rear)
        totals = _spread(unstated, left_kg, frame, structure)
    for location, total in totals.items():
        if location in TORSOS:
            rear[location] = floor(total * REAR_SHARE)
        front[location] = total - rear.get(location, 0)
    return front, rear


def _spread(locations: list[Location], left_kg: Fraction, frame: Frame, structure: Points) -> Points:
    """The points that each location gets from a weight of armor.

    A point at a time goes to the least covered location, and to its twin on the other side.
    """
    totals = dict.fromkeys(locations, 0)
    twins: dict[str, list[Location]] = {}
    for location in locations:
        twins.setdefault(location.replace("left", "right"), []).append(location)
    singles = [[location] for location in locations]

    def coverage(group: list[Location]) -> Fraction:
        location = group[0]
        share = Fraction(totals[location], most_armor(location, structure))
        return share / 2 if location == HD else share  # The head fills twice as fast.

    def can_take_a_point(group: list[Location]) -> bool:
        if totals[group[0]] >= most_armor(group[0], structure):
            return False
        return sum(_point_kg(frame, location) for location in group) <= left_kg

    # Twins go first, to keep the two sides alike. A last odd point may then go to a single location.
    for groups in (list(twins.values()), singles):
        while groups := [group for group in groups if can_take_a_point(group)]:
            for location in min(groups, key=coverage):
                totals[location] += 1
                left_kg -= _point_kg(frame, location)
    return totals
