"""Writing a force to files: a roster with the designs that it needs, or its designs alone."""

from pathlib import Path

from mechforge.app.requests import ROSTER_FORMATS, STANDARD_OUTPUT
from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.files import EXISTS, write_file
from mechforge.forces import saving
from mechforge.formats.results import for_a_spreadsheet
from mechforge.library.settings import Settings
from mechforge.units.force import Roster


def roster_format_of(path: Path) -> str:
    """The roster format that a file's name asks for. It is empty for a folder or any other ending."""
    suffix = path.suffix.lower().replace("yml", "yaml")[1:]
    return suffix if suffix in ROSTER_FORMATS and not path.is_dir() else ""


def roster_files(
    roster: Roster, settings: Settings, file_format: str, path: Path
) -> tuple[dict[Path, str], list[Diagnostic]]:
    """The text of each file that a roster at `path` needs, and what the format cannot hold."""
    if path == STANDARD_OUTPUT:
        saved = saving.saved(roster, settings, file_format)
        return {path: saved.text}, saved.diagnostics
    saved = saving.saved(roster, settings, file_format, path)
    text = for_a_spreadsheet(saved.text) if file_format == "csv" else saved.text
    return saved.designs | {path: text}, saved.diagnostics


def write_all(files: dict[Path, str], overwrite: bool) -> None:
    """Write all the files. Unless told to `overwrite`, write none if one of them exists."""
    existing = [] if overwrite else [path for path in files if path.exists()]
    if existing:
        remedy = "give --force to replace it, or choose another name or folder"
        raise InputError(*(EXISTS("the file already exists", Place(str(path)), remedy) for path in existing))
    for path, text in files.items():
        write_file(path, text)
