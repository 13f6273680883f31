"""What both kinds of record sheet share: the further damage to mark on one, and the worth of its weapons."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeVar

from mechforge.rulesets.equipment import Equipment
from mechforge.units.marks import NONE

T = TypeVar("T")
Choose = Callable[[Sequence[int]], int]
"""Picks one of some numbers at random."""


class Blow(NamedTuple):
    """Damage from a coarser scale, to be marked on a record sheet.

    `armor` and `structure` are shares of what is left there. Each of the `criticals` strikes one part: an
    `arm`, a `leg`, a `weapon`, the `engine`, the `sensors` or the `head`. `firepower` is a further share of
    the whole unit's to be destroyed.
    """

    armor: Fraction = NONE
    structure: Fraction = NONE
    criticals: tuple[str, ...] = ()
    firepower: Fraction = NONE
    destroys: bool = False


def firepower(items: Iterable[Equipment]) -> int:
    """What some weapons are worth beside each other: the sum of their Battle Values."""
    return int(sum(item.bv for item in items if item.is_weapon and isinstance(item.bv, Decimal)))


def weapons_to_lose(working: Mapping[T, int], wanted: Fraction, choose: Choose) -> list[T]:
    """Some of the working weapons, each given with its firepower, that have about `wanted` between them.

    They are drawn from those that do not overshoot. If even the weakest does, that one is lost alone.
    """
    left = dict(working)
    lost: list[T] = []
    while left and wanted > 0:
        fitting = [weapon for weapon, value in left.items() if value <= wanted]
        if not fitting:
            weakest = min(left, key=lambda weapon: left[weapon])
            is_nearer = left[weakest] < 2 * wanted
            return [*lost, weakest] if is_nearer or not lost else lost
        weapon = fitting[choose(range(len(fitting)))]
        wanted -= left.pop(weapon)
        lost.append(weapon)
    return lost
