"""The kinds of engine, gyro, cockpit, structure and armor."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, TypeVar

from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Level, Tech, level_of, tech_of
from mechforge.rulesets.table import Row, Table


@dataclass(slots=True, eq=False, repr=False)
class Component:
    """One kind of engine, gyro, cockpit, structure or armor.

    `kind` is its id without a tech base, which the Inner Sphere and Clan versions of a thing share. `mtf` is
    its name in MegaMek's files, and `row` is its row of the table, for the columns that conversions read.
    It is never changed once it is loaded.
    """

    id: str
    kind: str
    name: str
    tech: Tech | None
    level: Level
    year: int
    cost: int
    mtf: str
    row: Row

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


@dataclass(slots=True, eq=False, repr=False)
class Engine(Component):
    """A kind of engine.

    It weighs `numerator` / `denominator` of a standard engine of the same rating, and at least `least_kg`.
    `side_slots` is for each side torso. `free_sinks` heat sinks come with it and weigh nothing. `reactor` is
    true of both fusion and fission engines.
    """

    numerator: int
    denominator: int
    least_kg: int
    center_slots: int
    side_slots: int
    free_sinks: int
    fusion: bool
    reactor: bool


@dataclass(slots=True, eq=False, repr=False)
class Gyro(Component):
    """A kind of gyro. It weighs `factor` times as much as a standard one."""

    factor: Decimal
    slots: int


@dataclass(slots=True, eq=False, repr=False)
class Cockpit(Component):
    """A kind of cockpit.

    `head` lists the head's six slots by item id, with `-` for a free one. `chassis` says which 'Mechs it is
    made for, by the id of their usual cockpit. A `cramped` cockpit lowers Battle Value, and `console` is true
    if it includes a command console.
    """

    mass_kg: int
    head: tuple[str, ...]
    chassis: str
    advanced_fire_control: bool
    primitive: bool
    cramped: bool
    console: bool

    @property
    def in_torso(self) -> bool:
        """Whether the warrior sits in the center torso, as in a torso-mounted cockpit or a piloting pod."""
        return "cockpit" not in self.head


@dataclass(slots=True, eq=False, repr=False)
class Structure(Component):
    """A kind of internal structure.

    `share` is the part of the 'Mech's tonnage that it weighs. `filler` is the id of the item that fills its
    slots, and `bv_factor` multiplies its Battle Value.
    """

    share: Decimal
    superheavy_share: Decimal
    superheavy_cost: int
    slots: int
    filler: str
    bv_factor: Decimal


@dataclass(slots=True, eq=False, repr=False)
class Armor(Component):
    """A kind of armor.

    `slots` is for a whole 'Mech, and `patchwork_slots` for one location. `filler` is the id of the item that
    fills those slots, and `bv_factor` multiplies its Battle Value.
    """

    points_per_ton: Decimal
    slots: int
    patchwork_slots: int
    filler: str
    bv_factor: Decimal


def _common_fields(row: Row) -> dict[str, Any]:
    """The fields that every component has."""
    return {
        "id": row.key,
        "kind": row.key.removeprefix("is-").removeprefix("clan-"),
        "name": row["name"] or row.key,
        "tech": tech_of(row),
        "level": level_of(row),
        "year": row.whole("year"),
        "cost": row.whole("cost"),
        "mtf": row["mtf"] or row["name"],
        "row": row,
    }


def engine_of(row: Row) -> Engine:
    """The kind of engine in a table's row."""
    factor = row.numbers("factor")
    if len(factor) != 2 or min(factor) < 1:
        raise row.refusal("factor", "a fraction such as 3/4")
    return Engine(
        **_common_fields(row),
        numerator=int(factor[0]),
        denominator=int(factor[1]),
        least_kg=row.whole("least_tons") * 1000,
        center_slots=row.whole("center_slots"),
        side_slots=row.whole("side_slots"),
        free_sinks=row.whole("free_sinks"),
        fusion=row.yes("fusion"),
        reactor=row.yes("reactor"),
    )


def gyro_of(row: Row) -> Gyro:
    """The kind of gyro in a table's row."""
    return Gyro(**_common_fields(row), factor=row.number("factor"), slots=row.whole("slots"))


def cockpit_of(row: Row) -> Cockpit:
    """The kind of cockpit in a table's row."""
    head = tuple(row["head"].split())
    if len(head) != 6 or not set(head) <= {"life-support", "sensors", "cockpit", "-"}:
        raise row.refusal("head", "six of life-support, sensors, cockpit and -")
    return Cockpit(
        **_common_fields(row),
        mass_kg=int(row.number("tons") * 1000),
        head=head,
        chassis=row["chassis"],
        advanced_fire_control=row.yes("advanced_fire_control"),
        primitive=row.yes("primitive"),
        cramped=row.yes("cramped"),
        console=row.yes("console"),
    )


def structure_of(row: Row) -> Structure:
    """The kind of internal structure in a table's row."""
    return Structure(
        **_common_fields(row),
        share=row.number("share"),
        superheavy_share=row.number("superheavy_share"),
        superheavy_cost=row.whole("superheavy_cost"),
        slots=row.whole("slots"),
        filler=row["filler"],
        bv_factor=row.number("bv_factor"),
    )


def armor_of(row: Row) -> Armor:
    """The kind of armor in a table's row."""
    return Armor(
        **_common_fields(row),
        points_per_ton=row.positive("points_per_ton"),
        slots=row.whole("slots"),
        patchwork_slots=row.whole("patchwork_slots"),
        filler=row["filler"],
        bv_factor=row.number("bv_factor"),
    )


C = TypeVar("C", bound=Component)
# A name's tech base. `IS/Clan` states neither.
_CLAN = re.compile(r"\b(clan|cl)\b(?<!is/clan)")
_INNER_SPHERE = re.compile(r"\b(is|inner[ _-]?sphere)\b(?!/clan)")
# Words that do not help to tell one kind of a component from another.
_NOISE = re.compile(
    r"\b(clan|cl|is|inner[ _-]?sphere|unknown technology base|armou?r|structure|engine|gyro|cockpit|large)\b"
)


def stated_tech(name: str) -> Tech | None:
    """The tech base that a name states, if it states one.

    A name with both is Clan, because MegaMek writes a Clan engine as `XL (Clan) Engine(IS)`.
    """
    name = name.lower()
    if _CLAN.search(name):
        return Tech.CLAN
    if _INNER_SPHERE.search(name):
        return Tech.INNER_SPHERE
    return None


def _name_key(name: str) -> str:
    """A component's name reduced to a key that its usual spellings share."""
    return match_key(_NOISE.sub("", name.lower()))


class Components(Generic[C]):
    """All kinds of one component, found by id or by any spelling."""

    def __init__(self, table: Table, parse: Callable[[Row], C]) -> None:
        self._by_id = {row.key: parse(row) for row in table}
        self._by_name: dict[str, list[C]] = {}
        self._found: dict[tuple[str, Tech], C | None] = {}
        for part in self:
            spellings = (part.kind, part.name, part.mtf, *part.row["aliases"].split("|"))
            for key in {_name_key(name) for name in spellings if name}:
                self._by_name.setdefault(key, []).append(part)

    def __getitem__(self, part_id: str) -> C:
        return self._by_id[part_id]

    def __iter__(self) -> Iterator[C]:
        return iter(self._by_id.values())

    def find(self, name: str, tech: Tech) -> C | None:
        """The kind that a name means: of the tech base that it states, or else of `tech`, or else of any."""
        if (name, tech) not in self._found:
            self._found[name, tech] = self._search(name, tech)
        return self._found[name, tech]

    def _search(self, name: str, tech: Tech) -> C | None:
        versions = self._by_name.get(_name_key(name), [])
        wanted = stated_tech(name) or tech
        for version in versions:
            if version.tech == wanted:
                return version
        return versions[0] if versions else None

    def name_of(self, part: C, tech: Tech) -> str:
        """The shortest name that `find` reads back as this kind."""
        if part.tech is None or self.find(part.name, tech) is part:
            return part.name
        return f"{part.tech.prefix} {part.name}"
