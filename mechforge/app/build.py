"""The whole pipeline for one force: validate, convert, print, play-test, and a page that links it all."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mechforge.app.force_tables import ForceTable, roster_table, scale_table
from mechforge.app.opponents import opponent_for
from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place, has_errors
from mechforge.core.files import write_file
from mechforge.core.progress import Progress, no_progress
from mechforge.core.workers import workers
from mechforge.forces.checking import check_roster
from mechforge.forces.loading import load_force
from mechforge.forces.rows import COLUMNS, rows, rows_of, to_scale
from mechforge.formats.results import csv_lines, for_a_spreadsheet, json_array
from mechforge.library.settings import Settings
from mechforge.playtest.comparison import stage_all
from mechforge.playtest.pages import replay_page, report_page
from mechforge.playtest.replays import record, replay_log
from mechforge.playtest.result import Playtest
from mechforge.playtest.trials import run_trials
from mechforge.sheets.options import PrintOptions
from mechforge.sheets.printing import NOTHING_TO_PRINT, first_page_png, print_roster
from mechforge.sheets.registry import SHEETS
from mechforge.units.force import Roster

SAMPLE = "Anvil Company"
SUMMARY_STEM = "force-summary"
SCALES = {
    "alpha-strike": "Alpha Strike",
    "battleforce2": "BattleForce 2",
    "planetary-assault": "Planetary Assault",
    "acs": "Abstract Combat System",
}
NOTHING_TO_BUILD = Code(
    "nothing-to-build", "No unit given to `build` has a legal design or typed-in figures."
)
OWN_INPUT = Code("output-is-input", "`build` would write over one of its own inputs.")
NOT_PLAYED = Code("not-played", "`build` could not play-test the force at all, and says why.", "warning")


class Figures(NamedTuple):
    """The force at one scale. `stem` names its JSON and CSV files."""

    title: str
    stem: str
    table: ForceTable


class Sheets(NamedTuple):
    title: str
    file: str
    pages: int
    picture: bytes | None


class Played(NamedTuple):
    """`stem` names its report, replay and JSON."""

    stem: str
    result: Playtest


@dataclass
class Built:
    """`files` are all those written, the index first. `not_played` gives the reason for each such game."""

    roster: Roster
    folder: Path
    diagnostics: list[Diagnostic]
    figures: list[Figures] = field(default_factory=list)
    sheets: list[Sheets] = field(default_factory=list)
    opponent: Roster | None = None
    played: list[Played] = field(default_factory=list)
    not_played: dict[str, str] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)

    @property
    def valid(self) -> bool:
        return not has_errors(self.diagnostics)

    def write(self, name: str, content: str) -> None:
        write_file(self.folder / name, content)
        self.files.append(self.folder / name)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.roster.name,
            "valid": self.valid,
            "index": str(self.files[0]),
            "files": list(map(str, self.files)),
            "playtests": [each.result.as_json() for each in self.played],
            "not_played": self.not_played,
            "diagnostics": [each.as_json() for each in self.diagnostics],
        }


def build(
    inputs: Sequence[str],
    folder: Path,
    settings: Settings,
    *,
    games: int,
    seed: int = 1,
    paper: str = "letter",
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> Built:
    """All the inputs make one force. With no `games` there is no play-test.

    An illegal or missing design is passed over and named. Raises InputError if that leaves nothing.
    """
    from mechforge.app.index_page import index_page

    if games < 0:
        raise ValueError("`games` must be 0 or more")
    _spare_the_inputs(inputs, folder)
    options = PrintOptions(paper=paper)
    roster = load_force(inputs or [SAMPLE], settings, jobs)
    if not any(u.mech or u.card or u.element or u.counter or u.combat_element for u in roster.units):
        remedy = "mend the faults above; --allow-illegal takes an illegal design"
        raise InputError(*roster.diagnostics, NOTHING_TO_BUILD("there is no unit to build", help=remedy))
    built = Built(roster, folder, [*roster.diagnostics, *check_roster(roster, settings.ruleset)])
    built.figures += _convert(built, settings)
    built.sheets += _print(built, settings, options, jobs, progress)
    if games:
        built.played += _play(built, settings, games, seed, jobs, progress)
    built.diagnostics = list(dict.fromkeys(built.diagnostics))
    built.write("index.html", index_page(built))
    built.files.insert(0, built.files.pop())
    return built


def _spare_the_inputs(inputs: Sequence[str], folder: Path) -> None:
    """Of the files written, only the CSVs could be someone's roster."""
    ours = {(folder / f"{stem}.csv").resolve() for stem in (*SCALES, SUMMARY_STEM)}
    for given in inputs:
        if given.lower().endswith(".csv") and Path(given).resolve() in ours:
            message = "`build` writes a file of this name, and would lose this one"
            raise InputError(OWN_INPUT(message, Place(given), "rename it, or give another folder with -o"))


def _convert(built: Built, settings: Settings) -> Iterator[Figures]:
    roster, ruleset = built.roster, settings.ruleset

    def saved(stem: str, scale: str, found: list[dict[str, object]]) -> str:
        built.write(f"{stem}.json", "".join(json_array(found)))
        built.write(f"{stem}.csv", for_a_spreadsheet("".join(csv_lines(found, COLUMNS[scale]))))
        return stem

    summary = saved(SUMMARY_STEM, "roster", rows(roster, ruleset, "roster"))
    yield Figures("The force", summary, roster_table(roster, ruleset))
    for scale, title in SCALES.items():
        force = to_scale(roster, ruleset, scale)
        built.diagnostics += force.diagnostics
        stem = saved(scale, scale, rows_of(force, roster, ruleset, scale))
        yield Figures(title, stem, scale_table(force, roster, ruleset, scale))


def _print(
    built: Built, settings: Settings, options: PrintOptions, jobs: int | None, progress: Progress
) -> Iterator[Sheets]:
    for sheet, kind in SHEETS.items():
        stem, title = kind.build_stem, kind.title
        if stem is None:
            continue
        path = built.folder / f"{stem}.pdf"
        try:
            printed = print_roster(
                built.roster, sheet, path, settings.ruleset, options, jobs=jobs, progress=progress
            )
        except InputError as error:
            if error.diagnostics[-1].code != NOTHING_TO_PRINT.name:
                raise
            built.diagnostics += error.diagnostics[:-1]
            continue
        built.diagnostics += printed.diagnostics
        built.files.append(printed.path)
        picture = first_page_png(printed.path, 45) if printed.path.suffix == ".pdf" else None
        yield Sheets(title, printed.path.name, printed.pages, picture)


def _play(
    built: Built, settings: Settings, games: int, seed: int, jobs: int | None, progress: Progress
) -> Iterator[Played]:
    roster = built.roster
    built.opponent = opponent = opponent_for(roster, settings)
    if opponent is None:
        remedy = "play it against a force of your own with `mechforge playtest A B`"
        built.diagnostics.append(
            NOT_PLAYED("the force has no Point Value to match an opponent to", help=remedy)
        )
        return
    try:
        contests, built.not_played = stage_all(roster, opponent, settings.ruleset)
    except InputError as error:
        remedy = "play a part of it with `mechforge playtest A B`"
        built.diagnostics += (NOT_PLAYED(found.message, help=remedy) for found in error.diagnostics)
        return
    with workers(jobs) as pool:
        for contest in contests:
            with progress(f"Playing {contest.game}", games) as advance:
                result = run_trials(contest, pool, games=games, seed=seed, progress=advance)
            stem = f"playtest-{contest.game}"
            built.write(f"{stem}.json", json.dumps(result.as_json()) + "\n")
            built.write(f"{stem}.html", report_page(result))
            replay = replay_log(record(contest, seed, result.bots), scenes=True)
            built.write(f"{stem}-replay.html", replay_page(replay))
            yield Played(stem, result)
