"""What is handed to a game: its dice, and an ear for what happens."""

from collections.abc import Callable
from typing import NamedTuple

from mechforge.engine.dice import Dice
from mechforge.engine.scene import Mark, Scene


class Event(NamedTuple):
    """`facts` are plain JSON values, which a replay must repeat. `text` is for people, and may be reworded.

    The kinds `turn` and `phase` are headings in every game.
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
    """A game sets `scene` to whatever draws it. Without a listener nothing is kept."""

    def __init__(self, dice: Dice, listener: Callable[[Entry], None] | None = None) -> None:
        self.dice = dice
        self.listener = listener
        self.scene: Callable[[], Scene] | None = None

    def roll(self, count: int = 2) -> int:
        faces = self.dice.roll(count)
        if self.listener:
            self.listener(Rolled(faces))
        return sum(faces)

    def roll_off(self) -> tuple[int, tuple[int, int]]:
        """The side with the higher 2D6, and both rolls. A tie is rolled again."""
        while (rolls := (self.roll(), self.roll()))[0] == rolls[1]:
            pass
        return int(rolls[1] > rolls[0]), rolls

    def record(self, kind: str, text: str, *marks: Mark, **facts: object) -> None:
        if self.listener:
            self.listener(Event(kind, text, facts, marks))
