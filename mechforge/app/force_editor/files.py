"""A player's roster files: listing them, and making a new one, a copy to edit, or one with another unit."""

from pathlib import Path
from typing import NamedTuple

from mechforge.app.folder import Folder
from mechforge.app.force_editor.changes import Change, change_force
from mechforge.app.force_editor.outline import read_force
from mechforge.app.requests import LONGEST_NAME, RequestError
from mechforge.app.roster_files import roster_files, write_all
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.files import read_text
from mechforge.forces.checking import check_roster
from mechforge.forces.loading import LARGEST_YAML
from mechforge.forces.totals import Totals, totals
from mechforge.formats.detect import YAML_SUFFIXES, bundled_rosters, is_roster, roster_path
from mechforge.formats.yaml_edits import YamlEdit
from mechforge.units.force import Roster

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


def any_force(workspace: Workspace, given: str) -> Roster:
    """A bundled force, or one in a file of any format."""
    if not is_roster(given):
        raise RequestError(f"`{Path(given).name}` is not a force")
    return workspace.load_force([given])


def copy_force(workspace: Workspace, folder: Folder, given: str) -> tuple[str, list[Diagnostic]]:
    """Save any force as a YAML roster. Gives its path, and what YAML could not hold."""
    roster = any_force(workspace, given)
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


class ListedForce(NamedTuple):
    """A force in a list. One that cannot be read has only its `faults`."""

    roster: Roster | None
    totals: Totals | None
    faults: int


def listed_force(workspace: Workspace, given: str) -> ListedForce:
    """A force's totals, and how many errors `validate` finds in it. An empty roster has none."""
    try:
        if Path(given).suffix.lower() in YAML_SUFFIXES:
            roster = read_force(workspace, FileText(given, read_text(Path(given), LARGEST_YAML)))
        else:
            roster = any_force(workspace, given)
    except InputError as error:
        return ListedForce(None, None, len(error.diagnostics))
    found = {*roster.diagnostics, *check_roster(roster, workspace.ruleset)}
    faults = sum(each.severity == "error" for each in found)
    return ListedForce(roster, totals(roster, workspace.ruleset), faults)


def bundled_force_names() -> list[str]:
    return [path.stem for path in bundled_rosters()]
