"""What one side may know of an invasion: all that lies face-up, and its own secrets."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.engine.match import Secret
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.control import Control
from mechforge.games.planetary_assault.rules.planet import Surface
from mechforge.games.planetary_assault.rules.space import System
from mechforge.games.planetary_assault.rules.tables import Tables
from mechforge.games.planetary_assault.rules.terms import Terms
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.units.counter import Counter


class Rubble(NamedTuple):
    """A defeated base or fortress, which is nobody's until it is occupied after `turn`."""

    counter: Counter
    turn: int


@dataclass(slots=True)
class World:
    """Everything about an invasion that both sides can see, apart from the units."""

    terms: Terms
    tables: Tables
    surface: Surface
    system: System
    turn: int = 0
    cities: dict[int, int | None] = field(default_factory=dict)  # Who controls each; None during unrest.
    rubble: dict[int, Rubble] = field(default_factory=dict)
    face_down: list[int] = field(default_factory=list)  # The hexes of objective counters not yet turned over.
    headquarters: int | None = None  # The hex of the real objective counter, once it is found.
    target_moved: bool = False  # The extraction target has been carried in this phase.
    bunker: int | None = None  # The side that has the benefits of a Last Stand's bunker.
    detected: bool = True  # It is False only until a raid is noticed.
    relief_called: bool = False
    relief_landed: bool = False
    siege_turns: int = 0

    @property
    def turn_limit(self) -> int:
        return self.terms.turn_limit or self.tables.house.turn_limit


class Contact(NamedTuple):
    """An enemy counter. While it is face-down it has no `counter` and no `arm`."""

    number: int
    tag: str
    place: int
    counter: Counter | None
    arm: str


@dataclass(slots=True)
class View:
    """The game as one side sees it: the world, its own units, and the enemy's counters as `contacts`."""

    side: int
    world: World
    own: Secret[list[Unit]]
    contacts: list[Contact]
    secret_hex: Secret[list[int | None]]

    @property
    def objective(self) -> int | None:
        """The hex that the side chose in secret: a raid's target, or the real headquarters."""
        return self.secret_hex.value[0]

    @property
    def units(self) -> list[Unit]:
        """All of the side's own units, by number, even those that are lost or aboard a transport."""
        return self.own.value

    @property
    def deployed(self) -> list[Unit]:
        return [unit for unit in self.own.value if unit.deployed]

    def contact(self, number: int) -> Contact | None:
        """The enemy counter that has this number, if it is on a map."""
        return next((each for each in self.contacts if each.number == number), None)

    def control(self) -> Control:
        """Control as far as the side can tell, taking each face-down counter for a ground unit."""
        world = self.world
        enemy = 1 - self.side
        units = [(self.side, unit.at, unit.arm) for unit in self.deployed]
        units += [(enemy, each.place, each.arm or arms.MECH) for each in self.contacts]
        return Control(world.surface, world.terms.world, world.cities, units)
