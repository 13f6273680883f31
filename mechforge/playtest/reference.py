"""What a game gives for its reference page. It is plain data, which `sheets/kit/reference.py` draws."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from mechforge.rulesets.table import Row

HOUSE = "†"
"""The mark after a house, fitted or unconfirmed value."""
DASH = "\N{EN DASH}"


class Rule(NamedTuple):
    """A paragraph that begins with its `name` in bold."""

    name: str
    text: str


class Chart(NamedTuple):
    """A table. Its first column names each row."""

    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Topic(NamedTuple):
    """A titled part of the page. One that has no `parts` is not printed."""

    title: str
    parts: tuple[Rule | Chart, ...]


def topic(title: str, parts: Iterable[Rule | Chart]) -> Topic:
    """A topic, less any table that has no rows."""
    return Topic(title, tuple(part for part in parts if isinstance(part, Rule) or part.rows))


def chart(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Chart:
    """A table, less any column that has nothing in any row."""
    cells = [[str(value) for value in row] for row in rows]
    used = [number for number in range(len(heads)) if any(row[number] for row in cells)]
    return Chart(
        heads=tuple(heads[number] for number in used),
        rows=tuple(tuple(row[number] for number in used) for row in cells),
    )


def signed(number: int) -> str:
    """A modifier as it is printed: `+2`, or with a true minus sign."""
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def modifier(number: int) -> str:
    """A modifier for a table's cell, which is empty if it is 0."""
    return signed(number) if number else ""


def span(first: int, last: int) -> str:
    """A run of rolls or distances, from its first to its last."""
    return str(first) if first == last else f"{first}{DASH}{last}"


def runs(results: Mapping[int, object]) -> list[tuple[str, str]]:
    """The rows of a table of results by number. Neighbouring numbers with one result share a row."""
    rows = []
    for result, run in groupby(sorted(results), key=results.get):
        numbers = list(run)
        rows.append((span(numbers[0], numbers[-1]), str(result)))
    return rows


def sideways(head: str, name: str, rows: Sequence[tuple[str, str]]) -> Chart:
    """A short table of two columns, turned so that it takes two lines."""
    keys, values = zip(*rows, strict=True)
    return Chart((head, *keys), ((name, *values),))


def mark_of(row: Row) -> str:
    """The mark for a figure from this row of a table. A published one has none."""
    return "" if row.basis == "published" else HOUSE
