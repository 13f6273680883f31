"""The cells of a CSV or .xlsx file, as spreadsheets save them."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import MEGABYTE, UNREADABLE, too_large
from mechforge.core.text import looks_like_formula, split_lines

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 50_000, 200, 20
LARGEST_UNPACKED = 50 * MEGABYTE
SEPARATORS = ",;\t|"

CSV_SYNTAX = Code("csv-syntax", "A CSV file has a stray quote, or a row with too many cells.")
NO_SAVED_VALUE = Code("no-saved-value", "A cell that is needed holds a formula, but not its value.")
TOO_LONG = Code("sheet-too-long", "A spreadsheet has over 50,000 rows.")

_INVISIBLE = re.compile("[\u200b\ufeff\u00ad]")


class Line(NamedTuple):
    """A row that is not empty. `number` is its first line in the file."""

    number: int
    cells: list[str]


class UnsavedFormula(str):
    """The text of a formula that was saved without its value, as scripts and some exports save them."""

    def refusal(self, at: Place) -> InputError:
        message = f"the formula `{self}` has no saved value"
        remedy = "open the workbook in a spreadsheet program and save it again, or type the value in"
        return InputError(NO_SAVED_VALUE(message, at, remedy))


def _tidy(cell: str) -> str:
    """A cell's text, without the marks and spacing that spreadsheets and people add to it."""
    # Some programs write text as a formula, to keep its leading zeros.
    if formula := re.fullmatch(r'="([^"]*)"', cell):
        cell = formula[1]
    cell = " ".join(_INVISIBLE.sub("", cell).split())
    # An apostrophe guards text that would be run as a formula, as in the CSV files that we write.
    if cell.startswith("'") and looks_like_formula(cell):
        return cell[1:]
    return cell


def _too_long(file: str) -> InputError:
    message = f"the sheet is past the limit of {MOST_ROWS:,} rows"
    return InputError(TOO_LONG(message, Place(file), "split it, or delete the empty rows at its end"))


def csv_rows(text: str, file: str, separator: str) -> Iterator[Line]:
    """The rows of a CSV file that are not empty. Raises InputError for a stray quote."""
    lines = split_lines(text)
    if len(lines) > MOST_ROWS:
        # A sheet that was formatted to its last row is saved with a million empty ones.
        lines = split_lines(text.rstrip(f"{separator} \r\n"))
    if len(lines) > MOST_ROWS:
        raise _too_long(file)
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = 1
    remedy = "close the quote that opens on this line, or delete it"
    try:
        for cells in reader:
            spanned = lines[number - 1 : reader.line_num]
            if len(spanned) > 1 and _has_stray_quote(spanned, len(cells), separator):
                message = (
                    f"a quote is not closed, and so joins lines {number} to {reader.line_num} into one row"
                )
                raise InputError(CSV_SYNTAX(message, Place(file, number), remedy))
            if any(tidy := [_tidy(cell) for cell in cells[:MOST_COLUMNS]]):
                yield Line(number, tidy)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(CSV_SYNTAX(f"this is not CSV: {error}", Place(file, number), remedy)) from None


def _has_stray_quote(lines: list[str], cells: int, separator: str) -> bool:
    """Whether lines that were read as one row are really several, and not a cell with line breaks in it."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # Two stray quotes may happen to pair up. Then each line still has a whole row's separators.
    return cells > 1 and all(line.count(separator) == cells - 1 for line in lines)


def xlsx_sheets(data: bytes, file: str) -> dict[str, list[Line]]:
    """Each visible sheet by its title.

    A formula gives the value that was saved with it, or else an `UnsavedFormula`.
    """
    from openpyxl import load_workbook

    try:
        _check_packing(data, file)
        with warnings.catch_warnings(action="ignore"):
            # openpyxl gives a workbook's values or its formulas, but not both at once.
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            titles = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
            return {
                title: _sheet_lines(values[title], formulas[title], file) for title in titles[:MOST_SHEETS]
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged part happens to cause.
        remedy = "open it in a spreadsheet program, and save it as .xlsx or CSV with no password"
        raise InputError(UNREADABLE(f"cannot read the workbook: {error}", Place(file), remedy)) from None


def _check_packing(data: bytes, file: str) -> None:
    """Refuse a workbook that would unpack past the limit."""
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise too_large(file, LARGEST_UNPACKED)
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise ValueError("it is not packed as a spreadsheet program packs it")


def _sheet_lines(values: Any, formulas: Any, file: str) -> list[Line]:
    """The rows of one sheet that are not empty, from its two readings."""
    # Some programs state a sheet's size wrongly.
    values.reset_dimensions()
    formulas.reset_dimensions()
    lines = []
    rows = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
    for number, (value_row, formula_row) in enumerate(rows, 1):
        if number > MOST_ROWS:
            raise _too_long(file)
        cells = list(map(_cell_text, value_row[:MOST_COLUMNS], formula_row))
        if any(cells):
            lines.append(Line(number, cells))
    return lines


def _cell_text(saved: Any, typed: Any) -> str:
    if saved.value is not None:
        return _tidy(str(saved.value))
    # A formula whose result is empty text has the type `str`, and that is its saved value.
    if typed.data_type == "f" and saved.data_type != "str":
        return UnsavedFormula(getattr(typed.value, "text", typed.value))
    return ""
