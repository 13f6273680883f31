"""What a map means in this game: the cost of each step, and who can see whom.

Rulebook: Terrain Effects On Movement, and Picking A Target.
"""

from collections.abc import Container
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import line, slant_line
from mechforge.games.battletech.rules.combat_rules import SightRules
from mechforge.games.battletech.rules.tables import Costs
from mechforge.units.hexmap import Hex, HexMap, Terrain, neighbours

MOST_LEVELS_A_STEP = 2
STANDING_HEIGHT = 2
"""The height in levels of a standing 'Mech, and of woods."""
PRONE_HEIGHT = 1
BLINDING_WOODS = 3
"""The woods between two 'Mechs that block sight. Light woods count 1, and heavy woods 2."""
MOST_CACHED_SIGHTS = 6_000
_ROWS = 1 << 14
"""Far more rows than any map has, so that each hex and each shift across a map has its own number."""


class Step(NamedTuple):
    """A step from one hex into the next."""

    to: Hex
    cost: int  # In MP, with the change of level included.
    climb: int  # In levels; a drop is negative.
    depth: int  # The water of the deeper of the two hexes.
    enters_water: bool
    depth_entered: int
    enters_rubble: bool  # Other than along a road.


class Sight(NamedTuple):
    """A clear line of sight: its to-hit modifier, and whether only the target's upper half shows."""

    modifier: int
    covered: bool
    woods_between: int = 0  # The part of `modifier` that comes from woods between the two hexes.


def floor(terrain: Terrain) -> int:
    """The level on which a 'Mech stands in that terrain. In water, that is the bottom."""
    return terrain.level - (terrain.water or 0)


def cost_name(terrain: Terrain) -> str:
    """Which of the `Costs` a hex has."""
    if terrain.water:
        return f"water_{min(terrain.water, 3)}"
    if terrain.woods:
        return "heavy_woods" if terrain.woods > 1 else "light_woods"
    if terrain.water == 0:
        return "water_0"
    return "rough" if terrain.rough or terrain.rubble else "clear"


class Ground:
    """A map under one level and edition of the rules. It remembers the steps and sights that it works out."""

    def __init__(self, board: HexMap, costs: Costs, training: bool, rules: SightRules) -> None:
        self.board = board
        self.costs = costs
        self.training = training
        self.rules = rules
        # The book has no bridges or roads. A bridge is dry ground, and a road costs what clear ground does.
        self.terrain = {
            at: terrain._replace(water=None) if terrain.bridge else terrain
            for at, terrain in board.terrain.items()
        }
        self.steps = _Steps(self)
        self.highest = max(terrain.level for terrain in board.hexes)
        self.paved = {at for at, terrain in self.terrain.items() if terrain.pavement or terrain.road}
        self._sights: dict[tuple[Hex, Hex, bool, bool], Sight | None] = {}
        lowest = min(terrain.level for terrain in board.hexes)
        # Only these hexes can affect a line of sight.
        self._obstacles = {
            _number(at): terrain
            for at, terrain in self.terrain.items()
            if terrain.woods or terrain.level > lowest
        }

    def cost(self, terrain: Terrain) -> int:
        """The MP to enter a hex of that terrain, before any change of level."""
        cost: int = getattr(self.costs, cost_name(terrain))
        return cost

    def hex_modifier(self, at: Hex, prone: bool = False) -> int:
        """The to-hit modifier for a target in that hex: +1 or +2 for woods, and the edition's for water."""
        terrain = self.terrain[at]
        if not terrain.water:
            return terrain.woods
        if self.rules.submerges_the_prone and self.submerged(at, prone):
            return terrain.woods  # The surface gives no cover to a 'Mech that is wholly under it.
        return terrain.woods + self.rules.water_modifier

    def submerged(self, at: Hex, prone: bool) -> bool:
        """Whether a 'Mech in that hex is wholly under water, where nothing above the surface can see it."""
        depth = self.terrain[at].water or 0
        return depth > 1 or (depth == 1 and prone and self.rules.submerges_the_prone)

    def sight(self, start: Hex, end: Hex, prone: bool = False, target_prone: bool = False) -> Sight | None:
        """The line of sight from one hex to another, or None if it is blocked.

        Where it runs along a hexside, the hex that is better for the target counts.
        """
        key = start, end, prone, target_prone
        if key in self._sights:
            return self._sights[key]
        if len(self._sights) > MOST_CACHED_SIGHTS:
            self._sights.clear()
        sight = self._training_sight(start, end) if self.training else self._full_sight(*key)
        self._sights[key] = sight
        return sight

    def sights(
        self, start: Hex, end: Hex, prone: bool = False, other_prone: bool = False
    ) -> tuple[Sight, Sight] | None:
        """The line of sight from one hex to another and the line back, or None if it is blocked.

        The same woods lie between either way. So the line back is traced only if a hill could cover `start`.
        """
        sight = self.sight(start, end, prone, other_prone)
        if not sight:
            return None
        if start in self._below_hills:
            return sight, self.sight(end, start, other_prone, prone) or sight
        modifier = sight.woods_between + self.hex_modifier(start, prone)
        return sight, _shared_sight(modifier, bool(self.terrain[start].water), sight.woods_between)

    @cached_property
    def _below_hills(self) -> Container[Hex]:
        """The hexes that have higher ground beside them. In Training, every hex is traced as if it had."""
        terrain = self.terrain
        if self.training:
            return terrain
        hills = [(at, hill.level) for at, hill in terrain.items() if _number(at) in self._obstacles]
        return {
            beside
            for at, level in hills
            for beside in neighbours(at)
            if beside in terrain and terrain[beside].level < level
        }

    def _training_sight(self, start: Hex, end: Hex) -> Sight | None:
        """Sight in Training, where any woods between block it, as does a hex higher than both ends."""
        terrain = self.terrain
        highest = max(terrain[start].level, terrain[end].level)
        for step in line(start, end):
            for at in step:
                between = terrain.get(at)
                if between and (between.woods or between.level > highest):
                    return None
        return _shared_sight(terrain[end].woods, False)

    def _full_sight(self, start: Hex, end: Hex, prone: bool, target_prone: bool) -> Sight | None:
        """Sight under the Advanced and Expert rules. A submerged 'Mech neither sees nor is seen."""
        rules = self.rules
        near = self.terrain[start]
        far = self.terrain[end]
        if (near.water and self.submerged(start, prone)) or (far.water and self.submerged(end, target_prone)):
            return None
        near_top = near.level + (PRONE_HEIGHT if prone or near.water else STANDING_HEIGHT)
        far_top = far.level + (PRONE_HEIGHT if target_prone or far.water else STANDING_HEIGHT)
        higher_top = near_top if near_top > far_top else far_top
        origin = _number(start)
        obstacle_at = self._obstacles.get
        woods = 0
        covered = False
        for offset, second_offset, beside_attacker, beside_target in _line_offsets(_number(end) - origin):
            obstacle = obstacle_at(origin + offset)
            second_obstacle = obstacle_at(origin + second_offset) if second_offset else None
            if not (obstacle or second_obstacle):
                continue
            # Woods and hills count if they reach the top of both 'Mechs, or of one that they stand beside.
            # In a dead zone, the lower 'Mech is also hidden by a hill beside it at the other's level.
            woods_count_from = hill_blocks_from = higher_top
            if beside_attacker:
                woods_count_from = hill_blocks_from = near_top
                if far.level > near.level and rules.dead_zone:
                    hill_blocks_from = min(near_top, far.level)
            if beside_target:
                woods_count_from = min(woods_count_from, far_top)
                hill_blocks_from = min(hill_blocks_from, far_top)
                if near.level > far.level and rules.dead_zone:
                    hill_blocks_from = min(hill_blocks_from, near.level)
            thickest = 0
            for between in obstacle, second_obstacle:
                if between:
                    if between.level >= hill_blocks_from:
                        return None
                    if between.woods > thickest and between.level + STANDING_HEIGHT >= woods_count_from:
                        thickest = between.woods
                    if beside_target and between.level == far.level + 1:
                        covered = near_top <= far_top or rules.covers_from_above
            woods += thickest
            if woods >= BLINDING_WOODS:
                return None
        modifier = woods + (self.hex_modifier(end, target_prone) if far.water else far.woods)
        if covered:
            modifier += rules.partial_cover_modifier
        return _shared_sight(modifier, covered or bool(far.water), woods)


def _number(at: Hex) -> int:
    """A hex's slant as one number, which is quicker than a pair to add to and to look up."""
    column, row = at
    return column * _ROWS + row - (column + 1) // 2


@cache
def _line_offsets(shift: int) -> tuple[tuple[int, int, bool, bool], ...]:
    """The hexes between the ends of a line, whose end's number is `shift` more than its start's.

    Each step gives two offsets from the start's number, and whether it is the first step and the last. The
    second offset is 0 unless the line runs along a hexside there. All lines of one shape share the answer.
    """
    if shift < 0:
        # It is the opposite line, turned half round.
        return tuple([(-one, -other, first, last) for one, other, first, last in _line_offsets(-shift)])
    columns = round(shift / _ROWS)
    steps = slant_line(columns, shift - columns * _ROWS)
    found = []
    for index, slants in enumerate(steps):
        offsets = [across * _ROWS + down for across, down in slants]
        second_offset = offsets[1] if len(offsets) > 1 else 0
        found.append((offsets[0], second_offset, index == 0, index == len(steps) - 1))
    return tuple(found)


_shared_sight = cache(Sight)  # Equal lines of sight share one object, to save memory.


class _Steps(dict[Hex, tuple[Step | None, ...]]):
    """The six steps out of each hex, worked out when first asked for. None stands for a step off the map."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def __missing__(self, at: Hex) -> tuple[Step | None, ...]:
        ground = self.ground
        here = ground.terrain[at]

        level = floor(here)
        steps: list[Step | None] = []
        for way, to in enumerate(neighbours(at)):
            there = ground.terrain.get(to)
            if not there:
                steps.append(None)
                continue
            climb = floor(there) - level
            depth_entered = there.water or 0
            depth = max(here.water or 0, depth_entered)
            on_road = here.road_leads(way) and there.road_leads((way + 3) % 6) and not there.water
            cost = ground.costs.clear if on_road else ground.cost(there)
            enters_rubble = there.rubble and not on_road
            steps.append(
                Step(to, cost + abs(climb), climb, depth, depth_entered > 0, depth_entered, enters_rubble)
            )
        self[at] = tuple(steps)
        return self[at]


ground_of = lru_cache(maxsize=16)(Ground)
