"""Adding a folder or archive to the saved libraries, and taking it out."""

from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.progress import Progress, no_progress
from mechforge.formats.sources import discover
from mechforge.library.home import changing_libraries, saved_libraries
from mechforge.library.official import units_in
from mechforge.library.shelf import Shelf, read_shelf

EMPTY = Code("library-empty", "A folder or archive that is offered as a library holds no design.")
NOT_SAVED = Code("library-not-saved", "The path to remove is not among the saved libraries.")


def add_library(path: Path, jobs: int | None = None, progress: Progress = no_progress) -> Shelf:
    """Index a folder or archive, and save it before the other libraries."""
    saved_libraries()  # Damaged settings are refused before the long work of indexing.
    shelf = read_shelf(path.resolve(), None, jobs, progress)
    is_list_of_renames = any(source.path == str(shelf.path) for source in shelf.renames)
    if not (shelf.entries or shelf.based or shelf.unit_lists or is_list_of_renames):
        if causes := discover(path).diagnostics:  # Such as a folder that is locked, or a damaged archive.
            raise InputError(*causes)
        remedy = "give a folder or .zip of .mtf, .ssw or YAML designs, such as MegaMek's data/mekfiles"
        raise InputError(EMPTY("there is no readable design here", Place(str(path)), remedy))
    for reply in shelf.unit_lists:
        units_in(reply)  # A damaged one is refused now, and not when it is needed.
    with changing_libraries() as libraries:
        libraries.insert(0, shelf.path)
    return shelf


def remove_library(path: Path) -> Path:
    """Forget a saved library, and return its full path."""
    own = path.resolve()
    with changing_libraries() as libraries:
        if own not in libraries:
            remedy = "`mechforge library list` shows them; the bundled designs always stay"
            raise InputError(NOT_SAVED("this is not a saved library", Place(str(path)), remedy))
        libraries[:] = [other for other in libraries if other != own]
    return own
