"""Everything about one design: weights, slots, weapons, heat, values and its figures in each game."""

import collections
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from mechforge.app.design_results import Row
from mechforge.app.range_table import Cooling, RangeTable, band_json, bands_of, range_lines, range_notes
from mechforge.app.technical_readout import technical_readout
from mechforge.app.validate import design_verdict
from mechforge.app.weapon_table import (
    Carried,
    WeaponTable,
    weapon_json,
    weapon_lines,
    weapon_table,
    weapons_of,
)
from mechforge.construction.anatomy import ARM_ACTUATORS, LEG_ACTUATORS
from mechforge.construction.armor import most_armor
from mechforge.construction.pod_space import PodSpace, pod_space
from mechforge.convert.alpha_strike import to_card
from mechforge.convert.battle_value import battle_value, movement_heat
from mechforge.convert.battle_value_1 import battle_value_1
from mechforge.convert.battleforce2 import to_element
from mechforge.convert.cost import cost
from mechforge.core.rounding import figure
from mechforge.core.text import listed
from mechforge.core.working import Working
from mechforge.forces.scales import counter_of
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.units.card import Card
from mechforge.units.counter import Counter
from mechforge.units.element import Element
from mechforge.units.mech import Mech, Mount, Slot
from mechforge.units.movement import movement_of, other_modes, with_boost

Section = dict[str, list[str]]
"""Labels, each with one or more lines."""

_ACTUATORS = (*ARM_ACTUATORS, *LEG_ACTUATORS)
VALUE_TITLES = {"bv2": "Battle Value 2", "bv1": "Battle Value 1", "cost": "C-bills"}


@dataclass
class Readout:
    """One design in full. `row` is for JSON and the rest for people; with no 'Mech it has no sections.

    `sections` can stand beside another design's. `weapons` and `ranges` are None for a kind whose weapons
    have no such tables.
    """

    checked: Checked
    row: Row
    sections: dict[str, Section] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    workings: dict[str, Working] = field(default_factory=dict)
    weapons: WeaponTable | None = None
    ranges: RangeTable | None = None
    card: Card | None = None
    element: Element | None = None
    counter: Counter | None = None

    @property
    def tables(self) -> list[list[str]]:
        """The tables of weapons and ranges, as lines of text that need the whole width."""
        if self.weapons is None or self.ranges is None:
            return []
        return [weapon_lines(self.weapons), range_lines(self.ranges)]


def readout(checked: Checked, settings: Settings, explain: bool = False) -> Readout:
    """A design's readout. `explain` adds the working of its Battle Values and its cost."""
    found = Readout(checked, design_verdict(checked, settings).row)
    mech = checked.mech
    if mech is None:
        return found
    ruleset = settings.ruleset
    card = to_card(mech, ruleset)
    element = to_element(mech, ruleset)
    counter = counter_of(mech, ruleset)
    heat = _heat_balance(mech)
    pods = pod_space(mech)
    weapons = weapons_of([_carried(mount) for mount in mech.mounts], mech.frame.tech, ruleset)
    cooling = Cooling(heat["dissipation"], heat["movement"])
    bands = bands_of(weapons, ruleset)
    by_range = [band_json(band, cooling) for band in bands]
    by_range_notes = range_notes(weapons, bands, cooling) + _other_heat(mech)

    found.row |= {
        "pv": card.pv,
        "movement": _movement_json(mech),
        "weights": {part: mass / 1000 for part, mass in mech.masses_kg.items()},
        "armor": {location.value: points for location, points in mech.armor.items()},
        "rear_armor": {location.value: points for location, points in mech.rear_armor.items()},
        "structure": {location.value: points for location, points in mech.structure.items()},
        "slots": {location.value: _slot_names(slots) for location, slots in mech.slots.items()},
        "pod_space": _pod_json(pods) if pods else None,
        "heat": heat,
        "weapons": [weapon_json(weapon) for weapon in weapons],
        "by_range": by_range,
        "by_range_notes": by_range_notes,
        "alpha_strike": card.as_json(),
        "battleforce2": element.as_json(),
        "planetary_assault": counter.as_json(),
        "technical_readout": technical_readout(mech, checked.valid, ruleset),
    }
    found.sections = {
        "design": _design_section(mech, checked.valid),
        "weight in tons": _weight_section(mech),
        "pod space": _pod_section(mech, pods) if pods else {},
        "armor of maximum (structure)": _armor_section(mech),
        "slots": _slot_section(mech),
        "heat": _heat_section(heat),
        "value": _section({title: f"{found.row[key]:,}" for key, title in VALUE_TITLES.items()}),
        "alpha strike": card_section(card),
        "battleforce 2": element_section(element),
        "planetary assault": counter_section(counter),
    }
    found.weapons = weapon_table(weapons)
    found.ranges = RangeTable(by_range, by_range_notes, cooling.dissipation)
    found.card = card
    found.element = element
    found.counter = counter
    found.notes += game_notes("Alpha Strike", card.ignored, card.notes)
    found.notes += game_notes("BattleForce 2", element.ignored, element.notes)
    found.notes += game_notes("Planetary Assault", (), counter.notes)
    if explain:
        workings = {key: Working() for key in VALUE_TITLES}
        battle_value(mech, workings["bv2"])
        battle_value_1(mech, ruleset, workings["bv1"])
        cost(mech, workings["cost"])
        found.workings = {VALUE_TITLES[key]: work for key, work in workings.items()}
        found.row["working"] = {key: work.as_json() for key, work in workings.items()}
    return found


def _heat_balance(mech: Mech) -> dict[str, int]:
    """The heat of a turn in which the 'Mech fires everything and runs or jumps."""
    weapons = mech.weapon_heat
    movement = movement_heat(mech, jump_mp_lost=mech.jump_mp - movement_of(mech).jump)
    balance = weapons + movement - mech.dissipation
    return {"weapons": weapons, "movement": movement, "dissipation": mech.dissipation, "balance": balance}


def _other_heat(mech: Mech) -> list[str]:
    """A note of the equipment that makes heat while it is in use, which no table counts."""
    sources = {mount.item.name: None for mount in mech.mounts if mount.item.heat and not mount.item.is_weapon}
    if mech.frame.stealth_armor:
        sources["stealth armor"] = None
    return [f"The heat of {listed(sources)} is left out."] if sources else []


def _carried(mount: Mount) -> Carried:
    return Carried(
        mount.item,
        mount.location_codes,
        mount.mass_kg,
        slots=len(mount.positions),
        rear=mount.rear,
        turret=mount.turret,
        damage=mount.damage,
        addon=_carried(mount.addon) if mount.addon else None,
    )


def _movement_json(mech: Mech) -> Row:
    modes = [{"name": mode.name, "cruise": mode.cruise, "flank": mode.flank} for mode in other_modes(mech)]
    return movement_of(mech)._asdict() | {"other_modes": modes}


def _pod_json(pods: PodSpace) -> Row:
    return {
        "tons": pods.mass_kg / 1000,
        "used_tons": pods.used_kg / 1000,
        "slots": {location.value: slots for location, slots in pods.slots.items()},
        "fixed_heat_sinks": pods.fixed_heat_sinks,
    }


def _pod_section(mech: Mech, pods: PodSpace) -> Section:
    items = [mount for mount in (*mech.mounts, *mech.slotless) if mount.item.category != "heat-sink"]
    fixed = collections.Counter(mount.item.name for mount in items if not mount.pod)
    section = _section(
        {
            "Tons": f"{figure(pods.mass_kg / 1000)}, with {figure(pods.used_kg / 1000)} used",
            "Slots": f"{sum(pods.slots.values())}, with {mech.free_slots} free",
            "Fixed heat sinks": pods.fixed_heat_sinks,
        }
    )
    section["Fixed equipment"] = [f"{count} x {name}" for name, count in fixed.items()] or ["-"]
    if fixed and not any(mount.pod for mount in mech.mounts):
        section["Fixed equipment"].append("(the design marks nothing as in a pod)")
    return section


def game_notes(game: str, ignored: tuple[str, ...], notes: tuple[str, ...]) -> list[str]:
    if ignored:
        notes = (f"no rule for {', '.join(ignored)}", *notes)
    return [f"{game}: {note}" for note in notes]


def _section(values: Mapping[str, object]) -> Section:
    """A section with one line for each label."""
    return {label: [str(value)] for label, value in values.items()}


def _design_section(mech: Mech, legal: bool) -> Section:
    frame = mech.frame
    level = "1985" if mech.rules == "1985" else mech.level.label
    armor = frame.armor_type.name if frame.armor_type else "Patchwork"
    return _section(
        {
            "Type": f"{frame.tons}-ton {frame.body} {frame.kind_name}",
            "Technology": f"{frame.tech_label}, {level}",
            **_movement_lines(mech),
            "Engine": f"{frame.rating} {frame.engine.name}",
            "Gyro, cockpit": f"{frame.gyro.name}, {frame.cockpit.name}",
            "Structure, armor": f"{frame.structure.name}, {armor}",
            "Heat sinks": f"{frame.heat_sinks} x {frame.sink.name}",
            "Verdict": "legal" if legal else "ILLEGAL",
        }
    )


def _movement_lines(mech: Mech) -> dict[str, str]:
    movement = movement_of(mech)
    walk = with_boost(movement.walk, movement.boosted_walk)
    run = with_boost(movement.run, movement.boosted_run)
    points = f"{walk}/{run}/{movement.jump}"
    if mech.underwater_mp:
        points += f", underwater {movement.underwater}"
    return {"Walk/run/jump": points} | {f"{mode.name} mode": mode.speeds for mode in other_modes(mech)}


def _weight_section(mech: Mech) -> Section:
    tons = {part.capitalize(): figure(mass / 1000) for part, mass in mech.masses_kg.items()}
    tons["Spare"] = figure(mech.spare_kg / 1000)
    return _section(tons)


def _armor_section(mech: Mech) -> Section:
    lines = {}
    most_in_all = 0
    for location, front in mech.armor.items():
        points = str(front)
        if location in mech.rear_armor:
            points += f" + {mech.rear_armor[location]} rear"
        most = most_armor(location, mech.structure)
        most_in_all += most
        lines[location.label.capitalize()] = f"{points} of {most} ({mech.structure[location]})"
    lines["Total"] = f"{mech.total_armor} of {most_in_all} ({mech.total_structure})"
    return _section(lines)


def _slot_section(mech: Mech) -> Section:
    section = {location.label.capitalize(): _slot_lines(slots) for location, slots in mech.slots.items()}
    section["Free"] = [str(mech.free_slots)]
    return section


def _slot_lines(slots: tuple[Slot | None, ...]) -> list[str]:
    """A line for each run of like slots, numbered from 1."""
    lines = []
    first = 1
    for name, run in groupby(map(_slot_label, slots)):
        last = first + len(list(run)) - 1
        numbers = str(first) if first == last else f"{first}-{last}"
        lines.append(f"{numbers:<5} {name}")
        first = last + 1
    return lines


def _slot_label(slot: Slot | None) -> str:
    if slot is None:
        return "(free)"
    return "Actuators" if slot.item.id in _ACTUATORS else _slot_name(slot)


def _slot_names(slots: tuple[Slot | None, ...]) -> list[str | None]:
    return [_slot_name(slot) if slot else None for slot in slots]


def _slot_name(slot: Slot) -> str:
    name = slot.item.name
    for mark in ("rear", "turret", "armored"):
        if getattr(slot, mark):
            name += f" ({mark})"
    if slot.partner:
        name += f" | {_slot_name(slot.partner)}"
    return name


def _heat_section(heat: dict[str, int]) -> Section:
    return _section(
        {
            "All weapons": heat["weapons"],
            "Running or jumping": heat["movement"],
            "Dissipation": heat["dissipation"],
            "Balance": f"{heat['balance']:+}",
        }
    )


def card_section(card: Card) -> Section:
    if card.extreme is not None:
        return _fighter_card_section(card)
    return _section(
        {
            "Type, Size, role": f"{card.type}, {card.size}, {card.role}",
            "Move (TMM)": f"{card.move} ({card.tmm})",
            "Armor/structure": f"{card.armor}/{card.structure}",
            "S/M/L, OV": f"{card.short}/{card.medium}/{card.long}, {card.overheat}",
            "Specials": ", ".join(card.specials) or "-",
            "PV": card.pv,
        }
    )


def _fighter_card_section(card: Card) -> Section:
    return _section(
        {
            "Type, Size, role": f"{card.type}, {card.size}, {card.role}",
            "Thrust": card.move,
            "Armor/structure": f"{card.armor}/{card.structure}",
            "Threshold": card.threshold,
            "S/M/L/E, OV": f"{card.short}/{card.medium}/{card.long}/{card.extreme}, {card.overheat}",
            "Specials": ", ".join(card.specials) or "-",
            "PV": card.pv,
        }
    )


def element_section(element: Element) -> Section:
    mp = f"{element.mp}{element.motive}{'J' if element.jump else ''}"
    damage = "/".join(str(value or "-") for value in (element.pointblank, element.medium, element.long))
    return _section(
        {
            "Class, MP": f"{element.weight_class}, {mp}",
            "Armor/structure": f"{element.armor}/{element.structure}",
            "PB/M/L, OV": f"{damage}, {element.overheat}",
            "Specials": ", ".join(element.specials) or "-",
            "Points": figure(element.points),
        }
    )


def counter_section(counter: Counter) -> Section:
    ratings = f"{counter.mp}/{counter.attack}/{counter.defense}/{counter.toughness}"
    return _section(
        {
            "Counter": f"{counter.code} ({len(counter.members)} of this design)",
            "MP/attack/defense/toughness": ratings,
            "Points": counter.points,
        }
    )
