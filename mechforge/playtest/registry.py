"""The one list of the games that can be played.

To register a game, add it to `TITLES` and give it a `games/NAME/game.py` with a `GAME` record. That module
is imported only by `find_game`, so listing names and titles loads no game.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mechforge.core.diagnostic import NOWHERE, Code, InputError, Place
from mechforge.core.text import listed, match_key

if TYPE_CHECKING:
    from mechforge.playtest.contest import Game

TITLES = {
    "battletech": "BattleTech",
    "alpha-strike": "Alpha Strike",
    "battleforce2": "BattleForce 2",
    "planetary-assault": "Planetary Assault",
    "acs": "Abstract Combat System",
}
"""Each game's title by its name, from the most detailed game to the least."""

DEFAULT_GAME = "alpha-strike"
GAMES = (DEFAULT_GAME, *(name for name in TITLES if name != DEFAULT_GAME))
"""The games' names as help and messages list them, with the default first."""

BOTS = ("tactical", "random")
NO_SUCH_GAME = Code("no-such-game", "This version cannot play a game of that name.")


def game_name(typed: str) -> str | None:
    """The name of the game that was typed, whatever its case and spacing, or None if there is none."""
    return next((name for name in GAMES if match_key(name) == match_key(typed)), None)


def find_game(typed: str, at: Place = NOWHERE) -> "Game":
    """The record of the game that was typed. Raises InputError, pointing `at`, if there is none."""
    name = game_name(typed)
    if name is None:
        raise InputError(NO_SUCH_GAME(f"this version cannot play `{typed}`", at, f"it plays {listed(GAMES)}"))
    game: Game = import_module(f"mechforge.games.{name.replace('-', '_')}.game").GAME
    return game
