"""An enemy as it looks to a unit that is about to move."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, dist, radians, sin

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.matchups import AT_LONG, AT_MEDIUM, AT_SHORT, Figures, Matchups
from mechforge.games.alpha_strike.bot.worth import hit_worth
from mechforge.games.alpha_strike.rules.sight import OPEN
from mechforge.games.alpha_strike.rules.terrain import BASE
from mechforge.games.alpha_strike.rules.to_hit import (
    LONG,
    MEDIUM,
    SHORT,
    attacker_movement,
    target_movement,
    terrain_modifier,
)
from mechforge.games.alpha_strike.rules.unit import Unit

MOST_ENEMIES = 6
"""A unit considers only this many of the nearest enemies."""
FEWEST_ENEMIES = 2
"""Once it has considered this many, it leaves out those that it cannot bring within medium range."""
CLOSING = 0.5
"""The share of its Move by which a unit that has yet to move is expected to close."""
CHARGING = 0.8
"""The same, for an enemy that hits harder at short range than at medium."""
SHUFFLING = 2.5
"""The inches by which an enemy that is staying put may still come nearer."""
_HARMLESS = (0.0, 0.0, 0.0, 0.0)


@dataclass(slots=True)
class Decoy:
    """The friend that enemies would most like to hit."""

    at: Point
    closing: int  # The inches that it may yet move.
    defence: int  # The modifiers for its movement and its cover.
    figures: Figures


class EnemyView:
    """An enemy as one unit sees it. Each sequence has a figure for each of the four attacks."""

    __slots__ = (
        *("unit", "at", "nearer_by", "back", "restless", "cover", "evasion", "aim"),
        *("needed", "gain", "enemy_needs", "loss", "usual_loss", "other_shot"),
    )

    def __init__(self, enemy: Unit, unit: Unit, matchups: Matchups, decoy: Decoy | None) -> None:
        self.unit = enemy
        self.at = enemy.spot.at
        # The unit's target numbers before movement and terrain, and what its hits are worth.
        self.needed, self.gain = matchups.of(unit, enemy)
        # The enemy's target numbers, and what its hits cost.
        self.enemy_needs, self.loss = matchups.of(enemy, unit)

        # The modifiers for the enemy's terrain and its movement, and what that adds to its own attacks.
        self.cover = terrain_modifier(OPEN, enemy.spot, enemy.type.partial_cover)
        self.evasion = target_movement(enemy, enemy.mode)
        self.aim = attacker_movement(enemy, enemy.mode)

        # How much less the range will be than the distance between the two units' centers now.
        self.nearer_by = BASE
        # The direction straight behind it, or None if it has yet to move.
        self.back: Point | None = None
        # Whether it is likely to be somewhere else when the shooting starts.
        self.restless = False
        if enemy.mode is None and not enemy.immobile:
            self.restless = enemy not in matchups.settled
            if self.restless:
                is_a_brawler = self.loss[AT_SHORT] > self.loss[AT_MEDIUM]
                self.nearer_by += enemy.move * (CHARGING if is_a_brawler else CLOSING)
            else:
                self.nearer_by += SHUFFLING
        elif enemy.is_infantry:
            self.back = (0.0, 0.0)  # It has no rear.
        else:
            facing = radians(enemy.facing)
            self.back = (-sin(facing), -cos(facing))

        # The worth of the shot that it can expect at the decoy, and so gives up by attacking this unit.
        self.other_shot = self._shot_at(decoy, matchups.figures[enemy].damage) if decoy else 0.0
        self.usual_loss = self.loss
        if enemy.mode == "sprint" or enemy.attacked or enemy.shutdown:
            self.loss = _HARMLESS  # It will not attack this turn.

    def _shot_at(self, decoy: Decoy, damage: Sequence[float]) -> float:
        """The expected worth of the enemy's attack on a decoy, which keeps out of short range."""
        inches = dist(self.at, decoy.at) - self.nearer_by - decoy.closing
        attack = AT_MEDIUM if inches <= MEDIUM else AT_LONG
        _, left, per_point = decoy.figures
        chance = ODDS[self.enemy_needs[attack] + self.aim + decoy.defence]
        return chance * per_point * hit_worth(damage[attack], left)


def attack_at(inches: float) -> int | None:
    """The weapon attack for a range, or None beyond long range."""
    if inches <= SHORT:
        return AT_SHORT
    if inches <= MEDIUM:
        return AT_MEDIUM
    return AT_LONG if inches <= LONG else None


def views_of_enemies(unit: Unit, matchups: Matchups) -> list[EnemyView]:
    """How the nearest enemies look to a unit."""
    enemies = matchups.battle.sides[1 - unit.side].active
    at = unit.spot.at
    nearest_first = [(dist(enemy.spot.at, at), place, enemy) for place, enemy in enumerate(enemies)]
    nearest_first.sort()
    decoy = _decoy_for(unit, matchups)
    within_reach = BASE + MEDIUM + max(unit.move, unit.jump)
    views: list[EnemyView] = []
    for inches, _, enemy in nearest_first[:MOST_ENEMIES]:
        if inches > within_reach and len(views) >= FEWEST_ENEMIES:
            break
        views.append(EnemyView(enemy, unit, matchups, decoy))
    return views


def _decoy_for(unit: Unit, matchups: Matchups) -> Decoy | None:
    """The friend to which damage is worth most, if the unit has any left."""
    best = None
    best_worth = 0.0
    for friend in matchups.battle.sides[unit.side].active:
        worth = matchups.figures[friend].worth_per_point
        if worth > best_worth and friend is not unit:
            best = friend
            best_worth = worth
    if not best:
        return None
    cover = terrain_modifier(OPEN, best.spot, best.type.partial_cover)
    closing = 0 if best.mode else best.move
    return Decoy(best.spot.at, closing, target_movement(best, best.mode) + cover, matchups.figures[best])
