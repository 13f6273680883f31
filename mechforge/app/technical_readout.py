"""A 'Mech's Technical Readout: plain text in the customary layout, to paste into a forum."""

from collections import Counter
from collections.abc import Iterable

from mechforge.app.technical_text import (
    ARMOR_HEADINGS,
    HOUSE_NOTE,
    METERS_IN_A_HEX,
    labelled,
    made,
    origin_lines,
    paragraphs,
    prose_blocks,
    speed,
    whole_text,
)
from mechforge.app.text_table import table_lines
from mechforge.construction.pod_space import pod_space
from mechforge.convert.battle_value import battle_value
from mechforge.convert.cost import cost
from mechforge.core.location import Body
from mechforge.core.rounding import figure, tons
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech, Mount
from mechforge.units.movement import movement_of, other_modes, with_boost
from mechforge.units.quirks import quirks_of
from mechforge.units.weapons import heat_text, item_name

_BODIES = {Body.LAM: "Land-Air", Body.QUADVEE: "QuadVee"}
_LISTED_ONE_BY_ONE = ("jump jets", "weapons", "ammunition", "equipment")


def technical_readout(mech: Mech, legal: bool, ruleset: Ruleset) -> str:
    """The whole text. No line is longer than 80 columns."""
    blocks = [
        paragraphs(_description(mech)),
        *prose_blocks(mech.identity),
        paragraphs(_summary(mech)),
        _mass_table(mech),
        _armor_table(mech),
        _item_table(mech),
        paragraphs(_closing_notes(mech, ruleset)),
    ]
    return whole_text(mech.name, legal, blocks)


def _description(mech: Mech) -> list[str]:
    frame = mech.frame
    identity = mech.identity
    movement = movement_of(mech)

    jets = [mount.item.name for mount in (*mech.all("jump-jet"), *mech.all("is-mechanical-jump-booster"))]
    lines = labelled(
        {
            "Mass": f"{frame.tons} tons",
            "Chassis": made(
                identity, "chassis", f"{frame.structure.name} {_BODIES.get(frame.body, frame.body.title())}"
            ),
            "Power Plant": made(identity, "engine", f"{frame.rating} {frame.engine.name}"),
            "Cruising Speed": speed(movement.walk, movement.boosted_walk),
            "Maximum Speed": speed(movement.run, movement.boosted_run),
            "Jump Jets": made(identity, "jumpjet", _tallied(jets)) if jets else "None",
            "    Jump Capacity": f"{movement.jump * METERS_IN_A_HEX} meters" if movement.jump else "",
            "Armor": made(identity, "armor", _armor_name(mech)),
        }
    )
    armed = [mount for mount in mech.mounts if mount.item.is_weapon or "melee" in mount.item.flags]
    armament = [f"{count} {name}" for name, count in Counter(_name(mount, mech) for mount in armed).items()]
    if pods := pod_space(mech):
        armament.append(f"({tons(pods.mass_kg)} of pod space)")
    lines += ["Armament:", *(f"    {line}" for line in armament or ["None"])]
    return lines + origin_lines(identity, cost(mech))


def _summary(mech: Mech) -> list[str]:
    frame = mech.frame
    level = "1985 rules" if mech.rules == "1985" else mech.level.label
    return labelled(
        {
            "Type": f"{mech.identity.full_chassis}, {frame.kind_name}",
            "Technology Base": f"{frame.tech_label}, {level}",
            "Tonnage": frame.tons,
            "Role": mech.identity.role,
            "Battle Value": f"{battle_value(mech):,}",
        }
    )


def _mass_table(mech: Mech) -> list[str]:
    """Each component's weight. With what is unspent, they add up to the 'Mech's tonnage."""
    frame = mech.frame
    masses = dict(mech.masses_kg)

    def weighed(label: str, kind: object, mass_kg: int) -> tuple[object, ...]:
        return label, kind, figure(mass_kg / 1000)

    sinks = with_boost(frame.heat_sinks, mech.dissipation)
    sink_kind = frame.sink.name.removesuffix(" Heat Sink")
    rows = [
        ("Equipment", "", "Mass"),
        weighed("Internal Structure", frame.structure.name, masses.pop("structure")),
        weighed("Engine", f"{frame.rating} {frame.engine.name}", masses.pop("engine")),
        *_movement_rows(mech),
        weighed("Heat Sinks", f"{sinks} {sink_kind}", masses.pop("heat sinks")),
        weighed("Gyro", frame.gyro.name, masses.pop("gyro")),
        weighed("Cockpit", frame.cockpit.name, masses.pop("cockpit")),
        weighed("Armor Factor", f"{mech.total_armor} {_armor_name(mech)}", masses.pop("armor")),
    ]
    items_kg = sum(masses.pop(part, 0) for part in _LISTED_ONE_BY_ONE)
    rows += [weighed(part.title(), "", mass_kg) for part, mass_kg in masses.items()]
    rows.append(weighed("Weapons and Equipment", "listed below", items_kg))
    if mech.spare_kg:
        rows.append(weighed("Unspent" if mech.spare_kg > 0 else "Overweight", "", mech.spare_kg))
    rows.append(("Total", "", frame.tons))
    return table_lines(rows, right=[2])


def _movement_rows(mech: Mech) -> list[tuple[object, ...]]:
    movement = movement_of(mech)
    rows: list[tuple[object, ...]] = [
        ("    Walking MP", with_boost(movement.walk, movement.boosted_walk)),
        ("    Running MP", with_boost(movement.run, movement.boosted_run)),
        ("    Jumping MP", movement.jump),
    ]
    if mech.underwater_mp:
        rows.append(("    Underwater MP", movement.underwater))
    return rows + [(f"    {mode.name} Mode", mode.speeds) for mode in other_modes(mech)]


def _armor_name(mech: Mech) -> str:
    return mech.frame.armor_type.name if mech.frame.armor_type else "Patchwork"


def _armor_table(mech: Mech) -> list[str]:
    frame = mech.frame
    rows: list[tuple[object, ...]] = [*ARMOR_HEADINGS]
    for location, points in mech.armor.items():
        label = f"    {location.label.title()}"
        kind = frame.armor_types[location].name if frame.patchwork else ""
        rows.append((label, mech.structure[location], points, kind))
        if location in mech.rear_armor:
            rows.append((f"{label} (rear)", "", mech.rear_armor[location]))
    return table_lines(rows, right=[1, 2])


def _name(mount: Mount, mech: Mech) -> str:
    return item_name(mount.item, mech.frame.tech, mount.size_kg)


def _item_table(mech: Mech) -> list[str]:
    """Every item but the heat sinks. Like items in one place share a row, which has their total."""
    alike: dict[tuple[str, str], list[Mount]] = {}
    for mount in (*mech.mounts, *mech.slotless):
        if mount.item.category != "heat-sink":
            name = _name(mount, mech)
            if mount.armored:
                name += " (armored)"
            if mech.frame.omni and not mount.pod:
                name += " (fixed)"
            alike.setdefault((name, _where(mount)), []).append(mount)
    rows: list[tuple[object, ...]] = []
    for (name, where), mounts in alike.items():
        item = mounts[0].item
        label = f"{len(mounts)} {name}" if len(mounts) > 1 else name
        if item.is_ammunition:
            label = f"{name} ({item.shots * len(mounts)})"
        slots = sum(len(mount.positions) for mount in mounts)
        heat = heat_text(item) if item.is_weapon or item.heat else "-"
        mass_kg = sum(mount.mass_kg for mount in mounts)
        rows.append((label, where, slots, heat, figure(mass_kg / 1000)))
    heading = ("Weapons and Ammo", "Location", "Slots", "Heat Each", "Tons")
    return table_lines([heading, *rows], right=[2, 3, 4]) if rows else []


def _where(mount: Mount) -> str:
    """An item's locations. One that is spread over the 'Mech would make the column too wide."""
    if not mount.positions:
        return "-"
    return "Several" if len(mount.locations) > 4 else mount.where


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).items())


def _closing_notes(mech: Mech, ruleset: Ruleset) -> list[str]:
    """What fills slots and is not in the list of items, then special features and quirks."""
    frame = mech.frame
    sinks = [mount.location.code for mount in mech.all("heat-sink") for _ in range(mount.item.sink_count)]
    places: dict[str, list[str]] = {"Heat Sinks Outside the Engine": sinks}
    armored = []
    for location, slots in mech.slots.items():
        for slot in filter(None, slots):
            if slot.item.category in ("structure", "armor"):
                places.setdefault(f"{slot.item.name} Slots", []).append(location.code)
            elif slot.armored and slot.item.category in ("system", "heat-sink"):
                armored.append(f"{slot.item.name} ({location.code})")
    notes: dict[str, object] = {label: _tallied(codes) for label, codes in places.items()}
    for arm in frame.body.arms:
        actuators = [
            name for name in ("upper arm", "lower arm", "hand") if mech.count(arm, _actuator_id(name))
        ]
        notes[f"{arm.label.title()} Actuators"] = ", ".join(["shoulder", *actuators])
    features = {
        "full-head ejection system": frame.full_head_ejection,
        "heat sink override kit": frame.heat_sink_kit,
        "fractional accounting": frame.fractional,
    }
    notes["Armored Components"] = ", ".join(dict.fromkeys(armored))
    notes["Features"] = ", ".join(name for name, present in features.items() if present)
    notes["Quirks"] = ", ".join(quirks_of(mech, ruleset).labels())
    lines = labelled(notes)
    if any(mount.item.basis != "published" for mount in mech.mounts):
        lines.append(HOUSE_NOTE)
    return lines


def _actuator_id(name: str) -> str:
    return f"{name.replace(' ', '-')}-actuator"
