"""What a path over the ground costs, measured along the middle of the base. See "Movement Cost Table"."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist, inf

from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.rules.terrain import RADIUS, STEEPEST, TOUCH, WATER_DEPTH, Feature, Terrain
from mechforge.games.alpha_strike.rules.unit_tables import WALKING, Mobility

WADING_COST = 1
"""The extra inches of Move for each inch through water."""
CLIMB_RUN = 2
"""A unit climbs or drops at most its `steepest` change of level within this many inches of travel."""
SLACK = 1e-6
"""An allowance for floating-point error."""


@dataclass(slots=True)
class Stretch:
    """A part of a path on one kind of ground. `building` is the one it goes through, or over."""

    inches: float
    level: int
    cost_per_inch: int
    building: int | None = None
    fault: str = ""


@dataclass(slots=True)
class Route:
    """The cost of a path, in inches of Move.

    `buildings` gives the inches travelled in or on each building. `fault` says why the unit cannot go
    this way, if it cannot.
    """

    cost: float
    buildings: dict[int, float]
    fault: str = ""


def route(
    terrain: Terrain,
    path: Sequence[Point],
    mobility: Mobility = WALKING,
    *,
    ace: bool = False,
    through: bool = False,
) -> Route:
    """The cost of following a path.

    `ace` is for a Maneuvering Ace, who pays nothing extra for woods. With `through`, the unit goes
    through buildings instead of climbing them.
    """
    return _follow(_stretches(terrain, path, mobility, ace, through), mobility, inf)[0]


def reach(
    terrain: Terrain,
    start: Point,
    end: Point,
    move: float,
    mobility: Mobility = WALKING,
    *,
    ace: bool = False,
) -> float:
    """How many inches a Move buys along a straight line."""
    return _follow(_stretches(terrain, (start, end), mobility, ace, False), mobility, move)[1]


def barred_at(terrain: Terrain, at: Point, mobility: Mobility) -> str:
    """Why the terrain under the middle of a base is barred to a way of moving, or an empty string."""
    under = [feature for feature in terrain.near(*at, *at) if not feature.shape.gap(at)]
    return _ground(under, 0, mobility, ace=False, through=False).fault


def is_paved(terrain: Terrain, path: Sequence[Point]) -> bool:
    """Whether all of a path lies on roads. A unit that enters the table is judged from where it is on it."""
    for start, end in pairwise((terrain.clamped(path[0]), *path[1:])):
        roads = [feature.shape for feature in terrain.near(*start, *end) if feature.kind == "road"]
        spans = [road.span(*start, end[0] - start[0], end[1] - start[1]) for road in roads]
        paved_to = 0.0  # As a fraction of the line.
        for enter, leave in sorted(filter(None, spans)):
            if enter <= paved_to + SLACK:
                paved_to = max(paved_to, leave)
        if start != end and paved_to < 1 - SLACK:
            return False
    return True


def _follow(stretches: list[Stretch], mobility: Mobility, move: float) -> tuple[Route, float]:
    """The route as far as the Move lasts or the way is open, and the inches to there."""
    cost = travelled = 0.0
    buildings: dict[int, float] = {}
    level = stretches[0].level if stretches else 0
    left_behind: list[tuple[float, int]] = []  # Each earlier level, after the inches at which it was left.
    for stretch in stretches:
        inches = stretch.inches
        cost_per_inch = stretch.cost_per_inch
        fault = stretch.fault
        if stretch.level != level:
            left_behind.append((travelled, level))
            cost += mobility.climb * abs(stretch.level - level)
            level = stretch.level
            for where, old_level in left_behind:
                if travelled - where < CLIMB_RUN - SLACK and abs(level - old_level) > mobility.steepest:
                    fault = f'the unit may not change level by {mobility.steepest + 1}" or more within 2"'
        if fault or cost > move:
            return Route(cost, buildings, fault), travelled
        if cost + inches * cost_per_inch > move:
            return Route(move, buildings), travelled + (move - cost) / cost_per_inch
        cost += inches * cost_per_inch
        travelled += inches
        if stretch.building is not None:
            buildings[stretch.building] = buildings.get(stretch.building, 0) + inches
    return Route(cost, buildings), travelled


def _stretches(
    terrain: Terrain, path: Sequence[Point], mobility: Mobility, ace: bool, through: bool
) -> list[Stretch]:
    """A path cut into parts wherever it enters or leaves a piece of terrain."""
    stretches = []
    for start, end in pairwise(path):
        inches = dist(start, end)
        if not inches:
            continue
        x, y = start
        far_x, far_y = end
        dx = far_x - x
        dy = far_y - y
        crossed = []  # The features that the line crosses, each after where it enters and leaves.
        walls = []  # The features that may be too tall for the base to brush against.
        for feature in terrain.near(x, y, far_x, far_y):
            # The cross product is the feature's distance from the line, times the line's length.
            if abs((feature.x - x) * dy - (feature.y - y) * dx) >= (feature.radius + RADIUS) * inches:
                continue
            if span := feature.shape.span(x, y, dx, dy):
                crossed.append((span, feature))
            if feature.solid and feature.top >= STEEPEST and not (through and feature.kind == "building"):
                walls.append(feature)
        if not crossed and not walls:
            stretches.append(Stretch(inches, 0, 1 + mobility.clear))
            continue
        cuts = {0.0, 1.0}  # Where the ground changes, as fractions of the line.
        for span, _ in crossed:
            cuts.update(span)
        for enter, leave in pairwise(sorted(cuts)):
            under = []
            for (first, last), feature in crossed:
                if first <= enter and leave <= last:
                    under.append(feature)
            stretch = _ground(under, (leave - enter) * inches, mobility, ace, through)
            for wall in walls:
                if wall.top - stretch.level > STEEPEST:
                    part = toward(start, end, enter * inches), toward(start, end, leave * inches)
                    if wall.shape.gap_to_line(*part) < RADIUS - TOUCH:
                        stretch.fault = 'the base meets a level change of 3" or more'
            stretches.append(stretch)
    return stretches


def _ground(under: list[Feature], inches: float, mobility: Mobility, ace: bool, through: bool) -> Stretch:
    """The level and cost of a stretch that has these features under it."""
    if not under:
        return Stretch(inches, 0, 1 + mobility.clear)
    level = 0
    woods = rough = water = road = False
    building = None
    for feature in under:
        kind = feature.kind
        if kind == "hill":
            level = max(level, feature.top)
        elif kind == "building":
            if building is None or feature.top > building.top:
                building = feature
        elif kind == "water":
            water = True
        elif kind in ("woods", "tree"):
            woods = True
        elif kind == "road":
            road = True
        else:
            rough = True
    if building is not None and through:
        return Stretch(inches, level, 1 + building.move_cost, building.number)
    if building is not None:
        return Stretch(inches, max(level, building.top), 1, building.number)
    if road:  # It cuts through woods and rough ground, and bridges water.
        return Stretch(inches, level, 1)

    cost = 1 if woods or rough or water else 1 + mobility.clear
    barred = ""
    if woods:
        if mobility.woods is None:
            barred = "woods"
        elif not ace:
            cost += mobility.woods
    if rough:
        if mobility.rough is None:
            barred = "rough ground or rubble"
        else:
            cost += mobility.rough
    if water and mobility.water == "no":
        barred = "water"
    elif water and mobility.water == "wades":
        cost += WADING_COST
        level -= WATER_DEPTH
    return Stretch(inches, level, cost, None, f"the unit may not enter {barred}" if barred else "")
