"""Buying a legal Planetary Assault force from the unit table, repeatably by seed."""

import collections
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from mechforge.convert.planetary_assault_table import stock_counter
from mechforge.core.diagnostic import InputError
from mechforge.core.text import listed
from mechforge.engine.dice import pick
from mechforge.forces.builder.order import NO_FORCE
from mechforge.forces.loading import build_roster
from mechforge.formats.file_model import parse_model
from mechforge.formats.roster_file import RosterFile
from mechforge.formats.yaml_file import read_yaml
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.generator import place_name
from mechforge.games.planetary_assault.rules.purchase import (
    FEWEST_CITIES,
    barred,
    breaches,
    budget,
    fewest_bases,
)
from mechforge.games.planetary_assault.rules.terms import ASSAULT, BATTLE, LAST_STAND, RAID, USUAL_POINTS
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.counter import QUALITIES, Counter
from mechforge.units.force import Roster

ATTEMPTS = 12
MOST_CITIES = 12
_SHARES = {
    "attacker": {arms.MECH: 12, arms.FIGHTER: 2, arms.BATTLE_ARMOR: 1},
    "defender": {
        arms.MECH: 8,
        arms.FIGHTER: 2,
        arms.VEHICLE: 5,
        arms.INFANTRY: 3,
        arms.BATTLE_ARMOR: 1,
        arms.VTOL: 1,
    },
    BATTLE: {arms.MECH: 6, arms.VEHICLE: 2, arms.BATTLE_ARMOR: 1},
}
"""How often each arm is drawn, out of the row's total."""
_RANK_AND_FILE = ("green", "regular", "regular", "regular", "veteran")
_SPEARHEAD = ("veteran", "elite", "elite")
"""Space aboard ship is dear, and only two units act in a Combat Turn, so an invader pays for quality."""
_CLAN_WORDS = ("(C1)", "(C2)", "Clan", "Elemental", "Trinary")
_SHARED = arms.SETTLEMENTS | arms.SPACECRAFT | {arms.DROPSHIP, arms.CONVOY, arms.VEHICLE, arms.VTOL}


@dataclass(frozen=True, slots=True)
class Purchase:
    """`points` is this force's own budget. Without a `quality`, each unit draws its own."""

    points: int = USUAL_POINTS
    role: str = "attacker"
    kind: str = ASSAULT
    clan: bool = False
    quality: str | None = None


def buy(order: Purchase, ruleset: Ruleset, chance: Random) -> list[Counter]:
    """Of several drawn, the force that spends most, DropShips apart. Raises InputError if none is legal."""
    shop = _Shop(order, ruleset, chance)
    tries = [shop.force() for _ in range(ATTEMPTS)]
    if legal := [force for force in tries if not shop.faults(force)]:
        return sorted(max(legal, key=_payload), key=shop.shelf_order)
    message = (
        f"{order.points:,} points buy no legal {order.role}: {listed(shop.faults(min(tries, key=_cost)))}"
    )
    raise InputError(NO_FORCE(message, help="raise --points"))


def _cost(counters: Sequence[Counter]) -> int:
    return sum(counter.points for counter in counters)


def _payload(counters: Sequence[Counter]) -> int:
    return _cost([counter for counter in counters if arms.arm_of(counter) != arms.DROPSHIP])


def _weight(counter: Counter) -> float:
    """What a counter brings to a fight for each space that it fills."""
    return (counter.attack + counter.defense + counter.toughness) / (1 + 0.15 * counter.spaces)


class _Shop:
    def __init__(self, order: Purchase, ruleset: Ruleset, chance: Random) -> None:
        self.order, self.ruleset, self.chance = order, ruleset, chance
        self.lines = list(ruleset.table("planetary_assault_units").rows)
        self.shelves: dict[str, list[Counter]] = collections.defaultdict(list)
        tech = pick(chance, ("C1", "C1", "C2") if order.clan else ("IS", "IU"))
        for line in self.lines:
            counter = stock_counter(line, ruleset)
            arm = arms.arm_of(counter)
            theirs = arm in _SHARED or any(word in line for word in _CLAN_WORDS) == order.clan
            if theirs and counter.points > 0 and counter.tech in ("", tech):
                self.shelves[arm].append(counter)
        self.lifted = order.kind != BATTLE and order.role != "defender"
        self._fleets: dict[int, list[Counter]] = {0: []}

    def shelf_order(self, counter: Counter) -> tuple[bool, int, int]:
        """Settlements first, and then as the table lists them."""
        return (
            arms.arm_of(counter) not in arms.SETTLEMENTS,
            self.lines.index(counter.unit_type),
            -counter.points,
        )

    def faults(self, force: Sequence[Counter]) -> list[str]:
        order = self.order
        troops = sum(arms.arm_of(counter) in arms.TROOPS for counter in force)
        found = ["it can afford no ground unit"] * (not troops)
        if order.kind != BATTLE:
            found += [breach.message for breach in breaches(order.kind, order.role, order.points, force)]
        return found

    def force(self) -> list[Counter]:
        order, units = self.order, list(self._essentials())
        shares = _SHARES[BATTLE if order.kind == BATTLE else "attacker" if self.lifted else "defender"]
        wheel = [arm for arm, share in shares.items() for _ in range(share)]
        misses = 0
        while misses < 20:
            shelf = [each for each in self.shelves[pick(self.chance, wheel)] if not each.transport]
            draws = [pick(self.chance, shelf) for _ in range(3 if self.lifted else 1) if shelf]
            wider = [*units, self._seasoned(max(draws, key=_weight))] if shelf else units
            if shelf and _cost(wider) + _cost(self._fleet(wider)) <= order.points:
                units = wider
            else:
                misses += 1
        return units + self._fleet(units)

    def _seasoned(self, counter: Counter) -> Counter:
        spearhead = self.lifted and arms.arm_of(counter) == arms.MECH
        quality = self.order.quality or pick(self.chance, _SPEARHEAD if spearhead else _RANK_AND_FILE)
        return stock_counter(counter.unit_type, self.ruleset, quality)

    def _essentials(self) -> Iterator[Counter]:
        """An invader's garrisons and two convoys for a first base, or a defender's settlements and lift."""
        order, shelves = self.order, self.shelves
        if order.kind == BATTLE:
            return
        if self.lifted:
            yield from shelves[arms.CONVOY][:1] * 2 * (order.points >= 100 and order.role == "attacker")
            if order.role == "attacker" and order.kind in (ASSAULT, LAST_STAND):
                garrisons = min(MOST_CITIES, order.points // 70)
                yield from sorted(shelves[arms.INFANTRY], key=lambda each: each.spaces)[:1] * garrisons
            return
        cities = (
            0 if order.kind == RAID else min(MOST_CITIES, max(FEWEST_CITIES, (order.points + 400) // 200))
        )
        bases = fewest_bases(order.kind, order.points)
        names: dict[str, None] = {}
        while len(names) < cities:
            names[place_name(self.chance)] = None
        yield from (replace(city, name=name) for name in names for city in shelves[arms.CITY][:1])
        yield from shelves[arms.BASE][:1] * bases
        if order.kind != RAID and order.points >= 150 and arms.DROPSHIP not in barred(order.kind, order.role):
            yield from self._cheapest(order.points // 70)
        for arm, odds in (arms.FORTRESS, 0.3), (arms.STATION, 0.3):
            if (
                order.points >= 150
                and arm not in barred(order.kind, order.role)
                and self.chance.random() < odds
            ):
                yield from shelves[arm][:1]

    def _fleet(self, units: Sequence[Counter]) -> list[Counter]:
        """The cheapest DropShips for them. With Trinaries, a group's odd space is not relied on."""
        if not self.lifted:
            return []
        pairs = sum(unit.spaces > 1 for unit in units)
        needed = sum(unit.spaces for unit in units)
        fleet = self._cheapest(needed)
        while sum(ship.transport // 2 for ship in fleet) < pairs and needed < 4 * len(units):
            fleet = self._cheapest(needed := needed + 1)
        return fleet

    def _cheapest(self, needed: int) -> list[Counter]:
        ships = [ship for ship in self.shelves[arms.DROPSHIP] if ship.transport > 0]
        for size in range(len(self._fleets), needed + 1):
            ways = ([*self._fleets[max(0, size - ship.transport)], ship] for ship in ships)
            self._fleets[size] = min(ways, key=_cost, default=[])
        return self._fleets[needed]


def roster_entry(name: str, order: Purchase, ruleset: Ruleset, chance: Random) -> dict[str, Any]:
    """A bought force as a roster has it. A Last Stand's defender comes with its relief force."""
    entry: dict[str, Any] = {"name": name, "units": _lines(buy(order, ruleset, chance))}
    if (order.kind, order.role) == (LAST_STAND, "defender"):
        relief = buy(replace(order, role="relief force"), ruleset, chance)
        entry["formations"] = [{"name": "Relief", "units": _lines(relief)}]
    return entry


def bought_roster(name: str, order: Purchase, settings: Settings, chance: Random) -> tuple[Roster, str]:
    """A bought force, and the text of its file."""
    text = write_yaml({"format": 1} | roster_entry(name, order, settings.ruleset, chance))
    file = read_yaml(text, "")
    return build_roster(parse_model(RosterFile, file), file, settings), text


def for_role(kind: str, role: str, points: int, clan: bool) -> Purchase:
    """One side's order in a scenario whose attacker has `points`."""
    return Purchase(points if kind == BATTLE else budget(kind, role, points), role, kind, clan)


def _lines(counters: Sequence[Counter]) -> list[Any]:
    lines = []
    for (line, name, quality), count in collections.Counter(
        (c.unit_type, c.name, c.quality) for c in counters
    ).items():
        entry = {"counter": line, "name": name != line and name, "count": count > 1 and count}
        entry["experience"] = QUALITIES[quality] and quality
        lines.append(inline({key: value for key, value in entry.items() if value}))
    return lines
