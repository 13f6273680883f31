"""Hex maps made from a theme and a seed. The same two give the same map on every machine."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.engine.mapsheets import course, with_roads
from mechforge.units.hexmap import SHEET_HEIGHT, SHEET_WIDTH, Hex, HexMap


class Theme(NamedTuple):
    """A kind of country: the share of the map that each terrain covers.

    `highest` is the highest hill at BattleTech's scale, and no slope is over `steepest` levels.
    """

    hills: float = 0
    highest: int = 0
    woods: float = 0
    rough: float = 0
    lakes: float = 0
    buildings: float = 0
    river: bool = False
    road: bool = False
    steepest: int = 1


THEMES = {
    "open": Theme(),
    "plains": Theme(hills=0.12, highest=2, woods=0.11, rough=0.02, lakes=0.015, road=True),
    "woodland": Theme(hills=0.1, highest=1, woods=0.33, rough=0.01, lakes=0.015),
    "hills": Theme(hills=0.42, highest=3, woods=0.1, rough=0.04),
    "river": Theme(hills=0.18, highest=2, woods=0.14, rough=0.02, river=True, road=True),
    "lakes": Theme(hills=0.1, highest=1, woods=0.14, rough=0.01, lakes=0.14),
    "badlands": Theme(hills=0.33, highest=4, woods=0.01, rough=0.2, steepest=2),
    "town": Theme(hills=0.06, highest=1, woods=0.08, rough=0.01, buildings=0.09, road=True),
}
HEAVY_SHARE = 0.25
"""The share of the woods that is heavy."""


@lru_cache(maxsize=32)
def generate(
    theme: str, seed: int, width: int = SHEET_WIDTH, height: int = SHEET_HEIGHT, scale: str = "battletech"
) -> HexMap:
    """A map of a theme. At BattleForce 2's scale, hills have half the levels and each wood is smaller."""
    blank = HexMap.of(width, height, name=f"{theme} {seed}")
    return _Land(blank, THEMES[theme], Random(f"{theme}/{seed}"), scale == "battletech").drawn()


class _Land:
    """A map in the making. `close` is true at BattleTech's scale.

    The order in which it draws random numbers is what makes a seed's map, so that order must not change.
    """

    def __init__(self, blank: HexMap, theme: Theme, chance: Random, close: bool) -> None:
        self.blank = blank
        self.theme = theme
        self.close = close
        # `random()` is the one method whose sequence Python keeps from version to version.
        self.random = chance.random
        self.terrain = dict(blank.terrain)

    def drawn(self) -> HexMap:
        """The finished map: water, hills, roads and buildings first, and then woods and rough ground."""
        theme = self.theme
        grain = 1 if self.close else 0.75
        by_height = self._ranked(self.terrain, 4.5 * grain)
        self._flood(by_height[::-1])
        self._raise(by_height)
        roads = self._roads()
        paved = {at for bends in roads for at in course(self.blank, bends)}
        self._build(paved)
        free = [
            at
            for at, here in self.terrain.items()
            if here.water is None and not here.building and at not in paved
        ]
        woods = self._share(self._ranked(free, 2.4 * grain), theme.woods)
        for number, at in enumerate(woods):
            self._set(at, woods=2 if number < HEAVY_SHARE * len(woods) else 1)
        bare = [at for at in free if not self.terrain[at].woods]
        for at in self._share(self._ranked(bare, 1.6), theme.rough):
            self._set(at, rough=True)
        return with_roads(self.blank.changed(self.terrain), roads)

    def _set(self, at: Hex, **changes: int) -> None:
        self.terrain[at] = self.terrain[at].having(**changes)

    def _share(self, ranked: list[Hex], share: float) -> list[Hex]:
        """The first of the hexes, as many as make that share of the map."""
        return ranked[: int(share * len(self.terrain) + 0.5)]

    def _ranked(self, hexes: Iterable[Hex], grain: float) -> list[Hex]:
        """The hexes from high to low on a random surface whose bumps are about `grain` hexes across."""
        columns = int(self.blank.width / grain) + 3
        rows = int(self.blank.height / grain) + 3
        grid = [[self.random() for _ in range(rows)] for _ in range(columns)]

        def height(at: Hex) -> float:
            """A blend of the four nearest points of the grid, with a little noise."""
            column, x = divmod(0.87 * at[0] / grain, 1)  # Columns are 0.87 of a hex apart.
            row, y = divmod((at[1] - at[0] % 2 / 2) / grain, 1)
            nearest = grid[int(column) : int(column) + 2]
            west, east = (heights[int(row)] * (1 - y) + heights[int(row) + 1] * y for heights in nearest)
            return west * (1 - x) + east * x + 0.1 * self.random()

        return sorted(hexes, key=height, reverse=True)

    def _wander(self, length: int, first: int, breadth: int) -> list[tuple[int, int]]:
        """Bends along one axis, about a band `breadth` wide that starts at `first` on the other."""
        stops = [*range(1, length - 2, 5), length]
        return [(along, first + int(breadth * (0.3 + 0.4 * self.random()))) for along in stops]

    def _flood(self, lowest: list[Hex]) -> None:
        """Lakes in the lowest hexes, deep away from their shores, and any river from west to east."""
        lakes = set(self._share(lowest, self.theme.lakes))
        for at in sorted(lakes):
            deep = self.close and all(other in lakes for _, other in self.blank.adjacent[at])
            self._set(at, water=2 if deep else 1)
        if self.theme.river:
            breadth = min(self.blank.height, SHEET_HEIGHT)
            bends = self._wander(self.blank.width, 1 + (self.blank.height - breadth) // 2, breadth)
            for at in course(self.blank, bends):
                self._set(at, water=0 if self.close and self.random() < 0.25 else 1)

    def _raise(self, highest: list[Hex]) -> None:
        """Hills in the highest dry hexes, cut down wherever they would be too steep."""
        theme = self.theme
        top = theme.highest if self.close else (theme.highest + 1) // 2
        hills = self._share([at for at in highest if self.terrain[at].water is None], theme.hills)
        levels = dict.fromkeys(self.terrain, 0)
        for number, at in enumerate(hills):
            # Each level up holds fewer hexes than the one below.
            levels[at] = next(
                n for n in range(1, top + 1) if number * top * top >= len(hills) * (top - n) ** 2
            )
        for _ in range(top):
            for at in hills:
                foot = min((levels[other] for _, other in self.blank.adjacent[at]), default=0)
                levels[at] = min(levels[at], foot + theme.steepest)
        for at in hills:
            self._set(at, level=levels[at])

    def _roads(self) -> list[list[Hex]]:
        """The bends of a road from north to south for each mapsheet across. A town has cross streets too."""
        width = self.blank.width
        height = self.blank.height
        if not self.theme.road:
            return []
        count = max(1, width // SHEET_WIDTH)
        roads = [
            [(column, row) for row, column in self._wander(height, 1 + n * (width // count), width // count)]
            for n in range(count)
        ]
        if self.theme.buildings:
            count = max(1, height // SHEET_HEIGHT)
            roads += [self._wander(width, 1 + n * (height // count), height // count) for n in range(count)]
        return roads

    def _build(self, paved: set[Hex]) -> None:
        """Buildings beside the roads, thickest and tallest in the middle of the map."""
        if not self.theme.buildings:
            return
        middle = ((self.blank.width + 1) // 2, (self.blank.height + 1) // 2)
        beside = {other for at in paved for _, other in self.blank.adjacent[at]}

        def remoteness(at: Hex) -> float:
            off_the_road = 0 if at in beside else 5
            return distance(at, middle) + off_the_road + 6 * self.random()

        lots = self._share(
            sorted((at for at in self.terrain if at not in paved), key=remoteness), self.theme.buildings
        )
        for number, at in enumerate(lots):
            kind = 1 + int((1.3 + 2.2 * (1 - number / len(lots))) * self.random())
            self._set(at, building=kind, height=1 + int(kind * self.random()) if self.close else 1)
