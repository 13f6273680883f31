"""Adding units and formations to an open roster."""

import os
from itertools import count
from pathlib import Path

from mechforge.app.force_editor.outline import Entry, Group, Member, Outline, value_of
from mechforge.app.requests import RequestError
from mechforge.app.workspace import Workspace
from mechforge.forces.arms import arm_of, main_arm
from mechforge.forces.organisation import LANCE, TIERS, lance_size
from mechforge.formats.detect import kind_of
from mechforge.formats.sources import names_a_design_file
from mechforge.library.batch import one_design
from mechforge.units.force import Formation, Unit


def add_design(workspace: Workspace, outline: Outline, given: str, group: Group | None = None) -> str:
    """Add a library's design by its name, or a file's by its whole path, and say what was done.

    With no `group`, it goes where there is room for it.
    """
    if kind_of(given) != "design":
        raise RequestError(f"`{Path(given).name}` is a {kind_of(given)}; choose one unit")
    checked = one_design(given, workspace.settings, workspace.library)
    entry = path_from(outline.file.path, given) if names_a_design_file(given) else given
    group = group or room_for(outline, Unit(checked.name, checked.design))
    add_entry(group, entry)
    return f"Added {checked.name} to {group.formation.name}."


def path_from(roster: str, file: str) -> str:
    """A file's path as a roster writes it."""
    return Path(os.path.relpath(file, Path(roster).parent)).as_posix()


def add_entry(group: Group, entry: Entry) -> None:
    group.written()
    member = Member(entry, group, group)
    group.listed_members.append(member)


def room_for(outline: Outline, unit: Unit) -> Group:
    """The first lance of the unit's own arm that is not full, or else an empty formation, or a new lance.

    A roster that is one plain list stays so.
    """
    if not outline.top.listed_groups and not value_of(outline.top.written(), "type"):
        return outline.top
    arm = arm_of(unit)
    full = lance_size(outline.roster.organisation, arm)
    for group in outline.top.walk():
        units = group.formation.units
        if group.formation.rank == LANCE and 0 < len(units) < full and main_arm(units) == arm:
            return group
    empty = (group for group in outline.top.walk() if not (group.members or group.groups))
    return next(empty, None) or add_formation(outline, parent_for_a_lance(outline))


def parent_for_a_lance(outline: Outline) -> Group:
    """The formation that lists the force's last lance."""
    lances = [group for group in outline.top.walk() if group.formation.rank == LANCE]
    return (lances[-1].holder if lances else None) or outline.top


def add_formation(outline: Outline, parent: Group, level: str = "") -> Group:
    """Add an empty formation, by default a lance. The parent's own units first become a formation too."""
    hand_down_type(parent)
    if parent.formation.rank == LANCE and parent.members:
        _wrap_units(outline, parent)
    else:
        parent.write_out()
    return _new_group(outline, parent, level)


def hand_down_type(group: Group) -> None:
    """A type that is given to a company is each lance's. Give it to the lances themselves instead."""
    for above in group.lineage():
        if above.groups and above.formation.rank != LANCE and above.keys and value_of(above.keys, "type"):
            for inner in above.walk():
                is_stated = inner.keys and value_of(inner.keys, "type")
                if inner.formation.rank == LANCE and not is_stated:
                    inner.set("type", inner.formation.type)
            above.set("type", None)


def _wrap_units(outline: Outline, lance: Group) -> None:
    """Make what a lance holds, and its type, a formation of its own within it."""
    keys = lance.written()
    inner = _new_group(outline, lance)
    for name in ("type", "supports"):
        inner.set(name, value_of(keys, name))
        lance.set(name, None)
    inner.members = lance.members
    inner.write_out()
    for member in inner.members:
        member.group = inner
    lance.members = []
    lance.listed_members = []


def _new_group(outline: Outline, parent: Group, level: str = "") -> Group:
    level = level or TIERS[outline.roster.organisation][0].name
    title = level.title() if level.islower() else level
    mark = " #" if level.startswith("Level") else " "
    taken = {group.formation.name for group in outline.top.walk()}
    name = next(name for number in count(1) if (name := f"{title}{mark}{number}") not in taken)
    group = Group(Formation(name), parent, parent, {"name": name})
    parent.groups.append(group)
    parent.listed_groups.append(group)
    return group
