"""Leaving a transport. It happens straight after the transport's move, outside the order of moves."""

from dataclasses import dataclass
from math import ceil

from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.movement import ChooseMove, make_move
from mechforge.games.alpha_strike.rules.transport import doors_of, in_contact, set_down, set_down_fault
from mechforge.games.alpha_strike.rules.unit import Unit


@dataclass
class Dismount(Decision[Point | None]):
    """The point, touching its `carrier`, at which a carried unit gets off. With None it stays aboard."""

    log_name = "Dismount"
    choice_type = Point | None
    side: int
    battle: Battle
    unit: Unit
    carrier: Unit

    def candidates(self) -> list[Point | None]:
        return [None, *(at for at in doors_of(self.carrier) if not self.refusal(at))]

    def refusal(self, choice: Point | None) -> str | None:
        if choice is None:
            return None
        if fault := set_down_fault(self.battle, self.unit, choice):
            return fault
        if not in_contact(on_the_ground(self.battle.terrain, self.unit.mobility, choice), self.carrier.spot):
            return "the unit must be placed in base-to-base contact with its transport"
        return None


def let_passengers_off(battle: Battle, table: Table, carrier: Unit) -> Play[None]:
    """Let each unit aboard a transport that has just moved dismount, and then move and attack as it may.

    Nobody leaves a transport that sprinted or is airborne, or one that they mounted this turn.
    """
    if carrier.mode == "sprint" or carrier.airborne or not carrier.entered:
        return
    for unit in list(carrier.passengers):
        has_just_mounted = unit.mode is not None
        if has_just_mounted or unit.fate:
            continue
        at = yield from ask(Dismount(unit.side, battle, unit, carrier))
        if at is not None:
            yield from _dismount(battle, table, unit, carrier, at)


def _dismount(battle: Battle, table: Table, unit: Unit, carrier: Unit, at: Point) -> Play[None]:
    """Set a unit down, and let it move half its Move. It may jump only from an OMNI unit."""
    set_down(battle, unit, at)
    text = f"{unit} dismounts from {carrier} at ({at[0]:.1f}, {at[1]:.1f})."
    table.record("dismount", text, unit=unit.number, carrier=carrier.number)
    unit.dismounted = True
    unit.may_sprint = False
    unit.move = ceil(unit.move / 2)
    unit.jump = ceil(unit.jump / 2) if carrier.profile.omni else 0
    move = yield from ask(ChooseMove(unit.side, battle, [unit]))
    make_move(battle, table, move)
    unit.update_movement()
