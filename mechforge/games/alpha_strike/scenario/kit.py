"""What Alpha Strike supplies to a side of a scenario's printed kit."""

from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.tokens import TOKENS
from mechforge.playtest.kit import Marker, PrintedGame, Supplies


def supplies(game: PrintedGame, side: int) -> Supplies:
    """The tokens of the side's objective."""
    setup: Setup = game.setup
    count, _ = TOKENS.get(setup.objectives[side], (0, 0))
    token: Marker = "token"
    return Supplies(markers=(token,) * count)
