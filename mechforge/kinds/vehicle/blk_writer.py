"""Writing a vehicle as a .blk file, in the blocks and spellings that MegaMek reads."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from mechforge.construction.for_megamek import artemis_note, identity_for_megamek
from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.rounding import tons
from mechforge.formats.blk import write_blk
from mechforge.formats.megamek_names import MegaMekName, artemis_loads, name_for_tech, tech_of_item
from mechforge.formats.unit_file import LEVEL_WORDS
from mechforge.kinds.record import Written
from mechforge.kinds.vehicle.blk import (
    ARMOR_CODES,
    ENGINE_CODES,
    NO_ENGINE,
    PATCHWORK,
    SPONSON_WEIGHT_TAG,
    TURRET_WEIGHT_TAGS,
    equipment_tag,
)
from mechforge.kinds.vehicle.features import vehicle_parts
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.gear import SIZE_UNITS, SPONSONS, vehicle_catalogue
from mechforge.kinds.vehicle.mass import unplaced_armor_kg
from mechforge.kinds.vehicle.provenance import checksum
from mechforge.kinds.vehicle.quirks import slot_number, vehicle_quirks
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.equipment import Equipment, Level, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import PROSE_KEYS
from mechforge.units.mech import Identity

NOT_IN_BLK = Code("not-in-blk", "The .blk format cannot say something that the design does.", "warning")

Blocks = dict[str, list[object]]
"""The lines of each block, by its tag."""

_KEEP = "keep the original as the master"
# MegaMek's code for a tech base's armor at each rules level, from introductory to unofficial.
_TECH_LEVELS = {Tech.INNER_SPHERE: (0, 1, 5, 7, 9), Tech.CLAN: (2, 2, 6, 8, 10)}
# The usual spelling of the tags that a design keeps in lower case under `other`.
_OTHER_TAGS = {
    tag.lower(): tag
    for tag in ("originalBuildYear", "fuelType", "primaryFactory", "systemManufacturers", "systemModels")
}


def vehicle_blk(vehicle: Vehicle, ruleset: Ruleset, at: Place) -> Written:
    """The text of the file, with a finding for whatever was worked out for it or is not in it."""
    said: list[Diagnostic] = []
    as_imported = vehicle.identity.checksum in (None, checksum(vehicle))
    # An imported unit's plain bins are meant to be plain, since its own program tells the two apart.
    loads = {} if as_imported else artemis_loads(vehicle, ruleset)
    if loads:
        said.append(artemis_note(vehicle, loads, at))
        mounts = (replace(mount, item=loads.get(mount.item, mount.item)) for mount in vehicle.mounts)
        vehicle = replace(vehicle, mounts=tuple(mounts))
    parts = vehicle_parts(vehicle)
    identity = identity_for_megamek(vehicle, parts, ruleset, at, said, as_imported=as_imported)
    level = identity.stated_level or int(vehicle.level)
    blocks = {
        **_heading(vehicle, identity, level),
        **_quirks(vehicle, ruleset),
        **_chassis(vehicle),
        **_armor(vehicle, level),
        **_equipment(vehicle, ruleset),
        **_notes(identity),
    }
    lines = {tag: [str(value) for value in values] for tag, values in blocks.items() if values}
    said += (NOT_IN_BLK(message, at, remedy) for message, remedy in _unwritable(vehicle, ruleset))
    return Written(write_blk(lines, identity.comments), tuple(dict.fromkeys(said)))


def _if_any(value: object) -> list[object]:
    """The one line of a block that is left out unless it has something to say."""
    return [value] if value else []


def _decimal(number: Decimal) -> str:
    """A number as MegaMek writes it, with at least one decimal."""
    return f"{number:.1f}" if number % 1 == 0 else f"{number.normalize():f}"


def _tons(mass_kg: int) -> str:
    return _decimal(Decimal(mass_kg) / 1000)


def _heading(vehicle: Vehicle, identity: Identity, level: int) -> Blocks:
    if vehicle.mixed:
        word = LEVEL_WORDS[level - 1].title() if level > Level.STANDARD else ""
        tech = f"Mixed ({vehicle.tech.prefix} Chassis) {word}".strip()
    else:
        tech = f"{vehicle.tech.prefix} Level {level}"
    return {
        "BlockVersion": [1],
        "Version": ["MAM0"],
        "UnitType": ["VTOL" if vehicle.frame.motive.id == "vtol" else "Tank"],
        "Name": [identity.chassis],
        "Model": _if_any(identity.model),
        "mul id:": _if_any(identity.mul_id),
        "year": [identity.year],
        "type": [tech],
        "role": _if_any(" ".join(identity.role.split())),
        "source": _if_any(" ".join(identity.source.split())),
    }


def _quirks(vehicle: Vehicle, ruleset: Ruleset) -> Blocks:
    """Each clear quirk by its code. MegaMek refuses a whole file for a weapon quirk that lacks a part."""
    quirks = vehicle_quirks(vehicle, ruleset)
    of_weapons: list[object] = []
    for quirk, mount in quirks.weapon:
        name = _name(mount.item, vehicle, ruleset).text
        of_weapons.append(f"{quirk.code}:{mount.location.megamek_code}:{slot_number(mount, vehicle)}:{name}")
    return {
        "quirks": [f"{quirk.code}:{value}" if value else quirk.code for quirk, value in quirks.unit],
        "weaponQuirks": of_weapons,
    }


def _code(kind: str, codes: dict[str, str]) -> str:
    """The usual code for a kind of engine or armor. One that has none gets that of the standard kind."""
    return next((code for code, meaning in codes.items() if meaning == kind), "0")


def _chassis(vehicle: Vehicle) -> Blocks:
    frame = vehicle.frame
    engine = frame.engine
    blocks: Blocks = {
        "tonnage": [f"{frame.tons}.0"],
        "motion_type": [frame.motive.name],
        "cruiseMP": [frame.cruise_mp],
        "engine_type": [_code(engine.kind if engine else NO_ENGINE, ENGINE_CODES)],
        "omni": _if_any(int(frame.omni)),
        "trailer": _if_any(int(frame.trailer)),
        "hasNoControlSystems": _if_any(int(not frame.controls)),
        "extra_seats": _if_any(frame.extra_seats),
        "transporters": _transporters(vehicle),
    }
    if engine and engine.tech not in (None, frame.tech):
        blocks["clan_engine"] = ["true" if engine.tech == Tech.CLAN else "false"]
    for turret, tag in zip(frame.turret_locations, TURRET_WEIGHT_TAGS, strict=False):
        if turret in frame.fixed_turret_kg:
            blocks[tag] = [_tons(frame.fixed_turret_kg[turret])]
    if frame.fixed_sponson_kg:
        blocks[SPONSON_WEIGHT_TAG] = [_tons(frame.fixed_sponson_kg)]
    return blocks


def _transporters(vehicle: Vehicle) -> list[object]:
    """A line for each bay. Cargo bays are numbered from 1."""
    lines: list[object] = []
    cargo_bays = 0
    for bay in vehicle.bays:
        line = f"troopspace:{_tons(bay.mass_kg)}"
        if bay.holds == "cargo":
            cargo_bays += 1
            line = f"cargobay:{_tons(bay.mass_kg)}:{bay.doors}:{cargo_bays}"
        lines.append(f"{line}:omni" if bay.pod else line)
    return lines


def _armor(vehicle: Vehicle, level: int) -> Blocks:
    frame = vehicle.frame
    blocks: Blocks
    if frame.patchwork:
        blocks = {"armor_type": [_code(PATCHWORK, ARMOR_CODES)]}
        for location in frame.locations:
            armor = frame.armor_type_of(location)
            blocks[f"{location.title()}_armor_type"] = [_code(armor.kind, ARMOR_CODES)]
            blocks[f"{location.title()}_armor_tech"] = [(armor.tech or frame.tech).value]
    else:
        # Older versions of MegaMek have the tech level in one block, and newer ones in another.
        tech_level = _TECH_LEVELS[frame.armor_type.tech or frame.tech][level - 1]
        blocks = {
            "armor_type": [_code(frame.armor_type.kind, ARMOR_CODES)],
            "armor_tech": [tech_level],
            "armor_tech_level": [tech_level],
        }
    return blocks | {"armor": list(vehicle.armor.values())}


def _equipment(vehicle: Vehicle, ruleset: Ruleset) -> Blocks:
    blocks: Blocks = {equipment_tag(location): [] for location in (Location.BODY, *vehicle.frame.locations)}
    for mount in vehicle.mounts:
        blocks.setdefault(equipment_tag(mount.location), []).append(_item_line(mount, vehicle, ruleset))
    if vehicle.has_sponsons:
        sponsons = vehicle_catalogue(ruleset)[SPONSONS]
        blocks[equipment_tag(Location.BODY)].append(_name(sponsons, vehicle, ruleset).text)
    return blocks


def _name(item: Equipment, vehicle: Vehicle, ruleset: Ruleset) -> MegaMekName:
    if item.category == "unknown":
        return MegaMekName(item.name, exact=False)
    return name_for_tech(item, tech_of_item(item, vehicle), ruleset)


def _item_line(mount: VehicleMount, vehicle: Vehicle, ruleset: Ruleset) -> str:
    """An item's name and marks. MegaMek reads marks only in this order."""
    line = " ".join(_name(mount.item, vehicle, ruleset).text.splitlines())
    if mount.sponson:
        line += "(ST)"
    if mount.pod:
        line += ":OMNI"
    if mount.item.mass_kg in SIZE_UNITS:
        line += f":SIZE:{_decimal(mount.size)}"
    return line


def _notes(identity: Identity) -> Blocks:
    """The prose and the other blocks. MegaMek reads only the first line of a block of prose."""
    blocks: Blocks = {}
    for key in PROSE_KEYS:
        texts = [text.strip() for subject, text in identity.prose if subject == key]
        blocks[key] = _if_any("<br>".join("\n".join(texts).splitlines()))
    for tag, text in identity.other:
        blocks.setdefault(_OTHER_TAGS.get(tag, tag), []).extend(_if_any(text))
    return blocks


def _unwritable(vehicle: Vehicle, ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """The message and remedy for each thing that MegaMek will not get from the file."""
    frame = vehicle.frame
    if unplaced_kg := unplaced_armor_kg(vehicle):
        yield f"a .blk file has only the armor that is placed, so it is {tons(unplaced_kg)} lighter", _KEEP
    if frame.engine and frame.engine.kind not in ENGINE_CODES.values():
        yield f"a vehicle's .blk file has no {frame.engine.name} engine, so it has a fusion engine", _KEEP
    for armor in frame.armor_types:
        if armor.kind not in ARMOR_CODES.values():
            yield f"a vehicle's .blk file has no {armor.name} armor, so it has standard armor", _KEEP
    for item in dict.fromkeys(mount.item for mount in vehicle.mounts):
        name = _name(item, vehicle, ruleset)
        if not name.exact and item.munition:
            yield f"MegaMek has no {item.name}, so the file has `{name.text}` in its place", _KEEP
        elif not name.exact:
            remedy = "if it has one, give it under `slot_names` in your own table"
            yield f"no MegaMek name is known for {item.name}, so MegaMek may leave it out", remedy
