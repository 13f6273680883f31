"""The orders of a Movement Phase, and which of them are legal.

Each kind of order has a function here that says why an order is refused, or returns None if it is legal.
"""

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

MOVE = "move"
LAND = "land"  # Come down from orbit.
LOAD = "load"
UNLOAD = "unload"
DROP = "drop"  # Make a combat drop.
RECON = "recon"
STRIKE = "strike"  # Attack on the move.
TAKE = "take"  # Pick up the extraction target.
JUMP = "jump"  # Jump out of the system.
CHARGE = "charge"  # Start to recharge a jump drive.
ESCAPE = "escape"  # Leave the game from a jump point.

_ENOUGH_CANDIDATES = 10
_NEARBY_HEXES = 3


class Order(NamedTuple):
    """An order to one unit.

    `to` is where the unit moves, lands, drops its troops, or ends up after a strike. `others` are the side's
    own units to load, unload or drop, or the enemy's units to recon or strike.
    """

    kind: str
    unit: int
    to: int | None = None
    others: tuple[int, ...] = ()


@dataclass(slots=True)
class Command(Decision[Order | None]):
    """The choice of one order, or of None to end the Movement Phase. `given` counts the orders so far.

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
        if choice.kind not in _REFUSALS or choice.unit not in range(len(view.units)):
            return "there is no such order, or no such unit"
        unit = view.units[choice.unit]
        charges_outside_system = unit.away and not unit.carrier and choice.kind == CHARGE
        if not (unit.deployed or charges_outside_system):
            return f"{unit.tag} is not on the map"
        if not (view.world.detected or unit.alert):
            return f"{unit.tag} cannot move until the raid is detected"
        if len(set(choice.others)) < len(choice.others):
            return "a unit is named twice"
        return _REFUSALS[choice.kind](view, unit, choice)

    def candidates(self) -> list[Order | None]:
        """A sample of the legal orders, which changes from one order to the next."""
        view = self.view
        # Any number would do that varies with the order and the turn.
        offset = 5 * self.given + 7 * view.world.turn
        units = [unit for unit in view.units if unit.deployed or unit.away]
        first = offset % max(1, len(units))
        found: list[Order | None] = [None]
        for unit in units[first:] + units[:first]:
            found += [order for order in _sample_orders(view, unit, offset) if not self.refusal(order)]
            if len(found) > _ENOUGH_CANDIDATES:
                break
        return found


def _sample(things: Sequence[T], offset: int, count: int = 3) -> Sequence[T]:
    """Up to `count` of the things, evenly spaced. The offset settles which."""
    stride = len(things) // count + 1
    return things[offset % stride :: stride]


def _sample_orders(view: View, unit: Unit, offset: int) -> Iterator[Order]:
    """A few orders of each kind for a unit, which may or may not be legal."""
    number = unit.number
    for kind in (TAKE, JUMP, CHARGE, ESCAPE):
        yield Order(kind, number)
    if not unit.deployed:
        return

    here = unit.at
    reachable = list(destinations(view, unit))
    same_level = [place for place in reachable if on_surface(place) == on_surface(here)]
    enemy_held = [contact.place for contact in view.contacts if contact.place in reachable]
    # The last destination is the one that enters or leaves orbit, if any does.
    moves = [*_sample(same_level, offset), *_sample(enemy_held, offset, count=2), *reachable[-1:]]
    for place in dict.fromkeys(moves):
        yield Order(MOVE, number, place)

    land_below = [at for at in beneath(here) if at in view.world.surface.land]
    for at in _sample(land_below, offset, count=6):
        yield Order(LAND, number, at)
    for passenger in _sample(unit.cargo, offset):
        yield Order(UNLOAD, number, others=(passenger.number,))
        for at in _sample(land_below, offset, count=1) or [here]:
            yield Order(DROP, number, at, others=(passenger.number,))
    if room(unit):
        for friend in view.deployed:
            if friend.place == here:
                yield Order(LOAD, number, others=(friend.number,))

    if reachable and on_surface(here):
        distance = distances(here)
        landed = [contact for contact in view.contacts if on_surface(contact.place)]
        nearby = [contact for contact in landed if distance[contact.place] <= _NEARBY_HEXES]
        for contact in _sample(nearby, offset):
            yield Order(RECON, number, others=(contact.number,))
            yield Order(STRIKE, number, here, others=(contact.number,))


def _move_refusal(view: View, unit: Unit, order: Order) -> str | None:
    return None if order.to in destinations(view, unit) else f"{unit.tag} cannot get there"


def _land_refusal(view: View, unit: Unit, order: Order) -> str | None:
    if unit.arm not in arms.AEROSPACE or not unit.unmoved or not beneath(unit.at):
        return "only a fighter or DropShip in orbit can land, and it does so instead of moving"
    below = order.to in beneath(unit.at) and order.to in view.world.surface.land
    return None if below else "that is not a land hex beneath its orbit zone"


def _load_refusal(view: View, unit: Unit, order: Order) -> str | None:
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
    """Whether a kind of unit can be in a place by itself, on the planet or in space."""
    return world.surface.holds(arm, place) if on_surface(place) else arm in arms.SPACEGOING


def _aboard(unit: Unit, order: Order) -> list[Unit]:
    """The passengers that an order names. It is empty if any of the named units is not aboard."""
    passengers = [each for each in unit.cargo if each.number in order.others]
    return passengers if len(passengers) == len(order.others) else []


def _unload_refusal(view: View, unit: Unit, order: Order) -> str | None:
    passengers = _aboard(unit, order)
    if not passengers:
        return f"{unit.tag} does not carry those units"
    fit = all(can_occupy(view.world, each.arm, unit.at) for each in passengers)
    return None if fit else "those units cannot be unloaded here"


def _drop_refusal(view: View, unit: Unit, order: Order) -> str | None:
    passengers = _aboard(unit, order)
    droppable = all(passenger.arm in arms.DROPPABLE for passenger in passengers)
    if unit.arm != arms.DROPSHIP or not passengers or not droppable:
        return "only a DropShip's 'Mechs and battle armor can be dropped"
    if unit.has_dropped:
        return f"{unit.tag} has made its combat drop for this turn"
    below = order.to in (*beneath(unit.at), unit.at) and order.to in view.world.surface.land
    return None if below else "that is not a land hex beneath it"


def _recon_refusal(view: View, unit: Unit, order: Order) -> str | None:
    contacts = [each for each in view.contacts if each.number in order.others and not each.counter]
    hexes = {contact.place for contact in contacts}
    if len(contacts) < len(order.others) or len(hexes) != 1:
        return "name face-down enemy units in one hex"
    if not on_surface(unit.at) or contacts[0].place not in NEIGHBOURS[unit.at] or unit.arm == arms.CONVOY:
        return f"{unit.tag} cannot recon that hex"
    if unit.has_scouted or unit.dropped or unit.boarded:
        return f"{unit.tag} can make no recon attempt this turn"
    enough = len(contacts) <= allowance(view.world, unit) - unit.spent
    return None if enough else f"{unit.tag} needs 1 MP for each unit that it scouts"


def can_strike(unit: Unit) -> bool:
    """Whether a unit can attack on the move now. Fighters and assault DropShips (`DA`) may, once a turn."""
    is_strike_craft = unit.arm == arms.FIGHTER or unit.counter.code == "DA"
    return is_strike_craft and on_surface(unit.at) and not unit.has_struck


def _strike_refusal(view: View, unit: Unit, order: Order) -> str | None:
    if not can_strike(unit):
        return f"{unit.tag} cannot attack on the move"
    target = view.contact(order.others[0]) if len(order.others) == 1 else None
    if target is None or not on_surface(target.place):
        return "name one enemy unit on the planetary map"
    if target.arm == arms.CONVOY:
        return "a convoy can be attacked only on the battle board"
    if order.to is None or order.to not in HEXES or order.to == target.place:
        return "the move must end in a hex other than the target's"
    from_target = distances(target.place)
    if from_target[unit.at] + from_target[order.to] > mp_left(view.world, unit):
        return f"{unit.tag} has too few MP to reach the target and fly on to that hex"
    return None


def _take_refusal(view: View, unit: Unit, _order: Order) -> str | None:
    world = view.world
    if world.terms.kind != EXTRACTION or unit.side != ATTACKER or world.headquarters != unit.place:
        return "there is no extraction target here for it to take"
    if unit.bears_target or world.target_moved or unit.stopped:
        return "the target can move only once a turn"
    able = unit.arm in arms.GROUND or unit.arm == arms.VTOL or unit.counter.transport
    return None if able else "only a ground unit, a VTOL or a transport can carry it"


def _jump_refusal(_view: View, unit: Unit, _order: Order) -> str | None:
    if not unit.jumps or unit.charging:
        return f"{unit.tag} has no charged jump drive"
    ready = unit.place in (ZENITH, NADIR) and unit.unmoved
    return None if ready else "a ship jumps out only if it starts the phase at the zenith or nadir"


def _charge_refusal(_view: View, unit: Unit, _order: Order) -> str | None:
    idle = unit.unmoved and unit.due is None
    return None if idle and unit.jumps < unit.full_charge else f"{unit.tag} cannot start to charge"


def _escape_refusal(view: View, unit: Unit, _order: Order) -> str | None:
    may_escape = view.world.terms.kind in (RAID, EXTRACTION) and unit.side == ATTACKER
    if may_escape and unit.place in (ZENITH, NADIR):
        return None
    return "only the attacker in a raid or an extraction can escape, and only from the zenith or nadir"


_REFUSALS: dict[str, Callable[[View, Unit, Order], str | None]] = {
    MOVE: _move_refusal,
    LAND: _land_refusal,
    LOAD: _load_refusal,
    UNLOAD: _unload_refusal,
    DROP: _drop_refusal,
    RECON: _recon_refusal,
    STRIKE: _strike_refusal,
    TAKE: _take_refusal,
    JUMP: _jump_refusal,
    CHARGE: _charge_refusal,
    ESCAPE: _escape_refusal,
}
