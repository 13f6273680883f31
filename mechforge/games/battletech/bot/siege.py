"""How to attack an enemy that keeps to its hex: from which post, and by which way.

A post is judged by the damage that the 'Mech would take there before it destroyed the enemy. The way to it
is judged by the fire that it crosses. Time has a price too, which rises as the turn limit nears.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from mechforge.engine.hexes import distance, neighbours
from mechforge.games.battletech.bot.appraisal import LEAST_POWER, fall_cost, toughness
from mechforge.games.battletech.bot.exchange import Effects, Exchange, View
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import MOST_LEVELS_A_STEP, Ground, floor
from mechforge.games.battletech.rules.heat import movement_heat
from mechforge.games.battletech.rules.to_hit import ATTACKER_MOVEMENT, evasion
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, Unit
from mechforge.units.hexmap import Hex

TURN_PRICE = 0.025
"""The damage that a 'Mech would take to save an early turn, as a share of the enemy's firepower."""
TRAVEL = 0.15
"""The least that a turn on the way costs a 'Mech, as a share of its firepower."""
TURNING_MP = 0.3
"""The MP that a 'Mech spends on turning, for each hex that it enters."""
LEAST_CAUTION = 0.4
MOST_CAUTION = 2.5
WINNING = 1.2
"""A 'Mech that deals this many times the damage that it takes has no need to look for a post."""


class Siege(NamedTuple):
    """What a point of damage taken counts for, and what it costs to finish the fight from each hex."""

    caution: float
    costs: dict[Hex, float]
    in_sight: Container[Hex]  # The hexes that the enemy can see.

    def leads_to(self, at: Hex) -> bool:
        """Whether a way ends in a hex, because no hex beside it is better."""
        cost = self.costs.get(at)
        return cost is not None and all(cost <= self.costs.get(beside, inf) for beside in neighbours(at))


def hexes_taken(battle: Battle, unit: Unit) -> list[Hex]:
    """The hexes in which other 'Mechs stand, so that this one cannot take a post there."""
    return [other.at for other in battle.active if other is not unit]


def calls_for_siege(battle: Battle, exchange: Exchange) -> bool:
    """Whether an enemy is still in its hex, and is not being beaten from where the 'Mech stands already."""
    if exchange.at != exchange.enemy.unit.start:
        return False
    unit = exchange.mover.unit
    dealt, taken = exchange.against_still(
        exchange.view_from(unit.at), _steady_effects(battle, unit, STILL, 0)
    )
    return dealt <= WINNING * taken


def plan_siege(battle: Battle, exchange: Exchange, others: Sequence[Exchange] = ()) -> Siege | None:
    """The siege of one enemy, under the fire of any `others`. It is None if no free hex has a shot."""
    unit = exchange.mover.unit
    other = exchange.enemy.unit
    views = _views(battle, exchange)
    standing = _steady_effects(battle, unit, STILL, 0)
    running = _steady_effects(battle, unit, RUN, unit.run_mp() - 1)
    its = _steady_effects(battle, other, STILL, 0)
    limit = battle.options.turn_limit or battle.tables.turn_limit
    lateness = limit / max(1, limit - battle.turn)
    turn_price = TURN_PRICE * (LEAST_POWER + exchange.enemy.power) * lateness**2

    # The price, in damage taken, of each point of damage dealt from a hex.
    prices = {}
    crossfire = _crossfire(battle, others, standing)
    for view, hexes in views:
        dealt, taken = exchange.trade(view, standing, its, 0)
        if dealt:
            for at in hexes:
                prices[at] = (taken + crossfire.get(at, 0) + turn_price) / dealt
    for at in hexes_taken(battle, unit):
        prices.pop(at, None)
    if not prices:
        return None
    best_price = min(prices.values())
    caution = min(MOST_CAUTION, max(LEAST_CAUTION, 1 / best_price))
    damage_needed = toughness(other)
    posts = {at: caution * damage_needed * (price - best_price) for at, price in prices.items()}
    dangers: dict[Hex, float] = {}
    for view, hexes in views:
        dealt, taken = exchange.trade(view, running, its, 0)
        dangers.update(dict.fromkeys(hexes, max(0, caution * taken - dealt)))
    for at, taken in _crossfire(battle, others, running).items():
        dangers[at] = dangers.get(at, 0) + caution * taken
    return Siege(caution, _costs_by_way(battle, exchange, posts, dangers), in_sight=dangers.keys())


def _crossfire(battle: Battle, exchanges: Sequence[Exchange], effects: Effects) -> dict[Hex, float]:
    """The damage that these enemies could do to a 'Mech, in each hex that any of them can see."""
    crossfire: dict[Hex, float] = {}
    for exchange in exchanges:
        its = _steady_effects(battle, exchange.enemy.unit, STILL, 0)
        for view, hexes in _views(battle, exchange):
            _, taken = exchange.trade(view, effects, its, 0)
            for at in hexes:
                crossfire[at] = crossfire.get(at, 0) + taken
    return crossfire


def _views(battle: Battle, exchange: Exchange) -> list[tuple[View, list[Hex]]]:
    """Each view of the enemy, if it turns to face its besieger, with the hexes in range that have it."""
    views = []
    smoke = frozenset(battle.smoke)
    for hexes in _hexes_alike(battle.ground, exchange.at, exchange.prone, exchange.reach, smoke):
        view = exchange.view_from(hexes[0])
        views.append((View(view.hexes, view.sight, view.sight_back, 0, 0, view.rise), hexes))
    return views


@lru_cache(maxsize=256)
def _hexes_alike(
    ground: Ground, goal: Hex, prone: bool, reach: int, smoke: frozenset[Hex]
) -> list[list[Hex]]:
    """The hexes within reach of a 'Mech at the goal and in its sight, grouped by the view that they have."""
    groups: dict[object, list[Hex]] = {}
    for at, terrain in ground.terrain.items():
        apart = distance(at, goal)
        if 0 < apart <= reach and (sights := ground.sights(at, goal, False, prone)):
            height = floor(terrain) if apart == 1 else None  # It matters only for a blow.
            groups.setdefault((apart, sights, height, at in smoke), []).append(at)
    return list(groups.values())


def _steady_effects(battle: Battle, unit: Unit, mode: str, hexes: int) -> Effects:
    """The effects of a move on a 'Mech that began the turn cool."""
    heat = movement_heat(unit, mode, hexes) + unit.condition.engine_heat - unit.condition.cooling
    return Effects(mode, unit.gunnery + ATTACKER_MOVEMENT[mode], heat, evasion(battle, mode, hexes))


class _Ways(NamedTuple):
    """A map with its hexes numbered, since numbers are quicker to look up. Lists are by those numbers."""

    hexes: list[Hex]
    numbers: dict[Hex, int]
    ways_in: list[list[tuple[int, float]]]  # Each hex beside it, with the MP to walk in from there.


@lru_cache(maxsize=16)
def _ways_of(ground: Ground) -> _Ways:
    """A map's ways. A step that is too steep to walk takes endless MP."""
    numbers = {at: number for number, at in enumerate(ground.terrain)}
    floors = [floor(terrain) for terrain in ground.terrain.values()]
    ways_in = []
    for level, (at, terrain) in zip(floors, ground.terrain.items(), strict=True):
        mp_to_enter = ground.cost(terrain) + TURNING_MP
        ways = []
        for beside in neighbours(at):
            if (number := numbers.get(beside)) is not None:
                climb = abs(floors[number] - level)
                ways.append((number, mp_to_enter + climb if climb <= MOST_LEVELS_A_STEP else inf))
        ways_in.append(ways)
    return _Ways(list(numbers), numbers, ways_in)


def _costs_by_way(
    battle: Battle, exchange: Exchange, posts: dict[Hex, float], dangers: dict[Hex, float]
) -> dict[Hex, float]:
    """For each hex, the least cost of going to a post and fighting from there.

    `posts` gives the cost of the fight from each post, and `dangers` that of a turn spent crossing a hex.
    """
    terrain = battle.ground.terrain
    hexes, numbers, ways_in = _ways_of(battle.ground)
    unit = exchange.mover.unit
    run_mp = max(1, unit.run_mp())
    jump_mp = unit.allowance(JUMP)
    travel = TRAVEL * (LEAST_POWER + exchange.mover.power)
    wading = 2 * fall_cost(unit)
    known = [posts.get(at, inf) for at in hexes]
    known[numbers[exchange.at]] = -inf  # No way goes through the enemy.
    queue = [(cost, numbers[at]) for at, cost in posts.items()]
    heapify(queue)
    costs = {}
    while queue:
        cost, number = heappop(queue)
        if cost > known[number]:
            continue
        at = hexes[number]
        costs[at] = cost
        turn_cost = travel + dangers.get(at, 0)
        cost_of_an_mp = turn_cost / run_mp
        before_mp = cost + wading if terrain[at].water else cost
        by_jump = cost + turn_cost / jump_mp if jump_mp else inf
        for beside, mp in ways_in[number]:
            from_there = before_mp + cost_of_an_mp * mp
            if by_jump < from_there:
                from_there = by_jump
            if from_there < known[beside]:
                known[beside] = from_there
                heappush(queue, (from_there, beside))
    return costs
