"""Validate: every fault of every design, roster, scenario and map, with Battle Values and cost."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mechforge.app.design_results import Result, Row, design_row, each_in_batch
from mechforge.app.requests import SILENT, Feedback, RequestError
from mechforge.app.workspace import Input, Workspace
from mechforge.convert.provenance import overlay_notes
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.core.working import UNRECORDED
from mechforge.formats.detect import LIST_SUFFIXES, ROSTER_SUFFIXES, YAML_SUFFIXES, Kind, kind_of, name_of
from mechforge.formats.sources import DESIGN_SUFFIXES, Source, split_configuration
from mechforge.kinds.registry import kind_named
from mechforge.library.batch import Task, batch_of
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign, tech_label

_FIGURES = ("tons", "tech", "level", "spare_tons", "free_slots", "bv2", "bv1", "cost", "notes")
COLUMNS = ("source", "name", "valid", *_FIGURES, "diagnostics", "pv", "kind")
_BOARD = ".board"


class ValidateRequest(NamedTuple):
    inputs: tuple[Input, ...]


def validate(workspace: Workspace, request: ValidateRequest, feedback: Feedback = SILENT) -> Iterator[Result]:
    """A verdict for each design, roster, scenario and map, readable or not, as it is reached."""
    workspace.refresh(feedback)
    for kind, inputs in groupby(request.inputs, kind_of):
        if kind == "design" and not workspace.settings.official:
            yield from _verdicts_among_designs(workspace, list(inputs), feedback)
        elif kind in ("design", "roster"):
            yield from (_roster_verdict(workspace, given) for given in inputs)
        else:
            yield from (_scenario_or_map_verdict(workspace, given, kind) for given in inputs)


def _verdicts_among_designs(
    workspace: Workspace, inputs: list[Input], feedback: Feedback
) -> Iterator[Result]:
    """The designs' verdicts, and then those of any scenarios and maps in the same folders."""
    batch = batch_of(inputs, workspace.settings, workspace.library, also=(_BOARD,))
    designs: list[Task] = []
    others: list[tuple[Input, Kind]] = []
    for task in batch.tasks:
        if isinstance(task, Source) and (kind := _kind_in_folder(task)) in ("scenario", "map"):
            others.append((task.path, kind))
        else:
            designs.append(task)
    batch.tasks = designs
    yield from each_in_batch(workspace, batch, design_verdict, feedback)
    for given, kind in others:
        yield _scenario_or_map_verdict(workspace, given, kind)


def _kind_in_folder(source: Source) -> Kind:
    """Nothing is played or printed from within an archive, so all that is there counts as designs."""
    if source.member or source.suffix not in (*YAML_SUFFIXES, _BOARD):
        return "design"
    return kind_of(source.path)


def _scenario_or_map_verdict(workspace: Workspace, given: Input, kind: Kind) -> Result:
    """The faults that playing or printing it would meet. Its note says what it is."""
    from mechforge.app.scenario_checks import check_map, check_scenario

    name, about, found = check_map(given) if kind == "map" else check_scenario(workspace, given)
    valid = not has_errors(found)
    row: Row = dict.fromkeys(COLUMNS)
    row |= {"source": name_of(given), "name": name, "kind": kind, "valid": valid}
    row |= {"notes": [about] if about else [], "diagnostics": [each.as_json() for each in found]}
    return Result(row, found, valid)


def design_verdict(checked: Checked, settings: Settings) -> Result:
    """A design's verdict and values. An illegal one has its values too, wherever they can be worked out."""
    figures: Row = {"valid": checked.valid, "kind": "design"}
    if checked.design:
        figures |= _figures(checked.design, settings.ruleset)
    return Result(design_row(checked, COLUMNS, figures), checked.diagnostics, checked.valid)


def _figures(design: BuiltDesign, ruleset: Ruleset) -> Row:
    """Those of a verdict's figures that the design's kind has."""
    kind = kind_named(design.kind)
    figures: Row = {
        "kind": design.kind,
        "tons": design.tons,
        "tech": tech_label(design),
        "level": design.level.label,
        "bv2": kind.battle_value(design, UNRECORDED),
        "notes": overlay_notes(ruleset, "battle_value_1", *design.tables),
    }
    if kind.battle_value_1:
        figures["bv1"] = kind.battle_value_1(design, ruleset, UNRECORDED)
    if kind.cost:
        figures["cost"] = kind.cost(design, UNRECORDED)
    if kind.room:
        room = kind.room(design)
        figures |= {"spare_tons": room.spare_kg / 1000, "free_slots": room.free_slots}
    else:
        figures["notes"].append(f"weight and slots were not checked for this kind of unit ({design.kind})")
    return figures


def _roster_verdict(workspace: Workspace, given: Input) -> Result:
    """A roster's faults and its designs'. `bv2` and `pv` are the force's totals, with its skills."""
    from mechforge.forces.checking import check_roster
    from mechforge.forces.faction_check import check_faction
    from mechforge.forces.totals import totals

    row: Row = dict.fromkeys(COLUMNS)
    row |= {"source": name_of(given), "kind": "roster"}
    try:
        roster = workspace.load_force([given])
        of_the_force = check_roster(roster, workspace.ruleset) + check_faction(roster, workspace.library)
        found = tuple(dict.fromkeys((*roster.diagnostics, *of_the_force)))
        total = totals(roster, workspace.ruleset)
        row |= {"source": roster.source, "name": roster.name}
        row |= {"tons": total.tons, "bv2": total.bv, "cost": total.cost, "pv": total.pv}
    except InputError as error:
        found = error.diagnostics
    valid = not has_errors(found)
    row |= {"valid": valid, "diagnostics": [each.as_json() for each in found]}
    return Result(row, found, valid)


def changes(workspace: Workspace, request: ValidateRequest) -> Iterator[None]:
    """Yields once at the start, then whenever an input, a file beside it or an overlay is saved."""
    import watchfiles

    named = [Path(split_configuration(given).path) for given in request.inputs if isinstance(given, str)]
    paths = [path for path in named if os.path.exists(path)]  # noqa: PTH110 - a link is too long for Path
    if not paths:
        raise RequestError("--watch needs a file or folder that exists")
    # Editors save by replacing a file, and a design may be based on its neighbour, so watch its folder.
    folders = {path if path.is_dir() else path.parent for path in paths}
    if workspace.settings.tables:
        folders.add(workspace.settings.tables)
    suffixes = (*DESIGN_SUFFIXES, *ROSTER_SUFFIXES, *LIST_SUFFIXES, _BOARD, ".zip")
    wake_ups = watchfiles.watch(
        *folders,
        watch_filter=lambda _change, path: path.lower().endswith(suffixes),
        recursive=any(path.is_dir() for path in paths),
        ignore_permission_denied=True,
        # The first wake-up is a time-out, which comes once the watcher is listening.
        yield_on_timeout=True,
        rust_timeout=200,
    )
    for number, changed in enumerate(wake_ups):
        if changed or number == 0:
            yield
