"""An invasion as a scene to draw: the globe's net, the orbit zones and the System Diagram."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import dist, sqrt

from mechforge.engine.scene import Area, Figure, Mark, Point, Scene
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board_picture import building, described
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.globe import (
    HEXES,
    NET,
    TRIANGLES,
    ZONES,
    NetPoint,
    around,
    diamond,
    hex_name,
)
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.space import (
    NADIR,
    ORBIT,
    PIRATE_POINT,
    PLANET,
    ZENITH,
    System,
    on_surface,
)
from mechforge.games.planetary_assault.rules.terms import ATTACKER, DEFENDER
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import World

# Sizes and positions are in the scene's units, with y rising to the north.
HALF = 1.5
"""Half the width of a hex."""
ROW = HALF * sqrt(3)
"""The distance between rows of hexes."""
WIDTH, DEPTH = 93.0, 47.5
_ORBIT_HEIGHT = 44.8
_SYSTEM_MIDDLE = 88.6
_SOUTH_POLE_ROW = 15
_EQUATOR_LENGTH = 50
"""Once round the globe, in half hexes."""
_LONGEST_CITY_NAME = 24

_INK = "#3b3b3b"
_CANAL_COLOUR = "#2f6fb3"
_WATER_COLOUR = "#6fb0de"
_PLANET_COLOUR = "#3f8f6b"


def on_scene(x: float, row: float) -> Point:
    """Where a point of the net is in the scene."""
    return round(0.5 + x * HALF, 2), round(1.4 + (_SOUTH_POLE_ROW - row) * ROW, 2)


def _between(*points: NetPoint) -> Point:
    """Where the middle of some points of the net is in the scene."""
    x = sum(x for x, _ in points) / len(points)
    row = sum(row for _, row in points) / len(points)
    return on_scene(x, row)


@cache
def outline_of(point: NetPoint) -> tuple[Point, ...]:
    """The outline of the hex at a point of the net. On a cut edge it is only part of a hex."""
    ring = around(point)
    on_net = [frozenset((point, ring[sixth - 1], ring[sixth])) in TRIANGLES for sixth in range(6)]
    corners = []
    for sixth in range(6):
        if not on_net[sixth]:
            continue
        if not on_net[sixth - 1]:
            corners += [_between(point), _between(point, ring[sixth - 1])]
        corners.append(_between(point, ring[sixth - 1], ring[sixth]))
        if not on_net[(sixth + 1) % 6]:
            corners.append(_between(point, ring[sixth]))
    return tuple(corners)


@cache
def _main_points() -> tuple[NetPoint, ...]:
    """For each hex, the point of the net at which its counters are drawn: that of its largest part."""
    points: list[list[NetPoint]] = [[] for _ in HEXES]
    for point in sorted(NET):
        points[NET[point]].append(point)
    return tuple(max(parts, key=lambda point: len(outline_of(point))) for parts in points)


def system_scale(system: System) -> float:
    """Half the height of a hex of the System Diagram, which shrinks if the diagram would not fit."""
    _, zenith_height = system.coordinates[ZENITH]
    return min(1.35, (DEPTH - 1) / 2 / (zenith_height + 1))


def center(system: System, place: int) -> Point:
    """Where a hex, an orbit zone or a hex of the System Diagram is in the scene."""
    if on_surface(place):
        return on_scene(*_main_points()[place])
    if place in ORBIT:
        north_corner = diamond(place - ORBIT.start)[0]
        x, _ = on_scene(*north_corner)
        return x, _ORBIT_HEIGHT
    column, height = system.coordinates[place]
    half = system_scale(system)
    return round(_SYSTEM_MIDDLE + column * half * sqrt(3), 2), round(DEPTH / 2 + height * half, 2)


def trail(world: World, kind: str, start: int, end: int) -> tuple[Mark, ...]:
    """A line between two places. From hex to hex it takes the short way, even from off the net's edge."""
    first = center(world.system, start)
    last = center(world.system, end)
    if on_surface(start) and on_surface(end):
        points = [point for point, at in NET.items() if at == start]
        laps = (0, -_EQUATOR_LENGTH, _EQUATOR_LENGTH)
        starts = [on_scene(x + lap, row) for x, row in points for lap in laps]
        x, y = min(starts, key=lambda point: dist(point, last))
        # The line is cut short just outside the net.
        first = (min(max(x, -1.0), 56 * HALF), y)
    return (Mark(kind, (first, last)),)


def blast(world: World, place: int) -> tuple[Mark, ...]:
    """The mark of a battle or a bombardment."""
    return (Mark("blast", (center(world.system, place),), 1.9),)


@lru_cache(maxsize=4)
def _background(surface: Surface, system: System) -> tuple[Area, ...]:
    """Everything on the map that does not change in play."""
    areas = []
    for point, at in NET.items():
        about = f"{hex_name(at)}: {surface.terrain[at]} {surface.shore.get(at, '')}".strip()
        areas.append(Area(surface.terrain[at], outline_of(point), about=about))
    return (*areas, *waterways(surface), *_orbit_zones(system), *_hex_names(), *system_diagram(system))


def _orbit_zones(system: System) -> Iterator[Area]:
    """Each zone's border on the globe, and a line from there to its numbered circle."""
    for zone in ZONES:
        corners = tuple(on_scene(*corner) for corner in diamond(zone))
        x, y = center(system, ORBIT[zone])
        yield Area("border", corners)
        yield Area("", ((x, y), corners[0]), 0.04, colour=_INK)
        yield Area("orbit", ((x, y),), 2.3, about=system.name(ORBIT[zone]))
        yield Area("text", ((x, y + 1.5),), 1, str(zone + 1))


def _hex_names() -> Iterator[Area]:
    """Each hex's name, once. A pole is named at each of its five tips, just outside the net."""
    pole_offsets = {0: 0.9, _SOUTH_POLE_ROW: -0.9}
    for point, at in NET.items():
        _, row = point
        if point == _main_points()[at] or row in pole_offsets:
            x, y = on_scene(*point)
            yield Area("number", ((x, y + pole_offsets.get(row, 0.6)),), 0.62, hex_name(at))


def waterways(surface: Surface) -> Iterator[Area]:
    """Lakes, the channels of straits and canals, and hexsides that are water between two lands."""
    for point, at in NET.items():
        shore = surface.shore.get(at)
        here = on_scene(*point)
        if shore == "lake":
            yield Area("lake", (here,), 0.6, about=f"{hex_name(at)}: lake", colour=_WATER_COLOUR)
        if at in surface.oceans:
            continue
        ring = around(point)
        for index, other in enumerate(ring):
            either_side = (ring[index - 1], ring[(index + 1) % 6])
            thirds = [third for third in either_side if frozenset((point, other, third)) in TRIANGLES]
            if not thirds:
                continue
            neighbour = NET[other]
            hexside = _between(point, other)
            if neighbour in surface.oceans:
                if shore == "strait":
                    yield Area(shore, (here, hexside), 0.42, colour=_WATER_COLOUR)
                elif shore == "canal":
                    yield Area(shore, (here, hexside), 0.14, colour=_CANAL_COLOUR)
            elif not any(neighbour in part for part in surface.land_parts[at]):
                # On a cut edge, only half of the hexside is here.
                ends = [_between(point, other, third) for third in thirds] + [hexside]
                yield Area("strait", (ends[0], ends[1]), 0.42, colour=_WATER_COLOUR)


def system_diagram(system: System) -> Iterator[Area]:
    """The hexes of the System Diagram, with the planet, and each jump point's letter and target number."""
    half = system_scale(system)
    reach = half / sqrt(3)
    corners = (
        (2 * reach, 0),
        (reach, half),
        (-reach, half),
        (-2 * reach, 0),
        (-reach, -half),
        (reach, -half),
    )
    letters = {ZENITH: "Z", NADIR: "N", PIRATE_POINT: "P"}
    for place in system.coordinates:
        x, y = center(system, place)
        outline = tuple((round(x + across, 2), round(y + up, 2)) for across, up in corners)
        yield Area("space", outline, about=system.name(place))
        if place == PLANET:
            yield Area("planet", ((x, y),), 0.95 * half, about=system.name(place), colour=_PLANET_COLOUR)
        elif place in letters:
            yield Area("text", ((x, y),), 0.7 * half, f"{letters[place]} {system.jump_targets[place]}")


def map_picture(campaign: Campaign) -> Scene:
    """The invasion as it stands, with both sides' units shown."""
    world = campaign.world
    areas = (*_background(world.surface, world.system), *_settlements(campaign))
    figures = []
    for units, force in zip(campaign.units, campaign.forces, strict=True):
        for unit in units:
            # A unit that was made in play is listed only while it lasts.
            if unit.number < len(force.counters) or not unit.fate:
                figures.append(_figure(campaign, unit))
    return Scene(WIDTH, DEPTH, areas, tuple(figures), tuple(_objectives(world)), _caption(campaign), 0)


def _settlements(campaign: Campaign) -> Iterator[Area]:
    """The cities with their names, then the bases and fortresses, then any rubble."""
    world = campaign.world
    for city in campaign.units[DEFENDER]:
        if city.arm == arms.CITY and city.place is not None:
            x, y = center(world.system, city.place)
            state = {None: " (unrest)", ATTACKER: " (taken)"}.get(world.cities[city.place], "")
            yield building(arms.CITY, (x, y), 1.15, f"{city.tag} {city.counter.name}{state}")
            yield Area("text", ((x, y - 1.9),), 1.05, city.counter.name[:_LONGEST_CITY_NAME] + state)
    for unit in campaign.deployed(ATTACKER) + campaign.deployed(DEFENDER):
        if unit.arm in arms.STRONGHOLDS:
            yield building(unit.arm, center(world.system, unit.at), 0.95, f"{unit.tag} {unit.counter.name}")
    for at in world.rubble:
        yield Area("rubble", (center(world.system, at),), 0.95)


def _objectives(world: World) -> Iterator[Mark]:
    """The objective counters: `?` for one that is face-down, and `HQ` for the real one once it is found."""
    labels = dict.fromkeys(world.face_down, "?")
    if world.headquarters is not None:
        labels[world.headquarters] = "HQ"
    for at, label in labels.items():
        x, y = center(world.system, at)
        yield Mark("token", ((x + 1.1, y + 1.1),), 0.55, label)


def _caption(campaign: Campaign) -> str:
    """A line that names the planet and says how the invasion stands."""
    world = campaign.world
    facts = []
    if world.surface.planet.name:
        facts.append(world.surface.planet.name)
    if world.cities and world.turn:
        taken = sum(holder == ATTACKER for holder in world.cities.values())
        facts.append(f"the attacker controls {taken} of {len(world.cities)} cities")
    if not world.detected:
        facts.append("the raid is not yet detected")
    if world.bunker is not None:
        facts.append(f"{campaign.letter(world.bunker)} has the bunker")
    return "; ".join(facts)


def _figure(campaign: Campaign, unit: Unit) -> Figure:
    """A unit's counter. Where both sides share a place, the attacker is drawn left of the defender."""
    at = None
    if unit.deployed:
        x, y = center(campaign.world.system, unit.at)
        if campaign.at(1 - unit.side, unit.at):
            x += -0.9 if unit.side == ATTACKER else 0.9
        at = (round(x, 2), y)
    status = unit.fate or ", ".join(_states(campaign, unit))
    return Figure(unit.tag, described(unit.counter), at, None, 1.0, (), status, not unit.in_play)


def _states(campaign: Campaign, unit: Unit) -> Iterator[str]:
    """Where a unit is, and anything else that is worth saying of it."""
    if unit.place is not None:
        yield f"aboard {unit.carrier.tag}" if unit.carrier else campaign.name(unit.place)
    if unit.deployed and not unit.face_up:
        yield "face-down"
    if unit.charging:
        yield "charging"
    if unit.escaped:
        yield "escaped"
    if unit.away:
        yield "jumped out"
    if unit.bears_target:
        yield "has the target"
