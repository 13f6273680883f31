"""Finding the files that an input stands for: itself, a folder's, or an archive's, read in place."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.fence import check_fence
from mechforge.core.files import MEGABYTE, UNREADABLE, read_bytes, system_fault
from mechforge.core.ledger import note_input

DESIGN_SUFFIXES = (".yaml", ".yml", ".mtf", ".ssw", ".blk")
_BEFORE_CONFIGURATION = re.compile(r"\.(?:yaml|yml|mtf|ssw|blk)#", re.I)


class Source(NamedTuple):
    """A file, or a member of the archive at `path`. `configuration` picks one of an OmniMech's."""

    path: str
    member: str = ""
    configuration: str = ""

    @property
    def label(self) -> str:
        return f"{self.path}/{self.member}" if self.member else self.path

    @property
    def suffix(self) -> str:
        return _suffix(self.member or self.path)

    def read(self, limit: int = MEGABYTE) -> bytes:
        if not self.member:
            return read_bytes(Path(self.path), limit)
        note_input(self.path)
        from mechforge.formats.archive import read_member

        return read_member(self.path, self.member, limit)


def source_at(path: Path) -> Source:
    """The file at a path, which may lead into an archive, as in `units.zip/meks/Atlas.mtf`."""
    file = split_configuration(str(path))
    path = Path(file.path)
    for parent in path.parents:
        if parent.suffix.lower() == ".zip" and os.path.isfile(parent):  # noqa: PTH113 - it never raises
            return Source(str(parent), path.relative_to(parent).as_posix(), file.configuration)
    return file


@dataclass(eq=False, repr=False)
class Found:
    """`skipped` counts files of other kinds by suffix; `diagnostics` names what could not be opened."""

    sources: list[Source] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def discover(path: Path, suffixes: tuple[str, ...] = DESIGN_SUFFIXES, also: tuple[str, ...] = ()) -> Found:
    """The files under a path, sorted, at any depth. A file that is named outright is taken whatever it is.

    Files that end as in `also` are taken from folders, but not from archives.
    """
    found = Found()
    # Unlike Path's, this test does not raise for a name that is too long or a folder that is locked.
    if os.path.isdir(path):  # noqa: PTH112
        check_fence(path)

        def unreadable(error: OSError) -> None:
            found.diagnostics += system_fault(
                UNREADABLE, "read the folder", error.filename, error
            ).diagnostics

        for folder, folders, files in os.walk(path, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not _hidden(name))
            for name in sorted(name for name in files if not _hidden(name)):
                _add(found, f"{folder}{os.sep}{name}", suffixes, also)
    elif path.suffix.lower() == ".zip":
        _add(found, str(path), suffixes)
    else:
        found.sources.append(split_configuration(str(path)))
    return found


def split_configuration(written: str) -> Source:
    """The file that a path means, with the configuration that follows it in `omni.yaml#Prime`.

    A file or folder that really has the whole name is taken as it is.
    """
    readings = [
        Source(written[: mark.end() - 1], configuration=written[mark.end() :].strip())
        for mark in _BEFORE_CONFIGURATION.finditer(written)
    ]
    # Unlike Path's, the tests of os.path do not raise for a name that is too long for a file.
    if not readings or os.path.exists(written):  # noqa: PTH110
        return Source(written)
    for reading in reversed(readings):
        if os.path.isfile(reading.path):  # noqa: PTH113
            return reading
    return Source(written) if written.lower().endswith(DESIGN_SUFFIXES) else readings[-1]


def names_a_design_file(written: str) -> bool:
    """Whether a design is given by its file, with or without a configuration, and not by its name."""
    return written.lower().endswith(DESIGN_SUFFIXES) or bool(_BEFORE_CONFIGURATION.search(written))


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()  # noqa: PTH122 - a Path for each file slows a batch


def _hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _add(found: Found, path: str, suffixes: tuple[str, ...], also: tuple[str, ...] = ()) -> None:
    suffix = _suffix(path)
    if suffix in suffixes or suffix in also:
        found.sources.append(Source(path))
    elif suffix == ".zip":
        try:
            _add_members(found, path, suffixes)
        except InputError as error:
            found.diagnostics += error.diagnostics
    else:
        found.skipped[suffix] += 1


def _add_members(found: Found, path: str, suffixes: tuple[str, ...]) -> None:
    from mechforge.formats.archive import member_names

    def is_listed(name: str) -> bool:
        return not any(_hidden(part) for part in name.split("/") if part not in (".", ".."))

    def is_wanted(name: str) -> bool:
        return _suffix(name) in suffixes

    names = member_names(path, is_listed, is_wanted)
    found.sources += sorted({Source(path, name) for name in names if is_wanted(name)})
    found.skipped.update(_suffix(name) for name in names if not is_wanted(name))
