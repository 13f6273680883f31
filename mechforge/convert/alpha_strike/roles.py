"""Suggesting a role for a card that has none.

Official roles are assigned and not calculated, so the tests here are fitted to them.
"""

from mechforge.convert.alpha_strike.points import has_artillery, worth
from mechforge.units.card import Card


def suggested_role(card: Card) -> str:
    """The first role whose test the card passes, or else Skirmisher."""
    move = max(card.moves.values(), default=0)
    armor_and_structure = card.armor + card.structure
    short, medium, long = map(worth, card.damage)
    indirect = worth(card.values("IF")[0])
    tests = {
        "Missile Boat": has_artillery(card) or indirect >= 2 or (indirect == 1 and medium <= long <= 2),
        "Ambusher": move <= 8 and armor_and_structure <= 6 and long < 1,
        "Scout": move >= 12 and medium <= 1,
        "Sniper": long > 0 and long >= short,
        "Juggernaut": move <= 6,
        "Brawler": move <= 8 and not card.jump_move,
        "Striker": armor_and_structure <= 7,
    }
    return next((role for role, fits in tests.items() if fits), "Skirmisher")
