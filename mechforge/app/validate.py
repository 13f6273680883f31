"""Validate: every fault of every design and roster, with Battle Values and cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from mechforge.app.design_results import Result, Row, design_row, each_design
from mechforge.app.requests import SILENT, Feedback, RequestError
from mechforge.app.workspace import Input, Workspace
from mechforge.convert.battle_value import battle_value
from mechforge.convert.battle_value_1 import battle_value_1
from mechforge.convert.cost import cost
from mechforge.convert.provenance import overlay_notes
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.formats.detect import ROSTER_SUFFIXES, is_roster, name_of
from mechforge.formats.sources import DESIGN_SUFFIXES, split_configuration
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings

_FIGURES = ("tons", "tech", "level", "spare_tons", "free_slots", "bv2", "bv1", "cost", "notes")
COLUMNS = ("source", "name", "valid", *_FIGURES, "diagnostics", "pv")


@dataclass(frozen=True)
class ValidateRequest:
    inputs: tuple[Input, ...]


def validate(workspace: Workspace, request: ValidateRequest, feedback: Feedback = SILENT) -> Iterator[Result]:
    """A verdict for each design and each roster, as it is reached. An unreadable file has one too."""
    workspace.refresh(feedback)
    for are_rosters, inputs in groupby(request.inputs, is_roster):
        if are_rosters:
            for given in inputs:
                yield _roster_verdict(workspace, given)
        else:
            yield from each_design(workspace, list(inputs), design_verdict, feedback)


def design_verdict(checked: Checked, settings: Settings) -> Result:
    """A design's verdict and values. An illegal one has its values too, wherever they can be worked out."""
    figures: Row = {"valid": checked.valid}
    if mech := checked.mech:
        figures |= {
            "tons": mech.tons,
            "tech": mech.frame.tech_label,
            "level": mech.level.label,
            "spare_tons": mech.spare_kg / 1000,
            "free_slots": mech.free_slots,
            "bv2": battle_value(mech),
            "bv1": battle_value_1(mech, settings.ruleset),
            "cost": cost(mech),
            "notes": overlay_notes(settings.ruleset, "battle_value_1"),
        }
    return Result(design_row(checked, COLUMNS, figures), checked.diagnostics, checked.valid)


def _roster_verdict(workspace: Workspace, given: Input) -> Result:
    """A roster's faults and its designs'. `bv2` and `pv` are the force's totals, with its skills."""
    from mechforge.forces.checking import check_roster
    from mechforge.forces.totals import totals

    row: Row = dict.fromkeys(COLUMNS)
    row["source"] = name_of(given)
    try:
        roster = workspace.load_force([given])
        found = tuple(dict.fromkeys((*roster.diagnostics, *check_roster(roster, workspace.ruleset))))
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
    paths = [path for path in named if path.exists()]
    if not paths:
        raise RequestError("--watch needs a file or folder that exists")
    # Editors save by replacing a file, and a design may be based on its neighbour, so watch its folder.
    folders = {path if path.is_dir() else path.parent for path in paths}
    if workspace.settings.tables:
        folders.add(workspace.settings.tables)
    suffixes = (*DESIGN_SUFFIXES, *ROSTER_SUFFIXES, ".zip")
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
