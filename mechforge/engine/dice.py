"""Six-sided dice, their odds, and the streams of chance that a seed gives."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol, TypeVar

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, count: int) -> tuple[int, ...]:
        """The faces of `count` dice."""


def stream(seed: int, game: int, purpose: str) -> Random:
    """The random numbers for one purpose in one game, so that a bot's choices never shift the dice."""
    return Random(f"{seed}/{game}/{purpose}")


def pick(chance: Random, things: Sequence[T]) -> T:
    """One of the things, at random. Unlike `Random.choice`, it is the same in every version of Python."""
    return things[int(len(things) * chance.random())]


class SeededDice:
    """Fair dice, which repeat for the same seed."""

    def __init__(self, chance: Random) -> None:
        # `random()` is the one method whose sequence Python keeps from version to version.
        self._random = chance.random

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple([int(6 * self._random()) + 1 for _ in range(count)])


class OutOfDice(Exception):
    """More dice were rolled than were scripted."""


class ScriptedDice:
    """Dice that show the given faces in order, for replays and tests."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = list(faces)[::-1]

    def roll(self, count: int) -> tuple[int, ...]:
        if count > len(self.left):
            raise OutOfDice
        return tuple([self.left.pop() for _ in range(count)])


class _Odds(dict[int, float]):
    """A table that works out each entry when it is first asked for."""

    def __missing__(self, target: int) -> float:
        ways = sum(first + second >= target for first in range(1, 7) for second in range(1, 7))
        self[target] = ways / 36
        return ways / 36


ODDS = _Odds()
"""The chance that 2D6 reach a target number, for any whole number."""
