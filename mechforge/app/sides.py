"""The two sides of a battle and its map, for the use cases that play or print one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mechforge.app.workspace import FileText, Input, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.files import MEGABYTE, decode
from mechforge.formats.detect import kind_of
from mechforge.playtest.maps import LARGEST_MAP, load_map, read_map
from mechforge.playtest.scenarios import Scenario, check_usable, load_scenario, read_scenario
from mechforge.units.force import Roster
from mechforge.units.hexmap import HexMap


class Sides(NamedTuple):
    """The attacker, the defender, and the scenario in which they meet, if there is one."""

    a: Roster
    b: Roster
    scenario: Scenario | None


def load_sides(
    workspace: Workspace, forces: Sequence[Input], scenario: Input | None = None, game: str | None = None
) -> Sides:
    """Two forces, or a scenario with any forces that replace its own.

    `game` is for a scenario that names none. Raises InputError if either side has a fault.
    """
    loaded = None if scenario is None else scenario_of(scenario, game)
    rosters = [workspace.load_force([given]) for given in forces]
    a, b = loaded.forces(workspace.settings, *rosters, library=workspace.library) if loaded else rosters
    check_usable(a, b)
    return Sides(a, b, loaded)


def scenario_of(given: Input, game: str | None = None) -> Scenario:
    """The scenario that an input stands for, without its forces."""
    if isinstance(given, FileText):
        return read_scenario(decode(given.read(MEGABYTE), given.path), given.path, game)
    return load_scenario(given, game)


def load_board(given: Input, findings: list[Diagnostic]) -> HexMap:
    """The map that an input stands for. `findings` gets any note on how its file was read."""
    if isinstance(given, FileText):
        return read_map(decode(given.read(LARGEST_MAP), given.path), Path(given.path))
    return load_map(given, findings=findings)


def warnings_of(*rosters: Roster) -> list[Diagnostic]:
    """The forces' warnings and notes, each once."""
    found = dict.fromkeys(each for roster in rosters for each in roster.diagnostics)
    return [each for each in found if each.severity != "error"]


def has_illegal_designs(workspace: Workspace, given: Input) -> bool:
    """Whether a design, force or scenario would gain a unit if illegal designs were allowed."""
    lenient = workspace.with_choices(edition=None, allow_illegal=True)
    try:
        is_scenario = kind_of(given) == "scenario"
        rosters = load_sides(lenient, (), given)[:2] if is_scenario else [lenient.load_force([given])]
    except InputError:
        return False
    return any(not unit.legal for roster in rosters for unit in roster.units)
