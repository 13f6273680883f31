"""Reading MegaMek's availability codes, such as `FS:7+`, `DC:3:3035` and `CS!A:3!B:4`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.units.factions import FOR_EVER, Codes

BAD_FACTION_TABLE = Code(
    "bad-faction-table", "One of MegaMek's faction or era tables, or an `availability` line, is damaged."
)

_LINES_IN_TWO_TABLES = 20_000
_VALUE = r"(?:10|\d)"
_PLAIN = rf":\s*(?P<value>{_VALUE})(?P<sign>[+-]?)(?::(?P<year>\d{{4}}))?"
_BY_RATING = rf"(?:![^!:,]+:{_VALUE})+"
_CODE = re.compile(rf"[^:!,]*(?:{_PLAIN}|{_BY_RATING})")
_SOUND_LINE = re.compile(rf"(?:{_CODE.pattern}(?:,|$))*+")
_KEY_AND_CODE = re.compile(r"(?:^|,)\s*+(([^:!,]*+)[^,]*+)")
_YEARS = re.compile(r"(?:(?P<first>\d{4})?\s*-?\s*(?P<last>\d{4})?\s+)?")


class Availability(NamedTuple):
    """One faction's code. `value` runs from 0, not available, to 10, ubiquitous.

    With the `sign` +, the value is that of the best equipment rating, and with -, that of the worst.
    A code that has a value for each of some ratings has them in `by_rating`, and the highest as its `value`.
    """

    value: int
    sign: str = ""
    first_year: int = 0
    by_rating: Mapping[str, int] | None = None


@lru_cache(maxsize=_LINES_IN_TWO_TABLES)
def codes_by_key(line: str) -> Mapping[str, str]:
    """Each code of a line as it is written, by its faction's key. Several factions may ask of one line."""
    return {key.strip(): code for code, key in _KEY_AND_CODE.findall(line)}


def read_code(code: str, at: Place) -> Availability:
    """What one code says. Raises InputError if it is damaged."""
    found = _CODE.fullmatch(code.strip())
    if not found:
        raise InputError(_damaged(code, at))
    if found["value"]:
        return Availability(int(found["value"]), found["sign"], int(found["year"] or 0))
    by_rating = {}
    for part in code.split("!")[1:]:
        rating, _, value = part.partition(":")
        by_rating[rating.strip()] = int(value)
    return Availability(max(by_rating.values()), by_rating=by_rating)


def damaged_codes(codes: Codes) -> Iterator[Diagnostic]:
    """A warning for each code of a line that cannot be read."""
    if _SOUND_LINE.fullmatch(codes.text):
        return
    for code in filter(is_damaged, codes.text.split(",")):
        yield replace(_damaged(code, codes.place), severity="warning")


def is_damaged(code: str) -> bool:
    return bool(code.strip()) and not _CODE.fullmatch(code.strip())


def _damaged(code: str, at: Place) -> Diagnostic:
    remedy = "write a faction's key and a value from 0 to 10, as in `FS:7`, `FS:7+` or `FS:7:3035`"
    return BAD_FACTION_TABLE(f"`{code.strip()[:60]}` is not an availability code", at, remedy)


def own_codes(lines: str, year: int, at: Place) -> Codes:
    """The codes that hold in a year, from a design's own lines, such as `FS:5,LA:3` and `3067-3085 FS:7`.

    A line with years comes after any without, and so has the last word.
    """
    always = []
    for_these_years = []
    for line in lines.splitlines():
        span = _YEARS.match(line)
        assert span
        first = int(span["first"] or 0)
        last = int(span["last"] or FOR_EVER)
        if not span[0]:
            always.append(line)
        elif first <= year <= last:
            for_these_years.append(line[span.end() :])
    return Codes(",".join(always + for_these_years), at)
