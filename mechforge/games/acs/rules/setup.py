"""All that is agreed before a game of the Abstract Combat System."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.match import Outcome, Play
from mechforge.engine.table import Table
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import Force, Invasion
from mechforge.games.acs.rules.geography import MOST_RINGS
from mechforge.games.acs.rules.tables import MOST_SECTORS, Tables
from mechforge.games.acs.rules.turn import play


@dataclass(frozen=True)
class Setup:
    """The set-up of a game, in which the attacker, side 0, invades the defender's world."""

    forces: tuple[Force, Force]
    tables: Tables
    invasion: Invasion = Invasion()  # noqa: RUF009 (frozen)

    def __post_init__(self) -> None:
        too_many_sectors = any(zone.sectors > MOST_SECTORS for zone in self.tables.zones)
        if too_many_sectors or not 1 <= self.invasion.rings <= MOST_RINGS:
            raise ValueError("a map is too large")

    def swapped(self) -> Self:
        """The same game, with the two forces changing roles."""
        first, second = (force.in_the_other_role() for force in self.forces)
        return replace(self, forces=(second, first))

    def laid_out(self, chance: Random) -> Self:
        """The set-up of one game. It is always the same, since nothing on these maps is left to chance."""
        return self

    def play(self, table: Table) -> Play[Outcome]:
        return play(self.battle(), table)

    def battle(self) -> Battle:
        """The state of play before any Formation is made."""
        return Battle(self.forces, self.tables, self.invasion)
