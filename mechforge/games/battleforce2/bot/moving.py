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
"""About that of being hurt by mines or fire."""
STRAIN_CHANCE = 0.4
"""That of being hurt by running in low gravity, doubled since the damage is to the structure."""


class _Paths:
    """How a unit would get to each hex, and what it risks on the way."""

    def __init__(self, mobility: Mobility, view: View) -> None:
        self.mobility = mobility
        self.unit = mobility.unit
        self.ground = mobility.ground
        unit = self.unit
        ground = self.ground
        hazardous = [*(() if unit.vtol else ground.burning), *(view.notes.mines if sets_off(unit) else ())]
        dread = HAZARD_CHANCE / (1 + max(0, idle_turns(view) - PATIENCE))
        self.hazards = dict.fromkeys(hazardous, dread * area_damage_worth(unit, 1)) if hazardous else {}
        self.fatal = ground.bridges if sinks_on_bridges(unit) else frozenset()
        self.walks = mobility.walks(self.fatal)
        if self.hazards:
            self.walks = self.walks | mobility.walks(self.fatal.union(self.hazards))
        self.safe_mp = min(map(safe_mp, unit.alive)) if view.options.environment.gravity < 1 else inf

    def to(self, at: Hex) -> tuple[tuple[Hex, ...], bool, float]:
        """The path, whether it is a jump, and its price."""
        ground = self.ground
        hazards = self.hazards
        landings = self.mobility.landings
        jump = at not in self.walks or (at in landings and not hazards.keys().isdisjoint(self.walks[at][1]))
        cost, path = landings[at] if jump else self.walks[at]
        price = (
            sum([hazards.get(each, 0) for each in (*path, *[at] * (at in ground.burning))]) if hazards else 0
        )
        if cost > self.safe_mp:
            price += STRAIN_CHANCE * area_damage_worth(self.unit, cost - int(self.safe_mp))
        if jump and ground.is_frozen_water(at):
            price += area_damage_worth(self.unit, 1)
        return path, jump, price


def choose_move(mobility: Mobility, view: View, goal: Goal) -> Move:
    unit = mobility.unit
    ground = mobility.ground
    ways = _Paths(mobility, view)
    if (
        goal.leave
        and isinstance(goal.destination, str)
        and fate_on_leaving(view, unit, goal.destination) != "destroyed"
    ):
        exits = mobility.exits(goal.destination, ways.fatal.union(ways.hazards)) or mobility.exits(
            goal.destination, ways.fatal
        )
        if exits:
            return exits[0]

    score = PositionScore(view, unit, goal, mobility.mp)
    hexes = [at for at in ways.walks | mobility.landings if at not in mobility.taken and at != unit.at]
    ranked = sorted(zip(score.upper_bounds(hexes), hexes, strict=True), reverse=True)
    best = -inf
    move = mobility.stay()
    target: Enemy | None = None
    for hope, at in ((inf, unit.at), *ranked):
        if hope <= best:
            break
        path, jump, price = ways.to(at)
        climbs = may_climb(ground, unit, at) and bool(path or mobility.descent)
        for high in (False, True) if climbs or (unit.vtol and score.ground_enemies) else (False,):
            value, foe = score.weigh(at, high)
            if value - price > best:
                best = value - price
                move = Move(unit.number, path, unit.facing, jump, high)
                target = foe
    if unit.hidden and not move.path:
        return mobility.stay()
    return move._replace(facing=score.facing(move.path[-1] if move.path else unit.at, target))
