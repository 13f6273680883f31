"""Reading rosters of any format, and gathering loose designs and rosters into one force."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mechforge.core.diagnostic import Diagnostic, InputError, Place, with_excerpts
from mechforge.core.files import MEGABYTE, UNREADABLE, decode, read_bytes
from mechforge.forces.assembling import assemble, unit_of
from mechforge.forces.organisation import guess_organisation, organise
from mechforge.formats.detect import LARGEST_ROSTER, roster_path
from mechforge.formats.file_model import parse_model
from mechforge.formats.roster_file import RosterFile
from mechforge.formats.roster_listing import NOT_A_ROSTER, Listing
from mechforge.formats.sources import DESIGN_SUFFIXES, discover
from mechforge.formats.yaml_file import KeyPath, YamlFile, read_yaml
from mechforge.library.index import Library
from mechforge.library.loading import NOT_A_DESIGN, load_designs
from mechforge.library.settings import Settings
from mechforge.units.force import Formation, Roster, Unit

LARGEST_YAML = 2 * MEGABYTE


def load_force(
    inputs: Sequence[str], settings: Settings, jobs: int | None = None, library: Library | None = None
) -> Roster:
    """One force of all the inputs: rosters, design files, folders, archives and names in the library.

    A roster alone is itself, and raises InputError if it cannot be read. Otherwise designs are grouped in
    order, each roster becomes a formation, and what cannot be read or found is among the force's diagnostics.
    """

    return _gather([roster_path(name) or name for name in inputs], library or Library(settings, jobs))


def build_roster(model: RosterFile, file: YamlFile, settings: Settings, at: KeyPath = ()) -> Roster:
    """The roster that stands at a key path within another file, such as a scenario."""

    return assemble(Listing(model, file), Library(settings), at)


def read_roster(path: Path, library: Library) -> Roster:
    """Raises InputError if the file cannot be read. A design that is missing or illegal is a diagnostic."""
    file, suffix = str(path), path.suffix.lower()
    data = read_bytes(path, LARGEST_YAML if suffix in (".yaml", ".yml") else LARGEST_ROSTER)
    if suffix in (".xls", ".ods"):
        raise InputError(
            UNREADABLE(f"{suffix} workbooks are not read", Place(file), "save it as .xlsx or CSV")
        )
    if suffix in (".xlsx", ".xlsm") or data.startswith(b"PK\3\4"):
        from mechforge.formats.roster_sheet import read_xlsx_roster

        return assemble(read_xlsx_roster(data, file, path.stem), library)
    text = decode(data, file)
    try:
        roster = assemble(_listing(text, path), library)
    except InputError as error:
        raise InputError(*with_excerpts(error.diagnostics, file, text)) from None
    return replace(roster, diagnostics=with_excerpts(roster.diagnostics, file, text))


def _listing(text: str, path: Path) -> Listing:
    file, suffix = str(path), path.suffix.lower()
    if suffix == ".mul":
        from mechforge.formats.mul import read_mul

        return read_mul(text, file, path.stem)
    if suffix == ".force":
        from mechforge.formats.ssw_force import read_force

        return read_force(text, file, path.stem)
    if suffix in (".csv", ".tsv"):
        from mechforge.formats.roster_sheet import read_csv_roster

        return read_csv_roster(text, file, path.stem)
    document = read_yaml(text, file)
    return Listing(parse_model(RosterFile, document), document)


def _gather(inputs: Sequence[Path | str], library: Library) -> Roster:
    """A Path is a roster's file; any other input stands for designs."""
    if len(inputs) == 1 and isinstance(inputs[0], Path):
        return read_roster(inputs[0], library)
    units: list[Unit] = []
    rosters: list[Roster] = []
    found: list[Diagnostic] = []
    for given in inputs:
        try:
            if isinstance(given, Path):
                rosters.append(read_roster(given, library))
                found += rosters[-1].diagnostics
            else:
                units += _units(given, library, found)
        except InputError as error:
            found += error.diagnostics
    found += (each for unit in units for each in unit.diagnostics)

    alone = str(inputs[0]) if len(inputs) == 1 else ""
    name = units[0].name if len(units) == 1 and not rosters else Path(alone).stem or "Force"
    loose = Formation(name, units=tuple(units))
    organisation = rosters[0].organisation if rosters else guess_organisation(loose)
    top = organise(replace(loose, formations=tuple(roster.top for roster in rosters)), organisation)
    return Roster(name, top, organisation, alone, tuple(dict.fromkeys(found)))


def _units(given: str, library: Library, found: list[Diagnostic]) -> list[Unit]:
    path, settings = Path(given), library.settings
    try:
        on_disk = path.suffix.lower() in (*DESIGN_SUFFIXES, ".zip") or (bool(given) and path.exists())
    except OSError:
        on_disk = False
    if not on_disk:
        try:
            return [unit_of(library.load(given), settings, {"design": given})]
        except InputError as error:
            return [Unit(given, entry={"design": given}, diagnostics=error.diagnostics)]

    files = discover(path)
    found += files.diagnostics
    if not files.sources and not files.diagnostics:
        found.append(
            NOT_A_ROSTER("there is no design file here", Place(given), "give .yaml, .mtf or .ssw files")
        )
    units = []
    for source in files.sources:
        designs = load_designs(source, settings, library.find_mech)
        if designs[0].mech is None and designs[0].diagnostics[0].code == NOT_A_DESIGN.name:
            found += designs.pop().diagnostics
        for checked in designs:
            entry = {"design": checked.name if source.member else str(Path(source.path).absolute())}
            if len(designs) > 1 and checked.mech and not source.member:
                entry["model"] = checked.mech.identity.model
            units.append(unit_of(checked, settings, entry))
    return units
