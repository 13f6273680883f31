"""Show: each design's readout, or a force's summary."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mechforge.app.design_results import Row
from mechforge.app.readout import Readout, readout
from mechforge.app.requests import SILENT, Feedback
from mechforge.app.unit_readout import unit_readout
from mechforge.app.unit_technical_readout import technical_readout_of
from mechforge.app.workspace import Input, Workspace
from mechforge.core.text import listed
from mechforge.library.batch import designs_of
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings

if TYPE_CHECKING:
    from mechforge.app.force_summary import ForceSummary


@dataclass(frozen=True)
class ShowRequest:
    """`explain` adds the working of the Battle Values and the cost."""

    inputs: tuple[Input, ...]
    explain: bool = False


@dataclass(frozen=True)
class ShownDesigns:
    readouts: list[Readout]

    @property
    def failed(self) -> bool:
        return not all(each.checked.valid for each in self.readouts)

    def rows(self) -> list[Row]:
        return [each.row for each in self.readouts]


def show(
    workspace: Workspace, request: ShowRequest, feedback: Feedback = SILENT
) -> "ShownDesigns | ForceSummary":
    """If any input is a roster, all the inputs make one force. Raises InputError for an unreadable roster."""
    workspace.refresh(feedback)
    if any(map(workspace.is_force, request.inputs)):
        from mechforge.app.force_summary import ForceSummary

        return ForceSummary(workspace.load_force(request.inputs), workspace.ruleset, request.explain)
    readouts = []
    for given in request.inputs:
        for checked in designs_of(given, workspace.settings, workspace.library):
            readouts.append(readout_of(checked, workspace.settings, request.explain))
    return ShownDesigns(readouts)


def readout_of(checked: Checked, settings: Settings, explain: bool = False) -> Readout:
    """The readout of a design of any kind."""
    read_out = readout if checked.mech else unit_readout
    return read_out(checked, settings, explain)


def technical_readouts(shown: "ShownDesigns | ForceSummary", feedback: Feedback = SILENT) -> list[str]:
    """The Technical Readout of each design, or of each different design in a force."""
    if isinstance(shown, ShownDesigns):
        feedback.report([found for each in shown.readouts for found in each.checked.diagnostics])
        named = [
            (each.checked.name, each.row.get("technical_readout")) for each in shown.readouts if each.sections
        ]
    else:
        named = [
            (unit.name, technical_readout_of(unit.design, unit.legal, shown.ruleset) if unit.design else None)
            for unit in shown.roster.units
        ]
    if without := dict.fromkeys(name for name, text in named if not text):
        cause = "Only the design of a 'Mech or a vehicle has one"
        feedback.notice(f"There is no Technical Readout for {listed(without)}. {cause}.")
    return list(dict.fromkeys(text for _, text in named if text))
