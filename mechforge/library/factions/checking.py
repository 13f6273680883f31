"""Reading all of a library's faction and era tables, to find any damage before they are needed."""

from collections.abc import Sequence

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.progress import Progress
from mechforge.core.workers import in_parallel
from mechforge.formats.sources import Source
from mechforge.library import table_files
from mechforge.library.factions.year_tables import year_table
from mechforge.library.shelf import Shelf

MOST_FAULTS_A_FILE = 5


def faults_in_tables(
    shelf: Shelf, jobs: int | None, progress: Progress
) -> dict[Source, Sequence[Diagnostic]]:
    """What is wrong with each damaged table. An error means that it cannot be used at all."""
    unread = [source for source in shelf.tables if source not in shelf.indexed_factions]
    found = {}
    with progress("Reading the faction tables", len(unread)) as advance:
        for source, faults in zip(unread, in_parallel(_faults_in, unread, jobs), strict=True):
            if faults:
                found[source] = faults
            advance(1)
    return found


def _faults_in(source: Source) -> Sequence[Diagnostic]:
    try:
        if table_files.holds_factions(source):
            table_files.factions_in(source)
        elif table_files.holds_eras(source):
            table_files.eras_in(source)
        else:
            return year_table(source).faults[:MOST_FAULTS_A_FILE]
    except InputError as error:
        return error.diagnostics
    return ()
