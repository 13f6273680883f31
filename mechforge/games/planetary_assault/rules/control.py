"""Who controls each hex, and so who is supplied and who is besieged."""

from collections.abc import Iterable, Mapping

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.terms import DEFENDER, MAJOR, UNPOPULATED

_HOLDERS = arms.GROUND | arms.STRONGHOLDS
_TENDERS = arms.SPACECRAFT | {arms.DROPSHIP}


class Control:
    """The map at one moment. `units` gives each one's side, place and arm; `cities`, who controls each."""

    def __init__(
        self,
        surface: Surface,
        world: str,
        cities: Mapping[int, int | None],
        units: Iterable[tuple[int, int, str]],
    ) -> None:
        self.surface, self.world, self.cities = surface, world, cities
        self.present: tuple[set[int], ...] = (set(), set())
        self.occupied: tuple[set[int], ...] = (set(), set())
        self.tenders: tuple[set[int], ...] = (set(), set())
        self.settlements = tuple({at for at, holder in cities.items() if holder == side} for side in (0, 1))
        for side, place, arm in units:
            self.present[side].add(place)
            if arm in _HOLDERS or (arm == arms.NAVAL and place in surface.oceans):
                self.occupied[side].add(place)
            if arm in arms.STRONGHOLDS:
                self.settlements[side].add(place)
            if arm in _TENDERS:
                self.tenders[side].add(place)

    def holder(self, at: int) -> int | None:
        """A hex that both sides occupy, or that lies between cities of both, is nobody's."""
        first, second = at in self.occupied[0], at in self.occupied[1]
        if first or second:
            return None if first and second else int(second)
        if at in self.cities:
            return self.cities[at]
        if self.world == UNPOPULATED or self.surface.terrain[at] in ("water", "arctic"):
            return None
        claims = {self.cities.get(other) for other in NEIGHBOURS[at]} - {None}
        if claims:
            return claims.pop() if len(claims) == 1 else None
        return DEFENDER if self.world == MAJOR else None

    def besieged(self, side: int, at: int) -> bool:
        return at in self.settlements[side] and self.present[1 - side].issuperset(NEIGHBOURS[at])

    def supplied(self, side: int, at: int) -> bool:
        """Whether the hex holds or adjoins a friendly settlement, or is joined to one by friendly hexes."""
        sources = self.settlements[side]
        if at in sources:
            return not self.besieged(side, at)
        seen, line = {at}, [at] if sources else []
        for here in line:
            for other in NEIGHBOURS[here]:
                if other in sources:
                    return True
                if other not in seen and self.holder(other) == side:
                    line.append(other)
                seen.add(other)
        return False

    def supplied_in_space(self, side: int, place: int, arm: str) -> bool:
        return arm != arms.FIGHTER or place in self.tenders[side]
