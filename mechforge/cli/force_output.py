"""Forces as tables for people, and as files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mechforge.app.force_tables import roster_table, scale_table
from mechforge.cli import console
from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.files import EXISTS, write_file
from mechforge.core.working import Working
from mechforge.forces import saving
from mechforge.forces.figures import card_working, element_working
from mechforge.forces.rows import roster_rows
from mechforge.forces.scaled import Scaled
from mechforge.forces.totals import battle_values
from mechforge.formats.results import for_a_spreadsheet, json_array
from mechforge.library.settings import Settings
from mechforge.units.force import Roster

STANDARD_OUTPUT = Path("-")


def print_scale(
    force: Scaled[Any], roster: Roster, settings: Settings, scale: str, *, hexes: bool, explain: bool
) -> None:
    if explain:
        for title, work in _workings(force, settings, scale):
            console.say(title, bold=True)
            console.explain(work)
            console.say()
    table = scale_table(force, roster, settings.ruleset, scale, hexes=hexes)
    console.say(f"{roster.name} ({roster.top.level})", bold=True)
    if table.lines:
        console.table(table.headings, table.lines)
        console.say(f"Total: {table.total}")
    console.say("\n".join(["", *table.footnotes]))


def _workings(force: Scaled[Any], settings: Settings, scale: str) -> Iterator[tuple[str, Working]]:
    """A design that serves several times with the same skill is explained once."""
    own = {"alpha-strike": card_working, "battleforce2": element_working}.get(scale)
    seen = set()
    for part in force.parts:
        for unit in part.units if own else ():
            key = (unit.name, unit.mech, unit.pilot.gunnery, unit.pilot.skill)
            if own and key not in seen and (work := own(unit, settings.ruleset)).steps:
                seen.add(key)
                yield unit.name, work
        if part.working.steps:
            yield part.piece.name, part.working


def print_roster(roster: Roster, settings: Settings, output_format: str, explain: bool = False) -> None:
    """As JSON it is one object for each unit. `explain` adds the working of its Battle Value in the force."""
    workings = {unit: Working() for unit in roster.units if explain}
    if output_format == "json":
        console.write(json_array(roster_rows(roster, settings.ruleset, workings)))
        return
    for unit in battle_values(roster, settings.ruleset, workings) if explain else ():
        console.say(unit.name, bold=True)
        console.explain(workings[unit])
        console.say()
    table = roster_table(roster, settings.ruleset)
    console.table(table.headings, table.lines, right=range(4, 10))
    console.say("\n".join(["", *table.footnotes]))


def format_of(path: Path) -> str:
    """The roster format that a file's name asks for, if any."""
    suffix = path.suffix.lower().replace("yml", "yaml")[1:]
    return suffix if suffix in saving.FORMATS and not path.is_dir() else ""


def roster_files(
    roster: Roster, settings: Settings, form: str, output: Path, alone: bool, taken: set[str]
) -> tuple[dict[Path, str], list[Diagnostic]]:
    """The files to write, and what they cannot hold. `output` is a folder unless the roster is `alone`."""
    if form == "mtf":
        result = saving.saved_designs(roster, settings, output, taken)
        return result.designs, result.diagnostics
    path = output if alone else saving.free_path(output, roster.name, form, taken)
    result = saving.saved(roster, settings.ruleset, form, None if path == STANDARD_OUTPUT else path)
    text = for_a_spreadsheet(result.text) if form == "csv" and path != STANDARD_OUTPUT else result.text
    return result.designs | {path: text}, result.diagnostics


def write_files(files: dict[Path, str], force: bool) -> list[str]:
    """All of them, or none if one exists. Returns their names."""
    if STANDARD_OUTPUT in files:
        console.write(files.values())
        return []
    remedy = "give --force to replace it, or choose another name or folder"
    if clashes := [path for path in files if not force and path.exists()]:
        raise InputError(*(EXISTS("the file already exists", Place(str(path)), remedy) for path in clashes))
    for path, text in files.items():
        write_file(path, text)
    return list(map(str, files))


def save_roster(roster: Roster, settings: Settings, form: str, path: Path | None, force: bool) -> None:
    files, lost = roster_files(roster, settings, form, path or STANDARD_OUTPUT, True, set())
    console.report(lost)
    write_files(files, force)
