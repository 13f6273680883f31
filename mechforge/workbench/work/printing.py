"""The job that prints."""

from dataclasses import replace
from pathlib import Path

from mechforge.app.print import Printout, PrintRequest, print_inputs
from mechforge.workbench.job_process import Worker


def print_files(worker: Worker, request: PrintRequest) -> Printout:
    """Print into the job's folder.

    Of the findings, it keeps those that no preview shows: of the printed files and the player's templates.
    """
    # The fence does not pass to other processes, and a card's picture is read as it is drawn.
    worker.workspace.jobs = 1
    printout = print_inputs(worker.workspace, replace(request, output=worker.folder), worker.feedback)
    templates = request.options.templates
    of_templates = [
        found for found in printout.diagnostics if found.file and Path(found.file).parent == templates
    ]
    printout.diagnostics = of_templates + [
        replace(found, file=Path(found.file).name)
        for found in printout.diagnostics
        if found.file and Path(found.file).parent == worker.folder
    ]
    return printout
