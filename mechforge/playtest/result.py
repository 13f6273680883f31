"""What a play-test found."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.playtest.contest import Contest, Entrant
from mechforge.playtest.findings import Finding
from mechforge.playtest.registry import find_game
from mechforge.playtest.statistics import wilson
from mechforge.playtest.tally import Tally, UnitTally


class UnitRecord(NamedTuple):
    """One unit's means for a game. `fates` gives the share of games in which it was lost each way."""

    side: str
    tag: str
    name: str
    points: float
    damage: float
    damage_taken: float
    kills: float
    survival: float
    fates: dict[str, float]


@dataclass(frozen=True)
class Playtest:
    """The result of many games. Rates are side A's, and a draw counts half."""

    contest: Contest
    seed: int
    bots: tuple[str, str]
    tally: Tally
    history: list[tuple[int, float]]
    until: float | None = None
    interrupted: bool = False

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
    def mean_turns(self) -> float:
        return self._mean(sum(turns * count for turns, count in self.tally.turns.items()))

    @property
    def ignored(self) -> tuple[str, ...]:
        return self.contest.ignored

    @property
    def verdict(self) -> str:
        """The finding, in a sentence."""
        (low, high), (a, b) = self.interval, self.contest.sides
        if low > 0.5 or high < 0.5:
            return f"{a.name} (A) has the edge." if low > 0.5 else f"{b.name} (B) has the edge."
        if 0.45 <= low < high <= 0.55:
            return "The sides are even."
        return "Neither side has a clear edge; more games would tell."

    def unit_tallies(self) -> Iterator[tuple[int, int, Entrant, UnitTally]]:
        """Each unit's side (0 for A), its place in that side, and its totals over all the games."""
        for side, lineup in enumerate(self.contest.sides):
            for place, entrant in enumerate(lineup.units):
                yield side, place, entrant, self.tally.units.get((side, place), UnitTally())

    @property
    def units(self) -> list[UnitRecord]:
        records = []
        for side, _, entrant, unit in self.unit_tallies():
            totals = (unit.damage, unit.taken, unit.kills, self.games - unit.fates.total())
            damage, taken, kills, survival = map(self._mean, totals)
            fates = {fate: self._mean(count) for fate, count in unit.fates.most_common()}
            records.append(UnitRecord("AB"[side], *entrant, damage, taken, kills, survival, fates))
        return records

    @property
    def findings(self) -> list[Finding]:
        """The game's own tables, but for any with no rows."""
        find = find_game(self.contest.game).findings
        return [finding for finding in find(self) if finding.rows] if find and self.games else []

    def _mean(self, total: int) -> float:
        return round(total / max(1, self.games), 4)

    def as_json(self) -> dict[str, object]:
        contest = self.contest
        return {
            "game": contest.game,
            "games": self.games,
            "seed": self.seed,
            "wins": list(self.wins),
            "draws": self.draws,
            "win_rate": self.win_rate,
            "interval": [round(end, 6) for end in self.interval],
            "mean_turns": self.mean_turns,
            "ignored": list(self.ignored),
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
        }
