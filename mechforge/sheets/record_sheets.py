"""A force's record sheets. Each unit is drawn by the module of its kind's name in `sheets/kinds/`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from mechforge.core.location import Body
from mechforge.forces.scaled import Part as Piece
from mechforge.forces.scaled import scaled
from mechforge.kinds.registry import MECH, module_name
from mechforge.library.editions import MODERN
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.plans import Part, Plan, UnitInForce, units_in_force
from mechforge.units.force import Roster, Unit


class KindSheet(Protocol):
    """What a kind's module in `sheets/kinds/` must have."""

    def share_pages(self, entries: Sequence[UnitInForce], job: Job, /) -> list[Sequence[UnitInForce]]:
        """All of a force's units of this kind, in roster order, in groups that each share a page."""

    def draw(self, entries: Sequence[UnitInForce], job: Job, /) -> list[Page]:
        """One group's page, with any pages on to which it runs."""


def _sheet_of(kind: str) -> KindSheet | None:
    name = f"mechforge.sheets.kinds.{module_name(kind)}"
    return cast(KindSheet, import_module(name)) if find_spec(name) else None


def plan_roster(roster: Roster, job: Job) -> Plan:
    """A part for each page, in the order of their first units. A kind that has no sheet is left out."""
    by_kind: dict[str, list[UnitInForce]] = {}
    for entry in units_in_force(roster, job):
        if entry.unit.design:
            by_kind.setdefault(entry.unit.design.kind, []).append(entry)
    pages: list[Piece[Part]] = []
    for kind, entries in by_kind.items():
        sheet = _sheet_of(kind)
        for group in sheet.share_pages(entries, job) if sheet else ():
            pages.append(Piece(partial(_drawn, kind, group, job), tuple(entry.unit for entry in group)))
    order: dict[Unit, int] = {unit: number for number, unit in enumerate(roster.units)}
    pages.sort(key=lambda page: order[page.units[0]])
    force = scaled(pages, roster.units, (), "record sheet", "")
    return Plan(list(force.pieces), tuple(force.reasons.values()))


def _drawn(kind: str, entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    sheet = _sheet_of(kind)
    assert sheet
    if kind != MECH:
        job = replace(job, edition=MODERN)  # The 1985 book has no tables for it.
    pages = sheet.draw(entries, job)
    pages[0].bookmarks += [(*entry.path, entry.title) for entry in entries]
    return pages


def plan_blank(body: Body, job: Job) -> Plan:
    """A 'Mech's blank sheet."""
    from mechforge.sheets.record.sheet import blank_record_sheet

    return Plan([partial(blank_record_sheet, body, job)])
