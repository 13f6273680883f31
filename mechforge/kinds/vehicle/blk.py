"""Reading a combat vehicle from the blocks of a .blk file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.text import counted, listed
from mechforge.formats.unit_file import ItemLine, UnitFile
from mechforge.kinds.checking import unread_equipment
from mechforge.kinds.loads import UNWEIGHED, item_and_size, read_bays
from mechforge.kinds.vehicle.design import Entry, VehicleDesign
from mechforge.kinds.vehicle.frame import TURRETS, Location, VehicleFrame, hull_locations
from mechforge.kinds.vehicle.gear import SPONSONS, vehicle_catalogue
from mechforge.kinds.vehicle.motives import Motive, motives_of
from mechforge.rulesets.components import Armor, Engine, stated_tech
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import PROSE_KEYS, UNKNOWN_COMPONENT

ARMOR_LIST = Code(
    "vehicle-armor-list", "A vehicle's .blk file gives armor for too few or too many locations."
)

NO_ENGINE = "none"
ENGINE_CODES = {
    "0": "fusion",
    "1": "ice",
    "2": "xl",
    "3": "xxl",
    "4": "light",
    "5": "compact",
    "6": "fuel-cell",
    "7": "fission",
    "8": NO_ENGINE,
}
"""The kind of engine that each `engine_type` stands for. Higher codes are those of support vehicles."""
PATCHWORK = "patchwork"
ARMOR_CODES = {
    "0": "standard",
    "1": "ferro-fibrous",
    "2": "reactive",
    "3": "reflective",
    "4": "hardened",
    "5": "light-ferro-fibrous",
    "6": "heavy-ferro-fibrous",
    "7": PATCHWORK,
    "22": "stealth",
    "8": "stealth",
    "9": "prototype-ferro-fibrous",
    "16": "ferro-lamellor",
    "23": "anti-penetrative-ablation",
    "26": "ballistic-reinforced",
}
"""The kind of armor that each `armor_type` stands for. Of two codes for one kind, the first is usual."""
TURRET_WEIGHT_TAGS = ("baseChassisTurretWeight", "baseChassisTurret2Weight")
"""The blocks with the fixed weights of an OmniVehicle's turrets, in the order of its turret locations."""
SPONSON_WEIGHT_TAG = "baseChassisSponsonPintleWeight"

_CLAN_ARMOR_TECHS = ("2", "6", "8", "10", "12")
_INNER_SPHERE_ARMOR_TECHS = ("0", "1", "3", "5", "7", "9", "11")
# Older files have a line for each further theater of a MASH, and for each drone. By the line's name, this is
# the item that it enlarges, and that item's size without any.
_EXTENSIONS = {
    "mash operation theater": ("mash", 1),
    "isdroneextra": ("drone-carrier-control", 0),
    "cldroneextra": ("drone-carrier-control", 0),
}
# The block that states each key of a design's `places`.
_TAGS = {
    "name": "Name",
    "year": "year",
    "tech": "type",
    "tons": "tonnage",
    "motive": "motion_type",
    "cruise": "cruiseMP",
    "engine": "engine_type",
    "armor_type": "armor_type",
    "armor": "armor",
    "omni": "omni",
    "trailer": "trailer",
    "controls": "hasNoControlSystems",
    "extra_seats": "extra_seats",
    "sponsons": SPONSON_WEIGHT_TAG,
    "quirks": "quirks",
    "weapon_quirks": "weaponQuirks",
}
# Our own keys state these blocks, or else they follow from the design. Any other is kept as it is.
_OWN_TAGS = {
    tag.lower()
    for tags in (
        _TAGS.values(),
        TURRET_WEIGHT_TAGS,
        PROSE_KEYS,
        ("BlockVersion", "Version", "UnitType", "Model", "mul id:", "role", "source"),
        ("transporters", "clan_engine", "jumpingMP", "internal_type", "barrating"),
    )
    for tag in tags
}
_OTHER_TAG = re.compile(r"(?!.*(equipment|armor_type|armor_tech))[a-z][a-z0-9_ :-]{0,79}")


def read_design(unit: UnitFile, ruleset: Ruleset) -> VehicleDesign:
    """The design in a .blk file. Raises InputError for a block that is missing or makes no sense."""
    unit.require("Name", "tonnage", "motion_type", "cruiseMP", "armor")
    frame = _frame(unit, ruleset)
    places = {key: unit.place(tag) for key, tag in _TAGS.items() if unit.has(tag)}
    for location, line in zip(frame.locations, unit.lines("armor"), strict=True):
        places[f"armor.{location.key}"] = unit.place_of(line)
    for turret, tag in zip(frame.turret_locations, TURRET_WEIGHT_TAGS, strict=False):
        places[f"turrets.{turret.key}"] = unit.place(tag, equipment_tag(turret))
    if frame.turrets:
        places["turrets"] = places[f"armor.{frame.turret_locations[-1].key}"]
    diagnostics: list[Diagnostic] = []
    return VehicleDesign(
        file=unit.file,
        identity=replace(unit.identity(), other=_other_blocks(unit), comments=tuple(unit.comments)),
        frame=frame,
        armor=dict(zip(frame.locations, unit.wholes("armor"), strict=True)),
        equipment=_equipment(unit, frame, ruleset, diagnostics),
        bays=read_bays(unit, diagnostics),
        places=places,
        diagnostics=diagnostics,
        imported=True,
    )


def equipment_tag(location: Location) -> str:
    """The tag of the block that lists a location's items, such as `Front Turret Equipment`."""
    return f"{location.title()} Equipment"


def is_other_tag(tag: str) -> bool:
    """Whether a block with this tag, in lower case, says nothing that a design has a key for."""
    return tag not in _OWN_TAGS and bool(_OTHER_TAG.fullmatch(tag))


def _other_blocks(unit: UnitFile) -> tuple[tuple[str, str], ...]:
    """The tag and text of each line on which no figure depends, such as a manufacturer's name."""
    kept = ((tag, block) for tag, block in unit.blocks.items() if is_other_tag(tag))
    return tuple((tag, line.text) for tag, block in kept for line in block.lines)


def _frame(unit: UnitFile, ruleset: Ruleset) -> VehicleFrame:
    tons = unit.whole("tonnage")
    motive = unit.choice("motion_type", {motive.name: motive for motive in motives_of(ruleset).values()})
    cruise_mp = unit.whole("cruiseMP")
    hull = hull_locations(motive, tons)
    turrets = _turrets(unit, motive, tons, hull)
    armor_kind = _coded(unit, "armor_type", ARMOR_CODES, "armor")
    patchwork = _patchwork(unit, hull + turrets, ruleset) if armor_kind == PATCHWORK else {}
    omni = unit.yes("omni")
    fixed_kg = {turret: _kg(unit, tag) for turret, tag in zip(turrets, TURRET_WEIGHT_TAGS, strict=False)}
    return VehicleFrame(
        tons=tons,
        motive=motive,
        cruise_mp=cruise_mp,
        engine=_engine(unit, ruleset),
        armor_type=patchwork.get(Location.FRONT) or _armor(armor_kind, _armor_tech(unit), ruleset),
        patchwork=patchwork,
        turrets=len(turrets),
        tech=unit.tech,
        mixed=unit.mixed,
        omni=omni,
        # Older files have no word for a trailer, and give it no MP.
        trailer=unit.yes("trailer") or cruise_mp == 0,
        controls=not unit.yes("hasNoControlSystems"),
        extra_seats=unit.whole("extra_seats", 0),
        fixed_turret_kg={turret: mass_kg for turret, mass_kg in fixed_kg.items() if omni and mass_kg},
        fixed_sponson_kg=_kg(unit, SPONSON_WEIGHT_TAG) if omni else 0,
    )


def _kg(unit: UnitFile, tag: str) -> int:
    """The tons in a block, as kilograms. MegaMek writes -1 for a weight that is not fixed."""
    return 0 if unit.text(tag).startswith("-1") else int(unit.number(tag, 0) * 1000)


def _turrets(unit: UnitFile, motive: Motive, tons: int, hull: tuple[Location, ...]) -> tuple[Location, ...]:
    """The turrets, of which only the length of the armor list tells."""
    given = len(unit.lines("armor"))
    most = 1 if motive.id == "vtol" else 2
    if 0 <= given - len(hull) <= most:
        return TURRETS[given - len(hull)]
    message = (
        f"<armor> has {counted(given, 'line')}, and a {motive.adjective} chassis of {tons} tons "
        f"takes {len(hull)} to {len(hull) + most}"
    )
    remedy = f"give the points of the {listed(hull)}, and then of any turret; or correct the tonnage"
    raise InputError(ARMOR_LIST(message, unit.place("armor"), remedy))


def _coded(unit: UnitFile, tag: str, codes: dict[str, str], what: str) -> str:
    """The kind of engine or armor that a block's code stands for. Without the block, the code is 0."""
    code = str(unit.whole(tag, 0))
    if code not in codes:
        message = f"<{tag}> is {code}, which is no {what} of a combat vehicle"
        choices = listed((f"{number} for {kind}" for number, kind in codes.items()), "or")
        raise InputError(UNKNOWN_COMPONENT(message, unit.place(tag), f"write {choices}"))
    return codes[code]


def _engine(unit: UnitFile, ruleset: Ruleset) -> Engine | None:
    kind = _coded(unit, "engine_type", ENGINE_CODES, "engine")
    if kind == NO_ENGINE:
        return None
    tech = unit.tech
    if unit.lines("clan_engine"):
        tech = Tech.CLAN if unit.yes("clan_engine") else Tech.INNER_SPHERE
    return ruleset.engines.find(kind, tech)


def _armor_tech(unit: UnitFile) -> Tech:
    """Who made the armor. Only a mixed design's file can be trusted on this."""
    code = unit.text("armor_tech")
    if unit.mixed and code in _CLAN_ARMOR_TECHS:
        return Tech.CLAN
    if unit.mixed and code in _INNER_SPHERE_ARMOR_TECHS:
        return Tech.INNER_SPHERE
    return unit.tech


def _armor(kind: str, tech: Tech, ruleset: Ruleset) -> Armor:
    return ruleset.armors.find(kind, tech) or ruleset.armors["standard"]


def _patchwork(unit: UnitFile, locations: tuple[Location, ...], ruleset: Ruleset) -> dict[Location, Armor]:
    codes = {code: kind for code, kind in ARMOR_CODES.items() if kind != PATCHWORK}
    kinds = {}
    for location in locations:
        tag = f"{location.title()}_armor_type"
        unit.require(tag)
        tech = stated_tech(unit.text(f"{location}_armor_tech").replace("_", " ")) or unit.tech
        kinds[location] = _armor(_coded(unit, tag, codes, "armor"), tech, ruleset)
    return kinds


def _equipment(
    unit: UnitFile, frame: VehicleFrame, ruleset: Ruleset, diagnostics: list[Diagnostic]
) -> list[Entry]:
    """The items of every location. Lines that only repeat the kind of armor, or the sponsons, are skipped."""
    locations = {equipment_tag(location): location for location in (Location.BODY, *frame.locations)}
    if frame.turrets == 2 and not unit.lines(equipment_tag(Location.REAR_TURRET)):
        locations[equipment_tag(Location.TURRET)] = Location.REAR_TURRET
    diagnostics += unread_equipment(unit, list(locations))
    entries = []
    extensions = []
    for tag, location in locations.items():
        for slot, line in enumerate(unit.items(tag), 1):
            entry = _entry(line, location, ruleset)
            if entry.item.name.lower() in _EXTENSIONS:
                extensions.append(entry)
            elif entry.item.category != "armor" and entry.item.id != SPONSONS:
                entries.append(entry._replace(slot=slot))
                diagnostics += _unread_marks(line, entry)
    return _extended(entries, extensions)


def _unread_marks(line: ItemLine, entry: Entry) -> Iterator[Diagnostic]:
    """Warnings for the marks that only a support vehicle's items have."""
    item = entry.item
    if "PT" in line.marks:
        message = f"a combat vehicle has no pintle mounts, so {item.name} is read as fixed"
        yield UNWEIGHED(message, line.place, "remove `(PT)`, or write `(ST)` for a sponson")
    if item.is_ammunition and line.shots not in (None, item.shots):
        message = f"a combat vehicle's bins are full, so {item.name} is read as {counted(item.shots, 'shot')}"
        yield UNWEIGHED(message, line.place, "remove the number of shots")


def _extended(entries: list[Entry], extensions: list[Entry]) -> list[Entry]:
    """The entries, with each extension added to the size of its item. One without an item stays unknown."""
    enlarged: dict[int, Entry] = {}
    without_item = []
    for extension in extensions:
        item_id, least = _EXTENSIONS[extension.item.name.lower()]
        index = next((index for index, entry in enumerate(entries) if entry.item.id == item_id), None)
        if index is None:
            without_item.append(extension)
        else:
            size = enlarged[index].size if index in enlarged else Decimal(least)
            enlarged[index] = entries[index]._replace(size=size + 1)
    return [enlarged.get(index, entry) for index, entry in enumerate(entries)] + without_item


def _entry(line: ItemLine, location: Location, ruleset: Ruleset) -> Entry:
    item, size = item_and_size(line, vehicle_catalogue(ruleset))
    return Entry(item, location, line.place, "OMNI" in line.marks, "ST" in line.marks, size)
