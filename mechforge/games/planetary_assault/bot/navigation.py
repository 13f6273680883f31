"""How the bot moves its ships in space: to the planet, down to it, into battle above it, and away."""

from collections.abc import Iterator

from mechforge.engine.dice import ODDS
from mechforge.games.planetary_assault.bot.commander import Commander
from mechforge.games.planetary_assault.bot.ratings import total_strength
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
"""The most turns that DropShips wait at the planet for the rest of the fleet."""
BOLDEST_PATROL = 1.25
"""A patrol takes on an enemy of up to this many times its own strength."""
LANDING_RANGE = 6
"""A ship lands this far from where it is going, rather than spend a turn changing zones."""


def in_space(commander: Commander) -> list[Unit]:
    """The side's ships that are in orbit or on the System Diagram."""
    return [unit for unit in commander.view.deployed if not on_surface(unit.at)]


def come_down(commander: Commander, goal: int, staying: tuple[Unit, ...] = ()) -> Iterator[Order]:
    """Bring every ship but those `staying` toward a hex. WarShips stop in the orbit zone above it."""
    for ship in in_space(commander):
        if ship.arm in arms.JUMPERS and ship.cargo:
            yield Order(UNLOAD, ship.number, None, tuple(each.number for each in ship.cargo))
        elif ship.arm == arms.JUMPSHIP and not ship.jumps and not commander.enemy_strength.get(ship.at):
            yield Order(CHARGE, ship.number)

    # Places numbered above PLANET are farther out on the System Diagram.
    coming = [
        unit for unit in commander.view.units if unit.arm == arms.DROPSHIP and unit.in_play and unit.cargo
    ]
    stragglers = any(unit.place is None or unit.place > PLANET for unit in coming)
    gathering = stragglers and any(unit.place == PLANET for unit in coming)
    if gathering:
        commander.waited_in_space += 1
    landing = _landing_hex(commander, goal, commander.world.surface.land)
    for ship in in_space(commander):
        if ship in staying or not ship.deployed:
            continue
        target = goal if ship.arm == arms.WARSHIP else landing
        zones = [ORBIT[zone] for zone in ZONES_OVER[target]]
        if ship.at > PLANET:
            yield from steer(commander, ship, PLANET)
        elif ship.at == PLANET:
            if not gathering or commander.waited_in_space > LONGEST_WAIT:
                yield Order(MOVE, ship.number, _safest(commander, zones))
        elif ship.arm in arms.AEROSPACE and (spot := _landing_below(commander, ship, goal)) is not None:
            yield Order(LAND, ship.number, spot)
        elif ship.at not in zones:
            yield from steer(commander, ship, min(zones, key=lambda zone: zones_apart(zone, ship.at)))


def _safest(commander: Commander, zones: list[int]) -> int:
    """The one of these orbit zones in which the enemy is weakest."""
    return min(zones, key=lambda zone: commander.enemy_strength.get(zone, 0))


def _landing_below(commander: Commander, ship: Unit, goal: int) -> int | None:
    """The best hex to land in from the ship's present orbit zone, if that is near enough to the goal."""
    below = commander.world.surface.land.intersection(beneath(ship.at))
    if not below:
        return None
    best = _landing_hex(commander, goal, below)
    return best if distances(goal)[best] <= LANDING_RANGE else None


def _landing_hex(commander: Commander, goal: int, land: frozenset[int]) -> int:
    """The best of these hexes to land in: an easy landing, near the goal, and out of the enemy's way."""
    distance = distances(goal)
    nearest = min(distance[at] for at in land)

    def drawback(at: int) -> float:
        target = LANDING_TARGET + landing_modifier(commander.world, commander.side, at, enemy_arms=[])
        failure_chance = 1 - ODDS[target]
        score = 6 * failure_chance + 0.3 * distance[at]
        if at in commander.enemy_strength:
            score += 9
        return score + 0.2 * commander.threat(at, within=1)

    near_enough = [at for at in sorted(land) if distance[at] <= nearest + 2]
    return min(near_enough, key=drawback)


def steer(commander: Commander, ship: Unit, goal: int) -> Iterator[Order]:
    """Move a ship toward another orbit zone, or toward another hex of the System Diagram."""
    reachable = destinations(commander.view, ship)
    if goal in ORBIT:
        zones = [place for place in reachable if place in ORBIT]
        best = min(zones, key=lambda zone: zones_apart(zone, goal), default=None)
    else:
        hexes = [place for place in reachable if place >= PLANET]
        best = min(hexes, key=lambda place: commander.world.system.distance(place, goal), default=None)
    if best is not None and ship.place != goal:
        yield Order(MOVE, ship.number, best)


def patrol(commander: Commander, ships: tuple[Unit, ...]) -> Iterator[Order]:
    """Send ships in orbit toward the strongest enemy there that they can hope to beat."""
    enemy = commander.enemy_strength
    limit = BOLDEST_PATROL * total_strength(ships)
    beatable = [zone for zone in ORBIT if 0 < enemy.get(zone, 0) <= limit]
    if beatable:
        target = max(beatable, key=lambda zone: enemy[zone])
        for ship in ships:
            yield from steer(commander, ship, target)


def get_away(commander: Commander, ship: Unit) -> Iterator[Order]:
    """Move a ship one turn's way out of the system: to orbit, out of orbit, and on to a jump point."""
    if on_surface(ship.at):
        zones = [ORBIT[zone] for zone in ZONES_OVER[ship.at]]
        yield Order(MOVE, ship.number, _safest(commander, zones))
    elif ship.at in ORBIT:
        yield Order(MOVE, ship.number, PLANET)
    else:
        yield from steer(commander, ship, commander.world.system.nearest_jump_point(ship.at))
    if ship.place in (ZENITH, NADIR):
        yield Order(ESCAPE, ship.number)
