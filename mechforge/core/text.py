"""Matching what users type, and keeping their text harmless wherever it is written."""

import re
import unicodedata
from collections.abc import Iterable

_NOT_A_WORD = re.compile(r"[\W_]+")
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
LONGEST_FILE_NAME = 150
"""In bytes. It leaves room for a folder, a number and an ending."""


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF or CR only, so that line numbers match an editor's."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def match_key(text: str) -> str:
    """A name without its case, accents, spacing and punctuation: `LRM-5` and `lrm 5` are alike."""
    if text.isascii():  # This is several times quicker, and the catalogue has thousands of names.
        return text.lower().encode().translate(None, _ASCII_MARKS).decode()
    return _NOT_A_WORD.sub("", unicodedata.normalize("NFKD", text).casefold())


def suggestions(typed: str, names: Iterable[str], most: int = 3) -> list[str]:
    """The names nearest to a misspelt one, best first."""
    from rapidfuzz import fuzz, process

    found = process.extract(
        typed[:100], sorted(set(names)), scorer=fuzz.ratio, processor=match_key, limit=most, score_cutoff=65
    )
    return [name for name, score, _ in found if score >= found[0][1] - 6]


def did_you_mean(typed: str, names: Iterable[str], otherwise: str = "") -> str:
    """A question that offers the nearest names, or `otherwise` if none is near."""
    near = suggestions(typed, names)
    return f"did you mean {listed([f'`{name}`' for name in near], 'or')}?" if near else otherwise


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Words as a list in a sentence: `a, b and c`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 design`, `1,200 designs`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters become U+FFFD."""
    return _CONTROLS.sub("\ufffd", text)


def looks_like_formula(text: str) -> bool:
    """Whether a spreadsheet might run the text, were it a cell of a CSV file."""
    return text.lstrip(" '\n").startswith(_FORMULA_STARTS)


def file_name(name: str) -> str:
    """A name that is one plain file name on Linux, macOS and Windows, and so stays in its folder."""
    from pathvalidate import sanitize_filename

    words = sanitize_filename(_CONTROLS.sub(" ", name), replacement_text=" ").split()
    # A leading dot would hide the file, and a leading dash would read as a command's flag.
    tidy = " ".join(words).strip(" .-")
    return sanitize_filename(tidy, max_len=LONGEST_FILE_NAME) or "unnamed"
