"""What damage and heat are worth, in Point Value."""

from functools import lru_cache

from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

KILL = 2.5
"""A kill is worth this many more points of damage than the hit that makes it."""
CRITICAL_HIT = 1.5
"""A roll for a critical hit is worth about this many points of damage."""
_HEAT = (0.0, 0.5, 1.0, 1.3, 3.0)
"""What each heat level costs, in turns of fire: worse aim and speed, until a turn is given up to cool."""
_TURN_OF_FIRE = 1.6
"""About what a turn's fire earns for each point of a damage value."""


def points_left(unit: Unit) -> int:
    """The armor and structure that a unit has left."""
    return unit.armor + unit.structure


def worth_per_point(battle: Battle, unit: Unit) -> float:
    """What a point of damage to a unit is worth. It rises as the unit weakens, and so fire concentrates."""
    if unit.fate:
        return 0.0
    value = _rough_value(unit.damage)
    if unit.passengers:
        value += sum(each.card.pv for each in unit.passengers if each is not unit.rider)
    worth = value / (unit.armor + unit.structure + 2)
    if unit.crippled:
        already_scored = battle.sides[1 - unit.side].objective in ("cripple", "destroy the enemy")
        if already_scored or battle.options.forced_withdrawal:
            worth /= 4
    for token in battle.sides[unit.side].tokens:
        if token.carrier is unit:
            worth *= 1.5
    return worth


@lru_cache(maxsize=256)
def _rough_value(damage: tuple[Damage, ...]) -> float:
    """A rough Point Value for a unit with these damage values, from the mean of the short and the medium."""
    short, medium, _ = damage
    return 12 + 7 * (average_points(short) + average_points(medium)) / 2


def critical_worth(target: Unit) -> float:
    """The points of damage that a critical hit on a unit counts as. Infantry take none."""
    return CRITICAL_HIT * target.type.critical_rolls


def average_points(damage: Damage) -> float:
    """The points that a damage value deals on average: a half for minimal damage."""
    return damage.halves / 2


def hit_worth(points: float, target_points_left: int) -> float:
    """The points of damage that a hit counts as: none beyond what kills, but with a bonus for the kill."""
    return points if points < target_points_left else target_points_left + KILL


def heat_cost(unit: Unit, heat: int) -> float:
    """The cost of ending the turn at that heat. It is less for a unit with under 4 points left to live."""
    if unit.fate or not heat:
        return 0.0
    short, medium, _ = unit.damage
    firepower = (short.points if short.points > medium.points else medium.points) or 1
    cost = _HEAT[heat] * _TURN_OF_FIRE * firepower
    left = unit.armor + unit.structure
    return cost if left >= 4 else cost * left / 4
