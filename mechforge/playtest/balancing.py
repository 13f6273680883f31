"""Evening a scenario by play.

The side that wins too often leaves units out, and if that is not enough the other is reinforced. Skills make
up what is less than a unit. Each kind of change gives a row of ever greater handicaps, which is searched by
halving. The odds are then measured on new games.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.progress import Progress, no_progress
from mechforge.core.text import counted
from mechforge.core.version import __version__
from mechforge.core.workers import Workers
from mechforge.engine.dice import pick, stream
from mechforge.formats.scenario import Odds
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.library.editions import BOOK
from mechforge.library.settings import Settings
from mechforge.playtest import handicaps
from mechforge.playtest.contest import Contest
from mechforge.playtest.handicaps import Action, Change, Changes
from mechforge.playtest.odds import checksum
from mechforge.playtest.registry import find_game
from mechforge.playtest.scenario_draft import Draft
from mechforge.playtest.scenarios import Scenario, read_scenario, stage_scenario
from mechforge.playtest.statistics import wilson
from mechforge.playtest.trials import run_trials

AIM = 0.05
"""The search stops at forces whose win rate is within this of a half."""
NEAR_EVEN = 0.1
"""A scenario is near even if its measured win rate is within this of a half."""
WORTH_CHANGING = 0.25
"""The forces are left as they were unless some change brings the win rate within this of a half."""
FIRST_GAMES = 15
"""How many games forces are first tried with. The number doubles until one side is clearly the favorite."""
MOST_PASSED_OVER = 3
"""Once this many units have each proved too large a step, the search turns to skills."""
MOST_SKILL_CHANGES = 24
"""Skills need only make up for less than one unit, so a large force's are not all tried."""
_SEEDS = range(1000, 1_000_000)


class Balanced(NamedTuple):
    """A scenario's new text, which records the `odds`, and the contest that it stages."""

    text: str
    contest: Contest
    odds: Odds


@dataclass
class Record:
    """The attacker's score with one version of the forces. A draw counts half."""

    score: float = 0
    games: int = 0

    @property
    def win_rate(self) -> float:
        return self.score / self.games

    @property
    def has_a_clear_favorite(self) -> bool:
        low, high = wilson(self.score, self.games)
        return low > 0.5 or high < 0.5


def is_near_even(odds: Odds) -> bool:
    return _is_within(odds.win_rate, NEAR_EVEN)


def _is_within(win_rate: float, margin: float) -> bool:
    return round(abs(win_rate - 0.5), 6) <= margin


class Balancer:
    """Balances one scenario. `games` is the most for each version of the forces, and the number measured.

    `notice` is told the result of each version that is tried. Raises InputError for a bad scenario.
    """

    def __init__(
        self,
        scenario: Scenario,
        settings: Settings,
        workers: Workers,
        *,
        games: int,
        seed: int,
        progress: Progress = no_progress,
        notice: Callable[[str], None] = lambda _news: None,
    ) -> None:
        self.path = scenario.file.file
        self.settings = settings
        self.workers = workers
        self.games = games
        self.progress = progress
        self.notice = notice
        self.seeds = stream(seed, 0, "balance")
        self.records: dict[Changes, Record] = {}

        # The edition is written down, since it must not change with the forces or the command line.
        edition = stage_scenario(scenario, settings).edition
        self.draft = Draft(scenario, settings, edition if settings.edition or edition != BOOK else None)
        game = find_game(scenario.game)
        self.adjustable = [
            [unit for unit in units if game.points(unit, settings.ruleset) and not game.is_essential(unit)]
            for units in self.draft.units
        ]

    def balance(self) -> Balanced:
        """The scenario with the changes that even it. Forces that are already near even are left alone."""
        changes = () if self._seems_near_even(()) else self._search()
        odds = self._measure(changes)
        if self._seems_near_even(changes) and not is_near_even(odds):
            # The choice was misled by luck. The search goes on once more, knowing of these games too.
            self.records[changes].score += odds.win_rate * odds.games
            self.records[changes].games += odds.games
            changes = self._search()
            odds = self._measure(changes)
        text = f"{self.draft.text(changes)}\n{_odds_as_yaml(odds)}"
        return Balanced(text, self._staged(text), odds)

    def _search(self) -> Changes:
        """The changes that come nearest to making the scenario even."""
        favorite = 0 if self._record(()).win_rate > 0.5 else 1
        underdog = 1 - favorite
        leaving_out = handicaps.leaving_out(favorite, self.adjustable[favorite])
        half = len(leaving_out) // 2
        reinforcing = handicaps.reinforcing(underdog, self.adjustable[underdog])

        changes: Changes = ()
        too_large: list[Change] = []
        for stage in (leaving_out[:half], reinforcing, leaving_out[half:]):
            # One unit may swing the game by itself. It is then passed over, and those after it are tried.
            while len(too_large) < MOST_PASSED_OVER:
                further = [change for change in stage if change not in (*changes, *too_large)]
                changes, tipping = self._bisect(changes, further, favorite)
                if tipping is None:
                    break
                too_large.append(tipping)
        left_out = {change.unit for change in changes if change.action is Action.LEAVE_OUT}
        fielded = [[unit for unit in units if unit not in left_out] for units in self.adjustable]
        self._bisect(changes, islice(handicaps.retraining(favorite, fielded), MOST_SKILL_CHANGES), favorite)
        return self._nearest_to_even()

    def _bisect(
        self, start: Changes, further: Iterable[Change], favorite: int
    ) -> tuple[Changes, Change | None]:
        """Search the handicaps that add the `further` changes to `start`, one at a time.

        Gives the first even one that is found, or else the greatest with which the favorite still leads.
        With the latter comes the change that tips the game to the other side, if any does.
        """
        if self._is_even(start):
            return start, None
        row = [start]
        for change in further:
            if self._is_playable((*row[-1], change)):
                row.append((*row[-1], change))
        too_little = 0
        too_much = len(row)
        while too_much - too_little > 1:
            middle = (too_little + too_much) // 2
            if self._is_even(row[middle]):
                return row[middle], None
            leader = 0 if self._record(row[middle]).win_rate > 0.5 else 1
            if leader == favorite:
                too_little = middle
            else:
                too_much = middle
        tipping = row[too_much][-1] if too_much < len(row) else None
        return row[too_little], tipping

    def _nearest_to_even(self) -> Changes:
        def distance(changes: Changes) -> float:
            return abs(self.records[changes].win_rate - 0.5)

        nearest = min(self.records, key=distance)
        return nearest if distance(nearest) <= WORTH_CHANGING else ()

    def _is_even(self, changes: Changes) -> bool:
        return _is_within(self._record(changes).win_rate, AIM)

    def _seems_near_even(self, changes: Changes) -> bool:
        return _is_within(self._record(changes).win_rate, NEAR_EVEN)

    def _is_playable(self, changes: Changes) -> bool:
        """Whether the scenario still stands. It may name a unit that is left out, or limit a budget."""
        try:
            self._staged(self.draft.text(changes))
        except InputError:
            return False
        return True

    def _staged(self, text: str) -> Contest:
        return stage_scenario(read_scenario(text, self.path), self.settings)

    def _record(self, changes: Changes) -> Record:
        """The result with these changes. The first time, they are played for as long as it is in doubt."""
        if changes in self.records:
            return self.records[changes]
        contest = self._staged(self.draft.text(changes))
        record = Record()
        with self.progress(f"Trying {counted(len(changes), 'change')}", self.games) as advance:
            while record.games < self.games and not record.has_a_clear_favorite:
                games = min(max(FIRST_GAMES, record.games), self.games - record.games)
                seed = pick(self.seeds, _SEEDS)
                result = run_trials(contest, self.workers, games=games, seed=seed, progress=advance)
                record.score += result.tally.score
                record.games += games
        attacker, defender = contest.sides
        self.notice(
            f"With {attacker.points:,} points against {defender.points:,}, "
            f"the attacker won {record.win_rate:.0%} of {counted(record.games, 'game')}."
        )
        self.records[changes] = record
        return record

    def _measure(self, changes: Changes) -> Odds:
        """The odds with these changes, from games that have not been played before."""
        scenario = read_scenario(self.draft.text(changes), self.path)
        contest = stage_scenario(scenario, self.settings)
        seed = pick(self.seeds, _SEEDS)
        with self.progress("Measuring the odds", self.games) as advance:
            result = run_trials(contest, self.workers, games=self.games, seed=seed, progress=advance)
        return Odds(
            win_rate=round(result.win_rate, 4),
            games=result.games,
            seed=seed,
            bots=result.bots,
            edition=contest.edition,
            version=__version__,
            points=(contest.sides[0].points, contest.sides[1].points),
            checksum=checksum(scenario.file),
            changes=tuple(handicaps.summary(changes)),
        )


def _odds_as_yaml(odds: Odds) -> str:
    data = odds.model_dump(mode="json", exclude_defaults=True)
    data["bots"] = inline(data["bots"])
    data["points"] = inline([int(points) if points.is_integer() else points for points in odds.points])
    return write_yaml({"odds": data})
