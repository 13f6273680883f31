"""Choosing physical attacks."""

from collections.abc import Iterator

from mechforge.games.battletech.bot.appraisal import (
    attack_roll_worth,
)
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.physical_attacks import (
    PhysicalAttack,
    physical_attacks_of,
    physical_modifier,
)
from mechforge.games.battletech.rules.unit import Unit


def best_physical_attack(battle: Battle, unit: Unit) -> PhysicalAttack:
    """The physical attack that is worth most, or none if none is worth its risk."""
    best = PhysicalAttack(unit.number)
    best_worth = 0.0
    for attack, worth in physical_attack_worths(battle, unit):
        if worth > best_worth:
            best = attack
            best_worth = worth
    return best


def physical_attack_worths(battle: Battle, unit: Unit) -> Iterator[tuple[PhysicalAttack, float]]:
    """Each of a 'Mech's legal physical attacks, with its worth."""
    modifiers: dict[Unit, int] = {}
    for attack, rolls in physical_attacks_of(battle, unit):
        worth = 0.0
        for roll, number in zip(rolls, attack.targets, strict=True):
            assert number is not None
            target = battle.units[number]
            if target not in modifiers:
                modifiers[target] = physical_modifier(battle, unit, target)
            worth += attack_roll_worth(unit, target, roll, modifiers[target])
        yield attack, worth
