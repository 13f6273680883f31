"""'Mechs and forces as the game needs them, before any damage in play.

These are small frozen values. A log stores them by the names of their fields, so those must not change.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mechforge.core.location import Body, Location
from mechforge.units.mech import Position

Bands = tuple[int, int, int]
"""A figure for each of short, medium and long range."""
NOTHING: Bands = (0, 0, 0)

# The values of `Section.case`.
NO_CASE = 0
CASE = 1
CASE_II = 2


class Mode(NamedTuple):
    """One way to fire a weapon: with one kind of ammunition, at one rate of fire."""

    name: str
    heat: int
    damage: Bands  # Of each missile or shell.
    ranges: Bands
    min_range: int = 0
    to_hit: Bands = NOTHING
    ammo: str = ""
    rounds: int = 1  # The ammunition that one attack uses.
    rack: int = 0  # Its size on the Missile Hit Table, or 0 for a single shot.
    group: int = 0  # The most damage that one location roll places, or 0 for all of it.
    cluster: Bands = NOTHING  # Added to the roll on the Missile Hit Table.
    guidance: int = 0  # Also added to that roll, unless ECM cancels it.
    jam: int = 0  # A to-hit roll of this or less jams the weapon.
    effect: str = ""  # Whatever else it does, such as "inferno".
    indirect: bool = False  # It can be fired at a target that a friend sees, where the edition allows that.
    artillery: bool = False  # It follows the rule for artillery's direct fire.

    def band(self, distance: int) -> int | None:
        """The range band at that distance: 0 for short, 1 for medium, 2 for long, and None beyond."""
        short, medium, long = self.ranges
        if distance <= short:
            return 0
        if distance <= medium:
            return 1
        return 2 if distance <= long else None


class Part(NamedTuple):
    """A weapon, a bin, a piece of equipment or one slot of a system: whatever a critical hit can strike."""

    role: str  # "weapon", "ammo", a system's id such as "gyro", or a role from `battletech_equipment`.
    name: str
    location: Location
    rear: bool = False
    value: int = 0  # A bin's shots, a heat sink's cooling, a melee weapon's damage or an ECM suite's radius.
    heat: int = 0
    to_hit: int = 0
    blast: int = 0  # The damage of its explosion; for a bin, that of each shot.
    ammo: str = ""
    traits: tuple[str, ...] = ()
    modes: tuple[Mode, ...] = ()
    serves: int | None = None  # For an add-on such as Artemis, the number of its weapon.


class Section(NamedTuple):
    """One location of a 'Mech. Hardened armor and reinforced structure count two points for each box."""

    location: Location
    armor: int
    rear_armor: int
    structure: int
    slots: tuple[tuple[int, ...], ...]  # The numbers of each slot's parts; none if it is rolled again.
    plating: str = ""  # The kind of armor, if it has a special rule.
    case: int = NO_CASE
    armored_slots: tuple[int, ...] = ()
    reactive_slots: tuple[int, ...] = ()  # Those of reactive armor, which hold no part but can be hit.


@dataclass(frozen=True)
class Machine:
    """An undamaged 'Mech. A part is known everywhere by its number, which is its index in `parts`.

    `engine_cooling` is the heat shed by the heat sinks that have no slot. `traits` name what is unusual in
    its construction, such as "xxl" or "heavy-duty gyro".
    """

    name: str
    tons: int
    body: Body
    walk_mp: int
    engine_cooling: int
    sections: tuple[Section, ...]
    parts: tuple[Part, ...]
    traits: tuple[str, ...] = ()
    wing_mp: int = 0
    booster_mp: int = 0

    def __hash__(self) -> int:
        return hash((self.name, self.tons))

    @cached_property
    def section(self) -> dict[Location, Section]:
        return {section.location: section for section in self.sections}

    @cached_property
    def legs(self) -> tuple[Location, ...]:
        return self.body.legs

    @cached_property
    def arms(self) -> tuple[Location, ...]:
        return self.body.arms

    @cached_property
    def has_forearm(self) -> bool:
        """Whether either arm was built with a lower arm or hand actuator."""
        return any(part.role in ("lower-arm-actuator", "hand-actuator") for part in self.parts)

    @cached_property
    def bins(self) -> dict[str, list[int]]:
        """The numbers of the bins that hold each kind of ammunition."""
        found: dict[str, list[int]] = {}
        for number, part in enumerate(self.parts):
            if part.role == "ammo":
                found.setdefault(part.ammo, []).append(number)
        return found

    @cached_property
    def most_rounds(self) -> int:
        """The most ammunition that any of its weapons uses in one attack."""
        return max([mode.rounds for part in self.parts for mode in part.modes], default=1)

    @cached_property
    def positions(self) -> list[list[Position]]:
        """The slots that each part fills, by the part's number."""
        found: list[list[Position]] = [[] for _ in self.parts]
        for section in self.sections:
            for slot, numbers in enumerate(section.slots):
                for number in numbers:
                    found[number].append((section.location, slot))
        return found


class PriorDamage(NamedTuple):
    """Damage from earlier battles: boxes lost by location, and the shots left in bins by part number."""

    armor: tuple[tuple[Location, int], ...] = ()
    rear_armor: tuple[tuple[Location, int], ...] = ()
    structure: tuple[tuple[Location, int], ...] = ()
    lost: tuple[Location, ...] = ()
    slots_hit: tuple[Position, ...] = ()
    shots_left: tuple[tuple[int, int], ...] = ()


class Combatant(NamedTuple):
    """A 'Mech and its warrior, as they enter the game."""

    machine: int  # An index into its force's `machines`.
    name: str
    gunnery: int = 4
    piloting: int = 5
    wounds: int = 0
    kills: int = 0  # From earlier battles.
    network: int = 0  # The C3 network that it is in, or 0 for none.
    scars: PriorDamage | None = None  # Its damage from earlier battles.


class Force(NamedTuple):
    """One side's 'Mechs. Each design is in `machines` once, however many of the `fighters` use it."""

    name: str
    letter: str
    machines: tuple[Machine, ...]
    fighters: tuple[Combatant, ...]
