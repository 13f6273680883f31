"""The Alpha Strike damage of each weapon on a design of any kind, before heat and rounding."""

from decimal import Decimal
from typing import NamedTuple

from mechforge.convert.cluster import cluster_hits
from mechforge.core.location import ARMS
from mechforge.core.working import Working
from mechforge.rulesets.equipment import AES, Equipment
from mechforge.rulesets.kind_catalogue import catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import YOURS, Row
from mechforge.units.built import BuiltDesign
from mechforge.units.mounted import Mounted

_TURNS_OF_AMMUNITION = 10
# The damage class of a weapon that is not in the table, by its flag.
_DAMAGE_CLASSES = {"autocannon": "AC", "lrm": "LRM", "srm": "SRM", "torpedo": "TOR"}
Bands = tuple[Decimal, Decimal, Decimal]
"""A figure at short, medium and long range."""

SHORT, MEDIUM, LONG = range(3)
NOTHING: Bands = (Decimal(0), Decimal(0), Decimal(0))
# The column of the weapon table that gives a weapon's damage with each add-on.
_ADDON_COLUMNS = {
    "is-artemis-iv-fcs": "artemis_iv",
    "clan-artemis-iv-fcs": "artemis_iv",
    "clan-artemis-v-fcs": "artemis_v",
    "is-apollo-fcs": "apollo",
    "ppc-capacitor": "capacitor",
}


class Factors(NamedTuple):
    """A weapon's row of the table `alpha_strike_weapons`.

    `with_addon` gives the damage that replaces `damage`, by the id of the add-on. `damage_class` is the
    special, such as `LRM`, toward which the damage also counts. `heat_damage` is the heat that it does to a
    target. `targeting_computer` says whether one helps it. `shots_per_turn` is 0 if it needs no ammunition.
    """

    heat: int
    damage: Bands
    with_addon: dict[str, Bands]
    damage_class: str = ""
    indirect: bool = False
    heat_damage: Bands = NOTHING
    abilities: tuple[str, ...] = ()
    targeting_computer: bool = False
    one_shot: bool = False
    shots_per_turn: int = 0
    explosive: bool = False
    basis: str = "published"


class RatedWeapon(NamedTuple):
    """A mounted weapon with its Alpha Strike damage.

    `damage` has the `multiplier` applied, which is for low ammunition, a targeting computer and the like. A
    `guided` weapon has Artemis, and `unguided` is its damage without.
    """

    mount: Mounted
    factors: Factors
    damage: Bands
    unguided: Bands
    guided: bool
    multiplier: Decimal = Decimal(1)


def bands_in(row: Row, column: str) -> Bands:
    """A cell that holds a figure for each range. An empty cell is 0 at every range."""
    values = row.numbers(column) or NOTHING
    if len(values) != 3 or min(values) < 0:
        raise row.refusal(column, "three numbers, as in 0.5/0.5/0")
    return values[0], values[1], values[2]


def _factors_in(row: Row) -> Factors:
    return Factors(
        heat=row.whole("heat"),
        damage=bands_in(row, "damage"),
        with_addon={addon: bands_in(row, column) for addon, column in _ADDON_COLUMNS.items() if row[column]},
        damage_class=row["damage_class"],
        indirect=row.yes("indirect"),
        heat_damage=bands_in(row, "heat_damage"),
        abilities=tuple(row["abilities"].split()),
        targeting_computer=row.yes("targeting_computer"),
        one_shot=row.yes("one_shot"),
        shots_per_turn=row.whole("shots_per_turn"),
        explosive=row.yes("explosive"),
        basis=row.basis,
    )


class WeaponTable:
    """Each weapon's factors by its id, with those of a kind's own `tables`.

    There a weapon's damage is under `as_damage`. The columns `damage_class`, `heat_damage` and `abilities`
    may follow, and its other traits come from its flags.
    """

    def __init__(self, ruleset: Ruleset, tables: tuple[str, ...]) -> None:
        self._rows = ruleset.table("alpha_strike_weapons").rows
        # A user's own rows are read at once, so that a mistake in one is reported even if it is not used.
        self._factors = {key: _factors_in(row) for key, row in self._rows.items() if row.basis == YOURS}
        for name in tables:
            for row in ruleset.table(name):
                if row.cells.get("as_damage"):
                    item = catalogue_with(ruleset, tables)[row.key]
                    usual = self.get(row.key) or _estimate(item, ruleset)
                    self._factors[row.key] = _with_own_row(usual, row)

    def get(self, item_id: str) -> Factors | None:
        """An item's factors, or None if no table has it. Its row is read when it is first asked for."""
        if item_id not in self._factors and item_id in self._rows:
            self._factors[item_id] = _factors_in(self._rows[item_id])
        return self._factors.get(item_id)


def _with_own_row(usual: Factors, row: Row) -> Factors:
    cells = row.cells
    return usual._replace(
        damage=bands_in(row, "as_damage"),
        damage_class=cells.get("damage_class", usual.damage_class),
        heat_damage=bands_in(row, "heat_damage") if cells.get("heat_damage") else usual.heat_damage,
        abilities=tuple(cells.get("abilities", "").split()) or usual.abilities,
        basis=row.basis,
    )


def _estimate(item: Equipment, ruleset: Ruleset) -> Factors:
    """A row for a weapon that the table lacks, worked out from its BattleTech figures."""
    flags = item.flags
    one_shot = "one-shot" in flags
    return Factors(
        heat=0 if one_shot else item.heat,
        damage=_estimated_damage(item, ruleset),
        with_addon={},
        damage_class=next((name for flag, name in _DAMAGE_CLASSES.items() if flag in flags), ""),
        indirect="indirect" in flags,
        targeting_computer="direct-fire" in flags,
        one_shot=one_shot,
        shots_per_turn=1 if item.ammo else 0,
        explosive=item.explosive,
        basis="estimate",
    )


def _estimated_damage(item: Equipment, ruleset: Ruleset) -> Bands:
    """A tenth of a weapon's usual damage, less for a minimum range, and 5% less for each +1 to hit."""
    if "lbx" in item.flags or not item.rack:
        hits = 1
    elif "streak" in item.flags:
        hits = item.rack
    else:
        hits = cluster_hits(item.rack, 7, ruleset)
    short, medium, long = (
        Decimal(damage * hits) / 10 * (1 - Decimal("0.05") * to_hit)
        for damage, to_hit in zip(item.damage_by_range, item.to_hit_by_range, strict=True)
    )
    short = short * max(0, 12 - item.min_range) / 12
    # Medium range begins at 4 BattleTech hexes, and long range at 16.
    reach = max(item.ranges)
    if reach < 4:
        medium = Decimal(0)
    if reach < 16:
        long = Decimal(0)
    return short, medium, long


def rate_weapons(design: BuiltDesign, ruleset: Ruleset, work: Working) -> list[RatedWeapon]:
    """Each of a design's weapons, with its damage on that design."""
    table = ruleset.parsed(WeaponTable, design.tables)
    weapons = []
    for mount in design.mounts:
        if factors := table.get(mount.item.id):
            weapons.append((mount, factors))
        elif mount.item.is_weapon:
            weapons.append((mount, _estimate(mount.item, ruleset)))
    low_on_ammunition = _low_ammunition(design, weapons)
    computer = design.has("targeting-computer")
    enhanced_arms = [mount.location for mount in design.all(AES) if mount.location in ARMS]
    rated = []
    for mount, factors in weapons:
        multiplier = Decimal(1)
        reasons = ""
        for applies, amount, reason in (
            (mount.item.ammo in low_on_ammunition, "0.75", "under ten turns of ammunition"),
            (factors.one_shot, "0.1", "one shot"),
            (computer and factors.targeting_computer, "1.1", "the targeting computer"),
            (mount.location in enhanced_arms, "1.05", "actuator enhancement"),
        ):
            if applies:
                multiplier *= Decimal(amount)
                reasons += f" x {amount} for {reason}"
        listed = factors.damage
        guided = False
        if mount.addon:
            listed = factors.with_addon.get(mount.addon.item.id, listed)
            guided = "artemis" in mount.addon.item.flags
        damage = work(mount.label, _times(listed, multiplier), "{}{}; heat {}", listed, reasons, factors.heat)
        unguided = _times(factors.damage, multiplier) if guided else damage
        rated.append(RatedWeapon(mount, factors, damage, unguided, guided, multiplier))
    return rated


def _low_ammunition(design: BuiltDesign, weapons: list[tuple[Mounted, Factors]]) -> set[str]:
    """The ammunition families that would not last ten turns with all their weapons firing."""
    shots_per_turn: dict[str, int] = {}
    for mount, factors in weapons:
        family = mount.item.ammo
        if factors.shots_per_turn and family:
            shots_per_turn[family] = shots_per_turn.get(family, 0) + factors.shots_per_turn
    return {
        family
        for family, shots in shots_per_turn.items()
        if design.shots(family) < _TURNS_OF_AMMUNITION * shots
    }


def _times(bands: Bands, multiplier: Decimal) -> Bands:
    if multiplier == 1:
        return bands
    short, medium, long = bands
    return short * multiplier, medium * multiplier, long * multiplier


def total(parts: list[Bands]) -> Bands:
    """The sum at each range."""
    short, medium, long = NOTHING
    for part in parts:
        short += part[SHORT]
        medium += part[MEDIUM]
        long += part[LONG]
    return short, medium, long
