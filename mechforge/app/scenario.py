"""Scenario: roll up a scenario's type, map and forces, or even them by play, as a file to edit and print."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from mechforge.app.destinations import check_ending
from mechforge.app.factions import FactionWish
from mechforge.app.requests import (
    BALANCE_GAMES,
    BALANCE_GAMES_RANGE,
    SILENT,
    Feedback,
    RequestError,
    check_range,
)
from mechforge.app.sides import scenario_of
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.ledger import keeping_inputs
from mechforge.core.workers import workers
from mechforge.formats.outputs import check_output, write_output
from mechforge.formats.scenario import Odds
from mechforge.playtest.balancing import Balancer, is_near_even
from mechforge.playtest.contest import BAD_SCENARIO, Contest
from mechforge.playtest.odds import interval_of
from mechforge.playtest.random_scenario import ROLLED, games_that_roll, roll_scenario
from mechforge.playtest.registry import rulebook_of
from mechforge.playtest.scenarios import Scenario, read_scenario, stage_scenario

_RANDOM_SEEDS = 1_000_000
NOT_EVEN = Code("not-balanced", "`--balance` could not bring a scenario's win rate near a half.", "warning")


@dataclass(frozen=True)
class ScenarioRequest:
    """`kind` is one of the game's types of scenario, and `points` each side's budget.

    Either is rolled if it is None, and so is the seed. With `balance` the forces are evened by play, with up
    to `games` games for each version of them; a `source` is then a scenario to even in place of a rolled one.
    Without `output` no file is written. `factions` are the attacker's and then the defender's; those, and the
    `year` or `era`, are rolled too if they are not given.
    """

    game: str | None
    kind: str | None = None
    points: int | None = None
    seed: int | None = None
    balance: bool = False
    source: Input | None = None
    games: int | None = None
    output: Path | None = None
    overwrite: bool = False
    factions: tuple[str, ...] = ()
    year: int | None = None
    era: str | None = None
    salvage: bool = False


@dataclass(frozen=True)
class MadeScenario:
    """A scenario file's text, the contest that it stages, and the seed that repeats it.

    It has `odds` if it was balanced.
    """

    text: str
    contest: Contest
    seed: int
    file: Path | None
    odds: Odds | None

    @property
    def changes(self) -> tuple[str, ...]:
        """What balancing did to the forces, in sentences."""
        return self.odds.changes if self.odds else ()

    def as_json(self) -> dict[str, object]:
        contest = self.contest
        return {
            "name": contest.title,
            "game": contest.game,
            "edition": rulebook_of(contest),
            "seed": self.seed,
            "sides": [{"name": side.name, "points": side.points} for side in contest.sides],
            "terms": list(contest.terms),
            "odds": _odds_as_json(self.odds) if self.odds else None,
            "text": self.text,
            "file": str(self.file) if self.file else None,
            "diagnostics": [each.as_json() for each in contest.diagnostics],
        }


def _odds_as_json(odds: Odds) -> dict[str, object]:
    return {
        "win_rate": odds.win_rate,
        "interval": [round(end, 6) for end in interval_of(odds)],
        "near_even": is_near_even(odds),
        "games": odds.games,
        "seed": odds.seed,
        "bots": list(odds.bots),
        "changes": list(odds.changes),
    }


@keeping_inputs()
def scenario(workspace: Workspace, request: ScenarioRequest, feedback: Feedback = SILENT) -> MadeScenario:
    """Raises InputError if no forces fit the budget, if the source is bad, or if the file exists."""
    _check(request)
    workspace.refresh(feedback)
    seed = secrets.randbelow(_RANDOM_SEEDS) if request.seed is None else request.seed
    if request.source:
        given = scenario_of(request.source, request.game)
        made = _balanced(workspace, request, given, seed, feedback)
    else:
        findings: list[Diagnostic] = []
        made = _rolled(workspace, request, seed, findings)
        if request.balance:
            made = _balanced(workspace, request, read_scenario(made.text, ROLLED), seed, feedback)
        diagnostics = tuple(dict.fromkeys((*findings, *made.contest.diagnostics)))
        made = replace(made, contest=replace(made.contest, diagnostics=diagnostics))
    feedback.report(made.contest.diagnostics)
    if request.output:
        write_output(request.output, made.text, "scenario", overwrite=request.overwrite)
    return made


def _check(request: ScenarioRequest) -> None:
    check_ending("--output", request.output, ".yaml", ".yml")
    check_range("points", request.points, 1, 1_000_000)
    check_range("games", request.games, *BALANCE_GAMES_RANGE)
    if request.source and not request.balance:
        raise RequestError("to even a scenario that you have, add --balance; to roll one, give only --game")
    if request.games and not request.balance:
        raise RequestError("--games needs --balance")
    if request.source and (request.kind or request.points):
        raise RequestError("--type and --points are for rolling a scenario, not for one that you have")
    if request.source and (request.factions or request.year or request.era or request.salvage):
        raise RequestError("--faction, --year, --era and --salvage are for rolling a scenario")
    if len(request.factions) > 2:
        raise RequestError("Give --faction at most twice: for the attacker, and then for the defender.")
    FactionWish(year=request.year, era=request.era).check()


def _rolled(
    workspace: Workspace, request: ScenarioRequest, seed: int, findings: list[Diagnostic]
) -> MadeScenario:
    if request.game is None:
        raise RequestError(f"give --game: {games_that_roll()}")
    try:
        text, contest = roll_scenario(
            request.game,
            workspace.settings,
            type=request.kind,
            points=request.points,
            seed=seed,
            factions=request.factions,
            year=request.year,
            era=request.era,
            salvage=request.salvage,
            findings=findings,
        )
    except ValueError as error:
        raise RequestError(str(error)) from None
    return MadeScenario(text, contest, seed, request.output, odds=None)


def _moved(given: Scenario, output: Path, workspace: Workspace) -> Scenario:
    """The scenario as it would be read from `output`. Raises InputError if it could not be played there."""
    stage_scenario(given, workspace.settings)  # Its own faults are shown in its own file.
    moved = read_scenario(given.text, str(output), given.game)
    try:
        stage_scenario(moved, workspace.settings)
    except InputError:
        message = "the scenario names files by their paths from its own folder, and this is another"
        remedy = f"save it in the same folder as {given.file.file}"
        raise InputError(BAD_SCENARIO(message, Place(str(output)), remedy)) from None
    return moved


def _balanced(
    workspace: Workspace, request: ScenarioRequest, given: Scenario, seed: int, feedback: Feedback
) -> MadeScenario:
    if request.output:
        given = _moved(given, request.output, workspace)
        check_output(request.output, "scenario", overwrite=request.overwrite)
    with workers(workspace.jobs) as pool:
        balancer = Balancer(
            given,
            workspace.settings,
            pool,
            games=request.games or BALANCE_GAMES,
            seed=seed,
            progress=feedback.progress,
            notice=feedback.notice,
        )
        text, contest, odds = balancer.balance()
    if not is_near_even(odds):
        message = (
            f"no near-even forces were found: the attacker won {odds.win_rate:.0%} of {odds.games:,} games"
        )
        warning = NOT_EVEN(message, help="try another --seed or more --games, or change the scenario's terms")
        contest = replace(contest, diagnostics=(*contest.diagnostics, warning))
    return MadeScenario(text, contest, seed, request.output, odds)
