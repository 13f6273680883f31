"""The game's tables in typed form. A set-up carries them, so a log replays without the user's overlays."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

NAMES = ("battleforce2_terrain", "battleforce2_critical_hits", "battleforce2_play")
EFFECTS = ("none", "arm", "leg", "weapon", "engine", "head")
MOTIVES = {"t": "tracked", "w": "wheeled", "h": "hover", "n": "naval", "s": "submarine", "v": "vtol"}
"""Each letter that follows a vehicle's MP, and the way of moving that it stands for."""


class TerrainType(NamedTuple):
    """One row of the terrain table.

    `cost` is the MP to enter it, and `prohibited` has the motives that may not. `strength` is what a roll
    plus damage must reach to wreck it, `weight_limit` the heaviest weight class that may climb it, and
    `ignite` the roll that sets it on fire. For each of those three, 0 means that it cannot be done.
    """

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
    """The terrain types, the critical hit for each 2D6 roll, and the single `figures` by name."""

    terrain: tuple[TerrainType, ...]
    critical_hits: dict[int, str]
    figures: dict[str, int]


def read_tables(ruleset: Ruleset) -> Tables:
    """The game's tables from a ruleset, with any overlays. A bad row is refused with a message."""
    terrain, critical_hits, play = map(ruleset.table, NAMES)
    return Tables(
        terrain=tuple(map(_terrain, terrain)),
        critical_hits={roll: critical_hits[roll].choice("effect", *EFFECTS) for roll in range(2, 13)},
        figures={row.key: row.between("value", 1, 1000) for row in play},
    )


def _terrain(row: Row) -> TerrainType:
    """One row of the terrain table, checked and typed."""
    known = ("mech", "infantry", *MOTIVES.values())
    prohibited = tuple(word.strip() for word in row["prohibited"].lower().split("/") if word.strip())
    if not set(prohibited) <= {*known, "none"}:
        raise row.refusal("prohibited", f"none, or some of {listed(known)} with / between them")
    return TerrainType(
        name=row.key,
        cost=row.between("cost", 1, 99),
        prohibited=prohibited,
        to_hit=row.between("to_hit", -9, 99),
        blocks_sight=row.yes("blocks_sight"),
        strength=row.between("strength", 0, 99),
        weight_limit=row.between("weight_limit", 0, 99),
        ignite=row.between("ignite", 0, 99),
    )
