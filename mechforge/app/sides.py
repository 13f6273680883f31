"""The two sides of a battle, for the use cases that play or print one."""

from collections.abc import Sequence
from typing import NamedTuple

from mechforge.app.workspace import FileText, Input, Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.files import MEGABYTE, decode
from mechforge.playtest.scenarios import Scenario, check_usable, load_scenario, read_scenario
from mechforge.units.force import Roster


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
    loaded = None
    if isinstance(scenario, FileText):
        loaded = read_scenario(decode(scenario.read(MEGABYTE), scenario.path), scenario.path, game)
    elif scenario is not None:
        loaded = load_scenario(scenario, game)
    rosters = [workspace.load_force([given]) for given in forces]
    a, b = loaded.forces(workspace.settings, *rosters) if loaded else rosters
    check_usable(a, b)
    return Sides(a, b, loaded)


def warnings_of(*rosters: Roster) -> list[Diagnostic]:
    """The forces' warnings and notes, each once."""
    found = dict.fromkeys(each for roster in rosters for each in roster.diagnostics)
    return [each for each in found if each.severity != "error"]
