"""A 'Mech's record sheet at the end of a battle, in the form that a roster saves."""

from collections.abc import Mapping

from mechforge.core.location import Location
from mechforge.games.battletech.rules.unit import DEADLY_WOUNDS, FLOODED, Unit
from mechforge.units.aftermath import SheetAfter
from mechforge.units.force import SavedDamage
from mechforge.units.mech import Position


def sheet_after(unit: Unit) -> SheetAfter:
    """Its damage, ammunition and wounds. Heat, jams and flooding pass with the battle."""
    sections = unit.machine.sections
    # Each box of hardened armor or reinforced structure is two points in play.
    armor_box = {each.location: 2 if each.plating == "hardened" else 1 for each in sections}
    structure_box = dict.fromkeys(armor_box, 2 if "reinforced" in unit.machine.traits else 1)
    damage = SavedDamage(
        armor=_boxes_lost({each.location: each.armor for each in sections}, unit.armor, armor_box),
        rear_armor=_boxes_lost(
            {each.location: each.rear_armor for each in sections}, unit.rear_armor, armor_box
        ),
        structure=_boxes_lost(
            {each.location: each.structure for each in sections}, unit.structure, structure_box
        ),
        destroyed=frozenset(unit.lost),
        slots_hit=frozenset(unit.hit),
        shots_left=_shots_left(unit),
    )
    return SheetAfter(damage, min(unit.wounds, DEADLY_WOUNDS), sank=unit.fate == FLOODED)


def _boxes_lost(
    full: Mapping[Location, int], left: Mapping[Location, int], points_in_a_box: Mapping[Location, int]
) -> dict[Location, int]:
    """The boxes that are crossed off. One that is only half gone is not."""
    lost = {at: (full[at] - points) // points_in_a_box[at] for at, points in left.items()}
    return {at: boxes for at, boxes in lost.items() if boxes}


def _shots_left(unit: Unit) -> dict[Position, int]:
    """The shots in each bin that is not full. A slot that holds two bins is saved with the first one's."""
    machine = unit.machine
    shots = {}
    for number, left in unit.shots.items():
        if left < machine.parts[number].value and machine.positions[number]:
            location, slot = machine.positions[number][0]
            if machine.section[location].slots[slot][0] == number and location not in unit.lost:
                shots[location, slot] = left
    return shots
