"""What each scenario lets a force buy, and the roll for a scenario's type."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted, listed
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.tables import Figures
from mechforge.games.planetary_assault.rules.terms import ASSAULT, EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.rules.transport import spaces, stow
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.units.counter import Counter

ROLES = ("attacker", "defender", "relief force")
FEWEST_CITIES = 2
POINTS_FOR_A_BASE, POINTS_FOR_A_DROPSHIP = 100, 200
_BARRED = {
    RAID: arms.JUMPERS | {arms.CITY, arms.FORTRESS},
    LAST_STAND: arms.JUMPERS | {arms.DROPSHIP, arms.FORTRESS},
}


class Breach(NamedTuple):
    """`limit` is `budget`, `barred`, `transport` or `settlements`."""

    limit: str
    message: str
    remedy: str


def scenario_type(roll: int, house: Figures) -> str:
    """The Scenario Type Table, for 1D6."""
    highest = ((house.assault_roll, ASSAULT), (house.raid_roll, RAID), (house.extraction_roll, EXTRACTION))
    return next((kind for most, kind in highest if roll <= most), LAST_STAND)


def budget(kind: str, role: str, points: int) -> int:
    """A force's points, when the attacker has `points`."""
    if role == "attacker":
        return points
    return {RAID: points * 3 // 2, LAST_STAND: points // 2}.get(kind, points)


def barred(kind: str, role: str) -> frozenset[str]:
    """A force that comes from space cannot bring what no DropShip can carry."""
    return _BARRED.get(kind, frozenset()) if role == "defender" else arms.SETTLEMENTS | {arms.STATION}


def fewest_bases(kind: str, points: int) -> int:
    return divide_up(points, POINTS_FOR_A_BASE) if kind == RAID else 0


def breaches(kind: str, role: str, points: int, counters: Sequence[Counter]) -> Iterator[Breach]:
    """Each limit that a force breaks. `points` is its own budget."""
    own = [arms.arm_of(counter) for counter in counters]
    if (cost := sum(counter.points for counter in counters)) > points:
        message = f"the {role} costs {cost:,} points; its budget is {points:,}"
        yield Breach("budget", message, f"remove {counted(cost - points, 'point')}, or raise `points`")
    for arm in sorted(barred(kind, role).intersection(own)):
        names = listed(dict.fromkeys(each.name for each in counters if arms.arm_of(each) == arm))
        message = f"the {role} may have no {arm} in this {kind}, and has {own.count(arm)}"
        yield Breach("barred", message, f"remove {names}")
    if role != "defender":
        yield from _lift(role, [each for each in counters if arms.arm_of(each) not in barred(kind, role)])
    elif kind != RAID:
        if (cities := own.count(arms.CITY)) < FEWEST_CITIES:
            message = f"the defender has {('no city', 'one city')[cities]}; the least is {FEWEST_CITIES}"
            yield Breach("settlements", message, "add `{counter: City}` to its units")
    else:
        if (bases := own.count(arms.BASE)) < (least := fewest_bases(kind, points)):
            message = (
                f"the defender has {counted(bases, 'base')}; with {points:,} points the least is {least}"
            )
            yield Breach(
                "settlements", f"{message}, one for each 100 or part", "add `{counter: Base}` to its units"
            )
        if (ships := own.count(arms.DROPSHIP)) > (most := points // POINTS_FOR_A_DROPSHIP):
            message = f"the defender has {counted(ships, 'DropShip unit')}; with {points:,} points"
            yield Breach(
                "barred", f"{message} the most is {most}, one for each full 200", f"remove {ships - most}"
            )


def _lift(role: str, counters: Sequence[Counter]) -> Iterator[Breach]:
    units = [Unit(0, number, "", counter) for number, counter in enumerate(counters)]
    left = stow(units)
    if hulls := [unit for unit in left if unit.arm == arms.NAVAL and unit.counter.transport]:
        message = f"the {role} has a naval transport, which no DropShip can carry"
        yield Breach(
            "barred", message, f"remove {listed(dict.fromkeys(unit.counter.name for unit in hulls))}"
        )
    if left := [unit for unit in left if unit not in hulls]:
        ships = [unit for unit in units if unit.arm == arms.DROPSHIP]
        offered = sum(ship.counter.transport for ship in ships)
        needed = sum(map(spaces, [*left, *(unit for ship in ships for unit in ship.cargo)]))
        message = f"the {role} has too few DropShips: its units fill {counted(needed, 'space')}"
        message += f", and its DropShips offer {offered}"
        message += ", but a Trinary needs two in one group" * (needed <= offered)
        yield Breach(
            "transport", message, "add a group, as in `{counter: Medium DropShip group}`, or remove units"
        )
