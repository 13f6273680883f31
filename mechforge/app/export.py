"""Export: designs and rosters in another file format. This is `mechforge convert --to yaml` and the like."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from mechforge.app.convert import counter_options_ignored, forces_of
from mechforge.app.design_results import Row, each_design
from mechforge.app.requests import (
    FILE_FORMATS,
    OUTPUT_FOLDER,
    SILENT,
    STANDARD_OUTPUT,
    Feedback,
    RequestError,
    check_choice,
)
from mechforge.app.roster_files import roster_files, roster_format_of, write_all
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.core.files import write_file
from mechforge.forces.registry import USUAL_OPTIONS, ScaleOptions
from mechforge.forces.saving import free_path, saved_designs
from mechforge.formats.detect import is_roster
from mechforge.library.export import export as design_text
from mechforge.units.force import Roster

COLUMNS = ("source", "name", "file", "diagnostics")
_DESIGN_FORMATS = ("yaml", "mtf")


@dataclass(frozen=True)
class ExportRequest:
    """`output` is a folder; for one roster it may also be its file, or STANDARD_OUTPUT.

    No file holds converted figures, so any `options` for counters are only named as ignored.
    """

    inputs: tuple[Input, ...]
    file_format: str
    output: Path = OUTPUT_FOLDER
    overwrite: bool = False
    options: ScaleOptions = USUAL_OPTIONS


@dataclass
class Exported:
    """What was written. There is a row for each file, and one with no file for each input that gave none.

    `text` is the roster that was asked for on STANDARD_OUTPUT. `passed_over` counts designs with no file.
    """

    rows: list[Row] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    as_forces: bool = False
    text: str = ""
    passed_over: int = 0
    failed: bool = False

    def add_row(self, source: str, name: str | None, file: Path | None, found: list[Diagnostic]) -> None:
        findings = [each.as_json() for each in found]
        self.rows.append(
            {"source": source, "name": name, "file": file and str(file), "diagnostics": findings}
        )


def export(workspace: Workspace, request: ExportRequest, feedback: Feedback = SILENT) -> Exported:
    """Write each design to a file of its own, or each force to a roster."""
    check_choice("format", request.file_format, FILE_FORMATS)
    workspace.refresh(feedback)
    feedback.report(counter_options_ignored(request.options))
    if request.file_format in _DESIGN_FORMATS and not any(map(is_roster, request.inputs)):
        return _export_designs(workspace, request, feedback)
    return _export_forces(workspace, request)


def _export_designs(workspace: Workspace, request: ExportRequest, feedback: Feedback) -> Exported:
    exported = Exported()
    taken: set[str] = set()
    work = partial(design_text, form=request.file_format)
    for checked, text, diagnostics in each_design(workspace, request.inputs, work, feedback):
        found = list(diagnostics)
        written = None
        if text is not None:
            path = free_path(request.output, checked.name, request.file_format, taken)
            try:
                write_file(path, text, overwrite=request.overwrite)
                written = path
            except InputError as error:
                found = [*error.diagnostics, *found]
        if written is None:
            exported.passed_over += 1
            exported.failed = True
        exported.diagnostics += [each for each in found if each.code != "spare-tonnage"]
        exported.add_row(checked.source, checked.name or None, written, found)
    return exported


def _export_forces(workspace: Workspace, request: ExportRequest) -> Exported:
    forces = list(forces_of(workspace, request.inputs))
    _check_output(request, len(forces))
    exported = Exported(as_forces=True)
    taken: set[str] = set()
    for source, roster in forces:
        found = list(roster.diagnostics)
        name = None
        written: list[Path] = []
        if isinstance(roster, Roster):
            name = roster.name
            try:
                files, not_kept = _files_of(roster, workspace, request, taken)
                found += not_kept
                exported.text = files.pop(STANDARD_OUTPUT, "")
                write_all(files, request.overwrite)
                written = list(files)
            except InputError as error:
                found += error.diagnostics
        for path in written:
            exported.add_row(source, name, path, found)
        if not written:
            exported.add_row(source, name, None, found)
        exported.diagnostics += found
    exported.failed = has_errors(exported.diagnostics)
    return exported


def _is_one_file(output: Path) -> bool:
    return output == STANDARD_OUTPUT or bool(roster_format_of(output))


def _check_output(request: ExportRequest, forces: int) -> None:
    """One file can hold one roster, in the format that its name says."""
    if not _is_one_file(request.output):
        return
    wanted = request.file_format
    if forces > 1 or wanted == "mtf" or roster_format_of(request.output) not in ("", wanted):
        remedy = f"give a folder, or one roster and a .{wanted} file"
        raise RequestError(f"-o {request.output} cannot hold that: {remedy}")


def _files_of(
    roster: Roster, workspace: Workspace, request: ExportRequest, taken: set[str]
) -> tuple[dict[Path, str], list[Diagnostic]]:
    """A force's files, and what they cannot hold. `taken` has the file names that are already used."""
    if request.file_format == "mtf":
        saved = saved_designs(roster, workspace.settings, request.output, taken)
        return saved.designs, saved.diagnostics
    path = request.output
    if not _is_one_file(path):
        path = free_path(path, roster.name, request.file_format, taken)
    return roster_files(roster, workspace.settings, request.file_format, path)
