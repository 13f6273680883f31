"""A CSV table of rules data.

A table opens with `# key: value` comments: `format`, `basis` (published, fitted or house) and `source`. Its
first column is its key. A `basis` column, where there is one, speaks for its own row.
"""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import takewhile
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.text import listed

TABLES = Path(__file__).with_name("tables")
FORMAT = "1"
YOURS = "yours"
LARGEST_NUMBER = 10**10

BAD_TABLE = Code("bad-table", "A table given with `--tables` has an unknown name or column, or a bad value.")


@dataclass(slots=True, eq=False)
class Row:
    """One row. `basis` is `published`, `fitted`, `house`, or `yours` if an overlay changed it.

    It is never changed once it is loaded. It is not frozen only because frozen rows are slow to make.
    """

    key: str
    cells: dict[str, str]
    basis: str
    place: Place

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def number(self, column: str, cell: str | None = None) -> Decimal:
        """The column's value, or that of `cell`, a part of it. An empty cell is 0."""
        try:
            value = Decimal((self.cells[column] if cell is None else cell).replace(",", ".") or 0)
            if abs(value) < LARGEST_NUMBER:
                return value
        except InvalidOperation:
            pass
        raise self.refusal(column, "a number")

    def numbers(self, column: str) -> tuple[Decimal, ...]:
        """A cell such as `25/20/10`. An empty cell has none."""
        return tuple(self.number(column, part) for part in self.cells[column].split("/") if part)

    def between(self, column: str, least: int, most: int) -> int:
        if not least <= (value := self.whole(column)) <= most:
            raise self.refusal(column, f"a whole number from {least:,} to {most:,}")
        return value

    def whole(self, column: str) -> int:
        cell = self.cells[column]
        if cell.isdecimal() and len(cell) <= 10:
            return int(cell)
        if not cell:
            return 0
        value = self.number(column)
        if value % 1:
            raise self.refusal(column, "a whole number")
        return int(value)

    def positive(self, column: str) -> Decimal:
        value = self.number(column)
        if value <= 0:
            raise self.refusal(column, "a number above 0")
        return value

    def choice(self, column: str, *choices: str) -> str:
        cell = self.cells[column].lower()
        if cell not in choices:
            raise self.refusal(column, listed(filter(None, choices), "or"))
        return cell

    def yes(self, column: str) -> bool:
        return self.choice(column, "yes", "no", "") == "yes"

    def refusal(self, column: str, wanted: str) -> InputError:
        message = f"`{column}` of `{self.key}` is `{self.cells[column]}`"
        return InputError(BAD_TABLE(message, self.place, f"write {wanted}"))


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Table:
    """A table's rows by their keys, with where its figures come from."""

    name: str
    basis: str
    source: str
    columns: tuple[str, ...]
    rows: dict[str, Row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows.values())

    def __getitem__(self, key: object) -> Row:
        return self.rows[str(key)]

    def nearest(self, key: int) -> Row:
        """The row of a table keyed by numbers, or the closest one if it has none for this number."""
        return self.rows.get(str(key)) or min(self, key=lambda row: abs(row.whole(self.columns[0]) - key))

    @property
    def overlaid(self) -> bool:
        return any(row.basis == YOURS for row in self)


def load_table(name: str) -> Table:
    """One of the tables that come with MechForge, which are plain UTF-8 with commas."""
    path = TABLES / f"{name}.csv"
    lines = path.read_text(encoding="utf-8").splitlines()
    comments = list(takewhile(is_comment, lines))
    notes = notes_of(comments)
    reader = csv.reader(lines[len(comments) :])
    columns = tuple(next(reader))
    file = str(path)
    rows = {}
    for values in reader:
        cells = dict(zip(columns, values, strict=True))
        basis = cells.get("basis") or notes["basis"]
        rows[values[0]] = Row(values[0], cells, basis, Place(file, len(comments) + reader.line_num))
    return Table(name, notes["basis"], notes["source"], columns, rows)


def is_comment(line: str) -> bool:
    """Whether a line of a table is a comment. A spreadsheet may have put it in quotes."""
    return line.startswith(("#", '"#'))


def notes_of(comments: Iterable[str]) -> dict[str, str]:
    """What `# key: value` comments say."""
    notes = {}
    for comment in comments:
        key, _, value = comment.strip('#",;\t ').partition(":")
        notes[key] = value.strip()
    return notes
