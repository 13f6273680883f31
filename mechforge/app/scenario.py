"""Scenario: roll up a scenario's type, map and forces, as a file to edit, print and play-test."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from mechforge.app.destinations import check_ending
from mechforge.app.requests import SILENT, Feedback, RequestError, check_range
from mechforge.app.workspace import Workspace
from mechforge.core.ledger import keeping_inputs
from mechforge.formats.outputs import write_output
from mechforge.playtest.contest import Contest
from mechforge.playtest.random_scenario import games_that_roll, roll_scenario
from mechforge.playtest.registry import rulebook_of

_RANDOM_SEEDS = 1_000_000


@dataclass(frozen=True)
class ScenarioRequest:
    """`kind` is one of the game's types of scenario, and `points` each side's budget.

    Either is rolled if it is None, and so is the seed. Without `output` no file is written.
    """

    game: str | None
    kind: str | None = None
    points: int | None = None
    seed: int | None = None
    output: Path | None = None
    overwrite: bool = False


@dataclass(frozen=True)
class RolledScenario:
    """A scenario file's text, the contest that it stages, and the seed that repeats it."""

    text: str
    contest: Contest
    seed: int
    file: Path | None

    def as_json(self) -> dict[str, object]:
        contest = self.contest
        return {
            "name": contest.title,
            "game": contest.game,
            "edition": rulebook_of(contest),
            "seed": self.seed,
            "sides": [{"name": side.name, "points": side.points} for side in contest.sides],
            "terms": list(contest.terms),
            "text": self.text,
            "file": str(self.file) if self.file else None,
            "diagnostics": [each.as_json() for each in contest.diagnostics],
        }


@keeping_inputs()
def scenario(workspace: Workspace, request: ScenarioRequest, feedback: Feedback = SILENT) -> RolledScenario:
    """Raises InputError if no forces fit the budget, or if the file exists."""
    check_ending("--output", request.output, ".yaml", ".yml")
    check_range("points", request.points, 1, 1_000_000)
    if request.game is None:
        raise RequestError(f"give --game: {games_that_roll()}")
    workspace.refresh(feedback)
    seed = secrets.randbelow(_RANDOM_SEEDS) if request.seed is None else request.seed
    try:
        text, contest = roll_scenario(
            request.game, workspace.settings, type=request.kind, points=request.points, seed=seed
        )
    except ValueError as error:
        raise RequestError(str(error)) from None
    feedback.report(contest.diagnostics)
    if request.output:
        write_output(request.output, text, "scenario", overwrite=request.overwrite)
    return RolledScenario(text, contest, seed, request.output)
