"""The state of a game, and the order in which the sides take turns within a phase."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from mechforge.core.location import LEGS, Location
from mechforge.engine.hex_scene import hex_mark
from mechforge.engine.hexes import neighbour
from mechforge.engine.match import Play
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.edition import EDITIONS
from mechforge.games.battletech.rules.ground import Ground, floor, ground_of
from mechforge.games.battletech.rules.machine import Force
from mechforge.games.battletech.rules.options import Options
from mechforge.games.battletech.rules.tables import Tables
from mechforge.games.battletech.rules.unit import JUMP, Unit
from mechforge.units.hexmap import Hex, HexMap, Terrain

SMOKE_HEXES = 3
"""How far smoke drifts downwind of a fire. Rulebook: Smoke."""


class Battle:
    """Everything on the table. Nothing in this game is hidden, so a decision may show all of it."""

    def __init__(self, forces: tuple[Force, Force], board: HexMap, options: Options, tables: Tables) -> None:
        self.forces = forces
        self.options = options
        self.edition = EDITIONS[options.edition]
        self.tables = tables
        self.training = options.level == "training"
        self.ground = ground_of(board, tables.costs, self.training, self.edition.sight)
        self.units: list[Unit] = []
        for side, force in enumerate(forces):
            for place, combatant in enumerate(force.fighters, 1):
                unit = Unit(
                    number=len(self.units),
                    side=side,
                    tag=f"{force.letter}{place}",
                    combatant=combatant,
                    machine=force.machines[combatant.machine],
                    tables=tables,
                    training=self.training,
                    edition=self.edition,
                )
                self.units.append(unit)
        self.active = [unit for unit in self.units if not unit.fate]  # In play when this phase began.
        self.home_edges = ("south", "north")  # Where each side starts, and withdraws to.
        self.turn = 0
        self.last_damage_turn = 0
        self.winner = 0  # The side that won this turn's Initiative.
        self.wind = 0  # The hexside toward which the wind blows.
        self.fires: dict[Hex, None] = {}  # The burning hexes, in the order in which they caught fire.
        self.smoke: set[Hex] = set()
        self.limbs: list[Hex] = []  # Where blown-off limbs lie, to be picked up as clubs.

    def side_name(self, side: int) -> str:
        return f"Side {self.forces[side].letter}"

    def team(self, side: int) -> list[Unit]:
        """A side's 'Mechs that are in play."""
        return [unit for unit in self.active if unit.side == side]

    def enemy(self, unit: Unit, number: int | None) -> Unit | None:
        """The 'Mech with that number, if it is in play and an enemy of `unit`."""
        for other in self.active:
            if other.number == number and other.side != unit.side:
                return other
        return None

    def occupant(self, at: Hex) -> Unit | None:
        """The 'Mech in a hex, if any. A wreck does not count."""
        return next((unit for unit in self.active if unit.at == at and not unit.fate), None)

    def floor(self, at: Hex) -> int:
        """The level on which a 'Mech in that hex stands."""
        return floor(self.ground.terrain[at])

    def is_under_water(self, unit: Unit, location: Location) -> bool:
        """Whether one location of a 'Mech is under water. Depth 1 covers the legs of one that stands."""
        if not self.ground.terrain[unit.at].water:
            return False
        if unit.ramming and unit.mode == JUMP:
            return False  # It is in the air.
        return location in LEGS or self.ground.submerged(unit.at, unit.prone)

    def change(self, at: Hex, terrain: Terrain) -> None:
        """Give a hex new terrain, as when its woods are cleared."""
        board = self.ground.board.changed({at: terrain})
        self.ground = Ground(board, self.tables.costs, self.training, self.edition.sight)

    def ignite(self, at: Hex) -> None:
        """Set a hex on fire, and lay its smoke."""
        self.fires[at] = None
        self.smoke.update(neighbour(at, self.wind, hexes) for hexes in range(1, SMOKE_HEXES + 1))

    def marks(self, table: Table, kind: str, *hexes: Hex) -> tuple[Mark, ...]:
        """What to draw on the map for an event. There is nothing to draw unless the game is being logged."""
        return (hex_mark(self.ground.board, kind, hexes),) if table.listener else ()


class Order(Protocol):
    """A choice that names the unit that it is for."""

    @property
    def unit(self) -> int: ...


AnOrder = TypeVar("AnOrder", bound=Order)


def alternate(
    units: Iterable[Unit], first: int, act: Callable[[int, list[Unit]], Play[AnOrder]]
) -> Play[list[AnOrder]]:
    """Let the sides take turns until every unit has acted, and return the orders that they gave.

    `act` is called with a side and its waiting units, and the side picks one of them. A side with twice as
    many units waiting as the other acts twice, and so on. Rulebook: Initiative.
    """
    waiting: list[list[Unit]] = [[], []]
    for unit in units:
        waiting[unit.side].append(unit)
    orders = []
    while waiting[0] or waiting[1]:
        counts = len(waiting[0]), len(waiting[1])
        for side in (first, 1 - first):
            ratio = counts[side] // max(1, counts[1 - side])
            units_to_act = min(counts[side], max(1, ratio))
            for _ in range(units_to_act):
                order = yield from act(side, list(waiting[side]))
                waiting[side] = [unit for unit in waiting[side] if unit.number != order.unit]
                orders.append(order)
    return orders


def unit_named_by(units: list[Unit], order: Order) -> Unit | None:
    """The unit that an order is for, if it is one of `units`."""
    return next((unit for unit in units if unit.number == order.unit), None)
