"""The books' roundings. Python's `round` sends halves to the even number, which no rule means.

Masses are whole kilograms. Other sums use `Decimal` or `Fraction`, never floats: many land exactly on a
rounding boundary. `Decimal` is exact for the tables' values and ten times as fast; divide last with it.
"""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

Exact = int | Decimal | Fraction


def nearest(value: Exact) -> int:
    """The nearest whole number, with .5 going up."""
    return (floor(value * 2) + 1) // 2


def nearest_down(value: Exact) -> int:
    """The nearest whole number, with .5 going down."""
    return ceil(value * 2) // 2


def nearest_half(value: Exact) -> Decimal:
    return Decimal(nearest(value * 2)) / 2


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def half_ton_up(mass_kg: Exact) -> int:
    return divide_up(ceil(mass_kg), 500) * 500


def figure(value: Exact | float) -> str:
    """A number for people: thousands separated, three decimals at most, no trailing zeros."""
    return f"{float(value):,.3f}".rstrip("0").rstrip(".")


def tons(mass_kg: int) -> str:
    """`2.5 tons`."""
    return "1 ton" if mass_kg == 1000 else f"{figure(mass_kg / 1000)} tons"
