"""Scoring the hexes that one unit could move to, by the fire given, the fire taken and the ground gained.

This is where the bot spends most of its time, so much here is cached.
"""

from functools import lru_cache

from mechforge.engine.hexes import bearing, distance, facings_toward, neighbour, off_facing
from mechforge.games.battleforce2.bot.goals import Goal, objectives_decide
from mechforge.games.battleforce2.bot.routes import distances, mp_to_go
from mechforge.games.battleforce2.bot.valuation import Target, Volley, firepower, urgency, volley_of
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import (
    ALL_ROUND,
    ARCS,
    LONG_RANGE,
    REAR_ANGLE,
    height,
    is_infantry,
)
from mechforge.games.battleforce2.rules.to_hit import INDIRECT_MODIFIER, band_at, terrain_modifier
from mechforge.games.battleforce2.rules.unit import LONG, MEDIUM, Unit
from mechforge.games.battleforce2.rules.victory import CLAIM_MULTIPLE
from mechforge.units.hexmap import Hex

ENEMIES_WEIGHED = 5
"""How many of the nearest enemies a unit takes into account."""
UNSEEN = 0.7
"""How much of an enemy's threat remains while it has no line of sight."""
INDIRECT_SHARE = 0.6
"""How much of the worth of indirect fire counts, since it needs a spotter."""
SHELTERED = 0.25
"""How much of the fire at infantry inside a building counts."""
DECIDING = 0.25
INCIDENTAL = 0.06
"""What an objective's Victory Points count for, where objectives decide the game and elsewhere."""
_EXPOSURE = {"inside": SHELTERED, "submerged": 0.0}
_OUT = LONG + 1
"""The range band past long range."""
_EVERYWHERE = 999
"""A height from which nothing blocks sight."""


class _Bands(dict[int, int]):
    """A cache of the range band at each distance."""

    def __missing__(self, hexes: int) -> int:
        self[hexes] = band = _OUT if hexes > LONG_RANGE else band_at(max(0, hexes))
        return band


_BANDS = _Bands()


@lru_cache(maxsize=2048)
def _behind(at: Hex, facing: int) -> frozenset[Hex]:
    """The hexes in range from which a shot strikes the rear."""
    wedge = (
        neighbour(neighbour(at, facing + 3, back), facing + 3 + turn, aside)
        for back in range(1, LONG_RANGE + 1)
        for turn in (-2, 2)
        for aside in range((back + 1) // 2)
    )
    return frozenset(wedge)


class _Threats(dict[int, list[float]]):
    """A cache of what an enemy's volley threatens, by the target's cover.

    Each entry has, for each range band, the most that the volley can do from that band or a farther one.
    `share` is how much of the enemy's fire this target can expect.
    """

    def __init__(self, volley: Volley, target: Target, darkness: int, share: float) -> None:
        self.volley = volley
        self.target = target
        self.darkness = darkness
        self.share = share

    def __missing__(self, cover: int) -> list[float]:
        near, medium, long = self.target.by_band(self.volley, cover + self.darkness)
        self[cover] = found = [
            self.share * each for each in (max(near, medium, long), max(medium, long), long, 0)
        ]
        return found


_threats = lru_cache(maxsize=4096)(_Threats)


@lru_cache(maxsize=4096)
def _gains(
    volley: Volley, target: Target, modifier: int, exposure: float, airborne: bool
) -> tuple[list[float], list[float]]:
    """What a volley is worth from each range band: from in front of the target, and from behind it."""

    def by_band(rear: bool) -> list[float]:
        pointblank, medium, long = (exposure * each for each in target.by_band(volley, modifier, rear))
        # From the ground, an aircraft is never nearer than medium range.
        return [medium if airborne else pointblank, medium, long, 0]

    return by_band(rear=False), by_band(rear=True)


class Enemy:
    """One enemy, and what the moving unit and it could do to each other."""

    def __init__(self, view: View, enemy: Unit, own: Target, share: float) -> None:
        ground = view.ground
        darkness = view.options.environment.darkness
        self.unit = enemy
        self.at = enemy.at
        self.target = Target.of(enemy)
        self.distance = distances(enemy.at)
        self.behind = _behind(enemy.at, enemy.facing)
        self.height = _EVERYWHERE if enemy.position in ("air", "high") else height(ground, enemy)
        self.cover = terrain_modifier(ground, enemy) + darkness
        self.mp = 0 if enemy.airborne or enemy.kind == "dropship" else enemy.mp
        # How much fire at it counts for.
        self.exposure = _EXPOSURE.get(enemy.position, 1.0) * urgency(view, enemy)
        self.threats = _threats(volley_of(enemy.alive), own, darkness, share)

    def threat(self, at: Hex, cover: int) -> float:
        """What it could do, once it has moved, to the unit in a hex with that much cover."""
        return self.threats[cover][_BANDS[self.distance[at] - self.mp]]


def _nearest_enemies(view: View, unit: Unit, friends: list[Unit], mp: int) -> list[Enemy]:
    """The nearest of the enemies that could be in range once both they and the unit have moved."""
    own = Target.of(unit)
    apart = distances(unit.at)
    near = [each for each in view.on_map(1 - view.side) if apart[each.at] <= mp + LONG_RANGE + each.mp]
    near.sort(key=lambda each: apart[each.at])
    found = []
    for enemy in near[:ENEMIES_WEIGHED]:
        # Its fire is shared with the friends that are as near to it. An aircraft's cannot be avoided.
        reach = max(apart[enemy.at] - mp, LONG_RANGE)
        others = len([each for each in friends if distance(each.at, enemy.at) <= reach])
        share = 0 if enemy.airborne else 1 / (1 + others / 2)
        found.append(Enemy(view, enemy, own, share))
    return found


def _objective_worths(view: View) -> dict[Hex, float]:
    """What it is worth to stand on each objective.

    An occupied one counts double, whoever has it: standing there claims it, or stops the enemy's claim.
    """
    weight = DECIDING if objectives_decide(view) else INCIDENTAL
    worth = len(view.enemies) * CLAIM_MULTIPLE * weight
    return {
        each.at: 2 * worth if each.face_up else worth
        for each in view.public.objectives
        if (each.taker == view.side or each.face_up) and not each.removed
    }


class PositionScore:
    """What each hex is worth to one unit, which has `mp` to move with, in this turn."""

    def __init__(self, view: View, unit: Unit, goal: Goal, mp: int) -> None:
        self.unit = unit
        self.goal = goal
        self.ground = view.ground
        friends = [each for each in view.on_ground(view.side) if each is not unit]
        self.enemies = _nearest_enemies(view, unit, friends, mp)

        # Its fire if it stands still, if it moves, and if it has no line of sight.
        armed = unit.alive if unit.may_attack else []
        self.standing = volley_of(armed)
        self.moving = self.standing
        if "mof" in unit.has:
            self.moving = volley_of([each for each in armed if "mof" not in each.has])
        indirect = [each for each in armed if "if" in each.has or each.gun]
        self.indirect = volley_of(indirect) if indirect and friends else None

        self.pull = goal.pull * max(1.0, firepower(unit))
        self.mp_to_go = mp_to_go(self.ground, unit, goal.destination, goal.moving)
        self.objectives = _objective_worths(view)

    def upper_bounds(self, hexes: list[Hex]) -> list[float]:
        """The most that `weigh` could give for each hex. It is quick, since it checks no line of sight."""
        unit = self.unit
        values = [self.objectives.get(at, 0) - self.pull * self.mp_to_go[at] for at in hexes]
        if not self.enemies:
            return values
        cover = self.ground.cover
        covers = [0 if unit.vtol else cover[at] for at in hexes]
        gains = [0.0] * len(hexes)
        threats = [0.0] * len(hexes)
        for enemy in self.enemies:
            # Local names keep the inner loop quick.
            apart = enemy.distance
            behind = enemy.behind
            threat = enemy.threats
            mp = enemy.mp
            modifier = unit.command_modifier + enemy.cover
            front, rear = _gains(self.moving, enemy.target, modifier, enemy.exposure, enemy.unit.airborne)
            for number, at in enumerate(hexes):
                gap = apart[at]
                threats[number] += threat[covers[number]][_BANDS[gap - mp]]
                if gap <= LONG_RANGE:
                    by_band = rear if at in behind else front
                    gain = by_band[_BANDS[gap]]
                    if gain > gains[number]:
                        gains[number] = gain
        least_weight = self.goal.caution * UNSEEN * (SHELTERED if is_infantry(unit) else 1)
        return [
            value + gain - least_weight * threat
            for value, gain, threat in zip(values, gains, threats, strict=True)
        ]

    def weigh(self, at: Hex, high: bool) -> tuple[float, Enemy | None]:
        """A hex's value, and the enemy that the unit would attack from it. `high` is as in a `Move`."""
        value = self.objectives.get(at, 0) - self.pull * self.mp_to_go[at]
        if not self.enemies:
            return value, None
        ground = self.ground
        unit = self.unit
        cover = terrain_modifier(ground, unit, at)
        level = height(ground, unit, at)
        exposure = 1.0
        if high:
            level = _EVERYWHERE if unit.vtol else level + 1
            if is_infantry(unit):
                exposure = SHELTERED
            else:
                cover = 0
        modifier = unit.command_modifier
        if cover < 0:
            modifier += 1  # Only water makes a unit easier to hit, and it spoils its own aim too.
        volley = self.standing if at == unit.at else self.moving

        best_gain = 0.0
        chosen = None
        threat = 0.0
        for enemy in self.enemies:
            hexes = enemy.distance[at]
            in_range = hexes <= LONG_RANGE
            gain = 0.0
            if hexes <= 1 or (in_range and ground.clear_between(at, enemy.at, max(level, enemy.height))):
                threat += enemy.threat(at, cover)
                band = MEDIUM if hexes == 0 and enemy.unit.airborne else _BANDS[hexes]
                gain = enemy.exposure * enemy.target.value(
                    volley, band, modifier + enemy.cover, at in enemy.behind
                )
            else:
                threat += UNSEEN * enemy.threat(at, cover)
                if self.indirect is not None and in_range and volley is self.standing:
                    indirect_modifier = modifier + enemy.cover + INDIRECT_MODIFIER
                    gain = INDIRECT_SHARE * enemy.target.value(self.indirect, LONG, indirect_modifier)
            if gain > best_gain:
                best_gain = gain
                chosen = enemy
        return value + best_gain - self.goal.caution * exposure * threat, chosen

    def facing(self, at: Hex, target: Enemy | None) -> int:
        """The facing that keeps a target in the unit's arc, and turns its back on the least danger."""
        unit = self.unit
        destination = self.goal.destination
        dangers = [
            (bearing(at, enemy.at), 1 + enemy.threat(at, 0)) for enemy in self.enemies if enemy.at != at
        ]
        if not dangers:
            if self.enemies or isinstance(destination, str) or destination == at:
                return unit.facing
            return facings_toward(at, destination)[0]
        arc = min([ARCS.get(member.kind, ALL_ROUND) for member in unit.alive])

        def danger(facing: int) -> float:
            total = 0.0
            for direction, threat in dangers:
                degrees_off = abs(180 - (180 - direction + 60 * facing) % 360)
                if degrees_off > REAR_ANGLE:
                    degrees_off += 180  # A shot from behind counts about double.
                total += threat * degrees_off
            return total

        safest_first = sorted(range(6), key=danger)
        return next(
            each for each in safest_first if not target or abs(off_facing(at, each, target.at)) <= arc
        )
