"""Map set-up on both maps, and attacks of opportunity."""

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
from mechforge.games.acs.rules.geography import named, on_ground
from mechforge.games.acs.rules.hiding import conceal_formations, may_hide, try_hiding
from mechforge.games.acs.rules.initiative import roll_initiative
from mechforge.games.acs.rules.morale import check_morale
from mechforge.games.acs.rules.movement import arrive, engage, find_carriers
from mechforge.games.acs.rules.world import World

_UNPLANNED = Plan("", ())
SURFACE = "surface"


class Embark(Listed[int]):
    """The ships that carry a Formation."""

    log_name = "Embark"
    choice_type = int


class PlaceFirst(Listed[bool]):
    """Whether the winner of initiative places a Formation first."""

    log_name = "PlaceFirst"
    choice_type = bool


class Station(Listed[str]):
    """A Formation's sector, chosen unseen. The defender's aircraft may keep to the `SURFACE` instead."""

    log_name = "Station"
    choice_type = str


class Deploy(Listed[str]):
    """A Formation's hex. For fighters it is their base."""

    log_name = "Deploy"
    choice_type = str


class HoldBack(Listed[bool]):
    """Whether a Formation waits to make an attack of opportunity."""

    log_name = "HoldBack"
    choice_type = bool


class Pounce(Listed[int]):
    """The unloading enemy that a Formation which was held back falls on."""

    log_name = "Pounce"
    choice_type = int


def plan_of(formation: Formation) -> Plan:
    plans = formation.army.force.plans
    return plans[formation.number - 1] if formation.number <= len(plans) else _UNPLANNED


def starts_aboard(world: World, formation: Formation) -> bool:
    if formation.side != ATTACKER or formation.arm not in (GROUND, FIGHTERS):
        return False
    return world.invasion.approach or formation.orders == "drop"


def may_carry(world: World, ships: Formation, passenger: Formation) -> bool:
    """Troops need DropShips to land, but can drop from a WarShip."""
    if passenger.arm == FIGHTERS and not passenger.recon:
        return ships.arm in CARRIERS
    return ships.arm == DROPSHIPS or (ships.arm == WARSHIPS and not drop_fault(world, passenger))


def _embark(battle: Battle, table: Table) -> Play[None]:
    army, world = battle.armies[ATTACKER], battle.world
    passengers = [each for each in army.formations if starts_aboard(world, each)]
    if passengers and army.force.lent and not any(each.arm == DROPSHIPS for each in army.formations):
        lent = [
            Troop(army.force.letter, n, each, each.armor)
            for n, each in enumerate(army.force.lent, len(army.troops))
        ]
        army.troops += lent
        army.add(lent, "Transports")
    for each in passengers:
        ships = [ship.number for ship in army.formations if may_carry(world, ship, each)]
        if (number := plan_of(each).carrier) not in ships:
            number = (
                ships[0] if len(ships) == 1 else (yield from ask(Embark(battle.view(ATTACKER), ships, each)))
            )
        each.carrier = army[number]
        table.record("embark", f"{each} travels with {each.carrier}.", formation=each.tag, carrier=number)


def picket_pv(army: Army) -> tuple[int, int]:
    """The PV of its non-jumping aerospace beyond the middle zone, and in all. Patrols do not count."""
    counted = [
        e for e in army.formations if e.arm not in (GROUND, JUMPSHIPS, WARSHIPS) and e.orders != "patrol"
    ]
    return sum(each.pv for each in counted if each.at[:1] in ("O", "P")), sum(each.pv for each in counted)


def starting_sectors(world: World, formation: Formation, zone: str) -> list[str]:
    """Where aerospace may start in space. `zone` is where the attacker has arrived."""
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
        letters = "IMOP" if 100 * (beyond + formation.pv) <= world.numbers.picket_percent * whole else "IM"
    return [f"{letter}{number}" for letter in letters for number in world.tables.zone(letter).defender]


def may_start_on_the_ground(world: World, formation: Formation) -> bool:
    if formation.arm not in (GROUND, FIGHTERS, DROPSHIPS) or formation.orders == "patrol":
        return False
    if formation.side == DEFENDER:
        return True
    return not (world.invasion.approach or formation.orders == "drop" or formation.army.aboard(formation))


def in_the_recon_column(formation: Formation) -> bool:
    return formation.recon and formation.arm != WARSHIPS


def _arrival(battle: Battle, table: Table) -> str:
    """The zone where the attacker comes in. A jump that fails ends at a standard point, with damage."""
    army, zone = battle.armies[ATTACKER], battle.invasion.jump
    if not battle.invasion.approach:
        return zone
    if (margin := jump_margin(battle, table, army.force.name, zone)) >= 0:
        army.jump_bonus = battle.tables.zone(zone).jump_initiative
        return zone
    for each in [each for each in army.formations if each.arm not in (GROUND, FIGHTERS)]:
        lose_percent(battle, table, each, -margin * battle.numbers.mishap_percent, "a misjump")
    return "P"


def _deploy_in_space(battle: Battle, table: Table) -> Play[None]:
    world, zone = battle.world, _arrival(battle, table)
    views = [battle.view(side) for side in (ATTACKER, DEFENDER)]
    craft = [e for e in battle.formations if e.arm != GROUND and not e.carrier and not in_the_recon_column(e)]
    for each in sorted(craft, key=lambda each: not plan_of(each).at):
        planned, lands = plan_of(each).at, may_start_on_the_ground(world, each)
        if lands and (on_ground(planned) or not world.invasion.approach):
            continue
        places = starting_sectors(world, each, zone) + [SURFACE] * lands
        place = planned if planned in places else (yield from ask(Station(views[each.side], places, each)))
        each.at = "" if place == SURFACE else place
    for each in battle.formations:
        if each.carrier and each.arm == FIGHTERS and not each.recon:
            each.at = each.carrier.at
    for each in [each for each in battle.formations if each.at]:
        find_carriers(each)
        _tell_placed(table, each)


def _tell_placed(table: Table, formation: Formation) -> None:
    how = ", inside the fortification" * formation.inside + ", hidden" * formation.hidden
    text = f"{formation} starts in {named(formation.at)}{how}."
    table.record("placed", text, formation=formation.tag, at=formation.at)


def starting_hexes(view: View, formation: Formation) -> list[str]:
    """Hexes without an enemy. The attacker keeps out of fortifications and facilities too."""
    hexes = air_bases(view) if formation.arm == FIGHTERS else landing_grounds(view)
    free = [at for at in hexes if formation.side == DEFENDER or at not in view.world.holders]
    return free or list(view.world.geography.hexes)


def _deploy(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    view = battle.view(formation.side)
    hexes, planned = starting_hexes(view, formation), plan_of(formation).at
    place = planned if planned in hexes else (yield from ask(Deploy(view, hexes, formation)))
    arrive(battle, formation, place)
    _tell_placed(table, formation)


def _hold_back(battle: Battle, table: Table) -> Play[None]:
    if not any(each.orders == "transport" for each in battle.armies[ATTACKER].formations):
        return
    for each in battle.armies[DEFENDER].formations:
        plan = plan_of(each)
        if each.fights_on_ground and each.orders in ("", "defend") and not (plan.at or plan.hidden):
            each.waiting = yield from ask(HoldBack(battle.view(DEFENDER), [False, True], each))
            if each.waiting:
                table.record("waits", f"{each} waits to make an attack of opportunity.", formation=each.tag)


def _hide_at_the_start(battle: Battle, table: Table, army: Army) -> Play[None]:
    for each in army.formations:
        wanted = plan_of(each).hidden
        if wanted and may_hide(battle, each):
            try_hiding(battle, table, each)
        elif wanted:
            table.record("unhidden", f"{each} cannot be hidden: the commander has not the leadership.")
        each.tried_hiding = each.tried_hiding or wanted is False
    yield from conceal_formations(battle, table, army)


def set_up_maps(battle: Battle, table: Table) -> Play[None]:
    yield from _embark(battle, table)
    if any(each.arm != GROUND for each in battle.formations):
        yield from _deploy_in_space(battle, table)
    winner = roll_initiative(battle, table)
    yield from _hold_back(battle, table)
    for army in battle.armies:
        yield from _hide_at_the_start(battle, table, army)
    unplaced = [
        [e for e in army.formations if not (e.at or e.carrier or e.waiting or in_the_recon_column(e))]
        for army in battle.armies
    ]
    first = winner
    if all(unplaced) and not (yield from ask(PlaceFirst(battle.view(winner), [False, True]))):
        first = 1 - winner
    order = [each for pair in zip_longest(unplaced[first], unplaced[1 - first]) for each in pair if each]
    for each in sorted(order, key=lambda each: not plan_of(each).at):
        yield from _deploy(battle, table, each)


def attacks_of_opportunity(battle: Battle, table: Table) -> Play[None]:
    """Once the attacker has troops on the ground, those held back fall on any that came as transport."""
    waiting = [each for each in battle.armies[DEFENDER].formations if each.waiting]
    landed = [
        e for e in battle.armies[ATTACKER].formations if waiting and e.arm == GROUND and on_ground(e.at)
    ]
    if not landed:
        return
    table.record("phase", "Attacks of opportunity")
    prey = [each.number for each in landed if each.orders == "transport" and not each.hidden]
    for each in waiting:
        each.waiting = False
        if not prey:
            yield from _deploy(battle, table, each)
            continue
        target = battle.enemy(each, (yield from ask(Pounce(battle.view(DEFENDER), prey, each))))
        arrive(battle, each, target.at)
        target.caught = True
        engage(table, each, target)
        table.record("pounce", f"{each} falls on {target} in {named(target.at)}.", target=target.tag)
    yield from combat_round(battle, table, forts=False)
    yield from check_morale(battle, table)
    for each in battle.formations:
        each.new_round()
