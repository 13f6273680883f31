"""Choosing a move: the best of the places within reach, or a charge, a booster or standing up."""

from collections.abc import Iterator
from operator import itemgetter

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, neighbour, neighbours, ring, within
from mechforge.games.battletech.bot.appraisal import SKIDDING, STUMBLING, fall_cost
from mechforge.games.battletech.bot.cover import cover_of, offset
from mechforge.games.battletech.bot.exchange import Effects, Exchange, effects_by_hexes
from mechforge.games.battletech.bot.guessing import Candidate, Gait, Guesser
from mechforge.games.battletech.bot.paths import TURNS_BY_HEXSIDES, Path, paths_of
from mechforge.games.battletech.bot.places import Place, places_of
from mechforge.games.battletech.bot.plan import Plan
from mechforge.games.battletech.bot.position_score import PositionScorer
from mechforge.games.battletech.bot.ramming import charge_gain, death_from_above_gain
from mechforge.games.battletech.bot.scope import Scope, scope_of
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.hazards import SKID, damage_rolls, jump_roll
from mechforge.games.battletech.rules.jumping import jump_mp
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
    standing_modes,
)
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE
from mechforge.games.battletech.rules.piloting import piloting_number
from mechforge.games.battletech.rules.reach import BACKWARD, FORWARD, STAND, TURNS
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from mechforge.units.hexmap import Hex

MOST_SCORED = 5
"""The most walks, runs and jumps that are scored in full for one move."""
MOST_SCORED_AMONG_SEVERAL = 4
"""The same among several enemies, where each score is dearer."""
BLIND_SPOT = 0.4
"""The part of a try that is given back when a place turns out to have no line of sight."""
SURPRISE = 0.05
"""The share of its firepower by which a 'Mech hopes that a place may prove better than was guessed."""
WORTH_STANDING = 0.4
"""The chance of standing up below which a prone 'Mech that has a shot stays down."""
WOUNDS_TO_SPARE = 2
"""A warrior with more wounds than this does not try to stand on one leg at poor odds."""
SHORTEST_CHARGE = 3
"""A charge over fewer hexes does no more damage than a kick, which would not cost the turn's fire."""
CLOSE = 2
"""A short jump that lands this near an enemy is worth a thought."""
BOOST_FAILURE = 30
"""The cost of a failed roll for MASC or a supercharger."""
HARDEST_BOOST_ROLL = 5


class MovePlanner:
    """The choice of one 'Mech's move, by the score of the most promising places that it could reach."""

    def __init__(self, battle: Battle, exchanges: list[Exchange], plan: Plan) -> None:
        self.battle = battle
        self.scorer = PositionScorer(battle, exchanges, plan)
        self.unit = self.scorer.unit
        self.walk = self._gait(WALK, mp_left(self.unit, WALK))
        self.run = self._gait(RUN, mp_left(self.unit, RUN))

    def _gait(self, mode: str, mp: int, risk: float = 0) -> Gait:
        """A mode of movement with so many MP. Its risk includes that of a fall from the 'Mech's damage."""
        unit = self.unit
        for roll in damage_rolls(unit, mode):
            risk += fall_cost(unit, roll.modifier or 0)
        return Gait(mode, mp, effects_by_hexes(self.battle, unit, mode, max(1, mp)), risk)

    def best_move(self) -> Move:
        """The move with the best score. Of equals, the first found is kept, and staying put is first."""
        if self.unit.prone:
            return self.stand_or_turn()
        booster, boosted = self._booster()
        scope = scope_of(self.unit, self.scorer.nearest.at, self.scorer.plan)
        paths = paths_of(self.battle, self.unit, self.walk.mp, boosted.mp, scope.turns_about, scope.backs)
        best_score, best = max(
            [*self._in_place(), *self._minimum_move(), *self._charges(paths), *self._deaths_from_above()],
            key=itemgetter(0),
        )
        # A guess knows only one enemy, so among several it is no bound on the score.
        is_duel = len(self.scorer.exchanges) == 1
        surprise = SURPRISE * self.scorer.scale if is_duel else float("inf")
        candidates = self._candidates(paths, boosted, scope, floor=best_score - surprise)
        worth_scoring: float = MOST_SCORED if is_duel else MOST_SCORED_AMONG_SEVERAL
        tried: set[tuple[Place, Effects]] = set()
        for guess, gait, path in candidates:
            if guess + surprise <= best_score or len(tried) >= worth_scoring:
                break
            place, _, _, _, hexes, _, _, _ = path
            if (place, gait.effects[hexes]) in tried:
                continue
            tried.add((place, gait.effects[hexes]))
            score, move = self._ending(gait, path)
            surprise = max(surprise, score - guess)
            if self.scorer.is_blind(place.at):
                worth_scoring += BLIND_SPOT
            if score <= best_score:
                continue
            if booster and gait is boosted:
                # Starting the booster is a move by itself. If it works, the path is chosen afresh.
                move = Move(move.unit, RUN, booster)
            score -= self._stumbling(move)
            if score > best_score:
                best_score = score
                best = move
        return best

    def stand_or_turn(self) -> Move:
        """The best move that keeps to the 'Mech's hex."""
        return self._stand() or max(self._in_place(), key=itemgetter(0))[1]

    def _candidates(self, paths: list[Path], boosted: Gait, scope: Scope, floor: float) -> list[Candidate]:
        """The walks, runs and jumps whose guessed worth is above the `floor`, the best first."""
        guesser = Guesser(self.scorer, scope.farthest)
        candidates = []
        if boosted is not self.run:
            longer = [path for path in paths if path[3] > self.run.mp]
            paths = [path for path in paths if path[3] <= self.run.mp]
            candidates += guesser.candidates(longer, boosted, boosted, floor)
        candidates += guesser.candidates(paths, self.walk, self.run, floor)
        if mp := jump_mp(self.battle, self.unit):
            # A jump ends at any facing, as though it had the MP for a full turn.
            jump = self._gait(JUMP, mp)._replace(mp=mp + 3)
            candidates += guesser.candidates(self._jumps(jump), jump, jump, floor)
        candidates.sort(key=itemgetter(0), reverse=True)
        return candidates

    def _score(self, at: Hex, facing: int, gait: Gait, hexes: int, ramming: bool = False) -> float:
        return self.scorer.score(at, facing, hexes, gait.effects[hexes], ramming) - gait.risk

    def _stumbling(self, move: Move) -> float:
        """The cost of the piloting rolls that the terrain along a move calls for."""
        unit = self.unit
        if move.steps in BOOSTERS:
            return 0
        if move.to:
            roll = jump_roll(self.battle, unit.at, move.to)
            rolls = [roll] if roll else []
        else:
            rolls = rolls_along(self.battle, unit, move.mode, move.steps)
        cost = 0.0
        for reason, modifier in rolls:
            cost += (SKIDDING if reason == SKID else STUMBLING) * fall_cost(unit, modifier or 0)
        return cost

    def _jumps(self, jump: Gait) -> list[Path]:
        """The jumps that are worth a thought, as paths with no steps.

        One that is too short for the best movement modifier must end in cover or close to the enemy, unless
        the 'Mech has a way to find.
        """
        scorer = self.scorer
        landings = landings_of(self.battle, self.unit)
        good_landings = landings
        if not scorer.plan.on_foot:
            in_cover = landings & cover_of(self.battle.ground).places
            good_landings = in_cover | landings.intersection(within(scorer.nearest.at, CLOSE))
        places = places_of(self.battle.ground, self.battle.edition.movement)
        paths: list[Path] = []
        best_evasion = jump.effects[-1].evasion
        for hexes, effects in enumerate(jump.effects):
            circle = ring(self.unit.at, hexes)
            for at in circle:
                if at in good_landings:
                    paths.append((places[at], 0, "", hexes, hexes, 0, 0, False))
            if effects.evasion == best_evasion:
                # Open hexes side by side are much alike, so every other one will do.
                for at in circle[::2]:
                    if at in landings and at not in good_landings:
                        paths.append((places[at], 0, "", hexes, hexes, 0, 0, False))
        return paths

    def _ending(self, gait: Gait, path: Path) -> tuple[float, Move]:
        """A path's score and move, if it ends by turning as far as it can toward the enemy."""
        place, facing, steps, cost, hexes, _, _, _ = path
        at = place.at
        toward = self.scorer.facing(at)
        if gait.mode == JUMP:
            return self._score(at, toward, gait, hexes), Move(self.unit.number, JUMP, to=at, facing=toward)
        turns, facing = _turning(facing, toward, gait.mp - cost)
        return self._score(at, facing, gait, hexes), Move(self.unit.number, gait.mode, steps + turns)

    def _in_place(self) -> Iterator[tuple[float, Move]]:
        """Staying put, and turning toward the enemies, with their scores."""
        unit = self.unit
        if unit.mode == STILL:
            score = self.scorer.score(unit.at, unit.facing, 0, self.scorer.standing)
        else:
            score = self._score(unit.at, unit.facing, self.walk if unit.mode == WALK else self.run, 0)
        yield score, Move(unit.number, unit.mode)
        toward = self.scorer.facing(unit.at)
        last_turns = ""
        for gait in self.walk, self.run:
            turns, facing = _turning(unit.facing, toward, gait.mp)
            if len(turns) > len(last_turns):
                yield self._score(unit.at, facing, gait, 0), Move(unit.number, gait.mode, turns)
                last_turns = turns

    def _minimum_move(self) -> Iterator[tuple[float, Move]]:
        """The step into a hex that costs more MP than the 'Mech has, if that is open to it."""
        unit = self.unit
        if move := minimum_move(self.battle, unit):
            gait = self.walk if move.mode == WALK else self.run
            score = self._score(neighbour(unit.at, unit.facing), unit.facing, gait, 1)
            yield score - self._stumbling(move), move

    def _charges(self, paths: list[Path]) -> Iterator[tuple[float, Move]]:
        """Each charge that is worth its hurt, with its score. It also costs the turn's fire."""
        battle = self.battle
        unit = self.unit
        if not battle.options.allows(CHARGE):
            return
        for exchange in self.scorer.exchanges:
            target = exchange.enemy.unit
            if not target.moved or distance(unit.at, target.at) > self.run.mp + 1:
                continue
            beside_target = set(neighbours(target.at))
            for place, facing, steps, cost, hexes, bad_steps, _, can_run in paths:
                if hexes < SHORTEST_CHARGE or place.at not in beside_target:
                    continue
                if bad_steps or FORWARD not in steps or BACKWARD in steps:
                    continue
                at = place.at
                toward = offset(at, target.at).hexside
                turns = TURNS_BY_HEXSIDES[(toward - facing) % 6]
                gait = self.run if can_run and cost + len(turns) > self.walk.mp else self.walk
                if cost + len(turns) > gait.mp or charge_refusal(battle, unit, at, toward, target):
                    continue
                gain = charge_gain(battle, unit, gait.mode, hexes, target, self.scorer.plan.caution)
                if gain > 0:
                    move = Move(unit.number, gait.mode, steps + turns, target=target.number)
                    score = self._score(at, toward, gait, hexes, ramming=True)
                    yield score + gain - self._stumbling(move), move

    def _deaths_from_above(self) -> Iterator[tuple[float, Move]]:
        """Each death from above that is worth its hurt, with its score. It also costs the turn's fire."""
        battle = self.battle
        unit = self.unit
        if not (unit.allowance(JUMP) and battle.options.allows(DEATH_FROM_ABOVE)):
            return
        for move in death_from_above_moves(battle, unit):
            assert move.to and move.target is not None
            target = battle.units[move.target]
            gain = death_from_above_gain(battle, unit, target, self.scorer.plan.caution)
            if gain > 0:
                hexes = distance(unit.at, target.at)
                score = self._score(move.to, move.facing, self._gait(JUMP, hexes), hexes, ramming=True)
                yield score + gain, move

    def _stand(self) -> Move | None:
        """The move to stand up, if the odds are fair or the 'Mech can do nothing where it lies."""
        unit = self.unit
        modes = standing_modes(unit)
        chance = 1 if unit.condition.has_four_legs else ODDS[piloting_number(unit)]
        if not modes or not chance:
            return None
        if chance < WORTH_STANDING and self._is_better_off_down():
            return None
        return Move(unit.number, modes[0], STAND, facing=offset(unit.at, self.scorer.nearest.at).hexside)

    def _is_better_off_down(self) -> bool:
        """Whether a 'Mech that would probably fall again should stay where it lies.

        One on one leg has little to gain while it can fire, and each try is likely to wound its warrior.
        """
        unit = self.unit
        restless = self.scorer.plan.restless
        if unit.condition.hobbled and can_fire(unit):
            return not restless or unit.wounds > WOUNDS_TO_SPARE
        return not restless and self.scorer.has_a_shot()

    def _booster(self) -> tuple[str, Gait]:
        """The step that starts the safer booster, and the run that it gives; or else a plain run."""
        unit = self.unit
        if unit.prone or not unit.allowance(RUN) or unit.mp_spent or unit.mode not in (STILL, RUN):
            return "", self.run
        ready = [
            (ODDS[boost_number(unit, role)], letter)
            for letter, role in BOOSTERS.items()
            if role in unit.condition.working and role not in unit.boosts
        ]
        chance, letter = max(ready, default=(0, ""))
        if chance < ODDS[HARDEST_BOOST_ROLL]:
            return "", self.run
        return letter, self._gait(RUN, unit.run_mp(unit.extra_speed + 1), risk=(1 - chance) * BOOST_FAILURE)


def _turning(facing: int, toward: int, mp: int) -> tuple[str, int]:
    """The steps that turn from one facing toward another as far as the MP allow, and the facing reached."""
    steps = TURNS_BY_HEXSIDES[(toward - facing) % 6][:mp]
    return steps, (facing + sum([TURNS[letter] for letter in steps])) % 6
