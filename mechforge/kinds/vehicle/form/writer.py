"""Describing a vehicle as a YAML design: the fewest keys that build it again."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from mechforge.formats.design_keys import Data, counted_list, heading_keys, note_keys, write_paragraphs
from mechforge.formats.yaml_writer import inline
from mechforge.kinds.loads import Bay
from mechforge.kinds.vehicle.blk import NO_ENGINE
from mechforge.kinds.vehicle.form.items import write_vehicle_item
from mechforge.kinds.vehicle.form.keys import FORMAT
from mechforge.kinds.vehicle.form.locations import SIDES
from mechforge.kinds.vehicle.frame import Location, VehicleFrame
from mechforge.kinds.vehicle.gear import JUMP_JET
from mechforge.kinds.vehicle.mass import unplaced_armor_kg
from mechforge.kinds.vehicle.provenance import checksum
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.ruleset import Ruleset

T = TypeVar("T")

# A blank line goes before each of these keys.
_PARAGRAPH_STARTS = ("tech", "armor_type", "quirks", "prose", "other", "comments")


def vehicle_yaml(vehicle: Vehicle, ruleset: Ruleset) -> str:
    """The text of a design file that builds this vehicle."""
    return write_paragraphs(_all_keys(vehicle, ruleset, pods=True), _PARAGRAPH_STARTS)


def stated_keys(vehicle: Vehicle, ruleset: Ruleset, *, pods: bool = True) -> Data:
    """The keys that the design must state, in file order. Without `pods` they give its base chassis."""
    return {key: value for key, value in _all_keys(vehicle, ruleset, pods=pods).items() if value is not None}


def _all_keys(vehicle: Vehicle, ruleset: Ruleset, *, pods: bool) -> Data:
    mounts = [mount for mount in vehicle.mounts if pods or not mount.pod]
    bays = [bay for bay in vehicle.bays if pods or not bay.pod]
    jets = [mount for mount in mounts if mount.item.id == JUMP_JET]
    # `jump` stands only for fixed jets in the body. Any others are listed.
    plain_jets = all(jet.location == Location.BODY and not (jet.pod or jet.sponson) for jet in jets)
    if plain_jets:
        mounts = [mount for mount in mounts if mount.item.id != JUMP_JET]
    return {
        "format": FORMAT,
        "kind": vehicle.kind,
        **heading_keys(vehicle.identity, vehicle.rules, lambda: checksum(vehicle)),
        **_frame_keys(vehicle.frame, len(jets) if plain_jets else 0, ruleset),
        **_armor_keys(vehicle, ruleset),
        "equipment": _equipment(mounts, vehicle.frame, ruleset) or None,
        "troop_space": _bays([bay for bay in bays if bay.holds == "troops"]),
        "cargo_bays": _bays([bay for bay in bays if bay.holds == "cargo"]),
        **note_keys(vehicle.identity),
    }


def _tons(mass_kg: int) -> int | float:
    return mass_kg / 1000 if mass_kg % 1000 else mass_kg // 1000


def _frame_keys(frame: VehicleFrame, jump: int, ruleset: Ruleset) -> Data:
    """The keys that state the chassis, with None for each standard choice."""
    engine = ruleset.engines.name_of(frame.engine, frame.tech) if frame.engine else NO_ENGINE
    turret_tons = {turret.key: _tons(mass_kg) for turret, mass_kg in frame.fixed_turret_kg.items()}
    return {
        "tech": "clan" if frame.clan else None,
        "mixed": frame.mixed or None,
        "motive": frame.motive.adjective,
        "omni": frame.omni or None,
        "trailer": frame.trailer or None,
        "tons": frame.tons,
        "cruise": None if frame.trailer and not frame.cruise_mp else frame.cruise_mp,
        "jump": jump or None,
        "engine": None if frame.engine and frame.engine.id == "fusion" else engine,
        "controls": None if frame.controls else False,
        "extra_seats": frame.extra_seats or None,
        "turret_tons": turret_tons.get(Location.TURRET.key, inline(turret_tons)) or None,
        "sponson_tons": _tons(frame.fixed_sponson_kg) or None,
    }


def _by_key(values: Mapping[Location, T], frame: VehicleFrame) -> dict[str, T]:
    """Values by their locations' keys. If all the sides have the same, it is given once, under `sides`."""
    on_sides = [values.get(location) for location in frame.locations if location.is_side]
    alike = all(value == on_sides[0] for value in on_sides)
    return {
        SIDES if alike and location.is_side else location.key: value for location, value in values.items()
    }


def _armor_keys(vehicle: Vehicle, ruleset: Ruleset) -> Data:
    frame = vehicle.frame
    names = {each: ruleset.armors.name_of(frame.armor_type_of(each), frame.tech) for each in frame.locations}
    bought = {"tons": _tons(vehicle.masses_kg["armor"])} if unplaced_armor_kg(vehicle) else {}
    return {
        "armor_type": None if frame.patchwork or frame.armor_type.id == "standard" else names[Location.FRONT],
        "patchwork": _by_key(names, frame) if frame.patchwork else None,
        "armor": inline(bought | _by_key(vehicle.armor, frame)),
    }


def _equipment(mounts: Sequence[VehicleMount], frame: VehicleFrame, ruleset: Ruleset) -> Data:
    """The items of each location: the turrets first, and the body last."""
    order = (*reversed(frame.turret_locations), *frame.locations, Location.BODY)
    texts: dict[Location, list[str]] = {location: [] for location in order}
    for mount in mounts:
        texts.setdefault(mount.location, []).append(write_vehicle_item(mount, frame.tech, ruleset))
    return {key: counted_list(items) for key, items in _by_key(texts, frame).items() if items}


def _bays(bays: Sequence[Bay]) -> Any:
    """One bay as its tons, or several as a list. One with more to say is written in full."""
    entries = []
    for bay in bays:
        more: Data = {"doors": bay.doors} if bay.holds == "cargo" and bay.doors != 1 else {}
        if bay.pod:
            more["pod"] = True
        entries.append(inline({"tons": _tons(bay.mass_kg), **more}) if more else _tons(bay.mass_kg))
    if len(entries) > 1:
        return inline(entries)
    return entries[0] if entries else None
