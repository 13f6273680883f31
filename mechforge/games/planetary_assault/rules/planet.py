"""A planet's terrain, and where its coasts let ground and naval units go.

See "Terrain" and "Crossing Water Hexes" in the rulebook.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import Field
from mechforge.games.planetary_assault.rules.globe import HEXES, NEIGHBOURS

LETTERS = {".": "plains", "w": "woods", "m": "mountains", "d": "desert", "a": "arctic", "~": "water"}
OCEAN = "~"


@dataclass(frozen=True)
class Planet:
    """A planet's map, as a scenario gives it.

    `letters` has one of LETTERS for each hex. Land next to an ocean is a coast, and holds water too.

    A strait is a hex whose land is divided by water. Each is given with its shores, and each shore lists the
    neighbouring hexes that it touches. `hexsides` lists pairs of hexes that are joined by `land`, `water` or
    `both`, whatever their terrain suggests.
    """

    letters: str
    name: str = ""
    lakes: tuple[int, ...] = ()
    islands: tuple[int, ...] = ()
    canals: tuple[int, ...] = ()
    straits: tuple[tuple[int, tuple[tuple[int, ...], ...]], ...] = ()
    hexsides: tuple[tuple[int, int, str], ...] = ()

    def __post_init__(self) -> None:
        if len(self.letters) != len(HEXES) or not set(self.letters) <= set(LETTERS):
            raise ValueError(f"a planet has {len(HEXES)} hexes")


Parts = tuple[tuple[int, ...], ...]
"""A hex's separate areas of land, or of water, each as the neighbours that can be reached from it."""


class Surface:
    """What follows from a planet's map: which hexes hold land or water, and how they are joined."""

    def __init__(self, planet: Planet) -> None:
        self.planet = planet
        self.terrain = [LETTERS[letter] for letter in planet.letters]
        self.oceans = frozenset(at for at in HEXES if planet.letters[at] == OCEAN)
        self.land = frozenset(HEXES) - self.oceans
        self._crossings = {frozenset((at, other)): kind for at, other, kind in planet.hexsides}
        self._straits = dict(planet.straits)
        self.shore = self._shore_kinds()
        """For each land hex that holds water too: `coast`, `island`, `lake`, `canal` or `strait`."""
        self.water = self.oceans.union(self.shore)
        self.land_parts = [self._land_parts(at) for at in HEXES]

    def _shore_kinds(self) -> dict[int, str]:
        """Each land hex's kind of shore. What the map states overrules what the oceans suggest."""
        kinds = {}
        for at in self.land:
            if self.oceans.issuperset(NEIGHBOURS[at]):
                kinds[at] = "island"
            elif self.oceans.intersection(NEIGHBOURS[at]):
                kinds[at] = "coast"
        for pair, crossing in self._crossings.items():
            if crossing != "land":
                for at in pair & self.land:
                    kinds.setdefault(at, "coast")
        kinds.update(dict.fromkeys(self.planet.lakes, "lake"))
        kinds.update(dict.fromkeys(self.planet.islands, "island"))
        kinds.update(dict.fromkeys(self.planet.canals, "canal"))
        kinds.update(dict.fromkeys(self._straits, "strait"))
        return kinds

    def _land_across(self, at: int, other: int) -> bool:
        """Whether a ground unit can cross between two adjacent hexes."""
        if at in self.oceans or other in self.oceans:
            return False
        if crossing := self._crossings.get(frozenset((at, other))):
            return crossing != "water"
        return self._land_reaches(at, other) and self._land_reaches(other, at)

    def _land_reaches(self, at: int, other: int) -> bool:
        """Whether a hex's land runs up to its side with another hex."""
        if self.shore.get(at) == "island":
            return False
        if at in self._straits:
            return any(other in shore for shore in self._straits[at])
        return True

    def _water_across(self, at: int, other: int) -> bool:
        """Whether a naval unit can cross between two adjacent hexes. Two coasts must face one ocean hex."""
        if at not in self.water or other not in self.water:
            return False
        if crossing := self._crossings.get(frozenset((at, other))):
            return crossing != "land"
        if not self._land_across(at, other) or {self.shore[at], self.shore[other]} & {"lake", "canal"}:
            return True
        return any(third in NEIGHBOURS[other] for third in self.oceans.intersection(NEIGHBOURS[at]))

    def _land_parts(self, at: int) -> Parts:
        """A hex's areas of land: none in an ocean, one for each shore of a strait, and otherwise one."""
        if at in self.oceans:
            return ()
        shores = self._straits.get(at, (NEIGHBOURS[at],))
        return tuple(tuple(other for other in shore if self._land_across(at, other)) for shore in shores)

    @cached_property
    def water_parts(self) -> list[Parts]:
        return [tuple(self._water_parts(at)) if at in self.water else () for at in HEXES]

    def _water_parts(self, at: int) -> Iterator[tuple[int, ...]]:
        """A hex's areas of water. Only a coast can have several, where land runs across it as an isthmus."""
        ring = NEIGHBOURS[at]
        by_water = [other for other in ring if self._water_across(at, other)]

        def same_water(first: int, second: int) -> bool:
            both_coasts = self.shore.get(first) == "coast" and self.shore.get(second) == "coast"
            return first in by_water and second in by_water and not both_coasts

        # Going round the hex, these are the places at which a new stretch of water begins.
        starts = [
            index
            for index, other in enumerate(ring)
            if other in by_water and not same_water(ring[index - 1], other)
        ]
        has_stated_hexside = any(at in pair for pair in self._crossings)
        if self.shore.get(at) != "coast" or len(starts) < 2 or has_stated_hexside:
            yield tuple(by_water)
            return
        twice_round = ring + ring
        ends = [*starts[1:], starts[0] + len(ring)]
        for start, end in zip(starts, ends, strict=True):
            yield tuple(other for other in twice_round[start:end] if other in by_water)

    def parts(self, arm: str) -> list[Parts]:
        """Each hex's areas that this arm moves through: water for naval units, and land for the rest."""
        return self.water_parts if arm == arms.NAVAL else self.land_parts

    def holds(self, arm: str, at: int) -> bool:
        """Whether a unit may occupy a hex."""
        if arm in arms.AIR:
            return arm not in arms.SPACECRAFT
        return at in (self.water if arm == arms.NAVAL else self.land)

    def field(self, at: int, *, at_sea: bool = False) -> Field:
        """The battle board's terrain for a hex. An island or lake has one board for land and sea battles."""
        shore = self.shore.get(at, "")
        if at_sea and shore not in ("island", "lake"):
            return Field.of("water")
        return Field.of(self.terrain[at], shore)

    @cached_property
    def continents(self) -> list[frozenset[int]]:
        """The land masses that ground units can cross, from the largest."""
        unvisited = set(self.land)
        continents = []
        while unvisited:
            first = min(unvisited)
            unvisited.remove(first)
            continent = [first]  # It grows as it is searched.
            for at in continent:
                joined = [other for part in self.land_parts[at] for other in part if other in unvisited]
                unvisited.difference_update(joined)
                continent += joined
            continents.append(frozenset(continent))
        return sorted(continents, key=len, reverse=True)


surface_of = lru_cache(maxsize=16)(Surface)
"""A planet's Surface, kept so that many games on one planet work it out once."""
