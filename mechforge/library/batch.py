"""Working through every design that some inputs stand for, on all cores and in order."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.text import listed
from mechforge.core.workers import in_parallel
from mechforge.formats.sources import DESIGN_SUFFIXES, Source, discover
from mechforge.library.index import Library
from mechforge.library.loading import NOT_A_DESIGN, Checked, load_designs
from mechforge.library.settings import Settings

T = TypeVar("T")

NO_DESIGNS = Code("no-designs", "A folder or archive holds no design files.")
PASSED_OVER = Code(
    "passed-over", "A folder or archive also holds files of other kinds, which are not read.", "note"
)
SEVERAL_DESIGNS = Code("several-designs", "One design is wanted, and the input holds more.")


@dataclass
class Batch:
    """A task is a file, a name in the library, or the reason that an input has neither."""

    settings: Settings
    tasks: list[Source | str | Diagnostic] = field(default_factory=list)
    notices: list[Diagnostic] = field(default_factory=list)

    def run(self, work: Callable[[Checked, Settings], T], jobs: int | None = None) -> Iterator[list[T]]:
        """`work` on each design, as one list for each task. `work` must pickle."""
        worker = _Worker(self.settings)
        for results, notices in in_parallel(partial(worker.run, work), self.tasks, jobs):
            self.notices += notices
            yield results


def batch_of(inputs: Sequence[str], settings: Settings) -> Batch:
    batch = Batch(settings)
    skipped: Counter[str] = Counter()
    for given in inputs:
        path = Path(given)
        # Path.exists raises on a name that is too long for a file, which may still be a design's.
        if not (given and os.path.exists(given)) and path.suffix.lower() not in (*DESIGN_SUFFIXES, ".zip"):  # noqa: PTH110
            batch.tasks.append(given)
            continue
        found = discover(path)
        batch.tasks += [*found.diagnostics, *found.sources]
        skipped += found.skipped
        if not found.sources and not found.diagnostics:
            message = f"there are no {listed(DESIGN_SUFFIXES, 'or')} files here"
            batch.tasks.append(NO_DESIGNS(message, Place(given), "check the path"))
    if skipped:
        kinds = listed(f"{count:,} {suffix or 'unmarked'}" for suffix, count in skipped.most_common(8))
        batch.notices.append(PASSED_OVER(f"files that are not 'Mech designs were passed over: {kinds}"))
    return batch


def designs_of(given: str, settings: Settings) -> list[Checked]:
    """The designs of one small input, such as a file or a name."""
    batch = batch_of([given], settings)
    results = [checked for each in batch.run(lambda checked, _settings: checked, jobs=1) for checked in each]
    return results or [Checked(given, "", None, tuple(batch.notices))]


def one_design(given: str, settings: Settings) -> Checked:
    """The one design that an input stands for, legal or not. Raises InputError if it has no 'Mech."""
    found = designs_of(given, settings)
    if len(found) > 1:
        message = (
            f"this holds {len(found)} designs, among them {listed(f'`{each.name}`' for each in found[:3])}"
        )
        raise InputError(SEVERAL_DESIGNS(message, Place(given), f'name one, and add --library "{given}"'))
    if found[0].mech is None:
        raise InputError(*found[0].diagnostics)
    return found[0]


class _Worker:
    """It pickles as its settings alone: each process opens the library for itself."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.library = settings, Library(settings)

    def __reduce__(self) -> tuple[type["_Worker"], tuple[Settings]]:
        return _Worker, (self.settings,)

    def run(
        self, work: Callable[[Checked, Settings], T], task: Source | str | Diagnostic
    ) -> tuple[list[T], list[Diagnostic]]:
        designs = self.load(task)
        if designs[0].mech is None and designs[0].diagnostics[0].code == NOT_A_DESIGN.name:
            return [], list(designs[0].diagnostics)
        return [work(checked, self.settings) for checked in designs], []

    def load(self, task: Source | str | Diagnostic) -> list[Checked]:
        if isinstance(task, Diagnostic):
            return [Checked(task.file, "", None, (task,))]
        if isinstance(task, Source):
            return load_designs(task, self.settings, self.library.find_mech)
        try:
            return [self.library.load(task)]
        except InputError as error:
            return [Checked(task, task, None, error.diagnostics)]
