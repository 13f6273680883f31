"""Adding a folder or archive to the saved libraries, and taking it out."""

from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place, has_errors
from mechforge.core.progress import Progress, no_progress
from mechforge.formats.sources import discover
from mechforge.library.factions.checking import faults_in_tables
from mechforge.library.home import changing_libraries, saved_libraries
from mechforge.library.official import units_in
from mechforge.library.shelf import Shelf, read_shelf

EMPTY = Code("library-empty", "A folder or archive that is offered as a library holds no design.")
NOT_SAVED = Code("library-not-saved", "The path to remove is not among the saved libraries.")


def add_library(
    path: Path, jobs: int | None = None, progress: Progress = no_progress
) -> tuple[Shelf, list[Diagnostic]]:
    """Index a folder or archive, and save it before the other libraries.

    It comes with a warning for any damage in its faction tables. If it has nothing but damaged ones, it is
    refused.
    """
    saved_libraries()  # Damaged settings are refused before the long work of indexing.
    shelf = read_shelf(path.resolve(), None, jobs, progress)
    is_list_of_renames = any(source.path == str(shelf.path) for source in shelf.renames)
    damaged = faults_in_tables(shelf, jobs, progress)
    faults = [fault for each in damaged.values() for fault in each]
    has_tables = any(not has_errors(damaged.get(source, ())) for source in shelf.tables)
    if not (shelf.entries or shelf.based or shelf.unit_lists or has_tables or is_list_of_renames):
        # The second finds a folder that is locked, or a damaged archive.
        if causes := faults or discover(path).diagnostics:
            raise InputError(*causes)
        remedy = "give a folder or .zip of .mtf, .ssw or YAML designs, such as MegaMek's data/mekfiles"
        raise InputError(EMPTY("there is no readable design here", Place(str(path)), remedy))
    for reply in shelf.unit_lists:
        units_in(reply)  # A damaged one is refused now, and not when it is needed.
    with changing_libraries() as libraries:
        libraries.insert(0, shelf.path)
    return shelf, [replace(fault, severity="warning") for fault in faults]


def remove_library(path: Path) -> Path:
    """Forget a saved library, and return its full path."""
    own = path.resolve()
    with changing_libraries() as libraries:
        if own not in libraries:
            remedy = "`mechforge library list` shows them; the bundled designs always stay"
            raise InputError(NOT_SAVED("this is not a saved library", Place(str(path)), remedy))
        libraries[:] = [other for other in libraries if other != own]
    return own
