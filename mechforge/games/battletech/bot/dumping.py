"""Choosing ammunition to dump."""

from mechforge.engine.hexes import distance
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.dumping import ChooseDump, Dump
from mechforge.games.battletech.rules.heat import explosive_bins
from mechforge.games.battletech.rules.unit import JUMP, Unit

THIN_ARMOR = 5
"""A bin behind no more armor than this is in as much danger as one that is being dumped."""


def best_dump(decision: ChooseDump) -> Dump:
    """Dump the explosive ammunition that no weapon is left to fire.

    It waits for a turn in which no enemy can get behind the 'Mech, unless a bin's armor is nearly gone.
    """
    unit = decision.unit
    parts = unit.machine.parts
    loads_in_use = {mode.ammo for weapon in unit.condition.weapons.values() for mode in weapon.modes}
    loads_in_use.update(parts[number].ammo for number in unit.condition.working.get("ams", ()))
    useless = tuple(number for number in explosive_bins(unit) if parts[number].ammo not in loads_in_use)
    if not useless:
        return Dump(unit.number)
    exposed = any(unit.armor[parts[number].location] <= THIN_ARMOR for number in useless)
    if exposed or not _can_be_outflanked(decision.battle, unit):
        return Dump(unit.number, useless)
    return Dump(unit.number)


def _can_be_outflanked(battle: Battle, unit: Unit) -> bool:
    """Whether any enemy is near enough to pass a 'Mech in the next turn."""
    return any(
        enemy.can_act and distance(enemy.at, unit.at) < max(enemy.run_mp(), enemy.allowance(JUMP))
        for enemy in battle.team(1 - unit.side)
    )
