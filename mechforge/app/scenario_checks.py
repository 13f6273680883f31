"""Checking a scenario or a map, by making it ready just as playing or printing it would."""

from dataclasses import replace
from typing import NamedTuple

from mechforge.app.sides import load_board, scenario_of, warnings_of
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Code, Diagnostic, InputError, with_excerpts
from mechforge.forces.faction_check import check_faction
from mechforge.forces.loading import load_force
from mechforge.playtest.registry import find_game
from mechforge.playtest.scenarios import Scenario, check_usable, stage
from mechforge.playtest.staging import ROLES

NO_FORCE = Code(
    "scenario-without-force",
    "A scenario leaves a side's force to the command line, so what it says of that force is not checked.",
    "warning",
)
STAND_IN = "Sledge Lance"
"""The bundled roster that takes the place of a force that a scenario leaves out."""
_KEYS_FOR_ANY_FORCE = ("edge", "commands")


class Inspection(NamedTuple):
    """What a check found. `name` is None if the file could not be read. `about` says what it is."""

    name: str | None
    about: str
    diagnostics: tuple[Diagnostic, ...]


def check_map(given: Input) -> Inspection:
    found: list[Diagnostic] = []
    try:
        board = load_board(given, found)
    except InputError as error:
        return Inspection(None, "", (*error.diagnostics, *found))
    about = f"a map of {board.width} by {board.height} hexes"
    if board.ignored:
        about += "; ignored: " + ", ".join(each.removeprefix("map: ") for each in board.ignored)
    return Inspection(board.name, about, tuple(found))


def check_scenario(workspace: Workspace, given: Input) -> Inspection:
    try:
        scenario = scenario_of(given)
    except InputError as error:
        return Inspection(None, "", error.diagnostics)
    without_force = [role for role in ROLES if getattr(scenario.model, role).force is None]
    found = [_no_force(scenario, role) for role in without_force]
    found += _findings(workspace, scenario, without_force)
    quoted = with_excerpts(dict.fromkeys((*found, *scenario.file.notes)), scenario.file.file, scenario.text)
    about = f"a scenario for {find_game(scenario.game).title}"
    return Inspection(scenario.name, about, tuple(dict.fromkeys(quoted)))


def _no_force(scenario: Scenario, role: str) -> Diagnostic:
    message = f"the scenario has no force for the {role}, so what it says of that side's units is not checked"
    remedy = f"add `force:` under `{role}:`, or play it with `mechforge playtest A B --scenario FILE`"
    return NO_FORCE(message, scenario.file.place(role), remedy)


def _findings(workspace: Workspace, scenario: Scenario, without_force: list[str]) -> list[Diagnostic]:
    """All that loading the forces and staging the battle report."""
    stand_ins = []
    if without_force:
        stand_in = load_force([STAND_IN], replace(workspace.settings, rules=None, year=None))
        stand_ins = [replace(stand_in, diagnostics=())] * len(without_force)
    found: list[Diagnostic] = []
    try:
        a, b = scenario.forces(workspace.settings, *stand_ins)
        check_usable(a, b)
        found += warnings_of(a, b)
        found += check_faction(a, workspace.library) + check_faction(b, workspace.library)
        found += stage(a, b, scenario=scenario, ruleset=workspace.ruleset).diagnostics
    except InputError as error:
        found += error.diagnostics
    if not stand_ins:
        return found
    about_units = {
        place
        for keys, place in (*scenario.file.values.items(), *scenario.file.keys.items())
        if len(keys) > 1 and keys[0] in without_force and keys[1] not in _KEYS_FOR_ANY_FORCE
    }
    return [
        each
        for each in found
        if each.file != stand_ins[0].source and (each.file, each.line, each.column) not in about_units
    ]
