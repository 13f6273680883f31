"""What is on the table. The rules read a `Field`, which is the whole battle or one side's view of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.engine.match import Secret
from mechforge.games.battleforce2.rules.ground import Ground
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER, Mission
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.tables import Tables
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

# How far a side has got with an objective.
OCCUPIED = 1
CLAIMED = 2
INWARD = {"north": 3, "east": 5, "south": 0, "west": 2}
"""A facing that looks into the map from each edge."""


@dataclass
class Objective:
    """An objective counter or a headquarters counter on the map.

    `taker` is the side that may take it, and `best` the most that it has done: 0, OCCUPIED or CLAIMED. The
    counter is `face_up` while it is occupied.
    """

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
    """An artillery shot in flight, aimed `at` a hex or at a `target` unit on the support map.

    `unit` and `element` fired it, and it lands in the turn `lands_in`. `adjusted` is the number of earlier
    shots that were seen to fall, each of which makes this one easier. `purpose` is `shell` to do damage,
    `breach` to clear a minefield, or `thunder` to lay one.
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
    """What one player has written down, and keeps from the other."""

    commands: tuple[str, ...]
    """The side's command list. A counter is known by its slot, which is its place in this list."""
    cup: list[int]
    """The counters that can be drawn."""
    aside: list[int] = field(default_factory=list)
    """The special commands that are sitting out a Command Phase."""
    mines: set[Hex] = field(default_factory=set)
    """The minefields that the side has laid or found."""
    own_mines: set[Hex] = field(default_factory=set)
    designated_hexes: set[Hex] = field(default_factory=set)
    """The hexes, picked before the game, that its artillery always hits."""
    shells: list[Shell] = field(default_factory=list)
    observed: dict[tuple[int, int, Hex], int] = field(default_factory=dict)
    """By firing unit, element and target hex: how many shots a friend has seen fall."""
    zeroed: set[tuple[int, int, Hex]] = field(default_factory=set)
    """Each firing unit and element with a hex that it has hit, and so cannot miss again."""
    extraction_target: Objective | None = None


class Link(NamedTuple):
    """One unit's part of a C3 network: its `master` element, and the `elements` served, with the master."""

    unit: int
    master: int
    elements: tuple[int, ...]


class Network(NamedTuple):
    """A company's C3 network. The element `master` of `unit` joins its `links` together."""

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
    must_duel: tuple[bool, bool]
    clans: tuple[bool, bool]
    homes: tuple[str, str] = ("south", "north")
    objectives: list[Objective] = field(default_factory=list)
    extraction_target: ExtractionTarget = field(default_factory=ExtractionTarget)
    turn: int = 0
    last_damage_turn: int = 0
    wind: int = 0


class Field:
    """The map, the units and the public state. Each of `units` and `networks` goes by side."""

    def __init__(
        self,
        public: PublicState,
        units: tuple[list[Unit], list[Unit]],
        networks: tuple[tuple[Network, ...], tuple[Network, ...]],
    ) -> None:
        self.public = public
        self.units = units
        self.networks = networks
        self.ground = public.ground
        self.options = public.options
        self.tables = public.tables
        self.mission = public.mission

    def on_map(self, side: int) -> list[Unit]:
        """A side's units on the map, whether on the ground or in the air."""
        return [unit for unit in self.units[side] if unit.where == "map"]

    def on_ground(self, side: int) -> list[Unit]:
        """A side's units on the map that are not in flight. VTOLs count as ground units."""
        return [unit for unit in self.units[side] if unit.where == "map" and unit.position != "air"]

    def standing_in(self, at: Hex) -> list[Unit]:
        """The ground units of both sides in a hex."""
        return [unit for side in (ATTACKER, DEFENDER) for unit in self.on_ground(side) if unit.at == at]

    def taken(self, side: int, mover: Unit | None = None) -> set[Hex]:
        """The hexes in which a side's ground unit may not stop: a friend's, or a grounded DropShip's.

        Rulebook: "Stacking".
        """
        friends = {unit.at for unit in self.on_ground(side) if unit is not mover}
        if self.options.aerospace:
            friends |= {unit.at for unit in self.on_ground(1 - side) if unit.kind == "dropship"}
        return friends


class View(Field):
    """What one side knows: its `own` units and `notes`, and its `enemies` as far as it has seen them."""

    def __init__(
        self, public: PublicState, own: list[Unit], networks: tuple[Network, ...], notes: Secret[Notes]
    ) -> None:
        self.side = notes.side
        self.own = own
        self.secret = notes
        self.notes = notes.value
        self.enemies: list[Unit] = []
        if self.side == DEFENDER:
            super().__init__(public, (self.enemies, own), ((), networks))
        else:
            super().__init__(public, (own, self.enemies), (networks, ()))

    def command_on(self, unit: Unit) -> str:
        """The face-down command on one of the side's own units, or "" if it has none."""
        return "" if unit.counter is None or unit.face_up else self.notes.commands[unit.counter]
