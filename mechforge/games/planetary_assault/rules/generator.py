"""A random planet from a seed: continents are grown outward, and climate follows latitude.

The method and all of its figures are house values.
"""

from itertools import takewhile
from random import Random

from mechforge.engine.dice import pick
from mechforge.games.planetary_assault.rules.globe import HEXES, NEIGHBOURS, ROW_NAMES, distances, row_of
from mechforge.games.planetary_assault.rules.planet import OCEAN, Planet, Surface

USUAL_WATER = 55
"""The percentage of hexes that are ocean, unless a scenario says otherwise."""

# A latitude is counted in rows from the equator. The poles are at 7.5.
_TERRAIN_BELTS = (("w", 0.3, 6), ("d", 0.12, 3), ("m", 0.13, 8))
"""Woods, desert and mountains: each one's letter, its share of the land, and its highest latitude."""
_ARCTIC_LATITUDE = 6
_SUBARCTIC_LATITUDE = 5
_SUBARCTIC_ICE_CHANCE = 0.4

_LAKE_CHANCE = 0.07
_CANAL_CHANCE = 0.15
_STRAIT_CHANCE = 0.25
_LAND_BRIDGE_CHANCE = 0.01
_SMALL_ISLANDS = 4
_PATCH_STEPS = 5

# The syllables of place names.
_STARTS = (
    "Al",
    "Bel",
    "Cor",
    "Dra",
    "El",
    "Fen",
    "Gal",
    "Hel",
    "Is",
    "Kor",
    "Mar",
    "Nor",
    "Os",
    "Tal",
    "Ver",
)
_MIDDLES = ("a", "an", "e", "er", "i", "o", "or", "u")
_ENDS = ("bury", "don", "ford", "gard", "haven", "lis", "mark", "mont", "ra", "stead", "thia", "vik")


def place_name(chance: Random) -> str:
    """A made-up name of three parts, for a planet or a city."""
    return "".join(pick(chance, syllables) for syllables in (_STARTS, _MIDDLES, _ENDS))


def generate(seed: int, water: int = USUAL_WATER) -> Planet:
    """The planet that a seed gives. `water` is the percentage of its hexes that are ocean."""
    chance = Random(f"planet/{seed}")
    name = place_name(chance)
    ocean_hexes = len(HEXES) * water // 100
    land = _continents(chance, len(HEXES) - ocean_hexes)
    letters = _terrain_letters(chance, land)

    coasts = Surface(Planet(letters)).shore
    inland = [at for at in sorted(land) if at not in coasts and letters[at] in ".wm"]
    lakes = tuple(at for at in inland if chance.random() < _LAKE_CHANCE)

    # A hex that joins two separate runs of land may have a canal through it, or be cut by a strait.
    canals = []
    straits = []
    for at in sorted(land):
        shores = _shores(at, land)
        if len(shores) == 2:
            roll = chance.random()
            if roll < _CANAL_CHANCE:
                canals.append(at)
            elif roll > 1 - _STRAIT_CHANCE:
                straits.append((at, shores))
    return Planet(letters, name, lakes=lakes, canals=tuple(canals), straits=tuple(straits))


def _terrain_letters(chance: Random, land: set[int]) -> str:
    """Each hex's terrain letter. Land is plains, until patches of other terrain and the ice cover it."""
    letters = ["." if at in land else OCEAN for at in HEXES]
    equator = (len(ROW_NAMES) - 1) / 2
    latitudes = {at: abs(row_of(at) - equator) for at in sorted(land)}
    for letter, share, highest in _TERRAIN_BELTS:
        belt = [at for at, latitude in latitudes.items() if latitude <= highest]
        for at in _patches(chance, belt, round(share * len(land))):
            letters[at] = letter
    for at, latitude in latitudes.items():
        if latitude > _ARCTIC_LATITUDE or (
            latitude > _SUBARCTIC_LATITUDE and chance.random() < _SUBARCTIC_ICE_CHANCE
        ):
            letters[at] = "a"
    return "".join(letters)


def _continents(chance: Random, size: int) -> set[int]:
    """`size` hexes of land: three to five continents, which seldom touch, and a few islands."""
    cores = [pick(chance, HEXES)]
    for _ in range(pick(chance, (2, 3, 4))):
        # Of six random hexes, the farthest from the other continents starts the next one.
        tries = [pick(chance, HEXES) for _ in range(6)]
        cores.append(max(tries, key=lambda at: min(distances(core)[at] for core in cores)))
    continents = [[core] for core in cores]
    land = set(cores) | {pick(chance, HEXES) for _ in range(_SMALL_ISLANDS)}
    while len(land) < size:
        continent = pick(chance, continents)
        grown_from = pick(chance, continent)
        at = pick(chance, NEIGHBOURS[grown_from])
        if at in continent:
            continue
        touches_other_land = any(other in land and other not in continent for other in NEIGHBOURS[at])
        if not touches_other_land or chance.random() < _LAND_BRIDGE_CHANCE:
            continent.append(at)
            land.add(at)
    return land


def _patches(chance: Random, belt: list[int], size: int) -> set[int]:
    """About `size` hexes of a belt of latitude, or half of it at most, chosen by short random walks."""
    covered: set[int] = set()
    while len(covered) < min(size, len(belt) // 2):
        at = pick(chance, belt)
        for _ in range(_PATCH_STEPS):
            covered.add(at)
            onward = [other for other in NEIGHBOURS[at] if other in belt]
            at = pick(chance, onward or [at])
    return covered


def _shores(at: int, land: set[int]) -> tuple[tuple[int, ...], ...]:
    """The separate runs of land round a hex. A hex that has land all round it has none."""
    ring = NEIGHBOURS[at]
    runs = []
    for index, other in enumerate(ring):
        starts_a_run = other in land and ring[index - 1] not in land
        if starts_a_run:
            onward = ring[index:] + ring[:index]
            runs.append(tuple(takewhile(lambda each: each in land, onward)))
    return tuple(runs)
