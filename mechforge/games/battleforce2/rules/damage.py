"""Marking damage, critical hits, heat and destruction.

Rulebook: "Recording Damage", "Critical Hits", "Overheating".
"""

from collections.abc import Iterable

from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.to_hit import in_water
from mechforge.games.battleforce2.rules.unit import SHUTDOWN_HEAT, VEHICLES, Member, Unit

LEAST_CRITICAL = 8
"""The lowest roll that does anything on the Critical Hits Table."""
ENGINE_HITS = 3
"""The engine hits that destroy an element."""
Attacker = tuple[Unit, Member]
"""The unit and the element that get the credit for some damage."""
_NAMES = {
    "arm": ("arm actuator hit", "turret hit"),
    "leg": ("leg actuator hit", "wheel or track hit"),
    "weapon": ("weapon destroyed", "weapon destroyed"),
    "engine": ("engine hit", "engine hit"),
    "head": ("head blown off", "crew killed"),
}
"""What each critical hit is called on a 'Mech, and on a vehicle."""


def apply_damage(
    battle: Battle,
    unit: Unit,
    member: Member,
    points: int,
    cause: str = "",
    by: Attacker | None = None,
    *,
    critical: bool = False,
    internal: bool = False,
) -> Play[None]:
    """Mark damage on an element: armor first, and then structure.

    `cause` names damage that is not from weapon fire. `critical` forces a roll for a critical hit, and
    `internal` damage goes straight to the structure.
    """
    if member.fate or points <= 0:
        return
    battle.public.last_damage_turn = battle.public.turn
    if member.rider and not member.rider.fate and not internal:
        # Battle armor riding on an OmniMech takes the first point.
        yield from apply_damage(battle, _riding_unit(unit, member), member.rider, 1, cause, by)
        points -= 1
        if not points:
            return
    if by and by[0].side == unit.side:
        by = None  # Friendly fire earns no credit.
    to_armor = 0 if internal and member.structure else min(points, member.armor)
    to_structure = min(points - to_armor, member.structure)
    marked = to_armor + to_structure
    member.armor -= to_armor
    member.structure -= to_structure
    member.taken += marked
    if by:
        _, attacker = by
        attacker.dealt += marked
        member.known_damage += marked
    if battle.table.listener:
        source = f" from {cause}" if cause else ""
        text = f"{unit.label} {member.name} takes {points}{source}: "
        text += f"armor {member.armor}, structure {member.structure}."
        battle.record("damage", text, unit=unit.label, element=member.number, points=points)

    in_vacuum = member.kind == "mech" and battle.options.environment.vacuum
    if member.out_of_boxes:
        destroy(battle, unit, member, f"destroyed by {cause}" if cause else "destroyed", by)
    elif member.element.takes_criticals and (critical or in_vacuum or not to_armor):
        yield from _critical_hit(battle, unit, member, by)
    else:
        unit.refresh()


def damage_units(
    battle: Battle, units: Iterable[Unit], points: int, cause: str, by: Attacker | None = None
) -> Play[None]:
    """Damage every element of some units."""
    for unit in units:
        for member in unit.alive:
            yield from apply_damage(battle, unit, member, points, cause, by)


def _riding_unit(unit: Unit, omnimech: Member) -> Unit:
    """The unit of the battle armor that rides on one of a unit's OmniMechs."""
    return next(each for each in unit.riders if omnimech.rider in each.members)


def _critical_hit(battle: Battle, unit: Unit, member: Member, by: Attacker | None) -> Play[None]:
    """Roll on the Critical Hits Table, and apply the result."""
    attacker = by[0] if by else None
    roll = yield from roll_with_luck(battle, "critical", LEAST_CRITICAL, roller=attacker, against=unit)
    effect = battle.tables.critical_hits[roll]
    name = "no critical hit"
    if effect in _NAMES:
        on_mech, on_vehicle = _NAMES[effect]
        name = on_vehicle if member.kind in VEHICLES else on_mech
    battle.record("critical", f"Critical roll of {roll}: {name}.", unit=unit.label, effect=effect)
    is_fatal = mark_critical(member, effect)
    if is_fatal:
        destroy(battle, unit, member, "engine destroyed" if effect == "engine" else name, by)
    else:
        unit.refresh()


def mark_critical(member: Member, effect: str) -> bool:
    """Mark a critical hit on an element. Returns whether that destroys it."""
    if effect == "arm":
        member.arm_hits += 1
    elif effect == "leg":
        member.leg_hits += 1
    elif effect == "weapon":
        member.weapon_hits += 1
        member.weaken()
    elif effect == "engine":
        member.engine_hits += 1
    return effect == "head" or member.engine_hits >= ENGINE_HITS


def destroy(battle: Battle, unit: Unit, member: Member, fate: str, by: Attacker | None = None) -> None:
    """Destroy an element, with whatever it alone carries. `fate` says how it was lost.

    Rulebook: "Destruction".
    """
    member.fate = fate
    unit.needs_morale_check = True
    if by:
        _, attacker = by
        attacker.kills += 1
    text = f"{unit.label} loses {member.name}: {fate}."
    battle.record("destroyed", text, unit=unit.label, element=member.number)
    if member.rider and not member.rider.fate:
        destroy(battle, _riding_unit(unit, member), member.rider, "lost with its carrier", by)
    unit.refresh()
    if unit.alive and "tran" not in unit.has:
        # With the unit's last transport gone, so are its passengers.
        for carried in [each for each in unit.riders if not each.rides_omnimechs]:
            carried.at = unit.at
            for passenger in carried.alive:
                destroy(battle, carried, passenger, "lost with its carrier", by)
    if not unit.alive:
        battle.record("unit destroyed", f"{unit.label} is destroyed.", unit=unit.label)
        battle.remove(unit, "destroyed")


def destroy_unit(battle: Battle, unit: Unit, fate: str) -> None:
    for member in unit.alive:
        destroy(battle, unit, member, fate)


def add_heat(battle: Battle, unit: Unit, member: Member, heat: int) -> None:
    """Move an element up the Heat Scale. A fighter that shuts down is destroyed.

    Rulebook: "Using the Heat Scale".
    """
    if heat <= 0 or member.fate or not member.element.tracks_heat:
        return
    member.heat = min(SHUTDOWN_HEAT, member.heat + heat)
    if battle.table.listener:
        text = "shuts down" if member.heat == SHUTDOWN_HEAT else f"is at heat {member.heat}"
        battle.record("heat", f"{unit.label} {member.name} {text}.", unit=unit.label, heat=member.heat)
    if member.heat == SHUTDOWN_HEAT and member.kind == "fighter":
        destroy(battle, unit, member, "shut down in flight")
    unit.refresh()


def add_firing_heat(battle: Battle, unit: Unit, member: Member, overheat: int) -> None:
    """Add the heat of an element that has fired: its overheating, and 1 for each engine hit.

    Water offsets 1 point of overheating and a coolant truck all of it, but neither offsets engine hits.
    """
    member.fired = True
    if not overheat and not member.engine_hits:
        return
    if unit.hooked_up:
        overheat = 0
    elif in_water(battle.ground, unit):
        overheat = max(0, overheat - 1)
    add_heat(battle, unit, member, overheat + member.engine_hits)


def cool_down(battle: Battle, side: int) -> None:
    """Clear the heat of each element that has not attacked this turn, as its Combat Phase ends.

    Rulebook: "Cooling Down".
    """
    for unit in battle.units[side]:
        for member in unit.alive:
            if member.heat and not member.fired and not member.shut_down:
                member.heat = 0
                unit.refresh()
                battle.record("cool", f"{unit.label} {member.name} cools down.", unit=unit.label)


def restart(battle: Battle) -> None:
    """Start up each element that began the turn shut down. This happens in the End Phase."""
    for unit in battle.all_units():
        for member in unit.alive:
            if member.began_turn_shut_down:
                member.heat = 0
                unit.refresh()
                battle.record("restart", f"{unit.label} {member.name} starts up.", unit=unit.label)
            member.began_turn_shut_down = member.shut_down
            member.fired = False
