"""From a file of any format to its checked designs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import TYPE_CHECKING, Any

from mechforge.construction.check import Checked, check_all
from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place, with_excerpts
from mechforge.core.files import MEGABYTE, decode
from mechforge.core.text import listed, match_key
from mechforge.formats.detect import YAML_SUFFIXES, FileText, kind_of_keys
from mechforge.formats.sources import DESIGN_SUFFIXES, Source, names_a_design_file, split_configuration
from mechforge.kinds.record import Reading
from mechforge.kinds.registry import KINDS, MECH
from mechforge.library.settings import Settings
from mechforge.units.built import BuiltDesign
from mechforge.units.design import Design

if TYPE_CHECKING:
    from mechforge.formats.yaml_file import YamlFile

__all__ = ["NOT_A_DESIGN", "Checked", "Finder", "is_another_kind_of_file", "load_designs", "read_mechs"]

LARGEST_YAML = MEGABYTE // 4
LONGEST_CHAIN = 10

UNKNOWN_FORMAT = Code("unknown-format", "The file is not a YAML, .mtf, .ssw or .blk design.")
NOT_A_DESIGN = Code(
    "not-a-design", "A YAML file among designs is a roster, scenario or map, and is passed over.", "note"
)
BAD_BASE = Code("bad-base", "`based_on` names no usable design, leads back to itself, or goes over 10 deep.")
UNKNOWN_CONFIGURATION = Code(
    "unknown-configuration", "The name after `#` is not one of the configurations in the design's file."
)

Finder = Callable[[str], BuiltDesign | None]
"""Gives the design of that name in the library, if there is one."""


def load_designs(file: Source | FileText, settings: Settings, find: Finder | None = None) -> list[Checked]:
    """One result for each design in the file. A file that cannot be read gives one, with no design."""
    loader = _Loader(settings, find, chain=())
    if isinstance(file, FileText):
        return loader.load(split_configuration(file.path), file)
    return loader.load(file)


def read_mechs(file: "YamlFile", settings: Settings, find: Finder) -> list[Design]:
    """The 'Mechs that a YAML design states, not yet built. There are none if it is another kind of unit.

    Raises InputError if it cannot be read.
    """
    if _kind_of_unit(file) != MECH:
        return []
    return _Loader(settings, find, chain=()).mechs_in(file, Source(file.file))


def is_another_kind_of_file(designs: list[Checked]) -> bool:
    """Whether `load_designs` met a roster, scenario or map, which is passed over without a fault."""
    first = designs[0]
    return first.design is None and first.diagnostics[0].code == NOT_A_DESIGN.name


def _model_of(checked: Checked) -> str:
    return checked.design.identity.model if checked.design else checked.name


def _pick(source: Source, results: list[Checked]) -> Checked:
    """The result for the configuration that a source names, by its name or by its whole model."""
    wanted = source.configuration
    key = match_key(wanted)
    # The stricter tests come first, so that `A+` and `A` are told apart.
    tests: tuple[Callable[[Checked], bool], ...] = (
        lambda design: design.configuration == wanted,
        lambda design: design.configuration.casefold() == wanted.casefold(),
        lambda design: key in (match_key(design.configuration), match_key(_model_of(design))),
        lambda design: key == match_key(_model_of(design).rpartition(" ")[2]),
        lambda design: not design.configuration and _model_of(design).upper().endswith(wanted.upper()),
    )
    for test in tests if key else tests[:2]:
        matches = list(filter(test, results))
        if len(matches) == 1:
            return matches[0]
    names = [f"`{design.configuration}`" for design in results if design.configuration]
    if names:
        message = f"there is no configuration `{wanted}`; the file has {listed(names)}"
        remedy = "write one of those after the `#`"
    else:
        message = f"there is no configuration `{wanted}`; the file holds only `{results[0].name}`"
        remedy = f"leave out `#{wanted}`"
    raise InputError(UNKNOWN_CONFIGURATION(message, Place(source.label), remedy))


def _kind_of_unit(file: "YamlFile") -> str:
    """The kind of unit that a YAML design is. A 'Mech's data is left with no key `kind`."""
    if not isinstance(file.data, dict):
        return MECH
    if kind_of_keys(file.data) not in ("design", None):
        message = "this is a roster, a scenario or a map, not a design"
        raise InputError(NOT_A_DESIGN(message, Place(file.file), "name the file itself to use it"))
    key = next((key for key in file.data if match_key(key) == "kind"), None)
    if key is None:
        _refuse_a_forgotten_kind(file)
        return MECH
    from mechforge.kinds.reading import stated_kind

    file.data["kind"] = file.data.pop(key)
    kind = stated_kind(file)
    if kind == MECH:
        del file.data["kind"]
    return kind


def _refuse_a_forgotten_kind(file: "YamlFile") -> None:
    """A design with no `kind` is a 'Mech's. Raises InputError if it has a key of another kind's."""
    from mechforge.formats.file_model import MISSING_KEY

    for name, kind in KINDS.items():
        if kind.telling_key and (at := file.keys.get((kind.telling_key,))):
            message = f"`{kind.telling_key}` is a key of a {kind.title}, and `kind` is missing"
            raise InputError(MISSING_KEY(message, at, f"add `kind: {name}`; without it, a design is a 'Mech"))


class _Loader:
    """Reads and checks a file's designs. `chain` holds the files that led here through `based_on`."""

    def __init__(self, settings: Settings, find: Finder | None, chain: tuple[Source, ...]) -> None:
        self.settings = settings
        self.find = find
        self.chain = chain

    def load(self, source: Source, unsaved: FileText | None = None) -> list[Checked]:
        label = source.label
        text = ""
        notes: list[Diagnostic] = []
        try:
            text = self.text_of(source, unsaved, notes)
            results = self.read(source, text)
            if source.configuration:
                results = [_pick(source, results)]
        except InputError as error:
            results = [Checked(label, "", None, error.diagnostics)]
        if notes:
            results[0] = replace(results[0], diagnostics=(*results[0].diagnostics, *notes))
        return [
            replace(r, diagnostics=with_excerpts(r.diagnostics, label, text)) if r.diagnostics else r
            for r in results
        ]

    def text_of(self, source: Source, unsaved: FileText | None, notes: list[Diagnostic]) -> str:
        suffix = source.suffix
        if suffix not in DESIGN_SUFFIXES:
            message = (
                f"designs are read from {listed(DESIGN_SUFFIXES)} files, not `{suffix or 'unmarked'}` ones"
            )
            remedy = "rename it, or export it as .mtf or .blk"
            raise InputError(UNKNOWN_FORMAT(message, Place(source.label), remedy))
        limit = LARGEST_YAML if suffix in YAML_SUFFIXES else 2 * MEGABYTE
        data = (unsaved or source).read(limit)
        if suffix == ".ssw" and unsaved is None:
            from mechforge.formats.xml_file import decode_xml

            return decode_xml(data, source.label, notes)
        return decode(data, source.label, notes)

    def checked(self, mechs: list[Design]) -> list[Checked]:
        settings = self.settings
        return check_all(mechs, settings.ruleset, settings.rules, settings.year)

    def reading(self, source: Source, kind: str = "") -> Reading:
        """What the reader of a kind other than 'Mechs is given."""
        settings = self.settings
        return Reading(
            settings.ruleset, settings.rules, settings.year, partial(self.base_design, source, kind)
        )

    def read(self, source: Source, text: str) -> list[Checked]:
        suffix = source.suffix
        ruleset = self.settings.ruleset
        if suffix == ".blk":
            from mechforge.kinds.reading import check_blk

            return [check_blk(text, source.label, self.reading(source))]
        if suffix == ".mtf":
            from mechforge.formats.mtf import read_mtf

            return self.checked([read_mtf(text, source.label, ruleset)])
        if suffix == ".ssw":
            from mechforge.formats.ssw import read_ssw

            return self.checked(read_ssw(text, source.label, ruleset))

        from mechforge.formats.yaml_file import read_yaml

        file = read_yaml(text, source.label)
        kind = _kind_of_unit(file)
        if kind != MECH:
            from mechforge.kinds.reading import check_yaml

            return check_yaml(file, kind, self.reading(source, kind))
        return self.checked(self.mechs_in(file, source))

    def mechs_in(self, file: "YamlFile", source: Source) -> list[Design]:
        from mechforge.formats.design_yaml import read_design_yaml

        return read_design_yaml(file, self.settings.ruleset, partial(self.base, source))

    def base(self, source: Source, name: str, at: Place) -> dict[str, Any]:
        """The choices of the 'Mech that `based_on` names."""
        from mechforge.construction.describe import loose_data

        return loose_data(self.base_design(source, MECH, name, at), self.settings.ruleset)

    def base_design(self, source: Source, kind: str, name: str, at: Place) -> Any:
        """The design of a kind that `based_on` names: one in the library, or a file's `#` loadout."""
        design: BuiltDesign | None
        if names_a_design_file(name):
            design = self.base_in_file(source, name.replace("\\", "/"), at)
        else:
            design = self.find(name) if self.find else None
        if design is None:
            remedy = "give its full name, as `mechforge library search` shows it, or a path to its file"
            raise InputError(BAD_BASE(f"the library has no usable design called `{name}`", at, remedy))
        if design.kind != kind:
            message = f"`{name}` is of the kind `{design.kind}`, and this design is of the kind `{kind}`"
            raise InputError(BAD_BASE(message, at, f"base it on another {KINDS[kind].title}, or set `kind:`"))
        return design

    def base_in_file(self, source: Source, path: str, at: Place) -> BuiltDesign:
        if source.member:
            member = split_configuration(normpath(PurePosixPath(source.member).parent / path))
            target = Source(source.path, member.path, member.configuration)
        else:
            target = split_configuration(normpath((Path(source.path).parent / path).as_posix()))
        chain = (*self.chain, Source(normpath(Path(source.path).as_posix()), source.member))
        is_a_loop = Source(target.path, target.member) in chain
        if is_a_loop or len(chain) > LONGEST_CHAIN:
            trail = " -> ".join(PurePosixPath(link.label).name for link in (*chain, target))
            message = f"`based_on` {'leads back to itself' if is_a_loop else 'goes over 10 deep'}: {trail}"
            raise InputError(BAD_BASE(message, at, "base it on a design that stands by itself"))
        results = _Loader(replace(self.settings, rules=None, year=None), self.find, chain).load(target)
        if len(results) > 1:
            message = f"`{path}` holds {listed(f'`{result.name}`' for result in results)}"
            remedy = f"pick a configuration, as in `{path}#{results[0].configuration}`"
            raise InputError(BAD_BASE(message, at, remedy))
        if results[0].design is None:
            causes = [found for found in results[0].diagnostics if found.severity == "error"]
            if not any(found.code == BAD_BASE.name for found in causes):
                causes.insert(0, BAD_BASE(f"`{path}` cannot be used", at, "mend that file first"))
            raise InputError(*causes)
        return results[0].design
