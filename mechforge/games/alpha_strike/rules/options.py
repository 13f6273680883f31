"""The optional rules that players agree on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """`zone` is how deep units deploy from their home edge; with None they enter on the first turn.

    `deploys_first` is a side, or None for the winner of an Initiative roll to choose. With None,
    `mechwarrior_cost` is rolled, and `turn_limit` is the house table's.
    """

    forced_withdrawal: bool = False
    multiple_attack_rolls: bool = False
    formations: bool = True
    zone: float | None = None
    deploys_first: int | None = None
    roll_for_support: bool = False
    mechwarrior_cost: int | None = 0
    turn_limit: int | None = None
