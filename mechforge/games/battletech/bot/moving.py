"""Choosing a move: the best of the places within reach, or a charge, a booster or standing up."""

from collections.abc import Iterable, Iterator
from itertools import chain

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import bearing, distance, neighbours
from mechforge.games.battletech.bot.appraisal import LYING_DOWN, fall_cost
from mechforge.games.battletech.bot.position_score import Outlook
from mechforge.games.battletech.rules.movement import (
    BOOSTERS,
    STANDING_MP,
    Move,
    boost_number,
    charge_refusal,
    landings_of,
    mp_left,
    pounces,
    routes_of,
)
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE
from mechforge.games.battletech.rules.physical_attacks import charge_damage, pounce_damage, ram_number
from mechforge.games.battletech.rules.piloting import fall_damage, piloting_number
from mechforge.games.battletech.rules.reach import BACKWARD, FORWARD, STAND, TURNS, Route, step_refusal
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK
from mechforge.units.hexmap import Hex

WORTH_STANDING = 0.4
WADING = 1.5
CLOSE = 2
BOOST_FAILURE = 30


class Planner(Outlook):
    def best_move(self) -> Move:
        unit = self.unit
        if unit.prone and (rising := self._stand()):
            return rising
        best = self.score(unit.at, unit.facing, self.gait(unit.mode, 0))
        move, wet = Move(unit.number, unit.mode), fall_cost(unit, -1) * WADING
        routes = self._routes()
        for mode, (at, facing, steps, hexes, wettings) in routes:
            gait = self.gait(mode, hexes)
            worth = self.score(at, facing, gait) - wet * wettings
            if worth > best:
                best = worth
                move = Move(unit.number, mode, steps) if steps else Move(unit.number, JUMP, "", at, facing)
        return max([(best, move), *self._rams(routes), *self._boosts()], key=lambda scored: scored[0])[1]

    def _routes(self) -> list[tuple[str, Route]]:
        """Those worth scoring. It never runs where a walk would do."""
        battle, unit = self.battle, self.unit
        walk, found = mp_left(unit, WALK), list[tuple[str, Route]]()
        for mode, least in (WALK, 1), (RUN, walk + 1):
            if mp_left(unit, mode):
                reached = chain(*routes_of(battle, unit, mode)[least:])
                found += [(mode, route) for route in self._best_faced(mode, reached)]
        step = battle.ground.steps[unit.at][unit.facing]
        stuck = step and 0 < walk < step.cost and unit.mode == STILL and not unit.prone
        if step and stuck and not (battle.occupant(step.to) or step_refusal(step, 0, False)):
            found.append((WALK, (step.to, unit.facing, FORWARD, 1, step.depth > 0)))
        return [*found, *self._jumps()]

    def _best_faced(self, mode: str, routes: Iterable[Route]) -> list[Route]:
        """None that ends by turning its back; and against a lone foe, one facing for like routes to a hex."""
        enemy, alone = self.foes[0].unit.at, len(self.foes) == 1 and not self.quiet
        bearings: dict[Hex, float] = {}
        evasions: dict[int, int] = {}
        kept: dict[object, tuple[float, Route]] = {}
        for route in routes:
            at, facing, steps, hexes, wettings = route
            if at not in bearings:
                bearings[at] = bearing(at, enemy)
            off = abs(180 - (180 - bearings[at] + 60 * facing) % 360)
            if off > 90 and hexes and steps[-1] in TURNS and not self.quiet:
                continue
            if hexes not in evasions:
                evasions[hexes] = self.gait(mode, hexes).evasion
            key = at, evasions[hexes], wettings, alone or facing
            if key not in kept or off < kept[key][0]:
                kept[key] = off, route
        return [route for _, route in kept.values()]

    def _jumps(self) -> Iterator[tuple[str, Route]]:
        """A short hop is worth its heat and its aim only into cover, close to a foe, or to get unstuck."""
        battle, unit, enemy = self.battle, self.unit, self.foes[0].unit.at
        terrain, most = battle.ground.terrain, mp_left(unit, JUMP)
        far = max((hexes for hexes in battle.tables.target_movement if hexes <= most), default=0)
        for at in landings_of(battle, unit):
            hexes, facing = distance(unit.at, at), round(bearing(at, enemy) / 60) % 6
            if hexes < far and not (self.quiet or terrain[at].woods or distance(at, enemy) <= CLOSE):
                screen = terrain.get(neighbours(at)[facing])
                if not screen or screen.level <= terrain[at].level:
                    continue
            yield JUMP, (at, facing, "", hexes, bool(terrain[at].water or terrain[unit.at].water))

    def _rams(self, routes: list[tuple[str, Route]]) -> Iterator[tuple[float, Move]]:
        """A charge or death from above costs the turn's fire, and hurts the attacker too."""
        battle, unit = self.battle, self.unit
        ahead = {
            (at, (way + 3) % 6): foe.unit
            for foe in self.foes
            for way, at in enumerate(neighbours(foe.unit.at))
        }
        for mode, (at, facing, steps, hexes, wettings) in routes if battle.options.allows(CHARGE) else ():
            target = ahead.get((at, facing))
            if not target or wettings or FORWARD not in steps or BACKWARD in steps:
                continue
            if not charge_refusal(battle, unit, at, facing, target):
                gain = charge_damage(unit, unit.hexes + hexes) + fall_cost(target, 2)
                gain -= self.caution * (fall_damage(target) + fall_cost(unit, 2))
                worth = self.score(at, facing, self.gait(mode, hexes), ramming=True)
                chance = ODDS[ram_number(battle, unit, mode, target)]
                yield worth + chance * gain, Move(unit.number, mode, steps, target=target.number)
        for move in pounces(battle, unit) if battle.options.allows(DEATH_FROM_ABOVE) else ():
            target = battle.units[move.target or 0]
            chance = ODDS[ram_number(battle, unit, JUMP, target)]
            harm = chance * (fall_damage(unit) + fall_cost(unit, 4)) + (1 - chance) * (
                fall_damage(unit, 1) + LYING_DOWN
            )
            gain = chance * (1.3 * pounce_damage(unit) + fall_cost(target, 2)) - max(0.3, self.caution) * harm
            gait = self.gait(JUMP, distance(unit.at, target.at))
            yield self.score(move.to or unit.at, move.facing, gait, ramming=True) + gain, move

    def _stand(self) -> Move | None:
        """It tries if the odds are fair, or if it can do nothing where it lies."""
        unit = self.unit
        mode = next((mode for mode in (WALK, RUN) if mp_left(unit, mode) >= STANDING_MP), None)
        chance = 1 if unit.condition.steady else ODDS[piloting_number(unit)]
        if not mode or not chance:
            return None
        if chance < WORTH_STANDING and not self.quiet and self.has_a_shot():
            return None
        return Move(unit.number, mode, STAND)

    def _boosts(self) -> Iterator[tuple[float, Move]]:
        """Starting a booster is worth the best place that only it would reach, less the risk of failure."""
        unit = self.unit
        if unit.prone or unit.mp_spent or unit.mode not in (STILL, RUN):
            return
        ready = [
            (ODDS[boost_number(unit, role)], letter)
            for letter, role in BOOSTERS.items()
            if role in unit.condition.working and role not in unit.boosts
        ]
        chance, letter = max(ready, default=(0, ""))
        if chance >= ODDS[5]:
            run, wet = mp_left(unit, RUN), fall_cost(unit, -1) * WADING
            further = routes_of(self.battle, unit, RUN, unit.run_mp(len(unit.boosts) + 1) - run)[run + 1 :]
            for at, facing, _, hexes, wettings in self._best_faced(RUN, chain(*further)):
                worth = self.score(at, facing, self.gait(RUN, hexes)) - wet * wettings
                yield worth - (1 - chance) * BOOST_FAILURE, Move(unit.number, RUN, letter)
