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
from mechforge.formats.detect import FileText, Input, name_of
from mechforge.formats.sources import DESIGN_SUFFIXES, Source, discover, names_a_design_file
from mechforge.library.index import Library
from mechforge.library.loading import Checked, is_another_kind_of_file, load_designs
from mechforge.library.settings import Settings

T = TypeVar("T")
Task = Source | FileText | str | Diagnostic
"""A file, a file's text, a name in the library, or the reason that an input gives no design."""

MOST_KINDS_NAMED = 8

NO_DESIGNS = Code("no-designs", "A folder or archive holds no design files.")
PASSED_OVER = Code(
    "passed-over", "A folder or archive also holds files of other kinds, which are not read.", "note"
)
SEVERAL_DESIGNS = Code("several-designs", "One design is wanted, and the input holds more.")


@dataclass(eq=False, repr=False)
class Batch:
    """The designs that some inputs stand for, not yet read. `notices` name the files that are passed over."""

    library: Library
    tasks: list[Task] = field(default_factory=list)
    notices: list[Diagnostic] = field(default_factory=list)

    def run(self, work: Callable[[Checked, Settings], T], jobs: int | None = None) -> Iterator[list[T]]:
        """The result of `work` on each design, as one list for each task. `work` must pickle."""
        worker = _Worker(self.library.settings, self.library)
        for results, notices in in_parallel(partial(worker.run, work), self.tasks, jobs):
            self.notices += notices
            yield results


def is_a_path(given: str) -> bool:
    """Whether an input means a file, folder or archive, and not a name in the library."""
    if Path(given).suffix.lower() == ".zip" or names_a_design_file(given):
        return True
    # Path.exists raises on a name that is too long for a file, which may still be a design's.
    return os.path.exists(given)  # noqa: PTH110


def batch_of(
    inputs: Sequence[Input], settings: Settings, library: Library | None = None, also: tuple[str, ...] = ()
) -> Batch:
    """Find the files that the inputs stand for. `library` is one already open with these settings.

    `also` is as for `discover`.
    """
    batch = Batch(library or Library(settings))
    skipped: Counter[str] = Counter()
    for given in inputs:
        if isinstance(given, FileText) or not is_a_path(given):
            batch.tasks.append(given)
            continue
        found = discover(Path(given), also=also)
        batch.tasks += [*found.diagnostics, *found.sources]
        skipped += found.skipped
        if not found.sources and not found.diagnostics:
            message = f"there are no {listed(DESIGN_SUFFIXES, 'or')} files here"
            batch.tasks.append(
                NO_DESIGNS(message, Place(given), "give the folder or archive that holds the designs")
            )
    if skipped:
        commonest = skipped.most_common(MOST_KINDS_NAMED)
        kinds = listed(f"{count:,} {suffix or 'unmarked'}" for suffix, count in commonest)
        batch.notices.append(PASSED_OVER(f"files that are not designs were passed over: {kinds}"))
    return batch


def designs_of(given: Input, settings: Settings, library: Library | None = None) -> list[Checked]:
    """The designs of one small input, such as a file or a name. There is always at least one result."""
    batch = batch_of([given], settings, library)
    results = []
    for designs in batch.run(lambda checked, _settings: checked, jobs=1):
        results += designs
    return results or [Checked(name_of(given), "", None, tuple(batch.notices))]


def one_design(given: Input, settings: Settings, library: Library | None = None) -> Checked:
    """The one design that an input stands for, legal or not. Raises InputError if it has none."""
    found = designs_of(given, settings, library)
    if len(found) > 1:
        path = name_of(given)
        examples = listed(f"`{each.name}`" for each in found[:3])
        message = f"this holds {len(found)} designs, among them {examples}"
        remedy = f'name one, and add --library "{path}"'
        if all(each.configuration and each.source == found[0].source for each in found):
            remedy = f'pick a configuration, as in "{path}#{found[0].configuration}"'
        raise InputError(SEVERAL_DESIGNS(message, Place(path), remedy))
    if found[0].design is None:
        raise InputError(*found[0].diagnostics)
    return found[0]


class _Worker:
    """Loads the designs of tasks. It pickles as its settings alone: each process opens its own library."""

    def __init__(self, settings: Settings, library: Library | None = None) -> None:
        self.settings = settings
        self.library = library or Library(settings)

    def __reduce__(self) -> tuple[type["_Worker"], tuple[Settings]]:
        return _Worker, (self.settings,)

    def run(self, work: Callable[[Checked, Settings], T], task: Task) -> tuple[list[T], list[Diagnostic]]:
        """The task's results, and a notice instead if its file is no design."""
        designs = self.load(task)
        if is_another_kind_of_file(designs):
            return [], list(designs[0].diagnostics)
        return [work(checked, self.settings) for checked in designs], []

    def load(self, task: Task) -> list[Checked]:
        if isinstance(task, Diagnostic):
            return [Checked(task.file, "", None, (task,))]
        if not isinstance(task, str):
            return load_designs(task, self.settings, self.library.find_design)
        try:
            return [self.library.load(task)]
        except InputError as error:
            return [Checked(task, task, None, error.diagnostics)]
