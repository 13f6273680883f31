"""Two players bid down the Clan side's points, for the right to play it."""

from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table


class ChooseBid(Decision[int | None]):
    """A bid of `most` points or fewer. None gives way, which the player who opens cannot do."""

    log_name = "ChooseBid"
    choice_type = int | None

    def __init__(self, side: int, most: int, opening: bool) -> None:
        self.side, self.most, self.opening = side, most, opening

    def candidates(self) -> list[int | None]:
        return [*range(self.most, 0, -1), *[None] * (not self.opening)]


def bid(table: Table, points: int) -> Play[tuple[int, int]]:
    """The player who plays the Clans, and the points that they may spend."""
    side, _ = table.roll_off()
    lowest = (yield from ask(ChooseBid(side, points, opening=True))) or points
    while (lower := (yield from ask(ChooseBid(1 - side, lowest - 1, opening=False)))) is not None:
        side, lowest = 1 - side, lower
    return side, lowest
