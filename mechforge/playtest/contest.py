"""A contest: two forces made ready to play one game."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.engine.match import Setup
from mechforge.library.editions import BOOK
from mechforge.units.force import Unit

BAD_SCENARIO = Code("bad-scenario", "A scenario cannot be played as it stands.")


class Entrant(NamedTuple):
    """A unit as results list it. `points` is an int where it is whole; BattleForce 2 has halves."""

    tag: str
    name: str
    points: float


class Lineup(NamedTuple):
    """A side's units in the order of their results, and the names of any that could not play.

    `behind` has, for each of the `units`, the roster's own units that make it.
    """

    name: str
    units: tuple[Entrant, ...]
    left_out: tuple[str, ...] = ()
    behind: tuple[tuple[Unit, ...], ...] = ()

    @property
    def points(self) -> float:
        total = sum(unit.points for unit in self.units)
        return int(total) if total == int(total) else total

    def piece_tags(self) -> dict[Unit, str]:
        """For each of the roster's units that plays, the tag of the piece that it is part of on the table.

        A BattleForce 2 element, such as A-M2.3, is part of the piece A-M2.
        """
        pairs = zip(self.units, self.behind, strict=True)
        return {unit: entrant.tag.partition(".")[0] for entrant, units in pairs for unit in units}


@dataclass(frozen=True)
class Contest:
    """Two forces and all that is settled for their games. In `setup`, side A attacks.

    `terms` says what is played, `ignored` what has no rule, and `notes` which values are not the book's.
    `no_effect` names what has a rule that does nothing in this fight, each with the reason.
    `details` is whatever the game's own findings or kit need to know besides. It is not sent to workers.
    """

    game: str
    setup: Setup
    sides: tuple[Lineup, Lineup]
    edition: str = BOOK
    scenario: str = ""
    description: str = ""
    swap_sides: bool = True
    terms: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    no_effect: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    details: Any = None

    @property
    def left_out(self) -> tuple[str, ...]:
        return self.sides[0].left_out + self.sides[1].left_out

    @property
    def title(self) -> str:
        return self.scenario or f"{self.sides[0].name} against {self.sides[1].name}"
