"""An Element's losses, taken back to the 'Mechs and other units that it was made of."""

from collections.abc import Iterator
from itertools import count
from math import gcd

from mechforge.core.text import listed
from mechforge.engine.match import UnitResult
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Troop
from mechforge.games.acs.rules.numbers import Numbers

DESTROYED, CAPTURED, DAMAGED = STATES = ("destroyed", "captured", "damaged")
SURRENDER = "surrender"
LOT_DICE = 4


def wreckage(numbers: Numbers, troop: Troop) -> int:
    """The hundredths of PV in its destroyed units, as `casualties` divides its losses."""
    full, pv, wound = troop.element.armor, troop.element.pv, numbers.wound_percent
    lost = full - troop.armor
    unbearable = 100 * pv * (100 * lost - wound * full) // ((100 - wound) * full)
    return max(pv * lost * numbers.wreck_percent // full, unbearable)


def casualties(numbers: Numbers, troop: Troop, first: int) -> dict[int, str]:
    """What became of each of its units that is not whole and free, by place.

    They lose the share of their Armor and Structure that the Element lost of its Armor. It falls on one unit
    after another from the `first`, in strides that go all through the Element. Part of it destroys units, and
    the rest damages others; when those could not bear it all, more are destroyed.
    """
    element = troop.element
    bulks = [member.bulk for member in element.members] or [1] * element.cards
    size, rest = len(bulks), 100 * sum(bulks)
    stride = next(step for step in count(max(1, size * 2 // 5)) if gcd(step, size) == 1)
    left = rest * (element.armor - troop.armor) // element.armor
    wrecking = left * numbers.wreck_percent // 100
    states = {}
    for step in range(size):
        if left <= 0:
            break
        place = (first + step * stride) % size
        bulk = 100 * bulks[place]
        if left >= bulk and (wrecking >= bulk or 100 * left > numbers.wound_percent * rest):
            states[place], left, wrecking = DESTROYED, left - bulk, wrecking - bulk
        else:
            states[place], left, wrecking = DAMAGED, left - bulks[place] * numbers.wound_percent, 0
        rest -= bulk
    if troop.fate == SURRENDER:
        return {place: DESTROYED if states.get(place) == DESTROYED else CAPTURED for place in range(size)}
    return states


def result_of(numbers: Numbers, table: Table, troop: Troop) -> UnitResult:
    """Its counts are the totals for each of `STATES`, and one such as `destroyed 12` for each member."""
    element, first = troop.element, 0
    if element.members and 0 < troop.armor < element.armor:
        for _ in range(LOT_DICE):
            first = 6 * first + table.roll(1) - 1
    states = casualties(numbers, troop, first)
    counts = {f"{state} {place}": 1 for place, state in states.items()} if element.members else {}
    fates = list(states.values())
    totals = {state: fates.count(state) for state in STATES}
    for text in _told(troop, states, totals) if table.listener else ():
        table.record("losses", text, element=troop.number, **totals)
    return UnitResult(troop.dealt, element.armor - troop.armor, troop.kills, troop.fate, counts | totals)


def _told(troop: Troop, states: dict[int, str], totals: dict[str, int]) -> Iterator[str]:
    """A line for each state, naming its units lance by lance unless it is the state of them all."""
    element = troop.element
    for state in (state for state in STATES if totals[state]):
        lances: dict[str, list[str]] = {}
        for place, each in enumerate(element.members if totals[state] < element.cards else ()):
            if states.get(place) == state:
                lances.setdefault(each.formation, []).append(
                    each.name + f" ({each.pilot})" * bool(each.pilot)
                )
        names = "".join(f" {lance}: {listed(units)}." for lance, units in lances.items())
        yield f"{troop} has {totals[state]} of {element.cards} {state}.{names}"
