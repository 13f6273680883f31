"""The combat map and, when anything can be in space, the approach map, as a Scene."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import cos, pi, sin, sqrt

from mechforge.engine.scene import Area, Figure, Gauge, Mark, Point, Scene
from mechforge.games.acs.rules.army import Formation
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import GROUND, arm_of
from mechforge.games.acs.rules.geography import CENTRAL, Geography, bearing, named, on_ground
from mechforge.games.acs.rules.tables import MORALE, ZONES
from mechforge.games.acs.rules.world import World

SIZE = 40.0
"""The combat map fills a square this wide. The approach map lies off its north-east side."""
_RING = 3.2
_GROUND, _RADAR = (SIZE / 2, SIZE / 2), (38.0, 51.0)
_BOTH_MAPS = (_RADAR[0] + 5 * _RING, _RADAR[1] + 5 * _RING)
_COUNTER = 0.85
_ZONE_COLOURS = ("#c5d3ea", "#d5dcec", "#e1e4ef", "#ebecf2")


def _polar(middle: Point, radius: float, turns: float) -> Point:
    angle = 2 * pi * turns
    return round(middle[0] + radius * sin(angle), 2), round(middle[1] + radius * cos(angle), 2)


def _side(geography: Geography) -> float:
    return SIZE / (sqrt(3) * (2 * geography.rings + 1))


def point(geography: Geography, place: str) -> Point:
    if on_ground(place):
        (column, row), side = geography.cells[place], _side(geography)
        south = sqrt(3) * (row - column % 2 / 2)
        return round(_GROUND[0] + 1.5 * side * column, 2), round(_GROUND[1] - side * south, 2)
    if place == CENTRAL:
        return _RADAR
    ring, zone = next((n, zone) for n, zone in enumerate(geography.zones, 1) if zone.letter == place[0])
    return _polar(_RADAR, _RING * (ring + 0.5), float(bearing(zone, int(place[1:]))))


def line(world: World, kind: str, places: Iterable[str]) -> Mark:
    return Mark(kind, tuple(point(world.geography, place) for place in places))


def burst(world: World, place: str) -> Mark:
    return Mark("blast", (point(world.geography, place),), 0.6)


def _hexagon(geography: Geography, place: str, size: float = 1) -> tuple[Point, ...]:
    return tuple(_polar(point(geography, place), size * _side(geography), (n + 0.5) / 6) for n in range(6))


@lru_cache(maxsize=8)
def _combat_map(geography: Geography) -> tuple[Area, ...]:
    return tuple(
        Area("", _hexagon(geography, at), about=named(at), colour="#efebdc") for at in geography.hexes
    )


@lru_cache(maxsize=8)
def _approach_map(geography: Geography) -> tuple[Area, ...]:
    areas = [Area("planet", (_RADAR,), _RING, about=named(CENTRAL), colour="#a9cfa4")]
    for ring, zone in enumerate(geography.zones, 1):
        for number, sector in enumerate(geography.sectors[zone.letter], 1):
            middle = float(bearing(zone, number))
            arc = [middle + (step / 8 - 0.5) / zone.sectors for step in range(9)]
            outline = [_polar(_RADAR, _RING * ring, turns) for turns in arc]
            outline += [_polar(_RADAR, _RING * (ring + 1), turns) for turns in reversed(arc)]
            kind, colour = f"{ZONES[ring - 1]} zone", _ZONE_COLOURS[ring - 1]
            areas.append(Area(kind, tuple(outline), about=named(sector), colour=colour))
            corner = _polar(_RADAR, _RING * (ring + 0.75), middle - 0.3 / zone.sectors)
            areas.append(Area("number", (corner,), 0.7, sector))
    return tuple(areas)


def _works(world: World) -> Iterator[Area]:
    geography, side = world.geography, _side(world.geography)
    lines: dict[str, list[str]] = {at: [] for at in geography.hexes}
    for facility in world.invasion.facilities:
        lines[facility.at].append(facility.kind)
    for at in world.holders:
        yield Area("facility", _hexagon(geography, at), about=", ".join(lines[at]), colour="#f3dfa2")
    for at, fort in world.forts.items():
        if fort.level:
            about = f"{fort.title}, level {fort.level}{', taken' * fort.taken}"
            walls = _hexagon(geography, at, 0.93)
            yield Area("fortification", (*walls, walls[0]), 0.07 * side, about=about, colour="#7d838c")
            lines[at].append(
                f"{fort.title.removesuffix(' fortification')} {fort.level}{', taken' * fort.taken}"
            )
    for at in world.invasion.air_bases:
        lines[at].append("air base")
    for at, words in lines.items():
        x, y = point(geography, at)
        yield Area("number", ((x, round(y + 0.66 * side, 2)),), 0.24 * side, at[1:])
        for row, text in enumerate(reversed(words)):
            yield Area("text", ((x, round(y - (0.66 - 0.17 * row) * side, 2)),), 0.155 * side, text)


def _status(formation: Formation) -> str:
    if formation.out:
        return formation.out
    words = {
        f"aboard {formation.carrier.tag if formation.carrier else ''}": formation.carrier
        and not formation.at,
        "recon": formation.recon,
        "held back": formation.waiting,
        "hidden": formation.hidden,
        "garrison": formation.inside,
        "rear guard": formation.guard,
        MORALE[formation.morale]: formation.morale,
        f"fatigue {formation.fatigue}": formation.fatigue,
    }
    return ", ".join(word for word, true in words.items() if true)


def _spot(geography: Geography, formation: Formation) -> Point:
    """Each side has a row across the place. Counters that it has no room for are stacked at its end."""
    at = formation.at
    width = 1.6 * _side(geography) if on_ground(at) else _RING * (1.8 if at == CENTRAL else 1.3)
    here = [each for each in formation.army.formations if each.at == at]
    pitch = 2.1 * _COUNTER
    slots = min(len(here), max(1, int(width / pitch)))
    x, y = point(geography, at)
    across = min(here.index(formation), slots - 1) - (slots - 1) / 2
    rise = 0.75 - formation.side if on_ground(at) else 0.8 * (0.5 - formation.side)
    return round(x + pitch * across, 2), round(y + pitch * rise, 2)


def _figures(battle: Battle) -> Iterator[Figure]:
    for each in (formation for army in battle.armies for formation in army.roll):
        at = _spot(battle.world.geography, each) if each.at and not each.out else None
        gauges = (
            Gauge("Armor", each.armor, each.full),
            Gauge("Elements", len(each.living), len(each.troops)),
        )
        yield Figure(each.tag, each.name, at, None, _COUNTER, gauges, _status(each), bool(each.out))


def scene(battle: Battle) -> Scene:
    world = battle.world
    areas = (*_combat_map(world.geography), *_works(world))
    forces = [army.force for army in battle.armies]
    space = world.invasion.approach or any(
        any(arm_of(element) != GROUND for element in force.elements)
        or any(p.orders == "drop" for p in force.plans)
        for force in forces
    )
    areas += _approach_map(world.geography) if space else ()
    left = (
        f"{army.force.letter}: {army.ground_pv:,} PV of troops, {army.salvage // 100:,} salvaged"
        for army in battle.armies
    )
    score = "; ".join(left) if battle.formations else ""
    return Scene(
        *(_BOTH_MAPS if space else (SIZE, SIZE)), areas, tuple(_figures(battle)), score=score, grid=0
    )
