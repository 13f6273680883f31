"""Suggesting a role for a fighter that has none. Official roles are assigned, so these tests are fitted."""

from mechforge.convert.alpha_strike.points import worth
from mechforge.units.card import Card


def suggested_role(card: Card) -> str:
    """The first role whose test the card passes, or else Dogfighter."""
    thrust = card.ground_move
    short, _, long = map(worth, card.damage)
    tests = {
        "Transport": card.has("IT") or card.has("CT"),
        "Interceptor": thrust >= 10,
        "Attack Fighter": thrust <= 5,
        "Fire Support": long > 0 and long >= short,
        "Fast Dogfighter": thrust >= 7,
    }
    return next((role for role, fits in tests.items() if fits), "Dogfighter")
