"""The defender: garrison every prize, gather where the blow will fall, and strike back where it is weak."""

from collections.abc import Iterator

from mechforge.games.planetary_assault.bot import marching, voyage
from mechforge.games.planetary_assault.bot.marching import FIGHTING, MOBILE, is_lift
from mechforge.games.planetary_assault.bot.staff import Plan, Staff, total
from mechforge.games.planetary_assault.bot.worth import strength
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.globe import distances
from mechforge.games.planetary_assault.rules.orders import MOVE, Order
from mechforge.games.planetary_assault.rules.space import ORBIT, on_surface
from mechforge.games.planetary_assault.rules.terms import DEFENDER, EXTRACTION, RAID
from mechforge.games.planetary_assault.rules.unit import Unit

ODDS_TO_ATTACK = 1.4
LONGEST_MARCH = 4
SPARE_CONVOYS = 2


class Defender(Staff):
    def orders(self) -> Iterator[Order]:
        self.survey()
        self._make_plan()
        plan = self.plan
        aloft = [
            unit for unit in voyage.in_space(self) if unit.at in ORBIT and not unit.cargo and not unit.relief
        ]
        landed = any(map(on_surface, self.enemy))
        watch = tuple(
            u for u in aloft if not landed or (u.arm == arms.WARSHIP and self.enemy.keys() & set(ORBIT))
        )
        yield from voyage.patrol(self, tuple(unit for unit in watch if unit.counter.mp))
        if (goal := plan.rally if plan.rally is not None else next(iter(self.sites()), None)) is not None:
            yield from voyage.come_down(self, goal, watch)
        yield from marching.airlift(self)
        yield from self._counterattack()
        yield from marching.march(self)

    def sites(self) -> list[int]:
        """The hexes that it still holds and has to keep."""
        world, secret = self.world, self.view.objective
        if world.terms.kind == RAID:
            return [unit.at for unit in self.on_planet([arms.BASE])]
        if world.terms.kind == EXTRACTION and secret is not None:
            return list(
                dict.fromkeys(
                    [secret if world.headquarters is None else world.headquarters, *world.face_down]
                )
            )
        cities = [at for at, holder in world.cities.items() if holder == DEFENDER and at not in self.enemy]
        return list(dict.fromkeys(cities + [unit.at for unit in self.on_planet([arms.FORTRESS])]))

    def _lost(self) -> list[int]:
        world = self.world
        if world.terms.kind == RAID:
            return list(world.rubble)
        return [] if world.terms.kind == EXTRACTION else [at for at in world.cities if at not in self.sites()]

    def _make_plan(self) -> None:
        """One troop stays in each site. Others stay too, unless they can soon be where they are needed."""
        self.plan = plan = Plan()
        sites, troops = self.sites(), sorted(self.on_planet(arms.TROOPS), key=lambda u: strength(u.counter))
        for at in sites:
            plan.posts |= {unit.number: at for unit in [unit for unit in troops if unit.place == at][:1]}
        plan.posts |= {unit.number: unit.at for unit in self.on_planet([arms.CONVOY]) if unit.at in sites}
        self._choose_rally(sites)
        lifted = any(map(is_lift, self.on_planet([arms.DROPSHIP])))
        for unit in self.field_force(MOBILE):
            if unit.cargo or is_lift(unit):
                continue
            flown = lifted and unit.arm != arms.NAVAL
            if plan.rally is None or not (flown or self.turns_to(unit, plan.rally) <= LONGEST_MARCH):
                plan.posts[unit.number] = min(sites, key=lambda at: self.turns_to(unit, at), default=unit.at)

    def _choose_rally(self, sites: list[int]) -> None:
        """A lost prize that can be won back; or else the site nearest to the enemy's main body."""
        plan, landed = self.plan, [at for at in self.enemy if on_surface(at)]
        coming = [u for u in self.view.units if u.carrier and u.place is not None and u.arm in FIGHTING]
        lifted = any(map(is_lift, self.on_planet([arms.DROPSHIP])))
        main = max(landed, key=self.enemy.__getitem__, default=None)
        pressed = main is not None and any(distances(main)[at] <= 3 for at in sites)
        for at in sorted(self._lost(), key=lambda at: self.enemy.get(at, 0)):
            near = [u for u in self.field_force(FIGHTING) if lifted or self.turns_to(u, at) <= LONGEST_MARCH]
            if not sites or (not pressed and total(near + coming) > ODDS_TO_ATTACK * self.threat(at, 1)):
                plan.objective = at
                plan.rally = self.staging_for(at, near[0].at if near else None) if at in self.enemy else at
                return
        if self.world.terms.kind == EXTRACTION and main is not None:
            plan.rally = sites[0]
        elif sites and main is not None:
            plan.rally = min(sites, key=distances(main).__getitem__)
        elif coming:
            plan.rally = next(iter(sites), None)

    def _counterattack(self) -> Iterator[Order]:
        """Fall on each enemy stack that the units within reach clearly outmatch, the largest first."""
        sites = self.sites()
        for at in sorted(filter(on_surface, self.enemy), key=lambda at: -self.enemy[at]):
            able = [unit for unit in self._free_to_attack(sites, at) if self.can_enter(unit, at)]
            last_chance = not sites and at == self.plan.objective and any(u.arm in arms.TROOPS for u in able)
            odds = 0.8 if last_chance or at in self.world.rubble else ODDS_TO_ATTACK
            if able and self.punch(able, at) >= odds * self.resistance(at):
                for unit in able:
                    self.plan.posts[unit.number] = unit.at if unit.place == at else at
                    if unit.place != at:
                        yield Order(MOVE, unit.number, at)

    def _free_to_attack(self, sites: list[int], target: int) -> Iterator[Unit]:
        """A site keeps its garrison while another enemy is next to it, and always keeps one unit."""
        kept = set()
        for unit in sorted(self.on_planet(FIGHTING), key=lambda unit: strength(unit.counter)):
            if unit.at in sites and unit.at not in kept and unit.arm in arms.TROOPS:
                kept.add(unit.at)
            elif unit.unmoved and not (unit.at in sites and self.threat(unit.at, 1, [target]) > 1):
                yield unit

    def convoy_site(self, sites: list[int]) -> int | None:
        """Each site gets a base, and then convoys for repairs; the one most threatened first."""
        convoys = [unit.at for unit in self.on_planet([arms.CONVOY])]
        wanted = [at for at in self.sites() if at in sites and convoys.count(at) < SPARE_CONVOYS]
        return max(wanted, key=lambda at: (at == self.plan.rally, convoys.count(at)), default=None)

    def wants_base(self, at: int) -> bool:
        return at in self.sites()
