"""What a play-test found."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.playtest.contest import Contest, Entrant
from mechforge.playtest.findings import Finding
from mechforge.playtest.registry import find_game, rulebook_of
from mechforge.playtest.statistics import wilson
from mechforge.playtest.tally import Tally, UnitRecord, UnitTally

EVEN = (0.45, 0.55)
"""The sides are called even if the whole interval of the win rate lies within this."""


class RateSoFar(NamedTuple):
    """Side A's win rate after so many games, with the ends of its 95% interval."""

    games: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Playtest:
    """The result of many games. Rates are side A's, and a draw counts half.

    `history` holds the number of games and A's score at steps along the run, for the report's chart.
    `survivors` has the paths of A's and B's rosters after one of the games, if they were saved.
    """

    contest: Contest
    seed: int
    bots: tuple[str, str]
    tally: Tally
    history: list[tuple[int, float]]
    until: float | None = None
    interrupted: bool = False
    survivors: tuple[str, ...] = ()

    @property
    def rulebook(self) -> str:
        return rulebook_of(self.contest)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def wins(self) -> tuple[int, int]:
        return (self.tally.wins[0], self.tally.wins[1])

    @property
    def draws(self) -> int:
        return self.tally.draws

    @property
    def win_rate(self) -> float:
        return self.tally.score / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the win rate."""
        return wilson(self.tally.score, self.games)

    @property
    def course(self) -> list[RateSoFar]:
        """The win rate at steps along the run, and at its end."""
        scores = dict([*self.history, (self.games, self.tally.score)])
        return [
            RateSoFar(games, score / games, *wilson(score, games)) for games, score in scores.items() if games
        ]

    @property
    def mean_turns(self) -> float:
        return self.tally.mean(sum(turns * count for turns, count in self.tally.turns.items()))

    @property
    def ignored(self) -> tuple[str, ...]:
        return self.contest.ignored

    @property
    def verdict(self) -> str:
        """The finding, in a sentence."""
        low, high = self.interval
        a, b = self.contest.sides
        if low > 0.5:
            return f"{a.name} (A) has the edge."
        if high < 0.5:
            return f"{b.name} (B) has the edge."
        if EVEN[0] <= low < high <= EVEN[1]:
            return "The sides are even."
        return "Neither side has a clear edge; more games would tell."

    def unit_tallies(self) -> Iterator[tuple[int, int, Entrant, UnitTally]]:
        """Each unit's side (0 for A), its place in that side, the unit, and its totals over all the games."""
        return self.tally.by_unit(self.contest)

    @property
    def units(self) -> list[UnitRecord]:
        return self.tally.unit_records(self.contest)

    @property
    def findings(self) -> list[Finding]:
        """The game's own tables, leaving out any with no rows."""
        tables_of = find_game(self.contest.game).findings
        if not (tables_of and self.games):
            return []
        return [finding for finding in tables_of(self.contest, self.tally) if finding.rows]

    def as_json(self) -> dict[str, object]:
        """The object that `playtest --format json` prints."""
        contest = self.contest
        return {
            "game": contest.game,
            "edition": self.rulebook,
            "games": self.games,
            "seed": self.seed,
            "wins": list(self.wins),
            "draws": self.draws,
            "win_rate": self.win_rate,
            "interval": [round(end, 6) for end in self.interval],
            "mean_turns": self.mean_turns,
            "ignored": list(self.ignored),
            "no_effect": list(contest.no_effect),
            "scenario": contest.scenario or None,
            "sides": [
                {"name": side.name, "points": side.points, "bot": bot, "left_out": list(side.left_out)}
                for side, bot in zip(contest.sides, self.bots, strict=True)
            ],
            "role_wins": dict(zip(("attacker", "defender"), self.tally.role_wins, strict=True)),
            "turns": {str(turns): count for turns, count in sorted(self.tally.turns.items())},
            "endings": dict(self.tally.endings.most_common()),
            "units": [record._asdict() for record in self.units],
            "findings": {finding.key: finding.as_json() for finding in self.findings},
            "notes": list(contest.notes),
            "interrupted": self.interrupted,
            "survivors": list(self.survivors),
        }
