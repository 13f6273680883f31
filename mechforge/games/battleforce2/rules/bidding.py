"""Two players bid down the Clan side's points, for the right to play it.

Rulebook: "Bidding to Play the Clans".
"""

from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table


class ChooseBid(Decision[int | None]):
    """A bid of `most` points or fewer. None gives way, which the player who opens cannot do."""

    log_name = "ChooseBid"
    choice_type = int | None

    def __init__(self, side: int, most: int, opening: bool) -> None:
        self.side = side
        self.most = most
        self.opening = opening

    def candidates(self) -> list[int | None]:
        bids: list[int | None] = list(range(self.most, 0, -1))
        if not self.opening:
            bids.append(None)
        return bids


def bid(table: Table, points: int) -> Play[tuple[int, int]]:
    """Hold the bidding. Returns the player who plays the Clans, and the points that they may spend."""
    leader, _ = table.roll_off()
    opening_bid = yield from ask(ChooseBid(leader, points, opening=True))
    lowest = opening_bid or points
    while True:
        lower = yield from ask(ChooseBid(1 - leader, lowest - 1, opening=False))
        if lower is None:
            return leader, lowest
        leader = 1 - leader
        lowest = lower
