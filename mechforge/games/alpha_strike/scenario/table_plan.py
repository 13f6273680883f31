"""A measured plan of an Alpha Strike table, from which to lay out its terrain."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist

from mechforge.engine.scene import Area, Window
from mechforge.engine.scene_parts import label, rectangle
from mechforge.engine.tabletop import Disc, Shape
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.picture import picture
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.terrain import Feature
from mechforge.playtest.kit import Overview, Section
from mechforge.playtest.kit_parts import with_home_edges

_COLUMNS = ("Piece", "Terrain", "From the west", "From the south", "Size", "Height", "Building")
_HOW_TO_MEASURE = "Distances are to the middle of a piece. A height is above the ground that it stands on."


def table_plan(setup: Setup) -> Overview:
    """The table with its scale, zones, fixed starts and numbered pieces, and a list of their measurements."""
    battle = setup.battle()
    scene = picture(battle)
    features = battle.terrain.features
    areas = (
        *(area._replace(label="") for area in scene.areas),
        *_zones(setup),
        *_scale(setup, int(scene.grid)),
        *_numbers(setup, features),
    )
    starts = {
        unit.tag: fighter.start[:2]
        for side, force in zip(battle.sides, setup.forces, strict=True)
        for unit, fighter in zip(side.units, force.fighters, strict=True)
        if fighter.start
    }
    figures = tuple(figure._replace(at=starts.get(figure.tag)) for figure in scene.figures)
    rows = tuple(_row(battle, feature) for feature in features)
    return Overview(
        with_home_edges(scene._replace(areas=areas, figures=figures), ("south", "north")),
        f'{setup.width:g}" by {setup.depth:g}", in {scene.grid:g}" squares',
        Section("Terrain", (_HOW_TO_MEASURE,), _COLUMNS, rows) if rows else None,
    )


def _zones(setup: Setup) -> Iterator[Area]:
    if depth := setup.options.zone:
        yield Area("zone", rectangle(Window(0, 0, setup.width, depth)))
        yield Area("zone", rectangle(Window(0, setup.depth - depth, setup.width, setup.depth)))


def _scale(setup: Setup, step: int) -> Iterator[Area]:
    """The inches from the west along the south edge, and from the south along the west edge."""
    size = _type_size(setup)
    for inches in range(step, int(setup.width), step):
        yield Area("number", ((inches, 0.7 * size),), size, f'{inches}"')
    for inches in range(step, int(setup.depth), step):
        yield Area("number", ((size, inches),), size, f'{inches}"')


def _numbers(setup: Setup, features: Sequence[Feature]) -> Iterator[Area]:
    """Each piece's number, at its middle. Where pieces share a middle, their numbers stand together."""
    numbers: dict[tuple[int, int], list[Feature]] = {}
    for feature in features:
        numbers.setdefault((round(feature.x), round(feature.y)), []).append(feature)
    for here in numbers.values():
        yield label(here[0].center, _type_size(setup), ", ".join(str(each.number + 1) for each in here))


def _type_size(setup: Setup) -> float:
    """In the table's inches, a size that comes to about 9 points on the page."""
    return max(setup.width, setup.depth) / 55


def _row(battle: Battle, feature: Feature) -> tuple[str, ...]:
    piece = battle.terrain.pieces[feature.number]
    height = feature.top - feature.floor
    return (
        str(feature.number + 1),
        feature.kind,
        _inches(feature.x),
        _inches(feature.y),
        _size(feature.shape),
        _inches(height) if height else "",
        f"{piece.type}, CF {battle.cf[feature.number]}" if feature.kind == "building" else "",
    )


def _inches(length: float) -> str:
    return f'{round(length, 1):g}"'


def _size(shape: Shape) -> str:
    """A round piece's width, a four-sided piece's sides and direction, or any other's extent."""
    if isinstance(shape, Disc):
        return f"{_inches(2 * shape.radius)} across"
    if len(shape.corners) != 4:
        west, south, east, north = shape.bounds
        return f"{_inches(east - west)} west to east, {_inches(north - south)} south to north"
    short, long = sorted(shape.edges[:2], key=lambda edge: dist(*edge))
    (x1, y1), (x2, y2) = long
    bearing = round(degrees(atan2(x2 - x1, y2 - y1))) % 180
    direction = {0: "south to north", 90: "west to east"}.get(bearing, f"{bearing}\N{DEGREE SIGN} from north")
    return f"{_inches(dist(*long))} by {_inches(dist(*short))}, lying {direction}"
