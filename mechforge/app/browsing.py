"""One search over a player's own designs and the library's, quick enough to run at every key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mechforge.app.factions import FactionWish, settle
from mechforge.app.holdings import Holdings
from mechforge.app.name_search import Spelling, Typed, spelling_of
from mechforge.app.requests import Feedback
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.text import suggestions
from mechforge.kinds.registry import KINDS
from mechforge.library.entry import Entry, Filter
from mechforge.library.index import Library
from mechforge.library.names import names_of

MOST_FACTION_LISTS_KEPT = 8
SHORTEST_MISSPELLING = 4
"""Fewer letters than this are like too many names."""
_PLACE_OF_KIND = {kind: place for place, kind in enumerate(KINDS)}


class Unit(NamedTuple):
    """A design that can be searched for. `input` is its path in the folder, or its name in the library."""

    input: str
    entry: Entry
    is_own: bool
    spelling: Spelling


class Fielded(NamedTuple):
    """What a faction or an era comes to: a year, and for a faction each listed design's rarity.

    `shares` are percentages of the draws for a kind of unit. `in_words` says whose list it is.
    """

    year: int | None = None
    rarities: dict[str, str] | None = None
    shares: dict[str, float] | None = None
    in_words: str = ""
    warnings: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True)
class Search:
    """`sort` is a key of ORDERS or `rarity`. With none, the likeliest come first, and the player's own."""

    typed: str = ""
    wanted: Filter = field(default_factory=Filter)
    wish: FactionWish = field(default_factory=FactionWish)
    only_own: bool = False
    only_legal: bool = False
    sort: str = ""
    descending: bool = False


class LeftOut(NamedTuple):
    """The folder's files that are not searched: how many give no design, and any past a limit."""

    unreadable: int
    is_cut_short: bool


class Results(NamedTuple):
    """`taken_as` is the name that was searched for, if nothing has the one that was typed.

    `named` counts the designs that have the name, whether or not they pass the filters.
    """

    units: list[Unit]
    searched: int
    named: int
    fielded: Fielded
    taken_as: str
    left_out: LeftOut


def _name_order(entry: Entry) -> str:
    """A chassis's models stay together, and those that are known only by a name in brackets come last."""
    chassis = entry.chassis.lstrip("'\"")
    return f"{chassis}\t{entry.model.replace('(', '~')}".casefold()


ORDERS: dict[str, Callable[[Entry], str | float | None]] = {
    "name": _name_order,
    "tons": lambda entry: entry.tons,
    "tech": lambda entry: entry.tech,
    "year": lambda entry: entry.year,
    "role": lambda entry: entry.role,
    "bv": lambda entry: entry.bv,
    "pv": lambda entry: entry.pv,
}


class Catalog:
    """A library's designs in the order of their names, with all that searching them needs."""

    def __init__(self, library: Library) -> None:
        self.library = library
        entries = sorted(library.entries, key=_name_order)
        self.units = [_unit(entry.name, entry, is_own=False) for entry in entries]
        self._fielded: dict[FactionWish, Fielded] = {}

    @cached_property
    def chassis(self) -> set[str]:
        return {name for unit in self.units for name in names_of(unit.entry)}

    def fielded(self, workspace: Workspace, wish: FactionWish) -> Fielded:
        """Raises InputError for an unknown faction or era, or if nothing says what the faction fields."""
        if wish not in self._fielded:
            if len(self._fielded) >= MOST_FACTION_LISTS_KEPT:
                del self._fielded[next(iter(self._fielded))]
            self._fielded[wish] = self._settled(workspace, wish)
        return self._fielded[wish]

    def _settled(self, workspace: Workspace, wish: FactionWish) -> Fielded:
        wish.check()
        year, listed = settle(workspace, wish, Feedback())
        if listed is None:
            return Fielded(year)
        shares = listed.shares(unit.entry for unit in self.units)
        rarities = {name: listed.rarities[name].word for name in shares}
        return Fielded(year, rarities, shares, listed.in_words, listed.warnings)


class Browser:
    """Searches a folder and the library. What it needs of a library is kept until that changes."""

    def __init__(self, holdings: Holdings) -> None:
        self.holdings = holdings
        self._catalog: Catalog | None = None

    def catalog(self, workspace: Workspace) -> Catalog:
        if self._catalog is None or self._catalog.library is not workspace.library:
            self._catalog = Catalog(workspace.library)
        return self._catalog

    def search(self, workspace: Workspace, search: Search) -> Results:
        """The designs that pass every filter. Raises InputError if the faction or era cannot be used."""
        catalog = self.catalog(workspace)
        own, left_out = self._own_units(workspace)
        every = own if search.only_own else own + catalog.units
        fielded = catalog.fielded(workspace, search.wish)

        taken_as = ""
        typed = Typed(search.typed)
        units = _named(every, typed)
        if not units and len(search.typed.strip()) >= SHORTEST_MISSPELLING:
            chassis = catalog.chassis | {unit.entry.chassis for unit in own}
            for taken_as in suggestions(search.typed, chassis, most=1):
                typed = Typed(taken_as)
                units = _named(every, typed)

        passing = _in_order(_filtered(units, search, fielded), search, typed, fielded)
        return Results(passing, len(every), len(units), fielded, taken_as, left_out)

    def _own_units(self, workspace: Workspace) -> tuple[list[Unit], LeftOut]:
        listing = self.holdings.listing()
        files = [own for own in listing.files if own.kind == "design"]
        by_file = [self.holdings.verdict(workspace, own).designs for own in files]
        units = [_unit(given, entry, is_own=True) for designs in by_file for given, entry in designs]
        units.sort(key=lambda unit: _name_order(unit.entry))
        return units, LeftOut(by_file.count([]), listing.is_cut_short)


def _unit(given: str, entry: Entry, *, is_own: bool) -> Unit:
    return Unit(given, entry, is_own, spelling_of(names_of(entry), entry.model))


def _named(units: list[Unit], typed: Typed) -> list[Unit]:
    for word in typed.words:
        units = [unit for unit in units if word in unit.spelling.names]
    return units


def _filtered(units: list[Unit], search: Search, fielded: Fielded) -> list[Unit]:
    if fielded.shares is not None:
        units = [unit for unit in units if unit.entry.name in fielded.shares]
    if search.wish.era and fielded.year:
        built_by_then = Filter(years=range(fielded.year + 1))
        units = [unit for unit in units if built_by_then.passes(unit.entry)]
    if search.only_legal:
        units = [unit for unit in units if unit.entry.valid]
    if search.wanted != Filter():
        units = [unit for unit in units if search.wanted.passes(unit.entry)]
    return units


def _in_order(units: Sequence[Unit], search: Search, typed: Typed, fielded: Fielded) -> list[Unit]:
    """Units that tie stay in the order of their names. Those that lack the figure come last."""
    if search.sort == "rarity" and (shares := fielded.shares):
        return sorted(units, key=lambda unit: -shares[unit.entry.name], reverse=search.descending)
    if figure_of := ORDERS.get(search.sort):
        with_figure = [unit for unit in units if figure_of(unit.entry)]
        with_figure.sort(key=lambda unit: figure_of(unit.entry) or 0, reverse=search.descending)
        return with_figure + [unit for unit in units if not figure_of(unit.entry)]
    if not typed.words:
        return sorted(units, key=lambda unit: (not unit.is_own, _PLACE_OF_KIND[unit.entry.kind]))
    return sorted(
        units, key=lambda unit: (typed.fit(unit.spelling), not unit.is_own, _PLACE_OF_KIND[unit.entry.kind])
    )
