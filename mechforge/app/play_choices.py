"""What there is to choose for a play-test or a rating, and the request that the choices come to.

`load_players` needs the library. `set_up` does not, so a server may go on with other requests meanwhile.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from mechforge.app.playtest import PlaytestRequest
from mechforge.app.rate import RateRequest
from mechforge.app.requests import (
    ALL_GAMES,
    LARGEST_SEED,
    PLAYTEST_GAMES,
    RATING_GAMES,
    RATING_OPPONENTS,
    RequestError,
)
from mechforge.app.sides import has_illegal_designs, load_sides, warnings_of
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.formats.detect import kind_of
from mechforge.library.editions import BOOK, MODERN
from mechforge.library.settings import Settings
from mechforge.playtest.comparison import stage_all, suited
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import BOTS, DEFAULT_GAME, TITLES, Game, editions_to_choose, find_game
from mechforge.playtest.scenarios import Scenario, check_usable, stage
from mechforge.units.force import Roster

MOST_GAMES = 100_000
MOST_OPPONENTS = 100
_EDITIONS_OF_ALL = {BOOK: "Each game's first rulebook", MODERN: "Total Warfare and Commander's Edition"}

Mode = Literal["fight", "scenario", "rate"]


class PlayChoices(BaseModel):
    """All that a player may have chosen. A choice that does not bear on the mode is kept, and is not used.

    `a` fights `b`, or is rated. A `scenario` is played with its own forces, or with `own` and `other`.
    """

    model_config = ConfigDict(frozen=True)

    mode: Mode | None = None
    a: str = ""
    b: str = ""
    scenario: str = ""
    own: str = ""
    other: str = ""
    game: str = ""
    edition: str | None = None
    allow_illegal: bool = False
    games: int = Field(PLAYTEST_GAMES, ge=1, le=MOST_GAMES)
    seed: int = Field(1, ge=0, le=LARGEST_SEED)
    bot_a: str = BOTS[0]
    bot_b: str = BOTS[0]
    opponents: int = Field(RATING_OPPONENTS, ge=1, le=MOST_OPPONENTS)
    squad_games: int = Field(RATING_GAMES, ge=2, le=MOST_GAMES)

    @property
    def chosen_mode(self) -> Mode:
        return self.mode or ("scenario" if self.scenario else "fight")


@dataclass
class Players:
    """What the choices name, as far as it could be read. The dicts go by the names of the choices."""

    inputs: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    rosters: list[Roster] = field(default_factory=list)
    scenario: Scenario | None = None
    findings: list[Diagnostic] = field(default_factory=list)
    has_illegal_designs: bool = False


class GameOnOffer(NamedTuple):
    """A game, and whether it `suits` the forces. `scale` says which forces it is for."""

    name: str
    title: str
    scale: str
    suits: bool


class Prospect(NamedTuple):
    """One game as it would be played."""

    game: Game
    contest: Contest


@dataclass
class SetUp:
    """What there is to choose, and what would be played. There is no `request` until all is in order.

    `game` is the chosen one's name, or ALL_GAMES. `printed` has each design to be rated, with its points.
    """

    findings: list[Diagnostic]
    games: list[GameOnOffer] = field(default_factory=list)
    game: str = ""
    bots: tuple[str, ...] = ()
    prospects: list[Prospect] = field(default_factory=list)
    printed: list[tuple[str, float | None]] = field(default_factory=list)
    points_name: str = ""
    title: str = ""
    request: PlaytestRequest | RateRequest | None = None

    @property
    def editions(self) -> dict[str, str]:
        """The title of each edition by its name, or none if there is no choice."""
        return _EDITIONS_OF_ALL if self.game == ALL_GAMES else editions_to_choose(self.game)


def load_players(workspace: Workspace, choices: PlayChoices, input_of: Callable[[str], str]) -> Players:
    """Read the forces or the scenario. `input_of` gives the input that a choice names."""
    players = Players()
    names = {"fight": ("a", "b"), "rate": ("a",), "scenario": ("scenario", "own", "other")}[
        choices.chosen_mode
    ]
    for name in names:
        if not getattr(choices, name) or (name == "other" and not choices.own):
            continue
        try:
            players.inputs[name] = input_of(getattr(choices, name))
            if name != "scenario":
                _load_force(workspace, name, players)
        except InputError as error:
            players.findings += error.diagnostics

    if "scenario" in players.inputs and not players.findings:
        try:
            a, b, scenario = load_sides(workspace, _forces_of(players), players.inputs["scenario"])
        except InputError as error:
            players.findings += error.diagnostics
        else:
            assert scenario
            players.rosters = [a, b]
            players.scenario = scenario
            players.titles["scenario"] = scenario.name
    if has_errors(players.findings):
        players.has_illegal_designs = any(
            has_illegal_designs(workspace, given) for given in players.inputs.values()
        )
    return players


def _load_force(workspace: Workspace, name: str, players: Players) -> None:
    given = players.inputs[name]
    if (kind := kind_of(given)) in ("scenario", "map"):
        raise RequestError(f"a {kind} cannot be a side; choose a unit or a force")
    roster = workspace.load_force([given])
    players.titles[name] = roster.name
    check_usable(roster)
    players.rosters.append(roster)


def _forces_of(players: Players) -> tuple[str, ...]:
    return tuple(given for name, given in players.inputs.items() if name != "scenario")


def set_up(players: Players, choices: PlayChoices, settings: Settings) -> SetUp:
    """A chosen game or bot that does not suit the forces gives way to one that does."""
    ready = SetUp([*players.findings, *warnings_of(*players.rosters)])
    mode = choices.chosen_mode
    if players.findings:
        return ready
    try:
        if mode == "rate" and players.rosters:
            _set_up_rating(ready, players, choices, settings)
        elif players.scenario or (mode == "fight" and len(players.rosters) == 2):
            _set_up_playtest(ready, players, choices, settings)
    except InputError as error:
        ready.findings += error.diagnostics
    return ready


def _set_up_playtest(ready: SetUp, players: Players, choices: PlayChoices, settings: Settings) -> None:
    a, b = players.rosters
    if players.scenario:
        ready.game = players.scenario.game
    else:
        ready.games = _games_on_offer(suited(a, b))
        suiting = [each.name for each in ready.games if each.suits]
        ready.game = _chosen_game(choices.game, [*suiting, ALL_GAMES] if len(suiting) > 1 else suiting)

    edition = settings.edition_choice
    if not ready.editions:
        edition = edition._replace(asked=None)
    if ready.game == ALL_GAMES:
        contests, _ = stage_all(a, b, settings.ruleset, edition)
    else:
        contests = [stage(a, b, ready.game, players.scenario, settings.ruleset, edition)]
    ready.prospects = [Prospect(find_game(contest.game), contest) for contest in contests]
    ready.findings += [found for contest in contests for found in contest.diagnostics]
    ready.bots = tuple(bot for bot in BOTS if all(bot in each.game.bots for each in ready.prospects))
    bot_a, bot_b = (bot if bot in ready.bots else BOTS[0] for bot in (choices.bot_a, choices.bot_b))
    ready.title = contests[0].title
    ready.request = PlaytestRequest(
        _forces_of(players),
        game=None if players.scenario else ready.game,
        scenario=players.inputs.get("scenario"),
        games=choices.games,
        seed=choices.seed,
        bots=(bot_a, bot_b),
    )


def _set_up_rating(ready: SetUp, players: Players, choices: PlayChoices, settings: Settings) -> None:
    (roster,) = players.rosters
    points = {
        name: [find_game(name).points(unit, settings.ruleset) for unit in roster.units] for name in TITLES
    }
    playable = [name for name in TITLES if any(points[name])]
    ready.games = _games_on_offer(playable)
    ready.game = _chosen_game(choices.game, playable)
    ready.points_name = find_game(ready.game).points_name
    names = (unit.name for unit in roster.units)
    ready.printed = list(dict.fromkeys(zip(names, points[ready.game], strict=True)))
    ready.title = f"The worth of {roster.name}"
    ready.request = RateRequest(
        _forces_of(players),
        game=ready.game,
        opponents=choices.opponents,
        games=choices.squad_games,
        seed=choices.seed,
        keep_going=True,
    )


def _games_on_offer(suiting: Iterable[str]) -> list[GameOnOffer]:
    return [
        GameOnOffer(name, title, find_game(name).scale, name in suiting) for name, title in TITLES.items()
    ]


def _chosen_game(wanted: str, choices: list[str]) -> str:
    """Where no game suits, the usual one is tried, and its own findings say what is wrong."""
    return next((name for name in (wanted, DEFAULT_GAME, *choices) if name in choices), DEFAULT_GAME)
