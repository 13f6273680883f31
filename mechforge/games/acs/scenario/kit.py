"""What the Abstract Combat System puts in a scenario's printed kit."""

from mechforge.games.acs.rules.setup import Setup
from mechforge.playtest.kit import PrintedGame, Supplies


def supplies(game: PrintedGame, side: int) -> Supplies:
    setup: Setup = game.setup
    return Supplies(lent=setup.forces[side].lent)
