"""The whole state of an invasion. No decision refers to it: each side gets a `View`."""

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

DESTROYED, WITH_TRANSPORT, CRASHED, CUT_OFF = "destroyed", "lost with its transport", "crashed", "cut off"
LOSSES = (DESTROYED, WITH_TRANSPORT, CRASHED, CUT_OFF)
DEFEATED, CAPTURED, USED_UP = "defeated", "captured", "used up"


class Campaign:
    """Each side's `units` start with its force's counters, in order; those made in play follow.

    `stock` has the counters that the rules make: a convoy, a base and a JumpShip, by arm.
    """

    def __init__(self, world: World, forces: tuple[Force, Force], stock: Iterable[Counter]) -> None:
        self.world, self.forces = world, forces
        self.stock = {arms.arm_of(counter): replace(counter, points=0) for counter in stock}
        self.units: tuple[list[Unit], list[Unit]] = ([], [])
        self.objectives: list[int | None] = [None, None]
        self.counts = (collections.Counter[str](), collections.Counter[str]())
        self.garrisons: dict[int, Unit] = {}
        """The unit that each hex of rubble was."""
        self.razed: set[int] = set()
        for side, force in enumerate(forces):
            for number, counter in enumerate(force.counters):
                relief = number in force.relief
                self.add(side, _better(counter) if relief else counter).relief = relief

    def add(self, side: int, counter: Counter, place: int | None = None) -> Unit:
        number, counter = len(self.units[side]), self.world.tables.fielded(counter)
        unit = Unit(side, number, f"{self.forces[side].letter}{number + 1}", counter, place)
        self.units[side].append(unit)
        return unit

    def deployed(self, side: int) -> list[Unit]:
        return [unit for unit in self.units[side] if unit.deployed]

    def at(self, side: int, place: int) -> list[Unit]:
        return [unit for unit in self.units[side] if unit.place == place and unit.deployed]

    def view(self, side: int) -> View:
        contacts = [
            Contact(u.number, u.tag, u.at, *((u.counter, u.arm) if u.face_up else (None, "")))
            for u in self.deployed(1 - side)
        ]
        own, noted = Secret(side, self.units[side]), Secret(side, [self.objectives[side]])
        return View(side, self.world, own, contacts, noted)

    def control(self) -> Control:
        world = self.world
        units = ((unit.side, unit.at, unit.arm) for side in (0, 1) for unit in self.deployed(side))
        return Control(world.surface, world.terms.world, world.cities, units)

    def name(self, place: int) -> str:
        return self.world.system.name(place)

    def letter(self, side: int) -> str:
        return self.forces[side].letter

    def put(self, unit: Unit, place: int | None) -> None:
        """Move a unit with all that it carries. One that leaves play leaves the extraction target behind."""
        for each in unit.with_cargo():
            each.place = place
            each.bears_target &= place is not None
            if each.bears_target:
                self.world.headquarters, self.world.target_moved = place, True
            if each.relief and place is not None and on_surface(place):
                self.world.relief_landed = True

    def lose(self, unit: Unit, fate: str = DESTROYED) -> None:
        """Take a unit out of play. A base or fortress that is destroyed is only defeated."""
        if unit.arm in arms.STRONGHOLDS and fate == DESTROYED:
            fate = DEFEATED
            self.world.rubble[unit.at] = Rubble(unit.counter, self.world.turn)
            self.garrisons[unit.at] = unit
        unit.disembark()
        self.put(unit, None)
        for each in unit.with_cargo():
            each.fate = fate if each is unit else WITH_TRANSPORT

    def piece(self, unit: Unit, control: Control) -> Piece:
        """The unit as it fights."""
        side, place = unit.side, unit.at
        supplied = (
            control.supplied(side, place)
            if on_surface(place)
            else control.supplied_in_space(side, place, unit.arm)
        )
        piece = Piece(
            side, unit.tag, unit.counter, supplied, unit.shaken, not unit.face_up, bool(unit.charging)
        )
        piece.dropped = unit.dropped
        return piece

    def cover(self, unit: Unit) -> int:
        """A unit's cover on the planetary map, where it is inside any settlement of its side in the hex."""
        world = self.world
        shelters = [each.arm for each in self.at(unit.side, unit.at) if each.arm in arms.STRONGHOLDS]
        shelters += [arms.CITY] * (world.cities.get(unit.at) == unit.side)
        if unit.arm == arms.NAVAL:
            return world.tables.terrain["water"].cover
        terrain = world.tables.terrain[world.surface.terrain[unit.at]]
        return cover_for(unit.arm, terrain.cover, shelters, world.tables)

    def kill(self, attacker: Unit, target: Unit) -> None:
        """A kill away from the battle board."""
        attacker.damage += 2
        attacker.kills += 1
        target.taken += 2
        self.lose(target)


def _better(counter: Counter) -> Counter:
    """A relief unit fights one Quality Rating better than it was bought."""
    names = list(QUALITIES)
    return replace(counter, quality=names[min(names.index(counter.quality) + 1, len(names) - 1)])
