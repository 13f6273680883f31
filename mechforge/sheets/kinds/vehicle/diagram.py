"""A vehicle's diagram. Each plate has circles for its armor, and under them squares for its structure."""

from collections.abc import Mapping
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.kinds.vehicle.damage import armor_track, structure_track
from mechforge.kinds.vehicle.frame import Location
from mechforge.sheets import pips
from mechforge.sheets.kinds.vehicle.outlines import HEIGHT, WIDTH, Figure, Plate, Polygon
from mechforge.sheets.page import Box, Page, Pip, Point
from mechforge.sheets.text_metrics import LABEL, Style, width_of

_SIZES = [tenths / 10 for tenths in range(28, 16, -1)]
"""Of a pip, in millimetres, from the largest to the smallest."""
_COMFORTABLE = 2.2
"""All pips are of one size, unless a crowded location needs them smaller than this."""
_LABEL_HEIGHT = 3.6
_ROW_GAP = 0.25
_WIDE_ROW_GAP = 0.7
_BORDER = 0.45
"""Of the grey band on which the structure lies."""
_ABOVE_STRUCTURE = 0.5
_MOST_STRETCH = 1.15
_NUMBER = Style(9, "black")


class Points(NamedTuple):
    """A location's armor and structure, and how much of each is lost."""

    armor: int
    structure: int
    armor_lost: int = 0
    structure_lost: int = 0


class _Rows(NamedTuple):
    """Pips of one size in rows of `fives` groups of five."""

    total: int
    size: float
    fives: int
    gap: float = _ROW_GAP

    @property
    def height(self) -> float:
        return divide_up(self.total, 5 * self.fives) * (self.size + self.gap)

    @property
    def width(self) -> float:
        return self._offset(min(self.total, 5 * self.fives) - 1) + self.size

    def _offset(self, place: int) -> float:
        return place * (self.size + pips.GAP) + place // 5 * (pips.BETWEEN_FIVES - pips.GAP)

    def draw(self, page: Page, middle: float, top: float, tag: str, lost: int, square: bool = False) -> None:
        left = middle - self.width / 2 + self.size / 2
        for number in range(self.total):
            row, place = divmod(number, 5 * self.fives)
            y = top + (row + 0.5) * (self.size + self.gap)
            spent = number >= self.total - lost
            page.pips.append(Pip(left + self._offset(place), y, self.size, tag, square, spent))


def _rows(total: int, size: float, width: float) -> _Rows | None:
    """As few rows as the width allows, filled evenly. None if it is too narrow for five pips."""
    most = pips.fives_across(width, size)
    if not most:
        return None
    fives = max(1, divide_up(total, 5))
    return _Rows(total, size, divide_up(fives, divide_up(fives, most)))


class _Contents(NamedTuple):
    """What one plate holds under its label."""

    armor: _Rows
    structure: _Rows

    @property
    def height(self) -> float:
        return _LABEL_HEIGHT + self.armor.height + _ABOVE_STRUCTURE + self.structure.height + 2 * _BORDER


def _fitted(points: Points, room: Box, largest: float) -> _Contents | None:
    """The pips at the largest size that fits the room, if any does. Squares look larger, so are smaller."""
    for size in (size for size in _SIZES if size <= largest):
        armor = _rows(points.armor, size, room.w)
        structure = _rows(points.structure, max(_SIZES[-1], size - 0.3), room.w - 2 * _BORDER)
        if armor and structure and _Contents(armor, structure).height <= room.h:
            airy = _Contents(armor._replace(gap=_WIDE_ROW_GAP), structure)
            return airy if airy.height <= room.h else _Contents(armor, structure)
    return None


def _placed(figure: Figure, box: Box) -> Figure:
    """The figure on the page. It fills the box, unless that would stretch it too far."""
    across = min(box.w / WIDTH, box.h / HEIGHT * _MOST_STRETCH)
    down = min(box.h / HEIGHT, across * _MOST_STRETCH)
    across *= figure.narrowed
    top = box.y + (box.h - down * HEIGHT) / 2

    def moved(points: Polygon) -> list[Point]:
        return [(box.center[0] + x * across, top + y * down) for x, y in points]

    plates = {}
    for location, (outline, room, details, ink) in figure.plates.items():
        (corner,) = moved([(room.x, room.y)])
        room = Box(*corner, room.w * across, room.h * down)
        plates[location] = Plate(moved(outline), room, [moved(detail) for detail in details], ink)
    return Figure(plates, [shape._replace(points=moved(shape.points)) for shape in figure.trim])


def draw_diagram(
    page: Page, box: Box, figure: Figure, points: Mapping[Location, Points], blank: bool = False
) -> list[Location]:
    """Draw a figure with its pips, and give the locations whose pips did not fit."""
    plates, trim, _ = _placed(figure, box)
    page.shapes += trim
    roomiest = {place: _fitted(points[place], plate.room, _SIZES[0]) for place, plate in plates.items()}
    sizes = [contents.armor.size for contents in roomiest.values() if contents]
    common = max(_COMFORTABLE, min(sizes, default=0))
    for location, plate in plates.items():
        contents = _fitted(points[location], plate.room, common)
        _draw_plate(page, plate, location, points[location], contents, blank)
    return [location for location, contents in roomiest.items() if contents is None]


def _draw_plate(
    page: Page, plate: Plate, location: Location, points: Points, contents: _Contents | None, blank: bool
) -> None:
    for tag in (armor_track(location), structure_track(location)):
        page.polygon(plate.outline, plate.ink, tag)
    used = plate.room.centered(plate.room.w, contents.height if contents else _LABEL_HEIGHT)
    label, below = used.cut_top(_LABEL_HEIGHT)
    number = "" if blank else str(points.armor)
    if points.armor_lost:
        number = f"{points.armor - points.armor_lost}/{points.armor}"
    width = _draw_label(page, label, location, number if contents else f"{number}*")
    if contents:
        armor, structure = contents
        middle = below.center[0]
        armor.draw(page, middle, below.y, armor_track(location), points.armor_lost)
        band = below.cut_top(armor.height, _ABOVE_STRUCTURE)[1]
        page.rect(band.centered(structure.width + 2 * _BORDER + _ROW_GAP, band.h), "tint")
        tag = structure_track(location)
        structure.draw(page, middle, band.y + _BORDER, tag, points.structure_lost, square=True)
        width = max(width, armor.width, structure.width)
    taken = used.centered(width + 2, used.h + 2)
    # A plate has all of its details or none, so that it stays the same on both sides.
    if not any(_meets(detail, taken) for detail in plate.details):
        for detail in plate.details:
            page.polygon(detail, "tint")


def _draw_label(page: Page, box: Box, location: Location, number: str) -> float:
    """Draw a location's name and its points of armor, and give their width."""
    name = location.upper()
    style = _NUMBER
    if width_of(name, LABEL) + 1 + width_of(number, style) > box.w:
        style = _NUMBER.sized(7)
    if width_of(name, LABEL) + 1 + width_of(number, style) > box.w:
        name = short_name(location).upper()
    page.phrase(box, (name, LABEL), (number, style), align="center")
    return width_of(name, LABEL) + 1 + width_of(number, style)


def short_name(location: Location) -> str:
    """A location's name where there is little room, such as `Left` or `Fr. left`."""
    return location.replace("front ", "fr. ").replace("rear ", "rr. ").capitalize()


def _meets(polygon: Polygon, box: Box) -> bool:
    across = [x for x, _ in polygon]
    down = [y for _, y in polygon]
    return min(across) < box.right and max(across) > box.x and min(down) < box.bottom and max(down) > box.y
