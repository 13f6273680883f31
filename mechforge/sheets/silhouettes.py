"""MechForge's own small figures of vehicles, troopers, ProtoMechs and fighters, for cards and counters.

Each is drawn on a grid 100 wide, with y growing downward. Vehicles are seen from the side and face right.
Troopers are seen from the front and fighters from above, and are given about a centre line at x = 0.
"""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

from mechforge.sheets.page import Box, Ink, Page, Point, points_of

Outline = list[Point]
_SIDES_OF_A_DISC = 20


class Silhouette(NamedTuple):
    """A figure. `plates` are its body, `holes` are cut out of single plates, and `darks` lie on top."""

    plates: Sequence[Outline]
    holes: Sequence[Outline] = ()
    darks: Sequence[Outline] = ()


def draw_silhouette(page: Page, box: Box, figure: Silhouette, ink: Ink = "tint") -> None:
    """Draw the figure in the middle of the box, as large as fits."""
    xs, ys = zip(*(point for outline in (*figure.plates, *figure.darks) for point in outline), strict=True)
    width = max(xs) - min(xs)
    height = max(ys) - min(ys)
    scale = min(box.w / width, box.h / height)
    place = box.centered(width * scale, height * scale)
    left = place.x - min(xs) * scale
    top = place.y - min(ys) * scale

    def placed(outline: Outline) -> Outline:
        return _clockwise([(left + x * scale, top + y * scale) for x, y in outline])

    for plate in figure.plates:
        page.polygon(placed(plate), ink)
    # All the shapes of an ink are filled as one path, in which an outline that runs backward is a hole.
    for hole in figure.holes:
        page.polygon(reversed(placed(hole)), ink)
    for dark in figure.darks:
        page.polygon(placed(dark), "solid")


def _clockwise(outline: Outline) -> Outline:
    following = [*outline[1:], outline[0]]
    area = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in zip(outline, following, strict=True))
    return outline if area > 0 else outline[::-1]


def _shapes(*listed: str) -> list[Outline]:
    """Outlines, each from `x,y x,y ...`."""
    return [points_of(shape) for shape in listed]


def _pairs(*listed: str) -> list[Outline]:
    """Outlines right of the centre line, and their mirror images."""
    return [[(side * x, y) for x, y in shape] for shape in _shapes(*listed) for side in (1, -1)]


def _wholes(*halves: str) -> list[Outline]:
    """Outlines that cross the centre line, each from its right half."""
    return [half + [(-x, y) for x, y in reversed(half)] for half in _shapes(*halves)]


def _row(shape: str, count: int, across: float, down: float = 0) -> list[Outline]:
    """An outline repeated, each copy moved on from the last."""
    [first] = _shapes(shape)
    return [[(x + n * across, y + n * down) for x, y in first] for n in range(count)]


def _discs(xs: Sequence[float], y: float, radius: float) -> list[Outline]:
    angles = [tau * side / _SIDES_OF_A_DISC for side in range(_SIDES_OF_A_DISC)]
    return [[(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles] for x in xs]


def _moved(outlines: Sequence[Outline], across: float, down: float, scale: float) -> list[Outline]:
    return [[(across + x * scale, down + y * scale) for x, y in outline] for outline in outlines]


def _group(figure: Silhouette, *places: tuple[float, float, float]) -> Silhouette:
    """Copies of a figure, each moved across and down, and scaled."""
    plates, holes, darks = (
        [outline for place in places for outline in _moved(layer, *place)] for layer in figure
    )
    return Silhouette(plates, holes, darks)


_ROAD_WHEELS = (20, 33, 46, 59, 72)
TRACKED = Silhouette(
    plates=[
        *_shapes(
            "0,44 4,35 70,35 92,44 93,48 0,48",  # Hull
            "1,49.2 91,49.2 91,55 79,68 13,68 1,55",  # Track
            "24,31.6 56,31.6 56,34 24,34",  # Turret ring
            "11,21 16,16 50,15 62,20 62,27 57,30.6 17,30.6 11,26",  # Turret
            "63,19.6 72,19.6 72,26.6 63,26.6",  # Gun
            "72,21.2 93,21.2 93,25 72,25",
            "94,20 100,20 100,26.2 94,26.2",
            "17,5 36,3 38,5 38,14 17,14.8",  # Missile rack
            "42,11 49,11 51,14 42,14",  # Hatch
            "12.6,19 11,0 12,0 14,18",  # Aerial
        ),
        *_discs(_ROAD_WHEELS, 58.6, 4.6),
        *_discs((8.6, 83.4), 54.4, 2.4),
    ],
    holes=[*_discs(_ROAD_WHEELS, 58.6, 5.9), *_discs((8.6, 83.4), 54.4, 3.6)],
    darks=[
        *_discs(_ROAD_WHEELS, 58.6, 1.4),
        *_row("30,6.4 35.4,6.4 35.4,8.4 30,8.4", 2, 0, 3.8),
        *_shapes("49,18.4 51,18.4 57,21 57,22.6 49,22.6", "69,38 71,38 78,41 69,41"),
        *_row("9,38.4 10.6,38.4 9,44 7.4,44", 4, 3.6),
    ],
)

_AXLES = (16, 41, 78)
WHEELED = Silhouette(
    plates=[
        *_shapes(
            "0,38 6,26 68,26 82,34 100,40 0,40",  # Upper hull
            "0,41.2 100,41.2 95,53 91.4,53 86,44.4 70,44.4 64.6,55 54.4,55 49,44.4 33,44.4 28.5,50"
            " 24,44.4 8,44.4 3,52",  # Lower hull, with its wheel arches
            "29,22.6 51,22.6 51,25 29,25",  # Turret ring
            "21,16 26,10 47,10 56,15 56,19 53,21.6 24,21.6",  # Turret
            "57,14 64,14 64,19.6 57,19.6",  # Gun
            "64,15.4 84,15.4 84,18.2 64,18.2",
            "85,14.4 89,14.4 89,19.2 85,19.2",
            "31,6 39,6 41,9 30,9",  # Hatch
            "9,26 6,0 7,0 10.4,26",  # Aerial
        ),
        *_discs(_AXLES, 57.6, 11.4),
        *_discs(_AXLES, 57.6, 5.2),
    ],
    holes=_discs(_AXLES, 57.6, 6.5),
    darks=[
        *_discs(_AXLES, 57.6, 1.9),
        *_shapes("66,29 68,29 77,34.4 66,34.4", "57,29 64,29 64,34.4 57,34.4", "44,13 47,13 52,16 44,16"),
        *_row("13,30 14.6,30 12.6,36 11,36", 4, 3.6),
    ],
)

HOVER = Silhouette(
    plates=[
        *_shapes(
            "3,41 5,35 24,35 30,29 64,29 82,35 97,41 97,43 3,43",  # Hull
            "38,25.6 56,25.6 56,28 38,28",  # Turret ring
            "32,20 37,14 53,14 62,19 62,22 59,24.6 35,24.6",  # Turret
            "63,17.6 69,17.6 69,22.6 63,22.6",  # Gun
            "69,18.8 90,18.8 90,21.4 69,21.4",
            "9,9 20,7 22,9 22,29 20,31 9,29",  # Fan duct
            "23,15 27,17 28,19 27,21 23,23",
            "12,30.6 19,32 21,34 11,34",
            "0,2 4,2 8,9 8,29 3,31 2,29",  # Rudder
            "3,44.2 13,44.2 12,56 4,56 0,52 0,48",  # Skirt
            "86.2,44.2 96,44.2 100,48 100,52 96,56 85.2,56",
        ),
        *_row("14.2,44.2 25,44.2 24,56 13.2,56", 6, 12),
        *_row("10,59 27,59 25,60.6 8,60.6", 4, 22),  # Air cushion
    ],
    darks=[
        *_shapes("65,32 67,32 79,36.4 65,36.4", "56,32 63,32 63,36.4 56,36.4", "51,17 53,17 58,20 51,20"),
        *_row("12.6,12 18.6,11.4 18.6,13 12.6,13.6", 4, 0, 4.2),
    ],
)

VTOL = Silhouette(
    plates=[
        *_shapes(
            "12,1 54,2.6 54,5 12,3.6",  # Rotor
            "64,2.6 100,1 100,3.6 64,5",
            "55,0 63,0 63,6 61,7 61,11 57,11 57,7 55,6",
            "42,15 47,12 66,12 70,18 42,18",  # Engine
            "39,19.2 77,19.2 86,25 95,31 98,36 93,41 52,41 39,31",  # Cabin
            "10,23 38,20 38,30.4 10,27.6",  # Tail
            "0,7 5,7 12,22 9,22 9,28 6,35 2,35 4,25",
            "80,42 90,42 88,47 82,47",  # Chin gun
            "88,43.6 100,43.6 100,45.6 88,45.6",
            "54,42 56.4,42 53.4,51 51,51",  # Skid
            "71,42 73.4,42 76.4,51 74,51",
            "43,51 83,51 88,48.6 89,50.4 84,53.4 43,53.4",
            "50,31.4 67,31.4 70,34 67,36.8 50,36.8",  # Rocket pod
        ),
        *_discs((5,), 14, 7.4),  # Tail rotor
    ],
    holes=[*_shapes("48.8,30.2 67.6,30.2 71.6,34 67.6,38 48.8,38"), *_discs((5,), 14, 6.4)],
    darks=[
        *_shapes("69,21.6 76.4,21.6 79,23.4 79,28.4 69,26.4", "80.6,24.4 85,27.2 90.6,31 80.6,28.8"),
        *_row("49,14 50.6,14 50.6,16.6 49,16.6", 3, 3.2),
        *_discs((5,), 14, 1.4),
    ],
)

WIGE = Silhouette(
    plates=[
        *_shapes(
            "3,24 30,26 72,24 82,25 92,30 100,35 93,40 72,44 66,33 38,33 26,39 8,31",  # Hull
            "38.6,34.4 65,34.4 70,44 56,51 22,51 26,41",  # Wing
            "16,52.2 58,52.2 64,54 58,57 22,57",  # Float
            "2,5 11,5 26,24.6 6,23",  # Tail
            "0,1 18,1 22,2.6 18,4 0,4",
            "40,13 44,10.4 62,10.4 62,19.6 44,19.6 40,17",  # Engine
            "63,9.6 67,10.4 67,19.6 63,20.4",
            "48,20.6 58,20.6 61,23.6 46,24.2",
        ),
        *_row("8,62 27,62 25,63.6 6,63.6", 4, 23),  # The ground that it skims
    ],
    darks=[
        *_shapes("75,27 81.4,27.4 89,31.4 75,31.4", "68,27 73.4,27 73.4,31.4 68,31.4"),
        *_row("46,13 47.6,13 47.6,17 46,17", 3, 3.2),
    ],
)

_WAVES = _row("0,54 5,52 10,54 15,52 20,54 20,55.8 15,53.8 10,55.8 5,53.8 0,55.8", 5, 20)
NAVAL = Silhouette(
    plates=[
        *_shapes(
            "1,38 56,38 100,34 89,50 5,50",  # Hull
            "22,28 58,28 61,36.6 20,36.8",  # Deckhouse
            "38,18 53,18 57,21 56,26.8 36,26.8",  # Bridge
            "24,17 31,19 33,26.8 24,26.8",  # Funnel
            "42,17 43.4,0 44.6,0 46,17",  # Mast
            "38,5.6 50,5.6 50,7.2 38,7.2",
            "40,10.6 48,10.6 48,12 40,12",
            "64,30 67,27 75,26.6 79,30 79,34.6 64,36",  # Fore turret
            "79,28.6 94,24 94.6,26 79,31.2",
            "8,32 10,30 17,30 18,36.8 8,36.8",  # Aft turret
            "0,29.6 8,32 8,34 0,31.4",
        ),
        *_WAVES,
    ],
    darks=[*_row("43,20.6 46,20.6 46,23.4 43,23.4", 3, 4.2), *_discs((28, 35, 42, 49), 32.4, 1.3)],
)

SUBMARINE = Silhouette(
    plates=[
        *_WAVES,
        *_shapes(
            "16,89 28,84.6 40,83 82,83 82,104 40,104 28,102.4 16,98",  # Hull
            "83.2,83 91,84.4 97,88 100,93.5 97,99 91,102.6 83.2,104",  # Bow
            "48,81.8 52,68 67,68 70,71 71,81.8",  # Sail
            "61,59 66,59 66,61 62.8,61 62.8,67 61,67",  # Periscope
            "56,61 57.4,61 57.4,67 56,67",
            "5,92 14.8,89.4 14.8,97.6 5,95",  # Stern
            "7,78 12,78 20,86.2 8,90",
            "7,109 12,109 20,100.8 8,97",
            "0,86 2.6,86 4,93.5 2.6,101 0,101 1.4,93.5",  # Screw
        ),
    ],
    holes=_shapes("30,96.6 78,96.6 78,97.8 30,97.8"),
    darks=[
        *_shapes("60,71.4 66,71.4 67.4,74.4 60,74.4"),
        *_row("87,90 94,90 94,92 87,92", 2, 0, 5),
        *_discs((48, 56, 64, 72), 90, 1.3),
    ],
)

BATTLE_ARMOR = Silhouette(
    plates=[
        *_wholes(
            "5,9 10,13 12,20 17,22 18,34 12,46",  # Helmet and chest
            "11,47.2 11,51",  # Waist
            "13,52.2 13,56 4,63",
        ),
        *_pairs(
            "12,3 14,1 25,1 27,3 27,16 18,19.6 13.2,18.6 12,13",  # Missile launchers
            "18.6,21 28,17.4 35,21 38,31 31,35 19.4,32",  # Shoulders
            "24,34.4 31,36.2 35,34.4 36,41 26,42",
            "24.6,43.2 38,42 41,47 40,58 28,59 25,53",  # Forearms
            "5.4,63.4 14,57 19,58 22,72 19,75 8,75",  # Legs
            "8,76.2 21,76.2 25,81 24,92 9,92 6.6,82",
            "9,93.2 24,93.2 30,98 30,100 6,100 6,97",
        ),
        *_shapes(
            "30,60 38,59.4 38,65 36,65 36,73 32,73 32,65 30,65",  # Gun
            "-28,60.2 -33,59.8 -32,66 -33.4,72 -27,66",  # Claw
            "-34.4,59.6 -40,59.2 -41.6,66 -36,72 -36.6,65",
        ),
    ],
    holes=_wholes("0,31.6 15,26 15,27.4 0,33"),
    darks=[
        *_wholes("0,18 7.6,14.6 8.2,18.6 0,24"),
        *_discs((-22.6, -16.4, 16.4, 22.6), 7.6, 2.2),
        *_row("-5,37 5,37 5,38.4 -5,38.4", 2, 0, 3.2),
    ],
)

_RIFLEMAN = Silhouette(
    plates=[
        *_wholes(
            "3,0 6.6,2.4 8,7 8.6,10 6,10.6 5,15 2.6,17",  # Helmet
            "4,18 11,20 10,34 9,45",  # Chest
            "9.2,46.2 9.4,49.4",  # Belt
        ),
        *_pairs(
            "0.6,50.6 9.6,50.6 12.6,70 12,73 4.6,73 0.6,58",  # Legs
            "4.8,74.2 12.4,74.2 14,81 13.4,92 7,92",
            "7,93.2 13.4,93.2 18.4,98 18.4,100 6.6,100",
        ),
        *_shapes(
            "12.2,20.4 16,22.6 20,35 17,39 11,34 11.4,30",  # Arms
            "-12.2,20.4 -16,22.6 -20,37 -11,45 -9,41 -13.6,35.6 -11.4,30",
        ),
    ],
    darks=[
        *_wholes("5.4,7.6 4.6,10.6"),
        # The rifle.
        *_shapes(
            "-17,43 -8,38.6 -7,36.6 13,27 13.6,28 24,23 24.8,24.6 14.4,29.8 15,31 4,36.4 6,41.6 3,42.6"
            " 1,38 -6,41.4 -14.6,48"
        ),
    ],
)
INFANTRY = _group(_RIFLEMAN, (-35, 2, 0.72), (36, 2, 0.72), (0, 0, 1))

PROTOMECH = Silhouette(
    plates=[
        *_wholes(
            "3,8 7,11 7.6,17 3.6,24 0,26",  # Head
            "0,27.6 4.6,25 8,19.6 18,20 17,31 8,42",  # Chest
            "7,43.2 6,46.4",  # Waist
            "6,47.6 10,50 8,54 2,62",
        ),
        *_pairs(
            "5,8 11,0 12,5 8.4,14 8,10.4",  # Crest
            "19.2,19 25,15 37,11 32,20 32,27 18.4,29",  # Shoulders
            "22,29.8 29,28.8 34,40 28,42",
            "27,43.4 35.4,41 39,46 37,59 31,59",  # Forearms
            "30.6,60.2 33.4,60.2 32,65 33,70 28.6,65",  # Talons
            "34.6,60.2 37.4,60.2 39.4,65 35.4,71 36,65",
            "8.8,55.2 11.4,50.4 17,53 24,68 21,73 14,71 6.6,59",  # Legs
            "14,72.4 21.6,74.4 25,70 23,80 18,87 19,92 13,92 11,84",
            "13,93.2 19.4,93.2 28,100 20,98.4 17,100 13.6,98 7,100",
        ),
    ],
    holes=_pairs("2,33 14,25.6 14,27 2,34.4"),
    darks=[*_pairs("1,16.6 5.8,13.4 5.4,17 1,19.4"), *_discs((0,), 38, 1.9)],
)

AEROSPACE_FIGHTER = Silhouette(
    plates=[
        *_wholes("0,0 3,5 6.6,22 8,44 8,84 4,92"),  # Fuselage
        *_pairs(
            "7.6,20 19,30 19,34 8.4,32",  # Canards
            "9.2,42 17,47 18,54 18,89 9.2,89",  # Engines
            "10,90.2 17.2,90.2 18,98 9.2,98",
            "19.2,50 42,72 42,79 19.2,77",  # Wings
            "19.2,78.2 42,80.2 42,85 19.2,84",
            "43.2,60 45,54 46.8,60 46.8,90 43.2,87",
            "25,39 27.4,39 27.4,56 25,53.8",  # Guns
        ),
    ],
    holes=_wholes("0.6,46 0.6,82"),
    darks=[
        *_wholes("1.4,17 3.4,23 3.8,27.6", "3.8,29 3.6,35 1.6,39"),
        *_pairs("10.8,46.4 15.8,49.6 16.2,53 10.8,51", "11,94.6 16.2,94.6 16.4,96.8 10.8,96.8"),
    ],
)

CONVENTIONAL_FIGHTER = Silhouette(
    plates=[
        *_wholes("0,0 2.6,3 5.4,14 6,50 4.4,72 2,94"),  # Fuselage
        *_pairs(
            "7,32 46,42 49,45 49,48 7.2,46",  # Wings
            "7.2,47.2 49,49.2 49,52 7,53",
            "8,56 14.6,56 16,60 15.4,71 13.6,75 8,75 6.6,71 7,60",  # Engines
            "4.6,81 21,86 21,92 3.6,91.4",  # Tail
            "22.2,82 24.6,84 24.6,96 22.2,95",
            "20,26 21.6,22 23.2,26 23.2,35 20,34.2",  # Missiles
            "31,30 32.6,26 34.2,30 34.2,37.8 31,37",
        ),
    ],
    holes=_wholes("0.6,36 0.6,70"),
    darks=[
        *_wholes("1.2,11 2.8,15 3.2,19", "3.2,20.4 3,26 1.4,29"),
        *_pairs("8.8,57.6 13.8,57.6 14.4,60 8.4,60"),
    ],
)
