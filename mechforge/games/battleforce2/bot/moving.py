"""Moving a ground unit to the best hex in its reach, round whatever hazards it knows of."""

from math import inf

from mechforge.games.battleforce2.bot.goals import PATIENCE, Errand
from mechforge.games.battleforce2.bot.position_score import Foe, Prospect
from mechforge.games.battleforce2.bot.routes import sinks_on_bridges
from mechforge.games.battleforce2.bot.worth import blast_worth, idle_turns
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.leaving import departure
from mechforge.games.battleforce2.rules.movement import Legs, Move, may_climb
from mechforge.games.battleforce2.rules.special.environment import safe_mp
from mechforge.games.battleforce2.rules.special.minefields import sets_off
from mechforge.units.hexmap import Hex

HAZARD_CHANCE = 0.6
"""About that of being hurt by mines or fire."""
STRAIN_CHANCE = 0.4
"""That of being hurt by running in low gravity, doubled since the damage is to the structure."""


class _Ways:
    """How a unit would get to each hex, and what it risks on the way."""

    def __init__(self, legs: Legs, view: View) -> None:
        self.legs, self.unit, self.ground = legs, legs.unit, legs.ground
        unit, ground = self.unit, self.ground
        hazardous = [*(() if unit.vtol else ground.burning), *(view.papers.mines if sets_off(unit) else ())]
        dread = HAZARD_CHANCE / (1 + max(0, idle_turns(view) - PATIENCE))
        self.hazards = dict.fromkeys(hazardous, dread * blast_worth(unit, 1)) if hazardous else {}
        self.fatal = ground.bridges if sinks_on_bridges(unit) else frozenset()
        self.walks = legs.walks(self.fatal)
        if self.hazards:
            self.walks = self.walks | legs.walks(self.fatal.union(self.hazards))
        self.safe_mp = min(map(safe_mp, unit.alive)) if view.options.environment.gravity < 1 else inf

    def to(self, at: Hex) -> tuple[tuple[Hex, ...], bool, float]:
        """The path, whether it is a jump, and its price."""
        ground, hazards, landings = self.ground, self.hazards, self.legs.landings
        jump = at not in self.walks or (at in landings and not hazards.keys().isdisjoint(self.walks[at][1]))
        cost, path = landings[at] if jump else self.walks[at]
        price = (
            sum([hazards.get(each, 0) for each in (*path, *[at] * (at in ground.burning))]) if hazards else 0
        )
        if cost > self.safe_mp:
            price += STRAIN_CHANCE * blast_worth(self.unit, cost - int(self.safe_mp))
        if jump and ground.is_frozen_water(at):
            price += blast_worth(self.unit, 1)
        return path, jump, price


def choose_move(legs: Legs, view: View, errand: Errand) -> Move:
    unit, ground, ways = legs.unit, legs.ground, _Ways(legs, view)
    if errand.leave and isinstance(errand.goal, str) and departure(view, unit, errand.goal) != "destroyed":
        exits = legs.exits(errand.goal, ways.fatal.union(ways.hazards)) or legs.exits(errand.goal, ways.fatal)
        if exits:
            return exits[0]

    prospect = Prospect(view, unit, errand, legs.mp)
    hexes = [at for at in ways.walks | legs.landings if at not in legs.taken and at != unit.at]
    ranked = sorted(zip(prospect.hopes(hexes), hexes, strict=True), reverse=True)
    best, move = -inf, legs.stay()
    target: Foe | None = None
    for hope, at in ((inf, unit.at), *ranked):
        if hope <= best:
            break
        path, jump, price = ways.to(at)
        climbs = may_climb(ground, unit, at) and bool(path or legs.descent)
        for high in (False, True) if climbs or (unit.vtol and prospect.foes) else (False,):
            value, foe = prospect.weigh(at, high)
            if value - price > best:
                best, move, target = value - price, Move(unit.number, path, unit.facing, jump, high), foe
    if unit.hidden and not move.path:
        return legs.stay()
    return move._replace(facing=prospect.facing(move.path[-1] if move.path else unit.at, target))
