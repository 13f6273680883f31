"""Marking damage, critical hits, heat and destruction."""

from collections.abc import Iterable

from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.to_hit import in_water
from mechforge.games.battleforce2.rules.unit import SHUTDOWN_HEAT, TRACKS_HEAT, VEHICLES, Member, Unit

LEAST_CRITICAL = 8
ENGINE_HITS = 3
Attacker = tuple[Unit, Member]
_NAMES = {
    "arm": ("arm actuator hit", "turret hit"),
    "leg": ("leg actuator hit", "wheel or track hit"),
    "weapon": ("weapon destroyed", "weapon destroyed"),
    "engine": ("engine hit", "engine hit"),
    "head": ("head blown off", "crew killed"),
}


def takes_criticals(member: Member) -> bool:
    return member.kind in ("mech", "dropship", *VEHICLES)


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
    """Damage an element. `cause` names what is not weapon fire. `critical` forces a roll, and `internal`
    passes the armor by."""
    if member.fate or points <= 0:
        return
    battle.public.last_damage_turn = battle.public.turn
    if member.rider and not member.rider.fate and not internal:
        carried = next(each for each in unit.riders if member.rider in each.members)
        yield from apply_damage(battle, carried, member.rider, 1, cause, by)
        if not (points := points - 1):
            return
    by = by if by and by[0].side != unit.side else None
    to_armor = 0 if internal and member.structure else min(points, member.armor)
    marked = to_armor + min(points - to_armor, member.structure)
    member.armor -= to_armor
    member.structure -= marked - to_armor
    member.taken += marked
    if by:
        by[1].dealt += marked
        member.known_damage += marked
    if battle.table.listener:
        text = f"{unit.label} {member.name} takes {points}{f' from {cause}' * bool(cause)}: "
        text += f"armor {member.armor}, structure {member.structure}."
        battle.record("damage", text, unit=unit.label, element=member.number, points=points)

    breached = member.kind == "mech" and battle.options.environment.vacuum
    if not (member.structure if member.element.structure else member.armor):
        destroy(battle, unit, member, f"destroyed by {cause}" if cause else "destroyed", by)
    elif takes_criticals(member) and (critical or breached or not to_armor):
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


def _critical_hit(battle: Battle, unit: Unit, member: Member, by: Attacker | None) -> Play[None]:
    roll = yield from roll_with_luck(battle, "critical", LEAST_CRITICAL, by[0] if by else None, unit)
    effect = battle.tables.critical_hits[roll]
    name = _NAMES[effect][member.kind in VEHICLES] if effect in _NAMES else "no critical hit"
    battle.record("critical", f"Critical roll of {roll}: {name}.", unit=unit.label, effect=effect)
    if mark_critical(member, effect):
        destroy(battle, unit, member, "engine destroyed" if effect == "engine" else name, by)
    else:
        unit.refresh()


def mark_critical(member: Member, effect: str) -> bool:
    """Returns whether it destroys the element."""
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
    member.fate, unit.needs_morale_check = fate, True
    if by:
        by[1].kills += 1
    battle.record(
        "destroyed", f"{unit.label} loses {member.name}: {fate}.", unit=unit.label, element=member.number
    )
    if member.rider and not member.rider.fate:
        carried = next(each for each in unit.riders if member.rider in each.members)
        destroy(battle, carried, member.rider, "lost with its carrier", by)
    unit.refresh()
    if unit.alive and "tran" not in unit.has:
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
    if heat <= 0 or member.fate or member.kind not in TRACKS_HEAT:
        return
    member.heat = min(SHUTDOWN_HEAT, member.heat + heat)
    if battle.table.listener:
        text = "shuts down" if member.heat == SHUTDOWN_HEAT else f"is at heat {member.heat}"
        battle.record("heat", f"{unit.label} {member.name} {text}.", unit=unit.label, heat=member.heat)
    if member.heat == SHUTDOWN_HEAT and member.kind == "fighter":
        destroy(battle, unit, member, "shut down in flight")
    unit.refresh()


def add_firing_heat(battle: Battle, unit: Unit, member: Member, overheat: int) -> None:
    """An element has fired. Water and coolant offset overheating, but not engine hits."""
    member.fired = True
    if overheat or member.engine_hits:
        kept = 0 if unit.hooked_up else max(0, overheat - in_water(battle.ground, unit))
        add_heat(battle, unit, member, kept + member.engine_hits)


def cool_down(battle: Battle, side: int) -> None:
    """At the end of its Combat Phase, an element that has not attacked this turn loses all its heat."""
    for unit in battle.units[side]:
        for member in unit.alive:
            if member.heat and not member.fired and not member.shut_down:
                member.heat = 0
                unit.refresh()
                battle.record("cool", f"{unit.label} {member.name} cools down.", unit=unit.label)


def restart(battle: Battle) -> None:
    """In the End Phase, an element that began the turn shut down starts up again."""
    for unit in (*battle.units[0], *battle.units[1]):
        for member in unit.alive:
            if member.began_turn_shut_down:
                member.heat = 0
                unit.refresh()
                battle.record("restart", f"{unit.label} {member.name} starts up.", unit=unit.label)
            member.began_turn_shut_down, member.fired = member.shut_down, False
