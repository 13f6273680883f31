"""The game's tables in typed form. A set-up carries them, so a log replays without the user's overlays."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.units.card import Damage

NAMES = ("alpha_strike_buildings", "alpha_strike_support", "alpha_strike_critical_hits", "alpha_strike_play")
EFFECTS = ("ammo", "engine", "fire control", "none", "weapon", "mp", "destroyed")


class BuildingType(NamedTuple):
    move_cost: int
    least_cf: int
    most_cf: int
    cf: int
    capacity: int
    collapse: Damage


class SupportType(NamedTuple):
    target_number: int
    damage: int
    cost: int
    area: bool


@dataclass(frozen=True)
class Tables:
    buildings: dict[str, BuildingType]
    support: dict[str, SupportType]
    critical_hits: dict[int, str]
    blast_radius: float
    token_radius: float
    turn_limit: int


def read_tables(ruleset: Ruleset) -> Tables:
    buildings, support, critical_hits, play = map(ruleset.table, NAMES)
    return Tables(
        {row.key: _building(row) for row in buildings},
        {row.key: _support(row) for row in support},
        {roll: critical_hits[roll].choice("effect", *EFFECTS) for roll in range(2, 13)},
        float(play["blast_radius"].positive("value")),
        float(play["token_radius"].positive("value")),
        _at_least(play["turn_limit"], "value", 1),
    )


def _at_least(row: Row, column: str, least: int = 0) -> int:
    if row.whole(column) < least:
        raise row.refusal(column, f"a whole number of {least} or more")
    return row.whole(column)


def _building(row: Row) -> BuildingType:
    collapse = Damage(0, True) if row["collapse"] == "0*" else Damage(_at_least(row, "collapse"))
    least, most, usual = (_at_least(row, column, 1) for column in ("least_cf", "most_cf", "cf"))
    return BuildingType(_at_least(row, "move_cost"), least, most, usual, _at_least(row, "capacity"), collapse)


def _support(row: Row) -> SupportType:
    cost = _at_least(row, "cost", 1)
    return SupportType(row.whole("target_number"), _at_least(row, "damage"), cost, row.yes("area"))
