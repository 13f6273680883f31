"""A game's own tables about a play-test, in a form that the terminal, the JSON and the report all show."""

from collections.abc import Sequence
from typing import NamedTuple

Cell = str | int | float | None


class Column(NamedTuple):
    """A column of a table. `key` names it in JSON.

    `form` is a number's format, such as `.1f`, `.0%` or `,`; text has none. With `bar`, the report also
    draws the numbers as bars.
    """

    key: str
    heading: str
    form: str = ""
    bar: bool = False

    def shown(self, cell: Cell) -> str:
        if cell is None:
            return "-"
        return cell if isinstance(cell, str) else format(cell, self.form)


class Finding(NamedTuple):
    """A titled table. `key` names it in JSON, and `note` says how to read it.

    A row whose first cell is `A`, `B` or a unit's tag takes that side's colour. A `long` table is left out of
    the terminal, and folded in the report.
    """

    key: str
    title: str
    columns: tuple[Column, ...]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    long: bool = False

    def most(self, column: int) -> float:
        """What a full bar stands for."""
        if self.columns[column].form.endswith("%"):
            return 1
        return max((cell for row in self.rows if isinstance(cell := row[column], int | float)), default=0)

    def as_json(self) -> dict[str, object]:
        rows = [
            {
                column.key: round(cell, 4) if isinstance(cell, float) else cell
                for column, cell in zip(self.columns, row, strict=True)
            }
            for row in self.rows
        ]
        return {"title": self.title, "note": self.note, "rows": rows}
