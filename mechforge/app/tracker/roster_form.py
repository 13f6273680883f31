"""The roster that the tracker saves. It is written here, with a blank for each piece's marks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.forces.after_game import with_units
from mechforge.forces.embedded import packed_design
from mechforge.forces.saving import saved
from mechforge.formats.sources import names_a_design_file
from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.library.settings import Settings
from mechforge.units.force import Roster, Unit

# The writer escapes any line break in a player's text, so no name can make a line like this.
_BLANK = re.compile(r"( +)(\w+): \{piece: (\d+)\}")


class RosterForm(NamedTuple):
    """A YAML roster as its lines, and what it cannot hold of the original.

    A line is text, or a blank for a piece's marks. A blank has the number of its `piece`, the `start` of its
    line, the `original` line if the roster had one, and any `seed` that must stay in it.
    """

    lines: list[str | dict[str, Any]]
    diagnostics: list[Diagnostic]


def roster_form(roster: Roster, settings: Settings, blanks: Sequence[tuple[Unit, str]]) -> RosterForm:
    """`blanks` has, for each piece in order, the unit that takes its marks and the key that they go under."""
    found: list[Diagnostic] = []
    changed = {unit: _standing_alone(unit, settings, found) for unit in roster.units}
    for number, (unit, key) in enumerate(blanks):
        # The key goes last, so that its line never has the dash that begins the unit's entry.
        others = {name: value for name, value in changed[unit].entry.items() if name != key}
        changed[unit] = replace(changed[unit], entry=others | {key: {"piece": number}})
    written = saved(replace(roster, top=with_units(roster.top, changed)), settings, "yaml")

    lines: list[str | dict[str, Any]] = []
    for line in written.text.split("\n"):
        if blank := _BLANK.fullmatch(line):
            indent, key, piece = blank.groups()
            unit, _ = blanks[int(piece)]
            lines.append({"piece": int(piece)} | _blank(indent, key, unit.entry.get(key)))
        else:
            lines.append(line)
    return RosterForm(lines, list(dict.fromkeys([*found, *written.diagnostics])))


def _blank(indent: str, key: str, original: Mapping[str, Any] | None) -> dict[str, str]:
    blank = {"start": f"{indent}{key}: "}
    if original is not None:
        blank["original"] = indent + write_yaml({key: inline(dict(original))}).strip()
    if original and original.get("seed"):
        blank["seed"] = str(original["seed"])  # As text, since it may be too large for JavaScript.
    return blank


def _standing_alone(unit: Unit, settings: Settings, found: list[Diagnostic]) -> Unit:
    """The unit as a roster can have it in any folder: a design's file is embedded, a picture's path whole."""
    entry = dict(unit.entry)
    if unit.picture:
        entry["picture"] = unit.picture.absolute().as_posix()
    design = unit.design or unit.illegal_design
    has_own_file = names_a_design_file(entry.get("design", ""))
    if design and has_own_file and (packed := packed_design(unit, settings.ruleset, found)):
        entry.pop("model", None)
        entry |= {"design": design.name, "embedded": packed.as_entry()}
    return replace(unit, entry=entry, picture=None)
