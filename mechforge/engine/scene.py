"""How a game looks at one moment, in terms that one page can draw for every game.

The origin is the map's south-west corner, y runs north, and a facing is in degrees clockwise from north.
"""

from typing import NamedTuple

Point = tuple[float, float]


class Area(NamedTuple):
    """A piece of terrain.

    With no radius it is a polygon. With a radius it is a disc if it has one point, or else a line that wide.
    `kind` chooses its colour, unless it has a `colour` (`#rrggbb`), and names it in the key. The kinds `text`
    and `number` (which is fainter) are only their label, `radius` high. `about` shows under the pointer.
    """

    kind: str
    points: tuple[Point, ...]
    radius: float = 0
    label: str = ""
    about: str = ""
    colour: str = ""


class Gauge(NamedTuple):
    """One of a unit's running totals, such as its armor."""

    name: str
    value: int
    most: int


class Part(NamedTuple):
    """A hit location, by its abbreviation. A torso's back, such as `CT rear`, has no structure of its own."""

    name: str
    armor: int
    most_armor: int
    structure: int = 0
    most_structure: int = 0


class Figure(NamedTuple):
    """A unit. `at` is None while it is off the map. `tag` starts with its force's letter.

    One side's figures at the same point are drawn as a stack. `parts` are for games with hit locations.
    """

    tag: str
    name: str
    at: Point | None
    facing: float | None
    radius: float
    gauges: tuple[Gauge, ...]
    status: str
    out: bool
    parts: tuple[Part, ...] = ()


class Mark(NamedTuple):
    """Something drawn over the map: a `path`, `jump`, `hit`, `miss`, `blast` or `token`."""

    kind: str
    points: tuple[Point, ...]
    radius: float = 0
    label: str = ""


class Scene(NamedTuple):
    """The whole battlefield at one moment. `marks` are its tokens.

    `grid` is the spacing of ruled lines on a table; a map with its own spaces has 0.
    """

    width: float
    depth: float
    areas: tuple[Area, ...]
    figures: tuple[Figure, ...]
    marks: tuple[Mark, ...] = ()
    score: str = ""
    grid: float = 6


class Window(NamedTuple):
    """A rectangle of a scene, by its four sides."""

    west: float
    south: float
    east: float
    north: float

    @property
    def width(self) -> float:
        return self.east - self.west

    @property
    def depth(self) -> float:
        return self.north - self.south

    def meets(self, other: "Window") -> bool:
        side_by_side = self.east < other.west or other.east < self.west
        one_above = self.north < other.south or other.north < self.south
        return not (side_by_side or one_above)
