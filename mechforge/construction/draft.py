"""What a construction rule is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from mechforge.construction.inventory import Inventory, mech_inventory
from mechforge.construction.layout import Layout
from mechforge.construction.mounts import SlotContents
from mechforge.construction.sizes import Sizes
from mechforge.construction.years import Parts, mech_parts
from mechforge.core.diagnostic import Code, Diagnostic, Place, Severity
from mechforge.core.location import TORSOS, Location
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.design import Design
from mechforge.units.mech import Frame, Mech, Mount
from mechforge.units.mounted import Mounted

M = TypeVar("M", bound=Mounted)

MOST_FAULTS = 25
"""The most faults that one rule reports. More would only bury the other rules' findings."""
_SEVERITIES = ("error", "warning", "note")


class WrongSlotCount(NamedTuple):
    """A fixed system, such as the gyro, that fills the wrong number of slots in a location."""

    location: Location
    system: str
    has: int
    needs: int


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class UnitDraft(ABC, Generic[M]):
    """A design of any kind that has been built but not yet judged. The rules that kinds share are given one.

    `chassis_known` is false if the tonnage, the engine rating or a component is not in the tables.
    `items_known` is false if an item is not in the catalogue. A rule that would only repeat such a mistake in
    other words tests these and stays silent. `broken_limits` keeps the faults against the table of limits, by
    their codes, once the first rule has asked for them.
    """

    noun: ClassVar[str]
    """What a message calls a unit of this kind."""

    ruleset: Ruleset
    catalogue: Catalogue
    rules: str | None
    year: int | None
    chassis_known: bool
    items_known: bool
    broken_limits: "dict[str, list[Fault]] | None" = None

    @property
    @abstractmethod
    def built(self) -> BuiltDesign: ...

    @property
    @abstractmethod
    def guessed(self) -> bool:
        """Whether a stand-in replaces something that could not be read."""

    @abstractmethod
    def idle_addons(self) -> Sequence[M]:
        """The add-ons that have no weapon to serve."""

    @abstractmethod
    def parts(self) -> Parts: ...

    @abstractmethod
    def inventory(self) -> Inventory: ...

    @abstractmethod
    def at(self, *keys: str) -> Place:
        """Where in the design's file the first of these keys stands."""

    @abstractmethod
    def at_mount(self, mount: M) -> Place:
        """Where the file states a mounted item."""

    @abstractmethod
    def location_of(self, mount: M, *, facing: bool = False) -> str:
        """An item's location in words. With `facing`, the front and the rear of a torso are told apart."""

    def unknown_could_be(self, wanted: Callable[[Equipment], bool]) -> bool:
        """Whether some unknown item may be a misspelling of an item that passes the test `wanted`.

        A name that resembles nothing in the catalogue could be anything.
        """
        for mount in self.built.all("unknown"):
            similar = self.catalogue.similar_items(mount.item.name)
            if not similar or any(wanted(item) for item in similar):
                return True
        return False


AnyDraft = UnitDraft[Any]


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Draft(UnitDraft[Mount]):
    """A 'Mech that has been built but not yet judged. Every one of its construction rules is given one.

    `base` is the base chassis, built by itself, if the design is one configuration of an OmniMech.
    `wrong_systems` is worked out by the first rule on fixed systems, and kept for the others.
    """

    noun: ClassVar[str] = "'Mech"

    design: Design
    frame: Frame
    mech: Mech
    layout: Layout
    contents: SlotContents
    sizes: Sizes
    base: "Draft | None" = None
    wrong_systems: list[WrongSlotCount] | None = None

    @property
    def built(self) -> Mech:
        return self.mech

    @property
    def guessed(self) -> bool:
        return self.design.guessed

    def idle_addons(self) -> Sequence[Mount]:
        return self.contents.idle_addons

    def parts(self) -> Parts:
        return mech_parts(self.mech)

    def inventory(self) -> Inventory:
        return mech_inventory(self.mech, self.ruleset)

    def location_of(self, mount: Mount, *, facing: bool = False) -> str:
        if facing and mount.location in TORSOS:
            return f"{'rear' if mount.rear else 'front'} of the {mount.location.label}"
        return mount.location.label

    def at(self, *keys: str) -> Place:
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
        if mount.positions:
            return self.at_slot(*mount.positions[0])
        places = (each.place for each in self.design.equipment if each.slot and each.slot.item is mount.item)
        return next(places, self.at())

    def count(self, location: Location, item_id: str) -> int:
        """How many slots of a location a fixed system, or a kind of structure or armor, fills."""
        return self.contents.counts[location].get(item_id, 0)


class Fault(NamedTuple):
    """One breach of a rule: what is wrong, where the file says it, and how to put it right."""

    message: str
    at: Place
    help: str


Faults = Iterator[Fault]


D = TypeVar("D", bound=AnyDraft, contravariant=True)


class Rule(NamedTuple, Generic[D]):
    """A construction rule: its diagnostic code, and the function that finds its faults."""

    code: Code
    find: Callable[[D], Faults]


def rule(code: str, severity: Severity = "error") -> Callable[[Callable[[D], Faults]], Rule[D]]:
    """Make a function a construction rule. Its docstring becomes its entry in docs/diagnostics.md."""

    def make_rule(find: Callable[[D], Faults]) -> Rule[D]:
        description = " ".join((find.__doc__ or "").split())
        return Rule(Code(code, description, severity), find)

    return make_rule


def findings(draft: D, rules: Iterable[Rule[D]], earlier: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The `earlier` findings and every rule's: errors first, each severity in the order of its lines."""
    found = list(earlier)
    for code, find_faults in rules:
        for fault in islice(find_faults(draft), MOST_FAULTS):
            found.append(code(*fault))
    return tuple(sorted(found, key=lambda each: (_SEVERITIES.index(each.severity), each.line or 0)))


def rules_in(modules: Iterable[ModuleType]) -> tuple[Rule[Any], ...]:
    """The rules that these modules define or import, in that order."""
    return tuple(found for module in modules for found in vars(module).values() if isinstance(found, Rule))
