"""What a place is worth to a 'Mech: the fire that it would give and take there."""

from bisect import bisect_right
from typing import NamedTuple

from mechforge.engine.hexes import bearing, distance
from mechforge.games.battletech.bot.appraisal import (
    Arsenal,
    fall_cost,
    firepower,
    soft_back,
    swing_worth,
)
from mechforge.games.battletech.bot.approach import marches
from mechforge.games.battletech.bot.firing import nearest
from mechforge.games.battletech.rules.arcs import arc_at, can_twist
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import LOST_LEG
from mechforge.games.battletech.rules.ground import hex_modifier
from mechforge.games.battletech.rules.heat import balance, movement_heat
from mechforge.games.battletech.rules.options import KICK, MELEE, PUNCH
from mechforge.games.battletech.rules.physical_attacks import Swing, swing_of
from mechforge.games.battletech.rules.tables import FRONT, LEFT, REAR, RIGHT
from mechforge.games.battletech.rules.to_hit import (
    ATTACKER_MOVEMENT,
    evasion,
    own_number,
    prone_modifier,
    smoke_modifier,
)
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, Unit
from mechforge.units.hexmap import Hex

CAUTION = 1.1
"""A point taken, against a point dealt, between equals."""
LEAST_ODDS, MOST_ODDS = 0.5, 2
"""The stronger 'Mech can afford more care, within these limits."""
BOLDER_FROM, BOLDER = 8, 0.93
"""Someone has to attack: from that turn on, its caution wanes."""
OPENING_TURNS = 2
PULL = 0.04
"""The share of its firepower that it gives to be a hex nearer its best range."""
URGE = 0.8
RANGE_CAUTION = 0.85
"""Less care in choosing a range, so that equals do not snipe from the edge of it."""
ROOM, TOO_CLOSE = 0.6, 0.5
FACING_AWAY = 0.05
TWISTED_AWAY = 0.25
"""What is left of a soft back, if its owner can twist."""
ALONGSIDE = 2
"""A friend that is no more than this much farther from a foe draws a share of its fire."""
HIDDEN = 0.4
"""How much an enemy that has yet to move counts, while it is out of sight."""
CUNNING = 3
"""The extra weight of the best reply that an enemy could make."""


class Foe:
    """An enemy, with what is the same about it wherever the mover goes.

    Past its `horizon`, neither could fire on the other this turn. `others` are how far the mover's friends
    are from it.
    """

    def __init__(self, battle: Battle, unit: Unit, arsenal: Arsenal, mover: Unit, reach: int) -> None:
        self.unit, self.arsenal, self.twists = unit, arsenal, can_twist(unit)
        self.back = soft_back(unit) * (TWISTED_AWAY if self.twists else 1)
        self.others = sorted(
            distance(each.at, unit.at) - (0 if each.moved else each.walk_mp // 2)
            for each in battle.team(mover.side)
            if each is not mover
        )
        self.power = firepower(arsenal, unit) if unit.able else 0
        mode = unit.mode if unit.moved else WALK
        self.number = own_number(battle, unit, mode)
        self.heat = unit.heat + balance(battle, unit, unit.at, mode, unit.hexes)
        self.heat = min(0, self.heat) if unit.training else self.heat
        self.speed = 0 if unit.moved else max(unit.run_mp() - 1, unit.allowance(JUMP))
        self.evasion = evasion(battle, unit.mode, unit.hexes if unit.moved else self.speed * 2 // 3)
        self.horizon = max(reach, arsenal.reach, 1) + self.speed
        self.kick, self.strikes = blows_open_to(battle, unit)
        self.guesses: dict[tuple[int, ...], tuple[float, float]] = {}


def blows_open_to(battle: Battle, unit: Unit) -> tuple[Swing | None, list[Swing]]:
    """Its kick, and its melee weapon or else the punches of any arms that have no guns to fire."""
    allows = battle.options.allows
    if unit.prone or not unit.able:
        return None, []
    kick = swing_of(unit, KICK, unit.machine.legs[0]) if allows(KICK) else None
    if not allows(PUNCH):
        return kick, []
    if "melee" in unit.condition.working:
        return kick, [swing for arm in unit.machine.arms if (swing := swing_of(unit, MELEE, arm))][:1]
    free = [arm for arm in unit.machine.arms if not unit.condition.sound["weapon", arm]]
    return kick, [swing for arm in free if (swing := swing_of(unit, PUNCH, arm))]


class View(NamedTuple):
    """A foe from one hex. `number` and `reply` are the terrain and posture in each side's shots.

    `share` is the part of the foe's fire that would come this way.
    """

    foe: Foe
    hexes: int
    bearing: float
    seen: bool
    number: int
    reply: int
    arcs: tuple[int, ...]
    opening: float
    ahead: bool
    beside: bool
    share: float


class Gait(NamedTuple):
    """What a mode of movement over some distance does to the mover's number, its heat and its evasion."""

    mode: str
    number: int
    heat: int
    evasion: int
    risk: float


def bearing_arcs(degrees: float, twists: bool) -> tuple[int, ...]:
    """The arcs that a 'Mech can put a target in."""
    if not twists:
        return (arc_at(degrees),)
    return (FRONT,) if abs(degrees) <= 120 else (RIGHT if degrees > 0 else LEFT, REAR)


def _signed(degrees: float) -> float:
    return 180 - (180 - degrees) % 360


class Outlook:
    """One 'Mech's prospects this turn. `quiet` counts the turns that a lull has gone on too long."""

    def __init__(self, battle: Battle, unit: Unit, arsenals: dict[Unit, Arsenal]) -> None:
        self.battle, self.unit, self.arsenal = battle, unit, arsenals[unit]
        first, *rest = (
            Foe(battle, each, arsenals[each], unit, self.arsenal.reach)
            for each in nearest(unit, battle.team(1 - unit.side))
        )
        speed = max(unit.run_mp(), unit.allowance(JUMP))
        self.foes = [first, *(foe for foe in rest if distance(unit.at, foe.unit.at) <= foe.horizon + speed)]
        self.power, self.twists = firepower(self.arsenal, unit), can_twist(unit)
        self.back = soft_back(unit)
        self.kick, self.strikes = blows_open_to(battle, unit)
        self.quiet = max(0, battle.turn - max(battle.last_blood, OPENING_TURNS) - 3)
        odds = self.power / (0.1 + sum(foe.power for foe in self.foes) / len(self.foes))
        self.caution = CAUTION * min(MOST_ODDS, max(LEAST_ODDS, odds))
        self.caution *= 0.7**self.quiet * BOLDER ** max(0, battle.turn - BOLDER_FROM)
        best_range, self.urge = self._range_and_urge(first)
        self.pull = PULL * (3 + self.power) * (1 + self.quiet)
        self.best_range = max(1, best_range - 3 * self.quiet)
        self.march = marches(battle.ground, self.foes[0].unit.at) if self.quiet else None
        self._heat = unit.heat + balance(battle, unit, None, STILL, 0)
        self._places: dict[Hex, tuple[float, int, list[View]]] = {}
        self._gaits: dict[tuple[str, int], Gait] = {}
        self._blows: dict[tuple[Unit, Unit, bool, bool, int], float] = {}

    def _range_and_urge(self, foe: Foe) -> tuple[int, float]:
        """Its best range, and if it is outranged, what each hex still to close will cost it."""
        own, other, heat = self.arsenal.volley, foe.arsenal.volley, 1 - self.unit.condition.cooling
        own_kick = swing_worth(self.unit, foe.unit, self.kick, 3) if self.kick else 0
        other_kick = swing_worth(foe.unit, self.unit, foe.kick, 3) if foe.kick else 0

        def edge(hexes: int) -> float:
            dealt = own(FRONT, hexes, 6, heat) + own_kick * (hexes == 1)
            taken = other(FRONT, hexes, 6, 1 - foe.unit.condition.cooling) + other_kick * (hexes == 1)
            return dealt - RANGE_CAUTION * self.caution * taken

        best = max(
            (n for n in range(1, self.arsenal.reach + 2) if n == 1 or own(FRONT, n, 6, heat)), key=edge
        )
        loss = max(0, -edge(distance(self.unit.at, foe.unit.at)))
        if best > 1 and edge(best) > edge(max(1, best - foe.unit.run_mp())) + 1:
            # The foe gains by closing, so it leaves room for that.
            best += round(ROOM * foe.unit.run_mp() * (1 if foe.unit.moved else 2))
        return best, URGE * loss / max(3, self.unit.run_mp())

    def _place(self, at: Hex) -> tuple[float, int, list[View]]:
        """Its worth for turns to come, the heat that standing in it leaves, and each foe from it."""
        battle, unit, ground = self.battle, self.unit, self.battle.ground
        views = [self._view(at, foe) for foe in self.foes]
        first = views[0]
        far = first.hexes if self.march is None or first.seen else self.march.get(at, first.hexes + 20)
        wanted = self.best_range if first.seen else 1 if self.quiet else min(far, self.best_range)
        worth = (wanted - far) * (self.pull + self.urge if far > wanted else -TOO_CLOSE * self.pull)
        heat = self._heat
        if (depth := ground.terrain[at].water) or battle.fires:
            heat = unit.heat + balance(battle, unit, at, STILL, 0)
            worth -= 0 if not depth else 2 * fall_cost(unit) + 0.3 * self.power * (depth > 1)
        place = self._places[at] = worth, heat, views
        return place

    def _view(self, at: Hex, foe: Foe) -> View:
        battle, other, prone = self.battle, foe.unit, self.unit.prone
        ground, there = battle.ground, foe.unit.at
        hexes, toward = distance(at, there), bearing(at, there)
        lying = other.prone and other.moved
        number = reply = 0
        if hexes > foe.horizon and not self.quiet:
            sight = None
        elif sight := ground.sight(at, there, prone, lying):
            back = ground.sight(there, at, lying, prone) or sight
            smoke = smoke_modifier(battle, at, there) if battle.smoke else 0
            number = sight.modifier + smoke + (prone_modifier(battle, hexes) if lying else 0)
            reply = back.modifier + smoke + (prone_modifier(battle, hexes) if prone else 0)
        elif not other.moved:
            reply = hex_modifier(ground.terrain[at])
        degrees = _signed(toward + 180 - 60 * other.facing)
        opening = 1 + (abs(degrees) > 150) * foe.back
        beside = hexes == 1 and battle.floor(at) == battle.floor(there)
        arcs = bearing_arcs(degrees, foe.twists)
        share = 1 / (1 + bisect_right(foe.others, hexes + ALONGSIDE))
        number += foe.evasion
        return View(foe, hexes, toward, bool(sight), number, reply, arcs, opening, not degrees, beside, share)

    def gait(self, mode: str, hexes: int) -> Gait:
        if not (gait := self._gaits.get((mode, hexes))):
            battle, unit, condition = self.battle, self.unit, self.unit.condition
            rolls = (mode in (RUN, JUMP) and condition.gyro_hurt) + (mode == RUN and condition.hips > 0)
            risk = rolls * fall_cost(unit) if rolls else 0
            if mode == JUMP and condition.legs_lost:
                risk += fall_cost(unit, LOST_LEG) * condition.legs_lost
            moved = unit.hexes + hexes
            heat = movement_heat(unit, mode, moved) - movement_heat(unit, STILL, 0)
            gait = Gait(mode, own_number(battle, unit, mode), heat, evasion(battle, mode, moved), risk)
            self._gaits[mode, hexes] = gait
        return gait

    def has_a_shot(self) -> bool:
        """From where it is, without moving."""
        number, volley = own_number(self.battle, self.unit, STILL), self.arsenal.volley
        views = self._place(self.unit.at)[2]
        return any(v.seen and volley(FRONT, v.hexes, number + v.number, self._heat) > 1 for v in views)

    def score(self, at: Hex, facing: int, gait: Gait, ramming: bool = False) -> float:
        worth, heat, views = self._places.get(at) or self._place(at)
        heat += gait.heat
        if heat > 0:
            if self.unit.training:
                heat = 0
            worth -= self.arsenal.cost(heat)
        dealt = taken = 0.0
        for view in views:
            degrees = 180 - (180 - view.bearing + 60 * facing) % 360
            if view.foe.unit.moved:
                gives, takes = self._exchange(view, degrees, gait, heat)
            else:
                gives, takes = self._guess(view, gait, heat)
                if abs(degrees) > 30:
                    turned = (abs(degrees) - 30) / (150 if view.hexes <= view.foe.speed else 300)
                    gives, takes = gives * (1 - turned), takes * (1 + self.back * turned)
            taken += takes * view.share
            if gives > dealt:
                dealt = gives
            if view is views[0]:
                worth -= FACING_AWAY * (3 + self.power) * abs(degrees) / 60
        return worth + dealt * (not ramming) - self.caution * taken - gait.risk

    def _exchange(self, view: View, degrees: float, gait: Gait, heat: int) -> tuple[float, float]:
        """With a foe that has moved."""
        foe, hexes = view.foe, view.hexes
        gives = takes = 0.0
        if view.seen:
            number, reply = gait.number + view.number, foe.number + view.reply + gait.evasion
            for arc in bearing_arcs(degrees, self.twists):
                gives = max(gives, self.arsenal.volley(arc, hexes, number, heat))
            for arc in view.arcs:
                takes = max(takes, foe.arsenal.volley(arc, hexes, reply, foe.heat))
        if view.beside:
            modifier = ATTACKER_MOVEMENT[gait.mode] + view.number
            kick = self.kick if not degrees else None
            gives += self._blow_worth(
                self.unit, foe.unit, kick, self.strikes * (abs(degrees) <= 120), modifier
            )
            modifier = ATTACKER_MOVEMENT[foe.unit.mode] + view.reply + gait.evasion
            kick = foe.kick if view.ahead else None
            takes += self._blow_worth(foe.unit, self.unit, kick, foe.strikes * (FRONT in view.arcs), modifier)
        exposed = abs(degrees) > 150
        return gives * view.opening, takes * (1 + self.back * exposed * (TWISTED_AWAY if self.twists else 1))

    def _guess(self, view: View, gait: Gait, heat: int) -> tuple[float, float]:
        """With a foe that has yet to move: it may close, hold or draw off, and leans to what suits it."""
        foe = view.foe
        number, reply = gait.number + view.number, foe.number + view.reply + gait.evasion
        key = view.hexes, number, reply, heat, view.seen, gait.number
        guess = foe.guesses.get(key)
        if guess is None:
            trades = []
            for hexes in max(1, view.hexes - foe.speed), max(1, view.hexes - foe.speed // 2), view.hexes + 1:
                takes = foe.arsenal.volley(FRONT, hexes, reply, foe.heat)
                gives = self.arsenal.volley(FRONT, hexes, number, heat)
                if hexes == 1:
                    # Moving last, it picks the hex: it can line up a kick, and mostly keep clear of one.
                    modifier = ATTACKER_MOVEMENT[WALK] + view.reply + gait.evasion
                    takes += self._blow_worth(foe.unit, self.unit, foe.kick, foe.strikes, modifier)
                    modifier = ATTACKER_MOVEMENT[gait.mode] + view.number
                    gives += self._blow_worth(self.unit, foe.unit, self.kick, self.strikes, modifier) / 2
                if not self.twists and view.hexes < foe.speed:
                    takes *= 1 + self.back / 2
                trades.append((gives - takes, gives, takes))
            trades += [min(trades)] * CUNNING
            share = (1 if view.seen else HIDDEN) / len(trades)
            guess = sum([t[1] for t in trades]) * share, sum([t[2] for t in trades]) * share
            foe.guesses[key] = guess
        return guess

    def _blow_worth(
        self, unit: Unit, target: Unit, kick: Swing | None, strikes: list[Swing], modifier: int
    ) -> float:
        key = unit, target, bool(kick), bool(strikes), modifier
        if (worth := self._blows.get(key)) is None:
            kicked = swing_worth(unit, target, kick, modifier) if kick else 0
            struck = sum([swing_worth(unit, target, swing, modifier) for swing in strikes])
            worth = self._blows[key] = max(0, kicked, struck)
        return worth
