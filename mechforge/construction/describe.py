"""A 'Mech as the data of a YAML design: the fewest statements that build it again, slot for slot."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from mechforge.construction.anatomy import FILLERS
from mechforge.construction.check import build
from mechforge.core.location import TORSOS, Body, Location, adjoin
from mechforge.formats.design_file import ACTUATORS, FORMAT
from mechforge.formats.design_yaml import ANYWHERE, read_design_yaml
from mechforge.formats.item_text import write_item
from mechforge.formats.yaml_file import YamlFile
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design, usual_cockpit, usual_gyro
from mechforge.units.mech import Mech, Slot

Data = dict[str, Any]
_GROUPS = ("tech", "armor_type", "actuators", "slots", "quirks", "prose", "other", "comments")
_LONGEST_INLINE = 90


def design_yaml(mech: Mech, ruleset: Ruleset) -> str:
    """The text of a design file."""
    groups: list[Data] = [{}]
    for key, value in _statements(mech, ruleset, _exact_layout(mech, ruleset)).items():
        if key in _GROUPS:
            groups.append({})
        if value is not None:
            groups[-1][key] = value
    return write_yaml(*groups)


def loose_data(mech: Mech, ruleset: Ruleset) -> Data:
    """A design for a variant to be based on: all that MechForge can place is left for it to place afresh."""
    armored = {
        at
        for at, slots in mech.slots.items()
        if any(s and s.armored and s.item.category == "system" for s in slots)
    }
    layout = _layout(mech, ruleset, _with_split_partners(mech, armored), loose=True)
    return {key: value for key, value in _statements(mech, ruleset, layout).items() if value is not None}


def design_of(data: Data, ruleset: Ruleset) -> Design:
    """The design that data written here reads back as."""
    return read_design_yaml(YamlFile("", data), ruleset, lambda _name, _at: {})[0]


def _exact_layout(mech: Mech, ruleset: Ruleset) -> Data:
    """Leave the placing to MechForge if that gives the same slots; else list all; else pin what differs."""

    def differing(layout: Data) -> set[Location]:
        data = {key: value for key, value in _statements(mech, ruleset, layout).items() if value is not None}
        design = design_of(data, ruleset)
        rebuilt = build(design, ruleset, design.rules).mech.slots
        return {location for location, slots in mech.slots.items() if slots != rebuilt[location]}

    # `split:` takes only neighbours, so an item that lies far apart must be pinned.
    whole = (mount.locations for mount in mech.mounts if "spread" not in mount.item.flags)
    pinned = _with_split_partners(mech, {at[0] for at in whole if not all(adjoin(at[0], b) for b in at[1:])})
    layout = _layout(mech, ruleset, pinned, loose=True)
    if not differing(layout):
        return layout
    while (wrong := differing(layout := _layout(mech, ruleset, pinned, loose=False))) and len(pinned) < len(
        mech.slots
    ):
        # What an illegal design lacks would be placed in any location that is left open.
        pinned |= _with_split_partners(mech, wrong) if wrong - pinned else set(mech.slots)
    return layout


def _with_split_partners(mech: Mech, locations: set[Location]) -> set[Location]:
    for mount in mech.mounts * 2:
        if "spread" not in mount.item.flags and locations.intersection(mount.locations):
            locations = locations.union(mount.locations)
    return locations


def _placed_for_you(item: Equipment, mech: Mech) -> bool:
    compact = item.id.startswith("is-compact") and mech.frame.sink.id.startswith("is-compact")
    return item.category in FILLERS or item is mech.frame.sink or compact or item is _jet(mech)


def _jet(mech: Mech) -> Equipment | None:
    return next((mount.item for mount in mech.all("jump-jet") + mech.all("umu")), None)


def _runs(texts: Iterable[str | Data]) -> Any:
    """A list with repeats counted, on one line if it is short."""
    runs = [(text, len(list(same))) for text, same in groupby(texts)]
    items = [
        text if n == 1 else f"{text} x{n}" if isinstance(text, str) else text | {"count": n}
        for text, n in runs
    ]
    items = [inline(item) if isinstance(item, dict) else item for item in items]
    return inline(items) if len(", ".join(map(str, items))) <= _LONGEST_INLINE else items


def _used(slots: Iterable[Slot | None]) -> list[Slot | None]:
    used = list(slots)
    while used and used[-1] is None:
        used.pop()
    return used


def _layout(mech: Mech, ruleset: Ruleset, pinned: set[Location], *, loose: bool) -> Data:
    def text(slot: Slot | None) -> str:
        return write_item(slot, mech.frame.tech, ruleset.catalogue)

    starts = {mount.positions[0]: mount for mount in reversed(mech.mounts)}
    equipment: Data = {}
    anywhere: dict[str, None] = {}
    for location, slots in mech.slots.items():
        entries: list[str | Data] = []
        listed = [None if slot and slot.item.category == "system" else slot for slot in slots]
        for index, slot in enumerate(slots[: len(_used(listed))] if location not in pinned else ()):
            mount = starts.get((location, index))
            if slot is None:
                entries += [] if loose else [text(None)]
            elif slot.item.category == "system" or (loose and _placed_for_you(slot.item, mech)):
                continue
            elif "spread" in slot.item.flags:
                if not loose:
                    entries.append(text(slot))
                elif slot.item.category != "myomer":
                    anywhere[text(slot)] = None
            elif mount and len(mount.locations) > 1:
                pieces = [where for where, _ in mount.positions if where != location]
                entries.append(
                    {"item": text(slot), "split": {w.value: pieces.count(w) for w in mount.locations[1:]}}
                )
            elif mount:
                entries.append(text(slot))
        if entries:
            equipment[location.value] = _runs(entries)
    if anywhere:
        equipment[ANYWHERE] = _runs(anywhere)
    names = {count: name for name, count in ACTUATORS.items()}
    actuators = {
        arm.value: names[
            2 + bool(mech.count(arm, "lower-arm-actuator")) + bool(mech.count(arm, "hand-actuator"))
        ]
        for arm in mech.frame.body.arms
        if arm not in pinned and not mech.count(arm, "hand-actuator")
    }
    pins = {at.value: _runs(map(text, _used(slots))) for at, slots in mech.slots.items() if at in pinned}
    return {"actuators": actuators or None, "equipment": equipment or None, "slots": pins or None}


def _statements(mech: Mech, ruleset: Ruleset, layout: Data) -> Data:
    """Every key in file order, with None for those that go without saying."""
    identity = mech.identity

    def texts(pairs: tuple[tuple[str, str], ...]) -> Data | None:
        by_key = {key: [text for _, text in same] for key, same in groupby(pairs, key=lambda pair: pair[0])}
        return {key: values[0] if len(values) == 1 else values for key, values in by_key.items()} or None

    return {
        "format": FORMAT,
        "chassis": identity.chassis,
        "clan_name": identity.clan_name or None,
        "model": identity.model or None,
        "rules": 1985 if mech.rules == "1985" else mech.rules,
        "rules_level": identity.stated_level,
        "year": identity.year,
        "role": identity.role or None,
        "source": identity.source or None,
        "mul_id": identity.mul_id,
        **_frame(mech, ruleset),
        **_armor(mech, ruleset),
        **layout,
        "quirks": _plain_list(identity.quirks),
        "weapon_quirks": list(identity.weapon_quirks) or None,
        "prose": texts(identity.prose),
        "other": texts(identity.other),
        "comments": list(identity.comments) or None,
    }


def _plain_list(texts: tuple[str, ...]) -> Any:
    return (inline(list(texts)) if len(", ".join(texts)) <= _LONGEST_INLINE else list(texts)) or None


def _frame(mech: Mech, ruleset: Ruleset) -> Data:
    frame, catalogue = mech.frame, ruleset.catalogue
    tech, jet = frame.tech, _jet(mech)
    myomer = next((mount.item.name.removesuffix(" Myomer") for mount in mech.all("myomer")), None)
    cockpit = usual_cockpit(frame.body, frame.tons, frame.industrial)
    sink = catalogue.name_of(frame.sink, tech).removesuffix(" Heat Sink")
    jump = mech.underwater_mp if jet and jet.id == "umu" else mech.jets
    return {
        "tech": "clan" if frame.clan else None,
        "mixed": frame.mixed or None,
        "body": None if frame.body == Body.BIPED else frame.body.value,
        "omni": frame.omni or None,
        "bimodal": frame.bimodal or None,
        "motive": "wheels" if frame.wheeled else None,
        "tons": frame.tons,
        "walk": frame.walk_mp,
        "jump": jump or None,
        "jump_type": jet.name.removesuffix(" Jump Jet") if jet and jet.id != "jump-jet" else None,
        "jump_booster": frame.booster_mp or None,
        "engine": None if frame.engine.id == "fusion" else ruleset.engines.name_of(frame.engine, tech),
        "gyro": None if frame.gyro.id == usual_gyro(frame.tons) else frame.gyro.name,
        "cockpit": None if frame.cockpit.id == cockpit else frame.cockpit.name,
        "structure": None
        if frame.structure.id == "standard"
        else ruleset.structures.name_of(frame.structure, tech),
        "myomer": myomer,
        "heat_sinks": frame.heat_sinks,
        "heat_sink_type": None if sink == "Single" else sink,
        "base_heat_sinks": frame.base_heat_sinks,
        "heat_sink_kit": frame.heat_sink_kit or None,
        "full_head_ejection": frame.full_head_ejection or None,
        "fractional": frame.fractional or None,
    }


def _armor(mech: Mech, ruleset: Ruleset) -> Data:
    frame = mech.frame
    names = {at.value: ruleset.armors.name_of(kind, frame.tech) for at, kind in frame.armor_types.items()}
    points = {
        at.value: inline([front, mech.rear_armor[at]]) if at in TORSOS else front
        for at, front in mech.armor.items()
    }
    return {
        "armor_type": names["head"] if frame.armor_type and frame.armor_type.id != "standard" else None,
        "patchwork": names if frame.patchwork else None,
        "armor": points,
    }
