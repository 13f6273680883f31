"""A workspace for a server, which must answer many small requests at once and never stop to index."""

from contextlib import AbstractContextManager
from pathlib import Path

from mechforge.app.requests import SILENT, Feedback
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.files import bundled
from mechforge.core.progress import Advance, no_progress
from mechforge.forces.figures import forget_figures_beyond
from mechforge.formats.detect import kind_of
from mechforge.library.home import cache_folder, settings_file
from mechforge.library.index import Library
from mechforge.library.shelf import RENAMES
from mechforge.library.table_files import folders_beside

MOST_INDEXED_IN_PASSING = 30
"""So many files take a fraction of a second."""
MOST_DESIGNS_KEPT = 300
"""More than a regiment has, so that a force is not read anew at each change. Each that is kept makes the
pauses of Python's collector longer."""


class IndexNeeded(Exception):
    """The library has many files to index. That is work for another process, which fills the cache."""


class ServedWorkspace(Workspace):
    """It looks for changes to the library's files only after `look_again`, since there may be thousands.

    A use case that needs a large library indexed raises IndexNeeded, unless `may_index` is set.
    """

    may_index = False
    _is_to_look = True

    def look_again(self) -> None:
        self._is_to_look = True

    def refresh(self, feedback: Feedback = SILENT) -> None:
        if self._is_to_look:
            self._is_to_look = False
            library = self.library
            super().refresh(feedback)
            self.may_index &= self.library is library
        self.library.keep_at_most(MOST_DESIGNS_KEPT)
        forget_figures_beyond(MOST_DESIGNS_KEPT)
        self.library.begin_run(self._indexing)

    def _indexing(self, label: str, total: int | None) -> AbstractContextManager[Advance]:
        if (total or 0) > MOST_INDEXED_IN_PASSING and not self.may_index:
            raise IndexNeeded
        return no_progress(label, total)


def index_libraries(workspace: Workspace, feedback: Feedback = SILENT) -> int:
    """Bring the cached index of every library up to date, and count the designs."""
    workspace.refresh(feedback)
    return len(workspace.library.entries)


def library_paths(workspace: Workspace) -> list[Path]:
    """The libraries that are in use now, with the bundled files. Damaged settings add none."""
    try:
        return [*Library(workspace.settings).paths, bundled("designs")]
    except InputError:
        return [*workspace.settings.libraries, bundled("designs")]


def readable_paths(workspace: Workspace) -> list[Path]:
    """All that a server needs to read besides its folder: libraries, tables, templates and settings."""
    paths = [bundled("templates"), settings_file(), cache_folder()]
    if workspace.settings.tables:
        paths.append(workspace.settings.tables)
    for library in library_paths(workspace):
        paths += [library, library.parent / RENAMES, *folders_beside(library)]
    return paths


def is_a_known_name(workspace: Workspace, name: str) -> bool:
    """Whether a name is that of a design in the library, or of a bundled force, scenario or map."""
    return bool(workspace.library.called(name)) or (not Path(name).suffix and kind_of(name) != "design")


def scratch_folder() -> Path:
    """Where jobs keep the files that they make."""
    return cache_folder() / "workbench"


def warm_up(workspace: Workspace) -> None:
    """Read the index, and load the code and tables that showing a design needs."""
    from mechforge.app.pictures import card_picture
    from mechforge.app.readout import readout
    from mechforge.formats.yaml_edits import YamlEdit
    from mechforge.kinds.registry import MECH

    checked = workspace.library.load(workspace.library.entries_of(MECH)[0].name)
    readout(checked, workspace.settings)
    card_picture(checked, workspace.settings)
    # The first change to a YAML file loads its writer, and the first force the rosters' readers.
    edit = YamlEdit("name: Lance\n", "lance.yaml")
    edit.data["units"] = [checked.name]
    workspace.load_force([FileText("lance.yaml", edit.text())])
