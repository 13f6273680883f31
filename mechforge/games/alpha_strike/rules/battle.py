"""The state of a game that both players can see. Secret support is kept apart from it."""

from dataclasses import dataclass, field
from math import dist

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.force import Ability, Force
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.tables import Tables
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, TOUCH, Spot, Terrain
from mechforge.games.alpha_strike.rules.unit import Unit

FEWEST_FOR_A_BONUS = 3


@dataclass(slots=True)
class Formation:
    """A formation in play: who holds its `ability` now, and its uses of Lucky."""

    name: str
    type: str
    members: list[Unit]
    commander: Unit | None
    supports: int | None
    ability: Ability | None = None
    places: int = 0
    holders: list[Unit] = field(default_factory=list)
    luck: int = 0

    @property
    def intact(self) -> bool:
        return sum(not (unit.gone and unit.fate) for unit in self.members) >= FEWEST_FOR_A_BONUS


@dataclass(slots=True)
class Token:
    """An objective token: on the ground, on a `building`, or with a `carrier`."""

    at: Point
    building: int | None = None
    found: bool = False
    carrier: Unit | None = None


@dataclass(slots=True)
class Side:
    """`units` is its whole force, and `active` those that have not left the game."""

    name: str
    letter: str
    clan: bool
    objective: str
    units: list[Unit]
    active: list[Unit]
    formations: list[Formation]
    tokens: list[Token] = field(default_factory=list)
    points: float = 0
    scored: set[int] = field(default_factory=set)
    reroll_turn: int = 1

    def __str__(self) -> str:
        return f"{self.name} ({self.letter})"


class Battle:
    """`cf` is what each standing building has left, and `razed` the side that brought each other one down."""

    def __init__(
        self,
        forces: tuple[Force, Force],
        terrain: Terrain,
        tables: Tables,
        options: Options,
        objectives: tuple[str, str],
    ) -> None:
        self.terrain, self.tables, self.options = terrain, tables, options
        self.turn = 0
        self.units: list[Unit] = []
        self.sides = [self._muster(side, force, objectives[side]) for side, force in enumerate(forces)]
        self.cf = {
            number: piece.cf or tables.buildings[piece.type].cf
            for number, piece in enumerate(terrain.pieces)
            if piece.kind == "building"
        }
        self.razed: dict[int, int] = {}

    def _muster(self, side: int, force: Force, objective: str) -> Side:
        count, width = len(force.fighters), self.terrain.width
        apart = min(4.0, (width - 2) / count)
        units = []
        for place, fighter in enumerate(force.fighters):
            x = width / 2 + (place - (count - 1) / 2) * (-apart if side else apart)
            waiting = Spot((round(x, 2), self.doorstep(side)))
            units.append(Unit(len(self.units) + place, side, f"{force.letter}{place + 1}", fighter, waiting))
        self.units += units
        formations = [
            Formation(
                lance.name,
                lance.type if self.options.formations else "",
                [units[member] for member in lance.members],
                None if lance.commander is None else units[lance.commander],
                lance.supports,
            )
            for lance in force.lances
        ]
        return Side(force.name, force.letter, force.clan, objective, units, list(units), formations)

    def doorstep(self, side: int) -> float:
        """The y of a base that waits just off a side's home edge."""
        return self.terrain.depth + RADIUS if side else -RADIUS

    def on_table(self, side: int) -> list[Unit]:
        return [unit for unit in self.sides[side].active if unit.entered]

    def in_play(self, number: int | None, side: int) -> Unit | None:
        """The unit with that number, if it is the side's and has not left the game."""
        if number is None or not 0 <= number < len(self.units):
            return None
        unit = self.units[number]
        return unit if unit.side == side and not unit.gone else None

    def from_edge(self, at: Point, side: int) -> float:
        """Inches between a base and a side's home edge."""
        return (self.terrain.depth - at[1] if side else at[1]) - RADIUS

    def withdrawing(self, unit: Unit) -> bool:
        return unit.crippled and self.options.forced_withdrawal

    def occupant(self, at: Point, besides: Unit) -> Unit | None:
        """Another unit whose base a base there would overlap."""
        for unit in self.units:
            if (
                dist(unit.spot.at, at) < BASE - TOUCH
                and unit is not besides
                and unit.entered
                and not unit.gone
            ):
                return unit
        return None

    def remove(self, unit: Unit) -> None:
        unit.gone = True
        self.sides[unit.side].active.remove(unit)


def gap(first: Point, second: Point) -> float:
    """Inches between the edges of two bases."""
    return dist(first, second) - BASE
