"""A play-test in brief, while it runs and afterwards, and any one of its games played again to be watched."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mechforge.core.text import file_name
from mechforge.formats.outputs import write_output
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import TITLES
from mechforge.playtest.replays import record
from mechforge.playtest.result import Playtest, RateSoFar
from mechforge.playtest.statistics import games_expected

SECONDS_TO_JUDGE_PACE = 3


class Standing(NamedTuple):
    """How one game's play-test stands. The last of `course` is side A's win rate now.

    `most_games` is about how many will be played, and `seconds_left` about how long that will take, once
    the pace is known.
    """

    rules: str
    sides: tuple[str, str]
    wins: tuple[int, int]
    draws: int
    course: list[RateSoFar]
    most_games: int
    seconds_left: float | None


class Rematch(NamedTuple):
    """All that is needed to play one of a play-test's `games` again. It can be sent to another process.

    `first_won` is the play-test's own, from its Tally.
    """

    contest: Contest
    seed: int
    bots: tuple[str, str]
    games: int
    first_won: dict[int | None, int]

    @property
    def title(self) -> str:
        return TITLES[self.contest.game]


def standing_of(result: Playtest, games_asked: int, seconds_taken: float) -> Standing:
    a, b = result.contest.sides
    most_games = max(result.games, games_expected(games_asked, result.until))
    seconds_left = None
    if seconds_taken >= SECONDS_TO_JUDGE_PACE:
        seconds_left = seconds_taken / result.games * (most_games - result.games)
    return Standing(
        rules_of(result), (a.name, b.name), result.wins, result.draws, result.course, most_games, seconds_left
    )


def rules_of(result: Playtest) -> str:
    """The title of the edition, after that of the game where it does not tell which was played."""
    title = TITLES[result.contest.game]
    return result.rulebook if title in result.rulebook else f"{title} ({result.rulebook})"


def rematch_of(result: Playtest) -> Rematch:
    a, b = (side._replace(behind=()) for side in result.contest.sides)
    contest = replace(result.contest, sides=(a, b), details=None)
    return Rematch(contest, result.seed, result.bots, result.games, result.tally.first_won)


def save_game(rematch: Rematch, number: int, folder: Path) -> Path:
    """Write the log of a game, counting from 1, as `playtest --log` does."""
    path = folder / f"{file_name(f'{rematch.contest.title}, {rematch.title} game {number}')}.jsonl"
    write_output(path, record(rematch.contest, rematch.seed, rematch.bots, number), "game log")
    return path
