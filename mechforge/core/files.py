"""Reading text as people save it, and writing files whole or not at all."""

import errno
import math
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.fence import check_fence
from mechforge.core.ledger import note_input
from mechforge.core.text import split_lines

MEGABYTE = 1_000_000
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
"""Those in which players' files come. Given every encoding to choose from, short files are misread.

Only with `ascii` on the list does charset-normalizer prefer sound UTF-8 to Windows-1252.
"""
BYTES_JUDGED = 16
"""Of the encodings that fit a whole file, the one in which its first bytes look best is taken.

Those hold a key or a heading. Judged by all of it, a short roster with a pilot called ★Ace★ is misread.
"""

UNREADABLE = Code("file-unreadable", "The file is missing, locked, damaged or not text.")
TOO_LARGE = Code("file-too-large", "The file is past a stated limit on its size.")
UNWRITABLE = Code("file-unwritable", "The output could not be written.")
NOT_UNICODE = Code("not-unicode", "A file is not UTF-8 or UTF-16, so its encoding had to be assumed.", "note")
SYSTEM_ERROR = Code("system-error", "The operating system refused something, and gave this reason.")
EXISTS = Code("file-exists", "A design or roster is never overwritten without `--force`.")

# Only Windows refuses a file because another program has it open.
_PERMISSIONS = "check its permissions and its folder's" + (
    ", and close any program that has it open" if os.name == "nt" else ""
)
_REMEDIES = {
    errno.ENOENT: "check its path",
    errno.ENOTDIR: "check its path: part of it is a file, and not a folder",
    errno.EEXIST: "check its path: part of it is a file, and not a folder",
    errno.EISDIR: "name a file, and not a folder",
    errno.ENAMETOOLONG: "give a shorter name",
    errno.ELOOP: "mend the link, which leads back to itself",
    errno.EACCES: _PERMISSIONS,
    errno.EPERM: _PERMISSIONS,
    errno.EROFS: "choose a folder on another disk",
    errno.ENOSPC: "free some space, or choose a folder on another disk",
    errno.EDQUOT: "free some space, or choose a folder on another disk",
}
"""What may help with each error of the system. The other errors get no advice."""


def bundled(folder: str) -> Path:
    """Where `designs`, `templates` or `schemas` is: inside an installed package, or beside a checkout's."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def too_large(file: str, limit: int) -> InputError:
    message = f"the file is larger than the limit of {limit / MEGABYTE:g} MB"
    return InputError(TOO_LARGE(message, Place(file), "check that it is the right file"))


def system_fault(code: Code, action: str, file: object, error: OSError | ValueError) -> InputError:
    """An error of the system as a message, such as `cannot read the file: Permission denied`.

    Python raises ValueError for a name that no file can have.
    """
    cause = getattr(error, "strerror", None) or error
    # Each remedy is about a file, so none helps where there is no file to name.
    remedy = _REMEDIES.get(getattr(error, "errno", 0), "") if file else ""
    return InputError(code(f"cannot {action}: {cause}", Place(str(file or "")), remedy))


@contextmanager
def system_errors_as_messages() -> Iterator[None]:
    """Around a whole command: an error of the system that nothing else explained becomes an InputError."""
    try:
        yield
    except BrokenPipeError:
        raise  # The reader of the output has gone, as `head` does, so there is nobody to tell.
    except OSError as error:
        raise system_fault(SYSTEM_ERROR, "go on", error.filename, error) from None
    except MemoryError:
        remedy = "close other programs, or give fewer inputs or --jobs"
        raise InputError(SYSTEM_ERROR("cannot go on: there is not enough memory", help=remedy)) from None


def read_bytes(path: Path, limit: int) -> bytes:
    """A whole file of at most `limit` bytes."""
    note_input(path)
    try:
        check_fence(path)
        if path.is_dir():
            raise OSError(errno.EISDIR, "it is a folder")
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not an ordinary file")
        with path.open("rb") as stream:
            data = stream.read(min(limit, os.fstat(stream.fileno()).st_size) + 1)
    except (OSError, ValueError) as error:
        raise system_fault(UNREADABLE, "read the file", path, error) from None
    if len(data) > limit:
        raise too_large(str(path), limit)
    return data


def decode(data: bytes, file: str, findings: list[Diagnostic] | None = None) -> str:
    """The text of a file that was saved in one of the `ENCODINGS`.

    Text that is not Unicode may be in any old code page, so `findings` gets a note of the one assumed.
    """
    from charset_normalizer import from_bytes

    reading = from_bytes(
        data, cp_isolation=ENCODINGS, steps=1, chunk_size=BYTES_JUDGED, threshold=math.inf
    ).best()
    # Old DOS editors end a file with Ctrl-Z.
    text = str(reading).lstrip("\ufeff").rstrip("\x1a\0")
    if reading is None or "\0" in text:
        remedy = "check that it is the right file and is whole; a word processor must save it as plain text"
        raise InputError(UNREADABLE("this is not a text file", Place(file), remedy))
    if findings is not None and reading.encoding == "cp1252" and not text.isascii():
        line = next(number for number, each in enumerate(split_lines(text), 1) if not each.isascii())
        message = "the file is not Unicode, and was read as Windows-1252"
        findings.append(NOT_UNICODE(message, Place(file, line), "if its letters are wrong, save it as UTF-8"))
    return text


def read_text(path: Path, limit: int = MEGABYTE, findings: list[Diagnostic] | None = None) -> str:
    """A whole text file. `findings` is as for `decode`."""
    return decode(read_bytes(path, limit), str(path), findings)


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Write the whole file or leave the old one, making its folder if need be. Text is UTF-8.

    A symbolic link stays, and the file that it leads to is written. A read-only file is refused.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if path.is_file():
            check_replaceable(path, overwrite)
            _replace(path, data, stat.S_IMODE(path.stat().st_mode))
        elif path.exists():
            path.write_bytes(data)  # A device or a pipe, such as /dev/null, must not be replaced by a file.
        else:
            _replace(path, data)
    except (OSError, ValueError) as error:
        raise system_fault(UNWRITABLE, "write the file", path, error) from None


def check_replaceable(path: Path, overwrite: bool) -> None:
    """Raise InputError if an existing file is read-only, or if it is not to be overwritten."""
    # An administrator has access to any file, so the file's own mode is asked too.
    if not os.access(path, os.W_OK) or not path.stat().st_mode & stat.S_IWUSR:
        remedy = "allow writing to it, or choose another name or folder"
        raise InputError(UNWRITABLE("the file is read-only", Place(str(path)), remedy))
    if not overwrite:
        remedy = "give --force to replace it, or choose another name or folder"
        raise InputError(EXISTS("the file already exists", Place(str(path)), remedy))


def _replace(path: Path, data: bytes, mode: int | None = None) -> None:
    """Write a draft beside the file, and then put it in the file's place in one step."""
    target = Path(os.path.realpath(path))
    if target.is_symlink():
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        draft.write_bytes(data)
        if mode is not None:
            draft.chmod(mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
