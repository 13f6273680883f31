"""The items of the catalogue: weapons, ammunition bins, other equipment and fixed systems."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum, StrEnum
from functools import lru_cache
from itertools import cycle, islice

from mechforge.rulesets.table import Row

# The ids of items that several modules ask about.
AES = "actuator-enhancement-system"
BLUE_SHIELD = "is-blue-shield-particle-field-damper"
CHAMELEON_SHIELD = "is-chameleon-light-polarization-shield"
CHAIN_DRAPES = ("chain-drape-cape", "chain-drape-apron", "chain-drape-poncho")
NULL_SIGNATURE = "is-null-signature-system"
PROTOTYPE_TSM = "is-prototype-triple-strength-myomer"
TSM = "is-triple-strength-myomer"
VOID_SIGNATURE = "is-void-signature-system"


class Tech(StrEnum):
    """A tech base."""

    INNER_SPHERE = "Inner Sphere"
    CLAN = "Clan"

    @property
    def prefix(self) -> str:
        """The word that marks an item as of this tech base, as in `IS ER PPC`."""
        return "Clan" if self == "Clan" else "IS"


class Level(IntEnum):
    """Today's rules levels. Each allows everything in the levels before it."""

    INTRODUCTORY = 1
    STANDARD = 2
    ADVANCED = 3
    EXPERIMENTAL = 4

    @property
    def label(self) -> str:
        return self.name.lower()


_TECHS = {"is": Tech.INNER_SPHERE, "clan": Tech.CLAN, "all": None, "": None}
_LEVELS = {level.label: level for level in Level} | {"": Level.INTRODUCTORY}


def tech_of(row: Row) -> Tech | None:
    """The tech base in a table's row, or None for something that both have."""
    return _TECHS[row.choice("tech", *_TECHS)]


def level_of(row: Row) -> Level:
    """The rules level in a table's row. An empty cell means introductory."""
    return _LEVELS[row.choice("level", *_LEVELS)]


@dataclass(slots=True, eq=False, repr=False)
class Equipment:
    """One kind of item. It is never changed once it is loaded.

    A text in place of a number names a formula, for a figure that depends on the 'Mech.

    `tech` is None for an item of both tech bases. `rack` is the column of the cluster hits table that a
    weapon rolls on, and its `damage` is then that of one missile or pellet. `damage` and `to_hit` each hold
    one value, or one for each range band. `ranges` gives the last hex of the short, medium and long bands.

    `ammo` names a family of ammunition: a weapon fires the bins (of category `ammunition`) that have the same
    `ammo`. If a bin has its own damage and ranges, they replace the weapon's. `munition` is the id of a bin's
    special ammunition.

    `bv` is the item's Battle Value 2, and `bv_class` says which part of that sum it joins. `flags` holds the
    traits that rules ask about, some with a value. `slot_names` are its spellings in MTF files, and `basis`
    says whether its figures are published, fitted or house values. `caveat` says which of them are inferred
    or unconfirmed, if any.
    """

    id: str
    name: str
    category: str
    tech: Tech | None = None
    mass_kg: int | str = 0
    slots: int | str = 1
    heat: int = 0
    damage: tuple[int, ...] | str = ()
    rack: int = 0
    cluster: int = 0
    min_range: int = 0
    ranges: tuple[int, int, int] = (0, 0, 0)
    to_hit: tuple[int, ...] = ()
    ammo: str = ""
    variant: str = ""
    munition: str = ""
    shots: int = 0
    explosive: bool = False
    bv: Decimal | str = Decimal(0)
    bv_class: str = ""
    cost: int | str = 0
    level: Level = Level.INTRODUCTORY
    year: int = 0
    locations: tuple[str, ...] = ()
    flags: dict[str, str] = field(default_factory=dict)
    slot_names: tuple[str, ...] = ()
    basis: str = "published"
    caveat: str = ""

    def __repr__(self) -> str:
        return f"<Equipment {self.id}>"

    @property
    def is_weapon(self) -> bool:
        """Whether it is fired at range. Physical weapons and anti-missile systems are not."""
        return self.category in ("energy", "ballistic", "missile", "artillery")

    @property
    def volley_heat(self) -> int:
        """The heat that a weapon makes in a turn at its highest rate of fire."""
        if "ultra" in self.flags:
            return 2 * self.heat
        if "rotary" in self.flags:
            return 6 * self.heat
        return self.heat

    @property
    def damage_by_range(self) -> tuple[int, int, int]:
        """The damage at short, medium and long range. It is 0 for an item whose damage is a formula."""
        return _by_range(self.damage if isinstance(self.damage, tuple) else ())

    @property
    def to_hit_by_range(self) -> tuple[int, int, int]:
        """The to-hit modifier at short, medium and long range."""
        return _by_range(self.to_hit)

    @property
    def sink_count(self) -> int:
        """How many heat sinks a heat sink item is: one, or two for a pair of compact ones."""
        return int(self.flags.get("counts-as", 1))

    @property
    def is_ammunition(self) -> bool:
        return self.category == "ammunition"

    @property
    def loads(self) -> list[str]:
        """The ids of a bin's special loads: none, its `munition`, or that and one that combines with it."""
        return self.id.split("+")[1:] if self.munition else []


def _by_range(values: tuple[int, ...]) -> tuple[int, int, int]:
    """One value for each range band. A single value stands for all three, and no value for 0."""
    short, medium, long = islice(cycle(values or (0,)), 3)
    return short, medium, long


@lru_cache(maxsize=1000)
def unknown_equipment(name: str) -> Equipment:
    """A stand-in for a name that the catalogue lacks, so that its slot is kept and reported."""
    return Equipment(f"unknown:{name}", name, "unknown", slot_names=(name,))


def flags_of(row: Row) -> dict[str, str]:
    """The flags in an item's row, such as `laser network=c3`. One with no `=` has an empty value."""
    flags = {}
    for flag in row["flags"].split():
        name, _, value = flag.partition("=")
        flags[name] = value
    return flags


def equipment_of(row: Row) -> Equipment:
    """An item from a row of the equipment or the ammunition table."""
    cells = row.cells

    def formula(column: str) -> str:
        """The name of the formula in a cell, or nothing if the cell holds a number."""
        return cells[column] if cells[column][:1].isalpha() else ""

    def whole_numbers(column: str) -> tuple[int, ...]:
        return tuple(map(int, row.numbers(column))) if cells[column] else ()

    item = Equipment(
        id=row.key,
        name=cells["name"] or row.key,
        category=cells.get("category", "ammunition"),
        tech=tech_of(row),
        mass_kg=formula("tons") or int(row.number("tons") * 1000),
        damage=formula("damage") or whole_numbers("damage"),
        min_range=row.whole("min_range"),
        ranges=(row.whole("short"), row.whole("medium"), row.whole("long")),
        to_hit=whole_numbers("to_hit"),
        ammo=cells["ammo"],
        explosive=row.yes("explosive"),
        bv=formula("bv") or row.number("bv"),
        cost=formula("cost") or row.whole("cost"),
        level=level_of(row),
        year=row.whole("year"),
        flags=flags_of(row),
        slot_names=tuple(filter(None, cells["slot_names"].split("|"))),
        basis=row.basis,
        caveat=cells["caveat"],
    )
    if "shots" in cells:  # Only the ammunition table has this column.
        item.shots = row.whole("shots")
        item.variant = cells["variant"]
    else:
        item.slots = formula("slots") or row.whole("slots")
        item.heat = row.whole("heat")
        item.rack = row.whole("rack")
        item.cluster = row.whole("cluster")
        item.bv_class = cells["bv_class"]
        item.locations = tuple(cells["locations"].split())
    return item
