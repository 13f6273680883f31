"""The Combat Phase: drops and traps, bombardment, battles in space, then battles on the planet."""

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
    return None if len(set(chosen).intersection(able)) == len(chosen) else "not all of those can take part"


class JoinFight(_PickSome):
    """Which units go to the aid of one that is attacked in space."""

    log_name = "JoinFight"
    __slots__ = ()


class SendToSea(_PickSome):
    """Which air units fight over the water of a hex that has two battles. The others fight over land."""

    log_name = "SendToSea"
    __slots__ = ()


class Interception(NamedTuple):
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
    for unit in campaign.deployed(side):
        if unit.drop_modifier is not None:
            resolve_drop(campaign, unit, table)
    search_for_the_bunker(campaign, side, table)
    overhead = yield from _bombardments(campaign, side, table)
    present = {unit.at for unit in campaign.deployed(side)}
    contested = sorted(present.intersection(unit.at for unit in campaign.deployed(1 - side)), reverse=True)
    waiting = {place: campaign.at(side, place) + campaign.at(1 - side, place) for place in contested}
    for place, units in waiting.items():
        if on_surface(place):
            yield from _on_the_planet(
                campaign, Engagement(place, LAND, side, units, overhead), table, resolver
            )
        else:
            yield from _in_space(campaign, Engagement(place, SPACE, side, units), table)
    for unit in campaign.units[side]:
        unit.shaken = unit.dropped = False


def _opposed(units: list[Unit]) -> bool:
    return len({unit.side for unit in units if unit.arm != arms.CONVOY}) == 2


def _bombardments(campaign: Campaign, side: int, table: Table) -> Play[tuple[tuple[Unit, Unit], ...]]:
    """Returns the ships and targets that wait for a battle."""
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
        target, ship.bombarded = campaign.units[1 - side][chosen], True
        ship.face_up = target.alert = True
        arena = SEA if target.arm == arms.NAVAL else LAND
        there = campaign.at(side, target.at) + campaign.at(1 - side, target.at)
        if _opposed([each for each in there if target.arm in arms.AIR or belongs(each.arm, arena)]):
            waiting.append((ship, target))
        else:
            _bombard(campaign, ship, target, table)
    return tuple(waiting)


def _bombard(campaign: Campaign, ship: Unit, target: Unit, table: Table) -> None:
    control, place = campaign.control(), target.at
    shot = attacks.bombardment(campaign.piece(ship, control), campaign.piece(target, control))
    rolls = attacks.roll_attack(table, shot, lasting=False)
    if rolls.effect == attacks.DESTROYED:
        campaign.kill(ship, target)
    if table.listener:
        text = f"{ship.tag} bombards {target.tag} in {campaign.name(place)}: {rolls}"
        table.record("bombard", text, *blast(campaign.world, place), unit=ship.tag, effect=rolls.effect)


def _in_space(campaign: Campaign, meeting: Engagement, table: Table) -> Play[None]:
    """Enemies may share a place in peace. If one side attacks, the other says who else fights."""
    side, place, own = meeting.attacker, meeting.place, campaign.units[meeting.attacker]
    free = [unit for unit in meeting.units if not unit.bombarded]
    able = tuple(unit.number for unit in free if unit.side == side and not unit.just_arrived)
    if not able or not (choice := (yield from ask(Intercept(side, campaign.view(side), place, able)))):
        return
    others = tuple(unit.number for unit in free if unit.side != side and unit.number != choice.target)
    joining = (yield from ask(JoinFight(1 - side, campaign.view(1 - side), place, others))) if others else ()
    units = [own[number] for number in choice.attackers]
    units += [campaign.units[1 - side][number] for number in (choice.target, *joining)]
    yield from engage(campaign, meeting._replace(units=units), table, None)


def _on_the_planet(
    campaign: Campaign, meeting: Engagement, table: Table, resolver: Resolver | None
) -> Play[None]:
    """Where land and naval units share a hex there are two battles, and each air unit joins one."""
    place, units = meeting.place, [unit for unit in meeting.units if unit.deployed]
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
            if able := tuple(unit.number for unit in flying if unit.side == side):
                chosen = yield from ask(SendToSea(side, campaign.view(side), place, able))
                over_water += [campaign.units[side][number] for number in chosen]
    over_land = [unit for unit in flying if unit not in over_water]
    for arena, taking_part in (LAND, ashore + over_land), (SEA, afloat + over_water):
        if _opposed(taking_part := [unit for unit in taking_part if not unit.fate]):
            yield from engage(campaign, meeting._replace(arena=arena, units=taking_part), table, resolver)
