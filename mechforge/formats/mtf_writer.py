"""Writing a 'Mech as an .mtf file, in the keyed form and spellings that MegaMek uses today."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.location import CL, CT, HD, LA, LL, LT, ON_A_QUAD, RA, RL, RT, Body, Location
from mechforge.core.rounding import figure
from mechforge.core.text import counted
from mechforge.core.version import __version__
from mechforge.formats.megamek_names import megamek_name
from mechforge.formats.mtf_lines import NO_CASE_KEY, REAR_ARMOR_KEYS
from mechforge.rulesets.components import Armor
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import usual_cockpit, usual_gyro
from mechforge.units.mech import Frame, Mech, Slot
from mechforge.units.quirks import megamek_slot_number, quirks_of

NOT_IN_MTF = Code("not-in-mtf", "The MTF format cannot say something that the design does.", "warning")

_ORDER = (LA, RA, LT, RT, CT, HD, LL, RL, CL)
_BODIES = {Body.LAM: "LAM", Body.QUADVEE: "QuadVee"}
_MYOMERS = {
    "is-triple-strength-myomer": "Triple-Strength",
    "is-prototype-triple-strength-myomer": "Prototype Triple-Strength",
    "is-industrial-triple-strength-myomer": "Industrial Triple-Strength",
    "is-super-cooled-myomer": "Super-Cooled",
}
Pairs = list[tuple[str, object]]


def write_mtf(mech: Mech, ruleset: Ruleset) -> str:
    """The text of the file. `unwritable` names what it lacks.

    The year and the rules level are written as the 'Mech's identity has them, so call this through
    `kinds.mech.export.mtf_file`, which works them out first.
    """
    identity = mech.identity
    moved = ON_A_QUAD if mech.frame.body.four_legged else {}
    locations = [moved.get(where, where) for where in _ORDER if moved.get(where, where) in mech.slots]
    groups = [
        [_one_line(comment) for comment in identity.comments],
        _lines(_names(mech)),
        _lines(_classification(mech)),
        _lines(_quirks(mech, ruleset)),
        _lines(_components(mech)),
        _lines(_heat_and_movement(mech, ruleset)),
        _lines(_armor(mech, locations)),
        _weapon_list(mech, ruleset),
    ]
    for location in locations:
        names = [_slot_line(slot, location, mech, ruleset) for slot in mech.slots[location]]
        groups.append([f"{location.label.title()}:", *names, *["-Empty-"] * (12 - len(names))])
        if donor := mech.frame.donors.get(location):
            groups[-1] += _lines([("donor", donor.name or None), ("donor type", donor.kind or None)])
    groups += [_lines([(key, text.strip().replace("\n", "<br>"))]) for key, text in identity.prose]
    groups.append(_lines([pair for pair in identity.other if pair[0] != "nocrit"]))
    return "\n\n".join("\n".join(group) for group in groups if group) + "\n"


def unwritable(mech: Mech, ruleset: Ruleset, source: str) -> list[Diagnostic]:
    """A warning for each thing on the 'Mech that MegaMek will not get from its MTF file."""
    at = Place(source)
    keep = "keep the original as the master"
    found = []
    if mech.frame.fractional:
        message = "MTF has no fractional accounting, so the design may read back as overweight"
        found.append(NOT_IN_MTF(message, at, keep))
    found += [NOT_IN_MTF(message, at, keep) for message in _unwritable_sinks(mech)]
    for item, location in {mount.item: mount.location for mount in (*mech.mounts, *mech.slotless)}.items():
        name = megamek_name(item, location, mech, ruleset)
        if name.exact:
            continue
        if item.munition:
            message = f"MegaMek has no {item.name}, so the file has `{name.text}` in its place"
            found.append(NOT_IN_MTF(message, at, keep))
        else:
            message = f"no MegaMek name is known for {item.name}, so MegaMek may leave its slots empty"
            found.append(
                NOT_IN_MTF(message, at, "if it has one, give it under `slot_names` in your own table")
            )
    for slots in mech.slots.values():
        for slot in slots:
            if slot and slot.partner and slot.pod != slot.partner.pod:
                message = f"MTF cannot pair a fixed {slot.item.name} with a pod, so the file has both as pods"
                found.append(NOT_IN_MTF(message, at, keep))
    for unclear in quirks_of(mech, ruleset).unclear:
        found.append(NOT_IN_MTF(unclear.message, at, f"it is left out of the file; {unclear.help}"))
    return list(dict.fromkeys(found))


def _unwritable_sinks(mech: Mech) -> Iterator[str]:
    """What MegaMek cannot have among the heat sinks in an engine."""
    frame = mech.frame
    in_engine = _engine_sinks(mech)
    if frame.base_heat_sinks is not None and in_engine > frame.base_heat_sinks:
        pods = counted(in_engine - frame.base_heat_sinks, "heat sink")
        yield f"MTF has no pods inside an engine, so the file counts {pods} of this configuration as fixed"
    if in_engine and "prototype" in frame.sink.flags:
        yield "MegaMek has no prototype heat sinks inside an engine, so the file has ordinary doubles there"


def _engine_sinks(mech: Mech) -> int:
    return max(0, mech.frame.heat_sinks - mech.slotted_sinks)


def _one_line(text: object) -> str:
    return " ".join(str(text).splitlines())


def _lines(pairs: Pairs) -> list[str]:
    return [f"{key}:{_one_line(value)}" for key, value in pairs if value is not None]


def _names(mech: Mech) -> Pairs:
    identity = mech.identity
    return [
        ("generator", f"MechForge {__version__}"),
        ("chassis", identity.chassis),
        ("clanname", identity.clan_name or None),
        ("model", identity.model),
        ("mul id", identity.mul_id),
    ]


def _config_words(frame: Frame) -> str:
    """The words that follow the body in the `Config` line."""
    omni = " Omnimech" if frame.omni else ""
    return f"{omni} FrankenMek" if frame.donors else omni


def _codes(locations: frozenset[Location]) -> list[str]:
    """The codes of some locations, from the head down."""
    return [location.code for location in Location if location in locations]


def _donor_structures(frame: Frame) -> Pairs:
    """The tonnage of each location of a FrankenMech, after its type of structure if the types differ."""
    pairs: Pairs = []
    for location, donor in frame.donors.items():
        kind = _structure_name(replace(frame, structure=donor.structure))
        value = f"{kind}:{donor.tons}" if frame.hybrid_structure else donor.tons
        pairs.append((f"{location.code} structure", value))
    return pairs


def _classification(mech: Mech) -> Pairs:
    identity, frame = mech.identity, mech.frame
    return [
        ("Config", _BODIES.get(frame.body, frame.body.title()) + _config_words(frame)),
        ("techbase", f"Mixed ({frame.tech.prefix} Chassis)" if frame.mixed else frame.tech),
        ("era", identity.year),
        ("source", identity.source or None),
        ("rules level", identity.stated_level),
        ("role", identity.role or None),
    ]


def _quirks(mech: Mech, ruleset: Ruleset) -> Pairs:
    """Each clear quirk by its code. MegaMek refuses a whole file for a weapon quirk that lacks a part."""
    quirks = quirks_of(mech, ruleset)
    pairs: Pairs = [
        ("quirk", f"{quirk.code}:{value}" if value else quirk.code) for quirk, value in quirks.unit
    ]
    for quirk, mount in quirks.weapon:
        first_slot = next(position for position in mount.positions if position[0] == mount.location)
        number = megamek_slot_number(mech, first_slot)
        name = megamek_name(mount.item, mount.location, mech, ruleset).text
        pairs.append(("weaponquirk", f"{quirk.code}:{mount.location.code}:{number}:{name}"))
    return pairs


def _components(mech: Mech) -> Pairs:
    frame = mech.frame
    usual = usual_cockpit(frame.body, frame.tons)
    clan_engine = (frame.engine.tech or frame.tech) == Tech.CLAN
    engine = f"{frame.engine.mtf} (Clan) Engine" if clan_engine else f"{frame.engine.mtf} Engine(IS)"
    return [
        ("mass", frame.tons),
        ("engine", f"{frame.rating} {'Large ' if frame.large_engine else ''}{engine}"),
        ("structure", "Hybrid" if frame.hybrid_structure else _structure_name(frame)),
        *_donor_structures(frame),
        ("myomer", next((name for item, name in _MYOMERS.items() if mech.has(item)), "Standard")),
        ("lam", ("Bimodal" if frame.bimodal else "Standard") if frame.body == Body.LAM else None),
        ("motive", ("Wheel" if frame.wheeled else "Track") if frame.body == Body.QUADVEE else None),
        ("cockpit", None if frame.cockpit.id == usual == "standard" else frame.cockpit.mtf),
        ("gyro", None if frame.gyro.id == usual_gyro(frame.tons) == "standard" else frame.gyro.mtf),
        ("ejection", "Full Head Ejection System" if frame.full_head_ejection else None),
        (NO_CASE_KEY, ",".join(_codes(frame.case_exceptions)) or None if frame.clan else None),
    ]


def _structure_name(frame: Frame) -> str:
    """MegaMek's own files never call standard structure Clan."""
    if frame.structure.id == "standard" and frame.clan:
        return frame.structure.mtf
    return f"{(frame.structure.tech or frame.tech).prefix} {frame.structure.mtf}"


def _heat_and_movement(mech: Mech, ruleset: Ruleset) -> Pairs:
    frame = mech.frame
    slotless = [megamek_name(mount.item, mount.location, mech, ruleset).text for mount in mech.slotless]
    kind = frame.sink.name.partition(" Heat Sink")[0].removeprefix("Prototype ")
    if kind == "Double" and frame.sink.tech:
        kind = f"{frame.sink.tech.prefix} Double"
    # Despite its name, this key gives the sinks in an OmniMech's engine, and not all its fixed ones.
    in_engine = None if frame.base_heat_sinks is None else _engine_sinks(mech)
    return [
        ("heat sinks", f"{frame.heat_sinks} {kind}"),
        ("base chassis heat sinks", in_engine),
        ("heat sink kit", "RISC Heat Sink Override Kit" if frame.heat_sink_kit else None),
        *(pair for pair in mech.identity.other if pair[0] == "nocrit"),
        *(("nocrit", f"{name}:None") for name in slotless),
        *(("nocrit", f"CLCASE:{code}") for code in _codes(frame.added_case)),
        ("walk mp", frame.walk_mp),
        ("jump mp", frame.booster_mp or mech.jets),
    ]


def _armor_name(armor: Armor, frame: Frame) -> str:
    return f"{armor.mtf}({armor.tech or frame.tech})"


def _armor(mech: Mech, locations: list[Location]) -> Pairs:
    frame = mech.frame
    pairs: Pairs = [("armor", _armor_name(frame.armor_type, frame) if frame.armor_type else "Patchwork")]
    for location in locations:
        kind = f"{_armor_name(frame.armor_types[location], frame)}:" if frame.patchwork else ""
        pairs.append((f"{location.code} armor", f"{kind}{mech.armor[location]}"))
    return pairs + [(f"{key[:3].upper()} armor", mech.rear_armor[at]) for key, at in REAR_ARMOR_KEYS.items()]


def _weapon_list(mech: Mech, ruleset: Ruleset) -> list[str]:
    """The summary of the weapons, in the counted form, which names them as their slots do."""
    weapons: Counter[str] = Counter()
    for mount in mech.mounts:
        if mount.item.is_weapon or "ams" in mount.item.flags:
            name = _one_line(megamek_name(mount.item, mount.location, mech, ruleset).text)
            weapons[f"{name}, {mount.location.label.title()}{' (R)' if mount.rear else ''}"] += 1
    return [f"Weapons:{len(weapons)}", *(f"{number} {line}" for line, number in weapons.items())]


def _slot_line(slot: Slot | None, location: Location, mech: Mech, ruleset: Ruleset) -> str:
    """A slot's name and marks. MegaMek reads marks only at the end of the line, and only in this order."""
    if slot is None:
        return "-Empty-"
    held = [slot, slot.partner] if slot.partner else [slot]
    line = "|".join(_one_line(megamek_name(each.item, location, mech, ruleset).text) for each in held)
    if slot.rear:
        line += " (R)"
    if slot.turret:
        line += " (T)"
    # MegaMek would not know an actuator with a pod's mark.
    if any(each.pod for each in held) and slot.item.category != "system":
        line += " (OMNIPOD)"
    if slot.size_kg:
        line += f":SIZE:{figure(slot.size_kg / 1000)}{'' if slot.size_kg % 1000 else '.0'}"
    if slot.armored:
        line += " (ARMORED)"
    return line
