"""Keeping the workbench from reading any file outside the folders that it serves.

A design or roster may name any path, as in `based_on: ../other.yaml`, so the fence stands where files are
opened. The commands put none up.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place

OUTSIDE = Code("outside-folder", "The workbench reads only its own folder and the libraries.")

_allowed: ContextVar[tuple[Path, ...] | None] = ContextVar("allowed", default=None)


@contextmanager
def reading_only(paths: Iterable[Path]) -> Iterator[None]:
    """Within this, only these files, and the files in these folders, may be read."""
    token = _allowed.set(tuple(Path(os.path.realpath(path)) for path in paths))
    try:
        yield
    finally:
        _allowed.reset(token)


def check_fence(path: str | Path) -> None:
    """Raise InputError if a fence is up, and the path or the link that it names leads outside."""
    allowed = _allowed.get()
    if allowed is not None and not any(map(Path(os.path.realpath(path)).is_relative_to, allowed)):
        raise outside(str(path))


def outside(path: str) -> InputError:
    message = "this file is outside the workbench's folder and its libraries"
    return InputError(
        OUTSIDE(message, Place(path), "copy it into the folder, or add its folder as a library")
    )
