"""Scoring the hexes that one unit could move to, by the fire given, the fire taken and the ground gained.

This is where the bot spends most of its time. So hexes go by their numbers in a `Grid`, and whatever does not
depend on the hex is worked out first, as a short table by range band.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from mechforge.engine.hexes import bearing, distance, facings_toward, off_facing
from mechforge.games.battleforce2.bot.chart import (
    ABOVE_ALL,
    OUT_OF_SIGHT,
    Stance,
    reach_chart,
    sight_chart,
)
from mechforge.games.battleforce2.bot.goals import Goal, objectives_decide
from mechforge.games.battleforce2.bot.grid import Grid
from mechforge.games.battleforce2.bot.routes import mp_to_go
from mechforge.games.battleforce2.bot.valuation import NO_FIRE, Volley, figures, urgency, volley_of
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import ALL_ROUND, ARCS, LONG_RANGE, REAR_ANGLE, height
from mechforge.games.battleforce2.rules.to_hit import INDIRECT_MODIFIER, terrain_modifier
from mechforge.games.battleforce2.rules.unit import LONG, MEDIUM, Unit
from mechforge.games.battleforce2.rules.victory import CLAIM_MULTIPLE
from mechforge.units.hexmap import Hex

ENEMIES_WEIGHED = 5
"""How many of the nearest enemies a unit takes into account."""
SHARING = 0.5
"""How much of an enemy's fire each friend near it draws off, beside the unit's own share of 1."""
INDIRECT_SHARE = 0.6
"""How much of the worth of indirect fire counts, since it needs a spotter."""
SHELTERED = 0.25
"""How much of the fire at infantry inside a building counts."""
DECIDING = 0.25
INCIDENTAL = 0.06
"""What an objective's Victory Points count for, where objectives decide the game and elsewhere."""
_EXPOSURE = {"inside": SHELTERED, "submerged": 0.0}


@lru_cache(maxsize=1024)
def _turned_away(direction: float) -> tuple[float, ...]:
    """For each facing, how badly it meets fire from a direction, in degrees."""
    degrees_off = [abs(180 - (180 - direction + 60 * facing) % 360) for facing in range(6)]
    # A shot from behind counts about double.
    return tuple(degrees + 180 if degrees > REAR_ANGLE else degrees for degrees in degrees_off)


def _capped(damage: Sequence[float], boxes: float) -> list[float]:
    return [each if each < boxes else boxes for each in damage]


class Enemy:
    """One enemy, as the moving unit sees it. `share` is how much of its fire the unit can expect."""

    __slots__ = (
        "airborne", "at", "behind", "boxes", "closing", "height", "number", "share", "to_hit", "volley",
        "worth",
    )  # fmt: skip

    def __init__(self, view: View, grid: Grid, enemy: Unit, share: float, is_settled: bool) -> None:
        ground = view.ground
        known = figures(enemy)
        target = known.target
        self.at = enemy.at
        self.number = grid.numbers[enemy.at]
        self.volley = known.volley
        self.share = share
        self.airborne = enemy.airborne
        self.behind = grid.behind[enemy.facing] if target.has_rear else frozenset()
        self.height = ABOVE_ALL if enemy.position in ("air", "high") else height(ground, enemy)
        self.to_hit = target.base + terrain_modifier(ground, enemy) + view.options.environment.darkness
        mp = 0 if is_settled or self.airborne or enemy.kind == "dropship" else enemy.mp
        # The range band to which its next move could bring it, for each hex.
        self.closing = reach_chart(ground, enemy.movement_type).closing(self.number, mp, enemy.jumps)
        # What a point of damage to it counts for, and the most damage that it can take.
        self.worth = target.worth * _EXPOSURE.get(enemy.position, 1.0) * urgency(view, enemy)
        self.boxes = target.all / target.worth if target.worth else 0

    def damage(self, volley: Volley, modifier: int) -> tuple[Sequence[float], Sequence[float]]:
        """The damage that a volley would do to it by range band: from in front, and from behind."""
        front, rear, _, _ = volley[self.to_hit + modifier]
        if self.airborne:
            # From the ground, an aircraft is never nearer than medium range.
            front = rear = (front[MEDIUM], front[MEDIUM], front[LONG])
        boxes = self.boxes
        if max(rear) > boxes:
            return _capped(front, boxes), _capped(rear, boxes)
        return front, rear


_Sights = tuple[Enemy, Sequence[int], Sequence[float], Sequence[float]]
"""An enemy, its range band from each hex, and the damage done to it by band from in front and from behind."""


def _nearest_enemies(
    view: View, grid: Grid, unit: Unit, friends: list[Unit], mp: int, settled: Collection[int]
) -> list[Enemy]:
    """The nearest of the enemies that could be in range once both they and the unit have moved."""
    near = []
    for enemy in view.on_map(1 - view.side):
        hexes = distance(unit.at, enemy.at)
        if hexes <= mp + LONG_RANGE + enemy.mp:
            near.append((hexes, enemy.number, enemy))
    near.sort()
    found = []
    for hexes, _, enemy in near[:ENEMIES_WEIGHED]:
        # Its fire is shared with the friends that are as near to it. An aircraft's cannot be avoided.
        reach = max(hexes - mp, LONG_RANGE)
        shares = 1.0
        for friend in friends:
            if distance(friend.at, enemy.at) <= reach:
                shares += SHARING
        found.append(Enemy(view, grid, enemy, 0 if enemy.airborne else 1 / shares, enemy.number in settled))
    return found


def _objective_worths(view: View, grid: Grid) -> dict[int, float]:
    """What it is worth to stand on each objective.

    An occupied one counts double, whoever has it: standing there claims it, or stops the enemy's claim.
    """
    weight = DECIDING if objectives_decide(view) else INCIDENTAL
    worth = len(view.enemies) * CLAIM_MULTIPLE * weight
    return {
        grid.numbers[each.at]: 2 * worth if each.face_up else worth
        for each in view.public.objectives
        if (each.taker == view.side or each.face_up) and not each.removed
    }


class PositionScore:
    """What each hex is worth to one unit, which has `mp` to move with, in this turn."""

    def __init__(self, view: View, unit: Unit, goal: Goal, mp: int, settled: Collection[int]) -> None:
        self.unit = unit
        self.goal = goal
        self.chart = sight_chart(view.ground)
        self.grid = grid = self.chart.grid
        self.darkness = view.options.environment.darkness
        self.friends = [each for each in view.on_ground(view.side) if each.number != unit.number]
        self.enemies = _nearest_enemies(view, grid, unit, self.friends, mp, settled)

        own = figures(unit)
        self.own = own.target
        # Its fire if it stands still, and if it moves.
        self.standing = own.volley if unit.may_attack else NO_FIRE
        self.moving = self.standing
        if "mof" in unit.has and unit.may_attack:
            self.moving = volley_of([each for each in unit.alive if "mof" not in each.has])

        self.pull = goal.pull * max(1.0, own.firepower)
        self.mp_to_go = mp_to_go(view.ground, unit, goal.destination, goal.moving)
        # What some hexes are worth in themselves.
        self.prizes = _objective_worths(view, grid)
        for at, worth in goal.prizes:
            self.prizes[grid.numbers[at]] = self.prizes.get(grid.numbers[at], 0) + worth
        self._known_sights: dict[tuple[int, int], list[_Sights]] = {}

    def _modifier(self, stance: Stance) -> int:
        """The unit's own to-hit modifier. Only water makes it easier to hit, and that spoils its aim too."""
        return self.unit.command_modifier + 1 if stance.cover < 0 else self.unit.command_modifier

    def _sights(self, stance: Stance) -> list[_Sights]:
        """The unit's fire at each enemy, which is the same for nearly all stances."""
        modifier = self._modifier(stance)
        key = (stance.raised, modifier)
        if key not in self._known_sights:
            self._known_sights[key] = [
                (
                    enemy,
                    self.chart.bands(enemy.number, enemy.height, stance.raised),
                    *enemy.damage(self.moving, modifier),
                )
                for enemy in self.enemies
            ]
        return self._known_sights[key]

    def weigh(self, hexes: list[int], stance: Stance, exposure: float) -> list[float]:
        """The value of each of some hexes. `exposure` is how much of the fire at the unit counts there."""
        to_hit = self.own.base + stance.cover + self.darkness
        caution = self.goal.caution * exposure * self.own.worth
        tables = []
        for enemy, bands, front, rear in self._sights(stance):
            _, _, threat, hidden_threat = enemy.volley[to_hit]
            fear = caution * enemy.share
            tables.append(
                (enemy, enemy.worth, bands, front, rear, enemy.closing, fear, threat, hidden_threat)
            )
        # Local names keep the loop quick.
        pull = self.pull
        to_go = self.mp_to_go
        near_enough = self.goal.near_enough
        values = []
        for number in hexes:
            mp_left = to_go[number]
            value = -pull * (mp_left if mp_left > near_enough else near_enough)
            best_gain = 0.0
            for enemy, worth, bands, front, rear, closing, fear, threat, hidden_threat in tables:
                band = bands[number]
                if band > LONG:
                    value -= fear * hidden_threat[closing[number]]
                    continue
                value -= fear * threat[closing[number]]
                # A shot from behind is never the worse, so most need no look at the enemy's facing.
                gain = worth * rear[band]
                if gain > best_gain:
                    if number - enemy.number not in enemy.behind:
                        gain = worth * front[band]
                    if gain > best_gain:
                        best_gain = gain
            values.append(value + best_gain)
        return values

    def gain_by_standing(self, stance: Stance) -> float:
        """How much more the unit's fire is worth in its own hex than if it had moved there.

        Some elements must move or fire, and it plans on indirect fire only from where it stands.
        """
        indirect = figures(self.unit).indirect if self.friends and self.unit.may_attack else NO_FIRE
        if self.standing is self.moving and indirect is NO_FIRE:
            return 0
        number = self.grid.numbers[self.unit.at]
        modifier = self._modifier(stance)
        best_gain = 0.0
        for enemy, bands, _, _ in self._sights(stance):
            if bands[number] == OUT_OF_SIGHT:
                front, _ = enemy.damage(indirect, modifier + INDIRECT_MODIFIER)
                best_gain = max(best_gain, INDIRECT_SHARE * enemy.worth * front[LONG])
            elif bands[number] <= LONG and self.standing is not self.moving:
                front, rear = enemy.damage(self.standing, modifier)
                by_band = rear if number - enemy.number in enemy.behind else front
                best_gain = max(best_gain, enemy.worth * by_band[bands[number]])
        if not best_gain:
            return 0
        gain_if_moved, _ = self._best_shot(number, stance)
        return max(0, best_gain - gain_if_moved)

    def _best_shot(self, number: int, stance: Stance) -> tuple[float, Enemy | None]:
        """The worth of the unit's best direct attack from a hex, and its target, if any is in sight."""
        best_gain = 0.0
        chosen = None
        for enemy, bands, front, rear in self._sights(stance):
            band = bands[number]
            if band <= LONG:
                gain = enemy.worth * (rear[band] if number - enemy.number in enemy.behind else front[band])
                if chosen is None or gain > best_gain:
                    best_gain = gain
                    chosen = enemy
        return best_gain, chosen

    def facing(self, at: Hex, stance: Stance) -> int:
        """The facing that keeps the best target in the unit's arc, and turns its back on the least danger."""
        unit = self.unit
        others = [enemy for enemy in self.enemies if enemy.at != at]
        if not others:
            destination = self.goal.destination
            if self.enemies or isinstance(destination, str) or destination == at:
                return unit.facing
            return facings_toward(at, destination)[0]
        if len(others) == 1:
            return facings_toward(at, others[0].at)[0]

        number = self.grid.numbers[at]
        dangers = [0.0] * 6
        for enemy in others:
            damage = enemy.volley[self.own.base + self.darkness].threat[enemy.closing[number]]
            threat = 1 + enemy.share * damage * self.own.worth
            for facing, degrees in enumerate(_turned_away(bearing(at, enemy.at))):
                dangers[facing] += threat * degrees
        safest_first = sorted(range(6), key=dangers.__getitem__)
        _, target = self._best_shot(number, stance)
        if target is None:
            return safest_first[0]
        arc = min([ARCS.get(member.kind, ALL_ROUND) for member in unit.alive])
        for facing in safest_first:
            if abs(off_facing(at, facing, target.at)) <= arc:
                break
        return facing
