"""A ruleset: the bundled tables, with a user's overlays if any. It is passed around as a value."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.rulesets import components
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.components import Armor, Cockpit, Components, Engine, Gyro, Structure
from mechforge.rulesets.quirks import Quirks
from mechforge.rulesets.table import Table, load_table

DATA_VERSION = "2"
"""Raised whenever a bundled table changes a result. Sheets print it, and the library re-indexes on it."""

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Ruleset:
    """Tables load when first used. It pickles as its folder's path, so it is cheap to send to a worker."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self.findings: list[Diagnostic] = []
        """What is not used of the overlays that have been read so far."""
        self.overlays: dict[str, Path] = {}
        if folder:
            from mechforge.rulesets.overlay import find_overlays

            self.overlays = find_overlays(folder, self.findings)
        self._tables: dict[str, Table] = {}
        self._parsed: dict[object, Any] = {}

    def __reduce__(self) -> tuple[object, tuple[Path | None]]:
        return load_ruleset, (self.folder,)

    def table(self, name: str) -> Table:
        if name not in self._tables:
            table = load_table(name)
            if name in self.overlays:
                from mechforge.rulesets.overlay import lay_over

                table = lay_over(table, self.overlays[name], self.findings)
            self._tables[name] = table
        return self._tables[name]

    def parsed(self, parse: Callable[["Ruleset", *Arguments], T], *arguments: *Arguments) -> T:
        """`parse(self, *arguments)`, worked out once: how a layer above keeps its own form of a table."""
        key = (parse, *arguments)
        if key not in self._parsed:
            self._parsed[key] = parse(self, *arguments)
        result: T = self._parsed[key]
        return result

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.table)

    @cached_property
    def engines(self) -> Components[Engine]:
        return Components(self.table("engines"), components.engine_of)

    @cached_property
    def gyros(self) -> Components[Gyro]:
        return Components(self.table("gyros"), components.gyro_of)

    @cached_property
    def cockpits(self) -> Components[Cockpit]:
        return Components(self.table("cockpits"), components.cockpit_of)

    @cached_property
    def structures(self) -> Components[Structure]:
        return Components(self.table("structures"), components.structure_of)

    @cached_property
    def armors(self) -> Components[Armor]:
        return Components(self.table("armors"), components.armor_of)

    @cached_property
    def quirks(self) -> Quirks:
        return Quirks(self.table("quirks"))


def load_ruleset(folder: Path | None = None) -> Ruleset:
    """The ruleset with the overlays that are now in `folder`.

    It is the same object until one of their files is edited, added or removed. So whatever is cached for a
    ruleset is worked out again after a change, and only then.
    """
    if folder is None:
        return _bundled_ruleset()
    return _overlaid_ruleset(folder, folder.resolve(), _versions_of_files(folder))


@cache
def _bundled_ruleset() -> Ruleset:
    return Ruleset()


@lru_cache(maxsize=8)
def _overlaid_ruleset(folder: Path, _resolved: Path, _versions: object) -> Ruleset:
    """Messages name the folder as it was typed, which means another after a change of directory."""
    return Ruleset(folder)


def _versions_of_files(folder: Path) -> frozenset[tuple[str, int, int, int]]:
    """The name, times and size of each table in a folder. Reading the tables reports any that is missing."""
    from mechforge.rulesets.overlay import SUFFIXES

    versions = set()
    with suppress(OSError):
        for path in folder.iterdir():
            if path.suffix.lower() in SUFFIXES and path.exists():
                status = path.stat()
                versions.add((path.name, status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    return frozenset(versions)
