"""Choosing units that meet their formation types and come as near to a budget as they can, from below.

The search anneals: it changes one unit at a time, at first accepting some changes for the worse.
"""

import math
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mechforge.forces.formation_types import Profile, missing

_ATTEMPTS, _STEPS_PER_UNIT, _LEAST_STEPS = 3, 400, 6000
_HOT, _COLD = 0.6, 0.01
_PER_MISSING, _PER_TWIN, _PER_UNIT_OVER = 1.5, 0.1, 4


class Offer(NamedTuple):
    """A unit that can be bought. Offers with one `stock` are variants that share the same miniatures.

    Other things being equal, each is chosen in proportion to its `weight`.
    """

    cost: float
    profile: Profile
    stock: int
    chassis: str
    kind: str = ""
    weight: float = 1


class Slate(NamedTuple):
    """A formation to fill. `type` may be empty. It takes only the offers of its `kind`.

    `kept` holds the numbers of any offers that are in it already, besides the `size` that are to be chosen.
    """

    type: str
    size: int
    kind: str = ""
    kept: tuple[int, ...] = ()


class _Pool(NamedTuple):
    """The numbers of one kind's offers: in their own order, and from the cheapest, with their `costs`.

    `weight_so_far` is the running total of the weights, in their own order.
    """

    numbers: list[int]
    weight_so_far: list[float]
    by_cost: list[int]
    costs: list[float]


def _pool(offers: Sequence[Offer], kind: str) -> _Pool:
    numbers = [number for number, offer in enumerate(offers) if offer.kind == kind]
    by_cost = sorted(numbers, key=lambda number: offers[number].cost)
    weight_so_far = list(accumulate(offers[number].weight for number in numbers))
    return _Pool(numbers, weight_so_far, by_cost, [offers[number].cost for number in by_cost])


def choose(
    offers: Sequence[Offer], stocks: Sequence[int], slates: Sequence[Slate], budget: float, rng: random.Random
) -> list[list[int]]:
    """For each slate, the numbers of its offers. If no legal force is found, the nearest to one.

    `stocks` says how many of each stock there are; together they must be enough for the slates.
    """
    if not any(slate.size for slate in slates):
        return [list(slate.kept) for slate in slates]
    best = None
    for _ in range(_ATTEMPTS):
        result = _Search(offers, stocks, slates, budget, rng).run()
        best = min(best, result) if best else result
        if not best[0][0] and best[0][1] < 0.1:
            break
    assert best
    return best[1]


class _Search:
    def __init__(
        self,
        offers: Sequence[Offer],
        stocks: Sequence[int],
        slates: Sequence[Slate],
        budget: float,
        rng: random.Random,
    ) -> None:
        self.offers, self.slates, self.budget, self.rng = offers, slates, budget, rng
        self.pools = {kind: _pool(offers, kind) for kind in {slate.kind for slate in slates if slate.size}}
        self.seats = [
            (lance, len(slate.kept) + seat)
            for lance, slate in enumerate(slates)
            for seat in range(slate.size)
        ]
        self.left = list(stocks)
        self.fielded: Counter[str] = Counter()
        self.spent, self.twins = 0.0, 0
        self.lances = [[self.take(number) for number in slate.kept] for slate in slates]
        self.twins = 0  # Twins among the kept units are the player's own choice.
        for lance, slate in zip(self.lances, slates, strict=True):
            lance.extend(self.take(self.any_in_stock(slate)) for _ in range(slate.size))
        self.short = [self.shortfall(lance) for lance in range(len(slates))]
        self.share = min(budget / len(self.seats), max(offer.cost for offer in offers))

    def below(self, limit: int) -> int:
        # Only `random()` is promised to repeat from one version of Python to the next.
        return int(self.rng.random() * limit)

    def any_in_stock(self, slate: Slate) -> int:
        pool = self.pools[slate.kind]
        start = bisect_right(pool.weight_so_far, self.rng.random() * pool.weight_so_far[-1])
        in_turn = pool.numbers[start:] + pool.numbers[:start]
        return next(number for number in in_turn if self.left[self.offers[number].stock])

    def take(self, number: int) -> int:
        offer = self.offers[number]
        self.left[offer.stock] -= 1
        self.spent += offer.cost
        self.twins += self.fielded[offer.chassis] > 0
        self.fielded[offer.chassis] += 1
        return number

    def give_back(self, number: int) -> None:
        offer = self.offers[number]
        self.left[offer.stock] += 1
        self.spent -= offer.cost
        self.fielded[offer.chassis] -= 1
        self.twins -= self.fielded[offer.chassis] > 0

    def shortfall(self, lance: int) -> int:
        if not self.slates[lance].type:
            return 0
        profiles = [self.offers[number].profile for number in self.lances[lance]]
        return sum(requirement.short for requirement in missing(self.slates[lance].type, profiles))

    def grade(self) -> tuple[float, float]:
        """How far the force is from legal; then what it leaves unspent and how it repeats itself."""
        spare = (self.budget - self.spent) / self.share
        over = _PER_UNIT_OVER * -spare + 0.2 if spare < 0 else 0
        return _PER_MISSING * sum(self.short) + over, max(0.0, spare) + _PER_TWIN * self.twins

    def put(self, changes: Sequence[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
        """Seat each offer, and return the changes that undo it."""
        undo = [(lance, seat, self.lances[lance][seat]) for lance, seat, _ in changes]
        for lance, seat, number in changes:
            self.give_back(self.lances[lance][seat])
            self.lances[lance][seat] = self.take(number)
        return undo

    def proposal(self) -> list[tuple[int, int, int]]:
        """Trade two units between lances, or replace one: at random, or so as to use up the budget."""
        lance, seat = self.seats[self.below(len(self.seats))]
        old, way = self.lances[lance][seat], self.rng.random()
        kind = self.slates[lance].kind
        pool = self.pools[kind]
        if way < 0.2:
            other, place = self.seats[self.below(len(self.seats))]
            if other == lance or self.slates[other].kind != kind:
                return []
            return [(lance, seat, self.lances[other][place]), (other, place, old)]
        if way < 0.6:
            new = pool.numbers[self.below(len(pool.numbers))]
        else:
            affordable = bisect_right(pool.costs, self.offers[old].cost + self.budget - self.spent)
            new = pool.by_cost[max(0, affordable - 1 - self.below(3 + len(pool.costs) // 25))]
        # A design that is half as common as the one in the seat is tried half as often.
        odds = self.offers[new].weight / self.offers[old].weight
        if odds < 1 and self.rng.random() > odds:
            return []
        stock = self.offers[new].stock
        return [(lance, seat, new)] if self.left[stock] or stock == self.offers[old].stock else []

    def run(self) -> tuple[tuple[float, float], list[list[int]]]:
        steps = max(_LEAST_STEPS, _STEPS_PER_UNIT * len(self.seats))
        grade = self.grade()
        best = grade, [list(lance) for lance in self.lances]
        for step in range(steps):
            if best[0] == (0, 0):
                break
            changes = self.proposal()
            before = {lance: self.short[lance] for lance, _, _ in changes}
            undo = self.put(changes)
            for lance in before:
                self.short[lance] = self.shortfall(lance)
            tried = self.grade()
            if tried < best[0]:
                best = tried, [list(lance) for lance in self.lances]
            heat, worse = _HOT * (_COLD / _HOT) ** (step / steps), sum(tried) - sum(grade)
            if worse <= 0 or self.rng.random() < math.exp(-worse / heat):
                grade = tried
            else:
                self.put(undo)
                for lance, short in before.items():
                    self.short[lance] = short
        return best
