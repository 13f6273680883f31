"""Tables and paragraphs as plain text that fits 80 columns."""

import textwrap
from collections.abc import Collection, Sequence
from itertools import zip_longest

WIDTH = 80
_NARROWEST_FIRST_COLUMN = 16


def wrapped(text: str, width: int = WIDTH, hang: int = 2) -> list[str]:
    """The lines of a text. Those after the first are indented by `hang` more than it is."""
    indent = " " * (len(text) - len(text.lstrip()) + hang)
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False) or [""]


def note_lines(notes: Sequence[str]) -> list[str]:
    """The notes under a table, each beginning on a line of its own."""
    return [line for note in notes for line in wrapped(f"  {note}")]


def table_lines(rows: Sequence[Sequence[object]], right: Collection[int] = ()) -> list[str]:
    """Aligned columns, of which those numbered in `right` align right. A short row ends in empty cells.

    The first column wraps if the table would be too wide.
    """
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    room = WIDTH - sum(width + 2 for width in widths[1:])
    widths[0] = min(widths[0], max(room, _NARROWEST_FIRST_COLUMN))
    lines = []
    for first, *others in cells:
        start, *rest = wrapped(first, widths[0], hang=4)
        aligned = [
            cell.rjust(widths[number]) if number in right else cell.ljust(widths[number])
            for number, cell in enumerate([start, *others])
        ]
        lines += ["  ".join(aligned).rstrip(), *rest]
    return lines
