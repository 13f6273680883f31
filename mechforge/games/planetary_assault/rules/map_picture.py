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
from mechforge.games.planetary_assault.rules.terms import ATTACKER
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import World

HALF = 1.5
ROW = HALF * sqrt(3)
WIDTH, DEPTH = 93.0, 47.5
_ORBIT_HEIGHT, _SYSTEM_MIDDLE = 44.8, 88.6
_INK, _WATERWAY = "#3b3b3b", "#2f6fb3"


def _drawn(x: float, row: float) -> Point:
    return round(0.5 + x * HALF, 2), round(1.4 + (15 - row) * ROW, 2)


def _between(*points: NetPoint) -> Point:
    return _drawn(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))


@cache
def _outline(point: NetPoint) -> tuple[Point, ...]:
    """As much of a hex as lies round this point of the net."""
    ring, corners = around(point), list[Point]()
    whole = [frozenset((point, ring[n - 1], ring[n])) in TRIANGLES for n in range(6)]
    for n in range(6):
        if whole[n]:
            corners += [] if whole[n - 1] else [_between(point), _between(point, ring[n - 1])]
            corners.append(_between(point, ring[n - 1], ring[n]))
            corners += [] if whole[(n + 1) % 6] else [_between(point, ring[n])]
    return tuple(corners)


@cache
def _seats() -> tuple[NetPoint, ...]:
    """Where each hex's counters are drawn: on its largest piece."""
    return tuple(
        max((p for p in sorted(NET) if NET[p] == at), key=lambda p: len(_outline(p))) for at in HEXES
    )


def _system_scale(system: System) -> float:
    return min(1.35, (DEPTH - 1) / 2 / (system.spots[ZENITH][1] + 1))


def center(system: System, place: int) -> Point:
    if on_surface(place):
        return _drawn(*_seats()[place])
    if place in ORBIT:
        return _drawn(*diamond(place - ORBIT.start)[0])[0], _ORBIT_HEIGHT
    (column, height), half = system.spots[place], _system_scale(system)
    return round(_SYSTEM_MIDDLE + column * half * sqrt(3), 2), round(DEPTH / 2 + height * half, 2)


def trail(world: World, kind: str, start: int, end: int) -> tuple[Mark, ...]:
    """A line to a place. From hex to hex it takes the short way, even if that starts off the net's edge."""
    first, last = center(world.system, start), center(world.system, end)
    if on_surface(start) and on_surface(end):
        starts = [_drawn(x + lap, row) for (x, row), at in NET.items() if at == start for lap in (0, -50, 50)]
        x, y = min(starts, key=lambda point: dist(point, last))
        first = (min(max(x, -1.0), 56 * HALF), y)
    return (Mark(kind, (first, last)),)


def blast(world: World, place: int) -> tuple[Mark, ...]:
    return (Mark("blast", (center(world.system, place),), 1.9),)


@lru_cache(maxsize=4)
def _ground(surface: Surface, system: System) -> tuple[Area, ...]:
    areas = []
    for point, at in NET.items():
        about = f"{hex_name(at)}: {surface.terrain[at]} {surface.shore.get(at, '')}".strip()
        areas.append(Area(surface.terrain[at], _outline(point), about=about))
    areas += _waterways(surface)
    for zone in ZONES:
        corners, (x, y) = tuple(_drawn(*corner) for corner in diamond(zone)), center(system, ORBIT[zone])
        areas.append(Area("border", corners))
        areas.append(Area("", ((x, y), corners[0]), 0.04, colour=_INK))
        areas.append(Area("orbit", ((x, y),), 2.3, about=system.name(ORBIT[zone])))
        areas.append(Area("text", ((x, y + 1.5),), 1, str(zone + 1)))
    for point, at in NET.items():
        x, y = _drawn(*point)
        if point == _seats()[at] or point[1] in (0, 15):
            areas.append(
                Area("number", ((x, y + {0: 0.9, 15: -0.9}.get(point[1], 0.6)),), 0.62, hex_name(at))
            )
    return (*areas, *_system(system))


def _waterways(surface: Surface) -> Iterator[Area]:
    """Lakes, the channels of straits and canals, and hexsides that are water between two lands."""
    for point, at in NET.items():
        shore, here = surface.shore.get(at), _drawn(*point)
        if shore == "lake":
            yield Area("lake", (here,), 0.6, about=f"{hex_name(at)}: lake", colour="#6fb0de")
        ring = around(point)
        for n, other in enumerate(ring):
            sides = [t for t in (ring[n - 1], ring[n - 5]) if frozenset((point, other, t)) in TRIANGLES]
            if not sides or at in surface.oceans:
                continue
            if shore in ("strait", "canal") and NET[other] in surface.oceans:
                width, colour = (0.42, "#6fb0de") if shore == "strait" else (0.14, _WATERWAY)
                yield Area(shore, (here, _between(point, other)), width, colour=colour)
            elif NET[other] in surface.land and not any(
                NET[other] in part for part in surface.land_parts[at]
            ):
                ends = [_between(point, other, third) for third in sides] + [_between(point, other)]
                yield Area("strait", (ends[0], ends[1]), 0.42, colour="#6fb0de")


def _system(system: System) -> Iterator[Area]:
    half = _system_scale(system)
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
    for place in system.spots:
        x, y = center(system, place)
        outline = tuple((round(x + across, 2), round(y + up, 2)) for across, up in corners)
        yield Area("space", outline, about=system.name(place))
        if place == PLANET:
            yield Area("planet", ((x, y),), 0.95 * half, about=system.name(place), colour="#3f8f6b")
        elif place in letters:
            yield Area("text", ((x, y),), 0.7 * half, f"{letters[place]} {system.targets[place]}")


def map_picture(campaign: Campaign) -> Scene:
    world = campaign.world
    areas, marks = list(_ground(world.surface, world.system)), []
    for city in campaign.units[1]:
        if city.arm == arms.CITY and city.place is not None:
            (x, y), holder = center(world.system, city.place), world.cities[city.place]
            state = {None: " (unrest)", ATTACKER: " (taken)"}.get(holder, "")
            areas.append(building(arms.CITY, (x, y), 1.15, f"{city.tag} {city.counter.name}{state}"))
            areas.append(Area("text", ((x, y - 1.9),), 1.05, city.counter.name[:24] + state))
    strongholds = [u for side in (0, 1) for u in campaign.deployed(side) if u.arm in arms.STRONGHOLDS]
    for unit in strongholds:
        about = f"{unit.tag} {unit.counter.name}"
        areas.append(building(unit.arm, center(world.system, unit.at), 0.95, about))
    areas += [Area("rubble", (center(world.system, at),), 0.95) for at in world.rubble]
    objectives = dict.fromkeys(world.face_down, "?") | (
        {} if world.headquarters is None else {world.headquarters: "HQ"}
    )
    for at, label in objectives.items():
        x, y = center(world.system, at)
        marks.append(Mark("token", ((x + 1.1, y + 1.1),), 0.55, label))
    figures = (
        _figure(campaign, unit)
        for units, force in zip(campaign.units, campaign.forces, strict=True)
        for unit in units
        if unit.number < len(force.counters) or not unit.fate
    )
    return Scene(WIDTH, DEPTH, tuple(areas), tuple(figures), tuple(marks), _score(campaign), 0)


def _score(campaign: Campaign) -> str:
    world = campaign.world
    taken = sum(holder == 0 for holder in world.cities.values())
    facts = [world.surface.planet.name] * bool(world.surface.planet.name)
    facts += [f"the attacker controls {taken} of {len(world.cities)} cities"] * bool(
        world.cities and world.turn
    )
    facts += ["the raid is not yet detected"] * (not world.detected)
    facts += [] if world.bunker is None else [f"{campaign.letter(world.bunker)} has the bunker"]
    return "; ".join(facts)


def _figure(campaign: Campaign, unit: Unit) -> Figure:
    at, states = None, []
    if unit.deployed:
        x, y = center(campaign.world.system, unit.at)
        shared = any(other.place == unit.place and other.deployed for other in campaign.units[1 - unit.side])
        at = (round(x + 0.9 * shared * (2 * unit.side - 1), 2), y)
    if unit.place is not None:
        states.append(f"aboard {unit.carrier.tag}" if unit.carrier else campaign.name(unit.place))
    states += ["face-down"] * (unit.deployed and not unit.face_up) + ["charging"] * bool(unit.charging)
    states += ["escaped"] * unit.escaped + ["jumped out"] * unit.away + ["has the target"] * unit.bears_target
    status = unit.fate or ", ".join(states)
    return Figure(unit.tag, described(unit.counter), at, None, 1.0, (), status, not unit.in_play)
