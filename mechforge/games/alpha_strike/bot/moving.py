"""Choosing a move: guess the worth of some likely places, then look closely at the best few."""

from math import cos, dist, radians, sin

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point, bearing, length, rounded, step, toward, turn_between
from mechforge.games.alpha_strike.bot.appraisal import Appraisal, Foe
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.goals import Errand, errand_for
from mechforge.games.alpha_strike.bot.worth import blow_worth, life, per_point
from mechforge.games.alpha_strike.rules.attacks import ram_damage
from mechforge.games.alpha_strike.rules.force import Ability
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE, ChooseMove, Move, overloads
from mechforge.games.alpha_strike.rules.route import reach
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS
from mechforge.games.alpha_strike.rules.to_hit import ATTACKER_MOVEMENT, MEDIUM, SHORT, is_behind
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

CAUTION = 1.5
HUNTING_PULL, MARCHING_PULL = 0.1, 0.2
"""What an inch toward its range is worth to a unit; the second while it is stuck at long range."""
CLOSE_LOOKS = 4
HOPE = 0.4
"""A close look can find a place this much better than its guess, by finding enemies out of sight."""
_TIE = 1e-9
_FAN = [(cos(radians(angle)), sin(radians(angle))) for angle in (0, 40, -40, 90, -90, 180)]


Idea = tuple[float, Mode, Point]
"""A guess at the worth of going to a place in some mode."""


def next_to_move(decision: ChooseMove) -> Unit:
    """First those that gain least from seeing the enemy's moves: the slow, and those far from the fight."""
    enemies = [enemy.spot.at for enemy in decision.battle.sides[1 - decision.side].active[:12]]

    def stake(unit: Unit) -> float:
        nearest = min([dist(unit.spot.at, at) for at in enemies], default=0)
        return -99 if unit.immobile else unit.move + 2 * unit.damage[0].points - nearest / 2

    return decision.units[0] if len(decision.units) == 1 else min(decision.units[:12], key=stake)


class Mover:
    """One unit's move. `boldness` divides its caution and the range it keeps, and quickens its hunt."""

    def __init__(self, decision: ChooseMove, unit: Unit, detours: Detours, boldness: float) -> None:
        self.decision, self.battle, self.unit = decision, decision.battle, unit
        self.start = unit.spot.at
        self.appraisal = Appraisal(self.battle, unit, CAUTION / boldness)
        hunt = self.appraisal.quarry()
        self.quarry = hunt[0] if hunt else None
        errand = errand_for(self.battle, unit)
        if errand is None:
            place, inches = ((hunt[0].x, hunt[0].y), hunt[1]) if hunt else (self.start, 0)
            far = dist(self.start, place) > BASE + MEDIUM and inches < MEDIUM
            errand = Errand(
                place, BASE + inches / boldness, (MARCHING_PULL if far else HUNTING_PULL) * boldness
            )
        self.errand = errand
        if not unit.entered and (errand.prize and not errand.edge):
            self.start = (self.battle.terrain.clamped(errand.place)[0], self.start[1])
        self.detours = detours
        self.way = detours.way(self.start, errand.place)
        self.beyond = length(self.way)

    def choose(self) -> Move:
        unit = self.unit
        if unit.immobile:
            return Move(unit.number, "standstill", (unit.spot.at,), unit.facing)
        best, most = self._best_ram()
        looks = 0
        for guess, mode, at in sorted(self._ideas(), reverse=True):
            if best and (looks >= CLOSE_LOOKS or guess + HOPE < most):
                break
            path = self._path(mode, at)
            spot = self.battle.terrain.spot(path[-1])
            if spot.fault or (spot.roof is not None and overloads(self.battle, unit, spot.roof)):
                continue
            besides = self._progress(spot.at, mode) + 0.5 * unit.heat * spot.water
            worth, target = self.appraisal.look(spot, mode, most - besides)
            if worth > most - besides + _TIE:
                move = Move(unit.number, mode, path, self._facing(spot.at, target))
                if self.decision.refusal(move):
                    continue
                best, most = move, worth + besides
            looks += 1
        return best or max(
            self.decision.moves_of(unit), key=lambda move: self._progress(move.path[-1], move.mode)
        )

    def _progress(self, at: Point, mode: Mode) -> float:
        """What the errand makes of a place."""
        place, within, pull, prize, edge, acts = self.errand
        if len(self.way) == 1:
            inches = abs(at[1] - place[1]) if edge else dist(at, place)
        else:
            turn, following, *_ = self.way
            inches = dist(at, turn) + self.beyond
            if self.detours.is_open(at, following):
                inches = dist(at, following) + self.beyond - dist(turn, following)
        if inches > within:
            return pull * (within - inches)
        return 0 if acts and mode == "sprint" else prize

    def _ideas(self) -> list[Idea]:
        unit, start, battle = self.unit, self.start, self.battle
        move, jump = unit.move, 0 if unit.spot.water else unit.jump
        goal, farthest = self.way[0], max(move, jump)
        to_goal = dist(start, goal) or 1
        east, north = (goal[0] - start[0]) / to_goal, (goal[1] - start[1]) / to_goal
        fan = [(east * along + north * across, north * along - east * across) for along, across in _FAN]
        here = unit.spot.woods + unit.spot.water
        places: list[tuple[Mode, Point, int]] = [("standstill", start, here)] if unit.entered else []
        spokes: list[tuple[Mode, float, list[Point]]] = []
        if move:
            spokes += [
                ("ground", move, fan),
                ("ground", 1.1, fan[:1] + fan[3:5] * here if unit.entered else []),
            ]
            if to_goal - self.errand.within > move or unit.heat or len(self.way) > 1:
                spokes.append(("sprint", unit.allowance("sprint"), fan[:3]))
        if jump:
            spokes.append(("jump", jump, fan[:1] if move else fan))
        for mode, inches, directions in spokes:
            places += [
                (mode, (start[0] + inches * dx, start[1] + inches * dy), here if inches < 2 else 0)
                for dx, dy in directions
            ]
        for at, cover in self._posts(farthest):
            if (inches := dist(start, at)) >= 1:
                if inches <= move:
                    places.append(("ground", at, cover))
                if inches <= jump:
                    places.append(("jump", at, cover))
        if self.errand.prize and 1 <= to_goal <= unit.allowance("sprint"):
            places.append(("sprint", goal, 0))

        guess, progress, holds = self.appraisal.guess, self._progress, battle.terrain.holds
        ideas = []
        for mode, at, cover in places:
            at = at if holds(at) else battle.terrain.clamped(at)
            ideas.append((guess(at, mode, cover) + progress(at, mode), mode, at))
        return ideas

    def _posts(self, farthest: float) -> list[tuple[Point, int]]:
        """Places with a purpose, and the cover expected there: by a foe, at the errand, and in terrain."""
        start, errand = self.start, self.errand
        posts = [(toward(errand.place, start, max(0.0, errand.within - 0.3)), 0)]
        if errand.prize:
            posts += [(step(errand.place, heading, 0.8 * errand.within), 0) for heading in (0, 120, 240)]
        for foe in self.appraisal.foes:
            at = (foe.x, foe.y)
            if foe.back and (inches := dist(start, at)) < farthest + BASE + SHORT:
                posts.append((toward(at, start, BASE + SHORT - 0.2), 0))
                if inches < farthest + 2:
                    posts += [(step(at, foe.unit.facing + 180 + side, BASE + 0.8), 0) for side in (-22, 22)]
                    if foe.gain[0] > foe.gain[1] or foe.needed[0] < foe.needed[1]:
                        posts.append((toward(at, start, BASE + 0.5), 0))
                elif is_behind(at, foe.unit.facing, start):
                    posts.append((toward(start, at, farthest), 0))
        threat = (self.quarry.x, self.quarry.y) if self.quarry else errand.place
        for feature in self.battle.terrain.features:
            center = (feature.x, feature.y)
            if dist(start, center) < farthest + feature.radius and feature.kind not in ("rough", "rubble"):
                if feature.kind == "woods":
                    wall = feature.shape.nearest(toward(center, threat, feature.radius))
                    posts += [(toward(wall, center, 0.3), 1), (feature.shape.nearest(start), 1)]
                elif feature.kind == "water":
                    posts.append((toward(feature.shape.nearest(start), center, 0.3), 1))
                else:
                    wall = feature.shape.nearest(toward(center, threat, -feature.radius))
                    posts.append((toward(wall, center, -RADIUS), 1))
        return posts

    def _path(self, mode: Mode, at: Point) -> tuple[Point, ...]:
        """Straight there, or as far toward it as the Move goes. Along a detour it turns the first corner."""
        start, turn = self.start, self.way[0]
        if mode == "standstill":
            return (start,)
        inches, allowance = dist(start, at), self.unit.allowance(mode)
        if mode == "jump" or inches <= MINIMUM_MOVE:
            return (start, self.battle.terrain.clamped(at))
        inches, first = max(self._reach(start, at, allowance), MINIMUM_MOVE), dist(start, turn)
        if len(self.way) > 1 and inches > first + 0.2 and dist(toward(start, at, first), turn) < 0.1:
            rest = self._reach(turn, self.way[1], inches - first)
            return (start, turn, self.battle.terrain.clamped(toward(turn, self.way[1], rest)))
        return (start, self.battle.terrain.clamped(toward(start, at, inches)))

    def _reach(self, start: Point, end: Point, move: float) -> float:
        inches = reach(self.battle.terrain, start, end, move, ace=Ability.ACE in self.unit.abilities)
        return inches if inches > dist(start, end) - 1e-6 else inches - 0.05

    def _facing(self, at: Point, target: Foe | None) -> float:
        """Turn the back on the least danger, keeping the target in the arc."""
        east = north = 0.0
        for foe in self.appraisal.foes:
            weight = (1 + foe.loss[1]) / (dist(at, (foe.x, foe.y)) + 1) ** 2
            east, north = east + weight * (foe.x - at[0]), north + weight * (foe.y - at[1])
        facing = bearing((0, 0), (east, north))
        aim = self.errand.place if self.errand.acts else target and (target.x, target.y)
        if aim and turn_between(facing, bearing(at, aim)) > 100:
            facing = bearing(at, aim)
        return float(round(facing))

    def _best_ram(self) -> tuple[Move | None, float]:
        """The best Charge or Death from Above, where it would beat firing from the same place."""
        unit, start = self.unit, self.start
        best, most = None, float("-inf")
        modes: tuple[Mode, ...] = ("ground", "jump")
        for foe in self.appraisal.foes:
            enemy, at = foe.unit, (foe.x, foe.y)
            if not enemy.mode or not enemy.entered or dist(start, at) - BASE > max(unit.move, unit.jump):
                continue
            end = rounded(toward(at, start, BASE))
            for mode in modes if unit.jump else modes[:1]:
                points, recoil = ram_damage(unit, enemy, jumping=mode == "jump")
                chance = ODDS[foe.needed[0] + ATTACKER_MOVEMENT[mode] + 1]
                hurt = chance * blow_worth(recoil[1], life(unit)) + (1 - chance) * blow_worth(
                    recoil[0], life(unit)
                )
                gain = chance * per_point(self.battle, enemy) * blow_worth(points, life(enemy))
                gain -= hurt * per_point(self.battle, unit)
                if gain <= max(ODDS[foe.needed[band]] * foe.gain[band] for band in (0, 1)):
                    continue
                # A sprint's worth is its danger alone.
                worth = gain + self.appraisal.guess(end, "sprint") + self._progress(end, mode)
                move = Move(
                    unit.number, mode, (start, end), float(round(bearing(start, at))), ram=enemy.number
                )
                if worth > most and not self.decision.refusal(move):
                    best, most = move, worth
        return best, most
