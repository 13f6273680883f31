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
    """What both sides see, apart from units. A city's holder is None while it is in unrest.

    `face_down` are the hexes of objective counters that have not been turned over. `headquarters` is where
    the real one is, once it is known, and `bunker` the side that has a Last Stand's benefits.
    """

    terms: Terms
    tables: Tables
    surface: Surface
    system: System
    turn: int = 0
    cities: dict[int, int | None] = field(default_factory=dict)
    rubble: dict[int, Rubble] = field(default_factory=dict)
    face_down: list[int] = field(default_factory=list)
    headquarters: int | None = None
    target_moved: bool = False
    bunker: int | None = None
    detected: bool = True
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
    """`noted` holds the hex that the side chose in secret: a raid's target, or the real headquarters."""

    side: int
    world: World
    own: Secret[list[Unit]]
    contacts: list[Contact]
    noted: Secret[list[int | None]]

    @property
    def objective(self) -> int | None:
        return self.noted.value[0]

    @property
    def units(self) -> list[Unit]:
        return self.own.value

    @property
    def deployed(self) -> list[Unit]:
        return [unit for unit in self.own.value if unit.deployed]

    def contact(self, number: int) -> Contact | None:
        return next((each for each in self.contacts if each.number == number), None)

    def control(self) -> Control:
        """Control as far as the side can tell, taking each face-down counter for a ground unit."""
        world, enemy = self.world, 1 - self.side
        units = [(self.side, unit.at, unit.arm) for unit in self.deployed]
        units += [(enemy, each.place, each.arm or arms.MECH) for each in self.contacts]
        return Control(world.surface, world.terms.world, world.cities, units)
