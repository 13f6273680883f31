"""Running totals of games. Their size does not grow with the number of games."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.engine.match import Outcome
from mechforge.playtest.contest import Contest, Entrant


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


@dataclass
class UnitTally:
    """One unit's totals over all the games."""

    damage: int = 0
    taken: int = 0
    kills: int = 0
    fates: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)


@dataclass
class Tally:
    """The totals of a run of games.

    `wins` and `counts` are side A's and side B's, and `role_wins` the attacker's and the defender's. `units`
    is keyed by a unit's side (0 for A) and its place in that side. `first_won` has the number, from 1, of
    the first game that each side won, and under None that of the first draw.
    """

    games: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    role_wins: list[int] = field(default_factory=lambda: [0, 0])
    turns: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    units: dict[tuple[int, int], UnitTally] = field(default_factory=dict)
    counts: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))
    first_won: dict[int | None, int] = field(default_factory=dict)

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def score(self) -> float:
        """Side A's, a draw counting half."""
        return self.wins[0] + self.draws / 2

    def mean(self, total: int) -> float:
        """A total as the mean for one game."""
        return round(total / max(1, self.games), 4)

    def count(self, outcome: Outcome, swapped: bool) -> None:
        """Add one game. An outcome goes by role; in a `swapped` game, the attacker was side B."""
        side_of = (1, 0) if swapped else (0, 1)
        self.games += 1
        self.first_won.setdefault(None if outcome.winner is None else side_of[outcome.winner], self.games)
        if outcome.winner is not None:
            self.wins[side_of[outcome.winner]] += 1
            self.role_wins[outcome.winner] += 1
        self.turns[outcome.turns] += 1
        self.endings[outcome.reason] += 1
        for role, counts in enumerate(outcome.counts):
            self.counts[side_of[role]].update(counts)
        for role, results in enumerate(outcome.units):
            for place, result in enumerate(results):
                unit = self.units.setdefault((side_of[role], place), UnitTally())
                unit.damage += result.damage
                unit.taken += result.taken
                unit.kills += result.kills
                if result.counts:
                    unit.counts.update(result.counts)
                if result.fate:
                    unit.fates[result.fate] += 1

    def by_unit(self, contest: Contest) -> Iterator[tuple[int, int, Entrant, UnitTally]]:
        """Each unit's side (0 for A), its place in that side, the unit, and its totals."""
        for side, lineup in enumerate(contest.sides):
            for place, entrant in enumerate(lineup.units):
                yield side, place, entrant, self.units.get((side, place), UnitTally())

    def unit_records(self, contest: Contest) -> list[UnitRecord]:
        """Each unit's means for a game, side A's first."""
        return [
            UnitRecord(
                side="AB"[side],
                tag=entrant.tag,
                name=entrant.name,
                points=entrant.points,
                damage=self.mean(totals.damage),
                damage_taken=self.mean(totals.taken),
                kills=self.mean(totals.kills),
                survival=self.mean(self.games - totals.fates.total()),
                fates={fate: self.mean(count) for fate, count in totals.fates.most_common()},
            )
            for side, _, entrant, totals in self.by_unit(contest)
        ]
