"""A user's own rows laid over a bundled table, for house rules or a printed book's figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.files import MEGABYTE, decode, read_bytes
from mechforge.core.spreadsheet import Line, UnsavedFormula, csv_rows, xlsx_sheets
from mechforge.core.text import did_you_mean, listed, split_lines
from mechforge.rulesets.table import BAD_TABLE, FORMAT, TABLES, YOURS, Row, Table, is_comment, notes_of

OVERLAY_UNREAD = Code(
    "overlay-unread", "A file, sheet or cell among your own tables is not used, and is named.", "warning"
)

SEPARATORS = ",;\t"
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
"""The kinds of file that are read. Where a table has two files, the earlier kind is used."""

OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
"""Columns that an overlay may add for its own use."""

_GROUPED_NUMBER = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(?:\1\d{3})*")
_FRACTION = re.compile(r"\d*\.\d+")


def find_overlays(folder: Path, findings: list[Diagnostic]) -> dict[str, Path]:
    """The tables in a user's folder, by name. A spreadsheet that is not used is named in `findings`."""
    names = sorted(path.stem for path in TABLES.glob("*.csv"))
    found: dict[str, Path] = {}
    unread = []
    for path in _spreadsheets(folder):
        name = path.stem.lower()
        suffix = path.suffix.lower()
        at = Place(str(path))
        if name not in names:
            message = f"there is no table called `{name}`"
            remedy = did_you_mean(name, names, "`mechforge tables` lists them")
            if suffix == ".csv":
                raise InputError(BAD_TABLE(message, at, remedy))
            unread.append(OVERLAY_UNREAD(message, at, remedy))
        elif name in found:
            unread.append(
                OVERLAY_UNREAD(f"`{found[name].name}` is read in its place", at, "keep one of them")
            )
        elif suffix in OTHER_WORKBOOKS:
            unread.append(OVERLAY_UNREAD(f"{suffix} workbooks are not read", at, "save it as .csv or .xlsx"))
        else:
            found[name] = path
    if not found:
        message = "this is no folder of .csv or .xlsx tables"
        remedy = "`mechforge tables -o DIR` writes copies to edit"
        raise InputError(BAD_TABLE(message, Place(str(folder)), remedy), *unread)
    findings += unread
    return found


def _spreadsheets(folder: Path) -> list[Path]:
    """The folder's spreadsheets, those of the preferred kinds first."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    # Spreadsheet programs keep a lock file, and macOS a hidden twin, beside the real one.
    paths = [path for path in paths if not path.name.startswith((".", "~$"))]
    return [path for suffix in SUFFIXES + OTHER_WORKBOOKS for path in paths if path.suffix.lower() == suffix]


def lay_over(table: Table, path: Path, findings: list[Diagnostic]) -> Table:
    """The table with an overlay on it. Filled cells replace those of the row with their key, or add a row.

    Whatever in the file is not used is named in `findings`.
    """
    rows = dict(table.rows)
    typed_rows = _read(path, table.columns, findings)
    findings += _repeated_cells(typed_rows, table)
    for typed in typed_rows:
        row = _merged(typed, rows, table.columns)
        if row.key not in rows or row.cells != rows[row.key].cells:
            rows[row.key] = row
    return replace(table, rows=rows)


def _repeated_cells(rows: list[Row], table: Table) -> Iterator[Diagnostic]:
    """A warning wherever two rows with one key give a column different values. The later one is used."""
    earlier: dict[tuple[str, str], Row] = {}
    for row in rows:
        # A table may have keys that differ only in case, as the specials `ECM` and `ecm` do.
        key = _key_meant(row.key, table.rows) or row.key.lower()
        for column in table.columns[1:]:
            if not row.cells.get(column):
                continue
            other = earlier.get((key, column))
            if other and other[column] != row[column]:
                message = (
                    f"`{column}` of `{row.key}` is given twice: `{row[column]}` here is used, "
                    f"and not `{other[column]}` on line {other.place.line}"
                )
                yield OVERLAY_UNREAD(message, row.place, "delete one of the rows")
            earlier[key, column] = row


def _read(path: Path, known: tuple[str, ...], findings: list[Diagnostic]) -> list[Row]:
    """The overlay's rows, with only the columns that it has."""
    file = str(path)
    data = read_bytes(path, MEGABYTE)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        lines = _workbook_lines(data, file, known[0], findings)
    else:
        lines = _csv_lines(decode(data, file, findings), file, known[0])
    if not lines:
        raise InputError(BAD_TABLE("the table is empty", Place(file, 1), "add a header row"))
    header, *body = lines
    columns = [_column_name(cell) for cell in header.cells]
    _check_columns(columns, known, Place(file, header.number))
    return [_row(line, columns, known, file) for line in body]


def _row(line: Line, columns: list[str], known: tuple[str, ...], file: str) -> Row:
    place = Place(file, line.number)
    if any(line.cells[len(columns) :]):
        message = f"the row has {len(line.cells)} cells, and the header {len(columns)}"
        raise InputError(BAD_TABLE(message, place, "quote any cell that holds a comma"))
    cells = dict.fromkeys(columns, "") | dict(zip(columns, line.cells, strict=False))
    for column, cell in cells.items():
        if column in known and isinstance(cell, UnsavedFormula):
            raise cell.refusal(place)
    return Row(cells[known[0]], cells, YOURS, place)


def _workbook_lines(data: bytes, file: str, key_column: str, findings: list[Diagnostic]) -> list[Line]:
    """The rows of a workbook's first sheet, from the header on."""
    sheets = {title: lines for title, lines in xlsx_sheets(data, file).items() if lines}
    if not sheets:
        return []
    first, *others = sheets
    if others:
        message = f"the sheet `{first}` is read, and not {listed((f'`{title}`' for title in others), 'or')}"
        findings.append(OVERLAY_UNREAD(message, Place(file), "give each table a file of its own"))
    _check_format((line.cells[0] for line in sheets[first]), file)
    lines = [line for line in sheets[first] if not is_comment(line.cells[0])]
    headers = (index for index, line in enumerate(lines) if key_column in map(_column_name, line.cells))
    return lines[next(headers, 0) :]


def _check_format(lines: Iterable[str], file: str) -> None:
    stated = notes_of(filter(is_comment, lines)).get("format", FORMAT)
    if stated != FORMAT:
        message = f"this table has format {stated}; this version reads format {FORMAT}"
        raise InputError(BAD_TABLE(message, Place(file, 1), "upgrade MechForge"))


def _csv_lines(text: str, file: str, key_column: str) -> list[Line]:
    """The rows from the header on. A title may stand above the header, which is found by its key column."""
    lines = split_lines(text)
    _check_format(lines, file)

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


def _key_meant(typed: str, rows: dict[str, Row]) -> str | None:
    """The key of the row that a typed key means: itself, or else one that differs from it only in case."""
    if typed in rows:
        return typed
    return next((each for each in rows if each.lower() == typed.lower()), None)


def _merged(typed: Row, rows: dict[str, Row], columns: tuple[str, ...]) -> Row:
    """The row with this key, changed as typed, or else a new one that is as complete as the others."""
    key = _key_meant(typed.key, rows) or typed.key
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
