"""What one running workbench holds: its folder, its workspace and its jobs."""

import gc
import hashlib
import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from mechforge.app.browsing import Browser
from mechforge.app.folder import Folder
from mechforge.app.holdings import Holdings
from mechforge.app.served_workspace import (
    IndexNeeded,
    ServedWorkspace,
    is_a_known_name,
    library_paths,
    readable_paths,
    warm_up,
)
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError, Place
from mechforge.core.fence import reading_only
from mechforge.core.files import UNREADABLE
from mechforge.workbench.job_process import Assignment, Work, WorkspaceOptions
from mechforge.workbench.jobs import Job, Jobs
from mechforge.workbench.work.indexing import add_library, index


class Bench:
    """Raises InputError if the folder, a library or an overlay cannot be read.

    `identity` tells a page that the server at its address still serves the folder that it came from.
    """

    def __init__(self, root: Path, options: WorkspaceOptions) -> None:
        self.options = options
        self.workspace = ServedWorkspace(libraries=options.libraries, tables=options.tables)
        self.folder = Folder(root, lambda: library_paths(self.workspace))
        self.holdings = Holdings(self.folder)
        self.browser = Browser(self.holdings)
        self.identity = hashlib.sha256(os.fsencode(self.folder.root)).hexdigest()[:12]
        self.jobs = Jobs()
        self._turn = threading.RLock()
        self._indexing: Job | None = None

    @contextmanager
    def working(self) -> Iterator[Workspace]:
        """The workspace, for one request at a time, which reads nothing outside the folder and libraries.

        Whatever reads or writes the player's files does so within this. Slow work is a job instead.
        """
        with self._turn, reading_only(self._readable()):
            self.workspace.refresh()
            yield self.workspace

    def fenced(self) -> AbstractContextManager[None]:
        """The fence of `working` without its turn, for a longer task that has no more need of the library."""
        return reading_only(self._readable())

    def input_of(self, given: str) -> str:
        """The input that an address names: a file in the folder, perhaps with `#` and a configuration, or
        else the name of a library's design or of a bundled force, scenario or map. Call it within `working`.
        """
        for path in (given, given.rpartition("#")[0]):
            if path and self.folder.has(path):
                return str(self.folder.locate(path)) + given.removeprefix(path)
        if is_a_known_name(self.workspace, given):
            return given
        message = f"there is no `{given}` in the folder or the library"
        raise InputError(UNREADABLE(message, Place(), "it may have been renamed or deleted; choose another"))

    def unsaved(self, path: str, text: str) -> FileText:
        """An editor's text as an input, in the place of its file."""
        return FileText(str(self.folder.locate(path)), text)

    def start_job(
        self,
        title: str,
        work: Work,
        request: object,
        *,
        address: str = "",
        edition: str | None = None,
        allow_illegal: bool = False,
    ) -> Job:
        """Do `work(worker, request)` in another process. Both must pickle, and so must the result.

        `address` is that of the page which shows the job. The job's own has `job=ID` added to it.
        """
        options = self.options._replace(edition=edition, allow_illegal=allow_illegal)
        job = self.jobs.start(title, Assignment(work, request, options, self._readable()))
        if address:
            job.address = f"{address}{'&' if '?' in address else '?'}job={job.id}"
        return job

    def indexing(self) -> Job:
        """The job that indexes the libraries, which is started unless it is running."""
        with self._turn:
            if self._indexing is None or not self._indexing.is_running:
                assignment = Assignment(index, None, self.options, self._readable())
                self._indexing = self.jobs.start("Reading your libraries", assignment, self._after_indexing)
            return self._indexing

    def add_library(self, path: Path) -> Job:
        """The job that indexes a folder or archive, wherever it is, and saves it as a library."""
        assignment = Assignment(add_library, path, self.options, readable=None)
        job = self.jobs.start(f"Adding {path.name}", assignment, self._after_adding)
        job.address = f"/?job={job.id}"
        return job

    def get_ready(self) -> None:
        """Read the index and the tables before anybody waits for them. A fault is told to the next to ask."""
        try:
            with suppress(InputError), self.working() as workspace:
                warm_up(workspace)
                self.browser.catalog(workspace)
        except IndexNeeded:
            with suppress(InputError):
                self.indexing()
            return
        # Python's collector would go through the whole index now and then, and hold an edit up for it.
        gc.unfreeze()
        gc.collect()
        gc.freeze()

    def _after_indexing(self) -> None:
        # If the cache could not be written, the server must index after all.
        self.workspace.may_index = True
        self.get_ready()

    def _after_adding(self) -> None:
        self.workspace.look_again()
        self.get_ready()

    def _readable(self) -> list[Path]:
        return [self.folder.root, *readable_paths(self.workspace)]


async def _bench_of(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


TheBench = Annotated[Bench, Depends(_bench_of)]
"""A route's parameter of this type is given the running workbench."""
