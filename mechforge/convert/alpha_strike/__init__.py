"""Converting a 'Mech to an Alpha Strike card.

`card` puts the card together from `weapons`, `damage`, `abilities`, `points`, `roles` and `parts`, which the
other kinds of unit use too. docs/conversions.md explains the codes of the specials.
"""

from mechforge.convert.alpha_strike.card import to_card
from mechforge.convert.alpha_strike.points import point_value
from mechforge.convert.alpha_strike.roles import suggested_role

__all__ = ["point_value", "suggested_role", "to_card"]
