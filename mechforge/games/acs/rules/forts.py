"""Garrisons, and the fall of fortifications. See "Fortifications in Combat"."""

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Formation, divide_nearest
from mechforge.games.acs.rules.battle import Battle, Listed
from mechforge.games.acs.rules.damage import lose_percent, take_damage
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, FIGHTERS, GROUND
from mechforge.games.acs.rules.geography import near_planet, on_ground
from mechforge.games.acs.rules.tables import Protection
from mechforge.games.acs.rules.world import BRIAN, NO_PROTECTION, STANDARD, Fort, World


class NuclearStrike(Listed[tuple[str, str] | None]):
    """The choice of a nuclear weapon and the hex of the fortification to use it on, or of None."""

    log_name = "NuclearStrike"
    choice_type = tuple[str, str] | None


def update_garrison(battle: Battle, at: str) -> None:
    """Put the defender's Formations in a hex inside its fortification, as far as there is room.

    Those that are already inside keep their places first.
    """
    if at not in battle.world.forts:
        return
    fort = battle.world.forts[at]
    room = fort.room if fort.manned else 0
    here = [each for each in battle.armies[DEFENDER].formations if each.at == at and not each.airborne]
    for each in sorted(here, key=lambda each: not each.inside):
        each.inside = each.arm in (GROUND, FIGHTERS) and each.cards <= room
        if each.inside:
            room -= each.cards


def protection_of(world: World, formation: Formation) -> Protection:
    """The protection that a Formation gets from the fortification that it is in, if any."""
    return world.forts[formation.at].protection if formation.inside else NO_PROTECTION


def can_be_reduced(fort: Fort | None, *, from_orbit: bool) -> bool:
    """Whether bombardment can harm a fortification. Artillery harms only a standard one."""
    return fort is not None and (fort.kind == STANDARD or (from_orbit and not fort.impregnable))


def bombard(battle: Battle, table: Table, fort: Fort, points: int, by: Formation) -> None:
    """Shell a fortification with artillery or from orbit. Only part of the damage counts against it."""
    damage_fort(battle, table, fort, divide_nearest(points, battle.numbers.bombard_divisor), str(by))


def damage_fort(battle: Battle, table: Table, fort: Fort, points: int, cause: str) -> None:
    """Deal damage to a fortification. Each level that falls also harms the garrison."""
    levels, fort.damage = divmod(fort.damage + points, fort.level_armor)
    levels = min(levels, fort.level)
    fort.level -= levels
    text = f"{cause} does {points} damage to {fort}"
    if levels:
        text += f", which loses {counted(levels, 'level')} and has {fort.level} left"
    table.record("bombard", f"{text}.", points=points, level=fort.level)
    if not levels:
        return
    if fort.kind == BRIAN:
        percent = battle.numbers.brian_collapse_percent * levels
    else:
        percent = divide_nearest(battle.numbers.collapse_percent * levels, fort.plan.level)
    garrison = [each for each in battle.armies[DEFENDER].formations if each.inside and each.at == fort.at]
    for formation in garrison:
        formation.fought = True
        lose_percent(battle, table, formation, percent, "falling walls")
    update_garrison(battle, fort.at)


def nuclear_damage(world: World, weapon: str, fort: Fort) -> int:
    """A nuclear weapon's damage, in points of a fortification's armor.

    See "Nuclear Weapon Damage to Fortifications".
    """
    warhead = world.tables.nuclear[weapon]
    if fort.kind == STANDARD:
        return warhead.standard_damage
    if fort.impregnable:
        return 0
    half_levels = warhead.brian_half_levels if fort.kind == BRIAN else warhead.capital_half_levels
    return divide_up(half_levels * fort.level_armor, 2)


def nuclear_strikes(battle: Battle, table: Table) -> Play[None]:
    """Let the attacker use its nuclear weapons. It needs a Formation on the ground or in orbit to do so."""
    army = battle.armies[ATTACKER]
    while army.warheads and any(on_ground(each.at) or near_planet(each.at) for each in army.formations):
        targets = [at for at, fort in battle.world.forts.items() if fort.manned]
        if not targets:
            return
        strikes = [(weapon, at) for weapon in dict.fromkeys(army.warheads) for at in targets]
        strike = yield from ask(NuclearStrike(battle.view(ATTACKER), [None, *strikes]))
        if strike is None:
            return
        weapon, at = strike
        fort = battle.world.forts[at]
        army.warheads.remove(weapon)
        points = nuclear_damage(battle.world, weapon, fort)
        damage_fort(battle, table, fort, points, f"A nuclear weapon ({weapon})")


def surface_to_orbit(battle: Battle, table: Table, fort: Fort | None, target: Formation) -> None:
    """Fire a fortification's surface-to-orbit weapons, if it has any, at an attacker. They always hit."""
    if fort and fort.plan.surface_to_orbit and target.side == ATTACKER:
        target.fought = True
        points = fort.plan.surface_to_orbit * battle.numbers.surface_to_orbit
        take_damage(battle, table, target, points, "surface-to-orbit fire")
