"""Where work is done: in this process, in a pool of processes, or on a Dask cluster.

Results always come in the order of their tasks, so the number of workers changes nothing.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.ledger import Identity, current_ledger, separate_ledger

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_PROCESSES = 61
"""Windows cannot wait on more."""

WORKER_LOST = Code("worker-lost", "A worker process died, and its work could not be done again.")


class Workers(NamedTuple):
    """An executor, or None for this process, and the number of tasks that it runs at once.

    `failures` are the errors by which the executor says that a worker has died.
    """

    executor: "Executor | None" = None
    at_once: int = 1
    failures: tuple[type[BaseException], ...] = ()

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """Each task's result, in order. Few are in flight at once, so the tasks may be endless.

        `work` and the tasks must pickle.
        """
        if self.executor is None:
            yield from map(work, tasks)
            return
        pending: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                pending.append(self.executor.submit(work, task))
                if len(pending) > 2 * self.at_once:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except self.failures as error:
            remedy = "check that there is memory to spare, and run it again"
            raise InputError(WORKER_LOST(f"the workers failed: {error}", help=remedy)) from None
        finally:
            for future in pending:
                future.cancel()


def all_cores() -> int:
    """The number of processor cores that this program may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MOST_PROCESSES)


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` processes (default: all cores), or the Dask cluster whose scheduler is at an address."""
    count = min(jobs or all_cores(), MOST_PROCESSES)
    if scheduler:
        from mechforge.core.cluster import connect

        with connect(scheduler) as cluster:
            yield Workers(cluster.executor, cluster.threads, cluster.failures)
    elif count == 1:
        yield Workers()
    else:
        from concurrent.futures import BrokenExecutor

        from mechforge.core.pool import process_pool

        with process_pool(count) as pool:
            yield Workers(pool, count, (BrokenExecutor,))


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None = None, chunk: int = 100
) -> Iterator[Result]:
    """`Workers.map` for many small tasks, which go to the workers `chunk` at a time.

    No more processes are started than there are chunks.
    """
    starts = range(0, len(tasks), chunk)
    count = min(jobs or all_cores(), len(starts))
    if count <= 1:
        yield from map(work, tasks)
        return
    chunks = (tasks[start : start + chunk] for start in starts)
    with workers(count) as pool:
        for results, files_read in pool.map(partial(_do_chunk, work), chunks):
            current_ledger().read.update(files_read)
            yield from results


def _do_chunk(work: Callable[[Task], Result], tasks: Sequence[Task]) -> tuple[list[Result], set[Identity]]:
    """The tasks' results, and the files that were read for them."""
    with separate_ledger() as ledger:
        return [work(task) for task in tasks], ledger.read
