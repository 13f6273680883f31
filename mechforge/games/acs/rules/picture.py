"""The combat map and, when anything can be in space, the approach map, as a Scene."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import cos, pi, sin, sqrt

from mechforge.engine.scene import Area, Figure, Gauge, Mark, Point, Scene
from mechforge.games.acs.rules.army import Formation
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import GROUND, Force, arm_of
from mechforge.games.acs.rules.geography import CENTRAL, Geography, bearing, on_ground, place_name
from mechforge.games.acs.rules.tables import MORALE, ZONES
from mechforge.games.acs.rules.world import World

SIZE = 40.0
"""The combat map fills a square this wide. The approach map lies off its north-east side."""
RING = 3.2
"""The width of one zone of the approach map."""
_COMBAT_MAP_CENTER = (SIZE / 2, SIZE / 2)
_PLANET = (38.0, 51.0)
"""The center of the approach map, which reaches five zones out from there."""
_BOTH_MAPS = (_PLANET[0] + 5 * RING, _PLANET[1] + 5 * RING)
_COUNTER = 0.85
"""The radius of a Formation's counter."""
_ARC_STEPS = 8
"""The straight lines that make up a sector's curved edge."""
_ZONE_COLOURS = ("#c5d3ea", "#d5dcec", "#e1e4ef", "#ebecf2")


def _polar(middle: Point, radius: float, turns: float) -> Point:
    """The point at a distance from `middle`, so many `turns` of a circle clockwise from the north."""
    angle = 2 * pi * turns
    return round(middle[0] + radius * sin(angle), 2), round(middle[1] + radius * cos(angle), 2)


def _side(geography: Geography) -> float:
    """The length of a hex's side."""
    return SIZE / (sqrt(3) * (2 * geography.rings + 1))


def point(geography: Geography, place: str) -> Point:
    """The middle of a hex or a sector."""
    if on_ground(place):
        column, row = geography.cells[place]
        side = _side(geography)
        x, y = _COMBAT_MAP_CENTER
        south = sqrt(3) * (row - column % 2 / 2)  # Odd columns lie half a hex to the north.
        return round(x + 1.5 * side * column, 2), round(y - side * south, 2)
    if place == CENTRAL:
        return _PLANET
    index = [zone.letter for zone in geography.zones].index(place[0])
    direction = bearing(geography.zones[index], int(place[1:]))
    # The central zone takes up the first ring's width, and a sector's middle is half a ring farther out.
    return _polar(_PLANET, RING * (index + 1.5), float(direction))


def line(world: World, kind: str, places: Iterable[str]) -> Mark:
    """A mark that joins some places, such as the path of a move."""
    return Mark(kind, tuple(point(world.geography, place) for place in places))


def burst(world: World, place: str) -> Mark:
    """A mark for damage at a place."""
    return Mark("blast", (point(world.geography, place),), 0.6)


def _hexagon(geography: Geography, place: str, scale: float = 1) -> tuple[Point, ...]:
    middle = point(geography, place)
    radius = scale * _side(geography)
    return tuple(_polar(middle, radius, (corner + 0.5) / 6) for corner in range(6))


@lru_cache(maxsize=8)
def _hexes(geography: Geography) -> tuple[Area, ...]:
    return tuple(
        Area("", _hexagon(geography, at), about=place_name(at), colour="#efebdc") for at in geography.hexes
    )


@lru_cache(maxsize=8)
def approach_map(geography: Geography) -> tuple[Area, ...]:
    """The planet, and each sector with its name in an outer corner."""
    areas = [Area("planet", (_PLANET,), RING, about=place_name(CENTRAL), colour="#a9cfa4")]
    for ring, zone in enumerate(geography.zones, 1):
        kind = f"{ZONES[ring - 1]} zone"
        colour = _ZONE_COLOURS[ring - 1]
        for number, sector in enumerate(geography.sectors[zone.letter], 1):
            middle = float(bearing(zone, number))
            arc = [middle + (step / _ARC_STEPS - 0.5) / zone.sectors for step in range(_ARC_STEPS + 1)]
            inner_edge = [_polar(_PLANET, RING * ring, turns) for turns in arc]
            outer_edge = [_polar(_PLANET, RING * (ring + 1), turns) for turns in reversed(arc)]
            areas.append(Area(kind, (*inner_edge, *outer_edge), about=place_name(sector), colour=colour))
            corner = _polar(_PLANET, RING * (ring + 0.75), middle - 0.3 / zone.sectors)
            areas.append(Area("number", (corner,), 0.7, sector))
    return tuple(areas)


def combat_map(world: World) -> tuple[Area, ...]:
    """The hexes, with their facilities and fortifications."""
    return (*_hexes(world.geography), *_facilities_and_forts(world))


def _facilities_and_forts(world: World) -> Iterator[Area]:
    """A tint for each hex with a facility, walls for each fortification, and every hex's labels."""
    geography = world.geography
    labels: dict[str, list[str]] = {at: [] for at in geography.hexes}
    for facility in world.invasion.facilities:
        labels[facility.at].append(facility.kind)
    for at in world.holders:
        yield Area("facility", _hexagon(geography, at), about=", ".join(labels[at]), colour="#f3dfa2")
    for at, fort in world.forts.items():
        if not fort.level:
            continue
        taken = ", taken" if fort.taken else ""
        walls = _hexagon(geography, at, scale=0.93)
        thickness = 0.07 * _side(geography)
        about = f"{fort.title}, level {fort.level}{taken}"
        yield Area("fortification", (*walls, walls[0]), thickness, about=about, colour="#7d838c")
        labels[at].append(f"{fort.title.removesuffix(' fortification')} {fort.level}{taken}")
    for at in world.invasion.air_bases:
        labels[at].append("air base")
    for at, lines in labels.items():
        yield from _hex_labels(geography, at, lines)


def _hex_labels(geography: Geography, at: str, lines: list[str]) -> Iterator[Area]:
    """A hex's number near its top, and lines of text at its foot. Sizes are shares of the hex's side."""
    x, y = point(geography, at)
    side = _side(geography)
    yield Area("number", ((x, round(y + 0.66 * side, 2)),), 0.24 * side, at[1:])
    for row, text in enumerate(reversed(lines)):
        below_middle = (0.66 - 0.17 * row) * side
        yield Area("text", ((x, round(y - below_middle, 2)),), 0.155 * side, text)


def _status(formation: Formation) -> str:
    """The words shown with a Formation's counter, such as `hidden, fatigue 2`."""
    if formation.out:
        return formation.out
    words = []
    if formation.carrier and not formation.at:
        words.append(f"aboard {formation.carrier.tag}")
    states = {
        "recon": formation.recon,
        "held back": formation.waiting,
        "hidden": formation.hidden,
        "garrison": formation.inside,
        "rear guard": formation.guard,
    }
    words += [word for word, applies in states.items() if applies]
    if formation.morale:
        words.append(MORALE[formation.morale])
    if formation.fatigue:
        words.append(f"fatigue {formation.fatigue}")
    return ", ".join(words)


def _spot(geography: Geography, formation: Formation) -> Point:
    """Where a Formation's counter goes.

    Each side has a row across the place, the attacker's above the defender's. The counters that a row has no
    room for are stacked at its end.
    """
    at = formation.at
    if on_ground(at):
        row_width = 1.6 * _side(geography)
        rows_up = 0.75 - formation.side  # Raised a little, to clear the hex's labels.
    else:
        row_width = RING * (1.8 if at == CENTRAL else 1.3)
        rows_up = 0.8 * (0.5 - formation.side)
    here = [each for each in formation.army.formations if each.at == at]
    spacing = 2.1 * _COUNTER
    slots = min(len(here), max(1, int(row_width / spacing)))
    slot = min(here.index(formation), slots - 1)
    from_middle = slot - (slots - 1) / 2
    x, y = point(geography, at)
    return round(x + spacing * from_middle, 2), round(y + spacing * rows_up, 2)


def _figure(geography: Geography, formation: Formation) -> Figure:
    at = _spot(geography, formation) if formation.at and not formation.out else None
    gauges = (
        Gauge("Armor", formation.armor, formation.full),
        Gauge("Elements", len(formation.living), len(formation.troops)),
    )
    status = _status(formation)
    return Figure(formation.tag, formation.name, at, None, _COUNTER, gauges, status, bool(formation.out))


def _uses_space(force: Force) -> bool:
    """Whether a force has aerospace, or troops that are to drop."""
    has_aerospace = any(arm_of(element) != GROUND for element in force.elements)
    return has_aerospace or any(plan.orders == "drop" for plan in force.plans)


def uses_approach_map(battle: Battle) -> bool:
    return battle.world.invasion.approach or any(_uses_space(army.force) for army in battle.armies)


def _score(battle: Battle) -> str:
    if not battle.formations:
        return ""
    return "; ".join(
        f"{army.force.letter}: {army.ground_pv:,} PV of troops, {army.salvage // 100:,} salvaged"
        for army in battle.armies
    )


def scene(battle: Battle) -> Scene:
    """The game as it stands: the maps, every Formation and the score."""
    world = battle.world
    areas = combat_map(world)
    width = height = SIZE
    if uses_approach_map(battle):
        areas += approach_map(world.geography)
        width, height = _BOTH_MAPS
    figures = [_figure(world.geography, each) for army in battle.armies for each in army.all_formations]
    return Scene(width, height, areas, tuple(figures), score=_score(battle), grid=0)
