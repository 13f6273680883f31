"""The orders of a Movement Phase, and which of them are legal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from mechforge.engine.match import Decision
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import HEXES, NEIGHBOURS, distances
from mechforge.games.planetary_assault.rules.movement import allowance, beneath, destinations, mp_left
from mechforge.games.planetary_assault.rules.space import NADIR, ZENITH, on_surface
from mechforge.games.planetary_assault.rules.terms import ATTACKER, EXTRACTION, RAID
from mechforge.games.planetary_assault.rules.transport import may_carry, room, spaces
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View, World

T = TypeVar("T")
MOVE, LAND, LOAD, UNLOAD, DROP, RECON, STRIKE = "move", "land", "load", "unload", "drop", "recon", "strike"
TAKE, JUMP, CHARGE, ESCAPE = "take", "jump", "charge", "escape"


class Order(NamedTuple):
    """`to` is where the unit moves, lands, drops its troops, or ends up after a strike.

    `others` are the side's own units to load, unload or drop, or the enemy's to recon or strike.
    """

    kind: str
    unit: int
    to: int | None = None
    others: tuple[int, ...] = ()


@dataclass(slots=True)
class Command(Decision[Order | None]):
    """One order, or None to end the Movement Phase. `given` counts those before it in the phase.

    A unit may move in several legs, loading or dropping between them, until another unit moves.
    """

    log_name = "Command"
    choice_type = Order | None
    side: int
    view: View
    given: int = 0

    def refusal(self, choice: Order | None) -> str | None:
        if choice is None:
            return None
        view = self.view
        if choice.kind not in _CHECKS or choice.unit not in range(len(view.units)):
            return "there is no such order, or no such unit"
        unit = view.units[choice.unit]
        if not (unit.deployed or (unit.away and not unit.carrier and choice.kind == CHARGE)):
            return f"{unit.tag} is not on the map"
        if not (view.world.detected or unit.alert):
            return f"{unit.tag} cannot move until the raid is detected"
        if len(set(choice.others)) < len(choice.others):
            return "a unit is named twice"
        return _CHECKS[choice.kind](view, unit, choice)

    def candidates(self) -> list[Order | None]:
        """A few orders of each kind for a few units, which change from one order to the next."""
        view, salt = self.view, 5 * self.given + 7 * self.view.world.turn
        units = [unit for unit in view.units if unit.deployed or unit.away]
        first = salt % max(1, len(units))
        found: list[Order | None] = [None]
        for unit in units[first:] + units[:first]:
            found += [order for order in _proposals(view, unit, salt) if not self.refusal(order)]
            if len(found) > 10:
                break
        return found


def _some(things: Sequence[T], salt: int, count: int = 3) -> Sequence[T]:
    stride = len(things) // count + 1
    return things[salt % stride :: stride]


def _proposals(view: View, unit: Unit, salt: int) -> Iterator[Order]:
    number = unit.number
    yield from (Order(kind, number) for kind in (TAKE, JUMP, CHARGE, ESCAPE))
    if not unit.deployed:
        return
    here, ways = unit.at, list(destinations(view, unit))
    onward = [to for to in ways if on_surface(to) == on_surface(here)]
    below = [at for at in beneath(here) if at in view.world.surface.land]
    met = [each.place for each in view.contacts if each.place in ways]
    for to in dict.fromkeys([*_some(onward, salt), *_some(met, salt, 2), *ways[-1:]]):
        yield Order(MOVE, number, to)
    yield from (Order(LAND, number, at) for at in _some(below, salt, 6))
    for passenger in _some(unit.cargo, salt):
        yield Order(UNLOAD, number, None, (passenger.number,))
        yield from (Order(DROP, number, at, (passenger.number,)) for at in _some(below, salt, 1) or [here])
    if room(unit):
        yield from (Order(LOAD, number, None, (e.number,)) for e in view.deployed if e.place == here)
    if ways and on_surface(here):
        far = distances(here)
        for contact in _some([e for e in view.contacts if on_surface(e.place) and far[e.place] < 4], salt):
            yield Order(RECON, number, None, (contact.number,))
            yield Order(STRIKE, number, here, (contact.number,))


def _move(view: View, unit: Unit, order: Order) -> str | None:
    return None if order.to in destinations(view, unit) else f"{unit.tag} cannot get there"


def _land(view: View, unit: Unit, order: Order) -> str | None:
    if unit.arm not in arms.AEROSPACE or not unit.unmoved or not beneath(unit.at):
        return "only a fighter or DropShip in orbit can land, and it does so instead of moving"
    below = order.to in beneath(unit.at) and order.to in view.world.surface.land
    return None if below else "that is not a land hex beneath its orbit zone"


def _load(view: View, unit: Unit, order: Order) -> str | None:
    if not order.others or any(number not in range(len(view.units)) for number in order.others):
        return "name the units that board"
    passengers = [view.units[number] for number in order.others]
    for each in passengers:
        if not (each.deployed and each.place == unit.place and may_carry(unit, each)):
            return f"{each.tag} is not here, or is not a unit that {unit.tag} can carry"
        if not each.unmoved or not (view.world.detected or each.alert):
            return f"{each.tag} can board only instead of moving"
    return None if sum(map(spaces, passengers)) <= room(unit) else f"{unit.tag} has no room for them"


def can_occupy(world: World, arm: str, place: int) -> bool:
    return world.surface.holds(arm, place) if on_surface(place) else arm in arms.SPACEGOING


def _aboard(unit: Unit, order: Order) -> list[Unit]:
    """The named passengers, or none if any is not one."""
    passengers = [each for each in unit.cargo if each.number in order.others]
    return passengers if len(passengers) == len(order.others) else []


def _unload(view: View, unit: Unit, order: Order) -> str | None:
    if not (passengers := _aboard(unit, order)):
        return f"{unit.tag} does not carry those units"
    fit = all(can_occupy(view.world, each.arm, unit.at) for each in passengers)
    return None if fit else "they cannot be put down here"


def _drop(view: View, unit: Unit, order: Order) -> str | None:
    passengers = _aboard(unit, order)
    if unit.arm != arms.DROPSHIP or not passengers or any(e.arm not in arms.DROPPABLE for e in passengers):
        return "only a DropShip's 'Mechs and battle armor can be dropped"
    if unit.has_dropped:
        return f"{unit.tag} has made its combat drop for this turn"
    below = order.to in (*beneath(unit.at), unit.at) and order.to in view.world.surface.land
    return None if below else "that is not a land hex beneath it"


def _recon(view: View, unit: Unit, order: Order) -> str | None:
    contacts = [each for each in view.contacts if each.number in order.others and not each.counter]
    if not contacts or len(contacts) < len(order.others) or len({each.place for each in contacts}) > 1:
        return "name face-down enemy units in one hex"
    if not on_surface(unit.at) or contacts[0].place not in NEIGHBOURS[unit.at] or unit.arm == arms.CONVOY:
        return f"{unit.tag} cannot recon that hex"
    if unit.has_scouted or unit.dropped or unit.boarded:
        return f"{unit.tag} can make no recon attempt this turn"
    enough = len(contacts) <= allowance(view.world, unit) - unit.spent
    return None if enough else f"{unit.tag} needs 1 MP for each unit"


def can_strike(unit: Unit) -> bool:
    """Fighters and assault DropShips attack on the move."""
    return (
        (unit.arm == arms.FIGHTER or unit.counter.code == "DA")
        and on_surface(unit.at)
        and not unit.has_struck
    )


def _strike(view: View, unit: Unit, order: Order) -> str | None:
    if not can_strike(unit):
        return f"{unit.tag} cannot attack on the move"
    target = view.contact(order.others[0]) if len(order.others) == 1 else None
    if target is None or not on_surface(target.place):
        return "name one enemy unit on the planetary map"
    if target.arm == arms.CONVOY:
        return "a convoy can be attacked only on the battle board"
    if order.to is None or order.to not in HEXES or order.to == target.place:
        return "the move must end in a hex other than the target's"
    far = distances(target.place)
    return None if far[unit.at] + far[order.to] <= mp_left(view.world, unit) else f"{unit.tag} lacks the MP"


def _take(view: View, unit: Unit, _order: Order) -> str | None:
    world = view.world
    if world.terms.kind != EXTRACTION or unit.side != ATTACKER or world.headquarters != unit.place:
        return "there is no extraction target here for it to take"
    if unit.bears_target or world.target_moved or unit.stopped:
        return "the target can move only once a turn"
    able = unit.arm in arms.GROUND or unit.arm == arms.VTOL or unit.counter.transport
    return None if able else "only a ground unit, a VTOL or a transport can carry it"


def _jump(_view: View, unit: Unit, _order: Order) -> str | None:
    if not unit.jumps or unit.charging:
        return f"{unit.tag} has no charged jump drive"
    ready = unit.place in (ZENITH, NADIR) and unit.unmoved
    return None if ready else "a ship jumps out only if it starts the phase at the zenith or nadir"


def _charge(_view: View, unit: Unit, _order: Order) -> str | None:
    idle = unit.unmoved and unit.due is None
    return None if idle and unit.jumps < unit.full_charge else f"{unit.tag} cannot start to charge"


def _escape(view: View, unit: Unit, _order: Order) -> str | None:
    free = view.world.terms.kind in (RAID, EXTRACTION) and unit.side == ATTACKER
    there = unit.place in (ZENITH, NADIR)
    return None if free and there else "only a raid's or an extraction's attackers escape, from a jump point"


_CHECKS: dict[str, Callable[[View, Unit, Order], str | None]] = {
    MOVE: _move,
    LAND: _land,
    LOAD: _load,
    UNLOAD: _unload,
    DROP: _drop,
    RECON: _recon,
    STRIKE: _strike,
    TAKE: _take,
    JUMP: _jump,
    CHARGE: _charge,
    ESCAPE: _escape,
}
