"""Carrying infantry and cargo, in transports or on OmniMechs.

Rulebook: "Special Equipment and Abilities".
"""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.engine.hexes import distance, hex_name, neighbours
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.marching import arrive
from mechforge.games.battleforce2.rules.special import hiding, minefields
from mechforge.games.battleforce2.rules.unit import Member, Unit
from mechforge.units.hexmap import Hex


class Handling(NamedTuple):
    """The unit `carrier` loads the unit `rider` or, if there is a hex `to`, unloads it there."""

    carrier: int
    rider: int
    to: Hex | None = None


class ChooseHandling(Listed[Handling | None]):
    """What to load or unload next. It is asked both before and after the ground units move.

    None ends the loading and unloading, and is not offered while a rider must get out.
    """

    log_name = "ChooseHandling"
    choice_type = Handling | None
    after_moving = False


def _tons(unit: Unit, ability: str) -> int:
    """The tons that a unit can carry (`tran`), or that it weighs as cargo (`car`)."""
    return sum(member.has.get(ability, 0) for member in unit.alive)


def _spare_tons(carrier: Unit) -> int:
    """The room left in a unit's transports. It is below 0 if losses have left them overloaded."""
    carried = sum(_tons(rider, "car") for rider in carrier.riders if not rider.rides_omnimechs)
    return _tons(carrier, "tran") - carried


def _fits_inside(carrier: Unit, rider: Unit) -> bool:
    cargo = all("car" in member.has for member in rider.alive)
    return cargo and "tran" in carrier.has and _tons(rider, "car") <= _spare_tons(carrier)


def _free_omnimechs(carrier: Unit) -> list[Member]:
    return [each for each in carrier.alive if each.kind == "mech" and "omni" in each.has and not each.rider]


def fits(carrier: Unit, rider: Unit) -> bool:
    """Whether one unit has room for another.

    An OmniMech carries one element of battle armor. Transports share their load out as they like.
    """
    if carrier is rider or rider.riders or carrier.carrier:
        return False
    if _fits_inside(carrier, rider):
        return True
    all_battle_armor = all(member.kind == "battle armor" for member in rider.alive)
    return all_battle_armor and len(rider.alive) <= len(_free_omnimechs(carrier))


def load(carrier: Unit, rider: Unit) -> None:
    """Put one unit aboard another: inside if it fits there, and otherwise on the OmniMechs."""
    if not _fits_inside(carrier, rider):
        for omnimech, member in zip(_free_omnimechs(carrier), rider.alive, strict=False):
            omnimech.rider = member
    rider.where = "aboard"
    rider.carrier = carrier
    rider.position = ""
    rider.hidden = False
    carrier.riders.append(rider)


def _unloadings(field: Field, carrier: Unit, rider: Unit) -> list[Handling]:
    """Each way to set a rider down in a free hex beside its carrier."""
    taken = field.taken(rider.side)
    free = (
        at for at in neighbours(carrier.at) if at not in taken and field.ground.holds(rider.movement_type, at)
    )
    return [Handling(carrier.number, rider.number, at) for at in free]


def _handlings(field: Field, side: int) -> Iterator[Handling]:
    """All the loading and unloading that a side could do. A carrier cannot do both in one turn."""
    units = field.on_ground(side)
    for carrier in units:
        if carrier.morale == "routed" or carrier.done_for_turn or carrier.has.isdisjoint(("tran", "omni")):
            continue
        if carrier.cargo_work != "load":
            for rider in carrier.riders:
                if not rider.loaded_or_unloaded:
                    yield from _unloadings(field, carrier, rider)
        if carrier.cargo_work != "unload":
            for rider in units:
                is_free = not (rider.moved or rider.loaded_or_unloaded or rider.done_for_turn)
                if is_free and distance(rider.at, carrier.at) == 1 and fits(carrier, rider):
                    yield Handling(carrier.number, rider.number)


def _forced_unloadings(field: Field, side: int) -> Iterator[Handling]:
    """The ways to unload the transports that losses have left overloaded."""
    for carrier in field.on_ground(side):
        if _spare_tons(carrier) < 0:
            for rider in carrier.riders:
                yield from _unloadings(field, carrier, rider)


def handle_cargo(battle: Battle, side: int, after_moving: bool) -> Play[None]:
    """Let a side load and unload its carriers.

    A rider does not move in the turn that it is loaded or unloaded, but may attack once it is out.
    """
    units = battle.units[side]
    if not any(unit.kind == "battle armor" or "car" in unit.has for unit in units):
        return
    while True:
        view = battle.view(side)
        options: list[Handling | None] = [] if after_moving else list(_forced_unloadings(view, side))
        if not options:
            options = [*_handlings(view, side), None]
        if options == [None]:
            return
        decision = ChooseHandling(view, options)
        decision.after_moving = after_moving
        choice = yield from ask(decision)
        if choice is None:
            return
        yield from _handle(battle, units[choice.carrier], units[choice.rider], choice.to)


def _handle(battle: Battle, carrier: Unit, rider: Unit, to: Hex | None) -> Play[None]:
    """Load a rider, or unload it into the hex `to`."""
    carrier.cargo_work = "unload" if to else "load"
    rider.loaded_or_unloaded = True
    if carrier.hidden:
        hiding.reveal(battle, carrier)
    battle.count(carrier.side, "units unloaded" if to else "units loaded")
    if to is None:
        load(carrier, rider)
        battle.record("load", f"{carrier.label} takes {rider.label} aboard.", unit=rider.label)
        return
    carrier.riders.remove(rider)
    for member in carrier.members:
        if member.rider in rider.members:
            member.rider = None
    rider.carrier = None
    rider.put_on_map(to, carrier.facing)
    battle.record("unload", f"{carrier.label} sets {rider.label} down in {hex_name(to)}.", unit=rider.label)
    if to in battle.mines:
        yield from minefields.enter(battle, rider)
    if rider.where == "map":
        yield from arrive(battle, rider)
