"""The one loop that drives every game, for bots, tests and replays.

A game is a generator that yields a `Decision` wherever a player chooses, and returns an `Outcome`.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from mechforge.engine.table import Chosen, Table

if TYPE_CHECKING:
    from mechforge.units.aftermath import Aftermath

Choice = TypeVar("Choice")
T = TypeVar("T")


class Decision(ABC, Generic[Choice]):
    """A point at which one side must choose. A bot can reach from it only what that side may know.

    A choice is a plain value of `choice_type`, so that a log can hold it. Logs store the decision under its
    `log_name`, which must never change, whatever the class comes to be called.
    """

    log_name: ClassVar[str]
    choice_type: ClassVar[Any]
    side: int

    @abstractmethod
    def candidates(self) -> Sequence[Choice]:
        """Some legal choices, at least one. Where there are too many to list, others are legal too."""

    def refusal(self, choice: Choice) -> str | None:
        """Why the choice is illegal, or None. It changes nothing."""
        return None if choice in self.candidates() else "that is not one of the choices"


class YesOrNo(Decision[bool]):
    """A choice of whether to do something."""

    choice_type = bool

    def candidates(self) -> tuple[bool, bool]:
        return (False, True)


class PickOne(Decision[int | None]):
    """A choice among numbered things. None, where it is among the `options`, declines."""

    choice_type = int | None
    options: list[int | None]

    def candidates(self) -> list[int | None]:
        return self.options


Play = Generator[Decision[Any], Any, T]
"""A game, or a part of one: it yields each decision, is sent the choice, and returns a T."""


def ask(decision: Decision[Choice]) -> Play[Choice]:
    """Put a decision to its side: `choice = yield from ask(decision)`."""
    choice: Choice = yield decision
    return choice


@dataclass(slots=True)
class Secret(Generic[T]):
    """What only one side knows. No decision of the other side may lead to it."""

    side: int
    value: T


Counts = Mapping[str, int]
"""Whatever else a game counts, by names of its own. They are summed over games, so the names must be few."""


class UnitResult(NamedTuple):
    """One unit's game. `fate` says how it was lost, and is empty if it survived.

    `aftermath` is the damage that it takes into its next game, or None if that has not changed.
    """

    damage: int
    taken: int
    kills: int
    fate: str
    counts: Counts = {}  # noqa: RUF012 - never changed, and a read-only proxy would not pickle
    aftermath: "Aftermath | None" = None


class Outcome(NamedTuple):
    """How a game ended. `winner` is a side, or None for a draw.

    `units` holds each side's results in the order of its force, and `counts` each side's own, if it has any.
    """

    winner: int | None
    turns: int
    reason: str
    units: tuple[tuple[UnitResult, ...], ...]
    counts: tuple[Counts, ...] = ()


class Setup(Protocol):
    """All that is settled before a game: a frozen dataclass. Side 0 attacks and side 1 defends."""

    def swapped(self) -> Self:
        """The same battle with the forces in each other's places."""

    def laid_out(self, chance: Random) -> Self:
        """With whatever is left to chance before play, such as terrain, now settled."""

    def play(self, table: Table) -> Play[Outcome]:
        """The whole game, from the first roll to its outcome."""


class Bot(Protocol):
    """A player: given a decision, it returns a legal choice."""

    def decide(self, decision: Decision[Any]) -> Any: ...


class IllegalChoice(ValueError):
    """The rules refuse a choice. The match is as it was."""


class Match(Generic[T]):
    """A game, or part of one, in play. `decision` is None once it has its `result`."""

    result: T

    def __init__(self, game: Play[T], table: Table) -> None:
        self._game = game
        self._table = table
        self.decision: Decision[Any] | None = None
        self._advance(None)

    def choose(self, choice: object) -> None:
        """Answer the decision, and play on to the next. Raises IllegalChoice if the rules refuse."""
        decision = self.decision
        if decision is None:
            raise IllegalChoice("the game is over")
        if reason := decision.refusal(choice):
            raise IllegalChoice(reason)
        if self._table.listener:
            self._table.listener(Chosen(decision.side, decision.log_name, choice))
        self._advance(choice)

    def play_out(self, bots: Sequence[Bot]) -> T:
        """Let each side's bot make its choices until the game ends."""
        while self.decision is not None:
            self.choose(bots[self.decision.side].decide(self.decision))
        return self.result

    def _advance(self, choice: object) -> None:
        try:
            self.decision = self._game.send(choice)
        except StopIteration as end:
            self.decision = None
            self.result = end.value
