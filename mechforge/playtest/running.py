"""A play-test in one call."""

from collections.abc import Callable

from mechforge.core.workers import workers
from mechforge.library.editions import UNCHOSEN, EditionChoice
from mechforge.playtest.result import Playtest
from mechforge.playtest.scenarios import Scenario, stage
from mechforge.playtest.trials import check_run, run_trials
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster


def playtest(
    a: Roster,
    b: Roster,
    *,
    game: str | None = None,
    games: int = 200,
    seed: int = 1,
    scenario: Scenario | None = None,
    bots: tuple[str, str] = ("tactical", "tactical"),
    until: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    ruleset: Ruleset | None = None,
    edition: EditionChoice = UNCHOSEN,
    progress: Callable[[int], None] | None = None,
) -> Playtest:
    """Play two forces against each other. The result depends on the seed, and never on `jobs` or `scheduler`.

    With `until`, such as 0.02, it stops before `games` once the interval is within that either way. Units
    that cannot play are named in the result. Raises InputError, before any game, for a bad scenario or side.
    """
    contest = stage(a, b, game, scenario, ruleset, edition)
    check_run(games, bots)
    with workers(jobs, scheduler) as pool:
        return run_trials(contest, pool, games=games, seed=seed, bots=bots, until=until, progress=progress)
