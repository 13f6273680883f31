"""Rules for tonnage, engine rating, weight and critical slots.

1985 rulebook, "Choose The Tonnage", "Determine Engine Rating" and "Complete The Equipment Tables".
"""

from collections import Counter

from mechforge.construction.armor import legal_tonnages, points_in
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.core.rounding import tons
from mechforge.core.text import counted, listed

_HEAVIEST_IN_1985 = 100
HIGHEST_ORDINARY_RATING = 400  # Any higher is a "large" engine.
# Removing armor is suggested as the cure for being overweight only if this many points will do.
FEW_ARMOR_POINTS = 10


@rule("tonnage")
def tonnage_is_legal(draft: Draft) -> Faults:
    """A 'Mech weighs from 10 to 200 tons, in steps of 5. Under the 1985 rules it weighs at most 100."""
    tonnages = legal_tonnages(draft.ruleset)
    weight = draft.frame.tons
    if draft.rules == "1985":
        tonnages = {each: row for each, row in tonnages.items() if each <= _HEAVIEST_IN_1985}
    if weight not in tonnages:
        nearest_first = sorted(tonnages, key=lambda each: abs(each - weight))
        lower, higher = sorted(nearest_first[:2])
        yield Fault(
            f"a 'Mech cannot weigh {weight} tons; "
            f"it weighs {min(tonnages)} to {max(tonnages)} tons, in steps of 5",
            draft.at("tons"),
            f"make it {lower} or {higher} tons",
        )


@rule("engine-rating")
def engine_exists(draft: Draft) -> Faults:
    """The engine's rating is the 'Mech's tonnage times its walking MP, and must be from 10 to 500. It is at
    most 400 for a compact engine, for a primitive 'Mech, and under the 1985 rules."""
    frame = draft.frame
    if frame.tons not in legal_tonnages(draft.ruleset):
        return
    ratings = "engine ratings"
    highest = draft.sizes.highest_rating
    may_be_large = draft.rules != "1985" and not frame.primitive and frame.engine.id != "compact"
    if draft.sizes.engine_exists and (may_be_large or not frame.large_engine):
        return
    if not may_be_large:
        highest = HIGHEST_ORDINARY_RATING
    # A primitive engine must be a fifth larger to give the same speed.
    usable_rating = highest * 5 // 6 if frame.primitive else highest
    if frame.primitive:
        ratings = "a primitive 'Mech's engine ratings"
    elif frame.engine.id == "compact":
        ratings = "a compact engine's ratings"
    yield Fault(
        f"walking {frame.walk_mp} at {frame.tons} tons needs an engine rated {frame.rating}; "
        f"{ratings} run from 10 to {highest}",
        draft.at("walk"),
        f"choose a walking MP from 1 to {usable_rating // frame.tons}",
    )


@rule("engine-mismatch")
def engine_matches_speed(draft: Draft) -> Faults:
    """The engine rating in an imported file must be the one that its tonnage and walking MP need."""
    frame = draft.frame
    stated = draft.design.stated_rating
    if draft.chassis_known and stated not in (None, frame.rating):
        yield Fault(
            f"the engine is rated {stated}, "
            f"but walking {frame.walk_mp} at {frame.tons} tons needs {frame.rating}",
            draft.at("engine"),
            f"make the rating {frame.rating}, or change the walking MP",
        )


@rule("overweight")
def weight_fits(draft: Draft) -> Faults:
    """All components together weigh no more than the 'Mech's tonnage."""
    spare_kg = draft.mech.spare_kg
    if draft.chassis_known and spare_kg < 0:
        yield Fault(
            f"the components weigh {tons(draft.frame.tons * 1000 - spare_kg)} on a "
            f"{draft.frame.tons}-ton chassis",
            draft.at("tons"),
            f"shed {tons(-spare_kg)}{_armor_suggestion(draft, -spare_kg)}; "
            "`mechforge show` lists the weights",
        )


def _armor_suggestion(draft: Draft, excess_kg: int) -> str:
    """Words that suggest removing a few armor points, if that would shed the excess weight.

    Older books rounded ferro-fibrous armor up, so many old files are overweight by a single point of it.
    """
    if draft.design.armor_kg is not None or draft.frame.patchwork:
        return ""
    mech = draft.mech
    affordable = points_in(mech.masses_kg["armor"] - excess_kg, draft.frame)
    too_many = mech.total_armor - affordable
    if too_many > min(FEW_ARMOR_POINTS, mech.total_armor):
        return ""
    return f", such as {counted(too_many, 'point')} of armor"


@rule("spare-tonnage", "note")
def weight_is_used(draft: Draft) -> Faults:
    """A 'Mech may weigh less than its tonnage, but gains nothing by it."""
    spare_kg = draft.mech.spare_kg
    if draft.chassis_known and draft.items_known and spare_kg > 0:
        message = f"{tons(spare_kg)} and {counted(draft.mech.free_slots, 'slot')} are spare"
        yield Fault(message, draft.at("tons"), "spend them on armor, heat sinks or equipment")


@rule("location-overfull")
def locations_hold_their_items(draft: Draft) -> Faults:
    """A location's equipment must fit in its critical slots. The head and each leg have 6 slots, and each
    torso and arm has 12.
    """
    for location, asked in draft.layout.overfull.items():
        slots = draft.mech.slots[location][:asked]
        system_slots = sum(1 for slot in slots if slot and slot.item.category == "system")
        last = next((mount for mount in draft.mech.mounts if (location, asked - 1) in mount.positions), None)
        remedy = f"move {counted(asked - location.capacity, 'slot')} of equipment to another location"
        if last and "splittable" in last.item.flags and draft.rules != "1985":
            remedy += f", or give the {last.item.name} a `split`"
        if location in draft.frame.body.arms and system_slots > 2 and draft.rules != "1985":
            remedy += ", or take out the hand or lower arm with `actuators`"
        yield Fault(
            f"the {location.label}'s equipment needs {counted(asked - system_slots, 'slot')}; "
            f"it has {max(0, location.capacity - system_slots)} free",
            draft.at_slot(location, asked - 1),
            remedy,
        )


@rule("no-room")
def loose_items_fit(draft: Draft) -> Faults:
    """The things that MechForge places for you, such as heat sinks, jump jets, endo steel and ferro-fibrous
    armor, must fit in the slots that are left free."""
    layout = draft.layout
    if not layout.unfitted or not draft.chassis_known or layout.overfull:
        return
    slots_by_name: Counter[str] = Counter()
    for loose in layout.unfitted:
        slots_by_name[loose.slot.item.name] += loose.size
    items = listed(f"{name} ({count})" for name, count in slots_by_name.items())
    message = f"{items} must fit in {counted(layout.room, 'free slot')}"
    at = layout.unfitted[-1].place
    needed = slots_by_name.total()
    if needed > layout.room:
        remedy = f"free {counted(needed - layout.room, 'slot')}"
        if any(loose.slot.item.category == "heat-sink" for loose in layout.unfitted):
            remedy += ", or have fewer heat sinks"
        yield Fault(f"{message}, but take {needed}", at, remedy)
    else:
        remedy = "move equipment so that the free slots lie together, in locations that these items may take"
        yield Fault(f"{message}, but no arrangement of them does", at, remedy)
