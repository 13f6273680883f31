"""Damage from where it lands to what it breaks: armor, structure, critical hits, explosions and wounds."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.core.location import (
    ARMS,
    CL,
    FLL,
    FRL,
    HD,
    INWARD,
    LEGS,
    LL,
    ON_A_QUAD,
    RL,
    RLL,
    RRL,
    Location,
)
from mechforge.core.text import counted
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.armor import BLOW, absorb
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import LEG_ACTUATORS
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.unit import AMMUNITION, WEAPON_BLAST, Check, Unit

WHOLE, UPPER, LOWER = "whole", "upper", "lower"
"""The hit location table, the punch table and the kick table."""
GROUP = 5
CRITICAL = 8
EXPLOSION_WOUNDS = 2
_OTHER_END = {RLL: FLL, RRL: FRL, FLL: RLL, FRL: RRL}
_FRAILTY = {"reinforced": -1, "industrial": 2}


class Spot(NamedTuple):
    """Where a hit lands. A `lucky` one, from a roll of 2, may be critical through armor."""

    location: Location
    rear: bool = False
    lucky: bool = False


def groups(points: int, size: int = GROUP) -> Iterator[int]:
    """As many full groups as there are, then the rest. A size of 0 keeps it whole."""
    size = size or max(1, points)
    yield from [size] * (points // size)
    if points % size:
        yield points % size


def locate(table: Table, unit: Unit, side: int, column: str = WHOLE) -> Spot:
    tables, lucky = unit.tables, False
    if column == WHOLE:
        roll = table.roll()
        location, lucky = tables.hits[side][roll - 2], roll == 2
    else:
        location = (tables.punches if column == UPPER else tables.kicks)[side][table.roll(1) - 1]
    legs = unit.machine.legs
    if len(legs) == 4 and location in ON_A_QUAD:
        location = ON_A_QUAD[location]
        if column == (UPPER if side == REAR else LOWER):
            location = _OTHER_END[location]
    elif len(legs) == 3 and location in LEGS:
        location = (RL, CL, LL)[(table.roll(1) - 1) // 2]
    return Spot(location, side == REAR, lucky)


def batter(battle: Battle, table: Table, unit: Unit, points: int, side: int, column: str = WHOLE) -> None:
    """The damage of a fall or a collision, in groups of five."""
    for group in groups(points):
        if not unit.fate:
            strike(battle, table, unit, locate(table, unit, side, column), group)


def strike(battle: Battle, table: Table, unit: Unit, spot: Spot, points: int, source: str = BLOW) -> None:
    """One group of damage. What a location cannot take goes inward."""
    battle.last_blood = battle.turn
    first = location = standing(unit, spot.location)
    while points and location and not unit.fate:
        rear = spot.rear and location in unit.rear_armor
        armor = unit.rear_armor if rear else unit.armor
        removed, through = absorb(unit.machine.section[location].plating, armor[location], points, source)
        armor[location] -= removed
        _count(unit, removed)
        if table.listener:
            where = "rear " * rear + location.label
            left = f": {armor[location]} armor left" if removed else ", which has no armor"
            text = f"{unit} takes {points} on the {where}{left}."
            table.record("damage", text, unit=unit.number, location=location.value, rear=rear, points=points)
        points = _breach(battle, table, unit, location, through) if through else 0
        location = standing(unit, INWARD.get(location))
    if spot.lucky and first and first not in unit.lost and not unit.fate:
        if not battle.training:
            roll_criticals(battle, table, unit, first)
        elif table.roll() >= CRITICAL:
            destroy(table, unit, first)
    if first == HD and not battle.training and "torso cockpit" not in unit.machine.traits:
        wound(battle, table, unit, 1, "the hit to the head")


def standing(unit: Unit, location: Location | None) -> Location | None:
    """That location, or the next inward that is still there."""
    while location in unit.lost:
        location = INWARD.get(location)
    return location


def _count(unit: Unit, points: int) -> None:
    unit.taken += points
    unit.damage_this_turn += points


def _breach(
    battle: Battle,
    table: Table,
    unit: Unit,
    location: Location,
    points: int,
    cause: str = "",
    vented: bool = False,
) -> int:
    """Damage to structure. Returns what is left over."""
    if battle.training:
        _count(unit, 1)
        destroy(table, unit, location)
        return points - 1
    frail = 2 if "composite" in unit.machine.traits else 1
    removed = min(points * frail, unit.structure[location])
    left = unit.structure[location] = unit.structure[location] - removed
    _count(unit, removed)
    text = f"Its {location.label} loses {removed} structure: {left} left."
    table.record("structure", text, unit=unit.number, location=location.value, left=left)
    if left or (location in INWARD and _explosive(unit, location)):
        roll_criticals(battle, table, unit, location, cause, vented)
    if not left and location not in unit.lost:
        destroy(table, unit, location, cause)
    return (points * frail - removed) // frail


def _explosive(unit: Unit, location: Location) -> bool:
    """In a location that is destroyed, no other critical hit would matter."""
    parts = unit.machine.parts
    slots = unit.machine.section[location].slots
    return any(parts[number].blast and unit.shots.get(number, 1) for numbers in slots for number in numbers)


def destroy(table: Table, unit: Unit, location: Location, cause: str = "", how: str = "destroyed") -> None:
    legs = len(unit.lost & LEGS)
    unit.lose(location)
    table.record(
        "location lost", f"Its {location.label} is {how}.", unit=unit.number, location=location.value
    )
    if len(unit.lost & LEGS) > legs:
        on_the_other = unit.training and not unit.lost.issuperset(unit.machine.legs)
        unit.checks.append(Check("losing a leg", 0 if on_the_other else None))
    judge(table, unit, cause)


def judge(table: Table, unit: Unit, cause: str = "") -> None:
    """If an explosion brings the end, the explosion is the fate."""
    if not unit.fate and (doom := unit.doom()):
        finish(table, unit, cause or doom)


def finish(table: Table, unit: Unit, fate: str) -> None:
    unit.fate = fate
    if unit.last_attacker:
        unit.last_attacker.kills += 1
    table.record("destroyed", f"{unit} is out of the game: {fate}.", unit=unit.number, fate=fate)


def roll_criticals(
    battle: Battle,
    table: Table,
    unit: Unit,
    location: Location,
    cause: str = "",
    vented: bool = False,
    modifier: int = 0,
) -> None:
    """Behind CASE II (`vented`), each hit is void on 8 or more."""
    section = unit.machine.section[location]
    modifier += sum(_FRAILTY.get(trait, 0) for trait in unit.machine.traits) - 2 * (
        section.plating == "hardened"
    )
    hits = critical_hits(table.roll() + modifier)
    if hits == 3 and (location == HD or location in ARMS or location in LEGS):
        if location != HD and battle.options.allows("club"):
            battle.limbs.append(unit.at)
        destroy(table, unit, location, cause, "blown off")
        return
    for _ in range(hits):
        if not (vented and table.roll() >= CRITICAL):
            hit_a_slot(battle, table, unit, location, cause)


def critical_hits(roll: int) -> int:
    return max(0, min(3, (roll - CRITICAL) // 2 + 1))


def hit_a_slot(battle: Battle, table: Table, unit: Unit, location: Location, cause: str = "") -> None:
    """Only an empty slot is rolled again."""
    slots = unit.machine.section[location].slots
    if unit.fate or location in unit.lost or not any(slots):
        return
    while True:
        slot = (6 * (table.roll(1) > 3) if len(slots) > 6 else 0) + table.roll(1) - 1
        if slot < len(slots) and slots[slot]:
            hit_slot(battle, table, unit, location, slot, cause)
            return


def hit_slot(
    battle: Battle, table: Table, unit: Unit, location: Location, slot: int, cause: str = ""
) -> None:
    machine, position = unit.machine, (location, slot)
    section = machine.section[location]
    numbers = section.slots[slot]
    fresh = [number for number in numbers if unit.hit.isdisjoint(machine.positions[number])]
    shielded = slot in section.armored_slots and position not in unit.dented
    name = machine.parts[numbers[0]].name
    note = ", whose armor takes it" if shielded else "" if fresh else ", already broken"
    text = f"Critical hit on slot {slot + 1} of its {location.label}: {name}{note}."
    table.record("critical", text, unit=unit.number, location=location.value, slot=slot + 1)
    if shielded:
        unit.dented.add(position)
        return
    if machine.parts[numbers[0]].role == "heat-sink" and not _sinks_left(unit):
        unit.leaks += 1
    unit.hit.add(position)
    for number in fresh:
        _break(battle, table, unit, number)
    judge(table, unit, cause)


def _sinks_left(unit: Unit) -> bool:
    machine = unit.machine
    return bool(machine.engine_cooling) or any(
        part.role == "heat-sink" and part.location not in unit.lost and unit.hit.isdisjoint(positions)
        for part, positions in zip(machine.parts, machine.positions, strict=True)
    )


def _break(battle: Battle, table: Table, unit: Unit, number: int) -> None:
    part = unit.machine.parts[number]
    if part.role == "ammo":
        if part.blast and unit.shots[number]:
            explode_ammunition(battle, table, unit, part.location)
        unit.shots[number] = 0
    elif part.blast:
        explode(battle, table, unit, part.location, part.blast, WEAPON_BLAST)
    elif part.role == "gyro":
        if unit.hits_on("gyro") > ("heavy-duty gyro" in unit.machine.traits):
            unit.checks.append(Check("the gyro hit"))
    elif part.role == "hip" or part.role in LEG_ACTUATORS:
        unit.checks.append(Check(f"the {part.name.lower()} hit"))


def explode_ammunition(battle: Battle, table: Table, unit: Unit, location: Location) -> None:
    """All of it in that location goes at once."""
    points, parts = unit.blast_in(location), unit.machine.parts
    unit.shots.update({n: 0 for n in unit.shots if parts[n].location == location and parts[n].blast})
    explode(battle, table, unit, location, points, AMMUNITION)


def explode(battle: Battle, table: Table, unit: Unit, start: Location, points: int, cause: str) -> None:
    """It passes from structure to structure until it is spent or meets CASE."""
    battle.last_blood = battle.turn
    unit.counts["explosions"] += 1
    text = f"{cause.capitalize()} in its {start.label}: {points} damage."
    table.record("explosion", text, *battle.marks(table, "blast", unit.at), unit=unit.number, points=points)
    location = standing(unit, start)
    while points and location and not unit.fate:
        section = unit.machine.section[location]
        if section.case == 2:
            armor = unit.rear_armor if location in unit.rear_armor else unit.armor
            most = armor[location] if armor is unit.rear_armor else min(armor[location], section.armor // 2)
            armor[location] -= min(most, points - 1)
            _count(unit, min(most, points - 1))
            points = 1
        points = _breach(battle, table, unit, location, points, cause, section.case == 2)
        location = None if section.case else standing(unit, INWARD.get(location))
    wound(battle, table, unit, EXPLOSION_WOUNDS, "the explosion", cause)


def wound(battle: Battle, table: Table, unit: Unit, wounds: int, source: str, cause: str = "") -> None:
    """One roll to stay conscious for each injury. Training has no such roll."""
    if unit.fate:
        return
    unit.wounds += wounds
    text = f"The warrior of {unit} is hurt by {source}, and has {counted(unit.wounds, 'wound')}."
    table.record("wound", text, unit=unit.number, wounds=unit.wounds)
    judge(table, unit, cause)
    if unit.fate or battle.training or unit.out_since is not None:
        return
    if table.roll() < battle.tables.consciousness[unit.wounds - 1]:
        unit.out_since = battle.turn
        table.record("unconscious", "The warrior is knocked out.", unit=unit.number)


def try_to_wake(battle: Battle, table: Table, unit: Unit) -> None:
    """From the turn after the one on which the warrior fainted."""
    if unit.out_since is not None and unit.out_since < battle.turn:
        awake = table.roll() >= battle.tables.consciousness[unit.wounds - 1]
        unit.out_since = None if awake else unit.out_since
        text = f"The warrior of {unit} {'wakes' if awake else 'is still unconscious'}."
        table.record("waking", text, unit=unit.number, awake=awake)
