"""A play-test in brief, while it runs and afterwards, and any one of its games played again to be watched."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mechforge.core.text import file_name
from mechforge.formats.outputs import write_output
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import TITLES, editions_to_choose
from mechforge.playtest.replays import record
from mechforge.playtest.result import Playtest, RateSoFar


class Standing(NamedTuple):
    """How one game's play-test stands. The last of `course` is side A's win rate now.

    `rules` is the title of the edition, or of the game if that has only one.
    """

    rules: str
    sides: tuple[str, str]
    wins: tuple[int, int]
    draws: int
    course: list[RateSoFar]


class Rematch(NamedTuple):
    """All that is needed to play one of a play-test's `games` again. It can be sent to another process."""

    contest: Contest
    seed: int
    bots: tuple[str, str]
    games: int

    @property
    def title(self) -> str:
        return TITLES[self.contest.game]


def standing_of(result: Playtest) -> Standing:
    a, b = result.contest.sides
    game = result.contest.game
    rules = result.rulebook if editions_to_choose(game) else TITLES[game]
    return Standing(rules, (a.name, b.name), result.wins, result.draws, result.course)


def rematch_of(result: Playtest) -> Rematch:
    a, b = (side._replace(behind=()) for side in result.contest.sides)
    return Rematch(
        replace(result.contest, sides=(a, b), details=None), result.seed, result.bots, result.games
    )


def save_game(rematch: Rematch, number: int, folder: Path) -> Path:
    """Write the log of a game, counting from 1, as `playtest --log` does."""
    path = folder / f"{file_name(f'{rematch.contest.title}, {rematch.title} game {number}')}.jsonl"
    write_output(path, record(rematch.contest, rematch.seed, rematch.bots, number), "game log")
    return path
