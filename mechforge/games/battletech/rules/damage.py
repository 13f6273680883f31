"""Damage, from where it lands to what it breaks: armor, structure, critical hits, explosions and wounds.

Several functions pass on a `cause`. It names the explosion that the damage comes from, if there is one, so
that a 'Mech destroyed by it is counted as lost to the explosion.
"""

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
from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.armor import IMPACT, absorb
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import spare_gyro_hits
from mechforge.games.battletech.rules.legs import LEG_ACTUATORS
from mechforge.games.battletech.rules.machine import CASE_II
from mechforge.games.battletech.rules.slots import location_taking_criticals, roll_slot
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.unit import AMMUNITION, WEAPON_BLAST, PilotingCheck, Unit

# The three tables on which a hit's location is rolled.
FULL_TABLE = "full"
PUNCH_TABLE = "punch"
KICK_TABLE = "kick"

GROUP_SIZE = 5
LOWEST_CRITICAL_ROLL = 8
EXPLOSION_WOUNDS = 2
_LEG_AT_OTHER_END = {RLL: FLL, RRL: FRL, FLL: RLL, FRL: RRL}
_STRUCTURE_MODIFIERS = {"reinforced": -1, "industrial": 2}
"""What each kind of structure adds to the roll for critical hits."""
_HARDENED_ARMOR_MODIFIER = -2


class HitLocation(NamedTuple):
    """Where a hit lands. A location roll of 2 may be critical even though armor stops the damage."""

    location: Location
    rear: bool = False
    may_be_critical: bool = False


def groups(points: int, size: int = GROUP_SIZE) -> Iterator[int]:
    """Damage split into as many full groups as it makes, and then the rest. A size of 0 keeps it whole."""
    size = size or max(1, points)
    full_groups, rest = divmod(points, size)
    for _ in range(full_groups):
        yield size
    if rest:
        yield rest


def roll_hit_location(table: Table, unit: Unit, side: int, hit_table: str = FULL_TABLE) -> HitLocation:
    """Roll where a hit on that side of a 'Mech lands. Rulebook: Hit Location."""
    may_be_critical = False
    if hit_table == FULL_TABLE:
        roll = table.roll()
        location = unit.tables.hits[side][roll - 2]
        may_be_critical = roll == 2
    else:
        columns = unit.tables.punches if hit_table == PUNCH_TABLE else unit.tables.kicks
        location = columns[side][table.roll(1) - 1]
    legs = unit.machine.legs
    if len(legs) == 4 and location in ON_A_QUAD:
        location = ON_A_QUAD[location]
        # On a quad, a punch from behind finds a rear leg, and a kick from any other side a front leg.
        finds_other_end = hit_table == (PUNCH_TABLE if side == REAR else KICK_TABLE)
        if finds_other_end:
            location = _LEG_AT_OTHER_END[location]
    elif len(legs) == 3 and location in LEGS:
        # One die shares a tripod's leg hits evenly among its legs.
        location = (RL, CL, LL)[(table.roll(1) - 1) // 2]
    return HitLocation(location, side == REAR, may_be_critical)


def damage_in_groups(
    battle: Battle, table: Table, unit: Unit, points: int, side: int, hit_table: str = FULL_TABLE
) -> None:
    """Apply the damage of a fall or a collision, rolling a location for each group of five points."""
    for group in groups(points):
        if not unit.fate:
            hit = roll_hit_location(table, unit, side, hit_table)
            apply_damage(battle, table, unit, hit, group)


def apply_damage(
    battle: Battle, table: Table, unit: Unit, hit: HitLocation, points: int, source: str = IMPACT
) -> None:
    """Apply one group of damage: to armor, then to structure, and then to the next location inward.

    Rulebook: Determining Damage.
    """
    battle.last_damage_turn = battle.turn
    first_struck = surviving_location(unit, hit.location)
    location = first_struck
    while points and location and not unit.fate:
        rear = hit.rear and location in unit.rear_armor
        armor = unit.rear_armor if rear else unit.armor
        removed, through = absorb(unit.machine.section[location].plating, armor[location], points, source)
        armor[location] -= removed
        _count_damage(unit, removed)
        if (
            battle.edition.damage.water_leaks_in
            and not battle.training
            and battle.is_under_water(unit, location)
        ):
            unit.leaks.append(location)
        if table.listener:
            where = f"rear {location.label}" if rear else location.label
            left = f": {armor[location]} armor left" if removed else ", which has no armor"
            text = f"{unit} takes {points} on the {where}{left}."
            table.record("damage", text, unit=unit.number, location=location.value, rear=rear, points=points)
        points = _damage_structure(battle, table, unit, location, through) if through else 0
        location = surviving_location(unit, INWARD.get(location))
    if hit.may_be_critical and first_struck and first_struck not in unit.lost and not unit.fate:
        if not battle.training:
            roll_criticals(battle, table, unit, first_struck)
        elif table.roll() >= LOWEST_CRITICAL_ROLL:
            destroy(table, unit, first_struck)
    if unit.dumping and hit.rear and first_struck in unit.rear_armor:
        _set_off_dumped_ammunition(battle, table, unit)
    if first_struck == HD and not battle.training and "torso cockpit" not in unit.machine.traits:
        wound(battle, table, unit, 1, "the hit to the head")


def surviving_location(unit: Unit, location: Location | None) -> Location | None:
    """That location, or if it is lost, the next one inward that is still there."""
    while location in unit.lost:
        location = INWARD.get(location)
    return location


def _count_damage(unit: Unit, points: int) -> None:
    unit.damage_taken += points
    unit.damage_this_turn += points


def _damage_structure(
    battle: Battle,
    table: Table,
    unit: Unit,
    location: Location,
    points: int,
    cause: str = "",
    has_case_ii: bool = False,
) -> int:
    """Apply damage to a location's internal structure, and return the points that are left over.

    The Training rules have no structure: the first point past the armor destroys the location.
    """
    if battle.training:
        _count_damage(unit, 1)
        destroy(table, unit, location)
        return points - 1
    lost_per_point = 2 if "composite" in unit.machine.traits else 1
    removed = min(points * lost_per_point, unit.structure[location])
    unit.structure[location] -= removed
    left = unit.structure[location]
    _count_damage(unit, removed)
    text = f"Its {location.label} loses {removed} structure: {left} left."
    table.record("structure", text, unit=unit.number, location=location.value, left=left)
    # In a location that is destroyed, a critical hit matters only if it can set off an explosion.
    if left or (location in INWARD and _holds_explosives(unit, location)):
        roll_criticals(battle, table, unit, location, cause, has_case_ii)
    if not left and location not in unit.lost:
        destroy(table, unit, location, cause)
    return (points * lost_per_point - removed) // lost_per_point


def _holds_explosives(unit: Unit, location: Location) -> bool:
    """Whether a location has a part that explodes when it is hit. An empty ammunition bin does not."""
    for numbers in unit.machine.section[location].slots:
        for number in numbers:
            is_empty_bin = unit.shots.get(number) == 0
            if unit.machine.parts[number].blast and not is_empty_bin:
                return True
    return False


def destroy(table: Table, unit: Unit, location: Location, cause: str = "", how: str = "destroyed") -> None:
    """Destroy a location. A 'Mech that loses a leg falls, though in Training a roll may keep it up."""
    legs_lost_before = len(unit.lost & LEGS)
    unit.lose(location)
    text = f"Its {location.label} is {how}."
    table.record("location lost", text, unit=unit.number, location=location.value)
    if len(unit.lost & LEGS) > legs_lost_before:
        may_stay_up = unit.training and not unit.lost.issuperset(unit.machine.legs)
        unit.checks.append(PilotingCheck("losing a leg", 0 if may_stay_up else None))
    check_destroyed(table, unit, cause)


def check_destroyed(table: Table, unit: Unit, cause: str = "") -> None:
    """Put a 'Mech out of the game if its record sheet now says that it is destroyed."""
    if unit.fate:
        return
    if reason := unit.cause_of_destruction():
        put_out_of_game(table, unit, cause or reason)


def put_out_of_game(table: Table, unit: Unit, fate: str) -> None:
    """Record a 'Mech's fate, and give the kill to the last enemy that hit it."""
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
    has_case_ii: bool = False,
    modifier: int = 0,
) -> None:
    """Roll for critical hits on a location, and apply them.

    A result of three hits blows off a head or a limb instead. In an explosion that CASE II vents, each hit
    is cancelled on a roll of 8 or more. Rulebook: Critical Hits.
    """
    modifier += sum(_STRUCTURE_MODIFIERS.get(trait, 0) for trait in unit.machine.traits)
    if unit.machine.section[location].plating == "hardened":
        modifier += _HARDENED_ARMOR_MODIFIER
    hits = critical_hits(table.roll() + modifier)
    if hits == 3 and (location == HD or location in ARMS or location in LEGS):
        if _armored_joint_holds(table, unit, location):
            return
        if location != HD and battle.options.allows("club"):
            battle.limbs.append(unit.at)
        destroy(table, unit, location, cause, how="blown off")
        return
    for _ in range(hits):
        cancelled = has_case_ii and table.roll() >= 8
        if not cancelled:
            hit_a_slot(battle, table, unit, location, cause)


def _armored_joint_holds(table: Table, unit: Unit, limb: Location) -> bool:
    """Have an armored shoulder or hip take a roll that would blow off its limb. Return whether one does."""
    section = unit.machine.section[limb]
    for slot in section.armored_slots:
        parts = [unit.machine.parts[number] for number in section.slots[slot]]
        is_joint = any(part.role in ("shoulder", "hip") for part in parts)
        if is_joint and (limb, slot) not in unit.slot_armor_lost:
            unit.slot_armor_lost.add((limb, slot))
            text = f"The armor of its {parts[0].name.lower()} keeps its {limb.label} from being blown off."
            table.record("critical", text, unit=unit.number, location=limb.value, slot=slot + 1)
            return True
    return False


def critical_hits(roll: int) -> int:
    """The critical hits that a roll gives: one on 8 or 9, two on 10 or 11, and three on 12 or more."""
    if roll < LOWEST_CRITICAL_ROLL:
        return 0
    return min(3, 1 + (roll - LOWEST_CRITICAL_ROLL) // 2)


def hit_a_slot(battle: Battle, table: Table, unit: Unit, location: Location, cause: str = "") -> None:
    """Roll which slot a critical hit on that location strikes, and apply it."""
    if unit.fate or location in unit.lost:
        return
    struck = location_taking_criticals(unit, location)
    if not struck:
        return
    if struck != location:
        text = (
            f"Its {location.label} has nothing left to hit, so the critical hit passes to the {struck.label}."
        )
        table.record("critical passes", text, unit=unit.number, location=struck.value)
    slot = roll_slot(table, unit, struck)
    if slot in unit.machine.section[struck].reactive_slots:
        _hit_reactive_armor(battle, table, unit, struck, slot, cause)
    else:
        hit_slot(battle, table, unit, struck, slot, cause)


def _hit_reactive_armor(
    battle: Battle, table: Table, unit: Unit, location: Location, slot: int, cause: str
) -> None:
    """Apply a critical hit to a slot of reactive armor. On a further roll of 2, all its armor explodes."""
    unit.hit.add((location, slot))
    unit.hit_this_phase.add(location)
    explodes = table.roll() == 2
    text = f"Critical hit on slot {slot + 1} of its {location.label}: reactive armor"
    text += ", which all explodes." if explodes else ", which holds."
    table.record("critical", text, unit=unit.number, location=location.value, slot=slot + 1)
    if not explodes:
        return
    for armor in unit.armor, unit.rear_armor:
        if location in armor:
            _count_damage(unit, armor[location])
            armor[location] = 0
    _damage_structure(battle, table, unit, location, 1, cause)


def hit_slot(
    battle: Battle, table: Table, unit: Unit, location: Location, slot: int, cause: str = ""
) -> None:
    """Apply a critical hit to one slot, counted from 0. An armored component ignores its slot's first hit."""
    machine = unit.machine
    position = (location, slot)
    section = machine.section[location]
    numbers = section.slots[slot]
    part = machine.parts[numbers[0]]
    unbroken = [number for number in numbers if unit.hit.isdisjoint(machine.positions[number])]
    is_armored = slot in section.armored_slots and position not in unit.slot_armor_lost
    text = f"Critical hit on slot {slot + 1} of its {location.label}: {part.name}"
    if is_armored:
        text += ", whose armor takes it"
    elif not unbroken:
        text += ", already broken"
    table.record("critical", f"{text}.", unit=unit.number, location=location.value, slot=slot + 1)
    if is_armored:
        unit.slot_armor_lost.add(position)
        return
    if part.role == "heat-sink" and not _sinks_left(unit):
        unit.extra_heat_sink_hits += 1
    unit.hit.add(position)
    unit.hit_this_phase.add(location)
    for number in unbroken:
        break_part(battle, table, unit, number)
    check_destroyed(table, unit, cause)


def _sinks_left(unit: Unit) -> bool:
    """Whether a 'Mech has any heat sink that still works."""
    machine = unit.machine
    return bool(machine.engine_cooling) or any(
        part.role == "heat-sink" and part.location not in unit.lost and unit.hit.isdisjoint(positions)
        for part, positions in zip(machine.parts, machine.positions, strict=True)
    )


def break_part(battle: Battle, table: Table, unit: Unit, number: int) -> None:
    """Apply what happens at once when a part is first hit: an explosion, or a piloting roll to make."""
    part = unit.machine.parts[number]
    if part.role == "ammo":
        if part.blast and unit.shots[number]:
            explode_ammunition(battle, table, unit, number)
        unit.shots[number] = 0
    elif part.blast:
        explode(battle, table, unit, part.location, part.blast, WEAPON_BLAST)
    elif part.role == "gyro":
        if unit.hits_on("gyro") > spare_gyro_hits(unit.machine):
            unit.checks.append(PilotingCheck("the gyro hit"))
    elif part.role == "hip" or part.role in LEG_ACTUATORS:
        unit.note_leg_hit(number)
        unit.checks.append(PilotingCheck(f"the {part.name.lower()} hit"))


def explode_ammunition(battle: Battle, table: Table, unit: Unit, number: int) -> None:
    """Set off the bin with that number, and where the edition says so, all the others in its location."""
    parts = unit.machine.parts
    location = parts[number].location
    bins = [number]
    if battle.edition.damage.explodes_whole_location:
        bins = [other for other in unit.shots if parts[other].location == location and parts[other].blast]
    points = sum(unit.shots[each] * parts[each].blast for each in bins)
    unit.shots.update(dict.fromkeys(bins, 0))
    explode(battle, table, unit, location, points, AMMUNITION)


def _set_off_dumped_ammunition(battle: Battle, table: Table, unit: Unit) -> None:
    """Explode each bin that a 'Mech is dumping, after a hit on its rear torso."""
    for number in sorted(unit.dumping):
        part = unit.machine.parts[number]
        if part.blast and unit.shots[number] and not unit.fate:
            text = f"The hit sets off the {part.name} that {unit} is dumping."
            table.record("dump explodes", text, unit=unit.number, bin=number)
            explode_ammunition(battle, table, unit, number)


def explode(battle: Battle, table: Table, unit: Unit, start: Location, points: int, cause: str) -> None:
    """Apply an explosion, which passes from structure to structure until it is spent or meets CASE."""
    battle.last_damage_turn = battle.turn
    unit.counts["explosions"] += 1
    text = f"{cause.capitalize()} in its {start.label}: {points} damage."
    table.record("explosion", text, *battle.marks(table, "blast", unit.at), unit=unit.number, points=points)
    location = surviving_location(unit, start)
    while points and location and not unit.fate:
        section = unit.machine.section[location]
        has_case_ii = section.case == CASE_II
        if has_case_ii:
            # One point goes to the structure, and the rest outward.
            _vent_through_armor(unit, location, points - 1)
            points = 1
        points = _damage_structure(battle, table, unit, location, points, cause, has_case_ii)
        if section.case:
            break
        location = surviving_location(unit, INWARD.get(location))
    wound(battle, table, unit, EXPLOSION_WOUNDS, "the explosion", cause)


def _vent_through_armor(unit: Unit, location: Location, points: int) -> None:
    """Take what CASE II vents from a torso's rear armor, or from up to half of a limb's armor, rounded up."""
    if location in unit.rear_armor:
        removed = min(points, unit.rear_armor[location])
        unit.rear_armor[location] -= removed
    else:
        removed = min(points, unit.armor[location], divide_up(unit.machine.section[location].armor, 2))
        unit.armor[location] -= removed
    _count_damage(unit, removed)


def wound(battle: Battle, table: Table, unit: Unit, wounds: int, source: str, cause: str = "") -> None:
    """Wound a warrior, who then rolls to stay conscious. The Training rules have no such roll.

    Rulebook: Damaging A MechWarrior.
    """
    if unit.fate:
        return
    unit.wounds += wounds
    text = f"The warrior of {unit} is hurt by {source}, and has {counted(unit.wounds, 'wound')}."
    table.record("wound", text, unit=unit.number, wounds=unit.wounds)
    check_destroyed(table, unit, cause)
    if unit.fate or battle.training or unit.unconscious_since is not None:
        return
    rolls = wounds if battle.edition.damage.rolls_for_each_wound else 1
    for number in battle.tables.consciousness[unit.wounds - rolls : unit.wounds]:
        if table.roll() < number:
            unit.unconscious_since = battle.turn
            table.record("unconscious", f"The warrior needs {number}, and is knocked out.", unit=unit.number)
            return


def try_to_wake(battle: Battle, table: Table, unit: Unit) -> None:
    """Roll for an unconscious warrior to wake, from the turn after the one of the knock-out."""
    if unit.unconscious_since is None or unit.unconscious_since >= battle.turn:
        return
    awake = table.roll() >= battle.tables.consciousness[unit.wounds - 1]
    if awake:
        unit.unconscious_since = None
    text = f"The warrior of {unit} {'wakes' if awake else 'is still unconscious'}."
    table.record("waking", text, unit=unit.number, awake=awake)
