"""All that is agreed before a game of Alpha Strike: forces, table, objectives and optional rules."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.match import Outcome, Play
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.layout import lay_out
from mechforge.games.alpha_strike.rules.objectives import THE_SIX
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.tables import Tables
from mechforge.games.alpha_strike.rules.terrain import Piece, Terrain
from mechforge.games.alpha_strike.rules.turn import play

LARGEST_TABLE = 144


@dataclass(frozen=True)
class Setup:
    """The attacker, side 0, has the south edge. `layout` adds terrain to `pieces` for each game.

    An objective of `random` is rolled once for both sides, and one of `own random` for its side alone.
    """

    forces: tuple[Force, Force]
    tables: Tables
    options: Options = Options()  # noqa: RUF009 (frozen)
    objectives: tuple[str, str] = ("pickup", "pickup")
    width: float = 48
    depth: float = 48
    pieces: tuple[Piece, ...] = ()
    layout: str = "standard"

    def __post_init__(self) -> None:
        if not all(
            0 < inches <= LARGEST_TABLE for inches in (self.width, self.depth, self.options.zone or 1)
        ):
            raise ValueError(f"a table is up to {LARGEST_TABLE} inches across")

    def swapped(self) -> Self:
        first, second = (force.turned_about(self.width, self.depth) for force in self.forces)
        return replace(self, forces=(second, first))

    def laid_out(self, chance: Random) -> Self:
        shared, *own = (THE_SIX[int(6 * chance.random())] for _ in range(3))
        first, second = (
            {"random": shared, "own random": own[side]}.get(objective, objective)
            for side, objective in enumerate(self.objectives)
        )
        taken = [fighter.start[:2] for force in self.forces for fighter in force.fighters if fighter.start]
        targets = "find the target" in (first, second)
        pieces = lay_out(self.layout, self.width, self.depth, self.pieces, chance, taken, targets=targets)
        return replace(self, objectives=(first, second), pieces=pieces, layout="open")

    def play(self, table: Table) -> Play[Outcome]:
        return play(self.battle(), self.forces, table)

    def battle(self) -> Battle:
        """The state of play before anything is deployed."""
        terrain = Terrain(self.width, self.depth, self.pieces, self.tables.buildings)
        return Battle(self.forces, terrain, self.tables, self.options, self.objectives)
