"""Carrying infantry and cargo, in transports or on OmniMechs."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.engine.hexes import distance, hex_name, neighbours
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.marching import arrive
from mechforge.games.battleforce2.rules.special import hiding, minefields
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex


class Handling(NamedTuple):
    """A carrier loads a rider or, with `to`, unloads it there."""

    carrier: int
    rider: int
    to: Hex | None = None


class ChooseHandling(Listed[Handling | None]):
    """Asked before and after the ground units move. None is not offered if a rider must get out."""

    log_name = "ChooseHandling"
    choice_type = Handling | None
    after_moving = False


def _tons(unit: Unit, ability: str) -> int:
    return sum(member.has.get(ability, 0) for member in unit.alive)


def _spare_tons(carrier: Unit) -> int:
    return _tons(carrier, "tran") - sum(
        _tons(rider, "car") for rider in carrier.riders if not rider.rides_omnimechs
    )


def _fits_inside(carrier: Unit, rider: Unit) -> bool:
    cargo = all("car" in member.has for member in rider.alive)
    return cargo and "tran" in carrier.has and _tons(rider, "car") <= _spare_tons(carrier)


def fits(carrier: Unit, rider: Unit) -> bool:
    """An OmniMech carries one element of battle armor. Transports share their load out as they like."""
    if carrier is rider or rider.riders or carrier.carrier:
        return False
    omnis = [m for m in carrier.alive if m.kind == "mech" and "omni" in m.has and not m.rider]
    armored = all(member.kind == "battle armor" for member in rider.alive)
    return _fits_inside(carrier, rider) or (armored and len(rider.alive) <= len(omnis))


def load(carrier: Unit, rider: Unit) -> None:
    if not _fits_inside(carrier, rider):
        omnis = [m for m in carrier.alive if m.kind == "mech" and "omni" in m.has and not m.rider]
        for omni, member in zip(omnis, rider.alive, strict=False):
            omni.rider = member
    rider.where, rider.carrier, rider.position, rider.hidden = "aboard", carrier, "", False
    carrier.riders.append(rider)


def _unloadings(field: Field, carrier: Unit, rider: Unit) -> list[Handling]:
    taken = field.taken(rider.side)
    free = (
        at for at in neighbours(carrier.at) if at not in taken and field.ground.holds(rider.movement_type, at)
    )
    return [Handling(carrier.number, rider.number, at) for at in free]


def _handlings(field: Field, side: int) -> Iterator[Handling]:
    units = field.on_ground(side)
    for carrier in units:
        if carrier.morale == "routed" or carrier.done_for_turn or carrier.has.isdisjoint(("tran", "omni")):
            continue
        if carrier.cargo_work != "load":
            for rider in carrier.riders:
                yield from _unloadings(field, carrier, rider) if not rider.loaded_or_unloaded else ()
        if carrier.cargo_work != "unload":
            for rider in units:
                still = not (rider.moved or rider.loaded_or_unloaded or rider.done_for_turn)
                if still and distance(rider.at, carrier.at) == 1 and fits(carrier, rider):
                    yield Handling(carrier.number, rider.number)


def handle_cargo(battle: Battle, side: int, after_moving: bool) -> Play[None]:
    """A rider does not move in the turn that it is loaded or unloaded, but may attack once it is out."""
    if not any(unit.kind == "battle armor" or "car" in unit.has for unit in battle.units[side]):
        return
    while True:
        view = battle.view(side)
        overloaded = [unit for unit in battle.on_ground(side) if not after_moving and _spare_tons(unit) < 0]
        forced = [
            way for unit in overloaded for rider in unit.riders for way in _unloadings(view, unit, rider)
        ]
        options: list[Handling | None] = [*forced] or [*_handlings(view, side), None]
        decision = ChooseHandling(view, options)
        decision.after_moving = after_moving
        if options == [None] or (choice := (yield from ask(decision))) is None:
            return
        yield from _handle(
            battle, battle.units[side][choice.carrier], battle.units[side][choice.rider], choice.to
        )


def _handle(battle: Battle, carrier: Unit, rider: Unit, to: Hex | None) -> Play[None]:
    carrier.cargo_work, rider.loaded_or_unloaded = "unload" if to else "load", True
    if carrier.hidden:
        hiding.reveal(battle, carrier)
    battle.count(carrier.side, "units unloaded" if to else "units loaded")
    if to is None:
        load(carrier, rider)
        battle.record("load", f"{carrier.label} takes {rider.label} aboard.", unit=rider.label)
        return
    carrier.riders.remove(rider)
    for member in carrier.members:
        member.rider = None if member.rider in rider.members else member.rider
    rider.where, rider.carrier, rider.at, rider.facing = "map", None, to, carrier.facing
    battle.record("unload", f"{carrier.label} sets {rider.label} down in {hex_name(to)}.", unit=rider.label)
    if to in battle.mines:
        yield from minefields.enter(battle, rider)
    if rider.where == "map":
        yield from arrive(battle, rider)
