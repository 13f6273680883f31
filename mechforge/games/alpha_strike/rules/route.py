"""What a path over the ground costs, measured along the middle of the base. See "Movement Cost Table"."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.rules.terrain import RADIUS, STEEPEST, TOUCH, Feature, Terrain

CLIMB_COST = 2
"""The extra inches of Move for each inch up or down."""
CLIMB_RUN = 2
"""A 'Mech climbs or drops at most `STEEPEST` inches within this many inches of travel."""
SLACK = 1e-6
"""An allowance for floating-point error."""


class Stretch(NamedTuple):
    """A part of a path on one kind of ground. `building` is the one it goes through, or over."""

    inches: float
    level: int
    cost_per_inch: int
    building: int | None = None
    fault: str = ""


class Route(NamedTuple):
    """The cost of a path, in inches of Move.

    `buildings` gives the inches travelled in or on each building. `fault` says why no 'Mech can go this
    way, if none can.
    """

    cost: float
    buildings: dict[int, float]
    fault: str = ""


def route(terrain: Terrain, path: Sequence[Point], *, ace: bool = False, through: bool = False) -> Route:
    """The cost of following a path.

    `ace` is for a Maneuvering Ace, who pays nothing extra for woods. With `through`, the 'Mech walks
    through buildings instead of climbing them.
    """
    return _follow(_stretches(terrain, path, ace, through), inf)[0]


def reach(terrain: Terrain, start: Point, end: Point, move: float, *, ace: bool = False) -> float:
    """How many inches a Move buys along a straight line."""
    return _follow(_stretches(terrain, (start, end), ace, False), move)[1]


def _follow(stretches: list[Stretch], move: float) -> tuple[Route, float]:
    """The route as far as the Move lasts or the way is open, and the inches to there."""
    cost = travelled = 0.0
    buildings: dict[int, float] = {}
    level = stretches[0].level if stretches else 0
    left_behind: list[tuple[float, int]] = []  # Each earlier level, after the inches at which it was left.
    for inches, new_level, cost_per_inch, building, fault in stretches:
        if new_level != level:
            left_behind.append((travelled, level))
            cost += CLIMB_COST * abs(new_level - level)
            level = new_level
            for where, old_level in left_behind:
                if travelled - where < CLIMB_RUN - SLACK and abs(level - old_level) > STEEPEST:
                    fault = 'a \'Mech may not change level by 3" or more within 2"'
        if fault or cost > move:
            return Route(cost, buildings, fault), travelled
        if cost + inches * cost_per_inch > move:
            return Route(move, buildings), travelled + (move - cost) / cost_per_inch
        cost += inches * cost_per_inch
        travelled += inches
        if building is not None:
            buildings[building] = buildings.get(building, 0) + inches
    return Route(cost, buildings), travelled


def _stretches(terrain: Terrain, path: Sequence[Point], ace: bool, through: bool) -> list[Stretch]:
    """A path cut into parts wherever it enters or leaves a piece of terrain."""
    stretches = []
    for start, end in pairwise(path):
        inches = dist(start, end)
        if not inches:
            continue
        x, y = start
        dx, dy = end[0] - x, end[1] - y
        crossed = []  # The features that the line crosses, each after where it enters and leaves.
        walls = []  # The features that may be too tall for the base to brush against.
        cuts = {0.0, 1.0}  # Where the ground changes, as fractions of the line.
        for feature in terrain.near(x, y, *end):
            # The cross product is the feature's distance from the line, times the line's length.
            if abs((feature.x - x) * dy - (feature.y - y) * dx) >= (feature.radius + RADIUS) * inches:
                continue
            if span := feature.shape.span(x, y, dx, dy):
                crossed.append((*span, feature))
                cuts.update(span)
            if feature.solid and feature.top >= STEEPEST and not (through and feature.kind == "building"):
                walls.append(feature)
        if not crossed and not walls:
            stretches.append(Stretch(inches, 0, 1))
            continue
        for enter, leave in pairwise(sorted(cuts)):
            under = [feature for first, last, feature in crossed if first <= enter and leave <= last]
            stretch = _ground(under, (leave - enter) * inches, ace, through)
            for wall in walls:
                if wall.top - stretch.level > STEEPEST:
                    part = toward(start, end, enter * inches), toward(start, end, leave * inches)
                    if wall.shape.gap_to_line(*part) < RADIUS - TOUCH:
                        stretch = stretch._replace(fault='the base meets a level change of 3" or more')
            stretches.append(stretch)
    return stretches


def _ground(under: list[Feature], inches: float, ace: bool, through: bool) -> Stretch:
    """The level and cost of a stretch that has these features under it."""
    level = 0
    woods = rough = water = 0  # The extra cost of each for an inch. Water is also 1" deep.
    building = None
    for feature in under:
        kind = feature.kind
        if kind == "hill":
            level = max(level, feature.top)
        elif kind == "building":
            if building is None or feature.top > building.top:
                building = feature
        elif kind == "water":
            water = 1
        elif kind in ("woods", "tree"):
            woods = 0 if ace else 1
        else:
            rough = 1
    if building is None:
        return Stretch(inches, level - water, 1 + woods + rough + water)
    if through:
        return Stretch(inches, level, 1 + building.move_cost, building.number)
    return Stretch(inches, max(level, building.top), 1, building.number)
