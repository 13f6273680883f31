"""Carrying infantry: who may ride what, mounting, and what becomes of those aboard a lost transport.

A carried unit is off the table, and is not among its side's `active` units, until it is set down again.
"""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point, rounded, step
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.terrain import BASE, HEIGHT, TOUCH, Spot
from mechforge.games.alpha_strike.rules.unit import Unit

DEGREES_BETWEEN_DOORS = 30
"""The places round a transport that are offered for dismounting are this far apart."""


class Berth(NamedTuple):
    """A place aboard the unit numbered `carrier`: inside it, or riding on the `outside`."""

    carrier: int
    outside: bool = False


@dataclass
class Embark(Decision[Berth | None]):
    """Where an infantry unit starts the game: in one of `berths`, or with None on its own feet."""

    log_name = "Embark"
    choice_type = Berth | None
    side: int
    battle: Battle
    unit: Unit
    berths: list[Berth]

    def candidates(self) -> list[Berth | None]:
        return [None, *self.berths]


def berths_for(battle: Battle, unit: Unit) -> list[Berth]:
    """Every place aboard a friend that has room for a unit, however far away it is."""
    if not unit.type.is_infantry:
        return []
    return [
        Berth(carrier.number, outside)
        for carrier in battle.sides[unit.side].active
        for outside in (False, True)
        if _has_room(carrier, unit, outside)
    ]


def _has_room(carrier: Unit, unit: Unit, outside: bool) -> bool:
    """Whether a unit fits inside a carrier (CAR and IT), or may ride on it (MEC, XMEC and OMNI)."""
    if carrier.type.is_infantry:
        return False
    if outside:
        may_ride = unit.profile.rides == "XMEC" or (unit.profile.rides == "MEC" and carrier.profile.omni)
        return may_ride and carrier.rider is None
    return 0 < unit.profile.bulk <= room_left(carrier)


def room_left(carrier: Unit) -> Decimal:
    """The CAR that a transport still has room for inside."""
    inside = [each for each in carrier.passengers if each is not carrier.rider]
    return carrier.profile.hold - sum(each.profile.bulk for each in inside)


def mount_fault(battle: Battle, unit: Unit, berth: Berth, end: Spot) -> str | None:
    """Why a unit whose move ends at `end` cannot then take a berth, or None if it can."""
    carrier = battle.in_play(berth.carrier, unit.side)
    if carrier is None or berth not in berths_for(battle, unit):
        return "that unit has no room for this one"
    if unit.dismounted:
        return "a unit cannot dismount and mount in one turn"
    if carrier.mode is not None:
        return "a transport must be mounted before it moves"
    if carrier.airborne:
        return "a transport must land to be mounted"
    if not carrier.entered or not in_contact(end, carrier.spot):
        return "the unit must be in base-to-base contact with its transport"
    return None


def in_contact(first: Spot, second: Spot) -> bool:
    """Whether two bases touch. Those that are as far apart in height as a 'Mech is tall do not."""
    return gap(first.at, second.at) <= TOUCH and abs(first.level - second.level) < HEIGHT


def board(battle: Battle, table: Table, unit: Unit, berth: Berth) -> None:
    """Take a unit off the table and put it aboard a transport, which then cannot sprint this turn."""
    carrier = battle.units[berth.carrier]
    battle.sides[unit.side].active.remove(unit)
    unit.entered = False
    unit.carrier = carrier
    unit.spot = Spot(carrier.spot.at)
    carrier.passengers.append(unit)
    carrier.may_sprint = False
    if berth.outside:
        carrier.rider = unit
        carrier.update_movement()
    where = "rides on" if berth.outside else "boards"
    table.record("mount", f"{unit} {where} {carrier}.", unit=unit.number, carrier=carrier.number)


def embark(battle: Battle, table: Table, units: list[Unit]) -> Play[None]:
    """Before the game, let each of these units start aboard a transport, if any has room for it."""
    for unit in units:
        if berths := berths_for(battle, unit):
            berth = yield from ask(Embark(unit.side, battle, unit, berths))
            if berth is not None:
                board(battle, table, unit, berth)


def doors_of(carrier: Unit) -> Iterator[Point]:
    """Points all round a transport at which a base touches its own, starting with the one behind it."""
    for degrees in range(0, 360, DEGREES_BETWEEN_DOORS):
        yield rounded(step(carrier.spot.at, carrier.facing + 180 + degrees, BASE))


def set_down_fault(battle: Battle, unit: Unit, at: Point) -> str | None:
    """Why a carried unit cannot be put on the table at a point, or None if it can."""
    if not battle.terrain.holds(at):
        return "that is off the table"
    spot = on_the_ground(battle.terrain, unit.mobility, at)
    if other := battle.occupant(at, unit):
        return f"{other} is there"
    if spot.roof is not None and battle.overloads(unit, spot.roof):
        return "the roof cannot bear it"
    return spot.fault or None


def set_down(battle: Battle, unit: Unit, at: Point) -> None:
    """Put a carried unit back on the table."""
    _leave_carrier(unit)
    unit.spot = on_the_ground(battle.terrain, unit.mobility, at)
    unit.entered = True
    insort(battle.sides[unit.side].active, unit, key=lambda each: each.number)


def _leave_carrier(unit: Unit) -> None:
    if carrier := unit.carrier:
        unit.carrier = None
        carrier.passengers.remove(unit)
        if carrier.rider is unit:
            carrier.rider = None


def settle_passengers(battle: Battle, table: Table, carrier: Unit) -> None:
    """Once a turn's damage takes effect, remove a dead rider, and empty a transport that is lost.

    Those inside share its fate. Battle armor on the outside of a wreck is placed beside it.
    """
    for unit in list(carrier.passengers):
        if carrier.fate == "withdrew" and not unit.fate:
            unit.fate = "withdrew"
        elif carrier.fate and not unit.fate:
            if unit is carrier.rider and _drop_beside(battle, table, unit, carrier):
                continue
            unit.fate = "lost with its transport"
            table.record("destroyed", f"{unit} is lost with {carrier}.", unit=unit.number)
        if unit.fate:
            _leave_carrier(unit)
            unit.gone = True
            table.record("removed", f"{unit} is removed.", unit=unit.number)


def _drop_beside(battle: Battle, table: Table, rider: Unit, wreck: Unit) -> bool:
    """Place a rider beside its carrier's wreck. False if there is nowhere for it to stand."""
    for at in doors_of(wreck):
        if not set_down_fault(battle, rider, at):
            set_down(battle, rider, at)
            text = f"{rider} is thrown clear of {wreck}, at ({at[0]:.1f}, {at[1]:.1f})."
            table.record("dismount", text, unit=rider.number, carrier=wreck.number)
            return True
    return False
