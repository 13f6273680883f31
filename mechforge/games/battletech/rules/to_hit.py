"""The number that a shot needs."""

from bisect import bisect_right
from typing import NamedTuple

from mechforge.engine.hexes import distance, line
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.heat import cloaks
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, Unit
from mechforge.units.hexmap import Hex

ATTACKER_MOVEMENT = {STILL: 0, WALK: 1, RUN: 2, JUMP: 3}
FIRING_PRONE, SMOKE, AT_THE_HEAD = 2, 2, 3
ECM_HEXES = 6
ARTEMIS_V = 3
MOVED = {STILL: "stood", WALK: "walked", RUN: "ran", JUMP: "jumped"}
_BANDS = ("short range", "medium range", "long range")

Terms = tuple[tuple[str, int], ...]
"""What a target number is the sum of: a base, and then modifiers."""


def total(terms: Terms) -> int:
    return sum([value for _, value in terms])


def itemised(terms: Terms) -> str:
    """As in `7 (gunnery 4, walked +1, medium range +2)`."""
    parts = [f"{name} {value:+}" for name, value in terms[1:] if value]
    return f"{total(terms)} ({', '.join((f'{terms[0][0]} {terms[0][1]}', *parts))})"


class Aim(NamedTuple):
    """All that a shot at one target needs, whatever the weapon.

    `spotted` is the distance that sets the range band, which C3 may shorten. `evasion` is the target's
    movement modifier, and `cloaks` how many systems hide it.
    """

    distance: int
    spotted: int
    terms: Terms
    covered: bool = False
    evasion: int = 0
    cloaks: int = 0
    jammed: bool = False

    @property
    def number(self) -> int:
        return total(self.terms)


def evasion(battle: Battle, mode: str, hexes: int) -> int:
    return bisect_right(battle.tables.target_movement, hexes) + (mode == JUMP)


def prone_modifier(battle: Battle, hexes: int) -> int:
    """For a prone target at that distance."""
    return 0 if battle.training else -2 if hexes == 1 else 1


def smoke_modifier(battle: Battle, start: Hex, end: Hex) -> int:
    return SMOKE if start in battle.smoke or end in battle.smoke else 0


def own_terms(battle: Battle, unit: Unit, mode: str) -> Terms:
    """A sound quad fires as well lying down."""
    return (
        ("gunnery", unit.gunnery),
        (MOVED[mode], ATTACKER_MOVEMENT[mode]),
        ("heat", battle.tables.heat[unit.heat].fire),
        ("lying down", FIRING_PRONE * (unit.prone and not unit.condition.steady)),
    )


def own_number(battle: Battle, unit: Unit, mode: str) -> int:
    return total(own_terms(battle, unit, mode))


def aim_at(battle: Battle, unit: Unit, target: Unit) -> Aim | None:
    """None if there is no line of sight."""
    if not (sight := battle.ground.sight(unit.at, target.at, unit.prone, target.prone)):
        return None
    hexes, moving = distance(unit.at, target.at), evasion(battle, target.mode, target.hexes)
    terms = (
        *own_terms(battle, unit, unit.mode),
        ("target's move", moving),
        ("prone target", prone_modifier(battle, hexes) if target.prone else 0),
        ("terrain", sight.modifier),
        ("smoke", smoke_modifier(battle, unit.at, target.at)),
    )
    hidden = len(cloaks(target)) if target.cloaked and not target.shutdown else 0
    spotted = min(hexes, _spotted(battle, unit, target)) if unit.fighter.network else hexes
    return Aim(hexes, spotted, terms, sight.covered, moving, hidden, jammed(battle, unit, target.at))


def range_terms(mode: Mode, hexes: int, spotted: int | None = None) -> Terms | None:
    """None if it is out of range. `equipment` takes in the weapon, its arm, sensors and fire control."""
    if hexes > mode.ranges[2]:
        return None
    band = mode.band(spotted or hexes) or 0
    return (
        (_BANDS[band], 2 * band),
        ("minimum range", max(0, mode.min_range - hexes + 1)),
        ("equipment", mode.to_hit[band]),
    )


def shot_terms(mode: Mode, aim: Aim) -> Terms | None:
    if (ranged := range_terms(mode, aim.distance, aim.spotted)) is None:
        return None
    terms = aim.terms + ranged
    if aim.cloaks:
        terms += (("stealth", aim.cloaks * (mode.band(aim.spotted) or 0)),)
    if mode.effect == "precision":
        terms += (("precision ammunition", -min(2, aim.evasion)),)
    if mode.guidance == ARTEMIS_V and not aim.jammed:
        terms += (("Artemis V", -1),)
    return terms


def target_number(mode: Mode, aim: Aim) -> int | None:
    terms = shot_terms(mode, aim)
    return None if terms is None else total(terms)


def jammed(battle: Battle, unit: Unit, to: Hex) -> bool:
    """Whether its line to a hex touches an enemy's ECM field. Stealth armor takes up its own suite."""
    for other in battle.active:
        if other.side != unit.side and "ecm" in other.condition.working and not other.shutdown:
            hexes = (unit.at, to, *(step[0] for step in line(unit.at, to)))
            busy = other.cloaked and "stealth" in other.machine.traits
            if not busy and any(distance(other.at, at) <= ECM_HEXES for at in hexes):
                return True
    return False


def _spotted(battle: Battle, unit: Unit, target: Unit) -> int:
    """The distance from the nearest 'Mech of its network that sees the target. Slaves need a master."""
    members = [
        each
        for each in battle.units
        if (each.side, each.fighter.network) == (unit.side, unit.fighter.network)
    ]
    linked = [
        each
        for each in members
        if each in battle.active
        and not each.shutdown
        and each.condition.working.keys() & {"network", "master"}
        and not jammed(battle, each, unit.at)
    ]
    needs_master = any(part.role == "master" for each in members for part in each.machine.parts)
    if unit not in linked or (
        needs_master and not any("master" in each.condition.working for each in linked)
    ):
        linked = [unit]
    sight = battle.ground.sight
    return min(
        distance(each.at, target.at) for each in linked if sight(each.at, target.at, each.prone, target.prone)
    )
