"""What a place is worth to one unit: the damage it could deal there, less the damage it might take."""

from collections.abc import Sequence
from math import cos, dist, hypot, radians, sin
from typing import NamedTuple

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.worth import blow_worth, heat_cost, life, per_point
from mechforge.games.alpha_strike.rules.attacks import physical_damage, physical_reach
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.heat import heat_after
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

MOST_FOES = 6
UNSEEN = 0.5
"""The chance that an enemy out of sight, with its move still to make, comes into sight."""
CLOSING = 0.4
"""The share of its Move by which an enemy that has yet to move is expected to close."""
SHARING = 0.7
"""Each enemy fires at only one of the force, so danger is divided by its size to this power."""
_RANGES = (0.5, SHORT - 1, MEDIUM - 6, LONG - 10)
_MODES: tuple[Mode, ...] = ("standstill", "ground", "sprint", "jump")
_BEHIND = cos(radians(REAR_ARC / 2 - 2))


class Foe(NamedTuple):
    """An enemy as one unit sees it. Each sequence runs: physical attack, short, medium and long range.

    `needed` and `gain` are the unit's target number and prize before its own move and terrain count, and
    `needs` and `loss` the enemy's. `back` points out of its rear arc, once it has moved. `sheltered` is
    the modifier for what it stands in.
    """

    x: float
    y: float
    closing: float
    back: Point | None
    needed: Sequence[int]
    gain: Sequence[float]
    needs: Sequence[int]
    loss: Sequence[float]
    per_point: float
    sheltered: int
    unit: Unit


Exchange = tuple[Foe, int, float, float, int, float]
"""An enemy; the unit's target number, prize and cost in heat; and the enemy's target number and prize."""


class Appraisal:
    """`caution` weighs damage taken against damage dealt."""

    def __init__(self, battle: Battle, unit: Unit, caution: float) -> None:
        self.terrain, self.unit = battle.terrain, unit
        enemies = battle.sides[1 - unit.side].active
        if len(enemies) > MOST_FOES:
            enemies = sorted(enemies, key=lambda enemy: dist(enemy.spot.at, unit.spot.at))[:MOST_FOES]
        exposure = (
            caution * per_point(battle, unit) / min(len(battle.sides[unit.side].active), MOST_FOES) ** SHARING
        )
        self.dealt = _points(unit)
        self.foes = [_foe(unit, self.dealt, enemy, per_point(battle, enemy), exposure) for enemy in enemies]
        self.heat = heat_cost(unit, heat_after(unit, fired=True))
        self.modifiers = {mode: (ATTACKER_MOVEMENT[mode], target_movement(unit, mode)) for mode in _MODES}
        self._ranged = [
            (foe.x, foe.y, BASE + foe.closing, foe.back, self._at_range(foe), foe) for foe in self.foes
        ]

    def _at_range(self, foe: Foe) -> list[Exchange]:
        _, _, _, _, needed, gain, needs, loss, _, sheltered, _ = foe
        return [(foe, needed[n] + sheltered, gain[n], self.heat, needs[n], loss[n]) for n in range(4)]

    def guess(self, at: Point, mode: Mode, cover: int = 0) -> float:
        """The worth of ending a move there, from range and the `cover` expected, with every line open."""
        aim, evasion = self.modifiers[mode]
        evasion += cover
        best = danger = 0.0
        for _, needed, gain, heat, needs, loss in self._exchanges(at):
            danger += loss * ODDS[needs + evasion]
            if (prize := ODDS[needed + aim] * gain - heat) > best:
                best = prize
        return -danger if mode == "sprint" else best - danger

    def look(self, spot: Spot, mode: Mode, to_beat: float) -> tuple[float, Foe | None]:
        """The worth of ending a move there, along true lines of sight, and the best target.

        It stops looking once the worth has sunk to `to_beat`.
        """
        aim, evasion = self.modifiers[mode]
        terrain, exchanges = self.terrain, self._exchanges(spot.at)
        worth, target, in_the_open = 0.0, None, []
        if mode != "sprint":
            # Terrain on the way can only lower a prize, so most lines need no look.
            for foe, needed, gain, heat, _, _ in exchanges:
                if (prize := ODDS[needed + aim] * gain - heat) <= worth or prize <= to_beat:
                    continue
                view = sight(terrain, spot, foe.unit.spot)
                if view is OPEN:
                    in_the_open.append(foe.unit)
                else:
                    needed += terrain_modifier(view, foe.unit.spot) - foe.sheltered
                    prize = ODDS[needed + aim] * gain - heat
                    if view.blocked:
                        prize *= 0 if foe.back else UNSEEN
                if prize > worth:
                    worth, target = prize, foe
        for foe, _, _, _, needs, loss in exchanges:
            if worth <= to_beat:
                break
            if loss:
                view = OPEN if foe.unit in in_the_open else sight(terrain, foe.unit.spot, spot)
                if view.blocked:
                    loss *= 0 if foe.back else UNSEEN
                worth -= loss * ODDS[needs + evasion + terrain_modifier(view, spot)]
        return worth, target

    def _exchanges(self, at: Point) -> list[Exchange]:
        """What the unit and each enemy in range could do to one another, were it there."""
        x, y = at
        found = []
        for foe_x, foe_y, nearer, back, at_range, foe in self._ranged:
            east, north = x - foe_x, y - foe_y
            apart = hypot(east, north)
            inches = apart - nearer
            if inches > LONG:
                continue
            band = 1 if inches <= SHORT else 2 if inches <= MEDIUM else 3
            behind = back and east * back[0] + north * back[1] > _BEHIND * apart
            if behind or (back and inches <= 2):
                found.append(self._at_close_quarters(foe, inches, band, bool(behind)))
            else:
                found.append(at_range[band])
        return found

    def _at_close_quarters(self, foe: Foe, inches: float, band: int, behind: bool) -> Exchange:
        gain, their_band = foe.gain, band
        if behind:
            left = life(foe.unit)
            gain = [points and foe.per_point * blow_worth(points + 1, left) for points in self.dealt]
        if inches <= 2:
            band = _closest_attack(inches, physical_reach(self.unit), foe.needed, gain)
            their_band = _closest_attack(inches, physical_reach(foe.unit), foe.needs, foe.loss)
        heat, loss = self.heat if band else 0, 0 if behind else foe.loss[their_band]
        return foe, foe.needed[band] + foe.sheltered, gain[band], heat, foe.needs[their_band], loss

    def quarry(self) -> tuple[Foe, float] | None:
        """The enemy best worth hunting, and the range at which to fight it."""
        at, speed = self.unit.spot.at, max(self.unit.move, self.unit.jump, 2)
        best, most = None, -1.0
        for foe in self.foes:
            turns = max(0.0, dist(at, (foe.x, foe.y)) - SHORT) / speed
            appeal = (max(foe.gain) * ODDS[foe.needed[1] + 1] + 0.01) / (2 + turns)
            if appeal > most:
                best, most = foe, appeal
        if best is None:
            return None
        evasion = self.modifiers["ground"][1]

        def edge(band: int) -> float:
            dealt = ODDS[best.needed[band]] * best.gain[band]
            return dealt - ODDS[best.needs[band] + evasion] * best.loss[band]

        bands = [band for band in (1, 2, 3) if best.gain[band]] or [0]
        return best, _RANGES[max(bands, key=edge)]


def _closest_attack(inches: float, reach: float, needed: Sequence[int], worths: Sequence[float]) -> int:
    """0 for a physical attack, where that is the only or the better one; else 1, for short range."""
    better = inches <= reach and ODDS[needed[0]] * worths[0] > ODDS[needed[1]] * worths[1]
    return 0 if better or inches <= TOUCH else 1


def _points(unit: Unit) -> list[float]:
    """Its damage in a physical attack, and at each range."""
    return [physical_damage(unit), *[points or minimal / 2 for points, minimal in unit.damage]]


def _foe(unit: Unit, dealt: list[float], enemy: Unit, worth: float, exposure: float) -> Foe:
    moved, left, own = enemy.mode is not None, life(enemy), life(unit)
    dodge, aim = target_movement(enemy, enemy.mode), ATTACKER_MOVEMENT[enemy.mode]
    if enemy.shutdown or enemy.mode == "sprint" or enemy.attacked:
        exposure = 0
    short, medium, long = gunnery(unit, enemy)
    needed = (unit.skill + dodge, short + dodge, medium + dodge, long + dodge)
    short, medium, long = gunnery(enemy, unit)
    facing = radians(enemy.facing)
    return Foe(
        *enemy.spot.at,
        0 if moved else CLOSING * enemy.move,
        (-sin(facing), -cos(facing)) if moved or enemy.immobile else None,
        needed,
        [worth * blow_worth(points, left) for points in dealt],
        (enemy.skill + aim, short + aim, medium + aim, long + aim),
        [exposure * (points if points < own else own) for points in _points(enemy)],
        worth,
        terrain_modifier(OPEN, enemy.spot),
        enemy,
    )
