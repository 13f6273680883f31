"""Who controls each hex, and so who is supplied and who is besieged.

See "Control", "Supply" and "Siege" in the rulebook.
"""

from collections.abc import Iterable, Mapping

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.terms import DEFENDER, MAJOR, UNPOPULATED

_OCCUPIERS = arms.GROUND | arms.STRONGHOLDS
"""The units that control a hex by standing in it. Naval units do so only in an ocean."""
_SUPPLY_SHIPS = arms.SPACECRAFT | {arms.DROPSHIP}
"""The units that supply fighters in space."""


class Control:
    """Control of the map at one moment.

    `world` is `major`, `minor` or `unpopulated`. `cities` says who controls each city, and `units` gives
    each unit's side, place and arm.
    """

    def __init__(
        self,
        surface: Surface,
        world: str,
        cities: Mapping[int, int | None],
        units: Iterable[tuple[int, int, str]],
    ) -> None:
        self.surface = surface
        self.world = world
        self.cities = cities
        # For each side: where it has any unit, an occupying unit, a supply ship, and a settlement.
        self.present: tuple[set[int], ...] = (set(), set())
        self.occupied: tuple[set[int], ...] = (set(), set())
        self.supply_ships: tuple[set[int], ...] = (set(), set())
        self.settlements = tuple({at for at, holder in cities.items() if holder == side} for side in (0, 1))
        for side, place, arm in units:
            self.present[side].add(place)
            if arm in _OCCUPIERS or (arm == arms.NAVAL and place in surface.oceans):
                self.occupied[side].add(place)
            if arm in arms.STRONGHOLDS:
                self.settlements[side].add(place)
            if arm in _SUPPLY_SHIPS:
                self.supply_ships[side].add(place)

    def holder(self, at: int) -> int | None:
        """The side that controls a hex, or None if neither does ("Default Control")."""
        if at in self.occupied[0]:
            return None if at in self.occupied[1] else 0
        if at in self.occupied[1]:
            return 1
        if at in self.cities:
            return self.cities[at]
        if self.world == UNPOPULATED or self.surface.terrain[at] in ("water", "arctic"):
            return None
        # An empty hex belongs to the cities next to it, unless both sides have one there.
        claimants = {self.cities.get(other) for other in NEIGHBOURS[at]} - {None}
        if claimants:
            return claimants.pop() if len(claimants) == 1 else None
        return DEFENDER if self.world == MAJOR else None

    def besieged(self, side: int, at: int) -> bool:
        """Whether a hex holds a settlement of this side, with enemy units in every hex around it."""
        return at in self.settlements[side] and self.present[1 - side].issuperset(NEIGHBOURS[at])

    def supplied(self, side: int, at: int) -> bool:
        """Whether the hex holds or adjoins a friendly settlement, or is joined to one by friendly hexes."""
        sources = self.settlements[side]
        if at in sources:
            return not self.besieged(side, at)
        if not sources:
            return False
        seen = {at}
        line = [at]  # The supply line grows as it is searched.
        for here in line:
            for other in NEIGHBOURS[here]:
                if other in sources:
                    return True
                if other not in seen and self.holder(other) == side:
                    line.append(other)
                seen.add(other)
        return False

    def supplied_in_space(self, side: int, place: int, arm: str) -> bool:
        """Whether a unit in space is supplied. A fighter needs a larger ship with it ("Supply in Space")."""
        return arm != arms.FIGHTER or place in self.supply_ships[side]
