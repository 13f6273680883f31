"""Each change that the force screen can ask for, made to a roster's text."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

from mechforge.app.force_editor import adding, moving
from mechforge.app.force_editor.outline import (
    SKILL_KEYS,
    Group,
    Member,
    Outline,
    read_force,
    set_key,
)
from mechforge.app.force_editor.references import Reference, find_group, find_member
from mechforge.app.requests import RequestError, check_choice
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.text import counted, match_key
from mechforge.forces.organisation import TIERS
from mechforge.formats.roster_file import Limits
from mechforge.formats.yaml_writer import inline
from mechforge.units.force import Roster, Unit

LIMITS = tuple(Limits.model_fields)
_UNIT_SETTINGS = (
    *("design", "name", "role", "network"),
    *("pilot", "gunnery", "piloting", "skill", "abilities", "hits", "commander"),
)
_FORMATION_SETTINGS = ("name", "type", "supports", "experience", "loyalty", "organisation", "faction", "year")
_FIGURE_KEYS = ("card", "element", "counter", "combat_element")
_DAMAGE_KEYS = ("damage", "card_marked", "boxes_marked", "percent_lost")


@dataclass(frozen=True)
class Change:
    """An `action` on a `unit`, or else on a `formation`. With neither, it is on the whole force.

    `set` gives a `key` its `value`, and `limit` does so among the limits. `add` takes a design as its value,
    and `add formation` a level. `move` puts the thing last `within` a formation, or `in_place_of` its like.
    """

    action: Literal["set", "limit", "add", "add formation", "move", "duplicate", "remove", "repair"]
    unit: Reference | None = None
    formation: Reference | None = None
    key: str = ""
    value: str = ""
    within: Reference | None = None
    in_place_of: Reference | None = None

    @property
    def names_a_design(self) -> bool:
        return self.action == "add" or (self.action == "set" and self.key == "design")


class Changed(NamedTuple):
    """A roster's new text, the force that it now holds, and what was done, in words."""

    text: str
    roster: Roster
    said: str


def change_force(workspace: Workspace, file: FileText, change: Change) -> Changed:
    """Raises InputError if the text cannot be read, now or with the change."""
    outline = Outline(workspace, file)
    if change.unit:
        member = find_member(outline, change.unit, exactly=change.action in ("move", "remove", "repair"))
        said = _change_unit(workspace, outline, member, change)
    else:
        said = _change_formation(workspace, outline, change)
    return with_changes(workspace, outline, said)


def with_changes(workspace: Workspace, outline: Outline, said: str) -> Changed:
    text = outline.text()
    try:
        return Changed(text, read_force(workspace, outline.file._replace(text=text)), said)
    except InputError as error:
        # The text that these faults are in is not kept, so they have no place.
        faults = (replace(found, file="", line=None, excerpt="") for found in error.diagnostics)
        raise InputError(*faults) from None


def _change_unit(workspace: Workspace, outline: Outline, member: Member, change: Change) -> str:
    assert member.unit
    name = member.unit.name
    match change.action:
        case "remove":
            member.leave()
            return f"Removed {name}."
        case "duplicate":
            moving.duplicate_unit(member)
            return f"Added another {name}."
        case "repair":
            _repair(member)
            return f"Repaired {name}."
        case "move":
            other = find_member(outline, change.in_place_of) if change.in_place_of else None
            group = other.group if other else _destination(outline, change)
            moving.move_unit(member, group, other)
            return f"Moved {name} to place {group.members.index(member) + 1} of {group.name}."
        case "set":
            check_choice("key", change.key, _UNIT_SETTINGS)
            _set_in_unit(workspace, outline, member, change.key, change.value.strip())
            return ""
    raise RequestError(f"`{change.action}` is for a formation")


def _set_in_unit(workspace: Workspace, outline: Outline, member: Member, key: str, value: str) -> None:
    assert member.unit
    if key in ("gunnery", "piloting", "skill"):
        # One skill that is stated alone would change the others too.
        member.set_skills(member.unit.pilot)
        member.set(key, value)
    elif key == "commander":
        for other in member.group.members:
            other.set("commander", None)
        member.set("commander", value == "true" or None)
    elif key == "design":
        _replace_design(workspace, outline, member, value)
    else:
        if key == "name" and _is_known_by_name_alone(member.unit):
            member.set("design", member.unit.entry["name"])
        member.set(key, value)


def _is_known_by_name_alone(unit: Unit) -> bool:
    """Whether its `name` is all that tells its design."""
    return not unit.entry.keys() & {"design", "chassis", *_FIGURE_KEYS}


def _replace_design(workspace: Workspace, outline: Outline, member: Member, given: str) -> None:
    """The warrior stays. What was said of the old design alone goes with it."""
    assert member.unit
    entry, _ = adding.design_entry(workspace, outline, given)
    if _is_known_by_name_alone(member.unit):
        member.set("name", None)
    member.set("design", entry)
    for key in ("chassis", "model", "embedded", "motive", *_FIGURE_KEYS):
        member.set(key, None)


def _repair(member: Member) -> None:
    """Take off all of a unit's damage, at every scale. Its warrior's wounds stay."""
    for key in _DAMAGE_KEYS:
        member.set(key, None)
    if member.group.inherited("percent_lost"):
        member.set("percent_lost", 0)


def _change_formation(workspace: Workspace, outline: Outline, change: Change) -> str:
    group = outline.top
    if change.formation:
        exactly = change.action in ("move", "duplicate", "remove")
        group = find_group(outline, change.formation, exactly=exactly)
    match change.action:
        case "add":
            return adding.add_design(workspace, outline, change.value, group if change.formation else None)
        case "add formation":
            check_choice("level", change.value, [tier.name for tier in TIERS[outline.roster.organisation]])
            return f"Added {adding.add_formation(outline, group, change.value).name} to {group.name}."
        case "duplicate":
            return f"Added {moving.duplicate_formation(outline, group).name}."
        case "move":
            other = find_group(outline, change.in_place_of) if change.in_place_of else None
            parent = (other and other.parent) or _destination(outline, change)
            moving.move_formation(outline, group, parent, other)
            return f"Moved {group.name} to place {parent.groups.index(group) + 1} of {parent.name}."
        case "remove":
            if group is outline.top:
                raise RequestError("the whole force is deleted on the Start screen")
            group.leave()
            units = len(group.all_members)
            return f"Removed {group.name}" + (f" and its {counted(units, 'unit')}." if units else ".")
        case "repair":
            _clear_in_formations(group, ("percent_lost",))
            for member in group.all_members:
                _repair(member)
            return f"Repaired every unit of {group.name}."
        case "limit":
            set_limit(outline, change.key, change.value.strip().replace(",", ""))
        case "set":
            check_choice("key", change.key, _FORMATION_SETTINGS)
            _set_in_formation(outline, group, change.key, change.value.strip())
    return ""


def _destination(outline: Outline, change: Change) -> Group:
    if change.within is None:
        raise RequestError("say where it is to go")
    return find_group(outline, change.within)


def set_limit(outline: Outline, measure: str, amount: str) -> None:
    """An empty amount lifts the limit."""
    check_choice("limit", measure, LIMITS)
    limits = dict(outline.top.stated("limits") or {})
    set_key(limits, measure, amount, LIMITS)
    outline.top.set("limits", inline(limits) if limits else None)


def _set_in_formation(outline: Outline, group: Group, key: str, value: str) -> None:
    if key == "experience":
        _clear_in_formations(group, SKILL_KEYS)
        for member, skill in product(group.all_members, SKILL_KEYS):
            member.set(skill, None)
    elif key == "type":
        adding.hand_down_type(group)
        if value != "support":
            group.set("supports", None)
    elif key == "name" and value:
        _rename_in_supports(outline, group, value)
    elif key == "organisation" and group.stated("organization"):
        key = "organization"
    group.set(key, value)


def _clear_in_formations(group: Group, keys: tuple[str, ...]) -> None:
    """Remove these keys from a formation, and from each within it."""
    for inner, key in product(group.walk(), keys):
        if inner.stated(key):
            inner.set(key, None)


def _rename_in_supports(outline: Outline, group: Group, name: str) -> None:
    """A Support formation goes on backing one that is renamed, unless another has the old name too."""
    old = match_key(group.name)
    groups = list(outline.top.walk())
    if sum(match_key(each.name) == old for each in groups) == 1:
        for other in groups:
            if other.stated("supports") and match_key(other.stated("supports")) == old:
                other.set("supports", name)
