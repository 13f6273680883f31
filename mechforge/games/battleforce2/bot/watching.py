"""What the bot learns of the enemy's habits by watching its counters."""

from mechforge.games.battleforce2.rules.field import View
from mechforge.units.hexmap import Hex

SETTLED_TURNS = 3
"""An enemy that has been in one hex for this many turns is expected to stay there."""


class Watch:
    """Where each enemy unit was last seen, and since which turn."""

    def __init__(self) -> None:
        self._since: dict[int, tuple[Hex, int]] = {}

    def settled(self, view: View) -> set[int]:
        """The numbers of the enemy units that are expected to stay where they are."""
        turn = view.public.turn
        found = set()
        for enemy in view.enemies:
            at, since = self._since.get(enemy.number, (None, turn))
            if at != enemy.at:
                self._since[enemy.number] = (enemy.at, turn)
            elif turn - since >= SETTLED_TURNS:
                found.add(enemy.number)
        return found
