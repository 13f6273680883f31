"""What is agreed before a game: each army, what goes with attacking or defending, and the world."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from mechforge.units.combat_element import CombatElement

ATTACKER = 0
DEFENDER = 1

# The arms of service.
GROUND = "ground troops"
FIGHTERS = "fighters"
DROPSHIPS = "DropShips"
JUMPSHIPS = "JumpShips"
WARSHIPS = "WarShips"
STATIONS = "space stations"
_ARMS = {"AS": FIGHTERS, "DS": DROPSHIPS, "LA": DROPSHIPS, "JS": JUMPSHIPS, "WS": WARSHIPS, "SS": STATIONS}


def arm_of(element: CombatElement) -> str:
    """An Element's arm of service. Different arms go to different places, and never share a Formation."""
    return _ARMS.get(element.type, GROUND)


class Plan(NamedTuple):
    """A Formation that a scenario fixes. `elements` count from 0, and `carrier` counts the plans from 1.

    `orders` are assault, transport or drop for the attacker, and defend, assault or patrol for the defender.
    """

    name: str
    elements: tuple[int, ...]
    recon: bool = False
    orders: str = ""
    at: str = ""
    carrier: int = 0
    hidden: bool | None = None


@dataclass(frozen=True)
class Force:
    """An army as it comes to the game.

    `plans` are the Formations that the scenario fixes, and `mercenaries` are places in `elements`.
    `leadership` replaces the Leadership Rating that its experience would give. `doctrine` is -1 for
    inferior, 0, or 1 for superior. `lent` are the DropShips that it is given if it needs some.
    """

    name: str
    letter: str
    elements: tuple[CombatElement, ...]
    organisation: str = "inner sphere"
    plans: tuple[Plan, ...] = ()
    mercenaries: tuple[int, ...] = ()
    leadership: int | None = None
    doctrine: int = 0
    command_skill: int = 0
    supply: str = "full"
    satellites: bool = False
    lent: tuple[CombatElement, ...] = ()

    def in_the_other_role(self) -> "Force":
        """The force after the sides swap. It keeps its Formations, but not their orders and places."""
        plans = tuple(Plan(plan.name, plan.elements, plan.recon, carrier=plan.carrier) for plan in self.plans)
        return replace(self, plans=plans)


class Fortification(NamedTuple):
    """A fortification as a scenario gives it. See "Fortifications".

    `kind` is standard, capital or castle brian. `weapons` is the grade of its guns, or 0 for none.
    """

    at: str
    kind: str
    level: int
    weapons: int = 0
    surface_to_orbit: int = 0
    sabotaged: bool = False
    infiltrated: bool = False


class Facility(NamedTuple):
    """A capital, an industry or a supply depot. See "Capitals, Industry and Supply Dumps".

    `space` is its size, in cards. It takes that much room from the garrison if it is `inside` a
    fortification.
    """

    at: str
    kind: str
    space: int
    inside: bool = False


@dataclass(frozen=True)
class Invasion:
    """The world, which is the defender's, and how the attacker comes to it.

    `jump` is the letter of the zone where the attacker means to arrive. `largest_formation` is in regiments.
    """

    approach: bool = False
    rings: int = 2
    fortifications: tuple[Fortification, ...] = ()
    facilities: tuple[Facility, ...] = ()
    air_bases: tuple[str, ...] = ()
    take_facilities: bool = False
    jump: str = "P"
    in_system_jumps: bool = False
    transit_days: int | None = None
    espionage: int = 0
    nuclear_weapons: tuple[str, ...] = ()
    largest_formation: int | None = None
    whole_commands: bool = False
    turn_limit: int | None = None
