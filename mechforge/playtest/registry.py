"""The one list of the games that can be played.

To register a game, add it to `TITLES` and `RULEBOOKS`, and give it a `games/NAME/game.py` with a `GAME`
record. That module is imported only by `find_game`, so listing names and titles loads no game.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mechforge.core.diagnostic import NOWHERE, Code, InputError, Place
from mechforge.core.text import listed, match_key
from mechforge.library.editions import BOOK, MODERN

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from random import Random

    from mechforge.engine.match import Bot, Setup
    from mechforge.formats.scenario import ScenarioFile
    from mechforge.formats.yaml_file import YamlFile
    from mechforge.playtest.contest import Contest
    from mechforge.playtest.findings import Finding
    from mechforge.playtest.kit import Briefing, PrintedGame, Supplies
    from mechforge.playtest.reference import Topic
    from mechforge.playtest.scenario_order import ScenarioOrder
    from mechforge.playtest.tally import Tally
    from mechforge.rulesets.ruleset import Ruleset
    from mechforge.units.force import Roster, Unit

TITLES = {
    "battletech": "BattleTech",
    "alpha-strike": "Alpha Strike",
    "battleforce2": "BattleForce 2",
    "planetary-assault": "Planetary Assault",
    "acs": "Abstract Combat System",
}
"""Each game's title by its name, from the most detailed game to the least."""

RULEBOOKS = {
    "battletech": {BOOK: "BattleTech Rulebook of 1985", MODERN: "Total Warfare"},
    "alpha-strike": {BOOK: "Alpha Strike Box Set", MODERN: "Alpha Strike: Commander's Edition"},
    "battleforce2": {BOOK: "BattleForce 2 Rulebook"},
    "planetary-assault": {BOOK: "BattleForce 2 Rulebook"},
    "acs": {BOOK: "Abstract Combat System Open Beta"},
}
"""The title of each edition that a game can be played by."""

DEFAULT_GAME = "alpha-strike"
GAMES = (DEFAULT_GAME, *(name for name in TITLES if name != DEFAULT_GAME))
"""The games' names as help and messages list them, with the default first."""

BOTS = ("tactical", "random", "camper", "rusher")
"""Every bot that some game has, with the default first."""
NO_SUCH_GAME = Code("no-such-game", "This version cannot play a game of that name.")


@dataclass(frozen=True, kw_only=True)
class Game:
    """All that `playtest`, `rate`, `replay --check`, `scenario` and `print` need of one game."""

    name: str
    setup_type: "type[Setup]"
    scenario_model: "type[ScenarioFile]"
    bots: "Mapping[str, Callable[[Random], Bot]]"
    stage: "Callable[[tuple[Roster, Roster], Ruleset, Any, YamlFile], Contest]"
    """Makes two rosters and a scenario ready to play, or raises InputError."""

    points_name: str
    points: "Callable[[Unit, Ruleset], float | None]"
    """A unit's printed worth, or None if it cannot play."""
    squad: int
    """How many copies of a design `rate` fields against as many opponents."""
    squad_step: int = 1
    """How many copies of a design make one of the game's pieces."""

    suits: "Callable[[Roster, Roster], bool]"
    """Whether two forces are of a size for the game."""
    scale: str
    """That size, in words."""

    findings: "Callable[[Contest, Tally], Iterable[Finding]] | None" = None
    """The game's own tables about a play-test."""
    scenario_types: tuple[str, ...] = ()
    roll_scenario: "Callable[[ScenarioOrder], str] | None" = None
    """Gives the text of a scenario file."""
    is_essential: "Callable[[Unit], bool]" = lambda _unit: False
    """Whether `scenario --balance` must leave a unit as it is, although it has points."""

    briefing: "Callable[[PrintedGame], Briefing]"
    """The set-up, victory conditions and maps of a scenario's printed kit."""
    supplies: "Callable[[PrintedGame, int], Supplies]"
    """What the scenario gives side 0 or 1, for its printed sheets and counters."""
    reference: "Callable[[PrintedGame], Sequence[Topic]]"
    """The kit's reference page: the rules and tables that these two forces need."""

    @property
    def title(self) -> str:
        return TITLES[self.name]

    @property
    def points_heading(self) -> str:
        return self.points_name[0].upper() + self.points_name[1:]


def rulebook_of(contest: "Contest") -> str:
    """The title of the edition that a contest is played by."""
    return RULEBOOKS[contest.game][contest.edition]


def editions_to_choose(game: str) -> dict[str, str]:
    """The title of each of a game's editions by its name, or none if there is no choice."""
    editions = RULEBOOKS.get(game, {})
    return editions if len(editions) > 1 else {}


def game_name(typed: str) -> str | None:
    """The name of the game that was typed, whatever its case and spacing, or None if there is none."""
    return next((name for name in GAMES if match_key(name) == match_key(typed)), None)


def find_game(typed: str, at: Place = NOWHERE) -> Game:
    """The record of the game that was typed. Raises InputError, pointing `at`, if there is none."""
    name = game_name(typed)
    if name is None:
        raise InputError(NO_SUCH_GAME(f"this version cannot play `{typed}`", at, f"it plays {listed(GAMES)}"))
    game: Game = import_module(f"mechforge.games.{name.replace('-', '_')}.game").GAME
    return game
