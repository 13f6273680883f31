"""The walks and runs that are worth a thought.

The rules can list every hex and facing within reach, but most of those routes wander or turn on the spot.
These go only forward or only backward, and turn at most one hexside between steps. The turns that end a
move are left until its hex has been chosen.
"""

from mechforge.games.battletech.bot.flooding import flooding_hexes
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.hazards import slippery_hexes, step_roll
from mechforge.games.battletech.rules.movement import friends_to_pass
from mechforge.games.battletech.rules.reach import (
    BACKWARD,
    EXTRA_MP,
    FORWARD,
    TURN_LEFT,
    TURN_RIGHT,
    WAYS,
    step_refusal,
)
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

Path = tuple[Hex, int, str, int, int, int, int, bool]
"""A path's last hex and facing, its steps, their cost in MP, the hexes that it enters, how many of those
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


def paths_of(battle: Battle, unit: Unit, walk_mp: int, run_mp: int) -> list[Path]:
    """A standing 'Mech's cheapest paths to each hex and facing, with so many MP to walk or to run."""
    sidesteps = _SIDESTEPS if unit.condition.has_four_legs else ()
    friends = friends_to_pass(battle, unit)
    closed = {other.at for other in battle.active if not other.fate} - friends
    closed |= flooding_hexes(battle, unit)
    forward = _search(battle, unit, closed, _SETTING_OFF + sidesteps, _ONWARD + sidesteps, walk_mp, run_mp)
    backward = _search(battle, unit, closed, _BACKING, _BACKING, walk_mp, run_mp=0)
    return [path for path in forward + backward if path[0] not in friends] if friends else forward + backward


def _search(
    battle: Battle,
    unit: Unit,
    closed: set[Hex],
    first_strides: tuple[Stride, ...],
    later_strides: tuple[Stride, ...],
    walk_mp: int,
    run_mp: int,
) -> list[Path]:
    """The paths that these strides make. They are extended in order of cost, so the cheapest come first."""
    slippery = slippery_hexes(battle)
    rules = battle.edition.movement
    steps = battle.ground.steps
    most_mp = max(walk_mp, run_mp)
    waiting_by_cost: list[list[Path]] = [[] for _ in range(most_mp + 1)]
    waiting_by_cost[0].append((unit.at, unit.facing, "", 0, 0, 0, 0, run_mp > 0))
    # A dearer way into a hex is seldom better than the cheapest with a turn at its end, so it is dropped.
    # Within a walk, ways of equal cost are all kept, since they end at different facings.
    cheapest = dict.fromkeys([*closed, unit.at], 0)
    reached = set()
    found = []
    for waiting in waiting_by_cost:
        for path in waiting:
            at, facing, letters, spent, hexes, bad_steps, skids, can_run = path
            if cheapest[at] < spent or (at, facing) in reached:
                continue
            reached.add((at, facing))
            found.append(path)
            if spent == most_mp:
                continue
            exits = steps[at]
            may_skid = at in slippery
            for stride, turn, way, extra_mp in later_strides if hexes else first_strides:
                if spent + extra_mp >= most_mp:
                    continue
                step = exits[(facing + turn + way) % 6]
                if not step:
                    continue
                cost = spent + extra_mp + step.cost
                to = step.to
                if cost > cheapest.get(to, most_mp) or (cost > walk_mp and cost == cheapest.get(to)):
                    continue
                runs = can_run
                bad = bad_steps
                if step.climb or step.enters_water or step.enters_rubble:
                    if step_refusal(step, way, running=False):
                        continue
                    runs = can_run and not step_refusal(step, way, running=True)
                    if step_roll(step, rules):
                        bad += 1
                if not runs and cost > walk_mp:
                    continue
                slips = skids + 1 if may_skid and turn else skids
                cheapest[to] = cost
                longer = to, (facing + turn) % 6, letters + stride, cost, hexes + 1, bad, slips, runs
                waiting_by_cost[cost].append(longer)
    return found[1:]  # The first goes nowhere.
