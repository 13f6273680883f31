"""The book's tables, as one value that a log can hold."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mechforge.core.location import Body, Location, find_location
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

NAMES = (
    "battletech_play",
    "battletech_equipment",
    "hit_locations",
    "punch_kick_locations",
    "cluster_hits",
    "heat_scale",
    "equipment",
    "ammunition",
)
LEFT, FRONT, RIGHT, REAR = SIDES = range(4)
SIDE_NAMES = ("left side", "front", "right side", "rear")
MOST_HEAT = 30
NEVER = 13

Columns = tuple[tuple[Location, ...], ...]
"""Locations by side, then by roll from the lowest. The rear repeats the front."""


class Costs(NamedTuple):
    """MP to enter a hex."""

    clear: int
    light_woods: int
    heavy_woods: int
    rough: int
    water_0: int
    water_1: int
    water_2: int
    water_3: int


class BaseNumbers(NamedTuple):
    punch: int
    kick: int
    push: int
    charge: int
    club: int
    fall_from_above: int


class HeatEffects(NamedTuple):
    """At one level of heat: MP lost, the modifier to fire, and the rolls to avoid, which are 0 if not due."""

    move: int
    fire: int
    shutdown: int
    ammo: int


@dataclass(frozen=True)
class Tables:
    """`clusters` has a rack's size, then its hits by roll. `target_movement` has the hexes for each +1."""

    hits: Columns
    punches: Columns
    kicks: Columns
    clusters: tuple[tuple[int, ...], ...]
    heat: tuple[HeatEffects, ...]
    costs: Costs
    base: BaseNumbers
    consciousness: tuple[int, ...]
    piloting_by_die: tuple[int, ...]
    gunnery_by_die: tuple[int, ...]
    target_movement: tuple[int, ...]
    turn_limit: int

    def __hash__(self) -> int:
        return hash(self.costs)

    def missiles(self, rack: int, roll: int) -> int:
        """A rack that the table lacks takes the nearest row's share."""
        row = self._racks.get(rack) or min(self.clusters, key=lambda row: abs(row[0] - rack))
        return row[max(2, min(12, roll)) - 1] * rack // row[0]

    @cached_property
    def _racks(self) -> dict[int, tuple[int, ...]]:
        return {row[0]: row for row in self.clusters}


def read_tables(ruleset: Ruleset) -> Tables:
    return ruleset.parsed(_read)


def _read(ruleset: Ruleset) -> Tables:
    play, blows = ruleset.table("battletech_play"), ruleset.table("punch_kick_locations")
    hits = [ruleset.table("hit_locations")[roll] for roll in range(2, 13)]
    faces = [blows[roll] for roll in range(1, 7)]
    return Tables(
        _columns(hits, ""),
        _columns(faces, "punch_"),
        _columns(faces, "kick_"),
        tuple(
            (row.between("rack", 1, 200), *(row.between(str(roll), 0, 200) for roll in range(2, 13)))
            for row in ruleset.table("cluster_hits")
        ),
        _heat_scale(ruleset),
        Costs(*(play[name].between("value", 1, 20) for name in Costs._fields)),
        BaseNumbers(*(play[name].between("value", 0, NEVER) for name in BaseNumbers._fields)),
        _list(play["consciousness"], 5),
        _list(play["piloting_by_die"], 6),
        _list(play["gunnery_by_die"], 6),
        _list(play["target_movement"], 0),
        play["turn_limit"].between("value", 1, 500),
    )


def _list(row: Row, length: int) -> tuple[int, ...]:
    numbers = row.numbers("value")
    if (length and len(numbers) != length) or any(each % 1 or not 0 <= each < 100 for each in numbers):
        raise row.refusal("value", f"{length or 'some'} whole numbers under 100, with / between them")
    return tuple(map(int, numbers))


def _columns(rows: list[Row], prefix: str) -> Columns:
    def location(row: Row, column: str) -> Location:
        found = find_location(row[column])
        if found is None or found not in Body.BIPED.locations:
            raise row.refusal(column, "HD, CT, LT, RT, LA, RA, LL or RL")
        return found

    sides = ("left", "front", "right", "front")
    return tuple(tuple(location(row, prefix + side) for row in rows) for side in sides)


def _heat_scale(ruleset: Ruleset) -> tuple[HeatEffects, ...]:
    steps = {row.whole("heat"): row for row in ruleset.table("heat_scale")}
    scale, effects = [], HeatEffects(0, 0, 0, 0)
    for heat in range(MOST_HEAT + 1):
        if row := steps.get(heat):
            effects = effects._replace(
                **{row.choice("effect", *effects._fields): row.between("value", 0, 20)}
            )
        scale.append(effects)
    return tuple(scale)
