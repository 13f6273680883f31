"""Two bots with one idea each, against which to measure the tactical bot.

They fire as it does, and pay no heed to a scenario's objectives.
"""

from math import dist
from random import Random

from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.course import Course, Place
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.goals import Goal, way_home
from mechforge.games.alpha_strike.bot.hunting import FIGHTING_RANGES
from mechforge.games.alpha_strike.bot.matchups import AT_SHORT, PHYSICAL
from mechforge.games.alpha_strike.bot.places import SHORT_STEP, places_sheltered_by
from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.movement import STANDSTILL
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.terrain import BASE, Spot
from mechforge.games.alpha_strike.rules.to_hit import MEDIUM, terrain_modifier
from mechforge.games.alpha_strike.rules.unit import Unit

RUSHING_PULL = 0.6
"""What an inch is worth to a rusher: enough to sprint past a long shot, but not past a good one."""
CAMPING_PULL = 2.0
"""What an inch toward its post is worth to a camper."""
TURNS_TO_COVER = 2
"""Cover is within a camper's reach if it can sprint there in this many turns."""
POST = SHORT_STEP + 0.4
"""A camper stays within this many inches of its post, which leaves room to earn its TMM."""


class Rusher(TacticalBot):
    """A player that closes as fast as it sensibly can, and fights at the shortest range."""

    caution = 1.0

    def goal(self, appraisal: Appraisal, hunted: EnemyView | None) -> Goal:
        unit = appraisal.unit
        battle = appraisal.matchups.battle
        if battle.withdrawing(unit) or not hunted:
            return way_home(battle, unit)
        attack = AT_SHORT if hunted.gain[AT_SHORT] else PHYSICAL
        return Goal(hunted.at, within=BASE + FIGHTING_RANGES[attack], pull=RUSHING_PULL)


class Camper(TacticalBot):
    """A player whose units take the best cover within reach, and stay there."""

    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self._posts: dict[Unit, Point] = {}

    def goal(self, appraisal: Appraisal, hunted: EnemyView | None) -> Goal:
        unit = appraisal.unit
        battle = appraisal.matchups.battle
        if battle.withdrawing(unit):
            return way_home(battle, unit)
        if unit not in self._posts:
            self._posts[unit] = self._best_post(battle, unit, hunted.at if hunted else unit.spot.at)
        return Goal(self._posts[unit], within=POST, pull=CAMPING_PULL, prize=1)

    def places(self, appraisal: Appraisal, course: Course, hunted: EnemyView | None) -> list[Place]:
        """The usual places, but only those at its post once it is there."""
        places = super().places(appraisal, course, hunted)
        post = course.goal.place
        if course.unit.entered and not course.goal.is_edge and dist(course.start, post) <= POST:
            places = [(mode, at, cover) for mode, at, cover in places if dist(at, post) <= POST]
        if not course.goal.is_edge and STANDSTILL < dist(course.start, post) <= course.unit.move:
            places.append(("ground", post, 1))
        return places

    def _best_post(self, battle: Battle, unit: Unit, threat: Point) -> Point:
        """The free place within reach that has most cover and a field of fire, or else where it stands."""
        terrain = battle.terrain
        start = terrain.clamped(unit.spot.at)
        farthest = TURNS_TO_COVER * max(unit.allowance("sprint"), unit.jump)
        spots = [on_the_ground(terrain, unit.mobility, start)]
        for feature in terrain.features:
            for at in map(terrain.clamped, places_sheltered_by(feature, start, threat)):
                if dist(start, at) <= farthest:
                    spots.append(on_the_ground(terrain, unit.mobility, at))

        def merit(spot: Spot) -> float:
            # A point of cover outweighs the longest walk, and each friend within 12 inches a part of it.
            friends_near = sum(dist(spot.at, post) < MEDIUM / 2 for post in self._posts.values())
            walk = dist(start, spot.at) / (farthest + 1)
            return _cover_from(battle, spot, threat) + 0.2 * min(friends_near, 2) - 0.5 * walk

        free = [spot for spot in spots if self._is_free(battle, unit, spot)]
        return max(free, key=merit).at if free else start

    def _is_free(self, battle: Battle, unit: Unit, spot: Spot) -> bool:
        """Whether a unit may stand there, clear of its friends' posts."""
        if spot.fault or (spot.roof is not None and battle.overloads(unit, spot.roof)):
            return False
        return all(dist(spot.at, post) > BASE + 0.5 for post in self._posts.values())


def _cover_from(battle: Battle, spot: Spot, threat: Point) -> float:
    """How much harder a unit there is to hit than an enemy that comes from `threat`, as it nears."""
    terrain = battle.terrain
    cover = 0.0
    for inches in (MEDIUM / 3, 2 * MEDIUM / 3):
        enemy = Spot(terrain.clamped(toward(spot.at, threat, inches)))
        outward = sight(terrain, spot, enemy)
        if not outward.blocked:
            cover += (
                terrain_modifier(sight(terrain, enemy, spot), spot) - terrain_modifier(outward, enemy) / 2
            )
    return cover / 2
