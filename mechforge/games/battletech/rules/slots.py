"""Which slot a critical hit strikes. Rulebook: Critical Hits."""

from mechforge.core.location import INWARD, Location
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.unit import Unit


def open_slots(unit: Unit, location: Location) -> list[int]:
    """The slots of a location that a critical hit can strike, counted from 0. Any other is rolled again.

    A slot of reactive armor is among them only while the location has armor.
    """
    section = unit.machine.section[location]
    slots = [slot for slot, parts in enumerate(section.slots) if parts]
    if unit.armor[location] or unit.rear_armor.get(location):
        slots += section.reactive_slots
    if unit.edition.damage.rerolls_hit_slots:
        return [slot for slot in slots if (location, slot) not in unit.hit]
    return slots


def location_taking_criticals(unit: Unit, location: Location) -> Location | None:
    """The location that takes a critical hit rolled for this one, or None if the hit is lost.

    Where hits pass inward, they do so only from a location that had no slot left when the phase began.
    """
    if location not in unit.lost and open_slots(unit, location):
        return location
    ran_out_this_phase = location in unit.hit_this_phase
    if ran_out_this_phase or not unit.edition.damage.rerolls_hit_slots or location not in INWARD:
        return None
    return location_taking_criticals(unit, INWARD[location])


def roll_slot(table: Table, unit: Unit, location: Location) -> int:
    """Roll until the dice give one of a location's open slots. It must have one."""
    slots = open_slots(unit, location)
    has_twelve_slots = len(unit.machine.section[location].slots) > 6
    while True:
        # With twelve slots, a first die picks the upper or the lower six.
        in_lower_six = has_twelve_slots and table.roll(1) > 3
        slot = table.roll(1) - 1
        if in_lower_six:
            slot += 6
        if slot in slots:
            return slot
