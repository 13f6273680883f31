"""What the bot's invader and defender share: estimates of the enemy, routes, and a plan for the turn.

Strengths are counted in medium 'Mech companies, as `ratings` explains.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import ceil, inf
from random import Random

from mechforge.games.planetary_assault.bot.ratings import (
    UNSUPPLIED_SHARE,
    contact_strength,
    total_strength,
)
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import distances
from mechforge.games.planetary_assault.rules.movement import allowance, destinations, entry_cost
from mechforge.games.planetary_assault.rules.orders import Order
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import Contact, View

PASSENGER_STRENGTH = 3.0
"""The strength that an enemy DropShip with no escort is assumed to have aboard."""
CITY_BONUS = 1.15
"""How much stronger an enemy is for the cover of its own city."""
FASTEST_GROUND_MP = 5
USUAL_GROUND_MP = (1, 2, 3)
"""The speeds that a face-down counter is assumed to have, with equal chances."""
ONE_TURN = 1.01
"""One turn of marching, with a margin for rounding in a sum of fractions."""
_NO_AIR_THREAT = arms.GROUND | arms.SPACECRAFT


@dataclass
class Plan:
    """What a side's units are to do this turn.

    `posts` gives some units, by number, a hex to go to or stay in. The rest are the field force, which
    gathers at the `rally` hex. The `objective` is attacked from the `entry` hex next to it, and the
    attack is supplied from a base in the `depot` hex.
    """

    rally: int | None = None
    objective: int | None = None
    entry: int | None = None
    depot: int | None = None
    posts: dict[int, int] = field(default_factory=dict)


class Commander(ABC):
    """One side's leader in an invasion, which remembers from turn to turn what it has seen."""

    def __init__(self, view: View, chance: Random) -> None:
        self.view = view
        """The latest view that the side was shown."""
        self.world = view.world
        self.side = view.side
        self.chance = chance
        self.plan = Plan()
        self.enemy_strength: dict[int, float] = {}
        """The enemy's estimated strength in each place where it has any."""
        self.enemy_ships: set[int] = set()
        """The enemy counters that have been seen in space."""
        self.enemy_fliers: set[int] = set()
        """The enemy counters that are known to fly, by their faces or by how far they have moved."""
        self.waited_in_space = 0
        self._last_seen: dict[int, int] = {}
        self._routes: dict[tuple[str, int, int], dict[int, float]] = {}

    @abstractmethod
    def orders(self) -> Iterator[Order]:
        """The Movement Phase's orders. Any that turns out to be illegal is passed over."""

    @abstractmethod
    def convoy_site(self, sites: list[int]) -> int | None:
        """The one of these hexes in which to make a convoy, or None to make none."""

    @abstractmethod
    def wants_base(self, at: int) -> bool:
        """Whether to turn the two convoys in a hex into a base."""

    def survey(self) -> None:
        """Look over the enemy's counters, and estimate its strength in each place."""
        stacks: dict[int, list[Contact]] = {}
        for contact in self.view.contacts:
            stacks.setdefault(contact.place, []).append(contact)
            self._track(contact)
        self.enemy_strength = {}
        for place, stack in stacks.items():
            value = sum(contact_strength(contact) for contact in stack)
            ships = [
                each for each in stack if each.number in self.enemy_ships and each.arm in ("", arms.DROPSHIP)
            ]
            # DropShips that have landed by themselves have probably not unloaded yet.
            if on_surface(place) and all(each in ships or each.arm == arms.CONVOY for each in stack):
                value += PASSENGER_STRENGTH * len(ships)
            if value:
                self.enemy_strength[place] = value

    def _track(self, contact: Contact) -> None:
        """Note what an enemy counter's movement gives away about it."""
        if not on_surface(contact.place):
            self.enemy_ships.add(contact.number)
        before = self._last_seen.get(contact.number, contact.place)
        been_in_space = not (on_surface(before) and on_surface(contact.place))
        if (
            been_in_space
            or contact.arm in arms.AIR
            or distances(before)[contact.place] > max(USUAL_GROUND_MP)
        ):
            self.enemy_fliers.add(contact.number)
        self._last_seen[contact.number] = contact.place

    def air_power(self) -> float:
        """The strength of the enemy's known aircraft, which can turn up anywhere."""
        fliers = [contact for contact in self.view.contacts if contact.number in self.enemy_fliers]
        return sum(contact_strength(flier) for flier in fliers if flier.arm not in _NO_AIR_THREAT)

    def resistance(self, at: int) -> float:
        """The enemy's strength in a hex, allowing for its cover and supply."""
        if at not in self.enemy_strength:
            return 0
        value = self.enemy_strength[at]
        if self.world.cities.get(at) == 1 - self.side:
            value *= CITY_BONUS
        return value if self.view.control().supplied(1 - self.side, at) else UNSUPPLIED_SHARE * value

    def attack_strength(self, units: Iterable[Unit], at: int) -> float:
        """The strength that some of the side's units would have in a hex, allowing for supply."""
        return total_strength(units, self.view.control().supplied(self.side, at))

    def threat(self, at: int, within: int, ignoring: Iterable[int] = ()) -> float:
        """The enemy's strength within so many hexes of one, leaving out any in the hexes `ignoring`."""
        distance = distances(at)
        near = {place for place in self.enemy_strength if on_surface(place) and distance[place] <= within}
        return sum(self.enemy_strength[place] for place in sorted(near.difference(ignoring)))

    def on_planet(self, kinds: Iterable[str]) -> list[Unit]:
        """The side's units of these arms that stand on the planet."""
        return [unit for unit in self.view.deployed if unit.arm in kinds and on_surface(unit.at)]

    def field_force(self, kinds: Iterable[str]) -> list[Unit]:
        """The side's units of these arms that stand on the planet and have no post."""
        return [unit for unit in self.on_planet(kinds) if unit.number not in self.plan.posts]

    def can_enter(self, unit: Unit, at: int) -> bool:
        """Whether a unit can be in a hex for this turn's battle."""
        if unit.place == at:
            return True
        # The distance by air rules most hexes out, and is quicker to find than a route.
        if distances(at)[unit.at] > allowance(self.world, unit):
            return False
        may_move = self.world.detected or unit.alert
        return may_move and at in destinations(self.view, unit)

    def route(self, arm: str, mp: int, goal: int) -> dict[int, float]:
        """The turns that a surface unit needs to reach a goal, from each hex that has a way there."""
        key = (arm, mp, goal)
        if key in self._routes:
            return self._routes[key]
        parts = self.world.surface.parts(arm)
        turns: dict[int, float] = {}
        frontier = [(0.0, goal)]
        while frontier:
            spent, at = heappop(frontier)
            if at in turns:
                continue
            turns[at] = spent
            # No hex takes more than a turn to enter.
            step = min(1, entry_cost(self.world, arm, at) / mp)
            for part in parts[at]:
                for other in part:
                    if other not in turns:
                        heappush(frontier, (spent + step, other))
        self._routes[key] = turns
        return turns

    def exposure(self, at: int) -> float:
        """The strength of the enemy's ground units that could march into a hex in one turn."""
        distance = distances(at)
        exposure = 0.0
        for enemy in self.view.contacts:
            near = on_surface(enemy.place) and distance[enemy.place] <= FASTEST_GROUND_MP
            if not near or (enemy.arm and enemy.arm not in arms.TROOPS):
                continue
            arm = enemy.arm or arms.MECH
            speeds = (enemy.counter.mp,) if enemy.counter else USUAL_GROUND_MP
            turns = [self.route(arm, mp, at).get(enemy.place, inf) for mp in speeds if mp]
            chance = sum(needed <= ONE_TURN for needed in turns) / len(speeds)
            exposure += chance * contact_strength(enemy)
        return exposure

    def turns_to(self, unit: Unit, goal: int) -> float:
        """The turns that a unit needs to reach a hex by itself. It is infinite if there is no way."""
        if unit.place == goal:
            return 0
        mp = allowance(self.world, unit)
        if not mp:
            return inf
        if unit.arm in arms.AIR:
            return ceil(distances(goal)[unit.at] / mp)
        return self.route(unit.arm, mp, goal).get(unit.at, inf)

    def entries_to(self, objective: int) -> list[int]:
        """The hexes that are free of the enemy, from which troops can march straight into an objective."""
        parts = self.world.surface.land_parts[objective]
        return [at for part in parts for at in part if at not in self.enemy_strength]

    def staging_for(self, objective: int, coming_from: int | None) -> int:
        """The best hex in which to gather for an attack on an objective, or else the objective itself."""
        settlements = self.view.control().settlements[self.side]

        def drawback(at: int) -> float:
            score = self.drawback(at, coming_from)
            return score - 5 if at in settlements else score

        return min(self.entries_to(objective), key=drawback, default=objective)

    def drawback(self, at: int, coming_from: int | None) -> float:
        """How poor a hex is to gather in: far off, without cover, awkward to fight in, or near the enemy."""
        world = self.world
        distance = 0 if coming_from is None else distances(coming_from)[at]
        cover = world.tables.terrain[world.surface.terrain[at]].cover
        score = 0.3 * distance - 0.3 * cover
        if world.surface.shore.get(at) in ("lake", "strait") or at in world.rubble or at in world.face_down:
            score += 3
        return score + 2 * self.exposure(at)
