"""Playing a contest many times. Each game depends only on the seed and its own number."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from mechforge.core.garbage import without_collection
from mechforge.core.text import listed
from mechforge.core.workers import Workers
from mechforge.engine.dice import SeededDice, stream
from mechforge.engine.match import Match, Outcome, Setup
from mechforge.engine.table import Entry, Table
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import BOTS, find_game
from mechforge.playtest.result import Playtest
from mechforge.playtest.statistics import wilson
from mechforge.playtest.tally import Tally

UNITS_A_BATCH = 48
"""The units in all of a batch's games. Batches are short, since Ctrl-C loses those under way."""
HISTORY_GROWTH = 1.1
"""The history gains a point each time that the number of games has grown by this factor."""

Watch = Callable[[Playtest], None]
"""Shown the result so far after each pair of games. That result goes on changing until the run ends."""


class Trial(NamedTuple):
    """What a worker needs to play any game of a run. `bots` are A's and B's. Games count from 0."""

    game: str
    setup: Setup
    swap_sides: bool
    seed: int
    bots: tuple[str, str]

    @classmethod
    def of(cls, contest: Contest, seed: int, bots: tuple[str, str]) -> "Trial":
        return cls(contest.game, contest.setup, contest.swap_sides, seed, bots)

    def swapped(self, number: int) -> bool:
        return self.swap_sides and number % 2 == 1

    def set_up(self, number: int) -> Setup:
        """One game's set-up. A pair of games shares its terrain, so each force has each end of it."""
        ground = stream(self.seed, number // 2 if self.swap_sides else number, "terrain")
        return (self.setup.swapped() if self.swapped(number) else self.setup).laid_out(ground)

    def dice(self, number: int) -> SeededDice:
        return SeededDice(stream(self.seed, number, "dice"))

    def play(self, number: int, listener: Callable[[Entry], None] | None = None) -> Outcome:
        return self.play_at(Table(self.dice(number), listener), number)

    def play_at(self, table: Table, number: int) -> Outcome:
        """Play one game at a table of the caller's, which should have that game's `dice`."""
        makers = find_game(self.game).bots
        bots = [makers[name](stream(self.seed, number, f"bot {side}")) for side, name in enumerate(self.bots)]
        if self.swapped(number):
            bots.reverse()
        with without_collection():
            return Match(self.set_up(number).play(table), table).play_out(bots)


def play_batch(task: tuple[Trial, range]) -> list[Outcome]:
    trial, numbers = task
    return [trial.play(number) for number in numbers]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the games that had finished."""

    def __init__(self, result: Playtest) -> None:
        super().__init__()
        self.result = result


def check_run(games: int, bots: tuple[str, str]) -> None:
    if games < 1 or any(bot not in BOTS for bot in bots):
        raise ValueError(f"`games` must be 1 or more, and each bot {listed(BOTS, 'or')}")


def run_trials(
    contest: Contest,
    workers: Workers,
    *,
    games: int,
    seed: int,
    bots: tuple[str, str] = ("tactical", "tactical"),
    until: float | None = None,
    progress: Callable[[int], None] | None = None,
    watch: Watch | None = None,
) -> Playtest:
    """Play `games` games, or stop sooner once the interval is within `until` either way."""
    trial = Trial.of(contest, seed, bots)
    tally = Tally()
    history: list[tuple[int, float]] = []
    size = max(1, UNITS_A_BATCH // sum(len(side.units) for side in contest.sides))
    size = min(size, max(1, games // (2 * workers.at_once)))
    if workers.executor is None:
        size = 1  # Nothing is sent to another process, so a batch would only hold back the news.
    tasks = ((trial, range(first, min(first + size, games))) for first in range(0, games, size))
    result = Playtest(contest, seed, bots, tally, history, until)
    try:
        with closing(workers.map(play_batch, tasks)) as batches:
            for outcome in (outcome for batch in batches for outcome in batch):
                tally.count(outcome, trial.swapped(tally.games))
                if progress:
                    progress(1)
                if tally.games % 2:
                    continue  # Judge only after whole pairs, so that each force has had each end.
                if not history or tally.games >= HISTORY_GROWTH * history[-1][0]:
                    history.append((tally.games, tally.score))
                if watch:
                    watch(result)
                low, high = wilson(tally.score, tally.games)
                if until and high - low <= 2 * until:
                    break
    except KeyboardInterrupt:
        raise Interrupted(replace(result, interrupted=True)) from None
    return result
