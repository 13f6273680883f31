"""Reading text as people save it, and writing files whole or not at all."""

import os
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place

MEGABYTE = 1_000_000
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
"""Those in which players' files come. Given every encoding to choose from, short files are misread.

Only with `ascii` on the list does charset-normalizer prefer sound UTF-8 to Windows-1252.
"""

UNREADABLE = Code("file-unreadable", "The file is missing, locked, damaged or not text.")
TOO_LARGE = Code("file-too-large", "The file is past a stated limit on its size.")
UNWRITABLE = Code("file-unwritable", "The output could not be written.")
EXISTS = Code("file-exists", "A design or roster is never overwritten without `--force`.")


def bundled(folder: str) -> Path:
    """Where `designs`, `templates` or `schemas` is: inside an installed package, or beside a checkout's."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def too_large(file: str, limit: int) -> InputError:
    message = f"the file is larger than the limit of {limit / MEGABYTE:g} MB"
    return InputError(TOO_LARGE(message, Place(file), "check that it is the right file, or split it"))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not an ordinary file")
        with path.open("rb") as stream:
            data = stream.read(min(limit, os.fstat(stream.fileno()).st_size) + 1)
    except (OSError, ValueError) as error:
        message = f"cannot read the file: {getattr(error, 'strerror', None) or error}"
        raise InputError(UNREADABLE(message, Place(str(path)), "check its path and permissions")) from None
    if len(data) > limit:
        raise too_large(str(path), limit)
    return data


def decode(data: bytes, file: str) -> str:
    """The text of a file that was saved in one of the `ENCODINGS`."""
    from charset_normalizer import from_bytes

    reading = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    # Old DOS editors end a file with Ctrl-Z.
    text = str(reading).lstrip("\ufeff").rstrip("\x1a\0")
    if reading is None or "\0" in text:
        raise InputError(UNREADABLE("this is not a text file", Place(file), "save it as UTF-8 text"))
    return text


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    return decode(read_bytes(path, limit), str(path))


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Write the whole file or leave the old one, making its folder if need be. Text is UTF-8."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if not overwrite and path.exists():
            remedy = "give --force to replace it, or choose another name or folder"
            raise InputError(EXISTS("the file already exists", Place(str(path)), remedy))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.parent / f".{os.urandom(6).hex()}.part"
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = f"cannot write the file: {error.strerror}"
        remedy = "close any program that has it open, or choose another folder"
        raise InputError(UNWRITABLE(message, Place(str(path)), remedy)) from None
