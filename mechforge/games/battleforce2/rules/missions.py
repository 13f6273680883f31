"""The general scenario and the six scenario types: what each sets up. `victory.py` has their endings.

Rulebook: "Types of Scenarios", "Number of Mapsheets".
"""

from typing import NamedTuple

from mechforge.core.rounding import divide_up

ATTACKER = 0
DEFENDER = 1
GENERAL = "general"
STAND_UP = "stand-up fight"
HIDE_AND_SEEK = "hide and seek"
HOLD_THE_LINE = "hold the line"
EXTRACTION = "extraction"
BREAK_THROUGH = "break through"
CHASE = "the chase"
UNITS_PER_SHEET = 10


class Mission(NamedTuple):
    """A type of scenario.

    `objectives` is whether each side places two objective counters. The pairs are the attacker's and the
    defender's: whether it has a `headquarters` counter, and the ratio of their `units` and of their `points`.
    """

    name: str
    objectives: bool = False
    headquarters: tuple[bool, bool] = (False, False)
    units: tuple[int, int] = (1, 1)
    points: tuple[int, int] = (1, 1)

    @property
    def is_a_run(self) -> bool:
        """Whether this is a run: the attacker enters at one narrow edge, and must leave by the other."""
        return self.name in (BREAK_THROUGH, CHASE)

    def sheets(self, units: int) -> int:
        """How many mapsheets suit that many units in all."""
        usual = divide_up(units, UNITS_PER_SHEET)
        if self.name == HIDE_AND_SEEK:
            return divide_up(usual, 2)
        return usual + 1 if self.is_a_run else usual

    def layout(self, units: int) -> tuple[int, int]:
        """Mapsheets across and down: one long row for a run, or the squarest rectangle with enough."""
        sheets = self.sheets(units)
        if self.is_a_run:
            return 1, sheets
        down = int(sheets**0.5)
        return divide_up(sheets, down), down

    def hidden(self, side: int, units: int) -> int:
        """How many of its `units` the type lets a side hide."""
        if side == DEFENDER and self.name == HIDE_AND_SEEK:
            return units
        if side == DEFENDER and self.name == BREAK_THROUGH:
            return units // 2
        return 0

    def minefields(self, side: int, units: int) -> int:
        """How many minefields the type gives a side with that many units."""
        return units if side == DEFENDER and self.name == HIDE_AND_SEEK else 0


THE_SIX = (
    Mission(STAND_UP, objectives=True),
    Mission(HIDE_AND_SEEK, units=(2, 1), points=(2, 1)),
    Mission(HOLD_THE_LINE, objectives=True, headquarters=(False, True), units=(2, 1)),
    Mission(EXTRACTION, objectives=True, headquarters=(False, True)),
    Mission(BREAK_THROUGH),
    Mission(CHASE, units=(1, 2), points=(1, 2)),
)
"""The six scenario types, in the order of the 1D6 roll that picks one."""
MISSIONS = {
    each.name: each for each in (*THE_SIX, Mission(GENERAL, objectives=True, headquarters=(True, True)))
}
