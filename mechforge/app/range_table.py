"""A readout's table of damage and heat by range, for any kind of unit. `docs/readout.md` has the method."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from mechforge.app.design_results import Row
from mechforge.app.text_table import note_lines, table_lines
from mechforge.app.weapon_table import Carried, Weapon
from mechforge.convert.cluster import average_hits
from mechforge.core.rounding import nearest
from mechforge.core.text import listed
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.weapons import is_rapid, is_streak

_CAPACITOR_DAMAGE = 5
_RIFLE_LOSS = 3
"""A rifle, which is a primitive cannon, does this much less damage to modern armor."""


class Cooling(NamedTuple):
    """The heat that a unit sheds each turn, and the most that it makes by moving."""

    dissipation: int
    movement: int


class Volley(NamedTuple):
    """What the weapons that reach one range do in a turn, if they all hit.

    `under_minimum` is the part of `average` from weapons that are inside their minimum range. `rear` and
    `one_shot` are the average damage of those weapons, which are in none of the other figures.
    """

    maximum: int
    average: Fraction
    under_minimum: Fraction
    rear: Fraction
    one_shot: Fraction
    heat: int


class Band(NamedTuple):
    """A run of ranges at which the volley is the same."""

    first_hex: int
    last_hex: int
    volley: Volley


class _Shot(NamedTuple):
    """What one weapon does at one range. Of two, the greater is the better."""

    average: Fraction
    clear_of_minimum: bool
    maximum: int


def bands_of(weapons: Sequence[Weapon], ruleset: Ruleset) -> list[Band]:
    """The volley at every range from 1 hex to the longest."""
    counted = _counted(weapons)
    loads = [load for weapon in counted for load in _carried_loads(weapon)]
    # Nothing changes but at a minimum range or at the end of a range bracket.
    limits = sorted({hexes for load in loads for hexes in (load.min_range, *load.ranges) if hexes})
    bands = []
    first = 1
    for volley, alike in groupby(limits, lambda hexes: _volley(counted, hexes, ruleset)):
        last = max(alike)
        bands.append(Band(first, last, volley))
        first = last + 1
    return bands


def _counted(weapons: Sequence[Weapon]) -> list[Weapon]:
    return [weapon for weapon in weapons if weapon.carried.item.is_weapon and not _why_left_out(weapon)]


def _carried_loads(weapon: Weapon) -> list[Equipment]:
    return [load.figures for load, shots in weapon.shots.items() if shots != 0]


def _why_left_out(weapon: Weapon) -> str:
    """Why a weapon is in no figure of the table, or nothing if it is counted."""
    flags = weapon.carried.item.flags
    if "range-in-mapsheets" in flags:
        return "artillery"
    if "torpedo" in flags:
        return "underwater only"
    if "melee" in flags:
        return "physical"
    return "" if _carried_loads(weapon) else "no ammunition"


def _volley(weapons: Sequence[Weapon], hexes: int, ruleset: Ruleset) -> Volley:
    maximum = 0
    heat = 0
    average = under_minimum = rear = one_shot = Fraction(0)
    for weapon in weapons:
        carried = weapon.carried
        in_reach = [load for load in _carried_loads(weapon) if hexes <= max(load.ranges)]
        if not in_reach:
            continue
        best = max(_shot(load, carried.addon, hexes, ruleset) for load in in_reach)
        damage = weapon.number * best.average
        if carried.rear:
            rear += damage
        elif "one-shot" in carried.item.flags:
            one_shot += damage
        else:
            maximum += weapon.number * best.maximum
            average += damage
            heat += weapon.number * carried.heat
            if not best.clear_of_minimum:
                under_minimum += damage
    return Volley(maximum, average, under_minimum, rear, one_shot, heat)


def _shot(load: Equipment, addon: Carried | None, hexes: int, ruleset: Ruleset) -> _Shot:
    bracket = next(number for number, limit in enumerate(load.ranges) if hexes <= limit)
    damage = load.damage_by_range[bracket]
    if addon and "capacitor" in addon.item.flags:
        damage += _CAPACITOR_DAMAGE
    if "rifle" in load.flags:
        damage = max(0, damage - _RIFLE_LOSS)
    most_hits = max(1, load.rack)
    hits = Fraction(most_hits)
    if load.rack and not is_streak(load):
        hits = average_hits(load.rack, _cluster_modifier(load, addon, bracket), ruleset)
    return _Shot(damage * hits, hexes > load.min_range, damage * most_hits)


def _cluster_modifier(load: Equipment, addon: Carried | None, bracket: int) -> int:
    """What is added to the roll on the cluster hits table."""
    if "hag" in load.flags:
        return (2, 0, -2)[bracket]
    if "atm" in load.flags:
        return 2  # Artemis IV is built in.
    if addon and "artemis" in addon.item.flags:
        return 3 if addon.item.id == "clan-artemis-v-fcs" else 2
    if addon and "apollo" in addon.item.flags:
        return -1
    return 0


def range_notes(weapons: Sequence[Weapon], bands: Sequence[Band], cooling: Cooling | None) -> list[str]:
    """How this unit's weapons were counted, and which were not."""
    counted = _counted(weapons)
    loads = [load for weapon in counted for load in _carried_loads(weapon)]
    notes = []
    if bands:
        notes.append("Every weapon in range is taken to fire and to hit.")
    if any(load.rack for load in loads):
        notes.append("The average is by the cluster hits table; the most is a full cluster.")
    if any(map(is_rapid, loads)):
        notes.append("Ultra and rotary autocannons fire at their fastest rate.")
    if any(len(_carried_loads(weapon)) > 1 for weapon in counted):
        notes.append("A weapon fires the load that does the most damage at each range.")
    if any(weapon.carried.addon and "capacitor" in weapon.carried.addon.item.flags for weapon in counted):
        notes.append("PPC capacitors are charged.")
    if any(band.volley.under_minimum for band in bands):
        notes.append("Under minimum is the part of the average that is inside its minimum range.")
    if any(weapon.carried.rear for weapon in counted):
        notes.append("Rear weapons' average damage stands apart, and their heat is left out.")
    if any("one-shot" in load.flags for load in loads):
        notes.append("One-shot weapons' average damage stands apart, and their heat is left out.")
    if bands and cooling:
        notes.append(
            f"Net heat is after {cooling.dissipation} is shed; "
            f"running or jumping adds at most {cooling.movement}."
        )
    left_out = {f"{weapon.name} ({reason})": None for weapon in weapons if (reason := _why_left_out(weapon))}
    if left_out:
        notes.append(f"Not counted: {listed(left_out)}.")
    return notes


def band_json(band: Band, cooling: Cooling | None) -> Row:
    """A band's entry under the key `by_range`. `cooling` is None for a unit that does not track heat."""
    volley = band.volley
    standing = volley.heat - cooling.dissipation if cooling else 0
    return {
        "first_hex": band.first_hex,
        "last_hex": band.last_hex,
        "maximum": volley.maximum,
        "average": _tenths(volley.average),
        "under_minimum": _tenths(volley.under_minimum),
        "rear": _tenths(volley.rear),
        "one_shot": _tenths(volley.one_shot),
        "heat": volley.heat,
        "net_heat_standing": standing if cooling else None,
        "net_heat_moving": standing + cooling.movement if cooling else None,
    }


def _tenths(damage: Fraction) -> float:
    return nearest(damage * 10) / 10


class _Column(NamedTuple):
    key: str
    heading: tuple[str, str]
    form: str


_COLUMNS = (
    _Column("maximum", ("Most", "damage"), "d"),
    _Column("average", ("Average", "damage"), ".1f"),
    _Column("under_minimum", ("Under", "minimum"), ".1f"),
    _Column("rear", ("", "Rear"), ".1f"),
    _Column("one_shot", ("One-", "shot"), ".1f"),
    _Column("heat", ("", "Heat"), "d"),
    _Column("net_heat_standing", ("Net heat", "standing"), "+d"),
    _Column("net_heat_moving", ("Net heat", "moving"), "+d"),
)
_ONLY_IF_ANY = ("under_minimum", "rear", "one_shot")


class RangeTable(NamedTuple):
    """The table for people. `bands` are rows of `band_json`, and `dissipation` is None without heat."""

    bands: list[Row]
    notes: list[str]
    dissipation: int | None = None

    @property
    def headings(self) -> list[str]:
        return [" ".join(column.heading).replace("- ", "-").strip() for column in _columns_of(self.bands)]

    @property
    def lines(self) -> list[list[str]]:
        """For each band, its hexes and then its figure under each heading."""
        columns = _columns_of(self.bands)
        lines = []
        for band in self.bands:
            first, last = band["first_hex"], band["last_hex"]
            hexes = str(first) if first == last else f"{first}-{last}"
            lines.append([hexes, *(_cell(band[column.key], column) for column in columns)])
        return lines

    @property
    def reach(self) -> int:
        """The longest range, in hexes."""
        return int(self.bands[-1]["last_hex"]) if self.bands else 0

    @property
    def peak(self) -> int:
        """The greatest figure that a chart of it must have room for."""
        figures = [band[key] for band in self.bands for key in ("maximum", "heat")]
        return int(max([1, self.dissipation or 0, *figures]))


def range_lines(table: RangeTable) -> list[str]:
    """The table as plain text."""
    if not table.bands:
        return note_lines(table.notes)
    columns = _columns_of(table.bands)
    rows = [
        ["BY RANGE", *(column.heading[0] for column in columns)],
        ["  Hexes", *(column.heading[1] for column in columns)],
    ]
    rows += [[f"  {hexes}", *cells] for hexes, *cells in table.lines]
    return table_lines(rows, right=range(1, len(columns) + 1)) + note_lines(table.notes)


def _columns_of(bands: Sequence[Row]) -> list[_Column]:
    """A column with nothing to say is left out."""
    return [column for column in _COLUMNS if bands and _has_figures(column.key, bands)]


def _has_figures(key: str, rows: Sequence[Row]) -> bool:
    if key in _ONLY_IF_ANY:
        return any(row[key] for row in rows)
    return rows[0][key] is not None


def _cell(value: float, column: _Column) -> str:
    if value == 0:
        return "-" if column.key in _ONLY_IF_ANY else "0"
    return format(value, column.form)
