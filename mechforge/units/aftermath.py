"""The damage with which a piece ends a game, in a form that can be saved in its roster."""

from fractions import Fraction
from typing import NamedTuple

from mechforge.units.force import SavedDamage
from mechforge.units.marks import CardMarks, ElementMarks


class SheetAfter(NamedTuple):
    """A 'Mech's record sheet and its warrior's wounds. One that `sank` is lost, whatever the sheet says."""

    damage: SavedDamage
    wounds: int
    sank: bool = False


class SharesLost(NamedTuple):
    """What a game took from each unit of a counter or Combat Element, as a share of what the unit had.

    A single share stands for all of its units.
    """

    shares: tuple[Fraction, ...]


ALL_LOST = SharesLost((Fraction(1),))

Aftermath = SheetAfter | CardMarks | ElementMarks | SharesLost
