"""Files that were deleted or replaced in the workbench, kept so that they can be got back.

Each lies at its old path within a folder of its own, which is named for the time, in `.mechforge-trash`.
"""

import os
import re
import shutil
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from mechforge.app.folder import Folder
from mechforge.core.diagnostic import InputError, Place
from mechforge.core.fence import outside
from mechforge.core.files import UNREADABLE, UNWRITABLE, system_fault

TRASH = ".mechforge-trash"
_KEY = re.compile(r"\d{19}", re.ASCII)
"""Nanoseconds since 1970."""


class Deleted(NamedTuple):
    """A file in the trash. `path` is where it was, and `key` tells it from others that had that path."""

    key: str
    path: str
    when: datetime


def delete(folder: Folder, path: str, *, keep_in_place: bool = False) -> Deleted:
    """Move a file to the trash. With `keep_in_place` it is copied there, as before it is replaced."""
    file = folder.own_file(path)
    if not folder.has(path):
        raise InputError(
            UNREADABLE("there is no such file", Place(path), "it may have been moved or deleted")
        )
    now = time.time_ns()
    while (_trash_of(folder) / str(now)).exists():
        now += 1  # The clock of Windows is coarse.
    kept = _trash_of(folder) / str(now) / path
    try:
        kept.parent.mkdir(parents=True)
        (shutil.copy2 if keep_in_place else shutil.move)(file, kept)
    except OSError as error:
        raise system_fault(UNWRITABLE, "move the file to the trash", path, error) from None
    return _deleted(str(now), path)


def deleted_files(folder: Folder) -> list[Deleted]:
    """All that the trash holds, the latest first."""
    trash = _trash_of(folder)
    found = []
    for within, _, names in os.walk(trash):
        for name in names:
            key, *parts = Path(within, name).relative_to(trash).parts
            if _KEY.fullmatch(key) and parts and not name.startswith("."):
                found.append(_deleted(key, "/".join(parts)))
    return sorted(found, reverse=True)


def restore(folder: Folder, key: str) -> str:
    """Put a file back, and give its path. If another file has its old one, it gets a number."""
    deleted = next((each for each in deleted_files(folder) if each.key == key), None)
    if deleted is None:
        raise InputError(UNREADABLE("this file is no longer in the trash", help="it may be back already"))
    path = deleted.path
    if os.path.lexists(folder.locate(path)):
        path = folder.free_path(Path(path).stem, Path(path).suffix, beside=path)
    file = folder.own_file(path)
    kept = _trash_of(folder) / key / deleted.path
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(kept, file)
    except OSError as error:
        raise system_fault(UNWRITABLE, "put the file back", path, error) from None
    shutil.rmtree(_trash_of(folder) / key, ignore_errors=True)
    return path


def _trash_of(folder: Folder) -> Path:
    trash = folder.root / TRASH
    if trash.is_symlink():
        raise outside(TRASH)
    return trash


def _deleted(key: str, path: str) -> Deleted:
    return Deleted(key, path, datetime.fromtimestamp(int(key) / 10**9))
