"""What commands show: results on standard output; notices and progress on standard error."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mechforge.app.requests import STANDARD_OUTPUT, Feedback
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.progress import no_progress
from mechforge.core.text import printable
from mechforge.core.working import Working

if TYPE_CHECKING:
    from mechforge.app.design_results import Result

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def say(text: str = "", *, err: bool = False, colour: str | None = None, bold: bool = False) -> None:
    """One line, with users' text made harmless. Colour shows only on a terminal, and not with NO_COLOR."""
    text = printable(text)
    if (colour or bold) and not os.environ.get("NO_COLOR"):
        text = click.style(text, fg=colour, bold=bold)
    click.echo(text, err=err)


def notice(text: str) -> None:
    say(text, err=True)


def making_way_for(*outputs: Path | None) -> AbstractContextManager[object]:
    """If one of the outputs is standard output, what is shown within this goes to standard error."""
    return redirect_stdout(sys.stderr) if STANDARD_OUTPUT in outputs else nullcontext()


def write(pieces: Iterable[str]) -> None:
    """JSON or CSV, as it comes."""
    for piece in pieces:
        sys.stdout.write(piece)
    sys.stdout.flush()


def write_rows(rows: Iterable[Mapping[str, object]], output_format: str, columns: Sequence[str] = ()) -> None:
    """Rows as `json`, or as `csv` with these columns, as they come."""
    from mechforge.formats.results import csv_lines, json_array

    write(json_array(rows) if output_format == "json" else csv_lines(rows, columns))


def write_results(results: "Iterable[Result]", output_format: str, columns: Sequence[str]) -> int:
    """Designs' results as `json` or `csv`, as they come. Returns how many were not done."""
    failed = 0

    def rows() -> Iterator[Mapping[str, object]]:
        nonlocal failed
        for result in results:
            if not result.done:
                failed += 1
            yield result.row

    write_rows(rows(), output_format, columns)
    return failed


def report(diagnostics: Iterable[Diagnostic], *, err: bool = True) -> None:
    """Each finding with its place, its line of the file and the way out. A repeat is shown once."""
    for found in dict.fromkeys(diagnostics):
        say(f"{found.severity}[{found.code}]: {found.message}", err=err, colour=_COLOURS[found.severity])
        if found.file:
            place = ":".join(str(part) for part in (found.file, found.line, found.column) if part)
            say(f"  --> {place}", err=err)
        if found.excerpt.strip():
            margin = " " * len(str(found.line))
            say(f"{margin} |\n{found.line} | {found.excerpt.replace(chr(9), ' ')}", err=err)
            say(f"{margin} | {_underline(found)}", err=err)
        if found.help:
            say(f"help: {found.help}", err=err)
        say(err=err)


def _underline(found: Diagnostic) -> str:
    excerpt = found.excerpt
    if not found.column:
        return " " * (len(excerpt) - len(excerpt.lstrip())) + "^" * len(excerpt.strip())
    start = min(found.column, len(excerpt)) - 1
    rest = excerpt[start:]
    enders = {"[": "]", "{": "}"}.get(rest[0])
    ends = [rest.find(enders) + 1] if enders else [rest.find(mark) for mark in (",", "]", "}", ":", " #")]
    return " " * start + "^" * min((end for end in ends if end > 0), default=len(rest))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, right: Iterable[int] = ()) -> None:
    """Aligned columns that are never cut to fit the terminal. Columns numbered in `right` align right."""
    body = [
        ["" if cell is None else " ".join(printable(str(cell)).split("\n")) for cell in row] for row in rows
    ]
    lines = [list(headings), *body] if headings else body
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    numeric = set(right)
    for number, line in enumerate(lines):
        cells = []
        for index, (cell, width) in enumerate(zip(line, widths, strict=True)):
            gap = " " * (width - _width(cell))
            cells.append(gap + cell if index in numeric else cell + gap)
        say("  ".join(cells).rstrip(), bold=bool(headings) and number == 0)


def _width(cell: str) -> int:
    """How many columns of the terminal a text fills."""
    if cell.isascii() and cell.isprintable():
        return len(cell)
    from rich.cells import cell_len

    return cell_len(cell)


def explain(work: Working) -> None:
    """A working, section by section."""
    rows: list[tuple[str, str, str]] = []
    section = ""
    for step in work.steps:
        if step.section != section:
            section = step.section
            rows.append((section, "", ""))
        rows.append((f"  {step.label}", step.value, step.how))
    table((), rows, right=[1])


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error if that is a terminal. Call what it yields with each amount done."""
    if not sys.stderr.isatty() or (total is not None and total < 2):
        yield lambda _done: None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refresh thread: a process pool may fork while the bar is up.
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    with bar:
        task = bar.add_task(label, total=total)
        shown = bar.get_time()

        def advance(done: int) -> None:
            nonlocal shown
            bar.advance(task, done)
            if bar.get_time() - shown > 0.1:
                bar.refresh()
                shown = bar.get_time()

        yield advance


def feedback(*, bar: bool = True) -> Feedback:
    """Shows a use case's progress, findings and news on standard error as they come."""
    return Feedback(progress if bar else no_progress, report, notice)


def batch_feedback(output_format: str) -> Feedback:
    """As `feedback`, but with no bar if JSON or CSV goes to the same terminal as it comes."""
    return feedback(bar=output_format == "table" or not sys.stdout.isatty())
