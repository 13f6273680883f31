"""How far each hex is from a goal, for a unit that terrain may turn aside."""

from collections.abc import Callable
from functools import lru_cache, partial
from heapq import heapify, heappop, heappush

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.ground import Ground
from mechforge.games.battleforce2.rules.to_hit import breaks_bridges
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

Goal = Hex | str
"""A hex or an edge."""
OUT_OF_REACH = 8
"""What a hex of the way counts for where the unit cannot go, so that a ship makes for the nearest shore."""
MOST_ROUTES = 64
COARSE = 4


def sinks_on_bridges(unit: Unit) -> bool:
    return breaks_bridges(unit) and unit.gait.motives.isdisjoint(("mech", "hover", "naval", "submarine"))


class _Measures(dict[Hex, int]):
    """Worked out as they are asked for."""

    def __init__(self, measure: Callable[[Hex], int]) -> None:
        self.measure = measure

    def __missing__(self, at: Hex) -> int:
        self[at] = found = self.measure(at)
        return found


@lru_cache(maxsize=512)
def distances(center: Hex) -> dict[Hex, int]:
    """From one hex to any."""
    return _Measures(partial(distance, center))


def remoteness(ground: Ground, unit: Unit, goal: Goal, moving: bool) -> dict[Hex, int]:
    """In MP. 'Mechs go anywhere, so they make straight for a `moving` goal, which is not worth a survey."""
    if moving and not isinstance(goal, str) and unit.kind != "mech" and distance(unit.at, goal) > 2 * COARSE:
        goal = (goal[0] - (goal[0] - 1) % COARSE, goal[1] - (goal[1] - 1) % COARSE)
    straight = (
        _Measures(partial(ground.board.from_edge, edge=goal)) if isinstance(goal, str) else distances(goal)
    )
    if unit.vtol or unit.jumps or (moving and unit.gait.motives == {"mech"}):
        return straight
    key = (unit.gait, sinks_on_bridges(unit), goal)
    if (found := ground.routes.get(key)) is None:
        if len(ground.routes) > MOST_ROUTES:
            ground.routes.clear()
        found = ground.routes[key] = _survey(ground, unit, straight)
    return found


def _survey(ground: Ground, unit: Unit, straight: dict[Hex, int]) -> dict[Hex, int]:
    costs = {at: OUT_OF_REACH * straight[at] for at in ground.kind}
    barred = ground.bridges if sinks_on_bridges(unit) else frozenset()
    steps, queue = ground.steps(unit.gait), [(costs[at], at) for at in ground.footing(unit.gait) - barred]
    heapify(queue)
    while queue:
        cost, at = heappop(queue)
        if cost == costs[at]:
            for to, price, _ in steps[at]:
                if cost + price < costs[to] and to not in barred:
                    costs[to] = cost + price
                    heappush(queue, (cost + price, to))
    return costs
