"""What Planetary Assault puts in a scenario's printed kit."""

from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.playtest.kit import PrintedGame, Supplies


def supplies(game: PrintedGame, side: int) -> Supplies:
    setup: Setup = game.setup
    return Supplies(stock=setup.stock)
