"""A side as it comes to the table: its units, where the scenario puts them, and its minefields."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.hexmap import Hex

BOMBS = ("high explosive", "cluster", "inferno", "mines")


class Wear(NamedTuple):
    """The boxes, critical hits and heat that an element has marked before the game begins."""

    armor: int = 0
    structure: int = 0
    criticals: tuple[str, ...] = ()
    heat: int = 0

    @classmethod
    def of(cls, member: FieldedElement) -> "Wear":
        """An element's saved damage. One that is destroyed has lost all its boxes."""
        marks = member.marks
        if marks.destroyed:
            return cls(member.element.armor, member.element.structure, marks.criticals)
        return cls(marks.armor, marks.structure, marks.criticals, marks.heat)


@dataclass(frozen=True)
class Posting:
    """A unit, with whatever the scenario settles for it. The rest is its player's choice.

    It starts `at` a hex, in a `box` of its side's support map, or `aboard` the unit with that number; or it
    arrives by a drop in the turn `drop`. With `climbed` it starts on or in a building.

    Each of its fighters carries `bombs`, and with `thunder` its missiles lay mines. `wear` has each element's
    earlier damage. Units with the same `network` may link their C3 computers.
    """

    unit: BattleForceUnit
    at: Hex | None = None
    facing: int | None = None
    box: int = 0
    hidden: bool = False
    climbed: bool = False
    grounded: bool = False
    drop: int = 0
    aboard: int | None = None
    bombs: tuple[str, ...] = ()
    thunder: bool = False
    wear: tuple[Wear, ...] = ()
    network: str = ""


class Emplacement(NamedTuple):
    """An armed fortress, with its pointblank, medium and long Damage Values."""

    at: Hex
    damage: tuple[int, int, int] = (2, 2, 2)


@dataclass(frozen=True)
class Force:
    """One side's units and assets.

    `commands` is its list of ten, or empty for none. `mines` has the hexes that the scenario mines for it,
    and its player places as many more as `minefields`. The player may hide `hidden` units, besides those that
    the scenario hides.
    """

    name: str
    letter: str
    postings: tuple[Posting, ...]
    commands: tuple[str, ...] = ()
    clan: bool = False
    minefields: int = 0
    mines: tuple[Hex, ...] = ()
    hidden: int = 0
    emplacements: tuple[Emplacement, ...] = ()

    @property
    def points(self) -> float:
        return sum(posting.unit.points for posting in self.postings)
