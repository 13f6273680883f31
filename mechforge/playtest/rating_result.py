"""What a rating found, and the verdict that follows from it."""

from dataclasses import dataclass
from typing import NamedTuple

CLOSE = 0.05
"""A rating within this share of the printed value is neither a bargain nor overpriced."""
NARROW = 0.15
"""A design is fair only if its whole interval is within this share of the printed value."""
NOTABLE = 0.05
"""Firepower or toughness is given as a reason only if it differs from the opponents' by this share."""
SHOWN = 3
"""How many of the best match-ups are shown, and of the worst."""
CAVEAT = "This measures how our bot plays the design, which is not how you or your opponents would."

BARGAIN = "a bargain"
OVERPRICED = "overpriced"
FAIR = "fair"
INCONCLUSIVE = "inconclusive"


class Rung(NamedTuple):
    """The games of so many copies of the design against so many of one opponent."""

    copies: int
    opponents: int
    games: int
    win_rate: float


class Worth(NamedTuple):
    """The points at which a design breaks even, and the ends of their 95% interval."""

    points: float
    low: float
    high: float


class MatchUp(NamedTuple):
    """The design's games against one opponent. It has no `worth` unless an even fight was bracketed."""

    opponent: str
    opponent_points: float
    worth: Worth | None
    rungs: tuple[Rung, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "opponent": self.opponent,
            "opponent_points": self.opponent_points,
            **_worth_as_json(self.worth),
            "bracketed": self.worth is not None,
            "rungs": [rung._asdict() for rung in self.rungs],
        }


class Ratio(NamedTuple):
    """The design's figure as a multiple of its opponents'. It `is_clear` if 1 is outside its interval."""

    value: float
    is_clear: bool

    @property
    def is_notable(self) -> bool:
        return self.is_clear and abs(self.value - 1) >= NOTABLE

    def __str__(self) -> str:
        return f"{self.value - 1:.0%} more" if self.value > 1 else f"{1 - self.value:.0%} less"


class Showing(NamedTuple):
    """How a design did in its closest fights, for each printed point, beside its opponents.

    `firepower` is the damage that it dealt. `toughness` is the damage that it took for each unit lost.
    """

    firepower: Ratio
    toughness: Ratio


@dataclass(frozen=True)
class Rating:
    """What a design is worth, beside its printed `points`. It has no `worth` if no match-up has one.

    `match_ups` run from the design's best to its worst, and then come those that were not bracketed.
    `edition` is the title of the rules that were played.
    """

    name: str
    game: str
    edition: str
    seed: int
    points: float
    worth: Worth | None
    showing: Showing | None
    match_ups: tuple[MatchUp, ...]
    ignored: tuple[str, ...]
    notes: tuple[str, ...]
    no_effect: tuple[str, ...] = ()

    @property
    def games(self) -> int:
        return sum(rung.games for match_up in self.match_ups for rung in match_up.rungs)

    @property
    def gap(self) -> float | None:
        """How far the design's worth is above its printed points, as a share of them."""
        return self.worth.points / self.points - 1 if self.worth else None

    @property
    def bracketed(self) -> list[MatchUp]:
        return [match_up for match_up in self.match_ups if match_up.worth]

    @property
    def best(self) -> list[MatchUp]:
        """The match-ups in which the design was worth most. One alone is neither best nor worst."""
        return self.bracketed[: min(SHOWN, len(self.bracketed) // 2)]

    @property
    def worst(self) -> list[MatchUp]:
        return self.bracketed[::-1][: len(self.best)]

    @property
    def verdict(self) -> str:
        """`a bargain`, `overpriced`, `fair`, or `inconclusive` if the interval shows none of those."""
        if self.worth is None:
            return INCONCLUSIVE
        middle, low, high = (value / self.points - 1 for value in self.worth)
        if low > 0 and middle > CLOSE:
            return BARGAIN
        if high < 0 and middle < -CLOSE:
            return OVERPRICED
        if low >= -NARROW and high <= NARROW:
            return FAIR
        return INCONCLUSIVE

    @property
    def reason(self) -> str:
        """Why the verdict is what it is, in a sentence."""
        if self.worth is None:
            return "No even fight was found against any opponent."
        if self.verdict == FAIR:
            return f"Its whole interval is within {NARROW:.0%} of its printed value."
        if self.verdict == INCONCLUSIVE:
            return "Its interval is too wide to tell. More opponents would narrow it."
        return self._cause_of_gap()

    def _cause_of_gap(self) -> str:
        """Why the design is a bargain or overpriced, as far as its games show."""
        unexplained = "The damage dealt and taken in its closest fights does not explain the gap."
        if self.showing is None:
            return unexplained
        firepower, toughness = self.showing
        findings = (
            (firepower, f"dealt {firepower} damage"),
            (toughness, f"withstood {toughness} damage for each loss"),
        )
        notable = [(ratio.value > 1, words) for ratio, words in findings if ratio.is_notable]
        is_bargain = self.verdict == BARGAIN
        causes = [words for is_better, words in notable if is_better == is_bargain]
        offsets = [words for is_better, words in notable if is_better != is_bargain]
        if not causes:
            return unexplained
        reason = f"Point for point, beside its opponents in its closest fights, it {' and '.join(causes)}"
        return f"{reason}, though it {offsets[0]}." if offsets else f"{reason}."

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "game": self.game,
            "edition": self.edition,
            "seed": self.seed,
            "games": self.games,
            "points": self.points,
            **_worth_as_json(self.worth),
            "verdict": self.verdict,
            "reason": self.reason,
            "firepower": self.showing.firepower.value if self.showing else None,
            "toughness": self.showing.toughness.value if self.showing else None,
            "match_ups": [match_up.as_json() for match_up in self.match_ups],
            "ignored": list(self.ignored),
            "no_effect": list(self.no_effect),
            "notes": [CAVEAT, *self.notes],
        }


def _worth_as_json(worth: Worth | None) -> dict[str, object]:
    if worth is None:
        return {"rating": None, "interval": None}
    return {"rating": worth.points, "interval": [worth.low, worth.high]}
