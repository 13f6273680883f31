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
    """Whether to destroy the base or fortress that has just been captured, and not man it."""

    log_name = "Raze"
    side: int
    view: View
    place: int


@dataclass(slots=True)
class BuildBase(YesOrNo):
    log_name = "BuildBase"
    side: int
    view: View
    place: int


@dataclass(slots=True)
class MakeConvoy(PickOne):
    log_name = "MakeConvoy"
    side: int
    view: View
    options: list[int | None]


def end_phase(campaign: Campaign, table: Table) -> Play[None]:
    _capture_convoys(campaign, table)
    _check_cities(campaign, table)
    yield from _occupy_rubble(campaign, table)
    check_objectives(campaign, table)
    for side in ATTACKER, DEFENDER:
        yield from _build_bases(campaign, side, table)
        yield from _make_convoys(campaign, side, table)
    _charge_drives(campaign, table)


def _troops(campaign: Campaign, side: int, at: int) -> bool:
    return any(unit.arm in arms.TROOPS for unit in campaign.at(side, at))


def _capture_convoys(campaign: Campaign, table: Table) -> None:
    convoys = [unit for side in (0, 1) for unit in campaign.deployed(side) if unit.arm == arms.CONVOY]
    for convoy in convoys:
        side, at = convoy.side, convoy.at
        if _troops(campaign, 1 - side, at) and all(unit.arm == arms.CONVOY for unit in campaign.at(side, at)):
            campaign.lose(convoy, CAPTURED)
            prize = campaign.add(1 - side, campaign.stock[arms.CONVOY], at)
            campaign.counts[1 - side]["convoys_captured"] += 1
            table.record("capture", f"{convoy.tag} is captured, and becomes {prize.tag}", unit=convoy.tag)


def _check_cities(campaign: Campaign, table: Table) -> None:
    """A city that only the attacker occupies has a turn of unrest, and is then his while he stays."""
    cities = campaign.world.cities
    for city in (unit for unit in campaign.units[DEFENDER] if unit.arm == arms.CITY):
        at, before = city.at, cities[city.at]
        if _troops(campaign, ATTACKER, at) and not _troops(campaign, DEFENDER, at):
            cities[at] = None if before == DEFENDER else ATTACKER
        else:
            cities[at] = DEFENDER
        if (holder := cities[at]) != before:
            state = "is in unrest" if holder is None else f"is now controlled by {campaign.letter(holder)}"
            table.record(
                "city", f"{city.counter.name}, in {campaign.name(at)}, {state}", at=at, holder=holder
            )


def _occupy_rubble(campaign: Campaign, table: Table) -> Play[None]:
    world = campaign.world
    for at, rubble in list(world.rubble.items()):
        occupiers = [side for side in (0, 1) if _troops(campaign, side, at)]
        if rubble.turn == world.turn or len(occupiers) != 1:
            continue
        side, old = occupiers[0], campaign.garrisons[at]
        razed = yield from ask(Raze(side, campaign.view(side), at))
        del world.rubble[at], campaign.garrisons[at]
        if razed:
            campaign.razed.add(at)
        elif side == old.side:
            old.fate, old.place = "", at
        else:
            campaign.add(side, replace(old.counter, points=0), at)
        text = (
            f"{campaign.letter(side)} {'destroys' if razed else 'mans'} the {old.arm} in {campaign.name(at)}"
        )
        table.record("rubble", text, at=at, side=side, razed=razed)


def _build_bases(campaign: Campaign, side: int, table: Table) -> Play[None]:
    """House rule: a hex holds one base or fortress."""
    for at in dict.fromkeys(unit.at for unit in campaign.deployed(side) if unit.arm == arms.CONVOY):
        here = campaign.at(side, at)
        convoys = [unit for unit in here if unit.arm == arms.CONVOY][:CONVOYS_TO_A_BASE]
        built = at in campaign.world.rubble or any(unit.arm in arms.STRONGHOLDS for unit in here)
        if len(convoys) < CONVOYS_TO_A_BASE or built:
            continue
        if (yield from ask(BuildBase(side, campaign.view(side), at))):
            for convoy in convoys:
                campaign.lose(convoy, USED_UP)
            base = campaign.add(side, campaign.stock[arms.BASE], at)
            campaign.counts[side]["bases_built"] += 1
            table.record("base", f"Two convoys become the base {base.tag} in {campaign.name(at)}", at=at)


def _make_convoys(campaign: Campaign, side: int, table: Table) -> Play[None]:
    """One at any settlement or landed DropShip, and one more in a city. None enters a siege."""
    world, control = campaign.world, campaign.control()
    cities = [at for at, holder in world.cities.items() if holder == side]
    ships = [unit.at for unit in campaign.deployed(side) if unit.arm == arms.DROPSHIP and on_surface(unit.at)]
    for sites in sorted({*control.settlements[side], *ships}), cities:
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
    """A ship that recharges out of the system jumps back in on the next turn."""
    for ship in (unit for units in campaign.units for unit in units if unit.charging and not unit.fate):
        ship.charging -= 1
        if not ship.charging:
            ship.jumps = ship.full_charge
            ship.due = campaign.world.turn + 1 if ship.away else None
            table.record("charge", f"{ship.tag} has recharged", unit=ship.tag)
