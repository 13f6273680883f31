"""What `-o` means for every command: standard output, one file, or a folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from mechforge.app.requests import STANDARD_OUTPUT, RequestError
from mechforge.core.ledger import keeping_inputs
from mechforge.formats.outputs import FileKind, check_output, write_output

__all__ = [
    "check_ending",
    "check_one_file",
    "check_output",
    "is_device",
    "is_one_file",
    "keeping_inputs",
    "write_output",
]

_FILE_ENDINGS = (
    *(".yaml", ".yml", ".mtf", ".ssw", ".blk", ".mul", ".force", ".board", ".xml", ".zip"),
    *(".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".log"),
    *(".txt", ".md", ".html", ".htm", ".pdf", ".png", ".jpg", ".jpeg", ".svg", ".doc", ".docx"),
)
"""A name with any other ending, such as `v1.2`, may be a folder's."""
_OTHER_SPELLINGS = {".yml": ".yaml", ".htm": ".html"}


def is_one_file(output: Path) -> bool:
    """Whether an output is standard output or a file, and so is not a folder."""
    if output == STANDARD_OUTPUT:
        return True
    # Unlike Path's, the tests of os.path do not raise for a name that is too long for a file.
    if os.path.exists(output):  # noqa: PTH110
        return not output.is_dir()
    return output.suffix.lower() in _FILE_ENDINGS


def is_device(output: Path) -> bool:
    """Whether an output is standard output, a pipe or a device, whose name says nothing of a format."""
    return output == STANDARD_OUTPUT or (os.path.exists(output) and not (output.is_file() or output.is_dir()))  # noqa: PTH110


def ending_of(output: Path) -> str:
    """A name's ending in its usual spelling, such as `.yaml` for `.YML`."""
    suffix = output.suffix.lower()
    return _OTHER_SPELLINGS.get(suffix, suffix)


def check_one_file(output: Path, ending: str, results: int = 1, noun: str = "result") -> None:
    """Refuse a file, or standard output, that cannot take these results. A folder takes any."""
    if not is_one_file(output):
        return
    if results > 1:
        raise RequestError(f"-o {output} cannot hold more than one {noun}: give a folder, or one {noun}")
    if not is_device(output) and ending_of(output) != ending:
        raise RequestError(f"-o {output} cannot hold that: give a folder, or a name that ends in {ending}")


def check_ending(option: str, path: Path | None, *endings: str) -> None:
    """Refuse an output file with another ending, so that a slip cannot write over a design or roster."""
    if path and not is_device(path) and path.suffix.lower() not in endings:
        raise RequestError(f"{option} needs a file name that ends in {endings[0]}, not `{path}`")


def copy_files(originals: Sequence[Path], output: Path, kind: FileKind, overwrite: bool) -> list[Path]:
    """Copy bundled files into a folder, or one of them to a file. Gives the files that were written."""
    check_one_file(output, originals[0].suffix, len(originals), kind)
    copies = [output if is_one_file(output) else output / original.name for original in originals]
    for copy in copies:
        check_output(copy, kind, overwrite=overwrite)
    for original, copy in zip(originals, copies, strict=True):
        write_output(copy, original.read_bytes(), kind)
    return [copy for copy in copies if copy != STANDARD_OUTPUT]
