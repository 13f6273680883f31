"""The optional rule that a crippled 'Mech heads for its home edge, and leaves the map there.

Total Warfare: Forced Withdrawal. What is asked of the 'Mech's moves is unconfirmed.
"""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from mechforge.engine.hexes import neighbour
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.crippling import crippling_damage
from mechforge.games.battletech.rules.ground import Ground
from mechforge.games.battletech.rules.reach import BACKWARD, FORWARD, TURNS, WAYS, step_refusal
from mechforge.games.battletech.rules.unit import WITHDREW, Unit
from mechforge.units.hexmap import Hex


def order_withdrawals(battle: Battle, table: Table) -> None:
    """Have each 'Mech that is newly crippled begin to withdraw, if the option is in play."""
    if not battle.options.forced_withdrawal:
        return
    for unit in battle.active:
        if not unit.withdrawing and (cause := crippling_damage(unit)):
            unit.withdrawing = True
            text = (
                f"{unit} is crippled by {cause}, and must make for the {battle.home_edges[unit.side]} edge."
            )
            table.record("crippled", text, unit=unit.number)


def leave_if_home(battle: Battle, table: Table, unit: Unit) -> None:
    """Take a withdrawing 'Mech out of the game if its move has ended on its feet at its home edge."""
    if (
        unit.withdrawing
        and unit.can_act
        and not unit.prone
        and not mp_from_home(battle, unit, unit.at, unit.facing)
    ):
        unit.fate = WITHDREW
        table.record("withdrawal", f"{unit} withdraws from the map.", unit=unit.number, fate=WITHDREW)


def mp_from_home(battle: Battle, unit: Unit, at: Hex, facing: int) -> float:
    """The MP for a 'Mech to walk to its home edge from that hex and facing. With no way, infinity."""
    return _mp_to_edge(battle.ground, battle.home_edges[unit.side]).get((at, facing), inf)


@lru_cache(maxsize=32)
def _mp_to_edge(ground: Ground, edge: str) -> dict[tuple[Hex, int], int]:
    """The MP to walk to an edge from each hex and facing that has a way there, worked back from the edge."""
    found: dict[tuple[Hex, int], int] = {}
    queue = sorted((0, at, facing) for at in ground.board.edge(edge) for facing in range(6))
    while queue:
        mp, at, facing = heappop(queue)
        if (at, facing) in found:
            continue
        found[at, facing] = mp
        for turn in TURNS.values():
            heappush(queue, (mp + 1, at, (facing + turn) % 6))
        for way in WAYS[FORWARD], WAYS[BACKWARD]:
            hexside = (facing + way) % 6
            before = neighbour(at, (hexside + 3) % 6)
            step = ground.steps[before][hexside] if before in ground.terrain else None
            if step and not step_refusal(step, way, running=False):
                heappush(queue, (mp + step.cost, before, facing))
    return found
