"""Adding a folder or archive to the saved libraries, and taking it out."""

from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.progress import Progress, no_progress
from mechforge.library.home import save_libraries, saved_libraries
from mechforge.library.shelf import Shelf, read_shelf

EMPTY = Code("library-empty", "A folder or archive that is offered as a library holds no design.")
NOT_SAVED = Code("library-not-saved", "The path to remove is not among the saved libraries.")


def add_library(path: Path, jobs: int | None = None, progress: Progress = no_progress) -> Shelf:
    """Index a folder or archive, and save it before the other libraries."""
    others = saved_libraries()
    shelf = read_shelf(path.resolve(), None, jobs, progress)
    if not (shelf.entries or shelf.based or any(source.path == str(shelf.path) for source in shelf.renames)):
        remedy = "give a folder or .zip of .mtf, .ssw or YAML designs, such as MegaMek's data/mekfiles"
        raise InputError(EMPTY("there is no readable design here", Place(str(path)), remedy))
    save_libraries([shelf.path, *others])
    return shelf


def remove_library(path: Path) -> Path:
    """Forget a saved library, and return its full path."""
    saved = saved_libraries()
    own = path.resolve()
    if own not in saved:
        remedy = "`mechforge library list` shows them; the bundled designs always stay"
        raise InputError(NOT_SAVED("this is not a saved library", Place(str(path)), remedy))
    save_libraries(other for other in saved if other != own)
    return own
