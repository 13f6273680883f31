"""Rewriting a scenario's file with changes to its forces. The rest of the file stays as it was typed."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby
from pathlib import Path
from typing import Any

from mechforge.forces.assembling import GUNNERY
from mechforge.forces.saving import saved
from mechforge.formats.yaml_file import KeyPath, plain_key
from mechforge.formats.yaml_writer import editable, inline, write_yaml
from mechforge.library.settings import Settings
from mechforge.playtest.handicaps import Action, Change, Changes
from mechforge.playtest.scenarios import Scenario, read_scenario
from mechforge.playtest.staging import ROLES
from mechforge.units.force import Roster, Unit

_SKILLS = ("gunnery", "piloting", "skill", "experience")
_OF_ONE_WARRIOR = ("pilot", "commander")
"""The keys that belong to the first unit of an entry alone."""
_EXPERIENCE = {gunnery: word for word, gunnery in GUNNERY.items()}
_SIDE_WITHOUT_A_GAP = re.compile(r"^([^#\n].*\n)(?=(?:attacker|defender):)", re.M)

YamlMapping = Any
"""A mapping of a YAML document, which keeps its comments and layout."""


class Draft:
    """A scenario whose forces can be changed. In every version of it, the forces keep their roles.

    `units` holds each side's units in the order of the file. An `edition` is written into every version.
    """

    def __init__(self, scenario: Scenario, settings: Settings, edition: str | None = None) -> None:
        self.document = editable(scenario.text, scenario.file.file)
        self.document.fa.set_block_style()
        _remove(self.document, "odds")
        _put_before_the_sides(self.document, "game", scenario.game)
        if edition:
            _put_before_the_sides(self.document, "edition", edition)
        if scenario.model.swap_sides:
            _put_before_the_sides(self.document, "swap_sides", False)

        # The forces are written out and read back, so that each unit can be traced to its entry.
        rosters = scenario.forces(settings)
        self.forces = [
            _written_out(_get(_get(self.document, role), "force"), roster, settings, scenario.file.file)
            for role, roster in zip(ROLES, rosters, strict=True)
        ]
        whole = read_scenario(self._text(dict(enumerate(self.forces))), scenario.file.file)
        self._units_at: dict[KeyPath, list[Unit]] = {}
        self.units: list[list[Unit]] = [[], []]
        for side, roster in enumerate(whole.forces(settings)):
            for path in _entry_paths(self.forces[side], (ROLES[side], "force")):
                place = whole.file.place(*path)
                self._units_at[path] = [unit for unit in roster.units if unit.place == place]
                self.units[side] += self._units_at[path]

    def text(self, changes: Changes) -> str:
        """The file's text, with the changes made."""
        sides = {change.side for change in changes}
        return self._text({side: self._changed_force(side, changes) for side in sides})

    def _text(self, forces: dict[int, YamlMapping]) -> str:
        document = self.document.copy()
        for side, force in forces.items():
            entry = _get(document, ROLES[side]).copy()
            entry[_key(entry, "force")] = force
            document[_key(document, ROLES[side])] = entry
        # The blank line before a side belongs to the unit above it, which may have been left out.
        return _SIDE_WITHOUT_A_GAP.sub(r"\1\n", write_yaml(document)).rstrip() + "\n"

    def _changed_force(self, side: int, changes: Changes) -> YamlMapping:
        force = deepcopy(self.forces[side])
        times = Counter(changes)
        copies: list[Any] = []
        self._change(force, (ROLES[side], "force"), times, copies)
        if copies and _get(force, "formations"):
            _get(force, "formations").append({"name": "Reinforcements", "units": copies})
        elif copies:
            _get(force, "units").extend(copies)
        if any(change.side == side and change.action in (Action.COPY, Action.IMPROVE) for change in changes):
            _remove(force, "limits")
        return force

    def _change(self, formation: YamlMapping, at: KeyPath, times: Counter[Change], copies: list[Any]) -> None:
        """Make the changes within a formation, and add to `copies` the entries of any reinforcements."""
        side = ROLES.index(str(at[0]))

        def outcome(unit: Unit) -> int | None:
            """The levels by which a unit's skills worsen, or None if it is left out."""
            if times[Change(Action.LEAVE_OUT, side, unit)]:
                return None
            return times[Change(Action.WORSEN, side, unit)] - times[Change(Action.IMPROVE, side, unit)]

        entries = _get(formation, "units") or []
        # Going from the end keeps the numbers of the entries that are still to do.
        for number, entry in reversed(list(enumerate(entries))):
            units = self._units_at[(*at, "units", number)]
            if copied := [unit for unit in units if times[Change(Action.COPY, side, unit)]]:
                copies.append(_with_skills(_entry_for(entry, len(copied), is_first=False), copied[0], 0))
            if all(outcome(unit) == 0 for unit in units):
                continue
            del entries[number]
            place = number
            for levels, group in groupby(units, outcome):
                alike = list(group)
                if levels is not None:
                    part = _entry_for(entry, len(alike), is_first=alike[0] is units[0])
                    entries.insert(place, _with_skills(part, alike[0], levels) if levels else part)
                    place += 1

        formations = _get(formation, "formations") or []
        for number, inner in reversed(list(enumerate(formations))):
            self._change(inner, (*at, "formations", number), times, copies)
            if not _get(inner, "units") and not _get(inner, "formations"):
                del formations[number]
        for key in ("units", "formations"):
            if not _get(formation, key):
                _remove(formation, key)


def _written_out(force: Any, roster: Roster, settings: Settings, scenario_path: str) -> YamlMapping:
    """A side's `force` as a whole roster, though the scenario may only name it or list its units."""
    if isinstance(force, dict):
        return force
    if isinstance(force, list):
        return {"name": roster.name, "units": force}
    written = saved(roster, settings, "yaml", Path(scenario_path))
    if written.designs:
        written = saved(roster, settings, "yaml")  # With no path, such designs are embedded in the text.
    whole = editable(written.text, scenario_path)
    # A plain mapping drops the blank line that follows a roster file's heading.
    return {key: value for key, value in whole.items() if key != "format"}


def _entry_paths(formation: YamlMapping, at: KeyPath) -> Iterator[KeyPath]:
    """The path of each unit's entry within a formation."""
    for number, _ in enumerate(_get(formation, "units") or ()):
        yield (*at, "units", number)
    for number, inner in enumerate(_get(formation, "formations") or ()):
        yield from _entry_paths(inner, (*at, "formations", number))


def _entry_for(entry: Any, count: int, *, is_first: bool) -> YamlMapping:
    """A new entry for `count` of the units that an entry stands for."""
    part = inline(dict(entry) if isinstance(entry, dict) else {"design": entry})
    if _key(part, "count") in part:
        part[_key(part, "count")] = count
    if not is_first:
        _remove(part, *_OF_ONE_WARRIOR)
    return part


def _with_skills(entry: YamlMapping, unit: Unit, levels: int) -> YamlMapping:
    """The entry, now stating the unit's skills made worse by so many levels."""
    _remove(entry, *_SKILLS)
    pilot = unit.pilot
    gunnery = pilot.gunnery + levels
    if (unit.counter or unit.combat_element) and gunnery in _EXPERIENCE and pilot.skill is None:
        entry["experience"] = _EXPERIENCE[gunnery]
        return entry
    entry["gunnery"] = gunnery
    entry["piloting"] = _on_the_scale(pilot.piloting + levels)
    if pilot.skill is not None:
        entry["skill"] = _on_the_scale(pilot.skill + levels)
    return entry


def _on_the_scale(skill: int) -> int:
    return max(0, min(8, skill))


def _key(mapping: YamlMapping, name: str) -> str:
    """A key as the file spells it."""
    return next((key for key in mapping if plain_key(str(key)) == name), name)


def _get(mapping: YamlMapping, name: str) -> Any:
    return mapping.get(_key(mapping, name))


def _remove(mapping: YamlMapping, *names: str) -> None:
    for name in names:
        mapping.pop(_key(mapping, name), None)


def _put_before_the_sides(document: YamlMapping, name: str, value: object) -> None:
    """Give a key its value. If it is new, it goes just before the first side."""
    if _key(document, name) in document:
        document[_key(document, name)] = value
    else:
        first_side = min(list(document).index(_key(document, role)) for role in ROLES)
        document.insert(first_side, name, value)
