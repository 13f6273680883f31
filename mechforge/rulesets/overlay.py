"""A user's own rows laid over a bundled table, for house rules or a printed book's figures."""

import re
from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import InputError, Place
from mechforge.core.files import read_text
from mechforge.core.spreadsheet import Line, csv_rows
from mechforge.core.text import did_you_mean, listed, split_lines
from mechforge.rulesets.table import BAD_TABLE, FORMAT, TABLES, YOURS, Row, Table, is_comment, notes_of

SEPARATORS = ",;\t"
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
"""Columns that an overlay may add for its own use."""

_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*")
_FRACTION = re.compile(r"\d*\.\d+")


def find_overlays(folder: Path) -> dict[str, Path]:
    """The tables in a user's folder, by name."""
    names = sorted(path.stem for path in TABLES.glob("*.csv"))
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    found = {path.stem.lower(): path for path in paths if path.suffix.lower() == ".csv"}
    if not found:
        remedy = "`mechforge tables -o DIR` writes copies to edit"
        raise InputError(BAD_TABLE("this is no folder of .csv tables", Place(str(folder)), remedy))
    for name, path in found.items():
        if name not in names:
            remedy = did_you_mean(name, names, "`mechforge tables` lists them")
            raise InputError(BAD_TABLE(f"there is no table called `{name}`", Place(str(path)), remedy))
    return found


def lay_over(table: Table, path: Path) -> Table:
    """The table with an overlay on it. Filled cells replace those of the row with their key, or add a row."""
    rows = dict(table.rows)
    for typed in _read(path, table.columns):
        row = _merged(typed, rows, table.columns)
        if row.key not in rows or row.cells != rows[row.key].cells:
            rows[row.key] = row
    return replace(table, rows=rows)


def _read(path: Path, known: tuple[str, ...]) -> list[Row]:
    """The overlay's rows, with only the columns that it has."""
    file = str(path)
    lines = _csv_lines(read_text(path), file, key_column=known[0])
    if not lines:
        raise InputError(BAD_TABLE("the table is empty", Place(file, 1), "add a header row"))
    header, *body = lines
    columns = [_column_name(cell) for cell in header.cells]
    _check_columns(columns, known, Place(file, header.number))
    rows = []
    for line in body:
        place = Place(file, line.number)
        if any(line.cells[len(columns) :]):
            message = f"the row has {len(line.cells)} cells, and the header {len(columns)}"
            raise InputError(BAD_TABLE(message, place, "quote any cell that holds a comma"))
        cells = dict.fromkeys(columns, "") | dict(zip(columns, line.cells, strict=False))
        rows.append(Row(cells[known[0]], cells, YOURS, place))
    return rows


def _csv_lines(text: str, file: str, key_column: str) -> list[Line]:
    """The rows from the header on. A title may stand above the header, which is found by its key column."""
    lines = split_lines(text)
    stated = notes_of(filter(is_comment, lines)).get("format", FORMAT)
    if stated != FORMAT:
        message = f"this table has format {stated}; this version reads format {FORMAT}"
        raise InputError(BAD_TABLE(message, Place(file, 1), "upgrade MechForge"))

    # Lines are emptied and not removed, so that the rest keep their numbers.
    lines = ["" if is_comment(line) or line.startswith("sep=") else line for line in lines]
    headers = (number for number, line in enumerate(lines) if key_column in _rough_columns(line))
    first = next(headers, 0)
    lines[:first] = [""] * first
    header = next(filter(None, lines), "")
    separator = max(SEPARATORS, key=header.count)
    return list(csv_rows("\n".join(lines), file, separator))


def _rough_columns(line: str) -> list[str]:
    """The columns that a line would name if it were the header, whatever its separator."""
    return [_column_name(cell.strip(' "')) for cell in re.split(f"[{SEPARATORS}]", line)]


def _column_name(heading: str) -> str:
    return "_".join(heading.lower().split())


def _check_columns(columns: list[str], known: tuple[str, ...], at: Place) -> None:
    for column in filter(None, columns):
        if column not in (*known, *REMARKS):
            remedy = did_you_mean(column, known, f"its columns are {listed(known)}")
            raise InputError(BAD_TABLE(f"the table has no column `{column}`", at, remedy))
    if known[0] not in columns:
        raise InputError(BAD_TABLE(f"the key column `{known[0]}` is missing", at, "add it"))


def _merged(typed: Row, rows: dict[str, Row], columns: tuple[str, ...]) -> Row:
    """The row with this key, changed as typed, or else a new one that is as complete as the others."""
    key = typed.key
    if key not in rows:
        key = next((each for each in rows if each.lower() == key.lower()), key)
    cells = dict(rows[key].cells) if key in rows else dict.fromkeys(columns, "")
    cells[columns[0]] = key
    for column in columns[1:]:
        if typed.cells.get(column) not in (None, "", cells[column]):
            cells[column] = _ungrouped(typed, column, rows)
    row = Row(key, cells, YOURS, typed.place)
    if key not in rows:
        _check_complete(row, rows)
    return row


def _check_complete(new: Row, rows: dict[str, Row]) -> None:
    """A new row must fill each column that all the other rows fill."""
    lacking = []
    for column, cell in new.cells.items():
        optional = column == "basis" or column in REMARKS
        if not cell and not optional and all(row[column] for row in rows.values()):
            lacking.append(column)
    if lacking:
        message = f"the table has no row `{new.key}`, and a new row needs {listed(lacking)}"
        raise InputError(BAD_TABLE(message, new.place, did_you_mean(new.key, rows, "fill those cells in")))


def _ungrouped(typed: Row, column: str, rows: dict[str, Row]) -> str:
    """A cell without the marks that a spreadsheet puts between thousands.

    `1,500` and `1.500` may also be one and a half, so they are taken only in a column of whole numbers.
    """
    cell = typed[column]
    grouped = _GROUPED_NUMBER.fullmatch(cell)
    if not grouped:
        return cell
    mark = grouped[1]
    may_be_fraction = mark in ",." and cell.count(mark) == 1
    column_has_fractions = any(_FRACTION.fullmatch(row[column]) for row in rows.values())
    if not (may_be_fraction and column_has_fractions):
        return cell.replace(mark, "")
    if cell.endswith("0"):
        raise typed.refusal(column, "it with no mark between thousands, and no zero ending a fraction")
    return cell
