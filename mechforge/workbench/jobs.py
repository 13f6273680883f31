"""Slow work, each piece in a process of its own, which reports its progress and can be stopped."""

import multiprocessing
import secrets
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from mechforge.app.served_workspace import scratch_folder
from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.workers import WORKER_LOST
from mechforge.workbench.job_process import Assignment, Stage, do_job

MOST_RUNNING = 6
MOST_REMEMBERED = 40
SECONDS_TO_STOP = 8
"""A job that has not ended so long after it was told to stop is ended by force."""

TOO_BUSY = Code("too-many-jobs", "The workbench does at most six slow jobs at a time.")
JOB_FORGOTTEN = Code("job-forgotten", "The workbench keeps its last 40 jobs' results, until it is stopped.")

State = Literal["running", "done", "stopped", "failed"]


class Job:
    """One piece of slow work, as the server knows it.

    `so_far` is the last result that was not final. Work that catches being stopped, as a play-test does, ends
    as done. `findings` are all that it reported, and if it failed they end with the cause. `address` is
    that of the page which shows it, or is empty if it has none.
    """

    def __init__(
        self, title: str, assignment: Assignment, scratch: Path, when_done: Callable[[], None]
    ) -> None:
        self.id = secrets.token_hex(8)
        self.title = title
        self.address = ""
        self.request = assignment.request
        self.folder = scratch / self.id
        self.state: State = "running"
        self.stage = Stage(title)
        self.findings: list[Diagnostic] = []
        self.notices: list[str] = []
        self.so_far: Any = None
        self.result: Any = None
        self._when_done = when_done
        self._told_to_stop = False

        self.folder.mkdir(parents=True)
        # A fork of a server that has threads may hang, and Windows has none.
        processes = multiprocessing.get_context("spawn")
        self._line, its_end = processes.Pipe()
        self._process = processes.Process(target=do_job, args=(assignment, self.folder, its_end))
        self._process.start()
        its_end.close()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def is_running(self) -> bool:
        return self.state == "running"

    def stop(self) -> None:
        """Tell it to stop, as Ctrl-C would."""
        if self._told_to_stop or not self.is_running:
            return
        self._told_to_stop = True
        with suppress(OSError):  # It has just ended.
            self._line.send("stop")
        deadline = threading.Timer(SECONDS_TO_STOP, self._process.kill)
        deadline.daemon = True
        deadline.start()

    def wait(self) -> None:
        self._listener.join()

    def _listen(self) -> None:
        # The line is dead if the process was ended by force, or died.
        with suppress(EOFError, OSError):
            while self.is_running:
                self._hear(*self._line.recv())
        if self.is_running and self._told_to_stop:
            self.state = "stopped"
        elif self.is_running:
            remedy = "try again; the terminal in which the workbench runs may say more"
            self._hear("failed", [WORKER_LOST("the work ended without a result", help=remedy)])
        self._process.join()
        self._line.close()

    def _hear(self, subject: str, content: Any) -> None:
        match subject:
            case "progress":
                self.stage = content
            case "findings":
                self.findings += content
            case "notice":
                self.notices.append(content)
            case "so far":
                self.so_far = content
            case "done":
                self.result = content
                self._when_done()
                self.state = "done"
            case "stopped":
                self.state = "stopped"
            case "failed":
                self.findings += content
                self.state = "failed"


class Jobs:
    """The jobs that are running, and the latest of those that have ended."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._scratch = scratch_folder() / secrets.token_hex(8)
        self._turn = threading.Lock()

    def start(self, title: str, assignment: Assignment, when_done: Callable[[], None] = lambda: None) -> Job:
        """Raises InputError if too many are running."""
        with self._turn:
            if len(self.running()) >= MOST_RUNNING:
                message = f"{MOST_RUNNING} jobs are running already"
                raise InputError(TOO_BUSY(message, help="wait for one, or stop one on the Start screen"))
            ended = [job for job in self._jobs.values() if not job.is_running]
            for job in ended[:-MOST_REMEMBERED]:
                shutil.rmtree(job.folder, ignore_errors=True)
                del self._jobs[job.id]
            job = Job(title, assignment, self._scratch, when_done)
            self._jobs[job.id] = job
            return job

    def scratch(self) -> Path:
        """A folder for passing files, which goes when the workbench stops."""
        self._scratch.mkdir(parents=True, exist_ok=True)
        return self._scratch

    def all(self) -> list[Job]:
        """The oldest comes first."""
        return list(self._jobs.values())

    def running(self) -> list[Job]:
        return [job for job in self.all() if job.is_running]

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def find(self, job_id: str) -> Job:
        """Raises InputError if there is no such job, as after the workbench has been started again."""
        if job := self.get(job_id):
            return job
        raise InputError(JOB_FORGOTTEN("the workbench no longer has this result", help="run it again"))

    def close(self) -> None:
        """Stop every job, and remove their files."""
        for job in self.all():
            job.stop()
        for job in self.all():
            job.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)
