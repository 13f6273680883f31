"""Rules for a FrankenMech, whose locations come from different 'Mechs. The facts are from MegaMek."""

from mechforge.construction.armor import legal_tonnages
from mechforge.construction.draft import Draft, Fault, Faults, rule
from mechforge.core.location import CT, LEGS

_HEAVIEST_ORDINARY = 100


@rule("frankenmech")
def frankenmechs_follow_their_rules(draft: Draft) -> Faults:
    """A FrankenMech is not an OmniMech. Each of its locations is from a 'Mech of a legal tonnage. No leg is
    from a lighter 'Mech than the center torso, and no location is from a superheavy unless the center torso
    is."""
    frame = draft.frame
    if not frame.donors:
        return
    if frame.omni:
        yield Fault("a FrankenMech cannot be an OmniMech", draft.at("donors"), "make it one or the other")
    tonnages = legal_tonnages(draft.ruleset)
    center_tons = frame.donors[CT].tons
    for location, donor in frame.donors.items():
        at = draft.at(f"donors.{location}", f"donors.{CT}", "donors")
        origin = f"the {location.label} is from a {donor.tons}-ton 'Mech"
        if donor.tons not in tonnages:
            if donor.tons != frame.tons:  # The 'Mech's own tonnage has a rule of its own.
                remedy = f"write {min(tonnages)} to {max(tonnages)} tons, in steps of 5"
                yield Fault(f"{origin}, and there is none of that weight", at, remedy)
        elif location in LEGS and donor.tons < center_tons:
            remedy = f"use a leg of at least {center_tons} tons"
            yield Fault(f"{origin}, but it must carry a {center_tons}-ton center torso", at, remedy)
        elif center_tons <= _HEAVIEST_ORDINARY < donor.tons:
            remedy = f"use one of at most {_HEAVIEST_ORDINARY} tons"
            yield Fault(f"{origin}, but the center torso is not from a superheavy", at, remedy)


@rule("frankenmech-structure")
def structure_slots_suit_their_location(draft: Draft) -> Faults:
    """The structure slots in a FrankenMech's location are of that location's own type of structure. Their
    number is not checked."""
    if draft.design.guessed:
        return
    for location, donor in draft.frame.donors.items():
        for index, slot in enumerate(draft.mech.slots[location]):
            if slot and slot.item.category == "structure" and slot.item.id != donor.structure.filler:
                yield Fault(
                    f"the {location.label}'s structure is {donor.structure.name}, "
                    f"but it has a slot of {slot.item.name}",
                    draft.at_slot(location, index),
                    "remove the slot, or change the location's structure",
                )
                break


@rule("frankenmech-values", "warning")
def frankenmech_values_are_unconfirmed(draft: Draft) -> Faults:
    """No published FrankenMech confirms its weight, Battle Value, cost or conversions. Its structure is
    weighed, valued and priced location by location. Every other figure, and the effect of a type of structure
    in play, follows the 'Mech's own tonnage and its center torso's structure."""
    if draft.frame.donors:
        yield Fault(
            "a FrankenMech's weight, Battle Value, cost and cards are not confirmed by any published figure",
            draft.at("donors"),
            "agree on them with the other players",
        )
