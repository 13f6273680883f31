"""What a game is told when it is asked to roll up a scenario."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mechforge.library.editions import BOOK

if TYPE_CHECKING:
    from mechforge.library.index import Library
    from mechforge.library.settings import Settings


class ScenarioOrder(NamedTuple):
    """What `mechforge scenario` was asked for. `type` is one of the game's, and `points` is a side's.

    Whatever is None is left to `chance`, which comes from `seed`.
    """

    type: str | None
    points: int | None
    seed: int
    chance: Random
    settings: "Settings"
    library: "Library"
    edition: str = BOOK
