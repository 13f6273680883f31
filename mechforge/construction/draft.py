"""What a construction rule is given, and what it gives back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.construction.layout import Layout
from mechforge.construction.mounts import SlotContents
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Code, Place, Severity
from mechforge.core.location import Location
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design
from mechforge.units.mech import Frame, Mech, Mount


class WrongSlotCount(NamedTuple):
    """A fixed system, such as the gyro, that fills the wrong number of slots in a location."""

    location: Location
    system: str
    has: int
    needs: int


@dataclass(slots=True)
class Draft:
    """A design that has been built but not yet judged. Every construction rule is given one.

    `chassis_known` is false if the tonnage, the engine rating or a component is not in the tables.
    `items_known` is false if an item is not in the catalogue. A rule that would only repeat such a mistake in
    other words tests these and stays silent.

    `base` is the base chassis, built by itself, if the design is one configuration of an OmniMech.

    `wrong_systems` is worked out by the first rule on fixed systems, and kept for the others. Likewise
    `broken_limits` keeps the faults against the table of limits, by their codes.
    """

    design: Design
    frame: Frame
    mech: Mech
    layout: Layout
    contents: SlotContents
    sizes: Sizes
    ruleset: Ruleset
    rules: str | None
    year: int | None
    chassis_known: bool
    items_known: bool
    base: "Draft | None" = None
    wrong_systems: list[WrongSlotCount] | None = None
    broken_limits: "dict[str, list[Fault]] | None" = None

    def at(self, *keys: str) -> Place:
        """Where in the design's file the first of these keys stands."""
        return self.design.place(*keys)

    def at_location(self, location: Location) -> Place:
        """Where the file lists a location's equipment."""
        return self.design.place(f"equipment.{location}", "equipment")

    def at_slot(self, location: Location, index: int) -> Place:
        """Where the file states what is in a slot."""
        places = self.layout.places[location]
        place = places[index] if index < len(places) else self.at_location(location)
        return Place(self.design.file, place) if isinstance(place, int) else place

    def at_mount(self, mount: Mount) -> Place:
        """Where the file states a mounted item."""
        if mount.positions:
            return self.at_slot(*mount.positions[0])
        places = (each.place for each in self.design.equipment if each.slot and each.slot.item is mount.item)
        return next(places, self.at())

    def unknown_could_be(self, wanted: Callable[[Equipment], bool]) -> bool:
        """Whether some unknown item may be a misspelling of an item that passes the test `wanted`.

        A name that resembles nothing in the catalogue could be anything.
        """
        for mount in self.mech.all("unknown"):
            similar = self.ruleset.catalogue.similar_items(mount.item.name)
            if not similar or any(wanted(item) for item in similar):
                return True
        return False

    def count(self, location: Location, item_id: str) -> int:
        """How many slots of a location a fixed system, or a kind of structure or armor, fills."""
        return self.contents.counts[location].get(item_id, 0)


class Fault(NamedTuple):
    """One breach of a rule: what is wrong, where the file says it, and how to put it right."""

    message: str
    at: Place
    help: str


Faults = Iterator[Fault]


class Rule(NamedTuple):
    """A construction rule: its diagnostic code, and the function that finds its faults."""

    code: Code
    find: Callable[[Draft], Faults]


def rule(code: str, severity: Severity = "error") -> Callable[[Callable[[Draft], Faults]], Rule]:
    """Make a function a construction rule. Its docstring becomes its entry in docs/diagnostics.md."""

    def make_rule(find: Callable[[Draft], Faults]) -> Rule:
        description = " ".join((find.__doc__ or "").split())
        return Rule(Code(code, description, severity), find)

    return make_rule
