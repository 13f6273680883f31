"""The kinds of engine, gyro, cockpit, structure and armor."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Level, Tech, level_of, tech_of
from mechforge.rulesets.table import Row, Table


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Component:
    """`kind` is shared by the Inner Sphere and Clan makes of one thing; `mtf` is MegaMek's word for it."""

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


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Engine(Component):
    """Its weight is the standard engine's times `numerator` / `denominator`."""

    numerator: int
    denominator: int
    least_kg: int
    center_slots: int
    side_slots: int
    free_sinks: int
    fusion: bool
    reactor: bool


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Gyro(Component):
    factor: Decimal
    slots: int


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Cockpit(Component):
    """`head` lists the head's six slots by item id, with `-` for a free one. `chassis` is the id of the
    usual cockpit of the chassis that this one is made for."""

    mass_kg: int
    head: tuple[str, ...]
    chassis: str
    advanced_fire_control: bool
    primitive: bool
    cramped: bool
    console: bool


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Structure(Component):
    """`filler` is the id of the item that fills its slots."""

    share: Decimal
    superheavy_share: Decimal
    superheavy_cost: int
    slots: int
    filler: str
    bv_factor: Decimal


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Armor(Component):
    """`filler` is the id of the item that fills its slots."""

    points_per_ton: Decimal
    slots: int
    patchwork_slots: int
    filler: str
    bv_factor: Decimal


def _common(row: Row) -> tuple[str, str, str, Tech | None, Level, int, int, str, Row]:
    kind = row.key.removeprefix("is-").removeprefix("clan-")
    named = (row.key, kind, row["name"] or row.key, tech_of(row), level_of(row))
    return (*named, row.whole("year"), row.whole("cost"), row["mtf"] or row["name"], row)


def engine_of(row: Row) -> Engine:
    factor = row.numbers("factor")
    if len(factor) != 2 or min(factor) < 1:
        raise row.refusal("factor", "a fraction such as 3/4")
    slots = (row.whole("center_slots"), row.whole("side_slots"))
    weight = (int(factor[0]), int(factor[1]), row.whole("least_tons") * 1000)
    return Engine(
        *_common(row), *weight, *slots, row.whole("free_sinks"), row.yes("fusion"), row.yes("reactor")
    )


def gyro_of(row: Row) -> Gyro:
    return Gyro(*_common(row), row.number("factor"), row.whole("slots"))


def cockpit_of(row: Row) -> Cockpit:
    head = tuple(row["head"].split())
    if len(head) != 6 or not set(head) <= {"life-support", "sensors", "cockpit", "-"}:
        raise row.refusal("head", "six of life-support, sensors, cockpit and -")
    traits = (row.yes("advanced_fire_control"), row.yes("primitive"), row.yes("cramped"), row.yes("console"))
    return Cockpit(*_common(row), int(row.number("tons") * 1000), head, row["chassis"], *traits)


def structure_of(row: Row) -> Structure:
    weight = (row.number("share"), row.number("superheavy_share"), row.whole("superheavy_cost"))
    return Structure(*_common(row), *weight, row.whole("slots"), row["filler"], row.number("bv_factor"))


def armor_of(row: Row) -> Armor:
    slots = (row.whole("slots"), row.whole("patchwork_slots"), row["filler"])
    return Armor(*_common(row), row.positive("points_per_ton"), *slots, row.number("bv_factor"))


C = TypeVar("C", bound=Component)
_CLAN = re.compile(r"\b(clan|cl)\b(?<!is/clan)")
_INNER_SPHERE = re.compile(r"\b(is|inner[ _-]?sphere)\b(?!/clan)")
_NOISE = re.compile(
    r"\b(clan|cl|is|inner[ _-]?sphere|unknown technology base|armou?r|structure|engine|gyro|cockpit|large)\b"
)


def stated_tech(name: str) -> Tech | None:
    """The tech base that a name states. Clan wins: MegaMek writes a Clan engine as `XL (Clan) Engine(IS)`."""
    name = name.lower()
    return Tech.CLAN if _CLAN.search(name) else Tech.INNER_SPHERE if _INNER_SPHERE.search(name) else None


def _bare(name: str) -> str:
    return match_key(_NOISE.sub("", name.lower()))


class Components(Generic[C]):
    """All kinds of one component, found by id or by any spelling."""

    def __init__(self, table: Table, parse: Callable[[Row], C]) -> None:
        self._by_id = {row.key: parse(row) for row in table}
        self._by_name: dict[str, list[C]] = {}
        self._found: dict[tuple[str, Tech], C | None] = {}
        for part in self:
            for name in {
                _bare(name)
                for name in (part.kind, part.name, part.mtf, *part.row["aliases"].split("|"))
                if name
            }:
                self._by_name.setdefault(name, []).append(part)

    def __getitem__(self, part_id: str) -> C:
        return self._by_id[part_id]

    def __iter__(self) -> Iterator[C]:
        return iter(self._by_id.values())

    def find(self, name: str, tech: Tech) -> C | None:
        """The kind that a name means: of the tech base it states, else of `tech`, else the only one."""
        if (name, tech) not in self._found:
            makes = self._by_name.get(_bare(name), [])
            wanted = stated_tech(name) or tech
            self._found[name, tech] = next(
                (m for m in makes if m.tech == wanted), makes[0] if makes else None
            )
        return self._found[name, tech]

    def name_of(self, part: C, tech: Tech) -> str:
        """The shortest name that `find` reads back as this kind."""
        plain = self.find(part.name, tech) is part or part.tech is None
        return part.name if plain or part.tech is None else f"{part.tech.prefix} {part.name}"
