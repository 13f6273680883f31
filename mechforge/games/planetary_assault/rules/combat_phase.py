"""The Combat Phase: drops and traps, then bombardment, battles in space and battles on the planet.

See "Planetary Combat" in the rulebook.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.engine.match import Decision, PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms, attacks
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.engagement import (
    LAND,
    SEA,
    SPACE,
    Engagement,
    Resolver,
    belongs,
    engage,
)
from mechforge.games.planetary_assault.rules.map_picture import blast
from mechforge.games.planetary_assault.rules.movement import beneath
from mechforge.games.planetary_assault.rules.movement_phase import resolve_drop
from mechforge.games.planetary_assault.rules.objectives import search_for_the_bunker
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

Numbers = tuple[int, ...]
"""Some of one side's units, by their numbers."""


@dataclass(slots=True)
class Bombard(PickOne):
    """The enemy unit that a WarShip bombards, if any."""

    log_name = "Bombard"
    side: int
    view: View
    ship: int
    options: list[int | None]


@dataclass(slots=True)
class _PickSome(Decision[Numbers]):
    """A choice of any of the units that are `able` to take part in something."""

    choice_type = Numbers
    side: int
    view: View
    place: int
    able: Numbers

    def candidates(self) -> list[Numbers]:
        return list(dict.fromkeys([(), self.able[:1], self.able]))

    def refusal(self, choice: Numbers) -> str | None:
        return _unable(choice, self.able)


def _unable(chosen: Numbers, able: Numbers) -> str | None:
    """Why a choice of units is refused, or None if each is able and is named once."""
    if len(set(chosen).intersection(able)) < len(chosen):
        return "not all of those units can take part"
    return None


class JoinFight(_PickSome):
    """Which units go to the aid of one that is attacked in space."""

    log_name = "JoinFight"
    __slots__ = ()


class SendToSea(_PickSome):
    """Which air units fight over the water of a hex that has two battles. The others fight over land."""

    log_name = "SendToSea"
    __slots__ = ()


class Interception(NamedTuple):
    """An attack in space: the enemy unit that is its target, and the units that make it."""

    target: int
    attackers: Numbers


@dataclass(slots=True)
class Intercept(Decision[Interception | None]):
    """Whether to attack one of the enemy's units in an orbit zone or a hex of the System Diagram."""

    log_name = "Intercept"
    choice_type = Interception | None
    side: int
    view: View
    place: int
    able: Numbers

    def candidates(self) -> list[Interception | None]:
        targets = [each.number for each in self.view.contacts if each.place == self.place]
        return [None, *(Interception(target, self.able) for target in targets)]

    def refusal(self, choice: Interception | None) -> str | None:
        if choice is None:
            return None
        target = self.view.contact(choice.target)
        if target is None or target.place != self.place or not choice.attackers:
            return "name an enemy unit here, and at least one attacker"
        return _unable(choice.attackers, self.able)


def combat_phase(campaign: Campaign, side: int, table: Table, resolver: Resolver | None = None) -> Play[None]:
    """Play one side's Combat Phase, in which that side is the attacker in each battle."""
    for unit in campaign.deployed(side):
        if unit.drop_modifier is not None:
            resolve_drop(campaign, unit, table)
    search_for_the_bunker(campaign, side, table)
    overhead = yield from _bombardments(campaign, side, table)

    own_places = {unit.at for unit in campaign.deployed(side)}
    enemy_places = {unit.at for unit in campaign.deployed(1 - side)}
    # Places in space have the highest numbers, so their battles come first.
    contested = sorted(own_places & enemy_places, reverse=True)
    # The stacks are noted now, so that a unit that retreats into another battle takes no part in it.
    stacks = {place: campaign.at(side, place) + campaign.at(1 - side, place) for place in contested}
    for place, units in stacks.items():
        if on_surface(place):
            meeting = Engagement(place, LAND, side, units, overhead)
            yield from _on_the_planet(campaign, meeting, table, resolver)
        else:
            yield from _in_space(campaign, Engagement(place, SPACE, side, units), table)

    for unit in campaign.units[side]:
        unit.dropped = False
        unit.damaged_by_drop = False


def _opposed(units: list[Unit]) -> bool:
    """Whether both sides have something among these units other than convoys."""
    return len({unit.side for unit in units if unit.arm != arms.CONVOY}) == 2


def _bombardments(campaign: Campaign, side: int, table: Table) -> Play[tuple[tuple[Unit, Unit], ...]]:
    """Let each WarShip in orbit choose a target ("Orbital Bombardment").

    A target that is about to fight a battle is bombarded during it, and those ships and targets are
    returned. Any other is bombarded at once.
    """
    waiting = []
    for ship in campaign.deployed(side):
        if ship.arm != arms.WARSHIP or ship.fought or ship.just_arrived:
            continue
        enemies = (each for each in campaign.deployed(1 - side) if each.arm != arms.CONVOY)
        below = [each.number for each in enemies if each.at in beneath(ship.at)]
        if not below:
            continue
        chosen = yield from ask(Bombard(side, campaign.view(side), ship.number, [None, *below]))
        if chosen is None:
            continue
        target = campaign.units[1 - side][chosen]
        target.alert = True
        ship.bombarded = True
        ship.face_up = True
        arena = SEA if target.arm == arms.NAVAL else LAND
        there = campaign.at(side, target.at) + campaign.at(1 - side, target.at)
        if target.arm not in arms.AIR:
            there = [unit for unit in there if belongs(unit.arm, arena)]
        if _opposed(there):
            waiting.append((ship, target))
        else:
            _bombard(campaign, ship, target, table)
    return tuple(waiting)


def _bombard(campaign: Campaign, ship: Unit, target: Unit, table: Table) -> None:
    """Bombard a unit outside a battle. It is either destroyed or unharmed."""
    control = campaign.control()
    place = target.at
    shot = attacks.bombardment(campaign.piece(ship, control), campaign.piece(target, control))
    rolls = attacks.roll_attack(table, shot, lasting=False)
    if rolls.effect == attacks.DESTROYED:
        campaign.kill(ship, target)
    if table.listener:
        text = f"{ship.tag} bombards {target.tag} in {campaign.name(place)}: {rolls}"
        table.record("bombard", text, *blast(campaign.world, place), unit=ship.tag, effect=rolls.effect)


def _in_space(campaign: Campaign, meeting: Engagement, table: Table) -> Play[None]:
    """Offer a battle where both sides share a place in space ("Combat in Space").

    The side whose phase it is need not attack. If it does, the other says who joins the target.
    """
    side = meeting.attacker
    enemy = 1 - side
    free = [unit for unit in meeting.units if not unit.bombarded]
    able = tuple(unit.number for unit in free if unit.side == side and not unit.just_arrived)
    if not able:
        return
    attack = yield from ask(Intercept(side, campaign.view(side), meeting.place, able))
    if attack is None:
        return
    others = tuple(unit.number for unit in free if unit.side == enemy and unit.number != attack.target)
    joining: Numbers = ()
    if others:
        joining = yield from ask(JoinFight(enemy, campaign.view(enemy), meeting.place, others))
    units = [campaign.units[side][number] for number in attack.attackers]
    units += [campaign.units[enemy][number] for number in (attack.target, *joining)]
    yield from engage(campaign, meeting._replace(units=units), table, resolver=None)


def _on_the_planet(
    campaign: Campaign, meeting: Engagement, table: Table, resolver: Resolver | None
) -> Play[None]:
    """Fight for a hex. If it has land and naval units there are two battles, and each air unit joins one."""
    place = meeting.place
    units = [unit for unit in meeting.units if unit.deployed]
    if not _opposed(units):
        return
    flying = [unit for unit in units if unit.arm in arms.AIR]
    afloat = [unit for unit in units if unit.arm == arms.NAVAL]
    ashore = [unit for unit in units if unit.arm not in arms.AIR and unit.arm != arms.NAVAL]
    if not afloat:
        over_water = flying if place in campaign.world.surface.oceans else []
    elif all(unit.arm == arms.CONVOY for unit in ashore):
        over_water = flying
    else:
        over_water = []
        for side in meeting.attacker, 1 - meeting.attacker:
            able = tuple(unit.number for unit in flying if unit.side == side)
            if able:
                chosen = yield from ask(SendToSea(side, campaign.view(side), place, able))
                over_water += [campaign.units[side][number] for number in chosen]
    over_land = [unit for unit in flying if unit not in over_water]
    battles = {LAND: ashore + over_land, SEA: afloat + over_water}
    for arena, assigned in battles.items():
        taking_part = [unit for unit in assigned if not unit.fate]
        if _opposed(taking_part):
            yield from engage(campaign, meeting._replace(arena=arena, units=taking_part), table, resolver)
