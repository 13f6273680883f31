"""A line for each file in the player's folder: what it is, its main figures, and its verdict."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mechforge.app.design_results import Row
from mechforge.app.force_editor.outline import read_force
from mechforge.app.holdings import Holdings, OwnFile, Verdict
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.rounding import figure
from mechforge.core.text import counted

_NOT_JUDGED = ("game log", "archive")


class FileLine(NamedTuple):
    """One file. `findings` is None until it has been checked. `unit_kind` is that of a design.

    `first_design` is the input for a design's file, which for an OmniMech is its first configuration.
    """

    file: OwnFile
    title: str
    facts: tuple[str, ...] = ()
    findings: tuple[Diagnostic, ...] | None = None
    is_readable: bool = True
    is_empty: bool = False
    unit_kind: str = ""
    first_design: str = ""

    def count_of(self, severity: str) -> int:
        return sum(each.severity == severity for each in self.findings or ())


class Overview(NamedTuple):
    """The lines of a folder's files, the latest first. It `is_cut_short` if the folder holds too many."""

    lines: list[FileLine]
    is_cut_short: bool

    @property
    def unchecked(self) -> int:
        return sum(line.findings is None for line in self.lines)

    def of_kinds(self, *kinds: str) -> list[FileLine]:
        return [line for line in self.lines if line.file.kind in kinds]


def overview(workspace: Workspace, holdings: Holdings, seconds: float) -> Overview:
    """The folder as it is now. Files are checked for about so many `seconds`, and the rest must wait."""
    listing = holdings.listing()
    deadline = time.monotonic() + seconds
    lines = []
    for own in sorted(listing.files, key=lambda own: -own.changed):
        line = FileLine(own, Path(own.path).stem)
        if own.kind in _NOT_JUDGED:
            line = line._replace(facts=(own.kind,), findings=())
        elif time.monotonic() < deadline or holdings.known_verdict(workspace, own):
            line = _judged(workspace, holdings, line)
        lines.append(line)
    return Overview(lines, listing.is_cut_short)


def _judged(workspace: Workspace, holdings: Holdings, line: FileLine) -> FileLine:
    verdict = holdings.verdict(workspace, line.file)
    findings = tuple(dict.fromkeys(each for result in verdict.results for each in result.diagnostics))
    line = line._replace(findings=findings)
    if verdict.designs:
        return _design_line(line, verdict)
    row = verdict.results[0].row if verdict.results else {}
    if line.file.kind == "design" or not row.get("name"):
        return _line_of_an_empty_force(workspace, holdings, line) or line._replace(is_readable=False)
    facts = _totals_of(row) if line.file.kind == "roster" else tuple(row["notes"])
    return line._replace(title=row["name"], facts=facts)


def _design_line(line: FileLine, verdict: Verdict) -> FileLine:
    """An OmniMech's file has one line for all its configurations."""
    entries = [design.entry for design in verdict.designs]
    first = entries[0]
    facts = [f"{figure(first.tons)} tons", first.tech]
    if len(entries) > 1:
        facts.append(counted(len(entries), "configuration"))
    if legal := [entry for entry in entries if entry.valid]:
        facts.append(f"{_span(entry.bv for entry in legal)} BV")
        facts.append(f"{_span(entry.pv for entry in legal)} PV")
    title = first.chassis if len(entries) > 1 else first.name
    return line._replace(
        title=title, facts=tuple(facts), unit_kind=first.kind, first_design=verdict.designs[0].input
    )


def _span(values: Iterable[int]) -> str:
    ordered = sorted(set(values))
    return f"{ordered[0]:,}" if len(ordered) == 1 else f"{ordered[0]:,} to {ordered[-1]:,}"


def _totals_of(row: Row) -> tuple[str, ...]:
    totals = {"tons": row["tons"], "BV": row["bv2"], "PV": row["pv"]}
    return tuple(f"{round(total):,} {unit}" for unit, total in totals.items() if total)


def _line_of_an_empty_force(workspace: Workspace, holdings: Holdings, line: FileLine) -> FileLine | None:
    """A force that has only been started is no use to a command, but has no fault."""
    if line.file.kind != "roster" or not line.file.is_yaml:
        return None
    folder = holdings.folder
    try:
        text = folder.open(line.file.path).text
        roster = read_force(workspace, FileText(str(folder.locate(line.file.path)), text))
    except InputError:
        return None
    return line._replace(title=roster.name, facts=("no units yet",), findings=(), is_empty=True)
