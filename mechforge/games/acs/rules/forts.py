"""Garrisons, and the fall of fortifications."""

from mechforge.core.text import counted
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Formation, mean
from mechforge.games.acs.rules.battle import Battle, Listed
from mechforge.games.acs.rules.damage import lose_percent, take_damage
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, FIGHTERS, GROUND
from mechforge.games.acs.rules.geography import near_planet, on_ground
from mechforge.games.acs.rules.tables import Protection
from mechforge.games.acs.rules.world import BRIAN, NO_PROTECTION, STANDARD, Fort, World


class NuclearStrike(Listed[tuple[str, str] | None]):
    """Use a weapon on the fortification in a hex, or hold."""

    log_name = "NuclearStrike"
    choice_type = tuple[str, str] | None


def rehouse(battle: Battle, at: str) -> None:
    """The defender's Formations in a hex go inside its fortification as far as there is room."""
    if at not in battle.world.forts:
        return
    fort = battle.world.forts[at]
    room = fort.room if fort.manned else 0
    here = [each for each in battle.armies[DEFENDER].formations if each.at == at and not each.airborne]
    for each in sorted(here, key=lambda each: not each.inside):
        each.inside = each.arm in (GROUND, FIGHTERS) and each.cards <= room
        room -= each.cards * each.inside


def shelter(world: World, formation: Formation) -> Protection:
    return world.forts[formation.at].protection if formation.inside else NO_PROTECTION


def can_be_reduced(fort: Fort | None, *, from_orbit: bool) -> bool:
    return fort is not None and (fort.kind == STANDARD or (from_orbit and not fort.impregnable))


def bombard(battle: Battle, table: Table, fort: Fort, points: int, by: Formation) -> None:
    """Artillery or fire from orbit, before it is divided."""
    batter(battle, table, fort, mean(points, battle.numbers.bombard_divisor), str(by))


def batter(battle: Battle, table: Table, fort: Fort, points: int, cause: str) -> None:
    levels, fort.damage = divmod(fort.damage + points, fort.level_armor)
    levels = min(levels, fort.level)
    fort.level -= levels
    text = f"{cause} does {points} damage to {fort}"
    fallen = f", which loses {counted(levels, 'level')} and has {fort.level} left" * bool(levels)
    table.record("bombard", f"{text}{fallen}.", points=points, level=fort.level)
    if not levels:
        return
    if fort.kind == BRIAN:
        percent = battle.numbers.brian_collapse_percent * levels
    else:
        percent = mean(battle.numbers.collapse_percent * levels, fort.plan.level)
    for each in [each for each in battle.armies[DEFENDER].formations if each.inside and each.at == fort.at]:
        each.fought = True
        lose_percent(battle, table, each, percent, "falling walls")
    rehouse(battle, fort.at)


def nuclear_damage(world: World, weapon: str, fort: Fort) -> int:
    """In points of that fortification's armor."""
    warhead = world.tables.nuclear[weapon]
    if fort.kind == STANDARD:
        return warhead.standard_damage
    halves = warhead.brian_half_levels if fort.kind == BRIAN else warhead.capital_half_levels
    return 0 if fort.impregnable else -(-halves * fort.level_armor // 2)


def nuclear_strikes(battle: Battle, table: Table) -> Play[None]:
    """The attacker needs a Formation on the ground or in orbit to deliver them."""
    army = battle.armies[ATTACKER]
    while army.warheads and any(on_ground(each.at) or near_planet(each.at) for each in army.formations):
        targets = [at for at, fort in battle.world.forts.items() if fort.manned]
        strikes = [(weapon, at) for weapon in dict.fromkeys(army.warheads) for at in targets]
        if not strikes or not (
            strike := (yield from ask(NuclearStrike(battle.view(ATTACKER), [None, *strikes])))
        ):
            return
        weapon, fort = strike[0], battle.world.forts[strike[1]]
        army.warheads.remove(weapon)
        batter(
            battle, table, fort, nuclear_damage(battle.world, weapon, fort), f"A nuclear weapon ({weapon})"
        )


def surface_to_orbit(battle: Battle, table: Table, fort: Fort | None, target: Formation) -> None:
    if fort and fort.plan.surface_to_orbit and target.side == ATTACKER:
        target.fought = True
        points = fort.plan.surface_to_orbit * battle.numbers.surface_to_orbit
        take_damage(battle, table, target, points, "surface-to-orbit fire")
