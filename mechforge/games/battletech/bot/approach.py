"""How far it is to walk to a hex, round cliffs and lakes."""

from functools import lru_cache
from heapq import heappop, heappush

from mechforge.games.battletech.rules.ground import MOST_LEVELS_A_STEP, Ground
from mechforge.units.hexmap import Hex

WADING = 2
"""The extra hexes that a step into water counts as."""


@lru_cache(maxsize=16)
def _ways_out(ground: Ground) -> dict[Hex, list[tuple[Hex, float]]]:
    """The steps that can be walked out of each hex, with their lengths.

    A step over clear ground counts as one hex, and each further MP that it costs as a quarter of one.
    """
    return {
        at: [
            (step.to, (3 + step.cost) / 4 + (WADING if step.enters_water else 0))
            for step in ground.steps[at]
            if step and abs(step.climb) <= MOST_LEVELS_A_STEP
        ]
        for at in ground.terrain
    }


@lru_cache(maxsize=64)
def walking_distances(ground: Ground, goal: Hex) -> dict[Hex, float]:
    """The distance to the goal on foot, from each hex that has a way there."""
    ways_out = _ways_out(ground)
    distances = {goal: 0.0}
    queue = [(0.0, goal)]
    while queue:
        so_far, at = heappop(queue)
        if so_far > distances[at]:
            continue
        for to, length in ways_out[at]:
            if to not in distances or so_far + length < distances[to]:
                distances[to] = so_far + length
                heappush(queue, (so_far + length, to))
    return distances
