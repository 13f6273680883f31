"""A combat vehicle that has been built and weighed. The check that built it says whether it is legal."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from mechforge.core.rounding import divide_up
from mechforge.kinds.loads import Bay
from mechforge.kinds.vehicle.damage import location_tracks, mount_tracks, system_tracks
from mechforge.kinds.vehicle.frame import Location, VehicleFrame
from mechforge.kinds.vehicle.gear import TABLES
from mechforge.units.built import UnitDesign
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import Track

MODULAR_ARMOR_POINTS = 10
MOST_ROTOR_ARMOR = 2


@dataclass(slots=True, eq=False)
class VehicleMount(Fitting):
    """One item on a vehicle. It is `rear` in the rear location, and `turret` in a turret but not a sponson.

    `size` is the tons of an item that is bought by the ton, a MASH's theaters, or a drone control's drones.
    `slot` is its number among the lines of its location in a .blk file, or 0 if it was not read from one.
    """

    location: Location
    sponson: bool = False
    size: Decimal = Decimal(1)
    slot: int = 0

    @property
    def label(self) -> str:
        """The item's name and where it is, as in `Machine Gun (left sponson)`."""
        return f"{self.item.name} ({self.location}{' sponson' if self.sponson else ''})"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Vehicle(UnitDesign[VehicleMount]):
    """A whole combat vehicle, or one configuration of an OmniVehicle.

    `armor` and `structure` have the points of each of `frame.locations`, in that order. `masses_kg` is the
    weight of each part, and `slots_used` the item slots that each takes. `heat_sinks` counts those that come
    with the engine too. `level` is the lowest of today's rules levels that allows all that it has, and
    `rules` names the rules that it was held to, if any.
    """

    kind: ClassVar[str] = "vehicle"
    tables: ClassVar[tuple[str, ...]] = TABLES

    frame: VehicleFrame
    armor: Mapping[Location, int]
    structure: Mapping[Location, int]
    bays: tuple[Bay, ...]
    heat_sinks: int
    masses_kg: Mapping[str, int]
    slots_used: Mapping[str, int]
    rules: str | None = None

    @property
    def tons(self) -> int:
        return self.frame.tons

    @property
    def kind_name(self) -> str:
        """What it is, such as `tracked vehicle`, `superheavy VTOL` or `hover OmniVehicle`."""
        frame = self.frame
        words = ["superheavy"] if frame.superheavy else []
        words.append(frame.motive.adjective)
        if frame.omni:
            words.append("OmniVehicle")
        if frame.trailer:
            words.append("trailer")
        if not (frame.omni or frame.trailer or frame.motive.id in ("vtol", "wige", "hydrofoil", "submarine")):
            words.append("vessel" if frame.motive.is_ship else "vehicle")
        return " ".join(words)

    @property
    def crew(self) -> int:
        """One for each 15 tons or part of it. A trailer without controls has none."""
        return divide_up(self.tons, 15) if self.frame.controls else 0

    @property
    def tracks(self) -> list[Track]:
        return [
            *location_tracks(self.frame, self.armor, self.structure),
            *system_tracks(self.frame),
            *mount_tracks(self.frame, {mount: mount.slot for mount in self.mounts}),
        ]

    @property
    def unhindered_mp(self) -> int:
        """Cruising MP as Battle Value counts it: less 1 for a dune buggy, but nothing for modular armor."""
        return max(0, self.frame.cruise_mp - len(self.all("slower")))

    @property
    def cruise_mp(self) -> int:
        """Cruising MP in play, which modular armor and a dune buggy chassis each lower by 1."""
        return max(0, self.unhindered_mp - (1 if self.has("modular-armor") else 0))

    @property
    def flank_mp(self) -> int:
        return divide_up(3 * self.cruise_mp, 2)

    @property
    def boosted_flank_mp(self) -> int:
        """Flank MP with its supercharger or jet booster at work. Without either it is `flank_mp`."""
        return 2 * self.cruise_mp if self.has("booster") else self.flank_mp

    @property
    def jump_mp(self) -> int:
        return len(self.all("jump-jet"))

    @property
    def has_sponsons(self) -> bool:
        return "sponsons" in self.masses_kg

    def mounts_in(self, location: Location) -> list[VehicleMount]:
        return [mount for mount in self.mounts if mount.location == location]

    @property
    def troop_space_kg(self) -> int:
        return sum(bay.mass_kg for bay in self.bays if bay.holds == "troops")

    @property
    def cargo_kg(self) -> int:
        """What its cargo bays, cargo space and containers hold together."""
        in_bays = sum(bay.mass_kg for bay in self.bays if bay.holds == "cargo")
        return in_bays + sum(mount.mass_kg for mount in self.all("cargo") + self.all("cargo-container"))

    @property
    def total_armor(self) -> int:
        return sum(self.armor.values())

    @property
    def hardened_armor(self) -> int:
        """How many of the armor points are hardened armor."""
        kind_of = self.frame.armor_type_of
        return sum(points for location, points in self.armor.items() if kind_of(location).id == "hardened")

    @property
    def total_structure(self) -> int:
        return sum(self.structure.values())

    @property
    def spare_kg(self) -> int:
        """The weight that is left to spend. It is negative if the vehicle is overweight."""
        return self.tons * 1000 - sum(self.masses_kg.values())

    @property
    def item_slots(self) -> int:
        """The item slots that it has: 5, and one for each full 5 tons."""
        return 5 + self.tons // 5

    @property
    def free_slots(self) -> int:
        """The item slots that are left. It is negative if there are too few."""
        return self.item_slots - sum(self.slots_used.values())


def most_armor(tons: int) -> int:
    """The most armor points that a vehicle can carry: 3.5 for each ton, and 40."""
    return 7 * tons // 2 + 40
