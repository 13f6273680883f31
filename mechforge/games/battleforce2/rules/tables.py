"""The game's tables in typed form. A set-up carries them, so a log replays without the user's overlays."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

NAMES = ("battleforce2_terrain", "battleforce2_critical_hits", "battleforce2_play")
EFFECTS = ("none", "arm", "leg", "weapon", "engine", "head")
MOTIVES = {"t": "tracked", "w": "wheeled", "h": "hover", "n": "naval", "s": "submarine", "v": "vtol"}


class TerrainType(NamedTuple):
    """A `strength`, `weight_limit` or `ignite` of 0 means that it cannot be wrecked, climbed or burnt."""

    name: str
    cost: int
    prohibited: tuple[str, ...]
    to_hit: int
    blocks_sight: bool
    strength: int
    weight_limit: int
    ignite: int


@dataclass(frozen=True)
class Tables:
    terrain: tuple[TerrainType, ...]
    critical_hits: dict[int, str]
    figures: dict[str, int]


def read_tables(ruleset: Ruleset) -> Tables:
    terrain, critical_hits, play = map(ruleset.table, NAMES)
    return Tables(
        tuple(map(_terrain, terrain)),
        {roll: critical_hits[roll].choice("effect", *EFFECTS) for roll in range(2, 13)},
        {row.key: row.between("value", 1, 1000) for row in play},
    )


def _terrain(row: Row) -> TerrainType:
    known = ("mech", "infantry", *MOTIVES.values())
    prohibited = tuple(word.strip() for word in row["prohibited"].lower().split("/") if word.strip())
    if not set(prohibited) <= {*known, "none"}:
        raise row.refusal("prohibited", f"none, or some of {listed(known)} with / between them")
    return TerrainType(
        row.key,
        row.between("cost", 1, 99),
        prohibited,
        row.between("to_hit", -9, 99),
        row.yes("blocks_sight"),
        row.between("strength", 0, 99),
        row.between("weight_limit", 0, 99),
        row.between("ignite", 0, 99),
    )
