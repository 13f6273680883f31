"""What a construction rule is given, and what it gives back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.construction.layout import Layout
from mechforge.construction.mounts import Gathered
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Code, Place, Severity
from mechforge.core.location import Location
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import Design
from mechforge.units.mech import Frame, Mech, Mount


@dataclass(slots=True)
class Draft:
    """A design as built, not yet judged.

    `sound` is false if its tonnage, rating or a component is not in the tables. `complete` is false if an
    item is unknown. Rules that would only echo such a mistake stay silent. `wrong_systems` is a finding
    that the rules on fixed systems share.
    """

    design: Design
    frame: Frame
    mech: Mech
    layout: Layout
    gathered: Gathered
    sizes: Sizes
    ruleset: Ruleset
    rules: str | None
    year: int | None
    sound: bool
    complete: bool
    wrong_systems: list[tuple[Location, str, int, int]] | None = None

    def at(self, *keys: str) -> Place:
        return self.design.place(*keys)

    def at_location(self, location: Location) -> Place:
        return self.design.place(f"equipment.{location}", "equipment")

    def at_slot(self, location: Location, index: int) -> Place:
        places = self.layout.places[location]
        place = places[index] if index < len(places) else self.at_location(location)
        return Place(self.design.file, place) if isinstance(place, int) else place

    def at_mount(self, mount: Mount) -> Place:
        return self.at_slot(*mount.positions[0])

    def unknown_could_be(self, wanted: Callable[[Equipment], bool]) -> bool:
        """Whether an unknown item may be a slip for a wanted one. A name like none may be anything."""
        guesses = (self.ruleset.catalogue.like(mount.item.name) for mount in self.mech.all("unknown"))
        return any(not items or any(map(wanted, items)) for items in guesses)

    def count(self, location: Location, item_id: str) -> int:
        """The slots of a system, structure or armor in one location."""
        return self.gathered.counts[location].get(item_id, 0)


class Fault(NamedTuple):
    message: str
    at: Place
    help: str


Faults = Iterator[Fault]


class Rule(NamedTuple):
    code: Code
    find: Callable[[Draft], Faults]


def rule(code: str, severity: Severity = "error") -> Callable[[Callable[[Draft], Faults]], Rule]:
    """Make a function a construction rule. Its docstring is its entry on the reference page."""
    return lambda find: Rule(Code(code, " ".join((find.__doc__ or "").split()), severity), find)
