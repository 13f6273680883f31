"""The End Phase: convoys and settlements change hands, bases are built, convoys made and drives charged."""

from dataclasses import dataclass, replace

from mechforge.engine.match import PickOne, Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.campaign import CAPTURED, USED_UP, Campaign
from mechforge.games.planetary_assault.rules.objectives import check_objectives
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.terms import ATTACKER, DEFENDER
from mechforge.games.planetary_assault.rules.view import View

CONVOYS_TO_A_BASE = 2


@dataclass(slots=True)
class Raze(YesOrNo):
    """Whether to destroy a base or fortress that has just been captured, instead of manning it."""

    log_name = "Raze"
    side: int
    view: View
    place: int


@dataclass(slots=True)
class BuildBase(YesOrNo):
    """Whether to use up two convoys in a hex to build a base there."""

    log_name = "BuildBase"
    side: int
    view: View
    place: int


@dataclass(slots=True)
class MakeConvoy(PickOne):
    """The hex in which to make a new supply convoy, if any."""

    log_name = "MakeConvoy"
    side: int
    view: View
    options: list[int | None]


def end_phase(campaign: Campaign, table: Table) -> Play[None]:
    """Play the End Phase for both sides, up to the check for victory ("Sequence of Play")."""
    _capture_convoys(campaign, table)
    _check_cities(campaign, table)
    yield from _occupy_rubble(campaign, table)
    check_objectives(campaign, table)
    for side in ATTACKER, DEFENDER:
        yield from _build_bases(campaign, side, table)
        yield from _make_convoys(campaign, side, table)
    _charge_drives(campaign, table)


def _has_troops(campaign: Campaign, side: int, at: int) -> bool:
    """Whether a side has a fighting ground unit in a hex."""
    return any(unit.arm in arms.TROOPS for unit in campaign.at(side, at))


def _capture_convoys(campaign: Campaign, table: Table) -> None:
    """Hand each unescorted convoy to the enemy troops in its hex ("Supply Convoys")."""
    convoys = [unit for side in (0, 1) for unit in campaign.deployed(side) if unit.arm == arms.CONVOY]
    for convoy in convoys:
        at = convoy.at
        enemy = 1 - convoy.side
        if not _has_troops(campaign, enemy, at):
            continue
        if all(unit.arm == arms.CONVOY for unit in campaign.at(convoy.side, at)):
            campaign.lose(convoy, CAPTURED)
            captured = campaign.add(enemy, campaign.stock[arms.CONVOY], at)
            campaign.counts[enemy]["convoys_captured"] += 1
            table.record("capture", f"{convoy.tag} is captured, and becomes {captured.tag}", unit=convoy.tag)


def _check_cities(campaign: Campaign, table: Table) -> None:
    """Settle who controls each city ("Seizing Control").

    A city that only the attacker occupies has a turn of unrest, in which it is nobody's. After that it is
    the attacker's, for as long as the attacker alone has troops there.
    """
    holders = campaign.world.cities
    for city in campaign.units[DEFENDER]:
        if city.arm != arms.CITY:
            continue
        at = city.at
        if _has_troops(campaign, ATTACKER, at) and not _has_troops(campaign, DEFENDER, at):
            holder = None if holders[at] == DEFENDER else ATTACKER
        else:
            holder = DEFENDER
        if holder != holders[at]:
            holders[at] = holder
            state = "is in unrest" if holder is None else f"is now controlled by {campaign.letter(holder)}"
            text = f"{city.counter.name}, in {campaign.name(at)}, {state}"
            table.record("city", text, at=at, holder=holder)


def _occupy_rubble(campaign: Campaign, table: Table) -> Play[None]:
    """Let a side that alone occupies a base or fortress defeated on an earlier turn man it or destroy it."""
    world = campaign.world
    for at, rubble in list(world.rubble.items()):
        occupiers = [side for side in (0, 1) if _has_troops(campaign, side, at)]
        if rubble.turn == world.turn or len(occupiers) != 1:
            continue
        side = occupiers[0]
        razed = yield from ask(Raze(side, campaign.view(side), at))
        del world.rubble[at]
        building = campaign.defeated_units.pop(at)
        if razed:
            campaign.razed.add(at)
        elif side == building.side:
            building.fate = ""
            building.place = at
        else:
            campaign.add(side, replace(building.counter, points=0), at)
        verb = "destroys" if razed else "mans"
        text = f"{campaign.letter(side)} {verb} the {building.arm} in {campaign.name(at)}"
        table.record("rubble", text, at=at, side=side, razed=razed)


def _build_bases(campaign: Campaign, side: int, table: Table) -> Play[None]:
    """Offer a base wherever a side has two convoys. By a house rule, a hex holds one base or fortress."""
    convoy_hexes = [unit.at for unit in campaign.deployed(side) if unit.arm == arms.CONVOY]
    for at in dict.fromkeys(convoy_hexes):
        here = campaign.at(side, at)
        convoys = [unit for unit in here if unit.arm == arms.CONVOY][:CONVOYS_TO_A_BASE]
        built = at in campaign.world.rubble or any(unit.arm in arms.STRONGHOLDS for unit in here)
        if len(convoys) < CONVOYS_TO_A_BASE or built:
            continue
        builds = yield from ask(BuildBase(side, campaign.view(side), at))
        if builds:
            for convoy in convoys:
                campaign.lose(convoy, USED_UP)
            base = campaign.add(side, campaign.stock[arms.BASE], at)
            campaign.counts[side]["bases_built"] += 1
            table.record("base", f"Two convoys become the base {base.tag} in {campaign.name(at)}", at=at)


def _make_convoys(campaign: Campaign, side: int, table: Table) -> Play[None]:
    """Let a side make its new convoys ("Supply Convoys").

    It may make one at any of its settlements or landed DropShips, and one more in a city. None can be made
    in a besieged hex.
    """
    world = campaign.world
    control = campaign.control()
    cities = [at for at, holder in world.cities.items() if holder == side]
    ships = [unit.at for unit in campaign.deployed(side) if unit.arm == arms.DROPSHIP and on_surface(unit.at)]
    settlements_and_ships = sorted({*control.settlements[side], *ships})
    for sites in (settlements_and_ships, cities):
        open_sites = [at for at in sites if at in world.surface.land and not control.besieged(side, at)]
        if not open_sites:
            continue
        at = yield from ask(MakeConvoy(side, campaign.view(side), [None, *open_sites]))
        if at is not None:
            convoy = campaign.add(side, campaign.stock[arms.CONVOY], at)
            convoy.alert = world.detected or side == ATTACKER
            campaign.counts[side]["convoys_made"] += 1
            table.record("convoy", f"The convoy {convoy.tag} is formed in {campaign.name(at)}", at=at)


def _charge_drives(campaign: Campaign, table: Table) -> None:
    """Count a turn off each recharging drive. A ship that is ready outside the system returns next turn."""
    for ship in campaign.units[ATTACKER] + campaign.units[DEFENDER]:
        if not ship.charging or ship.fate:
            continue
        ship.charging -= 1
        if not ship.charging:
            ship.jumps = ship.full_charge
            ship.due = campaign.world.turn + 1 if ship.away else None
            table.record("charge", f"{ship.tag} has recharged", unit=ship.tag)
