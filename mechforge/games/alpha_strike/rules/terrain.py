"""The pieces on the table, and what a unit stands in at any point. See "Terrain Types"."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mechforge.engine.tabletop import Index, Point, Shape, rounded, step
from mechforge.games.alpha_strike.rules.tables import BuildingType

BASE = 1.25
"""The width of a 'Mech's base, in inches."""
RADIUS = BASE / 2
HEIGHT = 2
"""The height of a 'Mech, in inches."""
TOUCH = 0.03
"""Bases this near are in contact: positions are kept to a hundredth of an inch."""
STEEPEST = 2
"""The greatest change of level, in inches, that a 'Mech can climb or stand across."""
WATER_DEPTH = 1
MOST_SPOTS_KEPT = 1000
_ON_A_CLIFF = 'a base may not span a level change of 3" or more'

Kind = Literal["woods", "tree", "hill", "water", "rough", "rubble", "building", "road"]


@dataclass(frozen=True)
class Piece:
    """A piece of terrain, as a scenario or a layout gives it.

    A hill's `height` is above the table; any other piece's is above the ground that it stands on. A
    building has a `type`, and a Construction Factor (`cf`) if that is not its type's usual one.
    """

    kind: Kind
    shape: Shape
    height: int = 0
    type: str = ""
    cf: int = 0


class Feature:
    """A piece in place, with the figures that sight and movement ask for most.

    `floor` and `top` are its heights above the table. Hills and buildings are `solid`. `x`, `y` and
    `radius` give a circle that encloses it.
    """

    __slots__ = (
        "center",
        "floor",
        "kind",
        "move_cost",
        "number",
        "radius",
        "shape",
        "solid",
        "top",
        "x",
        "y",
    )

    def __init__(self, number: int, piece: Piece, floor: int, move_cost: int) -> None:
        self.number = number
        self.kind = piece.kind
        self.shape = piece.shape
        self.center = piece.shape.center
        self.x, self.y = self.center
        self.radius = piece.shape.radius
        self.solid = piece.kind in ("hill", "building")
        self.floor = floor
        self.top = piece.height if piece.kind == "hill" else floor + piece.height
        self.move_cost = move_cost


@dataclass(slots=True)
class Spot:
    """Where a unit is. `roof` is a building's number. `fault` says why it may not stop here, if so.

    `level` is its height above the table. For an airborne unit, `altitude` of that is above the ground.
    A spot is shared and never changed. It is not frozen only because that makes it slower to create.
    """

    at: Point
    level: int = 0
    woods: bool = False
    water: bool = False
    roof: int | None = None
    fault: str = ""
    altitude: int = 0


class Sight(NamedTuple):
    """What lies between two 'Mechs. What the target stands in is on its `Spot`."""

    blocked: bool
    woods: bool
    cover: bool


def _floor_of(piece: Piece, hills: list[Piece]) -> int:
    """The height of the ground under a piece's center. A hill can stand only on a lower one."""
    under = [hill.height for hill in hills if hill is not piece and not hill.shape.gap(piece.shape.center)]
    if piece.kind == "hill":
        under = [height for height in under if height < piece.height]
    return max(under, default=0)


def _move_cost(piece: Piece, types: Mapping[str, BuildingType]) -> int:
    """The extra Move for each inch travelled through a piece."""
    if piece.kind == "building":
        return types[piece.type].move_cost
    return 0 if piece.kind in ("hill", "road") else 1


class Terrain:
    """The table and all that stands on it.

    It never changes: a collapse makes a new Terrain, in which the pieces keep their numbers. `near` finds
    the features that a base on a line might touch, and `standing_near` those that might rise into a line
    of sight.
    """

    def __init__(
        self, width: float, depth: float, pieces: tuple[Piece, ...], types: Mapping[str, BuildingType]
    ) -> None:
        self.width = width
        self.depth = depth
        self.pieces = pieces
        self.types = types
        hills = [piece for piece in pieces if piece.kind == "hill"]
        self.features = [
            Feature(number, piece, _floor_of(piece, hills), _move_cost(piece, types))
            for number, piece in enumerate(pieces)
        ]
        self.buildings = [feature for feature in self.features if feature.kind == "building"]
        placed = [(feature, feature.shape) for feature in self.features]
        standing = [(feature, shape) for feature, shape in placed if feature.top > feature.floor]
        self._spots: dict[Point, Spot] = {}
        self.sights: dict[tuple[Point, int, Point, int], Sight] = {}  # Kept here by `sight.sight`.
        self.near = Index(placed, width, depth, RADIUS + TOUCH).near
        self.standing_near = Index(standing, width, depth, RADIUS / 3).near

    def with_rubble(self, building: int) -> "Terrain":
        """The same terrain, with rubble in place of one building."""
        pieces = list(self.pieces)
        pieces[building] = replace(pieces[building], kind="rubble", height=0)
        return Terrain(self.width, self.depth, tuple(pieces), self.types)

    def holds(self, point: Point) -> bool:
        """Whether a base there is wholly on the table."""
        edge = RADIUS - TOUCH
        return edge <= point[0] <= self.width - edge and edge <= point[1] <= self.depth - edge

    def clamped(self, point: Point) -> Point:
        """The nearest place at which a base is on the table, rounded."""
        x, y = point
        if x < RADIUS:
            x = RADIUS
        elif x > self.width - RADIUS:
            x = self.width - RADIUS
        if y < RADIUS:
            y = RADIUS
        elif y > self.depth - RADIUS:
            y = self.depth - RADIUS
        return rounded((x, y))

    def edge(self, side: int) -> float:
        """The y of a side's home edge."""
        return self.depth if side else 0.0

    def spot(self, at: Point) -> Spot:
        """What a 'Mech would stand on and in at a point.

        Height and water go by the middle of the base. Woods and obstacles go by any part of it.
        """
        # A move's end is asked for when it is chosen, when it is checked and when it is made.
        spot = self._spots.get(at)
        if spot is None:
            if len(self._spots) >= MOST_SPOTS_KEPT:
                self._spots.clear()
            spot = self._spots[at] = self._find_spot(at)
        return spot

    def _find_spot(self, at: Point) -> Spot:
        x, y = at
        level = 0
        woods = water = bridged = False
        roof = None
        fault = ""
        solids = []
        for feature in self.near(x, y, x, y):
            gap = feature.shape.gap(at)
            if gap > RADIUS + TOUCH:
                continue
            kind = feature.kind
            if feature.solid:
                solids.append((feature, gap))
                if not gap and feature.top > level:
                    level = feature.top
                    roof = feature.number if kind == "building" else None
            elif kind == "water":
                water = water or not gap
            elif kind == "road":
                bridged = bridged or not gap
            elif kind in ("woods", "tree"):
                woods = True
                if kind == "tree" and gap < RADIUS - TOUCH:
                    fault = "a unit may not stop on a tree"
        if roof is not None:
            woods = water = False
        if bridged:
            water = False
        if water:
            level -= WATER_DEPTH
        for feature, gap in solids:
            fault = fault or self._obstruction(feature, gap, at, level)
        return Spot(at, level, woods, water, roof, fault)

    def level(self, at: Point) -> int:
        """The height of the hill or roof at a point."""
        tops = [each.top for each in self.near(*at, *at) if each.solid and not each.shape.gap(at)]
        return max(tops, default=0)

    def _obstruction(self, solid: Feature, gap: float, at: Point, level: int) -> str:
        """Why a hill or building keeps a base from standing at a point, or an empty string.

        `gap` is the distance from the middle of the base to the solid, and is 0 on top of it.
        """
        overlaps_its_side = 0 < gap < RADIUS - TOUCH and solid.top > level
        if overlaps_its_side:
            if solid.kind == "building":
                return "a unit may not stop in a building"
            if solid.top - level > STEEPEST:
                return _ON_A_CLIFF
        high_on_top = not gap and solid.top == level and level > STEEPEST
        if high_on_top:
            for heading in range(0, 360, 45):
                rim = step(at, heading, RADIUS - TOUCH)
                if solid.shape.gap(rim) and level - self.level(rim) > STEEPEST:
                    return _ON_A_CLIFF
        return ""
