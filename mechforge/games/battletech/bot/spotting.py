"""Finding a way to fire at an enemy that a 'Mech cannot see."""

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.appraisal import Arsenal
from mechforge.games.battletech.bot.shots import Quarry
from mechforge.games.battletech.rules.to_hit import ATTACKER_MOVEMENT
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.unseen_targets import (
    SPOTTING_AND_FIRING,
    has_fired,
    spotted_targets,
    spotters_sight,
)
from mechforge.games.battletech.rules.volley import Shot
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_fire

SPOTTERS_LOSS = 0.05
"""The share of its weapons' full damage that a 'Mech loses by spotting as it fires."""


def can_fire_unseen(decision: DeclareFire, unit: Unit) -> bool:
    """Whether a 'Mech has any weapon that could reach a target out of its sight."""
    rules = unit.edition.weapons
    if rules.torpedoes_stay_submerged and decision.battle.ground.submerged(unit.at, unit.prone):
        return any("torpedo" in weapon.part.traits for weapon in unit.ready_weapons())
    if not rules.indirect_fire:
        return False
    return any(
        mode.indirect and unit.loaded(mode) for weapon in unit.ready_weapons() for mode in weapon.modes
    )


def ways_to_reach(
    decision: DeclareFire, unit: Unit, target: Unit, arsenals: dict[Unit, Arsenal]
) -> list[tuple[Quarry, float]]:
    """The ways to reach an unseen target, each with what it costs a friend's fire.

    They are a torpedo, a Narc beacon, and the friend that spots best.
    """
    battle = decision.battle
    if battle.ground.submerged(unit.at, unit.prone):
        return [(Quarry(decision, unit, target, arsenals[target]), 0)]
    pattern = Shot(0, target=target.number, indirect=True)
    quarries = []
    if target.beacons:
        quarries.append((Quarry(decision, unit, target, arsenals[target], pattern), 0.0))

    already_spotted = dict(spotted_targets(decision.declared))
    spotters = []
    for friend in battle.team(unit.side):
        sight = spotters_sight(battle, friend, target)
        if sight and already_spotted.get(friend.number, target.number) == target.number:
            modifier = SPOTTING_AND_FIRING if _will_fire(decision, friend, target, arsenals[friend]) else 0
            spotters.append(
                (sight.modifier + ATTACKER_MOVEMENT[friend.mode] + modifier, friend.number, modifier)
            )
    if spotters:
        _, number, modifier = min(spotters)
        loses_aim = modifier and number not in already_spotted
        cost = SPOTTERS_LOSS * arsenals[battle.units[number]].power if loses_aim else 0
        spotted = pattern._replace(spotter=number)
        quarries.append((Quarry(decision, unit, target, arsenals[target], spotted, modifier), cost))
    return quarries


def _will_fire(decision: DeclareFire, friend: Unit, target: Unit, arsenal: Arsenal) -> bool:
    """Whether a friend that sees a target has fired this turn, or is likely to."""
    if friend in decision.units:
        return can_fire(friend) and distance(friend.at, target.at) <= arsenal.reach
    return has_fired(friend.number, decision.declared)
