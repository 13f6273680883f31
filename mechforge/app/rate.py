"""Rate: what designs are worth in play, beside their printed points."""

from dataclasses import dataclass, field
from math import inf

from mechforge.app.requests import RATING_GAMES, RATING_OPPONENTS, SILENT, Feedback, check_range
from mechforge.app.sides import warnings_of
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.workers import workers
from mechforge.playtest import rating
from mechforge.playtest.ladder import usual_games
from mechforge.playtest.rating_result import CAVEAT, MatchUp, Rating
from mechforge.playtest.registry import DEFAULT_GAME
from mechforge.playtest.scenarios import check_usable
from mechforge.units.force import Roster, Unit

__all__ = ["CAVEAT", "MatchUp", "RateRequest", "Rated", "Rating", "rate", "report_page"]


@dataclass(frozen=True)
class RateRequest:
    """`against` are the opponents; without any, `opponents` of them are taken from across the library.

    Up to `games` are played between each pair of squads. With `keep_going`, a design that cannot
    be rated is reported and passed over; otherwise it raises InputError.
    """

    inputs: tuple[Input, ...]
    game: str = DEFAULT_GAME
    against: tuple[Input, ...] = ()
    opponents: int = RATING_OPPONENTS
    games: int = RATING_GAMES
    seed: int = 1
    scheduler: str | None = None
    keep_going: bool = False


@dataclass
class Rated:
    """`ratings` run from the best bargain to the worst, and then come any with no figure.

    `designs` is how many there were to rate.
    """

    designs: int
    ratings: list[Rating] = field(default_factory=list)
    failed: bool = False
    interrupted: bool = False


def rate(workspace: Workspace, request: RateRequest, feedback: Feedback = SILENT) -> Rated:
    """Rate every distinct design of the inputs. After Ctrl-C the result has those that were finished."""
    check_range("opponents", request.opponents, 1, 100)
    check_range("games", request.games, 2, 100_000)
    workspace.refresh(feedback)
    roster = workspace.load_force(request.inputs)
    designs = distinct_units(roster)
    rated = Rated(len(designs))

    def pass_over(error: InputError) -> None:
        if not request.keep_going:
            raise error
        feedback.report(error.diagnostics)
        rated.failed = True

    try:
        check_usable(roster)
        feedback.report(warnings_of(roster))
    except InputError as error:
        pass_over(error)
    opponents = _opponents(workspace, request, feedback)

    with workers(workspace.jobs, request.scheduler) as pool:
        try:
            games = len(designs) * len(opponents) * usual_games(request.games)
            with feedback.progress("Rating", games) as advance:
                for design in designs:
                    try:
                        found = rating.rate(
                            design,
                            opponents,
                            game=request.game,
                            games=request.games,
                            seed=request.seed,
                            workers=pool,
                            ruleset=workspace.ruleset,
                            edition=workspace.settings.edition_choice,
                            progress=advance,
                        )
                        rated.ratings.append(found)
                    except InputError as error:
                        pass_over(error)
        except KeyboardInterrupt:
            rated.interrupted = True
    rated.ratings.sort(key=lambda each: inf if each.gap is None else -each.gap)
    return rated


def _opponents(workspace: Workspace, request: RateRequest, feedback: Feedback) -> list[Unit]:
    if not request.against:
        return rating.spread_of(workspace.library, request.opponents)
    chosen = workspace.load_force(request.against)
    check_usable(chosen)
    feedback.report(warnings_of(chosen))
    return distinct_units(chosen)


def distinct_units(roster: Roster) -> list[Unit]:
    """A force's units. Copies of one design with like warriors count once."""
    found: dict[object, Unit] = {}
    for unit in roster.units:
        pilot = unit.pilot
        skills = (pilot.gunnery, pilot.piloting, pilot.skill, pilot.abilities)
        found.setdefault((unit.name, unit.source, unit.card, skills), unit)
    return list(found.values())


def report_page(rated: Rated) -> str:
    """The ratings as a web page with charts."""
    from mechforge.playtest.pages import rating_page  # Only a page needs the templates.

    return rating_page(rated.ratings)
