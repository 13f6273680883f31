"""Putting Formations on both maps, and attacks of opportunity. See "Map Setup"."""

from itertools import zip_longest

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.aerospace import air_bases, drop_fault, jump_margin, landing_grounds
from mechforge.games.acs.rules.army import CARRIERS, Army, Formation, Troop
from mechforge.games.acs.rules.battle import Battle, Listed
from mechforge.games.acs.rules.combat import combat_round
from mechforge.games.acs.rules.contacts import View
from mechforge.games.acs.rules.damage import lose_percent
from mechforge.games.acs.rules.force import (
    ATTACKER,
    DEFENDER,
    DROPSHIPS,
    FIGHTERS,
    GROUND,
    JUMPSHIPS,
    WARSHIPS,
    Plan,
)
from mechforge.games.acs.rules.geography import on_ground, place_name, zone_of
from mechforge.games.acs.rules.hiding import conceal_formations, may_hide, try_hiding
from mechforge.games.acs.rules.initiative import roll_initiative
from mechforge.games.acs.rules.morale import check_morale
from mechforge.games.acs.rules.movement import arrive, engage, find_carriers
from mechforge.games.acs.rules.world import World

_UNPLANNED = Plan("", ())
SURFACE = "surface"
"""The choice of aircraft that start on the combat map instead of in space."""


class Embark(Listed[int]):
    """The choice of the ships that carry a Formation."""

    log_name = "Embark"
    choice_type = int


class PlaceFirst(Listed[bool]):
    """Whether the winner of initiative places a Formation first."""

    log_name = "PlaceFirst"
    choice_type = bool


class Station(Listed[str]):
    """The secret choice of a Formation's sector. The defender's aircraft may choose the `SURFACE` instead."""

    log_name = "Station"
    choice_type = str


class Deploy(Listed[str]):
    """The choice of a Formation's starting hex. For fighters it is their base."""

    log_name = "Deploy"
    choice_type = str


class HoldBack(Listed[bool]):
    """Whether a Formation waits to make an attack of opportunity."""

    log_name = "HoldBack"
    choice_type = bool


class AttackOfOpportunity(Listed[int]):
    """The choice of the unloading enemy that a Formation which was held back attacks."""

    log_name = "Pounce"
    choice_type = int


def plan_of(formation: Formation) -> Plan:
    """What the scenario fixes for a Formation. The plan is empty for one that was formed in play."""
    plans = formation.army.force.plans
    return plans[formation.number - 1] if formation.number <= len(plans) else _UNPLANNED


def starts_aboard(world: World, formation: Formation) -> bool:
    """Whether a Formation starts the game aboard ships."""
    if formation.side != ATTACKER or formation.arm not in (GROUND, FIGHTERS):
        return False
    return world.invasion.approach or formation.orders == "drop"


def may_carry(world: World, ships: Formation, passenger: Formation) -> bool:
    """Whether these ships can carry a Formation. Troops land by DropShip, but can drop from a WarShip."""
    if passenger.arm == FIGHTERS and not passenger.recon:
        return ships.arm in CARRIERS
    return ships.arm == DROPSHIPS or (ships.arm == WARSHIPS and not drop_fault(world, passenger))


def _embark(battle: Battle, table: Table) -> Play[None]:
    """Put the attacker's troops and fighters aboard its ships."""
    army = battle.armies[ATTACKER]
    world = battle.world
    passengers = [formation for formation in army.formations if starts_aboard(world, formation)]
    has_dropships = any(formation.arm == DROPSHIPS for formation in army.formations)
    if passengers and army.force.lent and not has_dropships:
        _lend_dropships(army)
    for passenger in passengers:
        ships = [ship.number for ship in army.formations if may_carry(world, ship, passenger)]
        planned = plan_of(passenger).carrier
        if planned in ships:
            number = planned
        elif len(ships) == 1:
            number = ships[0]
        else:
            number = yield from ask(Embark(battle.view(ATTACKER), ships, passenger))
        passenger.carrier = army[number]
        text = f"{passenger} travels with {passenger.carrier}."
        table.record("embark", text, formation=passenger.tag, carrier=number)


def _lend_dropships(army: Army) -> None:
    lent = [
        Troop(army.force.letter, number, element, element.armor)
        for number, element in enumerate(army.force.lent, start=len(army.troops))
    ]
    army.troops += lent
    army.add(lent, "Transports")


def picket_pv(army: Army) -> tuple[int, int]:
    """The PV of an army's aerospace that cannot jump: first that beyond the middle zone, then all of it.

    Patrols do not count.
    """
    beyond = whole = 0
    for formation in army.formations:
        if formation.arm in (GROUND, JUMPSHIPS, WARSHIPS) or formation.orders == "patrol":
            continue
        whole += formation.pv
        if zone_of(formation.at) in ("O", "P"):
            beyond += formation.pv
    return beyond, whole


def starting_sectors(world: World, formation: Formation, zone: str) -> list[str]:
    """The sectors in which aerospace may start. `zone` is where the attacker has arrived.

    Zones go by their letters: I for inner, M for middle, O for outer and P for peripheral.
    """
    sectors = world.geography.sectors
    if not world.invasion.approach:
        return list(sectors["P" if formation.arm == JUMPSHIPS else "I"])
    if formation.side == ATTACKER:
        return list(sectors[zone])
    if formation.orders == "patrol":
        letters = "P"
    elif formation.arm in (JUMPSHIPS, WARSHIPS):
        letters = "MOP"
    else:
        beyond, whole = picket_pv(formation.army)
        may_go_beyond = 100 * (beyond + formation.pv) <= world.numbers.picket_percent * whole
        letters = "IMOP" if may_go_beyond else "IM"
    return [f"{letter}{number}" for letter in letters for number in world.tables.zone(letter).defender]


def may_start_on_the_ground(world: World, formation: Formation) -> bool:
    """Whether a Formation may start the game on the combat map."""
    if formation.arm not in (GROUND, FIGHTERS, DROPSHIPS) or formation.orders == "patrol":
        return False
    if formation.side == DEFENDER:
        return True
    return not (world.invasion.approach or formation.orders == "drop" or formation.army.aboard(formation))


def in_the_recon_column(formation: Formation) -> bool:
    """Whether a Formation scouts from off the map, as all Recon Formations but WarShips do."""
    return formation.recon and formation.arm != WARSHIPS


def _arrival(battle: Battle, table: Table) -> str:
    """Roll for the attacker's jump into the system, and return the zone where it arrives.

    After a failed jump it arrives at a standard point, in the peripheral zone, with its ships damaged.
    """
    army = battle.armies[ATTACKER]
    zone = battle.invasion.jump
    if not battle.invasion.approach:
        return zone
    margin = jump_margin(battle, table, army.force.name, zone)
    if margin >= 0:
        army.jump_bonus = battle.tables.zone(zone).jump_initiative
        return zone
    fleet = [formation for formation in army.formations if formation.arm not in (GROUND, FIGHTERS)]
    for ships in fleet:
        lose_percent(battle, table, ships, -margin * battle.numbers.mishap_percent, "a misjump")
    return "P"


def _planned_first(formations: list[Formation]) -> list[Formation]:
    """The same Formations, with those whose place the scenario fixes at the front."""
    return sorted(formations, key=lambda formation: not plan_of(formation).at)


def _deploy_in_space(battle: Battle, table: Table) -> Play[None]:
    """Put both sides' aerospace on the approach map."""
    world = battle.world
    zone = _arrival(battle, table)
    # The views are taken first, so that neither side sees the other's choices.
    views = [battle.view(side) for side in (ATTACKER, DEFENDER)]
    craft = [
        formation
        for formation in battle.formations
        if formation.arm != GROUND and not formation.carrier and not in_the_recon_column(formation)
    ]
    for formation in _planned_first(craft):
        place = plan_of(formation).at
        may_land = may_start_on_the_ground(world, formation)
        if may_land and (on_ground(place) or not world.invasion.approach):
            continue
        places = starting_sectors(world, formation, zone)
        if may_land:
            places.append(SURFACE)
        if place not in places:
            place = yield from ask(Station(views[formation.side], places, formation))
        formation.at = "" if place == SURFACE else place

    for formation in battle.formations:
        if formation.carrier and formation.arm == FIGHTERS and not formation.recon:
            formation.at = formation.carrier.at
    for formation in battle.formations:
        if formation.at:
            find_carriers(formation)
            _tell_placed(table, formation)


def _tell_placed(table: Table, formation: Formation) -> None:
    text = f"{formation} starts in {place_name(formation.at)}"
    if formation.inside:
        text += ", inside the fortification"
    if formation.hidden:
        text += ", hidden"
    table.record("placed", f"{text}.", formation=formation.tag, at=formation.at)


def starting_hexes(view: View, formation: Formation) -> list[str]:
    """The hexes in which a Formation may start: those without an enemy, or any if there are none.

    The attacker also keeps out of the hexes with fortifications and facilities.
    """
    hexes = air_bases(view) if formation.arm == FIGHTERS else landing_grounds(view)
    free = [at for at in hexes if formation.side == DEFENDER or at not in view.world.holders]
    return free or list(view.world.geography.hexes)


def _deploy(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    """Put a Formation in the hex that the scenario gives, if that is legal, or in one that it chooses."""
    view = battle.view(formation.side)
    hexes = starting_hexes(view, formation)
    place = plan_of(formation).at
    if place not in hexes:
        place = yield from ask(Deploy(view, hexes, formation))
    arrive(battle, formation, place)
    _tell_placed(table, formation)


def _hold_back(battle: Battle, table: Table) -> Play[None]:
    """Let the defender keep Formations off the map, if any attacker has transport orders."""
    if not any(each.orders == "transport" for each in battle.armies[ATTACKER].formations):
        return
    for each in battle.armies[DEFENDER].formations:
        plan = plan_of(each)
        if each.fights_on_ground and each.orders in ("", "defend") and not (plan.at or plan.hidden):
            each.waiting = yield from ask(HoldBack(battle.view(DEFENDER), [False, True], each))
            if each.waiting:
                table.record("waits", f"{each} waits to make an attack of opportunity.", formation=each.tag)


def _hide_at_the_start(battle: Battle, table: Table, army: Army) -> Play[None]:
    """Try to hide the Formations that the scenario wants hidden, and then let the side hide more."""
    for each in army.formations:
        wanted = plan_of(each).hidden
        if wanted and may_hide(battle, each):
            try_hiding(battle, table, each)
        elif wanted:
            table.record("unhidden", f"{each} cannot be hidden: the commander has too little leadership.")
        elif wanted is False:
            each.tried_hiding = True  # So that the side is not offered the choice.
    yield from conceal_formations(battle, table, army)


def set_up_maps(battle: Battle, table: Table) -> Play[None]:
    """Put both armies on the maps: first in space, and then by turns on the ground."""
    yield from _embark(battle, table)
    if any(each.arm != GROUND for each in battle.formations):
        yield from _deploy_in_space(battle, table)
    winner = roll_initiative(battle, table)
    yield from _hold_back(battle, table)
    for army in battle.armies:
        yield from _hide_at_the_start(battle, table, army)
    unplaced = [list(filter(_needs_a_hex, army.formations)) for army in battle.armies]
    first = winner
    if all(unplaced):
        goes_first = yield from ask(PlaceFirst(battle.view(winner), [False, True]))
        first = winner if goes_first else 1 - winner
    pairs = zip_longest(unplaced[first], unplaced[1 - first])
    by_turns = [formation for pair in pairs for formation in pair if formation]
    for formation in _planned_first(by_turns):
        yield from _deploy(battle, table, formation)


def _needs_a_hex(formation: Formation) -> bool:
    return not (formation.at or formation.carrier or formation.waiting or in_the_recon_column(formation))


def attacks_of_opportunity(battle: Battle, table: Table) -> Play[None]:
    """Bring on the Formations that were held back, once the attacker has troops on the ground.

    They attack troops that came with transport orders, or deploy as usual if there are none. See "Attack
    of Opportunity".
    """
    waiting = [each for each in battle.armies[DEFENDER].formations if each.waiting]
    if not waiting:
        return
    landed = [
        each for each in battle.armies[ATTACKER].formations if each.arm == GROUND and on_ground(each.at)
    ]
    if not landed:
        return
    table.record("phase", "Attacks of opportunity")
    unloading = [each.number for each in landed if each.orders == "transport" and not each.hidden]
    for each in waiting:
        each.waiting = False
        if not unloading:
            yield from _deploy(battle, table, each)
            continue
        number = yield from ask(AttackOfOpportunity(battle.view(DEFENDER), unloading, each))
        target = battle.enemy(each, number)
        arrive(battle, each, target.at)
        target.caught = True
        engage(table, each, target)
        table.record("pounce", f"{each} falls on {target} in {place_name(target.at)}.", target=target.tag)
    yield from combat_round(battle, table, forts=False)
    yield from check_morale(battle, table)
    for each in battle.formations:
        each.new_round()
