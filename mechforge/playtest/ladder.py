"""The search for an even fight between copies of a design and copies of one opponent.

The rungs of a ladder are pairs of squads, from the best odds for the design to the worst. The search starts
at the rung that the printed points call even, and tries each rung with a few games only. The rest of its
games go to the rungs at which wins turn to losses, since those say the most.
"""

from collections.abc import Callable, Sequence
from itertools import count
from math import log
from typing import NamedTuple

from mechforge.core.workers import Workers
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import BOTS, Game
from mechforge.playtest.tally import Tally
from mechforge.playtest.trials import Trial, play_batch

GROWTH = 1.25
"""The odds change by about this factor from one rung to the next."""
RUNGS_EACH_WAY = 13
"""How many rungs there are on each side of equal numbers. The last is at about 17 to 1."""
FIRST_GAMES = 4
"""How many games a rung is first tried with."""


class Squads(NamedTuple):
    """How many copies of the design meet how many of the opponent."""

    copies: int
    opponents: int


def squads_for(game: Game) -> list[Squads]:
    """A game's rungs, from the most copies of the design for each opponent to the fewest."""
    step = game.squad_step
    uneven = [_smallest_squads(GROWTH**rung, 2 * game.squad // step) for rung in range(1, RUNGS_EACH_WAY + 1)]
    outnumbering = [Squads(more * step, fewer * step) for fewer, more in reversed(uneven)]
    outnumbered = [Squads(fewer * step, more * step) for fewer, more in uneven]
    return [*outnumbering, Squads(game.squad, game.squad), *outnumbered]


def _smallest_squads(odds: float, fewest: int) -> tuple[int, int]:
    """The smaller and the larger side of the smallest fight that is within half a rung of the odds.

    The fight has at least `fewest` pieces in all.
    """
    for total in count(fewest):
        fewer = max(1, round(total / (1 + odds)))
        more = total - fewer
        if abs(log(more / fewer / odds)) <= log(GROWTH) / 2:
            break
    return fewer, more


class Ladder:
    """A design's games against one opponent. Rungs are known by their place in `squads`.

    `even_odds` is the number of opponents for each copy that the printed points call even. No rung gets more
    than `games` games.
    """

    def __init__(
        self,
        squads: Sequence[Squads],
        stage: Callable[[Squads], Contest],
        *,
        even_odds: float,
        games: int,
        seed: int,
    ) -> None:
        self.squads = squads
        self.stage = stage
        self.games = games
        self.seed = seed
        self.start = min(range(len(squads)), key=lambda rung: abs(log(self.odds(rung) / even_odds)))
        self.contests: dict[int, Contest] = {}
        self.tallies: dict[int, Tally] = {}

    def odds(self, rung: int) -> float:
        """The number of opponents for each copy."""
        return self.squads[rung].opponents / self.squads[rung].copies

    def lead(self, rung: int) -> int:
        """The design's wins at a rung, less its losses."""
        won, lost = self.tallies[rung].wins
        return won - lost

    def bracket(self) -> tuple[int, int]:
        """The rungs between which the design's wins turn to losses, going by the games so far.

        Either may be one that is not yet played, or one that is past the end of the ladder.
        """
        played = sorted(self.tallies)
        # The line that best divides wins from losses has the greatest lead before it.
        lines = range(played[0], played[-1] + 2)
        line = max(lines, key=lambda line: sum(self.lead(rung) for rung in played if rung < line))
        won = line - 1
        while won in self.tallies and self.lead(won) <= 0:
            won -= 1
        lost = line
        while lost in self.tallies and self.lead(lost) >= 0:
            lost += 1
        return won, lost

    @property
    def is_bracketed(self) -> bool:
        """Whether the design has a winning record at one rung, and a losing one at worse odds."""
        return all(rung in self.tallies for rung in self.bracket())

    def wanted(self) -> list[int]:
        """The rungs at which to play next. There are none once the search is over."""
        if not self.tallies:
            return [self.start]
        won, lost = self.bracket()
        rungs = [rung for rung in range(won, lost + 1) if 0 <= rung < len(self.squads)]
        untried = [rung for rung in rungs if rung not in self.tallies]
        return untried or [rung for rung in rungs if self.tallies[rung].games < self.games]

    def next_games(self, rung: int) -> tuple[Trial, range]:
        """A rung's next games. They double its number, so that a wrong turn is noticed early."""
        if rung not in self.tallies:
            self.contests[rung] = self.stage(self.squads[rung])
            self.tallies[rung] = Tally()
        played = self.tallies[rung].games
        trial = Trial.of(self.contests[rung], self.seed * 100 + rung, (BOTS[0], BOTS[0]))
        return trial, range(played, min(self.games, max(FIRST_GAMES, 2 * played)))


def climb(ladders: Sequence[Ladder], workers: Workers, advance: Callable[[int], None]) -> None:
    """Play until every search is over. The ladders go forward together, which keeps many workers busy.

    `advance` is told of each game. It is told of `usual_games` for each ladder, however many that needs.
    """
    to_tell = sum(usual_games(ladder.games) for ladder in ladders)
    while wanted := [(ladder, rung) for ladder in ladders for rung in ladder.wanted()]:
        tasks = []
        tallies = []
        for ladder, rung in wanted:
            trial, numbers = ladder.next_games(rung)
            for first in range(0, len(numbers), FIRST_GAMES):
                tasks.append((trial, numbers[first : first + FIRST_GAMES]))
                tallies.append(ladder.tallies[rung])
        for outcomes, (trial, numbers), tally in zip(
            workers.map(play_batch, tasks), tasks, tallies, strict=True
        ):
            for outcome, number in zip(outcomes, numbers, strict=True):
                tally.count(outcome, trial.swapped(number))
            told = min(len(outcomes), to_tell)
            advance(told)
            to_tell -= told
    advance(to_tell)


def usual_games(games: int) -> int:
    """About how many games a ladder takes, if no rung gets more than `games`."""
    return 2 * games + 2 * min(games, FIRST_GAMES)
