"""Play-test: many games between two forces, in one game or in every game that suits them."""

from dataclasses import dataclass, replace
from pathlib import Path

from mechforge.app.destinations import check_ending
from mechforge.app.requests import ALL_GAMES, PLAYTEST_GAMES, SILENT, STANDARD_OUTPUT, Feedback, RequestError
from mechforge.app.sides import load_sides, warnings_of
from mechforge.app.workspace import Input, Workspace
from mechforge.core.ledger import keeping_inputs
from mechforge.core.text import listed
from mechforge.core.workers import workers
from mechforge.formats.outputs import write_output
from mechforge.playtest.comparison import Comparison, compare, stage_all
from mechforge.playtest.contest import Contest
from mechforge.playtest.findings import Finding
from mechforge.playtest.registry import BOTS, find_game
from mechforge.playtest.result import Playtest
from mechforge.playtest.scenarios import stage
from mechforge.playtest.statistics import games_expected
from mechforge.playtest.trials import Interrupted, Watch, check_run, run_trials
from mechforge.units.force import Roster

__all__ = ["Comparison", "Finding", "Playtest", "PlaytestRequest", "playtest", "report_page"]


@dataclass(frozen=True)
class PlaytestRequest:
    """`inputs` are two forces, or one scenario. With `scenario`, they replace its own forces.

    `game` is a game's name or ALL_GAMES. With `until`, such as 0.02, play stops before `games` once the
    interval is within that either way. Game number `log_game`, or else the first, is saved to `log`, and the
    two forces as that game leaves them are saved as rosters in the folder `survivors`. With `force`, they
    may replace rosters that are not inputs. `scheduler` is the address of a Dask cluster.
    """

    inputs: tuple[Input, ...]
    game: str | None = None
    scenario: Input | None = None
    games: int = PLAYTEST_GAMES
    until: float | None = None
    seed: int = 1
    bots: tuple[str, str] = (BOTS[0], BOTS[0])
    log: Path | None = None
    log_game: int | None = None
    scheduler: str | None = None
    survivors: Path | None = None
    force: bool = False


@keeping_inputs()
def playtest(
    workspace: Workspace, request: PlaytestRequest, feedback: Feedback = SILENT, watch: Watch | None = None
) -> Playtest | Comparison:
    """Play the games. After Ctrl-C the result is marked `interrupted`, and has those that were finished.

    Raises InputError, before any game, for a bad force or scenario.
    """
    _check(request)
    workspace.refresh(feedback)
    if request.game == ALL_GAMES:
        return _play_every_game(workspace, request, feedback, watch)
    return _play_one_game(workspace, request, feedback, watch)


def _check(request: PlaytestRequest) -> None:
    if len(request.inputs) > 2 or not (request.inputs or request.scenario):
        raise RequestError("give two forces or one scenario; put quotes around a name that has spaces")
    check_run(request.games, request.bots)
    saves_a_game = request.log or request.survivors
    if request.log_game and not (saves_a_game and 1 <= request.log_game <= request.games):
        raise RequestError(f"--log-game needs --log or --survivors, and a number from 1 to {request.games:,}")
    check_ending("--log", request.log, ".jsonl", ".json", ".log")
    if request.game == ALL_GAMES and (len(request.inputs) != 2 or request.scenario or saves_a_game):
        raise RequestError(
            "--game all takes two forces; a scenario, --log or --survivors belongs to one game"
        )
    if request.survivors and (request.survivors == STANDARD_OUTPUT or request.survivors.is_file()):
        raise RequestError("--survivors takes a folder, since each force gets a roster of its own")


def _check_bots(bots: tuple[str, str], contest: Contest) -> None:
    game = find_game(contest.game)
    for bot in bots:
        if bot not in game.bots:
            raise RequestError(f"{game.title} has no {bot} bot; choose {listed(game.bots, 'or')}")


def _play_one_game(
    workspace: Workspace, request: PlaytestRequest, feedback: Feedback, watch: Watch | None
) -> Playtest:
    if len(request.inputs) == 1 and not request.scenario:
        sides = load_sides(workspace, (), request.inputs[0], request.game)
    else:
        sides = load_sides(workspace, request.inputs, request.scenario or None, request.game)
    feedback.report(warnings_of(sides.a, sides.b))
    edition = workspace.settings.edition_choice
    contest = stage(sides.a, sides.b, request.game, sides.scenario, workspace.ruleset, edition)
    _check_bots(request.bots, contest)
    feedback.report(contest.diagnostics)
    saved = _save_survivors(workspace, request, contest, (sides.a, sides.b), feedback)
    if request.log:
        from mechforge.playtest.replays import record

        number = request.log_game or 1
        write_output(request.log, record(contest, request.seed, request.bots, number), "game log")
        if request.log != STANDARD_OUTPUT:
            feedback.notice(f"Saved game {number} as {request.log}")

    with workers(workspace.jobs, request.scheduler) as pool:
        try:
            with feedback.progress("Playing", games_expected(request.games, request.until)) as advance:
                result = run_trials(
                    contest,
                    pool,
                    games=request.games,
                    seed=request.seed,
                    bots=request.bots,
                    until=request.until,
                    progress=advance,
                    watch=watch,
                )
        except Interrupted as stop:
            result = stop.result
    return replace(result, survivors=saved)


def _save_survivors(
    workspace: Workspace,
    request: PlaytestRequest,
    contest: Contest,
    rosters: tuple[Roster, Roster],
    feedback: Feedback,
) -> tuple[str, ...]:
    """Save the forces after one game, if that was asked for. Returns the paths of A's and B's rosters."""
    if not request.survivors:
        return ()
    from mechforge.app.survivors import save_survivors
    from mechforge.playtest.survivors import forces_after

    number = request.log_game or 1
    after = forces_after(
        contest, rosters, workspace.ruleset, seed=request.seed, bots=request.bots, number=number
    )
    paths = save_survivors(after, request.survivors, workspace.settings, request.force, feedback)
    feedback.notice(f"Saved the forces after game {number} as {listed(map(str, paths))}")
    return tuple(map(str, paths))


def _play_every_game(
    workspace: Workspace, request: PlaytestRequest, feedback: Feedback, watch: Watch | None
) -> Comparison:
    a, b, _ = load_sides(workspace, request.inputs)
    feedback.report(warnings_of(a, b))
    contests, passed_over = stage_all(a, b, workspace.ruleset, workspace.settings.edition_choice)
    for contest in contests:
        _check_bots(request.bots, contest)
    feedback.report(dict.fromkeys(found for contest in contests for found in contest.diagnostics))
    with workers(workspace.jobs, request.scheduler) as pool:
        return compare(
            (contests, passed_over),
            pool,
            games=request.games,
            seed=request.seed,
            bots=request.bots,
            until=request.until,
            progress=feedback.progress,
            watch=watch,
        )


def report_page(result: Playtest | Comparison) -> str:
    """A result as a web page with charts."""
    from mechforge.playtest import pages  # Only a page needs the templates.

    return pages.report_page(result) if isinstance(result, Playtest) else pages.comparison_page(result)
