"""MechForge's own figures of vehicles, seen from above with the front at the top.

Lengths are millimetres, across from the centre line and down from the top. A shape that is the same on both
sides is given as its right half.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import cos, radians, sin
from typing import NamedTuple

from mechforge.kinds.vehicle.frame import TURRETS, Location
from mechforge.sheets.page import Box, Ink, Point, Shape, points_of

WIDTH = 102
HEIGHT = 126

Polygon = Sequence[Point]


class Plate(NamedTuple):
    """One location's outline, and the `room` within it for its label and pips.

    `details` are vents and stripes, which are drawn only where the pips leave room.
    """

    outline: Polygon
    room: Box
    details: Sequence[Polygon] = ()
    ink: Ink = "plate"


class Figure(NamedTuple):
    """A plate for each location, and `trim` such as wheels and barrels. `narrowed` scales its width."""

    plates: Mapping[Location, Plate]
    trim: Sequence[Shape]
    narrowed: float = 1


class _Hull(NamedTuple):
    """What one motive type looks like. Its sides run between `front` and `rear`, from y = 35 to y = 101."""

    front: Plate
    rear: Plate
    trim: Sequence[Shape]
    narrowed: float = 0.92


def _mirrored(points: Polygon) -> list[Point]:
    return [(-x, y) for x, y in points]


def _whole(half: str | Polygon) -> list[Point]:
    """A polygon that is the same on both sides of the centre line."""
    right = points_of(half) if isinstance(half, str) else list(half)
    return right + [(-x, y) for x, y in reversed(right) if abs(x) > 0.001]


def _arc(x: float, y: float, across: float, down: float, start: int = 0, end: int = 350) -> list[Point]:
    """Part of an ellipse with these radii, between two angles that go clockwise from the top."""
    angles = map(radians, range(start, end + 1, 10))
    return [(x + across * sin(angle), y - down * cos(angle)) for angle in angles]


def _pair(ink: Ink, points: str | Polygon) -> list[Shape]:
    """A shape on the right, and its mirror image. In the inks of lines it is left open."""
    right = points_of(points) if isinstance(points, str) else points
    closed = ink not in ("rule", "frame", "fold")
    return [Shape(ink, right, closed), Shape(ink, _mirrored(right), closed)]


def _middle(ink: Ink, half: str | Polygon) -> Shape:
    return Shape(ink, _whole(half))


def _slats(shape: str, count: int, across: float, down: float) -> list[Polygon]:
    """A shape repeated, each copy moved on from the last."""
    return [[(x + n * across, y + n * down) for x, y in points_of(shape)] for n in range(count)]


def _on_both_sides(polygons: Iterable[Polygon]) -> list[Polygon]:
    return [side for polygon in polygons for side in (polygon, _mirrored(polygon))]


def _room(half_width: float, top: float, bottom: float) -> Box:
    return Box(-half_width, top, 2 * half_width, bottom - top)


def _left(right: Plate) -> Plate:
    room = right.room._replace(x=-right.room.right)
    return Plate(_mirrored(right.outline), room, [_mirrored(detail) for detail in right.details])


_LAMPS = _on_both_sides([points_of("30,8.5 34,8.5 36.4,11 30,11")])
_GLACIS_VENTS = _on_both_sides(_slats("31,16 38.5,16 38.5,17.2 31,17.2", 5, 0, 2.6))
_ENGINE_VENTS = _on_both_sides(_slats("31,108 38.5,108 38.5,109.2 31,109.2", 4, 0, 2.6))
_BLUNT_FRONT = Plate(_whole("35,6 41,12 41,34"), _room(34, 8, 33), _LAMPS + _GLACIS_VENTS)
_BLUNT_REAR = Plate(_whole("41,102 41,118 37,122"), _room(36, 103, 121), _ENGINE_VENTS)
_STERN = Plate(_whole("41,102 39,113 33,121"), _room(31, 103, 120))
_EXHAUSTS = _pair("joint", "20,122 30,122 29,124.5 21,124.5")
_PROPELLER = "0,121 1.2,121 1.2,123 7,121.8 7.6,124 7,125.8 1.2,124.6 0,125.8"


def _tracked() -> _Hull:
    trim = _pair(
        "joint", "35,4 37,1.5 48.5,1.5 50,4 50,123 48.5,125.5 39.5,125.5 38,123 37,122 41,118 41,12 35,6"
    )
    for link in range(30):
        y = 5.5 + 4 * link
        trim += _pair("frame", [(41.2, y), (50, y)])
    return _Hull(_BLUNT_FRONT, _BLUNT_REAR, trim + _EXHAUSTS)


def _wheeled() -> _Hull:
    trim = [_middle("joint", "26,3 28,4.2 28,6"), *_EXHAUSTS]
    for top in (13, 39, 70, 96):
        trim += _pair("joint", Box(41, top + 8, 1.5, 6).corners())
        tyre = points_of("44,0 49,0 50.5,2 50.5,20 49,22 44,22 42.5,20 42.5,2")
        trim += _pair("joint", [(x, top + y) for x, y in tyre])
        for tread in _slats("42.5,4 46.5,2.4 50.5,4", 7, 0, 2.6):
            trim += _pair("frame", [(x, top + y) for x, y in tread])
    front = Plate(_whole("28,6 38,9 41,15 41,34"), _room(34, 9.5, 33), _GLACIS_VENTS)
    return _Hull(front, _BLUNT_REAR, trim)


def _hover() -> _Hull:
    trim = [_middle("joint", _arc(16, 32, 33, 31, 0, 90) + _arc(37, 110, 12, 12, 90, 180))]
    for fold in range(10):
        y = 36 + 7.6 * fold
        trim += _pair("frame", [(41, y), (49, y)])
    # A ducted fan and its rudder stand on each quarter.
    trim += _pair("field", "12,119.5 34,119.5 33,123.5 13,123.5") + _pair(
        "solid", "22.4,120.5 23.6,120.5 23,126"
    )
    front = Plate(_whole(_arc(15, 34, 26, 27, 0, 90)), _room(29, 12.5, 33))
    rear = Plate(_whole("41,102 41,112 36,118.5"), _room(34, 102.6, 118))
    return _Hull(front, rear, trim)


def _wige() -> _Hull:
    trim = _pair("joint", "41,30 57,66 57,98 41,94") + _pair("field", "57,58 58.4,54 59.8,58 59.8,103 57,103")
    trim += _pair("frame", "41,86 57,91")
    trim += _pair("joint", "37,108 52,119 52,125.5 30,121")
    trim.append(_middle("solid", "3,3.4 8,6.6 7,8.4 0,7.4"))
    front = Plate(_whole("0,0.5 6,1.6 22,10 35,22 41,34"), _room(23.5, 13, 33.3))
    return _Hull(front, _STERN, trim, narrowed=0.85)


def _ship(foils: bool) -> _Hull:
    trim = _pair("joint", [(16 + x, y) for x, y in _whole(_PROPELLER)])
    trim.append(_middle("joint", "0,0 13,4.6 26,11.6 36,20 43,31 47,48 48,70 46,96 42,113 34.5,121"))
    trim += _pair("solid", _arc(3.6, 9, 0.9, 0.7))
    if foils:
        trim += _pair("joint", "44.2,36 59,44 59,51 47,48") + _pair("joint", "46.8,86 59,94 59,101 46,96")
    else:
        # The bow wave, and the wake.
        trim += _pair("frame", _arc(4, 62, 51, 62, 20, 70)) + _pair("frame", _arc(8, 58, 51, 60, 30, 60))
        trim += _pair("frame", "48.5,98 48,112 53,125") + _pair("frame", "42,117 45,125")
    front = Plate(_whole("0,2.4 12,6.6 24,13 33,20.4 38.5,27.4 41,34"), _room(23.5, 14, 33.3))
    return _Hull(front, _STERN, trim, narrowed=0.85)


def _submarine() -> _Hull:
    # A ballast tank bulges from each side, between the bow planes and the stern planes.
    trim = _pair("joint", _arc(41, 72, 7, 27, 0, 180))
    trim += _pair("joint", "41,34 55,37.5 55,44 41,44") + _pair("joint", "39,107 53,113 53,120 27,118")
    trim.append(_middle("joint", _PROPELLER))
    trim += _pair("solid", _arc(4, 5.4, 1.5, 1.3)) + _pair("solid", _arc(11, 6.6, 1.5, 1.3))
    front = Plate(_whole(_arc(0, 34, 41, 33, 0, 90)), _room(28, 11, 33))
    rear = Plate(_whole("41,102 38,110 30,118 14,121"), _room(28, 102.6, 118.4))
    return _Hull(front, rear, trim, narrowed=0.85)


_HULLS = {
    "tracked": _tracked(),
    "wheeled": _wheeled(),
    "hover": _hover(),
    "wige": _wige(),
    "naval": _ship(foils=False),
    "hydrofoil": _ship(foils=True),
    "submarine": _submarine(),
}


def _side(top: float, bottom: float) -> Plate:
    """The right side, or half of it, with a vent at each end."""
    outline = Box(17.6, top, 23.4, bottom - top).corners()
    vent = "21,0 37.6,0 37.6,1.2 21,1.2"
    slats = _slats(vent, 3, 0, 2.6) + _slats(vent, 3, 0, -2.6)
    ends = [top + 2.5] * 3 + [bottom - 3.7] * 3
    details = [[(x, y + end) for x, y in slat] for slat, end in zip(slats, ends, strict=True)]
    return Plate(outline, Box(18, top + 0.6, 22.6, bottom - top - 1.2), details)


def _sides(superheavy: bool) -> dict[Location, Plate]:
    if not superheavy:
        right = _side(35, 101)
        return {Location.RIGHT: right, Location.LEFT: _left(right)}
    front = _side(35, 67.5)
    rear = _side(68.5, 101)
    return {
        Location.FRONT_RIGHT: front,
        Location.FRONT_LEFT: _left(front),
        Location.REAR_RIGHT: rear,
        Location.REAR_LEFT: _left(rear),
    }


def _deck(turrets: int, submarine: bool) -> tuple[list[Plate], list[Shape]]:
    """The plates of the turrets, the rear one first, and all else that stands between the sides."""
    if turrets == 2:
        front = Plate(_whole("12.5,39.5 16.4,43.4 16.4,66 14.4,68"), _room(14.6, 41.6, 67.4))
        rear = Plate(_whole("12.5,72.5 16.4,76.4 16.4,99 14.4,101"), _room(14.6, 74.6, 100.4))
        barrels = _pair("joint", "3,35 5.6,35 5.6,39.5 3,39.5") + _pair(
            "joint", "3,68.8 5.6,68.8 5.6,72.5 3,72.5"
        )
        return [rear, front], barrels
    deck = _middle("shaded", "16.6,35 16.6,101")
    if turrets == 1:
        turret = Plate(_whole("8,55 15.8,62 15.8,94 11.5,99.5"), _room(14.6, 61.5, 95))
        gun = [
            _middle("field", "2.6,36.5 2.6,40.5"),
            _middle("field", "1.6,40.5 1.6,51"),
            _middle("field", "4.4,51 5.6,55"),
        ]
        return [turret], [deck, *gun, *_pair("field", _arc(10, 43, 3.4, 2.8))]
    if submarine:
        sail = _middle("field", [*_arc(0, 52, 8, 9, 0, 90), (8, 68), (0, 88)])
        periscope = _middle("solid", _arc(0, 53, 1.8, 1.4, 0, 180))
        hatches = [_middle("field", _arc(0, y, 3.6, 2.8, 0, 180)) for y in (38.8, 94)]
        return [], [deck, sail, periscope, *hatches, *_pair("field", "8,57 15,59 15,63 8,63")]
    fittings = [deck, *_pair("field", _arc(7.4, 45, 4.6, 3.8)), _middle("field", "9,55 11,57 11,74 9,76")]
    fittings.append(Shape("frame", [(0, 55), (0, 76)], closed=False))
    fittings += [Shape("field", slat) for slat in _slats("-11,82 11,82 11,83.6 -11,83.6", 5, 0, 3)]
    return [], fittings


def _rotor_craft(turret: bool) -> Figure:
    side = Plate(
        points_of("7.6,44 24,44 24,74 21,88 10,94 0.5,94 0.5,61 7.4,61 10.5,58 10.5,47"),
        Box(1.2, 62, 19.6, 25.5),
    )
    plates = {
        Location.RIGHT: side,
        Location.LEFT: _left(side),
        Location.REAR: Plate(_whole("10,95 8,120 3,125.5"), _room(7.9, 95.5, 120)),
        Location.ROTOR: Plate(
            _whole("6.6,44.2 9.8,47.4 9.8,57.6 7,60.2"), _room(8.5, 45.4, 59.6), ink="field"
        ),
    }
    trim = _pair("field", "9.8,51 15,51 18,49.4 49,49.4 50.5,52.5 49,55.6 18,55.6 15,54 9.8,54")
    trim += _pair("tint", "43,49.7 45,49.7 45,55.3 43,55.3")
    trim += _pair("fold", _arc(0, 52.5, 50.5, 50.5, 30, 80)) + _pair(
        "fold", _arc(0, 52.5, 50.5, 50.5, 100, 160)
    )
    trim += _pair("joint", "24,64 33,66 33,74 24,74") + _pair("joint", "33,61 35,59 37,61 37,78 33,78")
    trim += _pair("joint", "8.9,109 22,113 22,118 8.2,118")
    if turret:
        plates[Location.FRONT] = Plate(_whole("14,22 20.5,29 24,43"), _room(16, 24.4, 42.6))
        plates[Location.TURRET] = Plate(_whole("11,4 14.5,7.5 14.5,18.5 12,21"), _room(12.6, 5.2, 20.6))
        trim += _pair("joint", "2,0.3 4,0.3 4,4 2,4")
    else:
        plates[Location.FRONT] = Plate(_whole(_arc(0, 43, 24, 40, 0, 90)), _room(18, 19.5, 42.6))
        trim += _pair("solid", "0.6,6 5,7 10,11.4 13,17 0.6,15")
    return Figure(plates, trim)


def figure_of(motive: str, superheavy: bool, turrets: int) -> Figure:
    """The figure of a vehicle. A motive type that a player's tables have added is drawn as tracked."""
    if motive == "vtol":
        return _rotor_craft(turret=turrets > 0)
    hull = _HULLS.get(motive, _HULLS["tracked"])
    turret_plates, deck = _deck(turrets, submarine=motive == "submarine")
    plates = {Location.FRONT: hull.front, **_sides(superheavy), Location.REAR: hull.rear}
    plates.update(zip(TURRETS[turrets], turret_plates, strict=True))
    # A superheavy takes all the width that its trim leaves.
    widest = max(abs(x) for shape in hull.trim for x, _ in shape.points)
    narrowed = min(1, WIDTH / 2 / widest) if superheavy else hull.narrowed
    return Figure(plates, [*hull.trim, *deck], narrowed)
