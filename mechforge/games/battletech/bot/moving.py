"""Choosing a move: the best of the places within reach, or a charge, a booster or standing up."""

from collections.abc import Iterable, Iterator
from itertools import chain

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import bearing, distance, neighbours
from mechforge.games.battletech.bot.appraisal import LYING_DOWN, fall_cost
from mechforge.games.battletech.bot.position_score import PositionScorer
from mechforge.games.battletech.rules.movement import (
    BOOSTERS,
    Move,
    boost_number,
    charge_refusal,
    death_from_above_moves,
    landings_of,
    minimum_move,
    mp_left,
    rolls_along,
    routes_of,
    standing_modes,
)
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE
from mechforge.games.battletech.rules.physical_attacks import (
    CHARGING,
    LANDING_ON_A_MECH,
    RAMMED,
    charge_damage,
    death_from_above_damage,
    landing_damage,
    ram_number,
)
from mechforge.games.battletech.rules.piloting import (
    fall_damage,
    missed_jump_damage,
    piloting_number,
    water_modifier,
)
from mechforge.games.battletech.rules.reach import BACKWARD, FORWARD, STAND, TURNS, Route
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK
from mechforge.units.hexmap import Hex

WORTH_STANDING = 0.4
"""The chance of standing up below which a prone 'Mech that has a shot stays down."""
WADING = 1.5
"""A piloting roll for water counts as this many rolls at depth 1."""
CLOSE = 2
"""A short jump that lands this near an enemy is worth scoring."""
BOOST_FAILURE = 30
"""The cost of a failed roll for MASC or a supercharger."""
HARDEST_BOOST_ROLL = 5
LEAST_RAM_CAUTION = 0.3
"""However bold the bot has grown, its own damage from death from above counts for this much."""
DAMAGE_FROM_ABOVE = 1.3
"""The worth of a point of damage from death from above, which may well find the head."""


class MovePlanner(PositionScorer):
    """The choice of one 'Mech's move, by the score of each place that it could reach."""

    def best_move(self) -> Move:
        """The move with the best score. Of equals, the first found is kept, and staying put is first."""
        unit = self.unit
        if unit.prone and (standing_up := self._stand()):
            return standing_up
        best = Move(unit.number, unit.mode)
        best_score = self.score(unit.at, unit.facing, self.move_effects(unit.mode, 0))
        water_cost = self._water_cost()
        routes = self._routes()
        for mode, (at, facing, steps, hexes, water_rolls) in routes:
            score = self.score(at, facing, self.move_effects(mode, hexes)) - water_cost * water_rolls
            if score > best_score:
                best_score = score
                best = (
                    Move(unit.number, mode, steps) if steps else Move(unit.number, JUMP, to=at, facing=facing)
                )
        for score, move in chain(self._charges(routes), self._deaths_from_above(), self._boosts()):
            if score > best_score:
                best_score = score
                best = move
        return best

    def _water_cost(self) -> float:
        """The cost of each piloting roll for water along a route."""
        return fall_cost(self.unit, water_modifier(depth=1)) * WADING

    def _routes(self) -> list[tuple[str, Route]]:
        """The routes that are worth scoring, each with its mode. It never runs where a walk would do."""
        battle = self.battle
        unit = self.unit
        walk_mp = mp_left(unit, WALK)
        found: list[tuple[str, Route]] = []
        for mode, least_cost in (WALK, 1), (RUN, walk_mp + 1):
            if mp_left(unit, mode):
                routes = chain(*routes_of(battle, unit, mode)[least_cost:])
                found += [(mode, route) for route in self._with_useful_facings(mode, routes)]
        # The hex ahead may cost more than it has, and yet be open to it as its whole move.
        if move := minimum_move(battle, unit):
            rolls = len(rolls_along(battle, unit, move.mode, move.steps))
            found.append((move.mode, (neighbours(unit.at)[unit.facing], unit.facing, move.steps, 1, rolls)))
        return [*found, *self._jumps()]

    def _with_useful_facings(self, mode: str, routes: Iterable[Route]) -> list[Route]:
        """The routes, less those that their facing makes not worth scoring.

        A route that ends by turning away from the nearest enemy is dropped. Against a lone enemy, only the
        best facing is kept among like routes to a hex. When the game has gone quiet, all are kept.
        """
        enemy_at = self.enemies[0].unit.at
        best_facing_only = len(self.enemies) == 1 and not self.quiet_turns
        bearings: dict[Hex, float] = {}
        evasions: dict[int, int] = {}
        kept: dict[object, tuple[float, Route]] = {}
        for route in routes:
            at, facing, steps, hexes, water_rolls = route
            if at not in bearings:
                bearings[at] = bearing(at, enemy_at)
            degrees_off = abs(180 - (180 - bearings[at] + 60 * facing) % 360)
            if degrees_off > 90 and hexes and steps[-1] in TURNS and not self.quiet_turns:
                continue
            if hexes not in evasions:
                evasions[hexes] = self.move_effects(mode, hexes).evasion
            key = at, evasions[hexes], water_rolls, None if best_facing_only else facing
            if key not in kept or degrees_off < kept[key][0]:
                kept[key] = degrees_off, route
        return [route for _, route in kept.values()]

    def _jumps(self) -> Iterator[tuple[str, Route]]:
        """The jumps that are worth scoring, each ending with the 'Mech facing the nearest enemy.

        One that is too short for the best movement modifier counts only if it ends in woods, behind a hill
        or close to the enemy, or if the game has gone quiet.
        """
        battle = self.battle
        unit = self.unit
        enemy_at = self.enemies[0].unit.at
        terrain = battle.ground.terrain
        jump_mp = mp_left(unit, JUMP)
        long_jump = max((hexes for hexes in battle.tables.target_movement if hexes <= jump_mp), default=0)
        for at in landings_of(battle, unit):
            hexes = distance(unit.at, at)
            facing = round(bearing(at, enemy_at) / 60) % 6
            if hexes < long_jump and not (
                self.quiet_turns or terrain[at].woods or distance(at, enemy_at) <= CLOSE
            ):
                in_front = terrain.get(neighbours(at)[facing])
                if not in_front or in_front.level <= terrain[at].level:
                    continue
            water_rolls = 1 if terrain[at].water or terrain[unit.at].water else 0
            yield JUMP, (at, facing, "", hexes, water_rolls)

    def _charges(self, routes: list[tuple[str, Route]]) -> Iterator[tuple[float, Move]]:
        """Each charge along one of the routes, with its score. It costs the turn's fire, and hurts both."""
        battle = self.battle
        unit = self.unit
        if not battle.options.allows(CHARGE):
            return
        target_ahead = {}  # By the hex and facing from which it would be charged.
        for enemy in self.enemies:
            for way, at in enumerate(neighbours(enemy.unit.at)):
                target_ahead[at, (way + 3) % 6] = enemy.unit
        for mode, (at, facing, steps, hexes, water_rolls) in routes:
            target = target_ahead.get((at, facing))
            if not target or water_rolls or FORWARD not in steps or BACKWARD in steps:
                continue
            if charge_refusal(battle, unit, at, facing, target):
                continue
            dealt = charge_damage(unit, unit.hexes + hexes) + fall_cost(target, RAMMED)
            taken = fall_damage(target) + fall_cost(unit, CHARGING)
            chance = ODDS[ram_number(battle, unit, mode, target)]
            score = self.score(at, facing, self.move_effects(mode, hexes), ramming=True)
            score += chance * (dealt - self.caution * taken)
            yield score, Move(unit.number, mode, steps, target=target.number)

    def _deaths_from_above(self) -> Iterator[tuple[float, Move]]:
        """Each death from above, with its score. It costs the turn's fire, and a miss is a hard fall."""
        battle = self.battle
        unit = self.unit
        if not battle.options.allows(DEATH_FROM_ABOVE):
            return
        for move in death_from_above_moves(battle, unit):
            assert move.to and move.target is not None
            target = battle.units[move.target]
            chance = ODDS[ram_number(battle, unit, JUMP, target)]
            dealt = DAMAGE_FROM_ABOVE * death_from_above_damage(unit) + fall_cost(target, RAMMED)
            taken_on_a_hit = landing_damage(unit) + fall_cost(unit, LANDING_ON_A_MECH)
            taken_on_a_miss = missed_jump_damage(unit) + LYING_DOWN
            taken = chance * taken_on_a_hit + (1 - chance) * taken_on_a_miss
            gain = chance * dealt - max(LEAST_RAM_CAUTION, self.caution) * taken
            effects = self.move_effects(JUMP, distance(unit.at, target.at))
            yield self.score(move.to, move.facing, effects, ramming=True) + gain, move

    def _stand(self) -> Move | None:
        """The move to stand up, if the odds are fair or the 'Mech can do nothing where it lies."""
        unit = self.unit
        modes = standing_modes(unit)
        chance = 1 if unit.condition.has_four_legs else ODDS[piloting_number(unit)]
        if not modes or not chance:
            return None
        if chance < WORTH_STANDING and not self.quiet_turns and self.has_a_shot():
            return None
        facing = round(bearing(unit.at, self.enemies[0].unit.at) / 60) % 6
        return Move(unit.number, modes[0], STAND, facing=facing)

    def _boosts(self) -> Iterator[tuple[float, Move]]:
        """The move to start the safer booster, scored for each place that only it would reach."""
        unit = self.unit
        if unit.prone or unit.condition.hobbled or unit.mp_spent or unit.mode not in (STILL, RUN):
            return
        ready = [
            (ODDS[boost_number(unit, role)], letter)
            for letter, role in BOOSTERS.items()
            if role in unit.condition.working and role not in unit.boosts
        ]
        chance, letter = max(ready, default=(0, ""))
        if chance < ODDS[HARDEST_BOOST_ROLL]:
            return
        run_mp = mp_left(unit, RUN)
        extra_mp = unit.run_mp(unit.extra_speed + 1) - run_mp
        longer_routes = routes_of(self.battle, unit, RUN, extra_mp)[run_mp + 1 :]
        water_cost = self._water_cost()
        for at, facing, _, hexes, water_rolls in self._with_useful_facings(RUN, chain(*longer_routes)):
            score = self.score(at, facing, self.move_effects(RUN, hexes)) - water_cost * water_rolls
            yield score - (1 - chance) * BOOST_FAILURE, Move(unit.number, RUN, letter)
