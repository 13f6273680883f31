"""What is on the table. The rules read a `Field`, which is the whole battle or one side's view of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.engine.match import Secret
from mechforge.games.battleforce2.rules.ground import Ground
from mechforge.games.battleforce2.rules.missions import Mission
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.tables import Tables
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

OCCUPIED, CLAIMED = 1, 2
INWARD = {"north": 3, "east": 5, "south": 0, "west": 2}
"""A facing that looks into the map from each edge."""


@dataclass
class Objective:
    """`taker` is the side that may take it, and `best` the most that it has done: OCCUPIED or CLAIMED."""

    taker: int
    at: Hex
    headquarters: bool = False
    face_up: bool = False
    best: int = 0
    removed: bool = False


@dataclass
class ExtractionTarget:
    """The target of an extraction, once it has been revealed. `holder` is a side and a unit's number."""

    at: Hex | None = None
    holder: tuple[int, int] | None = None


class Shell(NamedTuple):
    """An artillery shot in flight, at a hex or at a `target` on the support map.

    `purpose` is `shell`, `breach` to clear a minefield, or `thunder` to lay one.
    """

    unit: int
    element: int
    lands_in: int
    at: Hex | None
    target: int | None
    damage: int
    adjusted: int
    purpose: str


@dataclass
class Notes:
    """What one player has written down. `cup` and `aside` hold slots of `commands`.

    `mines` has the fields that it laid or has met. `observed` and `zeroed` go by unit, element and hex.
    """

    commands: tuple[str, ...]
    cup: list[int]
    aside: list[int] = field(default_factory=list)
    mines: set[Hex] = field(default_factory=set)
    own_mines: set[Hex] = field(default_factory=set)
    designated_hexes: set[Hex] = field(default_factory=set)
    shells: list[Shell] = field(default_factory=list)
    observed: dict[tuple[int, int, Hex], int] = field(default_factory=dict)
    zeroed: set[tuple[int, int, Hex]] = field(default_factory=set)
    extraction_target: Objective | None = None


class Link(NamedTuple):
    """A C3 master's unit and element, and the elements of that unit which it serves, itself among them."""

    unit: int
    master: int
    elements: tuple[int, ...]


class Network(NamedTuple):
    """A company's C3 network: the unit and element of the master that joins its links."""

    unit: int
    master: int
    links: tuple[Link, ...]


@dataclass
class PublicState:
    """What both players know, apart from the units.

    The pairs go by side. `must_duel` is whether Clan honor allows it only one attacker to each enemy element,
    and `homes` has its home edge. `wind` is the facing toward which the wind blows.
    """

    ground: Ground
    options: Options
    tables: Tables
    mission: Mission
    turn_limit: int
    may_not_retreat: tuple[bool, bool]
    """Whether honor forbids each side to withdraw."""
    must_duel: tuple[bool, bool]
    clans: tuple[bool, bool]
    homes: tuple[str, str] = ("south", "north")
    objectives: list[Objective] = field(default_factory=list)
    extraction_target: ExtractionTarget = field(default_factory=ExtractionTarget)
    turn: int = 0
    last_damage_turn: int = 0
    wind: int = 0


class Field:
    def __init__(
        self,
        public: PublicState,
        units: tuple[list[Unit], list[Unit]],
        networks: tuple[tuple[Network, ...], tuple[Network, ...]],
    ) -> None:
        self.public, self.units, self.networks = public, units, networks
        self.ground, self.options, self.tables = public.ground, public.options, public.tables
        self.mission = public.mission

    def on_map(self, side: int) -> list[Unit]:
        return [unit for unit in self.units[side] if unit.where == "map"]

    def on_ground(self, side: int) -> list[Unit]:
        """VTOLs count as ground units."""
        return [unit for unit in self.units[side] if unit.where == "map" and unit.position != "air"]

    def standing_in(self, at: Hex) -> list[Unit]:
        return [unit for side in (0, 1) for unit in self.on_ground(side) if unit.at == at]

    def taken(self, side: int, mover: Unit | None = None) -> set[Hex]:
        """Where a side's ground unit may not stop: with a friend, or with any grounded DropShip."""
        friends = {unit.at for unit in self.on_ground(side) if unit is not mover}
        if self.options.aerospace:
            friends |= {unit.at for unit in self.on_ground(1 - side) if unit.kind == "dropship"}
        return friends


class View(Field):
    """One side's own units and papers, and the enemy's units as it knows them."""

    def __init__(
        self, public: PublicState, own: list[Unit], networks: tuple[Network, ...], notes: Secret[Notes]
    ) -> None:
        self.side, self.own, self.secret, self.notes = notes.side, own, notes, notes.value
        self.enemies: list[Unit] = []
        if self.side:
            super().__init__(public, (self.enemies, own), ((), networks))
        else:
            super().__init__(public, (own, self.enemies), (networks, ()))

    def command_on(self, unit: Unit) -> str:
        """The face-down command on one of its own units, if any."""
        return "" if unit.counter is None or unit.face_up else self.notes.commands[unit.counter]
