"""A force at each scale, as the tables that `show` and `convert` give."""

import re
from typing import NamedTuple

from mechforge.app.force_summary import ForceSummary
from mechforge.app.requests import check_choice
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic
from mechforge.forces.registry import COUNTER_RATINGS, SCALES, ForceAtScale, ScaleOptions
from mechforge.forces.tables import ForceTable
from mechforge.units.force import Roster

BATTLETECH = "battletech"
SCALE_TITLES = {
    "alpha-strike": "Alpha Strike",
    BATTLETECH: "BattleTech",
    "battleforce2": "BattleForce 2",
    "planetary-assault": "Planetary Assault",
    "acs": "ACS",
}
_FIGURE = re.compile(r"[-+]?[\d,.]+( of [\d,.]+)?")


class TableLine(NamedTuple):
    """`depth` counts the formations that it is within. One that `heads` others is a formation's own line."""

    name: str
    cells: list[str]
    depth: int
    heads: bool


class ScaleView(NamedTuple):
    """`headings` says of each column whether it holds figures. Columns that are empty are left out."""

    title: str
    headings: dict[str, bool]
    lines: list[TableLine]
    total: str
    footnotes: list[str]
    findings: list[Diagnostic]


def scale_view(
    workspace: Workspace, roster: Roster, scale: str, *, hexes: bool, by: str, large_scale: bool
) -> ScaleView:
    """`scale` is a key of SCALE_TITLES. The options are the flags of `convert`."""
    check_choice("by", by, COUNTER_RATINGS)
    if scale == BATTLETECH:
        return _laid_out(SCALE_TITLES[scale], ForceSummary(roster, workspace.ruleset).table(), [])
    options = ScaleOptions(hexes=hexes, by=by, large_scale=large_scale)
    at_scale = ForceAtScale(roster, workspace.ruleset, SCALES[scale], options)
    return _laid_out(SCALES[scale].title, at_scale.table(), list(at_scale.scaled.diagnostics))


def _laid_out(title: str, table: ForceTable, findings: list[Diagnostic]) -> ScaleView:
    texts = [["" if cell is None else str(cell) for cell in line] for line in table.lines]
    used = [column for column in range(1, len(table.headings)) if any(line[column] for line in texts)]
    headings = {table.headings[0]: False}
    for column in used:
        headings[table.headings[column]] = all(_FIGURE.fullmatch(line[column] or "0") for line in texts)
    depths = [(len(line[0]) - len(line[0].lstrip(" "))) // 2 for line in texts]
    lines = [
        TableLine(line[0].strip(), [line[column] for column in used], depth, heads=next_depth > depth)
        for line, depth, next_depth in zip(texts, depths, [*depths[1:], 0], strict=False)
    ]
    return ScaleView(title, headings, lines, table.total, list(table.footnotes), findings)
