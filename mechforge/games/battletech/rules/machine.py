"""A 'Mech as the game needs it: a small frozen value that a log can hold."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mechforge.core.location import Body, Location
from mechforge.units.mech import Position

Bands = tuple[int, int, int]
"""A figure for each of short, medium and long range."""
NOTHING: Bands = (0, 0, 0)


class Mode(NamedTuple):
    """One way to fire a weapon: with one kind of ammunition, at one rate.

    `damage` is a missile's or shell's, `rack` the column of the missile table (0 for a single shot), and
    `group` the most damage that one location roll places (0 for all). `cluster` and `guidance` add to the
    missile roll, but ECM cancels `guidance`. A to-hit roll of `jam` or less jams the weapon. `effect` is
    whatever else it does.
    """

    name: str
    heat: int
    damage: Bands
    ranges: Bands
    min_range: int = 0
    to_hit: Bands = NOTHING
    ammo: str = ""
    rounds: int = 1
    rack: int = 0
    group: int = 0
    cluster: Bands = NOTHING
    guidance: int = 0
    jam: int = 0
    effect: str = ""

    def band(self, distance: int) -> int | None:
        """0 for short range, 1 for medium, 2 for long, and None beyond."""
        short, medium, long = self.ranges
        return 0 if distance <= short else 1 if distance <= medium else 2 if distance <= long else None


class Part(NamedTuple):
    """Whatever a critical hit can strike. `role` is `weapon`, `ammo`, a system's id, or an equipment role.

    `value` is a bin's shots, a sink's cooling or a melee weapon's damage. `blast` is the damage of its
    explosion, by the shot for a bin. `serves` is the number of the weapon that it is fitted to.
    """

    role: str
    name: str
    location: Location
    rear: bool = False
    value: int = 0
    heat: int = 0
    to_hit: int = 0
    blast: int = 0
    ammo: str = ""
    traits: tuple[str, ...] = ()
    modes: tuple[Mode, ...] = ()
    serves: int | None = None


class Section(NamedTuple):
    """One location. Each slot has its parts' numbers, and none if it is rolled again.

    Hardened armor and reinforced structure count two points a box. `case` is 1 for CASE and 2 for CASE II.
    """

    location: Location
    armor: int
    rear_armor: int
    structure: int
    slots: tuple[tuple[int, ...], ...]
    plating: str = ""
    case: int = 0
    armored_slots: tuple[int, ...] = ()


@dataclass(frozen=True)
class Machine:
    """`engine_cooling` is that of the sinks that have no slot. `traits` name what is unusual in its frame."""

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
    def bins(self) -> dict[str, list[int]]:
        """The numbers of the bins of each kind of ammunition."""
        found: dict[str, list[int]] = {}
        for number, part in enumerate(self.parts):
            if part.role == "ammo":
                found.setdefault(part.ammo, []).append(number)
        return found

    @cached_property
    def positions(self) -> list[list[Position]]:
        """Each part's slots."""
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
    """A 'Mech and its warrior. `machine` is a place in its force's list. A `network` shares C3."""

    machine: int
    name: str
    gunnery: int = 4
    piloting: int = 5
    wounds: int = 0
    kills: int = 0
    network: int = 0
    scars: PriorDamage | None = None


class Force(NamedTuple):
    name: str
    letter: str
    machines: tuple[Machine, ...]
    fighters: tuple[Combatant, ...]
