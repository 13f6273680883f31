"""What both sides' commanders share: estimates of the enemy, routes, and a plan for the turn."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import ceil, inf
from random import Random

from mechforge.games.planetary_assault.bot.worth import UNKNOWN, UNSUPPLIED, strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import distances
from mechforge.games.planetary_assault.rules.movement import allowance, destinations, entry_cost
from mechforge.games.planetary_assault.rules.orders import Order
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import Contact, View

PASSENGERS = 3.0
"""The strength that a DropShip on its own is taken to have aboard."""
ENTRENCHED = 1.15
FASTEST = 5
_NO_FLIER = arms.GROUND | arms.SPACECRAFT


@dataclass
class Plan:
    """Units with `posts` go to them or stay there. The rest are the field force, which gathers at `rally`.

    The `objective` is entered from the `door` next to it, and supplied from a base at the `depot`.
    """

    rally: int | None = None
    objective: int | None = None
    door: int | None = None
    depot: int | None = None
    posts: dict[int, int] = field(default_factory=dict)


def total(units: Iterable[Unit], supplied: bool = True) -> float:
    return sum(strength(unit.counter, supplied) for unit in units)


class Staff(ABC):
    """`view` is the latest that the side was shown. `ships` are the enemy counters once seen in space.

    `fliers` are those known to fly, by their faces or by how far they have moved.
    """

    def __init__(self, view: View, chance: Random) -> None:
        self.view, self.world, self.side, self.chance = view, view.world, view.side, chance
        self.plan = Plan()
        self.ships: set[int] = set()
        self.fliers: set[int] = set()
        self._last_seen: dict[int, int] = {}
        self.enemy: dict[int, float] = {}
        self.waited_in_space = 0
        self._routes: dict[tuple[str, int, int], dict[int, float]] = {}

    @abstractmethod
    def orders(self) -> Iterator[Order]:
        """The Movement Phase's orders. Any that turns out to be illegal is passed over."""

    @abstractmethod
    def convoy_site(self, sites: list[int]) -> int | None: ...

    @abstractmethod
    def wants_base(self, at: int) -> bool: ...

    def survey(self) -> None:
        """Estimate the enemy's strength in each place."""
        stacks: dict[int, list[Contact]] = {}
        for contact in self.view.contacts:
            stacks.setdefault(contact.place, []).append(contact)
            if not on_surface(contact.place):
                self.ships.add(contact.number)
            before = self._last_seen.get(contact.number, contact.place)
            aloft = not (on_surface(before) and on_surface(contact.place))
            if aloft or contact.arm in arms.AIR or distances(before)[contact.place] > 3:
                self.fliers.add(contact.number)
            self._last_seen[contact.number] = contact.place
        self.enemy = {}
        for place, stack in stacks.items():
            value = sum(strength(each.counter) if each.counter else UNKNOWN for each in stack)
            afloat = [each for each in stack if each.number in self.ships and each.arm in ("", arms.DROPSHIP)]
            if on_surface(place) and all(each in afloat or each.arm == arms.CONVOY for each in stack):
                value += PASSENGERS * len(afloat)
            if value:
                self.enemy[place] = value

    def air_power(self) -> float:
        fliers = (
            each for each in self.view.contacts if each.number in self.fliers and each.arm not in _NO_FLIER
        )
        return sum(strength(each.counter) if each.counter else UNKNOWN for each in fliers)

    def resistance(self, at: int) -> float:
        """The enemy's strength in a hex, allowing for its cover and supply."""
        if at not in self.enemy:
            return 0
        value = self.enemy[at] * (ENTRENCHED if self.world.cities.get(at) == 1 - self.side else 1)
        return value if self.view.control().supplied(1 - self.side, at) else UNSUPPLIED * value

    def punch(self, units: Iterable[Unit], at: int) -> float:
        """What some of the side's units would be worth in a battle in a hex."""
        return total(units, self.view.control().supplied(self.side, at))

    def threat(self, at: int, hexes: int, but: Iterable[int] = ()) -> float:
        far = distances(at)
        near = {place for place in self.enemy if on_surface(place) and far[place] <= hexes}
        return sum(self.enemy[place] for place in sorted(near.difference(but)))

    def on_planet(self, kinds: Iterable[str]) -> list[Unit]:
        return [unit for unit in self.view.deployed if unit.arm in kinds and on_surface(unit.at)]

    def field_force(self, kinds: Iterable[str]) -> list[Unit]:
        return [unit for unit in self.on_planet(kinds) if unit.number not in self.plan.posts]

    def can_enter(self, unit: Unit, at: int) -> bool:
        """Whether it can be in a hex for this turn's battle."""
        if unit.place == at:
            return True
        near = distances(at)[unit.at] <= allowance(self.world, unit) and (self.world.detected or unit.alert)
        return near and at in destinations(self.view, unit)

    def route(self, arm: str, mp: int, goal: int) -> dict[int, float]:
        """The turns that a surface unit needs to reach a goal, from each hex that has a way there."""
        if (key := (arm, mp, goal)) not in self._routes:
            parts, turns, frontier = self.world.surface.parts(arm), {}, [(0.0, goal)]
            while frontier:
                spent, at = heappop(frontier)
                if at not in turns:
                    turns[at] = spent
                    step = min(1, entry_cost(self.world, arm, at) / mp)
                    for other in (other for part in parts[at] for other in part if other not in turns):
                        heappush(frontier, (spent + step, other))
            self._routes[key] = turns
        return self._routes[key]

    def exposure(self, at: int) -> float:
        """The strength of the enemy's ground units that could march into a hex in one turn."""
        far, found = distances(at), 0.0
        for each in self.view.contacts:
            if on_surface(each.place) and far[each.place] <= FASTEST and each.arm in ("", *arms.TROOPS):
                speeds = [each.counter.mp] if each.counter else [1, 2, 3]
                turns = (
                    self.route(each.arm or arms.MECH, mp, at).get(each.place, inf) for mp in speeds if mp
                )
                share = sum(turn <= 1.01 for turn in turns) / len(speeds)
                found += share * (strength(each.counter) if each.counter else UNKNOWN)
        return found

    def turns_to(self, unit: Unit, goal: int) -> float:
        mp = allowance(self.world, unit)
        if unit.place == goal or not mp:
            return 0 if unit.place == goal else inf
        if unit.arm in arms.AIR:
            return ceil(distances(goal)[unit.at] / mp)
        return self.route(unit.arm, mp, goal).get(unit.at, inf)

    def staging_for(self, objective: int, coming_from: int | None) -> int:
        """A free hex from which troops can march into the objective, or else the objective itself."""
        held = self.view.control().settlements[self.side]
        free = [
            at for part in self.world.surface.land_parts[objective] for at in part if at not in self.enemy
        ]
        return min(free, key=lambda at: self.drawback(at, coming_from) - 5 * (at in held), default=objective)

    def drawback(self, at: int, coming_from: int | None) -> float:
        """How poor a place to gather a hex is: far off, bare, awkward to fight in, or near the enemy."""
        world, surface = self.world, self.world.surface
        away = 0 if coming_from is None else distances(coming_from)[at]
        cover = world.tables.terrain[surface.terrain[at]].cover
        odd = surface.shore.get(at) in ("lake", "strait") or at in world.rubble or at in world.face_down
        return 0.3 * away - 0.3 * cover + 3 * odd + 2 * self.exposure(at)
