"""How the bot carries out its plan on the planet: airlifts, marches, air strikes and recon."""

from collections.abc import Iterator, Sequence
from math import inf

from mechforge.games.planetary_assault.bot.commander import Commander
from mechforge.games.planetary_assault.bot.ratings import strength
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
"""The arms that make up the bot's army."""
MOBILE = FIGHTING | {arms.CONVOY, arms.NAVAL, arms.DROPSHIP}
GOOD_SCOUT_DEFENSE = 7
"""The least Defense at which a recon attempt succeeds more often than not."""
LEAST_STRIKE_GAIN = 0.2
"""The points that an air strike must be expected to gain."""
SLOWEST_MARCH = 3
"""A unit that is left without a lift marches, unless that takes more than this many times the flight."""


def is_air_transport(unit: Unit) -> bool:
    """Whether a unit can fly others about the planet."""
    return unit.arm in (arms.DROPSHIP, arms.VTOL) and unit.counter.transport > 0 and unit.counter.mp > 0


def approach(commander: Commander, unit: Unit, goal: int, *, bold: bool = False) -> Iterator[Order]:
    """Move a unit as near to a goal as it can get. It avoids enemies, but a `bold` one enters the goal."""
    world = commander.world
    if unit.place == goal or not mp_left(world, unit):
        return
    to_goal = _distances_to(commander, unit, goal)
    if unit.at not in to_goal:
        return
    safe = []
    for at in destinations(commander.view, unit):
        if at in to_goal and (at not in commander.enemy_strength or (bold and at == goal)):
            safe.append(at)
    least = min((to_goal[at] for at in safe), default=inf)
    if least >= to_goal[unit.at]:
        return

    def danger(at: int) -> float:
        threat = commander.threat(at, within=1)
        return threat + 1 if at in world.surface.oceans else threat

    nearest = [at for at in safe if to_goal[at] == least]
    yield Order(MOVE, unit.number, min(nearest, key=danger))


def _distances_to(commander: Commander, unit: Unit, goal: int) -> dict[int, float]:
    """How far each hex is from a goal, for a unit.

    That is by its route for a surface unit, but by air for an aircraft or a naval unit that has no route.
    """
    if unit.arm not in arms.AIR:
        turns = commander.route(unit.arm, allowance(commander.world, unit), goal)
        if unit.at in turns or unit.arm != arms.NAVAL:
            return turns
    return dict(enumerate(distances(goal)))


def load(ship: Unit, waiting: list[Unit]) -> Iterator[Order]:
    """Take aboard the waiting units that are in the ship's hex, the strongest first, and strike them off."""
    space = room(ship)
    boarding = []
    for unit in sorted(waiting, key=lambda unit: -strength(unit.counter)):
        if unit.place == ship.place and unit.unmoved and may_carry(ship, unit) and spaces(unit) <= space:
            space -= spaces(unit)
            boarding.append(unit.number)
            waiting.remove(unit)
    if boarding:
        yield Order(LOAD, ship.number, None, tuple(boarding))


def fetch(commander: Commander, ship: Unit, waiting: list[Unit]) -> Iterator[Order]:
    """Fly to the nearest waiting units, and load them. No ship makes the trip for convoys alone."""
    fitting = [unit for unit in waiting if may_carry(ship, unit) and spaces(unit) <= room(ship)]
    wanted = [unit for unit in fitting if unit.arm != arms.CONVOY]
    if not wanted:
        return
    distance = distances(ship.at)
    pickup = min(wanted, key=lambda unit: distance[unit.at]).at
    yield from approach(commander, ship, pickup)
    if ship.place == pickup:
        yield from load(ship, waiting)
    else:
        # It is still on its way. Those it has room for are struck off, so that no other ship comes too.
        there = [unit for unit in wanted if unit.place == pickup]
        for unit in there[: room(ship)]:
            waiting.remove(unit)


def unload(commander: Commander, carrier: Unit) -> Iterator[Order]:
    """Unload every passenger that can stand here, and then the passengers' own passengers."""
    leaving = [unit for unit in carrier.cargo if can_occupy(commander.world, unit.arm, carrier.at)]
    if leaving:
        yield Order(UNLOAD, carrier.number, None, tuple(unit.number for unit in leaving))
    for unit in leaving:
        yield from unload(commander, unit)


def airlift(commander: Commander, *, stay_aboard: bool = False) -> Iterator[Order]:
    """Fly to the rally each unit that is slower on foot. With `stay_aboard`, only convoys get out."""
    plan = commander.plan
    rally = plan.rally
    if rally is None:
        return
    ships = [unit for unit in commander.field_force(arms.AIR) if is_air_transport(unit)]
    ships.sort(key=lambda ship: -ship.counter.transport)
    flights = {unit: _flight_turns(unit, ships, rally) for unit in commander.field_force(arms.GROUND)}
    waiting = [unit for unit, turns in flights.items() if commander.turns_to(unit, rally) > max(1, turns)]
    for unit in waiting:
        plan.posts[unit.number] = unit.at

    for ship in ships:
        yield from load(ship, waiting)
        if not _has_troops(ship):
            yield from fetch(commander, ship, waiting)
        if ship.cargo and (not ship.spent or _has_troops(ship)):
            yield from approach(commander, ship, rally, bold=True)
        convoys = tuple(unit.number for unit in ship.cargo if unit.arm == arms.CONVOY)
        if ship.place == rally and not stay_aboard:
            yield from unload(commander, ship)
        elif ship.place == rally and convoys:
            yield Order(UNLOAD, ship.number, others=convoys)
        if ship.cargo or ship.spent:
            plan.posts[ship.number] = ship.at

    for unit in waiting:
        if commander.turns_to(unit, rally) <= SLOWEST_MARCH * flights[unit]:
            del plan.posts[unit.number]
    # The side's other aircraft escort the largest ship that still has troops aboard.
    escorted = next((ship for ship in ships if _has_troops(ship)), None)
    if escorted:
        for unit in commander.field_force([arms.FIGHTER, arms.VTOL]):
            plan.posts[unit.number] = escorted.at


def _has_troops(ship: Unit) -> bool:
    return any(unit.arm in arms.TROOPS for unit in ship.cargo)


def _flight_turns(unit: Unit, ships: Sequence[Unit], rally: int) -> float:
    """The turns that the quickest ship would take to fetch a unit and bring it to the rally."""
    distance = distances(unit.at)
    able = (ship for ship in ships if may_carry(ship, unit) and spaces(unit) <= ship.counter.transport)
    return min(((distance[ship.at] + distance[rally]) / ship.counter.mp for ship in able), default=inf)


def march(commander: Commander) -> Iterator[Order]:
    """Send each unit that has not moved to its post or the rally. Fighters strike on the way if that pays."""
    plan = commander.plan
    for unit in commander.on_planet(MOBILE):
        goal = plan.posts.get(unit.number, plan.rally)
        if not unit.unmoved or not unit.deployed:
            continue
        if can_strike(unit):
            yield from _strike(commander, unit, unit.at if goal is None else goal)
        if goal is None or not unit.deployed or not unit.unmoved:
            continue
        if unit.arm == arms.VEHICLE and unit.counter.transport and commander.turns_to(unit, goal) < inf:
            yield from _drive(commander, unit, goal)
        else:
            yield from approach(commander, unit, goal)
    yield from _scout(commander)


def _drive(commander: Commander, carrier: Unit, goal: int) -> Iterator[Order]:
    """Move an armored personnel carrier, with any infantry that is going its way."""
    plan = commander.plan
    if carrier.place != goal:
        going = [
            unit for unit in commander.on_planet(arms.FOOT) if plan.posts.get(unit.number, plan.rally) == goal
        ]
        yield from load(carrier, going)
        yield from approach(commander, carrier, goal)
    if carrier.place == goal:
        yield from unload(commander, carrier)


def _strike(commander: Commander, unit: Unit, home: int) -> Iterator[Order]:
    """Make the best air strike on a face-up enemy that leaves the MP to fly on to `home`, if any pays."""
    mp = mp_left(commander.world, unit)
    from_unit = distances(unit.at)
    from_home = distances(home)
    if from_home[unit.at] > mp or home in commander.enemy_strength:
        return
    best = None
    best_gain = LEAST_STRIKE_GAIN
    for enemy in commander.view.contacts:
        if enemy.arm in ("", arms.CONVOY) or not on_surface(enemy.place) or enemy.place == home:
            continue
        if from_unit[enemy.place] + from_home[enemy.place] <= mp:
            gain = _strike_gain(commander, unit, enemy)
            if gain > best_gain:
                best = enemy
                best_gain = gain
    if best:
        yield Order(STRIKE, unit.number, home, others=(best.number,))


def _strike_gain(commander: Commander, unit: Unit, contact: Contact) -> float:
    """The points that a strike is expected to destroy, less those that the return fire is."""
    assert contact.counter
    world = commander.world
    own = Piece(commander.side, "", unit.counter)
    target = Piece(1 - commander.side, "", contact.counter)
    terrain = world.tables.terrain[world.surface.terrain[contact.place]]
    shelters = [arms.CITY] if contact.place in world.cities else []
    cover = cover_for(target.arm, terrain.cover, shelters, world.tables)
    kill_chance = aim(own, target, cover).kill_chance
    risk = aim(target, own).kill_chance * unit.counter.points
    return kill_chance * contact.counter.points - (1 - kill_chance) * risk


def _scout(commander: Commander) -> Iterator[Order]:
    """Have each idle unit that is hard to spot scout one adjacent hex of face-down counters."""
    for unit in commander.on_planet(FIGHTING):
        if not unit.unmoved or unit.counter.defense < GOOD_SCOUT_DEFENSE:
            continue
        adjacent = [enemy for enemy in commander.view.contacts if enemy.place in NEIGHBOURS[unit.at]]
        face_down = [enemy for enemy in adjacent if not enemy.counter]
        in_one_hex = [enemy.number for enemy in face_down if enemy.place == face_down[0].place]
        affordable = in_one_hex[: mp_left(commander.world, unit)]
        if affordable:
            yield Order(RECON, unit.number, others=tuple(affordable))
