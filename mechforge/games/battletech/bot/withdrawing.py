"""The move of a crippled 'Mech under forced withdrawal: home as fast as it safely can."""

from collections.abc import Iterator
from itertools import chain

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.appraisal import fall_cost
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.hazards import damage_rolls, jump_roll
from mechforge.games.battletech.rules.heat import heat_change
from mechforge.games.battletech.rules.movement import (
    ChooseMove,
    Move,
    destination,
    landings_of,
    minimum_move,
    must_stand_up,
    rolls_along,
    routes_of,
    standing_facings,
    standing_modes,
)
from mechforge.games.battletech.rules.reach import STAND
from mechforge.games.battletech.rules.unit import JUMP, RUN, WALK, Unit
from mechforge.games.battletech.rules.withdrawal import mp_from_home

# The MP nearer home that it gives up to avoid a point of a fall's cost, and a point of heat.
MP_FOR_FALLING = 0.6
MP_FOR_HEAT = 0.3
TRAPPED = 1000
"""The MP from home of a hex from which there is no walking there."""


def homeward_move(decision: ChooseMove, unit: Unit) -> Move:
    """The legal move that brings a withdrawing 'Mech nearest home, allowing for falls and heat."""
    battle = decision.battle
    if must_stand_up(unit):
        facing = min(standing_facings(unit), key=lambda facing: mp_from_home(battle, unit, unit.at, facing))
        return Move(unit.number, standing_modes(unit)[0], STAND, facing=facing)
    moves = sorted(_moves(battle, unit), key=lambda move: _cost(battle, unit, move))
    return next(move for move in moves if not decision.refusal(move))


def _moves(battle: Battle, unit: Unit) -> Iterator[Move]:
    """Staying put, and a move to each place within reach. A jump ends in the facing that is best for home."""
    yield Move(unit.number, unit.mode)
    for mode in WALK, RUN:
        for _, _, steps, _, _ in chain(*routes_of(battle, unit, mode)[1:]):
            yield Move(unit.number, mode, steps)
    if move := minimum_move(battle, unit):
        yield move
    for at in sorted(landings_of(battle, unit)):
        _, facing = min((mp_from_home(battle, unit, at, facing), facing) for facing in range(6))
        yield Move(unit.number, JUMP, to=at, facing=facing)


def _cost(battle: Battle, unit: Unit, move: Move) -> float:
    """How bad a move is, in MP from home."""
    at, facing = destination(unit, move)
    rolls = damage_rolls(unit, move.mode) + rolls_along(battle, unit, move.mode, move.steps)
    if move.to and (landing := jump_roll(battle, unit.at, move.to)):
        rolls.append(landing)
    falling = sum(fall_cost(unit, roll.modifier or 0) for roll in rolls)
    heat = max(0, unit.heat + heat_change(battle, unit, at, move.mode, distance(unit.at, at)))
    mp = min(TRAPPED, mp_from_home(battle, unit, at, facing))
    return mp + MP_FOR_FALLING * falling + MP_FOR_HEAT * heat
