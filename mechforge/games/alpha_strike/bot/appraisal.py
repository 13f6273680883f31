"""What a place is worth to one unit: the damage it could deal there, less the damage it might take."""

from collections.abc import Sequence
from math import cos, dist, hypot, radians, sin
from typing import NamedTuple

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.worth import heat_cost, hit_worth, points_left, worth_per_point
from mechforge.games.alpha_strike.rules.attacks import physical_damage, physical_reach
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.heat import heat_after
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE
from mechforge.games.alpha_strike.rules.sight import OPEN, sight
from mechforge.games.alpha_strike.rules.terrain import BASE, TOUCH, Spot
from mechforge.games.alpha_strike.rules.to_hit import (
    ATTACKER_MOVEMENT,
    LONG,
    MEDIUM,
    REAR_ARC,
    SHORT,
    gunnery,
    target_movement,
    terrain_modifier,
)
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

MOST_ENEMIES = 6
"""A unit considers only this many of the nearest enemies."""
UNSEEN = 0.5
"""The chance that an enemy out of sight, with its move still to make, comes into sight."""
CLOSING = 0.4
"""The share of its Move by which an enemy that has yet to move is expected to close."""
SHARING = 0.7
"""Each enemy fires at only one of the force, so danger is divided by its size to this power."""
CLOSE_QUARTERS = 2
"""The inches within which a physical attack may be possible."""

# The four attacks that a unit may have, as indexes into the sequences of an `EnemyView`.
PHYSICAL = 0
AT_SHORT = 1
AT_MEDIUM = 2
AT_LONG = 3

_FIGHTING_RANGES = (0.5, SHORT - 1, MEDIUM - 6, LONG - 10)
"""The inches to keep for each of those attacks. They leave a margin for the enemy to back away."""
_MODES: tuple[Mode, ...] = ("standstill", "ground", "sprint", "jump")
_BEHIND = cos(radians(REAR_ARC / 2 - 2))
"""The cosine of the angle from straight behind a unit to just inside the edge of its rear arc."""


class EnemyView(NamedTuple):
    """An enemy as one unit sees it. Each sequence has a figure for each of the four attacks."""

    x: float
    y: float
    closing: float  # The inches by which it is expected to come nearer.
    back: Point | None  # The direction straight behind it, or None if it has yet to move.
    needed: Sequence[int]  # The unit's target numbers, before its own move and terrain.
    gain: Sequence[float]  # What the unit's hits are worth.
    enemy_needs: Sequence[int]  # The enemy's target numbers, before the unit's move and terrain.
    loss: Sequence[float]  # What the enemy's hits cost.
    worth_per_point: float
    cover: int  # The modifier for the terrain in which it stands.
    unit: Unit


Exchange = tuple[EnemyView, int, float, float, int, float]
"""What a unit and one enemy could do to each other. It is a plain tuple because very many are made.

It holds the enemy; the unit's target number, the worth of its hit and the cost of its heat; and the enemy's
target number and the cost of its hit.
"""


class Appraisal:
    """The worth of the places to which one unit might move.

    `caution` is what damage taken counts for against damage dealt.
    """

    def __init__(self, battle: Battle, unit: Unit, caution: float) -> None:
        self.terrain = battle.terrain
        self.unit = unit
        enemies = battle.sides[1 - unit.side].active
        if len(enemies) > MOST_ENEMIES:
            enemies = sorted(enemies, key=lambda enemy: dist(enemy.spot.at, unit.spot.at))[:MOST_ENEMIES]
        force_size = min(len(battle.sides[unit.side].active), MOST_ENEMIES)
        cost_per_point = caution * worth_per_point(battle, unit) / force_size**SHARING
        self.damage = _damage_by_attack(unit)
        self.enemies = [
            _view_of(enemy, unit, self.damage, worth_per_point(battle, enemy), cost_per_point)
            for enemy in enemies
        ]
        self.heat_cost = heat_cost(unit, heat_after(unit, fired=True))
        # For each mode, what it adds to the unit's own target numbers and to those of attacks on it.
        self.modifiers = {mode: (ATTACKER_MOVEMENT[mode], target_movement(unit, mode)) for mode in _MODES}
        # What `_exchanges` needs of each enemy, laid out once because it runs for every place.
        self._prepared = [
            (enemy.x, enemy.y, BASE + enemy.closing, enemy.back, self._plain_exchanges(enemy), enemy)
            for enemy in self.enemies
        ]

    def _plain_exchanges(self, enemy: EnemyView) -> list[Exchange]:
        """The exchange for each of the four attacks, when the enemy replies with the same one."""
        _, _, _, _, needed, gain, enemy_needs, loss, _, cover, _ = enemy
        return [
            (enemy, needed[attack] + cover, gain[attack], self.heat_cost, enemy_needs[attack], loss[attack])
            for attack in (PHYSICAL, AT_SHORT, AT_MEDIUM, AT_LONG)
        ]

    def estimate(self, at: Point, mode: Mode, cover: int = 0) -> float:
        """A quick worth for a place, from range and the `cover` expected, with every line of sight open."""
        own_modifier, evasion = self.modifiers[mode]
        evasion += cover
        best = danger = 0.0
        for _, needed, gain, heat, enemy_needs, loss in self._exchanges(at):
            danger += loss * ODDS[enemy_needs + evasion]
            attack_worth = ODDS[needed + own_modifier] * gain - heat
            if attack_worth > best:
                best = attack_worth
        return -danger if mode == "sprint" else best - danger

    def true_worth(self, spot: Spot, mode: Mode, to_beat: float) -> tuple[float, EnemyView | None]:
        """The worth of ending a move there, along true lines of sight, and the best target from there.

        Lines of sight are slow to check, so it stops once the worth has sunk to `to_beat`.
        """
        own_modifier, evasion = self.modifiers[mode]
        terrain = self.terrain
        exchanges = self._exchanges(spot.at)
        worth = 0.0
        target = None
        in_the_open = []
        if mode != "sprint":
            for enemy, needed, gain, heat, _, _ in exchanges:
                # Terrain on the way can only make an attack worse, so most lines need no check.
                attack_worth = ODDS[needed + own_modifier] * gain - heat
                if attack_worth <= worth or attack_worth <= to_beat:
                    continue
                view = sight(terrain, spot, enemy.unit.spot)
                if view is OPEN:
                    in_the_open.append(enemy.unit)
                else:
                    needed += terrain_modifier(view, enemy.unit.spot) - enemy.cover
                    attack_worth = ODDS[needed + own_modifier] * gain - heat
                    if view.blocked:
                        attack_worth *= 0 if enemy.back else UNSEEN
                if attack_worth > worth:
                    worth = attack_worth
                    target = enemy
        for enemy, _, _, _, enemy_needs, loss in exchanges:
            if worth <= to_beat:
                break
            if loss:
                view = OPEN if enemy.unit in in_the_open else sight(terrain, enemy.unit.spot, spot)
                if view.blocked:
                    loss *= 0 if enemy.back else UNSEEN
                worth -= loss * ODDS[enemy_needs + evasion + terrain_modifier(view, spot)]
        return worth, target

    def _exchanges(self, at: Point) -> list[Exchange]:
        """What the unit and each enemy in range could do to one another, if the unit were there."""
        x, y = at
        exchanges = []
        for enemy_x, enemy_y, nearer_by, back, plain_exchanges, enemy in self._prepared:
            east = x - enemy_x
            north = y - enemy_y
            between_centers = hypot(east, north)
            inches = between_centers - nearer_by
            if inches > LONG:
                continue
            if inches <= SHORT:
                attack = AT_SHORT
            elif inches <= MEDIUM:
                attack = AT_MEDIUM
            else:
                attack = AT_LONG
            if back:
                behind = east * back[0] + north * back[1] > _BEHIND * between_centers
                if behind or inches <= CLOSE_QUARTERS:
                    exchanges.append(self._close_or_behind(enemy, inches, attack, behind))
                    continue
            exchanges.append(plain_exchanges[attack])
        return exchanges

    def _close_or_behind(self, enemy: EnemyView, inches: float, attack: int, behind: bool) -> Exchange:
        """The exchange with an enemy that has moved, from behind it or near enough for physical attacks.

        An attack from behind does 1 more damage, and draws no reply.
        """
        gain = enemy.gain
        enemy_attack = attack
        if behind:
            left = points_left(enemy.unit)
            gain = [
                enemy.worth_per_point * hit_worth(points + 1, left) if points else 0 for points in self.damage
            ]
        if inches <= CLOSE_QUARTERS:
            attack = _closest_attack(inches, physical_reach(self.unit), enemy.needed, gain)
            enemy_attack = _closest_attack(inches, physical_reach(enemy.unit), enemy.enemy_needs, enemy.loss)
        heat = 0 if attack == PHYSICAL else self.heat_cost
        loss = 0 if behind else enemy.loss[enemy_attack]
        return (
            enemy,
            enemy.needed[attack] + enemy.cover,
            gain[attack],
            heat,
            enemy.enemy_needs[enemy_attack],
            loss,
        )

    def enemy_to_hunt(self) -> tuple[EnemyView, float] | None:
        """The enemy that is best worth going after, and the range in inches at which to fight it."""
        if not self.enemies:
            return None
        at = self.unit.spot.at
        speed = max(self.unit.move, self.unit.jump, MINIMUM_MOVE)

        def appeal(enemy: EnemyView) -> float:
            turns_away = max(0.0, dist(at, (enemy.x, enemy.y)) - SHORT) / speed
            attack_worth = max(enemy.gain) * ODDS[enemy.needed[AT_SHORT] + 1]
            # The 0.01 makes a unit that can hurt nobody go for the nearest enemy.
            return (attack_worth + 0.01) / (2 + turns_away)

        best = max(self.enemies, key=appeal)
        _, evasion = self.modifiers["ground"]

        def advantage(attack: int) -> float:
            dealt = ODDS[best.needed[attack]] * best.gain[attack]
            taken = ODDS[best.enemy_needs[attack] + evasion] * best.loss[attack]
            return dealt - taken

        weapon_attacks = [attack for attack in (AT_SHORT, AT_MEDIUM, AT_LONG) if best.gain[attack]]
        return best, _FIGHTING_RANGES[max(weapon_attacks, key=advantage, default=PHYSICAL)]


def _closest_attack(inches: float, reach: float, needed: Sequence[int], worths: Sequence[float]) -> int:
    """A physical attack if that is the only one or the better one at this distance, or else short range."""
    if inches <= TOUCH:
        return PHYSICAL
    if inches > reach:
        return AT_SHORT
    physical_worth = ODDS[needed[PHYSICAL]] * worths[PHYSICAL]
    weapon_worth = ODDS[needed[AT_SHORT]] * worths[AT_SHORT]
    return PHYSICAL if physical_worth > weapon_worth else AT_SHORT


def _damage_by_attack(unit: Unit) -> list[float]:
    """A unit's damage with each of the four attacks. Minimal damage (0*) counts as half a point."""
    damage: list[float] = [physical_damage(unit)]
    for points, minimal in unit.damage:
        damage.append(0.5 if minimal and not points else points)
    return damage


def _view_of(
    enemy: Unit, unit: Unit, damage: list[float], gain_per_point: float, cost_per_point: float
) -> EnemyView:
    """An enemy as it is seen by a unit whose four attacks do that `damage`."""
    has_moved = enemy.mode is not None
    if enemy.shutdown or enemy.mode == "sprint" or enemy.attacked:
        cost_per_point = 0  # It will not attack this turn.

    evasion = target_movement(enemy, enemy.mode)
    short, medium, long = gunnery(unit, enemy)
    needed = (unit.skill + evasion, short + evasion, medium + evasion, long + evasion)
    enemy_left = points_left(enemy)
    gain = [gain_per_point * hit_worth(points, enemy_left) for points in damage]

    movement = ATTACKER_MOVEMENT[enemy.mode]
    short, medium, long = gunnery(enemy, unit)
    enemy_needs = (enemy.skill + movement, short + movement, medium + movement, long + movement)
    own_left = points_left(unit)
    loss = [
        cost_per_point * (points if points < own_left else own_left) for points in _damage_by_attack(enemy)
    ]

    x, y = enemy.spot.at
    closing = 0 if has_moved else CLOSING * enemy.move
    facing = radians(enemy.facing)
    back = (-sin(facing), -cos(facing)) if has_moved or enemy.immobile else None
    cover = terrain_modifier(OPEN, enemy.spot)
    return EnemyView(x, y, closing, back, needed, gain, enemy_needs, loss, gain_per_point, cover, enemy)
