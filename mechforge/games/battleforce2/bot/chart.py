"""What the terrain fixes, worked out once for all the games on a map: lines of fire, cover and reach.

Hexes go by their numbers in a `Grid`. A chart keeps no reference to a game's own `Ground`, which may change.
"""

from functools import lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import within
from mechforge.games.battleforce2.bot.grid import FURTHEST, Grid, grid_of_size
from mechforge.games.battleforce2.rules.ground import BUILDINGS, Ground, MovementType
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, height
from mechforge.games.battleforce2.rules.to_hit import band_at, breaks_bridges, terrain_modifier
from mechforge.games.battleforce2.rules.unit import LONG, POINTBLANK, Unit
from mechforge.units.hexmap import Hex

OUT_OF_RANGE = LONG + 1
OUT_OF_SIGHT = LONG + 2
"""Two more range bands, for the hexes that cannot be fired at directly."""
ABOVE_ALL = 999
"""A height from which nothing blocks sight."""
MOST_BYTES = 500_000
MOST_REACHES = 4000
"""How much a cache of rows holds, and how many entries a cache of reaches, before it is emptied."""


def grid_of(ground: Ground) -> Grid:
    return grid_of_size(ground.board.width, ground.board.height)


def _band(hexes: int) -> int:
    return band_at(hexes) if hexes <= LONG_RANGE else OUT_OF_RANGE


_BANDS = bytes(_band(hexes) for hexes in range(FURTHEST + 1))
"""The range band at each distance."""


@lru_cache(maxsize=64)
def _bands_after_closing(mp: int) -> bytes:
    """The range band at each distance, once a unit has come `mp` hexes nearer but not into the same hex."""
    return bytes(_band(max(1, hexes - mp)) for hexes in range(FURTHEST + 1))


class Stance(NamedTuple):
    """How a unit stands in a hex: its to-hit modifier for `cover`, and how many levels it is `raised`."""

    cover: int
    raised: int


class SightChart:
    """The lines of sight and the cover of a map."""

    def __init__(self, ground: Ground) -> None:
        self.grid = grid = grid_of(ground)
        self._level = {number: ground.level[at] for at, number in grid.numbers.items()}
        self._top = {number: ground.top[at] for at, number in grid.numbers.items()}
        self.buildings = {number for at, number in grid.numbers.items() if ground.kind[at] in BUILDINGS}
        self._bands: dict[tuple[int, int, int], bytearray] = {}
        self._stances: dict[tuple[bool, bool], dict[Stance, set[int]]] = {}

    def bands(self, center: int, center_height: int, raised: int) -> bytearray:
        """The row of range bands between a unit in one hex, and one that stands `raised` in each other."""
        key = (center, center_height, raised)
        found = self._bands.get(key)
        if found is None:
            if len(self._bands) * self.grid.size > MOST_BYTES:
                self._bands.clear()
            found = self._bands[key] = self._find_bands(center, center_height, raised)
        return found

    def _find_bands(self, center: int, center_height: int, raised: int) -> bytearray:
        bands = bytearray(self.grid.distances(center).translate(_BANDS))
        level = self._level
        for offset, shadow in self.grid.shadows.items():
            top = self._top.get(center + offset, center_height)
            if top > center_height:
                # Terrain blocks sight only if it is higher than both ends.
                lowest_in_sight = top - raised
                for beyond in shadow:
                    number = center + beyond
                    if number in level and level[number] < lowest_in_sight:
                        bands[number] = OUT_OF_SIGHT
        return bands

    def stances(self, ground: Ground, unit: Unit) -> dict[Stance, set[int]]:
        """All the hexes, grouped by how a unit would stand in them without climbing or flying high."""
        key = (unit.vtol, breaks_bridges(unit))
        if key not in self._stances:
            groups = self._stances[key] = {}
            for at, number in self.grid.numbers.items():
                groups.setdefault(stance_in(ground, unit, at), set()).add(number)
        return self._stances[key]


def stance_in(ground: Ground, unit: Unit, at: Hex) -> Stance:
    return Stance(terrain_modifier(ground, unit, at), height(ground, unit, at) - ground.level[at])


def sight_chart(ground: Ground) -> SightChart:
    if SightChart not in ground.kept_with_sight:
        ground.kept_with_sight[SightChart] = SightChart(ground)
    chart: SightChart = ground.kept_with_sight[SightChart]
    return chart


class ReachChart:
    """Where one type of movement can go from each hex, if no other unit is in the way."""

    def __init__(self, ground: Ground, movement_type: MovementType) -> None:
        self.grid = grid_of(ground)
        self._ground_steps = ground.steps(movement_type)
        self._footing = ground.footing(movement_type)
        self._steps: dict[int, list[tuple[int, int]]] = {}
        self._walks: dict[tuple[int, int], tuple[int, ...]] = {}
        self._jumps: dict[tuple[int, int], tuple[int, ...]] = {}
        self._closing: dict[tuple[int, int, bool], bytearray] = {}

    def steps(self, start: int) -> list[tuple[int, int]]:
        """Each adjacent hex that can be entered, with its cost in MP."""
        if start not in self._steps:
            steps = self._ground_steps[self.grid.hexes[start]]
            self._steps[start] = [(self.grid.numbers[step.to], step.cost) for step in steps]
        return self._steps[start]

    def walks(self, start: int, mp: int) -> tuple[int, ...]:
        """The hexes that `mp` pays for: the start, and whatever the MP left pays for after each step."""
        found = self._walks.get((start, mp))
        if found is None:
            reached = {start}
            for to, cost in self.steps(start):
                if cost < mp:
                    reached.update(self.walks(to, mp - cost))
                elif cost == mp:
                    reached.add(to)
            if len(self._walks) > MOST_REACHES:
                self._walks.clear()
            found = self._walks[start, mp] = tuple(reached)
        return found

    def jumps(self, start: int, mp: int) -> tuple[int, ...]:
        """The hexes within `mp` that could be landed in, however high the ground between."""
        found = self._jumps.get((start, mp))
        if found is None:
            if len(self._jumps) > MOST_REACHES:
                self._jumps.clear()
            around = within(self.grid.hexes[start], mp)
            found = tuple([self.grid.numbers[at] for at in around if at in self._footing])
            self._jumps[start, mp] = found
        return found

    def reach(self, start: int, mp: int, jumps: bool) -> set[int]:
        """The hexes in which one move could end. A unit with any MP can always move one hex."""
        reached = set(self.walks(start, mp))
        for to, cost in self.steps(start):
            if cost > mp > 0:
                reached.add(to)
        if jumps:
            reached.update(self.jumps(start, mp))
        return reached

    def closing(self, start: int, mp: int, jumps: bool) -> bytearray:
        """The row of the nearest range bands to which one move could bring a unit."""
        key = (start, mp, jumps)
        bands = self._closing.get(key)
        if bands is None:
            if len(self._closing) * self.grid.size > MOST_BYTES:
                self._closing.clear()
            bands = bytearray(self.grid.distances(start).translate(_bands_after_closing(mp)))
            for number in self.reach(start, mp, jumps):
                bands[number] = POINTBLANK
            self._closing[key] = bands
        return bands

    def path(self, start: int, end: int, mp: int, closed: set[int]) -> tuple[Hex, ...] | None:
        """A path that `mp` pays for and that passes through no `closed` hex, or None if there is none."""
        if start == end:
            return ()
        apart = self.grid.distances(end)
        for to, cost in self.steps(start):
            left = mp - cost
            # Only steps toward the end are tried, which keeps this quick. So it may miss a roundabout way.
            if apart[to] > left or apart[to] > apart[start] or (to in closed and to != end):
                continue
            if end in self.walks(to, left):
                rest = self.path(to, end, left, closed | {start})
                if rest is not None:
                    return (self.grid.hexes[to], *rest)
        return None


def reach_chart(ground: Ground, movement_type: MovementType) -> ReachChart:
    chart: ReachChart | None = ground.kept_with_paths.get(movement_type)
    if chart is None:
        chart = ground.kept_with_paths[movement_type] = ReachChart(ground, movement_type)
    return chart
