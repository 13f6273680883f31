"""Where each way of moving puts a unit at a point: on the ground, on the water, or in the air."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mechforge.engine.tabletop import Point, length
from mechforge.games.alpha_strike.rules.route import barred_at
from mechforge.games.alpha_strike.rules.terrain import RADIUS, TOUCH, WATER_DEPTH, Spot, Terrain
from mechforge.games.alpha_strike.rules.unit_tables import WALKING, Mobility

AIRBORNE = 1
"""A unit is airborne at this many inches above the ground, and a WiGE flies at just that height."""


def on_the_ground(terrain: Terrain, mobility: Mobility, at: Point) -> Spot:
    """Where a unit would stand at a point, or where one that flies would land."""
    if mobility is WALKING:
        return terrain.spot(at)
    if mobility.flight != "none":
        mobility = mobility._replace(water="no")  # It can fly over water, but not land on it.
    return _on_the_surface(terrain, mobility, at)


def _on_the_surface(terrain: Terrain, mobility: Mobility, at: Point) -> Spot:
    spot = terrain.spot(at)
    if not terrain.near(*at, *at):
        return spot
    if spot.water and mobility.water == "skims":
        spot = replace(spot, level=spot.level + WATER_DEPTH, water=False)
    # Its base may overhang woods that it cannot enter, but they give it no cover.
    in_woods = spot.woods and mobility.woods is not None
    return replace(spot, woods=in_woods, fault=spot.fault or barred_at(terrain, at, mobility))


def flying_low(terrain: Terrain, mobility: Mobility, at: Point) -> Spot:
    """Where a WiGE would be in flight over a point."""
    under = _on_the_surface(terrain, mobility, at)
    return replace(under, level=under.level + AIRBORNE, altitude=AIRBORNE, roof=None)


def flying_at(terrain: Terrain, mobility: Mobility, at: Point, height: int) -> Spot:
    """Where a VTOL would be at a point, `height` inches above the table. At the ground's own, it lands."""
    altitude = height - terrain.level(at)
    if altitude == 0:
        return on_the_ground(terrain, mobility, at)
    lowest = lowest_flight(terrain, (at,))
    fault = f'it must be at least {lowest}" up to clear the terrain there' if height < lowest else ""
    return Spot(at, height, fault=fault, altitude=altitude)


def lowest_flight(terrain: Terrain, path: Sequence[Point]) -> int:
    """The least height above the table at which a VTOL can follow a path, or hover over one point.

    Its whole base must be over the treetops, and airborne over any hill or building.
    """
    lowest = AIRBORNE
    for start, end in pairwise(path if len(path) > 1 else (*path, *path)):
        for feature in terrain.near(*start, *end):
            needed = feature.top + AIRBORNE if feature.solid else feature.top
            if needed <= lowest:
                continue
            shape = feature.shape
            gap = shape.gap(start) if start == end else shape.gap_to_line(start, end)
            if gap < RADIUS - TOUCH:
                lowest = needed
    return lowest


def cruising_height(terrain: Terrain, path: Sequence[Point], start: Spot, end: Spot) -> int:
    """The greatest height of a VTOL's move. It climbs as far as it must to clear all that is on its path."""
    to_clear = lowest_flight(terrain, path) if length(path) else 0
    return max(start.level, end.level, to_clear)


def flight_cost(terrain: Terrain, mobility: Mobility, path: Sequence[Point], start: Spot, end: Spot) -> float:
    """The Move that a VTOL spends: the length of its path, and more for each inch up or down."""
    top = cruising_height(terrain, path, start, end)
    up_and_down = (top - start.level) + (top - end.level)
    return length(path) + mobility.climb * up_and_down


def starting_spot(terrain: Terrain, mobility: Mobility, at: Point) -> Spot:
    """Where a unit that is deployed at a point would be. One that flies starts as low as it can fly."""
    if mobility.flight == "free":
        return flying_at(terrain, mobility, at, lowest_flight(terrain, (at,)))
    if mobility.flight == "low":
        return flying_low(terrain, mobility, at)
    return on_the_ground(terrain, mobility, at)
