"""Everything on the table. Nothing in this game is hidden, so every decision may show it all."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from mechforge.engine.hex_scene import hex_mark
from mechforge.engine.hexes import neighbour
from mechforge.engine.match import Play
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.ground import Ground, floor, ground_of
from mechforge.games.battletech.rules.machine import Force
from mechforge.games.battletech.rules.options import Options
from mechforge.games.battletech.rules.tables import Tables
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex, HexMap, Terrain

SMOKE_HEXES = 3


class Battle:
    """`active` holds the units that began this phase in play. `last_blood` is the turn of the last hit."""

    def __init__(self, forces: tuple[Force, Force], board: HexMap, options: Options, tables: Tables) -> None:
        self.forces, self.options, self.tables = forces, options, tables
        self.training = options.level == "training"
        self.ground = ground_of(board, tables.costs, self.training)
        self.units: list[Unit] = []
        for side, force in enumerate(forces):
            for place, fighter in enumerate(force.fighters, 1):
                machine, tag = force.machines[fighter.machine], f"{force.letter}{place}"
                self.units.append(Unit(len(self.units), side, tag, fighter, machine, tables, self.training))
        self.active = [unit for unit in self.units if not unit.fate]
        self.turn = self.last_blood = self.winner = self.wind = 0
        self.fires: dict[Hex, None] = {}
        self.smoke: set[Hex] = set()
        self.limbs: list[Hex] = []

    def side_name(self, side: int) -> str:
        return f"Side {self.forces[side].letter}"

    def team(self, side: int) -> list[Unit]:
        return [unit for unit in self.active if unit.side == side]

    def enemy(self, unit: Unit, number: int | None) -> Unit | None:
        """The enemy in play that has that number."""
        return next((each for each in self.active if each.number == number and each.side != unit.side), None)

    def occupant(self, at: Hex) -> Unit | None:
        """A wreck blocks nothing."""
        return next((unit for unit in self.active if unit.at == at and not unit.fate), None)

    def floor(self, at: Hex) -> int:
        return floor(self.ground.terrain[at])

    def change(self, at: Hex, terrain: Terrain) -> None:
        self.ground = Ground(self.ground.board.changed({at: terrain}), self.tables.costs, self.training)

    def ignite(self, at: Hex) -> None:
        self.fires[at] = None
        self.smoke.update(neighbour(at, self.wind, hexes) for hexes in range(1, SMOKE_HEXES + 1))

    def marks(self, table: Table, kind: str, *hexes: Hex) -> tuple[Mark, ...]:
        """Drawn only if someone is watching."""
        return (hex_mark(self.ground.board, kind, hexes),) if table.listener else ()


class Order(Protocol):
    """A choice that names the unit that it is for."""

    @property
    def unit(self) -> int: ...


AnOrder = TypeVar("AnOrder", bound=Order)


def alternate(
    units: Iterable[Unit], first: int, act: Callable[[int, list[Unit]], Play[AnOrder]]
) -> Play[list[AnOrder]]:
    """Sides take turns with a unit of their choice. One with twice as many left acts twice, and so on."""
    waiting: tuple[list[Unit], list[Unit]] = ([], [])
    for unit in units:
        waiting[unit.side].append(unit)
    orders = []
    while waiting[0] or waiting[1]:
        left = len(waiting[0]), len(waiting[1])
        for side in (first, 1 - first):
            for _ in range(min(left[side], max(1, left[side] // max(1, left[1 - side])))):
                order = yield from act(side, list(waiting[side]))
                waiting[side][:] = [unit for unit in waiting[side] if unit.number != order.unit]
                orders.append(order)
    return orders


def named(units: list[Unit], order: Order) -> Unit | None:
    return next((unit for unit in units if unit.number == order.unit), None)
