"""The games that can be played. Each has a `games/NAME/game.py`, imported when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from mechforge.core.diagnostic import NOWHERE, Code, InputError, Place
from mechforge.core.text import listed, match_key

if TYPE_CHECKING:
    from mechforge.playtest.contest import Game

GAMES = ("alpha-strike", "battletech", "battleforce2", "planetary-assault", "acs")
BOTS = ("tactical", "random")
NO_SUCH_GAME = Code("no-such-game", "This version cannot play a game of that name.")


def game_name(typed: str) -> str | None:
    return next((name for name in GAMES if match_key(name) == match_key(typed)), None)


def find_game(typed: str, at: Place = NOWHERE) -> "Game":
    if not (name := game_name(typed)):
        raise InputError(NO_SUCH_GAME(f"this version cannot play `{typed}`", at, f"it plays {listed(GAMES)}"))
    game: Game = import_module(f"mechforge.games.{name.replace('-', '_')}.game").GAME
    return game
