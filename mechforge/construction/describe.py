"""Describing a 'Mech as a YAML design: the fewest keys that build it again, slot for slot.

A location is written in one of two ways. Under `equipment` its items are listed, and MechForge adds the
engine, actuators and the like. Under `slots` it is "pinned": every slot is written out.
"""

from collections import Counter
from collections.abc import Iterable

from mechforge.construction.anatomy import FILLERS
from mechforge.construction.check import build
from mechforge.core.location import TORSOS, Body, Location, adjoin
from mechforge.formats.design_file import ACTUATORS, FORMAT
from mechforge.formats.design_keys import Data, counted_list, heading_keys, note_keys, write_paragraphs
from mechforge.formats.design_layers import ANYWHERE
from mechforge.formats.design_yaml import read_design_yaml
from mechforge.formats.item_text import write_item
from mechforge.formats.yaml_file import YamlFile
from mechforge.formats.yaml_writer import inline
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design, usual_cockpit, usual_gyro
from mechforge.units.mech import Frame, Mech, Mount, Slot
from mechforge.units.provenance import checksum

# A blank line goes before each of these keys.
_PARAGRAPH_STARTS = ("tech", "armor_type", "actuators", "slots", "quirks", "prose", "other", "comments")
_ACTUATOR_NAMES = {count: name for name, count in ACTUATORS.items()}


def design_yaml(mech: Mech, ruleset: Ruleset) -> str:
    """The text of a design file that builds this 'Mech."""
    return write_paragraphs(_all_keys(mech, ruleset, _exact_layout(mech, ruleset)), _PARAGRAPH_STARTS)


def loose_data(mech: Mech, ruleset: Ruleset) -> Data:
    """The data of a design on which to base a variant.

    Whatever MechForge can place by itself is left out, so that it is placed afresh around the variant's
    changes. Only locations with an armored system are pinned, since nothing else can state that armor.
    """
    armored = set()
    for location, slots in mech.slots.items():
        if any(slot and slot.armored and slot.item.category == "system" for slot in slots):
            armored.add(location)
    layout = _layout(mech, ruleset, _with_split_partners(mech, armored), loose=True)
    return _stated_keys(mech, ruleset, layout)


def data_of_a_copy(mech: Mech, ruleset: Ruleset) -> Data:
    """As `loose_data`, unless placing things afresh would change how many slots they take.

    That happens to an OmniMech that has heat sinks in slots although its engine has room for them.
    """
    loose = loose_data(mech, ruleset)
    design = design_of(loose, ruleset)
    if _items_in_slots(build(design, ruleset, design.rules).mech) == _items_in_slots(mech):
        return loose
    return _stated_keys(mech, ruleset, _exact_layout(mech, ruleset))


def _items_in_slots(mech: Mech) -> Counter[str]:
    return Counter(slot.item.id for slots in mech.slots.values() for slot in slots if slot)


def design_of(data: Data, ruleset: Ruleset) -> Design:
    """The design that we get by reading back data that this module wrote."""
    return read_design_yaml(YamlFile("", data), ruleset, lambda _name, _at: {})[0]


def _exact_layout(mech: Mech, ruleset: Ruleset) -> Data:
    """The shortest layout that gives the 'Mech's own slots.

    We first try leaving the placing to MechForge. Failing that we list every item in order, and then pin
    the locations that still come out differently.
    """
    pinned = _with_split_partners(mech, _homes_of_scattered_items(mech))
    layout = _layout(mech, ruleset, pinned, loose=True)
    if not _locations_that_differ(mech, ruleset, layout):
        return layout
    while True:
        layout = _layout(mech, ruleset, pinned, loose=False)
        wrong = _locations_that_differ(mech, ruleset, layout)
        if not wrong or len(pinned) >= len(mech.slots):
            return layout
        if wrong - pinned:
            pinned |= _with_split_partners(mech, wrong)
        else:
            # What an illegal design lacks would be placed in any location that is left open.
            pinned |= set(mech.slots)


def _homes_of_scattered_items(mech: Mech) -> set[Location]:
    """The first location of each item whose pieces do not adjoin, which the `split` key cannot state."""
    homes = set()
    for mount in mech.mounts:
        if "spread" not in mount.item.flags:
            home, *others = mount.locations
            if not all(adjoin(home, other) for other in others):
                homes.add(home)
    return homes


def _locations_that_differ(mech: Mech, ruleset: Ruleset, layout: Data) -> set[Location]:
    """The locations whose slots change when the 'Mech is built again from a layout."""
    design = design_of(_stated_keys(mech, ruleset, layout), ruleset)
    rebuilt = build(design, ruleset, design.rules).mech.slots
    return {location for location, slots in mech.slots.items() if slots != rebuilt[location]}


def _with_split_partners(mech: Mech, locations: set[Location]) -> set[Location]:
    """These locations, and every other that shares a split item with one of them."""
    # The second pass follows a chain, as from an arm through its side torso to the center torso.
    for _ in range(2):
        for mount in mech.mounts:
            if "spread" not in mount.item.flags and locations.intersection(mount.locations):
                locations = locations.union(mount.locations)
    return locations


def _is_placed_automatically(item: Equipment, mech: Mech) -> bool:
    """Whether MechForge adds the item by itself: a heat sink, a jump jet, or a structure or armor slot."""
    if mech.frame.donors and (item.category == "structure" or "jump-jet" in item.flags):
        return False  # On a FrankenMech it matters where these are.
    return item.category in FILLERS or is_own_heat_sink(item, mech.frame) or item is _jet(mech)


def is_own_heat_sink(item: Equipment, frame: Frame) -> bool:
    """Whether an item is a heat sink of the chassis's own kind. Compact ones come singly and in pairs."""
    are_compact = item.id.startswith("is-compact") and frame.sink.id.startswith("is-compact")
    return item is frame.sink or are_compact


def _jet(mech: Mech) -> Equipment | None:
    """The 'Mech's kind of jump jet or, with none, of underwater maneuvering unit (UMU)."""
    jets = mech.all("jump-jet") or mech.all("umu")
    return jets[0].item if jets else None


def _without_empty_end(slots: Iterable[Slot | None]) -> list[Slot | None]:
    used = list(slots)
    while used and used[-1] is None:
        used.pop()
    return used


def _layout(mech: Mech, ruleset: Ruleset, pinned: set[Location], *, loose: bool) -> Data:
    """The keys `actuators`, `equipment` and `slots`. A `loose` layout omits what MechForge can place."""
    pinned_slots = {}
    for location, slots in mech.slots.items():
        if location in pinned:
            texts = [
                write_item(slot, mech.frame.tech, ruleset.catalogue) for slot in _without_empty_end(slots)
            ]
            pinned_slots[location.value] = counted_list(texts)
    return {
        "actuators": _actuators(mech, pinned) or None,
        "equipment": _equipment(mech, ruleset, pinned, loose=loose) or None,
        "slots": pinned_slots or None,
    }


def _actuators(mech: Mech, pinned: set[Location]) -> Data:
    """The `actuators` key, which is needed only for an arm with no hand."""
    actuators = {}
    for arm in mech.frame.body.arms:
        if arm not in pinned and not mech.count(arm, "hand-actuator"):
            count = 3 if mech.count(arm, "lower-arm-actuator") else 2
            actuators[arm.value] = _ACTUATOR_NAMES[count]
    return actuators


def _equipment(mech: Mech, ruleset: Ruleset, pinned: set[Location], *, loose: bool) -> Data:
    """The `equipment` key: the items of each location that is not pinned, in slot order."""

    def text(slot: Slot | None) -> str:
        return write_item(slot, mech.frame.tech, ruleset.catalogue)

    # Where two items share a superheavy's slot, the first of them stands for both.
    mount_starting_at = {mount.positions[0]: mount for mount in reversed(mech.mounts)}
    equipment: Data = {}
    anywhere = [text(Slot(mount.item)) for mount in mech.slotless]
    for location, slots in mech.slots.items():
        if location in pinned:
            continue
        entries: list[str | Data] = []
        for index, slot in enumerate(_up_to_last_item(slots)):
            mount = mount_starting_at.get((location, index))
            if slot is None:
                if not loose:
                    entries.append(text(None))
            elif slot.item.category == "system" or (loose and _is_placed_automatically(slot.item, mech)):
                continue
            elif "spread" in slot.item.flags:
                if not loose or slot.item.category == "structure":
                    entries.append(text(slot))
                elif slot.item.category != "myomer":  # A myomer has a key of its own.
                    anywhere.append(text(slot))
            elif mount and len(mount.locations) > 1:
                entries.append({"item": text(slot), "split": _split_slots(mount)})
            elif mount:
                entries.append(text(slot))
        if entries:
            equipment[location.value] = counted_list(entries)
    if anywhere:
        equipment[ANYWHERE] = counted_list(dict.fromkeys(anywhere))
    return equipment


def _up_to_last_item(slots: tuple[Slot | None, ...]) -> tuple[Slot | None, ...]:
    """A location's slots, as far as the last that holds something other than a fixed system."""
    without_systems = [None if slot and slot.item.category == "system" else slot for slot in slots]
    return slots[: len(_without_empty_end(without_systems))]


def _split_slots(mount: Mount) -> Data:
    """The `split` key: the slots that a split weapon fills in each location but its first."""
    filled = [location for location, _ in mount.positions]
    return {location.value: filled.count(location) for location in mount.locations[1:]}


def _stated_keys(mech: Mech, ruleset: Ruleset, layout: Data) -> Data:
    """The keys that the design must state, in file order."""
    return {key: value for key, value in _all_keys(mech, ruleset, layout).items() if value is not None}


def _all_keys(mech: Mech, ruleset: Ruleset, layout: Data) -> Data:
    """Every key of a design in file order, with None for those that can be left out."""
    return {
        "format": FORMAT,
        **heading_keys(mech.identity, mech.rules, lambda: checksum(mech)),
        **_frame_keys(mech, ruleset),
        **_armor_keys(mech, ruleset),
        **layout,
        **note_keys(mech.identity),
    }


def _frame_keys(mech: Mech, ruleset: Ruleset) -> Data:
    """The keys that state the chassis, with None for each standard choice."""
    frame = mech.frame
    tech = frame.tech
    jet = _jet(mech)
    myomers = mech.all("myomer")
    myomer = myomers[0].item.name.removesuffix(" Myomer") if myomers else None
    structure = ruleset.structures.name_of(frame.structure, tech)
    cockpit = usual_cockpit(frame.body, frame.tons, frame.industrial)
    sink = ruleset.catalogue.name_of(frame.sink, tech).removesuffix(" Heat Sink")
    jump = mech.underwater_mp if jet and jet.id == "umu" else len(mech.all("jump-jet"))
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
        "structure": None if frame.structure.id == "standard" else structure,
        "donors": _donors(mech, ruleset) or None,
        "myomer": myomer,
        "heat_sinks": frame.heat_sinks,
        "heat_sink_type": None if sink == "Single" else sink,
        "base_heat_sinks": frame.base_heat_sinks,
        "heat_sink_kit": frame.heat_sink_kit or None,
        "full_head_ejection": frame.full_head_ejection or None,
        "fractional": frame.fractional or None,
        "clan_case": {at.value: not frame.clan for at in mech.slots if at in frame.case_exceptions} or None,
    }


def _donors(mech: Mech, ruleset: Ruleset) -> Data:
    """The `donors` key of a FrankenMech. A donor that is known only by its tonnage is a bare number."""
    frame = mech.frame
    donors: Data = {}
    for location, donor in frame.donors.items():
        keys = {"name": donor.name, "kind": donor.kind}
        if frame.hybrid_structure:
            keys["structure"] = ruleset.structures.name_of(donor.structure, frame.tech)
        stated = {key: text for key, text in keys.items() if text}
        donors[location.value] = inline({"tons": donor.tons, **stated}) if stated else donor.tons
    return donors


def _armor_keys(mech: Mech, ruleset: Ruleset) -> Data:
    """The keys that state the kind of armor and its points."""
    frame = mech.frame
    names = {}
    for location, kind in frame.armor_types.items():
        names[location.value] = ruleset.armors.name_of(kind, frame.tech)
    points = {}
    for location, front in mech.armor.items():
        points[location.value] = inline([front, mech.rear_armor[location]]) if location in TORSOS else front
    return {
        "armor_type": names["head"] if frame.armor_type and frame.armor_type.id != "standard" else None,
        "patchwork": names if frame.patchwork else None,
        "armor": points,
    }
