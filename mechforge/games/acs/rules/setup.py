"""All that is agreed before a game of the Abstract Combat System."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.match import Outcome, Play
from mechforge.engine.table import Table
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import Force, Invasion
from mechforge.games.acs.rules.geography import MOST_RINGS
from mechforge.games.acs.rules.tables import Tables
from mechforge.games.acs.rules.turn import play


@dataclass(frozen=True)
class Setup:
    """The attacker, side 0, invades the defender's world."""

    forces: tuple[Force, Force]
    tables: Tables
    invasion: Invasion = Invasion()  # noqa: RUF009 (frozen)

    def __post_init__(self) -> None:
        if not 1 <= self.invasion.rings <= MOST_RINGS or any(zone.sectors > 24 for zone in self.tables.zones):
            raise ValueError("a map is too large")

    def swapped(self) -> Self:
        first, second = (force.in_the_other_role() for force in self.forces)
        return replace(self, forces=(second, first))

    def laid_out(self, chance: Random) -> Self:
        return self

    def play(self, table: Table) -> Play[Outcome]:
        return play(self.battle(), table)

    def battle(self) -> Battle:
        """The state of play before any Formation is made."""
        return Battle(self.forces, self.tables, self.invasion)
