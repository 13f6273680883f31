"""Choosing a Charge or Death from Above."""

from math import dist

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import bearing, rounded, toward
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.course import Course
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.matchups import AT_SHORT, PHYSICAL
from mechforge.games.alpha_strike.bot.worth import hit_worth
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.physical_attacks import ram_damage
from mechforge.games.alpha_strike.rules.terrain import BASE
from mechforge.games.alpha_strike.rules.to_hit import ATTACKER_MOVEMENT
from mechforge.games.alpha_strike.rules.unit import Mode


def best_ram(decision: ChooseMove, appraisal: Appraisal, course: Course) -> tuple[Move | None, float]:
    """The best Charge or Death from Above and its worth, if any beats a plain attack from there."""
    unit = course.unit
    start = course.start
    best = None
    best_worth = float("-inf")
    if "charge" not in unit.type.physical_attacks:
        return best, best_worth
    farthest = BASE + max(unit.move, unit.jump)
    modes: tuple[Mode, ...] = ("ground", "jump") if unit.jump else ("ground",)
    for enemy in appraisal.enemies:
        if not enemy.unit.mode or dist(start, enemy.at) > farthest or not enemy.unit.entered:
            continue
        plain_attack = max(
            ODDS[enemy.needed[attack] + enemy.evasion] * enemy.gain[attack] for attack in (PHYSICAL, AT_SHORT)
        )
        for mode in modes:
            gain = _ram_gain(appraisal, enemy, mode)
            if gain <= plain_attack:
                continue
            end = rounded(toward(enemy.at, start, BASE))
            # A sprinting unit cannot attack, so the estimate for a sprint is the danger alone.
            worth = gain + appraisal.estimate(end, "sprint") + course.progress(end, mode)
            facing = float(round(bearing(start, enemy.at)))
            move = Move(unit.number, mode, (start, end), facing, ram=enemy.unit.number)
            if worth > best_worth and not decision.refusal(move):
                best = move
                best_worth = worth
    return best, best_worth


def _ram_gain(appraisal: Appraisal, enemy: EnemyView, mode: Mode) -> float:
    """The expected worth of a Charge or Death from Above, less that of the attacker's own damage."""
    unit = appraisal.unit
    own = appraisal.matchups.figures[unit]
    target = appraisal.matchups.figures[enemy.unit]
    points, (taken_on_a_miss, taken_on_a_hit) = ram_damage(unit, enemy.unit, jumping=mode == "jump")
    # Both attacks are +1 to hit.
    chance = ODDS[enemy.needed[PHYSICAL] + enemy.evasion + ATTACKER_MOVEMENT[mode] + 1]
    dealt = chance * hit_worth(points, target.points_left)
    taken = chance * hit_worth(taken_on_a_hit, own.points_left)
    taken += (1 - chance) * hit_worth(taken_on_a_miss, own.points_left)
    return dealt * target.worth_per_point - taken * own.worth_per_point
