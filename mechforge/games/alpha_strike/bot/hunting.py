"""The goal of a unit that is free to fight: which enemy to go after, and the range at which to fight it."""

from math import dist

from mechforge.engine.dice import ODDS
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.bot.matchups import AT_SHORT, PHYSICAL, WEAPON_ATTACKS
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE
from mechforge.games.alpha_strike.rules.terrain import BASE
from mechforge.games.alpha_strike.rules.to_hit import LONG, MEDIUM, SHORT

HUNTING_PULL = 0.1
"""What an inch toward its best range is worth to a unit."""
MARCHING_PULL = 0.3
"""The same, for a unit at long range that wants to be nearer."""
KEEPING_OFF = 0.1
"""The cost of each inch inside its best range, to a unit that fights at medium or long range."""
WARINESS = 0.9
"""What the enemy's fire counts for against the unit's own, when it picks a range."""
FIGHTING_RANGES = (0.5, SHORT - 1, MEDIUM - 6, LONG - 10)
"""The inches to keep for each of the four attacks. They leave a margin for the enemy to back away."""


def enemy_to_hunt(appraisal: Appraisal) -> EnemyView | None:
    """The enemy that is best worth going after: one that is near, easy to hit and worth hitting."""
    unit = appraisal.unit
    speed = max(unit.move, unit.jump, MINIMUM_MOVE)

    def appeal(enemy: EnemyView) -> float:
        turns_away = max(0.0, dist(unit.spot.at, enemy.at) - SHORT) / speed
        attack_worth = max(enemy.gain) * ODDS[enemy.needed[AT_SHORT] + enemy.evasion + 1]
        # The 0.01 makes a unit that can hurt nobody go for the nearest enemy.
        return (attack_worth + 0.01) / (2 + turns_away)

    return max(appraisal.enemies, key=appeal, default=None)


def hunting_goal(appraisal: Appraisal, enemy: EnemyView, boldness: float) -> Goal:
    """The goal of fighting an enemy at the range at which the unit outguns it most."""
    unit = appraisal.unit
    _, evasion = appraisal.modifiers["ground"]
    # The enemy's usual attacks and movement count, whatever it is doing this turn.
    enemy_needs, loss = appraisal.matchups.of(enemy.unit, unit)

    def advantage(attack: int) -> float:
        dealt = ODDS[enemy.needed[attack] + enemy.unit.tmm + enemy.cover] * enemy.gain[attack]
        taken = ODDS[enemy_needs[attack] + evasion] * loss[attack]
        return dealt - taken * WARINESS / boldness

    attack = max([attack for attack in WEAPON_ATTACKS if enemy.gain[attack]], key=advantage, default=PHYSICAL)
    inches = FIGHTING_RANGES[attack]
    must_march = dist(unit.spot.at, enemy.at) > BASE + MEDIUM and inches < MEDIUM
    pull = MARCHING_PULL if must_march else HUNTING_PULL
    keep_off = KEEPING_OFF if attack > AT_SHORT and boldness < 2 else 0
    return Goal(enemy.at, within=BASE + inches / max(1, boldness - 1), pull=pull * boldness, push=keep_off)
