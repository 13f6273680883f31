"""Adding units and formations to an open roster."""

import os
from itertools import count
from pathlib import Path

from mechforge.app.force_editor.outline import Entry, Group, Member, Outline
from mechforge.app.requests import RequestError
from mechforge.app.workspace import Workspace
from mechforge.forces.arms import arm_of, main_arm
from mechforge.forces.organisation import LANCE, TIERS, lance_size, level_named, titled
from mechforge.formats.detect import kind_of
from mechforge.formats.sources import names_a_design_file
from mechforge.library.batch import one_design
from mechforge.units.force import Formation, Unit


def design_entry(workspace: Workspace, outline: Outline, given: str) -> tuple[str, Unit]:
    """How the roster names a design, and a unit of it. It is given by a library's name or a whole path."""
    if kind_of(given) != "design":
        raise RequestError(f"`{Path(given).name}` is a {kind_of(given)}; choose one unit")
    checked = one_design(given, workspace.settings, workspace.library)
    if names_a_design_file(given):
        given = Path(os.path.relpath(given, Path(outline.file.path).parent)).as_posix()
    return given, Unit(checked.name, checked.design)


def add_design(workspace: Workspace, outline: Outline, given: str, group: Group | None = None) -> str:
    """Add a unit, and say what was done. With no `group`, it goes where there is room for it."""
    entry, unit = design_entry(workspace, outline, given)
    group = group or _room_for(outline, unit)
    add_entry(group, entry)
    return f"Added {unit.name} to {group.name}."


def add_entry(group: Group, entry: Entry) -> Member:
    member = Member(entry, group, group)
    group.take(member)
    return member


def has_room(lance: Formation, organisation: str) -> bool:
    return len(lance.units) < lance_size(organisation, main_arm(lance.units))


def is_an_empty_lance(formation: Formation) -> bool:
    """Whether a formation holds nothing, and is not called anything larger than a lance."""
    _, rank = level_named(formation.level) or level_named(formation.name) or ("", LANCE)
    return not (formation.units or formation.formations) and rank == LANCE


def _room_for(outline: Outline, unit: Unit) -> Group:
    """The first lance of the unit's own arm that is not full, or else an empty lance, or a new one.

    A roster that is one plain list stays so.
    """
    top = outline.top
    if not top.listed_groups and not (top.stated("type") and top.members):
        return top
    for group in top.walk():
        lance = group.formation
        is_of_its_arm = lance.rank == LANCE and main_arm(lance.units) == arm_of(unit)
        if is_of_its_arm and has_room(lance, outline.roster.organisation):
            return group
    empty = (group for group in top.walk() if is_an_empty_lance(group.formation))
    return next(empty, None) or add_formation(outline, parent_for_a_lance(outline))


def parent_for_a_lance(outline: Outline) -> Group:
    """The first company, or the like, that the file names and that lacks a lance. Else the whole force."""
    company = TIERS[outline.roster.organisation][1]
    for group in outline.top.walk():
        named = level_named(group.formation.level) or level_named(group.name)
        rank = group.formation.rank or (named and named[1])
        if group.keys is not None and rank == company.rank and len(group.groups) < company.usual:
            return group
    return outline.top


def levels_to_add(formation: Formation, organisation: str, is_top: bool) -> list[str]:
    """What may be added to a formation: the levels below its own, and to the whole force its own too."""
    if is_top:
        highest = max(formation.rank, TIERS[organisation][1].rank)
    else:
        _, named_rank = level_named(formation.level) or level_named(formation.name) or ("", 0)
        highest = (formation.rank or named_rank) - 1
    return [tier.name for tier in TIERS[organisation] if tier.rank <= highest]


def add_formation(outline: Outline, parent: Group, level: str = "", name: str = "") -> Group:
    """Add an empty formation. By default it is a lance, or the like, and is named after its level."""
    prepare_for_formations(outline, parent)
    group = _empty_group(outline, level, name)
    parent.adopt(group)
    return group


def prepare_for_formations(outline: Outline, parent: Group) -> None:
    """A lance that is to hold formations first has its units, and its type, made a formation within it."""
    hand_down_type(parent)
    if parent.formation.rank != LANCE or not parent.members:
        return
    inner = _empty_group(outline)
    for name in ("type", "supports"):
        inner.set(name, parent.stated(name))
        parent.set(name, None)
    parent.adopt(inner)
    for member in list(parent.members):
        member.leave()
        inner.take(member)


def hand_down_type(group: Group) -> None:
    """A type that is given to a company is each lance's. Give it to the lances themselves instead."""
    for above in group.lineage():
        if above.formation.rank != LANCE and above.groups and above.stated("type"):
            for inner in above.walk():
                if inner.formation.rank == LANCE and not inner.stated("type"):
                    inner.set("type", inner.formation.type)
            above.set("type", None)


def free_name(outline: Outline, words: str, first: int = 1) -> str:
    """The words with the first number that no formation of that name has."""
    taken = {group.name for group in outline.top.walk()}
    mark = " #" if words.startswith("Level ") else " "
    names = (f"{words}{mark}{number}" for number in count(first))
    return next(name for name in names if name not in taken)


def _empty_group(outline: Outline, level: str = "", name: str = "") -> Group:
    name = name or free_name(outline, titled(level or TIERS[outline.roster.organisation][0].name))
    return Group(Formation(name), keys={"name": name, "units": []})
