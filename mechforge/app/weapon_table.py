"""A readout's table of weapons. It needs only a list of what is carried, so it serves any kind of unit."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mechforge.app.design_results import Row
from mechforge.app.text_table import note_lines, table_lines
from mechforge.core.rounding import figure
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.weapons import (
    Load,
    damage_text,
    facing_mark,
    firing_heat,
    heat_text,
    is_fired,
    item_name,
    loads_of,
)

_HEADINGS = ("WEAPONS", "Where", "Tons", "Slots", "Heat", "Damage", "Min", "Range", "Shots")


class Carried(NamedTuple):
    """An item on a unit. `location` is an abbreviation, or several for a split weapon, as in `RT/RA`.

    `damage` is a physical weapon's on this unit. `addon` is the Artemis or the like that serves a weapon.
    """

    item: Equipment
    location: str
    mass_kg: int
    slots: int
    rear: bool = False
    turret: bool = False
    damage: int = 0
    addon: "Carried | None" = None

    @property
    def where(self) -> str:
        """The location, marked if the item faces the rear or is in a turret."""
        return self.location + facing_mark(rear=self.rear, turret=self.turret)

    @property
    def heat(self) -> int:
        """The heat of firing it for a turn."""
        return firing_heat(self.item, self.addon.item if self.addon else None)


class Weapon(NamedTuple):
    """Like weapons in one place. `shots` has each of their loads, with None if they need no ammunition."""

    name: str
    number: int
    carried: Carried
    shots: dict[Load, int | None]


def weapons_of(items: Sequence[Carried], tech: Tech, ruleset: Ruleset) -> list[Weapon]:
    """The weapons among a unit's items, with the longest range first, as on a record sheet."""
    bins = [each.item for each in items if each.item.is_ammunition]
    alike = Counter(each for each in items if _is_listed(each.item))
    weapons = [
        Weapon(item_name(each.item, tech), number, each, _shots(each.item, bins, ruleset))
        for each, number in alike.items()
    ]
    return sorted(weapons, key=_place_in_table)


def _is_listed(item: Equipment) -> bool:
    """Physical weapons and anti-missile systems are listed too."""
    if item.is_ammunition:
        return False
    uses_ammunition = bool(item.ammo) and "mg-array" not in item.flags
    return is_fired(item) or "melee" in item.flags or uses_ammunition


def _place_in_table(weapon: Weapon) -> tuple[bool, int, str]:
    item = weapon.carried.item
    return not item.is_weapon, -max(item.ranges), weapon.name


def _shots(item: Equipment, bins: Sequence[Equipment], ruleset: Ruleset) -> dict[Load, int | None]:
    """The shots carried of each load. A round with no figures of its own counts with the standard one."""
    standard, *others = loads_of(item, bins, ruleset)
    if "one-shot" in item.flags:
        return {standard: 1}
    if not item.ammo:
        return {standard: None}
    by_variant = {load.variant: load for load in others}
    shots = dict.fromkeys((standard, *others), 0)
    for ammunition in bins:
        if ammunition.ammo == item.ammo:
            shots[by_variant.get(ammunition.variant, standard)] += ammunition.shots
    return dict(shots)


def weapon_json(weapon: Weapon) -> Row:
    """A weapon's entry under the key `weapons`."""
    carried = weapon.carried
    standard, *others = (_load_json(load, shots) for load, shots in weapon.shots.items())
    if "melee" in carried.item.flags:
        standard["damage"] = [carried.damage, 0, 0]
    return {
        "name": carried.item.name,
        "count": weapon.number,
        "location": carried.location,
        "rear": carried.rear,
        "turret": carried.turret,
        "tons": carried.mass_kg / 1000,
        "slots": carried.slots,
        "heat": carried.heat,
        "addon": carried.addon.item.name if carried.addon else None,
        **standard,
        "other_loads": others,
    }


def _load_json(load: Load, shots: int | None) -> Row:
    figures = load.figures
    return {
        "load": load.label or "standard",
        "damage": list(figures.damage_by_range),
        "rack": figures.rack,
        "min_range": figures.min_range,
        "ranges": list(figures.ranges),
        "shots": shots,
    }


class WeaponLine(NamedTuple):
    """A line of the table as people read it. One for another load or an add-on has no `number`."""

    number: int | None
    name: str
    where: str = ""
    tons: str = ""
    slots: str = ""
    heat: str = ""
    damage: str = ""
    minimum: str = ""
    ranges: str = ""
    shots: str = ""


class WeaponTable(NamedTuple):
    """The table for people, with the notes that it needs. Only a kind that `is_weighed` has tons or slots."""

    lines: list[WeaponLine]
    notes: list[str]
    is_weighed: bool


def weapon_table(weapons: Sequence[Weapon]) -> WeaponTable:
    notes = ["Figures are for one weapon. Like weapons share their shots."]
    if any("range-in-mapsheets" in weapon.carried.item.flags for weapon in weapons):
        notes.append("Artillery's range is in mapsheets.")
    if any(weapon.carried.item.basis != "published" for weapon in weapons):
        notes.append("† House or estimated figures.")
    is_weighed = any(weapon.carried.mass_kg or weapon.carried.slots for weapon in weapons)
    return WeaponTable([line for weapon in weapons for line in _lines_of(weapon)], notes, is_weighed)


def weapon_lines(table: WeaponTable) -> list[str]:
    """The table as plain text."""
    if not table.lines:
        return []
    rows: list[Sequence[str]] = [_HEADINGS]
    for number, name, *cells in table.lines:
        rows.append((f"  {number} {name}" if number else f"    {name}", *cells))
    if not table.is_weighed:
        rows = [(*row[:2], *row[4:]) for row in rows]
    return table_lines(rows, right=range(2, len(rows[0]))) + note_lines(table.notes)


def _lines_of(weapon: Weapon) -> list[WeaponLine]:
    """A line for the weapon, then one for each of its other loads and one for its add-on."""
    carried = weapon.carried
    (standard, shots), *others = weapon.shots.items()
    name = f"{weapon.name} ({standard.label})" if standard.label else weapon.name
    first = WeaponLine(weapon.number, name, carried.where, figure(carried.mass_kg / 1000), str(carried.slots))
    first = _with_figures(first, standard, shots)
    if "melee" in carried.item.flags:
        heat = str(carried.item.heat or "-")
        damage = str(carried.damage or "-")
        first = first._replace(heat=heat, damage=damage, minimum="-", ranges="melee", shots="-")
    lines = [first]
    for load, shots in others:
        lines.append(_with_figures(WeaponLine(None, f"{load.label} ammo"), load, shots))
    if addon := carried.addon:
        extra_heat = carried.heat - carried.item.volley_heat
        heat = f"{extra_heat:+}" if extra_heat else ""
        tons = figure(addon.mass_kg / 1000)
        lines.append(WeaponLine(None, f"+ {addon.item.name}", tons=tons, slots=str(addon.slots), heat=heat))
    return lines


def _with_figures(line: WeaponLine, load: Load, shots: int | None) -> WeaponLine:
    item = load.figures
    return line._replace(
        heat=heat_text(item),
        damage=damage_text(item, "-"),
        minimum=str(item.min_range or "-"),
        ranges="/".join(str(hexes or "-") for hexes in item.ranges) if any(item.ranges) else "-",
        shots="-" if shots is None else str(shots),
    )
