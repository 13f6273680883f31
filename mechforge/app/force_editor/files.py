"""A player's roster files: listing them, making a new one or a copy to edit, and adding to one."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mechforge.app.folder import Folder, OpenFile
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
from mechforge.formats.detect import YAML_SUFFIXES, bundled_rosters, is_roster, kind_of_yaml, roster_path
from mechforge.formats.yaml_edits import YamlEdit
from mechforge.units.force import Roster

_EMPTY_ROSTER = "format: 1\nname: New Force\nunits: []\n"


def new_force(workspace: Workspace, folder: Folder, name: str, first_unit: str = "") -> str:
    """Save a new roster, perhaps with one unit, and give its path."""
    name = _tidy_name(name) or "New Force"
    path = folder.free_path(name, ".yaml")
    edit = YamlEdit(_EMPTY_ROSTER, path)
    edit.data["name"] = name
    text = edit.text()
    if first_unit:
        file = FileText(str(folder.locate(path)), text)
        text = change_force(workspace, file, Change("add", value=first_unit)).text
    return folder.save(path, text).path


def _tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise RequestError(f"Give a name of at most {LONGEST_NAME} characters.")
    return name


def holds_a_design(file: OpenFile) -> bool:
    """Whether a YAML file is for the lab. Raises RequestError if it is plainly no force either."""
    kind = kind_of_yaml(file.text)
    if kind not in ("design", "roster", None):
        raise RequestError(f"`{file.path}` is a {kind}, and not a force")
    return kind == "design"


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
    return _save_as_yaml(workspace, folder, roster)


def paste_force(workspace: Workspace, folder: Folder, text: str, name: str) -> tuple[str, list[Diagnostic]]:
    """Save a link, a list of names or a copied table as a YAML roster.

    Gives its path, and whatever was said in reading it that the new file will not say again.
    """
    if not text.strip():
        raise RequestError("paste a link, a table or a list of names first")
    name = _tidy_name(name)
    pasted = FileText(str(folder.root / "Pasted list"), text)
    if own := _as_our_roster(workspace, pasted):
        # It is saved as it was typed, with its comments.
        if name:
            text = change_force(workspace, pasted, Change("set", key="name", value=name)).text
        return folder.create(name or own.name, text).path, []

    roster = workspace.load_force([pasted])
    if name:
        roster = replace(roster, name=name, top=replace(roster.top, name=name))
    path, not_kept = _save_as_yaml(workspace, folder, roster)
    of_units = {(found.code, found.message) for unit in roster.units for found in unit.diagnostics}
    said = [found for found in roster.diagnostics if (found.code, found.message) not in of_units]
    return path, said + not_kept


def _as_our_roster(workspace: Workspace, file: FileText) -> Roster | None:
    with suppress(InputError):
        if kind_of_yaml(file.text) == "roster":
            return read_force(workspace, file)
    return None


def _save_as_yaml(workspace: Workspace, folder: Folder, roster: Roster) -> tuple[str, list[Diagnostic]]:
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
