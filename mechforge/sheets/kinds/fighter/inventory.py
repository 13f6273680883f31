"""What a fighter carries: its weapons by location with their damage in the air, its gear, and its bins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mechforge.kinds.fighter.attacks import BRACKETS, attack_values
from mechforge.kinds.fighter.design import CODES, Fighter
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Column, Density, Flow, Grid
from mechforge.sheets.record.inventory import Tally
from mechforge.sheets.record.names import bin_name, boxes_of, reminder, shortened
from mechforge.sheets.text_metrics import DASH, FAINT, TIMES, Style, dotted_lines, signed
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import bin_names, item_tracks
from mechforge.units.weapons import is_fired, item_name, loads_of

_BRACKET_WIDTH = 6.6
# What a weapon with one of these flags does, where its damage does not say it.
_REMARKS = {"range-in-mapsheets": "artillery", "heat-damage": "adds heat", "one-shot": "one shot"}


@dataclass(frozen=True, slots=True)
class AirWeapon:
    """A row of the weapon list. One with no `count` is the weapon above it with other ammunition."""

    count: int | None
    name: str
    location: str
    heat: int | None
    to_hit: str
    damage: tuple[int, ...]
    remark: str = ""
    wrecked: bool = False


def _wrecked(fighter: Fighter, marked: Mapping[str, int]) -> set[Fitting]:
    """The items that saved damage has destroyed."""
    tracks = item_tracks(fighter.mounts)
    return {
        fitting for fitting, track in tracks.items() if marked.get(track) and not fitting.item.is_ammunition
    }


def weapon_rows(fighter: Fighter, marked: Mapping[str, int], ruleset: Ruleset) -> list[AirWeapon]:
    """A row for the like weapons of each location, from nose to aft, and one for each other load aboard."""
    lost = _wrecked(fighter, marked)
    alike = Counter(
        (fitting.item, fitting.addon.item if fitting.addon else None, _where(fitting), fitting in lost)
        for fitting in fighter.mounts
        if is_fired(fitting.item)
    )
    rows = []
    for (item, addon, where, wrecked), count in alike.items():
        artemis = addon is not None and "artemis" in addon.flags
        (load, figures), *others = _loads(item, fighter, ruleset)
        name = _name(item, addon, load, fighter)
        damage = attack_values(figures, ruleset, artemis)
        remark = _remark(addon or item, ruleset)
        rows.append(
            AirWeapon(count, name, where, item.volley_heat, _to_hit(figures), damage, remark, wrecked)
        )
        for load, figures in others:
            damage = attack_values(figures, ruleset, artemis)
            rows.append(AirWeapon(None, f"{load} ammunition", "", None, _to_hit(figures), damage))
    return rows


def _where(fitting: Fitting) -> str:
    return CODES[fitting.location] + (" (R)" if fitting.rear else "")


def _loads(item: Equipment, fighter: Fighter, ruleset: Ruleset) -> list[tuple[str, Equipment]]:
    """The name and figures of each kind of round that it carries for a weapon, or else of the usual round."""
    bins = [fitting.item for fitting in fighter.all("ammunition") if fitting.item.ammo == item.ammo]
    loads = loads_of(item, bins, ruleset)
    aboard = [load for load in loads if any(load.variant == each.variant for each in bins)]
    return [(load.label, load.figures) for load in aboard or loads[:1]]


def _name(item: Equipment, addon: Equipment | None, load: str, fighter: Fighter) -> str:
    remarks = [load, *(words for flag, words in _REMARKS.items() if flag in item.flags)]
    name = item_name(item, fighter.tech)
    if any(remarks):
        name += f" ({', '.join(filter(None, remarks))})"
    return f"{name} + {addon.name.removesuffix(' FCS').removeprefix('PPC ')}" if addon else name


def _remark(item: Equipment, ruleset: Ruleset) -> str:
    """What a weapon or its add-on does beyond its row's figures. Cluster rolls and mapsheets play no part."""
    if item.rack or item.category == "artillery":
        return ""
    effects = [effect for effect in reminder(item, ruleset).split(", ") if effect and "cluster" not in effect]
    return f"{item.name}: {', '.join(effects).replace(':', ',')}" if effects else ""


def _to_hit(weapon: Equipment) -> str:
    """A modifier that varies with range is given for each of the first brackets."""
    return "/".join(map(signed, weapon.to_hit)) if any(weapon.to_hit) else ""


def draw_weapons(
    flow: Flow, rows: Sequence[AirWeapon], tracks_heat: bool, density: Density, ruleset: Ruleset
) -> None:
    if not rows:
        return
    size, pitch, _ = density
    flow.section("Weapons", "damage in the air, with no cluster roll")
    hit_width = 11.5 if any("/" in row.to_hit for row in rows) else 5.5
    columns = [Column("#", 4), Column("Weapon", 0, "left", bold=True), Column("Loc", 9.5)]
    columns += [Column("Heat", 7)] if tracks_heat else []
    columns += [Column("Hit", hit_width), *(Column(name[0], _BRACKET_WIDTH) for name in BRACKETS)]
    grid = Grid(flow, columns, size, pitch)
    room = grid.cells(flow.room)[1].w
    for row in rows:
        indent = 0 if row.count else 2
        name = shortened(row.name, Style(size, "bold"), room - indent, ruleset)
        heat = ["" if row.heat is None else row.heat] if tracks_heat else []
        damage = [*row.damage, *[DASH] * (len(BRACKETS) - len(row.damage))]
        cells = grid.row([row.count or "", name, row.location, *heat, row.to_hit, *damage], indent=indent)
        if row.wrecked:
            middle = cells[0].center[1]
            flow.page.line("heavy", (cells[0].x, middle), (cells[-1].right, middle))
    flow.on_break = None
    flow.skip(0.4)
    for line in dotted_lines(list(_key(rows)), FAINT, flow.room.w):
        flow.paragraph(line, FAINT)


def _key(rows: Sequence[AirWeapon]) -> Iterator[str]:
    used = {word for row in rows for word in row.location.split()}
    yield from (f"{code} {location}" for location, code in CODES.items() if code in used)
    if "(R)" in used:
        yield "(R) fires to the rear"
    yield from dict.fromkeys(row.remark for row in rows if row.remark)
    yield "Damage is worked out from the ground figures by a fitted rule"


def gear_words(fighter: Fighter, marked: Mapping[str, int], ruleset: Ruleset) -> str:
    """All that has no row or tally of its own, as in `Guardian ECM Suite (N), CASE (F)`."""
    addons = {fitting.addon for fitting in fighter.mounts}
    lost = _wrecked(fighter, marked)
    gear: Counter[tuple[str, str]] = Counter()
    for fitting in fighter.mounts:
        item = fitting.item
        if not (is_fired(item) or item.is_ammunition or fitting in addons or boxes_of(item, ruleset)):
            state = "destroyed" if fitting in lost else reminder(item, ruleset)
            details = "; ".join(filter(None, (CODES[fitting.location], state)))
            gear[item_name(item, fighter.tech, fitting.mass_kg), details] += 1
    return ", ".join(
        f"{name} ({details})" if count == 1 else f"{name} {TIMES}{count} ({details})"
        for (name, details), count in gear.items()
    )


def ammunition_tallies(fighter: Fighter, marked: Mapping[str, int]) -> list[Tally]:
    """A tally for each kind of ammunition, with all of its bins together, and for the one-shot weapons."""
    full: Counter[str] = Counter()
    spent: Counter[str] = Counter()
    for fitting, track in bin_names(fighter.all("ammunition")).items():
        full[bin_name(fitting.item)] += fitting.shots
        spent[bin_name(fitting.item)] += marked.get(track, 0)
    tallies = [Tally(name, "", shots, shots - spent[name], f"shots {name}") for name, shots in full.items()]
    single = Counter((fitting.item.name, CODES[fitting.location]) for fitting in fighter.all("one-shot"))
    for (name, where), count in single.items():
        tallies.append(Tally(name, where, count, count, f"one-shot {name} {where}"))
    return tallies


def modular_armor_tallies(fighter: Fighter, marked: Mapping[str, int], ruleset: Ruleset) -> list[Tally]:
    lost = _wrecked(fighter, marked)
    tallies = []
    for number, fitting in enumerate(fighter.mounts):
        if points := boxes_of(fitting.item, ruleset):
            left = 0 if fitting in lost else points
            tallies.append(Tally(fitting.item.name, CODES[fitting.location], points, left, f"item {number}"))
    return tallies
