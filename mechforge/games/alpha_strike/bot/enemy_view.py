"""An enemy as it looks to a unit that is about to move."""

from math import cos, dist, radians, sin

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.matchups import AT_LONG, AT_MEDIUM, AT_SHORT, Matchups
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
MOST_FRIENDS = 3
"""It counts on only this many of the nearest friends to draw their fire."""
CLOSING = 0.4
"""The share of its Move by which a unit that has yet to move is expected to close."""
CHARGING = 0.9
"""The same, for an enemy that hits harder at short range than at medium."""
_HARMLESS = (0.0, 0.0, 0.0, 0.0)

Decoy = tuple[Unit, int, int]
"""A friend that an enemy might attack instead, the inches that it will close, and its movement and cover."""


class EnemyView:
    """An enemy as one unit sees it. Each sequence has a figure for each of the four attacks."""

    __slots__ = (
        *("unit", "at", "nearer_by", "back", "cover", "evasion", "aim"),
        *("needed", "gain", "enemy_needs", "loss", "other_shot"),
    )

    def __init__(self, enemy: Unit, unit: Unit, matchups: Matchups, decoys: list[Decoy]) -> None:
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
        if enemy.mode is None and not enemy.immobile:
            is_a_brawler = self.loss[AT_SHORT] > self.loss[AT_MEDIUM]
            self.nearer_by += enemy.move * (CHARGING if is_a_brawler else CLOSING)
        elif enemy.type.is_infantry:
            self.back = (0.0, 0.0)  # It has no rear.
        else:
            facing = radians(enemy.facing)
            self.back = (-sin(facing), -cos(facing))

        # The worth of the best attack that it has on any other unit.
        self.other_shot = 0.0
        if enemy.mode == "sprint" or enemy.attacked or enemy.shutdown:
            self.loss = _HARMLESS  # It will not attack this turn.
        else:
            self._find_other_shot(matchups, decoys)

    def _find_other_shot(self, matchups: Matchups, decoys: list[Decoy]) -> None:
        for friend, closing, modifier in decoys:
            attack = attack_at(dist(friend.spot.at, self.at) - self.nearer_by - closing)
            if attack:
                needed, worth = matchups.of(self.unit, friend)
                shot = ODDS[needed[attack] + self.aim + modifier] * worth[attack]
                if shot > self.other_shot:
                    self.other_shot = shot


def attack_at(inches: float) -> int | None:
    """The weapon attack for a range, or None beyond long range."""
    if inches <= SHORT:
        return AT_SHORT
    if inches <= MEDIUM:
        return AT_MEDIUM
    return AT_LONG if inches <= LONG else None


def views_of_enemies(unit: Unit, matchups: Matchups) -> list[EnemyView]:
    """How the nearest enemies look to a unit."""
    sides = matchups.battle.sides
    friends = [friend for friend in sides[unit.side].active if friend is not unit]
    decoys = []
    for friend in _nearest(friends, unit, MOST_FRIENDS):
        closing = 0 if friend.mode else friend.move
        modifier = target_movement(friend, friend.mode) + terrain_modifier(OPEN, friend.spot)
        decoys.append((friend, closing, modifier))
    enemies = _nearest(sides[1 - unit.side].active, unit, MOST_ENEMIES)
    return [EnemyView(enemy, unit, matchups, decoys) for enemy in enemies]


def _nearest(others: list[Unit], unit: Unit, count: int) -> list[Unit]:
    """Up to `count` of the others, leaving out those that are farthest from the unit."""
    if len(others) <= count:
        return others
    return sorted(others, key=lambda other: dist(other.spot.at, unit.spot.at))[:count]
