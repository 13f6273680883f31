"""Armor: what a location can carry, how bought points are spread, and what they weigh."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from mechforge.core.location import HD, LEGS, SIDE_TORSOS, TORSOS, Location
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design
from mechforge.units.mech import Frame

Points = dict[Location, int]
REAR_SHARE = Fraction(1, 4)
"""Of a torso's spread armor. A house choice, near what published designs carry."""


def _structure_rows(ruleset: Ruleset) -> dict[int, Points]:
    def column(location: Location) -> str:
        if location in LEGS or location in SIDE_TORSOS:
            return "leg" if location in LEGS else "side_torso"
        return "arm" if location.endswith("arm") else location

    rows = ruleset.table("structure_points")
    return {
        row.whole("tons"): {location: row.whole(column(location)) for location in Location} for row in rows
    }


def legal_tonnages(ruleset: Ruleset) -> Mapping[int, Points]:
    return ruleset.parsed(_structure_rows)


def structure_points(frame: Frame, ruleset: Ruleset) -> Points:
    """By location. An illegal tonnage takes the nearest row, so that the other checks can run."""
    rows = legal_tonnages(ruleset)
    row = rows.get(frame.tons) or rows[min(rows, key=lambda tons: abs(tons - frame.tons))]
    return {location: row[location] for location in frame.body.locations}


def most_armor(location: Location, structure: Mapping[Location, int]) -> int:
    """Front and rear together. The head takes three times its structure: 9, or 12 on a superheavy."""
    return structure[location] * (3 if location == HD else 2)


def unrounded_kg(frame: Frame, front: Mapping[Location, int], rear: Mapping[Location, int]) -> int:
    """The armor's weight, to the kilogram above."""
    if frame.armor_type:
        return ceil((sum(front.values()) + sum(rear.values())) * 1000 / frame.armor_type.points_per_ton)
    return ceil(sum((front[at] + rear.get(at, 0)) * _point_kg(frame, at) for at in front))


def _point_kg(frame: Frame, location: Location) -> Fraction:
    return 1000 / Fraction(frame.armor_types[location].points_per_ton)


def points_in(mass_kg: int, frame: Frame) -> int:
    """The points that a weight of the frame's armor buys; for patchwork, of its center torso's kind."""
    return floor(mass_kg / _point_kg(frame, Location.CENTER_TORSO))


def allocate(design: Design, structure: Points) -> tuple[Points, Points]:
    """Front and rear points: as stated, with the unstated locations sharing what is bought."""
    frame = design.frame
    front = {location: design.armor.get(location, 0) for location in structure}
    rear = {location: design.rear_armor.get(location, 0) for location in TORSOS}
    if design.most_armor or design.armor_kg is not None:
        totals = {location: 0 for location in structure if location not in design.armor}
        if design.armor_kg is None:
            totals = {location: most_armor(location, structure) for location in totals}
        else:
            stated_kg = sum((front[at] + rear.get(at, 0)) * _point_kg(frame, at) for at in front)
            _spread(totals, Fraction(design.armor_kg - stated_kg), frame, structure)
        for location, total in totals.items():
            if location in TORSOS:
                rear[location] = floor(total * REAR_SHARE)
            front[location] = total - rear.get(location, 0)
    return front, rear


def _spread(totals: Points, left_kg: Fraction, frame: Frame, structure: Points) -> None:
    """Give a point at a time to the barest location and its mirror. The head fills twice as fast."""
    mirrors: dict[str, list[Location]] = {}
    for location in totals:
        mirrors.setdefault(location.replace("left", "right"), []).append(location)

    def bareness(group: list[Location]) -> Fraction:
        return Fraction(totals[group[0]], most_armor(group[0], structure) * (2 if group[0] == HD else 1))

    # A last odd point may have to break the symmetry.
    for groups in (list(mirrors.values()), [[location] for location in totals]):
        while groups := [
            group
            for group in groups
            if totals[group[0]] < most_armor(group[0], structure)
            and sum(_point_kg(frame, location) for location in group) <= left_kg
        ]:
            for location in min(groups, key=bareness):
                totals[location] += 1
                left_kg -= _point_kg(frame, location)
