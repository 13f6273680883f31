"""The files that one command has read and written, so that it never writes over either by mistake."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

Identity = tuple[int, int] | str
"""The same for every name of one file: through links, and in any case where the disk ignores case."""


@dataclass(eq=False, repr=False)
class Ledger:
    """The files that have been read as inputs, and those that have been written."""

    read: set[Identity] = field(default_factory=set)
    written: set[Identity] = field(default_factory=set)


_current: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


def identity(path: str | Path) -> Identity | None:
    """Which file a path leads to, or None if it leads to none."""
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each file slows a batch
    except (OSError, ValueError):
        return None
    # Some network drives give their files no numbers.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.normcase(os.path.realpath(path))


def current_ledger() -> Ledger:
    """The ledger of the command that is running. It is empty if none is being kept."""
    return _current.get() or Ledger()


@contextmanager
def separate_ledger() -> Iterator[Ledger]:
    """Within this, files are entered in a new ledger, and not in the command's."""
    ledger = Ledger()
    token = _current.set(ledger)
    try:
        yield ledger
    finally:
        _current.reset(token)


@contextmanager
def keeping_inputs() -> Iterator[None]:
    """Around all the work of a command that writes: keep a ledger, unless one is being kept already."""
    if _current.get():
        yield
    else:
        with separate_ledger():
            yield


def note_input(path: str | Path) -> None:
    """Enter a file as an input. `read_bytes` does so for every file that it reads."""
    ledger = _current.get()
    if ledger and (file := identity(path)):
        ledger.read.add(file)
