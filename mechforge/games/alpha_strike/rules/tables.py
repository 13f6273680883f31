"""The game's tables in typed form. A set-up carries them, so a log replays without the user's overlays."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.games.alpha_strike.rules.unit_tables import MECH_EFFECTS, UnitTables, read_unit_tables
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.units.card import Damage

NAMES = (
    "alpha_strike_buildings",
    "alpha_strike_support",
    "alpha_strike_critical_hits",
    "alpha_strike_play",
    "alpha_strike_artillery",
)


class BuildingType(NamedTuple):
    """A row of the "Alpha Strike Buildings Table".

    `move_cost` is the extra Move for each inch walked through it. `cf` is its usual Construction Factor,
    `capacity` the total Size that its roof bears, and `collapse` the damage of its fall.
    """

    move_cost: int
    least_cf: int
    most_cf: int
    cf: int
    capacity: int
    collapse: Damage


class SupportType(NamedTuple):
    """A row of the "Alpha Strike Battlefield Support Table". `area` support falls on a point, not a unit."""

    target_number: int
    damage: int
    cost: int
    area: bool


class ArtilleryType(NamedTuple):
    """A kind of artillery that a unit carries. The table `alpha_strike_artillery` explains each figure."""

    name: str
    damage: Damage
    inches: int
    outer_damage: Damage
    outer_inches: int
    range: int
    modifier: int
    spotted_modifier: int


@dataclass(frozen=True)
class Tables:
    """All the game's tables. `critical_hits` goes by the 2D6 roll, and the two radii are in inches."""

    buildings: dict[str, BuildingType]
    support: dict[str, SupportType]
    critical_hits: dict[int, str]
    blast_radius: float
    token_radius: float
    turn_limit: int
    units: UnitTables = field(default_factory=UnitTables)
    artillery: dict[str, ArtilleryType] = field(default_factory=dict)


def read_tables(ruleset: Ruleset) -> Tables:
    """Read and check the game's tables, with any overlays that the ruleset has."""
    buildings, support, critical_hits, play, artillery = map(ruleset.table, NAMES)
    return Tables(
        buildings={row.key: _building(row) for row in buildings},
        support={row.key: _support(row) for row in support},
        critical_hits={roll: critical_hits[roll].choice("effect", *MECH_EFFECTS) for roll in range(2, 13)},
        blast_radius=float(play["blast_radius"].positive("value")),
        token_radius=float(play["token_radius"].positive("value")),
        turn_limit=_at_least(play["turn_limit"], "value", 1),
        units=read_unit_tables(ruleset),
        artillery={row.key: _artillery(row) for row in artillery},
    )


def _at_least(row: Row, column: str, least: int = 0) -> int:
    if row.whole(column) < least:
        raise row.refusal(column, f"a whole number of {least} or more")
    return row.whole(column)


def _damage(row: Row, column: str) -> Damage:
    return Damage(0, minimal=True) if row[column] == "0*" else Damage(_at_least(row, column))


def _artillery(row: Row) -> ArtilleryType:
    return ArtilleryType(
        name=row["name"],
        damage=_damage(row, "damage"),
        inches=_at_least(row, "inches"),
        outer_damage=_damage(row, "outer_damage"),
        outer_inches=_at_least(row, "outer_inches"),
        range=_at_least(row, "range"),
        modifier=row.whole("modifier"),
        spotted_modifier=row.whole("spotted_modifier"),
    )


def _building(row: Row) -> BuildingType:
    return BuildingType(
        collapse=_damage(row, "collapse"),
        least_cf=_at_least(row, "least_cf", 1),
        most_cf=_at_least(row, "most_cf", 1),
        cf=_at_least(row, "cf", 1),
        move_cost=_at_least(row, "move_cost"),
        capacity=_at_least(row, "capacity"),
    )


def _support(row: Row) -> SupportType:
    return SupportType(
        cost=_at_least(row, "cost", 1),
        target_number=row.whole("target_number"),
        damage=_at_least(row, "damage"),
        area=row.yes("area"),
    )
