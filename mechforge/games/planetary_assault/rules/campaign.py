"""The whole state of an invasion, with both sides' secrets. A player is shown only a `View` of it."""

import collections
from collections.abc import Iterable
from dataclasses import replace

from mechforge.engine.match import Secret
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import Piece, cover_for
from mechforge.games.planetary_assault.rules.control import Control
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.terms import Force
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import Contact, Rubble, View, World
from mechforge.units.counter import QUALITIES, Counter

# The fates of a unit that has left play.
DESTROYED = "destroyed"
WITH_TRANSPORT = "lost with its transport"
CRASHED = "crashed"
CUT_OFF = "cut off"
DEFEATED = "defeated"
CAPTURED = "captured"
USED_UP = "used up"

LOSSES = (DESTROYED, WITH_TRANSPORT, CRASHED, CUT_OFF)
"""The fates that count as losses for victory points."""


class Campaign:
    """An invasion in progress."""

    def __init__(self, world: World, forces: tuple[Force, Force], stock: Iterable[Counter]) -> None:
        self.world = world
        self.forces = forces
        self.stock = {arms.arm_of(counter): replace(counter, points=0) for counter in stock}
        """The free counters that the rules make in play, by arm: a convoy, a base and a JumpShip."""
        self.units: tuple[list[Unit], list[Unit]] = ([], [])
        """Each side's units: first its force's counters in order, then those made in play."""
        self.objectives: list[int | None] = [None, None]
        """The hex that each side chose in secret: a raid's target, or the real headquarters."""
        self.counts = (collections.Counter[str](), collections.Counter[str]())
        """Each side's statistics, such as its battles and landings."""
        self.defeated_units: dict[int, Unit] = {}
        """The base or fortress that stood in each hex of rubble."""
        self.razed: set[int] = set()
        """The hexes in which a captured base or fortress was destroyed for good."""
        for side, force in enumerate(forces):
            for number, counter in enumerate(force.counters):
                is_relief = number in force.relief
                unit = self.add(side, _one_quality_better(counter) if is_relief else counter)
                unit.relief = is_relief

    def add(self, side: int, counter: Counter, place: int | None = None) -> Unit:
        """Give a side a new unit, with the next number."""
        number = len(self.units[side])
        tag = f"{self.letter(side)}{number + 1}"
        unit = Unit(side, number, tag, self.world.tables.with_ratings(counter), place)
        self.units[side].append(unit)
        return unit

    def deployed(self, side: int) -> list[Unit]:
        """A side's units that stand on a map by themselves, and not aboard a transport."""
        return [unit for unit in self.units[side] if unit.deployed]

    def at(self, side: int, place: int) -> list[Unit]:
        """A side's deployed units in one place."""
        return [unit for unit in self.units[side] if unit.place == place and unit.deployed]

    def view(self, side: int) -> View:
        """What one side may know of the game now."""
        contacts = []
        for enemy in self.deployed(1 - side):
            if enemy.face_up:
                contacts.append(Contact(enemy.number, enemy.tag, enemy.at, enemy.counter, enemy.arm))
            else:
                contacts.append(Contact(enemy.number, enemy.tag, enemy.at, None, ""))
        return View(
            side=side,
            world=self.world,
            own=Secret(side, self.units[side]),
            contacts=contacts,
            secret_hex=Secret(side, [self.objectives[side]]),
        )

    def control(self) -> Control:
        """Who controls each hex now."""
        world = self.world
        units = ((unit.side, unit.at, unit.arm) for side in (0, 1) for unit in self.deployed(side))
        return Control(world.surface, world.terms.world, world.cities, units)

    def name(self, place: int) -> str:
        """A place's name, as the log gives it."""
        return self.world.system.name(place)

    def letter(self, side: int) -> str:
        """The letter that stands for a side in the log."""
        return self.forces[side].letter

    def put(self, unit: Unit, place: int | None) -> None:
        """Move a unit with all that it carries. One that leaves play leaves the extraction target behind."""
        for each in unit.with_cargo():
            each.place = place
            if place is None:
                each.bears_target = False
            if each.bears_target:
                self.world.headquarters = place
                self.world.target_moved = True
            if each.relief and place is not None and on_surface(place):
                self.world.relief_landed = True

    def lose(self, unit: Unit, fate: str = DESTROYED) -> None:
        """Take a unit out of play. A base or fortress that is destroyed is only defeated."""
        if unit.arm in arms.STRONGHOLDS and fate == DESTROYED:
            fate = DEFEATED
            self.world.rubble[unit.at] = Rubble(unit.counter, self.world.turn)
            self.defeated_units[unit.at] = unit
        unit.disembark()
        self.put(unit, None)
        for each in unit.with_cargo():
            each.fate = fate if each is unit else WITH_TRANSPORT

    def piece(self, unit: Unit, control: Control) -> Piece:
        """A unit as it would enter a battle now, in or out of supply."""
        if on_surface(unit.at):
            supplied = control.supplied(unit.side, unit.at)
        else:
            supplied = control.supplied_in_space(unit.side, unit.at, unit.arm)
        return Piece(
            unit.side,
            unit.tag,
            unit.counter,
            supplied=supplied,
            damaged=unit.damaged_by_drop or unit.counter.damaged,
            hidden=not unit.face_up,
            charging=bool(unit.charging),
            dropped=unit.dropped,
        )

    def cover(self, unit: Unit) -> int:
        """A unit's cover on the planetary map, where it is inside any settlement of its side in the hex."""
        world = self.world
        shelters = [each.arm for each in self.at(unit.side, unit.at) if each.arm in arms.STRONGHOLDS]
        if world.cities.get(unit.at) == unit.side:
            shelters.append(arms.CITY)
        if unit.arm == arms.NAVAL:
            return world.tables.terrain["water"].cover
        terrain = world.tables.terrain[world.surface.terrain[unit.at]]
        return cover_for(unit.arm, terrain.cover, shelters, world.tables)

    def kill(self, attacker: Unit, target: Unit) -> None:
        """Destroy a unit away from the battle board, which counts as both of its steps of damage."""
        attacker.damage += 2
        attacker.kills += 1
        target.taken += 2
        self.lose(target)


def _one_quality_better(counter: Counter) -> Counter:
    """A relief unit's counter, which is one Quality Rating better than it was bought ("Last Stand")."""
    qualities = list(QUALITIES)
    better = min(qualities.index(counter.quality) + 1, len(qualities) - 1)
    return replace(counter, quality=qualities[better])
