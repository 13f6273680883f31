"""What both kinds of record sheet share: the further damage to mark on one, and the worth of its weapons."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from mechforge.rulesets.equipment import Equipment
from mechforge.units.marks import NONE

Choose = Callable[[Sequence[int]], int]
"""Picks one of some numbers at random."""


class Blow(NamedTuple):
    """Damage from a coarser scale, to be marked on a record sheet.

    `armor` and `structure` are shares of what is left there. Each of the `criticals` strikes one part: an
    `arm`, a `leg`, a `weapon`, the `engine`, the `sensors` or the `head`.
    """

    armor: Fraction = NONE
    structure: Fraction = NONE
    criticals: tuple[str, ...] = ()
    destroys: bool = False


def firepower(items: Iterable[Equipment]) -> int:
    """What some weapons are worth beside each other: the sum of their Battle Values."""
    return int(sum(item.bv for item in items if item.is_weapon and isinstance(item.bv, Decimal)))
