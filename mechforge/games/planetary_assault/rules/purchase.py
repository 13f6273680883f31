"""What each scenario lets a force buy, and the roll for a scenario's type.

See "Basic Scenario" and "Advanced Scenarios" in the rulebook.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted, listed
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.tables import HouseValues
from mechforge.games.planetary_assault.rules.terms import ASSAULT, EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.rules.transport import load_for_voyage, spaces
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.units.counter import Counter

ROLES = ("attacker", "defender", "relief force")
FEWEST_CITIES = 2
POINTS_FOR_A_BASE = 100
"""A raid's defender must have a base for each so many points, or part of them."""
POINTS_FOR_A_DROPSHIP = 200
"""A raid's defender may have a DropShip unit for each so many full points."""
_BARRED_TO_DEFENDER = {
    RAID: arms.JUMPERS | {arms.CITY, arms.FORTRESS},
    LAST_STAND: arms.JUMPERS | {arms.DROPSHIP, arms.FORTRESS},
}


class Breach(NamedTuple):
    """A limit that a force breaks. `limit` is `budget`, `barred`, `transport` or `settlements`."""

    limit: str
    message: str
    remedy: str


def scenario_type(roll: int, house: HouseValues) -> str:
    """The kind of scenario that a roll of 1D6 gives on the Scenario Type Table."""
    if roll <= house.assault_roll:
        return ASSAULT
    if roll <= house.raid_roll:
        return RAID
    if roll <= house.extraction_roll:
        return EXTRACTION
    return LAST_STAND


def budget(kind: str, role: str, points: int) -> int:
    """A force's points, when the attacker has `points`."""
    if role == "attacker":
        return points
    if kind == RAID:
        return points * 3 // 2
    if kind == LAST_STAND:
        return points // 2
    return points


def barred(kind: str, role: str) -> frozenset[str]:
    """The arms that a force may not have. One that comes from space cannot bring buildings or stations."""
    if role == "defender":
        return _BARRED_TO_DEFENDER.get(kind, frozenset())
    return arms.SETTLEMENTS | {arms.STATION}


def fewest_bases(kind: str, points: int) -> int:
    """The number of bases that a defender with so many points must have."""
    return divide_up(points, POINTS_FOR_A_BASE) if kind == RAID else 0


def breaches(kind: str, role: str, points: int, counters: Sequence[Counter]) -> Iterator[Breach]:
    """Each limit that a force breaks. `points` is its own budget."""
    cost = sum(counter.points for counter in counters)
    if cost > points:
        message = f"the {role} costs {cost:,} points; its budget is {points:,}"
        yield Breach("budget", message, f"remove {counted(cost - points, 'point')}, or raise `points`")

    own_arms = [arms.arm_of(counter) for counter in counters]
    barred_arms = barred(kind, role)
    for arm in sorted(barred_arms.intersection(own_arms)):
        names = listed(dict.fromkeys(counter.name for counter in counters if arms.arm_of(counter) == arm))
        message = f"the {role} may have no {arm} in this {kind}, and has {own_arms.count(arm)}"
        yield Breach("barred", message, f"remove {names}")

    if role != "defender":
        allowed = [counter for counter in counters if arms.arm_of(counter) not in barred_arms]
        yield from _transport_breaches(role, allowed)
    elif kind == RAID:
        yield from _raid_defender_breaches(points, own_arms)
    elif own_arms.count(arms.CITY) < FEWEST_CITIES:
        cities = "one city" if arms.CITY in own_arms else "no city"
        message = f"the defender has {cities}; the least is {FEWEST_CITIES}"
        yield Breach("settlements", message, "add `{counter: City}` to its units")


def _raid_defender_breaches(points: int, own_arms: list[str]) -> Iterator[Breach]:
    """The limits on a raid's defender: enough bases, and not too many DropShips."""
    bases = own_arms.count(arms.BASE)
    least = fewest_bases(RAID, points)
    if bases < least:
        message = (
            f"the defender has {counted(bases, 'base')}; with {points:,} points the least is {least}, "
            f"one for each {POINTS_FOR_A_BASE} or part"
        )
        yield Breach("settlements", message, "add `{counter: Base}` to its units")
    ships = own_arms.count(arms.DROPSHIP)
    most = points // POINTS_FOR_A_DROPSHIP
    if ships > most:
        message = (
            f"the defender has {counted(ships, 'DropShip unit')}; with {points:,} points the most is {most}, "
            f"one for each full {POINTS_FOR_A_DROPSHIP}"
        )
        yield Breach("barred", message, f"remove {ships - most}")


def _transport_breaches(role: str, counters: Sequence[Counter]) -> Iterator[Breach]:
    """The limits on a force that comes from space, which is loaded into its DropShips as a trial."""
    units = [Unit(side=0, number=number, tag="", counter=counter) for number, counter in enumerate(counters)]
    left_behind = load_for_voyage(units)
    naval_transports = [unit for unit in left_behind if unit.arm == arms.NAVAL and unit.counter.transport]
    if naval_transports:
        names = listed(dict.fromkeys(unit.counter.name for unit in naval_transports))
        message = f"the {role} has a naval transport, which no DropShip can carry"
        yield Breach("barred", message, f"remove {names}")

    without_room = [unit for unit in left_behind if unit not in naval_transports]
    if without_room:
        ships = [unit for unit in units if unit.arm == arms.DROPSHIP]
        aboard = [unit for ship in ships for unit in ship.cargo]
        offered = sum(ship.counter.transport for ship in ships)
        needed = sum(spaces(unit) for unit in without_room + aboard)
        message = f"the {role} has too few DropShips: its units fill {counted(needed, 'space')}"
        message += f", and its DropShips offer {offered}"
        if needed <= offered:
            message += ", but a Trinary needs two in one group"
        remedy = "add a group, as in `{counter: Medium DropShip group}`, or remove units"
        yield Breach("transport", message, remedy)
