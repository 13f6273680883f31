"""Damage at the scales that are coarser than a record sheet, and in the terms that all scales share."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from mechforge.core.rounding import nearest

CardCritical = Literal["engine", "fire control", "mp", "weapon"]
MotiveHit = Literal["slowed", "halved", "stopped"]
ElementCritical = Literal["arm", "leg", "weapon", "engine", "head"]

CARD_CRITICALS: tuple[CardCritical, ...] = ("engine", "fire control", "mp", "weapon")
NONE = Fraction(0)
ALL = Fraction(1)


@dataclass(frozen=True, slots=True)
class CardMarks:
    """What is marked on an Alpha Strike card. `armor` and `structure` are the points lost.

    `criticals` has an entry for each critical hit, and `motive` one for each of a vehicle's motive hits.
    """

    armor: int = 0
    structure: int = 0
    criticals: tuple[CardCritical, ...] = ()
    motive: tuple[MotiveHit, ...] = ()
    heat: int = 0
    destroyed: bool = False

    def __bool__(self) -> bool:
        return self != CardMarks()


@dataclass(frozen=True, slots=True)
class ElementMarks:
    """What is marked on a BattleForce 2 element's line. `armor` and `structure` are the boxes lost."""

    armor: int = 0
    structure: int = 0
    criticals: tuple[ElementCritical, ...] = ()
    heat: int = 0
    destroyed: bool = False

    def __bool__(self) -> bool:
        return self != ElementMarks()


@dataclass(frozen=True, slots=True)
class Condition:
    """How badly a unit is hurt, at no scale in particular. Damage passes between scales through this.

    Each fraction is a share that has been lost. `overall` is that of armor and structure together. It is all
    that is known of damage to boxes that are `pooled`, as an infantry platoon's are. `to_hit` is what the
    damage adds to the unit's own attacks.
    """

    armor: Fraction = NONE
    structure: Fraction = NONE
    overall: Fraction = NONE
    pooled: bool = False
    movement: Fraction = NONE
    firepower: Fraction = NONE
    to_hit: int = 0
    engine_hits: int = 0
    heat: int = 0
    destroyed: bool = False

    @classmethod
    def of_boxes(cls, lost: tuple[int, int], full: tuple[int, int]) -> "Condition":
        """The condition of a unit that has `lost` some of its `full` armor and structure."""
        overall = share(sum(lost), sum(full))
        if 0 in full:
            return cls(overall=overall, pooled=True)
        return cls(armor=share(lost[0], full[0]), structure=share(lost[1], full[1]), overall=overall)

    @property
    def worth(self) -> Fraction:
        """The share of its points that it is still worth, by house rule.

        That is the mean of the boxes and the firepower that it has left. Each point of to-hit penalty and
        each engine hit takes a tenth of the firepower, and losing all movement takes a third of the whole.
        """
        if self.destroyed:
            return NONE
        firepower = (1 - self.firepower) * Fraction(9, 10) ** (self.to_hit + self.engine_hits)
        return (1 - self.overall + firepower) / 2 * (1 - self.movement / 3)

    def shares_lost(self, armor: int, structure: int) -> tuple[Fraction, Fraction]:
        """The shares that it loses at a scale where it has this much armor and structure.

        If either scale has only one kind of box, the overall share comes off the armor first.
        """
        if not (armor and structure):
            return (self.overall, NONE) if armor else (NONE, self.overall)
        if not self.pooled:
            return self.armor, self.structure
        lost = self.overall * (armor + structure)
        return max(self.armor, share(lost, armor)), max(self.structure, share(lost - armor, structure))

    def boxes_lost(self, armor: int, structure: int) -> tuple[int, int]:
        """The same in whole boxes. A unit that is not destroyed keeps its last one."""
        if self.destroyed:
            return armor, structure
        armor_share, structure_share = self.shares_lost(armor, structure)
        armor_lost = nearest(armor * armor_share)
        if not structure:
            return min(armor_lost, armor - 1), 0
        return armor_lost, min(nearest(structure * structure_share), structure - 1)


def share(part: int | Fraction, whole: int) -> Fraction:
    """A part of a whole, at most all of it. A part of nothing is none."""
    return min(ALL, Fraction(part, whole)) if whole else NONE
