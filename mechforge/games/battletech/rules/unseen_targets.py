"""Fire at a target that the attacker cannot see: indirect fire, and torpedoes under water."""

from collections.abc import Iterable

from mechforge.engine.hexes import line
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import Sight
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.to_hit import ATTACKER_MOVEMENT, MOVED, Aim, Terms, aim_along, jammed
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import Shot, Volley

INDIRECT_FIRE = 1
SPOTTING_AND_FIRING = 1
"""Added to a spotter's own shots and to those that it spots for, if it does both."""


def indirect_aim(battle: Battle, unit: Unit, mode: Mode, target: Unit, spotter: int | None) -> Aim | str:
    """The aim of an indirect shot, or why it cannot be made. With no `spotter`, it follows a Narc beacon.

    The range is the attacker's, and the terrain is the spotter's. A beacon's is that of the target's hex.
    """
    ground = battle.ground
    if not battle.edition.weapons.indirect_fire or battle.training or not mode.indirect:
        return "that weapon cannot fire indirectly under these rules"
    if ground.sight(unit.at, target.at, unit.prone, target.prone):
        return "indirect fire is only at a target that the attacker cannot see"
    if ground.submerged(unit.at, unit.prone) or ground.submerged(target.at, target.prone):
        return "no fire crosses the surface of the water"
    terms: Terms = (("indirect fire", INDIRECT_FIRE),)
    if spotter is None:
        if mode.effect != "narc" or not target.beacons or jammed(battle, unit, target.at):
            return "indirect fire needs a spotter, or Narc missiles and a beacon that is not jammed"
        in_water = bool(ground.terrain[target.at].water)
        sight = Sight(ground.hex_modifier(target.at), covered=in_water)
        aim = aim_along(battle, unit, target, sight, seen_from=target.at)
    else:
        friend = next((each for each in battle.team(unit.side) if each.number == spotter), None)
        spotted = spotters_sight(battle, friend, target) if friend else None
        if not (friend and spotted):
            return "the spotter must be a friend that can act and can see the target"
        aim = aim_along(battle, unit, target, spotted, seen_from=friend.at)
        terms += ((f"spotter {MOVED[friend.mode]}", ATTACKER_MOVEMENT[friend.mode]),)
    return aim._replace(terms=aim.terms + terms, indirect=True)


def spotters_sight(battle: Battle, spotter: Unit, target: Unit) -> Sight | None:
    """A spotter's line of sight to a target. There is none if it cannot act, or is charging or in the air."""
    if not spotter.can_act or spotter.ramming:
        return None
    return battle.ground.sight(spotter.at, target.at, spotter.prone, target.prone)


def spotted_targets(volleys: Iterable[Volley]) -> set[tuple[int, int | None]]:
    """Each spotter that these volleys name, paired with each target that it spots."""
    return {
        (shot.spotter, shot.target) for volley in volleys for shot in volley.shots if shot.spotter is not None
    }


def is_spotting(unit: Unit, declared: Iterable[Volley]) -> bool:
    return any(spotter == unit.number for spotter, _ in spotted_targets(declared))


def has_fired(number: int | None, declared: Iterable[Volley]) -> bool:
    """Whether the 'Mech with that number has declared any shot."""
    return any(volley.unit == number and volley.shots for volley in declared)


def spotting_terms(unit: Unit, shot: Shot, declared: list[Volley]) -> Terms:
    """What a shot's target number gains because its 'Mech also spots, or because its spotter also fires."""
    terms: Terms = ()
    if is_spotting(unit, declared):
        terms += (("also spotting", SPOTTING_AND_FIRING),)
    if has_fired(shot.spotter, declared):
        terms += (("spotter also fires", SPOTTING_AND_FIRING),)
    return terms


def torpedo_aim(battle: Battle, unit: Unit, target: Unit) -> Aim | str:
    """The aim of a torpedo between two submerged 'Mechs, or why it cannot run. It needs water all the way."""
    ground = battle.ground
    if not (ground.submerged(unit.at, unit.prone) and ground.submerged(target.at, target.prone)):
        return "torpedoes run only between submerged 'Mechs"
    for step in line(unit.at, target.at):
        if not all(ground.terrain[at].water for at in step if at in ground.terrain):
            return "there is dry land in the way"
    return aim_along(battle, unit, target, Sight(modifier=0, covered=False), seen_from=unit.at)
