"""Where a unit can go in its Movement Phase: over land, by sea, in the air and in space."""

from collections.abc import Container
from heapq import heappop, heappush
from typing import NamedTuple

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import BENEATH, NEIGHBOURS, ZONES_OVER, distances
from mechforge.games.planetary_assault.rules.space import ORBIT, PLANET, on_surface, zones_apart
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View, World

LANDING_TARGET = 4
WHOLE_MOVE = 99
"""The cost of what is done instead of moving."""
_SYSTEM_SPEED = {arms.DROPSHIP: 2, arms.WARSHIP: 2, arms.FIGHTER: 1}


class Way(NamedTuple):
    cost: int
    came_from: int | None = None


def allowance(world: World, unit: Unit) -> int:
    """Its MP where it is now. A Last Stand's bunker adds 1 on the planetary map."""
    if not unit.counter.mp or unit.arm in arms.SETTLEMENTS or unit.arm in (arms.JUMPSHIP, arms.STATION):
        return 0
    if on_surface(unit.at):
        return unit.counter.mp + (world.bunker == unit.side)
    return unit.counter.mp if unit.at in ORBIT else _SYSTEM_SPEED.get(unit.arm, 0)


def mp_left(world: World, unit: Unit) -> int:
    return 0 if unit.stopped else max(0, allowance(world, unit) - unit.spent)


def entry_cost(world: World, arm: str, at: int) -> int:
    going = world.tables.terrain["water" if arm == arms.NAVAL else world.surface.terrain[at]]
    return going.vehicle_mp if arm in arms.WHEELED else going.mp


def destinations(view: View, unit: Unit) -> dict[int, Way]:
    """Each other place that the unit can reach with what is left of its move."""
    world, here, mp = view.world, unit.at, mp_left(view.world, unit)
    if not mp:
        return {}
    if unit.arm not in arms.AIR:
        return _overland(world, unit, mp, {each.place for each in view.contacts})
    beyond: list[int] = []
    if on_surface(here):
        ways = {at: Way(far) for at, far in enumerate(distances(here)) if 0 < far <= mp}
        beyond = [ORBIT[zone] for zone in ZONES_OVER[here] if unit.arm != arms.VTOL]
    elif here in ORBIT:
        ways = {zone: Way(far) for zone in ORBIT if 0 < (far := zones_apart(here, zone)) <= mp}
        beyond = [PLANET]
    else:
        ways = {
            at: Way(far) for at in world.system.spots if 0 < (far := world.system.distance(here, at)) <= mp
        }
        beyond = list(ORBIT) if here == PLANET else []
    return ways | dict.fromkeys(beyond, Way(WHOLE_MOVE)) if unit.unmoved else ways


def _overland(world: World, unit: Unit, mp: int, enemies: Container[int]) -> dict[int, Way]:
    """A unit leaves a divided hex only from the part that it entered, and stops where it meets an enemy."""
    parts, start = world.surface.parts(unit.arm), unit.at
    ways: dict[int, Way] = {}
    seen: set[tuple[int, tuple[int, ...]]] = set()
    frontier = [(0, start, -1 if unit.came_from is None else unit.came_from)]
    while frontier:
        spent, here, before = heappop(frontier)
        if here != start:
            ways.setdefault(here, Way(spent, before))
            if here in enemies:
                continue
        for part in parts[here]:
            if (before < 0 or before in part) and (here, part) not in seen:
                seen.add((here, part))
                for other in part:
                    cost = spent + entry_cost(world, unit.arm, other)
                    if cost <= mp or (not spent and unit.unmoved):
                        heappush(frontier, (cost, other, here))
    return ways


def beneath(place: int) -> tuple[int, ...]:
    """The hexes under an orbit zone. Any other place has none."""
    return BENEATH[place - ORBIT.start] if place in ORBIT else ()


def landing_modifier(world: World, side: int, at: int, enemy_arms: list[str]) -> int:
    """`enemy_arms` are those of the enemy's units in the hex."""
    enemy = 1 - side
    guarded = world.cities.get(at) == enemy or arms.FORTRESS in enemy_arms
    overlooked = any(world.cities.get(other) == enemy for other in NEIGHBOURS[at])
    return 2 * (guarded + overlooked + sum(arm in arms.AEROSPACE for arm in enemy_arms))
