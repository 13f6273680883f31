"""The steps of a move on the ground, and everywhere that they can lead. Rulebook: Movement Point Costs."""

from collections.abc import Container

from mechforge.games.battletech.rules.ground import MOST_LEVELS_A_STEP, Ground, Step
from mechforge.games.battletech.rules.movement_rules import MovementRules
from mechforge.units.hexmap import Hex

# A move is written as a string of these letters. Logs store them, so they must not change.
FORWARD = "F"
BACKWARD = "B"
TURN_LEFT = "L"
TURN_RIGHT = "R"
STAND = "U"
DROP = "D"
MASC = "M"
SUPERCHARGER = "S"

WAYS = {FORWARD: 0, BACKWARD: 3, "E": 1, "C": 2, "Z": 4, "Q": 5}
"""The hexside that each step crosses, clockwise from the facing. The last four are a quad's sidesteps."""
EXTRA_MP = {letter: 0 if letter in (FORWARD, BACKWARD) else 1 for letter in WAYS}
"""A sidestep costs 1 MP more than the hex that it enters."""
TURNS = {TURN_LEFT: -1, TURN_RIGHT: 1}
_AHEAD = (0, 1, 5)
"""The ways that do not count as moving backward."""
BACKWARD_STEPS = frozenset(letter for letter, way in WAYS.items() if way not in _AHEAD)

Route = tuple[Hex, int, str, int, int]
"""A route's last hex, its last facing, its steps, the hexes that it enters and its piloting rolls.

The rolls are for water, rubble and skids. It is a plain tuple because the search makes very many of them.
"""


def step_refusal(step: Step, way: int, running: bool) -> str | None:
    """Why a step is illegal, or None if it is legal. `way` is counted from the 'Mech's facing."""
    if abs(step.climb) > MOST_LEVELS_A_STEP:
        return f"no step climbs or drops more than {MOST_LEVELS_A_STEP} levels"
    if way not in _AHEAD:
        if running:
            return "a 'Mech cannot run backward"
        if step.climb:
            return "a 'Mech cannot change level while moving backward"
    if running and step.enters_water:
        return "a 'Mech cannot run into water"
    return None


def routes(
    ground: Ground,
    at: Hex,
    facing: int,
    mp: int,
    running: bool,
    blocked: Container[Hex],
    rules: MovementRules,
    can_sidestep: bool = False,
) -> list[list[Route]]:
    """The cheapest route to each hex and facing within `mp`, listed by its cost in MP.

    Routes are extended in order of cost, so the first to reach a hex and facing is the cheapest.
    """
    ways = []
    for letter, way in WAYS.items():
        is_sidestep = EXTRA_MP[letter] > 0
        if (can_sidestep or not is_sidestep) and (not running or way in _AHEAD):
            ways.append((letter, way, EXTRA_MP[letter]))
    waiting_by_cost: list[list[Route]] = [[] for _ in range(mp + 1)]
    waiting_by_cost[0].append((at, facing, "", 0, 0))
    found: list[list[Route]] = []
    facings_reached: dict[Hex, int] = {}  # One bit for each facing, which is quicker than a set.
    steps = ground.steps
    turns = TURNS.items()
    slippery = ground.paved if running and rules.skids else ()
    for_hex_entered = rules.rolls_for_hex_entered
    for spent, waiting in enumerate(waiting_by_cost):
        cheapest: list[Route] = []
        found.append(cheapest)
        for route in waiting:
            at, facing, path, hexes, rolls = route
            reached = facings_reached.get(at, 0)
            if reached & (1 << facing):
                continue
            facings_reached[at] = reached | (1 << facing)
            cheapest.append(route)
            if spent == mp:
                continue
            exits = steps[at]
            rolls_to_leave = rolls + 1 if at in slippery and path[-1:] in TURNS else rolls
            for letter, way, extra_mp in ways:
                step = exits[(facing + way) % 6]
                if not step:
                    continue
                cost = spent + step.cost + extra_mp
                if cost > mp or step.to in blocked:
                    continue
                if (step.climb or step.enters_water) and step_refusal(step, way, running):
                    continue
                needs_roll = (step.enters_water or step.enters_rubble) if for_hex_entered else step.depth
                all_rolls = rolls_to_leave + 1 if needs_roll else rolls_to_leave
                waiting_by_cost[cost].append((step.to, facing, path + letter, hexes + 1, all_rolls))
            for letter, turn in turns:
                turned = (facing + turn) % 6
                if not reached & (1 << turned):
                    waiting_by_cost[spent + 1].append((at, turned, path + letter, hexes, rolls))
    return found
