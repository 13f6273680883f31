"""What a place is worth to one unit: the damage it could deal there, less the damage it might take."""

from collections.abc import Sequence
from math import cos, dist, radians
from operator import itemgetter

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.enemy_view import MOST_ENEMIES, EnemyView, views_of_enemies
from mechforge.games.alpha_strike.bot.matchups import AT_LONG, AT_MEDIUM, AT_SHORT, PHYSICAL, Matchups
from mechforge.games.alpha_strike.bot.worth import heat_cost
from mechforge.games.alpha_strike.rules.heat import heat_after
from mechforge.games.alpha_strike.rules.physical_attacks import physical_reach
from mechforge.games.alpha_strike.rules.sight import OPEN, sight
from mechforge.games.alpha_strike.rules.terrain import BASE, TOUCH, Spot
from mechforge.games.alpha_strike.rules.to_hit import (
    LONG,
    MEDIUM,
    REAR_ARC,
    SHORT,
    attacker_movement,
    mimetic_modifier,
    target_movement,
    terrain_modifier,
)
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

UNSEEN = 0.5
"""The chance that an enemy out of sight comes into sight, if it is expected to move."""
STRAY_FIRE = 0.4
"""The share of an enemy's fire that may fall on any unit of the force, rather than on its best target."""
SLIGHT_DANGER = 0.9
"""A danger under this is not worth checking a line of sight for."""
CLOSE_QUARTERS = 2
"""The inches within which a physical attack may be possible."""

_BY_WORTH = itemgetter(0)
_BEHIND = cos(radians(REAR_ARC / 2 - 2))
"""The cosine of the angle from straight behind a unit to just inside the edge of its rear arc."""

Exchange = tuple[EnemyView, int, float, float, int, float]
"""What a unit and one enemy could do to each other. It is a plain tuple because very many are made.

It holds the enemy; the unit's target number, the worth of its hit and the cost of its heat; and the enemy's
target number and the cost of its hit. The target numbers leave out the unit's own move and cover.
"""

Prepared = tuple[Point, float, EnemyView | None, Exchange, Exchange, Exchange]
"""An enemy's place and its `nearer_by`; the enemy itself, if the unit may get behind it or close to it; and
the exchanges at short, medium and long range."""


class Appraisal:
    """The worth of the places to which one unit might move.

    `caution` is what damage taken counts for against damage dealt. An enemy makes only one attack, so the
    unit counts its share of that, and whatever it adds by being a better target than its friends.
    """

    def __init__(self, unit: Unit, matchups: Matchups, caution: float) -> None:
        self.terrain = matchups.battle.terrain
        self.unit = unit
        self.matchups = matchups
        self.enemies = self._view_enemies()
        force_size = len(matchups.battle.sides[unit.side].active)
        self.share_of_fire = caution * STRAY_FIRE / min(force_size, MOST_ENEMIES)
        self.cost_of_drawing_fire = caution * (1 - STRAY_FIRE)
        self.heat_cost = heat_cost(unit, heat_after(unit, fired=True))
        # For each mode, what it adds to the unit's own target numbers and to those of attacks on it.
        on_the_ground = (attacker_movement(unit, "ground"), target_movement(unit, "ground"))
        self.modifiers: dict[Mode, tuple[int, int]] = {
            "standstill": (attacker_movement(unit, "standstill"), target_movement(unit, "standstill")),
            "ground": on_the_ground,
            "sprint": on_the_ground,
            "jump": (attacker_movement(unit, "jump"), target_movement(unit, "jump")),
        }
        if unit.specials.mimetic:
            own_modifier, evasion = self.modifiers["standstill"]
            self.modifiers["standstill"] = (own_modifier, evasion + mimetic_modifier(unit, "standstill"))
        # What `_exchanges` needs of each enemy, laid out once because it runs for every place.
        self._prepared = [self._prepare(enemy) for enemy in self.enemies]

    def _view_enemies(self) -> list[EnemyView]:
        return views_of_enemies(self.unit, self.matchups)

    def _attack_without_sight(self, spot: Spot, mode: Mode) -> tuple[float, EnemyView | None]:
        """The worth of the best attack on an enemy that is hidden from a place. Most units have none."""
        return 0.0, None

    def _prepare(self, enemy: EnemyView) -> Prepared:
        """An enemy's place, and the exchanges of weapon fire with it at each range, face to face."""
        _, short, medium, long = enemy.needed
        _, enemy_short, enemy_medium, enemy_long = enemy.enemy_needs
        gain = enemy.gain
        loss = enemy.loss
        defence = enemy.evasion + enemy.cover
        aim = enemy.aim
        heat = self.heat_cost
        return (
            enemy.at,
            enemy.nearer_by,
            enemy if self._may_get_behind_or_close(enemy) else None,
            (enemy, short + defence, gain[AT_SHORT], heat, enemy_short + aim, loss[AT_SHORT]),
            (enemy, medium + defence, gain[AT_MEDIUM], heat, enemy_medium + aim, loss[AT_MEDIUM]),
            (enemy, long + defence, gain[AT_LONG], heat, enemy_long + aim, loss[AT_LONG]),
        )

    def _may_get_behind_or_close(self, enemy: EnemyView) -> bool:
        """Whether an enemy has moved, and either has its back turned or is within about a move."""
        if not enemy.back:
            return False
        unit = self.unit
        x, y = unit.spot.at
        enemy_x, enemy_y = enemy.at
        if (x - enemy_x) * enemy.back[0] + (y - enemy_y) * enemy.back[1] > 0:
            return True
        return dist(unit.spot.at, enemy.at) < max(unit.move, unit.jump) + CLOSE_QUARTERS + BASE

    def estimate(self, at: Point, mode: Mode, cover: int = 0) -> float:
        """A quick worth for a place, from range and the `cover` expected, with every line of sight open."""
        own_modifier, evasion = self.modifiers[mode]
        evasion += cover
        best = fire = drawn_fire = 0.0
        for enemy, needed, gain, heat, enemy_needs, loss in self._exchanges(at):
            shot = loss * ODDS[enemy_needs + evasion]
            fire += shot
            if shot > enemy.other_shot:
                drawn_fire += shot - enemy.other_shot
            attack_worth = ODDS[needed + own_modifier] * gain - heat
            if attack_worth > best:
                best = attack_worth
        danger = self.share_of_fire * fire + self.cost_of_drawing_fire * drawn_fire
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
            worth, target = self._attack_without_sight(spot, mode)
            attacks = []
            for enemy, needed, gain, heat, _, _ in exchanges:
                attacks.append((ODDS[needed + own_modifier] * gain - heat, enemy, needed, gain, heat))
            attacks.sort(key=_BY_WORTH, reverse=True)
            for attack_worth, enemy, needed, gain, heat in attacks:
                # Terrain on the way can only make an attack worse, so most lines need no check.
                if attack_worth <= worth or attack_worth <= to_beat:
                    break
                view = sight(terrain, spot, enemy.unit.spot)
                if view is OPEN:
                    in_the_open.append(enemy)
                else:
                    needed += (
                        terrain_modifier(view, enemy.unit.spot, enemy.unit.type.partial_cover) - enemy.cover
                    )
                    attack_worth = ODDS[needed + own_modifier] * gain - heat
                    if view.blocked:
                        attack_worth *= UNSEEN if enemy.restless else 0
                if attack_worth > worth:
                    worth = attack_worth
                    target = enemy

        gets_cover = self.unit.type.partial_cover
        cover = terrain_modifier(OPEN, spot, gets_cover)
        for enemy, _, _, _, enemy_needs, loss in exchanges:
            if worth <= to_beat:
                break
            danger = self._danger(enemy, loss * ODDS[enemy_needs + evasion + cover])
            # Terrain is no sure shelter from an enemy that is about to move.
            if danger > SLIGHT_DANGER and not enemy.restless and enemy not in in_the_open:
                view = sight(terrain, enemy.unit.spot, spot)
                if view is not OPEN:
                    enemy_needs += evasion + terrain_modifier(view, spot, gets_cover)
                    danger = 0 if view.blocked else self._danger(enemy, loss * ODDS[enemy_needs])
            worth -= danger
        return worth, target

    def _danger(self, enemy: EnemyView, shot: float) -> float:
        """What it costs the force to offer an enemy an attack with that expected worth."""
        danger = self.share_of_fire * shot
        if shot > enemy.other_shot:
            danger += self.cost_of_drawing_fire * (shot - enemy.other_shot)
        return danger

    def _exchanges(self, at: Point) -> list[Exchange]:
        """What the unit and each enemy in range could do to one another, if the unit were there."""
        exchanges = []
        for enemy_at, nearer_by, within_reach, at_short, at_medium, at_long in self._prepared:
            inches = dist(at, enemy_at) - nearer_by
            if inches > MEDIUM:
                if inches <= LONG:
                    exchanges.append(at_long)
            elif within_reach and (exchange := self._close_or_behind(within_reach, at, inches)):
                exchanges.append(exchange)
            else:
                exchanges.append(at_medium if inches > SHORT else at_short)
        return exchanges

    def _close_or_behind(self, enemy: EnemyView, at: Point, inches: float) -> Exchange | None:
        """The exchange with an enemy that has moved, if a place is behind it or near enough for a blow.

        An attack from behind does more damage, and draws no reply except from a turret.
        """
        back_x, back_y = enemy.back or (0, 0)
        behind = (at[0] - enemy.at[0]) * back_x + (at[1] - enemy.at[1]) * back_y > _BEHIND * (inches + BASE)
        if not behind and inches > CLOSE_QUARTERS:
            return None
        gain = self.matchups.worth_from_behind(self.unit, enemy.unit) if behind else enemy.gain
        attack = enemy_attack = AT_MEDIUM if inches > SHORT else AT_SHORT
        if inches <= CLOSE_QUARTERS:
            attack = _closest_attack(inches, physical_reach(self.unit), enemy.needed, gain)
            enemy_attack = _closest_attack(inches, physical_reach(enemy.unit), enemy.enemy_needs, enemy.loss)
        return (
            enemy,
            enemy.needed[attack] + enemy.evasion + enemy.cover,
            gain[attack],
            0 if attack == PHYSICAL else self.heat_cost,
            enemy.enemy_needs[enemy_attack] + enemy.aim,
            0 if behind and not enemy.unit.specials.turret else enemy.loss[enemy_attack],
        )


def _closest_attack(inches: float, reach: float, needed: Sequence[int], worths: Sequence[float]) -> int:
    """A physical attack if that is the only one or the better one at this distance, or else short range."""
    if inches <= TOUCH:
        return PHYSICAL
    if inches > reach:
        return AT_SHORT
    physical_worth = ODDS[needed[PHYSICAL]] * worths[PHYSICAL]
    weapon_worth = ODDS[needed[AT_SHORT]] * worths[AT_SHORT]
    return PHYSICAL if physical_worth > weapon_worth else AT_SHORT
