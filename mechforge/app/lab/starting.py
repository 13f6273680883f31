"""Starting a design in the player's folder: from nothing, or as a copy of another."""

from mechforge.app.folder import Folder, is_yaml
from mechforge.app.lab.change import KEY_ORDER
from mechforge.app.new import NewRequest, new
from mechforge.app.requests import LONGEST_NAME, STANDARD_OUTPUT, RequestError
from mechforge.app.workspace import Workspace
from mechforge.construction.starter import name_keys
from mechforge.formats.detect import YAML_SUFFIXES
from mechforge.formats.sources import split_configuration
from mechforge.formats.yaml_edits import YamlEdit, key_in, put
from mechforge.library.batch import designs_of, one_design

BARE = "bare"
"""In place of a kind: a 'Mech with no equipment, whose armor is full at any tonnage."""


def start_design(
    workspace: Workspace, folder: Folder, name: str, kind: str | None = None, original: str | None = None
) -> str:
    """Save a new design, and give its path. A copy is of its original's kind."""
    name = " ".join(name.split())
    for ending in YAML_SUFFIXES:
        name = name.removesuffix(ending)
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise RequestError(f"give the design a name of 1 to {LONGEST_NAME} printable characters")
    own = folder.path_of(split_configuration(original).path) if original else ""
    if original and own != original and is_yaml(own):
        return folder.create(name, _renamed(workspace, folder, own, name), beside=own).path
    request = NewRequest(name, original, STANDARD_OUTPUT, kind=None if original or kind == BARE else kind)
    text = new(workspace, request).text
    if original:
        text = _more_like(workspace, original, text)
    elif kind == BARE:
        text = _stripped(text, name)
    return folder.create(name, text).path


def _stripped(text: str, name: str) -> str:
    edit = YamlEdit(text, name)
    del edit.data["jump"]
    edit.data.update(heat_sinks=10, armor="max", equipment={})
    return edit.text()


def _more_like(workspace: Workspace, original: str, text: str) -> str:
    """A copy starts with its original's role, which is on the card, and with the quirks of its weapons."""
    design = one_design(original, workspace.settings, workspace.library).design
    edit = YamlEdit(text, original)
    if design and design.identity.role:
        put(edit.data, "role", design.identity.role, KEY_ORDER)
    if design and design.identity.weapon_quirks:
        put(edit.data, "weapon_quirks", list(design.identity.weapon_quirks), KEY_ORDER)
    return edit.text()


def _renamed(workspace: Workspace, folder: Folder, path: str, name: str) -> str:
    """The text of one of the player's own designs under a new name, with its comments and configurations."""
    design = designs_of(str(folder.locate(path)), workspace.settings, workspace.library)[0].design
    names = name_keys(name, design.identity.chassis, design.identity.clan_name) if design else name_keys(name)
    edit = YamlEdit(folder.open(path).text, path)
    for key in ("chassis", "clan_name", "model"):
        if key in names or key_in(edit.data, "based_on") in edit.data:
            put(edit.data, key, names.get(key, ""), KEY_ORDER)
        else:
            edit.data.pop(key_in(edit.data, key), None)
    return edit.text()
