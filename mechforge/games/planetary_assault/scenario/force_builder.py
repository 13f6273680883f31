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
from mechforge.forces.builder.landing import Choice, land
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
from mechforge.units.force import Formation, Roster

ATTEMPTS = 12
MOST_MISSES = 20
"""A force is finished once this many draws have not fitted its budget."""
MOST_CITIES = 12
UPGRADE_YEAR = 3050
"""House value: from this year the Inner Sphere has upgraded 'Mechs and battle armor."""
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
    """An order for a force. `points` is its own budget. Without a `quality`, each unit draws its own.

    The counters are generic, so `faction` is only written in the roster. A `year` settles their technology.
    The `kept` counters are the player's own, and count against the budget. With `fit_quality`, the quality of
    those that are bought is then set to land on it.
    """

    points: int = USUAL_POINTS
    role: str = "attacker"
    kind: str = ASSAULT
    clan: bool = False
    quality: str | None = None
    year: int | None = None
    faction: str = ""
    kept: tuple[Counter, ...] = ()
    fit_quality: bool = False


def buy(order: Purchase, ruleset: Ruleset, chance: Random) -> list[Counter]:
    """A legal force: of several drawn, the one that spends most on units other than DropShips.

    The order's kept counters are left out of it. Raises InputError if none is legal.
    """
    buyer = _Buyer(order, ruleset, chance)
    tries = [buyer.force() for _ in range(ATTEMPTS)]
    if legal := [force for force in tries if not buyer.faults(force)]:
        bought = max(legal, key=_cost_without_dropships)[len(order.kept) :]
        if order.fit_quality:
            bought = _with_fitted_quality(bought, order.points - _cost(order.kept), ruleset)
        return sorted(bought, key=buyer.listing_order)
    message = (
        f"{order.points:,} points buy no legal {order.role}: {listed(buyer.faults(min(tries, key=_cost)))}"
    )
    raise InputError(
        NO_FORCE(message, help="raise --points, or keep fewer" if order.kept else "raise --points")
    )


def _with_fitted_quality(counters: Sequence[Counter], points: int, ruleset: Ruleset) -> list[Counter]:
    """The counters, with their troops at the qualities that spend most of the points."""
    troops = [each for each in counters if arms.arm_of(each) in arms.TROOPS]
    others = [each for each in counters if arms.arm_of(each) not in arms.TROOPS]
    versions = [[stock_counter(each.unit_type, ruleset, quality) for quality in QUALITIES] for each in troops]
    choices = [
        [Choice(version.points, (version.skill_modifier - counter.skill_modifier) ** 2) for version in own]
        for counter, own in zip(troops, versions, strict=True)
    ]
    picked = land(choices, points - _cost(others))
    return [*others, *(own[number] for own, number in zip(versions, picked, strict=True))]


def _not_among(kept: Sequence[Counter], needed: Iterator[Counter]) -> Iterator[Counter]:
    """The counters that a force needs, less one for each kept counter of the same arm."""
    spare = collections.Counter(map(arms.arm_of, kept))
    for counter in needed:
        spare[arms.arm_of(counter)] -= 1
        if spare[arms.arm_of(counter)] < 0:
            yield counter


def _cost(counters: Sequence[Counter]) -> int:
    return sum(counter.points for counter in counters)


def _cost_without_dropships(counters: Sequence[Counter]) -> int:
    return _cost([counter for counter in counters if arms.arm_of(counter) != arms.DROPSHIP])


def _strength(counter: Counter) -> float:
    """What a counter brings to a fight for each space that it fills."""
    return (counter.attack + counter.defense + counter.toughness) / (1 + 0.15 * counter.spaces)


class _Buyer:
    """Draws forces for one order. `on_offer` holds the counters that it may buy, by arm."""

    def __init__(self, order: Purchase, ruleset: Ruleset, chance: Random) -> None:
        self.order = order
        self.ruleset = ruleset
        self.chance = chance
        self.lines = list(ruleset.table("planetary_assault_units").rows)
        self.on_offer: dict[str, list[Counter]] = collections.defaultdict(list)
        tech = pick(chance, ("C1", "C1", "C2") if order.clan else ("IS", "IU"))
        if order.year and not order.clan:
            tech = "IU" if order.year >= UPGRADE_YEAR else "IS"
        for line in self.lines:
            counter = stock_counter(line, ruleset)
            arm = arms.arm_of(counter)
            theirs = arm in _SHARED or any(word in line for word in _CLAN_WORDS) == order.clan
            too_new = arm == arms.BATTLE_ARMOR and bool(order.year) and tech == "IS"
            if theirs and not too_new and counter.points > 0 and counter.tech in ("", tech):
                self.on_offer[arm].append(counter)
        self.comes_by_ship = order.kind != BATTLE and order.role != "defender"
        self._fleets: dict[int, list[Counter]] = {0: []}

    def listing_order(self, counter: Counter) -> tuple[bool, int, int]:
        """Settlements first, and then as the table lists them."""
        return (
            arms.arm_of(counter) not in arms.SETTLEMENTS,
            self.lines.index(counter.unit_type),
            -counter.points,
        )

    def faults(self, force: Sequence[Counter]) -> list[str]:
        order = self.order
        troops = sum(arms.arm_of(counter) in arms.TROOPS for counter in force)
        found = [] if troops else ["it can afford no ground unit"]
        if order.kind == BATTLE and _cost(force) > order.points:
            found.append(f"it costs {_cost(force):,}")
        if order.kind != BATTLE:
            found += [breach.message for breach in breaches(order.kind, order.role, order.points, force)]
        return found

    def force(self) -> list[Counter]:
        """One force: what it must have, and then units at random until too many have not fitted."""
        order = self.order
        units = [*order.kept, *_not_among(order.kept, self._essentials())]
        if order.kind == BATTLE:
            shares = _SHARES[BATTLE]
        else:
            shares = _SHARES["attacker" if self.comes_by_ship else "defender"]
        weighted_arms = [arm for arm, share in shares.items() for _ in range(share)]
        misses = 0
        while misses < MOST_MISSES:
            choices = [each for each in self.on_offer[pick(self.chance, weighted_arms)] if not each.transport]
            if not choices:
                misses += 1
                continue
            # Space aboard ship is scarce, so an invader takes the best of three.
            draws = [pick(self.chance, choices) for _ in range(3 if self.comes_by_ship else 1)]
            larger = [*units, self._with_quality(max(draws, key=_strength))]
            if _cost(larger) + _cost(self._fleet(larger)) <= order.points:
                units = larger
            else:
                misses += 1
        return units + self._fleet(units)

    def _with_quality(self, counter: Counter) -> Counter:
        spearhead = self.comes_by_ship and arms.arm_of(counter) == arms.MECH
        quality = self.order.quality or pick(self.chance, _SPEARHEAD if spearhead else _RANK_AND_FILE)
        return stock_counter(counter.unit_type, self.ruleset, quality)

    def _essentials(self) -> Iterator[Counter]:
        """An invader's garrisons and two convoys for a first base, or a defender's settlements and lift."""
        order = self.order
        on_offer = self.on_offer
        if order.kind == BATTLE:
            return
        if self.comes_by_ship:
            if order.role == "attacker" and order.points >= 100:
                yield from on_offer[arms.CONVOY][:1] * 2
            if order.role == "attacker" and order.kind in (ASSAULT, LAST_STAND):
                garrisons = min(MOST_CITIES, order.points // 70)
                yield from sorted(on_offer[arms.INFANTRY], key=lambda each: each.spaces)[:1] * garrisons
            return
        cities = (
            0 if order.kind == RAID else min(MOST_CITIES, max(FEWEST_CITIES, (order.points + 400) // 200))
        )
        bases = fewest_bases(order.kind, order.points)
        names: dict[str, None] = {}
        while len(names) < cities:
            names[place_name(self.chance)] = None
        yield from (replace(city, name=name) for name in names for city in on_offer[arms.CITY][:1])
        yield from on_offer[arms.BASE][:1] * bases
        if order.kind != RAID and order.points >= 150 and arms.DROPSHIP not in barred(order.kind, order.role):
            yield from self._cheapest(order.points // 70)
        for arm, odds in (arms.FORTRESS, 0.3), (arms.STATION, 0.3):
            if (
                order.points >= 150
                and arm not in barred(order.kind, order.role)
                and self.chance.random() < odds
            ):
                yield from on_offer[arm][:1]

    def _fleet(self, units: Sequence[Counter]) -> list[Counter]:
        """The cheapest DropShips for them. With Trinaries, a group's odd space is not relied on."""
        if not self.comes_by_ship:
            return []
        own_ships = [unit for unit in units if arms.arm_of(unit) == arms.DROPSHIP]
        units = [unit for unit in units if arms.arm_of(unit) != arms.DROPSHIP]
        pairs = sum(unit.spaces > 1 for unit in units) - sum(ship.transport // 2 for ship in own_ships)
        needed = max(0, sum(unit.spaces for unit in units) - sum(ship.transport for ship in own_ships))
        fleet = self._cheapest(needed)
        while sum(ship.transport // 2 for ship in fleet) < pairs and needed < 4 * len(units):
            fleet = self._cheapest(needed := needed + 1)
        return fleet

    def _cheapest(self, needed: int) -> list[Counter]:
        """The cheapest DropShips with that much room. Each size is built on the answers for smaller ones."""
        ships = [ship for ship in self.on_offer[arms.DROPSHIP] if ship.transport > 0]
        for size in range(len(self._fleets), needed + 1):
            ways = ([*self._fleets[max(0, size - ship.transport)], ship] for ship in ships)
            self._fleets[size] = min(ways, key=_cost, default=[])
        return self._fleets[needed]


def roster_entry(name: str, order: Purchase, ruleset: Ruleset, chance: Random) -> dict[str, Any]:
    """A bought force as a roster has it. A Last Stand's defender comes with its relief force."""
    entry: dict[str, Any] = {"name": name}
    if order.faction:
        entry["faction"] = order.faction
    if order.year:
        entry["year"] = order.year
    entry["units"] = _lines(buy(order, ruleset, chance))
    if (order.kind, order.role) == (LAST_STAND, "defender"):
        relief = buy(replace(order, role="relief force", kept=()), ruleset, chance)
        entry["formations"] = [{"name": "Relief", "units": _lines(relief)}]
    return entry


def bought_roster(name: str, order: Purchase, settings: Settings, chance: Random) -> tuple[Roster, str]:
    """A bought force, and the text of its file."""
    entry = roster_entry(name, order, settings.ruleset, chance)
    text = write_yaml({"format": 1} | entry)
    if not entry["units"] and "formations" not in entry:
        # The kept counters took all the points.
        return Roster(name, Formation(name), year=order.year, faction=order.faction), text
    file = read_yaml(text, "")
    return build_roster(parse_model(RosterFile, file), file, settings), text


def for_role(kind: str, role: str, points: int, clan: bool) -> Purchase:
    """One side's order in a scenario whose attacker has `points`."""
    return Purchase(points if kind == BATTLE else budget(kind, role, points), role, kind, clan)


def _lines(counters: Sequence[Counter]) -> list[Any]:
    """Counters as a roster's lines, with those that are alike counted on one."""
    lines = []
    for (line, name, quality), count in collections.Counter(
        (c.unit_type, c.name, c.quality) for c in counters
    ).items():
        entry: dict[str, Any] = {"counter": line}
        if name and name != line:
            entry["name"] = name
        if count > 1:
            entry["count"] = count
        if QUALITIES[quality]:
            entry["experience"] = quality
        lines.append(inline(entry))
    return lines
