"""What a game is told when it is asked to roll up a scenario."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.library.editions import BOOK
from mechforge.units.factions import Faction

if TYPE_CHECKING:
    from mechforge.library.index import Library
    from mechforge.library.settings import Settings


class ScenarioOrder(NamedTuple):
    """What `mechforge scenario` was asked for. `type` is one of the game's, and `points` is a side's.

    Whatever is None is left to `chance`, which comes from `seed`. `factions` are the attacker's and the
    defender's. `findings` takes any note on how the sides were chosen.
    """

    type: str | None
    points: int | None
    seed: int
    chance: Random
    settings: "Settings"
    library: "Library"
    findings: list[Diagnostic]
    edition: str = BOOK
    factions: tuple[Faction | None, Faction | None] = (None, None)
    year: int | None = None
    salvage: bool = False
