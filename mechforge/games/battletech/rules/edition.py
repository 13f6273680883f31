"""What differs between the 1985 rulebook and Total Warfare."""

from dataclasses import dataclass

from mechforge.games.battletech.rules import combat_rules, movement_rules


@dataclass(frozen=True)
class Edition:
    """One edition's answer to each question on which the editions differ. The rules ask it as they play."""

    movement: movement_rules.MovementRules
    sight: combat_rules.SightRules
    weapons: combat_rules.WeaponRules


BOOK = Edition(
    movement=movement_rules.BOOK_MOVEMENT,
    sight=combat_rules.BOOK_SIGHT,
    weapons=combat_rules.BOOK_WEAPONS,
)
MODERN = Edition(
    movement=movement_rules.MODERN_MOVEMENT,
    sight=combat_rules.MODERN_SIGHT,
    weapons=combat_rules.MODERN_WEAPONS,
)
EDITIONS = {"book": BOOK, "modern": MODERN}
"""Each edition by the name that `Options.edition` holds."""
