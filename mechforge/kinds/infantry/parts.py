"""What a platoon is made of: its way of moving, its beasts, its weapons and its armor."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

WEAPON = "infantry-weapon"
KIT = "armor-kit"
GEAR = "infantry-gear"
"""The categories of infantry's own items in the catalogue."""

JUMP = "jump"
FLIGHT = "flight"
UNDERWATER = "underwater"
"""The ways to move besides over the ground."""

_BEAST_LETTERS = {"": "f", FLIGHT: "v", UNDERWATER: "s"}
_RIDER_KG = 200


@dataclass(frozen=True, slots=True)
class Motive:
    """How a platoon moves before its load slows it: a row of the table `infantry_motions`, or on beasts.

    `mode` is a second way to move, if it has one. `letter` ends its Move on an Alpha Strike card.
    `spelling` is MegaMek's word for it.
    """

    name: str
    ground_mp: int
    mode: str
    mode_mp: int
    letter: str
    trooper_kg: int
    whole_ton_squads: bool = False
    mechanized: bool = False
    bv_factor: Decimal = Decimal(1)
    spelling: str = ""


@dataclass(frozen=True, slots=True)
class Beast:
    """A riding animal. `mp` is on the ground, unless its `mode` is flight or underwater.

    In its own hex it adds `burst_dice` to an attack on infantry, and `damage` to one on any other unit.
    """

    name: str
    riders: int
    mass_kg: int
    mp: int
    mode: str
    ground_mp: int
    divisor: Decimal
    burst_dice: int
    damage: int

    @property
    def motive(self) -> Motive:
        return Motive(
            name="beast-mounted",
            ground_mp=self.ground_mp if self.mode else self.mp,
            mode=self.mode,
            mode_mp=self.mp if self.mode else 0,
            letter=_BEAST_LETTERS[self.mode],
            trooper_kg=_RIDER_KG,
        )


class TrooperWeapon(NamedTuple):
    """A weapon that `per_squad` troopers of each squad carry. `damage` is one trooper's.

    It reaches three hexes for each point of its `range_class`, and only its own hex at class 0.
    """

    item: Equipment
    per_squad: int
    damage: Decimal = Decimal(0)
    range_class: int = 0
    crew: int = 1

    @property
    def reach_hexes(self) -> int:
        return 3 * self.range_class

    def has(self, flag: str) -> bool:
        return flag in self.item.flags


class Armor(NamedTuple):
    """What the troopers wear. `traits` are a kit's flags, such as `encumbering` or `sneak-camo`."""

    name: str
    divisor: Decimal
    traits: frozenset[str]


def motives_by_key(ruleset: Ruleset) -> dict[str, Motive]:
    """Each way of moving, under the key of our name for it and of each of MegaMek's."""
    motives = {}
    for row in ruleset.table("infantry_motions"):
        motive = Motive(
            name=row.key,
            ground_mp=row.between("ground_mp", 0, 99),
            mode=row.choice("mode", "", JUMP, FLIGHT, UNDERWATER),
            mode_mp=row.between("mode_mp", 0, 99),
            letter=row["letter"],
            trooper_kg=row.whole("trooper_kg"),
            whole_ton_squads=row.yes("whole_ton_squads"),
            mechanized=row.yes("mechanized"),
            bv_factor=row.positive("bv_factor"),
            spelling=row["spellings"].partition("|")[0],
        )
        for name in filter(None, (row.key, *row["spellings"].split("|"))):
            motives[match_key(name)] = motive
    return motives


def beasts_by_key(ruleset: Ruleset) -> dict[str, Beast]:
    return {match_key(row.key): _beast_of(row) for row in ruleset.table("infantry_beasts")}


def _beast_of(row: Row) -> Beast:
    return Beast(
        name=row.key,
        riders=row.between("riders", 1, 10),
        mass_kg=int(row.number("tons") * 1000),
        mp=row.between("mp", 0, 99),
        mode=row.choice("mode", *_BEAST_LETTERS),
        ground_mp=row.between("ground_mp", 0, 99),
        divisor=row.positive("divisor"),
        burst_dice=row.whole("burst_dice"),
        damage=row.whole("damage"),
    )
