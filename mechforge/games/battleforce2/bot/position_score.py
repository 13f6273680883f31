"""What each hex holds for one unit in this turn: fire given, fire taken and ground gained."""

from functools import lru_cache

from mechforge.engine.hexes import bearing, distance, facings_toward, neighbour, off_facing
from mechforge.games.battleforce2.bot.goals import Goal, objectives_decide
from mechforge.games.battleforce2.bot.routes import distances, mp_to_go
from mechforge.games.battleforce2.bot.valuation import Target, Volley, firepower, urgency, volley_of
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import ARCS, LONG_RANGE, REAR_ANGLE, height, is_infantry
from mechforge.games.battleforce2.rules.to_hit import INDIRECT_MODIFIER, band_at, terrain_modifier
from mechforge.games.battleforce2.rules.unit import LONG, MEDIUM, POINTBLANK, Unit
from mechforge.games.battleforce2.rules.victory import CLAIM_MULTIPLE
from mechforge.units.hexmap import Hex

ENEMIES_WEIGHED = 5
UNSEEN = 0.7
"""How much of a foe's threat remains while it has no line of sight."""
LOBBED = 0.6
SHELTERED = 0.25
"""What counts of indirect fire, and of fire at infantry inside a building."""
DECIDING = 0.25
INCIDENTAL = 0.06
"""What an objective's Victory Points count for, where objectives decide the game and elsewhere."""
_OUT = LONG + 1
_EVERYWHERE = 999
"""A height from which nothing blocks sight."""


class _Bands(dict[int, int]):
    """The range band at a distance, or _OUT."""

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
    """By the target's cover, the most that a volley can do from each band or a farther one."""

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
    """What a volley does from each band, in front and behind."""
    front, rear = (
        [*(exposure * each for each in target.by_band(volley, modifier, side)), 0] for side in (False, True)
    )
    if airborne:
        front[POINTBLANK] = front[MEDIUM]
        rear[POINTBLANK] = rear[MEDIUM]
    return front, rear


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
        self.exposure = SHELTERED if enemy.position == "inside" else float(enemy.position != "submerged")
        self.exposure *= urgency(view, enemy)
        self.threats = _threats(volley_of(enemy.alive), own, darkness, share)

    def threat(self, at: Hex, cover: int) -> float:
        """What it could do once it has moved."""
        return self.threats[cover][_BANDS[self.distance[at] - self.mp]]


class PositionScore:
    def __init__(self, view: View, unit: Unit, goal: Goal, mp: int) -> None:
        self.unit = unit
        self.goal = goal
        self.ground = view.ground
        own = Target.of(unit)
        friends = view.on_ground(view.side)
        apart = distances(unit.at)
        near = [each for each in view.on_map(1 - view.side) if apart[each.at] <= mp + LONG_RANGE + each.mp]
        self.ground_enemies = []
        for enemy in sorted(near, key=lambda each: apart[each.at])[:ENEMIES_WEIGHED]:
            # Its fire is shared with the friends that are as near to it.
            within_reach = max(apart[enemy.at] - mp, LONG_RANGE)
            others = sum(
                [distance(each.at, enemy.at) <= within_reach for each in friends if each is not unit]
            )
            self.ground_enemies.append(Enemy(view, enemy, own, 0 if enemy.airborne else 1 / (1 + others / 2)))
        armed = unit.alive if unit.may_attack else []
        self.standing = self.moving = volley_of(armed)
        if "mof" in unit.has:
            self.moving = volley_of([each for each in armed if "mof" not in each.has])
        lobbers = [each for each in armed if "if" in each.has or each.gun] if len(friends) > 1 else []
        self.lobs = volley_of(lobbers) if lobbers else None
        self.pull = goal.pull * max(1.0, firepower(unit))
        self.mp_to_go = mp_to_go(self.ground, unit, goal.destination, goal.moving)
        worth = len(view.enemies) * CLAIM_MULTIPLE * (DECIDING if objectives_decide(view) else INCIDENTAL)
        self.prizes = {
            each.at: worth * (1 + each.face_up)
            for each in view.public.objectives
            # Standing on an objective that the enemy has occupied keeps it from being claimed.
            if (each.taker == view.side or each.face_up) and not each.removed
        }

    def upper_bounds(self, hexes: list[Hex]) -> list[float]:
        """The most that `weigh` could give for each hex that the unit enters. It checks no line of sight."""
        ground = self.ground
        unit = self.unit
        pull = self.pull
        extraction_target = self.prizes.get
        remote = self.mp_to_go
        values = [extraction_target(at, 0) - pull * remote[at] for at in hexes]
        if not self.ground_enemies:
            return values
        covers = [0 if unit.vtol else ground.cover[at] for at in hexes]
        gains = [0.0] * len(hexes)
        threats = [0.0] * len(hexes)
        bands = _BANDS
        for foe in self.ground_enemies:
            apart = foe.distance
            behind = foe.behind
            threat = foe.threats
            mp = foe.mp
            modifier = unit.command_modifier + foe.cover
            front, rear = _gains(self.moving, foe.target, modifier, foe.exposure, foe.unit.airborne)
            for number, at in enumerate(hexes):
                gap = apart[at]
                threats[number] += threat[covers[number]][bands[gap - mp]]
                gain = (rear if at in behind else front)[bands[gap]] if gap <= LONG_RANGE else 0
                if gain > gains[number]:
                    gains[number] = gain
        least = self.goal.caution * UNSEEN * (SHELTERED if is_infantry(unit) else 1)
        return [
            value + gain - least * threat for value, gain, threat in zip(values, gains, threats, strict=True)
        ]

    def weigh(self, at: Hex, high: bool) -> tuple[float, Enemy | None]:
        """A hex's value, and the foe that the unit would attack from it."""
        value = self.prizes.get(at, 0) - self.pull * self.mp_to_go[at]
        if not self.ground_enemies:
            return value, None
        ground = self.ground
        unit = self.unit
        cover = terrain_modifier(ground, unit, at)
        level = height(ground, unit, at)
        danger = 1.0
        if high:
            level = _EVERYWHERE if unit.vtol else level + 1
            cover, danger = (cover, SHELTERED) if is_infantry(unit) else (0, 1.0)
        modifier = unit.command_modifier + (cover < 0)
        volley = self.standing if at == unit.at else self.moving
        best = 0.0
        chosen = None
        threat = 0.0
        for foe in self.ground_enemies:
            hexes = foe.distance[at]
            gain = 0.0
            if hexes <= 1 or (
                hexes <= LONG_RANGE and ground.clear_between(at, foe.at, max(level, foe.height))
            ):
                threat += foe.threat(at, cover)
                band = _BANDS[hexes or int(foe.unit.airborne)]
                gain = foe.exposure * foe.target.value(volley, band, modifier + foe.cover, at in foe.behind)
            else:
                threat += UNSEEN * foe.threat(at, cover)
                if self.lobs is not None and hexes <= LONG_RANGE and volley is self.standing:
                    gain = LOBBED * foe.target.value(
                        self.lobs, LONG, modifier + foe.cover + INDIRECT_MODIFIER
                    )
            if gain > best:
                best = gain
                chosen = foe
        return value + best - self.goal.caution * danger * threat, chosen

    def facing(self, at: Hex, target: Enemy | None) -> int:
        """With its target in its arc, and its back to as little as can be."""
        destination = self.goal.destination
        unit = self.unit
        dangers = [
            (bearing(at, foe.at), 1 + foe.threat(at, 0)) for foe in self.ground_enemies if foe.at != at
        ]
        if not dangers:
            return (
                unit.facing
                if self.ground_enemies or isinstance(destination, str) or destination == at
                else facings_toward(at, destination)[0]
            )
        arc = min([ARCS.get(member.kind, 180) for member in unit.alive])

        def exposure(facing: int) -> float:
            total = 0.0
            for where, threat in dangers:
                angle = abs(180 - (180 - where + 60 * facing) % 360)
                total += threat * (angle + 180 * (angle > REAR_ANGLE))
            return total

        ranked = sorted(range(6), key=exposure)
        return next(each for each in ranked if not target or abs(off_facing(at, each, target.at)) <= arc)
