"""A force or a design as one file to download, in a format that `convert` writes."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mechforge.app.requests import FILE_FORMATS, ROSTER_FORMATS, RequestError, check_choice
from mechforge.app.roster_files import roster_files
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.text import counted, file_name
from mechforge.forces.saving import free_path, saved_designs
from mechforge.formats.detect import name_of
from mechforge.formats.sources import names_a_design_file
from mechforge.kinds.registry import megamek_form
from mechforge.library.batch import designs_of
from mechforge.library.export import export
from mechforge.units.force import Roster

NAMES_FILES = Code(
    "download-names-files", "A downloaded roster names design files that it does not hold.", "note"
)


class Download(NamedTuple):
    """`findings` name what the format cannot hold."""

    name: str
    data: bytes
    findings: list[Diagnostic]


def force_download(workspace: Workspace, roster: Roster, file_format: str, folder: Path) -> Download:
    """Several files come as a .zip. Paths in a roster start from the `folder`, where nothing is written."""
    check_choice("format", file_format, FILE_FORMATS)
    if not roster.units:
        raise RequestError("the force has no units yet")
    stem = file_name(roster.name)
    if file_format in ROSTER_FORMATS:
        files, found = roster_files(roster, workspace.settings, file_format, folder / f"{stem}.{file_format}")
        if file_format != "mul":
            found += _about_design_files(roster)
    else:
        saved = saved_designs(roster, workspace.settings, folder, set(), file_format)
        files, found = saved.designs, saved.diagnostics
    if not files:
        raise RequestError(f"none of the force's units has a .{file_format} file")
    within = {path.relative_to(folder): text for path, text in files.items()}
    return _as_one_file(within, f"{stem} {file_format}.zip", found)


def design_download(workspace: Workspace, given: Input) -> Download:
    """A design as MegaMek's .mtf or .blk file, legal or not. An OmniMech's configurations come as a .zip.

    Raises InputError or RequestError if the input gives no design.
    """
    settings = replace(workspace.settings, allow_illegal=True)
    files: dict[Path, str] = {}
    found: list[Diagnostic] = []
    taken: set[str] = set()
    chassis = ""
    for checked in designs_of(given, workspace.settings, workspace.library):
        found += [each for each in checked.diagnostics if each.severity != "note"]
        if checked.design:
            chassis = checked.design.identity.chassis
            form = megamek_form(checked.design)
            exported = export(checked, settings, form=form)
            found += [each for each in exported.diagnostics if each not in checked.diagnostics]
            if exported.text:
                files[free_path(Path(), checked.name, form, taken)] = exported.text
    found = list(dict.fromkeys(found))
    if found and not files:
        raise InputError(*found)
    if not files:
        raise RequestError(f"`{Path(name_of(given)).name}` is not a design")
    return _as_one_file(files, f"{file_name(chassis)}.zip", found)


def _as_one_file(files: dict[Path, str], archive_name: str, found: list[Diagnostic]) -> Download:
    contents = {path.as_posix(): text.encode("utf-8", "replace") for path, text in files.items()}
    if len(contents) == 1:
        [(name, data)] = contents.items()
        return Download(name, data, found)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in contents.items():
            zipped.writestr(name, data)
    return Download(archive_name, archive.getvalue(), found)


def _about_design_files(roster: Roster) -> list[Diagnostic]:
    named = {design for unit in roster.units if names_a_design_file(design := unit.entry.get("design", ""))}
    if not named:
        return []
    message = f"it names {counted(len(named), 'design')} of yours by a path from this force's folder"
    return [NAMES_FILES(message, help="to send someone the designs too, download the .mul file")]
