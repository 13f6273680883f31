"""The working behind a number, recorded by the same expression that gives the number."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeVar

from mechforge.core.rounding import figure

T = TypeVar("T")


class Step(NamedTuple):
    """One line of a working."""

    section: str
    label: str
    how: str
    value: str


class Working:
    """Collects steps. `work("Armor", nearest(points / 30), "{} points / 30", points)` returns its value."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._section = ""

    def section(self, title: str) -> None:
        self._section = title

    def __call__(self, label: str, value: T, how: str = "", *terms: object) -> T:
        self.steps.append(Step(self._section, label, how.format(*map(_shown, terms)), _shown(value)))
        return value

    def as_json(self) -> list[dict[str, str]]:
        return [{"section": s.section, "label": s.label, "how": s.how, "value": s.value} for s in self.steps]


class _Unrecorded(Working):
    def section(self, title: str) -> None:
        pass

    def __call__(self, label: str, value: T, how: str = "", *terms: object) -> T:
        return value


UNRECORDED: Working = _Unrecorded()
"""The default working. It keeps nothing, so batches do not pay for explanations."""


def _shown(value: object) -> str:
    if isinstance(value, int | Decimal | Fraction | float):
        return figure(value)
    if type(value) in (tuple, list):
        assert isinstance(value, tuple | list)
        return " / ".join(map(_shown, value))
    return str(value)
