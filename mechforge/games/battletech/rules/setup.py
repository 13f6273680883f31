"""All that is settled before a game."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.dice import pick
from mechforge.engine.match import Outcome, Play
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.fire import roll_wind
from mechforge.games.battletech.rules.machine import Force
from mechforge.games.battletech.rules.opening import Start, deploy, settle_skills, take_fixed_positions
from mechforge.games.battletech.rules.options import Options
from mechforge.games.battletech.rules.picture import picture
from mechforge.games.battletech.rules.tables import Tables
from mechforge.games.battletech.rules.turn import play_turns
from mechforge.units.hexmap import HexMap


@dataclass(frozen=True)
class Setup:
    """The forces, maps and rules of a game. Each pair holds the attacker's and then the defender's."""

    forces: tuple[Force, Force]
    maps: tuple[HexMap, ...]
    starts: tuple[Start, Start]
    options: Options
    tables: Tables

    def swapped(self) -> Self:
        """The same game with the forces in each other's roles. The starting places stay with the roles."""
        return replace(self, forces=(self.forces[1], self.forces[0]))

    def laid_out(self, chance: Random) -> Self:
        """The same game on just one of the `maps`, picked at random."""
        return replace(self, maps=(pick(chance, self.maps),))

    def play(self, table: Table) -> Play[Outcome]:
        """Play one game on the first of the `maps`, from set-up to its outcome."""
        battle = Battle(self.forces, self.maps[0], self.options, self.tables)
        battle.home_edges = self.starts[0].edge, self.starts[1].edge
        table.scene = lambda: picture(battle)
        take_fixed_positions(battle, self.starts)
        table.record("phase", "Set-up")
        if self.options.fire:
            roll_wind(battle, table)
        yield from settle_skills(battle, table)
        yield from deploy(battle, table, self.starts)
        return (yield from play_turns(battle, table))
