"""Using transports: who rides what, where a transport takes its infantry, and when they get off."""

from math import dist, inf

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.course import Place
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.bot.worth import points_left
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.dismounting import Dismount
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move, mounting_moves
from mechforge.games.alpha_strike.rules.terrain import BASE
from mechforge.games.alpha_strike.rules.to_hit import MEDIUM, SHORT, bracket_at
from mechforge.games.alpha_strike.rules.transport import Berth, Embark, berths_for, room_left
from mechforge.games.alpha_strike.rules.unit import Unit

LEAST_GAIN = 2
"""A ride must be this many inches a turn faster than the unit's own Move."""
TURNS_WORTH_A_RIDE = 3
"""A unit that could walk to its goal in this many turns does not stop to mount."""
NEAR_ENOUGH = 1
"""A transport that is within this many inches of reaching its goal lets its passengers off."""
DELIVERY_PULL = 0.3
"""What an inch toward the enemy is worth to a transport whose job is to deliver infantry."""
MEDIUM_DROP = MEDIUM - 6
"""The range at which infantry that shoot well at medium range get off."""


def _speed(unit: Unit) -> int:
    return max(unit.move, unit.jump)


def _gain(battle: Battle, unit: Unit, berth: Berth) -> int:
    """The inches a turn that a unit gains by riding. What that takes from its carrier counts twice."""
    carrier = battle.units[berth.carrier]
    load = carrier.profile.rider_load if berth.outside else 0
    return _speed(carrier) - 2 * load - _speed(unit)


def _is_unsafe(battle: Battle, carrier: Unit) -> bool:
    """Whether a transport is nearly destroyed, or is leaving the fight."""
    is_battered = carrier.taken > 0 and points_left(carrier) <= max(carrier.card.structure, carrier.taken / 2)
    return is_battered or battle.withdrawing(carrier)


def _is_worth_riding(battle: Battle, unit: Unit, berth: Berth) -> bool:
    carrier = battle.units[berth.carrier]
    stays_behind = bool(carrier.specials.artillery)
    return _gain(battle, unit, berth) >= LEAST_GAIN and not stays_behind and not _is_unsafe(battle, carrier)


def choose_berth(decision: Embark) -> Berth | None:
    """The berth in which a unit starts: the fastest and toughest, shared with the fewest others, or none.

    A unit that will start near the enemy, or that has artillery, stays on its feet.
    """
    battle = decision.battle
    unit = decision.unit
    between_the_forces = battle.terrain.depth - 2 * (battle.options.zone or 0)
    if between_the_forces <= _drop_range(unit) + _speed(unit) or unit.specials.artillery:
        return None

    def merit(berth: Berth) -> float:
        carrier = battle.units[berth.carrier]
        return _gain(battle, unit, berth) + points_left(carrier) / 2 - 3 * len(carrier.passengers)

    free = [berth for berth in _useful_berths(battle, unit) if not _is_needed_more(battle, unit, berth)]
    return max(free, key=merit, default=None)


def _useful_berths(battle: Battle, unit: Unit) -> list[Berth]:
    return [berth for berth in berths_for(battle, unit) if _is_worth_riding(battle, unit, berth)]


def _is_needed_more(battle: Battle, unit: Unit, berth: Berth) -> bool:
    """Whether taking a berth would leave no ride for a more valuable unit that has yet to choose."""
    room_after = room_left(battle.units[berth.carrier]) - unit.profile.bulk
    for other in battle.sides[unit.side].active:
        if other.number < unit.number or other.entered or other.card.pv <= unit.card.pv:
            continue
        crowded_out = berth.outside or other.profile.bulk > room_after
        if crowded_out and _useful_berths(battle, other) == [berth]:
            return True
    return False


def _drop_range(unit: Unit) -> float:
    """The range from the enemy at which a unit wants to be set down, to move on and fire that turn."""
    short, medium, _ = unit.damage
    shoots_well_at_medium = medium.points > 0 and 2 * medium.points >= short.points
    return MEDIUM_DROP if shoots_well_at_medium else SHORT + unit.move / 2


def _inches_to_enemy(battle: Battle, side: int, at: Point) -> float:
    return min((gap(at, enemy.spot.at) for enemy in battle.on_table(1 - side)), default=inf)


def delivery_goal(carrier: Unit, enemy: Unit) -> Goal | None:
    """The goal of bringing infantry to an enemy, if they are a large part of what the transport is worth.

    Any other carrier fights as it would without them.
    """
    if 3 * sum(unit.card.pv for unit in carrier.passengers) < carrier.card.pv:
        return None
    inches = min(map(_drop_range, carrier.passengers))
    return Goal(enemy.spot.at, within=BASE + inches, pull=DELIVERY_PULL, prize=1, must_act=True)


def wants_off(battle: Battle, unit: Unit, carrier: Unit, at: Point, goal: Goal | None) -> bool:
    """Whether a passenger would get off, with its carrier at that point on the way to its `goal`."""
    if _is_unsafe(battle, carrier) and not battle.withdrawing(unit):
        return True
    if _speed(carrier) <= _speed(unit) and not carrier.stunned:
        return True
    if goal and goal.is_edge:
        return False  # It rides all the way off the table.
    inches = _inches_to_enemy(battle, unit.side, at)
    if inches <= _drop_range(unit):
        return True
    if not goal or dist(at, goal.place) > goal.within + NEAR_ENOUGH:
        return False
    # The carrier will go no farther. If it has only found its own range, the unit needs a shot from there.
    bracket = bracket_at(inches - unit.move / 2) if inches < inf else None
    return goal.prize > 0 or (bracket is not None and bool(unit.damage[bracket]))


class Rides:
    """One side's use of its transports through a game."""

    def __init__(self) -> None:
        self._goals: dict[Unit, Goal] = {}  # The goal toward which each carrier last moved.
        self._ended: set[tuple[Unit, Unit]] = set()  # Each unit, with a carrier that it has left.

    def plan(self, battle: Battle, carrier: Unit, goal: Goal, places: list[Place]) -> list[Place]:
        """Note a carrier's goal, and return its places without any sprint that would keep a passenger in."""
        self._goals[carrier] = goal
        return [
            (mode, at, cover)
            for mode, at, cover in places
            if mode != "sprint"
            or not any(wants_off(battle, each, carrier, at, goal) for each in carrier.passengers)
        ]

    def mount(self, decision: ChooseMove, unit: Unit, goal: Goal) -> Move | None:
        """The move by which a unit with far to go mounts a fast friend, if it can.

        It never goes back to one that it has left, which has already taken it as far as it will.
        """
        battle = decision.battle
        start = unit.spot.at
        is_far = dist(start, goal.place) - goal.within > TURNS_WORTH_A_RIDE * _speed(unit)
        is_in_the_fight = _inches_to_enemy(battle, unit.side, start) <= _drop_range(unit) + 2 * _speed(unit)
        if not is_far or is_in_the_fight or unit.specials.artillery:
            return None
        for move in mounting_moves(battle, unit):
            if not move.mount or (unit, battle.units[move.mount.carrier]) in self._ended:
                continue
            if _is_worth_riding(battle, unit, move.mount) and not decision.refusal(move):
                return move
        return None

    def dismount(self, decision: Dismount) -> Point | None:
        """Where a passenger gets off, if it should: on the side nearest the enemy, and in woods if it can."""
        battle = decision.battle
        unit = decision.unit
        carrier = decision.carrier
        if not wants_off(battle, unit, carrier, carrier.spot.at, self._goals.get(carrier)):
            return None

        def drawback(at: Point) -> float:
            inches = min(MEDIUM, _inches_to_enemy(battle, unit.side, at))
            return inches - 2 * BASE if battle.terrain.spot(at).woods else inches

        door = min(filter(None, decision.candidates()), key=drawback, default=None)
        if door:
            self._ended.add((unit, carrier))
        return door
