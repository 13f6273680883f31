"""Choosing ammunition to dump."""

from mechforge.engine.hexes import distance, in_arc
from mechforge.games.battletech.rules.arcs import FORWARD_ARC_DEGREES
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.dumping import ChooseDump, Dump
from mechforge.games.battletech.rules.heat import explosive_bins
from mechforge.games.battletech.rules.unit import JUMP, Unit


def best_dump(decision: ChooseDump) -> Dump:
    """Dump the explosive ammunition that no weapon is left to fire.

    One hit from behind would set it off, so it waits for a turn in which no enemy can get there.
    """
    unit = decision.unit
    parts = unit.machine.parts
    loads_in_use = {mode.ammo for weapon in unit.condition.weapons.values() for mode in weapon.modes}
    loads_in_use.update(parts[number].ammo for number in unit.condition.working.get("ams", ()))
    useless = tuple(number for number in explosive_bins(unit) if parts[number].ammo not in loads_in_use)
    if useless and _back_is_safe(decision.battle, unit):
        return Dump(unit.number, useless)
    return Dump(unit.number)


def _back_is_safe(battle: Battle, unit: Unit) -> bool:
    """Whether a 'Mech is on its feet, with every enemy ahead of it and too far away to pass it in a turn."""
    if unit.prone:
        return False
    for enemy in battle.team(1 - unit.side):
        speed = max(enemy.run_mp(), enemy.allowance(JUMP))
        is_ahead = in_arc(unit.at, unit.facing, enemy.at, FORWARD_ARC_DEGREES)
        if not is_ahead or distance(enemy.at, unit.at) <= speed:
            return False
    return True
