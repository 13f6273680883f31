"""How far a 'Mech can jump, and what it can clear. Rulebook: Jumping."""

from mechforge.engine.hexes import distance, neighbours, ring, within
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.unit import JUMP, STILL, Unit
from mechforge.units.hexmap import Hex


def jump_mp(battle: Battle, unit: Unit) -> int:
    """The Jumping MP that a 'Mech has where it stands. It has none once it has begun to walk or run.

    Where water stops jets, depth 1 covers those in the legs, and deeper water covers all.
    """
    mp = unit.allowance(JUMP) if unit.mode in (STILL, JUMP) else 0
    depth = battle.ground.terrain[unit.at].water
    if mp and depth and battle.edition.movement.water_stops_jets:
        return unit.condition.wading_jump_mp if depth == 1 else 0
    return mp


def hexes_in_jump(battle: Battle, unit: Unit) -> set[Hex]:
    """The hexes of the map that a jump can reach, whether or not they are free.

    Where a jump must clear hills, it may take any of the shortest paths, and can pass over no hex that is
    more levels above its start than it has Jumping MP.
    """
    mp = jump_mp(battle, unit)
    terrain = battle.ground.terrain
    in_range = terrain.keys() & within(unit.at, mp)
    ceiling = battle.floor(unit.at) + mp
    if not battle.edition.movement.jumps_must_clear_hills or battle.ground.highest <= ceiling:
        return in_range
    reached = {unit.at}
    for hexes in range(1, mp + 1):
        for at in ring(unit.at, hexes):
            if at in terrain and terrain[at].level <= ceiling:
                nearer = [other for other in neighbours(at) if distance(unit.at, other) < hexes]
                if not reached.isdisjoint(nearer):
                    reached.add(at)
    return reached
