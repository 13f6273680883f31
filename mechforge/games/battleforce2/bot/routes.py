"""How far each hex is from a goal, for a unit that terrain may turn aside."""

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
"""What a hex of the way counts for where the unit cannot go, so that a ship makes for the nearest shore."""
MOST_ROUTES = 64
COARSE = 4


def sinks_on_bridges(unit: Unit) -> bool:
    return breaks_bridges(unit) and unit.movement_type.motives.isdisjoint(
        ("mech", "hover", "naval", "submarine")
    )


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


def mp_to_go(ground: Ground, unit: Unit, destination: Destination, moving: bool) -> dict[Hex, int]:
    """In MP. 'Mechs go anywhere, so they make straight for a `moving` goal, which is not worth a survey."""
    if (
        moving
        and not isinstance(destination, str)
        and unit.kind != "mech"
        and distance(unit.at, destination) > 2 * COARSE
    ):
        destination = (
            destination[0] - (destination[0] - 1) % COARSE,
            destination[1] - (destination[1] - 1) % COARSE,
        )
    straight = (
        _Measures(partial(ground.board.from_edge, edge=destination))
        if isinstance(destination, str)
        else distances(destination)
    )
    if unit.vtol or unit.jumps or (moving and unit.movement_type.motives == {"mech"}):
        return straight
    key = (unit.movement_type, sinks_on_bridges(unit), destination)
    if (found := ground.routes.get(key)) is None:
        if len(ground.routes) > MOST_ROUTES:
            ground.routes.clear()
        found = ground.routes[key] = _work_out(ground, unit, straight)
    return found


def _work_out(ground: Ground, unit: Unit, straight: dict[Hex, int]) -> dict[Hex, int]:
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
