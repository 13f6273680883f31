"""What a path over the ground costs, measured along the middle of the base."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.rules.terrain import RADIUS, STEEPEST, TOUCH, Feature, Terrain

CLIMB_COST = 2
CLIMB_RUN = 2
"""A 'Mech climbs or drops at most `STEEPEST` inches within this many inches of travel."""
SLACK = 1e-6


class Stretch(NamedTuple):
    """A part of a path on one kind of ground. `building` is the one it goes through, or over."""

    inches: float
    level: int
    cost_per_inch: int
    building: int | None = None
    fault: str = ""


class Route(NamedTuple):
    """`buildings` gives the inches travelled in, or on, each. `fault` says why no 'Mech can go this way."""

    cost: float
    buildings: dict[int, float]
    fault: str = ""


def route(terrain: Terrain, path: Sequence[Point], *, ace: bool = False, through: bool = False) -> Route:
    """With `through`, buildings are walked through and not climbed. `ace` is a Maneuvering Ace."""
    return _follow(_stretches(terrain, path, ace, through), inf)[0]


def reach(terrain: Terrain, start: Point, end: Point, move: float, *, ace: bool = False) -> float:
    """How many inches a Move buys along a straight line."""
    return _follow(_stretches(terrain, (start, end), ace, False), move)[1]


def _follow(stretches: list[Stretch], move: float) -> tuple[Route, float]:
    """The route as far as the Move lasts or the way is open, and the inches to there."""
    cost = travelled = 0.0
    buildings: dict[int, float] = {}
    level = stretches[0].level if stretches else 0
    left_behind: list[tuple[float, int]] = []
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
    stretches = []
    for start, end in pairwise(path):
        if not (inches := dist(start, end)):
            continue
        x, y = start
        dx, dy = end[0] - x, end[1] - y
        crossed, walls, cuts = [], [], {0.0, 1.0}
        for feature in terrain.near(x, y, *end):
            if abs((feature.x - x) * dy - (feature.y - y) * dx) < (feature.radius + RADIUS) * inches:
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
    level = woods = rough = water = 0
    building = None
    for feature in under:
        kind = feature.kind
        if kind == "hill":
            level = max(level, feature.top)
        elif kind == "building":
            building = feature if building is None or feature.top > building.top else building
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
