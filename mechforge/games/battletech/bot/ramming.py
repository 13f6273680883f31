"""What a charge or death from above gains a 'Mech: the hurt that it does, less the hurt that it takes."""

from mechforge.engine.dice import ODDS
from mechforge.games.battletech.bot.appraisal import LYING_DOWN, fall_cost
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.physical_attacks import (
    CHARGING,
    LANDING_ON_A_MECH,
    RAMMED,
    charge_damage,
    death_from_above_damage,
    landing_damage,
    ram_number,
)
from mechforge.games.battletech.rules.piloting import fall_damage, missed_jump_damage
from mechforge.games.battletech.rules.unit import JUMP, Unit

LEAST_CAUTION = 0.3
"""However bold the bot has grown, its own damage from death from above counts for this much."""
DAMAGE_FROM_ABOVE = 1.3
"""The worth of a point of damage from death from above, which may well find the head."""


def charge_gain(battle: Battle, unit: Unit, mode: str, hexes: int, target: Unit, caution: float) -> float:
    """The gain of a charge after moving that many more hexes. A hit hurts both 'Mechs."""
    dealt = charge_damage(unit, unit.hexes + hexes) + fall_cost(target, RAMMED)
    taken = fall_damage(target) + fall_cost(unit, CHARGING)
    return ODDS[ram_number(battle, unit, mode, target)] * (dealt - caution * taken)


def death_from_above_gain(battle: Battle, unit: Unit, target: Unit, caution: float) -> float:
    """The gain of death from above. A miss is a hard fall."""
    chance = ODDS[ram_number(battle, unit, JUMP, target)]
    dealt = DAMAGE_FROM_ABOVE * death_from_above_damage(unit) + fall_cost(target, RAMMED)
    taken_on_a_hit = landing_damage(unit) + fall_cost(unit, LANDING_ON_A_MECH)
    taken_on_a_miss = missed_jump_damage(unit) + LYING_DOWN
    taken = chance * taken_on_a_hit + (1 - chance) * taken_on_a_miss
    return chance * dealt - max(LEAST_CAUTION, caution) * taken
