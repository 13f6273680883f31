"""Writing a command's results, so that none takes the place of an input or of a file of another kind.

Every result is written by `write_output`. The command's inputs are those in its `core.ledger`.
"""

import os
import re
import sys
from pathlib import Path
from typing import Literal

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import UNWRITABLE, bundled, check_replaceable, system_fault, write_file
from mechforge.core.ledger import current_ledger, identity
from mechforge.core.text import match_key, split_lines
from mechforge.formats.detect import ROSTER_SUFFIXES, YAML_SUFFIXES, Kind, kind_of_yaml
from mechforge.rulesets.table import TABLES

FileKind = Kind | Literal["game log", "rules table", "template", "archive", "data", "document"]
"""`data` is figures as JSON or CSV. A `document` is for people to read: a page, PDF, picture or text."""

STANDARD_OUTPUT = Path("-")
"""In place of a path: the result is printed, and no file is written."""

OWN_INPUT = Code("output-is-input", "A command would write over one of its own inputs.")
OTHER_KIND = Code(
    "output-of-another-kind", "A result never replaces a file of another kind, even with `--force`."
)
WRITTEN_TWICE = Code("output-twice", "Two results of one command would be written to the same file.")

_ELSEWHERE = "choose another name or folder for the output"
_BYTES_TO_TELL_BY = 1_000_000
_KIND_OF_SUFFIX: dict[str, FileKind] = {
    **dict.fromkeys(ROSTER_SUFFIXES, "roster"),
    **dict.fromkeys((".mtf", ".ssw", ".blk"), "design"),
    **dict.fromkeys((".json", ".jsonl", ".log"), "data"),
    ".board": "map",
    ".zip": "archive",
}
_LOG_HEADER = re.compile(r'\W*\{.*"kind": *"mechforge log"')
_ROSTER_HEADINGS = {"design", "chassis", "model", "unit", "mech", "name"}


def write_output(
    path: Path, content: str | bytes, kind: FileKind, *, overwrite: bool = True, made_from: str = ""
) -> None:
    """Write one result to a file, or to STANDARD_OUTPUT. The arguments are as for `check_output`."""
    if path == STANDARD_OUTPUT:
        _print(content)
        return
    check_output(path, kind, overwrite=overwrite, made_from=made_from)
    write_file(path, content)
    if file := identity(path):
        current_ledger().written.add(file)


def check_output(path: Path, kind: FileKind, *, overwrite: bool = True, made_from: str = "") -> None:
    """Raise InputError if a result of this kind may not be written to the path.

    `made_from` is the one input that the result may replace, because it holds all that the input did.
    """
    try:
        if path == STANDARD_OUTPUT or not path.is_file():
            return
        # What --force cannot mend comes first, so that --force is offered only where it would help.
        _check_ledger(path, made_from)
        _check_kind(path, kind)
        check_replaceable(path, overwrite)
    except OSError as error:
        raise system_fault(UNWRITABLE, "write the file", path, error) from None


def already_holds(path: Path, text: str) -> bool:
    """Whether a file holds just this text, so that writing it again would lose nothing."""
    data = text.encode("utf-8", "replace")
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _check_ledger(path: Path, made_from: str) -> None:
    ledger = current_ledger()
    file = identity(path)
    if file in ledger.written:
        message = "another result has just been written to this file, by this name or another"
        raise InputError(WRITTEN_TWICE(message, Place(str(path)), _ELSEWHERE))
    if file in ledger.read and file != identity(made_from):
        message = "this file is one of the inputs, and writing over it would lose it"
        raise InputError(OWN_INPUT(message, Place(str(path)), _ELSEWHERE))


def _check_kind(path: Path, kind: FileKind) -> None:
    held = kind_held(path)
    if held not in (None, kind):
        message = f"this file holds {_in_words(held)}, which is never replaced by {_in_words(kind)}"
        raise InputError(OTHER_KIND(message, Place(str(path)), _ELSEWHERE))


def _in_words(kind: FileKind | None) -> str:
    return {"data": "data", "archive": "an archive"}.get(str(kind), f"a {kind}")


def kind_held(path: Path) -> FileKind | None:
    """What an existing file holds, or the file that a link leads to. None if it is nothing of ours."""
    file = Path(os.path.realpath(path))
    suffix = file.suffix.lower()
    with file.open("rb") as stream:
        # The words that tell are ASCII. Without its zero bytes, UTF-16 shows them too.
        text = stream.read(_BYTES_TO_TELL_BY).replace(b"\0", b"").decode("ascii", "ignore").strip()
    if not text:
        return None
    if _LOG_HEADER.match(text[:1000]):
        return "game log"
    if suffix in YAML_SUFFIXES:
        return kind_of_yaml(text)
    if suffix == ".csv":
        return _kind_of_csv(file.name, text)
    if (bundled("templates") / "sheets" / file.name).is_file() and not _is_a_finished_page(text):
        return "template"
    return _KIND_OF_SUFFIX.get(suffix)


def _kind_of_csv(name: str, text: str) -> FileKind:
    headings = _headings(text)
    if {"source", "diagnostics"} <= headings:
        return "data"
    namesake = TABLES / name.lower()
    if namesake.is_file() and not (headings - _table_headings(namesake)) & _ROSTER_HEADINGS:
        return "rules table"
    if text.startswith("#") and any(headings == _table_headings(table) for table in TABLES.glob("*.csv")):
        return "rules table"
    return "roster"


def _table_headings(table: Path) -> set[str]:
    return _headings(table.read_text(encoding="utf-8"))


def _headings(text: str) -> set[str]:
    first = next((line for line in split_lines(text) if not line.startswith("#")), "")
    return {match_key(cell) for cell in re.split("[,;\t]", first)}


def _is_a_finished_page(text: str) -> bool:
    return text.lower().startswith("<!doctype html") and "{%" not in text


def _print(content: str | bytes) -> None:
    if isinstance(content, str):
        sys.stdout.write(content)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
    sys.stdout.flush()
