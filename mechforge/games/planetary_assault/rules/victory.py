"""When an invasion ends, and who has won it: by the scenario's conditions or by victory points.

See "Basic Scenario" and "Advanced Scenarios" in the rulebook, and each scenario's Victory Table.
"""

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
"""The defender's last city or fortress surrenders after so many turns in a row under siege."""

# The reasons for which a game ends.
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
    """How an invasion ended. `winner` is None for a draw, and `points` has each side's victory points."""

    winner: int | None
    decisive: bool
    reason: str
    points: tuple[int, int]


def city_and_fortress_holders(campaign: Campaign) -> dict[tuple[int, str], int | None]:
    """Who controls each city and fortress in play, by its hex and arm. A defeated fortress is nobody's."""
    world = campaign.world
    holders = {(at, arms.CITY): holder for at, holder in world.cities.items()}
    for at, rubble in world.rubble.items():
        if arms.arm_of(rubble.counter) == arms.FORTRESS:
            holders[at, arms.FORTRESS] = None
    for unit in campaign.deployed(ATTACKER) + campaign.deployed(DEFENDER):
        if unit.arm == arms.FORTRESS:
            holders[unit.at, arms.FORTRESS] = unit.side
    return holders


def check_victory(campaign: Campaign) -> Victory | None:
    """The game's result, or None if it goes on.

    Call it just once in each End Phase, because it also counts the turns of a siege.
    """
    world = campaign.world
    reason = _reason_to_end(campaign)
    if not reason and world.turn < world.turn_limit:
        return None
    points = victory_points(campaign, reason)

    assault_fought_out = reason and world.terms.kind == ASSAULT and not world.terms.by_points
    if reason == FELL or assault_fought_out:
        if reason == REPULSED:
            return Victory(DEFENDER, _is_decisive(campaign, DEFENDER, points), reason, points)
        return Victory(ATTACKER, decisive=reason in (CONQUEST, FELL), reason=reason, points=points)

    reason = reason or TIME
    if points[ATTACKER] == points[DEFENDER]:
        return Victory(winner=None, decisive=False, reason=reason, points=points)
    winner = ATTACKER if points[ATTACKER] > points[DEFENDER] else DEFENDER
    return Victory(winner, _is_decisive(campaign, winner, points), reason, points)


def _reason_to_end(campaign: Campaign) -> str:
    """Why the scenario's own conditions end the game now, or an empty string if they do not."""
    kind = campaign.world.terms.kind
    if kind == RAID:
        return _raid(campaign)
    if kind == EXTRACTION:
        return _extraction(campaign)
    if kind == LAST_STAND:
        return _last_stand(campaign)
    return _assault(campaign)


def _is_decisive(campaign: Campaign, winner: int, points: tuple[int, int]) -> bool:
    """Whether the winner leads by more victory points than its own force cost."""
    return points[winner] - points[1 - winner] > campaign.forces[winner].points


def _fighting(campaign: Campaign, side: int) -> list[Unit]:
    """A side's units that keep a game going. JumpShips, convoys, cities and an attacker's bases do not."""
    ignored = {arms.JUMPSHIP, arms.CONVOY, arms.CITY}
    if side == ATTACKER:
        ignored |= arms.STRONGHOLDS
    return [unit for unit in campaign.units[side] if unit.in_play and unit.arm not in ignored]


def _any_escaped(campaign: Campaign) -> bool:
    """Whether any unit that the attacker paid for has escaped. A free JumpShip does not count."""
    return any(unit.escaped and unit.counter.points for unit in campaign.units[ATTACKER])


def _too_few(campaign: Campaign) -> str:
    """REPULSED if the attacker no longer has a ground unit for each city and fortress, or else nothing."""
    troops = sum(unit.arm in arms.TROOPS for unit in _fighting(campaign, ATTACKER))
    return REPULSED if troops < len(city_and_fortress_holders(campaign)) else ""


def _assault(campaign: Campaign) -> str:
    """Why an assault ends now, if it does. This also counts the turns of a siege."""
    world = campaign.world
    holders = city_and_fortress_holders(campaign)
    if all(holder == ATTACKER for holder in holders.values()):
        return CONQUEST
    defended = [at for (at, _), holder in holders.items() if holder == DEFENDER]
    if len(defended) == 1 and campaign.control().besieged(DEFENDER, defended[0]):
        world.siege_turns += 1
    else:
        world.siege_turns = 0
    return SURRENDER if world.siege_turns >= SIEGE_TURNS else _too_few(campaign)


def _raid(campaign: Campaign) -> str:
    """Why a raid ends now, if it does: one side has no fighting unit left in the system."""
    if not _fighting(campaign, ATTACKER):
        return GOT_AWAY if _any_escaped(campaign) else WIPED_OUT
    return "" if _fighting(campaign, DEFENDER) else OVERRUN


def _extraction(campaign: Campaign) -> str:
    """Why an extraction ends now, if it does: the target is safe or stranded, or no defender is left."""
    ships = {unit.at for unit in campaign.deployed(ATTACKER) if unit.arm == arms.DROPSHIP}
    if campaign.world.headquarters in ships:
        return EXTRACTED
    attackers = _fighting(campaign, ATTACKER)
    if not any(unit.arm == arms.DROPSHIP for unit in attackers):
        if _any_escaped(campaign):
            return GAVE_UP
        return STRANDED if attackers else WIPED_OUT
    return "" if _fighting(campaign, DEFENDER) else OVERRUN


def _last_stand(campaign: Campaign) -> str:
    """Why a Last Stand ends now, if it does. Once the relief force has landed, it ends as an assault does."""
    if campaign.world.relief_landed:
        return _assault(campaign)
    taken = all(holder == ATTACKER for holder in campaign.world.cities.values())
    if taken and all(unit.relief for unit in _fighting(campaign, DEFENDER)):
        return FELL
    return _too_few(campaign)


def victory_points(campaign: Campaign, reason: str = "") -> tuple[int, int]:
    """The attacker's and the defender's victory points, by the scenario's Victory Table.

    If the game ended because no defender was left, a raid or an extraction counts as carried out.
    """
    kind = campaign.world.terms.kind
    attacker_cost = campaign.forces[ATTACKER].points
    defender_cost = campaign.forces[DEFENDER].points
    attacker_losses = _points_lost(campaign, ATTACKER)
    defender_losses = _points_lost(campaign, DEFENDER)
    unopposed = reason == OVERRUN

    if kind == RAID:
        safe = [unit for unit in campaign.units[ATTACKER] if unit.escaped or (unopposed and unit.in_play)]
        attacker = defender_losses - attacker_losses + sum(unit.counter.points for unit in safe)
        defender = 3 * attacker_losses - defender_losses
        if unopposed or campaign.objectives[ATTACKER] in campaign.razed:
            attacker += defender_cost
        else:
            defender += attacker_cost
    elif kind == EXTRACTION:
        attacker = -attacker_losses
        defender = attacker_losses - defender_losses
        if unopposed or reason == EXTRACTED:
            attacker += 2 * defender_cost
        else:
            defender += attacker_cost
    else:
        # The cities and fortresses share twice one force's cost equally among them.
        holders = list(city_and_fortress_holders(campaign).values())
        shared = 2 * (attacker_cost if kind == LAST_STAND else defender_cost)
        each = nearest(Fraction(shared, max(1, len(holders))))
        attacker = 2 * defender_losses - attacker_losses + each * holders.count(ATTACKER)
        defender = 2 * attacker_losses - defender_losses + each * holders.count(DEFENDER)
    return attacker, defender


def _points_lost(campaign: Campaign, side: int) -> int:
    """The cost of the units that a side has lost."""
    return sum(unit.counter.points for unit in campaign.units[side] if unit.fate in LOSSES)
