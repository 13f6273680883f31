"""Printing the results of a batch of designs."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from mechforge.app.results import Result
from mechforge.cli import console
from mechforge.formats.results import csv_lines, json_array
from mechforge.library.batch import Batch
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings

T = TypeVar("T")


def each_result(
    batch: Batch, work: Callable[[Checked, Settings], T], jobs: int | None, *, streaming: bool
) -> Iterator[T]:
    """With a progress bar, unless the results go to the same terminal as they come."""
    tasks = batch.run(work, jobs)
    if len(batch.tasks) > 1 and not (streaming and sys.stdout.isatty()):
        tasks = console.tracked(tasks, "Designs", len(batch.tasks))
    for results in tasks:
        yield from results
    console.report(batch.notices)


def stream(results: Iterable[Result], output_format: str, columns: Sequence[str]) -> int:
    """Write JSON or CSV as the results come. Returns how many were not done."""
    failed = 0

    def rows() -> Iterator[dict[str, object]]:
        nonlocal failed
        for result in results:
            failed += not result.done
            yield result.row

    console.write(json_array(rows()) if output_format == "json" else csv_lines(rows(), columns))
    return failed
