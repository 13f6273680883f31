"""The formations that an order has to fill: how many, how large, and of what type and kind."""

from collections.abc import Sequence
from statistics import fmean, median

from mechforge.core.diagnostic import InputError
from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.forces.builder.annealing import Offer, Slate
from mechforge.forces.builder.arms import Plan, Supply
from mechforge.forces.builder.keeping import Filling, KeptLance, more_units
from mechforge.forces.builder.order import MOST_BOUGHT, NO_FORCE, Order, nothing_on_offer
from mechforge.forces.formation_types import FEWEST
from mechforge.forces.organisation import LARGEST_LANCE, lance_size
from mechforge.kinds.registry import KINDS

KEPT = "kept"
"""In place of a kind, for the offers that are in the force already, so that no more are bought."""


def slates_of_one_kind(order: Order, offers: Sequence[Offer], owned: int) -> list[Slate]:
    """The formations to fill. Unless told how many, as many whole ones as a middling unit's price allows."""
    size = lance_size(order.organised_as, "mech")
    units = order.units
    if units is None:
        several = len(order.types) > 1
        costs = [offer.cost for offer in offers]
        # Common designs tend to be the cheaper ones, so a list's middling price allows for their weights.
        middling = fmean(costs, [offer.weight for offer in offers]) if order.fielded else median(costs)
        lances = len(order.types) if several else max(1, round(order.budget / (size * middling)))
        units = min(size * lances, MOST_BOUGHT // size * size)
        if units > owned:
            units = owned if several or owned < size else owned // size * size
        if not several:
            units = min(units, max(FEWEST if order.types else 1, int(order.budget / min(costs))))
    count = len(order.types) if len(order.types) > 1 else divide_up(units, size)
    if len(order.types) == 1 and units < FEWEST * count:
        count = max(1, count - 1)

    if units > owned:
        message = f"the force needs {counted(units, 'unit')}, and the list offers {owned}"
        raise InputError(NO_FORCE(message, help="ask for fewer units, or add to the list"))
    if order.types and not FEWEST * count <= units <= LARGEST_LANCE * count:
        message = f"{counted(units, 'unit')} cannot make {counted(count, 'formation')} of 3 to 6"
        raise InputError(
            NO_FORCE(message, help="change --units, or the number of times that --type is given")
        )
    if not order.types:
        return [Slate("", min(size, units - size * number)) for number in range(count)]
    types = order.types * count if len(order.types) == 1 else order.types
    return [Slate(kind, units // count + (n < units % count)) for n, kind in enumerate(types)]


def _supplies(order: Order, offers: Sequence[Offer], owned: Sequence[int]) -> dict[str, Supply]:
    """What is on offer of each kind. Raises InputError if a kind that was asked for by name has nothing."""
    named = order.named_kinds
    supplies = {}
    for kind in named or KINDS:
        of_kind = [offer for offer in offers if offer.kind == kind]
        if of_kind:
            in_stock = sum(owned[stock] for stock in {offer.stock for offer in of_kind})
            supplies[kind] = Supply([offer.cost for offer in of_kind], in_stock)
        elif named:
            raise nothing_on_offer(order, KINDS[kind].title)
    return supplies


def slates_around(
    kept: Sequence[KeptLance], order: Order, offers: Sequence[Offer], owned: Sequence[int]
) -> list[Slate]:
    """The player's formations with the seats that fill them, and then any new ones."""
    numbers = [number for number, offer in enumerate(offers) if offer.kind == KEPT]
    left = order.budget - sum(offers[number].cost for number in numbers)
    filling = Filling(
        kept, _supplies(order, offers, owned), order.organised_as, order.types, order.named_kinds
    )
    slates = []
    for formation in filling.plan(
        more_units(order.units, len(numbers)), left, max(0, MOST_BOUGHT - len(numbers))
    ):
        slates.append(
            Slate(formation.type, formation.seats, formation.kind, tuple(numbers[: formation.kept]))
        )
        numbers = numbers[formation.kept :]
    return slates


def slates_by_kind(order: Order, offers: Sequence[Offer], owned: Sequence[int]) -> list[Slate]:
    """The formations to fill, each of one kind. Every kind that was asked for by name gets at least one."""
    named = order.named_kinds
    supplies = _supplies(order, offers, owned)
    if not supplies:
        raise InputError(
            NO_FORCE("no unit on offer is of a kind that can be bought", help="leave out --kind")
        )

    several_types = len(order.types) > 1
    every_type = order.types[0] if len(order.types) == 1 else ""
    plan = Plan(supplies, order.organised_as, order.units or MOST_BOUGHT)
    if named or several_types:
        plan.add_each(order.types)
    if order.units or not several_types:
        plan.fill(None if order.units else order.budget, every_type)
    if not plan.slates:
        plan.add(next(iter(supplies)), every_type)
    if not order.units:
        plan.trim(order.budget)

    units = sum(slate.size for slate in plan.slates)
    if order.units and units < order.units:
        message = f"the force needs {counted(order.units, 'unit')}, and the list offers {units}"
        raise InputError(NO_FORCE(message, help="ask for fewer units, or add to the list"))
    if named and len({slate.kind for slate in plan.slates}) < len(supplies):
        message = f"{counted(units, 'unit')} cannot make a whole formation of each kind"
        raise InputError(NO_FORCE(message, help="raise --units, or leave it out"))
    return plan.slates
