"""What water does to a damaged 'Mech, in an edition in which it leaks in."""

from mechforge.core.location import CT, HD, Location
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import break_part, check_destroyed, put_out_of_game, wound
from mechforge.games.battletech.rules.unit import FLOODED, Unit

BREACH_ROLL = 10
"""A location that is damaged under water floods on this roll or more."""


def locations_that_would_flood(battle: Battle, unit: Unit) -> list[Location]:
    """A 'Mech's locations that will flood if they go under water: those with no armor, in front or behind."""
    if not battle.edition.damage.water_leaks_in or battle.training:
        return []
    return [
        location
        for location, armor in unit.armor.items()
        if (not armor or unit.rear_armor.get(location) == 0) and _can_flood(unit, location)
    ]


def bare_locations_under_water(battle: Battle, unit: Unit) -> list[Location]:
    """A 'Mech's locations that are under water with no armor, and have yet to flood."""
    if not battle.ground.terrain[unit.at].water:
        return []
    return [
        location
        for location in locations_that_would_flood(battle, unit)
        if battle.is_under_water(unit, location)
    ]


def let_water_in(battle: Battle, table: Table, unit: Unit) -> None:
    """Flood each location that is under water with no armor, and roll for each hit that was taken there."""
    for location in bare_locations_under_water(battle, unit):
        if not unit.fate:
            _flood(battle, table, unit, location)
    while unit.leaks:
        location = unit.leaks.pop(0)
        if _can_flood(unit, location):
            roll = table.roll()
            text = f"{unit} rolls {roll} for a breach in its {location.label}, which floods on {BREACH_ROLL}."
            table.record("breach roll", text, unit=unit.number, location=location.value, roll=roll)
            if roll >= BREACH_ROLL:
                _flood(battle, table, unit, location)


def _can_flood(unit: Unit, location: Location) -> bool:
    return not (unit.fate or location in unit.lost or location in unit.flooded)


def _flood(battle: Battle, table: Table, unit: Unit, location: Location) -> None:
    """Flood a location. Every slot in it counts as hit, but nothing in it explodes."""
    unit.flooded.add(location)
    table.record(
        "flooded", f"The {location.label} of {unit} floods.", unit=unit.number, location=location.value
    )
    if location in (HD, CT):
        put_out_of_game(table, unit, FLOODED)
        return
    machine = unit.machine
    for slot, numbers in enumerate(machine.section[location].slots):
        unbroken = [number for number in numbers if unit.hit.isdisjoint(machine.positions[number])]
        if numbers:
            unit.hit.add((location, slot))
        for number in unbroken:
            if number in unit.shots:
                unit.shots[number] = 0
            elif not machine.parts[number].blast:
                break_part(battle, table, unit, number)
    check_destroyed(table, unit)


def wound_submerged_warrior(battle: Battle, table: Table, unit: Unit) -> None:
    """Wound the warrior of a 'Mech that ends the turn submerged with its life support hit."""
    if unit.condition.life_support or not battle.edition.damage.water_leaks_in:
        return
    if battle.ground.submerged(unit.at, unit.prone):
        wound(battle, table, unit, 1, "the lack of air")
