"""A planet from a seed: continents grown outward, with climate by latitude."""

from random import Random

from mechforge.engine.dice import pick
from mechforge.games.planetary_assault.rules.globe import HEXES, NEIGHBOURS, ROW_NAMES, distances, row_of
from mechforge.games.planetary_assault.rules.planet import OCEAN, Planet, Surface

USUAL_WATER = 55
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
    return "".join(pick(chance, syllables) for syllables in (_STARTS, _MIDDLES, _ENDS))


def generate(seed: int, water: int = USUAL_WATER) -> Planet:
    """`water` is the share of hexes that are ocean, in percent."""
    chance = Random(f"planet/{seed}")
    name = place_name(chance)
    land = _continents(chance, len(HEXES) - len(HEXES) * water // 100)
    letters = ["." if at in land else OCEAN for at in HEXES]
    latitude = {at: abs(row_of(at) - (len(ROW_NAMES) - 1) / 2) for at in sorted(land)}
    for letter, share, lowest, highest in (("w", 0.3, 0, 6), ("d", 0.12, 0, 3), ("m", 0.13, 0, 8)):
        belt = [at for at, degree in latitude.items() if lowest <= degree <= highest]
        for at in _patches(chance, belt, round(share * len(land))):
            letters[at] = letter
    for at, degree in latitude.items():
        if degree > 6 or (degree > 5 and chance.random() < 0.4):
            letters[at] = "a"

    plain = Surface(Planet("".join(letters)))
    inland = [at for at in latitude if at not in plain.shore and letters[at] in ".wm"]
    lakes = tuple(at for at in inland if chance.random() < 0.07)
    narrows = [(at, chance.random()) for at in latitude if len(_shores(at, land)) == 2]
    canals = tuple(at for at, roll in narrows if roll < 0.15)
    straits = tuple((at, _shores(at, land)) for at, roll in narrows if roll > 0.75)
    return Planet(plain.planet.letters, name, lakes, (), canals, straits)


def _continents(chance: Random, size: int) -> set[int]:
    cores = [pick(chance, HEXES)]
    for _ in range(pick(chance, (2, 3, 4))):
        tries = [pick(chance, HEXES) for _ in range(6)]
        cores.append(max(tries, key=lambda at: min(distances(core)[at] for core in cores)))
    masses = [[core] for core in cores]
    land = set(cores) | {pick(chance, HEXES) for _ in range(4)}
    while len(land) < size:
        mass = pick(chance, masses)
        at = pick(chance, NEIGHBOURS[pick(chance, mass)])
        if at in mass:
            continue
        touches = any(other in land and other not in mass for other in NEIGHBOURS[at])
        if not touches or chance.random() < 0.01:
            mass.append(at)
            land.add(at)
    return land


def _patches(chance: Random, belt: list[int], size: int) -> set[int]:
    """Short random walks within a belt of latitude."""
    covered: set[int] = set()
    while len(covered) < min(size, len(belt) // 2):
        at = pick(chance, belt)
        for _ in range(5):
            covered.add(at)
            at = pick(chance, [other for other in NEIGHBOURS[at] if other in belt] or [at])
    return covered


def _shores(at: int, land: set[int]) -> tuple[tuple[int, ...], ...]:
    """The separate runs of land round a hex."""
    ring, runs = NEIGHBOURS[at], []
    for number, other in enumerate(ring):
        if other in land and ring[number - 1] not in land:
            turned = ring[number:] + ring[:number]
            runs.append(turned[: next(n for n, each in enumerate(turned) if each not in land)])
    return tuple(runs)
