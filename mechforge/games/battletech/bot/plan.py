"""What a 'Mech is after beyond this turn: how careful to be, and the range or the post that it makes for."""

from collections.abc import Container
from itertools import zip_longest
from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.appraisal import LEAST_POWER
from mechforge.games.battletech.bot.approach import walking_distances
from mechforge.games.battletech.bot.exchange import Exchange, speed_of
from mechforge.games.battletech.bot.memory import Track
from mechforge.games.battletech.bot.siege import Siege
from mechforge.games.battletech.rules.battle import Battle
from mechforge.units.hexmap import Hex

CAUTION = 1.1
"""What a point of damage taken counts for against a point dealt, between equal 'Mechs."""
# The stronger 'Mech can afford more care. Caution is multiplied by the ratio of firepower, within these.
LEAST_POWER_RATIO = 0.5
MOST_POWER_RATIO = 2
# Someone has to attack. Caution is multiplied by BOLDER for each slow turn, down to BOLDEST.
BOLDER = 0.6
BOLDEST = 0.3
BOLDEST_WITH_LONG_GUNS = 0.45
"""A 'Mech that outranges its enemy would lose a brawl, so it keeps more of its caution."""
# A 'Mech grows restless once it has been idle for PATIENCE turns. Each further turn multiplies its caution
# by RESTLESS_CAUTION, and shortens the range that it wants by RESTLESS_HEXES.
PATIENCE = 2
RESTLESS_CAUTION = 0.7
RESTLESS_HEXES = 3

SNIPING_TRIAL = 2
"""The slow turns for which a 'Mech that outranges its enemy snipes, before that must be seen to pay."""
LONGER_TRIAL = 12
"""The same for one that is also the faster, and so can hope to keep its distance."""
SNIPING_RETURN = 1.5
"""Sniping pays by the damage that it deals beyond this many times the damage that it takes."""
SNIPING_PACE = 0.05
"""Each further slow turn must be earned by that much of such damage, for each of the enemy's tons."""
SNIPING_LOSSES = 3
"""The slow turns beyond those that it has earned after which a 'Mech gives up sniping."""
LAST_SNIPING_TURN = 30
"""However well sniping pays, the rest of the game is needed to finish the enemy."""
SNIPING_PATIENCE = 5
"""A sniper's PATIENCE, since long shots often miss."""
FAR_HEXES = 10
NEAR_HEXES = 6
OUTSHOOTING = 1.2
"""To outrange an enemy, a 'Mech needs this many times the enemy's fire from FAR_HEXES and beyond."""
BETTER_FROM_AFAR = 1.5
"""That ratio must also be this many times what it is within NEAR_HEXES."""

PULL = 0.05
"""The share of its firepower that a 'Mech gives up to be one hex nearer its best range."""
TOO_CLOSE = 1
"""What a hex too near counts for against a hex too far."""
URGE = 0.8
"""The share of the damage that an outranged 'Mech loses each turn that counts toward closing the range."""
RANGE_CAUTION = 0.85
"""Less caution in choosing a range, so that equal 'Mechs do not snipe from the edge of it."""
ROOM = 0.6
"""The share of an advancing enemy's speed that a 'Mech adds to its best range."""
NO_WAY_THERE = 1000
"""The hexes added to the distance from a hex that has no way to the goal on foot."""
HOLDING = 0.4
"""How much of what a 'Mech would gain by standing in a hex next turn counts now."""
SIEGE_WEIGHT = 1.3
"""What the cost of a siege counts for, against this turn's exchange. Above 1, it keeps a 'Mech going."""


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
    in_sight: Container[Hex] | None = None  # The hexes that the enemy can see, if it is known to keep still.

    def cost(self, at: Hex, hexes: int) -> float:
        """The cost of ending a move in that hex, which is so many hexes from the nearest enemy."""
        apart = hexes if self.on_foot is None else self.on_foot.get(at, hexes + NO_WAY_THERE)
        if apart > self.wanted:
            return (apart - self.wanted) * self.too_far
        return (self.wanted - apart) * self.too_close


def make_plan(battle: Battle, exchanges: list[Exchange], track: Track) -> Plan:
    """The tactical bot's plan for a 'Mech. The first of its `exchanges` is with the nearest enemy."""
    nearest = exchanges[0]
    mover = nearest.mover
    wasted_turns = _turns_sniped_in_vain(nearest, track)
    has_long_guns = battle.turn < LAST_SNIPING_TURN and _outranges(nearest)
    boldest = BOLDEST_WITH_LONG_GUNS if has_long_guns else BOLDEST
    if has_long_guns and wasted_turns < SNIPING_LOSSES:
        # While it is winning a slow fight at long range, it is for the enemy to grow bold.
        restless_turns = max(0, track.idle_turns - SNIPING_PATIENCE)
        caution = max(CAUTION, fair_caution(exchanges)) * max(boldest, BOLDER**wasted_turns)
    else:
        restless_turns = max(0, track.idle_turns - PATIENCE)
        caution = fair_caution(exchanges) * max(boldest, BOLDER**track.slow_turns)
    caution *= RESTLESS_CAUTION**restless_turns
    pull = PULL * (LEAST_POWER + mover.power) * (1 + restless_turns)
    best_range, urge = _range_and_urge(nearest, caution)
    if not restless_turns:
        return Plan(caution, best_range, pull + urge, TOO_CLOSE * pull, HOLDING)
    # The enemy may be behind a cliff or a lake, so the way round counts.
    is_lost = restless_turns > 1 and not battle.ground.sight(mover.unit.at, nearest.at)
    on_foot = walking_distances(battle.ground, nearest.at) if is_lost or restless_turns > 4 else None
    hexes = min(best_range, distance(mover.unit.at, nearest.at))
    wanted = max(1, hexes - RESTLESS_HEXES * restless_turns)
    return Plan(caution, wanted, pull + urge, 0, on_foot=on_foot, restless=True)


def siege_plan(siege: Siege, idle_turns: int) -> Plan:
    """The plan to follow a siege's way to its post. The longer the 'Mech is idle, the harder it presses."""
    weight = SIEGE_WEIGHT * (1 + idle_turns / 2)
    return Plan(
        siege.caution,
        0,
        weight,
        0,
        on_foot=siege.costs,
        restless=idle_turns > PATIENCE,
        in_sight=siege.in_sight,
    )


def _turns_sniped_in_vain(exchange: Exchange, track: Track) -> float:
    """The slow turns for which a 'Mech has nothing to show. They mount if the enemy keeps up with it."""
    if track.slow_turns <= SNIPING_TRIAL:
        return 0
    unit = exchange.mover.unit
    lead = max(0, unit.damage_dealt - SNIPING_RETURN * unit.damage_taken)
    turns_earned = lead / (SNIPING_PACE * exchange.enemy.unit.machine.tons)
    trial = LONGER_TRIAL if speed_of(unit) > exchange.speed else SNIPING_TRIAL
    return max(0, track.slow_turns - trial - turns_earned)


def _outranges(exchange: Exchange) -> bool:
    """Whether a 'Mech outshoots an enemy from afar, and by clearly more than it would close up."""
    own = exchange.mover.by_range
    its = exchange.enemy.by_range
    own_far = sum(own[FAR_HEXES:])
    its_far = sum(its[FAR_HEXES:])
    own_near = sum(own[: NEAR_HEXES + 1])
    its_near = sum(its[: NEAR_HEXES + 1])
    if own_far <= OUTSHOOTING * its_far:
        return False
    return own_far * its_near > BETTER_FROM_AFAR * its_far * own_near


def fair_caution(exchanges: list[Exchange]) -> float:
    """What a point of damage taken counts for against a point dealt, given the 'Mechs' firepower."""
    enemy_power = sum([exchange.enemy.power for exchange in exchanges]) / len(exchanges)
    ratio = exchanges[0].mover.power / (0.1 + enemy_power)  # The 0.1 allows for enemies with no firepower.
    return CAUTION * min(MOST_POWER_RATIO, max(LEAST_POWER_RATIO, ratio))


def _range_and_urge(exchange: Exchange, caution: float) -> tuple[int, float]:
    """The best range against an enemy and, if outranged, the cost of each hex left to close."""
    mover = exchange.mover
    caution *= RANGE_CAUTION
    advantages = [
        dealt - caution * taken
        for dealt, taken in zip_longest(mover.by_range, exchange.enemy.by_range, fillvalue=0.0)
    ]
    advantages[1] += mover.typical_blow - caution * exchange.enemy.typical_blow

    def advantage(hexes: int) -> float:
        return advantages[hexes] if hexes < len(advantages) else 0

    apart = distance(mover.unit.at, exchange.at)
    best = max(mover.ranges_with_an_attack, key=advantages.__getitem__)
    if advantage(best) > advantage(max(1, best - exchange.speed)) + 1:
        # The enemy gains by closing, so leave room for its next move, and for this one if still to come.
        enemy_moves = (1 if exchange.moved else 2) * (1 - exchange.stillness)
        best += round(ROOM * exchange.speed * enemy_moves)
    loss_each_turn = max(0, -advantage(apart))
    hexes_each_turn = max(3, mover.unit.run_mp())
    return best, URGE * loss_each_turn / hexes_each_turn
