"""The tables for units other than BattleMechs, in typed form."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

NAMES = (
    "alpha_strike_unit_types",
    "alpha_strike_movement",
    "alpha_strike_unit_critical_hits",
    "alpha_strike_unit_figures",
)
MECH_EFFECTS = ("ammo", "engine", "fire control", "none", "weapon", "mp", "destroyed")
CREW_EFFECTS = ("crew stunned", "crew killed")
PHYSICAL_ATTACKS = ("standard", "melee", "charge", "death from above", "anti-mech")
LARGEST_FIGURE = 99


class UnitType(NamedTuple):
    """How one type of unit fights. The defaults are a BattleMech's.

    `code` is the type on its card, and `arm` is `mech`, `protomech`, `vehicle` or `infantry`.
    `target_modifier` is added to attacks on it, and `anti_mech_modifier` to its own anti-'Mech attacks.
    `critical_rolls` is how many times it rolls on its `critical_table` for each critical hit.
    """

    code: str = "BM"
    name: str = "BattleMech"
    arm: str = "mech"
    target_modifier: int = 0
    heat_scale: bool = True
    partial_cover: bool = True
    critical_table: str = "mech"
    critical_rolls: int = 1
    physical_attacks: tuple[str, ...] = ("standard", "melee", "charge", "death from above")
    anti_mech_modifier: int = 0

    @property
    def is_infantry(self) -> bool:
        """Whether it is conventional infantry or battle armor."""
        return self.arm == "infantry"


class Mobility(NamedTuple):
    """One way of moving. The defaults are a 'Mech's.

    `clear`, `woods` and `rough` (which covers rubble) are the extra inches of Move for each inch travelled,
    or None where the unit may not go. It `wades` through `water`, `skims` over it, or has `no` way in.
    `climb` is the extra Move for each inch up or down, and `steepest` the most inches that it can climb at
    a time. `flight` is `none`, `free` for a VTOL, or `low` for a WiGE (a wing-in-ground-effect vehicle).
    """

    name: str = "'Mech"
    clear: int = 0
    woods: int | None = 1
    rough: int | None = 1
    water: str = "wades"
    climb: int = 2
    steepest: int = 2
    road_bonus: int = 0
    flight: str = "none"
    motive_modifier: int = 0


BATTLEMECH = UnitType()
WALKING = Mobility()


class Figures(NamedTuple):
    """The single figures for vehicles, infantry and transports. Costs and distances are in inches."""

    clear_cost_without_oro: int = 0  # For a wheeled support vehicle that is not built to go off the road.
    takeoff_cost: int = 0  # For a WiGE.
    least_flight: int = 0  # A WiGE that moves less than this lands.
    crash_damage: int = 0
    motive_slows_on: int = 0  # The three results of a roll for a motive hit.
    motive_halves_on: int = 0
    motive_stops_on: int = 0
    engine_explodes_on: int = 0  # For a 'Mech with EE or FC.
    mount_cost: int = 0
    rider_hit_on: int = 0  # The least roll of 1D6 on which riding battle armor takes its carrier's hit.
    rider_load: int = 0  # The Move that a carrier without OMNI loses to a rider.
    escort_modifier: int = 0  # For an anti-'Mech attack on a unit that carries battle armor.


@dataclass(frozen=True)
class UnitTables:
    """All these tables. They are empty in a log that was saved before MechForge had them."""

    types: dict[str, UnitType] = field(default_factory=dict)
    mobilities: dict[str, Mobility] = field(default_factory=dict)
    critical_hits: dict[str, dict[int, str]] = field(default_factory=dict)
    figures: Figures = Figures()  # noqa: RUF009 (a tuple)


def read_unit_tables(ruleset: Ruleset) -> UnitTables:
    """Read and check the tables, with any overlays that the ruleset has."""
    types, movement, critical_hits, figures = map(ruleset.table, NAMES)
    effects = (*MECH_EFFECTS, *CREW_EFFECTS)
    return UnitTables(
        types={row.key: _unit_type(row) for row in types},
        mobilities={row.key: _mobility(row) for row in movement},
        critical_hits={
            name: {roll: critical_hits[roll].choice(name, *effects) for roll in range(2, 13)}
            for name in ("vehicle", "protomech")
        },
        figures=Figures(*(_figure(figures[name], "value") for name in Figures._fields)),
    )


def _figure(row: Row, column: str) -> int:
    return row.between(column, 0, LARGEST_FIGURE)


def _unit_type(row: Row) -> UnitType:
    attacks = tuple(filter(None, row["physical_attacks"].lower().split("/")))
    if not set(attacks) <= set(PHYSICAL_ATTACKS):
        raise row.refusal("physical_attacks", f"any of {'/'.join(PHYSICAL_ATTACKS)}")
    return UnitType(
        code=row.key,
        name=row["name"],
        arm=row.choice("arm", "mech", "protomech", "vehicle", "infantry"),
        target_modifier=row.whole("target_modifier"),
        heat_scale=row.yes("heat_scale"),
        partial_cover=row.yes("partial_cover"),
        critical_table=row.choice("critical_table", "mech", "vehicle", "protomech"),
        critical_rolls=_figure(row, "critical_rolls"),
        physical_attacks=attacks,
        anti_mech_modifier=row.whole("anti_mech_modifier"),
    )


def _mobility(row: Row) -> Mobility:
    return Mobility(
        name=row.key,
        woods=_cost(row, "woods"),
        rough=_cost(row, "rough"),
        water=row.choice("water", "wades", "skims", "no"),
        climb=_figure(row, "climb"),
        steepest=_figure(row, "steepest"),
        road_bonus=_figure(row, "road_bonus"),
        flight=row.choice("flight", "none", "free", "low"),
        motive_modifier=row.whole("motive_modifier"),
    )


def _cost(row: Row, terrain: str) -> int | None:
    return None if row[terrain].lower() == "no" else _figure(row, terrain)
