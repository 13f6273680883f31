"""The jobs that read libraries."""

from mechforge.app.served_workspace import index_libraries
from mechforge.workbench.job_process import Worker


def index(worker: Worker, _request: None) -> int:
    """Fill the cache of every library, from which the server then reads their index."""
    return index_libraries(worker.workspace, worker.feedback)
