"""The pieces on the table, and what a 'Mech stands in at any point."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mechforge.engine.tabletop import Index, Point, Shape, rounded, step
from mechforge.games.alpha_strike.rules.tables import BuildingType

BASE = 1.25
"""The width of a 'Mech's base, in inches."""
RADIUS = BASE / 2
HEIGHT = 2
TOUCH = 0.03
"""Bases this near are in contact: positions are kept to a hundredth of an inch."""
STEEPEST = 2

Kind = Literal["woods", "tree", "hill", "water", "rough", "rubble", "building"]


@dataclass(frozen=True)
class Piece:
    """A hill's `height` is above the table; any other's is above the ground it stands on.

    A building has a `type`, and a `cf` if that is not its type's usual one.
    """

    kind: Kind
    shape: Shape
    height: int = 0
    type: str = ""
    cf: int = 0


class Feature:
    """A piece in place, with the figures that sight and movement ask for most."""

    __slots__ = ("floor", "kind", "move_cost", "number", "radius", "shape", "solid", "top", "x", "y")

    def __init__(self, number: int, piece: Piece, floor: int, move_cost: int) -> None:
        self.number = number
        self.kind = piece.kind
        self.shape = piece.shape
        self.x, self.y = piece.shape.center
        self.radius = piece.shape.radius
        self.solid = piece.kind in ("hill", "building")
        self.floor = floor
        self.top = piece.height if piece.kind == "hill" else floor + piece.height
        self.move_cost = move_cost


class Spot(NamedTuple):
    """Where a 'Mech stands. `roof` is a building's number. `fault` says why none may stop here, if so."""

    at: Point
    level: int = 0
    woods: bool = False
    water: bool = False
    roof: int | None = None
    fault: str = ""


class Terrain:
    """It never changes: a collapse makes a new one, in which pieces keep their numbers."""

    def __init__(
        self, width: float, depth: float, pieces: tuple[Piece, ...], types: Mapping[str, BuildingType]
    ) -> None:
        self.width, self.depth, self.pieces, self.types = width, depth, pieces, types
        hills = [piece for piece in pieces if piece.kind == "hill"]
        self.features: list[Feature] = []
        for number, piece in enumerate(pieces):
            under = [h.height for h in hills if h is not piece and not h.shape.gap(piece.shape.center)]
            if piece.kind == "hill":
                under = [height for height in under if height < piece.height]
            cost = types[piece.type].move_cost if piece.kind == "building" else int(piece.kind != "hill")
            self.features.append(Feature(number, piece, max(under, default=0), cost))
        self.buildings = [feature for feature in self.features if feature.kind == "building"]
        placed = [(feature, feature.shape) for feature in self.features]
        standing = [(feature, shape) for feature, shape in placed if feature.top > feature.floor]
        self.near = Index(placed, width, depth, RADIUS + TOUCH).near
        self.standing_near = Index(standing, width, depth, RADIUS / 3).near

    def with_rubble(self, building: int) -> "Terrain":
        pieces = list(self.pieces)
        pieces[building] = replace(pieces[building], kind="rubble", height=0)
        return Terrain(self.width, self.depth, tuple(pieces), self.types)

    def holds(self, point: Point) -> bool:
        """Whether a base there is wholly on the table."""
        edge = RADIUS - TOUCH
        return edge <= point[0] <= self.width - edge and edge <= point[1] <= self.depth - edge

    def clamped(self, point: Point) -> Point:
        """The nearest place at which a base is on the table, rounded."""
        (x, y), east, north = point, self.width - RADIUS, self.depth - RADIUS
        x = RADIUS if x < RADIUS else east if x > east else x
        return rounded((x, RADIUS if y < RADIUS else north if y > north else y))

    def edge(self, side: int) -> float:
        """The y of a side's home edge."""
        return self.depth if side else 0.0

    def spot(self, at: Point) -> Spot:
        """Height and water go by the middle of the base; woods and obstacles by any part of it."""
        x, y = at
        level, woods, water, roof, fault = 0, False, False, None, ""
        solids = []
        for feature in self.near(x, y, x, y):
            gap = feature.shape.gap(at)
            if gap > RADIUS + TOUCH:
                continue
            kind = feature.kind
            if feature.solid:
                solids.append((feature, gap))
                if not gap and feature.top > level:
                    level, roof = feature.top, feature.number if kind == "building" else None
            elif kind == "water":
                water = water or not gap
            elif kind in ("woods", "tree"):
                woods = True
                if kind == "tree" and gap < RADIUS - TOUCH:
                    fault = "a 'Mech may not stop on a tree"
        if water := water and roof is None:
            level -= 1
        for feature, gap in solids:
            fault = fault or self._misfit(feature, gap, at, level)
        return Spot(at, level, woods and roof is None, water, roof, fault)

    def level(self, at: Point) -> int:
        """The height of the hill or roof at a point."""
        tops = [each.top for each in self.near(*at, *at) if each.solid and not each.shape.gap(at)]
        return max(tops, default=0)

    def _misfit(self, solid: Feature, gap: float, at: Point, level: int) -> str:
        cliff = 'a base may not span a level change of 3" or more'
        if 0 < gap < RADIUS - TOUCH and solid.top > level:
            if solid.kind == "building":
                return "a 'Mech may not stop in a building"
            if solid.top - level > STEEPEST:
                return cliff
        if not gap and solid.top == level > STEEPEST:
            rim = (step(at, heading, RADIUS - TOUCH) for heading in range(0, 360, 45))
            if any(level - self.level(point) > STEEPEST for point in rim if solid.shape.gap(point)):
                return cliff
        return ""
