"""Reading rosters of any format, and gathering loose designs and rosters into one force."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import Diagnostic, InputError, Place, with_excerpts
from mechforge.core.files import MEGABYTE, UNREADABLE, decode, read_bytes
from mechforge.forces.assembling import assemble, unit_of
from mechforge.forces.identifying import Finder
from mechforge.forces.official import made_official
from mechforge.forces.organisation import guess_organisation, organise
from mechforge.formats.detect import (
    LARGEST_ROSTER,
    YAML_SUFFIXES,
    FileText,
    Input,
    as_text,
    is_roster,
    name_of,
    roster_path,
    split_part,
)
from mechforge.formats.file_model import parse_model
from mechforge.formats.roster_file import RosterFile
from mechforge.formats.roster_listing import NOT_A_ROSTER, Listing
from mechforge.formats.sources import Source, discover
from mechforge.formats.xml_file import decode_xml
from mechforge.formats.yaml_file import KeyPath, YamlFile, read_yaml
from mechforge.library.batch import is_a_path
from mechforge.library.index import Library
from mechforge.library.loading import is_another_kind_of_file, load_designs
from mechforge.library.settings import Settings
from mechforge.units.force import Formation, Roster, Unit

LARGEST_YAML = 2 * MEGABYTE
XML_SUFFIXES = (".mul", ".force")
_ZIP_SIGNATURE = b"PK\3\4"
"""An Excel workbook is a .zip archive, and starts with this whatever its name."""


def load_force(
    inputs: Sequence[Input], settings: Settings, jobs: int | None = None, library: Library | None = None
) -> Roster:
    """One force of all the inputs: rosters, design files, folders, archives and names in the library.

    A roster alone is itself, and raises InputError if it cannot be read. Otherwise designs are grouped in
    order, each roster becomes a formation, and what cannot be read or found is among the force's diagnostics.
    """
    library = library or Library(settings, jobs)
    units: list[Unit] = []
    rosters: list[Roster] = []
    found: list[Diagnostic] = []
    for given in map(as_text, inputs):
        if not is_roster(given):
            units += _loose_units(given, library, found)
            continue
        file = given if isinstance(given, FileText) else roster_path(given)
        if len(inputs) == 1:
            return read_roster(file, library)
        try:
            roster = read_roster(file, library)
        except InputError as error:
            found += error.diagnostics
        else:
            rosters.append(roster)
            found += roster.diagnostics
    for unit in units:
        found += unit.diagnostics

    source = name_of(inputs[0]) if len(inputs) == 1 else ""
    name = Path(source).stem or "Force"
    if len(units) == 1 and not rosters:
        name = units[0].name
    loose = Formation(name, units=tuple(units))
    organisation = rosters[0].organisation if rosters else guess_organisation(loose)
    top = organise(replace(loose, formations=tuple(roster.top for roster in rosters)), organisation)
    return Roster(name, top, organisation, source, tuple(dict.fromkeys(found)))


def build_roster(
    model: RosterFile, file: YamlFile, settings: Settings, at: KeyPath = (), library: Library | None = None
) -> Roster:
    """The roster that stands at a key path within another file, such as a scenario."""
    return assemble(Listing(model, file), library or Library(settings), at)


def read_roster(given: Path | FileText, library: Library) -> Roster:
    """The force in a roster's file, or in the text of one.

    Raises InputError if it cannot be read. A design that is missing or illegal is only a diagnostic.
    """
    file, part = split_part(given.path if isinstance(given, FileText) else str(given))
    path = Path(file)
    file = str(path)
    suffix = path.suffix.lower()
    limit = LARGEST_YAML if suffix in YAML_SUFFIXES else LARGEST_ROSTER
    data = given.read(limit) if isinstance(given, FileText) else read_bytes(path, limit)
    if suffix in (".xls", ".ods"):
        message = f"{suffix} workbooks are not read"
        raise InputError(UNREADABLE(message, Place(file), "save it as .xlsx or CSV"))
    if suffix in (".xlsx", ".xlsm") or data.startswith(_ZIP_SIGNATURE):
        from mechforge.formats.roster_sheet import read_xlsx_roster

        return assemble(read_xlsx_roster(data, file, path.stem), library)
    notes: list[Diagnostic] = []
    if isinstance(given, FileText):
        text = decode(data, file)
    else:
        text = decode_xml(data, file, notes) if suffix in XML_SUFFIXES else decode(data, file, notes)
    try:
        roster = assemble(_listing(text, path, part, library), library)
    except InputError as error:
        raise InputError(*with_excerpts(error.diagnostics, file, text)) from None
    return replace(roster, diagnostics=with_excerpts((*roster.diagnostics, *notes), file, text))


def _listing(text: str, path: Path, part: str, library: Library) -> Listing:
    """What a roster's text lists, read as the format that its path's ending names."""
    file = str(path)
    suffix = path.suffix.lower()
    if suffix == ".mul":
        from mechforge.formats.mul import read_mul

        return read_mul(text, file, path.stem)
    if suffix == ".force":
        from mechforge.formats.ssw_force import read_force

        return read_force(text, file, path.stem)
    if suffix in (".csv", ".tsv"):
        from mechforge.formats.roster_sheet import read_csv_roster

        return read_csv_roster(text, file, path.stem)
    if suffix not in YAML_SUFFIXES:
        from mechforge.formats.any_text import read_any_text

        return read_any_text(text, file, path.stem, Finder(library), part)
    document = read_yaml(text, file)
    return Listing(parse_model(RosterFile, document), document)


def _loose_units(given: Input, library: Library, found: list[Diagnostic]) -> list[Unit]:
    """A unit for each design that an input stands for. What gives no unit is added to `found`."""
    if isinstance(given, FileText):
        return _units_in_file(given, library, found)
    if not is_a_path(given):
        entry = {"design": given}
        try:
            unit = unit_of(library.load(given), library.settings, entry)
        except InputError as error:
            unit = Unit(given, entry=entry, diagnostics=error.diagnostics)
        return [made_official(unit, given, library, by_name=True)]

    files = discover(Path(given))
    found += files.diagnostics
    if not files.sources and not files.diagnostics:
        remedy = "give .yaml, .mtf or .ssw files"
        found.append(NOT_A_ROSTER("there is no design file here", Place(given), remedy))
    units = []
    for source in files.sources:
        units += _units_in_file(source, library, found)
    return units


def _units_in_file(file: Source | FileText, library: Library, found: list[Diagnostic]) -> list[Unit]:
    """A unit for each design in a file, with the entry by which a saved roster would name it."""
    designs = load_designs(file, library.settings, library.find_design)
    if is_another_kind_of_file(designs):
        found += designs[0].diagnostics
        return []
    path = file.label if isinstance(file, Source) else file.path
    units = []
    for checked in designs:
        entry = {"design": str(Path(path).absolute())}
        if isinstance(file, Source) and file.configuration:
            entry["design"] += f"#{file.configuration}"
        elif len(designs) > 1 and checked.design:
            entry["model"] = checked.design.identity.model
        unit = unit_of(checked, library.settings, entry)
        units.append(made_official(unit, unit.name, library, by_name=False))
    return units
