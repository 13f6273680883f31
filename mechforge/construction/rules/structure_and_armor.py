"""Rules for internal structure and armor. 1985 rulebook, "Add Armor" and "Allocate Armor"."""

from mechforge.construction.anatomy import FIXED_SYSTEMS, armor_pattern
from mechforge.construction.armor import legal_tonnages, most_armor, points_in, unrounded_kg
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.construction.rules.items import add_or_remove_slots
from mechforge.core.location import TORSOS
from mechforge.core.rounding import half_ton_up, tons
from mechforge.core.text import counted, listed
from mechforge.rulesets.components import Armor, Structure


def _fillers(draft: Draft, category: str) -> dict[str, int]:
    """How many slots each kind of structure, or each kind of armor, fills on the whole 'Mech."""
    catalogue = draft.ruleset.catalogue
    found: dict[str, int] = {}
    for counts in draft.contents.counts.values():
        for item_id, count in counts.items():
            if item_id not in FIXED_SYSTEMS and catalogue[item_id].category == category:
                found[item_id] = found.get(item_id, 0) + count
    return found


def _filler_faults(draft: Draft, category: str, kind: Structure | Armor) -> Faults:
    """One fault if the slots of the `structure` or `armor` category are of the wrong kind or number."""
    found = _fillers(draft, category)
    needs = draft.sizes.halved(kind.slots)
    has = found.pop(kind.filler, 0)
    if has == needs and not found:
        return
    at = draft.at(f"{category}_type", category)
    if found:
        catalogue = draft.ruleset.catalogue
        others = listed(
            f"{counted(count, 'slot')} of {catalogue[item].name}" for item, count in found.items()
        )
        message = f"the {category} is {kind.name}, but there are {others}"
        yield Fault(message, at, f"remove them, or change the {category}")
    else:
        message = f"{kind.name} {category} takes {counted(needs, 'slot')}, but fills {has}"
        yield Fault(message, at, add_or_remove_slots(has, needs))


@rule("structure-slots")
def structure_fills_its_slots(draft: Draft) -> Faults:
    """Endo steel and similar kinds of structure fill a set number of critical slots, in any locations."""
    if draft.chassis_known and not draft.frame.donors:
        yield from _filler_faults(draft, "structure", draft.frame.structure)


@rule("armor-slots")
def armor_fills_its_slots(draft: Draft) -> Faults:
    """Ferro-fibrous and similar kinds of armor fill a set number of critical slots, in any locations. The
    slots of patchwork armor lie in the location that it covers. Stealth armor fills two slots in each arm,
    leg and side torso."""
    if not draft.chassis_known:
        return
    frame = draft.frame
    pattern = armor_pattern(draft.sizes)
    if frame.armor_type and pattern is None:
        yield from _filler_faults(draft, "armor", frame.armor_type)
        return
    wrong = []
    for location, kind in frame.armor_types.items():
        needs = pattern.get(location, 0) if pattern else 0
        has = sum(1 for slot in draft.mech.slots[location] if slot and slot.item.category == "armor")
        if has == needs:
            # There are enough armor slots, but some may be of another kind.
            has = draft.count(location, kind.filler)
        if has != needs:
            wrong.append(f"{counted(needs, 'slot')} of {kind.name} in the {location.label}, not {has}")
    if wrong:
        message = f"the armor needs {'; '.join(wrong)}"
        yield Fault(message, draft.at("armor_type", "armor"), "move its slots to match")


@rule("armor-over-maximum")
def armor_fits_structure(draft: Draft) -> Faults:
    """A location carries at most twice as many armor points as it has internal structure points, counting
    front and rear together. The head carries at most 9, or 12 on a superheavy.
    """
    mech = draft.mech
    for location, front in mech.armor.items():
        rear = mech.rear_armor.get(location, 0)
        limit = most_armor(location, mech.structure)
        if front + rear > limit and mech.tons in legal_tonnages(draft.ruleset):
            faces = f" ({front} front, {rear} rear)" if location in TORSOS else ""
            thicker_face = "rear_armor" if rear > front else "armor"
            yield Fault(
                f"{location.label} has {front + rear} armor points{faces}; the most it can carry is {limit}",
                draft.at(f"{thicker_face}.{location}", f"armor.{location}", "armor"),
                f"remove {front + rear - limit}, or move them to another location",
            )


@rule("armor-tonnage")
def armor_is_bought(draft: Draft) -> Faults:
    """Armor is bought by the half ton. If a design states its armor's `tons`, the points that it places
    cannot weigh more than that.
    """
    bought_kg = draft.design.armor_kg
    mech = draft.mech
    if bought_kg is None:
        return
    at = draft.at("armor.tons", "armor")
    placed_kg = unrounded_kg(draft.frame, mech.armor, mech.rear_armor)
    if draft.sizes.rounded(bought_kg) != bought_kg:
        message = f"armor comes by the half ton, so it cannot weigh {tons(bought_kg)}"
        yield Fault(message, at, f"make it {tons(bought_kg // 500 * 500)} or {tons(half_ton_up(bought_kg))}")
    elif placed_kg > bought_kg:
        message = f"{mech.total_armor} armor points are placed, which weigh more than {tons(bought_kg)}"
        yield Fault(message, at, f"make it {tons(draft.sizes.rounded(placed_kg))}, or place fewer points")


@rule("armor-unplaced", "warning")
def armor_is_placed(draft: Draft) -> Faults:
    """Armor that is bought but not placed on a location still counts toward the 'Mech's weight."""
    bought_kg = draft.design.armor_kg
    mech = draft.mech
    if bought_kg is not None and draft.chassis_known and not draft.frame.patchwork:
        bought = points_in(bought_kg, draft.frame)
        if bought > mech.total_armor:
            least_kg = draft.sizes.rounded(unrounded_kg(draft.frame, mech.armor, mech.rear_armor))
            remedy = "place the rest if there is room"
            if least_kg < bought_kg:
                remedy += f", or buy {tons(least_kg)}"
            yield Fault(
                f"{tons(bought_kg)} of armor give {bought} points, but {mech.total_armor} are placed, "
                f"which leaves {bought - mech.total_armor} unplaced",
                draft.at("armor.tons", "armor"),
                remedy,
            )
