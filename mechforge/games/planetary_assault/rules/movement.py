"""Where a unit can go in its Movement Phase: over land, by sea, in the air and in space.

See "Movement", "Aerospace Movement" and "Deep Space Movement" in the rulebook. MP are Movement Points.
"""

from collections.abc import Container, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import BENEATH, NEIGHBOURS, ZONES_OVER, distances
from mechforge.games.planetary_assault.rules.space import ORBIT, PLANET, on_surface, zones_apart
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View, World

LANDING_TARGET = 4
"""The base target number of a landing roll."""
LANDING_HAZARD = 2
"""What each kind of danger adds to that number."""
WHOLE_MOVE = 99
"""The MP cost of anything that is done instead of moving."""
SYSTEM_SPEED = {arms.DROPSHIP: 2, arms.WARSHIP: 2, arms.FIGHTER: 1}
"""The hexes that each kind of ship moves in a turn on the System Diagram."""
_NO_HEX = -1


class Route(NamedTuple):
    """How a unit reaches a place: the MP that it costs and, for a surface unit, the last hex on the way."""

    cost: int
    came_from: int | None = None


def allowance(world: World, unit: Unit) -> int:
    """A unit's MP for a turn, where it is now. Holding a Last Stand's bunker adds 1 on the planet."""
    mp = unit.counter.mp
    if not mp or unit.arm in arms.SETTLEMENTS or unit.arm in (arms.JUMPSHIP, arms.STATION):
        return 0
    if on_surface(unit.at):
        return mp + 1 if world.bunker == unit.side else mp
    if unit.at in ORBIT:
        return mp
    return SYSTEM_SPEED.get(unit.arm, 0)


def mp_left(world: World, unit: Unit) -> int:
    """The MP that a unit can still spend in this Movement Phase."""
    return 0 if unit.stopped else max(0, allowance(world, unit) - unit.spent)


def entry_cost(world: World, arm: str, at: int) -> int:
    """The MP that a surface unit pays to enter a hex, by the Planetary Terrain Table."""
    terrain = "water" if arm == arms.NAVAL else world.surface.terrain[at]
    effects = world.tables.terrain[terrain]
    return effects.vehicle_mp if arm in arms.WHEELED else effects.mp


def destinations(view: View, unit: Unit) -> dict[int, Route]:
    """Each other place that the unit can reach with what is left of its move."""
    world = view.world
    mp = mp_left(world, unit)
    if not mp:
        return {}
    if unit.arm not in arms.AIR:
        return _surface_routes(world, unit, mp, {contact.place for contact in view.contacts})

    here = unit.at
    places: Iterable[tuple[int, int]]  # Each place on the unit's own map, with its distance.
    if on_surface(here):
        places = enumerate(distances(here))
        on_next_map = [] if unit.arm == arms.VTOL else [ORBIT[zone] for zone in ZONES_OVER[here]]
    elif here in ORBIT:
        places = [(zone, zones_apart(here, zone)) for zone in ORBIT]
        on_next_map = [PLANET]
    else:
        places = [(place, world.system.distance(here, place)) for place in world.system.coordinates]
        on_next_map = list(ORBIT) if here == PLANET else []
    routes = {place: Route(distance) for place, distance in places if 0 < distance <= mp}
    # Entering or leaving orbit takes a unit's whole move.
    if unit.unmoved:
        routes.update(dict.fromkeys(on_next_map, Route(WHOLE_MOVE)))
    return routes


def _surface_routes(world: World, unit: Unit, mp: int, enemies: Container[int]) -> dict[int, Route]:
    """The cheapest route to each hex that a ground or naval unit can reach.

    It stops where it meets an enemy, and leaves a divided hex only from the part that it entered
    ("Crossing Water Hexes").
    """
    parts = world.surface.parts(unit.arm)
    start = unit.at
    routes: dict[int, Route] = {}
    seen: set[tuple[int, tuple[int, ...]]] = set()
    frontier = [(0, start, _NO_HEX if unit.came_from is None else unit.came_from)]
    while frontier:
        spent, here, before = heappop(frontier)
        if here != start:
            routes.setdefault(here, Route(spent, before))
            if here in enemies:
                continue
        for part in parts[here]:
            is_in_this_part = before == _NO_HEX or before in part
            if not is_in_this_part or (here, part) in seen:
                continue
            seen.add((here, part))
            for other in part:
                cost = spent + entry_cost(world, unit.arm, other)
                # A unit that has not moved can always enter one hex, whatever that costs.
                if cost <= mp or (not spent and unit.unmoved):
                    heappush(frontier, (cost, other, here))
    return routes


def beneath(place: int) -> tuple[int, ...]:
    """The hexes under an orbit zone. Any other place has none."""
    return BENEATH[place - ORBIT.start] if place in ORBIT else ()


def landing_modifier(world: World, side: int, at: int, enemy_arms: list[str]) -> int:
    """What the enemy adds to the target number for landing in a hex ("Landing").

    `enemy_arms` has the arm of each enemy unit in the hex.
    """
    enemy = 1 - side
    modifier = 0
    if world.cities.get(at) == enemy or arms.FORTRESS in enemy_arms:
        modifier += LANDING_HAZARD
    if any(world.cities.get(other) == enemy for other in NEIGHBOURS[at]):
        modifier += LANDING_HAZARD
    for arm in enemy_arms:
        if arm in arms.AEROSPACE:
            modifier += LANDING_HAZARD
    return modifier
