"""How far each hex is from a destination, for a unit that may have to go round terrain."""

from array import array
from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.chart import grid_of, reach_chart
from mechforge.games.battleforce2.rules.ground import Ground
from mechforge.games.battleforce2.rules.to_hit import breaks_bridges
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

Destination = Hex | str
"""A hex or an edge."""
OUT_OF_REACH = 8
"""The MP counted for each hex where a unit cannot go, so that a ship makes for the nearest shore."""
MOST_ROUTES = 32
"""How many routes are cached before the cache is emptied."""
COARSE = 4
"""A far, moving destination is rounded to a grid of this many hexes, so that routes can be reused."""


def sinks_on_bridges(unit: Unit) -> bool:
    """Whether a unit would break a bridge, and drown."""
    return breaks_bridges(unit) and unit.movement_type.motives.isdisjoint(
        ("mech", "hover", "naval", "submarine")
    )


def mp_to_go(ground: Ground, unit: Unit, destination: Destination, moving: bool) -> Sequence[int]:
    """The MP to a destination from each hex, by its number.

    Units that fly or jump go straight. So do 'Mechs toward a `moving` destination, since they can cross any
    terrain and a route would soon be out of date.
    """
    goes_straight = unit.vtol or unit.jumps or (moving and unit.movement_type.motives == {"mech"})
    if not isinstance(destination, str):
        if goes_straight:
            return _hexes_to_go(ground, destination)
        if moving and distance(unit.at, destination) > 2 * COARSE:
            column, row = destination
            destination = (column - (column - 1) % COARSE, row - (row - 1) % COARSE)
    routes: dict[object, Sequence[int]] = ground.kept_with_paths.setdefault("routes", {})
    key = (destination, goes_straight, unit.movement_type, sinks_on_bridges(unit))
    if key not in routes:
        if len(routes) > MOST_ROUTES:
            routes.clear()
        straight = _hexes_to_go(ground, destination)
        routes[key] = straight if goes_straight else _route_costs(ground, unit, straight)
    return routes[key]


def _hexes_to_go(ground: Ground, destination: Destination) -> Sequence[int]:
    """The distance to a destination from each hex, by its number."""
    grid = grid_of(ground)
    if not isinstance(destination, str):
        return grid.distances(grid.numbers[destination])
    row = [0] * grid.size
    for at, number in grid.numbers.items():
        row[number] = ground.board.from_edge(at, destination)
    return row


def _route_costs(ground: Ground, unit: Unit, straight: Sequence[int]) -> Sequence[int]:
    """The MP from every hex, by Dijkstra's algorithm. `straight` has the distances in hexes."""
    chart = reach_chart(ground, unit.movement_type)
    numbers = chart.grid.numbers
    costs = [OUT_OF_REACH * hexes for hexes in straight]
    barred = {numbers[at] for at in ground.bridges} if sinks_on_bridges(unit) else set()
    footing = {numbers[at] for at in ground.footing(unit.movement_type)} - barred
    queue = [(costs[number], number) for number in footing]
    heapify(queue)
    while queue:
        cost, number = heappop(queue)
        if cost == costs[number]:
            for to, price in chart.steps(number):
                if cost + price < costs[to] and to not in barred:
                    costs[to] = cost + price
                    heappush(queue, (cost + price, to))
    return array("I", costs)  # It is cached, and takes half the memory of a list.
