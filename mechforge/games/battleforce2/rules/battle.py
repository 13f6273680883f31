"""The whole truth of a game in play. No decision leads to it."""

from collections import Counter
from collections.abc import Iterable

from mechforge.engine.hex_scene import hex_mark
from mechforge.engine.match import Secret
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.battleforce2.rules.field import Field, Network, Notes, PublicState, View
from mechforge.games.battleforce2.rules.force import Force
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex


class Battle(Field):
    """`mines` has every minefield, and `counts` what each side has done, for the report."""

    def __init__(
        self,
        public: PublicState,
        forces: tuple[Force, Force],
        units: tuple[list[Unit], list[Unit]],
        networks: tuple[tuple[Network, ...], tuple[Network, ...]],
        table: Table,
    ) -> None:
        super().__init__(public, units, networks)
        self.forces, self.table, self.roll, self.record = forces, table, table.roll, table.record
        self.notes = [Notes(force.commands, list(range(len(force.commands)))) for force in forces]
        self._views = [
            View(public, units[side], networks[side], Secret(side, self.notes[side])) for side in (0, 1)
        ]
        self.mines: set[Hex] = set()
        self.counts: tuple[Counter[str], Counter[str]] = (Counter(), Counter())

    def view(self, side: int) -> View:
        view = self._views[side]
        view.enemies[:] = [unit.as_seen() for unit in self.units[1 - side]]
        return view

    def letter(self, side: int) -> str:
        return self.forces[side].letter

    def fielded(self, side: int) -> list[Unit]:
        """A side's units without its gun emplacements."""
        return self.units[side][: len(self.forces[side].postings)]

    def count(self, side: int, what: str) -> None:
        self.counts[side][what] += 1

    def mark(self, kind: str, hexes: Iterable[Hex], radius: float = 0) -> Mark:
        return hex_mark(self.ground.board, kind, hexes, radius)

    def command_on(self, unit: Unit) -> str:
        return self._views[unit.side].command_on(unit)

    def remove(self, unit: Unit, fate: str) -> None:
        """A unit is `destroyed`, has `retreated` or has `escaped`. Those aboard share its fate."""
        unit.where, unit.fate, unit.hidden = "gone", fate, False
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
