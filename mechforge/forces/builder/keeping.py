"""The units that a player has chosen, and the formations in which the rest are bought around them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import counted
from mechforge.forces.builder.arms import Supply
from mechforge.forces.builder.candidates import Candidate, Stock, candidate_of
from mechforge.forces.formation_types import FEWEST
from mechforge.forces.organisation import LARGEST_LANCE, lance_size, lances
from mechforge.formats.roster_writer import unit_entry
from mechforge.kinds.registry import kind_named
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Formation, Pilot, Roster, Unit

CANNOT_KEEP = Code(
    "cannot-keep", "What `force` is to keep has no price in its game, or does not fit the order."
)

_SKILLS = ("gunnery", "piloting", "skill", "experience")
_FAIR_SHARE = (0.7, 1.4)
"""Formations are filled whole if their new units can cost between these shares of a middling one."""


class KeptLance(NamedTuple):
    """One of the player's formations. `name` is empty unless the player gave it one."""

    name: str
    type: str
    supports: str
    units: list[Candidate]


def kept_lances(roster: Roster, measure: str, ruleset: Ruleset) -> list[KeptLance]:
    """Raises InputError for a unit that has no price in this measure."""
    candidates = {unit: _kept(unit, measure, ruleset) for unit in roster.units}
    return [
        KeptLance(
            _given_name(lance, roster),
            lance.type,
            lance.supports,
            [candidates[unit] for unit in lance.all_units],
        )
        for lance in lances(roster.top)
    ]


def force_name(roster: Roster) -> str:
    """What the player calls the whole force, if it is more than one formation and has a name."""
    if roster.top in lances(roster.top):
        return ""
    return roster.name if Path(roster.top.place.file).suffix else _given_name(roster.top, roster)


def _given_name(formation: Formation, roster: Roster) -> str:
    """A formation's name, unless it only comes from its file, or from numbering it."""
    is_numbered = re.fullmatch(rf"{re.escape(formation.level)} #?\d+", formation.name, re.IGNORECASE)
    if is_numbered or not formation.place.file or formation.name == Path(formation.place.file).stem:
        return ""
    return formation.name


def _kept(unit: Unit, measure: str, ruleset: Ruleset) -> Candidate:
    """The unit with all that its roster says of it. Its entry has skills only if they were chosen."""
    candidate = candidate_of(unit, ruleset)
    if candidate is None or measure not in candidate.prices:
        message = f"`{unit.name}` cannot be kept, since it has no price in this game"
        remedy = "add its design to the library, leave it out, or build for another game"
        raise InputError(CANNOT_KEEP(message, unit.place, remedy))
    entry = unit_entry(unit, lambda _unit: candidate.entry)
    if unit.entry.keys() & {*_SKILLS} or unit.pilot.gunnery != Pilot().gunnery:
        return candidate._replace(entry=entry, pilot=unit.pilot)
    return candidate._replace(entry={key: value for key, value in entry.items() if key not in _SKILLS})


def without_kept(stocks: Sequence[Stock], kept: Sequence[Candidate]) -> list[Stock]:
    """The player's miniatures, less one for each kept unit: of its own design, or else of its chassis."""
    left = list(stocks)
    for unit in kept:
        alike = [stock for stock in left if any(each.chassis == unit.chassis for each in stock.candidates)]
        exact = [stock for stock in alike if [each.name for each in stock.candidates] == [unit.name]]
        if alike:
            left.remove((exact or alike)[0])
    return left


@dataclass
class Planned:
    """A formation that has `kept` units, and buys `seats` more of one kind. It would hold `full` in all."""

    type: str
    kind: str
    full: int
    kept: int = 0
    seats: int = 0

    @property
    def size(self) -> int:
        return self.kept + self.seats


class Filling:
    """Plans the formations of a force that keeps some. The kept ones come first, in their own order.

    `types` and `kinds` are those that the order asks for by name, and `supplies` is what is on offer.
    """

    def __init__(
        self,
        kept: Sequence[KeptLance],
        supplies: Mapping[str, Supply],
        organisation: str,
        types: Sequence[str],
        kinds: Sequence[str],
    ) -> None:
        self._supplies = supplies
        self._organisation = organisation
        self._every_type = types[0] if len(types) == 1 else ""
        unclaimed = Counter(types if len(types) > 1 else ()) - Counter(lance.type for lance in kept)
        waiting = list(unclaimed.elements())
        self._formations: list[Planned] = []
        for lance in kept:
            # A lance that is still empty takes the first kind that is on offer.
            own_kinds = [unit.kind for unit in lance.units] or list(supplies)[:1]
            kind = Counter(own_kinds).most_common(1)[0][0]
            formation_type = lance.type or (waiting.pop(0) if waiting else self._every_type)
            self._add(kind, formation_type).kept = len(lance.units)
        lacking = [kind for kind in kinds if all(each.kind != kind for each in self._formations)]
        for kind in lacking:
            self._add(kind, waiting.pop(0) if waiting else self._every_type)
        for formation_type, kind in zip(waiting, cycle(supplies)):
            self._add(kind, formation_type)
        self._may_add_more = len(types) <= 1

    def plan(self, units: int | None, budget: float, most: int) -> list[Planned]:
        """Formations that buy `units` more, or else as many as suit the `budget`, up to `most`."""
        required = len(self._formations)
        seats = list(self._needed_seats())
        fewest = len(seats)
        whole = [fewest] if all(each.size >= each.full for each in self._formations) else []
        for formation in self._formations_in_turn():
            if len(seats) >= most:
                break
            seats += self._seats(formation, formation.full)
            whole.append(len(seats))
        seats = seats[:most]
        count = self._count_for(budget, seats, fewest, whole) if units is None else units
        if not fewest <= count <= len(seats):
            message = f"the kept units leave room for {fewest} to {len(seats)} more, and not {count}"
            raise InputError(CANNOT_KEEP(message, help="change --units or --type, or offer more designs"))

        for formation in self._formations:
            formation.seats = 0
        for formation in seats[:count]:
            formation.seats += 1
        for formation in self._formations[required:]:
            if formation.size < FEWEST:
                formation.type = ""
        return [formation for formation in self._formations if formation.size]

    def _add(self, kind: str, formation_type: str) -> Planned:
        full = lance_size(self._organisation, kind_named(kind).arm) if kind else 0
        if formation_type:
            full = min(LARGEST_LANCE, max(FEWEST, full))
        self._formations.append(Planned(formation_type, kind, full))
        return self._formations[-1]

    def _in_stock(self, kind: str) -> int:
        taken = sum(each.seats for each in self._formations if each.kind == kind)
        return self._supplies[kind].owned - taken if kind in self._supplies else 0

    def _seats(self, formation: Planned, size: int) -> list[Planned]:
        """Bring a formation up to a size, as far as the supply allows. Gives it once for each new seat."""
        added = max(0, min(size - formation.size, self._in_stock(formation.kind)))
        formation.seats += added
        return [formation] * added

    def _needed_seats(self) -> Iterator[Planned]:
        for formation in self._formations:
            yield from self._seats(formation, FEWEST if formation.type else 1)

    def _formations_in_turn(self) -> Iterator[Planned]:
        """Those that there are, and then new ones of each kind in turn."""
        yield from list(self._formations)
        while self._may_add_more and any(map(self._in_stock, self._supplies)):
            for kind in filter(self._in_stock, self._supplies):
                yield self._add(kind, self._every_type)

    def _count_for(self, budget: float, seats: list[Planned], fewest: int, whole: list[int]) -> int:
        """How many of the seats a budget fills: a number that leaves formations `whole`, if one is near."""
        middling = {kind: median(supply.costs) for kind, supply in self._supplies.items()}
        cheapest = {kind: min(supply.costs) for kind, supply in self._supplies.items()}
        usual_cost = [0, *accumulate(middling[seat.kind] for seat in seats)]
        least_cost = [0, *accumulate(cheapest[seat.kind] for seat in seats)]
        affordable = [count for count in range(fewest, len(seats) + 1) if least_cost[count] <= budget]
        low, high = _FAIR_SHARE
        fair = [n for n in affordable if n in whole and low * usual_cost[n] <= budget <= high * usual_cost[n]]
        some = [count for count in affordable if count]
        return min(fair or some, key=lambda count: abs(usual_cost[count] - budget), default=fewest)


def more_units(wanted: int | None, kept: int) -> int | None:
    """How many units are still to be bought, if the order says how many it wants in all."""
    if wanted is not None and wanted < kept:
        message = f"{counted(kept, 'unit')} cannot be kept in a force of {wanted}"
        raise InputError(CANNOT_KEEP(message, help="raise --units, or leave it out"))
    return None if wanted is None else wanted - kept
