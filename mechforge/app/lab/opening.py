"""A design's text, read and checked, with what the lab needs to show and change it."""

from dataclasses import dataclass, replace
from functools import cached_property

from mechforge.app.workspace import FileText, Workspace
from mechforge.construction.check import Checked, build_all, judge_all
from mechforge.construction.draft import Draft
from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.formats.yaml_file import KeyPath, YamlFile, read_yaml
from mechforge.library.loading import LARGEST_YAML, load_designs, read_mechs

BASE = "(base)"
"""In place of a configuration's name: an OmniMech's base chassis by itself."""


@dataclass(frozen=True)
class Form:
    """A 'Mech that can be shown as a form, however illegal it is.

    `configuration` is the one that is being changed. It is empty for a base, or a design that has none.
    """

    file: FileText
    document: YamlFile
    draft: Draft
    configuration: str

    @cached_property
    def _paths(self) -> dict[Place, KeyPath]:
        places = (self.document.keys, self.document.values)
        return {place: path for by_path in places for path, place in by_path.items()}

    def path_at(self, place: Place | int) -> KeyPath:
        """The keys that lead to a place in the file. There are none for a place in another file."""
        return self._paths.get(place, ()) if isinstance(place, Place) else ()

    def is_own(self, place: Place | int) -> bool:
        """Whether a place is in the part of the file that is being changed, and not in an OmniMech's base."""
        return not self.configuration or self.path_at(place)[:1] == ("configurations",)

    def key_at(self, place: Place | int) -> KeyPath:
        """As `path_at`, but from within the configuration that the place is in, if any."""
        path = self.path_at(place)
        return path[2:] if path[:1] == ("configurations",) and len(path) > 2 else path

    @property
    def has_a_base(self) -> bool:
        """Whether it is `based_on` another design, whose choices stand wherever it states none."""
        return ("based_on",) in self.document.keys


@dataclass(frozen=True)
class OpenDesign:
    """`checked` is the design that is shown, and `designs` are all that the file holds.

    There is no `form` for a file that cannot be read, or for a unit that is not a 'Mech.
    """

    designs: list[Checked]
    checked: Checked
    form: Form | None = None

    @property
    def configurations(self) -> list[Checked]:
        return [each for each in self.designs if each.configuration]

    @property
    def findings(self) -> list[Diagnostic]:
        """Those of the whole file."""
        return list(dict.fromkeys(found for each in self.designs for found in each.diagnostics))


def open_design(workspace: Workspace, file: FileText, configuration: str = "") -> OpenDesign:
    """Any text, as a design. If it has no configuration of that name, its first is shown."""
    settings = workspace.settings
    find = workspace.library.find_design
    try:
        file.read(LARGEST_YAML)
        document = read_yaml(file.text, file.path)
        mechs = read_mechs(document, settings, find)
    except InputError:
        mechs = []
    if not mechs:
        designs = load_designs(file, settings, find)
        return OpenDesign(designs, designs[_number_of(configuration, designs)])

    drafts = build_all(mechs, settings.ruleset, settings.rules, settings.year)
    designs = judge_all(drafts)
    base = drafts[0].base
    if base and configuration == BASE:
        (checked,) = judge_all([base])
        return OpenDesign(designs, replace(checked, configuration=BASE), Form(file, document, base, ""))
    number = _number_of(configuration, designs)
    checked = designs[number]
    return OpenDesign(designs, checked, Form(file, document, drafts[number], checked.configuration))


def _number_of(configuration: str, designs: list[Checked]) -> int:
    names = [each.configuration for each in designs]
    return names.index(configuration) if configuration in names else 0
