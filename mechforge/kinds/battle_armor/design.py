"""A squad of battle armor: its suits, what they carry, and what follows from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from typing import ClassVar, NamedTuple

from mechforge.rulesets.equipment import Equipment
from mechforge.units.built import UnitDesign
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import Track, bin_names

OWN_TABLE = "battle_armor_equipment"
HAND_WEAPONS_TABLE = "infantry_weapons"
MOST_TROOPERS = 6
EVERY_TROOPER = 0
"""MegaMek's number for the squad as a whole. Its troopers are numbered from 1."""


class Weight(IntEnum):
    """A suit's weight class. The lightest is that of exoskeletons and of light power armor, or PA(L)."""

    PAL = 0
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3
    ASSAULT = 4


class WeightClass(NamedTuple):
    """A row of the table `battle_armor_classes`. `most_mp` is by mode: ground, jump, vtol or umu."""

    weight: Weight
    name: str
    most_kg: int
    most_armor: int
    most_mp: dict[str, int]


class SuitArmor(NamedTuple):
    """A row of the table `battle_armor_armors`."""

    name: str
    value_per_point: Decimal
    camouflage: Decimal
    abilities: tuple[str, ...]
    effect: str


@dataclass(slots=True, eq=False)
class SuitItem(Fitting):
    """An item on every suit, or on that of one `trooper`.

    A squad has only one `support` weapon between its troopers. A weapon `in_pack` can be dropped. `slot`
    is its number among the lines of its block, and `spelling` is its name there.
    """

    trooper: int = EVERY_TROOPER
    support: bool = False
    in_pack: bool = False
    slot: int = 0
    spelling: str = ""

    @property
    def label(self) -> str:
        notes = [self.location] if self.location else []
        if self.trooper:
            notes.append(f"trooper {self.trooper}")
        if self.support:
            notes.append("squad support")
        if self.in_pack:
            notes.append("in a pack")
        return f"{self.item.name} ({', '.join(notes)})" if notes else self.item.name


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Squad(UnitDesign[SuitItem]):
    """A squad or Point of like suits. Its `mounts` list an item once, however many suits carry it.

    `armor` is that of one suit. `second_mode` is `jump`, `vtol`, `umu` or empty. `base_mp` and `second_mp`
    are before any boosters. `hand_weapons` are the infantry weapons that it holds, which no value counts.
    """

    kind: ClassVar[str] = "battle-armor"
    tables: ClassVar[tuple[str, ...]] = (OWN_TABLE, HAND_WEAPONS_TABLE)

    troopers: int
    weight_class: WeightClass
    quad: bool
    exoskeleton: bool
    base_mp: int
    second_mode: str
    second_mp: int
    armor: int
    armor_type: SuitArmor
    hand_weapons: tuple[Equipment, ...]

    @property
    def weight(self) -> Weight:
        return self.weight_class.weight

    @property
    def tons(self) -> float:
        """The weight of all its suits, each taken to weigh the most that its class allows."""
        kg = self.troopers * self.weight_class.most_kg
        return kg / 1000 if kg % 1000 else kg // 1000

    @property
    def class_name(self) -> str:
        return "exoskeleton" if self.exoskeleton and self.weight == Weight.PAL else self.weight_class.name

    @property
    def suit_name(self) -> str:
        """Such as `heavy quad battle armor`."""
        return f"{self.class_name} {'quad ' if self.quad else ''}battle armor"

    def items_of(self, trooper: int) -> list[SuitItem]:
        """What one trooper carries: the squad's items, and any of their own."""
        return [mount for mount in self.mounts if mount.trooper in (EVERY_TROOPER, trooper)]

    @property
    def distinct_troopers(self) -> range:
        """The troopers who must be looked at one by one: only the first, if none has items of their own."""
        alike = all(mount.trooper == EVERY_TROOPER for mount in self.mounts)
        return range(1, 2 if alike else self.troopers + 1)

    @property
    def ground_mp(self) -> int:
        if self.has("myomer-booster"):
            return self.base_mp + (1 if self.weight >= Weight.HEAVY else 2)
        return self.base_mp + 1 if self.has("mechanical-booster") else self.base_mp

    @property
    def flies(self) -> bool:
        return self.second_mode == "vtol" and self.second_mp > 0

    @property
    def jump_mp(self) -> int:
        """Its jumping MP, or its MP in flight if it flies."""
        mp = 0 if self.second_mode == "umu" else self.second_mp
        if not mp and self.has("mechanical-booster"):
            mp = 1
        if mp:
            mp += sum(1 for aid in ("partial-wing", "jump-booster") if self.has(aid))
        return mp

    @property
    def underwater_mp(self) -> int:
        return self.second_mp if self.second_mode == "umu" else 0

    @property
    def speeds(self) -> dict[str, int]:
        """Its MP in each way that it can move."""
        speeds = {
            "ground": self.ground_mp,
            "VTOL" if self.flies else "jump": self.jump_mp,
            "underwater": self.underwater_mp,
        }
        return {mode: mp for mode, mp in speeds.items() if mp or mode == "ground"}

    def _count(self, flag: str) -> int:
        """How many items with this flag the first trooper has."""
        return sum(1 for mount in self.all(flag) if mount.trooper in (EVERY_TROOPER, 1))

    def _can_climb(self, heaviest: Weight, basic_manipulators: int) -> bool:
        """Whether it is a biped with a claw, enough basic manipulators or, on a light suit, two gloves."""
        if self.quad or self.weight > heaviest:
            return False
        gloved = self.weight <= Weight.LIGHT and self._count("glove") >= 2
        return gloved or self.has("battle-claw") or self._count("basic-manipulator") >= basic_manipulators

    @property
    def attacks_mechs(self) -> bool:
        """Whether it can make anti-'Mech attacks."""
        return self._can_climb(Weight.MEDIUM, basic_manipulators=2)

    @property
    def mechanized(self) -> bool:
        """Whether it can ride on an OmniMech or OmniVehicle. With magnetic clamps it rides on any."""
        return self.has("clamp") or self._can_climb(Weight.HEAVY, basic_manipulators=1)

    @property
    def rides_on(self) -> str:
        """What can carry it on the outside, in words. It is empty if nothing can."""
        if self.has("clamp"):
            return "any 'Mech or vehicle"
        return "an OmniMech or OmniVehicle" if self.mechanized else ""

    @property
    def magazines(self) -> dict[SuitItem, str]:
        """Each magazine, with the name of the track on which its shots are marked."""
        return bin_names(self.all("ammunition"))

    @property
    def tracks(self) -> Sequence[Track]:
        """Each trooper's armor, a box for the trooper, and the shots of each magazine."""
        tracks = []
        for number in range(1, self.troopers + 1):
            if self.armor:
                tracks.append(Track(armor_track(number), self.armor, "armor", mul_location=number))
            tracks.append(Track(trooper_track(number), 1, "structure", mul_location=number))
        for magazine, name in self.magazines.items():
            track = Track(
                name,
                magazine.shots,
                "shots",
                mul_location=magazine.trooper,
                mul_slot=magazine.slot,
                mul_names=magazine.item.slot_names or (magazine.spelling,),
            )
            tracks.append(track)
        return tracks


def armor_track(trooper: int) -> str:
    return f"trooper {trooper} armor"


def trooper_track(trooper: int) -> str:
    return f"trooper {trooper}"
