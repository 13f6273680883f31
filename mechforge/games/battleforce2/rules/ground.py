"""The map as this game sees it: what each hex costs and hides, and what play has done to it."""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import line
from mechforge.games.battleforce2.rules.options import Environment
from mechforge.games.battleforce2.rules.tables import TerrainType
from mechforge.units.hexmap import Hex, HexMap, Terrain

BUILDINGS = ("base", "city", "fortress")
WOODS = ("light woods", "heavy woods")
OPEN = ("clear", "paved")
AFLOAT = ("naval", "submarine")
SMOKE_TO_HIT = 2
MOST_REMEMBERED = 60_000
"""Lines of sight. A hundredth as many reaches are kept."""
_ROLLING = frozenset({"tracked", "wheeled", "hover"})


class MovementType(NamedTuple):
    """How a unit moves. Beside the vehicles' there are `mech`, `infantry`, `taxi` for aircraft on the ground,
    and `indoors` for infantry that cannot bear the climate."""

    motives: frozenset[str]
    engineers: bool = False

    @property
    def rolls(self) -> bool:
        """Whether these are ground vehicles, which gain a hex on a road."""
        return self.motives <= _ROLLING


class Step(NamedTuple):
    to: Hex
    cost: int
    by_road: bool


Reach = dict[Hex, tuple[int, tuple[Hex, ...]]]
"""The MP and the path to each hex."""


def kind_of(here: Terrain, buildings: bool = True) -> str:
    if here.building and buildings:
        return BUILDINGS[min(here.building, 3) - 1]
    if here.water is not None:
        return "water"
    if here.woods:
        return WOODS[min(here.woods, 2) - 1]
    return "rubble" if here.rubble else "rough" if here.rough else "paved" if here.pavement else "clear"


class Ground:
    """Both sides see all of it. Until something changes, games on one map share what has been worked out.

    `burning` has the turn in which each fire began.
    """

    def __init__(
        self, board: HexMap, types: tuple[TerrainType, ...], buildings: bool, weather: Environment
    ) -> None:
        self.board, self.buildings = board, buildings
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
        for at in hexes:
            kind = kind_of(self.terrain[at], self.buildings)
            self.kind[at] = kind = "clear" if kind == "water" and at in self.ice else kind
            smoky, type_ = at in self.smoke, self.types[kind]
            self.cover[at] = SMOKE_TO_HIT if smoky else 0 if kind == "water" else type_.to_hit
            self.top[at] = self.level[at] + (smoky or type_.blocks_sight)

    def _forget_sight(self) -> None:
        self._sight: dict[tuple[Hex, Hex, int], bool] = {}

    def _forget_paths(self) -> None:
        self._steps: dict[MovementType, dict[Hex, tuple[Step, ...]]] = {}
        self._footing: dict[MovementType, frozenset[Hex]] = {}
        self.reaches: dict[object, Reach] = {}
        self.routes: dict[object, dict[Hex, int]] = {}

    def _work_out_again(self, *hexes: Hex) -> None:
        self.kind, self.cover, self.top = dict(self.kind), dict(self.cover), dict(self.top)
        self._work_out(*hexes)
        self._forget_sight()

    def change(self, at: Hex, terrain: Terrain) -> None:
        """Woods are felled, a building or bridge falls, or ice breaks."""
        self.terrain = self.terrain | {at: terrain}
        self.board = self.board.changed({at: terrain})
        if terrain.water is not None:
            self.ice -= {at}
        if not terrain.bridge:
            self.bridges -= {at}
        self._work_out_again(at)
        self._forget_paths()

    def set_smoke(self, smoke: frozenset[Hex]) -> None:
        if changed := smoke ^ self.smoke:
            self.smoke = smoke
            self._work_out_again(*changed)

    def edge(self, edge: str, depth: int = 1) -> tuple[Hex, ...]:
        """As the map's, but remembered."""
        if (edge, depth) not in self._edges:
            self._edges[edge, depth] = self.board.edge(edge, depth)
        return self._edges[edge, depth]

    def type_at(self, at: Hex) -> TerrainType:
        return self.types[self.kind[at]]

    def is_frozen_water(self, at: Hex) -> bool:
        return at in self.ice and self.terrain[at].water is not None

    def clear_between(self, start: Hex, end: Hex, height: int) -> bool:
        """Whether nothing between rises above a height. Along a hexside the target picks the worse hex."""
        key = (start, end, height)
        if (found := self._sight.get(key)) is None:
            if len(self._sight) > MOST_REMEMBERED:
                self._sight.clear()
            top = self.top.get
            found = all(top(at, height) <= height for step in line(start, end) for at in step)
            self._sight[key] = found
        return found

    def entry(self, movement_type: MovementType, at: Hex) -> int:
        """The MP to enter a hex off any road and on the level, or 0 if it is prohibited."""
        costs = [self._entry(motive, movement_type.engineers, at) for motive in movement_type.motives]
        return max(costs) if all(costs) else 0

    def _entry(self, motive: str, engineers: bool, at: Hex) -> int:
        kind, here = self.kind[at], self.terrain[at]
        if motive == "vtol":
            return 1
        if motive == "taxi":
            return int(kind in OPEN)
        if motive == "indoors":
            return int(kind in BUILDINGS)
        if kind == "rubble" and engineers:
            kind = kind_of(here._replace(rubble=False), self.buildings)
        type_ = self.types[kind]
        if motive in type_.prohibited or (motive in AFLOAT and here.road):
            return 0
        if motive == "infantry":
            return 1 if kind in BUILDINGS else type_.cost
        if kind == "water" and motive in ("hover", *AFLOAT):
            return 1
        return type_.cost + (at in self.ice)

    def holds(self, movement_type: MovementType, at: Hex) -> bool:
        """Whether a unit may stand in a hex, if only on its road."""
        return at in self.kind and bool(
            self.entry(movement_type, at) or (self.terrain[at].road and self._uses_roads(movement_type))
        )

    def footing(self, movement_type: MovementType) -> frozenset[Hex]:
        """Every hex that `holds` a unit."""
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
        here, found = self.terrain[at], []
        for facing, to in self.board.adjacent[at]:
            there = self.terrain[to]
            by_road = here.road and there.road and here.road_leads(facing) and self._uses_roads(movement_type)
            if cost := 1 if by_road else self.entry(movement_type, to):
                climb = 0 if movement_type.motives == {"vtol"} else abs(there.level - here.level)
                found.append(Step(to, cost + climb, by_road))
        return tuple(found)


class _Steps(dict[Hex, tuple[Step, ...]]):
    """Worked out as they are asked for, on the ground as it was when the first was."""

    def __init__(self, ground: Ground, movement_type: MovementType) -> None:
        self.ground, self.movement_type = ground, movement_type

    def __missing__(self, at: Hex) -> tuple[Step, ...]:
        self[at] = found = self.ground.steps_from(self.movement_type, at)
        return found


_untouched = lru_cache(maxsize=16)(Ground)


def fresh_ground(
    board: HexMap, types: tuple[TerrainType, ...], buildings: bool, weather: Environment
) -> Ground:
    """The ground for one game."""
    ground = copy(_untouched(board, types, buildings, weather))
    ground.burning = {}
    return ground
