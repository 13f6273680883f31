"""The game's tables, read from the ruleset into one value that a log can hold."""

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
"""The ruleset's tables on which this game depends."""

# The sides of a 'Mech, which also name its firing arcs.
SIDES = range(4)
LEFT, FRONT, RIGHT, REAR = SIDES
SIDE_NAMES = ("left side", "front", "right side", "rear")

MOST_HEAT = 30
NEVER = 13
"""A target number that two dice cannot reach."""

Columns = tuple[tuple[Location, ...], ...]
"""A hit location table: locations by side, and then by roll from the lowest. The rear repeats the front."""


class Costs(NamedTuple):
    """The MP to enter a hex of each terrain. Water is given by its depth."""

    clear: int
    light_woods: int
    heavy_woods: int
    rough: int
    water_0: int
    water_1: int
    water_2: int
    water_3: int


class BaseNumbers(NamedTuple):
    """The base to-hit number of each physical attack. Death from above uses that of a charge."""

    punch: int
    kick: int
    push: int
    charge: int
    club: int
    fall_from_above: int


class SkillModifiers(NamedTuple):
    """What each physical attack adds to the warrior's Piloting, where that skill is its base."""

    punch: int = 0
    kick: int = 0
    push: int = 0
    charge: int = 0
    club: int = 0


_NO_SKILL_MODIFIERS = SkillModifiers()


class HeatEffects(NamedTuple):
    """What one level of heat does. Rulebook: Heat Scale."""

    move: int  # Walking MP lost.
    fire: int  # The modifier to hit.
    shutdown: int  # The roll that avoids a shutdown, or 0 if none is due.
    ammo: int  # The roll that avoids an ammunition explosion, or 0 if none is due.


@dataclass(frozen=True)
class Tables:
    """Every table that the rules consult during play."""

    hits: Columns
    punches: Columns
    kicks: Columns
    clusters: tuple[tuple[int, ...], ...]  # Each row is a rack's size, then its hits on rolls of 2 to 12.
    heat: tuple[HeatEffects, ...]  # By heat, from 0.
    costs: Costs
    base: BaseNumbers
    consciousness: tuple[int, ...]  # The roll to stay conscious, by wounds from 1.
    piloting_by_die: tuple[int, ...]
    gunnery_by_die: tuple[int, ...]
    target_movement: tuple[int, ...]  # The hexes that a target must move to earn each further +1.
    turn_limit: int
    # A log of the first release holds none of the tables below, and its game is played without them.
    long_target_movement: tuple[int, ...] = ()  # As `target_movement`, where long moves count for more.
    skid_hexes: tuple[int, ...] = ()  # The hexes moved from which each further skid modifier counts.
    skid_modifiers: tuple[int, ...] = ()
    skill_modifiers: SkillModifiers = _NO_SKILL_MODIFIERS
    charge_levels: int = 0  # How far up or down a charge reaches, where height matters.
    inferno_heats: tuple[int, ...] = ()  # The heats from which each of `inferno_rolls` is needed.
    inferno_rolls: tuple[int, ...] = ()
    turns_to_dump: int = 1

    def __hash__(self) -> int:
        return hash(self.costs)

    def missiles(self, rack: int, roll: int) -> int:
        """How many of a rack's missiles hit on that roll. Rulebook: Missile Hit Table.

        A size that the table lacks hits with the same share as the nearest size that it has.
        """
        row = self._racks.get(rack) or min(self.clusters, key=lambda row: abs(row[0] - rack))
        roll = max(2, min(12, roll))
        return row[roll - 1] * rack // row[0]

    @cached_property
    def _racks(self) -> dict[int, tuple[int, ...]]:
        return {row[0]: row for row in self.clusters}


def read_tables(ruleset: Ruleset) -> Tables:
    """A ruleset's tables for this game. They are read once for each ruleset."""
    return ruleset.parsed(_read)


def _read(ruleset: Ruleset) -> Tables:
    """Read the tables, refusing any figure in a user's overlay that the game could not play."""
    play = ruleset.table("battletech_play")
    punches_and_kicks = ruleset.table("punch_kick_locations")
    two_dice_rows = [ruleset.table("hit_locations")[roll] for roll in range(2, 13)]
    one_die_rows = [punches_and_kicks[roll] for roll in range(1, 7)]
    skid_hexes = _list(play["skid_hexes"])
    modifier_rows = [play[f"{attack}_modifier"] for attack in SkillModifiers._fields]
    return Tables(
        hits=_columns(two_dice_rows, prefix=""),
        punches=_columns(one_die_rows, prefix="punch_"),
        kicks=_columns(one_die_rows, prefix="kick_"),
        clusters=tuple(_cluster_row(row) for row in ruleset.table("cluster_hits")),
        heat=_heat_scale(ruleset),
        costs=Costs(*(play[name].between("value", 1, 20) for name in Costs._fields)),
        base=BaseNumbers(*(play[name].between("value", 0, NEVER) for name in BaseNumbers._fields)),
        consciousness=_list(play["consciousness"], length=5),
        piloting_by_die=_list(play["piloting_by_die"], length=6),
        gunnery_by_die=_list(play["gunnery_by_die"], length=6),
        target_movement=_list(play["target_movement"]),
        turn_limit=play["turn_limit"].between("value", 1, 500),
        long_target_movement=_list(play["long_target_movement"]),
        skid_hexes=skid_hexes,
        skid_modifiers=_list(play["skid_modifiers"], length=len(skid_hexes) + 1, least=-12),
        skill_modifiers=SkillModifiers(*(row.between("value", -12, 12) for row in modifier_rows)),
        charge_levels=play["charge_levels"].between("value", 0, 2),
        inferno_heats=_list(play["inferno_heats"], length=5),
        inferno_rolls=_list(play["inferno_rolls"], length=5),
        turns_to_dump=play["turns_to_dump"].between("value", 1, 5),
    )


def _cluster_row(row: Row) -> tuple[int, ...]:
    rack = row.between("rack", 1, 200)
    hits = [row.between(str(roll), 0, 200) for roll in range(2, 13)]
    return (rack, *hits)


def _list(row: Row, length: int | None = None, least: int = 0) -> tuple[int, ...]:
    """A row's value as a list of whole numbers, of that length if one is given."""
    numbers = row.numbers("value")
    wrong_length = length is not None and len(numbers) != length
    if wrong_length or any(number % 1 or not least <= number < 100 for number in numbers):
        raise row.refusal("value", f"{length or 'some'} whole numbers under 100, with / between them")
    return tuple(int(number) for number in numbers)


def _columns(rows: list[Row], prefix: str) -> Columns:
    """A hit location table, from the columns whose names begin with `prefix`."""

    def location(row: Row, column: str) -> Location:
        found = find_location(row[column])
        if found is None or found not in Body.BIPED.locations:
            raise row.refusal(column, "HD, CT, LT, RT, LA, RA, LL or RL")
        return found

    sides = ("left", "front", "right", "front")
    return tuple(tuple(location(row, prefix + side) for row in rows) for side in sides)


def _heat_scale(ruleset: Ruleset) -> tuple[HeatEffects, ...]:
    """The effects at each level of heat. Each lasts until a higher row of the table replaces it."""
    rows = {row.whole("heat"): row for row in ruleset.table("heat_scale")}
    scale = []
    effects = HeatEffects(move=0, fire=0, shutdown=0, ammo=0)
    for heat in range(MOST_HEAT + 1):
        if row := rows.get(heat):
            effect = row.choice("effect", *HeatEffects._fields)
            effects = effects._replace(**{effect: row.between("value", 0, 20)})
        scale.append(effects)
    return tuple(scale)
