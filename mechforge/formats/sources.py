"""Finding the files that an input stands for: itself, a folder's, or an archive's, read in place."""

import errno
import os
import re
import struct
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.files import MEGABYTE, UNREADABLE, read_bytes, system_fault, too_large
from mechforge.core.ledger import note_input

DESIGN_SUFFIXES = (".yaml", ".yml", ".mtf", ".ssw", ".blk")
_BEFORE_CONFIGURATION = re.compile(r"\.(?:yaml|yml|mtf|ssw|blk)#", re.I)
LARGEST_ARCHIVE = 500 * MEGABYTE
LARGEST_DIRECTORY = 16 * MEGABYTE
MOST_MEMBERS = 100_000
_ENCRYPTED = 0x1
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    KeyError,
    zlib.error,
    struct.error,
    OverflowError,
)

ARCHIVE_LIMIT = Code(
    "archive-too-large", "An archive holds over 100,000 files, or over 500 MB packed or in unpacked designs."
)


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
        try:
            archive = _open(self.path)
            member = archive.getinfo(self.member)
            # Python unpacks the other methods without a bound on memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _needs_unpacking(self.label, "it is not packed by the usual method, Deflate")
            if member.flag_bits & _ENCRYPTED:
                raise _needs_unpacking(self.label, "it has a password")
            with archive.open(member) as stream:
                data = stream.read(limit + 1)
        except _ZIP_ERRORS as error:
            raise _archive_fault("unpack the file", self.label, error) from None
        if len(data) > limit:
            raise too_large(self.label, limit)
        return data


def source_at(path: Path) -> Source:
    """The file at a path, which may lead into an archive, as in `units.zip/meks/Atlas.mtf`."""
    file = split_configuration(str(path))
    path = Path(file.path)
    for parent in path.parents:
        if parent.suffix.lower() == ".zip" and os.path.isfile(parent):  # noqa: PTH113 - it never raises
            return Source(str(parent), path.relative_to(parent).as_posix(), file.configuration)
    return file


@dataclass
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
        except _ZIP_ERRORS as error:
            found.diagnostics += _archive_fault("open the archive", path, error).diagnostics
    else:
        found.skipped[suffix] += 1


def _add_members(found: Found, path: str, suffixes: tuple[str, ...]) -> None:
    members = [
        info
        for info in _open(path).infolist()
        if info.filename
        and not info.is_dir()
        and not any(_hidden(part) for part in info.filename.split("/") if part not in (".", ".."))
    ]
    wanted = [info for info in members if _suffix(info.filename) in suffixes]
    if len(members) > MOST_MEMBERS or sum(info.file_size for info in wanted) > LARGEST_ARCHIVE:
        raise _past_the_limit(path)
    found.sources += sorted({Source(path, info.filename) for info in wanted})
    found.skipped.update(suffix for info in members if (suffix := _suffix(info.filename)) not in suffixes)


def _needs_unpacking(label: str, cause: str) -> InputError:
    remedy = "unpack the archive and give the folder"
    return InputError(UNREADABLE(f"cannot unpack the file: {cause}", Place(label), remedy))


def _archive_fault(action: str, label: str, error: Exception) -> InputError:
    """Either the system would not give the archive, or it is damaged."""
    # A damaged archive can send the reader to a place before its start, which the system calls invalid.
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        return system_fault(UNREADABLE, action, label, error)
    message = f"cannot {action}: {str(error) or 'it is cut short'}"
    return InputError(UNREADABLE(message, Place(label), "download or pack it again"))


def _past_the_limit(path: str) -> InputError:
    message = f"the archive is past the limit of {MOST_MEMBERS:,} files or {LARGEST_ARCHIVE // MEGABYTE} MB"
    return InputError(ARCHIVE_LIMIT(message, Place(path), "split it, or unpack it and give the folder"))


def _open(path: str) -> zipfile.ZipFile:
    status = os.stat(path)  # noqa: PTH116 - a Path for each file slows a batch
    if status.st_size > LARGEST_ARCHIVE:
        raise _past_the_limit(path)
    # A forked worker must not share its parent's file position.
    return _open_once(path, status.st_mtime_ns, status.st_size, os.getpid())


@lru_cache(maxsize=4)
def _open_once(path: str, _modified: int, _size: int, _process: int) -> zipfile.ZipFile:
    with Path(path).open("rb") as stream:
        # ZipFile lists every member as it opens, at about 500 bytes each, so ask first how long the list is.
        record = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    if record and record[zipfile._ECD_SIZE] > LARGEST_DIRECTORY:  # type: ignore[attr-defined]
        raise _past_the_limit(path)
    return zipfile.ZipFile(path)
