"""Which kinds of move a 'Mech need not think about, because they lead away from what it is after."""

from typing import NamedTuple

from mechforge.engine.hexes import turns_between
from mechforge.games.battletech.bot.cover import offset
from mechforge.games.battletech.bot.plan import NO_WAY_THERE, Plan
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

ABOUT_RIGHT = 2
"""A 'Mech within this many hexes of the range that it wants is neither closing nor getting away."""


class Scope(NamedTuple):
    """The moves that are worth a thought."""

    turns_about: bool = True  # Whether to set off by turning more than one hexside.
    backs: bool = True
    farthest: int = NO_WAY_THERE  # The most hexes from the nearest enemy at which to end.


ANY_MOVE = Scope()
NO_TURNING_ABOUT = Scope(turns_about=False)


def scope_of(unit: Unit, enemy_at: Hex, plan: Plan) -> Scope:
    """The scope of a 'Mech's move, which is narrower if it faces the nearest enemy and is getting on well.

    It then turns about only to get away, and gives no ground while it has far to close.
    """
    enemy = offset(unit.at, enemy_at)
    if plan.on_foot or plan.restless or turns_between(unit.facing, enemy.hexside) > 1:
        return ANY_MOVE
    too_far = enemy.hexes - plan.wanted
    if too_far > ABOUT_RIGHT:
        return Scope(turns_about=False, backs=False, farthest=enemy.hexes + 1)
    return ANY_MOVE if too_far < -ABOUT_RIGHT else NO_TURNING_ABOUT
