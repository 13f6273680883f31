"""The jobs that read libraries."""

from pathlib import Path

from mechforge.app import library
from mechforge.app.served_workspace import index_libraries
from mechforge.workbench.job_process import Worker


def index(worker: Worker, _request: None) -> int:
    """Fill the cache of every library, from which the server then reads their index."""
    return index_libraries(worker.workspace, worker.feedback)


def add_library(worker: Worker, path: Path) -> library.Added:
    """Index a folder or archive, and save it as a library."""
    added = library.add(path, worker.workspace.jobs, worker.feedback)
    # With overlays in use, the server's index of it is another one.
    index_libraries(worker.workspace, worker.feedback)
    return added
