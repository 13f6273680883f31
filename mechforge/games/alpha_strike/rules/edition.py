"""What differs between the box set's rules and the Commander's Edition."""

from dataclasses import dataclass

from mechforge.games.alpha_strike.rules.profile import UnitRules
from mechforge.games.alpha_strike.rules.special_rules import BOX_SPECIALS, COMMANDERS_SPECIALS, SpecialRules


@dataclass(frozen=True)
class Edition:
    """One edition's answer to each question on which the editions differ. The rules ask it as they play."""

    units: UnitRules
    specials: SpecialRules


BOOK = Edition(
    units=UnitRules(),
    specials=BOX_SPECIALS,
)
MODERN = Edition(
    units=UnitRules(each_type_has_rules=True, heat_may_attack_alone=True),
    specials=COMMANDERS_SPECIALS,
)
EDITIONS = {"book": BOOK, "modern": MODERN}
"""Each edition by the name that `Options.edition` holds."""
