"""What there is to choose for a play-test or a rating, and the request that the choices come to.

`load_players` needs the library. `set_up` does not, so a server may go on with other requests meanwhile.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from mechforge.app.playtest import PlaytestRequest
from mechforge.app.rate import RateRequest, distinct_units
from mechforge.app.requests import (
    ALL_GAMES,
    LARGEST_SEED,
    PLAYTEST_GAMES,
    RATING_GAMES,
    RATING_OPPONENTS,
    RequestError,
)
from mechforge.app.rivals import Rivals, rivals_of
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

    `a` fights `b`, or is rated, perhaps `against` one unit or force. A `scenario` is played with its own
    forces, or with `own` and `other`. `until` is the margin, in percent, at which play stops early.
    """

    model_config = ConfigDict(frozen=True)

    mode: Mode | None = None
    a: str = ""
    b: str = ""
    against: str = ""
    scenario: str = ""
    own: str = ""
    other: str = ""
    game: str = ""
    edition: str | None = None
    allow_illegal: bool = False
    games: int = Field(PLAYTEST_GAMES, ge=1, le=MOST_GAMES)
    until: int | None = Field(None, ge=1, le=50)
    seed: int = Field(1, ge=0, le=LARGEST_SEED)
    bot_a: str = BOTS[0]
    bot_b: str = BOTS[0]
    opponents: int = Field(RATING_OPPONENTS, ge=1, le=MOST_OPPONENTS)
    squad_games: int = Field(RATING_GAMES, ge=2, le=MOST_GAMES)

    @property
    def chosen_mode(self) -> Mode:
        return self.mode or ("scenario" if self.scenario else "fight")

    @property
    def named(self) -> list[str]:
        """The choices that name an input, and bear on the mode."""
        names = {
            "fight": ["a", "b"],
            "rate": ["a", "against"] if self.a else [],
            "scenario": ["scenario", "own", "other"] if self.own else ["scenario"],
        }
        return [name for name in names[self.chosen_mode] if getattr(self, name)]


@dataclass
class Players:
    """What the choices name, as far as it could be read. The dicts go by the names of the choices.

    A fight that has only one side so far has `rivals` for it.
    """

    inputs: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    rosters: list[Roster] = field(default_factory=list)
    scenario: Scenario | None = None
    findings: list[Diagnostic] = field(default_factory=list)
    has_illegal_designs: bool = False
    rivals: Rivals | None = None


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
    for name in choices.named:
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
    elif choices.chosen_mode == "fight" and len(players.rosters) == 1:
        players.rivals = rivals_of(workspace, players.rosters[0])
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
    """Unless a game was chosen, it is one that suits the forces. A bot that the game lacks gives way."""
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
        is_on_offer = choices.game in TITLES or (choices.game == ALL_GAMES and len(suiting) > 1)
        ready.game = choices.game if is_on_offer else _usual_game(suiting)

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
        until=choices.until / 100 if choices.until else None,
        seed=choices.seed,
        bots=(bot_a, bot_b),
    )


def _set_up_rating(ready: SetUp, players: Players, choices: PlayChoices, settings: Settings) -> None:
    roster = players.rosters[0]
    units = distinct_units(roster)
    points = {name: [find_game(name).points(unit, settings.ruleset) for unit in units] for name in TITLES}
    playable = [name for name in TITLES if any(points[name])]
    ready.games = _games_on_offer(playable)
    ready.game = choices.game if choices.game in playable else _usual_game(playable)
    ready.points_name = find_game(ready.game).points_name
    ready.printed = list(zip((unit.name for unit in units), points[ready.game], strict=True))
    ready.title = f"The worth of {roster.name}"
    ready.request = RateRequest(
        (players.inputs["a"],),
        game=ready.game,
        against=(players.inputs["against"],) if choices.against else (),
        opponents=choices.opponents,
        games=choices.squad_games,
        seed=choices.seed,
        keep_going=True,
    )


def _games_on_offer(suiting: Iterable[str]) -> list[GameOnOffer]:
    return [
        GameOnOffer(name, title, find_game(name).scale, name in suiting) for name, title in TITLES.items()
    ]


def _usual_game(suiting: list[str]) -> str:
    """Where no game suits, the default is tried, and its own findings say what is wrong."""
    return suiting[0] if suiting and DEFAULT_GAME not in suiting else DEFAULT_GAME
