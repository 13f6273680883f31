"""The table at which a game is played: its dice, and a listener that is told what happens."""

from collections.abc import Callable
from typing import NamedTuple

from mechforge.engine.dice import Dice
from mechforge.engine.scene import Mark, Scene


class Event(NamedTuple):
    """Something that happens in a game.

    `facts` are plain JSON values, which `replay --check` compares. `text` is for people, and may be reworded.
    In every game the kinds `turn` and `phase` are headings, and the last event is of the kind `end`.
    """

    kind: str
    text: str
    facts: dict[str, object]
    marks: tuple[Mark, ...] = ()


class Rolled(NamedTuple):
    faces: tuple[int, ...]


class Chosen(NamedTuple):
    side: int
    decision: str
    choice: object


Entry = Event | Rolled | Chosen


class Table:
    """All that the rules may touch outside their own state.

    A game sets `scene` to a function that draws it. Without a listener, nothing is kept.
    """

    def __init__(self, dice: Dice, listener: Callable[[Entry], None] | None = None) -> None:
        self.dice = dice
        self.listener = listener
        self.scene: Callable[[], Scene] | None = None

    def roll(self, count: int = 2) -> int:
        """The total of that many dice."""
        faces = self.dice.roll(count)
        if self.listener:
            self.listener(Rolled(faces))
        return sum(faces)

    def roll_off(self) -> tuple[int, tuple[int, int]]:
        """The side with the higher 2D6, and both rolls. A tie is rolled again."""
        while True:
            first = self.roll()
            second = self.roll()
            if first != second:
                return (0 if first > second else 1), (first, second)

    def record(self, kind: str, text: str, *marks: Mark, **facts: object) -> None:
        """Tell the listener of an event."""
        if self.listener:
            self.listener(Event(kind, text, facts, marks))
