"""The state of a game that both players can see. Secret support is kept apart from it."""

from dataclasses import dataclass, field
from math import dist

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.edition import EDITIONS
from mechforge.games.alpha_strike.rules.footing import AIRBORNE
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.networks import Network, form_networks
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.profile import profile_of
from mechforge.games.alpha_strike.rules.specials import specials_of
from mechforge.games.alpha_strike.rules.tables import Tables
from mechforge.games.alpha_strike.rules.terrain import BASE, RADIUS, TOUCH, Spot, Terrain
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.pilot_abilities import Ability

FEWEST_FOR_A_BONUS = 3
WAITING_APART = 4.0
"""The most inches between the units that wait in a row to enter the table."""


@dataclass(slots=True)
class Formation:
    """A formation in play, with its bonus.

    Up to `most_holders` members may have its `ability`, and `holders` are those that have it now. `luck`
    is its remaining uses of Lucky. `supports` is the number of the formation that a Support formation
    backs up.
    """

    name: str
    type: str
    members: list[Unit]
    commander: Unit | None
    supports: int | None
    ability: Ability | None = None
    most_holders: int = 0
    holders: list[Unit] = field(default_factory=list)
    luck: int = 0

    @property
    def intact(self) -> bool:
        """Whether it has enough members left to keep its bonus."""
        survivors = [unit for unit in self.members if not (unit.gone and unit.fate)]
        return len(survivors) >= FEWEST_FOR_A_BONUS


@dataclass(slots=True)
class Token:
    """An objective token: on the ground, on a `building`, or with a `carrier`."""

    at: Point
    building: int | None = None
    found: bool = False
    carrier: Unit | None = None


@dataclass(slots=True)
class Side:
    """One player's force in play, with its objective and its victory `points`.

    `units` is the whole force, and `active` those that have not left the game and are not being carried.
    `scored` has the numbers of the enemies that it has already scored for. `reroll_turn` is the first turn on
    which it may next reroll Initiative.
    """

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
    """The state of a game: the terrain, the two sides and their units.

    `cf` is the Construction Factor that each standing building has left. `collapsed_by` gives the side
    that brought each of the other buildings down.
    """

    def __init__(
        self,
        forces: tuple[Force, Force],
        terrain: Terrain,
        tables: Tables,
        options: Options,
        objectives: tuple[str, str],
    ) -> None:
        self.terrain = terrain
        self.tables = tables
        self.options = options
        self.edition = EDITIONS[options.edition]
        self.turn = 0
        self.units: list[Unit] = []
        self.networks: dict[int, Network] = {}  # By the number of each member.
        self.sides = [self._add_side(side, force, objectives[side]) for side, force in enumerate(forces)]
        self.cf = {
            number: piece.cf or tables.buildings[piece.type].cf
            for number, piece in enumerate(terrain.pieces)
            if piece.kind == "building"
        }
        self.collapsed_by: dict[int, int] = {}

    def _add_side(self, side: int, force: Force, objective: str) -> Side:
        """Bring a force into the game, with its units waiting in a row just off its home edge."""
        count = len(force.fighters)
        width = self.terrain.width
        apart = min(WAITING_APART, (width - 2) / count)  # The row keeps 1" clear at each end.
        if side:
            apart = -apart  # Each row runs from its own player's left.
        units = []
        for place, combatant in enumerate(force.fighters):
            x = width / 2 + (place - (count - 1) / 2) * apart
            tag = f"{force.letter}{place + 1}"
            profile = profile_of(combatant.card, self.tables.units, self.edition.units)
            specials = specials_of(combatant.card, self.edition.specials)
            altitude = 0 if profile.mobility.flight == "none" else AIRBORNE
            waiting = Spot((round(x, 2), self.entry_line(side)), level=altitude, altitude=altitude)
            units.append(Unit(len(self.units) + place, side, tag, combatant, waiting, profile, specials))
        self.units += units
        formations = [
            Formation(
                name=lance.name,
                type=lance.type if self.options.formations else "",
                members=[units[member] for member in lance.members],
                commander=None if lance.commander is None else units[lance.commander],
                supports=lance.supports,
            )
            for lance in force.lances
        ]
        for network in form_networks(units, [formation.members for formation in formations]):
            self.networks.update({member.number: network for member in network.members})
        return Side(
            name=force.name,
            letter=force.letter,
            clan=force.clan,
            objective=objective,
            units=units,
            active=list(units),
            formations=formations,
        )

    def entry_line(self, side: int) -> float:
        """The y of a base that waits just off a side's home edge."""
        return self.terrain.depth + RADIUS if side else -RADIUS

    def on_table(self, side: int) -> list[Unit]:
        """A side's units that have entered the table and not left it."""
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
        """Whether a unit must make for its home edge. See "Forced Withdrawal"."""
        return unit.crippled and self.options.forced_withdrawal

    def occupant(self, at: Point, besides: Unit) -> Unit | None:
        """The unit, other than `besides`, that a base at this point would overlap. See "Stacking"."""
        for unit in self.units:
            if (
                dist(unit.spot.at, at) < BASE - TOUCH
                and unit is not besides
                and unit.entered
                and not unit.gone
            ):
                return unit
        return None

    def overloads(self, unit: Unit, building: int) -> bool:
        """Whether the unit's weight would bring a roof down. See "Climbing and Standing on Buildings"."""
        others = [
            each for each in self.units if each.spot.roof == building and not each.gone and each is not unit
        ]
        capacity = self.tables.buildings[self.terrain.pieces[building].type].capacity
        return sum(each.card.size for each in (unit, *others)) > capacity

    def remove(self, unit: Unit) -> None:
        """Take a unit out of the game."""
        unit.gone = True
        self.sides[unit.side].active.remove(unit)


def gap(first: Point, second: Point) -> float:
    """Inches between the edges of two bases."""
    return dist(first, second) - BASE
