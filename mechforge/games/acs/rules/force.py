"""What is agreed before a game: each army, what goes with attacking or defending, and the world."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from mechforge.units.combat_element import CombatElement

ATTACKER, DEFENDER = 0, 1
GROUND, FIGHTERS, DROPSHIPS = "ground troops", "fighters", "DropShips"
JUMPSHIPS, WARSHIPS, STATIONS = "JumpShips", "WarShips", "space stations"
_ARMS = {"AS": FIGHTERS, "DS": DROPSHIPS, "LA": DROPSHIPS, "JS": JUMPSHIPS, "WS": WARSHIPS, "SS": STATIONS}


def arm_of(element: CombatElement) -> str:
    """Elements of different arms go to different places, and so never share a Formation."""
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
    """An army. `doctrine` is -1, 0 or 1. `lent` are the DropShips that it is given if it needs some."""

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
        """It keeps its Formations, but not the orders and places that were written for its own role."""
        plans = tuple(Plan(plan.name, plan.elements, plan.recon, carrier=plan.carrier) for plan in self.plans)
        return replace(self, plans=plans)


class Fortification(NamedTuple):
    """`kind` is standard, capital or castle brian. `weapons` is a grade, or 0 for none."""

    at: str
    kind: str
    level: int
    weapons: int = 0
    surface_to_orbit: int = 0
    sabotaged: bool = False
    infiltrated: bool = False


class Facility(NamedTuple):
    """A capital, an industry or a supply depot. `space` is in cards, taken if it is `inside` a fort."""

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
