"""What differs between the 1985 rulebook and Total Warfare."""

from dataclasses import dataclass

from mechforge.games.battletech.rules import combat_rules, movement_rules, physical_rules


@dataclass(frozen=True)
class Edition:
    """One edition's answer to each question on which the editions differ. The rules ask it as they play."""

    movement: movement_rules.MovementRules
    physical: physical_rules.PhysicalRules
    sight: combat_rules.SightRules
    weapons: combat_rules.WeaponRules
    damage: combat_rules.DamageRules


BOOK = Edition(
    movement=movement_rules.BOOK_MOVEMENT,
    physical=physical_rules.BOOK_PHYSICAL,
    sight=combat_rules.BOOK_SIGHT,
    weapons=combat_rules.BOOK_WEAPONS,
    damage=combat_rules.BOOK_DAMAGE,
)
MODERN = Edition(
    movement=movement_rules.MODERN_MOVEMENT,
    physical=physical_rules.MODERN_PHYSICAL,
    sight=combat_rules.MODERN_SIGHT,
    weapons=combat_rules.MODERN_WEAPONS,
    damage=combat_rules.MODERN_DAMAGE,
)
EDITIONS = {"book": BOOK, "modern": MODERN}
"""Each edition by the name that `Options.edition` holds."""
