"""Setting up an invasion: the defender's settlements, objectives and units, then the attacker's ships."""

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
from mechforge.games.planetary_assault.rules.transport import room, stow
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View, World

OBJECTIVE_COUNTERS = 3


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
    log_name = "ChooseRaidTarget"
    side: int
    view: View
    options: list[int | None]


def starting_places(world: World, arm: str, settled: Sequence[tuple[int, str]] = ()) -> list[int]:
    """Where a defending unit may start. `settled` has the hex and kind of each settlement so far.

    A hex takes one city, and one base or fortress.
    """
    if arm in arms.SPACECRAFT:
        in_space = {arms.STATION: ORBIT, arms.JUMPSHIP: (ZENITH, NADIR)}
        return list(in_space.get(arm) or (*ORBIT, *world.system.spots))
    places = [at for at in HEXES if world.surface.holds(arm, at)]
    if arm in arms.AEROSPACE and world.terms.kind != RAID:
        return [*places, *ORBIT]
    if arm not in arms.SETTLEMENTS:
        return places
    taken = {at for at, kind in settled if (kind == arms.CITY) == (arm == arms.CITY)}
    spacing = world.terms.spacing
    gaps = {at: min([spacing, *(distances(at)[o] for o, _ in settled)]) for at in places if at not in taken}
    widest = max(gaps.values(), default=0)
    return [at for at, gap in gaps.items() if gap == widest]


def place_fixed(campaign: Campaign) -> None:
    """Whatever the scenario itself places, and the forces that arrive from space."""
    world = campaign.world
    for number, place in campaign.forces[DEFENDER].positions:
        _place(campaign, campaign.units[DEFENDER][number], place)
    world.detected = world.terms.kind != RAID
    world.bunker = DEFENDER if world.terms.kind == LAST_STAND else None
    for unit in campaign.units[DEFENDER]:
        unit.alert = world.detected
    invaders = list(campaign.units[ATTACKER])
    stow(invaders)
    if world.terms.kind == ASSAULT:
        for unit in invaders:
            unit.place, unit.jumps = PLANET, max(0, unit.jumps - 1)
    else:
        for ship in _dock(campaign, invaders):
            ship.due = 1
    if relief := [unit for unit in campaign.units[DEFENDER] if unit.relief]:
        stow(relief)
        for ship in _dock(campaign, relief):
            ship.relief = True


def _dock(campaign: Campaign, units: list[Unit]) -> list[Unit]:
    """Put a force's DropShips on its jump-capable ships. Any more that are needed come free."""
    ships = [unit for unit in units if unit.arm in arms.JUMPERS]
    for dropship in (unit for unit in units if unit.arm == arms.DROPSHIP):
        if not any(map(room, ships)):
            ships.append(campaign.add(dropship.side, campaign.stock[arms.JUMPSHIP]))
        dropship.embark(next(filter(room, ships)))
    return ships


def _place(campaign: Campaign, unit: Unit, place: int) -> None:
    unit.place = place
    if unit.arm == arms.CITY:
        campaign.world.cities[place] = DEFENDER


def set_up(campaign: Campaign, table: Table) -> Play[None]:
    world, own = campaign.world, campaign.units[DEFENDER]
    waiting = [unit for unit in own if unit.place is None and not unit.relief]
    for arm in arms.CITY, arms.FORTRESS, arms.BASE:
        yield from _place_all(campaign, [unit for unit in waiting if unit.arm == arm], table)
    if world.terms.kind in (EXTRACTION, LAST_STAND):
        for number in range(OBJECTIVE_COUNTERS):
            free: list[int | None] = [*sorted(world.surface.land.difference(world.face_down))]
            at = yield from ask(PlaceObjective(DEFENDER, campaign.view(DEFENDER), not number, free))
            assert at is not None
            # Kept in order, so that the list does not tell which was placed first.
            world.face_down = sorted([*world.face_down, at])
            campaign.objectives[DEFENDER] = campaign.objectives[DEFENDER] if number else at
            what = "A decoy" if number else "The headquarters"
            table.record("place", f"{what} is placed face-down in {campaign.name(at)}", at=at)
    yield from _place_all(campaign, [unit for unit in waiting if unit.place is None], table)
    if world.terms.kind == RAID:
        bases: list[int | None] = [unit.at for unit in own if unit.arm == arms.BASE]
        target = yield from ask(ChooseRaidTarget(ATTACKER, campaign.view(ATTACKER), bases))
        assert target is not None
        campaign.objectives[ATTACKER] = target
        table.record("target", f"The raid's secret target is the base in {campaign.name(target)}", at=target)


def _place_all(campaign: Campaign, units: list[Unit], table: Table) -> Play[None]:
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
