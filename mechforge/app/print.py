"""Print: a force's sheets, a scenario's kit, a map or a blank sheet, as PDF, HTML or PNG."""

import os
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mechforge.app.destinations import is_device, is_one_file
from mechforge.app.requests import (
    OUTPUT_FOLDER,
    SILENT,
    STANDARD_OUTPUT,
    Feedback,
    RequestError,
    check_choice,
)
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.core.ledger import keeping_inputs, note_input
from mechforge.core.text import file_name
from mechforge.formats.detect import kind_of
from mechforge.formats.outputs import write_output
from mechforge.sheets.options import FORMATS, Job, PrintedSide, PrintOptions
from mechforge.sheets.plans import Plan, blank_plan
from mechforge.sheets.printing import Printed, print_plan, roster_plan
from mechforge.sheets.registry import DEFAULT_SHEET, OTHER_BODIES, REFERENCE, SHEET_CHOICES, SHEETS, TRACKER
from mechforge.units.force import Roster
from mechforge.units.hexmap import HexMap

if TYPE_CHECKING:
    from mechforge.app.sides import Sides
    from mechforge.app.tracker.page import InScenario
    from mechforge.playtest.contest import Contest
    from mechforge.playtest.kit import PrintedGame

    Subject = Roster | Sides | HexMap | None
    """What is printed: a force, a scenario with its forces, a map, or nothing, for a blank sheet."""


@dataclass(frozen=True)
class PrintRequest:
    """`inputs` make one force, or are one scenario or one map. A `blank` sheet has none, and has a `body`.

    `output` is the file, a folder for it, or STANDARD_OUTPUT.
    Without `sheet`, a force prints its record sheets and a
    scenario its kit, which is the first game of a play-test with this `seed`.
    `game` is the one whose reference page a force prints.
    Without `output_format`, the file's ending decides, and failing that it is PDF.
    """

    inputs: tuple[Input, ...]
    output: Path | None = None
    sheet: str | None = None
    options: PrintOptions = field(default_factory=PrintOptions)
    output_format: str | None = None
    blank: bool = False
    body: str = "biped"
    seed: int = 1
    game: str | None = None


@dataclass
class Printout:
    """All that was printed: one document, or one for each side of a scenario.

    `diagnostics` are the inputs' and the printing's. `failed` means that a force had a fault.
    """

    documents: list[Printed] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    failed: bool = False

    def as_json(self) -> dict[str, object]:
        return {
            "files": [str(path) for document in self.documents for path in document.paths],
            "pages": sum(document.pages for document in self.documents),
            "diagnostics": [each.as_json() for each in self.diagnostics],
        }


@keeping_inputs()
def print_inputs(workspace: Workspace, request: PrintRequest, feedback: Feedback = SILENT) -> Printout:
    """Print whatever the inputs are. If nothing can be printed, InputError has all the findings so far."""
    if request.blank and request.inputs:
        raise RequestError("--blank takes no INPUT.")
    if request.blank and request.body in OTHER_BODIES and request.sheet not in (None, DEFAULT_SHEET):
        raise RequestError(f"--body {request.body} is only for a record sheet. Leave out --sheet or --body.")
    check_choice("sheet", request.sheet, SHEET_CHOICES)
    if request.blank and request.sheet == REFERENCE:
        raise RequestError("a reference page has nothing to fill in. Leave out --blank, and give a force.")
    if request.game and request.sheet != REFERENCE:
        raise RequestError("--game is only for --sheet reference.")
    check_choice("format", request.output_format, FORMATS)
    if request.sheet == TRACKER:
        request = _as_a_tracker(request)
    if request.output and is_device(request.output):
        return _print_to_stream(workspace, request, request.output, feedback)
    printer = Printer(workspace, request, feedback)
    workspace.refresh(feedback)
    try:
        findings = printer.printout.diagnostics
        printer.print(None if request.blank else load_subject(workspace, request.inputs, findings))
    except InputError as error:
        raise InputError(*printer.printout.diagnostics, *error.diagnostics) from None
    return printer.printout


def load_subject(workspace: Workspace, inputs: tuple[Input, ...], findings: list[Diagnostic]) -> "Subject":
    """What the inputs are. `findings` gets any note on how a map's file was read."""
    kind = kind_of(inputs[0]) if len(inputs) == 1 else "roster"
    if kind not in ("map", "scenario"):
        return workspace.load_force(inputs)
    from mechforge.app.sides import load_board, load_sides

    return load_board(inputs[0], findings) if kind == "map" else load_sides(workspace, (), inputs[0])


def _as_a_tracker(request: PrintRequest) -> PrintRequest:
    """The request, in the one format that a tracker has. Raises RequestError if it asks for another."""
    if request.blank:
        raise RequestError("--sheet tracker needs a force, and cannot be blank.")
    ending = request.output.suffix.lower() if request.output else ""
    if request.output_format in ("pdf", "png") or ending in (".pdf", ".png"):
        raise RequestError("--sheet tracker is a web page, so it can only be written as .html.")
    return replace(request, output_format="html")


def _print_to_stream(
    workspace: Workspace, request: PrintRequest, stream: Path, feedback: Feedback
) -> Printout:
    """Print to standard output or a device. Only the printing shows whether the result is a single file."""
    if stream == STANDARD_OUTPUT and request.output_format != "html" and sys.stdout.isatty():
        raise RequestError(
            "a terminal cannot show a PDF or PNG: give -o a file, or send the output on with > or |"
        )
    with TemporaryDirectory(prefix="mechforge-") as folder:
        printout = print_inputs(workspace, replace(request, output=Path(folder)), feedback)
        files = [path for document in printout.documents for path in document.paths]
        if len(files) > 1:
            raise RequestError(
                f"-o {stream} cannot hold the {len(files)} files that this makes: give a folder"
            )
        write_output(stream, files[0].read_bytes(), "document")
    printout.documents = [replace(printout.documents[0], paths=(stream,))]
    printout.diagnostics = [
        replace(found, file=str(stream)) if found.file == str(files[0]) else found
        for found in printout.diagnostics
    ]
    return printout


def _file_and_format(request: PrintRequest) -> tuple[Path | None, str]:
    """The file to write, or None if `output` is a folder or is left out; and the format."""
    output = request.output
    ending = output.suffix.lower()[1:] if output else ""
    if ending == "htm":
        ending = "html"
    output_format = request.output_format or (ending if ending in FORMATS else "pdf")
    if output is None or os.path.isdir(output) or not (output.suffix or is_one_file(output)):  # noqa: PTH112
        return None, output_format
    if ending not in FORMATS:
        raise RequestError(f"The name of a {output_format.upper()} file must end in .{output_format}.")
    if ending != output_format:
        output = output.with_suffix(f".{output_format}")
    return output, output_format


def _note_pictures(*rosters: Roster) -> None:
    """Count the units' pictures among the inputs now, since each is read only when its card is drawn."""
    for roster in rosters:
        for unit in roster.units:
            if unit.picture:
                note_input(unit.picture)


class Printer:
    """Prints each kind of input for one request, and gathers the results in `printout`.

    It takes only settings from the workspace, and nothing from its library.
    """

    def __init__(self, workspace: Workspace, request: PrintRequest, feedback: Feedback) -> None:
        self.workspace = workspace
        self.request = request
        self.feedback = feedback
        self.sheet = request.sheet or DEFAULT_SHEET
        self.file, self.format = _file_and_format(request)
        self.edition = workspace.settings.edition_choice.chosen
        self.printout = Printout()

    def path_for(self, name: str, what: str) -> Path:
        """The file that was asked for, or else one named after its subject and what it shows."""
        if self.file:
            return self.file
        stem = file_name(f"{name} {what}")
        return (self.request.output or OUTPUT_FOLDER) / f"{stem}.{self.format}"

    def add(self, document: Printed) -> None:
        self.printout.documents.append(document)
        self.printout.diagnostics += document.diagnostics

    def planned(self, planned: Plan, job: Job, path: Path) -> None:
        self.add(print_plan(planned, job, path, self.format, self.workspace.jobs, self.feedback.progress))

    def print(self, subject: "Subject") -> None:
        if subject is None:
            self.blank_sheet()
        elif isinstance(subject, HexMap):
            self.map(subject)
        elif not isinstance(subject, Roster):
            self.scenario(subject)
        elif self.sheet == REFERENCE:
            self.reference_of_force(subject)
        elif self.sheet == TRACKER:
            self.tracker(subject, self.path_for(subject.name, self.sheet))
        else:
            self.force(subject, self.path_for(subject.name, self.sheet))

    def blank_sheet(self) -> None:
        game = SHEETS[self.sheet].game
        job = Job(self.request.options, self.workspace.ruleset, game=game, edition=self.edition)
        self.planned(blank_plan(self.sheet, self.request.body, job), job, self.path_for("blank", self.sheet))

    def force(self, roster: Roster, path: Path, side: PrintedSide | None = None) -> None:
        self.printout.diagnostics += roster.diagnostics
        _note_pictures(roster)
        self.printout.failed |= has_errors(roster.diagnostics)
        game = SHEETS[self.sheet].game
        job = Job(self.request.options, self.workspace.ruleset, roster.name, game, self.edition, side)
        self.planned(roster_plan(roster, self.sheet, job), job, path)

    def reference_of_force(self, roster: Roster) -> None:
        """A reference page for any map. The force is staged against itself, as a play-test would take it."""
        from mechforge.app.kit import first_game
        from mechforge.playtest.scenarios import stage

        self.printout.diagnostics += roster.diagnostics
        self.printout.failed |= has_errors(roster.diagnostics)
        ruleset = self.workspace.ruleset
        edition = self.workspace.settings.edition_choice
        try:
            contest = stage(roster, roster, self.request.game, ruleset=ruleset, edition=edition)
        except InputError as error:
            raise InputError(*dict.fromkeys(error.diagnostics)) from None
        game = first_game(contest, (roster, roster), ruleset, self.request.seed)
        self.reference(game._replace(any_map=True), roster.name)

    def reference(self, game: "PrintedGame", name: str) -> None:
        from mechforge.app.kit import kit_job, reference_part

        self.printout.diagnostics += game.contest.diagnostics
        job = replace(kit_job(game, self.request.options), force=name)
        path = self.path_for(name, f"{game.contest.game} {REFERENCE}")
        self.planned(Plan([reference_part(game, job)]), job, path)

    def tracker(self, roster: Roster, path: Path, contest: "Contest | None" = None, side: int = 0) -> None:
        from mechforge.app.tracker.page import InScenario

        self.printout.diagnostics += roster.diagnostics
        self.printout.failed |= has_errors(roster.diagnostics)
        self.phone_page(roster, path, InScenario(contest, side) if contest else None)

    def phone_page(self, roster: Roster, path: Path, scenario: "InScenario | None") -> None:
        from mechforge.app.tracker.page import print_tracker

        self.add(print_tracker(roster, path, self.workspace.settings, self.request.options, scenario))

    def map(self, board: HexMap) -> None:
        from mechforge.app.kit import plan_map

        job = Job(self.request.options, self.workspace.ruleset, board.name)
        self.planned(plan_map(board, job), job, self.path_for(board.name, "map"))

    def scenario(self, sides: "Sides") -> None:
        """Its kit, or if a sheet was named, a file of those sheets for each side."""
        from mechforge.app.kit import first_game, kit_job, plan_kit, side_for_sheet
        from mechforge.app.sides import warnings_of
        from mechforge.playtest.registry import RULEBOOKS, game_name
        from mechforge.playtest.scenarios import stage
        from mechforge.playtest.staging import ROLES

        a, b, scenario = sides
        edition = self.workspace.settings.edition_choice
        contest = stage(a, b, scenario=scenario, ruleset=self.workspace.ruleset, edition=edition)
        game = first_game(contest, (a, b), self.workspace.ruleset, self.request.seed)
        if self.request.sheet == REFERENCE:
            if self.request.game and game_name(self.request.game) != contest.game:
                raise RequestError(f"this scenario's game is {contest.game}. Leave out --game.")
            self.printout.diagnostics += warnings_of(a, b)
            self.reference(game, contest.title)
            return
        if self.request.sheet is None:
            self.printout.diagnostics += [*warnings_of(a, b), *contest.diagnostics]
            _note_pictures(a, b)
            job = kit_job(game, self.request.options)
            self.planned(plan_kit(game, self.request.options), job, self.path_for(contest.title, "scenario"))
            return
        self.printout.diagnostics += scenario.file.notes if scenario else ()
        if len(RULEBOOKS[contest.game]) > 1:
            self.edition = contest.edition
        path = self.path_for(contest.title, self.sheet)
        for number, (role, roster) in enumerate(zip(ROLES, (a, b), strict=True)):
            own_path = path.with_stem(f"{path.stem} {role}")
            if self.sheet == TRACKER:
                self.tracker(roster, own_path, contest, number)
            else:
                self.force(roster, own_path, side_for_sheet(game, number, self.sheet, self.request.options))
