"""All that is agreed before a game of Alpha Strike: forces, table, objectives and optional rules."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Self

from mechforge.engine.match import Outcome, Play
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.layout import lay_out
from mechforge.games.alpha_strike.rules.objectives import SCORED_OBJECTIVES
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.tables import BuildingType, Tables
from mechforge.games.alpha_strike.rules.terrain import Piece, Terrain
from mechforge.games.alpha_strike.rules.turn import play

LARGEST_TABLE = 144


@lru_cache(maxsize=1)
def _terrain_of(
    width: float,
    depth: float,
    pieces: tuple[Piece, ...],
    building_types: tuple[tuple[str, BuildingType], ...],
) -> Terrain:
    """The terrain of a table. A pair of games, or all those of a fixed scenario, ask for the same."""
    return Terrain(width, depth, pieces, dict(building_types))


@dataclass(frozen=True)
class Setup:
    """The set-up of a game. The attacker, side 0, has the south edge.

    `pieces` is the fixed terrain, and `layout` adds more for each game. An objective of `random` is rolled
    once for both sides, and one of `own random` for its side alone.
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
        sizes = (self.width, self.depth, self.options.zone or 1)
        if not all(0 < inches <= LARGEST_TABLE for inches in sizes):
            raise ValueError(f"a table is up to {LARGEST_TABLE} inches across")

    def swapped(self) -> Self:
        """The same game, with the two forces changing ends."""
        first, second = (force.turned_about(self.width, self.depth) for force in self.forces)
        return replace(self, forces=(second, first))

    def laid_out(self, chance: Random) -> Self:
        """The set-up of one game, with its random objectives rolled and its terrain placed."""
        # All three are rolled even if none is used, so that the terrain always gets the same rolls.
        shared, *own = [SCORED_OBJECTIVES[int(6 * chance.random())] for _ in range(3)]
        objectives = list(self.objectives)
        for side, objective in enumerate(self.objectives):
            if objective == "random":
                objectives[side] = shared
            elif objective == "own random":
                objectives[side] = own[side]
        starts = [each.start[:2] for force in self.forces for each in force.fighters if each.start]
        targets = "find the target" in objectives
        pieces = lay_out(self.layout, self.width, self.depth, self.pieces, chance, starts, targets=targets)
        return replace(self, objectives=(objectives[0], objectives[1]), pieces=pieces, layout="open")

    def play(self, table: Table) -> Play[Outcome]:
        return play(self.battle(), self.forces, table)

    def battle(self) -> Battle:
        """The state of play before anything is deployed."""
        terrain = _terrain_of(self.width, self.depth, self.pieces, tuple(self.tables.buildings.items()))
        return Battle(self.forces, terrain, self.tables, self.options, self.objectives)
