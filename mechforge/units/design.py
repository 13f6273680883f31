"""A design as it is read from a file: the designer's choices, and where the file states each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.location import Body, Location
from mechforge.core.text import did_you_mean, listed
from mechforge.rulesets.components import C, Components
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Frame, Identity, Position, Slot

RULES = ("1985", "introductory", "standard", "advanced", "experimental")
PROSE_KEYS = ("overview", "capabilities", "deployment", "history", "notes")
LARGEST_NUMBER = 9999

MISSING_VALUE = Code("missing-value", "An imported file lacks a line, element or slot block that it needs.")
BAD_NUMBER = Code("bad-number", "An imported file has something else where a whole number belongs.")
UNKNOWN_COMPONENT = Code(
    "unknown-component", "No engine, gyro, cockpit, structure, armor, heat sink or body goes by that name."
)
NOT_MODELLED = Code("not-modelled", "The file states something that changes none of our results.", "note")


class Entry(NamedTuple):
    """One item to be laid out. For an item whose slots are spread, such as endo steel, it is one slot.

    An entry with no `slot` leaves a gap, and one with no `location` goes wherever it fits. `start` is its
    first slot, if the file says. `split` lists the pieces that lie in other locations: for each, its
    location, its number of slots, and its first slot if the file says.
    """

    slot: Slot | None
    location: Location | None
    place: Place
    start: int | None = None
    split: tuple[tuple[Location, int, int | None], ...] = ()


class Pinned(NamedTuple):
    """A location for which the file states every slot, with the line or place of each."""

    slots: Sequence[Slot | None]
    places: Sequence[int | Place]


class Listed(NamedTuple):
    """A line of an MTF file's weapon list. That list only repeats what the slots say."""

    number: int
    name: str
    location: Location
    line: int


@dataclass(slots=True, eq=False, repr=False)
class Design:
    """A design that has been read, but not yet built or checked.

    A location that is not in `armor` gets a share of the weight `armor_kg`, or is filled up if `most_armor`
    is set. `jet` is the kind of jump jet, and `jump_mp` is how many are wanted. `actuators` says whether an
    arm has 2, 3 or 4. The `armored` slots get component armor once they are filled.

    `places` says where the file states each YAML key, with keys such as `armor.head` for the parts of one.
    `guessed` is true if a stand-in replaces something that could not be read, so that sums about the design
    mean nothing. `imported` is true if the file is another program's.

    One `configuration` of an OmniMech has its `base` chassis as a design of its own, which all the file's
    configurations share. `marked_fixed` lists the items that the configuration adds but calls fixed.
    `engine_sinks` is how many heat sinks an MTF file says that the base's engine holds.
    """

    file: str
    identity: Identity
    frame: Frame
    jet: Equipment
    jump_mp: int = 0
    armor: dict[Location, int] = field(default_factory=dict)
    rear_armor: dict[Location, int] = field(default_factory=dict)
    armor_kg: int | None = None
    most_armor: bool = False
    equipment: list[Entry] = field(default_factory=list)
    pinned: dict[Location, Pinned] = field(default_factory=dict)
    actuators: dict[Location, int] = field(default_factory=dict)
    armored: list[Position] = field(default_factory=list)
    rules: str | None = None
    stated_rating: int | None = None
    listed: list[Listed] = field(default_factory=list)
    places: Mapping[str, Place] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    guessed: bool = False
    imported: bool = False
    engine_sinks: int | None = None
    configuration: str = ""
    base: "Design | None" = None
    marked_fixed: list[Entry] = field(default_factory=list)

    def place(self, *keys: str) -> Place:
        """The place of the first of these keys that the file has."""
        for key in (*keys, "chassis"):
            if place := self.places.get(key):
                return place
        return Place(self.file)


def find_component(
    kinds: Components[C], what: str, name: str, tech: Tech, at: Place, faults: list[Diagnostic]
) -> C:
    """The kind of a component that a name means.

    If there is none, this adds to `faults` and returns the standard kind, so that reading can go on.
    """
    found = kinds.find(name, tech)
    if found is None:
        faults.append(unknown_component(what, name, (kind.name for kind in kinds), at))
    return found or next(iter(kinds))


def unknown_component(what: str, name: str, known: Iterable[str], at: Place) -> Diagnostic:
    """The error for a component's name that is not among the `known` ones."""
    names = list(dict.fromkeys(known))
    remedy = did_you_mean(name, names, f"write {listed(names, 'or')}")
    return UNKNOWN_COMPONENT(f"there is no {what} called `{name}`", at, remedy)


def find_sink(name: str, tech: Tech, ruleset: Ruleset) -> Equipment | None:
    """The heat sink that `double`, `Clan Double` or `Double Heat Sinks` means."""
    words = name.lower().removesuffix("s").replace("heat sink", "")
    found = ruleset.catalogue.find(f"{words} heat sink", tech) or ruleset.catalogue.find(name, tech)
    return found if found and found.category == "heat-sink" else None


def usual_cockpit(body: Body, tons: int, industrial: bool = False) -> str:
    """The cockpit that a chassis has unless its design says otherwise."""
    if body == Body.QUADVEE:
        return "quadvee"
    if body == Body.TRIPOD:
        return "superheavy-tripod" if tons > 100 else "tripod"
    if tons > 100:
        return "superheavy"
    return "industrial" if industrial else "standard"


def usual_gyro(tons: int) -> str:
    """The gyro that a chassis has unless its design says otherwise."""
    return "superheavy" if tons > 100 else "standard"


def grouped(pairs: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Pairs of key and text, with the repeats of each key together, as our writers keep them."""
    texts: dict[str, list[str]] = {}
    for key, text in pairs:
        texts.setdefault(key, []).append(text)
    return tuple((key, text) for key, values in texts.items() for text in values)
