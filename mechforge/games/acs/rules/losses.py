"""An Element's losses, shared among the 'Mechs and other units that it was made of. This is a house rule."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd

from mechforge.core.text import listed
from mechforge.engine.match import UnitResult
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Troop
from mechforge.games.acs.rules.numbers import Numbers
from mechforge.units.aftermath import ALL_LOST, SharesLost

DESTROYED = "destroyed"
CAPTURED = "captured"
DAMAGED = "damaged"
STATES = (DESTROYED, CAPTURED, DAMAGED)
SURRENDER = "surrender"
LOT_DICE = 4
"""The dice that pick the first unit to be hit. They are read as the digits of one number in base 6."""


def wreckage(numbers: Numbers, troop: Troop) -> int:
    """The PV of an Element's destroyed units, in hundredths, as `casualties` divides its losses."""
    full = troop.element.armor_left
    pv = troop.element.damaged_pv
    wound = numbers.wound_percent
    lost = full - troop.armor
    usual = pv * lost * numbers.wreck_percent // full
    # With heavy losses, every unit that is left is damaged, and the rest of the loss must be destroyed ones.
    with_all_others_damaged = 100 * pv * (100 * lost - wound * full) // ((100 - wound) * full)
    return max(usual, with_all_others_damaged)


def casualties(numbers: Numbers, troop: Troop, first: int) -> dict[int, str]:
    """The state of each destroyed, captured or damaged unit of an Element, by its place in the Element.

    The units lose the share of their Armor and Structure that the Element lost of its Armor. The loss falls
    on one unit after another, starting from the `first`. Part of it destroys units, and the rest damages
    others. When those could not bear it all, more are destroyed.
    """
    element = troop.element
    # A unit's bulk is the Armor and Structure that it began with. Sums below are in hundredths of a point.
    bulks = [member.bulk - member.lost for member in element.members] or [1] * element.cards
    size = len(bulks)
    untouched = 100 * sum(bulks)
    loss = untouched * (element.armor_left - troop.armor) // element.armor_left
    for_destroying = loss * numbers.wreck_percent // 100
    stride = _stride(size)
    states = {}
    for step in range(size):
        if loss <= 0:
            break
        place = (first + step * stride) % size
        bulk = 100 * bulks[place]
        if not bulk:
            continue  # It was destroyed in an earlier game.
        too_much_to_bear = 100 * loss > numbers.wound_percent * untouched
        if loss >= bulk and (for_destroying >= bulk or too_much_to_bear):
            states[place] = DESTROYED
            loss -= bulk
            for_destroying -= bulk
        else:
            states[place] = DAMAGED
            loss -= bulks[place] * numbers.wound_percent
            for_destroying = 0
        untouched -= bulk
    if troop.fate == SURRENDER:
        fielded = [place for place in range(size) if bulks[place]]
        return {place: DESTROYED if states.get(place) == DESTROYED else CAPTURED for place in fielded}
    return states


def _stride(size: int) -> int:
    """A step through an Element's units that scatters losses over its lances, and reaches each unit once.

    It is about two fifths of the Element, and shares no factor with its size.
    """
    stride = max(1, size * 2 // 5)
    while gcd(stride, size) != 1:
        stride += 1
    return stride


def result_of(numbers: Numbers, table: Table, troop: Troop) -> UnitResult:
    """An Element's result, with its losses drawn by lot.

    The result's counts have the total for each of `STATES`, and an entry such as `destroyed 12` for each
    member that is not intact.
    """
    element = troop.element
    first = 0
    if element.members and 0 < troop.armor < element.armor_left:
        for _ in range(LOT_DICE):
            first = 6 * first + table.roll(1) - 1
    states = casualties(numbers, troop, first)
    counts = {f"{state} {place}": 1 for place, state in states.items()} if element.members else {}
    fates = list(states.values())
    totals = {state: fates.count(state) for state in STATES}
    if table.listener:
        for text in _loss_lines(troop, states, totals):
            table.record("losses", text, element=troop.number, **totals)
    taken = element.armor_left - troop.armor
    aftermath = _shares_lost(numbers, troop, states)
    return UnitResult(troop.dealt, taken, troop.kills, troop.fate, counts | totals, aftermath)


def _shares_lost(numbers: Numbers, troop: Troop, states: dict[int, str]) -> SharesLost:
    """What each of an Element's units has lost. One that was typed in has only its own loss."""
    element = troop.element
    if troop.fate:
        return ALL_LOST
    if not element.members:
        return SharesLost((1 - Fraction(troop.armor, element.armor_left),))
    share_of = {DESTROYED: Fraction(1), DAMAGED: Fraction(numbers.wound_percent, 100), "": Fraction(0)}
    return SharesLost(tuple(share_of[states.get(place, "")] for place in range(len(element.members))))


def _loss_lines(troop: Troop, states: dict[int, str], totals: dict[str, int]) -> Iterator[str]:
    """A line of the log for each state. It names the units, unless all of the Element is in that state."""
    cards = troop.element.cards
    for state in STATES:
        if not totals[state]:
            continue
        text = f"{troop} has {totals[state]} of {cards} {state}."
        if totals[state] < cards:
            for lance, names in _names_by_lance(troop, states, state).items():
                text += f" {lance}: {listed(names)}."
        yield text


def _names_by_lance(troop: Troop, states: dict[int, str], state: str) -> dict[str, list[str]]:
    lances: dict[str, list[str]] = {}
    for place, member in enumerate(troop.element.members):
        if states.get(place) == state:
            name = f"{member.name} ({member.pilot})" if member.pilot else member.name
            lances.setdefault(member.formation, []).append(name)
    return lances
