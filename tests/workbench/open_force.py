"""A roster that is changed as the force screen changes it, without a server. Things are named by place."""

from mechforge.app.force_editor.changes import Change, change_force
from mechforge.app.force_editor.outline import read_force
from mechforge.app.force_editor.references import formation_reference, unit_reference
from mechforge.app.workspace import FileText


class OpenForce:
    """A place counts off the formations from 0, and for a unit ends with its own number."""

    def __init__(self, workspace, text, path="force.yaml"):
        self.workspace = workspace
        self.file = FileText(str(path), text)
        self.roster = read_force(workspace, self.file)

    @property
    def text(self):
        return self.file.text

    def at(self, *place):
        formation = self.roster.top
        for number in place:
            formation = formation.formations[number]
        return formation

    def unit(self, *place):
        return unit_reference(self.at(*place[:-1]), place[:-1], place[-1])

    def formation(self, *place):
        among = len(self.at(*place[:-1]).formations) if place else 1
        return formation_reference(self.at(*place), place, among)

    def change(self, action, **details):
        """The text after the change."""
        changed = change_force(self.workspace, self.file, Change(action, **details))
        self.file = self.file._replace(text=changed.text)
        self.roster = changed.roster
        return changed.text
