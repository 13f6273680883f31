"""Choosing which weapons fire at a target, within the heat and ammunition that a 'Mech can afford."""

from collections.abc import Sequence
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.games.battletech.bot.appraisal import (
    Arsenal,
    prone_weapons,
)
from mechforge.games.battletech.bot.shots import Option, Quarry
from mechforge.games.battletech.rules.arcs import (
    Stance,
)
from mechforge.games.battletech.rules.options import KICK
from mechforge.games.battletech.rules.physical_attacks import (
    PhysicalAttack,
)
from mechforge.games.battletech.rules.split_fire import secondary_modifier
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import Shot

SCATTERED = 0.6
"""The worth of damage to a secondary target, as a share of the same damage to the main one."""

Blows = list[tuple[PhysicalAttack, float]]
"""The physical attacks that a 'Mech could make after its fire, each with its worth."""


class FirePlan(NamedTuple):
    """A volley at one main target, with its worth and that of any physical attack that could follow."""

    worth: float
    shots: tuple[Shot, ...]
    quarry: Quarry
    stance: Stance | None


def plan_fire(
    quarry: Quarry,
    stance: Stance | None,
    arsenal: Arsenal,
    heat: int,
    blows: Blows,
    others: Sequence[Quarry] = (),
) -> FirePlan:
    """The best shots in one stance, at a main target and at any `others`.

    A limb holds its fire if a physical attack with it is worth more.
    """
    unit = quarry.unit
    options = {}
    for weapon in unit.ready_weapons():
        ways_to_fire = quarry.options(weapon, stance)
        for other in others:
            modifier = secondary_modifier(unit, stance, other.target.at)
            for option in other.options(weapon, stance, modifier):
                ways_to_fire.append(option._replace(worth=option.worth * SCATTERED))
        if ways_to_fire:
            options[weapon.number] = ways_to_fire
    weapons = [unit.condition.weapons[number] for number in options]
    if unit.prone:
        worths = {number: max(way.worth for way in ways) for number, ways in options.items()}
        weapons = prone_weapons(unit, weapons, worths)

    # The worth of the best physical attack, for each set of limbs that would have to hold their fire.
    no_limbs = frozenset[Location]()
    plans = {no_limbs: 0.0}
    for attack, worth in blows:
        if stance and stance.arms_flipped and attack.kind != KICK:
            continue
        limbs = frozenset(attack.limbs or unit.machine.arms)
        held = limbs.intersection(weapon.part.location for weapon in weapons)
        plans[held] = max(plans.get(held, 0), worth)

    results = []
    for held, physical_worth in plans.items():
        if not held or physical_worth > plans[no_limbs]:
            free = [options[weapon.number] for weapon in weapons if weapon.part.location not in held]
            worth, shots = _within_heat(free, arsenal, heat)
            if others:
                # The shots at the main target come first, which makes it the primary one.
                shots = tuple(sorted(shots, key=lambda shot: shot.target != quarry.target.number))
            results.append(FirePlan(worth + physical_worth, _within_ammunition(unit, shots), quarry, stance))
    return max(results, key=lambda plan: plan.worth)


def _within_heat(weapons: list[list[Option]], arsenal: Arsenal, heat: int) -> tuple[float, tuple[Shot, ...]]:
    """The shots that gain most over the cost of their heat, and that gain.

    Each weapon fires in one of its ways or not at all. The best set of shots is kept for each total of heat.
    """
    best: dict[int, tuple[float, tuple[Shot, ...]]] = {0: (0.0, ())}
    for options in weapons:
        for heat_made, (worth, shots) in list(best.items()):
            for added_worth, added_heat, shot in options:
                known = best.get(heat_made + added_heat)
                if not known or worth + added_worth > known[0]:
                    best[heat_made + added_heat] = worth + added_worth, (*shots, shot)
    heat_made = max(best, key=lambda made: best[made][0] - arsenal.cost(heat + made))
    worth, shots = best[heat_made]
    return worth - arsenal.cost(heat + heat_made) + arsenal.cost(heat), shots


def _within_ammunition(unit: Unit, shots: tuple[Shot, ...]) -> tuple[Shot, ...]:
    """The shots for which there is ammunition. Weapons that share a bin may want more than is left."""
    kept = []
    rounds_used: dict[str, int] = {}
    for shot in shots:
        mode = unit.condition.weapons[shot.weapon].modes[shot.mode]
        wanted = rounds_used.get(mode.ammo, 0) + mode.rounds
        if not mode.ammo or wanted <= unit.rounds(mode.ammo):
            rounds_used[mode.ammo] = wanted
            kept.append(shot)
    return tuple(kept)
