"""What a physical attack can reach: in which direction, at what height, and on which hit table."""

from mechforge.core.location import Location
from mechforge.engine.hexes import neighbour, off_facing
from mechforge.games.battletech.rules.arcs import ARM_ARCS, arc_at
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import FULL_TABLE, KICK_TABLE, PUNCH_TABLE
from mechforge.games.battletech.rules.options import KICK, PUSH
from mechforge.games.battletech.rules.tables import FRONT, REAR
from mechforge.games.battletech.rules.unit import Unit

SPOKEN_FOR = "a 'Mech can be the target of only one charge, push or death from above a turn"

# An attack is known here by the table that it uses on level ground. A claw thus reaches as a punch does,
# and any other melee weapon as a club does.
_PUNCH = PUNCH_TABLE
_KICK = KICK_TABLE
_CLUB = FULL_TABLE

_AGAINST_STANDING = {
    1: {_PUNCH: KICK_TABLE, _CLUB: KICK_TABLE},
    0: {_PUNCH: PUNCH_TABLE, _KICK: KICK_TABLE, _CLUB: FULL_TABLE},
    -1: {_KICK: PUNCH_TABLE, _CLUB: PUNCH_TABLE},
}
"""The attacks that reach a standing target so many levels up, with the hit table of each."""
_AGAINST_PRONE = {
    1: {_PUNCH: FULL_TABLE, _CLUB: FULL_TABLE},
    0: {_KICK: FULL_TABLE, _CLUB: FULL_TABLE},
}


def hit_tables(battle: Battle, rise: int, target_prone: bool) -> dict[str, str]:
    """The attacks that can reach a target in the next hex, `rise` levels up, and where they strike it.

    Each key is an attack's usual hit table, and its value is the table that it uses against this target.
    """
    if not battle.edition.physical.height_matters:
        return {} if rise else _AGAINST_STANDING[0]
    return (_AGAINST_PRONE if target_prone else _AGAINST_STANDING).get(rise, {})


def hit_tables_against(battle: Battle, unit: Unit, target: Unit) -> dict[str, str]:
    """The `hit_tables` of one 'Mech against another, as they now stand."""
    return hit_tables(battle, battle.floor(target.at) - battle.floor(unit.at), target.prone)


def kicking_legs(unit: Unit) -> tuple[Location, ...]:
    """The legs with which a 'Mech can kick: its first two, and a quad's rear two if the edition allows."""
    legs = unit.machine.legs
    return legs if len(legs) == 4 and unit.edition.physical.quads_kick_backward else legs[:2]


def is_rear_leg(unit: Unit, leg: Location) -> bool:
    return leg not in unit.machine.legs[:2]


def kick_reaches(unit: Unit, leg: Location, degrees: float) -> bool:
    """Whether a leg can kick a target that is so many degrees off the facing of the 'Mech's feet."""
    if is_rear_leg(unit, leg):
        return arc_at(degrees) == REAR
    if unit.edition.physical.kicks_reach_forward_arc:
        return arc_at(degrees) == FRONT
    return degrees == 0


def can_kick_toward(unit: Unit, degrees: float) -> bool:
    """Whether any of a 'Mech's legs can kick in that direction."""
    return any(kick_reaches(unit, leg, degrees) for leg in kicking_legs(unit))


def direction_refusal(unit: Unit, kind: str, limb: Location | None, target: Unit) -> str | None:
    """Why a target lies in the wrong direction for an attack. Kicks and pushes go by the feet."""
    if kind == PUSH:
        is_ahead = target.at == neighbour(unit.at, unit.facing)
        return None if is_ahead else "the target must be straight ahead of the feet"
    if kind == KICK and limb:
        if kick_reaches(unit, limb, off_facing(unit.at, unit.facing, target.at)):
            return None
        if is_rear_leg(unit, limb):
            return "a rear leg kicks only into the rear arc"
        where = "in the arc ahead" if unit.edition.physical.kicks_reach_forward_arc else "straight ahead"
        return f"the target must be {where} of the feet"
    arc = arc_at(off_facing(unit.at, unit.torso, target.at))
    if arc == FRONT or (limb and ARM_ARCS.get(limb) == arc):
        return None
    return "the target is outside the arc of that attack"


def is_spoken_for(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether a charge, push or death from above by another 'Mech bars one by `unit` on that target."""
    if not battle.edition.physical.one_displacing_attack_a_target:
        return False
    return any(target in (other.ramming, other.pushing) for other in battle.active if other is not unit)
