"""Carrying out a plan on the planet: airlifts, marches, air strikes and recon."""

from collections.abc import Iterator, Sequence
from math import inf

from mechforge.games.planetary_assault.bot.staff import Staff
from mechforge.games.planetary_assault.bot.worth import strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.attacks import aim
from mechforge.games.planetary_assault.rules.board import Piece, cover_for
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS, distances
from mechforge.games.planetary_assault.rules.movement import allowance, destinations, mp_left
from mechforge.games.planetary_assault.rules.orders import (
    LOAD,
    MOVE,
    RECON,
    STRIKE,
    UNLOAD,
    Order,
    can_occupy,
    can_strike,
)
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.transport import may_carry, room, spaces
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import Contact

FIGHTING = arms.TROOPS | {arms.VTOL, arms.FIGHTER}
MOBILE = FIGHTING | {arms.CONVOY, arms.NAVAL, arms.DROPSHIP}
GOOD_SCOUT = 7


def is_lift(unit: Unit) -> bool:
    return unit.arm in (arms.DROPSHIP, arms.VTOL) and unit.counter.transport > 0 and unit.counter.mp > 0


def approach(staff: Staff, unit: Unit, goal: int, *, bold: bool = False) -> Iterator[Order]:
    """Move as near to a hex as the unit can. Only a `bold` one stops among enemies, and only there."""
    if unit.place == goal or not mp_left(staff.world, unit):
        return
    oceans = staff.world.surface.oceans
    if unit.arm in arms.AIR:
        far: dict[int, float] = dict(enumerate(distances(goal)))
    elif unit.at not in (far := staff.route(unit.arm, allowance(staff.world, unit), goal)):
        if unit.arm != arms.NAVAL:
            return
        far = dict(enumerate(distances(goal)))
    safe = [
        at
        for at in destinations(staff.view, unit)
        if at in far and (at not in staff.enemy or (bold and at == goal))
    ]
    if safe and (least := min(far[at] for at in safe)) < far[unit.at]:
        best = (at for at in safe if far[at] == least)
        yield Order(MOVE, unit.number, min(best, key=lambda at: staff.threat(at, 1) + (at in oceans)))


def load(ship: Unit, waiting: list[Unit]) -> Iterator[Order]:
    """Take aboard those of the waiting that are here, the strongest first."""
    space, boarding = room(ship), []
    for unit in sorted(waiting, key=lambda unit: -strength(unit.counter)):
        if unit.place == ship.place and unit.unmoved and may_carry(ship, unit) and spaces(unit) <= space:
            space -= spaces(unit)
            boarding.append(unit.number)
            waiting.remove(unit)
    if boarding:
        yield Order(LOAD, ship.number, None, tuple(boarding))


def fetch(staff: Staff, ship: Unit, waiting: list[Unit], within: float = inf) -> Iterator[Order]:
    """Fly to the nearest units that are waiting, and claim as many as there is room for."""
    far = distances(ship.at)
    fit = [u for u in waiting if may_carry(ship, u) and spaces(u) <= room(ship) and far[u.at] <= within]
    if not (fit := [unit for unit in fit if unit.arm != arms.CONVOY]):
        return
    pickup = min(fit, key=lambda unit: far[unit.at]).at
    yield from approach(staff, ship, pickup)
    if ship.place == pickup:
        yield from load(ship, waiting)
    else:
        for unit in [unit for unit in fit if unit.place == pickup][: room(ship)]:
            waiting.remove(unit)


def unload(staff: Staff, carrier: Unit) -> Iterator[Order]:
    """Put everything down, and then whatever the passengers carry."""
    leaving = [unit for unit in carrier.cargo if can_occupy(staff.world, unit.arm, carrier.at)]
    if leaving:
        yield Order(UNLOAD, carrier.number, None, tuple(unit.number for unit in leaving))
    for unit in leaving:
        yield from unload(staff, unit)


def airlift(staff: Staff, *, stay_aboard: bool = False) -> Iterator[Order]:
    """Fly to the rally whatever cannot soon march there. With `stay_aboard`, only convoys get out."""
    plan, lifts = staff.plan, [u for u in staff.field_force(arms.AIR) if is_lift(u)]
    if (rally := plan.rally) is None:
        return
    lifts.sort(key=lambda ship: -ship.counter.transport)
    flights = {unit: _flight(unit, lifts, rally) for unit in staff.field_force(arms.GROUND)}
    waiting = [unit for unit, turns in flights.items() if staff.turns_to(unit, rally) > max(1, turns)]
    plan.posts |= {unit.number: unit.at for unit in waiting}
    for ship in lifts:
        yield from load(ship, waiting)
        if not _has_troops(ship):
            yield from fetch(staff, ship, waiting)
        if ship.cargo and (not ship.spent or _has_troops(ship)):
            yield from approach(staff, ship, rally, bold=True)
        convoys = tuple(unit.number for unit in ship.cargo if unit.arm == arms.CONVOY)
        if ship.place == rally and not stay_aboard:
            yield from unload(staff, ship)
        elif ship.place == rally and convoys:
            yield Order(UNLOAD, ship.number, None, convoys)
        if ship.cargo or ship.spent:
            plan.posts[ship.number] = ship.at
    for unit in waiting:
        if staff.turns_to(unit, rally) <= 3 * flights[unit]:
            del plan.posts[unit.number]
    if flagship := next(filter(_has_troops, lifts), None):
        plan.posts |= {unit.number: flagship.at for unit in staff.field_force([arms.FIGHTER, arms.VTOL])}


def _has_troops(ship: Unit) -> bool:
    return any(unit.arm in arms.TROOPS for unit in ship.cargo)


def _flight(unit: Unit, lifts: Sequence[Unit], rally: int) -> float:
    """The turns that the nearest ship would take to bring a unit to the rally."""
    far = distances(unit.at)
    able = (ship for ship in lifts if may_carry(ship, unit) and spaces(unit) <= ship.counter.transport)
    return min(((far[ship.at] + far[rally]) / ship.counter.mp for ship in able), default=inf)


def march(staff: Staff) -> Iterator[Order]:
    """Whatever has not moved goes to its post or to the rally. Fighters strike on the way if it pays."""
    plan = staff.plan
    for unit in staff.on_planet(MOBILE):
        goal = plan.posts.get(unit.number, plan.rally)
        if not unit.unmoved or not unit.deployed:
            continue
        if can_strike(unit):
            yield from _strike(staff, unit, unit.at if goal is None else goal)
        if goal is None or not unit.deployed or not unit.unmoved:
            continue
        if unit.arm == arms.VEHICLE and unit.counter.transport and staff.turns_to(unit, goal) < inf:
            yield from _drive(staff, unit, goal)
        else:
            yield from approach(staff, unit, goal)
    yield from _scout(staff)


def _drive(staff: Staff, carrier: Unit, goal: int) -> Iterator[Order]:
    """An APC gives a ride to infantry that is going its way."""
    plan = staff.plan
    if carrier.place != goal:
        going = [
            unit for unit in staff.on_planet(arms.FOOT) if plan.posts.get(unit.number, plan.rally) == goal
        ]
        yield from load(carrier, going)
        yield from approach(staff, carrier, goal)
    if carrier.place == goal:
        yield from unload(staff, carrier)


def _strike(staff: Staff, unit: Unit, home: int) -> Iterator[Order]:
    mp, far = mp_left(staff.world, unit), distances(unit.at)
    if distances(home)[unit.at] > mp or home in staff.enemy:
        return
    known = (e for e in staff.view.contacts if e.arm not in ("", arms.CONVOY))
    seen = [e for e in known if on_surface(e.place) and e.place != home]
    gains = {
        e.number: _strike_gain(staff, unit, e) for e in seen if far[e.place] + distances(home)[e.place] <= mp
    }
    if gains and gains[best := max(gains, key=gains.__getitem__)] > 0.2:
        yield Order(STRIKE, unit.number, home, (best,))


def _strike_gain(staff: Staff, unit: Unit, contact: Contact) -> float:
    """The points that a strike should destroy, less those that the return fire should."""
    assert contact.counter
    world = staff.world
    own, target = Piece(staff.side, "", unit.counter), Piece(1 - staff.side, "", contact.counter)
    terrain = world.tables.terrain[world.surface.terrain[contact.place]]
    shelters = [arms.CITY] * (contact.place in world.cities)
    kills = aim(own, target, cover_for(target.arm, terrain.cover, shelters, world.tables)).kill_chance
    risk = aim(target, own).kill_chance * unit.counter.points
    return kills * contact.counter.points - (1 - kills) * risk


def _scout(staff: Staff) -> Iterator[Order]:
    """Idle units that are hard to spot look at the face-down counters next to them."""
    for unit in staff.on_planet(FIGHTING):
        if unit.unmoved and unit.counter.defense >= GOOD_SCOUT:
            unseen = [e for e in staff.view.contacts if not e.counter and e.place in NEIGHBOURS[unit.at]]
            numbers = [each.number for each in unseen if each.place == unseen[0].place]
            if numbers := numbers[: mp_left(staff.world, unit)]:
                yield Order(RECON, unit.number, None, tuple(numbers))
