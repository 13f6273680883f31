"""Firing arcs, torso twists and arm flips, the side that an attack strikes, and the Reaction Phase.

Rulebook: Picking A Target, Hit Location, and Reacting To Movement.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.location import LA, LEGS, RA
from mechforge.engine.hexes import facings_toward, off_facing
from mechforge.engine.match import Decision, PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.machine import Part
from mechforge.games.battletech.rules.tables import FRONT, LEFT, REAR, RIGHT
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

HEXSIDES = (FRONT, FRONT, RIGHT, REAR, LEFT, FRONT)
"""The side of a 'Mech at each hexside, clockwise from its facing."""
ARM_ARCS = {LA: LEFT, RA: RIGHT}
"""The side arc that each arm covers, as well as the forward arc."""
FORWARD_ARC_DEGREES = 60
SIDE_ARC_DEGREES = 120


def arc_at(degrees: float) -> int:
    """The arc that lies this many degrees clockwise from straight ahead.

    The edge between two arcs belongs to the one nearer the front.
    """
    if abs(degrees) <= FORWARD_ARC_DEGREES:
        return FRONT
    if abs(degrees) > SIDE_ARC_DEGREES:
        return REAR
    return RIGHT if degrees > 0 else LEFT


def arcs_of(part: Part, training: bool = False) -> tuple[int, ...]:
    """The arcs into which a weapon can fire. The Training rules have no side arcs."""
    if part.rear:
        return (REAR,)
    if part.location in ARM_ARCS and not training:
        return (FRONT, ARM_ARCS[part.location])
    return (FRONT,)


class Stance(NamedTuple):
    """How a 'Mech holds its upper body: twisted left (-1) or right (1), or with its arms flipped."""

    twist: int = 0
    arms_flipped: bool = False


SQUARE = Stance()
"""With no twist and no flip."""


def bears(unit: Unit, part: Part, at: Hex, stance: Stance | None = None) -> bool:
    """Whether a hex is in a weapon's arc, as the 'Mech stands or else in that stance.

    Weapons in the legs follow the feet, and all others the torso. Flipped arms fire only to the rear.
    """
    twist, arms_flipped = stance or (unit.twist, unit.arms_flipped)
    facing = unit.facing if part.location in LEGS else unit.facing + twist
    arc = arc_at(off_facing(unit.at, facing, at))
    if arms_flipped and part.location in ARM_ARCS:
        return arc == REAR
    return arc in arcs_of(part, unit.training)


def sides_toward(unit: Unit, attacker: Hex) -> list[int]:
    """The side that an attack from that hex strikes, or both sides if it comes exactly between two."""
    front = unit.facing_when_struck
    return sorted({HEXSIDES[(facing - front) % 6] for facing in facings_toward(unit.at, attacker)})


@dataclass
class ChooseSide(PickOne):
    """The defender's choice of the side struck, when an attack comes exactly between two sides."""

    log_name = "ChooseSide"
    side: int
    unit: Unit
    options: list[int | None]


def side_struck(unit: Unit, attacker: Hex) -> Play[int]:
    """The side that an attack from that hex strikes. The defender is asked if there is a choice."""
    sides = sides_toward(unit, attacker)
    if len(sides) == 1:
        return sides[0]
    chosen = yield from ask(ChooseSide(unit.side, unit, [*sides]))
    assert chosen is not None
    return chosen


class Twist(NamedTuple):
    """A torso twist. `hexsides` is -1 for left, 0 for none and 1 for right."""

    unit: int
    hexsides: int = 0


@dataclass
class ChooseTwist(Decision[Twist]):
    """A side's choice of which of its `units` reacts next, and how it twists."""

    log_name = "ChooseTwist"
    choice_type = Twist
    battle: Battle
    side: int
    units: list[Unit]

    def candidates(self) -> list[Twist]:
        return [Twist(unit.number, hexsides) for unit in self.units for hexsides in (0, -1, 1)]


def can_twist(unit: Unit) -> bool:
    """Whether a 'Mech may twist its torso. A prone 'Mech cannot, nor a quad, nor any in Training."""
    if not unit.can_act or unit.training or unit.prone:
        return False
    return bool(unit.machine.arms)


def can_flip_arms(unit: Unit) -> bool:
    """Whether a 'Mech may flip its arms. It must be a standing biped, built with no lower arm or hand."""
    if not (unit.edition.weapons.flips_arms and can_twist(unit)) or len(unit.machine.legs) != 2:
        return False
    return not unit.machine.has_forearm


def stances_with_fire(unit: Unit) -> list[Stance]:
    """The stances that a 'Mech may take as it declares its fire. One that is ramming cannot twist."""
    if not unit.edition.weapons.twists_with_fire:
        return [Stance(unit.twist)]
    stances = [SQUARE]
    if can_twist(unit) and not unit.ramming:
        stances += [Stance(twist=-1), Stance(twist=1)]
        if can_flip_arms(unit):
            stances.append(Stance(arms_flipped=True))
    return stances


def take_stance(table: Table, unit: Unit, stance: Stance) -> None:
    """Twist a 'Mech's torso or flip its arms, for the rest of the turn."""
    unit.twist, unit.arms_flipped = stance
    if unit.twist:
        way = "right" if unit.twist > 0 else "left"
        table.record("twist", f"{unit} twists to the {way}.", unit=unit.number, hexsides=unit.twist)
    if unit.arms_flipped:
        table.record("flip", f"{unit} flips its arms.", unit=unit.number)


def reaction_phase(battle: Battle, table: Table) -> Play[None]:
    """Play the Reaction Phase. The side that won the Initiative twists first."""

    def twist(side: int, units: list[Unit]) -> Play[Twist]:
        choice = yield from ask(ChooseTwist(battle, side, units))
        take_stance(table, battle.units[choice.unit], Stance(choice.hexsides))
        return choice

    table.record("phase", "Reaction")
    yield from alternate([unit for unit in battle.active if can_twist(unit)], battle.winner, twist)
