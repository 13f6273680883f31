"""The general kinds of decision, on which the game's own are built."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from mechforge.engine.match import Decision
from mechforge.games.battleforce2.rules.field import View
from mechforge.units.hexmap import Hex

Choice = TypeVar("Choice")


class Viewed(Decision[Choice]):
    """A decision that comes with its side's view of the battle."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.side = view.side


class Listed(Viewed[Choice]):
    """A decision that lists every legal choice."""

    def __init__(self, view: View, options: Iterable[Choice]) -> None:
        super().__init__(view)
        self.options = list(options)

    def candidates(self) -> Sequence[Choice]:
        return self.options


class Whether(Viewed[bool]):
    """A choice of yes or no."""

    choice_type = bool

    def candidates(self) -> tuple[bool, bool]:
        return (False, True)


class PickUnit(Listed[int | None]):
    """A choice of one unit, by its number. None, where it is offered, declines."""

    choice_type = int | None


class PickHex(Listed[Hex]):
    """A choice of one hex from a list."""

    choice_type = Hex
