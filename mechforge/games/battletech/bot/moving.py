"""Choosing a move: the best of the places within reach, or a charge, a booster or standing up."""

from collections.abc import Iterator
from operator import itemgetter

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, neighbour, neighbours, turns_between, within
from mechforge.games.battletech.bot.appraisal import fall_cost
from mechforge.games.battletech.bot.cover import offset
from mechforge.games.battletech.bot.exchange import Effects, Exchange, effects_of
from mechforge.games.battletech.bot.paths import TURNS_BY_HEXSIDES, Path, paths_of
from mechforge.games.battletech.bot.plan import Plan
from mechforge.games.battletech.bot.position_score import Guesses, PositionScorer
from mechforge.games.battletech.bot.ramming import charge_gain, death_from_above_gain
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
from mechforge.games.battletech.rules.piloting import piloting_number, water_modifier
from mechforge.games.battletech.rules.reach import BACKWARD, FORWARD, STAND, TURNS
from mechforge.games.battletech.rules.to_hit import evasion
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from mechforge.units.hexmap import Hex

HEXES_SURVEYED = 12
"""The most hexes that are scored in full for one move."""
SURPRISE = 0.05
"""The share of its firepower by which a 'Mech hopes that a place may prove better than was guessed."""
TURNS_SHORT = (0, 0.06, 0.3, 0.6)
"""The share of its firepower that a 'Mech is guessed to lose, by the hexsides that it cannot turn."""
WORTH_STANDING = 0.4
"""The chance of standing up below which a prone 'Mech that has a shot stays down."""
WOUNDS_TO_SPARE = 2
"""A warrior with more wounds than this does not try to stand on one leg at poor odds."""
STUMBLING = 1.5
"""A piloting roll along the way counts for this many rolls, since a fall also cuts the move short."""
SKIDDING = 2.5
"""A roll against a skid counts for this many, since the slide also does damage and leaves it easy to hit."""
CLOSE = 2
"""A short jump that lands this near an enemy is worth a thought."""
BOOST_FAILURE = 30
"""The cost of a failed roll for MASC or a supercharger."""
HARDEST_BOOST_ROLL = 5

Candidate = tuple[float, str, Path]
"""A way to reach a hex: its guessed worth, its mode and its path. A jump's path has no steps."""


class MovePlanner:
    """The choice of one 'Mech's move, by the score of the most promising places that it could reach."""

    def __init__(self, battle: Battle, exchanges: list[Exchange], plan: Plan) -> None:
        self.battle = battle
        self.scorer = PositionScorer(battle, exchanges, plan)
        unit = self.unit = self.scorer.unit
        self.mp = {mode: mp_left(unit, mode) for mode in (WALK, RUN)}
        self.booster, self.boost_risk = self._booster()
        self.boosted_mp = unit.run_mp(unit.extra_speed + 1) if self.booster else self.mp[RUN]
        self._effects: dict[tuple[str, int], Effects] = {}
        self._risks = {
            mode: sum([fall_cost(unit, roll.modifier or 0) for roll in damage_rolls(unit, mode)])
            for mode in (STILL, WALK, RUN, JUMP)
        }

    def best_move(self) -> Move:
        """The move with the best score. Of equals, the first found is kept, and staying put is first."""
        if self.unit.prone:
            return self.stand_or_turn()
        paths = paths_of(self.battle, self.unit, self.mp[WALK], self.boosted_mp)
        best_score, best = max(
            [*self._in_place(), *self._minimum_move(), *self._charges(paths), *self._deaths_from_above()],
            key=itemgetter(0),
        )
        candidates = self._on_foot(paths) + self._jumps()
        candidates.sort(key=itemgetter(0), reverse=True)
        surveys = self.scorer.surveys
        most_surveys = len(surveys) + HEXES_SURVEYED
        surprise = SURPRISE * self.scorer.scale
        for guess, mode, path in candidates:
            if guess + surprise <= best_score or len(surveys) >= most_surveys:
                break
            for score, move in self._endings(mode, path):
                surprise = max(surprise, score - guess)
                if score > best_score:
                    score -= self._stumbling(move)
                if score > best_score:
                    best_score = score
                    best = move
        return best

    def stand_or_turn(self) -> Move:
        """The best move that keeps to the 'Mech's hex."""
        return self._stand() or max(self._in_place(), key=itemgetter(0))[1]

    def effects(self, mode: str, hexes: int) -> Effects:
        """The effects of moving that many more hexes in that mode."""
        if (mode, hexes) not in self._effects:
            self._effects[mode, hexes] = effects_of(self.battle, self.unit, mode, self.unit.hexes + hexes)
        return self._effects[mode, hexes]

    def _score(self, at: Hex, facing: int, mode: str, hexes: int, ramming: bool = False) -> float:
        """The score of a move, less the risk that the 'Mech's damage makes it fall."""
        effects = self.effects(mode, hexes)
        return self.scorer.score(at, facing, hexes, effects, ramming) - self._risks[mode]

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

    def _on_foot(self, paths: list[Path]) -> list[Candidate]:
        """Each walk and run, with its guessed worth. It runs only to go farther, or to be able to turn."""
        walk_mp = self.mp[WALK]
        run_mp = self.mp[RUN]
        most_hexes = max([path[4] for path in paths], default=0)
        walks = [self.effects(WALK, hexes) for hexes in range(min(walk_mp, most_hexes) + 1)]
        runs = [self.effects(RUN, hexes) for hexes in range(most_hexes + 1)]
        running_risk = self._risks[RUN]
        wading = STUMBLING * fall_cost(self.unit, water_modifier(depth=1))
        skidding = SKIDDING * fall_cost(self.unit)
        facing_costs = [share * self.scorer.scale for share in TURNS_SHORT]
        known: dict[Hex, tuple[int, float, Guesses]] = {}
        candidates = []
        for path in paths:
            at, facing, _, cost, hexes, bad_steps, skids, can_run = path
            if at not in known:
                known[at] = self.scorer.guess(at)
            toward, loss, guesses = known[at]
            loss += wading * bad_steps
            cost_with_turns = cost + turns_between(facing, toward)
            if cost <= walk_mp:
                turns_short = cost_with_turns - walk_mp if cost_with_turns > walk_mp else 0
                candidates.append((guesses[walks[hexes]] - loss - facing_costs[turns_short], WALK, path))
            if can_run and cost_with_turns > walk_mp:
                mp = run_mp
                if cost > run_mp:
                    mp = self.boosted_mp
                    loss += self.boost_risk
                turns_short = cost_with_turns - mp if cost_with_turns > mp else 0
                loss += running_risk + skidding * skids + facing_costs[turns_short]
                candidates.append((guesses[runs[hexes]] - loss, RUN, path))
        return candidates

    def _jumps(self) -> list[Candidate]:
        """The jumps that are worth a thought, each with its guessed worth.

        One that is too short for the best movement modifier must end in cover or close to the enemy, unless
        the 'Mech has a way to find.
        """
        battle = self.battle
        scorer = self.scorer
        start = self.unit.at
        mp = jump_mp(battle, self.unit)
        if not mp:
            return []
        best_evasion = evasion(battle, JUMP, mp)
        jumps = [self.effects(JUMP, hexes) for hexes in range(mp + 1)]
        near_enemy = within(scorer.nearest.at, CLOSE)
        candidates = []
        for at in landings_of(battle, self.unit):
            hexes = distance(start, at)
            effects = jumps[hexes]
            is_short = effects.evasion < best_evasion
            if is_short and not (at in scorer.cover.places or at in near_enemy or scorer.plan.on_foot):
                continue
            toward, loss, guesses = scorer.guess(at)
            path = at, toward, "", 0, hexes, 0, 0, False
            candidates.append((guesses[effects] - loss - self._risks[JUMP], JUMP, path))
        return candidates

    def _endings(self, mode: str, path: Path) -> Iterator[tuple[float, Move]]:
        """A path's scores and moves, as it ends by turning as far as it can toward each of the enemies."""
        number = self.unit.number
        at, facing, steps, cost, hexes, _, _, _ = path
        if mode == JUMP:
            for toward in self.scorer.facings(at):
                yield self._score(at, toward, JUMP, hexes), Move(number, JUMP, to=at, facing=toward)
            return
        is_boosted = cost > self.mp[mode]
        mp_to_turn = (self.boosted_mp if is_boosted else self.mp[mode]) - cost
        for toward in self.scorer.facings(at):
            turns, last_facing = _turning(facing, toward, mp_to_turn)
            score = self._score(at, last_facing, mode, hexes)
            if is_boosted:
                # Starting the booster is a move by itself. If it works, the path is chosen afresh.
                yield score - self.boost_risk, Move(number, RUN, self.booster)
            else:
                yield score, Move(number, mode, steps + turns)

    def _in_place(self) -> Iterator[tuple[float, Move]]:
        """Staying put, and turning toward the enemies, with their scores."""
        unit = self.unit
        yield self._score(unit.at, unit.facing, unit.mode, 0), Move(unit.number, unit.mode)
        for toward in self.scorer.facings(unit.at):
            last_turns = ""
            for mode in WALK, RUN:
                turns, facing = _turning(unit.facing, toward, self.mp[mode])
                if len(turns) > len(last_turns):
                    yield self._score(unit.at, facing, mode, 0), Move(unit.number, mode, turns)
                    last_turns = turns

    def _minimum_move(self) -> Iterator[tuple[float, Move]]:
        """The step into a hex that costs more MP than the 'Mech has, if that is open to it."""
        unit = self.unit
        if move := minimum_move(self.battle, unit):
            score = self._score(neighbour(unit.at, unit.facing), unit.facing, move.mode, 1)
            yield score - self._stumbling(move), move

    def _charges(self, paths: list[Path]) -> Iterator[tuple[float, Move]]:
        """Each charge that is worth its hurt, with its score. It also costs the turn's fire."""
        battle = self.battle
        unit = self.unit
        if not battle.options.allows(CHARGE):
            return
        for exchange in self.scorer.exchanges:
            target = exchange.enemy.unit
            if not target.moved or distance(unit.at, target.at) > self.mp[RUN] + 1:
                continue
            beside_target = neighbours(target.at)
            for at, facing, steps, cost, hexes, bad_steps, _, can_run in paths:
                if at not in beside_target or bad_steps or FORWARD not in steps or BACKWARD in steps:
                    continue
                toward = offset(at, target.at).hexside
                turns = TURNS_BY_HEXSIDES[(toward - facing) % 6]
                mode = RUN if can_run and cost + len(turns) > self.mp[WALK] else WALK
                if cost + len(turns) > self.mp[mode] or charge_refusal(battle, unit, at, toward, target):
                    continue
                gain = charge_gain(battle, unit, mode, hexes, target, self.scorer.plan.caution)
                if gain > 0:
                    move = Move(unit.number, mode, steps + turns, target=target.number)
                    score = self._score(at, toward, mode, hexes, ramming=True)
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
                yield self._score(move.to, move.facing, JUMP, hexes, ramming=True) + gain, move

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

    def _booster(self) -> tuple[str, float]:
        """The step that starts the safer booster, and the cost of its risk. It is empty if none is safe."""
        unit = self.unit
        if unit.prone or not unit.allowance(RUN) or unit.mp_spent or unit.mode not in (STILL, RUN):
            return "", 0
        ready = [
            (ODDS[boost_number(unit, role)], letter)
            for letter, role in BOOSTERS.items()
            if role in unit.condition.working and role not in unit.boosts
        ]
        chance, letter = max(ready, default=(0, ""))
        if chance < ODDS[HARDEST_BOOST_ROLL]:
            return "", 0
        return letter, (1 - chance) * BOOST_FAILURE


def _turning(facing: int, toward: int, mp: int) -> tuple[str, int]:
    """The steps that turn from one facing toward another as far as the MP allow, and the facing reached."""
    steps = TURNS_BY_HEXSIDES[(toward - facing) % 6][:mp]
    return steps, (facing + sum([TURNS[letter] for letter in steps])) % 6
