"""One folder or archive of the library. Its index is cached, and only files that changed are read again."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.garbage import without_collection
from mechforge.core.progress import Progress, no_progress
from mechforge.core.version import __version__
from mechforge.core.workers import in_parallel
from mechforge.formats.sources import DESIGN_SUFFIXES, Source, discover
from mechforge.kinds.registry import KINDS
from mechforge.library import cache, table_files
from mechforge.library.entry import Entry, entry_of
from mechforge.library.loading import load_designs
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import DATA_VERSION
from mechforge.rulesets.table import TABLES
from mechforge.units.factions import Faction

CACHE_FORMAT = 7
RENAMES = "name_changes.txt"
_WANTED = (*DESIGN_SUFFIXES, ".zip", ".json", RENAMES)


class _Indexed(NamedTuple):
    """What one file or archive holds. `based` members are `based_on` another design, so cannot be cached.

    `factions` holds those of each member that describes some, since reading hundreds of them is slow.
    """

    stamp: list[int]
    entries: list[Entry]
    based: list[str]
    unread: list[str]
    renames: list[str]
    unit_lists: list[str]
    tables: list[str]
    factions: dict[str, list[Faction]]


@dataclass(eq=False, repr=False)
class Shelf:
    """The index of one folder or archive.

    `based` designs are built on others, and still to be indexed. `unread` files gave no design.
    `unit_lists` are replies that were saved from the Master Unit List. `tables` are MegaMek's faction and era
    tables, in the library or beside it.
    """

    path: Path
    entries: list[Entry] = field(default_factory=list)
    based: list[Source] = field(default_factory=list)
    unread: list[Source] = field(default_factory=list)
    renames: list[Source] = field(default_factory=list)
    unit_lists: list[Source] = field(default_factory=list)
    tables: list[Source] = field(default_factory=list)
    stamps: dict[str, list[int]] = field(default_factory=dict)
    indexed_factions: dict[Source, list[Faction]] = field(default_factory=dict)

    @property
    def table_years(self) -> list[int]:
        """The years for which it has a faction table."""
        return sorted({year for source in self.tables if (year := table_files.year_of(source))})

    @property
    def faction_count(self) -> int:
        described = (Faction._make(each) for factions in self.indexed_factions.values() for each in factions)
        return len({faction.key for faction in described})

    @property
    def has_eras(self) -> bool:
        return any(map(table_files.holds_eras, self.tables))

    def read_factions(self) -> list[Faction]:
        """The factions that its tables describe, the preferred first. Raises InputError if one is damaged."""
        factions: list[Faction] = []
        for source in filter(table_files.holds_factions, table_files.in_order_of_preference(self.tables)):
            if source in self.indexed_factions:
                factions += map(Faction._make, self.indexed_factions[source])
            else:
                factions += table_files.factions_in(source)
        return factions

    def has_changed(self) -> bool:
        """Whether any of its files has been edited, added or removed since it was read."""
        return _stamps(self.path) != self.stamps


def read_shelf(
    root: Path, tables: Path | None, jobs: int | None = None, progress: Progress = no_progress
) -> Shelf:
    """Index a folder or archive, reading only the files that have changed since it was last cached."""
    root = root.absolute()
    file = cache.cache_file(str(root), str(tables))
    version = [
        CACHE_FORMAT,
        str(root),
        str(tables),
        __version__,
        DATA_VERSION,
        list(KINDS),
        _edit_times(TABLES),
        _edit_times(tables) if tables else 0,
    ]
    with without_collection():
        known, stamps = _load(file, version), _stamps(root)
    stale = {path: stamp for path, stamp in stamps.items() if path not in known or known[path].stamp != stamp}
    if stale or len(known) != len(stamps):
        known = {path: known[path] for path in stamps if path not in stale}
        known |= _index(stale, tables, jobs, progress, f"Indexing {root.name}")
        cache.save(file, version, known)

    shelf = Shelf(root, stamps=stamps)
    for path in stamps:
        indexed = known[path]
        shelf.entries += indexed.entries
        if indexed.based or indexed.unread or indexed.renames or indexed.unit_lists or indexed.tables:
            shelf.based += (Source(path, member) for member in indexed.based)
            shelf.unread += (Source(path, member) for member in indexed.unread)
            shelf.renames += (Source(path, member) for member in indexed.renames)
            shelf.unit_lists += (Source(path, member) for member in indexed.unit_lists)
            shelf.tables += (Source(path, member) for member in indexed.tables)
            for member, factions in indexed.factions.items():
                shelf.indexed_factions[Source(path, member)] = factions
    # MegaMek keeps its list of renames beside its archive and folders of units.
    if (root.parent / RENAMES).is_file() and root.name != RENAMES:
        shelf.renames.append(Source(str(root.parent / RENAMES)))
    return shelf


def _edit_times(folder: Path) -> int:
    """A number that changes whenever a file in the folder is edited, added or removed."""
    with os.scandir(folder) as files:
        return sum(file.stat().st_mtime_ns for file in files if file.is_file())


def _load(file: Path, version: list[Any]) -> dict[str, _Indexed]:
    """What the cache knows: nothing, if it is missing, damaged or out of date."""
    with suppress(ValueError, TypeError, AttributeError):
        return {
            path: _Indexed(stamp, list(map(Entry._make, entries)), *rest)
            for path, (stamp, entries, *rest) in (cache.load(file, version) or {}).items()
        }
    return {}


def _stamps(root: Path) -> dict[str, list[int]]:
    """Each file that could matter, in order, with what shows that it has changed."""
    stamps: dict[str, list[int]] = {}

    def visit(folder: str, wanted: tuple[str, ...]) -> None:
        with os.scandir(folder) as listing:
            files = {file.name: file for file in listing if not file.name.startswith((".", "__MACOSX"))}
        for name in sorted(files):
            file = files[name]
            try:
                if file.is_dir(follow_symlinks=False):
                    visit(file.path, wanted)
                elif name.lower().endswith(wanted) or table_files.is_table(file.path):
                    stamps[file.path] = _stamp(file.stat())
            except OSError:
                stamps[file.path] = []

    with suppress(OSError):
        if root.is_dir():
            visit(str(root), _WANTED)
        else:
            stamps[str(root)] = _stamp(root.stat())
    for folder in table_files.folders_beside(root) if root.exists() else ():
        with suppress(OSError):
            visit(str(folder), wanted=())
    return stamps


def _stamp(status: os.stat_result) -> list[int]:
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]


def _index(
    stale: dict[str, list[int]],
    tables: Path | None,
    jobs: int | None,
    progress: Progress,
    label: str,
) -> dict[str, _Indexed]:
    from mechforge.library.official import is_unit_list

    indexed = {path: _Indexed(stamp, [], [], [], [], [], [], {}) for path, stamp in stale.items()}
    sources = []
    for path in stale:
        found = discover(Path(path), (*DESIGN_SUFFIXES, ".txt", ".json", ".xml"))
        if found.diagnostics:
            indexed[path].unread.append("")
        for source in found.sources:
            if table_files.is_table(source.label):
                _index_table(source, indexed[path])
            elif source.suffix == ".json":
                if is_unit_list(source):
                    indexed[path].unit_lists.append(source.member)
            elif source.suffix == ".xml":
                continue
            elif source.suffix != ".txt":
                sources.append(source)
            elif not source.member or source.member.lower().endswith(RENAMES):
                indexed[path].renames.append(source.member)
    with progress(label, len(sources)) as advance:
        results = in_parallel(partial(_entries, settings=Settings(tables)), sources, jobs)
        for source, entries in zip(sources, results, strict=True):
            own = indexed[source.path]
            if entries:
                own.entries.extend(entries)
            elif entries is None:
                own.based.append(source.member)
            else:
                own.unread.append(source.member)
            advance(1)
    return indexed


def _index_table(source: Source, indexed: _Indexed) -> None:
    indexed.tables.append(source.member)
    if table_files.holds_factions(source):
        # A damaged file is read again when it is needed, and is reported then.
        with suppress(InputError):
            indexed.factions[source.member] = table_files.factions_in(source)


def _entries(source: Source, settings: Settings) -> list[Entry] | None:
    """The entries of a file's designs, or None if it is based on a design in the library."""
    asked: list[str] = []
    designs = load_designs(source, settings, asked.append)
    if asked:
        return None
    return [entry for checked in designs if (entry := entry_of(checked, source, settings.ruleset))]
