"""Build: validate, convert, print and play-test one force, and write a page that links it all."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mechforge.app.built import Built, Figures, Played, Sheets
from mechforge.app.destinations import is_one_file
from mechforge.app.opponents import Opponents
from mechforge.app.requests import BUILD_GAMES, OUTPUT_FOLDER, SILENT, Feedback, RequestError
from mechforge.app.tracker.page import TOO_MANY_TO_TRACK, print_tracker
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Code, InputError
from mechforge.core.ledger import keeping_inputs
from mechforge.core.workers import workers
from mechforge.forces.checking import check_roster
from mechforge.forces.faction_check import check_faction
from mechforge.forces.registry import SCALES, ForceAtScale
from mechforge.forces.rows import ROSTER_COLUMNS, Row, roster_rows
from mechforge.forces.tables import roster_table
from mechforge.formats.outputs import check_output
from mechforge.formats.results import csv_lines, for_a_spreadsheet, json_array
from mechforge.playtest.comparison import stage_each, suited
from mechforge.playtest.pages import replay_page, report_page
from mechforge.playtest.replays import record, replay_log
from mechforge.playtest.trials import run_trials
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.options import PrintOptions
from mechforge.sheets.printing import NOTHING_TO_PRINT, first_page_png, print_roster
from mechforge.sheets.registry import SHEETS, TRACKER
from mechforge.units.force import Unit

SAMPLE = "Anvil Company"
SUMMARY_STEM = "force-summary"
THUMBNAIL_DPI = 45

NOTHING_TO_BUILD = Code(
    "nothing-to-build", "No unit given to `build` has a legal design or typed-in figures."
)
NOT_PLAYED = Code("not-played", "`build` could not play-test the force at all, and says why.", "warning")


@dataclass(frozen=True)
class BuildRequest:
    """All the inputs make one force; with none, it is the bundled sample. `games` may be 0."""

    inputs: tuple[Input, ...] = ()
    folder: Path = OUTPUT_FOLDER
    games: int = BUILD_GAMES
    seed: int = 1
    paper: str = "letter"


@keeping_inputs()
def build(workspace: Workspace, request: BuildRequest, feedback: Feedback = SILENT) -> Built:
    """Run the whole pipeline into a folder.

    An illegal or missing design is passed over and named. Raises InputError if that leaves nothing.
    """
    if request.games < 0:
        raise RequestError("`games` must be 0 or more")
    if is_one_file(request.folder):
        raise RequestError(
            f"-o {request.folder} cannot hold the many files that `build` writes: give a folder"
        )
    options = PrintOptions(paper=request.paper)
    workspace.refresh(feedback)
    roster = workspace.load_force(request.inputs or [SAMPLE])
    if not any(map(_has_figures, roster.units)):
        remedy = "mend the faults above"
        if not all(unit.legal for unit in roster.units):
            remedy += "; --allow-illegal takes an illegal design"
        raise InputError(*roster.diagnostics, NOTHING_TO_BUILD("there is no unit to build", help=remedy))

    _check_outputs(request.folder)
    of_the_force = check_roster(roster, workspace.ruleset) + check_faction(roster, workspace.library)
    built = Built(roster, request.folder, [*roster.diagnostics, *of_the_force])
    _convert(built, workspace.ruleset)
    _print(built, workspace, options, feedback)
    _write_tracker(built, workspace, options)
    if request.games:
        _play(built, workspace, request, feedback)
    built.diagnostics = list(dict.fromkeys(built.diagnostics))
    built.write_index()
    return built


def _has_figures(unit: Unit) -> bool:
    return bool(unit.design or unit.card or unit.element or unit.counter or unit.combat_element)


def _check_outputs(folder: Path) -> None:
    """Refuse before anything is written. Of the files that `build` writes, the CSVs could be rosters."""
    for stem in (*SCALES, SUMMARY_STEM):
        check_output(folder / f"{stem}.csv", "data")


def _convert(built: Built, ruleset: Ruleset) -> None:
    _write_rows(built, SUMMARY_STEM, roster_rows(built.roster, ruleset), ROSTER_COLUMNS)
    built.figures.append(Figures("The force", SUMMARY_STEM, roster_table(built.roster, ruleset)))
    for scale in SCALES.values():
        force = ForceAtScale(built.roster, ruleset, scale)
        built.diagnostics += force.scaled.diagnostics
        _write_rows(built, scale.name, force.rows(), scale.columns)
        built.figures.append(Figures(scale.title, scale.name, force.table()))


def _write_rows(built: Built, stem: str, rows: list[Row], columns: Sequence[str]) -> None:
    built.write(f"{stem}.json", "".join(json_array(rows)))
    built.write(f"{stem}.csv", for_a_spreadsheet("".join(csv_lines(rows, columns))))


def _print(built: Built, workspace: Workspace, options: PrintOptions, feedback: Feedback) -> None:
    for sheet in SHEETS.values():
        if sheet.build_stem is None:
            continue
        try:
            printed = print_roster(
                built.roster,
                sheet.name,
                built.folder / f"{sheet.build_stem}.pdf",
                workspace.ruleset,
                options,
                edition=workspace.settings.edition_choice.chosen,
                jobs=workspace.jobs,
                progress=feedback.progress,
            )
        except InputError as error:
            *reasons, last = error.diagnostics
            if last.code != NOTHING_TO_PRINT.name:
                raise
            built.diagnostics += reasons
            continue
        built.diagnostics += printed.diagnostics
        built.files.append(printed.path)
        picture = first_page_png(printed.path, THUMBNAIL_DPI) if printed.path.suffix == ".pdf" else None
        built.sheets.append(Sheets(sheet.title, printed.path.name, printed.pages, picture))


def _write_tracker(built: Built, workspace: Workspace, options: PrintOptions) -> None:
    """The page for a phone, unless the force is too large for one or has nothing to put on it."""
    try:
        printed = print_tracker(built.roster, built.folder / f"{TRACKER}.html", workspace.settings, options)
    except InputError as error:
        last = error.diagnostics[-1]
        if last.code not in (NOTHING_TO_PRINT.name, TOO_MANY_TO_TRACK.name):
            raise
        built.diagnostics.append(replace(last, severity="note"))
        return
    # The scales have already named what they leave out, and the page itself says what it cannot save.
    built.files.append(printed.path)
    built.tracker = printed.path.name


def _play(built: Built, workspace: Workspace, request: BuildRequest, feedback: Feedback) -> None:
    opponents = Opponents(built.roster, workspace.settings)
    if not opponents.point_value:
        message = "the force has no Point Value to match an opponent to"
        remedy = "play it against a force of your own with `mechforge playtest A B`"
        built.diagnostics.append(NOT_PLAYED(message, help=remedy))
        return
    try:
        contests, built.not_played = stage_each(suited(built.roster, built.roster), opponents.contest)
    except InputError as error:
        remedy = "play a part of it with `mechforge playtest A B`"
        built.diagnostics += [NOT_PLAYED(found.message, help=remedy) for found in error.diagnostics]
        return
    with workers(workspace.jobs) as pool:
        for contest in contests:
            with feedback.progress(f"Playing {contest.game}", request.games) as advance:
                result = run_trials(contest, pool, games=request.games, seed=request.seed, progress=advance)
            stem = f"playtest-{contest.game}"
            built.write(f"{stem}.json", json.dumps(result.as_json()) + "\n")
            built.write(f"{stem}.html", report_page(result))
            replay = replay_log(record(contest, request.seed, result.bots), scenes=True)
            built.write(f"{stem}-replay.html", replay_page(replay))
            built.played.append(Played(stem, result))
