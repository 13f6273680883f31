"""The armor and structure diagrams: a figure with a pip for each point."""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.sheets.outlines import Figure, Part, Polygon, draw_trim
from mechforge.sheets.page import Box, Page, Pip, Point
from mechforge.sheets.pips import holds, stack
from mechforge.sheets.text_metrics import LABEL, Style

_SMALLEST_PIP = 1.7


class Layer(NamedTuple):
    """Armor, rear armor or structure. On a `blank` sheet the numbers are left for the player."""

    name: str
    points: Mapping[Location, int]
    lost: Mapping[Location, int]
    blank: bool = False

    def tag(self, location: Location) -> str:
        return f"{self.name} {location.code}"


def _arrange(part: Part, points: int, largest: float) -> tuple[float, list[Point]] | None:
    """The largest size at which the pips lie wholly on the part's plates, and their centres."""
    for step in range(round((largest - _SMALLEST_PIP) * 20) + 1):
        size = round(largest - step / 20, 2)
        for zones in part.zones:
            if holds(zones, points, size):
                rows = list(stack(zones, points, size))
                ends = (end for row in rows for end in (row[0], row[-1]))
                if all(any(_covers(plate, end, size / 2) for plate in part.plates) for end in ends):
                    return size, [center for row in rows for center in row]
    return None


def _covers(plate: Polygon, center: Point, radius: float) -> bool:
    """Whether the whole circle is inside the polygon."""
    x, y = center
    inside = False
    for (ax, ay), (bx, by) in zip(plate, [*plate[1:], plate[0]], strict=True):
        if (ay > y + radius and by > y + radius) or (ay < y - radius and by < y - radius):
            continue
        across = bx - ax
        down = by - ay
        # A point is inside if a line from it to the right crosses an odd number of edges.
        if (ay > y) != (by > y) and x < ax + (y - ay) * across / down:
            inside = not inside
        # How far along this edge its nearest point to the centre is, from 0 to 1.
        along = min(1.0, max(0.0, ((x - ax) * across + (y - ay) * down) / (across**2 + down**2)))
        if hypot(x - ax - along * across, y - ay - along * down) < radius:
            return False
    return inside


def _is_clear(detail: Polygon, pips: Sequence[Pip]) -> bool:
    """Whether no pip comes near this piece of decoration."""
    left = min(x for x, _ in detail)
    right = max(x for x, _ in detail)
    top = min(y for _, y in detail)
    bottom = max(y for _, y in detail)
    reach = pips[0].size / 2 + 0.3 if pips else 0
    return not any(
        left - reach < pip.x < right + reach and top - reach < pip.y < bottom + reach for pip in pips
    )


def draw_diagram(page: Page, box: Box, figure: Figure, layer: Layer, largest: float = 2.6) -> list[Location]:
    """Draw a figure with its pips, and give the locations whose pips did not fit."""
    parts = figure.placed(box)
    arranged = {place: _arrange(part, layer.points.get(place, 0), largest) for place, part in parts.items()}
    # All are of one size, unless a crowded location needs them under 2 mm.
    common = max(2.0, min((found[0] for found in arranged.values() if found), default=largest))
    number = Style(8 if largest < 2.6 else 9, "black")
    for location, part in parts.items():
        points = layer.points.get(location, 0)
        lost = layer.lost.get(location, 0)
        tag = layer.tag(location)
        draw_trim(page, part)
        for plate in part.plates:
            page.polygon(plate, "shaded" if layer.name == "structure" else "plate", tag)
        found = arranged[location]
        if found and found[0] > common:
            found = _arrange(part, points, common) or found
        shown = "" if layer.blank else str(points)
        if lost:
            shown = f"{max(0, points - lost)}/{points}"
        if not found:
            shown += "*"
        style = number.sized(7) if lost else number
        page.phrase(part.label, (location.code, LABEL), (shown, style), align="center", gap=0.6)
        size, centers = found or (0, [])
        pips = [Pip(x, y, size, tag, spent=at >= points - lost) for at, (x, y) in enumerate(centers)]
        page.pips += pips
        for detail in part.details:
            if _is_clear(detail, pips):
                page.polygon(detail, "tint")
    return [location for location, found in arranged.items() if found is None]
