"""The walks and runs that are worth a thought.

The rules can list every hex and facing within reach, but most of those routes wander or turn on the spot.
These go only forward or only backward, and turn at most one hexside between steps. The turns that end a
move are left until its hex has been chosen.
"""

from collections.abc import Container

from mechforge.games.battletech.bot.flooding import flooding_hexes
from mechforge.games.battletech.bot.places import Place, Places, places_of
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.hazards import slippery_hexes
from mechforge.games.battletech.rules.movement import friends_to_pass
from mechforge.games.battletech.rules.reach import (
    BACKWARD,
    EXTRA_MP,
    FORWARD,
    TURN_LEFT,
    TURN_RIGHT,
    WAYS,
)
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

Path = tuple[Place, int, str, int, int, int, int, bool]
"""A path's last place and facing, its steps, their cost in MP, the hexes that it enters, how many of those
call for a roll for water or rubble, how many turns would risk a skid at a run, and whether it can be run.
It is a plain tuple because the search makes very many of them."""

Stride = tuple[str, int, int, int]
"""A step with any turn before it: its letters, the hexsides turned, the way of the step, and the MP that it
costs on top of the hex entered."""

TURNS_BY_HEXSIDES = ("", TURN_RIGHT, TURN_RIGHT * 2, TURN_RIGHT * 3, TURN_LEFT * 2, TURN_LEFT)
"""The steps that turn a 'Mech so many hexsides clockwise, by the shorter way."""


def _strides(letter: str, turns: tuple[int, ...]) -> tuple[Stride, ...]:
    """The strides that take that step after each of these turns."""
    strides = []
    for turn in turns:
        turning = TURNS_BY_HEXSIDES[turn]
        strides.append((turning + letter, turn, WAYS[letter], len(turning) + EXTRA_MP[letter]))
    return tuple(strides)


_ONWARD = _strides(FORWARD, (0, -1, 1))
_SETTING_OFF = _strides(FORWARD, (0, -1, 1, -2, 2, 3))
_BACKING = _strides(BACKWARD, (0, -1, 1))
_SIDESTEPS = _strides("E", (0,)) + _strides("Q", (0,))


def paths_of(
    battle: Battle, unit: Unit, walk_mp: int, run_mp: int, turns_about: bool = True, backs: bool = True
) -> list[Path]:
    """A standing 'Mech's cheapest paths to each hex and facing, with so many MP to walk or to run.

    Only if it `turns_about` does it set off by turning more than one hexside.
    """
    places = places_of(battle.ground, battle.edition.movement)
    sidesteps = _SIDESTEPS if unit.condition.has_four_legs else ()
    friends = friends_to_pass(battle, unit)
    occupied = {other.at for other in battle.active if not other.fate} - friends
    closed = [places[at] for at in occupied | flooding_hexes(battle, unit)]
    slippery = slippery_hexes(battle)
    setting_off = (_SETTING_OFF if turns_about else _ONWARD) + sidesteps
    paths = _search(places, unit, closed, slippery, setting_off, _ONWARD + sidesteps, walk_mp, run_mp)
    if backs:
        paths += _search(places, unit, closed, slippery, _BACKING, _BACKING, walk_mp, run_mp=0)
    if not friends:
        return paths
    taken = {places[at] for at in friends}
    return [path for path in paths if path[0] not in taken]


def _search(
    places: Places,
    unit: Unit,
    closed: list[Place],
    slippery: Container[Hex],
    first_strides: tuple[Stride, ...],
    later_strides: tuple[Stride, ...],
    walk_mp: int,
    run_mp: int,
) -> list[Path]:
    """The paths that these strides make. They are extended in order of cost, so the cheapest come first."""
    start = places[unit.at]
    most_mp = max(walk_mp, run_mp)
    waiting_by_cost: list[list[Path]] = [[] for _ in range(most_mp + 1)]
    waiting_by_cost[0].append((start, unit.facing, "", 0, 0, 0, 0, run_mp > 0))
    # A dearer way into a hex is seldom better than the cheapest with a turn at its end, so it is dropped.
    # Within a walk, ways of equal cost are all kept, since they end at different facings.
    cheapest = dict.fromkeys([*closed, start], 0)
    unreached = most_mp + 1
    reached_by_facing: list[set[Place]] = [set(), set(), set(), set(), set(), set()]
    found = []
    for waiting in waiting_by_cost:
        for path in waiting:
            place, facing, letters, spent, hexes, bad_steps, skids, can_run = path
            reached = reached_by_facing[facing]
            if cheapest[place] < spent or place in reached:
                continue
            reached.add(place)
            found.append(path)
            if spent == most_mp:
                continue
            for stride, turn, way, extra_mp in later_strides if hexes else first_strides:
                if spent + extra_mp >= most_mp:
                    continue
                new_facing = (facing + turn) % 6
                step = (place.exits.get(way) or places.exits(place, way))[new_facing]
                if not step:
                    continue
                to, step_cost, can_run_step, rolls = step
                cost = spent + extra_mp + step_cost
                runs = can_run and can_run_step
                to_beat = cheapest.get(to, unreached)
                if cost > to_beat or (cost > walk_mp and (cost == to_beat or not runs)):
                    continue
                cheapest[to] = cost
                slips = skids + 1 if turn and slippery and place.at in slippery else skids
                longer = to, new_facing, letters + stride, cost, hexes + 1, bad_steps + rolls, slips, runs
                waiting_by_cost[cost].append(longer)
    return found[1:]  # The first goes nowhere.
