"""What damage and heat are worth, in Point Value."""

from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.unit import Unit

KILL = 2.0
"""A kill is worth this many more points of damage than the blow that makes it."""
_HEAT = (0.0, 0.5, 1.0, 1.3, 3.0)
"""What each heat level costs, in turns of fire: worse aim and speed, until a turn is given up to cool."""
_TURN_OF_FIRE = 1.3
"""About what a turn's fire earns for each point of a damage value."""


def life(unit: Unit) -> int:
    return unit.armor + unit.structure


def per_point(battle: Battle, unit: Unit) -> float:
    """A point of damage on a unit. It rises as the unit weakens, and so fire concentrates."""
    if unit.fate:
        return 0.0
    hitting_power = (unit.damage[0].halves + unit.damage[1].halves) / 4
    worth = (12 + 7 * hitting_power) / (life(unit) + 2)
    if unit.crippled and (
        battle.options.forced_withdrawal
        or battle.sides[1 - unit.side].objective in ("cripple", "destroy the enemy")
    ):
        worth /= 4
    for token in battle.sides[unit.side].tokens:
        if token.carrier is unit:
            worth *= 1.5
    return worth


def blow_worth(points: float, life_left: int) -> float:
    """Damage in points, without overkill and with a prize for the kill."""
    return points if points < life_left else life_left + KILL


def heat_cost(unit: Unit, heat: int) -> float:
    """A 'Mech that is lost, or nearly, has little future to spoil."""
    if unit.fate or not heat:
        return 0.0
    firepower = max(unit.damage[0].points, unit.damage[1].points, 1)
    return _HEAT[heat] * _TURN_OF_FIRE * firepower * min(1.0, life(unit) / 4)
