"""Results as JSON and as CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mechforge.core.text import looks_like_formula, printable

Result = Mapping[str, object]


def json_array(results: Iterable[Result]) -> Iterator[str]:
    """The pieces of a JSON array with one object a line, so that a batch is never held in memory."""
    joint = "[\n"
    for result in results:
        yield joint + json.dumps(result)
        joint = ",\n"
    yield "[]\n" if joint == "[\n" else "\n]\n"


def csv_cell(value: object) -> object:
    """A value as one cell. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, list | tuple):
        value = "; ".join(f"{v['code']}: {v['message']}" if isinstance(v, dict) else str(v) for v in value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        value = printable(value)
        return f"'{value}" if looks_like_formula(value) else value
    return value


def csv_lines(results: Iterable[Result], columns: Sequence[str]) -> Iterator[str]:
    """A header and one row for each result."""
    yield _csv_line(columns)
    for result in results:
        yield _csv_line([result.get(column) for column in columns])


def for_a_spreadsheet(text: str) -> str:
    """Without a byte order mark Excel takes a CSV file to be in its legacy code page."""
    return text if text.isascii() else f"\ufeff{text}"


def _csv_line(values: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(csv_cell, values))
    return line.getvalue()
