"""How far each hex is from a destination, for a unit that may have to go round terrain."""

from collections.abc import Callable
from functools import lru_cache, partial
from heapq import heapify, heappop, heappush

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.ground import Ground
from mechforge.games.battleforce2.rules.to_hit import breaks_bridges
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

Destination = Hex | str
"""A hex or an edge."""
OUT_OF_REACH = 8
"""The MP counted for each hex where a unit cannot go, so that a ship makes for the nearest shore."""
MOST_ROUTES = 64
"""How many routes are cached before the cache is emptied."""
COARSE = 4
"""A far, moving destination is rounded to a grid of this many hexes, so that routes can be reused."""


def sinks_on_bridges(unit: Unit) -> bool:
    """Whether a unit would break a bridge, and drown."""
    return breaks_bridges(unit) and unit.movement_type.motives.isdisjoint(
        ("mech", "hover", "naval", "submarine")
    )


class _Measures(dict[Hex, int]):
    """A cache of some measure of each hex, worked out when first asked for."""

    def __init__(self, measure: Callable[[Hex], int]) -> None:
        self.measure = measure

    def __missing__(self, at: Hex) -> int:
        self[at] = found = self.measure(at)
        return found


@lru_cache(maxsize=512)
def distances(center: Hex) -> dict[Hex, int]:
    """The distance from one hex to any other."""
    return _Measures(partial(distance, center))


def mp_to_go(ground: Ground, unit: Unit, destination: Destination, moving: bool) -> dict[Hex, int]:
    """The MP from each hex to a destination.

    Units that fly or jump go straight. So do 'Mechs toward a `moving` destination, since they can cross any
    terrain and a route would soon be out of date.
    """
    straight: dict[Hex, int]
    if isinstance(destination, str):
        straight = _Measures(partial(ground.board.from_edge, edge=destination))
    else:
        if moving and unit.kind != "mech" and distance(unit.at, destination) > 2 * COARSE:
            column, row = destination
            destination = (column - (column - 1) % COARSE, row - (row - 1) % COARSE)
        straight = distances(destination)
    if unit.vtol or unit.jumps or (moving and unit.movement_type.motives == {"mech"}):
        return straight
    key = (unit.movement_type, sinks_on_bridges(unit), destination)
    found = ground.routes.get(key)
    if found is None:
        if len(ground.routes) > MOST_ROUTES:
            ground.routes.clear()
        found = ground.routes[key] = _route_costs(ground, unit, straight)
    return found


def _route_costs(ground: Ground, unit: Unit, straight: dict[Hex, int]) -> dict[Hex, int]:
    """The MP from every hex, by Dijkstra's algorithm. `straight` has the distances in hexes."""
    costs = {at: OUT_OF_REACH * straight[at] for at in ground.kind}
    barred = ground.bridges if sinks_on_bridges(unit) else frozenset()
    steps = ground.steps(unit.movement_type)
    queue = [(costs[at], at) for at in ground.footing(unit.movement_type) - barred]
    heapify(queue)
    while queue:
        cost, at = heappop(queue)
        if cost == costs[at]:
            for to, price, _ in steps[at]:
                if cost + price < costs[to] and to not in barred:
                    costs[to] = cost + price
                    heappush(queue, (cost + price, to))
    return costs
