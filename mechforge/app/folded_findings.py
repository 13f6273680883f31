"""A force's findings gathered by the unit that they are about, so that each unit takes one line."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.sheets.plans import titles_of
from mechforge.units.force import Roster, Unit

_GRAVEST_FIRST = ("error", "warning", "note")


class Folded(NamedTuple):
    """The findings about one unit, the gravest first. One about no unit stands alone, with no `unit`."""

    unit: str
    findings: list[Diagnostic]

    @property
    def chief(self) -> Diagnostic:
        """The finding that stands for them all. The others are often only its consequences."""
        return self.findings[0]

    @property
    def summary(self) -> str:
        """The chief finding, in words that follow the unit's name."""
        return re.sub(r"^`[^`]*` ", "", self.chief.message) if self.unit else self.chief.message


def fold(roster: Roster, diagnostics: Iterable[Diagnostic]) -> list[Folded]:
    """The findings by unit, with the gravest lines first and otherwise in the order in which they arose."""
    titles = titles_of(roster)
    lines: list[Folded] = []
    line_of: dict[Unit, Folded] = {}
    for found in sorted(diagnostics, key=lambda each: _GRAVEST_FIRST.index(each.severity)):
        unit = _subject(found, roster.units)
        if unit is None:
            lines.append(Folded("", [found]))
        elif unit in line_of:
            line_of[unit].findings.append(found)
        else:
            line_of[unit] = Folded(titles[unit], [found])
            lines.append(line_of[unit])
    return lines


def _is_same(first: Diagnostic, second: Diagnostic) -> bool:
    """Whether two findings say the same thing of the same line."""
    return (first.message, first.file, first.line) == (second.message, second.file, second.line)


def _subject(found: Diagnostic, units: Sequence[Unit]) -> Unit | None:
    """The unit that a finding is about: one that it came from, or else the nearest one that it names."""
    sources = [unit for unit in units if any(_is_same(found, own) for own in unit.diagnostics)]
    named = sources or [unit for unit in units if f"`{unit.name}`" in found.message]
    here = [unit for unit in named if unit.place == (found.file, found.line, found.column)]
    on_its_line = [unit for unit in named if unit.place[:2] == (found.file, found.line)]
    nearest = here or on_its_line or named
    return nearest[0] if nearest else None
