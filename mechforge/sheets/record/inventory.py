"""What a 'Mech carries, as the lines of its weapon list and the tallies of its ammunition."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.record.names import bin_name, boxes_of, reminder
from mechforge.sheets.text_metrics import DASH, TIMES, signed
from mechforge.units.built import BuiltDesign
from mechforge.units.force import SavedDamage
from mechforge.units.mech import Mech, Mount
from mechforge.units.mounted import Mounted
from mechforge.units.movement import other_modes
from mechforge.units.weapons import damage_text, heat_text, is_fired, is_rapid, is_streak, item_name, loads_of

TYPE_CODES = {
    "DB": "ballistic",
    "DE": "energy",
    "P": "pulse",
    "M": "missile",
    "AE": "area effect",
    "C#": "cluster, in groups of #",
    "ST#": "Streak: all hit, in groups of #",
    "R#": "rapid fire, up to # shots",
    "V": "by range",
    "AI": "anti-infantry",
    "F": "flak",
    "H": "heat",
    "OS": "one shot",
    "X": "explodes",
}
_CODE_OF_CATEGORY = {"ballistic": "DB", "energy": "DE", "missile": "M", "artillery": "AE"}
_CODE_OF_FLAG = {"anti-infantry": "AI", "flak": "F", "heat-damage": "H", "one-shot": "OS"}
_UNLISTED = ("ammunition", "heat-sink")


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the weapon list.

    One without a `count` belongs to the line above. One without figures has a `note` in their place.
    """

    name: str
    count: int = 0
    where: str = ""
    heat: str = ""
    damage: str = ""
    codes: tuple[str, ...] = ()
    to_hit: str = ""
    ranges: tuple[str, ...] = ()
    note: str = ""
    wrecked: bool = False

    @property
    def has_figures(self) -> bool:
        return bool(self.ranges or self.damage)


class Tally(NamedTuple):
    """Shots in a bin, or points of a shield."""

    name: str
    where: str
    full: int
    left: int
    tag: str


class Placed(NamedTuple):
    """An item on a unit of any kind, with the words for where it is, and whether it is destroyed."""

    mount: Mounted
    where: str
    wrecked: bool = False


def is_wrecked(mount: Mount, damage: SavedDamage) -> bool:
    """Whether saved damage has hit one of the item's slots or destroyed its location."""
    return any(at in damage.slots_hit or at[0] in damage.destroyed for at in mount.positions)


def lines_of(mech: Mech, damage: SavedDamage, ruleset: Ruleset) -> list[Line]:
    """The weapon list: weapons with the longest range first, then physical weapons, then other equipment."""
    attachments = {id(mount.addon) for mount in mech.mounts if mount.addon}
    kinds: dict[tuple[str, str, int], list[Mount]] = defaultdict(list)
    for mount in mech.mounts:
        item = mount.item
        if item.category not in _UNLISTED and id(mount) not in attachments and not boxes_of(item, ruleset):
            kinds[item.id, mount.addon.item.id if mount.addon else "", mount.size_kg].append(mount)
    fired = [mounts for mounts in kinds.values() if is_fired(mounts[0].item)]
    fired.sort(key=lambda mounts: (not mounts[0].item.is_weapon, -max(mounts[0].item.ranges)))
    melee = [mounts for mounts in kinds.values() if "melee" in mounts[0].item.flags]
    lines = [line for mounts in fired + melee for line in _weapon_lines(mech, mounts, damage, ruleset)]
    gear = [mounts for mounts in kinds.values() if mounts not in fired and mounts not in melee]
    lines += _shield_lines(mech, damage)
    return lines + [_gear_line(mech, mounts, ruleset) for mounts in gear] + list(_built_in(mech))


def _shield_lines(mech: Mech, damage: SavedDamage) -> Iterator[Line]:
    """A line for each shield, with its to-hit modifier when it strikes. Its points have a tally."""
    for mount in mech.all("shield"):
        name = item_name(mount.item, mech.frame.tech)
        wrecked = is_wrecked(mount, damage)
        yield replace(_physical(mount), name=name, count=1, where=mount.where, wrecked=wrecked)


def _weapon_lines(
    mech: Mech, mounts: Sequence[Mount], damage: SavedDamage, ruleset: Ruleset
) -> Iterator[Line]:
    first = mounts[0]
    modes = [_physical(first)] if "melee" in first.item.flags else modes_of(first.item, mech, ruleset)
    placed = [Placed(mount, mount.where, is_wrecked(mount, damage)) for mount in mounts]
    return weapon_lines(mech.tech, placed, modes, ruleset)


def weapon_lines(
    tech: Tech, mounts: Sequence[Placed], modes: Sequence[Line], ruleset: Ruleset
) -> Iterator[Line]:
    """The lines of one kind of weapon: one for each location, and then its other modes and its notes."""
    first = mounts[0].mount
    item = first.item
    name = item_name(item, tech)
    main, *others = modes
    if main.name:
        name += f" ({main.name})"
    alike = Counter((placed.where, placed.wrecked) for placed in mounts)
    for (place, wrecked), count in alike.items():
        yield replace(main, name=name, count=count, where=place, wrecked=wrecked)
    yield from others
    if len(item.to_hit) > 1:
        yield Line("", note=f"to hit {'/'.join(map(signed, item.to_hit))} by range")
    if note := reminder(item, ruleset):
        yield Line("", note=note)
    if first.addon:
        yield Line(
            f"{'each with' if len(mounts) > 1 else 'with'} {first.addon.item.name}",
            note=reminder(first.addon.item, ruleset),
        )


def _physical(mount: Mount) -> Line:
    item = mount.item
    to_hit = signed(item.to_hit[0]) if any(item.to_hit) else ""
    return Line("", heat=str(item.heat or DASH), damage=str(mount.damage or DASH), to_hit=to_hit)


def modes_of(item: Equipment, design: BuiltDesign, ruleset: Ruleset) -> list[Line]:
    """The weapon's own figures, then those of each other kind of round. Each is named for its round."""
    bins = [mount.item for mount in design.all("ammunition")]
    standard, *others = loads_of(item, bins, ruleset)
    lines = [figures_line(standard.label, standard.figures)]
    return lines + [figures_line(f"{load.label} ammunition", load.figures) for load in others]


def figures_line(name: str, item: Equipment) -> Line:
    """A line with a weapon's heat, damage, type codes, to-hit modifier and ranges."""
    values = item.damage if isinstance(item.damage, tuple) else ()
    codes = ["P" if "pulse" in item.flags else _CODE_OF_CATEGORY.get(item.category, "")]
    if is_rapid(item):
        codes.append(f"R{item.rack}")
    elif item.rack:
        codes.append(f"{'ST' if is_streak(item) else 'C'}{item.cluster}")
    if len(values) > 1:
        codes.append("V")
    codes += [code for flag, code in _CODE_OF_FLAG.items() if flag in item.flags]
    if item.explosive:
        codes.append("X")
    to_hit = signed(item.to_hit[0]) if any(item.to_hit) else ""
    if to_hit and len(item.to_hit) > 1:
        to_hit += "*"  # It varies with the range, and a line beneath says how.
    ranges = tuple(str(hexes or DASH) for hexes in (item.min_range, *item.ranges))
    return Line(
        name,
        heat=heat_text(item),
        damage=damage_text(item, DASH),
        codes=tuple(filter(None, codes)),
        to_hit=to_hit,
        ranges=ranges,
    )


def _gear_line(mech: Mech, mounts: Sequence[Mount], ruleset: Ruleset) -> Line:
    placed = [Placed(mount, mount.where) for mount in mounts]
    return gear_line(mech.tech, placed, mounts[0].size_kg, ruleset)


def gear_line(
    tech: Tech, mounts: Sequence[Placed], size_kg: int, ruleset: Ruleset, with_heat: bool = True
) -> Line:
    """The line of one kind of equipment that is not a weapon. `size_kg` is for one bought by the ton."""
    item = mounts[0].mount.item
    places = Counter(placed.where for placed in mounts)
    notes = [", ".join(place if n == 1 else f"{place}{TIMES}{n}" for place, n in places.items())]
    if item.heat and with_heat:
        notes.append(f"{item.heat} heat")
    if any(item.ranges):
        notes.append(f"range {max(item.ranges)}")
    if "mg-array" in item.flags:
        notes.append(f"links {' + '.join(str(len(placed.mount.guns)) for placed in mounts)} guns")
    notes.append(reminder(item, ruleset))
    name = item_name(item, tech, size_kg)
    return Line(name, len(mounts), note="; ".join(filter(None, notes)))


def _built_in(mech: Mech) -> Iterator[Line]:
    """Lines for what fills no slot of its own and still matters in play."""
    frame = mech.frame
    for mount in mech.slotless:
        yield Line(item_name(mount.item, frame.tech), 1)
    if frame.cockpit.id != frame.cockpit.chassis:
        yield Line(f"{frame.cockpit.name} cockpit", 1)
    if frame.gyro.id not in ("standard", "superheavy", "none"):
        yield Line(f"{frame.gyro.name} gyro", 1)
    if frame.full_head_ejection:
        yield Line("Full-head ejection", 1)
    if frame.heat_sink_kit:
        yield Line("Heat sink override kit", 1)
    for mode in other_modes(mech):
        yield Line(f"{mode.name} mode", 1, note=mode.speeds)


def physical_attacks(mech: Mech) -> str:
    """The damage of punches and kicks, as in `Punch 10 · Kick 20`.

    An arm with no lower actuator punches for half, rounded down.
    """
    full = divide_up(mech.tons, 10)
    punches = {
        arm.code: full if mech.count(arm, "lower-arm-actuator") else max(1, full // 2)
        for arm in mech.frame.body.arms
    }
    kick = f"Kick {divide_up(mech.tons, 5)}"
    if len(set(punches.values())) == 2:
        return f"Punch {', '.join(f'{code} {points}' for code, points in punches.items())} · {kick}"
    return f"Punch {max(punches.values())} · {kick}" if punches else kick


def bins_of(mech: Mech, damage: SavedDamage) -> list[Tally]:
    """A tally for each ammunition bin, and for each location's one-shot weapons of a kind.

    Two bins in one slot of a superheavy 'Mech share the shots that were saved for that slot.
    """
    tallies = []
    unclaimed = dict(damage.shots_left)
    for number, mount in enumerate(mech.all("ammunition")):
        at = mount.positions[0]
        left = mount.item.shots
        if at in unclaimed:
            left = min(left, unclaimed[at])
            unclaimed[at] -= left
        left = 0 if is_wrecked(mount, damage) else left
        tallies.append(Tally(bin_name(mount.item), mount.where, mount.item.shots, left, f"bin {number}"))
    single: dict[tuple[str, str], list[Mount]] = defaultdict(list)
    for mount in mech.all("one-shot"):
        single[mount.item.name, mount.where].append(mount)
    for (name, place), mounts in single.items():
        left = sum(not is_wrecked(mount, damage) for mount in mounts)
        tallies.append(Tally(name, place, len(mounts), left, f"one-shot {name} {place}"))
    return sorted(tallies, key=lambda tally: tally.name)


def shields_of(mech: Mech, ruleset: Ruleset) -> list[Tally]:
    """A tally for each shield and each piece of modular armor."""
    tallies = []
    for number, mount in enumerate(mech.mounts):
        if points := boxes_of(mount.item, ruleset):
            name = ", ".join(filter(None, (mount.item.name, reminder(mount.item, ruleset))))
            tallies.append(Tally(name, mount.where, points, points, f"shield {number}"))
    return tallies


def racks_of(design: BuiltDesign) -> dict[int, list[str]]:
    """The columns of the cluster table that its weapons roll on, with their names."""
    racks: dict[int, list[str]] = defaultdict(list)
    for mount in design.weapons:
        item = mount.item
        if is_streak(item) and "indirect" not in item.flags:
            continue
        most = len(mount.guns) if "mg-array" in item.flags else item.rack
        fires_any_number = "rotary" in item.flags or "mg-array" in item.flags
        for rack in range(2, most + 1) if fires_any_number else [most]:
            if rack > 1 and item.name not in racks[rack]:
                racks[rack].append(item.name)
    return dict(sorted(racks.items()))
