"""The steps of a move on the ground, and everywhere that they can lead."""

from collections.abc import Container

from mechforge.games.battletech.rules.ground import STEEPEST, Ground, Step
from mechforge.units.hexmap import Hex

FORWARD, BACKWARD, TURN_LEFT, TURN_RIGHT, STAND, DROP, MASC, SUPERCHARGER = "FBLRUDMS"
WAYS = {FORWARD: 0, BACKWARD: 3, "E": 1, "C": 2, "Z": 4, "Q": 5}
"""Hexsides clockwise from the facing. The last four are a quad's shifts to the side, at 1 MP more."""
TURNS = {TURN_LEFT: -1, TURN_RIGHT: 1}
_AHEAD = (0, 1, 5)

Route = tuple[Hex, int, str, int, int]
"""Where it ends, its facing there, its steps, the hexes entered, and the piloting rolls for water."""


def step_refusal(step: Step, way: int, running: bool) -> str | None:
    if abs(step.climb) > STEEPEST:
        return f"no step climbs or drops more than {STEEPEST} levels"
    if way not in _AHEAD:
        if running:
            return "a 'Mech cannot run backward"
        if step.climb:
            return "a 'Mech cannot change level while moving backward"
    return "a 'Mech cannot run into water" if running and step.wades else None


def routes(
    ground: Ground, at: Hex, facing: int, mp: int, running: bool, taken: Container[Hex], shifts: bool = False
) -> list[list[Route]]:
    """The cheapest route to each hex and facing, listed by its cost in MP."""
    ways = [
        (letter, way, way % 3 > 0)
        for letter, way in WAYS.items()
        if (shifts or way % 3 == 0) and (not running or way in _AHEAD)
    ]
    queue: list[list[Route]] = [[] for _ in range(mp + 1)]
    queue[0].append((at, facing, "", 0, 0))
    found: list[list[Route]] = []
    facings: dict[Hex, int] = {}  # A bit for each that has been reached.
    steps, turns = ground.steps, TURNS.items()
    for spent, waiting in enumerate(queue):
        found.append(reached := [])
        for route in waiting:
            at, facing, path, hexes, wettings = route
            if (seen := facings.get(at, 0)) >> facing & 1:
                continue
            facings[at] = seen | 1 << facing
            reached.append(route)
            if spent == mp:
                continue
            exits = steps[at]
            for letter, way, extra in ways:
                step = exits[(facing + way) % 6]
                if step and (cost := spent + step.cost + extra) <= mp and step.to not in taken:
                    if (step.climb or step.wades) and step_refusal(step, way, running):
                        continue
                    queue[cost].append(
                        (step.to, facing, path + letter, hexes + 1, wettings + (step.depth > 0))
                    )
            for letter, turn in turns:
                if not seen >> (turned := (facing + turn) % 6) & 1:
                    queue[spent + 1].append((at, turned, path + letter, hexes, wettings))
    return found
