"""MechForge's own 'Mech figures. Each is given as its right half, in millimetres from its centre line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from mechforge.core.location import (
    CL,
    CT,
    FLL,
    FRL,
    HD,
    LA,
    LL,
    LT,
    RA,
    RL,
    RLL,
    RRL,
    RT,
    Body,
    Location,
)
from mechforge.sheets.page import Box, Ink, Page, Point, points_of
from mechforge.sheets.pips import Zone

Polygon = Sequence[Point]
Trim = tuple[Ink, Polygon]
_LEFT_OF = {RT: LT, RA: LA, RL: LL, FRL: FLL, RRL: RLL}


@dataclass(frozen=True, slots=True)
class Part:
    """One location: its plates, its label's box, and the arrangements of its pips in order of preference.

    `trim` is drawn beside the plates: joints, hands and the like. `details` are vents and stripes on them,
    drawn only where the pips leave room.
    """

    plates: Sequence[Polygon]
    label: Box
    zones: Sequence[Sequence[Zone]]
    trim: Sequence[Trim] = ()
    details: Sequence[Polygon] = ()

    def moved(self, to: Callable[[Point], Point], across: float = 1) -> "Part":
        """With each point taken through `to`, which stretches widths by `across`."""
        label = Box(*to(self.label.center), 0, 0).centered(self.label.w * across, self.label.h)
        return Part(
            [[to(point) for point in plate] for plate in self.plates],
            label,
            [[Zone(to(z.top), to(z.bottom), z.width * across) for z in zones] for zones in self.zones],
            [(ink, [to(point) for point in polygon]) for ink, polygon in self.trim],
            [[to(point) for point in polygon] for polygon in self.details],
        )

    def mirrored(self) -> "Part":
        return self.moved(lambda point: (-point[0], point[1]))


@dataclass(frozen=True, slots=True)
class Figure:
    """The outline of a whole 'Mech, with a part for each location."""

    width: float
    height: float
    parts: Mapping[Location, Part] = field(default_factory=dict)

    def placed(self, box: Box, stretch: float = 1.2) -> dict[Location, Part]:
        """The parts on the page. The figure fills the box unless that distorts it by more than `stretch`."""
        to_fill_width = box.w / self.width
        to_fill_height = box.h / self.height
        across = min(to_fill_width, to_fill_height * stretch)
        down = min(to_fill_height, to_fill_width * stretch)
        middle = box.center[0]
        top = box.y + (box.h - down * self.height) / 2
        return {
            location: part.moved(lambda point: (middle + point[0] * across, top + point[1] * down), across)
            for location, part in self.parts.items()
        }


def _whole(half: str) -> list[Point]:
    """A polygon that is the same on both sides of the centre line."""
    right = points_of(half)
    return right + [(-x, y) for x, y in reversed(right) if x]


def _trim(**shapes: str) -> list[Trim]:
    """By ink, the polygons between semicolons. Those of `rule` are lines."""
    inks: dict[str, Ink] = {"joint": "joint", "solid": "solid", "field": "field", "rule": "rule"}
    return [(inks[ink], points_of(shape)) for ink, listed in shapes.items() for shape in listed.split(";")]


def _both(trim: Iterable[Trim]) -> list[Trim]:
    return [(ink, [(side * x, y) for x, y in polygon]) for ink, polygon in trim for side in (1, -1)]


def _slats(shape: str, count: int, across: float, down: float) -> list[Polygon]:
    """A shape repeated, each copy moved on from the last."""
    return [[(x + n * across, y + n * down) for x, y in points_of(shape)] for n in range(count)]


def _on_both_sides(polygons: Iterable[Polygon]) -> list[Polygon]:
    return [[(side * x, y) for x, y in polygon] for polygon in polygons for side in (1, -1)]


def _zone(ends: str, width: float) -> Zone:
    top, bottom = points_of(ends)
    return Zone(top, bottom, width)


def _label(x: float, y: float, width: float = 12) -> Box:
    return Box(x, y, 0, 0).centered(width, 3.4)


def _figure(width: float, height: float, right: Mapping[Location, Part]) -> Figure:
    left = {_LEFT_OF[location]: part.mirrored() for location, part in right.items() if location in _LEFT_OF}
    return Figure(width, height, {**right, **left})


_HEAD = Part(
    [_whole("4.2,0.6 8.2,4.4 8.6,15.2 6.2,18")],
    _label(0, 8),
    [[_zone("0,10 0,17.3", 14)]],
    [
        ("solid", _whole("1.4,2 2,5.6")),
        *_both(_trim(solid="2,2 3.7,2 6.7,4.9 6.7,5.6 2.6,5.6")),
        ("joint", _whole("5,18 5,19")),
        *_both(_trim(joint="8.3,6.2 10.4,7.4 10.4,12.6 8.5,13.8", rule="9.8,7 11.2,0.4")),
    ],
)
_CHEST = "6.8,19 9.8,15.4 12.8,15.4 12.8,37.4 8.2,46.4"
_CHEST_VENTS = _on_both_sides(_slats("8.6,21.4 11.5,19.4 11.5,20.6 8.6,22.6", 6, 0, 2.3))
_CENTER = Part(
    [_whole(f"{_CHEST} 8.2,57.5 3.4,64")],
    _label(0, 21.6),
    [
        [_zone("0,24 0,44", 14.6)],
        [_zone("0,23.8 0,53.4", 14.6)],
        [_zone("0,23.6 0,38", 24.4), _zone("0,38.3 0,59.6", 12.6)],
    ],
    details=[
        *_CHEST_VENTS,
        *_slats("-6.6,46 0,48.4 6.6,46 6.6,47.2 0,49.6 -6.6,47.2", 3, 0, 2.4),
        _whole("0,57.2 6.6,54.8 6.6,57 2.7,62.4"),
    ],
)
_SIDE = Part(
    [points_of("13.8,12 16.6,9 27.4,9 30.6,12.4 30.6,33.5 24.6,46.4 9.4,46.4 13.8,37.7")],
    _label(22.1, 11.8),
    [[_zone("22.2,14 22.2,35", 15)], [_zone("22.2,13.8 21.8,36", 14), _zone("21,36.2 17.4,45.9", 12.6)]],
    _trim(
        joint="18,9 18,5 19.6,3.4 26,3.4 27.4,5 27.4,9",
        solid=";".join(f"{x},5.4 {x + 1.5},5.4 {x + 1.5},7.4 {x},7.4" for x in (19.6, 21.95, 24.3)),
    ),
    _slats("15.2,38 26.6,38 26.05,39.2 14.6,39.2", 3, -1.2, 2.5),
)
_HAND = _trim(
    joint="38.6,57.6 46.4,57.6 46.4,59.2 38.6,59.2",
    field="38,59.2 47,59.2 47.8,63.4 46,67.2 39.6,67.2 38,64.6; 38,60 35.6,61.6 35.6,64.8 37.2,65.4 38,64.6",
    rule="40.6,63.4 40.9,67.2; 42.9,63.4 42.8,67.2; 45.2,63.4 44.6,67.2",
)
_MUZZLE = _trim(
    joint="38,57.6 47,57.6 46,60.4 39,60.4; 38.9,66 42.3,66 42.3,68.6 38.9,68.6;"
    "42.7,66 46.1,66 46.1,68.6 42.7,68.6",
    field="39.3,60.4 41.9,60.4 41.9,66 39.3,66; 43.1,60.4 45.7,60.4 45.7,66 43.1,66",
)


def _arm(hand: bool) -> Part:
    return Part(
        [
            points_of("32.4,11.6 35.4,7.6 44,9.4 49.6,16.2 49.6,28.6 46.6,32.4 35.2,32.4 32.4,28.4"),
            points_of("34.6,38.6 36.8,35.8 47.6,35.8 50,38.8 49.6,53.6 47,57.6 38,57.6 35.2,53.6"),
        ],
        _label(39.6, 12.8),
        [[_zone("41,15.2 41,31.6", 14.6), _zone("42.3,36.8 42.4,55.4", 14.2)]],
        [
            *_trim(joint="30.6,16 32.4,16 32.4,25 30.6,25; 37.6,32.4 45.4,32.4 46,35.8 38.4,35.8"),
            *(_HAND if hand else _MUZZLE),
        ],
        [points_of("37.2,54.8 47.6,54.8 46.4,56.5 38.5,56.5")],
    )


_LEG = Part(
    [
        points_of("10,50.6 12.4,47.8 24,47.8 26.8,51 28.8,65 26.6,68.8 15,68.8 12,65"),
        points_of("13.8,73.6 15.6,70.6 27.8,70.6 30.6,74.4 31.4,86.4 29.8,89.8 16.6,89.8 15,86.4"),
        points_of("17.4,91 29.4,91 35.6,94 36.4,96 12.6,96 13,93.6"),
    ],
    _label(23.8, 93.6, 14),
    [[_zone("18.2,48.5 20.8,68.3", 14.2), _zone("21.8,71.2 23.3,89.3", 14.2)]],
    _trim(
        joint="8.2,49.6 10.8,49.6 10,50.6 10.8,56.4 8.2,56.4; 16.8,68.8 25.4,68.8 25.8,70.6 17.2,70.6;"
        "19,89.8 27.6,89.8 27.6,91 19,91; 28.8,65 31.8,68 31.8,72 30.6,74.4 27.8,70.6 26.6,68.8"
    ),
    [
        points_of("17,71.8 26.8,71.8 25.4,73.6 18.6,73.6"),
        *_slats("17.8,85.4 28.6,85.4 28.6,86.4 17.8,86.4", 2, 0.1, 1.9),
    ],
)
_SHORT_CENTER = Part(
    [_whole(f"{_CHEST} 8.2,49 6.4,51.4")],
    _CENTER.label,
    [
        [_zone("0,24 0,44", 14.6)],
        [_zone("0,24 0,50", 14.6)],
        [_zone("0,23.6 0,38", 24.4), _zone("0,38.3 0,50.8", 12.6)],
    ],
    details=[*_CHEST_VENTS, _whole("0,48.6 6.6,46.2 6.6,47.6 0,50")],
)
_CENTER_LEG = Part(
    [
        _whole("6,53 8,55.6 8,69 6.4,71.4"),
        _whole("6.4,73 8.4,76 8.4,87 6.8,89.8"),
        _whole("6,91 10.4,93.8 11,96"),
    ],
    _label(0, 93.6, 14),
    [[_zone("0,53.6 0,70.9", 14.2), _zone("0,73.5 0,89.3", 14.2)]],
    [("joint", _whole(half)) for half in ("4.4,51.4 4.4,53", "4.4,71.4 4.4,73", "4.2,89.8 4.2,91")],
)
_FRONT_LEG = Part(
    [
        points_of("31.8,36.4 34.4,30.4 43.6,29.4 47.2,33 50,52.6 47.6,57.4 37,57.4 34,53.4"),
        points_of("34.6,63.6 37,60.4 47.6,60.4 50,63.6 48.2,84 46,88 35.4,88 33.4,84"),
        points_of("35,90 46.4,90 49.6,93.2 50,96 30.6,96 31.4,93.2"),
    ],
    _label(40.6, 93, 14),
    [[_zone("39.4,31.6 42.4,56.2", 14.2), _zone("42.4,61.4 40.7,87", 14.2)]],
    _trim(
        joint="30.6,33.5 33.2,33 31.8,36.4 32.9,45 27,41.3; 38.4,57.4 46.2,57.4 46.2,60.4 38.4,60.4;"
        "37.2,88 44.2,88 44.2,90 37.2,90"
    ),
)
_REAR_LEG = Part(
    [
        points_of("10.4,50.4 12.6,47.8 24,47.8 26.4,50.6 27.8,63 25.6,66.2 14,66.2 11.8,63"),
        points_of("11.8,70.4 14,67.8 25.6,67.8 27.8,70.4 26.4,81 24.6,83.6 13,83.6 11.2,81"),
        points_of("13.4,84.8 24.2,84.8 27,87.4 27.4,89.6 10,89.6 10.4,87.4"),
    ],
    _label(18.8, 87.3, 14),
    [[_zone("18.4,48.4 19.9,65.8", 14), _zone("19.8,68.3 18.8,83.2", 14)]],
    _trim(
        joint="8.2,46.4 22,46.4 22,47.8 12.6,47.8 10.4,50.4 8.2,49; 15.6,66.2 24,66.2 24,67.8 15.6,67.8;"
        "15.4,83.6 22.2,83.6 22.2,84.8 15.4,84.8"
    ),
)
_GUN_POD = _trim(
    joint="30.6,15 33,15 33,22 30.6,22",
    field="33,13.6 35.4,11.2 43,11.2 45.4,13.6 45.4,22.6 43,25 35.4,25 33,22.6",
    solid=";".join(
        f"{x},{y} {x + 2},{y} {x + 2},{y + 2} {x},{y + 2}"
        for x in (35.2, 38.2, 41.2)
        for y in (14, 17.1, 20.2)
    ),
)


def _splayed(part: Part, hip: float, outward: float, lean: float) -> Part:
    return part.moved(lambda point: (point[0] + (outward + lean * (point[1] - hip)), point[1]))


def armor_figure(body: Body, hands: tuple[bool, bool] = (True, True)) -> Figure:
    """From the front. An arm ends in a hand if it has one, left then right, and otherwise in guns."""
    if body.four_legged:
        side = Part(_SIDE.plates, _SIDE.label, _SIDE.zones, _GUN_POD, _SIDE.details)
        parts = {HD: _HEAD, CT: _SHORT_CENTER, RT: side, FRL: _FRONT_LEG, RRL: _REAR_LEG}
        return _figure(100, 96, parts)
    parts = {HD: _HEAD, CT: _CENTER, RT: _SIDE, RA: _arm(hands[1]), RL: _LEG}
    if body == Body.TRIPOD:
        parts |= {CT: _SHORT_CENTER, CL: _CENTER_LEG, RL: _splayed(_LEG, 48, 0, 0.11)}
    return Figure(100, 96, {**_figure(100, 96, parts).parts, LA: _arm(hands[0]).mirrored()})


_SKULL = Part(
    [_whole("3.4,0.3 6.2,2.8 6.2,7 4.6,8.6")],
    _label(0, 3.2, 8.6),
    [[_zone("0,5.2 0,8", 11.4)]],
    [("joint", _whole("2.4,8.6 2.4,9.6"))],
)
_SPINE = Part([_whole("5,9.6 6.4,11 6.4,38.6 3,43")], _label(0, 11.7, 11), [[_zone("0,13.5 0,40", 11.8)]])
_SHORT_SPINE = Part(
    [_whole("5,9.6 6.4,11 6.4,32.6 5.4,33.8")], _SPINE.label, [[_zone("0,13.4 0,33.3", 11.8)]]
)
_RIBS = Part(
    [points_of("7.2,9.4 9,7.2 18,7.2 20,9.4 20,26.6 18,30.2 7.2,30.2")],
    _label(13.8, 5.1, 11),
    [[_zone("13.6,8.6 13.2,28.8", 11.8)]],
)
_ARM_BONES = Part(
    [
        points_of("21.2,9.6 23,7.6 30.4,8.4 33.4,11.6 33.6,21.4 32,23.4 23,23.4 21.2,21.4"),
        points_of("22,26.6 23.2,25.2 32.8,25.2 34,26.6 34,34.6 31.8,37.4 24.2,37.4 22,34.6"),
    ],
    _label(27.6, 5.6, 11),
    [[_zone("27.3,10 27.5,22.6", 11.6), _zone("28,25.8 28,35.8", 11.6)]],
    _trim(
        joint="20,11.6 21.2,11.6 21.2,16 20,16; 25.6,23.4 30,23.4 30,25.2 25.6,25.2;"
        "25.6,37.4 30.4,37.4 31.4,40 30.2,42.4 29.2,40 27,40 26,42.4 24.6,40"
    ),
)
_LEG_BONES = Part(
    [
        points_of("7.1,32.4 7.9,31.6 18.8,31.6 19.7,32.5 20.4,42.2 19.6,43.2 8.6,43.2 7.8,42.3"),
        points_of("8.4,45 9.1,44.2 20.2,44.2 21,45 21.4,52.7 20.7,53.6 9.5,53.6 8.8,52.7"),
    ],
    _label(28.6, 49.6, 12),
    [[_zone("13.4,32 14.1,42.9", 11.8), _zone("14.7,44.5 15.1,53.3", 11.8)]],
    _trim(
        joint="11,30.2 15.6,30.2 15.6,31.6 11,31.6; 12,43.2 16.8,43.2 16.8,44.2 12,44.2;"
        "11.4,53.6 19,53.6 23.6,55 24,56 8,56 8.4,55"
    ),
)
_CENTER_LEG_BONES = Part(
    [_whole("5,34.8 6.4,36.2 6.4,52.2 5.4,53.6")],
    _label(0, 37, 11),
    [[_zone("0,38.8 0,53.2", 11.8)]],
    [("joint", _whole("2.4,33.8 2.4,34.8")), ("joint", _whole("3.6,53.6 6.4,55 6.8,56"))],
)
_FRONT_LEG_BONES = Part(
    [
        points_of("20.8,21.6 22.4,18.4 30.6,17.8 33,20 34,33.6 32.4,36 23.4,36 21.6,33.6"),
        points_of("21.9,39.4 23.2,37.6 32.6,37.6 34,39.4 33.8,51 32.2,53 23.2,53 21.7,51"),
    ],
    _label(27.4, 15.6, 12),
    [[_zone("26.9,19.2 27.9,35.2", 11.6), _zone("27.9,38.2 27.8,52.4", 11.6)]],
    _trim(
        joint="20,22 20.8,22 21.1,26 20,26; 25.6,36 30.2,36 30.2,37.6 25.6,37.6;"
        "24.6,53 30.8,53 33.6,55 34,56 21.4,56 21.8,55"
    ),
)
_REAR_LEG_BONES = Part(
    [points_of("7.2,33 8.6,31.6 18.2,31.6 19.6,33 20.2,40.6 19.4,48.4 18,50 8.4,50 7,48.4 7.6,40.6")],
    _label(12.4, 54.4, 12),
    [[_zone("13.6,32.1 13.4,49.6", 11.6)]],
    _trim(joint="11,30.2 15.6,30.2 15.6,31.6 11,31.6; 10.4,50 16,50 18.8,51.4 19.2,52.4 7.2,52.4 7.6,51.4"),
)


def structure_figure(body: Body) -> Figure:
    parts = {HD: _SKULL, CT: _SPINE, RT: _RIBS, RA: _ARM_BONES, RL: _LEG_BONES}
    if body.four_legged:
        parts = {HD: _SKULL, CT: _SPINE, RT: _RIBS, FRL: _FRONT_LEG_BONES, RRL: _REAR_LEG_BONES}
    if body == Body.TRIPOD:
        parts |= {CT: _SHORT_SPINE, CL: _CENTER_LEG_BONES}
    return _figure(68, 56, parts)


REAR_FIGURE = _figure(
    38,
    46,
    {
        CT: Part(
            [_whole("4.6,7.2 6,8.8 6,28 3.8,32.6")],
            _label(0, 9.8, 10.6),
            [[_zone("0,11.8 0,20", 11.4)], [_zone("0,11.8 0,28.6", 11.4)]],
            [
                ("joint", _whole("2.2,1.2 4.2,3.2 4.2,6 3,7.2")),
                ("joint", _whole("3.8,32.6 4.6,34 4.6,37.4 1.8,41")),
                *_both(_trim(rule="4.2,4.4 5.6,0.2")),
            ],
            _slats("-4,22 4,22 4,22.9 -4,22.9", 4, 0, 1.8),
        ),
        RT: Part(
            [points_of("6.7,7 8.6,4.8 16.8,4.8 18.9,7.2 18.9,23.6 12.4,32 4.9,32 6.7,28.2")],
            _label(12.8, 7.6, 10.6),
            [[_zone("12.8,9.6 12.8,17.8", 11.4)], [_zone("12.8,9.4 12.7,24.4", 11.4)]],
            _trim(
                joint="10,4.8 10,2.8 11,1.8 15,1.8 16,2.8 16,4.8;"
                "5.2,34.4 6.6,32.8 11.6,32.8 13,34.4 14.4,42.6 13,44.4 7.8,44.4 6.4,42.6"
            ),
            [
                points_of("10.8,19.6 14.8,19.6 15.6,22.8 10,22.8"),
                points_of("9.6,23.5 16,23.5 15.2,24.7 10.2,24.7"),
            ],
        ),
    },
)


def draw_trim(page: Page, part: Part) -> None:
    for ink, polygon in part.trim:
        if ink == "rule":
            page.line(ink, *polygon)
        else:
            page.polygon(polygon, ink)


def silhouette(page: Page, box: Box, body: Body, ink: Ink = "tint") -> None:
    """A small figure with nothing written on it."""
    for part in armor_figure(body).placed(box, 1.3).values():
        for plate in part.plates:
            page.polygon(plate, ink)
        for kind, polygon in part.trim:
            if kind != "rule":
                page.polygon(polygon, "solid" if kind == "solid" else ink)
