"""The sections of several readouts, line beside line, with the lines that differ."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

_NUMBER = re.compile(r"[-+]?\d[\d,]{0,20}(\.\d+)?")


class Line(NamedTuple):
    """One label, with a cell of one or more lines for each design. A design that lacks it has a dash."""

    label: str
    cells: list[list[str]]

    @property
    def differs(self) -> bool:
        return any(cell != self.cells[0] for cell in self.cells)

    @property
    def change(self) -> str:
        """How much more the last design has than the first, as `+1,200`, if each has just a number."""
        first = " ".join(self.cells[0])
        last = " ".join(self.cells[-1])
        if first == last or not (_NUMBER.fullmatch(first) and _NUMBER.fullmatch(last)):
            return ""
        change = Decimal(last.replace(",", "")) - Decimal(first.replace(",", ""))
        return f"{change.normalize():+,f}"


def side_by_side(designs: Sequence[Mapping[str, Mapping[str, list[str]]]]) -> dict[str, list[Line]]:
    """The lines under each title that any of the designs has. Different kinds have different sections."""
    compared = {}
    for title in _merged([list(sections) for sections in designs]):
        sections = [each.get(title, {}) for each in designs]
        if labels := _merged([list(section) for section in sections]):
            compared[title] = [Line(label, [each.get(label, ["-"]) for each in sections]) for label in labels]
    return compared


def _merged(lists: list[list[str]]) -> list[str]:
    """Every name once. One that only a later list has goes before the name that follows it there."""
    merged: list[str] = []
    for names in lists:
        position = len(merged)
        for name in reversed(names):
            if name in merged:
                position = merged.index(name)
            else:
                merged.insert(position, name)
    return merged
