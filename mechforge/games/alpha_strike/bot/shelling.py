"""Aiming artillery and Narc beacons, and what a blast is worth."""

from collections.abc import Iterator
from itertools import combinations, product
from math import dist

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point, rounded, toward
from mechforge.games.alpha_strike.bot.worth import heat_cost, hit_worth, points_left, worth_per_point
from mechforge.games.alpha_strike.rules.artillery import FireArtillery, Shell
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.heat import heat_after
from mechforge.games.alpha_strike.rules.narc import FireNarc
from mechforge.games.alpha_strike.rules.protection import AREA_BLOW, Blow, damage_through
from mechforge.games.alpha_strike.rules.support import scattered
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

FRIENDLY_FIRE = -1.5
"""What damage to a friend counts for, against the same damage to an enemy."""
CLOSE_LOOKS = 3
"""For how many of the best points the bot also works out where a miss could land."""
_SCATTER_ROLLS = list(product(range(1, 7), repeat=2))


def blast_worth(battle: Battle, side: int, struck: list[tuple[Unit, Damage]], blow: Blow) -> float:
    """What it is worth to a side that these units take that damage. Its own count against it."""
    total = 0.0
    for unit, damage in struck:
        points = damage_through(unit, 1 if damage.minimal else damage.points, blow)
        worth = worth_per_point(battle, unit) * hit_worth(points, points_left(unit))
        if damage.minimal:
            worth /= 2
        total += worth * FRIENDLY_FIRE if unit.side == side else worth
    return total


def points_between_enemies(battle: Battle, side: int, radius: float) -> Iterator[Point]:
    """The point midway between each pair of enemies that one blast of that radius could catch."""
    places = [enemy.spot.at for enemy in battle.on_table(1 - side) if not enemy.fate]
    for first, second in combinations(places, 2):
        inches = dist(first, second)
        if inches < 2 * radius + 1:
            yield rounded(toward(first, second, inches / 2))


def aim_artillery(decision: FireArtillery) -> Shell | None:
    """The shell that is worth most, hit or miss, or None if each would do more harm than good."""
    battle = decision.battle

    def landing_worth(at: Point) -> float:
        return blast_worth(battle, decision.side, decision.struck(at), AREA_BLOW)

    best = None
    best_worth = _cost_of_firing(decision.unit)
    looks = 0
    for at in sorted(_aiming_points(decision), key=landing_worth, reverse=True):
        shell = Shell(at)
        if decision.refusal(shell):
            continue
        chance = ODDS[sum(decision.modifiers(shell).values())]
        misses = [landing_worth(scattered(at, *rolls)) for rolls in _SCATTER_ROLLS]
        worth = chance * landing_worth(at) + (1 - chance) * sum(misses) / len(misses)
        if worth > best_worth:
            best = shell
            best_worth = worth
        looks += 1
        if looks == CLOSE_LOOKS:
            break
    return best


def _aiming_points(decision: FireArtillery) -> list[Point]:
    """On each enemy, between close pairs of them, and beyond each that has a friend in the blast."""
    battle = decision.battle
    piece = decision.piece
    friends = [friend.spot.at for friend in battle.on_table(decision.side)]
    points = list(points_between_enemies(battle, decision.side, piece.inches))
    for enemy in battle.on_table(1 - decision.side):
        if enemy.fate:
            continue
        at = enemy.spot.at
        points.append(at)
        nearest_friend = min(friends, key=lambda friend: dist(friend, at))
        if dist(nearest_friend, at) < max(piece.inches, piece.outer_inches) + 1:
            points.append(rounded(toward(at, nearest_friend, -piece.inches)))
    return points


def _cost_of_firing(unit: Unit) -> float:
    """What one more shot costs a unit. It is nothing, unless the unit was holding its fire to cool."""
    if unit.fired:
        return 0.0
    return heat_cost(unit, heat_after(unit, fired=True)) - heat_cost(unit, heat_after(unit, fired=False))


def aim_beacon(decision: FireNarc) -> int | None:
    """The enemy that is easiest to tag and will last longest, if the side has missiles to guide."""
    battle = decision.battle
    has_missiles = any(friend.specials.weapons.missiles for friend in battle.sides[decision.side].active)
    standing = [number for number in decision.needed if not battle.units[number].fate]
    if not has_missiles or not standing or _cost_of_firing(decision.unit) > 0:
        return None
    return max(standing, key=lambda number: ODDS[decision.needed[number]] * points_left(battle.units[number]))
