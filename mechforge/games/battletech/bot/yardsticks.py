"""Two simple ways to fight, against which to measure the tactical bot. Both fire just as it does."""

from random import Random

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.appraisal import LEAST_POWER
from mechforge.games.battletech.bot.approach import walking_distances
from mechforge.games.battletech.bot.cover import cover_of, offset
from mechforge.games.battletech.bot.exchange import Exchange
from mechforge.games.battletech.bot.moving import MovePlanner
from mechforge.games.battletech.bot.paths import paths_of
from mechforge.games.battletech.bot.plan import PATIENCE, Plan, fair_caution
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.movement import Move, landings_of
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

HASTE = 0.5
"""The share of its firepower that a yardstick gives up to be one hex nearer its goal."""
WOODS_WORTH = 3
"""What a point of woods is worth to a camper, against a hill that covers it from one side only."""


class CamperBot(TacticalBot):
    """A player that takes the best cover within reach, and then only turns to face the enemy."""

    def __init__(self, chance: Random) -> None:
        super().__init__(chance)
        self.camps: dict[Unit, Hex] = {}

    def move(self, battle: Battle, exchanges: list[Exchange]) -> Move:
        mover = exchanges[0].mover
        unit = mover.unit
        if unit not in self.camps or battle.occupant(self.camps[unit]) not in (None, unit):
            self.camps[unit] = self._best_camp(battle, unit, exchanges[0].at)
        camp = self.camps[unit]
        plan = Plan(
            fair_caution(exchanges),
            wanted=0,
            too_far=HASTE * (LEAST_POWER + mover.power),
            too_close=0,
            on_foot=walking_distances(battle.ground, camp),
        )
        planner = MovePlanner(battle, exchanges, plan)
        return planner.stand_or_turn() if unit.at == camp else planner.best_move()

    def _best_camp(self, battle: Battle, unit: Unit, enemy_at: Hex) -> Hex:
        """The best woods that one move can reach, or else the nearest woods, or else the nearest hill."""
        ground = battle.ground
        cover = cover_of(ground)
        on_foot = walking_distances(ground, unit.at)
        paths = paths_of(battle, unit, unit.walk_mp, unit.run_mp())
        reach = {unit.at, *[path[0].at for path in paths], *landings_of(battle, unit)}

        def worth(at: Hex) -> int:
            sight = cover[at][offset(at, enemy_at).hexside]
            if not sight:
                return 0  # It could not fire from there.
            return WOODS_WORTH * ground.terrain[at].woods + (1 if sight.covered else 0)

        free = [
            at
            for at in cover.places
            if at in on_foot
            and worth(at)
            and at not in self.camps.values()
            and battle.occupant(at) in (None, unit)
        ]
        wooded = [at for at in free if ground.terrain[at].woods]
        within_reach = [at for at in wooded if at in reach]
        if within_reach:
            return max(within_reach, key=lambda at: (worth(at), -on_foot[at]))
        return min(wooded or free, key=lambda at: (on_foot[at], -worth(at)), default=unit.at)


class RusherBot(TacticalBot):
    """A player that closes as fast as it can, and fights from the best hex beside the nearest enemy."""

    def move(self, battle: Battle, exchanges: list[Exchange]) -> Move:
        nearest = exchanges[0]
        unit = nearest.mover.unit
        is_beside = distance(unit.at, nearest.at) == 1
        plan = Plan(
            fair_caution(exchanges),
            wanted=1,
            too_far=HASTE * (LEAST_POWER + nearest.mover.power),
            too_close=0,
            on_foot=None if is_beside else walking_distances(battle.ground, nearest.at),
            restless=self.memory.tracks[unit].idle_turns > PATIENCE,
        )
        return MovePlanner(battle, exchanges, plan).best_move()
