"""Dividing a map at playing size among pages that overlap."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from mechforge.engine.scene import Window

OVERLAP = 10.0
"""How much of the map two neighbouring pages both show, in millimetres."""


class Tile(NamedTuple):
    """One page's share of a map. They are numbered from 1, row by row from the north-west."""

    number: int
    row: int
    column: int
    window: Window


class Tiling(NamedTuple):
    """A map's pages. `whole` is all that they show, and `scale` is the millimetres to a unit of the scene."""

    whole: Window
    scale: float
    across: int
    down: int
    landscape: bool

    @property
    def pages(self) -> int:
        return self.across * self.down

    @property
    def overlap(self) -> float:
        """In the scene's units."""
        return OVERLAP / self.scale

    def tiles(self) -> Iterator[Tile]:
        """The tiles, which are all of one size."""
        step_east = (self.whole.width - self.overlap) / self.across
        step_south = (self.whole.depth - self.overlap) / self.down
        for row in range(self.down):
            for column in range(self.across):
                west = self.whole.west + column * step_east
                north = self.whole.north - row * step_south
                east = west + step_east + self.overlap
                south = north - step_south - self.overlap
                yield Tile(row * self.across + column + 1, row, column, Window(west, south, east, north))

    def neighbours(self, tile: Tile) -> dict[str, int]:
        """The number of the tile on each side of this one, where there is one."""
        sides = (
            ("north", tile.row > 0, -self.across),
            ("west", tile.column > 0, -1),
            ("east", tile.column < self.across - 1, 1),
            ("south", tile.row < self.down - 1, self.across),
        )
        return {side: tile.number + step for side, is_there, step in sides if is_there}

    def joins(self, tile: Tile) -> Window:
        """The part of the map that a tile is left showing: each join is in the middle of an overlap."""
        shared = dict.fromkeys(self.neighbours(tile), self.overlap / 2)
        west, south, east, north = tile.window
        return Window(
            west + shared.get("west", 0),
            south + shared.get("south", 0),
            east - shared.get("east", 0),
            north - shared.get("north", 0),
        )


def tiling_of(whole: Window, scale: float, room: tuple[float, float], *, landscape: bool) -> Tiling:
    """The fewest pages that show the map, if each has `room` for so many millimetres across and down."""

    def pages(length: float, on_a_page: float) -> int:
        return max(1, ceil((length * scale - OVERLAP) / (on_a_page - OVERLAP)))

    return Tiling(whole, scale, pages(whole.width, room[0]), pages(whole.depth, room[1]), landscape)
