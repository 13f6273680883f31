"""A roster that is open for editing: the force as it is organised, tied to the entries of its file.

The two differ. An entry with a `count` is several units, and a long list is grouped into formations that the
file does not name. A player sees the force, and a change is made to the entries.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError, with_excerpts
from mechforge.core.files import too_large
from mechforge.forces.assembling import assemble, usual_warrior, warrior_of
from mechforge.forces.loading import LARGEST_YAML
from mechforge.forces.organisation import LANCE
from mechforge.formats.file_model import parse_model
from mechforge.formats.roster_file import FormationEntry, RosterFile
from mechforge.formats.roster_listing import Listing
from mechforge.formats.yaml_edits import key_in, put
from mechforge.formats.yaml_file import KeyPath, plain_key, read_yaml
from mechforge.formats.yaml_rearranging import rearranged, to_rearrange
from mechforge.units.force import Formation, Pilot, Roster, Unit

Keys = dict[str, Any]
"""A mapping of the file, with its keys as the player spelt them."""
Entry = str | Keys

FORMATION_KEYS = (
    *("format", "name", "organisation", "organization", "faction", "year", "limits"),
    *("level", "type", "supports", "loyalty", "experience", "gunnery", "piloting", "skill", "percent_lost"),
    *("units", "formations"),
)
UNIT_KEYS = (
    *("design", "chassis", "model", "name", "count"),
    *("pilot", "gunnery", "piloting", "skill", "hits", "abilities"),
    *("commander", "network", "role", "percent_lost"),
)
"""The order in which new keys are written."""
SKILL_KEYS = ("experience", "gunnery", "piloting", "skill")


def read_force(workspace: Workspace, file: FileText) -> Roster:
    """The force in a YAML roster's text, which may have no units yet. Raises InputError for a fault."""
    if len(file.text) > LARGEST_YAML:
        raise too_large(file.path, LARGEST_YAML)
    try:
        document = read_yaml(file.text, file.path)
        listing = Listing(parse_model(RosterFile, document), document)
        return assemble(listing, workspace.library, may_be_empty=True)
    except InputError as error:
        raise InputError(*with_excerpts(error.diagnostics, file.path, file.text)) from None


def value_of(keys: Keys, name: str) -> Any:
    return keys.get(key_in(keys, name))


def set_key(keys: Keys, name: str, value: Any, order: tuple[str, ...]) -> None:
    """Set a key however it is spelt. None or an empty text removes it."""
    if value is None or value == "":
        keys.pop(key_in(keys, name), None)
    else:
        put(keys, name, value, order)


def without_warrior(entry: Entry) -> Entry:
    """The entry for another unit like this one. Only the first of them has the name and the command."""
    if isinstance(entry, str):
        return entry
    return {key: value for key, value in entry.items() if plain_key(key) not in ("pilot", "commander")}


@dataclass(eq=False)
class Member:
    """One unit. `group` is the formation that it is seen in, and `holder` the one whose `units` list it.

    `shared` is the entry with a `count` that it came from, if it did. A unit that is new has no `unit`.
    """

    entry: Entry
    group: "Group"
    holder: "Group"
    unit: Unit | None = None
    shared: Entry | None = None

    def set(self, name: str, value: Any) -> None:
        before = {"design": self.entry} if isinstance(self.entry, str) else self.entry
        keys = dict(before)
        set_key(keys, name, value, UNIT_KEYS)
        if keys != before:
            self.entry = _shortest(keys)

    def set_skills(self, pilot: Pilot) -> None:
        """State a warrior's skills in full, whatever its formations give it."""
        self.set("experience", None)
        self.set("gunnery", pilot.gunnery)
        self.set("piloting", pilot.piloting)
        self.set("skill", pilot.skill)

    def leave(self) -> None:
        self.group.members.remove(self)
        self.holder.listed_members.remove(self)


@dataclass(eq=False)
class Group:
    """One formation. `members` and `groups` are what it is seen to hold, within its `parent`.

    One that the file names has `keys`, and the `listed_members` and `listed_groups` that stand under them.
    Those are the lists to change. `holder` is the nearest formation above it that the file names.
    """

    formation: Formation
    parent: "Group | None" = None
    holder: "Group | None" = None
    keys: Keys | None = None
    members: list[Member] = field(default_factory=list)
    groups: list["Group"] = field(default_factory=list)
    listed_members: list[Member] = field(default_factory=list)
    listed_groups: list["Group"] = field(default_factory=list)

    def walk(self) -> Iterator["Group"]:
        yield self
        for group in self.groups:
            yield from group.walk()

    def lineage(self) -> Iterator["Group"]:
        """Itself, and each formation above it."""
        yield self
        if self.parent:
            yield from self.parent.lineage()

    @property
    def all_members(self) -> list[Member]:
        return [member for group in self.walk() for member in group.members]

    @property
    def name(self) -> str:
        return self.formation.name

    def stated(self, name: str) -> Any:
        """What the file gives it under a key, if anything."""
        return value_of(self.keys or {}, name)

    def inherited(self, name: str) -> Any:
        """What it states under a key, or else what the nearest formation above it does."""
        return next((above.stated(name) for above in self.lineage() if above.stated(name)), None)

    def usual_pilot(self) -> Pilot:
        """The skills of a unit within it that states none."""
        skills = FormationEntry.model_validate({key: self.stated(key) for key in SKILL_KEYS})
        if self.parent:
            return warrior_of(skills, self.parent.usual_pilot())
        organisation = self.stated("organisation") or self.stated("organization")
        return warrior_of(skills, usual_warrior(RosterFile.model_validate({"organisation": organisation})))

    def take(self, member: Member, position: int | None = None) -> None:
        """Make a unit one of its own, by default the last."""
        if self.keys is None or position is not None:
            self.write_out()
        member.group = member.holder = self
        for members in (self.members, self.listed_members):
            members.insert(len(members) if position is None else position, member)

    def adopt(self, group: "Group", position: int | None = None) -> None:
        """Make a formation one of its own, by default the last."""
        self.write_out()
        group.parent = group.holder = self
        for groups in (self.groups, self.listed_groups):
            groups.insert(len(groups) if position is None else position, group)

    def leave(self) -> None:
        assert self.parent
        self.parent.write_out()
        self.parent.groups.remove(self)
        self.parent.listed_groups.remove(self)

    def set(self, name: str, value: Any) -> None:
        set_key(self.written(), name, value, FORMATION_KEYS)

    def written(self) -> Keys:
        """Its keys. If it was made by grouping a list, that list is first written out as formations."""
        if self.keys is None:
            assert self.holder
            self.holder.write_out()
        assert self.keys is not None
        return self.keys

    def write_out(self) -> None:
        """Make the file list what is seen within this formation, so that it is no longer grouped anew."""
        self.written()
        self.listed_members = list(self.members)
        self.listed_groups = list(self.groups)
        for member in self.members:
            member.holder = self
        for group in self.groups:
            group.holder = self
            if group.keys is None:
                group.keys = {"name": group.formation.name}
                if group.formation.rank == LANCE:
                    group.set("supports", group.formation.supports)
                group.write_out()


Paths = dict[Member | Group, KeyPath]
"""Where each unit and formation stands in a file."""


class Outline:
    """An open roster, whose `top` may be changed. Raises InputError if the text cannot be read."""

    def __init__(self, workspace: Workspace, file: FileText) -> None:
        self.file = file
        self.roster = read_force(workspace, file)
        self._data = to_rearrange(file.text, file.path)
        self._listed: dict[KeyPath, Group] = {}
        self._members: dict[KeyPath, list[Member]] = {}
        self.top = self._group(self.roster.top, None, None)
        for path, group in self._listed.items():
            self._fill_lists(path, group)

    def text(self) -> str:
        """The file with the changes that have been made."""
        paths: Paths = {}
        data = _write_lists(self.top, (), paths)
        moves = {path: paths.get(group) for path, group in self._listed.items() if path}
        for path, members in self._members.items():
            # An entry with a `count` may have been split. Its comments go with the first of its units.
            moves[path] = next((paths[member] for member in members if member in paths), None)
        return rearranged(self.file.text, self.file.path, data, moves)

    def _at(self, path: KeyPath) -> Any:
        value: Any = self._data
        for step in path:
            value = value_of(value, step) if isinstance(step, str) else value[step]
        return value

    def _group(self, formation: Formation, parent: Group | None, holder: Group | None) -> Group:
        group = Group(formation, parent, holder)
        if formation.listed_at is not None:
            group.keys = self._at(formation.listed_at)
            self._listed[formation.listed_at] = holder = group
        assert holder
        group.members = [self._member(unit, group, holder) for unit in formation.units]
        group.groups = [self._group(inner, group, holder) for inner in formation.formations]
        return group

    def _member(self, unit: Unit, group: Group, holder: Group) -> Member:
        assert unit.listed_at is not None
        entry = self._at(unit.listed_at)
        alike = self._members.setdefault(unit.listed_at, [])
        shared = entry if unit.entry.get("count") else None
        alike.append(Member(without_warrior(entry) if alike else entry, group, holder, unit, shared))
        return alike[-1]

    def _fill_lists(self, path: KeyPath, group: Group) -> None:
        for number in count():
            if (*path, "units", number) not in self._members:
                break
            group.listed_members += self._members[*path, "units", number]
        for number in count():
            if (*path, "formations", number) not in self._listed:
                break
            group.listed_groups.append(self._listed[*path, "formations", number])


def _write_lists(group: Group, path: KeyPath, paths: Paths) -> Keys:
    """The keys of the formation that is now at a path, with its lists as they now are. It fills `paths`."""
    keys = group.written()
    paths[group] = path
    runs = _runs(group.listed_members)
    for number, run in enumerate(runs):
        paths.update(dict.fromkeys(run, (*path, "units", number)))
    lists = {
        "units": [_entry_of(run) for run in runs],
        "formations": [
            _write_lists(inner, (*path, "formations", number), paths)
            for number, inner in enumerate(group.listed_groups)
        ],
    }
    if any(items != (value_of(keys, name) or []) for name, items in lists.items()):
        for name, items in lists.items():
            set_key(keys, name, items or None, FORMATION_KEYS)
        if not any(lists.values()):
            # It is by this key that a file is known for a roster.
            set_key(keys, "units", [], FORMATION_KEYS)
    return keys


def _runs(members: list[Member]) -> list[list[Member]]:
    """The units of each entry. Those of one `count` that are still alike and together keep one entry."""
    runs: list[list[Member]] = []
    for member in members:
        first = runs[-1][0] if runs else None
        is_of_the_run = first and member.shared is not None and member.shared is first.shared
        if first and is_of_the_run and member.entry == without_warrior(first.entry):
            runs[-1].append(member)
        else:
            runs.append([member])
    return runs


def _entry_of(run: list[Member]) -> Entry:
    first = run[0]
    stated = first.unit.entry.get("count", 1) if first.unit else 1
    if isinstance(first.entry, str) or stated == len(run):
        return first.entry
    keys = dict(first.entry)
    set_key(keys, "count", len(run) if len(run) > 1 else None, UNIT_KEYS)
    return _shortest(keys)


def _shortest(keys: Keys) -> Entry:
    """An entry that only names its design is that name."""
    return keys["design"] if keys.keys() == {"design"} else keys
