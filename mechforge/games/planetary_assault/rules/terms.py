"""What the players agree on: the forces, and the kind of game."""

from dataclasses import dataclass

from mechforge.units.counter import Counter

# The kinds of game.
BATTLE = "battle"
ASSAULT = "assault"
RAID = "raid"
EXTRACTION = "extraction"
LAST_STAND = "last stand"
INVASIONS = (ASSAULT, RAID, EXTRACTION, LAST_STAND)

# The kinds of world, which settle who controls an empty hex ("Default Control" in the rulebook).
MAJOR = "major"
MINOR = "minor"
UNPOPULATED = "unpopulated"

ATTACKER, DEFENDER = 0, 1
USUAL_POINTS = 200
"""The attacker's budget, unless a scenario gives another."""


@dataclass(frozen=True)
class Force:
    """One side's counters. `letter` begins each one's tag in the log, as in `A3`.

    `relief` has the numbers of the counters in a Last Stand's relief force. `positions` pairs a counter's
    number with the place where it starts. `supplied` and `face_down` are only for a lone battle; in an
    invasion they follow from play.
    """

    name: str
    letter: str
    counters: tuple[Counter, ...]
    relief: tuple[int, ...] = ()
    positions: tuple[tuple[int, int], ...] = ()
    supplied: bool = True
    face_down: bool = False

    @property
    def points(self) -> int:
        return sum(counter.points for counter in self.counters)


@dataclass(frozen=True)
class Terms:
    """The kind of game and its options.

    `by_points` lets victory points decide an assault. Settlements start at least `spacing` hexes apart.
    `recharge` is the number of turns that a jump drive takes to charge, if the scenario fixes it.
    """

    kind: str = BATTLE
    world: str = MINOR
    turn_limit: int | None = None
    by_points: bool = False
    spacing: int = 0
    recharge: int | None = None
