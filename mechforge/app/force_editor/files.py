"""Making a player's roster files: a new one, a copy to edit, and one with another unit."""

from pathlib import Path

from mechforge.app.folder import Folder
from mechforge.app.force_editor.changes import Change, change_force
from mechforge.app.requests import LONGEST_NAME, RequestError
from mechforge.app.roster_files import roster_files, write_all
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.files import read_text
from mechforge.forces.loading import LARGEST_YAML
from mechforge.formats.detect import bundled_rosters, is_roster, roster_path
from mechforge.formats.yaml_edits import YamlEdit

_EMPTY_ROSTER = "format: 1\nname: New Force\nunits: []\n"


def new_force(workspace: Workspace, folder: Folder, name: str, first_unit: str = "") -> str:
    """Save a new roster, perhaps with one unit, and give its path."""
    name = " ".join(name.split()) or "New Force"
    if len(name) > LONGEST_NAME:
        raise RequestError(f"Give a name of at most {LONGEST_NAME} characters.")
    path = folder.free_path(name, ".yaml")
    edit = YamlEdit(_EMPTY_ROSTER, path)
    edit.data["name"] = name
    text = edit.text()
    if first_unit:
        file = FileText(str(folder.locate(path)), text)
        text = change_force(workspace, file, Change("add", value=first_unit)).text
    return folder.save(path, text).path


def add_to_force(workspace: Workspace, folder: Folder, path: str, unit: str) -> str:
    """Save a roster with one more unit, and say where that went."""
    file = FileText(str(folder.locate(path)), folder.open(path).text)
    changed = change_force(workspace, file, Change("add", value=unit))
    folder.save(path, changed.text)
    return changed.said


def copy_force(workspace: Workspace, folder: Folder, given: str) -> tuple[str, list[Diagnostic]]:
    """Save any force as a YAML roster. Gives its path, and what YAML could not hold."""
    if not is_roster(given):
        raise RequestError(f"`{Path(given).name}` is not a force")
    roster = workspace.load_force([given])
    source = roster_path(given)
    if source in bundled_rosters():
        return folder.create(roster.name, read_text(source, LARGEST_YAML)).path, []
    path = folder.free_path(roster.name, ".yaml")
    file = folder.own_file(path)
    files, not_kept = roster_files(roster, workspace.settings, "yaml", file)
    for each in files:
        folder.own_file(folder.path_of(each))
    write_all(files, overwrite=False, roster=file)
    return path, not_kept
