"""From a file of any format to its checked designs."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import Any

from mechforge.construction.check import Checked, check
from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place, with_excerpts
from mechforge.core.files import MEGABYTE, decode
from mechforge.core.text import listed, match_key
from mechforge.formats.detect import YAML_SUFFIXES, FileText, kind_of_keys
from mechforge.formats.mtf import read_mtf
from mechforge.formats.sources import DESIGN_SUFFIXES, Source
from mechforge.library.settings import Settings
from mechforge.units.design import Design
from mechforge.units.mech import Mech

__all__ = ["NOT_A_DESIGN", "Checked", "Finder", "is_another_kind_of_file", "load_designs"]

LARGEST_YAML = MEGABYTE // 4
LONGEST_CHAIN = 10

UNKNOWN_FORMAT = Code("unknown-format", "The file is not a YAML, .mtf or .ssw design.")
NOT_A_DESIGN = Code(
    "not-a-design", "A YAML file among designs is a roster, scenario or map, and is passed over.", "note"
)
BAD_BASE = Code("bad-base", "`based_on` names no usable design, leads back to itself, or goes over 10 deep.")

Finder = Callable[[str], Mech | None]
"""Gives the design of that name in the library, if there is one."""


def load_designs(file: Source | FileText, settings: Settings, find: Finder | None = None) -> list[Checked]:
    """One result for each design in the file. A file that cannot be read gives one, with no 'Mech."""
    loader = _Loader(settings, find, chain=())
    if isinstance(file, FileText):
        return loader.load(Source(file.path), file)
    return loader.load(file)


def is_another_kind_of_file(designs: list[Checked]) -> bool:
    """Whether `load_designs` met a roster, scenario or map, which is passed over without a fault."""
    first = designs[0]
    return first.mech is None and first.diagnostics[0].code == NOT_A_DESIGN.name


class _Loader:
    """Reads and checks a file's designs. `chain` holds the files that led here through `based_on`."""

    def __init__(self, settings: Settings, find: Finder | None, chain: tuple[Source, ...]) -> None:
        self.settings = settings
        self.find = find
        self.chain = chain

    def load(self, source: Source, unsaved: FileText | None = None) -> list[Checked]:
        settings = self.settings
        label = source.label
        text = ""
        notes: list[Diagnostic] = []
        try:
            text = self.text_of(source, unsaved, notes)
            designs = self.read(source, text)
            results = [check(design, settings.ruleset, settings.rules, settings.year) for design in designs]
        except InputError as error:
            results = [Checked(label, "", None, error.diagnostics)]
        if notes:
            results[0] = replace(results[0], diagnostics=(*results[0].diagnostics, *notes))
        return [
            replace(r, diagnostics=with_excerpts(r.diagnostics, label, text)) if r.diagnostics else r
            for r in results
        ]

    def text_of(self, source: Source, unsaved: FileText | None, notes: list[Diagnostic]) -> str:
        if source.suffix not in DESIGN_SUFFIXES:
            message = (
                f"designs are read from {listed(DESIGN_SUFFIXES)} files, "
                f"not `{source.suffix or 'unmarked'}` ones"
            )
            remedy = (
                "type a vehicle's or infantry's figures into a roster"
                if source.suffix == ".blk"
                else "rename it, or export it as .mtf"
            )
            raise InputError(UNKNOWN_FORMAT(message, Place(source.label), remedy))
        limit = LARGEST_YAML if source.suffix in YAML_SUFFIXES else 2 * MEGABYTE
        data = (unsaved or source).read(limit)
        if source.suffix == ".ssw" and unsaved is None:
            from mechforge.formats.xml_file import decode_xml

            return decode_xml(data, source.label, notes)
        return decode(data, source.label, notes)

    def read(self, source: Source, text: str) -> list[Design]:
        ruleset = self.settings.ruleset
        if source.suffix == ".mtf":
            return [read_mtf(text, source.label, ruleset)]
        if source.suffix == ".ssw":
            from mechforge.formats.ssw import read_ssw

            return read_ssw(text, source.label, ruleset)

        from mechforge.formats.design_yaml import read_design_yaml
        from mechforge.formats.yaml_file import read_yaml

        file = read_yaml(text, source.label)
        if isinstance(file.data, dict) and kind_of_keys(file.data) not in ("design", None):
            message = "this is a roster, a scenario or a map, not a design"
            raise InputError(NOT_A_DESIGN(message, Place(source.label), "name the file itself to use it"))
        return read_design_yaml(file, ruleset, lambda name, at: self.base(source, name, at))

    def base(self, source: Source, name: str, at: Place) -> dict[str, Any]:
        """The choices of the design that `based_on` names: one in the library, or a file's `#` loadout."""
        from mechforge.construction.describe import loose_data

        path, _, configuration = name.partition("#")
        mech: Mech | None
        if PurePosixPath(path).suffix.lower() in DESIGN_SUFFIXES:
            mech = self.base_in_file(source, path.replace("\\", "/"), configuration, at)
        else:
            mech = self.find(name) if self.find else None
        if mech is None:
            remedy = "give its full name, as `mechforge library search` shows it, or a path to its file"
            raise InputError(BAD_BASE(f"the library has no usable design called `{name}`", at, remedy))
        return loose_data(mech, self.settings.ruleset)

    def base_in_file(self, source: Source, path: str, configuration: str, at: Place) -> Mech:
        if source.member:
            target = Source(source.path, normpath(PurePosixPath(source.member).parent / path))
        else:
            target = Source(normpath((Path(source.path).parent / path).as_posix()))
        chain = (*self.chain, source._replace(path=normpath(Path(source.path).as_posix())))
        if target in chain or len(chain) > LONGEST_CHAIN:
            trail = " -> ".join(PurePosixPath(link.label).name for link in (*chain, target))
            message = (
                f"`based_on` {'leads back to itself' if target in chain else 'goes over 10 deep'}: {trail}"
            )
            raise InputError(BAD_BASE(message, at, "base it on a design that stands by itself"))
        results = _Loader(replace(self.settings, rules=None, year=None), self.find, chain).load(target)
        wanted = [
            r
            for r in results
            if r.mech is None or r.mech.identity.model.lower().endswith(configuration.lower())
        ]
        # `#A` means the loadout whose whole last word is A, before any other that ends in that letter.
        exact = [r for r in wanted if match_key(r.name.rpartition(" ")[2]) == match_key(configuration)]
        wanted = exact or wanted
        if len(wanted) != 1:
            message = f"`{path}` holds {listed(f'`{result.name}`' for result in results)}"
            raise InputError(BAD_BASE(message, at, f"pick a configuration, as in `{path}#Prime`"))
        if wanted[0].mech is None:
            causes = [found for found in wanted[0].diagnostics if found.severity == "error"]
            if not any(found.code == BAD_BASE.name for found in causes):
                causes.insert(0, BAD_BASE(f"`{path}` cannot be used", at, "mend that file first"))
            raise InputError(*causes)
        return wanted[0].mech
