"""Factions, eras, and one year's table of what each faction fields, as MegaMek's files give them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mechforge.core.diagnostic import NOWHERE, Diagnostic, Place
from mechforge.core.text import listed

FOR_EVER = 9999
"""The last year of a span that has no end."""


class Faction(NamedTuple):
    """A state, a Clan or a command. It fields what its `parents` do, unless a table says otherwise.

    `aliases` are other keys. `years` holds the first and last year of each span in which it exists, and is
    empty if it always does. `ratings` are its grades of equipment, the worst first.
    """

    key: str
    name: str
    later_names: Sequence[str] = ()
    aliases: Sequence[str] = ()
    years: Sequence[Sequence[int]] = ()
    ratings: Sequence[str] = ()
    parents: Sequence[str] = ()
    clan: bool = False

    def exists_in(self, year: int) -> bool:
        return not self.years or any(first <= year <= last for first, last in self.years)

    @property
    def years_in_words(self) -> str:
        """Such as `2450 to 2516 and from 3075`. It is empty for a faction that always exists."""
        spans = []
        for first, last in self.years:
            if first and last != FOR_EVER:
                spans.append(f"{first} to {last}")
            elif first:
                spans.append(f"from {first}")
            elif last != FOR_EVER:
                spans.append(f"until {last}")
        return listed(spans)

    def nearest_year(self, year: int) -> int:
        """The year itself if the faction exists then, or else the nearest in which it does."""
        within = [min(max(year, first), last) for first, last in self.years]
        return min(within, key=lambda each: abs(each - year), default=year)


class Era(NamedTuple):
    """A span of years. `mul_id` is its number in the Master Unit List."""

    name: str
    other_names: Sequence[str]
    first_year: int
    last_year: int
    mul_id: int | None


class Codes(NamedTuple):
    """A line of availability codes such as `IS:4,FS:7+`, and where it stands."""

    text: str
    place: Place = NOWHERE


class Chassis(NamedTuple):
    """A chassis in a year's table, with the codes of each of its models. `omni` is IS, Clan or empty."""

    name: str
    unit_type: str
    omni: str
    codes: Codes
    models: Mapping[str, Codes]


class Salvage(NamedTuple):
    """The percentage of a faction's units that it took from others, and the share of each of those."""

    percent: float
    shares: Mapping[str, float]


class YearTable(NamedTuple):
    """One year's file. `chassis` is keyed by name, unit type and `omni`. `faults` are its damaged codes."""

    year: int
    chassis: Mapping[tuple[str, str, str], Chassis]
    salvage: Mapping[str, Salvage]
    faults: Sequence[Diagnostic]
