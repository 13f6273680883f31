"""A quick guess at the worth of every move, which picks out the few that are worth scoring in full.

It traces no line of sight, looks only at the nearest enemy, and expects just one reply from it. It runs for
every hex within reach, so all that can be is worked out before the loop.
"""

from typing import NamedTuple

from mechforge.games.battletech.bot.appraisal import SKIDDING, STUMBLING, VolleysByDistance, fall_cost
from mechforge.games.battletech.bot.cover import OFFSETS
from mechforge.games.battletech.bot.exchange import Effects
from mechforge.games.battletech.bot.paths import Path
from mechforge.games.battletech.bot.plan import NO_WAY_THERE
from mechforge.games.battletech.bot.position_score import PositionScorer
from mechforge.games.battletech.rules.piloting import water_modifier
from mechforge.games.battletech.rules.tables import FRONT

TURNS_SHORT = (0, 0.04, 0.3, 0.6)
"""The share of its firepower that a 'Mech is guessed to lose, by the hexsides that it cannot turn."""
FIRE_BEHIND = 0.4
"""The share of its fire that an enemy is guessed to keep against a 'Mech outside its torso's arcs."""
_TURNS = (0, 1, 2, 3, 2, 1)
"""The turns that change a facing by so many hexsides."""


class Gait(NamedTuple):
    """One mode of movement, as it stands this turn."""

    mode: str
    mp: int
    effects: list[Effects]  # By the hexes moved.
    risk: float  # The cost of any rolls that it calls for.


Candidate = tuple[float, Gait, Path]
"""A way to reach a hex, and its guessed worth."""


class Guesser:
    """The guessed worth of one 'Mech's moves this turn, of those that end no farther off than `farthest`."""

    def __init__(self, scorer: PositionScorer, farthest: int) -> None:
        self.scorer = scorer
        self.farthest = farthest
        nearest = scorer.nearest
        ground = scorer.battle.ground
        self.wading = STUMBLING * fall_cost(scorer.unit, water_modifier(depth=1))
        self.skidding = SKIDDING * fall_cost(scorer.unit)
        # The enemy's effects, the modifier to hit it, and the hexes by which it has yet to close.
        holding = scorer.holding_worths
        self.enemy = holding.its, holding.to_hit_it, holding.closes
        if nearest.moved:
            to_hit_it = nearest.effects.evasion + ground.hex_modifier(nearest.at) + nearest.immobile
            self.enemy = nearest.effects, to_hit_it, 0
        # What damage dealt and taken are multiplied by, for each way that the enemy may lie from a hex.
        self.flanks = [(1.0, scorer.threat)] * 6
        if nearest.moved:
            facing = nearest.enemy.unit.facing
            self.flanks[facing] = nearest.rear_worth(nearest.enemy), FIRE_BEHIND * scorer.threat
            if not nearest.enemy.twists:
                for side in facing - 1, facing + 1:
                    self.flanks[side % 6] = 1, FIRE_BEHIND * scorer.threat

    def candidates(self, paths: list[Path], slow: Gait, fast: Gait, floor: float) -> list[Candidate]:
        """The paths whose guessed worth is above the `floor`.

        Each is taken at the `slow` gait, unless that lacks the MP for it or for turning at its end.
        """
        scorer = self.scorer
        nearest = scorer.nearest
        enemy_column, enemy_row = nearest.at
        its, to_hit_it, closes = self.enemy
        its_volleys = nearest.enemy.arsenal.volleys(FRONT, its.heat)
        its_number = its.number
        covered_worth = scorer.mover.covered_worth
        kicks = scorer.mover.typical_blow - scorer.threat * nearest.enemy.typical_blow
        plan = scorer.plan
        on_foot = plan.on_foot
        in_sight = plan.in_sight
        wanted, cost_too_far, cost_too_close = plan.wanted, plan.too_far, plan.too_close
        farthest = self.farthest
        flanks = self.flanks
        scale = scorer.scale
        wading = self.wading
        skidding = self.skidding
        slow_moves = self._moves(slow, to_hit_it)
        fast_moves = slow_moves if fast is slow else self._moves(fast, to_hit_it)
        slow_mp = slow.mp
        fast_mp = fast.mp
        holding_worths = scorer.holding_worths
        found = []
        for path in paths:
            place, facing, _, cost, hexes, bad_steps, skids, can_run = path
            column, row = at = place.at
            where = OFFSETS[column & 1][enemy_column - column][enemy_row - row]
            apart = where.hexes
            if apart > farthest:
                continue
            toward = where.hexside
            cost_with_turns = cost + _TURNS[toward - facing]
            if cost > slow_mp or (can_run and cost_with_turns > slow_mp + 1):
                gait = fast
                mp = fast_mp
                volleys, evasion, worth = fast_moves[hexes]
                if skids:
                    worth -= skidding * skids
            else:
                gait = slow
                mp = slow_mp
                volleys, evasion, worth = slow_moves[hexes]
            # This is `Plan.cost`, written out because it runs so often.
            too_far = (on_foot.get(at, NO_WAY_THERE) if on_foot else apart) - wanted
            worth -= too_far * (cost_too_far if too_far > 0 else -cost_too_close)
            if bad_steps:
                worth -= wading * bad_steps
            is_hidden = in_sight is not None and at not in in_sight
            if cost_with_turns > mp and not is_hidden:
                worth -= scale * TURNS_SHORT[cost_with_turns - mp]
            if not is_hidden and (sight_back := place.cover[toward]):
                protection = sight_back.modifier
                fought_at = apart - closes if apart > closes else 1
                dealt_worth, taken_worth = flanks[toward]
                if sight_back.covered:
                    taken_worth *= covered_worth
                worth += dealt_worth * volleys[fought_at]
                worth -= taken_worth * its_volleys[its_number + evasion + protection][fought_at]
                if fought_at == 1:
                    worth += kicks
                if protection > 0:
                    worth += holding_worths[apart, sight_back]
            if worth > floor:
                found.append((worth, gait, path))
        return found

    def _moves(self, gait: Gait, to_hit_it: int) -> list[tuple[VolleysByDistance, int, float]]:
        """By the hexes moved at a gait: the 'Mech's volleys, its evasion, and the move's own worth."""
        arsenal = self.scorer.mover.arsenal
        moves = []
        last_effects = None
        for effects in gait.effects:
            if effects is not last_effects:
                worth = -arsenal.cost(effects.heat) - gait.risk
                volleys = arsenal.volleys(FRONT, effects.heat)[effects.number + to_hit_it]
                move = volleys, effects.evasion, worth
                last_effects = effects
            moves.append(move)
        return moves
