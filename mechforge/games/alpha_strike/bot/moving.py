"""Choosing a move: estimate the worth of some likely places, and then look closely at the best few."""

from math import cos, dist, radians, sin

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point, bearing, length, rounded, step, toward, turn_between
from mechforge.games.alpha_strike.bot.appraisal import AT_SHORT, PHYSICAL, Appraisal, EnemyView
from mechforge.games.alpha_strike.bot.detours import Detours
from mechforge.games.alpha_strike.bot.goals import Goal, goal_for
from mechforge.games.alpha_strike.bot.worth import hit_worth, points_left, worth_per_point
from mechforge.games.alpha_strike.rules.attacks import ram_damage
from mechforge.games.alpha_strike.rules.force import Ability
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE, ChooseMove, Move, overloads
from mechforge.games.alpha_strike.rules.route import reach
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS
from mechforge.games.alpha_strike.rules.to_hit import ATTACKER_MOVEMENT, MEDIUM, SHORT, is_behind
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

CAUTION = 1.5
"""What damage taken counts for against damage dealt, before the bot grows bold."""
HUNTING_PULL = 0.1
"""What an inch toward its best range is worth to a unit."""
MARCHING_PULL = 0.2
"""The same, for a unit at long range that wants to be nearer."""
CLOSE_LOOKS = 4
HOPE = 0.4
"""A close look can find a place this much better than its estimate, by finding enemies out of sight."""
COOLING_IN_WATER = 0.5
"""What standing in water is worth for each level of heat."""
SHORT_STEP = 1.1
"""The inches of a move that is just long enough not to count as standing still."""
MOST_COMPARED = 12
"""In a large force, only this many units and enemies are compared to pick who moves next."""
_TIE = 1e-9
_FAN = [(cos(radians(angle)), sin(radians(angle))) for angle in (0, 40, -40, 90, -90, 180)]
"""The directions to try, as turns from straight toward the goal."""

Place = tuple[Mode, Point, int]
"""A mode of movement, a point to move to, and the cover expected there."""


def next_to_move(decision: ChooseMove) -> Unit:
    """The unit that gains least by waiting to see the enemy's moves: a slow or a distant one."""
    if len(decision.units) == 1:
        return decision.units[0]
    enemies = decision.battle.sides[1 - decision.side].active[:MOST_COMPARED]
    enemy_places = [enemy.spot.at for enemy in enemies]

    def gain_from_waiting(unit: Unit) -> float:
        if unit.immobile:
            return -99  # Less than any unit that can move.
        nearest = min([dist(unit.spot.at, at) for at in enemy_places], default=0)
        return unit.move + 2 * unit.damage[0].points - nearest / 2

    return min(decision.units[:MOST_COMPARED], key=gain_from_waiting)


class MovePlanner:
    """The choice of one unit's move.

    `boldness` starts at 1. It divides the unit's caution and the range that it keeps, and quickens its hunt.
    """

    def __init__(self, decision: ChooseMove, unit: Unit, detours: Detours, boldness: float) -> None:
        self.decision = decision
        self.battle = decision.battle
        self.unit = unit
        self.start = unit.spot.at
        self.appraisal = Appraisal(self.battle, unit, CAUTION / boldness)
        hunt = self.appraisal.enemy_to_hunt()
        self.hunted = hunt[0] if hunt else None
        self.goal = goal_for(self.battle, unit) or self._hunting_goal(hunt, boldness)
        if not unit.entered and self.goal.prize and not self.goal.is_edge:
            # It comes on to the table straight across from its goal.
            x, _ = self.battle.terrain.clamped(self.goal.place)
            self.start = (x, self.start[1])
        self.detours = detours
        self.way = detours.way(self.start, self.goal.place)
        self.beyond_first_turn = length(self.way)

    def _hunting_goal(self, hunt: tuple[EnemyView, float] | None, boldness: float) -> Goal:
        """The goal of closing to the best range from the hunted enemy, or of staying put if there is none."""
        if not hunt:
            return Goal(self.start, within=BASE, pull=HUNTING_PULL * boldness)
        enemy, inches = hunt
        place = (enemy.x, enemy.y)
        must_march = dist(self.start, place) > BASE + MEDIUM and inches < MEDIUM
        pull = MARCHING_PULL if must_march else HUNTING_PULL
        return Goal(place, within=BASE + inches / boldness, pull=pull * boldness)

    def choose(self) -> Move:
        """The best legal move that it finds, or failing that, the legal move that best serves its goal."""
        unit = self.unit
        if unit.immobile:
            return Move(unit.number, "standstill", (unit.spot.at,), unit.facing)
        best, best_worth = self._best_ram()
        looks = 0
        for estimate, mode, at in sorted(self._estimates(), reverse=True):
            if best and (looks >= CLOSE_LOOKS or estimate + HOPE < best_worth):
                break
            path = self._path(mode, at)
            spot = self.battle.terrain.spot(path[-1])
            if spot.fault or (spot.roof is not None and overloads(self.battle, unit, spot.roof)):
                continue
            other_worth = self._progress(spot.at, mode)
            if spot.water:
                other_worth += COOLING_IN_WATER * unit.heat
            to_beat = best_worth - other_worth
            combat_worth, target = self.appraisal.true_worth(spot, mode, to_beat)
            if combat_worth > to_beat + _TIE:
                move = Move(unit.number, mode, path, self._facing(spot.at, target))
                if self.decision.refusal(move):
                    continue
                best = move
                best_worth = combat_worth + other_worth
            looks += 1
        if best:
            return best
        return max(self.decision.moves_of(unit), key=lambda move: self._progress(move.path[-1], move.mode))

    def _progress(self, at: Point, mode: Mode) -> float:
        """What a place is worth toward the goal: the prize if it has arrived, or a cost for the way to go."""
        place, within, pull, prize, is_edge, must_act = self.goal
        if len(self.way) == 1:
            inches = abs(at[1] - place[1]) if is_edge else dist(at, place)
        else:
            first_turn, next_point, *_ = self.way
            if self.detours.is_open(at, next_point):
                inches = dist(at, next_point) + self.beyond_first_turn - dist(first_turn, next_point)
            else:
                inches = dist(at, first_turn) + self.beyond_first_turn
        if inches > within:
            return pull * (within - inches)
        return 0 if must_act and mode == "sprint" else prize

    def _estimates(self) -> list[tuple[float, Mode, Point]]:
        """The likely places, each with an estimate of its worth and the mode of getting there."""
        terrain = self.battle.terrain
        estimates = []
        for mode, at, cover in self._likely_places():
            if not terrain.holds(at):
                at = terrain.clamped(at)
            estimates.append((self.appraisal.estimate(at, mode, cover) + self._progress(at, mode), mode, at))
        return estimates

    def _likely_places(self) -> list[Place]:
        """About twenty places: where it stands, a fan of moves round its goal's direction, and others."""
        unit = self.unit
        start = self.start
        move = unit.move
        jump = 0 if unit.spot.water else unit.jump
        heading_for = self.way[0]
        inches_to_go = dist(start, heading_for) or 1
        east = (heading_for[0] - start[0]) / inches_to_go
        north = (heading_for[1] - start[1]) / inches_to_go
        fan = [(east * along + north * across, north * along - east * across) for along, across in _FAN]
        straight_on = fan[:1]
        forward = fan[:3]
        sideways = fan[3:5]
        cover_here = unit.spot.woods + unit.spot.water

        straight_moves: list[tuple[Mode, float, list[Point]]] = []
        if move:
            straight_moves.append(("ground", move, fan))
            if unit.entered:
                straight_moves.append(("ground", SHORT_STEP, straight_on))
                # Each kind of cover that it stands in, woods or water, earns a try at sidestepping within it.
                for _ in range(cover_here):
                    straight_moves.append(("ground", SHORT_STEP, sideways))
            if inches_to_go - self.goal.within > move or unit.heat or len(self.way) > 1:
                straight_moves.append(("sprint", unit.allowance("sprint"), forward))
        if jump:
            straight_moves.append(("jump", jump, straight_on if move else fan))

        places: list[Place] = [("standstill", start, cover_here)] if unit.entered else []
        for mode, inches, directions in straight_moves:
            cover = cover_here if inches < 2 else 0  # After so short a move it is probably still in cover.
            for dx, dy in directions:
                places.append((mode, (start[0] + inches * dx, start[1] + inches * dy), cover))
        for at, cover in self._special_places(farthest=max(move, jump)):
            inches = dist(start, at)
            if 1 <= inches <= move:
                places.append(("ground", at, cover))
            if 1 <= inches <= jump:
                places.append(("jump", at, cover))
        if self.goal.prize and 1 <= inches_to_go <= unit.allowance("sprint"):
            places.append(("sprint", heading_for, 0))
        return places

    def _special_places(self, farthest: float) -> list[tuple[Point, int]]:
        """The places at the goal, by enemies and in cover, each with the cover expected there."""
        goal = self.goal
        in_the_open = [toward(goal.place, self.start, max(0.0, goal.within - 0.3))]
        if goal.prize:
            in_the_open += [step(goal.place, heading, 0.8 * goal.within) for heading in (0, 120, 240)]
        in_the_open += self._places_by_enemies(farthest)
        return [(at, 0) for at in in_the_open] + [(at, 1) for at in self._places_in_cover(farthest)]

    def _places_by_enemies(self, farthest: float) -> list[Point]:
        """By each enemy that has moved: just inside short range, behind it, and within a physical attack."""
        start = self.start
        places = []
        for enemy in self.appraisal.enemies:
            if not enemy.back:
                continue
            at = (enemy.x, enemy.y)
            inches = dist(start, at)
            if inches >= farthest + BASE + SHORT:
                continue
            places.append(toward(at, start, BASE + SHORT - 0.2))
            if inches < farthest + 2:
                # A little to each side of straight behind it.
                places += [step(at, enemy.unit.facing + 180 + degrees, BASE + 0.8) for degrees in (-22, 22)]
                hits_harder = enemy.gain[PHYSICAL] > enemy.gain[AT_SHORT]
                if hits_harder or enemy.needed[PHYSICAL] < enemy.needed[AT_SHORT]:
                    places.append(toward(at, start, BASE + 0.5))
            elif is_behind(at, enemy.unit.facing, start):
                places.append(toward(start, at, farthest))
        return places

    def _places_in_cover(self, farthest: float) -> list[Point]:
        """The nearby places just inside woods or water, or behind a hill or a building."""
        start = self.start
        threat = (self.hunted.x, self.hunted.y) if self.hunted else self.goal.place
        places = []
        for feature in self.battle.terrain.features:
            center = (feature.x, feature.y)
            if dist(start, center) >= farthest + feature.radius or feature.kind in ("rough", "rubble"):
                continue
            if feature.kind == "woods":
                edge_facing_threat = feature.shape.nearest(toward(center, threat, feature.radius))
                places += [toward(edge_facing_threat, center, 0.3), feature.shape.nearest(start)]
            elif feature.kind == "water":
                places.append(toward(feature.shape.nearest(start), center, 0.3))
            else:
                far_side = feature.shape.nearest(toward(center, threat, -feature.radius))
                places.append(toward(far_side, center, -RADIUS))
        return places

    def _path(self, mode: Mode, at: Point) -> tuple[Point, ...]:
        """The path straight to a point, or as far toward it as the unit's Move goes.

        A path that passes through the first turning point of a detour turns there.
        """
        start = self.start
        if mode == "standstill":
            return (start,)
        on_table = self.battle.terrain.clamped
        if mode == "jump" or dist(start, at) <= MINIMUM_MOVE:
            return (start, on_table(at))
        inches = max(self._reach(start, at, self.unit.allowance(mode)), MINIMUM_MOVE)
        if len(self.way) > 1:
            turn, next_point, *_ = self.way
            to_turn = dist(start, turn)
            if inches > to_turn + 0.2 and dist(toward(start, at, to_turn), turn) < 0.1:
                after_turn = self._reach(turn, next_point, inches - to_turn)
                return (start, turn, on_table(toward(turn, next_point, after_turn)))
        return (start, on_table(toward(start, at, inches)))

    def _reach(self, start: Point, end: Point, move: float) -> float:
        """The inches toward `end` that so much Move covers. Falling short, it keeps a margin for rounding."""
        inches = reach(self.battle.terrain, start, end, move, ace=Ability.ACE in self.unit.abilities)
        gets_there = inches > dist(start, end) - 1e-6
        return inches if gets_there else inches - 0.05

    def _facing(self, at: Point, target: EnemyView | None) -> float:
        """The facing toward the most danger, unless that would turn the unit away from its target."""
        east = north = 0.0
        for enemy in self.appraisal.enemies:
            danger = (1 + enemy.loss[AT_SHORT]) / (dist(at, (enemy.x, enemy.y)) + 1) ** 2
            east += danger * (enemy.x - at[0])
            north += danger * (enemy.y - at[1])
        facing = bearing((0, 0), (east, north))
        must_face = None
        if self.goal.must_act:
            must_face = self.goal.place
        elif target:
            must_face = (target.x, target.y)
        if must_face and turn_between(facing, bearing(at, must_face)) > 100:
            facing = bearing(at, must_face)
        return float(round(facing))

    def _best_ram(self) -> tuple[Move | None, float]:
        """The best Charge or Death from Above and its worth, if any beats a plain attack from there."""
        unit = self.unit
        start = self.start
        best = None
        best_worth = float("-inf")
        modes: tuple[Mode, ...] = ("ground", "jump") if unit.jump else ("ground",)
        for enemy in self.appraisal.enemies:
            at = (enemy.x, enemy.y)
            if (
                not enemy.unit.mode
                or not enemy.unit.entered
                or dist(start, at) - BASE > max(unit.move, unit.jump)
            ):
                continue
            end = rounded(toward(at, start, BASE))
            plain_attack = max(
                ODDS[enemy.needed[attack]] * enemy.gain[attack] for attack in (PHYSICAL, AT_SHORT)
            )
            for mode in modes:
                gain = self._ram_gain(enemy, mode)
                if gain <= plain_attack:
                    continue
                # A sprinting unit cannot attack, so the estimate for a sprint is the danger alone.
                worth = gain + self.appraisal.estimate(end, "sprint") + self._progress(end, mode)
                facing = float(round(bearing(start, at)))
                move = Move(unit.number, mode, (start, end), facing, ram=enemy.unit.number)
                if worth > best_worth and not self.decision.refusal(move):
                    best = move
                    best_worth = worth
        return best, best_worth

    def _ram_gain(self, enemy: EnemyView, mode: Mode) -> float:
        """The expected worth of a Charge or Death from Above, less that of the attacker's own damage."""
        unit = self.unit
        points, (taken_on_a_miss, taken_on_a_hit) = ram_damage(unit, enemy.unit, jumping=mode == "jump")
        chance = ODDS[enemy.needed[PHYSICAL] + ATTACKER_MOVEMENT[mode] + 1]  # Both attacks are +1 to hit.
        dealt = chance * enemy.worth_per_point * hit_worth(points, points_left(enemy.unit))
        left = points_left(unit)
        taken = chance * hit_worth(taken_on_a_hit, left) + (1 - chance) * hit_worth(taken_on_a_miss, left)
        return dealt - taken * worth_per_point(self.battle, unit)
