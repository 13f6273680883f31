"""The map as this game sees it: what each hex costs and hides, and what play has done to it.

Rulebook: "Movement Costs", "Line of Sight".
"""

from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from mechforge.engine.hexes import trace_line
from mechforge.games.battleforce2.rules.options import Environment
from mechforge.games.battleforce2.rules.tables import TerrainType
from mechforge.units.hexmap import Hex, HexMap, Terrain

BUILDINGS = ("base", "city", "fortress")
WOODS = ("light woods", "heavy woods")
OPEN = ("clear", "paved")
AFLOAT = ("naval", "submarine")
SMOKE_TO_HIT = 2
MOST_REMEMBERED = 1000
"""How many lines of sight are cached before the cache is emptied."""
_GROUND_VEHICLES = frozenset({"tracked", "wheeled", "hover"})


class MovementType(NamedTuple):
    """How a unit moves: the `motives` of all its elements, and whether it has `engineers` to clear rubble.

    A motive is one of the vehicles' (see `tables.MOTIVES`), `mech`, `infantry`, `taxi` for aircraft on the
    ground, or `indoors` for infantry that cannot bear the climate.
    """

    motives: frozenset[str]
    engineers: bool = False

    @property
    def gains_on_roads(self) -> bool:
        """Whether these are all ground vehicles, which move one hex further on a road."""
        return self.motives <= _GROUND_VEHICLES


class Step(NamedTuple):
    """A move into an adjacent hex, and its cost in MP."""

    to: Hex
    cost: int
    by_road: bool


Reach = dict[Hex, tuple[int, tuple[Hex, ...]]]
"""The hexes that a unit can get to, each with its cost in MP and the path to it."""


def kind_of(here: Terrain, buildings: bool = True) -> str:
    """A hex's row in the terrain table. Without the `buildings` rules, buildings are ignored."""
    if here.building and buildings:
        return BUILDINGS[min(here.building, len(BUILDINGS)) - 1]
    if here.water is not None:
        return "water"
    if here.woods:
        return WOODS[min(here.woods, len(WOODS)) - 1]
    if here.rubble:
        return "rubble"
    if here.rough:
        return "rough"
    return "paved" if here.pavement else "clear"


class Ground:
    """The terrain in play, all of which both sides see.

    For each hex, `kind` has its row in the terrain table, `cover` its to-hit modifier, `level` its elevation
    and `top` the height to which it blocks sight. `burning` has the turn in which each fire began.

    Games on one map share these tables and the caches, so a change must replace them, never edit them.
    A bot may keep what it works out from the terrain in `kept_with_sight`, which is replaced whenever the
    lines of sight or the cover change, and in `kept_with_paths`, which is replaced whenever the paths do.
    """

    def __init__(
        self, board: HexMap, types: tuple[TerrainType, ...], buildings: bool, weather: Environment
    ) -> None:
        self.board = board
        self.buildings = buildings
        self.types = {each.name: each for each in types}
        self.terrain = dict(board.terrain)
        self.ice = frozenset(
            at
            for at, here in self.terrain.items()
            if weather.ice == "all" or at in weather.iced or (weather.ice and here.water is not None)
        )
        self.smoke: frozenset[Hex] = frozenset()
        self.burning: dict[Hex, int] = {}
        self.kind: dict[Hex, str] = {}
        self.cover: dict[Hex, int] = {}
        self.top: dict[Hex, int] = {}
        self.level = {at: here.level for at, here in self.terrain.items()}
        self.highest = max(self.level.values())
        self.bridges = frozenset(at for at, here in self.terrain.items() if here.bridge)
        self._edges: dict[tuple[str, int], tuple[Hex, ...]] = {}
        self._work_out(*self.terrain)
        self._forget_sight()
        self._forget_paths()

    def _work_out(self, *hexes: Hex) -> None:
        """Fill in `kind`, `cover` and `top` for some hexes."""
        for at in hexes:
            kind = kind_of(self.terrain[at], self.buildings)
            if kind == "water" and at in self.ice:
                kind = "clear"
            self.kind[at] = kind
            terrain_type = self.types[kind]
            if at in self.smoke:
                self.cover[at] = SMOKE_TO_HIT
            elif kind == "water":
                self.cover[at] = 0  # Water's modifier depends on the unit: see `to_hit.terrain_modifier`.
            else:
                self.cover[at] = terrain_type.to_hit
            blocks_sight = at in self.smoke or terrain_type.blocks_sight
            self.top[at] = self.level[at] + 1 if blocks_sight else self.level[at]

    def _forget_sight(self) -> None:
        self._sight: dict[tuple[Hex, Hex, int], bool] = {}
        self.kept_with_sight: dict[object, Any] = {}

    def _forget_paths(self) -> None:
        self._steps: dict[MovementType, dict[Hex, tuple[Step, ...]]] = {}
        self._footing: dict[MovementType, frozenset[Hex]] = {}
        self.reaches: dict[object, Reach] = {}
        self.kept_with_paths: dict[object, Any] = {}

    def _work_out_again(self, *hexes: Hex) -> None:
        self.kind = dict(self.kind)
        self.cover = dict(self.cover)
        self.top = dict(self.top)
        self._work_out(*hexes)
        self._forget_sight()

    def change(self, at: Hex, terrain: Terrain) -> None:
        """Give a hex new terrain, as when woods are felled, a building or bridge falls, or ice breaks."""
        self.terrain = self.terrain | {at: terrain}
        self.board = self.board.changed({at: terrain})
        if terrain.water is not None:
            self.ice -= {at}
        if not terrain.bridge:
            self.bridges -= {at}
        self._work_out_again(at)
        self._forget_paths()

    def set_smoke(self, smoke: frozenset[Hex]) -> None:
        """Replace the set of hexes that are filled with smoke."""
        if changed := smoke ^ self.smoke:
            self.smoke = smoke
            self._work_out_again(*changed)

    def edge(self, edge: str, depth: int = 1) -> tuple[Hex, ...]:
        """The hexes in the first `depth` rows from an edge. They are cached."""
        if (edge, depth) not in self._edges:
            self._edges[edge, depth] = self.board.edge(edge, depth)
        return self._edges[edge, depth]

    def type_at(self, at: Hex) -> TerrainType:
        return self.types[self.kind[at]]

    def is_frozen_water(self, at: Hex) -> bool:
        return at in self.ice and self.terrain[at].water is not None

    def clear_between(self, start: Hex, end: Hex, height: int) -> bool:
        """Whether nothing between two hexes rises above a height.

        Where the line runs along a hexside the target picks, so both hexes must be clear.
        """
        key = (start, end, height)
        found = self._sight.get(key)
        if found is None:
            if len(self._sight) > MOST_REMEMBERED:
                self._sight.clear()
            top = self.top.get
            found = all(top(at, height) <= height for step in trace_line(start, end) for at in step)
            self._sight[key] = found
        return found

    def entry(self, movement_type: MovementType, at: Hex) -> int:
        """The MP to enter a hex off any road and on the level, or 0 if it is prohibited."""
        dearest = 0
        for motive in movement_type.motives:
            cost = self._entry(motive, movement_type.engineers, at)
            if not cost:
                return 0
            if cost > dearest:
                dearest = cost
        return dearest

    def _entry(self, motive: str, engineers: bool, at: Hex) -> int:
        """The same for one kind of element."""
        kind = self.kind[at]
        here = self.terrain[at]
        if motive == "vtol":
            return 1
        if motive == "taxi":
            return 1 if kind in OPEN else 0
        if motive == "indoors":
            return 1 if kind in BUILDINGS else 0
        if kind == "rubble" and engineers:
            kind = kind_of(here._replace(rubble=False), self.buildings)
        terrain_type = self.types[kind]
        if motive in terrain_type.prohibited or (motive in AFLOAT and here.road):
            return 0
        if motive == "infantry":
            return 1 if kind in BUILDINGS else terrain_type.cost
        if kind == "water" and motive in ("hover", *AFLOAT):
            return 1
        return terrain_type.cost + 1 if at in self.ice else terrain_type.cost

    def holds(self, movement_type: MovementType, at: Hex) -> bool:
        """Whether a unit may stand in a hex, if only on its road."""
        if at not in self.kind:
            return False
        if self.entry(movement_type, at):
            return True
        return self.terrain[at].road and self._uses_roads(movement_type)

    def footing(self, movement_type: MovementType) -> frozenset[Hex]:
        """Every hex in which a unit may stand."""
        if movement_type not in self._footing:
            self._footing[movement_type] = frozenset(at for at in self.kind if self.holds(movement_type, at))
        return self._footing[movement_type]

    @staticmethod
    def _uses_roads(movement_type: MovementType) -> bool:
        return movement_type.motives.isdisjoint((*AFLOAT, "indoors", "vtol"))

    def steps(self, movement_type: MovementType) -> dict[Hex, tuple[Step, ...]]:
        """The steps that can be taken from each hex."""
        if movement_type not in self._steps:
            self._steps[movement_type] = _Steps(copy(self), movement_type)
        return self._steps[movement_type]

    def steps_from(self, movement_type: MovementType, at: Hex) -> tuple[Step, ...]:
        """The steps that can be taken from one hex. Each level up or down costs 1 MP, except for VTOLs."""
        here = self.terrain[at]
        found = []
        for facing, to in self.board.adjacent[at]:
            there = self.terrain[to]
            by_road = here.road and there.road and here.road_leads(facing) and self._uses_roads(movement_type)
            cost = 1 if by_road else self.entry(movement_type, to)
            if cost:
                climb = 0 if movement_type.motives == {"vtol"} else abs(there.level - here.level)
                found.append(Step(to, cost + climb, by_road))
        return tuple(found)


class _Steps(dict[Hex, tuple[Step, ...]]):
    """A cache of the steps from each hex, worked out when first asked for.

    It keeps its own copy of the ground, so a later change in one game does not spoil it for another.
    """

    def __init__(self, ground: Ground, movement_type: MovementType) -> None:
        self.ground = ground
        self.movement_type = movement_type

    def __missing__(self, at: Hex) -> tuple[Step, ...]:
        self[at] = found = self.ground.steps_from(self.movement_type, at)
        return found


_untouched = lru_cache(maxsize=16)(Ground)


def fresh_ground(
    board: HexMap, types: tuple[TerrainType, ...], buildings: bool, weather: Environment
) -> Ground:
    """The ground for a new game. It shares the caches of earlier games on the same map."""
    ground = copy(_untouched(board, types, buildings, weather))
    ground.burning = {}
    return ground
