"""One search over a player's own designs and the library's, quick enough to run at every key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mechforge.app.factions import FactionWish, settle
from mechforge.app.holdings import Holdings
from mechforge.app.name_search import Spelling, Typed, spelling_of
from mechforge.app.needs import Need, equipment_needs, special_needs
from mechforge.app.requests import Feedback
from mechforge.app.unit_orders import CARD_FIGURES, ORDERS, figure_of, name_order
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.text import suggestions
from mechforge.kinds.registry import KINDS
from mechforge.library.entry import Entry, Filter
from mechforge.library.index import Library
from mechforge.library.names import names_of

MOST_FACTION_LISTS_KEPT = 40
"""Those of the best-known factions in two eras."""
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
    """`sort` is one of ORDERS or `rarity`. With none, the likeliest come first, and the player's own.

    `equipment` and `specials` are lists as they were typed. `least` has the lowest value that will do for
    some of the CARD_FIGURES, and `level` is the highest rules level. With `keeps_own`, a faction's list
    does not leave out the player's own designs.
    """

    typed: str = ""
    wanted: Filter = field(default_factory=Filter)
    wish: FactionWish = field(default_factory=FactionWish)
    equipment: str = ""
    specials: str = ""
    least: Mapping[str, int] = field(default_factory=dict)
    level: int | None = None
    only_own: bool = False
    keeps_own: bool = False
    only_legal: bool = False
    sort: str = ""
    descending: bool = False


class LeftOut(NamedTuple):
    """The folder's files that are not searched: how many give no design, and any past a limit."""

    unreadable: int
    is_cut_short: bool


class Results(NamedTuple):
    """`taken_as` is the name that was searched for, if nothing has the one that was typed.

    `named` counts the designs that have the name, whether or not they pass the filters. `needs` say how
    the lists of equipment and specials were understood.
    """

    units: list[Unit]
    searched: int
    named: int
    fielded: Fielded
    taken_as: str
    left_out: LeftOut
    needs: list[Need]


class Catalog:
    """A library's designs in the order of their names, with all that searching them needs."""

    def __init__(self, library: Library) -> None:
        self.library = library
        entries = sorted(library.entries, key=name_order)
        self.units = [_unit(entry.name, entry, is_own=False) for entry in entries]
        self._fielded: dict[FactionWish, Fielded] = {}

    @cached_property
    def chassis(self) -> set[str]:
        return {name for unit in self.units for name in names_of(unit.entry)}

    @cached_property
    def equipment(self) -> set[str]:
        return _equipment_of(self.units)

    @cached_property
    def specials(self) -> set[str]:
        return _specials_of(self.units)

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
        """The designs that pass every filter. Raises InputError or RequestError if one cannot be used."""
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

        passing = _filtered(units, search, fielded)
        needs = []
        if search.equipment:
            carried = catalog.equipment | _equipment_of(own)
            for need in equipment_needs(search.equipment, carried, workspace.ruleset.catalogue):
                passing = [unit for unit in passing if need.is_met_by(unit.entry.equipment)]
                needs.append(need)
        if search.specials:
            for need in special_needs(search.specials, catalog.specials | _specials_of(own)):
                passing = [
                    unit for unit in passing if unit.entry.valid and need.is_met_by(unit.entry.specials)
                ]
                needs.append(need)
        in_order = _in_order(passing, search, typed, fielded)
        return Results(in_order, len(every), len(units), fielded, taken_as, left_out, needs)

    def _own_units(self, workspace: Workspace) -> tuple[list[Unit], LeftOut]:
        listing = self.holdings.listing()
        files = [own for own in listing.files if own.kind == "design"]
        by_file = [self.holdings.verdict(workspace, own).designs for own in files]
        units = [_unit(given, entry, is_own=True) for designs in by_file for given, entry in designs]
        units.sort(key=lambda unit: name_order(unit.entry))
        return units, LeftOut(by_file.count([]), listing.is_cut_short)


def _unit(given: str, entry: Entry, *, is_own: bool) -> Unit:
    return Unit(given, entry, is_own, spelling_of(names_of(entry), entry.model))


def _equipment_of(units: list[Unit]) -> set[str]:
    return {name for unit in units for name in unit.entry.equipment.splitlines()}


def _specials_of(units: list[Unit]) -> set[str]:
    return {special for unit in units for special in unit.entry.specials.splitlines()}


def _named(units: list[Unit], typed: Typed) -> list[Unit]:
    for word in typed.words:
        units = [unit for unit in units if word in unit.spelling.names]
    return units


def _filtered(units: list[Unit], search: Search, fielded: Fielded) -> list[Unit]:
    if fielded.shares is not None:
        listed = fielded.shares
        units = [unit for unit in units if unit.entry.name in listed or (search.keeps_own and unit.is_own)]
    if search.wish.era and fielded.year:
        built_by_then = Filter(years=range(fielded.year + 1))
        units = [unit for unit in units if built_by_then.passes(unit.entry)]
    if search.only_legal or search.least:
        units = [unit for unit in units if unit.entry.valid]
    for name, least in search.least.items():
        units = [unit for unit in units if CARD_FIGURES[name](unit.entry) >= least]
    if search.level:
        units = [unit for unit in units if unit.entry.level <= search.level]
    if search.wanted != Filter():
        units = [unit for unit in units if search.wanted.passes(unit.entry)]
    return units


def _in_order(units: Sequence[Unit], search: Search, typed: Typed, fielded: Fielded) -> list[Unit]:
    """Units that tie stay in the order of their names. Those that lack the figure come last."""
    if search.sort == "rarity" and (shares := fielded.shares):
        return sorted(units, key=lambda unit: -shares.get(unit.entry.name, 0), reverse=search.descending)
    if search.sort in ORDERS:
        figures = [(figure_of(unit.entry, search.sort), unit) for unit in units]
        with_figure = [(figure, unit) for figure, unit in figures if figure is not None]
        with_figure.sort(key=lambda pair: pair[0], reverse=search.descending)
        return [unit for _, unit in with_figure] + [unit for figure, unit in figures if figure is None]
    if not typed.words:
        return sorted(units, key=lambda unit: (not unit.is_own, _PLACE_OF_KIND[unit.entry.kind]))
    return sorted(
        units, key=lambda unit: (typed.fit(unit.spelling), not unit.is_own, _PLACE_OF_KIND[unit.entry.kind])
    )
