"""How far it is to walk, round cliffs and lakes."""

from functools import lru_cache
from heapq import heappop, heappush

from mechforge.games.battletech.rules.ground import STEEPEST, Ground
from mechforge.units.hexmap import Hex

WADING = 2


@lru_cache(maxsize=256)
def marches(ground: Ground, goal: Hex) -> dict[Hex, float]:
    """From each hex with a way to the goal, about how many hexes of open ground that way is worth."""
    found: dict[Hex, float] = {}
    queue = [(0.0, goal)]
    while queue:
        far, at = heappop(queue)
        if at not in found:
            found[at] = far
            for step in ground.steps[at]:
                if step and step.to not in found and abs(step.climb) <= STEEPEST:
                    heappush(queue, (far + (3 + step.cost) / 4 + WADING * step.wades, step.to))
    return found
