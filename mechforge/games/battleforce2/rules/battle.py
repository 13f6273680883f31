"""A game in play, with both sides' secrets. Players never see it: a decision holds only a `View`."""

from collections import Counter
from collections.abc import Iterable

from mechforge.engine.hex_scene import hex_mark
from mechforge.engine.match import Secret
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.battleforce2.rules.field import Field, Network, Notes, PublicState, View
from mechforge.games.battleforce2.rules.force import Force
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex


class Battle(Field):
    """The whole state of a game.

    `mines` has every minefield. `counts` has how often each side has done each thing, for the report.
    """

    def __init__(
        self,
        public: PublicState,
        forces: tuple[Force, Force],
        units: tuple[list[Unit], list[Unit]],
        networks: tuple[tuple[Network, ...], tuple[Network, ...]],
        table: Table,
    ) -> None:
        super().__init__(public, units, networks)
        self.forces = forces
        self.table = table
        self.roll = table.roll
        self.record = table.record
        self.notes = [Notes(force.commands, list(range(len(force.commands)))) for force in forces]
        self._views = [
            View(public, units[side], networks[side], Secret(side, self.notes[side]))
            for side in (ATTACKER, DEFENDER)
        ]
        self.mines: set[Hex] = set()
        self.counts: tuple[Counter[str], Counter[str]] = (Counter(), Counter())

    def view(self, side: int) -> View:
        """What a side knows at this moment."""
        view = self._views[side]
        view.enemies[:] = [unit.as_seen() for unit in self.units[1 - side]]
        return view

    def letter(self, side: int) -> str:
        """The letter, A or B, by which the log names a side."""
        return self.forces[side].letter

    def all_units(self) -> list[Unit]:
        """Both sides' units, the attacker's first."""
        return self.units[ATTACKER] + self.units[DEFENDER]

    def fielded(self, side: int) -> list[Unit]:
        """A side's units without its gun emplacements."""
        return self.units[side][: len(self.forces[side].postings)]

    def count(self, side: int, what: str) -> None:
        """Count one more of something that a side has done."""
        self.counts[side][what] += 1

    def mark(self, kind: str, hexes: Iterable[Hex], radius: float = 0) -> Mark:
        """A mark for a replay to draw on the map, such as a path or a blast."""
        return hex_mark(self.ground.board, kind, hexes, radius)

    def command_on(self, unit: Unit) -> str:
        """The face-down command on a unit of either side, or "" if it has none."""
        return self._views[unit.side].command_on(unit)

    def remove(self, unit: Unit, fate: str) -> None:
        """Take a unit out of the game, with any units that it carries.

        `fate` is `destroyed`, `retreated` or `escaped`. A face-down command counter goes back in the cup.
        """
        unit.where = "gone"
        unit.fate = fate
        unit.hidden = False
        if unit.counter is not None and not unit.face_up:
            self.notes[unit.side].cup.append(unit.counter)
            unit.counter = None
        if unit.carrier and unit.carrier.where != "gone":
            unit.carrier.riders.remove(unit)
        for rider in unit.riders:
            rider.at = unit.at
            if fate == "destroyed":
                for member in rider.alive:
                    member.fate = "lost with its carrier"
                rider.refresh()
            self.remove(rider, fate)
