"""Where the bot's defender puts its settlements, objective counters and units."""

from collections.abc import Sequence
from random import Random

from mechforge.engine.dice import pick
from mechforge.games.planetary_assault.bot.staff import total
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import ZONES_OVER, distances
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.space import ORBIT, on_surface
from mechforge.games.planetary_assault.rules.terms import EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

APART = 5
_APPEAL = {"plains": 1.0, "woods": 1.0, "mountains": 0.5, "desert": 0.3, "arctic": -1.0}


def new_site(surface: Surface, options: Sequence[int], settled: Sequence[int], chance: Random) -> int:
    """The book's rule of thumb: well apart, and one to each large continent before any gets a second."""
    size = {at: len(land) for land in surface.continents for at in land}
    crowd = {at: len(land.intersection(settled)) for land in surface.continents for at in land}

    def appeal(at: int) -> float:
        gap = min([APART, *(distances(at)[other] for other in settled)])
        room = (
            min(size[at], 12) / 3 + len(surface.land_parts[at][0]) / 4 - 2 * (surface.shore.get(at) == "lake")
        )
        return gap + room - 1.5 * crowd[at] + _APPEAL[surface.terrain[at]] + 1.5 * chance.random()

    return max(options, key=appeal)


def _sites(view: View) -> list[int]:
    world = view.world
    if world.terms.kind == EXTRACTION and world.face_down:
        return world.face_down
    kinds = [arms.BASE] if world.terms.kind == RAID else [arms.CITY, arms.FORTRESS]
    return list(dict.fromkeys(u.place for u in view.units if u.arm in kinds and u.place is not None))


def place(view: View, unit: Unit, options: list[int], chance: Random) -> int:
    """Units share out evenly among the sites. Fighters start in orbit only with a ship to supply them."""
    sites, surface = _sites(view), view.world.surface
    if unit.arm == arms.CITY or (unit.arm == arms.BASE and view.world.terms.kind == RAID):
        return new_site(surface, options, sites, chance)
    if unit.arm in arms.SPACECRAFT:
        return next((at for at in options if at - ORBIT.start in ZONES_OVER[sites[0]]), options[0])
    tended = any(each.arm in (arms.STATION, arms.WARSHIP) and not each.relief for each in view.units)
    if tended and unit.arm in arms.AEROSPACE and not unit.counter.transport and ORBIT[0] in options:
        return ORBIT[min(ZONES_OVER[sites[0]])]
    weakest = min(sites, key=lambda at: total(each for each in view.deployed if each.place == at))
    return min(filter(on_surface, options), key=distances(weakest).__getitem__)


def hide(view: View, options: list[int], real: bool, chance: Random) -> int:
    """The headquarters lies in a city. Decoys lie in the others, or as traps on the way into one."""
    cities = list(view.world.cities)
    city = pick(chance, cities)
    if real:
        return city
    if view.world.terms.kind == LAST_STAND:
        return min(
            (at for at in options if at not in cities), key=distances(city).__getitem__, default=options[0]
        )
    spare = [at for at in cities if at in options]
    return spare[0] if spare else new_site(view.world.surface, options, view.world.face_down, chance)
