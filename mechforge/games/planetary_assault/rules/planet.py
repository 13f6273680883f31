"""A planet's terrain, and where its coasts let ground and naval units go."""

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
    """`letters` has one of LETTERS for each hex. Land next to an ocean is a coast, and holds water too.

    A strait is a hex whose land is divided by water: each of its shores lists the neighbours that it touches.
    `hexsides` says of some that they are `land`, `water` or `both`, whatever the terrain suggests.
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
    """What follows from a planet's map."""

    def __init__(self, planet: Planet) -> None:
        self.planet = planet
        self.terrain = [LETTERS[letter] for letter in planet.letters]
        self.oceans = frozenset(at for at in HEXES if planet.letters[at] == OCEAN)
        self.land = frozenset(HEXES) - self.oceans
        self.shore = {at: "coast" for at in self.land if self.oceans.intersection(NEIGHBOURS[at])}
        self.shore |= {at: "island" for at in self.land if self.oceans.issuperset(NEIGHBOURS[at])}
        self._sides = {frozenset(pair): kind for *pair, kind in planet.hexsides}
        for pair, kind in self._sides.items():
            if kind != "land":
                self.shore = dict.fromkeys(pair & self.land, "coast") | self.shore
        self._shores = dict(planet.straits)
        kinds = {
            "lake": planet.lakes,
            "island": planet.islands,
            "canal": planet.canals,
            "strait": self._shores,
        }
        self.shore |= {at: kind for kind, hexes in kinds.items() for at in hexes}
        self.water = self.oceans.union(self.shore)
        self.land_parts = [self._land_parts(at) for at in HEXES]

    def _land_across(self, at: int, other: int) -> bool:
        if at in self.oceans or other in self.oceans:
            return False
        if kind := self._sides.get(frozenset((at, other))):
            return kind != "water"
        return not any(
            self.shore.get(near) == "island"
            or (near in self._shores and not any(far in shore for shore in self._shores[near]))
            for near, far in ((at, other), (other, at))
        )

    def _water_across(self, at: int, other: int) -> bool:
        """Two coasts share water if they face the same ocean hex."""
        if at not in self.water or other not in self.water:
            return False
        if kind := self._sides.get(frozenset((at, other))):
            return kind != "land"
        if not self._land_across(at, other) or {self.shore[at], self.shore[other]} & {"lake", "canal"}:
            return True
        return any(third in NEIGHBOURS[other] for third in self.oceans.intersection(NEIGHBOURS[at]))

    def _land_parts(self, at: int) -> Parts:
        if at in self.oceans:
            return ()
        shores = self._shores.get(at, (NEIGHBOURS[at],))
        return tuple(tuple(other for other in shore if self._land_across(at, other)) for shore in shores)

    @cached_property
    def water_parts(self) -> list[Parts]:
        return [tuple(self._water_parts(at)) if at in self.water else () for at in HEXES]

    def _water_parts(self, at: int) -> Iterator[tuple[int, ...]]:
        """A coast's waters are divided where land runs across it, as on an isthmus. A river's are not."""
        ring = NEIGHBOURS[at]
        wet = [other for other in ring if self._water_across(at, other)]

        def joined(first: int, second: int) -> bool:
            shores = {self.shore.get(first), self.shore.get(second)}
            return first in wet and second in wet and shores != {"coast"}

        starts = [n for n, other in enumerate(ring) if other in wet and not joined(ring[n - 1], other)]
        if self.shore.get(at) != "coast" or len(starts) < 2 or any(at in pair for pair in self._sides):
            yield tuple(wet)
            return
        for start, end in zip(starts, [*starts[1:], starts[0] + len(ring)], strict=True):
            yield tuple(other for other in (ring + ring)[start:end] if other in wet)

    def parts(self, arm: str) -> list[Parts]:
        return self.water_parts if arm == arms.NAVAL else self.land_parts

    def holds(self, arm: str, at: int) -> bool:
        """Whether a unit may occupy a hex."""
        if arm in arms.AIR:
            return arm not in arms.SPACECRAFT
        return at in (self.water if arm == arms.NAVAL else self.land)

    def field(self, at: int, *, at_sea: bool = False) -> Field:
        shore = self.shore.get(at, "")
        return Field.of("water" if at_sea and shore not in ("island", "lake") else self.terrain[at], shore)

    @cached_property
    def continents(self) -> list[frozenset[int]]:
        """The land masses that ground units can cross, from the largest."""
        left, found = set(self.land), []
        while left:
            queue = [min(left)]
            left.remove(queue[0])
            for at in queue:
                joined = [other for part in self.land_parts[at] for other in part if other in left]
                left.difference_update(joined)
                queue += joined
            found.append(frozenset(queue))
        return sorted(found, key=len, reverse=True)


surface_of = lru_cache(maxsize=16)(Surface)
