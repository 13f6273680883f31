"""A 'Mech that has been laid out and weighed. It may be illegal; the check that built it says whether."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from mechforge.core.location import LEGS, Body, Location
from mechforge.core.rounding import divide_up
from mechforge.rulesets.components import Armor, Cockpit, Engine, Gyro, Structure
from mechforge.rulesets.equipment import Equipment, Level, Tech
from mechforge.units.mounted import Carrier
from mechforge.units.tracks import Track
from mechforge.units.weapons import facing_mark, firing_heat


def jump_jet_kg(tons: int) -> int:
    """The weight of one ordinary jump jet. 1985 rulebook, "Determine Jump Capability"."""
    if tons <= 55:
        return 500
    if tons <= 85:
        return 1000
    return 2000


class Slot(NamedTuple):
    """What fills one critical slot.

    `rear`, `turret` and `pod` say how the item is mounted, and `armored` that the slot has component armor.
    `size_kg` is the size of an item that is bought by the ton, such as cargo. `partner` is the second item
    that a superheavy's slot may hold.
    """

    item: Equipment
    rear: bool = False
    turret: bool = False
    pod: bool = False
    armored: bool = False
    size_kg: int = 0
    partner: "Slot | None" = None


Position = tuple[Location, int]
"""A location and a slot in it, counted from 0."""


@dataclass(slots=True, eq=False)
class Mount:
    """One item on a 'Mech, with the slots that it fills. It is never changed once the 'Mech is built.

    A split weapon's `location` is that of its piece nearest the center torso. `damage` is what a physical
    weapon does on this 'Mech. `addon` is the Artemis, Apollo, capacitor, insulator or pulse module that
    serves a weapon, and `guns` are the machine guns that an array links. Each of those is also a mount in its
    own right.
    """

    item: Equipment
    location: Location
    positions: list[Position]
    rear: bool = False
    turret: bool = False
    pod: bool = False
    armored: bool = False
    size_kg: int = 0
    mass_kg: int = 0
    damage: int = 0
    addon: "Mount | None" = None
    guns: tuple["Mount", ...] = ()

    @property
    def locations(self) -> list[Location]:
        """Every location in which the item fills a slot."""
        return list(dict.fromkeys(location for location, _ in self.positions))

    @property
    def location_codes(self) -> str:
        """The item's locations, its main one first, as in `LT/LA`."""
        others = [location for location in self.locations if location != self.location]
        return "/".join(location.code for location in (self.location, *others))

    @property
    def where(self) -> str:
        """The item's locations and its facing, as in `CT (R)`."""
        return self.location_codes + facing_mark(rear=self.rear, turret=self.turret)

    @property
    def shots(self) -> int:
        """What a bin holds when it is full."""
        return self.item.shots

    @property
    def label(self) -> str:
        """The item's name and where it is, as in `Medium Laser (CT, rear)`."""
        return f"{self.item.name} ({self.location.code}{', rear' if self.rear else ''})"


@dataclass(frozen=True, slots=True)
class Identity:
    """A design's names, history and notes: all that its file says which does not affect construction.

    `mul_id` is its number in the Master Unit List. `stated_level` is the rules level, from 1 to 5, that an
    imported file claims; we do not hold the design to it. `prose` and `other` are pairs of key and text in
    file order. `other` holds the keys that we do not know, so that they can be written back.

    `checksum` is that of the design when it was imported, by which a later edit shows. It is empty for a
    design that was written by hand, and None for one read straight from another program's file.
    """

    chassis: str
    model: str = ""
    clan_name: str = ""
    year: int | None = None
    source: str = ""
    role: str = ""
    mul_id: int | None = None
    stated_level: int | None = None
    quirks: tuple[str, ...] = ()
    weapon_quirks: tuple[str, ...] = ()
    prose: tuple[tuple[str, str], ...] = ()
    other: tuple[tuple[str, str], ...] = ()
    comments: tuple[str, ...] = ()
    checksum: str | None = field(default=None, compare=False)

    @property
    def full_chassis(self) -> str:
        """The chassis with its Clan name, if it has one, as in `Mad Cat (Timber Wolf)`."""
        return f"{self.chassis} ({self.clan_name})" if self.clan_name else self.chassis

    @property
    def name(self) -> str:
        return f"{self.full_chassis} {self.model}".strip()


class Donor(NamedTuple):
    """The 'Mech from which one location of a FrankenMech comes. `kind` is its type of unit in MegaMek."""

    tons: int
    structure: Structure
    name: str = ""
    kind: str = ""


@dataclass(frozen=True, slots=True, repr=False)
class Frame:
    """The choices that make a chassis: everything but its mounted items and its armor points.

    `heat_sinks` is the total number of heat sinks, and `sink` is their kind. `base_heat_sinks` is how many an
    OmniMech has without its pods. `armor_types` gives each location's kind of armor, which differs only with
    `patchwork`. `mixed` allows equipment of both tech bases. `booster_mp` is the jumping MP of mechanical
    jump boosters.

    A `bimodal` Land-Air 'Mech (LAM) has no AirMech mode. A `wheeled` QuadVee has wheels in place of tracks.
    `fractional` accounting rounds weights to the kilogram instead of the half ton.

    `case_exceptions` are the locations of a Clan chassis that lack its built-in CASE, or those of an Inner
    Sphere chassis that have Clan CASE. Only a FrankenMech has `donors`, and it has one for every location;
    its `structure` is that of its center torso.
    """

    tons: int
    walk_mp: int
    engine: Engine
    gyro: Gyro
    cockpit: Cockpit
    structure: Structure
    armor_types: Mapping[Location, Armor]
    heat_sinks: int
    sink: Equipment
    body: Body = Body.BIPED
    tech: Tech = Tech.INNER_SPHERE
    mixed: bool = False
    omni: bool = False
    patchwork: bool = False
    base_heat_sinks: int | None = None
    booster_mp: int = 0
    bimodal: bool = False
    wheeled: bool = False
    full_head_ejection: bool = False
    heat_sink_kit: bool = False
    fractional: bool = False
    case_exceptions: frozenset[Location] = frozenset()
    donors: Mapping[Location, Donor] = field(default_factory=dict)

    def has_clan_case(self, location: Location) -> bool:
        """Whether a location has Clan CASE, which takes no slot."""
        return self.clan != (location in self.case_exceptions)

    @property
    def added_case(self) -> frozenset[Location]:
        """The locations of an Inner Sphere chassis that have Clan CASE."""
        return frozenset() if self.clan else self.case_exceptions

    def tons_for_jet(self, location: Location) -> int:
        """The tonnage that a jump jet in a location is made for. A FrankenMech's lighter part has less."""
        return min(self.tons, self.donors[location].tons) if self.donors else self.tons

    @property
    def hybrid_structure(self) -> bool:
        """Whether this is a FrankenMech whose locations differ in their type of structure."""
        return any(donor.structure is not self.structure for donor in self.donors.values())

    @property
    def superheavy(self) -> bool:
        return self.tons > 100

    @property
    def industrial(self) -> bool:
        return self.structure.id == "industrial"

    @property
    def kind_name(self) -> str:
        """`BattleMech`, `OmniMech` or `IndustrialMech`."""
        if self.omni:
            return "OmniMech"
        return "IndustrialMech" if self.industrial else "BattleMech"

    @property
    def primitive(self) -> bool:
        return self.cockpit.primitive

    @property
    def clan(self) -> bool:
        return self.tech == "Clan"

    @property
    def rating(self) -> int:
        """The engine's rating: tonnage times walking MP. 1985 rulebook, "Determine Engine Rating".

        A primitive engine must be a fifth larger, rounded up to a multiple of 5.
        """
        rating = self.tons * self.walk_mp
        if self.primitive:
            return divide_up(rating * 6, 25) * 5
        return rating

    @property
    def large_engine(self) -> bool:
        return self.rating > 400

    @property
    def run_mp(self) -> int:
        """Running MP: one and a half times walking MP, rounded up."""
        return divide_up(3 * self.walk_mp, 2)

    @property
    def armor_type(self) -> Armor | None:
        """The one kind of armor, or None for patchwork."""
        return None if self.patchwork else next(iter(self.armor_types.values()))

    @property
    def stealth_armor(self) -> bool:
        """Whether the whole 'Mech has stealth armor."""
        kind = self.armor_type
        return kind is not None and kind.id == "stealth"

    @property
    def hardened_legs(self) -> bool:
        """Whether any leg has hardened armor, which slows the 'Mech."""
        return any(kind.id == "hardened" for location, kind in self.armor_types.items() if location in LEGS)

    @property
    def tech_label(self) -> str:
        """The tech base as a record sheet prints it."""
        return f"Mixed ({self.tech.prefix} chassis)" if self.mixed else self.tech.value


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Mech(Carrier[Mount]):
    """A whole 'Mech, or one configuration of an OmniMech.

    `slots` has every slot of every location, with None for a free one. `mounts` holds the items, including
    heat sinks and jump jets. It leaves out the fixed systems, such as the engine and actuators, and the slots
    of structure and armor. `masses_kg` is the weight of each component. `rules` names the rules that the
    design was held to, if any, and `level` is the lowest of today's rules levels that allows all that it
    carries.
    """

    kind: ClassVar[str] = "mech"
    tables: ClassVar[tuple[str, ...]] = ()
    tracks: ClassVar[tuple[Track, ...]] = ()

    identity: Identity
    frame: Frame
    armor: Mapping[Location, int]
    rear_armor: Mapping[Location, int]
    structure: Mapping[Location, int]
    slots: Mapping[Location, tuple[Slot | None, ...]]
    masses_kg: Mapping[str, int]
    level: Level
    rules: str | None = None
    slotless: tuple[Mount, ...] = ()
    """The items that fill no slot, such as a robotic control system. `all` and `has` find them too."""

    @property
    def carried(self) -> tuple[Mount, ...]:
        return (*self.mounts, *self.slotless)

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def tons(self) -> int:
        return self.frame.tons

    @property
    def motion(self) -> str:
        """MegaMek's word for how it moves."""
        if self.frame.body.four_legged:
            return "Quad"
        return "Tripod" if self.frame.body == Body.TRIPOD else "Biped"

    @property
    def tech(self) -> Tech:
        return self.frame.tech

    @property
    def mixed(self) -> bool:
        return self.frame.mixed

    @property
    def omni(self) -> bool:
        return self.frame.omni

    @property
    def weapon_heat(self) -> int:
        """The heat of firing every weapon once, at its fastest rate and with capacitors charged."""
        return sum(
            firing_heat(mount.item, mount.addon.item if mount.addon else None) for mount in self.weapons
        )

    @property
    def total_armor(self) -> int:
        return sum(self.armor.values()) + sum(self.rear_armor.values())

    def armor_on(self, location: Location) -> int:
        """A location's armor points, front and rear together."""
        return self.armor[location] + self.rear_armor.get(location, 0)

    @property
    def hardened_armor(self) -> int:
        """How many of the armor points are hardened armor."""
        kinds = self.frame.armor_types
        return sum(self.armor_on(location) for location, kind in kinds.items() if kind.id == "hardened")

    @property
    def total_structure(self) -> int:
        return sum(self.structure.values())

    @property
    def spare_kg(self) -> int:
        """The weight that is left to spend. It is negative if the 'Mech is overweight."""
        return self.frame.tons * 1000 - sum(self.masses_kg.values())

    @property
    def free_slots(self) -> int:
        return sum(slots.count(None) for slots in self.slots.values())

    @property
    def jets(self) -> int:
        """The number of jump jets. One in a FrankenMech's lighter location counts only in part."""
        jets = self.all("jump-jet")
        if not self.frame.donors:
            return len(jets)
        own_kg = sum(jump_jet_kg(self.frame.tons_for_jet(jet.location)) for jet in jets)
        return own_kg // jump_jet_kg(self.tons)

    @property
    def jet_mp(self) -> int:
        """The jumping MP that jump jets give.

        A partial wing adds to it, each medium shield costs 1, and a large shield prevents jumping.
        """
        if not self.jets or self.has("is-large-shield"):
            return 0
        return max(0, self.jets + self.wing_mp - len(self.all("is-medium-shield")))

    @property
    def wing_mp(self) -> int:
        """The jumping MP that a partial wing adds: 2 for a light or medium 'Mech, and 1 for a heavier one."""
        if not self.has("partial-wing"):
            return 0
        return 2 if self.frame.tons <= 55 else 1

    @property
    def jump_mp(self) -> int:
        """Jumping MP, by jump jets or by mechanical jump boosters, whichever goes farther."""
        return max(self.jet_mp, self.frame.booster_mp)

    @property
    def underwater_mp(self) -> int:
        """Underwater MP: one for each underwater maneuvering unit (UMU)."""
        return len(self.all("umu"))

    @property
    def slotted_sinks(self) -> int:
        """How many heat sinks are in critical slots, and not in the engine."""
        return sum(mount.item.sink_count for mount in self.all("heat-sink"))

    @property
    def dissipation(self) -> int:
        """The heat that the 'Mech sheds each turn, through its heat sinks and any partial wing."""
        engine_sinks = max(0, self.frame.heat_sinks - self.slotted_sinks)
        from_engine = engine_sinks * int(self.frame.sink.flags["dissipates"])
        from_slots = sum(int(mount.item.flags["dissipates"]) for mount in self.all("heat-sink"))
        from_wing = 3 if self.has("partial-wing") else 0
        return from_engine + from_slots + from_wing

    def count(self, location: Location, item_id: str) -> int:
        """How many slots of a location an item fills."""
        return sum(1 for slot in self.slots[location] if slot and slot.item.id == item_id)
