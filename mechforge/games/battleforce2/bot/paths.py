"""How a moving unit would get to a hex, round whatever hazards it knows of, and what it risks on the way."""

from dataclasses import dataclass
from math import inf

from mechforge.games.battleforce2.bot.chart import reach_chart
from mechforge.games.battleforce2.bot.goals import PATIENCE
from mechforge.games.battleforce2.bot.routes import sinks_on_bridges
from mechforge.games.battleforce2.bot.valuation import area_damage_worth, idle_turns
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.movement import Mobility
from mechforge.games.battleforce2.rules.special.environment import safe_mp
from mechforge.games.battleforce2.rules.special.minefields import sets_off
from mechforge.units.hexmap import Hex

HAZARD_CHANCE = 0.6
"""About the chance of being hurt by mines or fire."""
STRAIN_CHANCE = 0.4
"""The chance of being hurt by running in low gravity, doubled since the damage is to the structure."""


@dataclass(slots=True)
class Way:
    """A path to a hex, whether it is a jump, and the worth of the damage that it risks."""

    path: tuple[Hex, ...]
    jump: bool = False
    risk: float = 0.0


class Paths:
    """One unit's ways to the hexes in its reach, which go by their numbers in a `Grid`.

    `hazards` has the worth of the damage risked in each dangerous hex, and `fatal` the hexes to keep out of.
    """

    def __init__(self, mobility: Mobility, view: View) -> None:
        self.mobility = mobility
        self.unit = unit = mobility.unit
        self.ground = ground = mobility.ground
        self.chart = reach_chart(ground, unit.movement_type)
        self.start = self.chart.grid.numbers[unit.at]
        hazardous: list[Hex] = []
        if not unit.vtol:
            hazardous += ground.burning
        if view.notes.mines and sets_off(unit):
            hazardous += view.notes.mines
        self.hazards: dict[Hex, float] = {}
        if hazardous:
            # The longer nothing happens, the less it minds them.
            fear = HAZARD_CHANCE / (1 + max(0, idle_turns(view) - PATIENCE))
            self.hazards = dict.fromkeys(hazardous, fear * area_damage_worth(unit, 1))
        self.fatal = ground.bridges if ground.bridges and sinks_on_bridges(unit) else frozenset()
        self.safe_mp = min(map(safe_mp, unit.alive)) if view.options.environment.gravity < 1 else inf

    def destinations(self) -> set[int]:
        """The hexes in which the move might end. `to` finds that a few of them are out of reach."""
        mobility = self.mobility
        numbers = self.chart.grid.numbers
        found = self.chart.reach(self.start, mobility.mp, self.unit.jumps)
        if mobility.on_road:
            found.update([numbers[at] for at in mobility.walks()])
        found.difference_update([numbers.get(at) for at in (*mobility.taken, *mobility.barred)])
        found.add(self.start)
        return found

    def to(self, number: int) -> Way | None:
        """The safest way to a hex, or None if the unit cannot get there."""
        if number == self.start:
            at = self.unit.at
            return Way((), risk=self.hazards.get(at, 0) if at in self.ground.burning else 0)
        return self._plain_way(number) or self._safest_way(self.chart.grid.hexes[number])

    def _plain_way(self, number: int) -> Way | None:
        """A way that risks nothing, if one is quickly found. There nearly always is one."""
        mobility = self.mobility
        numbers = self.chart.grid.numbers
        at = self.chart.grid.hexes[number]
        if mobility.descent or mobility.mp >= self.safe_mp or at in self.hazards or at in self.fatal:
            return None
        must_jump = self.unit.jumps and number not in self.chart.walks(self.start, mobility.mp)
        if must_jump and mobility.jump_cost(at) and not self.ground.is_frozen_water(at):
            return Way((at,), jump=True)
        to_avoid = (*mobility.stops, *mobility.barred, *self.hazards, *self.fatal)
        closed = {numbers[each] for each in to_avoid if each in numbers}
        path = self.chart.path(self.start, number, mobility.mp, closed)
        return Way(path) if path else None

    def _safest_way(self, at: Hex) -> Way | None:
        mobility = self.mobility
        walk = mobility.walks(avoid=self.fatal.union(self.hazards)).get(at)
        jump_cost = mobility.jump_cost(at)
        if walk is None and not jump_cost:
            walk = mobility.walks(avoid=self.fatal).get(at)
        if walk:
            cost, path = walk
        elif jump_cost:
            cost, path = jump_cost, (at,)
        else:
            return None
        jump = walk is None
        risk = sum(self.hazards.get(each, 0.0) for each in path)
        if at in self.ground.burning:
            risk += self.hazards.get(at, 0)  # Staying in a fire is a second risk.
        if cost > self.safe_mp:
            risk += STRAIN_CHANCE * area_damage_worth(self.unit, cost - int(self.safe_mp))
        if jump and self.ground.is_frozen_water(at):
            risk += area_damage_worth(self.unit, 1)
        return Way(path, jump, risk)
