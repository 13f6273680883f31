"""Moving a ground unit to the best hex in its reach, round whatever hazards it knows of."""

from math import inf

from mechforge.games.battleforce2.bot.goals import PATIENCE, Goal
from mechforge.games.battleforce2.bot.position_score import Enemy, PositionScore
from mechforge.games.battleforce2.bot.routes import sinks_on_bridges
from mechforge.games.battleforce2.bot.valuation import area_damage_worth, idle_turns
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.leaving import fate_on_leaving
from mechforge.games.battleforce2.rules.movement import Mobility, Move, may_climb
from mechforge.games.battleforce2.rules.special.environment import safe_mp
from mechforge.games.battleforce2.rules.special.minefields import sets_off
from mechforge.units.hexmap import Hex

HAZARD_CHANCE = 0.6
"""About the chance of being hurt by mines or fire."""
STRAIN_CHANCE = 0.4
"""The chance of being hurt by running in low gravity, doubled since the damage is to the structure."""


class _Paths:
    """How a unit would get to each hex, and what it risks on the way."""

    def __init__(self, mobility: Mobility, view: View) -> None:
        self.mobility = mobility
        self.unit = unit = mobility.unit
        self.ground = ground = mobility.ground
        hazardous: list[Hex] = []
        if not unit.vtol:
            hazardous += ground.burning
        if sets_off(unit):
            hazardous += view.notes.mines
        self.hazards: dict[Hex, float] = {}
        if hazardous:
            # The longer nothing happens, the less it minds them.
            fear = HAZARD_CHANCE / (1 + max(0, idle_turns(view) - PATIENCE))
            self.hazards = dict.fromkeys(hazardous, fear * area_damage_worth(unit, 1))
        self.fatal = ground.bridges if sinks_on_bridges(unit) else frozenset()
        self.walks = mobility.walks(avoid=self.fatal)
        if self.hazards:
            # A path that avoids every hazard replaces one that does not.
            self.walks = self.walks | mobility.walks(avoid=self.fatal.union(self.hazards))
        self.safe_mp = min(map(safe_mp, unit.alive)) if view.options.environment.gravity < 1 else inf

    def to(self, at: Hex) -> tuple[tuple[Hex, ...], bool, float]:
        """The path to a hex, whether it is a jump, and the worth of the damage that it risks."""
        landings = self.mobility.landings
        if at in self.walks:
            cost, path = self.walks[at]
            jump = at in landings and not self.hazards.keys().isdisjoint(path)
        else:
            jump = True
        if jump:
            cost, path = landings[at]
        risk = 0.0
        if self.hazards:
            risks = [self.hazards.get(each, 0) for each in path]
            if at in self.ground.burning:
                risks.append(self.hazards.get(at, 0))  # Staying in a fire is a second risk.
            risk = sum(risks)
        if cost > self.safe_mp:
            risk += STRAIN_CHANCE * area_damage_worth(self.unit, cost - int(self.safe_mp))
        if jump and self.ground.is_frozen_water(at):
            risk += area_damage_worth(self.unit, 1)
        return path, jump, risk


def choose_move(mobility: Mobility, view: View, goal: Goal) -> Move:
    """A unit's best move: off the map if that is its goal, and otherwise to the hex that scores highest."""
    unit = mobility.unit
    paths = _Paths(mobility, view)
    edge = goal.destination
    if goal.leave and isinstance(edge, str) and fate_on_leaving(view, unit, edge) != "destroyed":
        safe_exits = mobility.exits(edge, avoid=paths.fatal.union(paths.hazards))
        exits = safe_exits or mobility.exits(edge, avoid=paths.fatal)
        if exits:
            return exits[0]

    # Scoring a hex is slow, so the most promising are tried first, until none that is left could win.
    score = PositionScore(view, unit, goal, mobility.mp)
    hexes = [at for at in paths.walks | mobility.landings if at not in mobility.taken and at != unit.at]
    ranked = sorted(zip(score.upper_bounds(hexes), hexes, strict=True), reverse=True)
    best = -inf
    move = mobility.stay()
    target: Enemy | None = None
    for upper_bound, at in ((inf, unit.at), *ranked):
        if upper_bound <= best:
            break
        path, jump, risk = paths.to(at)
        climbs = may_climb(mobility.ground, unit, at) and bool(path or mobility.descent)
        may_end_high = climbs or (unit.vtol and score.enemies)
        for high in (False, True) if may_end_high else (False,):
            value, enemy = score.weigh(at, high)
            if value - risk > best:
                best = value - risk
                move = Move(unit.number, path, unit.facing, jump, high)
                target = enemy
    if unit.hidden and not move.path:
        return mobility.stay()  # Even turning would reveal it.
    end = move.path[-1] if move.path else unit.at
    return move._replace(facing=score.facing(end, target))
