"""Export: designs and rosters in another file format. This is `mechforge convert --to yaml` and the like."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from mechforge.app.convert import counter_options_ignored, forces_of
from mechforge.app.design_results import Row, each_design
from mechforge.app.destinations import check_one_file, is_one_file
from mechforge.app.requests import (
    FILE_FORMATS,
    OUTPUT_FOLDER,
    SILENT,
    STANDARD_OUTPUT,
    Feedback,
    check_choice,
)
from mechforge.app.roster_files import roster_files, write_all
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.core.ledger import identity, keeping_inputs
from mechforge.forces.registry import USUAL_OPTIONS, ScaleOptions
from mechforge.forces.saving import free_path, saved_designs
from mechforge.formats.detect import is_roster
from mechforge.formats.outputs import already_holds, write_output
from mechforge.library.batch import designs_of
from mechforge.library.export import Export
from mechforge.library.export import export as design_text
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.units.force import Roster

COLUMNS = ("source", "name", "file", "diagnostics")
_DESIGN_FORMATS = ("yaml", "mtf", "blk")
_MEGAMEK_FORMATS = ("mtf", "blk")


@dataclass(frozen=True)
class ExportRequest:
    """`output` is a folder; for one design or roster it may also be its file, or STANDARD_OUTPUT.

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

    `text` is what was asked for on STANDARD_OUTPUT. `passed_over` counts designs with no file, and
    `illegal` those of them that `--allow-illegal` would take.
    """

    rows: list[Row] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    as_forces: bool = False
    text: str = ""
    passed_over: int = 0
    illegal: int = 0
    failed: bool = False

    def add_row(self, source: str, name: str | None, file: Path | None, found: list[Diagnostic]) -> None:
        findings = [each.as_json() for each in found]
        self.rows.append(
            {"source": source, "name": name, "file": file and str(file), "diagnostics": findings}
        )


@keeping_inputs()
def export(workspace: Workspace, request: ExportRequest, feedback: Feedback = SILENT) -> Exported:
    """Write each design to a file of its own, or each force to a roster."""
    check_choice("format", request.file_format, FILE_FORMATS)
    workspace.refresh(feedback)
    feedback.report(counter_options_ignored(request.options))
    if request.file_format in _DESIGN_FORMATS and not any(map(is_roster, request.inputs)):
        return _export_designs(workspace, request, feedback)
    return _export_forces(workspace, request)


@dataclass
class _Design:
    """One design on its way to a file. `path` is None if it is passed over, and `text` once it is written."""

    source: str
    name: str
    found: list[Diagnostic]
    text: str | None
    illegal: bool
    path: Path | None = None

    def write(self, overwrite: bool, made_from: str = "") -> None:
        assert self.path is not None and self.text is not None
        try:
            write_output(self.path, self.text, "design", overwrite=overwrite, made_from=made_from)
        except InputError as error:
            self.found = [*error.diagnostics, *self.found]
            self.path = None
        self.text = None


def _export_designs(workspace: Workspace, request: ExportRequest, feedback: Feedback) -> Exported:
    exported = Exported()
    designs = _read_designs(workspace, request, feedback)
    for design in designs:
        if design.path == STANDARD_OUTPUT:
            exported.text = design.text or ""
        elif design.path and design.text is not None:
            loses_nothing = already_holds(design.path, design.text) or _is_own_file(design, workspace)
            design.write(request.overwrite, made_from=str(design.path) if loses_nothing else "")
        if design.path is None:
            exported.passed_over += 1
            if design.illegal:
                exported.illegal += 1
            exported.failed = True
        exported.diagnostics += [each for each in design.found if each.code != "spare-tonnage"]
        exported.add_row(design.source, design.name or None, design.path, design.found)
    return exported


def _is_own_file(design: _Design, workspace: Workspace) -> bool:
    """Whether a design is for the very file that it came from, and that file holds no other."""
    if design.path is None or identity(design.path) != identity(design.source):
        return False
    held = designs_of(design.source, workspace.settings, workspace.library)
    return [each.name for each in held] == [design.name]


def _read_designs(workspace: Workspace, request: ExportRequest, feedback: Feedback) -> list[_Design]:
    """Every design, with the file that it is for.

    A new file is written at once, to save memory. One that exists may be an input, or an input's base, so it
    is left until all have been read.
    """
    ending = f".{request.file_format}"
    one_file = is_one_file(request.output)
    check_one_file(request.output, ending)
    designs: list[_Design] = []
    taken: set[str] = set()
    work = partial(_text_of, form=request.file_format)
    for (checked, text, diagnostics), built in each_design(workspace, request.inputs, work, feedback):
        design = _Design(
            checked.source, checked.name, list(diagnostics), text, illegal=built and text is None
        )
        designs.append(design)
        if one_file:
            check_one_file(request.output, ending, len(designs), "design")
            design.path = None if text is None else request.output
        elif text is not None:
            design.path = free_path(request.output, checked.name, request.file_format, taken)
            if not os.path.lexists(design.path):
                design.write(request.overwrite)
    return designs


def _text_of(checked: Checked, settings: Settings, *, form: str) -> tuple[Export, bool]:
    """A design's text, and whether its file gave a design at all, legal or not."""
    return design_text(checked, settings, form=form), checked.design is not None


def _export_forces(workspace: Workspace, request: ExportRequest) -> Exported:
    forces = list(forces_of(workspace, request.inputs))
    check_one_file(request.output, f".{request.file_format}", len(forces), "force")
    exported = Exported(as_forces=True)
    taken: set[str] = set()
    for source, roster in forces:
        found = list(roster.diagnostics)
        name = None
        written: list[Path] = []
        if isinstance(roster, Roster):
            name = roster.name
            try:
                files, roster_file, not_kept = _files_of(roster, workspace, request, taken)
                found += not_kept
                exported.text = files.pop(STANDARD_OUTPUT, "")
                write_all(files, request.overwrite, roster=roster_file, made_from=roster.source)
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


def _files_of(
    roster: Roster, workspace: Workspace, request: ExportRequest, taken: set[str]
) -> tuple[dict[Path, str], Path | None, list[Diagnostic]]:
    """A force's files, which of them is the roster, and what they cannot hold.

    `taken` has the file names that are already used.
    """
    path = request.output
    if request.file_format in _MEGAMEK_FORMATS:
        saved = saved_designs(roster, workspace.settings, path, taken, request.file_format)
        check_one_file(path, f".{request.file_format}", len(saved.designs), "design")
        if is_one_file(path):
            return dict(zip([path], saved.designs.values(), strict=False)), None, saved.diagnostics
        return saved.designs, None, saved.diagnostics
    if not is_one_file(path):
        path = free_path(path, roster.name, request.file_format, taken)
    files, not_kept = roster_files(roster, workspace.settings, request.file_format, path)
    return files, path, not_kept
