"""Marking damage, critical hits, heat and destruction."""

from collections.abc import Iterable

from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import lucky_roll
from mechforge.games.battleforce2.rules.to_hit import in_water
from mechforge.games.battleforce2.rules.unit import HEATED, SHUTDOWN, VEHICLES, Member, Unit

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


def harm(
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
    battle.terms.last_blow = battle.terms.turn
    if member.rider and not member.rider.fate and not internal:
        carried = next(each for each in unit.riders if member.rider in each.members)
        yield from harm(battle, carried, member.rider, 1, cause, by)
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
        member.known += marked
    if battle.table.listener:
        text = f"{unit.tag} {member.name} takes {points}{f' from {cause}' * bool(cause)}: "
        text += f"armor {member.armor}, structure {member.structure}."
        battle.record("damage", text, unit=unit.tag, element=member.number, points=points)

    breached = member.kind == "mech" and battle.options.environment.vacuum
    if not (member.structure if member.element.structure else member.armor):
        destroy(battle, unit, member, f"destroyed by {cause}" if cause else "destroyed", by)
    elif takes_criticals(member) and (critical or breached or not to_armor):
        yield from _critical_hit(battle, unit, member, by)
    else:
        unit.refresh()


def harm_all(
    battle: Battle, units: Iterable[Unit], points: int, cause: str, by: Attacker | None = None
) -> Play[None]:
    """Damage every element of some units."""
    for unit in units:
        for member in unit.alive:
            yield from harm(battle, unit, member, points, cause, by)


def _critical_hit(battle: Battle, unit: Unit, member: Member, by: Attacker | None) -> Play[None]:
    roll = yield from lucky_roll(battle, "critical", LEAST_CRITICAL, by[0] if by else None, unit)
    effect = battle.tables.critical_hits[roll]
    name = _NAMES[effect][member.kind in VEHICLES] if effect in _NAMES else "no critical hit"
    battle.record("critical", f"Critical roll of {roll}: {name}.", unit=unit.tag, effect=effect)
    if mark_critical(member, effect):
        destroy(battle, unit, member, "engine destroyed" if effect == "engine" else name, by)
    else:
        unit.refresh()


def mark_critical(member: Member, effect: str) -> bool:
    """Returns whether it destroys the element."""
    if effect == "arm":
        member.arm += 1
    elif effect == "leg":
        member.leg += 1
    elif effect == "weapon":
        member.weapon += 1
        member.weaken()
    elif effect == "engine":
        member.engine += 1
    return effect == "head" or member.engine >= ENGINE_HITS


def destroy(battle: Battle, unit: Unit, member: Member, fate: str, by: Attacker | None = None) -> None:
    member.fate, unit.shaken = fate, True
    if by:
        by[1].kills += 1
    battle.record(
        "destroyed", f"{unit.tag} loses {member.name}: {fate}.", unit=unit.tag, element=member.number
    )
    if member.rider and not member.rider.fate:
        carried = next(each for each in unit.riders if member.rider in each.members)
        destroy(battle, carried, member.rider, "lost with its carrier", by)
    unit.refresh()
    if unit.alive and "tran" not in unit.has:
        for carried in [each for each in unit.riders if not each.clings]:
            carried.at = unit.at
            for passenger in carried.alive:
                destroy(battle, carried, passenger, "lost with its carrier", by)
    if not unit.alive:
        battle.record("unit destroyed", f"{unit.tag} is destroyed.", unit=unit.tag)
        battle.remove(unit, "destroyed")


def destroy_unit(battle: Battle, unit: Unit, fate: str) -> None:
    for member in unit.alive:
        destroy(battle, unit, member, fate)


def add_heat(battle: Battle, unit: Unit, member: Member, heat: int) -> None:
    if heat <= 0 or member.fate or member.kind not in HEATED:
        return
    member.heat = min(SHUTDOWN, member.heat + heat)
    if battle.table.listener:
        text = "shuts down" if member.heat == SHUTDOWN else f"is at heat {member.heat}"
        battle.record("heat", f"{unit.tag} {member.name} {text}.", unit=unit.tag, heat=member.heat)
    if member.heat == SHUTDOWN and member.kind == "fighter":
        destroy(battle, unit, member, "shut down in flight")
    unit.refresh()


def heat_from(battle: Battle, unit: Unit, member: Member, overheat: int) -> None:
    """An element has fired. Water and coolant offset overheating, but not engine hits."""
    member.fired = True
    if overheat or member.engine:
        kept = 0 if unit.hooked else max(0, overheat - in_water(battle.ground, unit))
        add_heat(battle, unit, member, kept + member.engine)


def cool_down(battle: Battle, side: int) -> None:
    """At the end of its Combat Phase, an element that has not attacked this turn loses all its heat."""
    for unit in battle.units[side]:
        for member in unit.alive:
            if member.heat and not member.fired and not member.down:
                member.heat = 0
                unit.refresh()
                battle.record("cool", f"{unit.tag} {member.name} cools down.", unit=unit.tag)


def restart(battle: Battle) -> None:
    """In the End Phase, an element that began the turn shut down starts up again."""
    for unit in (*battle.units[0], *battle.units[1]):
        for member in unit.alive:
            if member.began_down:
                member.heat = 0
                unit.refresh()
                battle.record("restart", f"{unit.tag} {member.name} starts up.", unit=unit.tag)
            member.began_down, member.fired = member.down, False
