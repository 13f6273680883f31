"""The plain kinds of decision, each with its side's view."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from mechforge.engine.match import Decision
from mechforge.games.battleforce2.rules.field import View
from mechforge.units.hexmap import Hex

Choice = TypeVar("Choice")


class Viewed(Decision[Choice]):
    def __init__(self, view: View) -> None:
        self.view, self.side = view, view.side


class Listed(Viewed[Choice]):
    """A decision that lists every legal choice."""

    log_name = "Listed"

    def __init__(self, view: View, options: Iterable[Choice]) -> None:
        super().__init__(view)
        self.options = list(options)

    def candidates(self) -> Sequence[Choice]:
        return self.options


class Whether(Viewed[bool]):
    log_name = "Whether"
    choice_type = bool

    def candidates(self) -> tuple[bool, bool]:
        return (False, True)


class PickUnit(Listed[int | None]):
    """A unit's number. None, where it is offered, declines."""

    log_name = "PickUnit"
    choice_type = int | None


class PickHex(Listed[Hex]):
    log_name = "PickHex"
    choice_type = Hex
