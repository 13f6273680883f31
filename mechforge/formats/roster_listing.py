"""A roster as any reader yields it: the roster file's model, and where each value stands in its file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from mechforge.core.diagnostic import NOWHERE, Code, Diagnostic, InputError, Place
from mechforge.core.location import Location
from mechforge.formats.file_model import parse_model
from mechforge.formats.roster_file import MOST_UNITS, RosterFile
from mechforge.formats.xml_file import Node
from mechforge.formats.yaml_file import KeyPath, YamlFile

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

DEEPEST = 12

NOT_A_ROSTER = Code("not-a-roster", "The file holds no force: it has no units, or no header that names them.")
TOO_MANY = Code("roster-too-large", "A roster has over 20,000 units, or formations nested over 12 deep.")
PASSED_OVER = Code("roster-passed-over", "Part of an imported roster is not read, and is named.", "note")
NOT_READ = Code(
    "roster-not-read",
    "Part of an imported roster that may change the force is not read, and is named.",
    "warning",
)


class Clues(NamedTuple):
    """How to find a unit's design besides by its name, and the `card` to use if the library has none.

    `mul_id` is its number in the Master Unit List. `tons` is what the other program says that it weighs.
    """

    mul_id: int | None = None
    mekbay_key: str = ""
    card: dict[str, Any] | None = None
    tons: float | None = None


class Setting(NamedTuple):
    """A list's faction by its Master Unit List number, and its era by name or number."""

    faction_id: int | None = None
    era: str = ""
    place: Place = NOWHERE


class Imported(NamedTuple):
    """What another program's file says of a unit besides.

    `design` is its whole design in a Skunk Werks force. From a .mul come the names of what it has in some
    slots, and its whole `entity`.
    """

    design: Node | None = None
    slot_names: tuple[tuple[Location, int, str], ...] = ()
    entity: "Element | None" = None
    clues: Clues | None = None


@dataclass
class Listing:
    """`imported` is keyed by each unit's path in the model, and `other_types` by each formation's."""

    model: RosterFile
    file: YamlFile
    imported: dict[KeyPath, Imported] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    other_types: dict[KeyPath, str] = field(default_factory=dict)
    setting: Setting = field(default_factory=Setting)


class Link(NamedTuple):
    """One formation of a unit's chain. Those with the same `key` under one parent are the same formation.

    `stated` has any further keys of the formation. `other_type` names a type that is not exactly one of ours.
    """

    key: str
    name: str
    level: str = ""
    stated: dict[str, Any] | None = None
    other_type: str = ""


def too_many(at: Place) -> InputError:
    message = f"the roster is past the limit of {MOST_UNITS:,} units or {DEEPEST} levels"
    return InputError(TOO_MANY(message, at, "split it into several rosters"))


@dataclass
class _Branch:
    data: dict[str, Any]
    place: Place
    other_type: str = ""
    units: list[tuple[dict[str, Any], Place, Imported]] = field(default_factory=list)
    branches: dict[str, "_Branch"] = field(default_factory=dict)


class Gathering:
    """Builds a listing from a flat run of units, each with its chain of formations from the top."""

    def __init__(self, file: str, name: str) -> None:
        self.file = file
        self.diagnostics: list[Diagnostic] = []
        self.heading: dict[str, Any] = {}
        self.setting = Setting()
        self._top = _Branch({"name": name[:200]}, Place(file, 1))
        self._count = 0

    def add(
        self, chain: Sequence[Link], entry: dict[str, Any], at: Place, imported: Imported | None = None
    ) -> list[dict[str, Any]]:
        """Returns the data of the unit's formations, from the top, for the reader to add to."""
        self._count += 1
        if self._count > MOST_UNITS:
            raise too_many(at)
        branches = self._branches(chain, at)
        branches[-1].units.append((entry, at, imported or Imported()))
        return [branch.data for branch in branches]

    def add_empty(self, chain: Sequence[Link], at: Place) -> None:
        """Add a formation that has no units."""
        self._branches(chain, at)

    def _branches(self, chain: Sequence[Link], at: Place) -> list[_Branch]:
        # The first link may be the force itself.
        if len(chain) > DEEPEST + 1:
            raise too_many(at)
        branches = [self._top]
        for link in chain:
            made = _Branch(
                {"name": link.name, "level": link.level} | (link.stated or {}), at, link.other_type
            )
            branches.append(branches[-1].branches.setdefault(link.key, made))
        return branches

    def listing(self) -> Listing:
        if not self._count:
            remedy = "check that it is the right file"
            raise InputError(NOT_A_ROSTER("the file lists no units", Place(self.file, 1), remedy))
        top = self._top
        if not top.units and len(top.branches) == 1:
            (top,) = top.branches.values()
        file = YamlFile(self.file)
        imported: dict[KeyPath, Imported] = {}
        other_types: dict[KeyPath, str] = {}

        def data_of(branch: _Branch, path: KeyPath) -> dict[str, Any]:
            file.values[path] = branch.place
            if branch.other_type:
                other_types[path] = branch.other_type
            for index, (_, place, extra) in enumerate(branch.units):
                file.values[*path, "units", index] = place
                imported[*path, "units", index] = extra
            inner = [data_of(b, (*path, "formations", n)) for n, b in enumerate(branch.branches.values())]
            return branch.data | {"units": [entry for entry, _, _ in branch.units], "formations": inner}

        file.data = data_of(top, ()) | self.heading
        model = parse_model(RosterFile, file)
        return Listing(model, file, imported, self.diagnostics, other_types, self.setting)
