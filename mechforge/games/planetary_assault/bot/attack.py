"""The invader: land, build a base beside an objective, storm it in supply, leave a garrison and go on."""

from collections.abc import Generator, Iterator
from math import inf
from random import Random

from mechforge.games.planetary_assault.bot import marching, voyage
from mechforge.games.planetary_assault.bot.marching import FIGHTING, is_lift
from mechforge.games.planetary_assault.bot.staff import Plan, Staff, total
from mechforge.games.planetary_assault.bot.worth import strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS, distances
from mechforge.games.planetary_assault.rules.orders import MOVE, Order
from mechforge.games.planetary_assault.rules.space import ORBIT, on_surface
from mechforge.games.planetary_assault.rules.terms import EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.rules.transport import room, spaces
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

OVERWHELMING = 2.0
GATHERED = 0.85
PATIENCE = 4
LEAST_GARRISON = 0.3
GARRISON_ODDS = 0.6
SURVIVORS = 0.7
MOST_CONVOYS = 4
RAID_ODDS = 0.6
"""Raiders give up when their strength falls below this share of the target's."""


def _has_troops(units: list[Unit]) -> bool:
    return any(unit.arm in arms.TROOPS for unit in units)


class Invader(Staff):
    def __init__(self, view: View, chance: Random) -> None:
        super().__init__(view, chance)
        self.waited = 0
        self.leaving = False

    def orders(self) -> Iterator[Order]:
        self.survey()
        if self._time_to_go():
            yield from self._withdraw()
            return
        self._make_plan()
        plan = self.plan
        if plan.rally is not None:
            warships = tuple(u for u in voyage.in_space(self) if u.arm == arms.WARSHIP and u.at in ORBIT)
            yield from voyage.patrol(self, warships)
            yield from voyage.come_down(self, plan.rally)
        if self.world.terms.kind == EXTRACTION:
            yield from self._search()
        yield from marching.airlift(self, stay_aboard=plan.rally == plan.depot != plan.door)
        yield from self._storm()
        yield from marching.march(self)

    def _lifts(self) -> list[Unit]:
        return [
            unit for unit in self.view.units if unit.in_play and unit.arm == arms.DROPSHIP and is_lift(unit)
        ]

    def _army(self) -> list[Unit]:
        """The fighting units, landed or not, that are no garrison."""
        able = (unit for unit in self.view.units if unit.arm in FIGHTING and unit.in_play)
        return [unit for unit in able if unit.number not in self.plan.posts]

    def _objectives(self) -> list[int]:
        world, view = self.world, self.view
        held = {unit.at for unit in self.on_planet(arms.TROOPS)}
        enemies = [at for at in self.enemy if on_surface(at)]
        if world.terms.kind == RAID:
            target = view.objective
            return [target] if target is not None and self._target_stands() else enemies
        if world.terms.kind == EXTRACTION:
            return list(world.face_down) if world.headquarters is None else [world.headquarters]
        prizes = [*world.cities, *self._fortress_rubble()]
        wanted = [at for at in prizes if at not in held or at in self.enemy]
        wanted += [each.place for each in view.contacts if each.arm == arms.FORTRESS]
        return wanted or (enemies if world.terms.kind == LAST_STAND and not world.relief_landed else [])

    def _fortress_rubble(self) -> list[int]:
        return [
            at for at, rubble in self.world.rubble.items() if arms.arm_of(rubble.counter) == arms.FORTRESS
        ]

    def _target_stands(self) -> bool:
        target = self.view.objective
        manned = any(each.place == target and each.arm == arms.BASE for each in self.view.contacts)
        return manned or target in self.world.rubble

    def _make_plan(self) -> None:
        """Keep to an objective until it falls. The next is the weakest, allowing for the way there."""
        old, objectives = self.plan, self._objectives()
        self.plan = plan = Plan()
        self._garrison(objectives)
        if not objectives:
            plan.rally = max(self.world.cities, key=lambda at: self.threat(at, 6), default=None)
            return
        if unrest := [
            at for at, holder in self.world.cities.items() if holder is None and at in plan.posts.values()
        ]:
            # Until a city is pacified its garrison has no supply, so the army and its supply line stay.
            plan.posts |= {unit.number: unit.at for unit in self._convoys(old.door)[:1]}
            plan.rally = unrest[0]
            return
        troops = [unit for unit in self._army() if unit.arm in arms.TROOPS]
        landed = [unit for unit in troops if unit.place is not None and on_surface(unit.place)]
        center = max(landed, key=lambda unit: strength(unit.counter)).at if landed else None
        if not self._lifts():
            within_reach = [at for at in objectives if any(self.turns_to(u, at) < inf for u in landed)]
            objectives = within_reach or objectives

        def drawback(at: int) -> float:
            way = self.chance.random() if center is None else distances(center)[at]
            return self.enemy.get(at, 0) + 0.4 * way

        if old.objective in objectives:
            plan.objective, plan.door, plan.depot = old.objective, old.door, old.depot
        else:
            plan.objective, self.waited = min(objectives, key=drawback), 0
        assert plan.objective is not None
        self._choose_approach(plan.objective, troops, center)

    def _choose_approach(self, objective: int, troops: list[Unit], center: int | None) -> None:
        """The army gathers at the depot until a base stands there, and then at the door.

        Airborne troops build it two hexes off, out of reach of the slow and of a city's landing modifier.
        """
        plan = self.plan
        blocked = plan.depot in self.enemy or plan.door in self.enemy
        if plan.door is None or blocked:
            plan.door, plan.depot = min(
                self._approaches(objective),
                key=lambda way: self._risk(way[0], way[1], center),
                default=(objective, objective),
            )
        door = plan.door
        easy = total(troops, supplied=False) >= OVERWHELMING * self.resistance(objective)
        supplied = self.view.control().supplied(self.side, door)
        plan.rally = (
            door if easy or supplied or self.waited > 2 * PATIENCE or door == objective else plan.depot
        )
        self.waited += not supplied and any(unit.place == plan.depot for unit in troops)

    def _approaches(self, objective: int) -> Iterator[tuple[int, int]]:
        """Each door that is free of the enemy, with each depot that would serve it."""
        surface, lifted = self.world.surface, bool(self._lifts())
        for door in (at for part in surface.land_parts[objective] for at in part if at not in self.enemy):
            beyond = surface.land.intersection(NEIGHBOURS[door] if lifted else ()) - {objective, *self.enemy}
            yield from ((door, depot) for depot in (door, *sorted(beyond)))

    def _risk(self, door: int, depot: int, center: int | None) -> float:
        supplied = self.view.control().supplied(self.side, depot)
        awkward = self.world.surface.shore.get(door) == "lake" or door in self.world.face_down
        return self.drawback(depot, center) + 2 * awkward - 8 * supplied

    def _garrison(self, objectives: list[int]) -> None:
        """The weakest troops stay behind, enough for the enemy nearby if the army can spare them."""
        world, posts = self.world, self.plan.posts
        if world.terms.kind in (RAID, EXTRACTION):
            return
        troops = sorted(self.on_planet(arms.TROOPS), key=lambda unit: strength(unit.counter))
        stacks = {
            at: [u for u in troops if u.place == at] for at in (*world.cities, *self._fortress_rubble())
        }
        posts |= {stack[0].number: at for at, stack in stacks.items() if stack}
        to_beat = max((self.enemy.get(at, 0) for at in objectives), default=0)
        for at, stack in stacks.items():
            wanted = LEAST_GARRISON + GARRISON_ODDS * max(self.threat(at, 3, objectives), self.air_power())
            for count, unit in enumerate(stack[1:], 1):
                left = [each for each in self._army() if each is not unit]
                enough = sum(each.arm in arms.TROOPS for each in left) >= len(objectives)
                if total(stack[:count]) < wanted and enough and total(left) > 1.2 * to_beat:
                    posts[unit.number] = at

    def _convoys(self, at: int | None) -> list[Unit]:
        return [unit for unit in self.on_planet([arms.CONVOY]) if unit.place == at]

    def _has_base(self, at: int | None) -> bool:
        return at in self.world.rubble or any(unit.place == at for unit in self.on_planet(arms.STRONGHOLDS))

    def _storm(self) -> Iterator[Order]:
        """Attack once the army has gathered in supply, or can win without, or has waited long enough."""
        objective, door = self.plan.objective, self.plan.door
        if objective is None or door is None:
            return
        if self.plan.rally != door:
            return
        link = yield from self._hold_the_door(objective, door)
        able = [u for u in self.field_force(FIGHTING) if u is not link and self.can_enter(u, objective)]
        if not able or (_has_troops(self._army()) and not _has_troops(able)):
            return
        self.waited += 1
        supplied = bool(link) or self._supplied_unlinked(objective)
        punch, resistance = total(able, supplied), self.resistance(objective)
        gathered = total(able) >= GATHERED * total(unit for unit in self._army() if unit is not link)
        joined = any(unit.place == objective for unit in self.view.deployed)
        impatient = self.waited > PATIENCE * (1 if supplied else 2)
        if not (joined or (supplied and gathered) or impatient or punch >= OVERWHELMING * resistance):
            return
        self.waited = 0
        if punch < OVERWHELMING * resistance:
            able += [ship for ship in self._spare_ships() if self.can_enter(ship, objective)]
        if link:
            self.plan.posts[link.number] = door
        for unit in able:
            self.plan.posts[unit.number] = objective
            if unit.place != objective:
                yield Order(MOVE, unit.number, objective)

    def _spare_ships(self) -> list[Unit]:
        """The DropShips that can be risked in battle: all but those that the army will need afterwards."""
        ships = sorted(self.on_planet([arms.DROPSHIP]), key=lambda ship: -ship.counter.transport)
        last = len(self._objectives()) == 1 and self.world.terms.kind not in (RAID, EXTRACTION)
        needed = 0 if last else max(1, SURVIVORS * sum(spaces(unit) for unit in self._army()))
        while ships and needed > 0:
            needed -= ships.pop(0).counter.transport
        return ships

    def _supplied_unlinked(self, objective: int) -> bool:
        """Whether a settlement of the side is in the objective or next to it."""
        return any(distances(objective)[at] <= 1 for at in self.view.control().settlements[self.side])

    def _hold_the_door(self, objective: int, door: int) -> Generator[Order, None, Unit | None]:
        """The unit that stays in the door to carry the supply line: a convoy, or else the weakest troops."""
        if self._supplied_unlinked(objective) or not self.view.control().supplied(self.side, door):
            return None
        near = [unit for unit in self.field_force(arms.GROUND) if self.can_enter(unit, door)]
        link = min(near, key=lambda unit: strength(unit.counter), default=None)
        if link is None or (link.arm != arms.CONVOY and sum(u.arm in arms.TROOPS for u in near) < 2):
            return None
        if link.place != door:
            yield Order(MOVE, link.number, door)
        return link

    def _search(self) -> Iterator[Order]:
        """An unguarded counter needs only a DropShip, to turn it over and to lift the target."""
        ships, at = self.on_planet([arms.DROPSHIP]), self.plan.objective
        if ships and at is not None and at not in self.enemy:
            ship = min(ships, key=lambda ship: distances(at)[ship.at])
            yield from marching.approach(self, ship, at)
            self.plan.posts[ship.number] = ship.at

    def _time_to_go(self) -> bool:
        """Raiders leave when the target is gone. They and extractors leave when they are outmatched."""
        kind = self.world.terms.kind
        if kind not in (RAID, EXTRACTION):
            return False
        army = [unit for unit in self.view.units if unit.arm in FIGHTING and unit.in_play]
        guard = min((self.enemy.get(at, 0) for at in self._objectives()), default=0)
        outmatched = guard > 0 and (not _has_troops(army) or total(army) < RAID_ODDS * guard)
        self.leaving |= outmatched or (kind == RAID and not (self._target_stands() and _has_troops(army)))
        ships = (unit for unit in self.view.units if unit.arm in arms.AEROSPACE or unit.arm == arms.WARSHIP)
        return self.leaving and any(unit.in_play for unit in ships)

    def _withdraw(self) -> Iterator[Order]:
        """Every ship takes on all that it can reach, and leaves. Those left behind fight on afterwards."""
        self.plan = Plan()
        waiting = self.on_planet(FIGHTING)
        for ship in self.view.deployed:
            if ship.arm in arms.JUMPERS and ship.cargo:
                yield from marching.unload(self, ship)
        for ship in sorted(self.view.deployed, key=lambda unit: -unit.counter.transport):
            if ship.arm not in arms.SPACEGOING or not ship.deployed:
                continue
            if on_surface(ship.at) and is_lift(ship):
                yield from marching.load(ship, waiting)
                yield from marching.fetch(self, ship, waiting)
            if ship.unmoved and (ship.arm != arms.FIGHTER or ship in waiting or not on_surface(ship.at)):
                yield from voyage.get_away(self, ship)

    def convoy_site(self, sites: list[int]) -> int | None:
        """Two for the depot's base, one for the door, and two in hand for the next depot."""
        plan = self.plan
        if self.leaving:
            return None
        convoys = [u for u in self.view.units if u.arm == arms.CONVOY and u.in_play]
        ships = [
            ship.at for ship in self._lifts() if ship.deployed and room(ship) > len(self._convoys(ship.at))
        ]
        army = [unit.at for unit in self.field_force(arms.TROOPS)]
        building = plan.rally == plan.depot and not self._has_base(plan.depot)
        if len(convoys) >= MOST_CONVOYS and not (building and plan.depot in sites):
            return None
        wanted = [plan.depot] * (plan.rally == plan.depot) + ships + army
        nearest = sorted(sites, key=lambda at: 0 if plan.rally is None else distances(plan.rally)[at])
        return next(at for at in wanted + nearest if at in sites)

    def wants_base(self, at: int) -> bool:
        plan = self.plan
        needed = plan.objective in self.enemy and at == plan.rally != plan.objective
        return needed and not self.leaving and not self.view.control().supplied(self.side, at)
