"""An invasion's printed maps: the planet, the orbit zones and the System Diagram."""

from collections.abc import Iterator
from math import cos, dist, pi, sin

from mechforge.engine.scene import Area, Point
from mechforge.engine.scene_parts import SQUARE_IN_A_HEX, label, scene_of
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board_picture import building
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.globe import NET, ZONES, diamond, hex_name
from mechforge.games.planetary_assault.rules.map_picture import (
    HALF,
    center,
    map_picture,
    on_scene,
    outline_of,
    system_diagram,
    system_scale,
    waterways,
)
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.space import NAMED, PLANET, System
from mechforge.games.planetary_assault.rules.terms import DEFENDER
from mechforge.playtest.kit import Overview, PlayingMap

_COUNTER = 2 * HALF * SQUARE_IN_A_HEX
"""The side of a counter on the planet and in orbit. This and the other sizes are in the scene's units."""
_PLANET_RADIUS = 2.8
_ORBIT_RADIUS = 7.6
_ARC_STEPS = 6
_CORNERS_OF_A_HEX = 6
_LONGEST_NAME = 18


def overview(campaign: Campaign) -> Overview:
    """The planet and its system as play begins, with the ID of each settlement that is placed."""
    tags: dict[int, list[str]] = {}
    for unit in campaign.units[DEFENDER]:
        if unit.place is not None and unit.arm in arms.SETTLEMENTS:
            tags.setdefault(unit.place, []).append(unit.tag)
    labels = [label(center(campaign.world.system, at), 1, " ".join(here)) for at, here in tags.items()]
    scene = map_picture(campaign)
    return Overview(
        scene._replace(areas=(*scene.areas, *labels), figures=()),
        "Z, N and P are the zenith, nadir and pirate jump points, with the roll to arrive there",
    )


def playing_maps(campaign: Campaign) -> tuple[PlayingMap, ...]:
    surface = campaign.world.surface
    system = campaign.world.system
    planet = (*_hexes(surface), *_zones(), *_hex_labels(surface), *_cities(campaign))
    system_counter = 2 * system_scale(system) * SQUARE_IN_A_HEX
    return (
        PlayingMap(surface.planet.name or "The planet", scene_of(planet), _COUNTER),
        PlayingMap("Orbit diagram", scene_of(_orbit_diagram()), _COUNTER),
        PlayingMap("System Diagram", scene_of(_system(system)), system_counter),
    )


def _hexes(surface: Surface) -> Iterator[Area]:
    """The terrain. Oceans are paler than on the overview, since they fill whole pages."""
    for point, at in NET.items():
        yield Area(surface.terrain[at], outline_of(point), colour="#d6eaf7" if at in surface.oceans else "")
    yield from waterways(surface)


def _zones() -> Iterator[Area]:
    """The border of the ground beneath each orbit zone, with the zone's number at its pole."""
    for zone in ZONES:
        north, east, south, west = (on_scene(*corner) for corner in diamond(zone))
        yield Area("", (north, east, south, west, north), 0.06, colour="#333333")
        x, y = south if zone % 2 else north
        yield label((x + 2.2, y + (0.4 if zone % 2 else -0.4)), 0.45, f"orbit zone {zone + 1}")


def _hex_labels(surface: Surface) -> Iterator[Area]:
    """Each hex's name and terrain. One that the net cuts is named in each of its parts."""
    for point, at in NET.items():
        outline = outline_of(point)
        x, y = on_scene(*point)
        above, below = 1.25, 1.15
        if len(outline) != _CORNERS_OF_A_HEX or (x, y) in outline:
            x, y = _inside_the_part((x, y), outline)
            above, below = 0.17, 0.17
        yield label((x, y + above), 0.36, hex_name(at))
        yield label(
            (x, y - below), 0.22, " ".join(filter(None, (surface.terrain[at], surface.shore.get(at))))
        )


def _inside_the_part(middle: Point, outline: tuple[Point, ...]) -> Point:
    """A point that is well away from the cut, in a hex of which the net has only a part."""
    x, y = (sum(axis) / len(outline) for axis in zip(*outline, strict=True))
    stretch = 0.6 * HALF / dist(middle, (x, y))
    return middle[0] + stretch * (x - middle[0]), middle[1] + stretch * (y - middle[1])


def _cities(campaign: Campaign) -> Iterator[Area]:
    """The cities that the scenario places, which never move."""
    for unit in campaign.units[DEFENDER]:
        if unit.arm == arms.CITY and unit.place is not None:
            x, y = center(campaign.world.system, unit.at)
            yield building(arms.CITY, (x, y - 0.2), 0.5, "")
            yield label((x, y + 0.62), 0.34, f"{unit.tag} {unit.counter.name[:_LONGEST_NAME]}")


def _around_the_planet(radius: float, zones: float) -> Point:
    """The point at a distance from the planet's middle, so many zones clockwise from the top."""
    angle = 2 * pi * zones / len(ZONES)
    return radius * sin(angle), radius * cos(angle)


def _orbit_diagram() -> Iterator[Area]:
    """The ten zones in a ring, since each is next to those numbered before and after it."""
    for zone in ZONES:
        arc = [zone + step / _ARC_STEPS for step in range(_ARC_STEPS + 1)]
        inner = [_around_the_planet(_PLANET_RADIUS, each) for each in arc]
        outer = [_around_the_planet(_ORBIT_RADIUS, each) for each in reversed(arc)]
        yield Area("clear", (*inner, *outer))
        yield label(_around_the_planet(_ORBIT_RADIUS - 0.9, zone + 0.5), 0.45, f"Zone {zone + 1}")
    yield Area("planet", ((0, 0),), _PLANET_RADIUS)
    yield label((0, 0.3), 0.3, "Each zone lies over the diamond")
    yield label((0, -0.2), 0.3, "of its number on the planet's map.")


def _system(system: System) -> Iterator[Area]:
    """The System Diagram, with the names of its places and each other hex's distance from the planet."""
    for area in system_diagram(system):
        if area.kind != "text":
            yield area._replace(kind="clear") if area.kind == "space" else area._replace(colour="")
    half = system_scale(system)
    for place in system.coordinates:
        x, y = center(system, place)
        if place not in NAMED:
            yield Area("number", ((x, y + 0.85 * half),), 0.2 * half, f"{system.distance(place, PLANET)} out")
            continue
        yield label((x, y + 0.15 * half), 0.26 * half, NAMED[place].removeprefix("the "))
        if place in system.jump_targets:
            yield label((x, y - 0.2 * half), 0.22 * half, f"arrive on {system.jump_targets[place]}+")
