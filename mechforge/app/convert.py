"""Convert: designs and rosters as a game's figures. For other file formats, see `export.py`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from mechforge.app.design_results import Result, Row, design_row, each_design
from mechforge.app.requests import SILENT, Feedback, check_choice
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Code, Diagnostic, InputError, has_errors
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.registry import (
    COUNTER_RATINGS,
    SCALES,
    USUAL_OPTIONS,
    DesignScale,
    ForceAtScale,
    Scale,
    ScaleOptions,
)
from mechforge.forces.rows import with_own_findings
from mechforge.formats.detect import is_roster, name_of
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings

if TYPE_CHECKING:
    from mechforge.units.force import Roster

OPTION_IGNORED = Code(
    "option-ignored", "`--by` or `--large-scale` was given for something that has no counters.", "warning"
)


class ConvertRequest(NamedTuple):
    """`scale` is a key of SCALES."""

    inputs: tuple[Input, ...]
    scale: str
    options: ScaleOptions = USUAL_OPTIONS


class ConvertedDesigns(NamedTuple):
    """Designs, each converted by itself. They are converted as `results` is read, which can be done once."""

    scale: DesignScale
    results: Iterator[Result]

    @property
    def columns(self) -> Sequence[str]:
        return _design_columns(self.scale)

    def rows(self) -> Iterator[Row]:
        return (result.row for result in self.results)


class ConvertedForce(NamedTuple):
    """One force, under the name of its first input. `at_scale` is None if its roster cannot be read."""

    source: str
    at_scale: ForceAtScale | None
    diagnostics: tuple[Diagnostic, ...]


class ConvertedForces(NamedTuple):
    """Whole forces at one scale. `ignored` names the options that do not apply to it."""

    scale: Scale
    forces: list[ConvertedForce]
    ignored: tuple[Diagnostic, ...]

    @property
    def columns(self) -> Sequence[str]:
        return self.scale.columns

    @property
    def failed(self) -> bool:
        return any(has_errors(force.diagnostics) for force in self.forces)

    def rows(self) -> Iterator[Row]:
        for source, at_scale, diagnostics in self.forces:
            rows = at_scale.rows() if at_scale else [self.scale.failure_row(source, diagnostics)]
            for row in with_own_findings(rows, diagnostics):
                yield _with_findings(row, self.ignored)


def convert(
    workspace: Workspace, request: ConvertRequest, feedback: Feedback = SILENT
) -> ConvertedDesigns | ConvertedForces:
    """Convert designs one by one, or as forces if any input is a roster or the scale has only formations."""
    check_choice("scale", request.scale, SCALES)
    check_choice("by", request.options.by, COUNTER_RATINGS)
    workspace.refresh(feedback)
    scale = SCALES[request.scale]
    ignored = () if scale.has_counters else counter_options_ignored(request.options)
    feedback.report(ignored)

    if scale.designs and not any(map(workspace.is_force, request.inputs)):
        work = partial(convert_design, scale=scale.name, options=request.options)
        results = each_design(workspace, request.inputs, work, feedback)
        marked = (each._replace(row=_with_findings(each.row, ignored)) for each in results)
        return ConvertedDesigns(scale.designs, marked)

    forces = []
    for source, roster in forces_of(workspace, request.inputs):
        if isinstance(roster, InputError):
            forces.append(ConvertedForce(source, None, roster.diagnostics))
        else:
            at_scale = ForceAtScale(roster, workspace.ruleset, scale, request.options)
            forces.append(
                ConvertedForce(source, at_scale, (*roster.diagnostics, *at_scale.scaled.diagnostics))
            )
    return ConvertedForces(scale, forces, ignored)


def counter_options_ignored(options: ScaleOptions) -> tuple[Diagnostic, ...]:
    """A warning for each option that was given and is only for Planetary Assault's counters."""
    given = []
    if options.by != USUAL_OPTIONS.by:
        given.append(f"--by {options.by}")
    if options.large_scale:
        given.append("--large-scale")
    remedy = "leave it out, or convert to planetary-assault"
    return tuple(
        OPTION_IGNORED(f"{flag} is ignored: it is only for Planetary Assault's counters", help=remedy)
        for flag in given
    )


def _with_findings(row: Row, findings: Sequence[Diagnostic]) -> Row:
    if not findings:
        return row
    return row | {"diagnostics": [*row["diagnostics"], *(each.as_json() for each in findings)]}


def _design_columns(scale: DesignScale) -> list[str]:
    return ["source", "name", "legal", *scale.figures.split(), "diagnostics"]


def convert_design(checked: Checked, settings: Settings, *, scale: str, options: ScaleOptions) -> Result:
    """A design's card or element. `scale` names one at which a design converts by itself."""
    designs = SCALES[scale].designs
    assert designs is not None
    row = design_row(checked, _design_columns(designs), {"legal": checked.valid})
    if checked.design is None or not (checked.valid or settings.allow_illegal):
        return Result(row, checked.diagnostics, done=False, refused_as_illegal=checked.design is not None)
    work = Working() if options.explain else UNRECORDED
    row |= designs.convert(checked.design, settings.ruleset, work, options.hexes)
    if not options.explain:
        return Result(row, checked.diagnostics, done=True)
    row["working"] = work.as_json()
    return Result(row, checked.diagnostics, done=True, working=work)


def forces_of(workspace: Workspace, inputs: Sequence[Input]) -> Iterator[tuple[str, Roster | InputError]]:
    """Each roster as a force of its own, and each run of designs as one, with its first input's name."""
    groups: list[list[Input]] = []
    for are_rosters, run in groupby(inputs, is_roster):
        if are_rosters:
            groups += [[given] for given in run]
        else:
            groups.append(list(run))
    for group in groups:
        try:
            yield name_of(group[0]), workspace.load_force(group)
        except InputError as error:
            yield name_of(group[0]), error
