"""The same two forces in every game that suits their size, with the results side by side."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.progress import Progress
from mechforge.core.text import listed
from mechforge.core.workers import Workers
from mechforge.library.editions import UNCHOSEN, EditionChoice
from mechforge.playtest.contest import Contest
from mechforge.playtest.findings import Column, Finding
from mechforge.playtest.registry import TITLES, find_game
from mechforge.playtest.result import Playtest
from mechforge.playtest.scenarios import stage
from mechforge.playtest.statistics import games_expected
from mechforge.playtest.trials import Interrupted, Watch, run_trials
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster

NO_GAME_SUITS = Code("no-game-suits", "No game can be played with these two forces.")


@dataclass(frozen=True)
class Comparison:
    """Two forces' play-tests in several games.

    `results` run from the most detailed game to the least. `passed_over` says why any is missing.
    """

    results: tuple[Playtest, ...]
    passed_over: dict[str, str]
    interrupted: bool = False

    @property
    def title(self) -> str:
        return self.results[0].contest.title

    @property
    def verdicts(self) -> list[str]:
        """Each game against the most detailed. A gap counts only if the two intervals do not overlap."""
        first, *others = self.results
        side_a = first.contest.sides[0].name
        most_detailed = _title(first)
        if not others:
            return [f"Only {most_detailed} was played, so there is nothing to compare it with."]
        verdicts = []
        for each in others:
            if each.interval[0] > first.interval[1] or each.interval[1] < first.interval[0]:
                effect = "flatters" if each.win_rate > first.win_rate else "hurts"
                rates = f"{each.win_rate:.0%} there, against {first.win_rate:.0%} in {most_detailed}"
                verdicts.append(f"{_title(each)} {effect} {side_a} (A): it scores {rates}.")
            else:
                verdicts.append(
                    f"{_title(each)} and {most_detailed} differ by no more than luck could explain."
                )
        return verdicts

    @property
    def tables(self) -> list[Finding]:
        return [table for table in (self._games(), self._units()) if table.rows]

    def _games(self) -> Finding:
        """A row for each game."""
        columns = (
            Column("game", "Game"),
            Column("edition", "Edition"),
            Column("points", "Points, A to B"),
            Column("games", "Games", ","),
            Column("win_rate", "A's win rate", ".1%", bar=True),
            Column("interval", "95% interval"),
            Column("draws", "Draws", ".0%"),
            Column("turns", "Turns", ".1f"),
        )
        rows = [
            (
                _title(each),
                each.rulebook,
                " to ".join(f"{side.points:,}" for side in each.contest.sides)
                + f" {find_game(each.contest.game).points_name}",
                each.games,
                each.win_rate,
                " to ".join(f"{end:.0%}" for end in each.interval),
                each.draws / each.games,
                each.mean_turns,
            )
            for each in self.results
        ]
        return Finding("games", "Each game", columns, rows)

    def _units(self) -> Finding:
        """A row for each unit, in the games that field the same units as the first and not larger groups."""
        first = self.results[0].units
        alike = [each for each in self.results if _names(each) == _names(self.results[0])]
        columns = [Column("tag", ""), Column("name", "Unit")]
        rows: list[list[str | float]] = [[unit.tag, unit.name] for unit in first]
        for each in alike:
            game = each.contest.game
            units = each.units
            columns += (
                Column(f"{game} damage", f"{_title(each)}: damage", ".0%"),
                Column(f"{game} survival", "survives", ".0%"),
            )
            whole = sum(unit.damage for unit in units) or 1
            for row, unit in zip(rows, units, strict=True):
                row += unit.damage / whole, unit.survival
        note = "Damage is the unit's share of all that both sides dealt."
        return Finding("units", "Each unit", tuple(columns), rows if len(alike) > 1 else [], note)

    def as_json(self) -> dict[str, object]:
        return {
            "game": "all",
            "results": [each.as_json() for each in self.results],
            "passed_over": self.passed_over,
            "verdicts": self.verdicts,
            "interrupted": self.interrupted,
        }


def _title(result: Playtest) -> str:
    return TITLES[result.contest.game]


def _names(result: Playtest) -> list[list[str]]:
    return [[unit.name for unit in side.units] for side in result.contest.sides]


def suited(a: Roster, b: Roster) -> list[str]:
    """The games for forces of this size, the most detailed first."""
    return [name for name in TITLES if find_game(name).suits(a, b)]


def stage_all(
    a: Roster, b: Roster, ruleset: Ruleset | None = None, edition: EditionChoice = UNCHOSEN
) -> tuple[list[Contest], dict[str, str]]:
    """A contest for each game that can be played, and the reason for each that cannot."""
    return stage_each(suited(a, b), lambda game: stage(a, b, game, ruleset=ruleset, edition=edition))


def stage_each(
    fitting: Collection[str], contest_in: Callable[[str], Contest]
) -> tuple[list[Contest], dict[str, str]]:
    """The contest of each `fitting` game that can be played, and the reason for every other game."""
    contests = []
    passed_over = {}
    for name in TITLES:
        if name not in fitting:
            passed_over[name] = f"it is for {find_game(name).scale}"
            continue
        try:
            contests.append(contest_in(name))
        except InputError as error:
            passed_over[name] = listed(each.message for each in error.diagnostics if each.severity == "error")
    if not contests:
        reasons = "; ".join(f"{name}: {reason}" for name, reason in passed_over.items())
        raise InputError(
            NO_GAME_SUITS(f"no game suits these forces ({reasons})", help="name one with --game")
        )
    return contests, passed_over


def compare(
    staged: tuple[list[Contest], dict[str, str]],
    pool: Workers,
    *,
    games: int,
    seed: int,
    bots: tuple[str, str],
    until: float | None,
    progress: Progress,
    watch: Watch | None = None,
) -> Comparison:
    """Play each contest. After Ctrl-C it gives those played so far, if there are any."""
    contests, passed_over = staged
    done = Comparison((), passed_over)
    for contest in contests:
        try:
            with progress(find_game(contest.game).title, games_expected(games, until)) as advance:
                result = run_trials(
                    contest,
                    pool,
                    games=games,
                    seed=seed,
                    bots=bots,
                    until=until,
                    progress=advance,
                    watch=watch,
                )
        except Interrupted as stop:
            results = tuple(each for each in (*done.results, stop.result) if each.games)
            if not results:
                raise
            unplayed = {each.game: "the run was stopped first" for each in contests[len(results) :]}
            return Comparison(results, passed_over | unplayed, interrupted=True)
        done = replace(done, results=(*done.results, result))
    return done
