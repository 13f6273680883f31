"""A faction's list for a year: the designs that it fields, and how common each is."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.text import listed, match_key
from mechforge.formats.availability_codes import damaged_codes
from mechforge.formats.sources import Source
from mechforge.library import table_files
from mechforge.library.entry import Entry
from mechforge.library.factions.directory import Directory
from mechforge.library.factions.eras import find_era, known_eras, year_for
from mechforge.library.factions.rarity import FindDesign, Rarity, Standpoint, codes_of, rarities
from mechforge.library.factions.replies import Reply, as_the_replies_have_it, read_reply
from mechforge.library.factions.year_tables import year_table
from mechforge.library.names import Names
from mechforge.library.shelf import Shelf
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.factions import Era, Faction, Salvage, YearTable

USUAL_YEARS = {"inner sphere": 3025, "com guard": 3052, "clan": 3052}
"""The year of a list for which none is given, by the faction's organisation."""
MOST_FAULTS_SHOWN = 5
WHAT_TO_ADD = (
    "run `mechforge library add` on your MegaMek folder, which has the tables in data/forcegenerator, or on"
    " a reply that you have saved from the Master Unit List for the faction"
)

NO_FACTION_LIST = Code("no-faction-list", "No library holds a table or a reply that lists a faction's units.")
OUT_OF_ITS_TIME = Code("faction-out-of-its-time", "The faction does not exist in that year.")
FAR_TABLE = Code(
    "faction-table-far", "The library's nearest faction table is many years from the year wanted.", "warning"
)
_FAR_YEARS = 10
NO_SALVAGE = Code("no-salvage", "`--salvage` is given, and no table says what the faction captures.", "note")


@dataclass(frozen=True)
class FactionList:
    """What is fielded in a year, by the designs' names. With no `faction`, it is several factions' joined.

    `name` is what a roster calls the faction. `sources` are the files that the list was made from.
    """

    faction: Faction | None
    name: str
    year: int
    organisation: str
    rarities: Mapping[str, Rarity]
    sources: tuple[str, ...]
    warnings: tuple[Diagnostic, ...] = ()
    rating: str | None = None
    salvage: bool = False

    def weight(self, design: str) -> float:
        """A design's weight in a draw, which is 0 if it is not listed."""
        rarity = self.rarities.get(design)
        return rarity.weight if rarity else 0

    def shares(self, entries: Iterable[Entry]) -> dict[str, float]:
        """Each listed design's percentage of the draws among these that are of its kind."""
        by_name = {entry.name: entry for entry in entries if entry.name in self.rarities}
        return {name: 100 * share for name, share in _shares(self.rarities, by_name).items()}

    @property
    def in_words(self) -> str:
        """Whose list it is, and what it was made from."""
        made_from = listed(Path(source).name for source in self.sources)
        return f"the list for {self}{', with salvage' if self.salvage else ''} ({made_from})"

    def __str__(self) -> str:
        return f"{self.name} in {self.year}"


class Designs:
    """Designs that a list is made of, as the tables name them. `entries` are in order of preference."""

    def __init__(self, entries: Sequence[Entry], renames: Iterable[Source]) -> None:
        self._names = Names(entries, renames)
        self.by_name = {entry.name: entry for entry in reversed(entries)}
        self.with_own_lines = [entry for entry in self.by_name.values() if entry.availability]
        self.find: FindDesign = cache(self._find)

    def _find(self, name: str, kind: str) -> Entry | None:
        found = [entry for entry in self._names.match(name).entries if entry.kind == kind]
        # A plus sign tells some models apart, and a loose match passes over it.
        return min(found, key=lambda entry: entry.name.count("+") != name.count("+"), default=None)


class FactionLists:
    """The faction and era tables of some shelves. A year's table is read only when it is needed."""

    def __init__(self, shelves: Sequence[Shelf], ruleset: Ruleset) -> None:
        self._shelves = shelves
        self._ruleset = ruleset
        self._year_files: dict[int, Source] = {}
        for source in self._table_files():
            if year := table_files.year_of(source):
                self._year_files.setdefault(year, source)
        self._year_tables: dict[int, YearTable] = {}

    def _table_files(self) -> list[Source]:
        return [
            source for shelf in self._shelves for source in table_files.in_order_of_preference(shelf.tables)
        ]

    @property
    def years(self) -> list[int]:
        """The years that have a table."""
        return sorted(self._year_files)

    @cached_property
    def directory(self) -> Directory:
        """Raises InputError if a file of factions is damaged."""
        factions = [faction for shelf in self._shelves for faction in shelf.read_factions()]
        return Directory(factions, self._ruleset)

    @cached_property
    def eras(self) -> list[Era]:
        source = next(filter(table_files.holds_eras, self._table_files()), None)
        return known_eras(table_files.eras_in(source) if source else (), self._ruleset)

    @cached_property
    def replies(self) -> list[Reply]:
        sources = dict.fromkeys(source for shelf in self._shelves for source in shelf.unit_lists)
        return [read_reply(source, self.directory, self.eras) for source in sources]

    @property
    def factions(self) -> list[Faction]:
        """Those of the directory, and then any that only a reply names."""
        every = (*self.directory.factions, *(reply.faction for reply in self.replies))
        return list({faction.key: faction for faction in every}.values())

    @cached_property
    def _library_designs(self) -> Designs:
        return self.designs([entry for shelf in self._shelves for entry in shelf.entries])

    def designs(self, entries: Sequence[Entry]) -> Designs:
        """Some designs, which need not be in the library, made ready to be looked for in lists."""
        return Designs(entries, dict.fromkeys(source for shelf in self._shelves for source in shelf.renames))

    def find_faction(self, typed: str) -> Faction:
        """The faction of a key or name. Raises InputError, with suggestions, if there is none."""
        if not self.directory.called(typed):
            for reply in self.replies:
                if match_key(typed) in map(match_key, (reply.faction.name, Path(reply.source.label).name)):
                    return reply.faction
        try:
            return self.directory.find(typed, (reply.faction.name for reply in self.replies))
        except InputError as error:
            if self.years:
                raise
            unknown = error.diagnostics[0]
            remedy = f"only the best-known are named without MegaMek's tables: {WHAT_TO_ADD}"
            if unknown.help.endswith("?"):
                remedy = f"{unknown.help} If not, {remedy}"
            raise InputError(replace(unknown, help=remedy)) from None

    def year_asked_for(self, year: int | None, era: str | None, *factions: Faction) -> int | None:
        """The year that is given, or the one that stands for the era with these factions in it."""
        return year if era is None else year_for(find_era(era, self.eras), *factions)

    def usual_year(self, faction: Faction) -> int:
        """The year to take if none is given: that of the faction's saved reply, or else the best known."""
        for reply in self.replies:
            if reply.eras and reply.is_for(faction):
                return year_for(reply.eras[-1], faction)
        return faction.nearest_year(USUAL_YEARS[self.directory.organisation(faction)])

    def has_reply(self, faction: Faction) -> bool:
        return any(reply.is_for(faction) for reply in self.replies)

    def has_list(self, faction: Faction, year: int) -> bool:
        """Whether a table or a reply says what the faction fields in the year."""
        return bool(self._replies_for(faction, year) or (self.years and faction.exists_in(year)))

    def list_for(
        self,
        faction: Faction,
        year: int,
        *,
        rating: str | None = None,
        salvage: bool = False,
        designs: Designs | None = None,
    ) -> FactionList:
        """A faction's list, made of the library's designs unless others are given.

        Raises InputError if the faction does not exist then, or if nothing says what it fields.
        """
        designs = designs or self._library_designs
        replies = self._replies_for(faction, year)
        if not replies and not faction.exists_in(year):
            raise InputError(_out_of_its_time(faction, year))
        tables = self._tables_for(year)
        found = self._by_tables(faction, year, rating, designs)
        if not (tables or replies or self._by_tables(faction, year, rating, self._library_designs)):
            raise InputError(self._no_list(faction, year))
        if replies:
            found = as_the_replies_have_it(replies, found, designs.by_name, year)
        warnings = self._warnings(tables, year, designs)
        taken = self._salvage_of(faction, tables[0]) if salvage and tables else None
        if taken:
            found = self._with_salvage(found, taken, year, designs)
        elif salvage:
            warnings += (NO_SALVAGE(f"no table gives {faction.name} any salvage in {year}"),)

        sources = [reply.source.label for reply in replies]
        sources += [self._year_files[table.year].label for table in tables]
        return FactionList(
            faction=faction,
            name=self.directory.name_to_write(faction),
            year=year,
            organisation=self.directory.organisation(faction),
            rarities=found,
            sources=tuple(sources) or ("the designs' own `availability` lines",),
            warnings=warnings,
            rating=rating,
            salvage=taken is not None,
        )

    def list_among(self, fielded: FactionList, entries: Sequence[Entry]) -> FactionList:
        """The same faction's list, made of these designs in place of the library's."""
        assert fielded.faction
        designs = self.designs(entries)
        return self.list_for(
            fielded.faction, fielded.year, rating=fielded.rating, salvage=fielded.salvage, designs=designs
        )

    def joined_list(self, keys: Iterable[str], name: str, year: int) -> FactionList:
        """All that any of these factions fields in the year, by the tables, with an even share for each."""
        designs = self._library_designs
        factions = [faction for faction in map(self.directory.with_key, keys) if faction.exists_in(year)]
        parts = [(1.0, self._by_tables(faction, year, None, designs)) for faction in factions]
        tables = self._tables_for(year)
        return FactionList(
            faction=None,
            name=name,
            year=year,
            organisation="",
            rarities=_mixed(parts, designs),
            sources=tuple(self._year_files[table.year].label for table in tables),
            warnings=self._warnings(tables, year, designs),
        )

    def _tables_for(self, year: int) -> list[YearTable]:
        """The last table at or before the year, and the next if the year lies between. Or else the first."""
        wanted = [each for each in self.years if each <= year][-1:]
        if wanted != [year]:
            wanted += [each for each in self.years if each > year][:1]
        for each in wanted:
            if each not in self._year_tables:
                self._year_tables[each] = year_table(self._year_files[each])
        return [self._year_tables[each] for each in wanted]

    def _by_tables(
        self, faction: Faction, year: int, rating: str | None, designs: Designs
    ) -> dict[str, Rarity]:
        view = Standpoint(faction, year, self.directory.rating(faction, rating), self.directory)
        return rarities(view, self._tables_for(year), designs.find, designs.with_own_lines)

    def _replies_for(self, faction: Faction, year: int) -> list[Reply]:
        """The faction's own replies for the year, and if it has any, those of its general lists."""
        current = [reply for reply in self.replies if reply.covers(year)]
        own = [reply for reply in current if reply.is_for(faction)]
        parents = self.directory.lineage(faction)[1:]
        general = [reply for reply in current if reply.is_general and any(map(reply.is_for, parents))]
        return own + general if own else []

    def _salvage_of(self, faction: Faction, table: YearTable) -> Salvage | None:
        """What the faction takes from others or, if the table does not say, what its parent does."""
        stated = (table.salvage.get(each.key) for each in self.directory.lineage(faction))
        return next((each for each in stated if each and sum(each.shares.values())), None)

    def _with_salvage(
        self, own: dict[str, Rarity], salvage: Salvage, year: int, designs: Designs
    ) -> dict[str, Rarity]:
        parts = [(100 - salvage.percent, own)]
        for key, share in salvage.shares.items():
            theirs = self._by_tables(self.directory.with_key(key), year, None, designs)
            parts.append((salvage.percent * share / sum(salvage.shares.values()), theirs))
        return {
            name: Rarity(mixed.weight, own[name].word if name in own else "salvage")
            for name, mixed in _mixed(parts, designs).items()
        }

    def _warnings(self, tables: Sequence[YearTable], year: int, designs: Designs) -> tuple[Diagnostic, ...]:
        found = [fault for table in tables for fault in table.faults]
        for entry in designs.with_own_lines:
            found += damaged_codes(codes_of(entry, year))
        found = found[:MOST_FAULTS_SHOWN]
        if len(tables) == 1 and abs(tables[0].year - year) > _FAR_YEARS:
            message = f"the library's nearest faction table to {year} is that of {tables[0].year}"
            found.append(
                FAR_TABLE(message, help="add a whole MegaMek install, which has a table for every era")
            )
        return tuple(found)

    def _no_list(self, faction: Faction, year: int) -> Diagnostic:
        message = f"no library says what {faction.name} fields in {year}"
        if eras := [era.name for reply in self.replies if reply.is_for(faction) for era in reply.eras]:
            message += f"; its saved replies are for {listed(dict.fromkeys(eras))}"
        elif self.replies:
            others = listed(dict.fromkeys(f"`{reply.faction.name}`" for reply in self.replies))
            message += f"; the saved replies are for {others}, by their queries or else by their files' names"
        return NO_FACTION_LIST(message, help=WHAT_TO_ADD)


def _mixed(parts: Iterable[tuple[float, Mapping[str, Rarity]]], designs: Designs) -> dict[str, Rarity]:
    """Several lists as one, in which each has its share of the draws for every kind of unit."""
    weights: dict[str, float] = {}
    for share, part in parts:
        for name, within_part in _shares(part, designs.by_name).items():
            weights[name] = weights.get(name, 0) + share * within_part
    return {name: Rarity(weight) for name, weight in weights.items() if weight}


def _shares(found: Mapping[str, Rarity], entries: Mapping[str, Entry]) -> dict[str, float]:
    """Each design's fraction of the weight of all those of its kind."""
    weights = {name: rarity.weight for name, rarity in found.items() if name in entries}
    totals: dict[str, float] = defaultdict(float)
    for name, weight in weights.items():
        totals[entries[name].kind] += weight
    return {name: weight / totals[entries[name].kind] for name, weight in weights.items()}


def _out_of_its_time(faction: Faction, year: int) -> Diagnostic:
    message = f"{faction.name} does not exist in {year}; its years are {faction.years_in_words}"
    remedy = f"choose another faction, or a year such as {faction.nearest_year(year)}"
    return OUT_OF_ITS_TIME(message, help=remedy)
