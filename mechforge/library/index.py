"""The library: designs found by name among this run's folders, the saved ones and the bundled ones."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.files import bundled
from mechforge.core.ledger import separate_ledger
from mechforge.core.progress import Progress, no_progress
from mechforge.core.text import listed, match_key
from mechforge.formats.sources import Source
from mechforge.library.loading import Checked, load_designs
from mechforge.library.settings import Settings
from mechforge.units.built import BuiltDesign

if TYPE_CHECKING:
    from mechforge.library.entry import Entry
    from mechforge.library.factions.lists import FactionLists
    from mechforge.library.names import Names
    from mechforge.library.official import OfficialList
    from mechforge.library.shelf import Shelf

_LIKE_A_PATH = r"(?i)^[.~]*[/\\]|^[a-z]:[/\\]|[/\\]$|\.(blk|txt|xml|json|jsonl|pdf|html|hmp)$"
"""No library would mend these. A slash within a name does not tell, since some models have one."""
MOST_SUGGESTED = 50
"""Finding near names is slow, so only this many unknown names in a run get suggestions."""
_BUNDLED = ("mechs", "units")
"""The folders of the bundled designs. The second has a folder for each other kind."""
_PREFERRED = {"yaml": 0, ".yml": 0, ".mtf": 1, ".ssw": 2}
"""By the last four letters of a file's name."""

UNKNOWN_DESIGN = Code("unknown-design", "No file and no design in the library has that name.")
AMBIGUOUS = Code("ambiguous-design", "A name that is not exact could mean several designs.")
INEXACT = Code(
    "inexact-name", "A design was found by an old name, its other Clan name, or another spelling.", "note"
)
REPEATED = Code("repeated-name", "One library has several files for a name; the one taken is named.", "note")


class Library:
    """Designs by name, from every folder and archive in use. It reads nothing until it is asked."""

    def __init__(
        self,
        settings: Settings,
        jobs: int | None = None,
        progress: Progress | None = None,
        *,
        only_bundled: bool = False,
    ) -> None:
        self.settings = settings
        self.progress = progress or no_progress
        self._jobs = jobs
        self._only_bundled = only_bundled
        self._loaded: dict[Source, list[Checked]] = {}
        self._loading: list[Source] = []
        self._names: Names | None = None
        self._unknown = 0

    @cached_property
    def paths(self) -> list[Path]:
        """Its folders and archives, in order of preference."""
        return self._paths_now()

    def _paths_now(self) -> list[Path]:
        from mechforge.library.home import saved_libraries

        own = () if self._only_bundled else (*self.settings.libraries, *saved_libraries())
        paths = (*own, *(bundled("designs") / folder for folder in _BUNDLED))
        return list(dict.fromkeys(path.absolute() for path in paths))

    def is_out_of_date(self) -> bool:
        """Whether a library has been added or removed, or a file in one changed, since it was indexed."""
        if self._names is None:
            return False
        return self.paths != self._paths_now() or any(shelf.has_changed() for shelf in self._shelves)

    def begin_run(self, progress: Progress) -> None:
        """Use the library for another piece of work, which has its own progress and share of suggestions."""
        self.progress = progress
        self._unknown = 0

    def allowing_illegal(self) -> "Library":
        """This library for forces that may field illegal designs. It shares the index, and what is loaded."""
        self._index()
        lenient = copy(self)
        lenient.settings = replace(self.settings, allow_illegal=True)
        return lenient

    def keep_at_most(self, files: int) -> None:
        """Forget all but the latest files that were loaded, so that a long run does not fill the memory."""
        if not self._loading:
            for source in list(self._loaded)[:-files]:
                del self._loaded[source]

    @cached_property
    def _shelves(self) -> "list[Shelf]":
        from mechforge.library.shelf import read_shelf

        return [read_shelf(path, self.settings.tables, self._jobs, self.progress) for path in self.paths]

    @property
    def shelves(self) -> "list[Shelf]":
        self._index()
        return self._shelves

    @property
    def entries(self) -> "list[Entry]":
        """One for each name: the design that the name loads. With `--official`, only the listed ones."""
        first: dict[str, Entry] = {}
        for shelf in self.shelves:
            for entry in shelf.entries:
                first.setdefault(entry.name, entry)
        entries = self.official.priced(first.values()) if self.official else first.values()
        return sorted(entries, key=lambda entry: entry.name.casefold())

    @cached_property
    def official(self) -> "OfficialList | None":
        """The official figures, if the run asks for them. Raises InputError if it has none to give."""
        if not self.settings.official or self._only_bundled:
            return None
        from mechforge.library.official import OfficialList

        return OfficialList(reply for shelf in self.shelves for reply in shelf.unit_lists)

    @cached_property
    def factions(self) -> "FactionLists":
        """What each faction fields, as far as the libraries say."""
        from mechforge.library.factions.lists import FactionLists

        return FactionLists(self.shelves, self.settings.ruleset)

    def entries_of(self, kind: str) -> "list[Entry]":
        """The entries of one kind of unit."""
        return [entry for entry in self.entries if entry.kind == kind]

    def called(self, name: str) -> "Sequence[Entry]":
        """The designs that a name could mean, the likeliest first."""
        return self._index().match(" ".join(name.split())).entries

    def load(self, name: str) -> Checked:
        """The design of that name, checked. Raises InputError, with suggestions, if there is none."""
        name = " ".join(name.split())
        found, how = self._index().match(name)
        # A design may be based on another of its own name, further down.
        found = [entry for entry in found if entry.source not in self._loading]
        if not found:
            raise self._not_found(name)
        entry = found[0]
        # A plus sign tells some models apart, and `match_key` drops it.
        models = {(match_key(other.model), other.model.count("+"), other.tons) for other in found}
        if how and len(models) > 1:
            names = listed(dict.fromkeys(f"`{other.name}`" for other in found), "or")
            raise InputError(AMBIGUOUS(f"`{name}` could be {names}", help="write one of those in full"))
        designs = self._read(entry.source)
        checked = next((each for each in designs if each.design and each.name == entry.name), designs[0])

        notes = [INEXACT(f"`{name}` is taken as `{entry.name}`: {how}")] if how else []
        shelf = next(shelf for shelf in self._shelves if Path(entry.path).is_relative_to(shelf.path))
        twins = sum(
            other.name == entry.name and Path(other.path).is_relative_to(shelf.path) for other in found
        )
        if twins > 1:
            message = f"{twins} files are called `{entry.name}`; {entry.source.label} is taken"
            notes.append(REPEATED(message, help="give the path of another to use that"))
        return replace(checked, diagnostics=(*notes, *checked.diagnostics)) if notes else checked

    def find_design(self, name: str) -> BuiltDesign | None:
        """The design of that name, legal or not, or None if there is none."""
        try:
            return self.load(name).design
        except InputError:
            return None

    def _read(self, source: Source) -> list[Checked]:
        if source not in self._loaded:
            self._loading.append(source)
            try:
                self._loaded[source] = load_designs(source, self.settings, self.find_design)
            finally:
                self._loading.pop()
        return self._loaded[source]

    def _index(self) -> "Names":
        if self._names is None:
            # A file that is read only to be indexed is no input. One that is used is read again.
            with separate_ledger():
                self._names = self._sorted()
                while self._index_based():
                    self._names = self._sorted()
            self._loaded.clear()
        return self._names

    def _sorted(self) -> "Names":
        """Within a library a legal design comes first, then YAML, MTF, SSW and BLK, then by path."""
        from mechforge.library.names import Names

        for shelf in self._shelves:
            shelf.entries.sort(
                key=lambda e: (not e.valid, _PREFERRED.get((e.member or e.path)[-4:].lower(), 3))
            )
        entries = [entry for shelf in self._shelves for entry in shelf.entries]
        return Names(entries, dict.fromkeys(source for shelf in self._shelves for source in shelf.renames))

    def _index_based(self) -> bool:
        """Index each design whose base can now be found. Returns whether there was one."""
        from mechforge.library.entry import entry_of

        grown = False
        for shelf in self._shelves:
            for source in list(shelf.based):
                made = (entry_of(checked, source, self.settings.ruleset) for checked in self._read(source))
                if entries := [entry for entry in made if entry]:
                    shelf.entries += entries
                    shelf.based.remove(source)
                    grown = True
                else:
                    del self._loaded[source]
        return grown

    def near(self, name: str) -> list[str]:
        """The names that may be meant by one that no design has."""
        return self._index().near(name)

    def _not_found(self, name: str) -> InputError:
        if re.search(_LIKE_A_PATH, name):
            return InputError(
                UNKNOWN_DESIGN(f"there is no file, folder or design called `{name}`", help="check its path")
            )
        self._unknown += 1
        near = self.near(name) if self._unknown <= MOST_SUGGESTED else []
        remedies = [f"did you mean {listed([f'`{each}`' for each in near], 'or')}?"] if near else []
        if gone := [str(path) for path in self.paths if not path.exists()]:
            remedies.append(f"the library {listed(gone)} is missing")
        elif len(self.paths) == len(_BUNDLED) or not near:
            remedies.append("`mechforge library add FOLDER` adds your MegaMek or SSW designs")
        message = f"there is no design called `{name}` in the library"
        return InputError(UNKNOWN_DESIGN(message, help=" ".join(remedies).replace("? ", "? If not, ", 1)))
