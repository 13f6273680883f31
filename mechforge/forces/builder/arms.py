"""Sharing a budget between kinds of unit, in whole formations that are each of one arm."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from mechforge.forces.builder.annealing import Slate
from mechforge.forces.formation_types import FEWEST
from mechforge.forces.organisation import LARGEST_LANCE, lance_size
from mechforge.kinds.registry import kind_named


class Supply(NamedTuple):
    """What is on offer of one kind: the price of each design, and how many units there are in all."""

    costs: Sequence[float]
    owned: int


class Plan:
    """The formations of a force of several kinds. `most` is the most units that it may have."""

    def __init__(self, supplies: Mapping[str, Supply], organisation: str, most: int) -> None:
        self.slates: list[Slate] = []
        self._organisation = organisation
        self._room = most
        self._left = {kind: supply.owned for kind, supply in supplies.items()}
        self._middling = {kind: median(supply.costs) for kind, supply in supplies.items()}
        self._cheapest = {kind: min(supply.costs) for kind, supply in supplies.items()}

    def add(self, kind: str, formation_type: str = "") -> bool:
        """Add a formation, as full as the supply allows. False if there is nothing to put in it."""
        size = self._size(kind, formation_type)
        if size:
            self.slates.append(Slate(formation_type, size, kind))
            self._left[kind] -= size
            self._room -= size
        return size > 0

    def add_each(self, types: Sequence[str]) -> None:
        """One formation for each type and for each kind, which are paired in order."""
        kinds = list(self._left)
        count = max(len(kinds), len(types))
        of_each = list(types) * count if len(types) == 1 else [*types, *[""] * count]
        for kind, formation_type in zip(islice(cycle(kinds), count), of_each, strict=False):
            self.add(kind, formation_type)

    def fill(self, budget: float | None, formation_type: str = "") -> None:
        """Add formations of each kind in turn, while there is room and a `budget` would cover half of one."""
        added = True
        while added:
            added = False
            for kind in self._left:
                half = self._middling[kind] * self._size(kind, formation_type) / 2
                if budget is None or self._cost(self._middling) + half <= budget:
                    added |= self.add(kind, formation_type)

    def trim(self, budget: float) -> None:
        """Take units from the dearest formations, until the cheapest designs would fit the budget."""
        while self._cost(self._cheapest) > budget:
            spare = [slate for slate in self.slates if slate.size > (FEWEST if slate.type else 1)]
            if not spare:
                return
            dearest = max(spare, key=lambda slate: slate.size * self._cheapest[slate.kind])
            self.slates[self.slates.index(dearest)] = dearest._replace(size=dearest.size - 1)

    def _size(self, kind: str, formation_type: str) -> int:
        size = lance_size(self._organisation, kind_named(kind).arm)
        if formation_type:
            size = min(LARGEST_LANCE, max(FEWEST, size))
        return min(size, self._left[kind], self._room)

    def _cost(self, prices: Mapping[str, float]) -> float:
        return sum(slate.size * prices[slate.kind] for slate in self.slates)
