"""Setting up an invasion: the defender's settlements, objectives and units, and the attacker's ships.

See "Basic Scenario" and "Advanced Scenarios" in the rulebook.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mechforge.engine.match import PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.globe import HEXES, distances
from mechforge.games.planetary_assault.rules.space import NADIR, ORBIT, PLANET, ZENITH
from mechforge.games.planetary_assault.rules.terms import (
    ASSAULT,
    ATTACKER,
    DEFENDER,
    EXTRACTION,
    LAST_STAND,
    RAID,
)
from mechforge.games.planetary_assault.rules.transport import load_for_voyage, room
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View, World

OBJECTIVE_COUNTERS = 3
"""The face-down counters of an extraction or a Last Stand: the real one, and two decoys."""


@dataclass(slots=True)
class PlaceUnit(PickOne):
    """Where one of the defender's settlements or units starts."""

    log_name = "PlaceUnit"
    side: int
    view: View
    unit: int
    options: list[int | None]


@dataclass(slots=True)
class PlaceObjective(PickOne):
    """A hex for the headquarters counter, if `real`, or for a decoy."""

    log_name = "PlaceObjective"
    side: int
    view: View
    real: bool
    options: list[int | None]


@dataclass(slots=True)
class ChooseRaidTarget(PickOne):
    """The hex of the base that the raiders secretly mean to destroy."""

    log_name = "ChooseRaidTarget"
    side: int
    view: View
    options: list[int | None]


def starting_places(world: World, arm: str, settled: Sequence[tuple[int, str]] = ()) -> list[int]:
    """Where a defending unit may start. `settled` has the hex and arm of each settlement so far."""
    if arm == arms.STATION:
        return list(ORBIT)
    if arm == arms.JUMPSHIP:
        return [ZENITH, NADIR]
    if arm == arms.WARSHIP:
        return [*ORBIT, *world.system.coordinates]
    places = [at for at in HEXES if world.surface.holds(arm, at)]
    if arm in arms.AEROSPACE and world.terms.kind != RAID:
        return [*places, *ORBIT]
    if arm not in arms.SETTLEMENTS:
        return places

    # A hex takes one city, and one base or fortress.
    same_kind = {arms.CITY} if arm == arms.CITY else arms.STRONGHOLDS
    taken = {at for at, other_arm in settled if other_arm in same_kind}
    # Settlements keep the scenario's spacing or, if no hex allows that, stand as far apart as they can.
    gaps = {}
    for at in places:
        if at not in taken:
            to_others = [distances(at)[other] for other, _ in settled]
            gaps[at] = min([world.terms.spacing, *to_others])
    widest = max(gaps.values(), default=0)
    return [at for at, gap in gaps.items() if gap == widest]


def place_fixed(campaign: Campaign) -> None:
    """Do the setting up that needs no choice: the scenario's own positions, and the forces in space."""
    world = campaign.world
    for number, place in campaign.forces[DEFENDER].positions:
        _place(campaign, campaign.units[DEFENDER][number], place)
    world.detected = world.terms.kind != RAID
    world.bunker = DEFENDER if world.terms.kind == LAST_STAND else None
    for unit in campaign.units[DEFENDER]:
        unit.alert = world.detected
    invaders = list(campaign.units[ATTACKER])
    load_for_voyage(invaders)
    if world.terms.kind == ASSAULT:
        # An assault starts at the planet, with one jump already made.
        for unit in invaders:
            unit.place = PLANET
            unit.jumps = max(0, unit.jumps - 1)
    else:
        for ship in _dock(campaign, invaders):
            ship.due = 1
    relief = [unit for unit in campaign.units[DEFENDER] if unit.relief]
    if relief:
        load_for_voyage(relief)
        for ship in _dock(campaign, relief):
            ship.relief = True


def _dock(campaign: Campaign, units: list[Unit]) -> list[Unit]:
    """Dock a force's DropShips with its jump-capable ships, and return those. Extra JumpShips are free."""
    ships = [unit for unit in units if unit.arm in arms.JUMPERS]
    dropships = [unit for unit in units if unit.arm == arms.DROPSHIP]
    for dropship in dropships:
        carrier = next((ship for ship in ships if room(ship)), None)
        if carrier is None:
            carrier = campaign.add(dropship.side, campaign.stock[arms.JUMPSHIP])
            ships.append(carrier)
        dropship.embark(carrier)
    return ships


def _place(campaign: Campaign, unit: Unit, place: int) -> None:
    unit.place = place
    if unit.arm == arms.CITY:
        campaign.world.cities[place] = DEFENDER


def set_up(campaign: Campaign, table: Table) -> Play[None]:
    """Have the defender place settlements, objective counters and units. Raiders then pick their target."""
    kind = campaign.world.terms.kind
    waiting = [unit for unit in campaign.units[DEFENDER] if unit.place is None and not unit.relief]
    for arm in (arms.CITY, arms.FORTRESS, arms.BASE):
        yield from _place_all(campaign, [unit for unit in waiting if unit.arm == arm], table)
    if kind in (EXTRACTION, LAST_STAND):
        yield from _place_objectives(campaign, table)
    yield from _place_all(campaign, [unit for unit in waiting if unit.place is None], table)
    if kind == RAID:
        yield from _choose_raid_target(campaign, table)


def _place_objectives(campaign: Campaign, table: Table) -> Play[None]:
    """Have the defender place the real objective counter and then the decoys, all face-down."""
    world = campaign.world
    for number in range(OBJECTIVE_COUNTERS):
        real = number == 0
        free: list[int | None] = [*sorted(world.surface.land.difference(world.face_down))]
        at = yield from ask(PlaceObjective(DEFENDER, campaign.view(DEFENDER), real, free))
        assert at is not None
        # The list is kept sorted, so that it does not tell which was placed first.
        world.face_down = sorted([*world.face_down, at])
        if real:
            campaign.objectives[DEFENDER] = at
        what = "The headquarters" if real else "A decoy"
        table.record("place", f"{what} is placed face-down in {campaign.name(at)}", at=at)


def _choose_raid_target(campaign: Campaign, table: Table) -> Play[None]:
    bases: list[int | None] = [unit.at for unit in campaign.units[DEFENDER] if unit.arm == arms.BASE]
    target = yield from ask(ChooseRaidTarget(ATTACKER, campaign.view(ATTACKER), bases))
    assert target is not None
    campaign.objectives[ATTACKER] = target
    table.record("target", f"The raid's secret target is the base in {campaign.name(target)}", at=target)


def _place_all(campaign: Campaign, units: list[Unit], table: Table) -> Play[None]:
    """Have the defender place these units, one at a time."""
    own = campaign.units[DEFENDER]
    for unit in units:
        settled = [
            (each.at, each.arm) for each in own if each.arm in arms.SETTLEMENTS and each.place is not None
        ]
        options: list[int | None] = [*starting_places(campaign.world, unit.arm, settled)]
        place = yield from ask(PlaceUnit(DEFENDER, campaign.view(DEFENDER), unit.number, options))
        assert place is not None
        _place(campaign, unit, place)
        table.record("place", f"{unit.tag} {unit.counter.name} starts in {campaign.name(place)}", at=place)
