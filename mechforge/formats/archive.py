"""Listing and reading the files of a .zip archive in place, within limits."""

import errno
import os
import struct
import zipfile
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.fence import check_fence
from mechforge.core.files import MEGABYTE, UNREADABLE, system_fault, too_large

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


def read_member(path: str, name: str, limit: int) -> bytes:
    """The bytes of one file in an archive. Raises InputError if there are more than `limit`."""
    label = f"{path}/{name}"
    try:
        archive = _open(path)
        member = archive.getinfo(name)
        # Python unpacks the other methods without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _needs_unpacking(label, "it is not packed by the usual method, Deflate")
        if member.flag_bits & _ENCRYPTED:
            raise _needs_unpacking(label, "it has a password")
        with archive.open(member) as stream:
            data = stream.read(limit + 1)
    except _ZIP_ERRORS as error:
        raise _archive_fault("unpack the file", label, error) from None
    if len(data) > limit:
        raise too_large(label, limit)
    return data


def member_names(path: str, is_listed: Callable[[str], bool], is_wanted: Callable[[str], bool]) -> list[str]:
    """The names of an archive's listed files. Only the wanted ones count toward its unpacked size."""
    try:
        everything = _open(path).infolist()
    except _ZIP_ERRORS as error:
        raise _archive_fault("open the archive", path, error) from None
    members = [
        info for info in everything if info.filename and not info.is_dir() and is_listed(info.filename)
    ]
    unpacked = sum(info.file_size for info in members if is_wanted(info.filename))
    if len(members) > MOST_MEMBERS or unpacked > LARGEST_ARCHIVE:
        raise _past_the_limit(path)
    return [info.filename for info in members]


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
    check_fence(path)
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
