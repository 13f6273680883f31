"""A unit's official figures, as the Master Unit List gives them."""

from dataclasses import dataclass

from mechforge.units.card import Card


@dataclass(frozen=True, slots=True)
class OfficialUnit:
    """One unit of the Master Unit List. A figure that the List lacks is None.

    `number` is its number there, which MegaMek's files call `mul id`. `file` is the saved reply that has it.
    """

    number: int
    name: str
    chassis: str
    model: str
    battle_value: int | None
    card: Card | None
    file: str
