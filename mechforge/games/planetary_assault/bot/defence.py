"""The bot's defender.

It garrisons each hex that it must keep, gathers where it expects the attack, and strikes at weak enemies.
"""

from collections.abc import Iterator

from mechforge.games.planetary_assault.bot import marching, navigation
from mechforge.games.planetary_assault.bot.commander import Commander, Plan
from mechforge.games.planetary_assault.bot.marching import FIGHTING, MOBILE, is_air_transport
from mechforge.games.planetary_assault.bot.ratings import strength, total_strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import distances
from mechforge.games.planetary_assault.rules.orders import MOVE, Order
from mechforge.games.planetary_assault.rules.space import ORBIT, on_surface
from mechforge.games.planetary_assault.rules.terms import DEFENDER, EXTRACTION, RAID
from mechforge.games.planetary_assault.rules.unit import Unit

ODDS_TO_ATTACK = 1.4
DESPERATE_ODDS = 0.8
"""The odds that it accepts to win back a defeated base, or when it has nothing else left."""
LONGEST_MARCH = 4
"""The most turns that a unit will march to join the field force."""
THREATENING_DISTANCE = 3
"""An enemy this near to a site threatens it."""
THREATENING_FLIGHT = 6
"""So does an enemy DropShip this near, which is about two turns' flight."""
SPARE_CONVOYS = 2
"""The convoys that it keeps in each site."""


class Defender(Commander):
    """The defender's commander. Its sites are the hexes that it must keep in order to win."""

    def orders(self) -> Iterator[Order]:
        self.survey()
        self._make_plan()
        guards = self._orbit_guards()
        yield from navigation.patrol(self, tuple(unit for unit in guards if unit.counter.mp))
        goal = self.plan.rally
        if goal is None:
            goal = next(iter(self.sites()), None)
        if goal is not None:
            yield from navigation.come_down(self, goal, staying=guards)
        yield from marching.airlift(self)
        yield from self._counterattack()
        yield from marching.march(self)

    def _orbit_guards(self) -> tuple[Unit, ...]:
        """The ships that stay on guard in orbit.

        Until the enemy lands, all the empty ones do. Then only WarShips do, while an enemy is in orbit.
        """
        in_orbit = [unit for unit in navigation.in_space(self) if unit.at in ORBIT]
        ships = [unit for unit in in_orbit if not unit.cargo and not unit.relief]
        if not any(on_surface(place) for place in self.enemy_strength):
            return tuple(ships)
        if any(place in ORBIT for place in self.enemy_strength):
            return tuple(ship for ship in ships if ship.arm == arms.WARSHIP)
        return ()

    def sites(self) -> list[int]:
        """The hexes that it still holds and has to keep. In an extraction, the target's hex is first."""
        world = self.world
        if world.terms.kind == RAID:
            return [unit.at for unit in self.on_planet([arms.BASE])]
        hiding_place = self.view.objective
        if world.terms.kind == EXTRACTION and hiding_place is not None:
            target = hiding_place if world.headquarters is None else world.headquarters
            return list(dict.fromkeys([target, *world.face_down]))
        cities = [
            at for at, holder in world.cities.items() if holder == DEFENDER and at not in self.enemy_strength
        ]
        fortresses = [unit.at for unit in self.on_planet([arms.FORTRESS])]
        return list(dict.fromkeys(cities + fortresses))

    def _lost(self) -> list[int]:
        """The sites that it has lost and would like to win back."""
        world = self.world
        if world.terms.kind == RAID:
            return list(world.rubble)
        if world.terms.kind == EXTRACTION:
            return []
        sites = self.sites()
        return [at for at in world.cities if at not in sites]

    def _can_airlift(self) -> bool:
        return any(is_air_transport(ship) for ship in self.on_planet([arms.DROPSHIP]))

    def _make_plan(self) -> None:
        """Plan the turn. Each site keeps at least its weakest troops, and its convoys.

        The other units join the field force if they can soon reach the rally, and otherwise guard a site.
        """
        plan = self.plan = Plan()
        sites = self.sites()
        troops = sorted(self.on_planet(arms.TROOPS), key=lambda unit: strength(unit.counter))
        for at in sites:
            weakest = next((unit for unit in troops if unit.place == at), None)
            if weakest:
                plan.posts[weakest.number] = at
        for convoy in self.on_planet([arms.CONVOY]):
            if convoy.at in sites:
                plan.posts[convoy.number] = convoy.at

        # The last site is never stripped, for the game is lost with it. Nor is one that is threatened.
        for at in sites:
            if len(sites) == 1 or self._danger_to(at):
                plan.posts |= {unit.number: at for unit in troops if unit.place == at}

        self._choose_rally(sites)
        can_airlift = self._can_airlift()
        for unit in self.field_force(MOBILE):
            if unit.cargo or is_air_transport(unit):
                continue
            can_be_flown = can_airlift and unit.arm != arms.NAVAL
            if plan.rally is None or not (can_be_flown or self.turns_to(unit, plan.rally) <= LONGEST_MARCH):
                plan.posts[unit.number] = min(sites, key=lambda at: self.turns_to(unit, at), default=unit.at)

    def _danger_to(self, site: int) -> float:
        """The strength of the enemies that could soon attack a site."""
        distance = distances(site)
        with_ships = {each.place for each in self.view.contacts if each.number in self.enemy_ships}
        danger = 0.0
        for at, value in self.enemy_strength.items():
            reach = THREATENING_FLIGHT if at in with_ships else THREATENING_DISTANCE
            if on_surface(at) and distance[at] <= reach:
                danger += value
        return danger

    def _choose_rally(self, sites: list[int]) -> None:
        """Gather by a lost site that can be won back, or else in the site that is in most danger."""
        plan = self.plan
        passengers = [unit for unit in self.view.units if unit.carrier and unit.place is not None]
        coming = [unit for unit in passengers if unit.arm in FIGHTING]
        can_airlift = self._can_airlift()
        enemy_hexes = [at for at in self.enemy_strength if on_surface(at)]
        main_body = max(enemy_hexes, key=lambda at: self.enemy_strength[at], default=None)
        dangers = {at: self._danger_to(at) for at in sites}
        garrisons = {
            at: total_strength(unit for unit in self.on_planet(arms.TROOPS) if unit.place == at)
            for at in sites
        }
        threatened = any(dangers[at] > garrisons[at] for at in sites)

        for at in sorted(self._lost(), key=lambda at: self.enemy_strength.get(at, 0)):
            near = [
                unit
                for unit in self.field_force(FIGHTING)
                if can_airlift or self.turns_to(unit, at) <= LONGEST_MARCH
            ]
            strong_enough = total_strength(near + coming) > ODDS_TO_ATTACK * self.threat(at, within=1)
            if not sites or (strong_enough and not threatened):
                plan.objective = at
                if at in self.enemy_strength:
                    plan.rally = self.staging_for(at, coming_from=near[0].at if near else None)
                else:
                    plan.rally = at
                return

        if self.world.terms.kind == EXTRACTION and main_body is not None:
            plan.rally = sites[0]
        elif sites and main_body is not None:
            plan.rally = min(sites, key=lambda at: (-dangers[at], distances(main_body)[at]))
        elif coming:
            plan.rally = next(iter(sites), None)

    def _counterattack(self) -> Iterator[Order]:
        """Attack each enemy stack that the units within reach clearly outmatch, the strongest stack first."""
        sites = self.sites()
        enemy_hexes = [at for at in self.enemy_strength if on_surface(at)]
        for at in sorted(enemy_hexes, key=lambda at: -self.enemy_strength[at]):
            attackers = [unit for unit in self._free_to_attack(sites, at) if self.can_enter(unit, at)]
            has_troops = any(unit.arm in arms.TROOPS for unit in attackers)
            last_chance = not sites and at == self.plan.objective and has_troops
            odds = DESPERATE_ODDS if last_chance or at in self.world.rubble else ODDS_TO_ATTACK
            if attackers and self.attack_strength(attackers, at) >= odds * self.resistance(at):
                for unit in attackers:
                    self.plan.posts[unit.number] = at
                    if unit.place != at:
                        yield Order(MOVE, unit.number, at)

    def _free_to_attack(self, sites: list[int], target: int) -> Iterator[Unit]:
        """The units that can be spared for an attack on a hex.

        A site always keeps its weakest troops, and keeps them all while another strong enemy is next to it.
        """
        garrisoned = set()
        for unit in sorted(self.on_planet(FIGHTING), key=lambda unit: strength(unit.counter)):
            in_site = unit.at in sites
            if in_site and unit.at not in garrisoned and unit.arm in arms.TROOPS:
                garrisoned.add(unit.at)
            elif unit.unmoved and not (in_site and self.threat(unit.at, within=1, ignoring=[target]) > 1):
                yield unit

    def convoy_site(self, sites: list[int]) -> int | None:
        """Each site gets convoys for a base and then for repairs, and the site at the rally comes first."""
        convoys = [unit.at for unit in self.on_planet([arms.CONVOY])]
        wanted = [at for at in self.sites() if at in sites and convoys.count(at) < SPARE_CONVOYS]
        return max(wanted, key=lambda at: (at == self.plan.rally, convoys.count(at)), default=None)

    def wants_base(self, at: int) -> bool:
        return at in self.sites()
