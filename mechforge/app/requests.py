"""What the use cases' requests share: their defaults, their checks, and how they report as they work."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.progress import Progress, no_progress
from mechforge.core.text import listed
from mechforge.formats.outputs import STANDARD_OUTPUT as STANDARD_OUTPUT
from mechforge.kinds.registry import KINDS
from mechforge.library.editions import EDITIONS as EDITIONS

ALL_GAMES = "all"
"""In place of a game's name: every game that suits the forces."""
NO_EDITION = "none"
"""In place of an edition's name: forget the one that is saved."""
PLAYTEST_GAMES = 400
BUILD_GAMES = 40
"""Of each game. Few, since `build` is a first look; `playtest` narrows the interval."""
RATING_GAMES = 8
RATING_OPPONENTS = 12
"""A design's worth varies more with the opponent than with the dice, so more opponents beat more games."""
BALANCE_GAMES = 120
"""The most for each version of the forces, and the number on which the odds are measured."""
BALANCE_GAMES_RANGE = (10, 100_000)
OUTPUT_FOLDER = Path("output")
FILE_FORMATS = ("yaml", "mtf", "blk", "csv", "mul")
ROSTER_FORMATS = ("yaml", "csv", "mul")
LONGEST_NAME = 200
LARGEST_SEED = 2**63

FORCE_MEASURES = {
    "alpha-strike": "pv",
    "battletech": "bv",
    "battleforce2": "points",
    "planetary-assault": "points",
}
"""The games for which `force` builds, each with the measure of its budget."""
FORCE_CHOICES = {
    "types": ("assault", "battle", "command", "fire", "recon", "striker", "cavalry", "support"),
    "kinds": (*KINDS, "all"),
    "tech": ("inner-sphere", "clan", "mixed", "any"),
    "organisation": ("inner-sphere", "clan", "com-guard"),
    "role": ("attacker", "defender"),
    "scenario": ("assault", "raid", "extraction", "last-stand", "battle"),
    "quality": ("green", "regular", "veteran", "elite"),
}
FORCE_LIMITS = {"budget": (1, 10**7), "units": (1, 200), "year": (1900, 9999), "skill": (0, 7)}
SEARCH_ORDERS = ("name", "tons", "year", "bv", "pv", "rarity")
SEARCH_ROLES = (
    "ambusher",
    "brawler",
    "juggernaut",
    "missile-boat",
    "scout",
    "skirmisher",
    "sniper",
    "striker",
)


class RequestError(ValueError):
    """A request makes no sense, whatever its inputs hold. `option` names the flag at fault, if one is."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(f"{option}: {message}" if option else message)
        self.message = message
        self.option = option


def _ignore(_news: object) -> None:
    pass


class Feedback(NamedTuple):
    """How a use case tells a front end what is happening while it works. By default nothing is told.

    `report` takes findings that should not wait for the result, and `notice` takes a line of news.
    """

    progress: Progress = no_progress
    report: Callable[[Iterable[Diagnostic]], None] = _ignore
    notice: Callable[[str], None] = _ignore


SILENT = Feedback()


def check_choice(name: str, value: str | None, choices: Collection[str]) -> None:
    """Refuse a value that is given and is none of the choices."""
    if value is not None and value not in choices:
        raise RequestError(f"{name} is {value!r}; choose {listed(choices, 'or')}")


def check_range(name: str, value: int | None, least: int, most: int) -> None:
    """Refuse a number that is given and is out of range."""
    if value is not None and not least <= value <= most:
        raise RequestError(f"{name} is {value}; give a number from {least:,} to {most:,}")
