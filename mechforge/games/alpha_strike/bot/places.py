"""The places that are worth a look when a unit moves: ten or so, out of all that it could reach."""

from math import cos, dist, radians, sin

from mechforge.engine.tabletop import Point, step, toward
from mechforge.games.alpha_strike.bot.course import Course, Place
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.matchups import AT_SHORT, PHYSICAL
from mechforge.games.alpha_strike.rules.sight import OPEN
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, Feature
from mechforge.games.alpha_strike.rules.to_hit import SHORT, is_behind, terrain_modifier
from mechforge.games.alpha_strike.rules.unit import Unit

SHORT_STEP = 1.1
"""The inches of a move that is just long enough not to count as standing still."""
INSIDE = 0.3
"""The inches by which a unit goes into woods or water for its cover."""
SURE_WALK = 0.5
"""A place within this share of a unit's Move is not worth a jump, since even woods leave it in reach."""
MOST_SHELTERS = 2
"""Only this many of the nearest pieces of terrain are tried for their cover."""
_SHELTERS = ("woods", "water", "hill", "building", "tree")
MARGIN = 4
"""A unit in cover does not leave it to come this many inches nearer."""
PRESSED = 14
"""With an enemy within this many inches, a unit that keeps its distance also tries going sideways."""

# Turns from straight toward the goal, each as its cosine and its sine.
AHEAD, HALF_RIGHT, HALF_LEFT, RIGHT, LEFT, BACK = (
    (cos(radians(degrees)), sin(radians(degrees))) for degrees in (0, 40, -40, 90, -90, 180)
)


def likely_places(course: Course, enemies: list[EnemyView], threat: Point) -> list[Place]:
    """Where the unit stands, some straight moves, and places at its goal, by enemies and in cover.

    The cover is that against an enemy at `threat`.
    """
    unit = course.unit
    start = course.start
    move = unit.move
    jump = 0 if unit.spot.water else unit.jump
    places = _places_close_by(course)
    if _is_well_placed(course, enemies):
        return places
    places += _straight_moves(course, enemies, jump) + course.own_places(enemies)

    farthest = max(move, jump)
    in_the_open = _places_at_the_goal(course) + _places_by_enemies(start, enemies, farthest)
    for cover, points in enumerate((in_the_open, _places_in_cover(course, threat, farthest))):
        for point in points:
            inches = dist(start, point)
            if not 1 <= inches <= farthest:
                continue
            at = course.terrain.clamped(point)
            if inches <= move:
                places.append(("ground", at, cover))
            if SURE_WALK * move < inches <= jump:
                places.append(("jump", at, cover))
    return places


def _cover_of(unit: Unit) -> int:
    """What the terrain in which a unit stands adds to attacks on it."""
    return terrain_modifier(OPEN, unit.spot, unit.type.partial_cover)


def _is_well_placed(course: Course, enemies: list[EnemyView]) -> bool:
    """Whether a sound unit is in cover at the range that it wants, with no enemy pressing it."""
    unit = course.unit
    if unit.crippled or not _cover_of(unit) or not _keeps_its_distance(course, enemies):
        return False
    return dist(course.start, course.goal.place) <= course.goal.within + MARGIN


def _keeps_its_distance(course: Course, enemies: list[EnemyView]) -> bool:
    """Whether a unit wants to fight from a distance, and all its enemies are still at one."""
    return course.goal.push > 0 and all(dist(course.start, enemy.at) > PRESSED for enemy in enemies)


def _places_close_by(course: Course) -> list[Place]:
    """Standing still, and the short steps that earn a unit its TMM without losing its place or its cover."""
    unit = course.unit
    if not unit.entered:
        return []
    cover = _cover_of(unit)
    if course.goal.is_a_march and unit.move and not cover and not unit.crippled:
        return []
    places: list[Place] = [("standstill", course.start, cover)]
    if unit.move:
        places.append(("ground", course.straight(AHEAD, SHORT_STEP), cover))
        if cover:
            # A step one way or the other should leave it in its cover.
            places.append(("ground", course.straight(BACK, SHORT_STEP), cover))
    return places


def _straight_moves(course: Course, enemies: list[EnemyView], jump: int) -> list[Place]:
    """The moves of full length in each mode."""
    unit = course.unit
    goal = course.goal
    inches_to_go = dist(course.start, course.way[0])
    if inches_to_go > goal.within or course.is_a_detour:
        turns = [AHEAD, HALF_RIGHT, HALF_LEFT]
        if unit.crippled:
            turns.append(BACK)
    elif _keeps_its_distance(course, enemies):
        turns = [BACK]
    else:
        turns = [AHEAD, RIGHT, LEFT, BACK]

    places: list[Place] = []
    if jump:
        places += [("jump", course.straight(turn, jump), 0) for turn in (turns[:1] if unit.move else turns)]
    if not unit.move:
        return places
    places += [("ground", course.straight(turn, unit.move), 0) for turn in turns]
    sprint = unit.allowance("sprint")
    if inches_to_go - goal.within > unit.move or unit.heat or course.is_a_detour:
        # A sprint aside is worth trying only where it must get somewhere, and the way ahead may be slow.
        for turn in turns[:3] if goal.prize else turns[:1]:
            places.append(("sprint", course.straight(turn, sprint), 0))
    if goal.prize and 1 <= inches_to_go <= sprint:
        places.append(("sprint", course.terrain.clamped(course.way[0]), 0))
    return places


def _places_at_the_goal(course: Course) -> list[Point]:
    """The nearest place that reaches the goal, and three more round it if there is a prize to be had."""
    goal = course.goal
    places = [toward(goal.place, course.start, max(0.0, goal.within - 0.3))]
    if goal.prize:
        places += [step(goal.place, heading, 0.8 * goal.within) for heading in (0, 120, 240)]
    return places


def _places_by_enemies(start: Point, enemies: list[EnemyView], farthest: float) -> list[Point]:
    """By each enemy that has moved: just inside short range, behind it, and within a physical attack."""
    places = []
    for enemy in enemies:
        if not enemy.back:
            continue
        at = enemy.at
        inches = dist(start, at)
        if inches >= farthest + BASE + SHORT:
            continue
        places.append(toward(at, start, BASE + SHORT - 0.2))
        if inches < farthest + 2:
            # A little to each side of straight behind it.
            places += [step(at, enemy.unit.facing + 180 + degrees, BASE + 0.8) for degrees in (-22, 22)]
            hits_harder = enemy.gain[PHYSICAL] > enemy.gain[AT_SHORT]
            if hits_harder or enemy.needed[PHYSICAL] < enemy.needed[AT_SHORT]:
                places.append(toward(at, start, BASE + 0.5))
        elif is_behind(at, enemy.unit.facing, start):
            places.append(toward(start, at, farthest))
    return places


def _places_in_cover(course: Course, threat: Point, farthest: float) -> list[Point]:
    """The places in the cover of the nearest pieces of terrain that are within reach."""
    start = course.start
    near = []
    for feature in course.terrain.features:
        inches = dist(start, feature.center) - feature.radius
        if inches < farthest and feature.kind in _SHELTERS and course.can_shelter_in(feature):
            near.append((inches, feature.number, feature))
    near.sort()
    places = []
    for _, _, feature in near[:MOST_SHELTERS]:
        places += places_sheltered_by(feature, start, threat)
    return places


def places_sheltered_by(feature: Feature, start: Point, threat: Point) -> list[Point]:
    """The places just inside woods or water, or behind a hill or a building. Other terrain has none."""
    center = feature.center
    nearest = feature.shape.nearest
    if feature.kind == "woods":
        edge_facing_threat = nearest(toward(center, threat, feature.radius))
        return [toward(edge_facing_threat, center, INSIDE), nearest(start)]
    if feature.kind == "water":
        return [toward(nearest(start), center, INSIDE)]
    if feature.solid or feature.kind == "tree":
        far_side = nearest(toward(center, threat, -feature.radius))
        return [toward(far_side, center, -RADIUS)]
    return []
