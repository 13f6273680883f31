"""Moving and copying the units and formations of an open roster. A warrior's skills move with the unit."""

import re
from copy import deepcopy

from mechforge.app.force_editor.adding import free_name, hand_down_type, prepare_for_formations
from mechforge.app.force_editor.outline import Group, Member, Outline, without_warrior
from mechforge.app.requests import LONGEST_NAME, RequestError
from mechforge.units.force import Formation

_ROOM_FOR_A_NUMBER = 8


def move_unit(member: Member, group: Group, in_place_of: Member | None = None) -> None:
    """Put a unit last in a formation, or where another of its units now stands."""
    if member is in_place_of:
        return
    position = group.members.index(in_place_of) if in_place_of else None
    old_group = member.group
    # The formations that it leaves and joins are to stay as they are seen, and not be grouped anew.
    old_group.write_out()
    group.write_out()
    member.leave()
    group.take(member, position)
    _keep_defaults([member], old_group, group)
    has_a_commander = any(
        other.unit and other.unit.commander for other in group.members if other is not member
    )
    if has_a_commander and group is not old_group:
        member.set("commander", None)


def move_formation(outline: Outline, group: Group, parent: Group, in_place_of: Group | None = None) -> None:
    """Put a formation last within another, or where another of its formations now stands."""
    if group is in_place_of:
        return
    old_parent = group.parent
    if old_parent is None or group in parent.lineage():
        raise RequestError(f"{group.name} cannot go within itself")
    if parent is not old_parent:
        hand_down_type(old_parent)
        prepare_for_formations(outline, parent)
    position = parent.groups.index(in_place_of) if in_place_of else None
    group.leave()
    parent.adopt(group, position)
    _keep_defaults(group.all_members, old_parent, parent)
    if not group.stated("loyalty") and old_parent.inherited("loyalty") != parent.inherited("loyalty"):
        group.set("loyalty", old_parent.inherited("loyalty"))


def _keep_defaults(members: list[Member], old: Group, new: Group) -> None:
    """Have units state the skills and damage that they had, if their new formations give other defaults."""
    skills_differ = old.usual_pilot() != new.usual_pilot()
    # Infantry have a second skill of their own, unless a formation states one.
    skills_differ |= old.inherited("piloting") != new.inherited("piloting")
    losses_differ = old.inherited("percent_lost") != new.inherited("percent_lost")
    for member in members:
        assert member.unit
        if skills_differ:
            member.set_skills(member.unit.pilot)
        if losses_differ:
            member.set("percent_lost", f"{member.unit.percent_lost:g}")


def duplicate_unit(member: Member) -> None:
    """Put another like it after it, without its warrior's name or its command."""
    twin = Member(without_warrior(member.entry), member.group, member.holder, member.unit, member.shared)
    for members in (member.group.members, member.holder.listed_members):
        members.insert(members.index(member) + 1, twin)


def duplicate_formation(outline: Outline, group: Group) -> Group:
    """Put another like it after it, under the next free name and without its warriors' names."""
    parent = group.parent
    if parent is None:
        raise RequestError("the whole force cannot be put within itself")
    return _copy_into(outline, group, parent, parent.groups.index(group) + 1)


def _copy_into(outline: Outline, group: Group, parent: Group, position: int | None = None) -> Group:
    words = re.sub(r" #?\d+$", "", group.name)[: LONGEST_NAME - _ROOM_FOR_A_NUMBER]
    twin = Group(Formation(free_name(outline, words, first=2)), keys=deepcopy(group.written()))
    twin.set("name", twin.name)
    parent.adopt(twin, position)
    for inner in group.listed_groups:
        _copy_into(outline, inner, twin)
    for member in group.listed_members:
        other = Member(deepcopy(member.entry), twin, twin, member.unit, member.shared)
        other.set("pilot", None)
        twin.take(other)
    return twin
