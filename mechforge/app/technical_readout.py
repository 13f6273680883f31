"""A 'Mech's Technical Readout: plain text in the customary layout, to paste into a forum."""

import html
import re
from collections import Counter
from collections.abc import Iterable

from mechforge.app.text_table import table_lines, wrapped
from mechforge.construction.pod_space import pod_space
from mechforge.convert.battle_value import battle_value
from mechforge.convert.cost import cost
from mechforge.core.location import Body
from mechforge.core.rounding import figure, tons
from mechforge.core.text import printable
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Identity, Mech, Mount
from mechforge.units.movement import movement_of, other_modes, with_boost
from mechforge.units.quirks import quirks_of
from mechforge.units.weapons import heat_text, item_name

_METERS_IN_A_HEX = 30
_KPH_FOR_EACH_MP = 10.8  # A hex in a turn of ten seconds.
_BODIES = {Body.LAM: "Land-Air", Body.QUADVEE: "QuadVee"}
_LISTED_ONE_BY_ONE = ("jump jets", "weapons", "ammunition", "equipment")
_PARAGRAPH_TAGS = re.compile(r"</?(?:p|br|li|ul|ol|div)\b[^<>]*>", re.IGNORECASE)
_STYLE_TAGS = re.compile(
    r"</?(?:b|i|u|a|em|strong|span|font|html|head|body)\b[^<>]*>|<!--[^<>]*-->", re.IGNORECASE
)


def technical_readout(mech: Mech, legal: bool, ruleset: Ruleset) -> str:
    """The whole text. No line is longer than 80 columns."""
    blocks = [
        _paragraphs([mech.name] if legal else [mech.name, "ILLEGAL: it breaks the construction rules."]),
        _paragraphs(_description(mech)),
        *_prose(mech.identity),
        _paragraphs(_summary(mech)),
        _mass_table(mech),
        _armor_table(mech),
        _item_table(mech),
        _paragraphs(_closing_notes(mech, ruleset)),
    ]
    return printable("\n\n".join("\n".join(lines) for lines in blocks if lines)) + "\n"


def _paragraphs(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in wrapped(text, hang=4)]


def _labelled(values: dict[str, object]) -> list[str]:
    """A line for each label that has a value."""
    return [f"{label}: {value}" for label, value in values.items() if value]


def _stated(identity: Identity, key: str) -> str:
    """What the design's file says under one of MegaMek's descriptive keys, such as `manufacturer`."""
    return ", ".join(text.strip() for name, text in identity.other if name == key and text.strip())


def _maker(identity: Identity, system: str) -> str:
    """The make and model of a system, which MegaMek gives as `systemmanufacturer:ENGINE:Vlar 300`."""
    words = []
    for key, text in identity.other:
        name, _, value = text.partition(":")
        if key in ("systemmanufacturer", "systemmode", "systemmodel") and name.strip().lower() == system:
            words.append(value.strip())
    return " ".join(filter(None, words))


def _description(mech: Mech) -> list[str]:
    frame = mech.frame
    identity = mech.identity
    movement = movement_of(mech)

    def made(system: str, kind: str) -> str:
        maker = _maker(identity, system)
        return f"{kind} ({maker})" if maker else kind

    def speed(points: int, boosted: int) -> str:
        plain = f"{figure(points * _KPH_FOR_EACH_MP)} kph"
        return plain if boosted == points else f"{plain} [{figure(boosted * _KPH_FOR_EACH_MP)} kph]"

    jets = [mount.item.name for mount in (*mech.all("jump-jet"), *mech.all("is-mechanical-jump-booster"))]
    lines = _labelled(
        {
            "Mass": f"{frame.tons} tons",
            "Chassis": made(
                "chassis", f"{frame.structure.name} {_BODIES.get(frame.body, frame.body.title())}"
            ),
            "Power Plant": made("engine", f"{frame.rating} {frame.engine.name}"),
            "Cruising Speed": speed(movement.walk, movement.boosted_walk),
            "Maximum Speed": speed(movement.run, movement.boosted_run),
            "Jump Jets": made("jumpjet", _tallied(jets)) if jets else "None",
            "    Jump Capacity": f"{movement.jump * _METERS_IN_A_HEX} meters" if movement.jump else "",
            "Armor": made("armor", _armor_name(mech)),
        }
    )
    armed = [mount for mount in mech.mounts if mount.item.is_weapon or "melee" in mount.item.flags]
    armament = [f"{count} {name}" for name, count in Counter(_name(mount, mech) for mount in armed).items()]
    if pods := pod_space(mech):
        armament.append(f"({tons(pods.mass_kg)} of pod space)")
    lines += ["Armament:", *(f"    {line}" for line in armament or ["None"])]
    return lines + _labelled(
        {
            "Manufacturer": _stated(identity, "manufacturer"),
            "    Primary Factory": _stated(identity, "primaryfactory"),
            "Communications System": _maker(identity, "communications"),
            "Targeting and Tracking System": _maker(identity, "targeting"),
            "Introduction Year": identity.year,
            "Cost": f"{cost(mech):,} C-bills",
        }
    )


def _prose(identity: Identity) -> list[list[str]]:
    """A block for each paragraph, with a heading over each subject's first. Some files' prose is HTML."""
    blocks = []
    headed = set()
    for subject, text in identity.prose:
        plain = html.unescape(_STYLE_TAGS.sub("", _PARAGRAPH_TAGS.sub("\n\n", text)))
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", plain)):
            heading = [] if subject in headed else [subject.capitalize()]
            headed.add(subject)
            blocks.append(heading + wrapped(" ".join(paragraph.split()), hang=0))
    return blocks


def _summary(mech: Mech) -> list[str]:
    frame = mech.frame
    level = "1985 rules" if mech.rules == "1985" else mech.level.label
    return _labelled(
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
    rows: list[tuple[object, ...]] = [("", "Internal", "Armor"), ("", "Structure", "Value")]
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
    lines = _labelled(notes)
    if any(mount.item.basis != "published" for mount in mech.mounts):
        lines.append("† House or estimated figures.")
    return lines


def _actuator_id(name: str) -> str:
    return f"{name.replace(' ', '-')}-actuator"
