"""What BattleTech supplies to a side of a scenario's printed kit."""

from mechforge.games.battletech.rules.setup import Setup
from mechforge.playtest.kit import Marker, PrintedGame, Supplies

_FIRES = 8
_CLEARINGS = 3


def supplies(game: PrintedGame, side: int) -> Supplies:
    """The markers that the optional rules call for."""
    setup: Setup = game.setup
    markers: list[Marker] = []
    if setup.options.fire:
        markers += ["fire"] * _FIRES
    if setup.options.clearing_woods:
        markers += ["clearing"] * _CLEARINGS
    return Supplies(markers=tuple(markers))
