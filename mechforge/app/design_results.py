"""Results for designs that are taken one by one, so that a large batch is never held in memory."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from mechforge.app.requests import Feedback
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.working import Working
from mechforge.library.batch import Batch, batch_of
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings

T = TypeVar("T")
Row = dict[str, Any]


class Result(NamedTuple):
    """One design's result. `row` is what `--format json` prints.

    `done` is false if the design is unreadable, or is illegal and so was refused.
    """

    row: Row
    diagnostics: tuple[Diagnostic, ...]
    done: bool
    working: Working | None = None
    refused_as_illegal: bool = False
    """Whether `--allow-illegal` would have had it done."""


def design_row(checked: Checked, columns: Sequence[str], figures: Row) -> Row:
    """A design's row: its name, findings and figures, with None in every other column."""
    about = {
        "source": checked.source,
        "name": checked.name or None,
        "diagnostics": [each.as_json() for each in checked.diagnostics],
    }
    return dict.fromkeys(columns) | figures | about


def each_design(
    workspace: Workspace, inputs: Sequence[Input], work: Callable[[Checked, Settings], T], feedback: Feedback
) -> Iterator[T]:
    """The result of `work` on every design of the inputs, in order. `work` must pickle."""
    yield from each_in_batch(
        workspace, batch_of(inputs, workspace.settings, workspace.library), work, feedback
    )


def each_in_batch(
    workspace: Workspace, batch: Batch, work: Callable[[Checked, Settings], T], feedback: Feedback
) -> Iterator[T]:
    """As `each_design`, for files that have been found already."""
    with feedback.progress("Designs", len(batch.tasks)) as advance:
        for results in batch.run(work, workspace.jobs):
            yield from results
            advance(1)
    feedback.report(batch.notices)
