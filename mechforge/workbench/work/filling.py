"""The job that fills a force to a budget."""

from mechforge.app.force_editor.filling import Filled, FillRequest, fill_force
from mechforge.workbench.job_process import Worker


def fill(worker: Worker, request: FillRequest) -> Filled:
    return fill_force(worker.workspace, request, worker.feedback)
