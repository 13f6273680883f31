"""Choosing each unit's skill so that a force lands on its budget, or as near under it as can be."""

from collections.abc import Sequence
from typing import NamedTuple

MOST_SEARCHED = 8
"""Every mix of choices is tried for this many units. Those before them each take their share."""
_CHOICES_TRIED = 7


class Choice(NamedTuple):
    """One skill that a unit could have: its price then, and how great a change that is. Its own is 0."""

    price: float
    change: float


def land(units: Sequence[Sequence[Choice]], budget: float) -> list[int]:
    """For each unit, the number of its choice. Of the ways that spend most, the one that changes least.

    If no way fits the budget, it is the cheapest.
    """
    picked = []
    left = budget
    usual = sum(map(_usual_price, units))
    for choices in units[:-MOST_SEARCHED]:
        share = _usual_price(choices) * left / usual if usual else 0
        picked.append(_dearest_within(choices, share))
        left -= choices[picked[-1]].price
        usual -= _usual_price(choices)

    # For each sum that can be spent, the least change that spends it, and its choices.
    ways: dict[float, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for choices in units[-MOST_SEARCHED:]:
        numbers = _worth_trying(choices, _usual_price(choices) * left / usual if usual else 0)
        longer: dict[float, tuple[float, tuple[int, ...]]] = {}
        for spent, (change, so_far) in ways.items():
            for number in numbers:
                total = spent + choices[number].price
                total_change = change + choices[number].change
                if total not in longer or total_change < longer[total][0]:
                    longer[total] = (total_change, (*so_far, number))
        ways = longer
    best = max((spent for spent in ways if spent <= left), default=min(ways))
    return [*picked, *ways[best][1]]


def _usual_price(choices: Sequence[Choice]) -> float:
    return min(choices, key=lambda choice: choice.change).price


def _dearest_within(choices: Sequence[Choice], share: float) -> int:
    """The dearest choice that costs no more than the share, or else the cheapest."""
    affordable = [choice.price for choice in choices if choice.price <= share]
    price = max(affordable, default=min(choices).price)
    return choices.index(min(choice for choice in choices if choice.price == price))


def _worth_trying(choices: Sequence[Choice], share: float) -> list[int]:
    """The choices that cost nearest to the unit's share, with its own and its cheapest."""
    nearest = sorted(choices, key=lambda choice: (abs(choice.price - share), choice.change))
    own = min(choices, key=lambda choice: choice.change)
    return sorted({choices.index(choice) for choice in (*nearest[:_CHOICES_TRIED], own, min(choices))})
