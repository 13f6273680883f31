"""A 'Mech has a record sheet to itself. It is drawn in `sheets/record/`."""

from collections.abc import Sequence

from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record.sheet import record_sheet


def share_pages(entries: Sequence[UnitInForce], _job: Job) -> list[Sequence[UnitInForce]]:
    return [[entry] for entry in entries]


def draw(entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    (entry,) = entries
    return record_sheet(entry, job)
