"""A force as the files of a YAML, CSV or .mul roster."""

import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.files import MEGABYTE
from mechforge.core.text import file_name
from mechforge.forces.embedded import is_embedded, is_in_megamek, packed_design
from mechforge.forces.loading import LARGEST_YAML
from mechforge.forces.not_kept import NOT_KEPT, not_in_mul, only_in_mul
from mechforge.forces.organisation import keeps_its_shape
from mechforge.forces.rows import roster_rows
from mechforge.forces.scaled import Part, scaled
from mechforge.forces.totals import networks
from mechforge.formats.detect import LARGEST_ROSTER
from mechforge.formats.embedded_design import PackedDesign
from mechforge.formats.mul_writer import has_a_place, write_mul
from mechforge.formats.roster_csv_writer import formation_columns, write_roster_csv
from mechforge.formats.roster_listing import DEEPEST, NOT_A_ROSTER
from mechforge.formats.roster_sheet import level_of_column
from mechforge.formats.roster_writer import Data, Reference, level_to_state, write_roster_yaml
from mechforge.formats.sources import names_a_design_file
from mechforge.formats.xml_file import read_xml
from mechforge.formats.yaml_file import read_yaml
from mechforge.kinds.registry import megamek_form
from mechforge.library.export import export
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.units.built import BuiltDesign
from mechforge.units.force import Roster, Unit

_FIGURES = {
    "tons": "Tons",
    "base_bv": "Base BV",
    "bv": "BV",
    "base_pv": "Base PV",
    "pv": "PV",
    "points": "Points",
}
_SURELY_SMALL = 200_000
"""A roster of fewer characters than this cannot be past any limit on reading."""


@dataclass
class Saved:
    """The roster's text, the design files that it needs beside it, and what the format could not hold."""

    text: str = ""
    designs: dict[Path, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def saved(roster: Roster, settings: Settings, file_format: str, path: Path | None = None) -> Saved:
    """A force as a roster's text. `path` is where it will be, since it names design files from there."""
    result = Saved()
    designs = _Designs(settings, path, result)
    if file_format == "mul":
        result.text = _as_mul(roster, settings, designs)
        result.diagnostics += not_in_mul(roster)
    else:
        if file_format == "csv":
            result.text = _as_csv(roster, settings, designs.reference)
        else:
            levels = {formation: level_to_state(formation) for formation in roster.top.walk()}
            result.text = write_roster_yaml(roster, designs.reference, not keeps_its_shape(roster, levels))
        result.diagnostics += only_in_mul(roster)
    if cause := _past_a_limit(roster, result.text, file_format):
        remedy = "split it into several rosters, or write it in another format"
        result.diagnostics.append(NOT_KEPT(f"MechForge cannot read the roster back: {cause}", help=remedy))
    result.diagnostics = list(dict.fromkeys(result.diagnostics))
    return result


def _as_mul(roster: Roster, settings: Settings, designs: "_Designs") -> str:
    if not any(map(has_a_place, roster.units)):
        raise InputError(NOT_A_ROSTER("a .mul can hold none of the force", help="write it as YAML or CSV"))
    embedded = {}
    for unit in roster.units:
        if not is_in_megamek(unit) and (packed := designs.packed(unit)):
            embedded[unit] = packed
    return write_mul(roster, list(networks(roster)), embedded, settings.ruleset)


def _as_csv(roster: Roster, settings: Settings, reference: Reference) -> str:
    figures = {}
    for unit, row in zip(roster.units, roster_rows(roster, settings.ruleset), strict=True):
        figures[unit] = {title: row[key] for key, title in _FIGURES.items()}
    levels = {formation: level_of_column(column) for formation, column in formation_columns(roster).items()}
    return write_roster_csv(roster, reference, figures, not keeps_its_shape(roster, levels))


def _past_a_limit(roster: Roster, text: str, file_format: str) -> str:
    """Why a roster's text is too much to read, if it is."""
    if roster.top.depth > DEEPEST:
        return f"its formations are over {DEEPEST} levels deep"
    if len(text) < _SURELY_SMALL:
        return ""
    limit = LARGEST_YAML if file_format == "yaml" else LARGEST_ROSTER
    if len(text.encode("utf-8", "replace")) > limit:
        return f"it is larger than {limit // MEGABYTE} MB"
    try:
        if file_format == "yaml":
            read_yaml(text, "")
        elif file_format == "mul":
            read_xml(text, "")
    except InputError as error:
        return error.diagnostics[0].message
    return ""


class _Designs:
    """Says where the reader of a saved roster will find each design. Adds the files needed to `result`."""

    def __init__(self, settings: Settings, path: Path | None, result: Saved) -> None:
        self.settings = settings
        self.path = path
        self.folder = path.parent if path else Path()
        self.result = result
        self._packed: dict[BuiltDesign, PackedDesign | None] = {}
        self._written: dict[str, Path] = {}
        self._taken: set[str] = set()

    def reference(self, unit: Unit) -> Data:
        """The keys that name a unit's design and picture in a YAML or CSV roster."""
        picture = {"picture": _relative(unit.picture, self.folder)} if unit.picture else {}
        return self._naming(unit) | picture

    def _naming(self, unit: Unit) -> Data:
        naming = {key: unit.entry[key] for key in ("design", "chassis", "model") if key in unit.entry}
        if is_embedded(unit):
            if unit.design and self.path:
                return {"design": _relative(self._file_beside(unit.design, self.path), self.folder)}
            packed = self.packed(unit)
            return naming | {"embedded": packed and packed.as_entry()}
        if names_a_design_file(naming.get("design", "")):
            return naming | {"design": _relative(Path(naming["design"]), self.folder)}
        return {"design": unit.design.name} if unit.design else naming

    def _file_beside(self, design: BuiltDesign, roster: Path) -> Path:
        text = export(Checked("", design.name, design, ()), self.settings, form="yaml").text or ""
        if text not in self._written:
            path = free_path(self.folder / f"{roster.stem} designs", design.name, "yaml", self._taken)
            self._written[text] = path
            self.result.designs[path] = text
        return self._written[text]

    def packed(self, unit: Unit) -> PackedDesign | None:
        """The unit's design, packed to be embedded."""
        if unit.design is None:
            return packed_design(unit, self.settings.ruleset, self.result.diagnostics)
        if unit.design not in self._packed:
            self._packed[unit.design] = packed_design(unit, self.settings.ruleset, self.result.diagnostics)
        return self._packed[unit.design]


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # Windows has no path from one drive to another.
        return path.absolute().as_posix()


def free_path(folder: Path, name: str, suffix: str, taken: set[str]) -> Path:
    """A path that is not yet `taken`, so that two things of one name get two files, whatever their case."""
    stem = file_name(name)
    free = f"{stem}.{suffix}"
    number = 1
    while _as_disks_see_it(free) in taken:
        number += 1
        free = f"{stem} ({number}).{suffix}"
    taken.add(_as_disks_see_it(free))
    return folder / free


def _as_disks_see_it(name: str) -> str:
    """Windows and macOS ignore a name's case, and macOS also how its accents are encoded."""
    return unicodedata.normalize("NFD", name).casefold()


def saved_designs(
    roster: Roster, settings: Settings, folder: Path, taken: set[str], form: str = "mtf"
) -> Saved:
    """Each of the force's designs once, as MegaMek's `mtf` or `blk` file. Those of the other are named."""
    units = [unit for unit in roster.units if unit.design and megamek_form(unit.design) == form]
    force = scaled((Part(unit, (unit,)) for unit in units), roster.units, (), f".{form} form", "")
    result = Saved(diagnostics=list(force.diagnostics))
    for design, unit in {unit.design: unit for unit in units if unit.design}.items():
        exported = export(Checked(unit.source, design.name, design, ()), settings, form=form)
        if exported.text and exported.text not in result.designs.values():
            result.designs[free_path(folder, design.name, form, taken)] = exported.text
            result.diagnostics += exported.diagnostics
    return result
