"""The cells of a CSV or .xlsx file, as spreadsheets save them."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import MEGABYTE, UNREADABLE, too_large
from mechforge.core.text import looks_like_formula, split_lines

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 50_000, 200, 20
LARGEST_UNPACKED = 50 * MEGABYTE
SEPARATORS = ",;\t|"

CSV_SYNTAX = Code("csv-syntax", "A CSV file has a quote that is never closed, or a row with too many cells.")
TOO_LONG = Code("sheet-too-long", "A spreadsheet has over 50,000 rows.")

_INVISIBLE = re.compile("[\u200b\ufeff\u00ad]")


class Line(NamedTuple):
    """A row that is not empty. `number` is its first line in the file."""

    number: int
    cells: list[str]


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
    """The rows of a CSV file that are not empty. Raises InputError for a quote that is never closed."""
    lines = split_lines(text)
    if len(lines) > MOST_ROWS:
        # A sheet that was formatted to its last row is saved with a million empty ones.
        lines = split_lines(text.rstrip(f"{separator} \r\n"))
    if len(lines) > MOST_ROWS:
        raise _too_long(file)
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = 1
    remedy = "close the quote that opens on this line"
    try:
        for cells in reader:
            swallowed = reader.line_num > number and reader.line_num == len(lines)
            if swallowed and "".join(lines[number - 1 :]).count('"') % 2:
                raise InputError(CSV_SYNTAX("a quote is never closed", Place(file, number), remedy))
            if any(tidy := [_tidy(cell) for cell in cells[:MOST_COLUMNS]]):
                yield Line(number, tidy)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(CSV_SYNTAX(f"this is not CSV: {error}", Place(file, number), remedy)) from None


def xlsx_sheets(data: bytes, file: str) -> dict[str, list[Line]]:
    """Each visible sheet by its title. A formula gives the value that was saved with it."""
    import zipfile

    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise too_large(file, LARGEST_UNPACKED)
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise ValueError("it is not packed as a spreadsheet program packs it")
        sheets = {}
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][:MOST_SHEETS]:
                # Some programs state a sheet's size wrongly.
                sheet.reset_dimensions()
                rows = islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1)
                lines = [
                    Line(n, [_text(cell) for cell in row[:MOST_COLUMNS]]) for n, row in enumerate(rows, 1)
                ]
                if len(lines) > MOST_ROWS:
                    raise _too_long(file)
                sheets[sheet.title] = [line for line in lines if any(line.cells)]
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged part happens to cause.
        remedy = "open it in a spreadsheet program, and save it as .xlsx or CSV with no password"
        raise InputError(UNREADABLE(f"cannot read the workbook: {error}", Place(file), remedy)) from None
    return sheets


def _text(value: object) -> str:
    return "" if value is None else _tidy(str(value))
