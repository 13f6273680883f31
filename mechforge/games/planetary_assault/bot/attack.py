"""The bot's invader.

It lands, builds a base beside an objective, storms the objective in supply, leaves a garrison and goes on.
"""

from collections.abc import Generator, Iterator
from math import inf
from random import Random

from mechforge.games.planetary_assault.bot import marching, navigation
from mechforge.games.planetary_assault.bot.commander import Commander, Plan
from mechforge.games.planetary_assault.bot.marching import FIGHTING, is_air_transport
from mechforge.games.planetary_assault.bot.ratings import strength, total_strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS, distances
from mechforge.games.planetary_assault.rules.orders import MOVE, Order
from mechforge.games.planetary_assault.rules.space import ORBIT, on_surface
from mechforge.games.planetary_assault.rules.terms import EXTRACTION, LAST_STAND, RAID
from mechforge.games.planetary_assault.rules.transport import room, spaces
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

OVERWHELMING = 2.0
"""At these odds it attacks without waiting for supply or for the rest of the army."""
GATHERED = 0.85
"""The share of the army's strength that must be within reach for an ordinary attack."""
PATIENCE = 4
"""The turns that it waits for the army to gather. It waits twice as long for supply."""
LEAST_GARRISON = 0.3
GARRISON_ODDS = 0.6
"""A garrison should have the least strength, and this share of the nearby enemy's on top."""
ARMY_ODDS = 1.2
"""The army spares no more for garrisons than leaves it these odds against the strongest objective."""
SURVIVORS = 0.7
"""The share of the army that is expected to need a lift after a battle."""
STRENGTH_PER_HEX = 0.4
"""In choosing an objective, each hex of the way there counts as this much enemy strength."""
MOST_CONVOYS = 4
RAID_ODDS = 0.6
"""Raiders give up when their strength falls below this share of the target's."""


def _has_troops(units: list[Unit]) -> bool:
    return any(unit.arm in arms.TROOPS for unit in units)


class Invader(Commander):
    """The attacker's commander."""

    def __init__(self, view: View, chance: Random) -> None:
        super().__init__(view, chance)
        self.waited = 0
        """The turns that it has waited to attack the present objective."""
        self.leaving = False
        """Whether it has decided to leave the planet."""

    def orders(self) -> Iterator[Order]:
        self.survey()
        if self._time_to_go():
            yield from self._withdraw()
            return
        self._make_plan()
        plan = self.plan
        if plan.rally is not None:
            ships = navigation.in_space(self)
            warships = tuple(ship for ship in ships if ship.arm == arms.WARSHIP and ship.at in ORBIT)
            yield from navigation.patrol(self, warships)
            yield from navigation.come_down(self, plan.rally)
        if self.world.terms.kind == EXTRACTION:
            yield from self._search()
        # While a base is being built some way off, the troops wait in their ships.
        at_distant_depot = plan.rally == plan.depot and plan.depot != plan.entry
        yield from marching.airlift(self, stay_aboard=at_distant_depot)
        yield from self._storm()
        yield from marching.march(self)

    def _dropships(self) -> list[Unit]:
        """The DropShips that can carry troops, wherever they are."""
        return [
            unit
            for unit in self.view.units
            if unit.in_play and unit.arm == arms.DROPSHIP and is_air_transport(unit)
        ]

    def _army(self) -> list[Unit]:
        """The fighting units that have no post, whether they have landed or not."""
        able = (unit for unit in self.view.units if unit.arm in FIGHTING and unit.in_play)
        return [unit for unit in able if unit.number not in self.plan.posts]

    def _objectives(self) -> list[int]:
        """The hexes that it still has to take."""
        world = self.world
        enemy_hexes = [at for at in self.enemy_strength if on_surface(at)]
        if world.terms.kind == RAID:
            target = self.view.objective
            return [target] if target is not None and self._target_stands() else enemy_hexes
        if world.terms.kind == EXTRACTION:
            return list(world.face_down) if world.headquarters is None else [world.headquarters]

        held = {unit.at for unit in self.on_planet(arms.TROOPS)}
        wanted = [at for at in self._hexes_to_hold() if at not in held or at in self.enemy_strength]
        wanted += [contact.place for contact in self.view.contacts if contact.arm == arms.FORTRESS]
        if not wanted and world.terms.kind == LAST_STAND and not world.relief_landed:
            return enemy_hexes
        return wanted

    def _hexes_to_hold(self) -> list[int]:
        """The cities and the defeated fortresses, each of which needs troops in it."""
        rubble = self.world.rubble
        fortresses = [at for at in rubble if arms.arm_of(rubble[at].counter) == arms.FORTRESS]
        return [*self.world.cities, *fortresses]

    def _target_stands(self) -> bool:
        """Whether the raid's target base has yet to be destroyed for good."""
        target = self.view.objective
        manned = any(each.place == target and each.arm == arms.BASE for each in self.view.contacts)
        return manned or target in self.world.rubble

    def _make_plan(self) -> None:
        """Plan the turn. It keeps to an objective until that falls, and then takes the easiest."""
        old_plan = self.plan
        objectives = self._objectives()
        plan = self.plan = Plan()
        self._garrison(objectives)
        cities = self.world.cities
        if not objectives:
            plan.rally = max(cities, key=lambda at: self.threat(at, within=6), default=None)
            return
        in_unrest = [at for at, holder in cities.items() if holder is None and at in plan.posts.values()]
        if in_unrest:
            # Until a city is pacified its garrison has no supply, so the army and its supply line stay.
            if convoys := self._convoys(old_plan.entry):
                plan.posts[convoys[0].number] = convoys[0].at
            plan.rally = in_unrest[0]
            return

        troops = [unit for unit in self._army() if unit.arm in arms.TROOPS]
        landed = [unit for unit in troops if unit.place is not None and on_surface(unit.place)]
        # The army is taken to be where its strongest unit is.
        army_hex = max(landed, key=lambda unit: strength(unit.counter)).at if landed else None
        if not self._dropships():
            within_reach = [at for at in objectives if any(self.turns_to(unit, at) < inf for unit in landed)]
            objectives = within_reach or objectives

        def difficulty(at: int) -> float:
            # Before the landing no objective is nearer than another, and chance breaks the ties.
            distance = self.chance.random() if army_hex is None else distances(army_hex)[at]
            return self.enemy_strength.get(at, 0) + STRENGTH_PER_HEX * distance

        if old_plan.objective in objectives:
            plan.objective = old_plan.objective
            plan.entry = old_plan.entry
            plan.depot = old_plan.depot
        else:
            plan.objective = min(objectives, key=difficulty)
            self.waited = 0
        assert plan.objective is not None
        self._choose_approach(plan.objective, troops, army_hex)

    def _choose_approach(self, objective: int, troops: list[Unit], army_hex: int | None) -> None:
        """Choose the entry hex, the depot and the rally.

        The army gathers at the depot until a base stands there, and then in the entry hex.
        """
        plan = self.plan
        blocked = plan.depot in self.enemy_strength or plan.entry in self.enemy_strength
        if plan.entry is None or blocked:
            plan.entry, plan.depot = min(
                self._approaches(objective),
                key=lambda approach: self._risk(*approach, army_hex=army_hex),
                default=(objective, objective),
            )
        easy = total_strength(troops, supplied=False) >= OVERWHELMING * self.resistance(objective)
        supplied = self.view.control().supplied(self.side, plan.entry)
        if easy or supplied or self.waited > 2 * PATIENCE or plan.entry == objective:
            plan.rally = plan.entry
        else:
            plan.rally = plan.depot
        if not supplied and any(unit.place == plan.depot for unit in troops):
            self.waited += 1

    def _approaches(self, objective: int) -> Iterator[tuple[int, int]]:
        """Each possible entry hex, paired with each depot that would serve it.

        An army with DropShips may build its base two hexes from the objective, out of reach of slow
        defenders and of a city's landing modifier.
        """
        has_dropships = bool(self._dropships())
        for entry in self.entries_to(objective):
            yield entry, entry
            if has_dropships:
                for depot in sorted(self.world.surface.land.intersection(NEIGHBOURS[entry])):
                    if depot != objective and depot not in self.enemy_strength:
                        yield entry, depot

    def _risk(self, entry: int, depot: int, *, army_hex: int | None) -> float:
        """How poor an approach is. Above all, a depot that is already in supply needs no new base."""
        risk = self.drawback(depot, army_hex)
        if self.world.surface.shore.get(entry) == "lake" or entry in self.world.face_down:
            risk += 2
        if self.view.control().supplied(self.side, depot):
            risk -= 8
        return risk

    def _garrison(self, objectives: list[int]) -> None:
        """Post the weakest troops in each hex that has been taken.

        One always stays. More do, enough for the enemy nearby, if the army can spare them.
        """
        if self.world.terms.kind in (RAID, EXTRACTION):
            return
        posts = self.plan.posts
        troops = sorted(self.on_planet(arms.TROOPS), key=lambda unit: strength(unit.counter))
        stacks = {}
        for at in self._hexes_to_hold():
            stacks[at] = [unit for unit in troops if unit.place == at]
            if stacks[at]:
                posts[stacks[at][0].number] = at

        to_beat = max((self.enemy_strength.get(at, 0) for at in objectives), default=0)
        for at, stack in stacks.items():
            danger = max(self.threat(at, within=3, ignoring=objectives), self.air_power())
            wanted = LEAST_GARRISON + GARRISON_ODDS * danger
            for count, unit in enumerate(stack[1:], 1):
                rest = [other for other in self._army() if other is not unit]
                one_for_each_objective = sum(other.arm in arms.TROOPS for other in rest) >= len(objectives)
                can_be_spared = one_for_each_objective and total_strength(rest) > ARMY_ODDS * to_beat
                if total_strength(stack[:count]) < wanted and can_be_spared:
                    posts[unit.number] = at

    def _convoys(self, at: int | None) -> list[Unit]:
        return [unit for unit in self.on_planet([arms.CONVOY]) if unit.place == at]

    def _has_base(self, at: int | None) -> bool:
        return at in self.world.rubble or any(unit.place == at for unit in self.on_planet(arms.STRONGHOLDS))

    def _storm(self) -> Iterator[Order]:
        """Attack once the army has gathered in supply, or can win without, or has waited long enough."""
        objective = self.plan.objective
        entry = self.plan.entry
        if objective is None or entry is None or self.plan.rally != entry:
            return
        link = yield from self._hold_the_entry(objective, entry)
        free = [unit for unit in self.field_force(FIGHTING) if unit is not link]
        attackers = [unit for unit in free if self.can_enter(unit, objective)]
        # Aircraft do not attack alone while there are troops to wait for.
        if not attackers or (_has_troops(self._army()) and not _has_troops(attackers)):
            return

        self.waited += 1
        supplied = bool(link) or self._supplied_unlinked(objective)
        overwhelming = total_strength(attackers, supplied) >= OVERWHELMING * self.resistance(objective)
        whole_army = total_strength(unit for unit in self._army() if unit is not link)
        gathered = total_strength(attackers) >= GATHERED * whole_army
        already_there = any(unit.place == objective for unit in self.view.deployed)
        impatient = self.waited > (PATIENCE if supplied else 2 * PATIENCE)
        if not (already_there or (supplied and gathered) or impatient or overwhelming):
            return

        self.waited = 0
        if not overwhelming:
            attackers += [ship for ship in self._spare_ships() if self.can_enter(ship, objective)]
        if link:
            self.plan.posts[link.number] = entry
        for unit in attackers:
            self.plan.posts[unit.number] = objective
            if unit.place != objective:
                yield Order(MOVE, unit.number, objective)

    def _spare_ships(self) -> list[Unit]:
        """The DropShips that can be risked in battle: all but those that the army will need afterwards."""
        ships = sorted(self.on_planet([arms.DROPSHIP]), key=lambda ship: -ship.counter.transport)
        last_battle = len(self._objectives()) == 1 and self.world.terms.kind not in (RAID, EXTRACTION)
        needed = 0 if last_battle else max(1, SURVIVORS * sum(spaces(unit) for unit in self._army()))
        while ships and needed > 0:
            needed -= ships.pop(0).counter.transport
        return ships

    def _supplied_unlinked(self, objective: int) -> bool:
        """Whether an attack is supplied with no supply line, by a settlement in or next to the objective."""
        return any(distances(objective)[at] <= 1 for at in self.view.control().settlements[self.side])

    def _hold_the_entry(self, objective: int, entry: int) -> Generator[Order, None, Unit | None]:
        """Send a unit to the entry hex to link the attack to its supply, and return that unit.

        It is a convoy if there is one, and otherwise the weakest troops. None is sent if no link is needed
        or possible.
        """
        if self._supplied_unlinked(objective) or not self.view.control().supplied(self.side, entry):
            return None
        near = [unit for unit in self.field_force(arms.GROUND) if self.can_enter(unit, entry)]
        link = min(near, key=lambda unit: strength(unit.counter), default=None)
        if link is None:
            return None
        troops = [unit for unit in near if unit.arm in arms.TROOPS]
        if link.arm != arms.CONVOY and len(troops) < 2:
            return None  # Nobody would be left to attack.
        if link.place != entry:
            yield Order(MOVE, link.number, entry)
        return link

    def _search(self) -> Iterator[Order]:
        """In an extraction, fly the nearest DropShip to an unguarded counter, which needs nothing more."""
        ships = self.on_planet([arms.DROPSHIP])
        at = self.plan.objective
        if ships and at is not None and at not in self.enemy_strength:
            ship = min(ships, key=lambda ship: distances(at)[ship.at])
            yield from marching.approach(self, ship, at)
            self.plan.posts[ship.number] = ship.at

    def _time_to_go(self) -> bool:
        """Whether to leave the planet: a raid's target is gone, or a raid or extraction is outmatched."""
        kind = self.world.terms.kind
        if kind not in (RAID, EXTRACTION):
            return False
        army = [unit for unit in self.view.units if unit.arm in FIGHTING and unit.in_play]
        guard = min((self.enemy_strength.get(at, 0) for at in self._objectives()), default=0)
        outmatched = guard > 0 and (not _has_troops(army) or total_strength(army) < RAID_ODDS * guard)
        raid_is_over = kind == RAID and not (self._target_stands() and _has_troops(army))
        if outmatched or raid_is_over:
            self.leaving = True
        ships = (unit for unit in self.view.units if unit.arm in arms.AEROSPACE or unit.arm == arms.WARSHIP)
        return self.leaving and any(unit.in_play for unit in ships)

    def _withdraw(self) -> Iterator[Order]:
        """Have every ship take on all that it can reach, and leave. Those left behind fight on afterwards."""
        self.plan = Plan()
        waiting = self.on_planet(FIGHTING)
        for ship in self.view.deployed:
            if ship.arm in arms.JUMPERS and ship.cargo:
                yield from marching.unload(self, ship)
        for ship in sorted(self.view.deployed, key=lambda unit: -unit.counter.transport):
            if ship.arm not in arms.SPACEGOING or not ship.deployed:
                continue
            if on_surface(ship.at) and is_air_transport(ship):
                yield from marching.load(ship, waiting)
                yield from marching.fetch(self, ship, waiting)
            being_fetched = (
                ship.arm == arms.FIGHTER and ship not in waiting and ship.unmoved and on_surface(ship.at)
            )
            if ship.unmoved and not being_fetched:
                yield from navigation.get_away(self, ship)

    def convoy_site(self, sites: list[int]) -> int | None:
        """Where to make a convoy: at the depot if the army is there, else by a DropShip, else with the army.

        It wants two for the depot's base, one for the entry hex, and two in hand for the next depot.
        """
        if self.leaving:
            return None
        plan = self.plan
        convoys = [unit for unit in self.view.units if unit.arm == arms.CONVOY and unit.in_play]
        at_depot = plan.rally == plan.depot
        depot_needs_one = at_depot and not self._has_base(plan.depot) and plan.depot in sites
        if len(convoys) >= MOST_CONVOYS and not depot_needs_one:
            return None

        preferred = [plan.depot] if at_depot else []
        for ship in self._dropships():
            if ship.deployed and room(ship) > len(self._convoys(ship.at)):
                preferred.append(ship.at)
        preferred += [unit.at for unit in self.field_force(arms.TROOPS)]
        preferred += sorted(sites, key=lambda at: 0 if plan.rally is None else distances(plan.rally)[at])
        return next(at for at in preferred if at in sites)

    def wants_base(self, at: int) -> bool:
        """It builds a base only where the army gathers, out of supply, to attack a defended hex."""
        plan = self.plan
        needed = plan.objective in self.enemy_strength and at == plan.rally and at != plan.objective
        return needed and not self.leaving and not self.view.control().supplied(self.side, at)
