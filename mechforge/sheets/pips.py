"""Pips, the circles and squares that a player crosses off, set in fives along a line or down a limb."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.sheets.page import Box, Page, Pip, Point

GAP = 0.15
"""The space between the pips of a five, in millimetres."""
ROW_GAP = 0.2
WIDEST_ROW_GAP = 0.75
BETWEEN_FIVES = 1.1


def five_wide(size: float) -> float:
    """The width of five pips of this size."""
    return 5 * size + 4 * GAP


def fives_across(width: float, size: float) -> int:
    """How many groups of five fit side by side in this width."""
    return int((width + BETWEEN_FIVES + 1e-6) / (five_wide(size) + BETWEEN_FIVES))


def lines_needed(count: int, width: float, size: float) -> int:
    return max(1, divide_up(count, 5 * max(1, fives_across(width, size))))


def pip_line(
    page: Page, box: Box, count: int, tag: str, size: float = 2.4, *, square: bool = False, spent: int = 0
) -> None:
    """Draw pips in fives from the left, on as many lines as they need, in the middle of the box's height.

    The last `spent` of them are crossed off.
    """
    per_line = 5 * max(1, fives_across(box.w, size))
    pitch = size + 0.45
    top = box.center[1] - (lines_needed(count, box.w, size) - 1) * pitch / 2
    for number in range(count):
        line, place = divmod(number, per_line)
        x = box.x + size / 2 + place * (size + GAP) + place // 5 * (BETWEEN_FIVES - GAP)
        page.pips.append(Pip(x, top + line * pitch, size, tag, square, number >= count - spent))


def cross_off_first(page: Page, drawn: int, count: int) -> None:
    """Cross off the first `count` of the pips that have just been `drawn`."""
    first = len(page.pips) - drawn
    for place in range(first, first + min(count, drawn)):
        page.pips[place] = page.pips[place]._replace(spent=True)


def height_of(count: int, width: float, size: float) -> float:
    """The height that `pip_line` needs."""
    return lines_needed(count, width, size) * (size + 0.45)


class Zone(NamedTuple):
    """Room for pips: a strip `width` wide about the line from `top` to `bottom`, which may slant."""

    top: Point
    bottom: Point
    width: float

    @property
    def height(self) -> float:
        return self.bottom[1] - self.top[1]

    def rows(self, size: float) -> int:
        return int((self.height + ROW_GAP + 1e-6) / (size + ROW_GAP))

    def fives(self, size: float) -> int:
        return self.rows(size) * fives_across(self.width, size)


def holds(zones: Sequence[Zone], count: int, size: float) -> bool:
    """Whether the zones have room for this many pips of this size."""
    return 5 * sum(zone.fives(size) for zone in zones) >= count


def stack(zones: Sequence[Zone], count: int, size: float) -> Iterator[list[Point]]:
    """Rows of centres for `count` pips, in fives shared among the zones by their room."""
    room = sum(zone.fives(size) for zone in zones)
    for zone in zones:
        if count <= 0 or not zone.fives(size):
            continue
        share = min(count, 5 * divide_up(divide_up(count, 5) * zone.fives(size), room))
        yield from _rows(zone, share, size)
        room -= zone.fives(size)
        count -= share


def _rows(zone: Zone, count: int, size: float) -> Iterator[list[Point]]:
    across = fives_across(zone.width, size)
    rows = divide_up(count, 5 * across)
    pitch = min(size + WIDEST_ROW_GAP, (zone.height - size) / max(1, rows - 1))
    top = (zone.height - (rows - 1) * pitch) / 2
    for row in range(rows):
        down = top + row * pitch
        middle = zone.top[0] + (zone.bottom[0] - zone.top[0]) * down / zone.height
        places = range(min(5 * across, count - row * 5 * across))
        offsets = [place * (size + GAP) + place // 5 * (BETWEEN_FIVES - GAP) for place in places]
        yield [(middle + offset - offsets[-1] / 2, zone.top[1] + down) for offset in offsets]
