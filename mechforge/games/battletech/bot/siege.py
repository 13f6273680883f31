"""How to attack an enemy that keeps to its hex: from which post, and by which way.

A post is judged by the damage that the 'Mech would take there before it destroyed the enemy. The way to it
is judged by the fire that it crosses. Time has a price too, which rises as the turn limit nears.
"""

from collections.abc import Container
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from mechforge.games.battletech.bot.appraisal import LEAST_POWER, fall_cost, toughness
from mechforge.games.battletech.bot.cover import offset
from mechforge.games.battletech.bot.exchange import Effects, Exchange, View
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import MOST_LEVELS_A_STEP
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


class Siege(NamedTuple):
    """What a point of damage taken counts for, and what it costs to finish the fight from each hex."""

    caution: float
    costs: dict[Hex, float]
    in_sight: Container[Hex]  # The hexes that the enemy can see.

    def is_post(self, at: Hex) -> bool:
        """Whether a hex is as good as any to fight from."""
        return self.costs.get(at, 1) < 1


def plan_siege(battle: Battle, exchange: Exchange) -> Siege | None:
    """The siege of one enemy, or None if no hex has a shot at it."""
    unit = exchange.mover.unit
    other = exchange.enemy.unit
    views = _views(battle, exchange)
    standing = _steady_effects(battle, unit, STILL, 0)
    running = _steady_effects(battle, unit, RUN, unit.run_mp() - 1)
    its = _steady_effects(battle, other, STILL, 0)
    limit = battle.options.turn_limit or battle.tables.turn_limit
    lateness = limit / max(1, limit - battle.turn)
    turn_price = TURN_PRICE * (LEAST_POWER + exchange.enemy.power) * lateness**2

    # The price, in damage taken, of each point of damage dealt from a hex with that view.
    prices = {}
    for view in set(views.values()):
        dealt, taken = exchange.trade(view, standing, its, 0)
        if dealt:
            prices[view] = (taken + turn_price) / dealt
    if not prices:
        return None
    best_price = min(prices.values())
    caution = min(MOST_CAUTION, max(LEAST_CAUTION, 1 / best_price))
    damage_needed = toughness(other)
    posts = {
        at: caution * damage_needed * (prices[view] - best_price)
        for at, view in views.items()
        if view in prices
    }
    losses = {}
    for view in set(views.values()):
        dealt, taken = exchange.trade(view, running, its, 0)
        losses[view] = max(0, caution * taken - dealt)
    dangers = {at: losses[view] for at, view in views.items()}
    return Siege(caution, _costs_by_way(battle, exchange, posts, dangers), in_sight=views.keys())


def _views(battle: Battle, exchange: Exchange) -> dict[Hex, View]:
    """The enemy's view from each hex that is in sight and in range, if it turns to face that hex."""
    views = {}
    for at in battle.ground.terrain:
        where = offset(at, exchange.at)
        if 0 < where.hexes <= exchange.reach:
            view = exchange.view(at, where)
            if view.sight:
                views[at] = View(view.hexes, view.sight, view.sight_back, 0, 0, view.rise)
    return views


def _steady_effects(battle: Battle, unit: Unit, mode: str, hexes: int) -> Effects:
    """The effects of a move on a 'Mech that began the turn cool."""
    heat = movement_heat(unit, mode, hexes) + unit.condition.engine_heat - unit.condition.cooling
    return Effects(mode, unit.gunnery + ATTACKER_MOVEMENT[mode], heat, evasion(battle, mode, hexes))


def _costs_by_way(
    battle: Battle, exchange: Exchange, posts: dict[Hex, float], dangers: dict[Hex, float]
) -> dict[Hex, float]:
    """For each hex, the least cost of going to a post and fighting from there.

    `posts` gives the cost of the fight from each post, and `dangers` that of a turn spent crossing a hex.
    """
    ground = battle.ground
    unit = exchange.mover.unit
    run_mp = max(1, unit.run_mp())
    jump_mp = unit.allowance(JUMP)
    travel = TRAVEL * (LEAST_POWER + exchange.mover.power)
    wading = 2 * fall_cost(unit)
    costs: dict[Hex, float] = {}
    known = dict(posts)
    queue = [(cost, at) for at, cost in posts.items()]
    heapify(queue)
    while queue:
        cost, at = heappop(queue)
        if at in costs:
            continue
        costs[at] = cost
        terrain = ground.terrain[at]
        turn_cost = travel + dangers.get(at, 0)
        mp_to_enter = ground.cost(terrain) + TURNING_MP
        for step in ground.steps[at]:
            if not step or step.to in costs or step.to == exchange.at:
                continue
            added = float("inf")
            if abs(step.climb) <= MOST_LEVELS_A_STEP:
                added = turn_cost * (mp_to_enter + abs(step.climb)) / run_mp
                if terrain.water:
                    added += wading
            if jump_mp:
                added = min(added, turn_cost / jump_mp)
            if cost + added < known.get(step.to, float("inf")):
                known[step.to] = cost + added
                heappush(queue, (cost + added, step.to))
    return costs
