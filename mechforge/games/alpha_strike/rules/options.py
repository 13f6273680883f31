"""The optional rules that players agree on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """The optional rules of one game. See "Special Rules".

    `zone` is how many inches from their home edge units deploy. With None, they enter on the first turn.

    `deploys_first` is a side. With None, the winner of an Initiative roll chooses.

    `mechwarrior_cost` is the cost of the MechWarrior cards. With 0 there are none, and with None it is
    rolled.

    `turn_limit` is the last turn. With None, it is the house value in the table `alpha_strike_play`.

    `edition` names the rulebook.
    """

    forced_withdrawal: bool = False
    multiple_attack_rolls: bool = False
    formations: bool = True
    zone: float | None = None
    deploys_first: int | None = None
    roll_for_support: bool = False
    mechwarrior_cost: int | None = 0
    turn_limit: int | None = None
    edition: str = "book"
