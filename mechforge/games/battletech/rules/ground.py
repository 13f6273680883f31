"""What a map means in this game: the cost of each step, and who can see whom."""

from functools import cache, lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import line
from mechforge.games.battletech.rules.tables import Costs
from mechforge.units.hexmap import Hex, HexMap, Terrain, neighbours

STEEPEST = 2
TALL, LYING = 2, 1
BLINDING_WOODS = 3
PARTIAL_COVER = 3
MOST_SIGHTS = 60_000
_ROWS = 1024


class Step(NamedTuple):
    """Into the next hex. `climb` is in levels, up positive. `depth` is the deeper of the two hexes' water."""

    to: Hex
    cost: int
    climb: int
    depth: int
    wades: bool


class Sight(NamedTuple):
    """A clear line: its terrain modifier, and whether only the target's upper half shows."""

    modifier: int
    covered: bool


def floor(terrain: Terrain) -> int:
    return terrain.level - (terrain.water or 0)


def hex_modifier(terrain: Terrain) -> int:
    """For a target that stands in it."""
    return terrain.woods - bool(terrain.water)


class Ground:
    def __init__(self, board: HexMap, costs: Costs, training: bool) -> None:
        self.board, self.costs, self.training = board, costs, training
        # The book has no bridges or roads. A bridge is dry ground, and a road costs what clear ground does.
        self.terrain = {
            at: terrain._replace(water=None) if terrain.bridge else terrain
            for at, terrain in board.terrain.items()
        }
        self.steps = _Steps(self)
        self._sights: dict[tuple[Hex, Hex, bool, bool], Sight | None] = {}
        lowest = min(terrain.level for terrain in board.hexes)
        self._obstacles = {
            _number(at): terrain
            for at, terrain in self.terrain.items()
            if terrain.woods or terrain.level > lowest
        }.get

    def cost(self, terrain: Terrain) -> int:
        costs = self.costs
        if terrain.water is not None:
            wading = (costs.water_0, costs.water_1, costs.water_2, costs.water_3)[min(terrain.water, 3)]
            if terrain.water or not terrain.woods:
                return wading
        if terrain.woods:
            return costs.heavy_woods if terrain.woods > 1 else costs.light_woods
        return costs.rough if terrain.rough or terrain.rubble else costs.clear

    def sight(self, start: Hex, end: Hex, prone: bool = False, target_prone: bool = False) -> Sight | None:
        """None if it is blocked. Along a hexside, the hex that is better for the target counts."""
        key = start, end, prone, target_prone
        if key in self._sights:
            return self._sights[key]
        if len(self._sights) > MOST_SIGHTS:
            self._sights.clear()
        seen = self._sights[key] = self._training_sight(start, end) if self.training else self._sight(*key)
        return seen

    def _training_sight(self, start: Hex, end: Hex) -> Sight | None:
        terrain = self.terrain
        highest = max(terrain[start].level, terrain[end].level)
        for step in line(start, end):
            for at in step:
                if (between := terrain.get(at)) and (between.woods or between.level > highest):
                    return None
        return _sight(terrain[end].woods, False)

    def _sight(self, start: Hex, end: Hex, prone: bool, target_prone: bool) -> Sight | None:
        near, far = self.terrain[start], self.terrain[end]
        if (near.water or 0) > 1 or (far.water or 0) > 1:
            return None
        near_top = near.level + (LYING if prone or near.water else TALL)
        far_top = far.level + (LYING if target_prone or far.water else TALL)
        both = near_top if near_top > far_top else far_top
        origin, obstacles, woods, covered = _number(start), self._obstacles, 0, False
        for left, right, first, last in _crossed(start[0] % 2, end[0] - start[0], end[1] - start[1]):
            one, other = obstacles(origin + left), right and obstacles(origin + right)
            if not (one or other):
                continue
            # `blocks` is the height that hides one from the other here; `crest` adds a hill's dead zone.
            blocks = crest = both
            if first:
                blocks = near_top
                crest = min(near_top, far.level) if far.level > near.level else near_top
            if last:
                blocks = min(blocks, far_top)
                crest = min(crest, far_top, near.level) if near.level > far.level else min(crest, far_top)
            thickest = 0
            for between in one, other:
                if between:
                    if between.level >= crest:
                        return None
                    if between.woods > thickest and between.level + TALL >= blocks:
                        thickest = between.woods
                    if last and between.level == far.level + 1:
                        covered = True
            woods += thickest
            if woods >= BLINDING_WOODS:
                return None
        return _sight(woods + hex_modifier(far) + PARTIAL_COVER * covered, covered or bool(far.water))


def _number(at: Hex) -> int:
    return at[0] * _ROWS + at[1]


@cache
def _crossed(parity: int, columns: int, rows: int) -> tuple[tuple[int, int, bool, bool], ...]:
    """Each step of a line, as changes to its start's number, and whether it is the first and the last.

    A step's second hex is 0 unless it runs along a hexside. All lines of one shape share this.
    """
    steps = line((parity, 0), (parity + columns, rows))
    changes = [[_number(at) - _number((parity, 0)) for at in step] for step in steps]
    return tuple((pair[0], sum(pair[1:]), n == 0, n == len(steps) - 1) for n, pair in enumerate(changes))


_sight = cache(Sight)


class _Steps(dict[Hex, tuple[Step | None, ...]]):
    """Each hex's six ways out, worked out when first asked for. None leads off the map."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def __missing__(self, at: Hex) -> tuple[Step | None, ...]:
        ground = self.ground
        here = ground.terrain[at]

        def step(way: int, to: Hex) -> Step | None:
            if not (there := ground.terrain.get(to)):
                return None
            climb, depth = floor(there) - floor(here), max(here.water or 0, there.water or 0)
            paved = here.road_leads(way) and there.road_leads((way + 3) % 6) and not there.water
            cost = ground.costs.clear if paved else ground.cost(there)
            return Step(to, cost + abs(climb), climb, depth, bool(there.water))

        ways = self[at] = tuple(map(step, range(6), neighbours(at)))
        return ways


ground_of = lru_cache(maxsize=16)(Ground)
