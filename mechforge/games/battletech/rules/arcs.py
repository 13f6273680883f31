"""Firing arcs, the side that an attack strikes, and the Reaction Phase, in which torsos twist."""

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


def arc_at(degrees: float) -> int:
    """An arc's edge belongs to the one nearer the front."""
    return FRONT if abs(degrees) <= 60 else REAR if abs(degrees) > 120 else RIGHT if degrees > 0 else LEFT


def arcs_of(part: Part, training: bool = False) -> tuple[int, ...]:
    if part.rear:
        return (REAR,)
    return (FRONT, ARM_ARCS[part.location]) if part.location in ARM_ARCS and not training else (FRONT,)


def bears(unit: Unit, part: Part, at: Hex) -> bool:
    """Weapons in the legs follow the feet, and all others the torso."""
    facing = unit.facing if part.location in LEGS else unit.torso
    return arc_at(off_facing(unit.at, facing, at)) in arcs_of(part, unit.training)


def sides_toward(unit: Unit, attacker: Hex) -> list[int]:
    """The side struck from there, or the two at a corner."""
    return sorted({HEXSIDES[(facing - unit.torso) % 6] for facing in facings_toward(unit.at, attacker)})


@dataclass
class ChooseSide(PickOne):
    """An attack comes exactly between two sides, and the defender picks."""

    log_name = "ChooseSide"
    side: int
    unit: Unit
    options: list[int | None]


def side_struck(unit: Unit, attacker: Hex) -> Play[int]:
    sides = sides_toward(unit, attacker)
    chosen = (yield from ask(ChooseSide(unit.side, unit, [*sides]))) if len(sides) > 1 else sides[0]
    assert chosen is not None
    return chosen


class Twist(NamedTuple):
    """`hexsides` is -1 for left, 0 or 1."""

    unit: int
    hexsides: int = 0


@dataclass
class ChooseTwist(Decision[Twist]):
    log_name = "ChooseTwist"
    choice_type = Twist
    battle: Battle
    side: int
    units: list[Unit]

    def candidates(self) -> list[Twist]:
        return [Twist(unit.number, hexsides) for unit in self.units for hexsides in (0, -1, 1)]


def can_twist(unit: Unit) -> bool:
    return unit.able and not (unit.training or unit.prone) and bool(unit.machine.arms)


def reaction_phase(battle: Battle, table: Table) -> Play[None]:
    """The side that won the Initiative goes first."""

    def twist(side: int, units: list[Unit]) -> Play[Twist]:
        choice = yield from ask(ChooseTwist(battle, side, units))
        unit = battle.units[choice.unit]
        unit.twist = choice.hexsides
        if unit.twist:
            way = "right" if unit.twist > 0 else "left"
            table.record("twist", f"{unit} twists to the {way}.", unit=unit.number, hexsides=unit.twist)
        return choice

    table.record("phase", "Reaction")
    yield from alternate([unit for unit in battle.active if can_twist(unit)], battle.winner, twist)
