"""Choosing a move: estimate the worth of some likely places, and then look closely at the best few."""

from dataclasses import dataclass
from itertools import repeat
from math import dist, inf

from mechforge.engine.tabletop import Point, bearing, turn_between
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.course import Course, Place
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.matchups import AT_SHORT
from mechforge.games.alpha_strike.bot.ramming import best_ram
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

HOPE = 3.0
"""Against a force that is dug in, a close look may find a place this much better than its estimate."""
COST_OF_A_LOOK = 0.55
"""Close looks are slow, so each must promise this much more than the one before it."""
COOLING_IN_WATER = 0.5
"""What standing in water is worth for each level of heat."""
MOST_COMPARED = 12
"""In a large force, only this many units and enemies are compared to pick who moves next."""
_TIE = 1e-9

Estimate = tuple[float, Mode, Point]
"""The estimated worth of a place, the mode of getting there, and the place."""


@dataclass(slots=True)
class Look:
    """What a close look at a place found: its true worth, the path there, and the best target from there."""

    worth: float
    estimate: Estimate
    path: tuple[Point, ...]
    target: EnemyView | None


def next_to_move(decision: ChooseMove) -> Unit:
    """The unit that gains least by waiting to see the enemy's moves: a slow or a distant one."""
    if len(decision.units) == 1:
        return decision.units[0]
    enemies = decision.battle.sides[1 - decision.side].active[:MOST_COMPARED]
    enemy_places = [enemy.spot.at for enemy in enemies]
    first = decision.units[0]
    least_gain = inf
    for unit in decision.units[:MOST_COMPARED]:
        if unit.immobile:
            return unit
        nearest = min(map(dist, repeat(unit.spot.at), enemy_places)) if enemy_places else 0
        gain_from_waiting = unit.move + 2 * unit.damage[0].points - nearest / 2
        if gain_from_waiting < least_gain:
            first = unit
            least_gain = gain_from_waiting
    return first


class MovePlanner:
    """The choice of one unit's move, by what a place is worth in the fight and on the way to its goal."""

    def __init__(
        self, decision: ChooseMove, appraisal: Appraisal, course: Course, against_dug_in: bool
    ) -> None:
        self.decision = decision
        self.battle = decision.battle
        self.unit = course.unit
        self.appraisal = appraisal
        self.course = course
        self.hope = HOPE if against_dug_in else 0

    def choose(self, places: list[Place]) -> Move:
        """The best legal move to one of the places, or a Charge or Death from Above that is better.

        Failing those, it is the legal move that best serves the unit's goal.
        """
        estimate = self.appraisal.estimate
        progress = self.course.progress
        is_a_detour = self.course.is_a_detour
        estimates = []
        for mode, at, cover in places:
            end = self.course.likely_end(mode, at) if is_a_detour else at
            estimates.append((estimate(end, mode, cover) + progress(end, mode), mode, at))
        estimates.sort(reverse=True)
        ram, ram_worth = best_ram(self.decision, self.appraisal, self.course)
        while look := self._best_look(estimates, ram_worth):
            _, mode, _ = look.estimate
            move = self.course.move(mode, look.path, self._facing(look.path[-1], look.target))
            if not self.decision.refusal(move):
                return move
            estimates.remove(look.estimate)
        return ram or max(
            self.decision.moves_of(self.unit), key=lambda move: progress(move.path[-1], move.mode)
        )

    def _best_look(self, estimates: list[Estimate], best_worth: float) -> Look | None:
        """The best of the first few places, looked at closely, if any is worth more than `best_worth`."""
        best = None
        for looks, estimate in enumerate(estimates):
            estimated_worth, _, _ = estimate
            if estimated_worth + self.hope - looks * COST_OF_A_LOOK < best_worth:
                break
            if look := self._look_at(estimate, best_worth):
                best = look
                best_worth = look.worth
        return best

    def _look_at(self, estimate: Estimate, to_beat: float) -> Look | None:
        """A close look at one place, or None if the unit cannot stop there or it is not worth `to_beat`."""
        unit = self.unit
        _, mode, at = estimate
        path = self.course.path(mode, at)
        spot = self.course.arrival(mode, path)
        if spot.fault or (spot.roof is not None and self.battle.overloads(unit, spot.roof)):
            return None
        worth = self.course.progress(spot.at, mode)
        if spot.water:
            worth += COOLING_IN_WATER * unit.heat
        combat_worth, target = self.appraisal.true_worth(spot, mode, to_beat - worth)
        worth += combat_worth
        return Look(worth, estimate, path, target) if worth > to_beat + _TIE else None

    def _facing(self, at: Point, target: EnemyView | None) -> float:
        """The facing toward the most danger, unless that would turn the unit away from its target."""
        x, y = at
        east = north = 0.0
        for enemy in self.appraisal.enemies:
            enemy_x, enemy_y = enemy.at
            danger = (1 + enemy.loss[AT_SHORT]) / (dist(at, enemy.at) + 1) ** 2
            east += danger * (enemy_x - x)
            north += danger * (enemy_y - y)
        facing = bearing((0, 0), (east, north))
        must_face = None
        if self.course.goal.is_a_target:
            must_face = self.course.goal.place
        elif target:
            must_face = target.at
        if must_face and turn_between(facing, bearing(at, must_face)) > 100:
            facing = bearing(at, must_face)
        return float(round(facing))
