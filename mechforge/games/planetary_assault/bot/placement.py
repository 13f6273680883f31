"""Where the bot's defender puts its settlements, objective counters and units."""

from collections.abc import Sequence
from random import Random

from mechforge.engine.dice import pick
from mechforge.games.planetary_assault.bot.ratings import total_strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import ZONES_OVER, distances
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.space import ORBIT, on_surface
from mechforge.games.planetary_assault.rules.terms import EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

WELL_APART = 5
"""Settlements gain nothing by being more hexes apart than this."""
LARGE_CONTINENT = 12
_TERRAIN_APPEAL = {"plains": 1.0, "woods": 1.0, "mountains": 0.5, "desert": 0.3, "arctic": -1.0}


def new_site(surface: Surface, options: Sequence[int], settled: Sequence[int], chance: Random) -> int:
    """A hex for a new settlement.

    By the book's rule of thumb, settlements are well apart, and each large continent gets one before any
    gets a second. Good terrain, ways out by land and a little chance decide the rest.
    """
    continent_size = {at: len(land) for land in surface.continents for at in land}
    settled_there = {at: len(land.intersection(settled)) for land in surface.continents for at in land}

    def appeal(at: int) -> float:
        gap = min([WELL_APART, *(distances(at)[other] for other in settled)])
        ways_out = len(surface.land_parts[at][0])
        room = min(continent_size[at], LARGE_CONTINENT) / 3 + ways_out / 4
        if surface.shore.get(at) == "lake":
            room -= 2
        terrain = _TERRAIN_APPEAL[surface.terrain[at]]
        return gap + room - 1.5 * settled_there[at] + terrain + 1.5 * chance.random()

    return max(options, key=appeal)


def _sites(view: View) -> list[int]:
    """The hexes that the defender has to keep, of those that it has placed so far."""
    world = view.world
    if world.terms.kind == EXTRACTION and world.face_down:
        return world.face_down
    kinds = [arms.BASE] if world.terms.kind == RAID else [arms.CITY, arms.FORTRESS]
    places = [unit.place for unit in view.units if unit.arm in kinds and unit.place is not None]
    return list(dict.fromkeys(places))


def place(view: View, unit: Unit, options: list[int], chance: Random) -> int:
    """Where a unit starts. Units are shared evenly among the sites, and spacecraft orbit above the first."""
    sites = _sites(view)
    if unit.arm == arms.CITY or (unit.arm == arms.BASE and view.world.terms.kind == RAID):
        return new_site(view.world.surface, options, sites, chance)
    if unit.arm in arms.SPACECRAFT:
        return next((at for at in options if at - ORBIT.start in ZONES_OVER[sites[0]]), options[0])

    # Fighters start in orbit only if there is a ship to supply them there.
    has_supply_ship = any(each.arm in (arms.STATION, arms.WARSHIP) and not each.relief for each in view.units)
    is_fighting_craft = unit.arm in arms.AEROSPACE and not unit.counter.transport
    if has_supply_ship and is_fighting_craft and ORBIT[0] in options:
        return ORBIT[min(ZONES_OVER[sites[0]])]

    weakest = min(sites, key=lambda at: total_strength(each for each in view.deployed if each.place == at))
    hexes = [at for at in options if on_surface(at)]
    return min(hexes, key=lambda at: distances(weakest)[at])


def hide(view: View, options: list[int], real: bool, chance: Random) -> int:
    """Where an objective counter goes. The real one is in a city, and decoys are in the other cities.

    A Last Stand's decoys are traps, so they go on the way into a city instead.
    """
    cities = list(view.world.cities)
    city = pick(chance, cities)
    if real:
        return city
    if view.world.terms.kind == LAST_STAND:
        outside = [at for at in options if at not in cities]
        return min(outside, key=lambda at: distances(city)[at], default=options[0])
    spare = [at for at in cities if at in options]
    return spare[0] if spare else new_site(view.world.surface, options, view.world.face_down, chance)
