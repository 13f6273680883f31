"""How far it is to walk to a hex, round cliffs and lakes."""

from functools import lru_cache
from heapq import heappop, heappush

from mechforge.games.battletech.rules.ground import MOST_LEVELS_A_STEP, Ground
from mechforge.units.hexmap import Hex

WADING = 2
"""The extra hexes that a step into water counts as."""


@lru_cache(maxsize=256)
def walking_distances(ground: Ground, goal: Hex) -> dict[Hex, float]:
    """The distance to the goal on foot, from each hex that has a way there.

    A step over clear ground counts as one hex, and each further MP that it costs as a quarter of one.
    """
    distances: dict[Hex, float] = {}
    queue = [(0.0, goal)]
    while queue:
        so_far, at = heappop(queue)
        if at in distances:
            continue
        distances[at] = so_far
        for step in ground.steps[at]:
            if step and step.to not in distances and abs(step.climb) <= MOST_LEVELS_A_STEP:
                length = (3 + step.cost) / 4
                if step.enters_water:
                    length += WADING
                heappush(queue, (so_far + length, step.to))
    return distances
