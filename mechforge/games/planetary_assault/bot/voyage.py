"""The bot's ships in space: to the planet, down to it, into battle above it, and away."""

from collections.abc import Iterator

from mechforge.engine.dice import ODDS
from mechforge.games.planetary_assault.bot.staff import Staff, total
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import ZONES_OVER, distances
from mechforge.games.planetary_assault.rules.movement import (
    LANDING_TARGET,
    beneath,
    destinations,
    landing_modifier,
)
from mechforge.games.planetary_assault.rules.orders import CHARGE, ESCAPE, LAND, MOVE, UNLOAD, Order
from mechforge.games.planetary_assault.rules.space import (
    NADIR,
    ORBIT,
    PLANET,
    ZENITH,
    on_surface,
    zones_apart,
)
from mechforge.games.planetary_assault.rules.unit import Unit

LONGEST_WAIT = 4
LANDING_RANGE = 6
"""A ship lands this far from where it is going, rather than spend a turn changing zones."""


def in_space(staff: Staff) -> list[Unit]:
    return [unit for unit in staff.view.deployed if not on_surface(unit.at)]


def come_down(staff: Staff, goal: int, staying: tuple[Unit, ...] = ()) -> Iterator[Order]:
    """Bring every ship but those `staying` toward a hex. WarShips stop in the orbit zone above it."""
    for ship in in_space(staff):
        if ship.arm in arms.JUMPERS and ship.cargo:
            yield Order(UNLOAD, ship.number, None, tuple(each.number for each in ship.cargo))
        elif ship.arm == arms.JUMPSHIP and not ship.jumps and not staff.enemy.get(ship.at):
            yield Order(CHARGE, ship.number)
    coming = [u for u in staff.view.units if u.arm == arms.DROPSHIP and u.in_play and u.cargo]
    stragglers = any(unit.place is None or unit.place > PLANET for unit in coming)
    gathering = stragglers and any(unit.place == PLANET for unit in coming)
    staff.waited_in_space += gathering
    landing = _landing_hex(staff, goal, staff.world.surface.land)
    for ship in in_space(staff):
        if ship in staying or not ship.deployed:
            continue
        target = goal if ship.arm == arms.WARSHIP else landing
        zones = [ORBIT[zone] for zone in ZONES_OVER[target]]
        if ship.at > PLANET:
            yield from steer(staff, ship, PLANET)
        elif ship.at == PLANET:
            if not gathering or staff.waited_in_space > LONGEST_WAIT:
                yield Order(MOVE, ship.number, min(zones, key=lambda zone: staff.enemy.get(zone, 0)))
        elif ship.arm in arms.AEROSPACE and (spot := _landing_below(staff, ship, goal)) is not None:
            yield Order(LAND, ship.number, spot)
        elif ship.at not in zones:
            yield from steer(staff, ship, min(zones, key=lambda zone: zones_apart(zone, ship.at)))


def _landing_below(staff: Staff, ship: Unit, goal: int) -> int | None:
    below = staff.world.surface.land.intersection(beneath(ship.at))
    spot = _landing_hex(staff, goal, below) if below else None
    return spot if spot is not None and distances(goal)[spot] <= LANDING_RANGE else None


def _landing_hex(staff: Staff, goal: int, land: frozenset[int]) -> int:
    """An easy landing near the goal, out of the enemy's way."""
    far = distances(goal)
    nearest = min(far[at] for at in land)

    def drawback(at: int) -> float:
        chance = ODDS[LANDING_TARGET + landing_modifier(staff.world, staff.side, at, [])]
        return 6 * (1 - chance) + 0.3 * far[at] + 9 * (at in staff.enemy) + 0.2 * staff.threat(at, 1)

    return min((at for at in sorted(land) if far[at] <= nearest + 2), key=drawback)


def steer(staff: Staff, ship: Unit, goal: int) -> Iterator[Order]:
    """Move toward another orbit zone, or another hex of the System Diagram."""
    apart = zones_apart if goal in ORBIT else staff.world.system.distance
    ways = [
        at for at in destinations(staff.view, ship) if not on_surface(at) and (at in ORBIT) == (goal in ORBIT)
    ]
    if ways and ship.place != goal:
        yield Order(MOVE, ship.number, min(ways, key=lambda at: apart(at, goal)))


def patrol(staff: Staff, ships: tuple[Unit, ...]) -> Iterator[Order]:
    """Ships in orbit close with the strongest enemy there that they can hope to beat."""
    prey = [zone for zone in ORBIT if 0 < staff.enemy.get(zone, 0) <= 1.25 * total(ships)]
    for ship in ships if prey else ():
        yield from steer(staff, ship, max(prey, key=staff.enemy.__getitem__))


def get_away(staff: Staff, ship: Unit) -> Iterator[Order]:
    """One turn of the way out of the system."""
    if on_surface(ship.at):
        zones = (ORBIT[zone] for zone in ZONES_OVER[ship.at])
        yield Order(MOVE, ship.number, min(zones, key=lambda zone: staff.enemy.get(zone, 0)))
    elif ship.at in ORBIT:
        yield Order(MOVE, ship.number, PLANET)
    else:
        yield from steer(staff, ship, staff.world.system.nearest_jump_point(ship.at))
    if ship.place in (ZENITH, NADIR):
        yield Order(ESCAPE, ship.number)
