"""The armor diagram: each location's points, and its outline on the record sheet's figure."""

from typing import NamedTuple

from mechforge.construction.armor import most_armor, unrounded_kg
from mechforge.construction.draft import Draft
from mechforge.core.location import ARMS, Location
from mechforge.sheets.outlines import Polygon, armor_figure


class Plate(NamedTuple):
    """One location. `most` is for front and rear together.

    The figure is 100 wide, about a centre line at 0. `outlines` and `trim` are SVG's lists of points.
    """

    location: Location
    front: int
    rear: int | None
    most: int
    outlines: list[str]
    trim: list[str]
    middle: float
    top: float
    bottom: float

    @property
    def share(self) -> float:
        """How full it is, from 0 to 1."""
        return min(1, (self.front + (self.rear or 0)) / self.most)


class ArmorDiagram(NamedTuple):
    """`spread` is `max` or `tons` if MechForge spreads the points, and otherwise empty.

    `with_spare_tons` is the weight that the armor would have if it took all that is spare and it can use.
    """

    plates: list[Plate]
    points: int
    most: int
    tons: float
    with_spare_tons: float
    spread: str


def armor_diagram(draft: Draft) -> ArmorDiagram:
    mech = draft.mech
    body = draft.frame.body
    left, right = (bool(arm in body.arms and mech.count(arm, "hand-actuator")) for arm in ARMS)
    parts = armor_figure(body, (left, right)).parts
    plates = []
    for location in body.locations:
        part = parts[location]
        heights = [y for plate in part.plates for _, y in plate]
        plate = Plate(
            location,
            front=mech.armor[location],
            rear=mech.rear_armor.get(location),
            most=most_armor(location, mech.structure),
            outlines=[_points(outline) for outline in part.plates],
            trim=[_points(outline) for ink, outline in part.trim if ink != "rule"],
            middle=part.label.center[0],
            top=min(heights),
            bottom=max(heights),
        )
        plates.append(plate)

    armor_kg = mech.masses_kg.get("armor", 0)
    full_kg = draft.sizes.rounded(
        unrounded_kg(draft.frame, {each.location: each.most for each in plates}, {})
    )
    spread = ""
    if draft.design.most_armor or draft.design.armor_kg is not None:
        spread = "max" if draft.design.most_armor else "tons"
    return ArmorDiagram(
        plates,
        points=mech.total_armor,
        most=sum(plate.most for plate in plates),
        tons=armor_kg / 1000,
        with_spare_tons=max(0, min(full_kg, armor_kg + mech.spare_kg)) / 1000,
        spread=spread,
    )


def _points(outline: Polygon) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in outline)
