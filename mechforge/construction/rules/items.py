"""Rules for each item by itself: its slots, its location, its ammunition and its tech base.

1985 rulebook, "Add Weapons And Ammunition".
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from mechforge.construction.anatomy import allowed_locations, slot_pattern
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.limits import broken_limits
from mechforge.construction.mounts import is_one_per_mech
from mechforge.construction.rules.any_unit import item_makers, of_the_other_tech_base
from mechforge.core.location import ARMS, Location
from mechforge.core.text import counted, listed
from mechforge.rulesets.equipment import Tech
from mechforge.units.mech import Mount


class _ArmNeed(NamedTuple):
    """What an item needs of its arm: an actuator must be there (True), must not (False), or may be (None)."""

    lower_arm: bool | None
    hand: bool | None
    in_words: str


# By the item's flag.
_ARM_NEEDS = {
    "needs-hand": _ArmNeed(lower_arm=None, hand=True, in_words="needs a hand actuator"),
    "needs-lower-arm": _ArmNeed(lower_arm=True, hand=None, in_words="needs a lower arm actuator"),
    "replaces-hand": _ArmNeed(lower_arm=True, hand=False, in_words="needs a lower arm actuator and no hand"),
    "replaces-lower-arm": _ArmNeed(
        lower_arm=False, hand=False, in_words="takes the place of the lower arm and hand actuators"
    ),
}


def add_or_remove_slots(has: int, needs: int) -> str:
    """The remedy for a wrong number of slots, such as `add 2 slots`."""
    verb = "add" if has < needs else "remove"
    return f"{verb} {counted(abs(needs - has), 'slot')}"


@rule("item-slots")
def items_fill_their_slots(draft: Draft) -> Faults:
    """Every item fills exactly as many critical slots as it takes. A slot holds one item, except that a
    superheavy's slot may hold two ammunition bins or two heat sinks.
    """
    sizes = draft.sizes
    for mount in draft.mech.mounts:
        item = mount.item
        has = len(mount.positions)
        if has == item.slots and not sizes.superheavy:
            continue
        by_formula = isinstance(item.slots, str)
        if by_formula and not (draft.chassis_known and draft.items_known):
            continue
        needs = sizes.slots(item, mount.size_kg)
        copies = _copies(mount, draft)
        if copies > 1:
            message = f"{item.name} fills {has} slots, enough for {copies}; a 'Mech can carry at most 1"
            yield Fault(message, draft.at_mount(mount), f"keep one, which takes {counted(needs, 'slot')}")
        elif has != needs and not slot_pattern(item, sizes):
            remedy = add_or_remove_slots(has, needs)
            message = (
                f"{item.name} takes {counted(needs, 'slot')}, but fills {has} in the {mount.location.label}"
            )
            yield Fault(message, draft.at_mount(mount), remedy)
    for location, index in draft.contents.shared_slots:
        slot = draft.mech.slots[location][index]
        if slot and slot.partner:
            kinds = {slot.item.category, slot.partner.item.category}
            if not sizes.superheavy or kinds not in ({"ammunition"}, {"heat-sink"}):
                message = f"{slot.item.name} and {slot.partner.item.name} cannot share a slot on this 'Mech"
                yield Fault(message, draft.at_slot(location, index), "give each its own slot")


def _copies(mount: Mount, draft: Draft) -> int:
    """How many times a design has MASC or a targeting computer, all of whose slots are read as one item."""
    item = mount.item
    if "spread" in item.flags or not is_one_per_mech(item):
        return 1
    copies, left_over = divmod(len(mount.positions), max(1, draft.sizes.slots(item)))
    return 1 if left_over else copies


@rule("cannot-split")
def only_large_weapons_split(draft: Draft) -> Faults:
    """Only a weapon of 8 slots or more can be split between locations, except that a superheavy may split
    any weapon. MASC and a targeting computer must each lie in one location.
    """
    for mount in draft.mech.mounts:
        flags = mount.item.flags
        first_location, _ = mount.positions[0]
        last_location, _ = mount.positions[-1]
        if first_location == last_location or "spread" in flags or "splittable" in flags:
            continue
        if not (draft.frame.superheavy and mount.item.is_weapon) and _copies(mount, draft) == 1:
            where = listed(location.label for location in mount.locations)
            message = f"{mount.item.name} lies in the {where}, but cannot be split"
            yield Fault(message, draft.at_mount(mount), "put all of it in one location")


@rule("wrong-location")
def items_are_in_allowed_locations(draft: Draft) -> Faults:
    """Some items can go only in certain locations. For example, jump jets go in the torsos and legs, and a
    hatchet goes in an arm.
    """
    allowed_by_id: dict[str, tuple[Location, ...]] = {}
    for mount in draft.mech.mounts:
        item = mount.item
        if not item.locations:
            continue
        if item.id not in allowed_by_id:
            allowed_by_id[item.id] = allowed_locations(item, draft.frame)
        allowed = allowed_by_id[item.id]
        for location, index in mount.positions:
            if location not in allowed and not slot_pattern(item, draft.sizes):
                places = listed((where.label for where in allowed), "or")
                remedy = (
                    f"move it to the {places}"
                    if allowed
                    else f"remove it: a {draft.frame.body} has no place for it"
                )
                yield Fault(
                    f"{item.name} cannot go in the {location.label}", draft.at_slot(location, index), remedy
                )
                break


@rule("slot-pattern")
def spread_items_keep_their_pattern(draft: Draft) -> Faults:
    """Signature systems, Blue Shield, environmental sealing, tracks, talons, jump boosters and partial
    wings each take a set number of slots in set locations.
    """
    for mount in draft.mech.all("spread"):
        wanted = slot_pattern(mount.item, draft.sizes)
        has = Counter(location for location, _ in mount.positions)
        if wanted and has != wanted:
            wrong = [
                f"{counted(wanted.get(location, 0), 'slot')} in the {location.label}, not {has[location]}"
                for location in draft.mech.slots
                if has[location] != wanted.get(location, 0)
            ]
            yield Fault(
                f"{mount.item.name} needs {'; '.join(wrong)}",
                draft.at_mount(mount),
                "move its slots to match",
            )


@rule("actuators-for-item")
def arms_suit_their_weapons(draft: Draft) -> Faults:
    """Some physical weapons and tools need a hand or lower arm actuator in their arm, and others take the
    place of one."""
    for mount in draft.mech.all("physical"):
        if mount.location not in ARMS:
            continue
        has_lower_arm = draft.count(mount.location, "lower-arm-actuator") > 0
        has_hand = draft.count(mount.location, "hand-actuator") > 0
        for flag, need in _ARM_NEEDS.items():
            met = need.lower_arm in (None, has_lower_arm) and need.hand in (None, has_hand)
            if flag in mount.item.flags and not met:
                message = f"{mount.item.name} in the {mount.location.label} {need.in_words}"
                yield Fault(message, draft.at_mount(mount), "change the arm's actuators, or remove the item")


@rule("one-per-location")
def one_physical_weapon_a_location(draft: Draft) -> Faults:
    """A location holds at most one physical weapon or tool, and one shield."""
    yield from broken_limits(draft, "one-per-location")


@rule("engine-for-item")
def engine_powers_the_items(draft: Draft) -> Faults:
    """Jump jets, flamers and some heavy weapons need a fusion or fission engine. An extended fuel tank
    needs an engine that burns fuel.
    """
    yield from broken_limits(draft, "engine-for-item")


@rule("mixed-technology")
def technology_is_of_one_base(draft: Draft) -> Faults:
    """An Inner Sphere design cannot carry Clan equipment, nor a Clan design Inner Sphere equipment, unless
    it is marked as mixed technology.
    """
    frame = draft.frame
    if frame.mixed or draft.design.guessed:
        return
    suspects = item_makers(draft)
    if frame.added_case:
        suspects.append(("Clan CASE", Tech.CLAN, draft.at("clan_case")))
    # Other programs mark a chassis's components as Inner Sphere or Clan whatever they really are.
    if not draft.design.imported:
        parts = {"engine": frame.engine, "gyro": frame.gyro, "structure": frame.structure}
        suspects += [(f"{part.name} {key}", part.tech, draft.at(key)) for key, part in parts.items()]
        suspects += [
            (f"{kind.name} armor", kind.tech, draft.at("armor_type")) for kind in frame.armor_types.values()
        ]
        suspects += [
            (f"{donor.structure.name} structure", donor.structure.tech, draft.at(f"donors.{location}"))
            for location, donor in frame.donors.items()
        ]
        suspects.append((frame.sink.name, frame.sink.tech, draft.at("heat_sink_type", "heat_sinks")))
    yield from of_the_other_tech_base(suspects, frame.tech)


@rule("weapon-list", "warning")
def weapon_list_matches_slots(draft: Draft) -> Faults:
    """An MTF file's weapon list should name only weapons that its critical slots have in that location. If
    they differ, MechForge goes by the slots.
    """
    if not draft.design.listed or not draft.items_known:
        return
    mounted: defaultdict[tuple[str, Location], int] = defaultdict(int)
    for mount in draft.mech.mounts:
        mounted[mount.item.name, mount.location] += 1
    for number, name, location, line in draft.design.listed:
        item = draft.ruleset.catalogue.find_slot(name)
        if item and item.is_weapon and "splittable" not in item.flags:
            mounted[item.name, location] -= number
            if mounted[item.name, location] < 0:
                message = f"the weapon list has more of {item.name} in the {location.label} than the slots do"
                at = draft.at("chassis")._replace(line=line)
                yield Fault(message, at, "correct the list or the slots; MechForge goes by the slots")
