"""What the players agree on: the forces, and the kind of game."""

from dataclasses import dataclass

from mechforge.units.counter import Counter

BATTLE, ASSAULT, RAID, EXTRACTION, LAST_STAND = "battle", "assault", "raid", "extraction", "last stand"
INVASIONS = (ASSAULT, RAID, EXTRACTION, LAST_STAND)
MAJOR, MINOR, UNPOPULATED = "major", "minor", "unpopulated"
ATTACKER, DEFENDER = 0, 1
USUAL_POINTS = 200


@dataclass(frozen=True)
class Force:
    """`relief` numbers the counters of a Last Stand's relief force. `positions` pairs some with their places.

    `supplied` and `face_down` are for a lone battle; in an invasion they follow from play.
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
    """`by_points` lets victory points decide an assault. Settlements start `spacing` hexes apart, or more.

    `recharge` is the turns that a jump drive takes, where the scenario gives them.
    """

    kind: str = BATTLE
    world: str = MINOR
    turn_limit: int | None = None
    by_points: bool = False
    spacing: int = 0
    recharge: int | None = None
