"""The readout of a design of any kind but a 'Mech: the kind's own details, its weapons, and its values."""

from collections import Counter
from dataclasses import replace

from mechforge.app.range_table import RangeTable, band_json, bands_of, range_notes
from mechforge.app.readout import (
    VALUE_TITLES,
    Readout,
    card_section,
    counter_section,
    element_section,
    game_notes,
)
from mechforge.app.unit_technical_readout import technical_readout_of
from mechforge.app.validate import design_verdict
from mechforge.app.weapon_table import Carried, weapon_json, weapon_table, weapons_of
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.scales import counter_of
from mechforge.kinds.record import Details, Section
from mechforge.kinds.registry import kind_of
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign, tech_label
from mechforge.units.mounted import Mounted


def unit_readout(checked: Checked, settings: Settings, explain: bool = False) -> Readout:
    """A design's readout. `explain` adds the working of each value that its kind has."""
    found = Readout(checked, design_verdict(checked, settings).row)
    design = checked.design
    if design is None:
        return found
    ruleset = settings.ruleset
    kind = kind_of(design)
    card = kind.card(design, ruleset, UNRECORDED)
    element = kind.element(design, ruleset, UNRECORDED)
    counter = counter_of(design, ruleset)
    details = kind.details(design, ruleset) if kind.details else Details()
    values = {title: found.row[key] for key, title in VALUE_TITLES.items() if found.row[key] is not None}

    found.row |= {"pv": card.pv, "alpha_strike": card.as_json(), "battleforce2": element.as_json()}
    found.row |= {"planetary_assault": counter.as_json()}
    found.row |= details.row
    if text := technical_readout_of(design, checked.valid, ruleset):
        found.row["technical_readout"] = text
    found.sections = {
        "design": {
            "Type": [kind.describe(design)],
            "Technology": [f"{tech_label(design)}, {design.level.label}"],
            **details.facts,
            "Verdict": ["legal" if checked.valid else "ILLEGAL"],
        },
        **details.sections,
        "equipment": details.sections.get("equipment") or _equipment_section(design),
        "value": {title: [f"{value:,}"] for title, value in values.items()},
        "alpha strike": card_section(card),
        "battleforce 2": element_section(element),
        "planetary assault": counter_section(counter),
    }
    found.card = card
    found.element = element
    found.counter = counter
    if details.weapon_tables:
        _add_weapon_tables(found, design, details, ruleset)
    found.notes += found.row["notes"]
    found.notes += game_notes("Alpha Strike", card.ignored, card.notes)
    found.notes += game_notes("BattleForce 2", element.ignored, element.notes)
    found.notes += game_notes("Planetary Assault", (), counter.notes)
    if explain:
        workings = _workings(design, ruleset)
        found.workings = {VALUE_TITLES[key]: work for key, work in workings.items()}
        found.row["working"] = {key: work.as_json() for key, work in workings.items()}
    return found


def _equipment_section(design: BuiltDesign) -> Section:
    """Every item by location, with like ones counted together."""
    names: dict[str, Counter[str]] = {}
    for mount in design.mounts:
        name = mount.item.name
        if mount.shots:
            name += f" ({mount.shots})"
        if mount.rear:
            name += " (rear)"
        names.setdefault(mount.location.capitalize(), Counter())[name] += 1
    return {
        location: [name if count == 1 else f"{count} x {name}" for name, count in counts.items()]
        for location, counts in names.items()
    }


def _add_weapon_tables(found: Readout, design: BuiltDesign, details: Details, ruleset: Ruleset) -> None:
    weapons = weapons_of([_carried(mount, details) for mount in design.mounts], design.tech, ruleset)
    bands = bands_of(weapons, ruleset)
    by_range = [band_json(band, None) for band in bands]
    notes = range_notes(weapons, bands, None)
    if bands and details.heat_note:
        notes.append(details.heat_note)
    found.row |= {"weapons": list(map(weapon_json, weapons)), "by_range": by_range, "by_range_notes": notes}
    found.weapons = weapon_table(weapons)
    found.ranges = RangeTable(by_range, notes)


def _carried(mount: Mounted, details: Details) -> Carried:
    """A bin's item has the shots that this bin holds, which may not be a full load."""
    item = replace(mount.item, shots=mount.shots) if mount.item.is_ammunition else mount.item
    addon = _carried(mount.addon, details) if mount.addon else None
    location, slots = details.placing(mount) if details.placing else (mount.location.capitalize(), 0)
    return Carried(item, location, mount.mass_kg, slots=slots, rear=mount.rear, addon=addon)


def _workings(design: BuiltDesign, ruleset: Ruleset) -> dict[str, Working]:
    kind = kind_of(design)
    workings = {key: Working() for key in VALUE_TITLES}
    kind.battle_value(design, workings["bv2"])
    if kind.battle_value_1:
        kind.battle_value_1(design, ruleset, workings["bv1"])
    if kind.cost:
        kind.cost(design, workings["cost"])
    return {key: work for key, work in workings.items() if work.steps}
