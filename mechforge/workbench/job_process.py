"""The process in which one job is done, and the news that it sends back to the server."""

import _thread
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from mechforge.app.requests import Feedback, RequestError
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.fence import reading_only
from mechforge.core.files import system_errors_as_messages
from mechforge.core.progress import Advance
from mechforge.core.workers import all_cores
from mechforge.workbench.refusals import as_findings

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

SECONDS_BETWEEN_NEWS = 0.1
NICENESS = 10
"""A job gives way to the server, so that the editor stays quick."""

Subject = Literal["progress", "findings", "notice", "so far", "done", "stopped", "failed"]
"""What a piece of news is about. The last three end a job."""


class WorkspaceOptions(NamedTuple):
    """What a workspace is made from, in any process."""

    libraries: tuple[Path, ...] = ()
    tables: Path | None = None
    edition: str | None = None
    allow_illegal: bool = False


class Stage(NamedTuple):
    """How far a job has got with one stage of its work. `total` is None where it is not known."""

    label: str
    done: int = 0
    total: int | None = None


class Worker(NamedTuple):
    """What a job's work is given.

    The files that it writes in `folder` are served for as long as the job is remembered. `show_so_far` sends
    the server a result that is not final.
    """

    workspace: Workspace
    feedback: Feedback
    folder: Path
    show_so_far: Callable[[Any], None]


Work = Callable[[Worker, Any], Any]
"""Takes a request, and gives a result. When the job is stopped it meets KeyboardInterrupt, as at Ctrl-C."""


class Assignment(NamedTuple):
    """All that a job's process is told. It may read only the `readable` paths, or any if that is None."""

    work: Work
    request: object
    options: WorkspaceOptions
    readable: Sequence[Path] | None


def do_job(assignment: Assignment, folder: Path, server: "Connection") -> None:
    """The whole life of a job's process."""
    # A server that was started in the background has been told to ignore Ctrl-C, and passes that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    news = _News(server)
    try:
        try:
            threading.Thread(target=_stop_when_told, args=(server,), daemon=True).start()
            result = _work_on(assignment, folder, news)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        news.send("done", result)
    except KeyboardInterrupt:
        news.send("stopped", None)
    except (InputError, RequestError) as error:
        news.send("failed", as_findings(error))


def _work_on(assignment: Assignment, folder: Path, news: "_News") -> Any:
    fence = nullcontext() if assignment.readable is None else reading_only(assignment.readable)
    with system_errors_as_messages(), fence:
        # One core is left for the server.
        workspace = Workspace(**assignment.options._asdict(), jobs=max(1, all_cores() - 1))
        feedback = Feedback(news.progress, news.findings, news.notice)
        return assignment.work(Worker(workspace, feedback, folder, news.so_far), assignment.request)


def _stop_when_told(server: "Connection") -> None:
    """The server says only one thing, which is to stop. If it has gone, the job stops too."""
    with suppress(EOFError, OSError):
        server.recv()
    _thread.interrupt_main()
    # That wakes no thread that is waiting for its workers. Ctrl-C would have reached those too.
    for worker in multiprocessing.active_children():
        assert worker.pid
        with suppress(OSError):  # It has just ended.
            os.kill(worker.pid, signal.SIGINT)


class _News:
    """Sends the server what a use case tells its `Feedback`."""

    def __init__(self, server: "Connection") -> None:
        self.server = server

    def send(self, subject: Subject, content: object) -> None:
        with suppress(OSError):  # The server has gone.
            self.server.send((subject, content))

    def findings(self, found: Iterable[Diagnostic]) -> None:
        self.send("findings", tuple(found))

    def notice(self, text: str) -> None:
        self.send("notice", text)

    def so_far(self, result: object) -> None:
        self.send("so far", result)

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Advance]:
        done = 0
        last_sent = time.monotonic()

        def advance(amount: int) -> None:
            nonlocal done, last_sent
            done += amount
            if done == total or time.monotonic() - last_sent > SECONDS_BETWEEN_NEWS:
                self.send("progress", Stage(label, done, total))
                last_sent = time.monotonic()

        self.send("progress", Stage(label, 0, total))
        yield advance
