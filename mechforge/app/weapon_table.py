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


def weapon_lines(weapons: Sequence[Weapon]) -> list[str]:
    """The table for people, with the notes that it needs."""
    if not weapons:
        return []
    rows = [row for weapon in weapons for row in _rows(weapon)]
    notes = ["Figures are for one weapon. Like weapons share their shots."]
    if any("range-in-mapsheets" in weapon.carried.item.flags for weapon in weapons):
        notes.append("Artillery's range is in mapsheets.")
    if any(weapon.carried.item.basis != "published" for weapon in weapons):
        notes.append("† House or estimated figures.")
    table = [_HEADINGS, *rows]
    if not any(weapon.carried.mass_kg or weapon.carried.slots for weapon in weapons):
        # This kind of unit is not weighed, so it has no columns for tons and slots.
        table = [(*row[:2], *row[4:]) for row in table]
    return table_lines(table, right=range(2, len(table[0]))) + note_lines(notes)


def _rows(weapon: Weapon) -> list[tuple[object, ...]]:
    """A row for the weapon, then one for each of its other loads and one for its add-on."""
    carried = weapon.carried
    (standard, shots), *others = weapon.shots.items()
    name = f"{weapon.name} ({standard.label})" if standard.label else weapon.name
    figures = _figures(standard, shots)
    if "melee" in carried.item.flags:
        figures = (carried.item.heat or "-", carried.damage or "-", "-", "melee", "-")
    rows = [
        (f"  {weapon.number} {name}", carried.where, figure(carried.mass_kg / 1000), carried.slots, *figures)
    ]
    for load, shots in others:
        rows.append((f"    {load.label} ammo", "", "", "", *_figures(load, shots)))
    if addon := carried.addon:
        extra_heat = carried.heat - carried.item.volley_heat
        heat = f"{extra_heat:+}" if extra_heat else ""
        rows.append((f"    + {addon.item.name}", "", figure(addon.mass_kg / 1000), addon.slots, heat))
    return rows


def _figures(load: Load, shots: int | None) -> tuple[object, ...]:
    item = load.figures
    ranges = "/".join(str(hexes or "-") for hexes in item.ranges) if any(item.ranges) else "-"
    return (
        heat_text(item),
        damage_text(item, "-"),
        item.min_range or "-",
        ranges,
        "-" if shots is None else shots,
    )
