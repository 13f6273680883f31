"""When an invasion ends, and who has won it: by its conditions or by victory points."""

from fractions import Fraction
from typing import NamedTuple

from mechforge.core.rounding import nearest
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.campaign import LOSSES, Campaign
from mechforge.games.planetary_assault.rules.terms import (
    ASSAULT,
    ATTACKER,
    DEFENDER,
    EXTRACTION,
    LAST_STAND,
    RAID,
)
from mechforge.games.planetary_assault.rules.unit import Unit

SIEGE_TURNS = 2
CONQUEST = "the attacker took every city and fortress"
SURRENDER = "the last city or fortress surrendered to a siege"
REPULSED = "the attacker had too few ground units left"
OVERRUN = "every defending unit was destroyed"
WIPED_OUT = "every attacking unit was destroyed"
GOT_AWAY = "the raiders left the system"
EXTRACTED = "the target reached a DropShip"
GAVE_UP = "the attacker left without the target"
STRANDED = "the attacker had no DropShip left to lift the target"
FELL = "the defenders fell before relief came"
TIME = "the turn limit was reached"


class Victory(NamedTuple):
    winner: int | None
    decisive: bool
    reason: str
    points: tuple[int, int]


def prizes(campaign: Campaign) -> dict[tuple[int, str], int | None]:
    """Who controls each city and fortress in play, by hex and kind."""
    world = campaign.world
    found = {(at, arms.CITY): holder for at, holder in world.cities.items()}
    for at, rubble in world.rubble.items():
        if arms.arm_of(rubble.counter) == arms.FORTRESS:
            found[at, arms.FORTRESS] = None
    units = (unit for side in (0, 1) for unit in campaign.deployed(side))
    return found | {(unit.at, unit.arm): unit.side for unit in units if unit.arm == arms.FORTRESS}


def check_victory(campaign: Campaign) -> Victory | None:
    """Once in each End Phase. It also counts the turns of a siege."""
    world = campaign.world
    kind = world.terms.kind
    reason = {RAID: _raid, EXTRACTION: _extraction, LAST_STAND: _last_stand}.get(kind, _assault)(campaign)
    if not reason and world.turn < world.turn_limit:
        return None
    points = victory_points(campaign, reason)
    if reason == FELL or (reason and kind == ASSAULT and not world.terms.by_points):
        winner = DEFENDER if reason == REPULSED else ATTACKER
        decisive = reason in (CONQUEST, FELL) or (reason == REPULSED and _routs(campaign, winner, points))
        return Victory(winner, decisive, reason, points)
    if points[0] == points[1]:
        return Victory(None, False, reason or TIME, points)
    winner = int(points[1] > points[0])
    return Victory(winner, _routs(campaign, winner, points), reason or TIME, points)


def _routs(campaign: Campaign, winner: int, points: tuple[int, int]) -> bool:
    return points[winner] - points[1 - winner] > campaign.forces[winner].points


def _fighting(campaign: Campaign, side: int) -> list[Unit]:
    """Neither a JumpShip nor a base that the attacker leaves behind keeps a game going."""
    idle = {arms.JUMPSHIP, arms.CONVOY, *(arms.SETTLEMENTS if side == ATTACKER else [arms.CITY])}
    return [unit for unit in campaign.units[side] if unit.in_play and unit.arm not in idle]


def _too_few(campaign: Campaign) -> str:
    troops = sum(unit.arm in arms.TROOPS for unit in _fighting(campaign, ATTACKER))
    return REPULSED if troops < len(prizes(campaign)) else ""


def _assault(campaign: Campaign) -> str:
    world, held = campaign.world, prizes(campaign)
    if all(holder == ATTACKER for holder in held.values()):
        return CONQUEST
    left = [at for (at, _), holder in held.items() if holder == DEFENDER]
    ringed = len(left) == 1 and campaign.control().besieged(DEFENDER, left[0])
    world.siege_turns = world.siege_turns + 1 if ringed else 0
    return SURRENDER if world.siege_turns >= SIEGE_TURNS else _too_few(campaign)


def _raid(campaign: Campaign) -> str:
    if not _fighting(campaign, ATTACKER):
        return (
            GOT_AWAY if any(u.escaped and u.counter.points for u in campaign.units[ATTACKER]) else WIPED_OUT
        )
    return "" if _fighting(campaign, DEFENDER) else OVERRUN


def _extraction(campaign: Campaign) -> str:
    ships = {unit.at for unit in campaign.deployed(ATTACKER) if unit.arm == arms.DROPSHIP}
    if campaign.world.headquarters in ships:
        return EXTRACTED
    if not any(unit.arm == arms.DROPSHIP for unit in _fighting(campaign, ATTACKER)):
        gone = any(unit.escaped and unit.counter.points for unit in campaign.units[ATTACKER])
        return GAVE_UP if gone else STRANDED if _fighting(campaign, ATTACKER) else WIPED_OUT
    return "" if _fighting(campaign, DEFENDER) else OVERRUN


def _last_stand(campaign: Campaign) -> str:
    if campaign.world.relief_landed:
        return _assault(campaign)
    taken = all(holder == ATTACKER for holder in campaign.world.cities.values())
    if taken and all(unit.relief for unit in _fighting(campaign, DEFENDER)):
        return FELL
    return _too_few(campaign)


def victory_points(campaign: Campaign, reason: str = "") -> tuple[int, int]:
    """The scenario's Victory Table. Raiders or extractors who have no enemy left finish the job unopposed."""
    kind, (attacker, defender) = campaign.world.terms.kind, (force.points for force in campaign.forces)
    lost, killed = (sum(u.counter.points for u in units if u.fate in LOSSES) for units in campaign.units)
    survivors = [unit for unit in campaign.units[ATTACKER] if unit.in_play and reason == OVERRUN]
    if kind == RAID:
        escaped = sum(u.counter.points for u in campaign.units[ATTACKER] if u.escaped or u in survivors)
        done = campaign.objectives[ATTACKER] in campaign.razed or reason == OVERRUN
        return killed - lost + escaped + defender * done, 3 * lost - killed + attacker * (not done)
    if kind == EXTRACTION:
        done = reason in (EXTRACTED, OVERRUN)
        return 2 * defender * done - lost, lost - killed + attacker * (not done)
    holders = list(prizes(campaign).values())
    worth = nearest(Fraction(2 * (attacker if kind == LAST_STAND else defender), max(1, len(holders))))
    first, second = (worth * holders.count(side) for side in (ATTACKER, DEFENDER))
    return 2 * killed - lost + first, 2 * lost - killed + second
