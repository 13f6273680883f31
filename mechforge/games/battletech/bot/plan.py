"""What a 'Mech is after beyond this turn: how careful to be, and the range or the post that it makes for."""

from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.appraisal import attack_roll_worth
from mechforge.games.battletech.bot.approach import walking_distances
from mechforge.games.battletech.bot.cover import cover_of, offset
from mechforge.games.battletech.bot.exchange import Exchange, View, effects_of
from mechforge.games.battletech.bot.profile import Profile
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import Sight
from mechforge.games.battletech.rules.unit import STILL
from mechforge.units.hexmap import Hex

CAUTION = 1.1
"""What a point of damage taken counts for against a point dealt, between equal 'Mechs."""
# The stronger 'Mech can afford more care. Caution is multiplied by the ratio of firepower, within these.
LEAST_POWER_RATIO = 0.5
MOST_POWER_RATIO = 2
# Someone has to attack. Caution is multiplied by BOLDER for each turn after BOLDER_FROM.
BOLDER_FROM = 20
BOLDER = 0.93
# A 'Mech grows restless once it has been idle for PATIENCE turns. Each further turn multiplies its caution
# by RESTLESS_CAUTION, and shortens the range that it wants by RESTLESS_HEXES.
PATIENCE = 2
RESTLESS_CAUTION = 0.7
RESTLESS_HEXES = 3

LEAST_POWER = 3
"""Added to a 'Mech's firepower where that scales a preference, so that an unarmed one has preferences too."""
PULL = 0.04
"""The share of its firepower that a 'Mech gives up to be one hex nearer its best range."""
TOO_CLOSE = 0.5
"""What a hex too near counts for against a hex too far."""
URGE = 0.8
"""The share of the damage that an outranged 'Mech loses each turn that counts toward closing the range."""
RANGE_CAUTION = 0.85
"""Less caution in choosing a range, so that equal 'Mechs do not snipe from the edge of it."""
ROOM = 0.6
"""The share of an advancing enemy's speed that a 'Mech adds to its best range."""
TYPICAL_KICK_MODIFIER = 3
NO_WAY_THERE = 20
"""The hexes added to the distance from a hex that has no way to the goal on foot."""
HOLDING = 0.7
"""How much of what a 'Mech would gain by standing in a hex next turn counts now."""

DUG_IN = 0.6
"""An enemy that is this likely to keep still is attacked from a post chosen for the purpose."""
POSTS_LOOKED_AT = 20
POST_TRAVEL = 0.01
"""The share of its firepower that a post must gain a 'Mech each turn, for each hex of the way there."""
POST_PULL = 0.3
"""The share of a post's gain each turn that a 'Mech gives up to be one hex nearer to it."""
POST_CAUTION = 0.9


class Plan(NamedTuple):
    """A 'Mech's aim: to be `wanted` hexes from the nearest enemy, or from a post.

    `on_foot` gives each hex's distance from that goal, where the way round cliffs and lakes counts.
    """

    caution: float  # What a point of damage taken counts for against a point dealt.
    wanted: int
    too_far: float  # The cost of each hex farther than that.
    too_close: float  # The cost of each hex nearer.
    holding: float = 0  # As HOLDING.
    on_foot: dict[Hex, float] | None = None
    restless: bool = False

    def cost(self, at: Hex, hexes: int) -> float:
        """The cost of ending a move in that hex, which is so many hexes from the nearest enemy."""
        apart = hexes if self.on_foot is None else self.on_foot.get(at, hexes + NO_WAY_THERE)
        if apart > self.wanted:
            return (apart - self.wanted) * self.too_far
        return (self.wanted - apart) * self.too_close


def make_plan(battle: Battle, exchanges: list[Exchange], idle_turns: int) -> Plan:
    """The tactical bot's plan for a 'Mech. The first of its `exchanges` is with the nearest enemy."""
    nearest = exchanges[0]
    mover = nearest.mover
    restless_turns = max(0, idle_turns - PATIENCE)
    late_turns = max(0, battle.turn - BOLDER_FROM)
    caution = fair_caution(exchanges) * RESTLESS_CAUTION**restless_turns * BOLDER**late_turns
    pull = PULL * (LEAST_POWER + mover.power) * (1 + restless_turns)
    if nearest.stillness >= DUG_IN and restless_turns <= 1:
        post, gain = _best_post(battle, nearest, POST_CAUTION * caution)
        if post:
            on_foot = walking_distances(battle.ground, post)
            return Plan(caution, 0, pull + POST_PULL * gain, 0, HOLDING, on_foot)
    best_range, urge = _range_and_urge(nearest, caution)
    if not restless_turns:
        return Plan(caution, best_range, pull + urge, TOO_CLOSE * pull, HOLDING)
    # The enemy may be behind a cliff or a lake, so the way round counts.
    on_foot = walking_distances(battle.ground, nearest.at)
    hexes = min(best_range, distance(mover.unit.at, nearest.at))
    wanted = max(1, hexes - RESTLESS_HEXES * restless_turns)
    return Plan(caution, wanted, pull + urge, 0, on_foot=on_foot, restless=True)


def fair_caution(exchanges: list[Exchange]) -> float:
    """What a point of damage taken counts for against a point dealt, given the 'Mechs' firepower."""
    enemy_power = sum([exchange.enemy.power for exchange in exchanges]) / len(exchanges)
    ratio = exchanges[0].mover.power / (0.1 + enemy_power)  # The 0.1 allows for enemies with no firepower.
    return CAUTION * min(MOST_POWER_RATIO, max(LEAST_POWER_RATIO, ratio))


def _typical_kick(striker: Profile, target: Profile) -> float:
    if not striker.kick:
        return 0
    return attack_roll_worth(striker.unit, target.unit, striker.kick, TYPICAL_KICK_MODIFIER)


def _range_and_urge(exchange: Exchange, caution: float) -> tuple[int, float]:
    """The best range against an enemy and, if outranged, the cost of each hex left to close."""
    mover = exchange.mover
    enemy = exchange.enemy
    caution *= RANGE_CAUTION
    advantages = {}  # For each range at which the mover has an attack.
    for hexes in range(1, mover.arsenal.reach + 1):
        if dealt := mover.typical_volley(hexes):
            advantages[hexes] = dealt - caution * enemy.typical_volley(hexes)
    kicks = _typical_kick(mover, enemy) - caution * _typical_kick(enemy, mover)
    advantages[1] = advantages.get(1, 0) + kicks

    def advantage(hexes: int) -> float:
        return advantages[hexes] if hexes in advantages else -caution * enemy.typical_volley(hexes)

    best = max(advantages, key=advantage)
    if advantage(best) > advantage(max(1, best - exchange.speed)) + 1:
        # The enemy gains by closing, so leave room for its next move, and for this one if still to come.
        enemy_moves = (1 if exchange.moved else 2) * (1 - exchange.stillness)
        best += round(ROOM * exchange.speed * enemy_moves)
    loss_each_turn = max(0, -advantage(distance(mover.unit.at, exchange.at)))
    hexes_each_turn = max(3, mover.unit.run_mp())
    return best, URGE * loss_each_turn / hexes_each_turn


def _best_post(battle: Battle, exchange: Exchange, caution: float) -> tuple[Hex | None, float]:
    """The cover from which a 'Mech does best against an enemy that keeps still, and its gain each turn.

    There is none if no cover gives it the better of the exchange. Each place is first judged as though
    nothing lay between, and only the best have their lines of sight traced.
    """
    mover = exchange.mover
    unit = mover.unit
    standing = effects_of(battle, unit, STILL, 0)
    hex_cost = POST_TRAVEL * (LEAST_POWER + mover.power)
    cover = cover_of(battle.ground)
    in_its_hex = Sight(battle.ground.hex_modifier(exchange.at), covered=False)

    def gain(view: View) -> float:
        dealt, taken = exchange.against_still(view, standing)
        return dealt - caution * taken

    gains: dict[tuple[int, Sight], float] = {}
    hopes = []
    for at in cover.places:
        hexes, _, hexside = offset(at, exchange.at)
        sight_back = cover[at][hexside]
        if not (sight_back and 0 < hexes <= mover.arsenal.reach):
            continue
        if (hexes, sight_back) not in gains:
            gains[hexes, sight_back] = gain(View(hexes, in_its_hex, sight_back, 0, 0, False))
        if gains[hexes, sight_back] > 0:
            hopes.append((gains[hexes, sight_back] - hex_cost * distance(unit.at, at), at))
    best_post = None
    best_gain = best_worth = 0.0
    for hope, at in sorted(hopes, reverse=True)[:POSTS_LOOKED_AT]:
        if hope <= best_worth:
            break
        true_gain = gain(exchange.view_from(at))
        worth = true_gain - hex_cost * distance(unit.at, at)
        if worth > best_worth and battle.occupant(at) in (None, unit):
            best_post = at
            best_gain = true_gain
            best_worth = worth
    return best_post, best_gain
