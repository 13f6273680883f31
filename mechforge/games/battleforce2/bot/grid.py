"""A number for each hex, so that the bot can keep a fact about every hex in one row, and look it up quickly.

The numbers are laid out so that the difference between two of them says how far apart the hexes are, and in
which direction, wherever they lie. Such a difference is called an offset. Many numbers belong to no hex.
"""

from functools import lru_cache

from mechforge.engine.hexes import line, neighbour, within
from mechforge.games.battleforce2.rules.sight import LONG_RANGE
from mechforge.units.hexmap import Hex

FURTHEST = 255
"""The greatest distance that a row can hold."""
_ANYWHERE: Hex = (0, 0)


class Grid:
    """The numbering of a map of one size. Every hex's number is less than `size`."""

    def __init__(self, width: int, height: int) -> None:
        self._slope = (width + 1) // 2
        # Each column has room enough that no offset can be mistaken for one in the next column.
        self._column_size = 2 * (height + self._slope + LONG_RANGE)
        self.size = width * self._column_size
        hexes = [(column, row) for column in range(1, width + 1) for row in range(1, height + 1)]
        self.numbers = {at: self._number(at) for at in hexes}
        self.hexes = {number: at for at, number in self.numbers.items()}
        self._distances = bytes(self._length(offset) for offset in range(-self.size, self.size))
        self.behind = [self._rear_wedge(facing) for facing in range(6)]
        """For each facing, the offsets in range from which a shot strikes the rear."""
        self.shadows = self._shadows()
        """For the offset of each hex in range, the offsets in range that it hides if it blocks sight."""

    def _number(self, at: Hex) -> int:
        column, row = at
        # Rows are counted along the diagonal, which drops one row for every two columns.
        return (column - 1) * self._column_size + row - (column + 1) // 2 + self._slope

    def _offset(self, at: Hex) -> int:
        return self._number(at) - self._number(_ANYWHERE)

    def _length(self, offset: int) -> int:
        """The distance in hexes that an offset spans."""
        across = round(offset / self._column_size)
        down = offset - across * self._column_size
        return min(FURTHEST, max(abs(across), abs(down), abs(across + down)))

    def _rear_wedge(self, facing: int) -> frozenset[int]:
        wedge = (
            neighbour(neighbour(_ANYWHERE, facing + 3, back), facing + 3 + turn, aside)
            for back in range(1, LONG_RANGE + 1)
            for turn in (-2, 2)
            for aside in range((back + 1) // 2)
        )
        return frozenset(self._offset(at) for at in wedge)

    def _shadows(self) -> dict[int, list[int]]:
        shadows: dict[int, list[int]] = {}
        for far in within(_ANYWHERE, LONG_RANGE):
            for step in line(_ANYWHERE, far):
                for between in step:
                    shadows.setdefault(self._offset(between), []).append(self._offset(far))
        return shadows

    def distances(self, center: int) -> bytes:
        """The row of distances from one hex."""
        start = self.size - center
        return self._distances[start : start + self.size]


grid_of_size = lru_cache(maxsize=8)(Grid)
