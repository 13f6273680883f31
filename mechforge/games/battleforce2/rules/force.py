"""A side as it comes to the table: its units, where they are posted, and its assets."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.hexmap import Hex

BOMBS = ("high explosive", "cluster", "inferno", "mines")


class Wear(NamedTuple):
    """Boxes and critical hits that an element has marked before the game."""

    armor: int = 0
    structure: int = 0
    criticals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Posting:
    """A unit with whatever the scenario settles for it. The rest is its player's choice.

    `box` is on its side's support map. `drop` is the turn in which it drops, and `aboard` the place in the
    force of the unit that carries it. Each fighter carries `bombs`. `wear` goes by element. Units with the
    same `network` may link their C3 computers.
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
    """An armed fortress."""

    at: Hex
    damage: tuple[int, int, int] = (2, 2, 2)


@dataclass(frozen=True)
class Force:
    """`commands` is its list of ten, or empty for none. It lays `minefields` beside those in `mines`, and may
    hide `hidden` units beside those that are posted so."""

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
