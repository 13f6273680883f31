"""The goal of a unit that is free to fight: which enemy to go after, and the range at which to fight it."""

from math import dist, inf

from mechforge.engine.dice import ODDS
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.bot.matchups import AT_SHORT, PHYSICAL, WEAPON_ATTACKS
from mechforge.games.alpha_strike.rules.battle import gap
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE
from mechforge.games.alpha_strike.rules.terrain import BASE
from mechforge.games.alpha_strike.rules.to_hit import LONG, MEDIUM, SHORT
from mechforge.games.alpha_strike.rules.unit import Unit

HUNTING_PULL = 0.1
"""What an inch toward its best range is worth to a unit."""
MARCHING_PULL = 0.22
"""The same, for a unit at long range that wants to be nearer, unless it is out in front."""
OUT_IN_FRONT = 2
"""A unit that would be this many inches ahead of its force's mean does not hurry."""
KEEPING_OFF = 0.04
"""The cost of each inch inside its best range, to a unit that fights at medium or long range."""
FIGHTING_RANGES = (0.5, SHORT - 1, MEDIUM - 6, LONG - 10)
"""The inches to keep for each of the four attacks. They leave a margin for the enemy to back away."""
RANGE_APPEAL = (1, 0.8, 1, 0.85)
"""What its own fire counts for in each. Short range costs it its cover, and long range decides little."""


def enemy_to_hunt(appraisal: Appraisal) -> EnemyView | None:
    """The enemy that is best worth going after: one that is near, easy to hit and worth hitting."""
    unit = appraisal.unit
    speed = max(unit.move, unit.jump, MINIMUM_MOVE)
    hunted = None
    most_appeal = 0.0
    for enemy in appraisal.enemies:
        inches_to_go = dist(unit.spot.at, enemy.at) - SHORT
        turns_away = inches_to_go / speed if inches_to_go > 0 else 0
        attack_worth = max(enemy.gain) * ODDS[enemy.needed[AT_SHORT] + enemy.evasion + 1]
        # The 0.01 makes a unit that can hurt nobody go for the nearest enemy.
        appeal = (attack_worth + 0.01) / (2 + turns_away)
        if appeal > most_appeal:
            hunted = enemy
            most_appeal = appeal
    return hunted


def hunting_goal(appraisal: Appraisal, enemy: EnemyView, boldness: float, stalled_turns: int) -> Goal:
    """The goal of fighting an enemy at the range at which the unit outguns it most.

    After a turn without a shot it no longer keeps its distance, and after more it comes ever nearer.
    """
    unit = appraisal.unit
    attack = _best_attack_to_seek(appraisal, enemy, boldness)
    inches = FIGHTING_RANGES[attack]
    is_too_far = inches < MEDIUM < gap(unit.spot.at, enemy.at)
    is_a_march = is_too_far and not _is_out_in_front(appraisal, enemy)
    return Goal(
        enemy.at,
        within=BASE + inches / max(1, stalled_turns),
        pull=boldness * (MARCHING_PULL if is_a_march else HUNTING_PULL),
        push=KEEPING_OFF if attack > AT_SHORT and not stalled_turns else 0,
        is_a_march=is_a_march,
    )


def _best_attack_to_seek(appraisal: Appraisal, enemy: EnemyView, boldness: float) -> int:
    """The weapon attack at whose range a unit has most advantage, or a physical one if it has no weapon.

    It counts the enemy's usual attacks and movement, whatever that is doing this turn.
    """
    _, evasion = appraisal.modifiers["ground"]
    best = PHYSICAL
    most_advantage = -inf
    for attack in WEAPON_ATTACKS:
        if not enemy.gain[attack]:
            continue
        dealt = ODDS[enemy.needed[attack] + enemy.unit.tmm + enemy.cover] * enemy.gain[attack]
        taken = ODDS[enemy.enemy_needs[attack] + evasion] * enemy.usual_loss[attack]
        advantage = dealt * RANGE_APPEAL[attack] - taken / boldness
        if advantage > most_advantage:
            best = attack
            most_advantage = advantage
    return best


def _is_out_in_front(appraisal: Appraisal, enemy: EnemyView) -> bool:
    """Whether a unit's Move would take it well ahead of its force, to meet the enemy alone."""
    force = appraisal.matchups.battle.sides[appraisal.unit.side].active

    def inches_after_moving(unit: Unit) -> float:
        return dist(unit.spot.at, enemy.at) - (0 if unit.mode else unit.move)

    mean = sum(map(inches_after_moving, force)) / len(force)
    return inches_after_moving(appraisal.unit) < mean - OUT_IN_FRONT
