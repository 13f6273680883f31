"""Writing a force to files: a roster with the designs that it needs, or its designs alone."""

from pathlib import Path

from mechforge.app.destinations import is_device
from mechforge.app.requests import ROSTER_FORMATS
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.forces import saving
from mechforge.formats.outputs import already_holds, check_output, write_output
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
    if is_device(path):
        saved = saving.saved(roster, settings, file_format)
        return {path: saved.text}, saved.diagnostics
    saved = saving.saved(roster, settings, file_format, path)
    text = for_a_spreadsheet(saved.text) if file_format == "csv" else saved.text
    return saved.designs | {path: text}, saved.diagnostics


def write_all(files: dict[Path, str], overwrite: bool, *, roster: Path | None, made_from: str = "") -> None:
    """Write all the files, or none if one of them is refused. All are designs, but for the `roster`.

    `made_from` is the roster's own file, which it may replace.
    """
    refusals: list[Diagnostic] = []
    for path in files:
        try:
            if path == roster:
                check_output(path, "roster", overwrite=overwrite, made_from=made_from)
            else:
                check_output(path, "design", overwrite=overwrite, made_from=_if_unchanged(path, files[path]))
        except InputError as error:
            refusals += error.diagnostics
    if refusals:
        raise InputError(*refusals)
    for path, text in files.items():
        write_output(path, text, "roster" if path == roster else "design", made_from=str(path))


def _if_unchanged(path: Path, text: str) -> str:
    return str(path) if already_holds(path, text) else ""
